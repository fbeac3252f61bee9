//! Decides from names alone which of the cases around a source are its own.
//!
//! A case is named after a source if the source's name stands in the case's path as whole words.
//! A word is a run of letters or a run of digits, so `a` is in `24A_1`, but not in `ab1`. Chinese has
//! no spaces, so each of its characters is a word. A source is also known by its first word.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// These words say what a file is for, and not which problem it belongs to.
const GENERAL_WORDS: &str = "main sol solution solve code test tests testcase testcases case cases \
    sample samples example examples ex data secret in input out output ans gen generator maker rand \
    random brute bf force naive slow good correct baoli std check checker chk spj validator \
    stress template tmp temp src bin";
/// A number of at most this many digits may well count cases, and not problems.
const CASE_NUMBER_DIGITS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Claim {
    /// The case is named after FILE, or nothing speaks against it.
    Runs,
    OfAnotherSource,
    /// The case is named after no source, but may belong to another problem.
    InDoubt,
}

pub struct Ownership {
    /// This is FILE's name, or that of the source whose cases it shares. All names are in lower case.
    file: String,
    names: BTreeSet<String>,
    /// Each of these stands for the source whose name begins with it.
    first_words: BTreeMap<String, String>,
    numbers_are_names: bool,
    /// These sources have cases that are named after them.
    owners: BTreeSet<String>,
    shapes: BTreeSet<String>,
}

/// A case's path, cut around some whole words that may be a source's name.
#[derive(Clone, Copy)]
struct Mention<'a> {
    before: &'a str,
    name: &'a str,
    after: &'a str,
}

impl Ownership {
    /// Sources are named without their extension, and cases as in the report.
    pub fn new(file: &str, sources: &[String], cases: &[String]) -> Ownership {
        let file = file.to_lowercase();
        let others = sources.iter().map(|name| name.to_lowercase());
        let names: BTreeSet<String> =
            others.filter(|name| !is_general(name)).chain([file.clone()]).collect();
        let mut short_names: BTreeMap<String, String> = BTreeMap::new();
        // FILE comes last, so it gets a first word that several sources share.
        for name in names.iter().chain([&file]) {
            let free = first_words(name).filter(|word| !names.contains(*word));
            short_names.extend(free.map(|word| (word.into(), name.clone())));
        }
        let mut ownership = Ownership {
            names,
            first_words: short_names,
            file,
            numbers_are_names: false,
            owners: BTreeSet::new(),
            shapes: BTreeSet::new(),
        };
        let originals = ownership.originals_of(&ownership.file);
        let original = originals.last().unwrap_or(&ownership.file);
        ownership.numbers_are_names = is_number(original) || first_words(original).any(is_number);
        for case in cases.iter().map(|case| case.to_lowercase()) {
            if let Some(mention) = ownership.owner_of(&case) {
                ownership.owners.insert(ownership.source_named(mention.name).into());
                ownership.shapes.extend(mention.shape());
            }
        }
        if !ownership.has_named_cases() {
            let shared = originals.into_iter().find(|name| ownership.owners.contains(name));
            ownership.file = shared.unwrap_or(ownership.file);
        }
        ownership
    }

    pub fn has_named_cases(&self) -> bool {
        self.owners.contains(&self.file)
    }

    pub fn claim(&self, case: &str) -> Claim {
        let case = case.to_lowercase();
        let is_contest = self.has_named_cases() && self.owners.len() > 1;
        match self.owner_of(&case) {
            Some(mention) if self.source_named(mention.name) == self.file => Claim::Runs,
            Some(_) => Claim::OfAnotherSource,
            None if is_contest || self.has_another_name(&case) => Claim::InDoubt,
            None => Claim::Runs,
        }
    }

    fn source_named<'a>(&'a self, name: &'a str) -> &'a str {
        self.first_words.get(name).map_or(name, String::as_str)
    }

    /// A first word does not count where the case goes on to another name, as `two_knights` does
    /// beside `two_sets.cpp`.
    fn names_a_source(&self, mention: &Mention) -> bool {
        let rest_of_part = mention.after.split('/').next().unwrap_or_default();
        self.names.contains(mention.name)
            || (self.first_words.contains_key(mention.name) && !has_particular_word(rest_of_part))
    }

