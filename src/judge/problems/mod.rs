//! The built-in problems. Each folder gives a `BuiltIn` row for the table here: its cases, and an
//! `Explainer` that adds to the report of a failure. No puzzle's own type is seen outside.

mod built_in;
mod hdu2514;
mod lanqiao;

use crate::error::{Result, fail};
pub use built_in::BuiltIn;
use std::ffi::OsStr;
use std::path::Path;

pub const BUILT_IN: &[BuiltIn] = &[hdu2514::ROW, lanqiao::ROW];

/// Another spelling gives way to a file or a folder of that name.
pub fn find(name: &OsStr) -> Option<&'static BuiltIn> {
    let exact = BUILT_IN.iter().find(|row| name == row.name);
    exact.or_else(|| however_spelled(name).filter(|_| !Path::new(name).exists()))
}

fn however_spelled(name: &OsStr) -> Option<&'static BuiltIn> {
    let is_named_so = |row: &&BuiltIn| {
        row.aliases.iter().chain([&row.name]).any(|known| name.eq_ignore_ascii_case(known))
    };
    BUILT_IN.iter().find(is_named_so)
}

pub fn named(name: &OsStr) -> Result<&'static BuiltIn> {
    let unknown = || {
        format!(
            "unknown problem '{}': use {}",
            name.to_string_lossy(),
            names(|_| true).join(" or ")
        )
    };
    however_spelled(name).map_or_else(|| fail(unknown()), Ok)
}

pub fn names(wanted: impl Fn(&BuiltIn) -> bool) -> Vec<&'static str> {
    BUILT_IN.iter().filter(|row| wanted(row)).map(|row| row.name).collect()
}
