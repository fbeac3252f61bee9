//! Tells a runtime that cannot start from a program that crashes.

use super::toolchains::build_exactly;
use crate::error::{Context, Result, fail};
use crate::runner::limits::{GENEROUS_MEMORY, Limits};
use crate::runner::run::{Job, Runner};
use crate::text::readable;
use crate::toolchain::program::Executable;
use std::time::Duration;

impl Executable {
    /// A runtime that cannot run even the smallest program is at fault itself, so that is no verdict.
    pub fn check_runtime(&self, runner: &mut Runner, memory_limit: u64) -> Result<()> {
        if self.runtime_works.get().is_some() {
            return Ok(());
        }
        if let Ok(artifact) = build_exactly(&self.artifact.spec.on_smallest())? {
            // The limits of a sanitized build are stretched to ten times these seconds.
            let seconds = if self.is_sanitized() { 0.2 } else { 10.0 };
            let limits = Limits {
                memory: memory_limit,
                ..Limits::generous(Duration::from_secs_f64(seconds))
            };
            let smallest = Executable::new(artifact);
            // Only a managed runtime is to feel the problem's memory limit, as the size of its heap.
            let job = Job::new(Limits { memory: GENEROUS_MEMORY, ..smallest.stretch(limits) });
            let run = runner
                .run(&job, |folder| smallest.command(memory_limit, folder))?
                .at("cannot run an empty program")?;
            if !run.succeeded() {
                let said =
                    smallest.artifact.in_users_terms(&run.stderr) + &readable(run.stdout.head());
                let mut lines =
                    vec![run.overrun().unwrap_or(format!("ended with {}", run.measured.ending))];
                lines.extend(said.trim().lines().take(5).map(String::from));
                return fail(format!(
                    "what {} builds{} does not run on this machine: even an empty program {}",
                    self.artifact.spec.compiler.name,
                    if self.is_sanitized() { " with sanitizers" } else { "" },
                    lines.join("\n")
                ));
            }
        }
        self.runtime_works.get_or_init(|| ());
        Ok(())
    }
}
