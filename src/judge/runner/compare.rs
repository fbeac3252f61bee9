//! Compares output with the answer in constant memory, and finds the first difference.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

/// How much of a long line is kept on each side of the difference.
const CONTEXT_BYTES: usize = 60;

pub struct Difference {
    /// The two hold the same words.
    pub only_spacing: bool,
    pub expected: Excerpt,
    pub printed: Excerpt,
}

pub struct Excerpt {
    pub line: u64,
    /// `None` if there was nothing more. "..." stands for the far parts of a long line.
    pub text: Option<Vec<u8>>,
}

/// CRLF, a missing final newline and blank lines at the end make no difference.
pub fn compare(
    expected: impl Read + Seek,
    printed: impl Read + Seek,
) -> io::Result<Option<Difference>> {
    let (mut expected, mut printed) = (Scan::new(expected), Scan::new(printed));
    let Some(start) = first_unequal_line(&mut expected, &mut printed)? else { return Ok(None) };
    let mut differ = |way: Way| first_difference(&mut expected, &mut printed, start, way);
    let Some(exact) = differ(Way::Exact)? else { return Ok(None) };
    let only_spacing = differ(Way::Words)?.is_none();
    // A wrong answer points at its wrong word, not at an earlier stray space.
    let places = if only_spacing { exact } else { differ(Way::WordsInLines)?.unwrap_or(exact) };
    let (expected, printed) = (expected.excerpt(places[0])?, printed.excerpt(places[1])?);
    Ok(Some(Difference { only_spacing, expected, printed }))
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Exact,
    /// Each run of white space counts as one space.
    Words,
    /// Likewise, but a run with a line end in it counts as one line end.
    WordsInLines,
}

#[derive(Clone, Copy)]
struct Place {
    offset: u64,
    exhausted: bool,
}

/// The quick pass: the offset of the first line that is not the same byte for byte.
fn first_unequal_line(
    expected: &mut Scan<impl Read + Seek>,
    printed: &mut Scan<impl Read + Seek>,
) -> io::Result<Option<u64>> {
    expected.go_to(0)?;
    printed.go_to(0)?;
    let (mut offset, mut line_start) = (0, 0);
    loop {
        let (left, right) = (expected.reader.fill_buf()?, printed.reader.fill_buf()?);
        let mut same = left.len().min(right.len());
        if left[..same] != right[..same] {
            same = left.iter().zip(right).take_while(|(a, b)| a == b).count();
        }
        if same == 0 {
            return Ok((left != right).then_some(line_start));
        }
        if let Some(end) = left[..same].iter().rposition(|&byte| byte == b'\n') {
            line_start = offset + end as u64 + 1;
        }
        offset += same as u64;
        expected.reader.consume(same);
        printed.reader.consume(same);
    }
}

fn first_difference(
    expected: &mut Scan<impl Read + Seek>,
    printed: &mut Scan<impl Read + Seek>,
    start: u64,
    way: Way,
) -> io::Result<Option<[Place; 2]>> {
    expected.go_to(start)?;
    printed.go_to(start)?;
    loop {
        let ((left, left_at), (right, right_at)) = (expected.next(way)?, printed.next(way)?);
        if left != right || left.is_none() {
            let both_end =
                expected.only_line_ends_from(left)? && printed.only_line_ends_from(right)?;
            let place = |byte: Option<u8>, offset: u64| {
                // Exactly compared, the end of the text may be the end of a line worth showing.
                Place { offset, exhausted: byte.is_none() && way != Way::Exact }
            };
            return Ok((!both_end).then_some([place(left, left_at), place(right, right_at)]));
        }
    }
}

struct Scan<R> {
    reader: BufReader<R>,
    offset: u64,
    in_word: bool,
}

impl<R: Read + Seek> Scan<R> {
    fn new(source: R) -> Scan<R> {
        Scan { reader: BufReader::with_capacity(1 << 16, source), offset: 0, in_word: false }
    }

