//! Inputs from a user's generator, with answers from a reference.
//!
//! No input is ever edited: that would break counts, trees and permutations. A smaller one comes
//! from another seed, or from the same generator with smaller random draws.

use super::draws::{self, Draws};
use super::search::{Input, InputSource, Shrinker, cores};
use crate::error::{Context, Result};
use crate::judging::cases::Case;
use crate::judging::helper::{HELPER_TIME, Helper};
use crate::report::plural;
use crate::runner::limits::Limits;
use crate::runner::run::Runner;
use crate::text::plain::PlainText;
use crate::text::spool::{SCRATCH_TROUBLE, Spool};
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hasher};
use std::io::Read;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const REFERENCE_TIME_FACTOR: u32 = 10;
/// How long to try further seeds for a shorter failing input.
const LOOKING_TIME: Duration = Duration::from_secs(2);
const FURTHER_SEEDS: u64 = 2000;
/// Where draws can be shrunk, that does the most.
const FURTHER_SEEDS_BEFORE_DRAWS: u64 = 10;
/// Fewer different inputs than this are worth a remark, once each came this often.
const FEW: usize = 10;

pub struct Generator {
    generator: Helper,
    /// The same with less patience, as a loop that retries may spin on changed draws.
    replayer: Option<Helper>,
    reference: Option<Helper>,
    first_seed: u64,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    seeds: usize,
    /// No more than `FEW` are kept.
    digests: HashSet<u64>,
    /// A seed gave another input the second time.
    is_unrepeatable: bool,
}

pub struct Seeded {
    seed: u64,
    draws: Option<Draws>,
    digest: u64,
}

impl Generator {
    pub fn new(
        generator: &Path,
        reference: Option<&Path>,
        limits: Limits,
        first_seed: u64,
    ) -> Result<Generator> {
        let generator = Helper::new("generator", generator)?;
        let recorded = generator.program.built().filter(|built| built.records_draws());
        let replayer = recorded
            .map(|_| Helper { limits: Limits::generous(LOOKING_TIME), ..generator.clone() });
        let mut reference = reference.map(|path| Helper::new("reference", path)).transpose()?;
        if let Some(reference) = &mut reference {
            reference.limits =
                Limits::generous(HELPER_TIME.max(limits.cpu * REFERENCE_TIME_FACTOR));
            reference.limits.memory = reference.limits.memory.max(limits.memory);
        }
        Ok(Generator { generator, replayer, reference, first_seed, seen: Mutex::default() })
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// An input with no answer yet.
    fn generate(
        &self,
        runner: &mut Runner,
        seed: u64,
        replayed: Option<&[u64]>,
    ) -> Result<Input<Seeded>> {
        let (helper, stdin, name) = match self.replayer.as_ref().zip(replayed) {
            Some((replayer, draws)) => {
                (replayer, draws::to_replay(draws), format!("the input shrunk from seed {seed}"))
            }
            None => (&self.generator, Spool::default(), format!("seed {seed}")),
        };
        let run = helper.succeed(
            runner,
            &stdin,
            &[seed.to_string().as_ref()],
            &format!("on seed {seed}"),
        )?;
        let input = as_plain_text(&run.stdout)?;
        let draws = self.replayer.as_ref().and_then(|_| draws::recorded_in(runner));
        let (words, digest) = words_and_digest(&input).at(SCRATCH_TROUBLE)?;
        let size = [words, input.bytes()];
        Ok(Input {
            case: Case { name, input, answer: None, path: None },
            form: Seeded { seed, draws, digest },
            size,
        })
    }

    fn for_seed(&self, runner: &mut Runner, seed: u64) -> Result<Input<Seeded>> {
        let input = self.generate(runner, seed, None)?;
        let mut seen = self.seen();
        seen.seeds += 1;
        if seen.digests.len() < FEW {
            seen.digests.insert(input.form.digest);
        }
        Ok(input)
    }

    fn answered(&self, runner: &mut Runner, mut input: Input<Seeded>) -> Result<Input<Seeded>> {
        if let Some(reference) = &self.reference {
            let run = reference.succeed(
                runner,
                &input.case.input,
                &[],
                &format!("on {}", input.case.name),
            )?;
            input.case.answer = Some(as_plain_text(&run.stdout)?);
        }
        Ok(input)
    }

    /// A candidate that gets no answer is skipped: there is a true failure to report already.
    fn fails(&self, shrinker: &mut Shrinker<Seeded>, input: Input<Seeded>) -> Result<bool> {
        match self.answered(&mut shrinker.tester.runner, input) {
            Ok(input) => shrinker.fails(input),
            Err(_) => Ok(false),
        }
    }

    fn try_further_seeds(&self, shrinker: &mut Shrinker<Seeded>) -> Result<()> {
        let Seeded { seed, draws, .. } = &shrinker.smallest.input.form;
        let has_draws = draws.as_ref().is_some_and(|draws| !draws.is_empty());
        let (failing_seed, started) = (*seed, Instant::now());
        for step in 1..=if has_draws { FURTHER_SEEDS_BEFORE_DRAWS } else { FURTHER_SEEDS } {
            if started.elapsed() > LOOKING_TIME {
                break;
            }
            let input = self.for_seed(&mut shrinker.tester.runner, failing_seed.wrapping_add(step));
            if let Some(shorter) =
                input.ok().filter(|input| input.size < shrinker.smallest.input.size)
            {
                self.fails(shrinker, shorter)?;
            }
        }
        Ok(())
    }

    fn try_smaller_draws(&self, shrinker: &mut Shrinker<Seeded>) -> Result<()> {
        let Input { form: Seeded { seed, draws: Some(draws), .. }, size, .. } =
            &shrinker.smallest.input
        else {
            return Ok(());
        };
        let (seed, start) = (*seed, draws::Tried { draws: draws.clone(), words: size[0] });
        draws::shrink(start, &mut |candidate, is_progress| {
            if shrinker.is_out_of_time() {
                return Ok(draws::Trial::OutOfTime);
            }
            let Ok(input) = self.generate(&mut shrinker.tester.runner, seed, Some(candidate))
            else {
                return Ok(draws::Trial::No);
            };
            let tried =
                input.form.draws.clone().map(|draws| draws::Tried { draws, words: input.size[0] });
            match tried.filter(is_progress) {
                Some(tried) if self.fails(shrinker, input)? => Ok(draws::Trial::Fails(tried)),
                _ => Ok(draws::Trial::No),
            }
        })
    }
}

impl InputSource for Generator {
    type Form = Seeded;

