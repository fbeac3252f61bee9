//! Compares an output with its answer line by line, to show all that is wrong and not only the first.

use crate::judging::check::{Comparison, Spacing};
use crate::judging::snippet::WHOLE_LINES;
use crate::terminal::{columns, escape, grouped, plural};
use crate::text::spool::Spool;
use std::io::{BufRead, Read};

/// Two columns of this width still fit on a wide terminal.
const MOST_COLUMNS: usize = 60;
/// Lines are not counted if one is longer than this, since each is held in memory.
const MOST_LINE_BYTES: u64 = 1 << 20;

struct Row {
    expected: String,
    printed: String,
    is_wrong: bool,
}

/// Gives a table for a short output, and a count for a long one. One line has been shown already.
pub fn overview(comparison: Comparison, answer: &Spool, output: &Spool) -> Option<Vec<String>> {
    let (mut answer, mut output) = (answer.reader(0), output.reader(0));
    let (mut expected, mut printed) = (Vec::new(), Vec::new());
    let mut rows: Vec<Row> = Vec::new();
    let (mut number, mut last_with_text, mut wrong): (usize, usize, u64) = (0, 0, 0);
    // With every space ignored, the lines of the two texts need not belong together.
    let has_lines = comparison.spacing != Spacing::Ignore;
    while next_line(&mut answer, &mut expected)? | next_line(&mut output, &mut printed)? {
        number += 1;
        if !expected.trim_ascii().is_empty() || !printed.trim_ascii().is_empty() {
            last_with_text = number;
        }
        let differs = || comparison.difference(&expected.clone().into(), &printed.clone().into());
        let is_wrong = has_lines && expected != printed && differs().ok()?.is_some();
        wrong += u64::from(is_wrong);
        if number <= WHOLE_LINES {
            let shown =
                |line: &[u8]| escape(line[..line.len().min(8 * MOST_COLUMNS)].trim_ascii_end());
            rows.push(Row { expected: shown(&expected), printed: shown(&printed), is_wrong });
        }
    }
    rows.truncate(last_with_text);
    let is_narrow = |row: &Row| columns(&row.expected).max(columns(&row.printed)) <= MOST_COLUMNS;
    match last_with_text {
        0 | 1 => None,
        ..=WHOLE_LINES if rows.iter().all(is_narrow) => Some(table(&rows)),
        all => (wrong > 0)
            .then(|| vec![format!("Wrong: {} of {}.", grouped(wrong), plural(all as u64, "line"))]),
    }
}

/// Says whether there was a line. Gives `None` if it is too long.
fn next_line(text: &mut impl BufRead, line: &mut Vec<u8>) -> Option<bool> {
    line.clear();
    let count = text.take(MOST_LINE_BYTES).read_until(b'\n', line).ok()?;
    ((count as u64) < MOST_LINE_BYTES).then_some(count > 0)
}

fn table(rows: &[Row]) -> Vec<String> {
    let heading =
        Row { expected: "Answer:".into(), printed: "Your output:".into(), is_wrong: false };
    let rows = || [&heading].into_iter().chain(rows);
    let width = rows().map(|row| columns(&row.expected)).max().unwrap_or(0);
    let line = |Row { expected, printed, is_wrong }: &Row| {
        let (mark, gap) =
            (if *is_wrong { '>' } else { ' ' }, " ".repeat(width - columns(expected)));
        format!("{mark} {expected}{gap}   {printed}").trim_end().to_string()
    };
    rows().map(line).collect()
}
