//! Makes a failing input as small as it can be: first the fewest boards, then the fewest givens.
//!
//! Candidates are tried smallest first, so most runs pass. That matters when failing is a timeout.

use crate::judging::stress::Input;
use crate::problems::hdu2514::board::{Board, MOST_BOARDS};
use crate::problems::hdu2514::cases;
use crate::store;

type Fails<'a> = &'a mut dyn FnMut(&[Board]) -> bool;

/// A size is the number of boards, and then the number of givens.
pub fn size(boards: &[Board]) -> [u64; 2] {
    [boards.len() as u64, boards.iter().map(|board| board.given_count() as u64).sum()]
}

pub fn input_of(boards: &[Board]) -> Input<Vec<Board>> {
    let case = cases::of_boards("the input below", boards);
    Input {
        digest: store::key_of(case.input.head()),
        case,
        form: boards.to_vec(),
        size: size(boards),
        extent: Default::default(),
        is_certain: true,
        is_shrunk: true,
    }
}

/// Offers `fails` ever smaller inputs. The smallest to which it says yes is the result.
pub fn shrink(boards: &[Board], fails: Fails) {
    let mut boards = boards.to_vec();
    while let Some(smaller) =
        fewer_boards(&boards).chain(fewer_givens(&boards)).find(|input| fails(input))
    {
        boards = smaller;
    }
    if let [board] = boards[..] {
        try_sparser_than(board, fails);
    }
}

/// Offers each board alone, then each two, then all but one.
fn fewer_boards(boards: &[Board]) -> impl Iterator<Item = Vec<Board>> + use<> {
    let count = boards.len();
    let mut inputs: Vec<Vec<Board>> = boards.iter().map(|&board| vec![board]).collect();
    inputs.extend((0..count).flat_map(|b| (0..b).map(move |a| vec![boards[a], boards[b]])));
    if count > 3 {
        inputs.extend((0..count).map(|index| [&boards[..index], &boards[index + 1..]].concat()));
    }
    inputs.into_iter().filter(move |input| input.len() < count)
}

fn fewer_givens(boards: &[Board]) -> impl Iterator<Item = Vec<Board>> + use<> {
    let boards = boards.to_vec();
    (0..boards.len()).flat_map(move |index| {
        let (boards, whole) = (boards.clone(), boards[index]);
        let parts = whole.parts().into_iter().filter(move |&part| part != whole);
        parts.map(move |part| [&boards[..index], &[part], &boards[index + 1..]].concat())
    })
}

/// No part of `board` fails, but an unrelated board with one or two givens still may.
fn try_sparser_than(board: Board, fails: Fails) {
    let doubles = Board::singles().flat_map(|single| {
        let later = Board::singles().filter(move |other| other.givens().gt(single.givens()));
        later.map(move |other| Board(std::array::from_fn(|i| single.0[i] + other.0[i])))
    });
    let sparser = Board::singles().chain(doubles).filter(|b| b.given_count() < board.given_count());
    for batch in sparser.collect::<Vec<Board>>().chunks(MOST_BOARDS) {
        if fails(batch) && batch.iter().any(|&board| fails(&[board])) {
            break;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_a_sparser_board_that_is_no_part_of_the_first() {
        let (dense, sparse) = (Board([1, 2, 3, 4, 0, 0, 0, 0]), Board([0, 0, 0, 0, 0, 5, 0, 6]));
        let mut smallest = vec![dense];
        let mut fails = |boards: &[Board]| {
            let fails = boards.contains(&dense) || boards.contains(&sparse);
            if fails && size(boards) < size(&smallest) {
                smallest = boards.to_vec();
            }
            fails
        };
        shrink(&[Board::EMPTY, dense], &mut fails);
        assert_eq!(smallest, [sparse]);
    }
}
