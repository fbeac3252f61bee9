//! Reads a list of fillings, in the forms in which students print one.

use super::count::Filling;

/// A filling takes these lines, each with so many cells. With 12 cells, the two missing corners are
/// printed too.
const SHAPES: [&[usize]; 4] = [&[10], &[3, 4, 3], &[12], &[4, 4, 4]];

pub struct Listing {
    pub fillings: Vec<Filling>,
    /// This number followed the list.
    pub count: Option<u64>,
    /// The program used 1 to 10, which gives the same count. Each number has been lowered by one.
    pub was_lowered: bool,
}

#[derive(Clone, Copy)]
struct Layout {
    shape: &'static [usize],
    /// Nothing need stand between two digits.
    is_packed: bool,
    /// A running number comes before each filling, on its first line or on a line of its own.
    is_numbered: bool,
}

/// Finds the whole numbers of a line. Whatever stands between them is ignored.
pub fn numbers_in(line: &str) -> Vec<&str> {
    let mut numbers: Vec<&str> = Vec::new();
    let mut at: usize = 0;
    while let Some(gap) = line[at..].find(|next: char| next.is_ascii_digit()) {
        let start = at + gap;
        at = start + line[start..].bytes().take_while(u8::is_ascii_digit).count();
        let sign = usize::from(line[..start].ends_with('-') && !line[..start].ends_with("--"));
        numbers.push(&line[start - sign..at]);
    }
    numbers
}

/// If the text is not whole, it may end in the middle of a filling.
pub fn read(text: &str, is_whole: bool) -> Option<Listing> {
    let mut lines: Vec<Vec<&str>> =
        text.lines().map(numbers_in).filter(|numbers| !numbers.is_empty()).collect();
    if !is_whole {
        lines.pop();
    }
    let mut layouts = SHAPES.into_iter().flat_map(|shape| {
        [(false, false), (false, true), (true, false), (true, true)]
            .map(|(is_packed, is_numbered)| Layout { shape, is_packed, is_numbered })
    });
    layouts.find_map(|layout| layout.read(&lines, is_whole))
}

impl Layout {
    fn read(self, mut lines: &[Vec<&str>], is_whole: bool) -> Option<Listing> {
        let mut records: Vec<Record> = Vec::new();
        while let Some((record, rest)) = self.first_record(lines) {
            records.push(record);
            lines = rest;
        }
        let count = match lines {
            [] => None,
            _ if !is_whole && lines.len() <= self.shape.len() => None,
            [last] if last.len() == 1 => Some(last[0].parse().ok()?),
            _ => return None,
        };
        let first = records.first()?;
        let first_number = first.number.unwrap_or(0);
        let is_in_order = |(record, index): (&Record, u64)| {
            record.corners == first.corners
                && record.number.is_none_or(|number| number == first_number + index)
        };
        let mut fillings: Vec<Filling> = records.iter().map(|record| record.filling).collect();
        if first_number > 1
            || !records.iter().zip(0..).all(is_in_order)
            || !looks_like_digits(&fillings)
        {
            return None;
        }
        let was_lowered = fillings.as_flattened().contains(&10)
            && fillings.as_flattened().iter().all(|number| (1..=10).contains(number));
        fillings.as_flattened_mut().iter_mut().for_each(|number| *number -= i32::from(was_lowered));
        Some(Listing { fillings, count, was_lowered })
    }

