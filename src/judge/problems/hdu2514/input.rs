//! Reads a user's HDU 2514 input, and holds its count of boards against T.

use super::board::Board;
use crate::error::{Context, Result, fail};
use std::io::{BufRead, Read};

const MOST_LINE_BYTES: usize = 1 << 20;
const MOST_T: u64 = 1_000_000_000;

pub struct Contents {
    pub boards: u64,
    /// Text that is not numbers follows the last board on this line.
    pub ignored_from: Option<u64>,
}

/// Hands each board of `text`, whose lines end in LF, to `each`. `name` is for messages.
pub fn read(
    name: &str,
    mut text: impl BufRead,
    mut each: impl FnMut(Board) -> Result<()>,
) -> Result<Contents> {
    let mut declared: Option<u64> = None;
    let (mut board, mut count, mut ignored_from) = (Board::EMPTY, 0u64, None);
    let (mut bytes, mut line) = (Vec::new(), 0);
    'lines: loop {
        bytes.clear();
        if text.by_ref().take(MOST_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes).at(name)?
            == 0
        {
            break;
        }
        line += 1;
        let refuse = |cause: String| fail(format!("{name}: line {line}: {cause}"));
        if bytes.len() > MOST_LINE_BYTES && !bytes.ends_with(b"\n") {
            return refuse("the line is over 1 MiB".into());
        }
        let content = String::from_utf8_lossy(&bytes);
        let (content, ctrl_z) =
            content.split_once('\x1a').map_or((&*content, false), |s| (s.0, true));
        let words = content.split(|c: char| c.is_whitespace() || c == '\u{feff}');
        for word in words.filter(|word| !word.is_empty()) {
            let is_number = word.bytes().all(|byte| byte.is_ascii_digit());
            match (declared, word.parse::<u64>().ok().filter(|_| is_number)) {
                (None, Some(boards @ 1..=MOST_T)) => declared = Some(boards),
                (None, _) => return refuse(expected("T, a number from 1 to 1000000000", word)),
                (Some(boards), _) if count >= 8 * boards && is_number => count += 1,
                (Some(boards), _) if count >= 8 * boards => {
                    ignored_from = Some(line);
                    break 'lines;
                }
                (_, Some(number @ 0..=8)) => {
                    board.0[(count % 8) as usize] = number as u8;
                    count += 1;
                    if count % 8 == 0 {
                        each(board)?;
                    }
                }
                _ => return refuse(expected("a number from 0 to 8", word)),
            }
        }
        if ctrl_z {
            break;
        }
    }
    let place = format!("{name}: line {}", line.max(1));
    match declared {
        None => fail(format!("{place}: expected T, found the end of input")),
        Some(boards) if count == 8 * boards => Ok(Contents { boards, ignored_from }),
        Some(boards) => {
            let rest = if count % 8 == 0 { String::new() } else { format!(" and {}/8", count % 8) };
            fail(format!("{place}: T is {boards}, but the count of boards is {}{rest}", count / 8))
        }
    }
}

fn expected(what: &str, word: &str) -> String {
    if word.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        return format!("expected {what}, found bytes that are not text; save the file as UTF-8");
    }
    let start: String = word.chars().take(24).collect();
    format!("expected {what}, found '{start}{}'", if start == word { "" } else { "..." })
}
