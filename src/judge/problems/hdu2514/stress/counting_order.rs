//! All boards in counting order, as streams of input and answer text.

use crate::problems::hdu2514::board::{Answer, Board};
use crate::problems::hdu2514::oracle;
use std::io::{self, Read};
use std::ops::Range;
use std::sync::LazyLock;

pub const BOARD_COUNT: u64 = 9u64.pow(8);
const LINES_AT_ONCE: u64 = 2048;

pub fn board_at(index: u64) -> Board {
    Board(std::array::from_fn(|circle| (index / 9u64.pow(7 - circle as u32) % 9) as u8))
}

fn index_of(board: Board) -> u64 {
    board.0.iter().fold(0, |index, &number| 9 * index + u64::from(number))
}

pub fn input(range: Range<u64>) -> impl Read {
    let mut line = [0; 16];
    line.copy_from_slice(format!("{}\n", board_at(range.start)).as_bytes());
    let heading = io::Cursor::new(format!("{}\n", range.end - range.start));
    heading.chain(Lines::new(range, move |_, text| {
        text.extend_from_slice(&line);
        count_up(line.iter_mut().step_by(2), b'8');
    }))
}

pub fn answers(range: Range<u64>) -> impl Read {
    // Hardly any board has a completion, so those are listed beforehand.
    static SOLVABLE: LazyLock<Vec<(u64, String)>> = LazyLock::new(|| {
        let entry = |board: Board| (index_of(board), format!(": {}\n", oracle::answer(board)));
        oracle::solvable().into_iter().map(entry).collect()
    });
    let mut solvable = SOLVABLE.iter().skip_while(move |entry| entry.0 < range.start).peekable();
    let (mut case, none) = (b"0".to_vec(), format!(": {}\n", Answer::None));
    Lines::new(range, move |index, text| {
        if !count_up(case.iter_mut(), b'9') {
            case.insert(0, b'1');
        }
        text.extend_from_slice(b"Case ");
        text.extend_from_slice(&case);
        text.extend(solvable.next_if(|entry| entry.0 == index).map_or(&none, |e| &e.1).as_bytes());
    })
}

/// Adds one to a number kept as text; false if it overflows.
fn count_up<'a>(digits: impl DoubleEndedIterator<Item = &'a mut u8>, highest: u8) -> bool {
    digits.rev().any(|digit| {
        *digit = if *digit == highest { b'0' } else { *digit + 1 };
        *digit != b'0'
    })
}

/// A line for each index of a range, made a few at a time.
struct Lines<F> {
    left: Range<u64>,
    write: F,
    ready: io::Cursor<Vec<u8>>,
}

impl<F: FnMut(u64, &mut Vec<u8>)> Lines<F> {
    fn new(left: Range<u64>, write: F) -> Lines<F> {
        Lines { left, write, ready: io::Cursor::default() }
    }
}

impl<F: FnMut(u64, &mut Vec<u8>)> Read for Lines<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ready.position() == self.ready.get_ref().len() as u64 {
            self.ready.set_position(0);
            let text = self.ready.get_mut();
            text.clear();
            let end = self.left.end.min(self.left.start + LINES_AT_ONCE);
            (self.left.start..end).for_each(|index| (self.write)(index, text));
            self.left.start = end;
        }
        self.ready.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::hdu2514::board::input_text;

    #[test]
    fn streams_equal_the_plain_texts() {
        let filling = index_of(oracle::fillings()[0]);
        for range in [0..3000, filling - 7..filling + 1, BOARD_COUNT - 100..BOARD_COUNT] {
            let boards: Vec<Board> = range.clone().map(board_at).collect();
            assert!(io::read_to_string(input(range.clone())).unwrap() == input_text(&boards));
            assert!(io::read_to_string(answers(range)).unwrap() == oracle::output_text(&boards));
        }
    }
}