    /// Gives the record, and the lines after it.
    fn first_record<'a, 'b>(
        self,
        lines: &'a [Vec<&'b str>],
    ) -> Option<(Record, &'a [Vec<&'b str>])> {
        let (mut row, mut rest): (&[&str], _) = (lines.first()?, &lines[1..]);
        let mut number: Option<u64> = None;
        if self.is_numbered {
            number = Some(row[0].parse().ok()?);
            row = &row[1..];
        }
        let mut cells: Vec<i32> = Vec::new();
        for &width in self.shape {
            if row.is_empty() {
                (row, rest) = (rest.first()?, &rest[1..]);
            }
            cells.extend(
                self.cells_of(std::mem::take(&mut row)).filter(|cells| cells.len() == width)?,
            );
        }
        let (corners, filling) = match cells[..] {
            [top, ref filling @ .., bottom] if cells.len() == 12 => (Some([top, bottom]), filling),
            _ => (None, &cells[..]),
        };
        Some((Record { number, corners, filling: filling.try_into().ok()? }, rest))
    }

    /// A negative number is one cell even among packed digits, since it marks an empty cell.
    fn cells_of(self, numbers: &[&str]) -> Option<Vec<i32>> {
        let mut cells: Vec<i32> = Vec::new();
        for number in numbers {
            if self.is_packed && !number.starts_with('-') {
                cells.extend(number.bytes().map(|digit| i32::from(digit - b'0')));
            } else {
                cells.push(number.parse().ok()?);
            }
        }
        Some(cells)
    }
}

/// This is one filling as it was printed.
struct Record {
    number: Option<u64>,
    corners: Option<[i32; 2]>,
    filling: Filling,
}

/// Ten numbers of another kind, or a single one of ten digits, are no list of fillings.
fn looks_like_digits(fillings: &[Filling]) -> bool {
    let digits_in = |filling: &Filling| (0..=9).filter(|digit| filling.contains(digit)).count();
    let in_range =
        fillings.as_flattened().iter().filter(|number| (0..=9).contains(*number)).count();
    match fillings {
        [only] => digits_in(only) >= 9,
        _ => in_range >= 7 * fillings.len(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TWO: [Filling; 2] = [[1, 3, 5, 8, 0, 2, 6, 9, 4, 7], [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]];

    #[test]
    fn reads_each_form_with_and_without_a_count() {
        for text in [
            "1 3 5 8 0 2 6 9 4 7 \r\n0 1 2 3 4 5 6 7 8 9 \r\n",
            "1358026947\n0123456789\n",
            "135 8026 947\n012 3456 789\n",
            "(1, 3, 5, 8, 0, 2, 6, 9, 4, 7)\n(0, 1, 2, 3, 4, 5, 6, 7, 8, 9)\n",
            "  1 3 5\n8 0 2 6\n9 4 7\n-----\n  0 1 2\n3 4 5 6\n7 8 9\n\n",
            " 135\n8026\n947\n 012\n3456\n789\n",
            "1: 1 3 5 8 0 2 6 9 4 7\n2: 0 1 2 3 4 5 6 7 8 9\n",
            "0 1358026947\n1 0123456789\n",
            "第1种:\n1 3 5\n8 0 2 6\n9 4 7\n第2种:\n0 1 2\n3 4 5 6\n7 8 9\n",
            "-9 1 3 5\n8 0 2 6\n9 4 7 -9\n-9 0 1 2\n3 4 5 6\n7 8 9 -9\n",
            "2 4 6 9 1 3 7 10 5 8\n1 2 3 4 5 6 7 8 9 10\n",
        ] {
            for (end, count) in [("", None), ("2\n", Some(2)), ("total = 2.", Some(2))] {
                let listing = read(&format!("{text}{end}"), true).expect(text);
                assert_eq!((&listing.fillings[..], listing.count), (&TWO[..], count), "{text}");
            }
        }
    }

    #[test]
    fn a_cut_list_loses_only_its_last_filling() {
        let text = "135\n8026\n947\n012\n3456\n789\n135\n80";
        assert_eq!(read(text, false).unwrap().fillings, TWO);
        assert!(read(text, true).is_none());
    }

    #[test]
    fn other_numbers_are_no_list() {
        for text in [
            "",
            "1606416380",
            "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n",
            "10 20 30 40 50 60 70 80 90 99\n11 21 31 41 51 61 71 81 91 98\n",
            "1-3-5-8-0-2-6-9-4-7\n0-1-2-3-4-5-6-7-8-9\n",
            "1 3 5 8 0 2 6 9 4\n0 1 2 3 4 5 6 7 8\n",
            "5 1 3 5 8 0 2 6 9 4 7\n3 0 1 2 3 4 5 6 7 8 9\n",
            "1358026947\ndepth 3 4\n0123456789\n",
        ] {
            assert!(read(text, true).is_none(), "{text}");
        }
    }
}