    fn go_to(&mut self, offset: u64) -> io::Result<()> {
        (self.offset, self.in_word) = (self.reader.seek(SeekFrom::Start(offset))?, false);
        Ok(())
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.reader.fill_buf()?.first().copied())
    }

    /// The next byte, with CRLF as one LF.
    fn byte(&mut self) -> io::Result<Option<u8>> {
        let Some(byte) = self.peek()? else { return Ok(None) };
        self.reader.consume(1);
        self.offset += 1;
        if byte == b'\r' && self.peek()? == Some(b'\n') { self.byte() } else { Ok(Some(byte)) }
    }

    /// The next byte that counts, and its offset.
    fn next(&mut self, way: Way) -> io::Result<(Option<u8>, u64)> {
        if way != Way::Exact {
            let (gap_start, mut line_ended) = (self.offset, false);
            while matches!(self.peek()?, Some(b' ' | b'\t'..=b'\r')) {
                line_ended |= self.byte()? == Some(b'\n');
            }
            let ended = self.peek()?.is_none();
            if std::mem::take(&mut self.in_word) && (ended || self.offset > gap_start) {
                let is_line_end = way == Way::WordsInLines && (line_ended || ended);
                return Ok((Some(if is_line_end { b'\n' } else { b' ' }), gap_start));
            }
            self.in_word = !ended;
        }
        let offset = self.offset;
        Ok((self.byte()?, offset))
    }

    fn only_line_ends_from(&mut self, mut byte: Option<u8>) -> io::Result<bool> {
        while byte == Some(b'\n') {
            byte = self.byte()?;
        }
        Ok(byte.is_none())
    }

    fn excerpt(&mut self, Place { offset, exhausted }: Place) -> io::Result<Excerpt> {
        self.go_to(0)?;
        let (mut line, mut line_start) = (1, 0);
        while self.offset < offset {
            if self.byte()? == Some(b'\n') {
                (line, line_start) = (line + 1, self.offset);
            }
        }
        let first = line_start.max(offset.saturating_sub(CONTEXT_BYTES as u64));
        let mut text = if first > line_start { b"...".to_vec() } else { Vec::new() };
        self.go_to(first)?;
        if exhausted || self.peek()?.is_none() {
            return Ok(Excerpt { line, text: None });
        }
        while let Some(byte) = self.byte()?.filter(|&byte| byte != b'\n') {
            if self.offset > offset + CONTEXT_BYTES as u64 {
                text.extend(b"...");
                break;
            }
            text.push(byte);
        }
        Ok(Excerpt { line, text: Some(text) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(expected: &str, printed: &str) -> Option<Difference> {
        compare(io::Cursor::new(expected), io::Cursor::new(printed)).unwrap()
    }

    #[test]
    fn agrees_with_a_naive_comparison_on_every_short_pair() {
        let mut texts = vec![String::new()];
        for index in 0..85 {
            texts.extend(['a', ' ', '\r', '\n'].map(|next| format!("{}{next}", texts[index])));
        }
        let lines = |text: &str| text.replace("\r\n", "\n").trim_end_matches('\n').to_string();
        for (a, b) in texts.iter().flat_map(|a| texts.iter().map(move |b| (a, b))) {
            let same_words = a.split_whitespace().eq(b.split_whitespace());
            let naive = (lines(a) != lines(b)).then_some(same_words);
            assert_eq!(run(a, b).map(|difference| difference.only_spacing), naive, "{a:?} {b:?}");
        }
    }

    #[test]
    fn points_at_the_line_that_matters() {
        let show = |expected: &str, printed: &str| {
            let Difference { expected, printed, .. } = run(expected, printed).unwrap();
            [expected, printed].map(|excerpt| match excerpt.text {
                Some(text) => format!("{} {}", excerpt.line, String::from_utf8(text).unwrap()),
                None => "nothing".into(),
            })
        };
        assert_eq!(show("a\nb\n", "a\r\nb \r\n"), ["2 b", "2 b "]);
        assert_eq!(show("a\nb\n", "a \n\nB\n"), ["2 b", "3 B"]);
        assert_eq!(show("7 3\n", "73"), ["1 7 3", "1 73"]);
        assert_eq!(show("a\nb\n", "a\n"), ["2 b", "nothing"]);
        assert_eq!(show("a\nb\n", "a"), ["2 b", "nothing"]);
        assert_eq!(show("a\n", "a\nb\n"), ["nothing", "2 b"]);
        let (long, kept) = ("x".repeat(100_000), "x".repeat(CONTEXT_BYTES));
        let [_, printed] = show(&format!("{long}a{long}"), &format!("{long}b{long}"));
        assert_eq!(printed, format!("1 ...{kept}b{}...", &kept[1..]));
    }
}
