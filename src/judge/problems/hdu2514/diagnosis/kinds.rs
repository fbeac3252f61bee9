//! Which kinds of board an attempt fails on.

use super::trials::{Failing, Trials, failing_alone};
use crate::error::Result;
use crate::judging::run::Attempt;
use crate::judging::values::Hint;
use crate::problems::hdu2514::board::{Answer, Board, MOST_BOARDS};
use crate::problems::hdu2514::{cases, oracle};
use std::collections::BTreeSet;

/// A board is of the first kind that fits.
#[derive(Clone, Copy, PartialEq)]
enum BoardKind {
    Repeated,
    Conflicting,
    Full,
    OneCompletion,
    SeveralCompletions,
    NoCompletion,
}

/// The words of each kind must fit no board of an earlier kind, which was not tried with it.
const KINDS: [(BoardKind, &str); 6] = [
    (BoardKind::Repeated, "boards with a repeated given"),
    (BoardKind::Conflicting, "boards with consecutive givens that touch and no repeat"),
    (BoardKind::Full, "correctly filled boards"),
    (BoardKind::OneCompletion, "boards with one solution and an empty circle"),
    (BoardKind::SeveralCompletions, "boards with several solutions"),
    (BoardKind::NoCompletion, "boards with no solution although their givens obey the rules"),
];
const ONLY_REPEATED: &str = "boards with a repeated given and no other fault";

fn kind_of(board: Board) -> BoardKind {
    match oracle::answer(board) {
        _ if board.repeats().next().is_some() => BoardKind::Repeated,
        _ if board.conflicts().next().is_some() => BoardKind::Conflicting,
        _ if board.given_count() == 8 => BoardKind::Full,
        Answer::One(_) => BoardKind::OneCompletion,
        Answer::Several => BoardKind::SeveralCompletions,
        Answer::None => BoardKind::NoCompletion,
    }
}

fn breaks_a_rule(board: Board) -> bool {
    matches!(kind_of(board), BoardKind::Repeated | BoardKind::Conflicting)
}

fn shortest_first(failing: &Failing) -> Vec<Vec<Board>> {
    let mut inputs: Vec<Vec<Board>> = failing.iter().cloned().collect();
    inputs.sort_by_key(Vec::len);
    inputs
}

/// Lists the boards of every input that has failed, and then those of the built-in cases.
fn known_boards(trials: &Trials) -> Vec<Board> {
    let built_in = cases::built_in();
    let mut boards = shortest_first(trials.failing()).concat();
    boards.extend(built_in.iter().flat_map(cases::boards_of));
    let mut seen: BTreeSet<Board> = BTreeSet::new();
    boards.retain(|&board| seen.insert(board));
    boards
}

#[derive(Clone, Copy, PartialEq)]
enum KindResult {
    Fails,
    FailsAmongOthers,
    Passes,
    OutOfTime,
}

fn try_boards(trials: &mut Trials, boards: &[Board]) -> KindResult {
    if failing_alone(trials.failing()).any(|board| boards.contains(&board)) {
        return KindResult::Fails;
    }
    let mut result = KindResult::Passes;
    for batch in boards.chunks(MOST_BOARDS) {
        match trials.passes(batch) {
            Some(true) => continue,
            Some(false) => result = KindResult::FailsAmongOthers,
            None => return KindResult::OutOfTime,
        }
        for &board in batch {
            match trials.passes(&[board]) {
                Some(true) => {}
                Some(false) => return KindResult::Fails,
                None => return KindResult::OutOfTime,
            }
        }
    }
    result
}

/// Unless they do, a board that both repeats and conflicts shows nothing, and is not tried.
fn conflicts_pass(results: &[KindResult]) -> bool {
    results[BoardKind::Conflicting as usize] == KindResult::Passes
}

pub struct Survey {
    /// Each kind has its result here, in the order of `KINDS`.
    results: [KindResult; KINDS.len()],
    /// This board has the fewest givens of those that failed as a whole input.
    pub fails_alone: Option<Board>,
}

