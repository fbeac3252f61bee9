//! Notices the spaces at the ends of lines that a comparison has forgiven.

use super::scan::is_space;
use crate::error::Result;
use crate::text::spool::Spool;

/// Says whether a line of the output ends in a space, and the same line of the answer does not.
pub fn has_extra_spaces(answer: &Spool, output: &Spool) -> Result<bool> {
    let printed = spaced_lines(output)?;
    if printed.is_empty() {
        return Ok(false);
    }
    let expected = spaced_lines(answer)?.into_iter().chain(std::iter::repeat(0));
    Ok(printed.iter().zip(expected).any(|(printed, expected)| printed & !expected != 0))
}

/// Gives a bit for each line, which is set if the line ends in a space. A bit is small enough to
/// keep the judge small on millions of lines.
fn spaced_lines(text: &Spool) -> Result<Vec<u8>> {
    let mut bits: Vec<u8> = Vec::new();
    let mut mark = |line: usize| {
        bits.resize(line / 8 + 1, 0);
        bits[line / 8] |= 1 << (line % 8);
    };
    let mut line: usize = 0;
    let mut is_after_space = false;
    text.each_piece(|piece| {
        for part in piece.split_inclusive(|&byte| byte == b'\n') {
            if let Some(&last) = part.iter().rfind(|byte| !matches!(byte, b'\r' | b'\n')) {
                is_after_space = is_space(last);
            }
            if part.ends_with(b"\n") {
                if std::mem::take(&mut is_after_space) {
                    mark(line);
                }
                line += 1;
            }
        }
    })?;
    if is_after_space {
        mark(line);
    }
    Ok(bits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_spaces_that_the_answer_lacks_count() {
        for (answer, output, has_extra) in [
            ("1 2\n3\n", "1 2\r\n3\r\n", false),
            ("1 \n2\n", "1\n2\n", false),
            ("1 \n2\n", "1  \n2", false),
            ("1 \n2\n", "1\n2 \r\n", true),
            ("1\n", "1\t", true),
            ("1\n", "1\n\n\n\n\n\n\n\n\n \n", true),
        ] {
            let found = has_extra_spaces(&answer.to_string().into(), &output.to_string().into());
            assert_eq!(found.unwrap(), has_extra, "{output:?}");
        }
    }
}