    /// Lists the sources of which this one is a version, as `sum2` is of `sum`. The longest is first.
    fn originals_of(&self, name: &str) -> Vec<String> {
        let starts = mentions(name).filter(|part| part.before.is_empty() && !part.after.is_empty());
        starts.rev().filter_map(|start| self.names.get(start.name).cloned()).collect()
    }

    /// What the user has put into a source's folder is that source's, whatever else it is called.
    fn owner_of<'a>(&self, case: &'a str) -> Option<Mention<'a>> {
        // Beside `sum.cpp`, the case `sum2` is its second, even if there is a `sum2.cpp`.
        let only_numbers_a_case = |mention: &Mention| {
            mention.name.ends_with(is_digit)
                && !mention.after.contains(|next: char| is_digit(next) || next == '/')
                && !self.originals_of(mention.name).is_empty()
        };
        mentions(case)
            .filter(|mention| self.names_a_source(mention) && self.may_name_a_problem(mention))
            .filter(|mention| !only_numbers_a_case(mention))
            .max_by_key(|mention| {
                let (length, is_early) = (mention.name.len(), Reverse(mention.before.len()));
                (!is_general(mention.name), mention.is_folder(), length, is_early)
            })
    }

    fn may_name_a_problem(&self, mention: &Mention) -> bool {
        let begins_the_case = mention
            .before
            .split_inclusive('/')
            .all(|folder| folder.strip_suffix('/').is_some_and(is_general));
        !is_number(mention.name) || (self.numbers_are_names && begins_the_case)
    }

    /// Says whether the case is shaped like one that is named after a source, as `b1` is like `a1`.
    fn has_another_name(&self, case: &str) -> bool {
        let is_name = |mention: &Mention| {
            has_particular_word(mention.name)
                || (is_number(mention.name) && self.may_name_a_problem(mention))
        };
        let mut shapes = mentions(case).filter(is_name).filter_map(Mention::shape);
        shapes.any(|shape| self.shapes.contains(&shape))
    }
}

impl Mention<'_> {
    fn is_folder(&self) -> bool {
        (self.before.is_empty() || self.before.ends_with('/')) && self.after.starts_with('/')
    }

    /// Writes the name's words as `*` and each other number as `0`. Within a folder that has the
    /// name, any path has the same shape.
    fn shape(self) -> Option<String> {
        if is_number(self.name) && self.name.len() <= CASE_NUMBER_DIGITS && self.after.is_empty() {
            return None;
        }
        let after = if self.is_folder() { "/" } else { self.after };
        let name = self.name.replace(char::is_alphanumeric, "*");
        let mut shape: Vec<char> =
            [self.before, &name, after].concat().replace(is_digit, "0").chars().collect();
        shape.dedup_by(|next, last| next == last && matches!(next, '*' | '0'));
        Some(shape.into_iter().collect())
    }
}

/// Gives every run of whole words in the path, in the order of their starts and then of their ends.
fn mentions(path: &str) -> impl DoubleEndedIterator<Item = Mention<'_>> {
    let splits_a_word = |&at: &usize| {
        let is_within =
            |kind: fn(char) -> bool| path[..at].ends_with(kind) && path[at..].starts_with(kind);
        is_within(|letter| letter.is_alphabetic() && !is_chinese(letter)) || is_within(is_digit)
    };
    let cuts: Vec<usize> =
        (0..=path.len()).filter(|&at| path.is_char_boundary(at) && !splits_a_word(&at)).collect();
    let mut mentions: Vec<Mention> = Vec::new();
    for (index, &start) in cuts.iter().enumerate() {
        for &end in &cuts[index + 1..] {
            let (before, name, after) = (&path[..start], &path[start..end], &path[end..]);
            if name.contains('/') {
                break;
            }
            mentions.push(Mention { before, name, after });
        }
    }
    mentions.into_iter()
}

/// Gives each way in which the first word of a longer name may end. Only Chinese has several.
pub fn first_words(name: &str) -> impl Iterator<Item = &str> {
    let first_break = name.find(|next: char| !next.is_alphanumeric()).unwrap_or(name.len());
    let ends = name
        .char_indices()
        .filter(move |&(at, next)| at == first_break || (at < first_break && is_chinese(next)));
    ends.map(|(at, _)| &name[..at]).filter(|word| !word.is_empty() && !is_general(word))
}

fn has_particular_word(text: &str) -> bool {
    text.split(|next: char| !next.is_alphabetic()).any(|word| !word.is_empty() && !is_general(word))
}

