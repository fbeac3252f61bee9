// HDU 2514, "Another Eight Puzzle": put 1..8 in the circles, each once, so that no edge joins
// consecutive numbers. Input: T, then T boards (A to H, 0 for an empty circle).
//       A        Output: each board's only completion, or "No answer", or "Not unique".
//     / | \
//    B--C--D     Idea: very few complete fillings exist, so find them all, once. Place
//    |\/|\/|     1, 2, ... 8 in turn, each in a circle that does not touch the one before.
//    |/\|/\|     A board's completions are the fillings that agree with all its givens.
//    E--F--G     Givens that repeat or conflict agree with none, so they need no check.
//     \ | /
//       H        Cost: a few hundred search steps, then eight look-ups a board; constant memory.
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

fn solve(mut input: Input, output: &mut impl Write) -> io::Result<()> {
    let mut fillings: Vec<[u8; 8]> = Vec::new();
    search(&mut [0; 8], 1, "", &mut fillings);
    // Bit i of agreeing[circle][given] is set if filling i allows that given. All allow a 0.
    let mut agreeing = [[(1u32 << fillings.len()) - 1, 0, 0, 0, 0, 0, 0, 0, 0]; 8];
    let mut texts = vec![*b": A B C D E F G H\n"; fillings.len()];
    for (i, filling) in fillings.iter().enumerate() {
        for (circle, &number) in filling.iter().enumerate() {
            agreeing[circle][number as usize] |= 1 << i;
            texts[i][2 + 2 * circle] = b'0' + number;
        }
    }
    let (boards, mut label): (u64, Vec<u8>) = (input.number(1, 1_000_000_000)?, Vec::new());
    for case in 1..=boards {
        let board = input.board()?;
        let completions = (0..8).fold(!0, |set, at| set & agreeing[at][board[at] as usize]);
        match label.pop() {
            Some(digit @ b'0'..=b'8') => label.push(digit + 1), // "Case 18" becomes "Case 19"
            _ => label = format!("Case {}", case).into_bytes(), // slow, but one time in ten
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

/// The puzzle is solved above. The rest reads boards, and says what is wrong with bad input.
struct Input {
    reader: BufReader<io::Stdin>,
    line: u64,
    width: usize, // bytes in this line so far
    last: char,
}

impl Input {
    /// Nearly every board is a plain line, which is taken whole. Others go number by number.
    fn board(&mut self) -> io::Result<[u8; 8]> {
        let (low, high) = (b"0 0 0 0 0 0 0 0\n", b"8 8 8 8 8 8 8 8\n");
        let (mut text, mut board) = ([0u8; 16], [0u8; 8]);
        let peeked = self.last == '\n' && self.reader.fill_buf()?.read_exact(&mut text).is_ok();
        let plain = peeked && (0..16).all(|i| low[i] <= text[i] && text[i] <= high[i]);
        self.reader.consume(if plain { text.len() } else { 0 });
        self.line += plain as u64;
        for (given, digit) in board.iter_mut().zip(text.iter().step_by(2)) {
            *given = if plain { digit - b'0' } else { self.number(0, 8)? as u8 };
        }
        Ok(board)
    }

    fn number(&mut self, least: u64, most: u64) -> io::Result<u64> {
        let mut value: Option<u64> = None;
        let found: String = loop {
            let next = if self.last == END { END } else { self.character()? };
            match (next, value) {
                _ if self.width > 1 << 20 && next != END => break "a line over 1 MiB".into(),
                (_, Some(number)) if number > most => break "a larger number".into(),
                ('0'..='9', _) => value = Some(value.unwrap_or(0) * 10 + next as u64 - '0' as u64),
                ('\0', _) => break "UTF-16 or other bytes that are not UTF-8 text".into(),
                _ if !next.is_whitespace() && next != END => break format!("{:?}", next),
                (_, Some(number)) if number < least => break number.to_string(),
                (_, Some(number)) => return Ok(number),
                (END, None) => break "the end of input".into(),
                (_, None) => {}
            }
        };
        let cause = format!("expected a number from {} to {}, found {}", least, most, found);
        Err(io::Error::new(ErrorKind::InvalidData, format!("line {}: {}", self.line, cause)))
    }

    /// Decodes UTF-8, whose first byte leads with a 1 bit for each byte. Invalid bytes give NUL.
    fn character(&mut self) -> io::Result<char> {
        let mut next = self.reader.fill_buf()?.first().map_or(END, |&byte| byte as char);
        self.reader.consume(1);
        if !next.is_ascii() {
            let (mut utf8, size) = (vec![next as u8], (!(next as u8)).leading_zeros());
            self.reader.by_ref().take(size as u64 - 1).read_to_end(&mut utf8)?;
            next = String::from_utf8(utf8).ok().and_then(|mut text| text.pop()).unwrap_or('\0');
        }
        self.line += (self.last == '\n' || (self.last == '\r' && next != '\n')) as u64;
        self.width = if next == '\r' || next == '\n' { 0 } else { self.width + next.len_utf8() };
        self.last = next;
        Ok(if next == '\u{feff}' { ' ' } else { next }) // A BOM is as good as a space.
    }
}

fn main() {
    let input = Input { reader: BufReader::new(io::stdin()), line: 1, width: 0, last: ' ' };
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout());
    let failure = solve(input, &mut output).and(output.flush()).err();
    if let Some(error) = failure.filter(|error| error.kind() != ErrorKind::BrokenPipe) {
        let _ = writeln!(io::stderr(), "hdu2514: {}", error);
        std::process::exit(2);
    }
}