impl Survey {
    /// `wrong` is the board of the first wrong line, if there is one.
    pub fn take(trials: &mut Trials, wrong: Option<Board>) -> Survey {
        let known = known_boards(trials);
        let mut results = [KindResult::OutOfTime; KINDS.len()];
        for (kind, _) in KINDS.into_iter().rev() {
            let is_unclear = |board: Board| {
                kind == BoardKind::Repeated
                    && !conflicts_pass(&results)
                    && board.conflicts().next().is_some()
            };
            let boards: Vec<Board> = known
                .iter()
                .copied()
                .filter(|&board| kind_of(board) == kind && !is_unclear(board))
                .collect();
            let was_wrong = wrong.is_some_and(|board| boards.contains(&board));
            results[kind as usize] = match try_boards(trials, &boards) {
                KindResult::Passes if was_wrong => KindResult::FailsAmongOthers,
                result => result,
            };
        }
        let fails_alone = failing_alone(trials.failing()).min_by_key(|board| board.given_count());
        Survey { results, fails_alone }
    }

    pub fn any_passed(&self) -> bool {
        self.results.contains(&KindResult::Passes)
    }

    fn kinds(&self, wanted: KindResult) -> Option<String> {
        let kinds = KINDS.iter().zip(self.results).filter(|(_, result)| *result == wanted);
        let name = |&(kind, name): &(BoardKind, &'static str)| match kind {
            BoardKind::Repeated if !conflicts_pass(&self.results) => ONLY_REPEATED,
            _ => name,
        };
        let names: Vec<&str> = kinds.map(|(kind, _)| name(kind)).collect();
        (!names.is_empty()).then(|| names.join(", "))
    }

    /// A list of every kind would tell nothing.
    pub fn hint(&self) -> Option<Hint> {
        if self
            .results
            .iter()
            .all(|result| matches!(result, KindResult::Fails | KindResult::OutOfTime))
        {
            return None;
        }
        let untried = self.kinds(KindResult::OutOfTime);
        let failed = match (self.kinds(KindResult::Fails), self.kinds(KindResult::FailsAmongOthers))
        {
            (Some(alone), None) => alone,
            (Some(alone), Some(others)) => {
                format!("{alone}; when other boards come with them, also {others}")
            }
            (None, Some(others)) => format!("{others}, but only when other boards come with them"),
            (None, None) if untried.is_some() => "none of the kinds that there was time for".into(),
            (None, None) => "only inputs that mix several kinds of board".into(),
        };
        let mut lines = vec![format!("Fails on: {failed}")];
        lines.extend(self.kinds(KindResult::Passes).map(|kinds| format!("Passes on: {kinds}")));
        lines.extend(untried.map(|kinds| format!("No time to try: {kinds}")));
        Some(Hint::new(lines.join("\n")))
    }
}

/// Says whether every failure goes away with the boards that break a rule; `None` if time ran out.
fn fails_only_on_broken_rules(trials: &mut Trials) -> Option<bool> {
    let (broken, legal): (Vec<Board>, Vec<Board>) =
        known_boards(trials).into_iter().partition(|&board| breaks_a_rule(board));
    let mut inputs = shortest_first(trials.failing());
    inputs.iter_mut().for_each(|input| input.retain(|&board| !breaks_a_rule(board)));
    inputs.extend(legal.chunks(MOST_BOARDS).map(<[Board]>::to_vec));
    for input in inputs.iter().filter(|input| !input.is_empty()) {
        if !trials.passes(input)? {
            return Some(false);
        }
    }
    Some(try_boards(trials, &broken) == KindResult::Fails)
}

pub fn hdu_may_accept(attempt: &Attempt, failing: Failing) -> Result<Option<Hint>> {
    let text = "It may still be accepted by HDU. It failed only on boards whose givens already break\n\
        a rule. The statement allows such boards, but HDU's own data may have none.";
    let is_so = fails_only_on_broken_rules(&mut Trials::new(attempt, failing)?) == Some(true);
    Ok(is_so.then(|| Hint::new(text)))
}
