// HDU 2514, "Another Eight Puzzle": put 1..8 in the circles, each once, so that no edge joins
// consecutive numbers. Input: T, then T boards (A to H, 0 for an empty circle). Output: for
// each board its only completion, or "No answer", or "Not unique".
//
//       A        Idea: very few complete fillings exist, so find them all, once. Place
//     / | \      1, 2, ... 8 in turn, each in a circle that does not touch the one before.
//    B--C--D     A board's completions are the fillings that agree with all its givens.
//    |\/|\/|     Givens that repeat or conflict agree with none, so they need no check.
//    |/\|/\|
//    E--F--G     Cost: a search of a few hundred steps, then a few dozen comparisons a board.
//     \ | /
//       H        Tested on every possible board.

use std::io::{self, BufRead, BufWriter, ErrorKind, Read, Write};

/// The numbers in the circles A to H; 0 is an empty circle.
type Board = [u8; 8];

const NEIGHBOURS: [&str; 8] = ["BCD", "ACEF", "ABDEFG", "ACFG", "BCFH", "BCDEGH", "CDFH", "EFG"];

/// Places `number` and all higher ones in every legal way. `barred` names the circles that
/// touch the previous number: `number` is consecutive with it, and so may not go there.
fn search(board: &mut Board, number: u8, barred: &str, fillings: &mut Vec<Board>) {
    if number > 8 {
        fillings.push(*board);
        return;
    }
    for (circle, name) in "ABCDEFGH".chars().enumerate() {
        if board[circle] == 0 && !barred.contains(name) {
            board[circle] = number;
            search(board, number + 1, NEIGHBOURS[circle], fillings);
            board[circle] = 0;
        }
    }
}

fn agrees(filling: &Board, board: &Board) -> bool {
    (0..8).all(|circle| board[circle] == 0 || board[circle] == filling[circle])
}

fn answer(board: &Board, fillings: &[Board], output: &mut impl Write) -> io::Result<()> {
    let mut completions = fillings.iter().filter(|filling| agrees(filling, board));
    match (completions.next(), completions.next()) {
        (None, _) => writeln!(output, " No answer"),
        (Some(_), Some(_)) => writeln!(output, " Not unique"),
        (Some(only), None) => {
            for number in only {
                output.write_all(&[b' ', b'0' + number])?;
            }
            writeln!(output)
        }
    }
}

fn solve(input: &mut Input, output: &mut impl Write) -> io::Result<()> {
    let mut fillings: Vec<Board> = Vec::new();
    search(&mut [0; 8], 1, "", &mut fillings);

    let boards = input.number(1, 1_000_000_000)?;
    for case in 1..=boards {
        let mut board: Board = [0; 8];
        for given in &mut board {
            *given = input.number(0, 8)? as u8;
        }
        write!(output, "Case {}:", case)?;
        answer(&board, &fillings, output)?;
        if boards <= 1000 {
            output.flush()?; // Someone may be typing, and waiting for this answer.
        }
    }
    Ok(())
}

fn main() {
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout());
    let solved = solve(&mut Input::new(), &mut output);
    let flushed = output.flush();
    if let Err(error) = solved.and(flushed) {
        if error.kind() == ErrorKind::BrokenPipe {
            return; // Nobody is reading any more.
        }
        let _ = writeln!(io::stderr(), "hdu2514: {}", error);
        std::process::exit(2);
    }
}

// That was the whole puzzle. The rest reads numbers, and says what is wrong with bad input.

/// Ctrl-Z, which ends some Windows files. It also stands for the real end of input.
const END: char = '\x1a';
const BYTE_ORDER_MARK: char = '\u{feff}';

struct Input {
    unread: std::vec::IntoIter<char>,
    current: char,
    line: u64,
}

impl Input {
    fn new() -> Input {
        Input { unread: Vec::new().into_iter(), current: ' ', line: 1 }
    }

    fn number(&mut self, least: u64, most: u64) -> io::Result<u64> {
        while is_space(self.current) {
            self.advance()?;
        }
        if !self.current.is_ascii_digit() {
            return Err(self.error(least, most, &describe(self.current)));
        }
        let mut number: u64 = 0;
        while let Some(digit) = self.current.to_digit(10) {
            number = 10 * number + u64::from(digit);
            if number > most {
                return Err(self.error(least, most, "a larger number"));
            }
            self.advance()?;
        }
        if !is_space(self.current) && self.current != END {
            return Err(self.error(least, most, &describe(self.current)));
        }
        if number < least {
            return Err(self.error(least, most, &number.to_string()));
        }
        Ok(number)
    }

    fn advance(&mut self) -> io::Result<()> {
        if self.unread.len() == 0 {
            self.unread = read_some()?.into_iter();
        }
        let next = self.unread.next().unwrap_or(END);
        if self.current == '\n' || (self.current == '\r' && next != '\n') {
            self.line += 1;
        }
        self.current = next;
        Ok(())
    }

    fn error(&self, least: u64, most: u64, found: &str) -> io::Error {
        let expected = format!("expected a number from {} to {}", least, most);
        let message = format!("line {}: {}, found {}", self.line, expected, found);
        io::Error::new(ErrorKind::InvalidData, message)
    }
}

/// The characters that have arrived on stdin; none at its end.
#[cold] // Called once in thousands of characters.
fn read_some() -> io::Result<Vec<char>> {
    let stdin = io::stdin();
    let mut stdin = stdin.lock();
    let mut bytes: Vec<u8> = stdin.fill_buf()?.to_vec();
    stdin.consume(bytes.len());
    while ends_inside_a_character(&bytes) {
        if stdin.by_ref().take(1).read_to_end(&mut bytes)? == 0 {
            break;
        }
    }
    Ok(String::from_utf8_lossy(&bytes).chars().collect())
}

fn ends_inside_a_character(bytes: &[u8]) -> bool {
    match std::str::from_utf8(bytes) {
        Ok(_) => false,
        Err(error) => error.error_len().is_none(),
    }
}

fn is_space(character: char) -> bool {
    character.is_whitespace() || character == BYTE_ORDER_MARK
}

fn describe(character: char) -> String {
    match character {
        END => "the end of input".to_string(),
        '\0' | '\u{fffd}' => "UTF-16 or other bytes that are not UTF-8 text".to_string(),
        _ => format!("{:?}", character),
    }
}