    fn workers(&self) -> usize {
        cores()
    }

    fn draw(&self, turn: u64, runner: &mut Runner) -> Result<Input<Seeded>> {
        let input = self.for_seed(runner, self.first_seed.wrapping_add(turn))?;
        self.answered(runner, input)
    }

    fn shrink(&self, shrinker: &mut Shrinker<Seeded>) -> Result<()> {
        self.try_further_seeds(shrinker)?;
        let Seeded { seed, digest, .. } = shrinker.smallest.input.form;
        let again = self.generate(&mut shrinker.tester.runner, seed, None);
        self.seen().is_unrepeatable = again.is_ok_and(|again| again.form.digest != digest);
        self.try_smaller_draws(shrinker)
    }

    fn describe(&self, input: &Input<Seeded>) -> String {
        let [words, bytes] = input.size;
        format!("{} in {}", plural(words, "word"), plural(bytes, "byte"))
    }

    fn remarks(&self) -> Vec<String> {
        let seen = self.seen();
        let different = seen.digests.len();
        let mut remarks: Vec<String> = Vec::new();
        if different == 1 && seen.seeds > 2 {
            remarks.push(
                "The generator printed the same input for every seed: does it use its argument?"
                    .into(),
            );
        } else if different < FEW && seen.seeds > FEW * different {
            remarks.push(format!("The generator printed only {different} different inputs."));
        }
        if seen.is_unrepeatable {
            remarks.push(
                "The generator does not repeat itself for a seed; --save keeps the input.".into(),
            );
        }
        if self.reference.is_none() {
            remarks.push(
                "With no --reference, the answers went unchecked against a right one.".into(),
            );
        }
        remarks
    }
}

/// As it would be read back from a saved file.
fn as_plain_text(printed: &Spool) -> Result<Spool> {
    Spool::read(PlainText::new(printed.reader(0)), SCRATCH_TROUBLE)
}

fn words_and_digest(text: &Spool) -> std::io::Result<(u64, u64)> {
    let mut hasher = DefaultHasher::new();
    let mut words = 0;
    let mut reader = text.reader(0);
    let mut is_in_word = false;
    let mut buffer = [0; 1 << 12];
    while let count @ 1.. = reader.read(&mut buffer)? {
        hasher.write(&buffer[..count]);
        for byte in &buffer[..count] {
            words += u64::from(!is_in_word && !byte.is_ascii_whitespace());
            is_in_word = !byte.is_ascii_whitespace();
        }
    }
    Ok((words, hasher.finish()))
}