fn is_chinese(character: char) -> bool {
    matches!(character, '\u{3400}'..='\u{9fff}')
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

fn is_number(name: &str) -> bool {
    name.chars().all(is_digit)
}

fn is_general(name: &str) -> bool {
    GENERAL_WORDS.split(' ').any(|word| word == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// FILE is the first source, and `~` is a space in its name. A case is marked `-` if it is another
    /// source's, and `?` if in doubt.
    #[track_caller]
    fn check(sources: &str, marked_cases: &str) {
        let sources: Vec<String> = sources.split(' ').map(|name| name.replace('~', " ")).collect();
        let cases: Vec<String> = marked_cases
            .split(' ')
            .map(|case| case.trim_start_matches(['-', '?']).into())
            .collect();
        let ownership = Ownership::new(&sources[0], &sources, &cases);
        let marked = cases.iter().map(|case| match ownership.claim(case) {
            Claim::Runs => case.clone(),
            Claim::OfAnotherSource => format!("-{case}"),
            Claim::InDoubt => format!("?{case}"),
        });
        assert_eq!(marked.collect::<Vec<_>>().join(" "), marked_cases, "{sources:?}");
    }

    #[test]
    fn a_name_is_a_word_of_the_path_and_the_longest_wins() {
        check("a b", "a/1 a1 A_2 tests/a/1 tests/24A_1 testcases/a_input0 -b1 ?ab1");
        check("sum b", "ex_sum3 -b1 ?summer");
        check("p1 p10", "p1_1 -p10 -p10_1");
        check("c1 c", "c1_1 -c_1");
        check("c c1", "-c1_1 c_1");
        check("题1 题2", "题1/1 -题2/1");
        check("b max", "b/max_01 -max1");
    }

    #[test]
    fn a_first_word_names_cases_and_a_chinese_one_may_end_anywhere() {
        check("P1001~A+B P1002~过河卒", "P1001_1 P1001/big -P1002_1 ?P1003_1");
        check("P1001两数之和 P1002过河卒", "P1001_1 -P1002_1");
        check("1001~A+B 1002~Sum", "1001_1 -1002_1");
        check("A.~Watermelon B.~Ice", "a1 tests/a/1 -b1");
        check("采药问题 过河卒", "采药1 采药问题样例2 -过河1 -过河卒样例1");
        check("第一题 第二题", "第一题1 -第二题1 ?第三题1");
        check("two_sets two_sum", "two_sets_1 -two_sum_1 ?two_knights_1");
        check("a~copy a b", "a1 -b1");
    }

    #[test]
    fn cases_of_nobody_run_unless_this_is_a_contest() {
        check("a", "test/sample-1 a/01-stress 1 sample2 cases/01-stress");
        check("a b", "test/sample-1 a/01-stress");
        check("a b", "?test/sample-1 a/1 -b/1");
        check("c a b", "test/sample-1 -a/1 -b/1");
        check("B", "data/random_b_00 data/hand_00");
    }

    #[test]
    fn a_case_of_the_same_shape_with_another_name_is_in_doubt() {
        check("a", "tests/a/1 ?tests/b/1 ?tests/c/sample-1 tests/2 tests/secret/3");
        check("a", "a1 ?b1 ?c22 sample1 input3 4");
        check("c a", "-a1 ?b1");
        check("p1001", "p1001 ?p1002 1");
    }

    #[test]
    fn a_general_name_takes_nothing_away() {
        check("a test sample gen stress", "test/sample-1 a/01-stress gen1");
        check("test a", "-test/a1 test/2");
        check("main brute", "main/1 brute1 2");
    }

    #[test]
    fn a_number_names_only_the_start_and_only_among_numbers() {
        check("a 1 2", "1 2 1_2");
        check("1 2", "1_2 -2_1 tests/1/2 -tests/2/1 ?sample-1");
        check("1", "data/1 data/2 data/10");
        check("1001", "1001 ?1002");
        check("1_bf 1 2", "1_1 -2_1");
    }

    #[test]
    fn a_version_shares_cases_unless_it_has_its_own() {
        for sources in ["sum sum2 sum_bf b", "sum2 sum b", "sum_bf sum b", "sum2_bf sum2 sum b"] {
            check(sources, "sum1 sum2 -b1");
        }
        check("sum2 sum", "-sum1 -sum2 sum2/1 sum2_1");
        check("sum sum2", "sum1 sum2 -sum2/1");
    }
}
