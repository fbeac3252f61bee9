//! Finds the headers of the user's that a C or C++ source includes.

mod folders;
mod include_tree;
mod writer;

use super::request::{BuildRequest, COMPILE_LIMITS, without_users_folders};
use super::toolchains::first_that_compiles;
use crate::error::Result;
use crate::toolchain::compile::Compiled;
use crate::toolchain::compile::spec::{CompileSpec, LOCAL_HEADERS};
use crate::toolchain::source::lines::Header;
use folders::{Folders, is_in_a_librarys_subfolder};
use std::path::{Path, PathBuf};
pub use writer::Written;

/// This is a compiler that sees all the folders that plain `g++` would, and those of `--include`.
pub struct Headers {
    spec: CompileSpec,
    folders: Folders,
}

impl Headers {
    /// Gives `None` if no compiler works, which the build will then explain.
    pub fn of(request: &BuildRequest) -> Result<Option<Headers>> {
        let toolchains = request.toolchains(COMPILE_LIMITS);
        let probes: Vec<CompileSpec> =
            toolchains.iter().map(|spec| spec.on_text("").with_goal(&["-E"])).collect();
        let Ok(working) = first_that_compiles(&probes)? else { return Ok(None) };
        let CompileSpec { compiler, standard, .. } = working.spec;
        let mut spec =
            CompileSpec { compiler, standard, flags: working.spec.flags, ..toolchains[0].clone() };
        let bare = without_users_folders(CompileSpec {
            flags: spec.compiler.flags.clone(),
            ..spec.clone()
        });
        spec.flags.splice(0..0, ["-iquote".into(), request.source.folder().display().to_string()]);
        Ok(Some(Headers { folders: Folders::ask(&spec, &bare)?, spec }))
    }

    pub fn write(&self, is_left_out: &dyn Fn(&Path) -> bool) -> Result<Compiled<Written>> {
        writer::write(&self.spec, &self.folders, is_left_out)
    }
}

/// Says whether the preprocessor must be asked before anything is compiled. That takes a while, and most
/// sources have only the system's headers, and perhaps one for debugging under an `#ifdef`. If such a
/// header is switched on after all, the compiler will miss it.
pub fn must_be_traced(request: &BuildRequest) -> bool {
    let spec = &request.toolchains(COMPILE_LIMITS)[0];
    let of_variables =
        spec.compiler.folder_variables.iter().flat_map(|(_, folders)| folders.clone());
    let users: Vec<PathBuf> = of_variables
        .chain(request.includes.clone())
        .chain([request.source.folder().into()])
        .collect();
    let mut open_conditions: usize = 0;
    let is_traced = |header: Header, is_conditional: bool| {
        let name = Path::new(header.name);
        let is_installed = Path::new(LOCAL_HEADERS).join(name).exists()
            || (is_in_a_librarys_subfolder(name)
                && (!is_conditional || Path::new("/usr/include").join(name).exists()));
        is_installed || (!is_conditional && users.iter().any(|folder| folder.join(name).is_file()))
    };
    spec.flags.iter().any(|flag| flag.to_lowercase().starts_with("-i"))
        || request.source.lines().iter().any(|line| {
            let (keyword, operand) = line.directive().unwrap_or_default();
            open_conditions = (open_conditions + usize::from(keyword.starts_with("if")))
                .saturating_sub(usize::from(keyword == "endif"));
            operand.contains("__has_include")
                || (keyword == "include"
                    && line.included().is_none_or(|header| is_traced(header, open_conditions > 0)))
        })
}
