//! The table of built-in problems. A new one is a folder here and a row in `BUILT_IN`.

mod built_in;
mod hdu2514;
mod lanqiao;

pub use built_in::BuiltIn;

use crate::error::{Result, fail};
use std::ffi::OsStr;

pub const BUILT_IN: &[BuiltIn] = &[hdu2514::ROW, lanqiao::ROW];

pub fn find(name: &OsStr) -> Option<&'static BuiltIn> {
    BUILT_IN.iter().find(|row| name == row.name)
}

pub fn named(name: &OsStr) -> Result<&'static BuiltIn> {
    let unknown = || {
        format!(
            "unknown problem '{}': use {}",
            name.to_string_lossy(),
            names(|_| true).join(" or ")
        )
    };
    find(name).map_or_else(|| fail(unknown()), Ok)
}

pub fn names(wanted: impl Fn(&BuiltIn) -> bool) -> Vec<&'static str> {
    BUILT_IN.iter().filter(|row| wanted(row)).map(|row| row.name).collect()
}
