// HDU 2514, "Another Eight Puzzle": put 1..8 in the circles, each once, so that no edge joins
// consecutive numbers. Input: T, then T boards (A to H, 0 for an empty circle). Output: for
// each board its only completion, or "No answer", or "Not unique".
//       A        Idea: very few complete fillings exist, so find them all, once. Place
//     / | \      1, 2, ... 8 in turn, each in a circle that does not touch the one before.
//    B--C--D     A board's completions are the fillings that agree with all its givens.
//    |\/|\/|     Givens that repeat or conflict agree with none, so they need no check.
//    |/\|/\|
//    E--F--G     Cost: a search of a few hundred steps, then eight table look-ups a board,
//     \ | /      in constant memory.
//       H

use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Write};

const NEIGHBOURS: [&str; 8] = ["BCD", "ACEF", "ABDEFG", "ACFG", "BCFH", "BCDEGH", "CDFH", "EFG"];
const END: char = '\x1a'; // Ctrl-Z, which also stands for the real end of input

/// Places `number` and all higher ones in every legal way; `number` must avoid `barred`.
fn search(board: &mut [u8; 8], number: u8, barred: &str, fillings: &mut Vec<[u8; 8]>) {
    if number > 8 {
        return fillings.push(*board);
    }
    for (circle, name) in "ABCDEFGH".bytes().enumerate() {
        if board[circle] == 0 && barred.bytes().all(|neighbour| neighbour != name) {
            board[circle] = number;
            search(board, number + 1, NEIGHBOURS[circle], fillings);
            board[circle] = 0;
        }
    }
}

fn solve<R: BufRead, W: Write>(mut input: Input<R>, output: &mut W) -> io::Result<()> {
    let mut fillings: Vec<[u8; 8]> = Vec::new();
    search(&mut [0; 8], 1, "", &mut fillings);
    // Bit i of agreeing[circle][given] is set if filling i allows that given in that circle.
    let mut agreeing = [[0u32; 9]; 8];
    let mut texts = vec![*b": A B C D E F G H\n"; fillings.len()];
    for (i, filling) in fillings.iter().enumerate() {
        for (circle, &number) in filling.iter().enumerate() {
            agreeing[circle][0] |= 1 << i;
            agreeing[circle][number as usize] |= 1 << i;
            texts[i][2 + 2 * circle] = b'0' + number;
        }
    }
    let boards = input.number(1, 1_000_000_000)?;
    let mut label: Vec<u8> = Vec::new();
    for case in 1..=boards {
        let mut completions: u32 = !0;
        for by_given in &agreeing {
            completions &= by_given[input.number(0, 8)? as usize];
        }
        // Formatting a number is slow, and nine times in ten only the last digit changes.
        match label.pop() {
            Some(digit @ b'0'..=b'8') => label.push(digit + 1),
            _ => label = format!("Case {}", case).into_bytes(),
        }
        output.write_all(&label)?;
        match completions.count_ones() {
            0 => output.write_all(b": No answer\n")?,
            1 => output.write_all(&texts[completions.trailing_zeros() as usize])?,
            _ => output.write_all(b": Not unique\n")?,
        }
        if boards <= 1000 {
            output.flush()?; // Someone may be typing, and waiting for this answer.
        }
    }
    Ok(())
}

/// The puzzle is solved above. The rest reads numbers, and says what is wrong with bad input.
struct Input<R> {
    bytes: io::Bytes<R>,
    line: u64,
    line_bytes: usize,
    last: char,
}

impl<R: BufRead> Input<R> {
    #[inline(always)]
    fn number(&mut self, least: u64, most: u64) -> io::Result<u64> {
        let mut value: Option<u64> = None;
        let found: String = loop {
            let next = match self.bytes.next().unwrap_or(Ok(END as u8))? {
                ascii @ 0..=0x7f => ascii as char,
                first => self.wide_character(first)?,
            };
            let last = std::mem::replace(&mut self.last, next);
            self.line_bytes += next.len_utf8();
            match next {
                _ if last == END => break "the end of input".into(),
                '\r' | '\n' | END => self.line_bytes = 0,
                _ if self.line_bytes > 1 << 20 => break "a line over 1 MiB".into(),
                '0'..='9' => value = Some(value.unwrap_or(0) * 10 + (next as u64 - '0' as u64)),
                _ if next.is_whitespace() || next == '\u{feff}' => {} // U+FEFF is a BOM
                '\0' => break "UTF-16 or other bytes that are not UTF-8 text".into(),
                _ => break format!("{:?}", next),
            }
            match value {
                Some(number) if number > most => break "a larger number".into(),
                Some(_) if next.is_ascii_digit() => continue,
                Some(number) if number < least => break number.to_string(),
                None if next == END => break "the end of input".into(),
                _ => self.line += (next == '\r' || (next == '\n' && last != '\r')) as u64,
            }
            if let Some(number) = value {
                return Ok(number);
            }
        };
        let cause = format!("expected a number from {} to {}, found {}", least, most, found);
        Err(io::Error::new(ErrorKind::InvalidData, format!("line {}: {}", self.line, cause)))
    }

    /// Finishes a UTF-8 character, whose first byte has a leading 1 bit for each of its bytes.
    fn wide_character(&mut self, first: u8) -> io::Result<char> {
        let rest = self.bytes.by_ref().take((!first).leading_zeros() as usize - 1);
        let utf8: io::Result<Vec<u8>> = Some(Ok(first)).into_iter().chain(rest).collect();
        Ok(String::from_utf8(utf8?).ok().and_then(|mut text| text.pop()).unwrap_or('\0'))
    }
}

fn main() {
    let bytes = BufReader::with_capacity(1 << 16, io::stdin()).bytes();
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout());
    let solved = solve(Input { bytes, line: 1, line_bytes: 0, last: ' ' }, &mut output);
    let failure = output.flush().and(solved).err();
    if let Some(error) = failure.filter(|error| error.kind() != ErrorKind::BrokenPipe) {
        let _ = writeln!(io::stderr(), "hdu2514: {}", error);
        std::process::exit(2);
    }
}
