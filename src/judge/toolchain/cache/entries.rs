//! Kept builds, each named by all that went into it.
//!
//! The key covers what is known before compiling. The fingerprint covers the headers, and a kept
//! build counts only while that is what it was.

use super::identity::identity;
use super::preprocess::{self, Preprocessed};
use crate::store::{self, EntryKind};
use crate::toolchain::compile::artifact::Artifact;
use crate::toolchain::compile::spec::{CompileSpec, LOCAL_HEADERS};
use crate::toolchain::languages::location::Location;
use crate::toolchain::languages::messages::{Warning, WarningKind};
use std::collections::BTreeMap;
use std::env;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::time::SystemTime;

/// The file, among those of a kept build, that holds its `Manifest`.
const MANIFEST_FILE: &str = ".manifest";
/// This is part of every key. Raise it when a manifest gets another form, or other warnings.
const MANIFEST_FORMAT: u32 = 4;

/// `None` if this build cannot be kept.
pub fn key(spec: &CompileSpec) -> Option<u64> {
    let CompileSpec { source, role, compiler, standard, flags, includes, entry, .. } = spec;
    let policy = source.language.cache_policy.as_ref()?;
    let reads_unlisted_files = !flags.iter().all(|flag| (policy.is_plain_flag)(flag))
        || policy.unlisted_reads.iter().any(|words| source.mentions(words));
    if reads_unlisted_files || !store::is_open() {
        return None;
    }
    let mut hasher = DefaultHasher::new();
    (MANIFEST_FORMAT, env!("CARGO_PKG_VERSION"), source.language.name, source.language.supplied)
        .hash(&mut hasher);
    (&source.text, &source.own_files, entry, role).hash(&mut hasher);
    (&compiler.name, identity(spec)?).hash(&mut hasher);
    (spec.options(), standard, flags, includes).hash(&mut hasher);
    (&compiler.folder_variables, &spec.crates).hash(&mut hasher);
    for name in policy.variables {
        env::var_os(name).hash(&mut hasher);
    }
    Some(hasher.finish())
}

/// Where only the system's headers are read, their contents tell as much as the preprocessor would,
/// and sooner. A language with no preprocessor is kept only if it read nothing but its source.
fn fingerprint_of_files(spec: &CompileSpec, inputs: &[PathBuf]) -> Option<u64> {
    if !spec.source.language.has_preprocessor {
        return inputs.is_empty().then_some(0);
    }
    let mut hasher = DefaultHasher::new();
    for input in inputs {
        store::digest_of_file(input).ok()?.hash(&mut hasher);
    }
    let local = fs::read_dir(LOCAL_HEADERS).into_iter().flatten().flatten();
    let changed =
        local.map(|entry| (entry.path(), entry.metadata().and_then(|file| file.modified()).ok()));
    changed.collect::<BTreeMap<_, _>>().hash(&mut hasher);
    Some(hasher.finish())
}

pub fn restore(spec: &CompileSpec) -> Option<Artifact> {
    let key = key(spec).filter(|&key| store::has(EntryKind::Build, key))?;
    let mut artifact = Artifact::empty(spec).ok()?;
    store::take(EntryKind::Build, key, artifact.folder()).ok()?;
    let manifest = Manifest::read(&artifact)?;
    let fingerprint = if preprocess::is_needed(spec) {
        preprocess::preprocess(spec)?.digest
    } else {
        fingerprint_of_files(spec, &manifest.inputs)?
    };
    artifact.inputs = Some(manifest.inputs);
    artifact.made_in = manifest.made_in;
    artifact.warnings = manifest.warnings;
    artifact.identity = Some(store::key_of((key, fingerprint)));
    (fingerprint == manifest.fingerprint).then_some(artifact)
}

/// A draft holds what must be noted before a build, if that is to be kept.
pub struct Draft {
    key: u64,
    begun: SystemTime,
    preprocessed: Option<Preprocessed>,
}

impl Draft {
    /// `None` if this build cannot be kept.
    pub fn begin(spec: &CompileSpec) -> Option<Draft> {
        let (key, begun) = (key(spec)?, SystemTime::now());
        let preprocessed =
            if preprocess::is_needed(spec) { Some(preprocess::preprocess(spec)?) } else { None };
        Some(Draft { key, begun, preprocessed })
    }

    /// A header that was made without the user's folders fits only if they hide none of its files.
    pub fn may_use(&self, header: &Artifact) -> bool {
        let fits = |own: &Preprocessed| {
            header.inputs.as_ref().is_some_and(|inputs| own.inputs.starts_with(inputs))
        };
        self.preprocessed.as_ref().is_none_or(fits)
    }

    /// Gives the build's identity, or `None` if it was not kept.
    pub fn keep(self, artifact: &Artifact) -> Option<u64> {
        let (fingerprint, inputs) = match (self.preprocessed, &artifact.inputs) {
            (Some(Preprocessed { digest, inputs }), _) => (digest, inputs),
            (None, inputs) => {
                (fingerprint_of_files(&artifact.spec, inputs.as_ref()?)?, inputs.clone()?)
            }
        };
        // If a header was edited meanwhile, the fingerprint and the build may show different texts.
        for input in &inputs {
            fs::metadata(input).ok()?.modified().ok().filter(|&time| time <= self.begun)?;
        }
        let (made_in, warnings) = (artifact.made_in.clone(), artifact.warnings.clone());
        Manifest { fingerprint, made_in, warnings, inputs }.write(artifact)?;
        store::put(EntryKind::Build, self.key, artifact.folder()).ok()?;
        Some(store::key_of((self.key, fingerprint)))
    }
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
        for Warning { location, called_from, text, kind } in &self.warnings {
            let (caller, file) =
                (called_from.unwrap_or(0), location.file.as_deref().unwrap_or_default());
            lines.push(format!("{}\t{}\t{caller}\t{file}\t{text}", *kind as usize, location.line));
        }
        lines.push(String::new());
        for input in &self.inputs {
            lines.push(input.to_str()?.into());
        }
        fs::write(artifact.folder().join(MANIFEST_FILE), lines.join("\n")).ok()
    }

    fn read(artifact: &Artifact) -> Option<Manifest> {
        let text = fs::read_to_string(artifact.folder().join(MANIFEST_FILE)).ok()?;
        let mut lines = text.lines();
        let warning = |line: &str| {
            let [kind, line, caller, file, text] = line.splitn(5, '\t').collect::<Vec<&str>>()[..]
            else {
                return None;
            };
            Some(Warning {
                location: Location {
                    file: Some(file.into()).filter(|_| !file.is_empty()),
                    line: line.parse().ok()?,
                },
                called_from: caller.parse().ok().filter(|&line| line > 0),
                text: text.into(),
                kind: *[WarningKind::Bug, WarningKind::Asked].get(kind.parse::<usize>().ok()?)?,
            })
        };
        Some(Manifest {
            fingerprint: lines.next()?.parse().ok()?,
            made_in: lines.next()?.into(),
            warnings: lines.by_ref().map_while(warning).collect(),
            inputs: lines.map(PathBuf::from).collect(),
        })
    }
}
