//! Finds the input of a generator that writes several files, as cyaron's do.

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
    let printed = (run.stdout.clone(), 1);
    if run.new_files.is_empty() {
        return Ok(printed);
    }
    // What is printed is the input, unless whole cases were written. Then it only tells of progress.
    let cases = Folder::open(runner.folder(), Unanswered::Kept, &OwnOutput::default()).ok();
    let has_pairs = |cases: &Folder| (0..cases.count()).any(|index| cases.has_answer(index));
    match cases.filter(|cases| run.stdout.is_blank() || has_pairs(cases)) {
        Some(cases) => {
            let index = (seed % cases.count() as u64) as usize;
            Ok((cases.load(index)?.input, cases.count()))
        }
        None if !run.stdout.is_blank() || run.new_files.len() == 1 => Ok(printed),
        None => {
            let names = first_few(run.new_files.iter().map(|name| name.to_string_lossy()));
            fail(format!(
                "{title} printed nothing, and wrote the files {}. The judge cannot tell which is \
                 the input: print it, or give its file the extension .in",
                names.join(", ")
            ))
        }
    }
}
