//! `judge stress hdu2514`: random boards, or all of them.

mod all_boards;
mod counting_order;
pub mod shrink;

use super::board::Board;
use super::random::Random;
use crate::error::Result;
use crate::judging::problem::Problem;
use crate::judging::run::Attempt;
use crate::judging::stress::{Input, InputSource, Plan, Shrinker, at_random, conclude};
use crate::judging::values::Conclusion;
use crate::parallel::lock;
use crate::runner::run::Runner;
use crate::terminal::plural;
use shrink::input_of;
use std::sync::Mutex;

pub fn run(attempt: &Attempt, problem: &Problem, plan: &Plan) -> Result<Conclusion> {
    let source = RandomBoards(Mutex::new(Random::new(plan.seed)));
    let search = if plan.exhaustive {
        all_boards::check(attempt, plan.time)?
    } else {
        at_random(attempt, &source, plan)?
    };
    conclude(attempt, problem, &source, plan, search)
}

struct RandomBoards(Mutex<Random>);

impl InputSource for RandomBoards {
    type Form = Vec<Board>;

    /// A seed stands for one sequence of inputs.
    fn workers(&self) -> usize {
        1
    }

    fn draw(&self, _: u64, _: &mut Runner) -> Result<Option<Input<Vec<Board>>>> {
        Ok(Some(input_of(&lock(&self.0).input())))
    }

    fn shrink(&self, shrinker: &mut Shrinker<Vec<Board>>) {
        let failing = shrinker.smallest.input.form.clone();
        shrink::shrink(&failing, &mut |boards| shrinker.fails(input_of(boards)));
    }

    fn describe(&self, input: &Input<Vec<Board>>) -> String {
        let [boards, givens] = input.size;
        format!("{} with {}", plural(boards, "board"), plural(givens, "given"))
    }

    fn tally(&self, boards: u64) -> String {
        format!(", {}", plural(boards, "board"))
    }
}
