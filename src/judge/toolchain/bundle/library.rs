//! Writes a library crate of the user's into a Rust source, as a module of the same name.
//!
//! This serves the usual library of a contestant. Where it does not, the result fails to compile, and
//! nothing is printed.

use crate::error::Result;
use crate::text::is_in_name;
use crate::toolchain::build::modules;
use crate::toolchain::compile::crates::Crate;
use crate::toolchain::source::Source;
use crate::toolchain::source::lexer::only_code;
use std::path::Path;

const EXPORT: &str = "#[macro_export]";

/// `root` is the library's first file. The inner error names what it is built with, and a module cannot have.
pub fn as_module(
    library: &Crate,
    root: &Path,
) -> Result<std::result::Result<Vec<u8>, &'static str>> {
    let name = &library.name;
    let (source, pasted) = modules::read(&Source::read(root)?, &[])?;
    let text = String::from_utf8_lossy(&pasted.text()).into_owned();
    if library.has_build_script {
        return Ok(Err("a build script"));
    } else if library.has_features && text.contains("feature") {
        return Ok(Err("features"));
    }
    let code =
        String::from_utf8_lossy(&only_code(text.as_bytes(), &source.language.syntax)).into_owned();
    let next_name = |at: usize| {
        code[at..].trim_start().split(|next| !is_in_name(next)).next().unwrap_or_default()
    };
    let macro_after = |(at, _): (usize, &str)| {
        Some(next_name(at + code[at..].find("macro_rules!")? + "macro_rules!".len()))
    };
    let macros: Vec<&str> = code.match_indices(EXPORT).filter_map(macro_after).collect();
    let mut module = format!("\n#[allow(unused)]\npub mod {name} {{\n");
    let mut done: usize = 0;
    for (at, _) in code.char_indices().filter(|&(at, _)| !code[..at].ends_with(is_in_name)) {
        let opening = || {
            code[at..]
                .strip_prefix("mod ")?
                .find(['{', ';'])
                .map(|brace| at + "mod ".len() + brace + 1)
        };
        // Each change gives the end of the text that stays, what follows that, and where the text goes on.
        let (end, added, next) = if code[at..].starts_with("crate::") {
            (at, format!("crate::{name}::"), at + "crate::".len())
        } else if code[at..].starts_with(EXPORT) {
            // An exported macro would lie in the source's own root, where `use` could not name it again.
            (at, String::new(), at + EXPORT.len())
        } else if let Some(end) =
            opening().filter(|&end| !macros.is_empty() && code[..end].ends_with('{'))
        {
            (end, "#![macro_use]".into(), end)
        } else {
            continue;
        };
        module += &[&text[done..end], &added].concat();
        done = next;
    }
    module += &text[done..];
    module += &format!(
        "\npub(crate) mod exported {{ pub(crate) use {{{}}}; }}\npub(crate) use self::exported::*;",
        macros.join(", ")
    );
    Ok(Ok((module + "\n}\n").into()))
}

/// Takes the `extern crate` of a library out of the source, and leaves its macros in reach.
pub fn without_extern_crate(text: &[u8], library: &Crate) -> Vec<u8> {
    let name = &library.name;
    let macros = format!("#[allow(unused)] use crate::{name}::exported::*;");
    let text = String::from_utf8_lossy(text);
    let is_it = |line: &str| {
        line.trim().trim_start_matches("#[macro_use]").trim() == format!("extern crate {name};")
    };
    text.split_inclusive('\n')
        .map(|line| if is_it(line) { format!("{macros}\n") } else { line.into() })
        .collect::<String>()
        .into()
}
