//! Finds the input of a generator that writes files, as cyaron's do.

use crate::error::{Result, fail};
use crate::judging::cases::folder::{Folder, Unanswered};
use crate::judging::cases::own_output::OwnOutput;
use crate::judging::values::Cases;
use crate::runner::run::{Run, Runner};
use crate::terminal::first_few;
use crate::text::spool::Spool;

/// Where the generator wrote several inputs, the seed chooses one, so that a search tries them all.
/// Gives the input, and the number of inputs that there were.
pub fn input_of(title: &str, runner: &Runner, run: &Run, seed: u64) -> Result<(Spool, usize)> {
    if run.new_files.is_empty() {
        return Ok((run.stdout.clone(), 1));
    }
    // Beside files that are named as inputs, what is printed only tells of progress.
    if let Ok(cases) = Folder::open(runner.folder(), Unanswered::Kept, &OwnOutput::default()) {
        let index = (seed % cases.count() as u64) as usize;
        return Ok((cases.load(index)?.input, cases.count()));
    }
    // The one file of a generator that printed nothing has been taken for its stdout.
    if let [name] = &run.new_files[..] {
        let written = runner.left_file(name)?.unwrap_or_default().as_loaded()?;
        if written.is_blank() || written.digest()? == run.stdout.digest()? {
            return Ok((run.stdout.clone(), 1));
        }
    }
    let names = first_few(run.new_files.iter().map(|name| name.to_string_lossy())).join(", ");
    let printed = if run.stdout.is_blank() { "nothing" } else { "some text" };
    fail(format!(
        "{title} printed {printed}, and wrote {names}. It is unclear which is the input: print it \
         and write no file, or give its file the extension .in"
    ))
}
