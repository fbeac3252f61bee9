//! `judge stress hdu2514`: random boards, or all of them.

mod all_boards;
mod counting_order;
pub mod shrink;

use super::board::Board;
use super::random::Random;
use crate::error::Result;
use crate::judging::problem::Problem;
use crate::judging::run::Programs;
use crate::judging::stress::{
    self, Drawn, Input, InputSource, Options, Plan, Reporter, Shrinker, Turn,
};
use crate::judging::values::Conclusion;
use crate::runner::run::Runner;
use crate::terminal::plural;
use all_boards::Sweep;
use shrink::input_of;

pub fn run(programs: &Programs, problem: &Problem, options: &Options) -> Result<Conclusion> {
    let source = RandomBoards(Plan::new(options.seed, None));
    if !options.exhaustive {
        return stress::run(programs, problem, &source, options);
    }
    match all_boards::check(&programs.attempt, options.time)? {
        Sweep::Passed(conclusion) => Ok(conclusion),
        Sweep::Failed { turn, found } => {
            let reporter = Reporter::new(programs, problem, &source, &options.saving);
            Reporter { others_passed: turn > 0, ..reporter }.failure(*found, None)
        }
    }
}

struct RandomBoards(Plan);

impl InputSource for RandomBoards {
    type Form = Vec<Board>;

    fn plan(&self) -> &Plan {
        &self.0
    }

    /// A COMMAND runs in the user's folder, where two runs could spoil each other's files.
    fn workers(&self) -> usize {
        1
    }

    fn draw(&self, turn: &Turn, _: &mut Runner) -> Result<Drawn<Vec<Board>>> {
        Ok(Drawn::Input(input_of(&Random::new(turn.seed).input()).into()))
    }

    fn shrink(&self, shrinker: &mut Shrinker<Vec<Board>>) {
        let failing = shrinker.best.smallest.input.form.clone();
        shrink::shrink(&failing, &mut |boards| shrinker.fails(input_of(boards)));
    }

    fn describe(&self, input: &Input<Vec<Board>>) -> String {
        let [boards, givens] = input.size;
        format!("{} with {}", plural(boards, "board"), plural(givens, "given"))
    }

    fn total(&self, boards: u64) -> String {
        format!(", {}", plural(boards, "board"))
    }
}
