//! Finds out which compiler a name really stands for.

use crate::parallel::lock;
use crate::runner::limits::Limits;
use crate::runner::run::{Job, Runner};
use crate::store;
use crate::toolchain::compile::spec::CompileSpec;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

#[derive(Clone, Copy, Hash)]
pub struct Identity {
    /// This covers the compiler's file and its version, which also tells of one behind a wrapper.
    digest: u64,
    pub is_gcc: bool,
}

/// The compiler is asked once in each folder, as that may choose the toolchain. Gives `None` if it
/// does not say.
pub fn identity(spec: &CompileSpec) -> Option<Identity> {
    type Known = BTreeMap<(String, Option<PathBuf>), Option<Identity>>;
    static KNOWN: Mutex<Known> = Mutex::new(BTreeMap::new());
    let asked = (spec.compiler.name.clone(), spec.working_folder());
    *lock(&KNOWN).entry(asked).or_insert_with(|| ask(spec))
}

fn ask(spec: &CompileSpec) -> Option<Identity> {
    let policy = spec.source.language.cache_policy.as_ref()?;
    let path = spec.compiler.file()?.canonicalize().ok()?;
    let command = |scratch: &Path| {
        let mut command = spec.compiler.command();
        command.args(policy.version).current_dir(spec.working_folder().unwrap_or(scratch.into()));
        command
    };
    let job = Job::new(Limits::generous(Duration::from_secs(10)));
    let run = Runner::new().ok()?.run(&job, command).ok()?.ok().filter(|run| run.succeeded())?;
    let version = String::from_utf8_lossy(run.stdout.head()).into_owned() + &run.stderr;
    let digest = store::key_of((&version, store::digest_of_file(&path).ok()?, path));
    Some(Identity { digest, is_gcc: version.contains("Free Software Foundation") })
}
