use super::super::plan::Plan;
use super::super::reach::Extent;
use super::*;
use crate::judging::values::{Case, Detail};
use crate::runner::limits::Limits;
use crate::runner::run::Run;

const MILLISECOND: Duration = Duration::from_millis(1);

/// The input is `length` numbers long, and differs from those with another `id`.
fn trial(id: u64, length: u64, verdict: Verdict, turn: &Turn) -> Trial<()> {
    let input = Input {
        case: Case { answer: Some(id.to_string().into()), ..Case::default() },
        form: (),
        size: [length, id],
        digest: id,
        extent: Extent { length, largest_number: 9 },
        is_certain: turn.has_plain_values,
        is_shrunk: false,
    };
    let run = Run::new(Limits::generous(MILLISECOND));
    let outcome = Outcome { verdict, detail: Detail::None, run, output: Default::default() };
    let finding = match verdict {
        Verdict::Accepted => Finding::Passed(outcome, None),
        _ => Finding::Failed { outcome, is_verified: true },
    };
    Trial { input, reply: Reply::Answered(MILLISECOND), finding }
}

/// Plays a whole search in which every third turn has plain values. Each turn takes `took`, and the clock
/// runs `load` times as fast. `result` is given the number of the turn.
fn play(
    asked: Option<Duration>,
    (took, load): (Duration, u32),
    result: impl Fn(u64, &Turn) -> Tried<()>,
) -> Fold<()> {
    let (mut fold, plan) = (Fold::new(Budget { asked, workers: 1 }), Plan::new(0, None));
    let mut count: u32 = 0;
    for round in plan.rounds() {
        if !fold.begin(round) {
            break;
        }
        for index in 0..round.turns {
            let (has_plain_values, is_largest) = (count % 3 == 0, round.kind == Kind::Largest);
            let turn = Turn { has_plain_values, is_largest, ..plan.turn(round, index) };
            let tried = result(count.into(), &turn);
            count += 1;
            if fold.add(&turn, tried, took, took * count * load) != Next::Turn {
                break;
            }
        }
    }
    fold
}

fn passing(id: u64, turn: &Turn) -> Tried<()> {
    Tried::Trial(trial(id, 5, Verdict::Accepted, turn).into())
}

fn failing_id(fold: &Fold<()>) -> Option<(u64, bool)> {
    match &fold.ending {
        Some(Ending::Failed(found, _)) => Some((found.input.digest, found.input.is_certain)),
        _ => None,
    }
}

#[test]
fn enough_inputs_are_compared_however_busy_the_machine_is() {
    for load in [1, 50] {
        let fold = play(None, (50 * MILLISECOND, load), passing);
        assert!(fold.tally.compared >= ENOUGH_INPUTS && fold.caveats(true).is_empty(), "{load}");
    }
}

#[test]
fn few_inputs_are_called_few_unless_the_generator_has_no_more() {
    let few = Caveat::FewInputs(Shortage::Time);
    assert!(play(None, (500 * MILLISECOND, 1), passing).caveats(true) == [few.clone()]);
    let brief = play(Some(20 * MILLISECOND), (MILLISECOND, 1), passing);
    assert!(brief.caveats(true) == [few, Caveat::NoTimeForLargest]);
    let whole = play(None, (MILLISECOND, 1), |id, turn| passing(id % 7, turn));
    assert!(whole.tally.compared == 7 && whole.caveats(true).is_empty());
}

#[test]
fn a_certain_failure_is_looked_for_and_preferred_even_if_it_is_larger() {
    for (failing, expected) in [([1, 2, 300], (300, true)), ([1, 2, 301], (1, false))] {
        let fold =
            play(Some(5 * MILLISECOND), (MILLISECOND, 1), |id, turn| match failing.contains(&id) {
                true => Tried::Trial(trial(id, id, Verdict::WrongAnswer, turn).into()),
                false => passing(id, turn),
            });
        assert_eq!(failing_id(&fold), Some(expected));
    }
}

#[test]
fn a_run_that_is_too_large_is_dropped_and_said() {
    let fold = play(None, (MILLISECOND, 1), |id, turn| match id {
        30 => Tried::Dropped(Dropped::TooLarge(Error::Overrun(String::new()))),
        _ => passing(id, turn),
    });
    assert!(fold.tally.compared > ENOUGH_INPUTS && fold.caveats(true) == [Caveat::LargestTooLarge]);
}

#[test]
fn a_trial_that_ran_ahead_of_the_references_limit_changes_nothing() {
    let fold = play(None, (MILLISECOND, 1), |id, turn| {
        let reply = Reply::Missing(Missing::TooLarge(Error::Overrun(String::new())));
        Tried::Trial(Box::new(match id {
            5 => Trial { reply, ..trial(id, 90, Verdict::Accepted, turn) },
            6 => trial(id, 99, Verdict::WrongAnswer, turn),
            _ => trial(id, 5, Verdict::Accepted, turn),
        }))
    });
    assert_eq!((failing_id(&fold), fold.tally.uncompared), (None, 2));
    assert!(fold.caveats(true).is_empty());
}
