//! What the user asked of a build, and the toolchains that may serve it.

use crate::runner::limits::Limits;
use crate::toolchain::cargo::Package;
use crate::toolchain::compile::compiler::Compiler;
use crate::toolchain::compile::crates::Crates;
use crate::toolchain::compile::spec::{CompileSpec, Role};
use crate::toolchain::languages::language::Language;
use crate::toolchain::source::Source;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub const COMPILE_LIMITS: Limits = Limits::generous(Duration::from_secs(20));

/// A request holds a source, and what the user asked of its build.
#[derive(Clone)]
pub struct BuildRequest {
    pub source: Source,
    pub role: Role,
    pub purpose: Purpose,
    pub flags: Vec<String>,
    pub includes: Vec<PathBuf>,
    /// A Cargo package gives its source these three.
    pub package: Option<Arc<Package>>,
    pub standard: Option<String>,
    pub crates: Option<Crates>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Run,
    RunAndSanitize,
    /// The source is to be pasted, so it must not get a crate that it could do without.
    Paste,
    /// The source is the one file to paste. It is only checked, with what an online judge could have.
    CheckAlone,
}

impl BuildRequest {
    pub fn new(
        source: Source,
        role: Role,
        flags: Vec<String>,
        includes: Vec<PathBuf>,
    ) -> BuildRequest {
        let purpose = Purpose::Run;
        BuildRequest {
            source,
            role,
            purpose,
            flags,
            includes,
            package: None,
            standard: None,
            crates: None,
        }
    }

    /// Gives a flag for each feature of its package that the source names.
    pub fn feature_flags(&self) -> Vec<String> {
        let features = self.package.iter().flat_map(|package| &package.features);
        let texts =
            || self.source.own_files.iter().map(|file| &file.text).chain([&self.source.text]);
        let is_named =
            |name: &String| texts().any(|text| String::from_utf8_lossy(text).contains(name));
        let named = features.map(|name| format!("\"{name}\"")).filter(is_named);
        named.map(|name| format!("--cfg=feature={name}")).collect()
    }

    pub fn has_chosen_standard(&self) -> bool {
        let option = self.source.language.standards.as_ref().map(|standards| standards.option);
        self.flags.iter().any(|flag| flag.split('=').next() == option)
    }

    /// Lists the toolchains for a source whose own files are decided on, and will be copied.
    pub fn toolchains_for_copies(&self) -> Vec<CompileSpec> {
        self.toolchains(COMPILE_LIMITS).into_iter().map(without_users_folders).collect()
    }

    /// Lists each compiler with each standard, the best first.
    pub fn toolchains(&self, limits: Limits) -> Vec<CompileSpec> {
        let language = self.source.language;
        // A helper keeps its name where it can, so that it hides no `main` that lies beside it.
        let own_name = self.source.identifier().filter(|name| name.is_ascii());
        let keeps_name = self.role.is_helper() && language.class_rule.is_none();
        let entry = own_name.filter(|_| keeps_name).unwrap_or(language.entry);
        let is_check = self.purpose == Purpose::CheckAlone;
        let check = language.standards.as_ref().map(|standards| standards.check_syntax);
        let feature_flags = if is_check { Vec::new() } else { self.feature_flags() };
        let mut specs = Vec::new();
        for compiler in Compiler::candidates(language) {
            let mut flags = [&compiler.flags[..], &self.flags, &feature_flags].concat();
            let standards = self.standard.clone().map_or_else(
                || standards_to_try(&mut flags, language),
                |chosen| vec![Some(chosen)],
            );
            specs.extend(standards.into_iter().map(|standard| CompileSpec {
                source: self.source.clone(),
                role: self.role,
                other_goal: check.filter(|_| is_check),
                compiler: compiler.clone(),
                standard,
                sanitizers: &[],
                flags: flags.clone(),
                includes: self.includes.clone(),
                crates: self.crates.clone(),
                entry: entry.into(),
                limits,
                is_one_off: is_check || self.purpose == Purpose::Paste,
            }));
        }
        specs
    }
}

/// An attempt's own headers are copied, so it needs only a folder that holds the C library or Boost.
pub fn without_users_folders(mut spec: CompileSpec) -> CompileSpec {
    let is_needed =
        |folder: &PathBuf| ["stdio.h", "boost"].iter().any(|name| folder.join(name).exists());
    if spec.source.has_preprocessor() && !spec.role.is_helper() {
        spec.includes.retain(is_needed);
        spec.compiler.folder_variables.retain_mut(|(_, folders)| {
            folders.retain(is_needed);
            !folders.is_empty()
        });
    }
    spec
}

/// Takes the user's choice of standard out of `flags`, since rustc refuses to be told twice.
fn standards_to_try(flags: &mut Vec<String>, language: &Language) -> Vec<Option<String>> {
    let Some(standards) = &language.standards else { return vec![None] };
    let at = flags.iter().rposition(|flag| flag.split('=').next() == Some(standards.option));
    let chosen = at.and_then(|at| match flags[at].split_once('=') {
        Some(_) => Some(flags.remove(at).split_once('=')?.1.to_string()),
        None if at + 1 < flags.len() => flags.drain(at..at + 2).next_back(),
        None => None,
    });
    match chosen {
        Some(_) => vec![chosen],
        None => standards.preferred.iter().map(|&value| Some(value.into())).collect(),
    }
}
