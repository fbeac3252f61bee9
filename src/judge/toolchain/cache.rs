//! Keeps builds, each named by all that went into it. In doubt, it compiles.
//!
//! The name covers what is known before compiling. Which headers were read is known only
//! afterwards, so a kept build lists them, and counts only while they are what they were.

use super::inputs;

use super::artifact::Artifact;
use super::compile::Compiled;
use super::compiler::Identity;
use super::languages::CachePolicy;
use super::messages::Warning;
use super::spec::{CompileSpec, Goal};
use crate::error::Result;
use crate::store::{self, EntryKind};
use crate::text::scratch::Scratch;
use std::env;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

/// The file, among those of a kept build, that holds its `Manifest`.
const MANIFEST_FILE: &str = ".notes";

fn cache_policy(spec: &CompileSpec) -> Option<&'static CachePolicy> {
    spec.source.language.cache_policy.as_ref()
}

pub(super) fn identity(spec: &CompileSpec) -> Option<&Identity> {
    spec.compiler.identity(cache_policy(spec)?.version, spec.working_folder().as_deref())
}

/// Whether builds with these options can be kept, whatever their source.
pub(super) fn can_keep(spec: &CompileSpec) -> bool {
    let has_plain_flags =
        |cache_policy: &CachePolicy| spec.flags.iter().all(|f| (cache_policy.is_plain_flag)(f));
    spec.goal != Goal::SyntaxCheck
        && cache_policy(spec).is_some_and(has_plain_flags)
        && store::is_open()
}

fn key(spec: &CompileSpec) -> Option<u64> {
    let CompileSpec { source, role, compiler, standard, flags, entry, .. } = spec;
    let cache_policy = cache_policy(spec).filter(|_| can_keep(spec))?;
    if cache_policy.unforeseeable.iter().any(|words| source.mentions(words)) {
        return None;
    }
    let mut hasher = DefaultHasher::new();
    (env!("CARGO_PKG_VERSION"), source.language.name, source.language.supplied).hash(&mut hasher);
    (&source.text, entry, role).hash(&mut hasher);
    (&compiler.name, identity(spec)?).hash(&mut hasher);
    (spec.options(), standard, flags).hash(&mut hasher);
    inputs::users_folders(spec).hash(&mut hasher);
    for name in [cache_policy.variables, cache_policy.folder_variables, &["PATH"]].concat() {
        env::var_os(name).hash(&mut hasher);
    }
    Some(hasher.finish())
}

/// Gives a kept build by any of the candidates, or else calls `compile` and keeps what it makes.
pub fn cached(
    candidates: &[CompileSpec],
    compile: impl FnOnce() -> Result<Compiled>,
) -> Result<Compiled> {
    if let Some(kept) = candidates.iter().find_map(restore) {
        return Ok(Ok(kept));
    }
    let compiled = compile()?;
    if let Ok(artifact) = &compiled {
        keep(artifact);
    }
    Ok(compiled)
}

pub(super) fn restore(spec: &CompileSpec) -> Option<Artifact> {
    let key = key(spec).filter(|&key| store::has(EntryKind::Build, key))?;
    let mut artifact = Artifact::empty(spec).ok()?;
    store::take(EntryKind::Build, key, artifact.folder()).ok()?;
    let manifest = Manifest::read(&artifact)?;
    if inputs::fingerprint(spec, &manifest.inputs)? != manifest.fingerprint {
        return None;
    }
    artifact.inputs = Some(manifest.inputs);
    artifact.made_in = manifest.made_in;
    artifact.warnings = manifest.warnings;
    Some(artifact)
}

/// Says whether it was kept.
pub(super) fn keep(artifact: &Artifact) -> bool {
    let keep = || {
        let key = key(&artifact.spec)?;
        let inputs = artifact.inputs.clone()?;
        let fingerprint = inputs::fingerprint(&artifact.spec, &inputs)?;
        // The compiler may have read such a file before it changed.
        if inputs.iter().any(|input| inputs::changed_since(input, artifact.begun)) {
            return None;
        }
        let (made_in, warnings) = (artifact.made_in.clone(), artifact.warnings.clone());
        Manifest { fingerprint, made_in, warnings, inputs }.write(artifact)?;
        store::put(EntryKind::Build, key, artifact.folder()).ok()
    };
    keep().is_some()
}

/// Remembers that this recipe gave nothing that could be kept.
pub(super) fn give_up(spec: &CompileSpec) {
    if let Some((key, nothing)) = key(spec).zip(Scratch::new().ok()) {
        let _ = store::put(EntryKind::Marker, key, nothing.path());
    }
}

pub(super) fn was_given_up(spec: &CompileSpec) -> bool {
    key(spec).is_some_and(|key| store::has(EntryKind::Marker, key))
}

/// What is kept beside a build's files.
struct Manifest {
    fingerprint: u64,
    made_in: PathBuf,
    warnings: Vec<Warning>,
    inputs: Vec<PathBuf>,
}

impl Manifest {
    fn write(&self, artifact: &Artifact) -> Option<()> {
        let mut lines = vec![self.fingerprint.to_string(), self.made_in.to_str()?.into()];
        lines.extend(self.warnings.iter().map(|Warning { line, text }| format!("{line} {text}")));
        lines.push(String::new());
        for input in &self.inputs {
            lines.push(input.to_str()?.into());
        }
        fs::write(artifact.folder().join(MANIFEST_FILE), lines.join("\n")).ok()
    }

    fn read(artifact: &Artifact) -> Option<Manifest> {
        let text = fs::read_to_string(artifact.folder().join(MANIFEST_FILE)).ok()?;
        let mut lines = text.lines();
        let warning = |text: &str| {
            let (line, text) = text.split_once(' ')?;
            Some(Warning { line: line.parse().ok()?, text: text.into() })
        };
        Some(Manifest {
            fingerprint: lines.next()?.parse().ok()?,
            made_in: lines.next()?.into(),
            warnings: lines.by_ref().map_while(warning).collect(),
            inputs: lines.map(PathBuf::from).collect(),
        })
    }
}
