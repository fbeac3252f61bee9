//! Which kinds of board an attempt fails on.

use super::trials::Trials;
use crate::error::Result;
use crate::problems::hdu2514::board::{Answer, Board, MOST_BOARDS};
use crate::problems::hdu2514::cases;
use crate::problems::hdu2514::oracle;
use crate::report::say;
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

const KINDS: [(BoardKind, &str); 6] = [
    (BoardKind::Repeated, "repeated givens"),
    (BoardKind::Conflicting, "conflicting givens"),
    (BoardKind::Full, "full boards"),
    (BoardKind::OneCompletion, "one completion"),
    (BoardKind::SeveralCompletions, "several completions"),
    (BoardKind::NoCompletion, "no completion"),
];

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

/// The boards of every input that has failed, and then those of the built-in cases.
fn known_boards(trials: &Trials) -> Vec<Board> {
    let built_in = cases::built_in();
    let mut boards = trials.failing_inputs().concat();
    boards.extend(built_in.iter().flat_map(cases::boards_of));
    let mut seen: BTreeSet<Board> = BTreeSet::new();
    boards.retain(|&board| seen.insert(board));
    boards
}

#[derive(Clone, Copy, PartialEq)]
enum Showing {
    Fails,
    FailsAmongOthers,
    Passes,
    OutOfTime,
}

fn try_boards(trials: &mut Trials, boards: &[Board]) -> Showing {
    if trials.boards_failing_alone().any(|board| boards.contains(&board)) {
        return Showing::Fails;
    }
    let mut showing = Showing::Passes;
    for batch in boards.chunks(MOST_BOARDS) {
        match trials.passes(batch) {
            Some(true) => continue,
            Some(false) => showing = Showing::FailsAmongOthers,
            None => return Showing::OutOfTime,
        }
        for &board in batch {
            match trials.passes(&[board]) {
                Some(true) => {}
                Some(false) => return Showing::Fails,
                None => return Showing::OutOfTime,
            }
        }
    }
    showing
}

/// What each kind showed, in the order of `KINDS`.
pub struct Survey([Showing; KINDS.len()]);

impl Survey {
    /// `wrong` is the board of the first wrong line, if there is one.
    pub fn take(trials: &mut Trials, wrong: Option<Board>) -> Survey {
        let known = known_boards(trials);
        let mut showings = [Showing::OutOfTime; KINDS.len()];
        for (kind, _) in KINDS.into_iter().rev() {
            // A board that both repeats and conflicts shows nothing if conflicts fail anyway.
            let conflicts_fail = showings[BoardKind::Conflicting as usize] != Showing::Passes;
            let is_unclear = |board: Board| {
                kind == BoardKind::Repeated && conflicts_fail && board.conflicts().next().is_some()
            };
            let boards: Vec<Board> = known
                .iter()
                .copied()
                .filter(|&board| kind_of(board) == kind && !is_unclear(board))
                .collect();
            let was_wrong = wrong.is_some_and(|board| boards.contains(&board));
            showings[kind as usize] = match try_boards(trials, &boards) {
                Showing::Passes if was_wrong => Showing::FailsAmongOthers,
                showing => showing,
            };
        }
        Survey(showings)
    }

    pub fn any_passed(&self) -> bool {
        self.0.contains(&Showing::Passes)
    }

    fn kinds(&self, wanted: Showing) -> Option<String> {
        let kinds = KINDS.iter().zip(self.0).filter(|(_, showing)| *showing == wanted);
        let names: Vec<&str> = kinds.map(|((_, name), _)| *name).collect();
        (!names.is_empty()).then(|| names.join(", "))
    }

    pub fn show(&self) -> Result<()> {
        let untried = self.kinds(Showing::OutOfTime);
        let failed = match (self.kinds(Showing::Fails), self.kinds(Showing::FailsAmongOthers)) {
            (Some(alone), None) => alone,
            (Some(alone), Some(others)) => format!("{alone}; among other boards, also {others}"),
            (None, Some(others)) => format!("{others}, but only among other boards"),
            (None, None) if untried.is_some() => "none of the kinds that there was time for".into(),
            (None, None) => "only inputs that mix several kinds of board".into(),
        };
        say(format!("Fails on: {failed}"))?;
        self.kinds(Showing::Passes)
            .iter()
            .try_for_each(|kinds| say(format!("Passes on: {kinds}")))?;
        untried.iter().try_for_each(|kinds| say(format!("No time to try: {kinds}")))
    }
}

/// Whether every failure goes away with the boards that break a rule; `None` if time ran out.
fn fails_only_on_broken_rules(trials: &mut Trials) -> Option<bool> {
    let (broken, legal): (Vec<Board>, Vec<Board>) =
        known_boards(trials).into_iter().partition(|&board| breaks_a_rule(board));
    let mut inputs = trials.failing_inputs();
    inputs.iter_mut().for_each(|input| input.retain(|&board| !breaks_a_rule(board)));
    inputs.extend(legal.chunks(MOST_BOARDS).map(<[Board]>::to_vec));
    for input in inputs.iter().filter(|input| !input.is_empty()) {
        if !trials.passes(input)? {
            return Some(false);
        }
    }
    Some(try_boards(trials, &broken) == Showing::Fails)
}

pub fn show_if_hdu_may_accept(trials: &mut Trials) -> Result<()> {
    if fails_only_on_broken_rules(trials) != Some(true) {
        return Ok(());
    }
    say("\nIt may still be accepted by HDU: of the boards tried, it fails only those whose\n\
         givens repeat or conflict. The statement allows them, but HDU's data may have none.")
}
