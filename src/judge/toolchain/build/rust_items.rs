//! Finds the items by which a Rust text takes in another file: `mod name;` and `include!("file")`.

use crate::toolchain::languages::language::Syntax;
use crate::toolchain::source::lexer::only_code;
use crate::toolchain::source::lines::lines;
use std::ops::Range;
use std::path::PathBuf;

pub struct Item {
    /// For a module, this runs from its first attribute to its semicolon.
    pub place: Range<usize>,
    /// These are the names of the `mod name { ... }` blocks around a module, as folders.
    pub within: PathBuf,
    pub target: Target,
}

pub enum Target {
    /// A `#[path]` stands at this offset in the item, and gives this path.
    Module {
        name: String,
        path: Option<(Range<usize>, String)>,
    },
    Include {
        path: String,
        position: Position,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Position {
    /// The `include!` stands for items, and its place holds its semicolon.
    Items,
    /// An attribute stands before it, which would apply only to the first item that is written in.
    ItemsUnderAttribute,
    Expression,
}

impl Item {
    /// Rewrites the item, which was `written` so, to take the file of this name. Its lines stay.
    pub fn naming(&self, name: &str, written: &[u8]) -> Vec<u8> {
        match &self.target {
            Target::Module { .. } => {
                [format!("#[path = \"{name}\"] ").as_bytes(), &self.without_path(written)].concat()
            }
            Target::Include { position, .. } => {
                let end = if *position == Position::Expression { "" } else { ";" };
                [format!("include!(\"{name}\"){end}").into_bytes(), line_ends(written)].concat()
            }
        }
    }

    /// Gives what goes before and after the file's text, to write that in. Nothing is indented, since that
    /// could change a string.
    pub fn brackets(&self, written: &[u8]) -> Option<[Vec<u8>; 2]> {
        match self.target {
            Target::Module { .. } => Some([
                [&self.without_path(&written[..written.len() - 1]), &b" {\n"[..]].concat(),
                b"}".into(),
            ]),
            Target::Include { position: Position::Items, .. } => Some(Default::default()),
            Target::Include { position: Position::Expression, .. } => {
                Some([b"(".into(), b")".into()])
            }
            Target::Include { position: Position::ItemsUnderAttribute, .. } => None,
        }
    }

    fn without_path(&self, written: &[u8]) -> Vec<u8> {
        let Target::Module { path: Some((attribute, _)), .. } = &self.target else {
            return written.into();
        };
        [
            &written[..attribute.start],
            &line_ends(&written[attribute.clone()]),
            &written[attribute.end..],
        ]
        .concat()
    }
}

fn line_ends(text: &[u8]) -> Vec<u8> {
    text.iter().copied().filter(|&byte| byte == b'\n').collect()
}

pub fn items(text: &[u8], syntax: &Syntax) -> Vec<Item> {
    let code = only_code(text, syntax);
    let mut items: Vec<Item> = Vec::new();
    // Each open brace has an entry, which is empty unless it opens a module.
    let mut blocks: Vec<String> = Vec::new();
    let mut start: usize = 0;
    for statement in code.split_inclusive(|byte| b";{}".contains(byte)) {
        let place = start..start + statement.len();
        start = place.end;
        let words = String::from_utf8_lossy(&statement[..statement.len() - 1]);
        let mut last_words =
            words.split([']', ')']).next_back().unwrap_or_default().split_whitespace().rev();
        let name = last_words.next().filter(|_| last_words.next() == Some("mod"));
        let name = name.unwrap_or_default().trim_start_matches("r#").to_string();
        let is_among_items = blocks.last().is_none_or(|block| !block.is_empty());
        let includes =
            place.clone().filter_map(|at| include_at(text, &code, at, &place, is_among_items));
        items.extend(includes);
        match code[place.end - 1] {
            b'{' => blocks.push(name),
            b'}' => drop(blocks.pop()),
            b';' if !name.is_empty() => {
                let place = start_of_item(&code, place.clone())..place.end;
                let path = attributes(text, &code, place.clone())
                    .find_map(|(at, words)| Some((at, path_in(&words)?)));
                let within = blocks.iter().filter(|name| !name.is_empty()).collect();
                items.push(Item { place, within, target: Target::Module { name, path } });
            }
            _ => {}
        }
    }
    items
}

/// An inner attribute, such as `#![allow(unused)]`, belongs to the module around the item.
fn start_of_item(code: &[u8], statement: Range<usize>) -> usize {
    let inner = statement.clone().rfind(|&at| code[at..].starts_with(b"#!["));
    let after = inner
        .and_then(|inner| (inner..statement.end).find(|&at| code[at] == b']'))
        .map_or(statement.start, |end| end + 1);
    (after..statement.end).find(|&at| !code[at].is_ascii_whitespace()).unwrap_or(after)
}

/// Gives the place of each attribute within the item, and what stands between its brackets.
fn attributes(
    text: &[u8],
    code: &[u8],
    item: Range<usize>,
) -> impl Iterator<Item = (Range<usize>, String)> {
    item.clone().filter(|&at| code[at..].starts_with(b"#[")).filter_map(move |start| {
        let end = (start..item.end).find(|&at| code[at] == b']')?;
        Some((
            start - item.start..end + 1 - item.start,
            String::from_utf8_lossy(&text[start + 2..end]).into_owned(),
        ))
    })
}

/// Reads `path = "..."`.
fn path_in(words: &str) -> Option<String> {
    string_in(words.trim_start().strip_prefix("path")?.trim_start().strip_prefix('=')?)
}

fn string_in(literal: &str) -> Option<String> {
    let quoted = literal.trim().trim_start_matches('r').trim_matches('#');
    Some(quoted.strip_prefix('"')?.strip_suffix('"')?.replace("\\\\", "\\"))
}

fn include_at(
    text: &[u8],
    code: &[u8],
    at: usize,
    statement: &Range<usize>,
    is_among_items: bool,
) -> Option<Item> {
    const CALL: &[u8] = b"include!(";
    let before = &code[statement.start..at];
    if !code[at..].starts_with(CALL)
        || before.last().is_some_and(|byte| byte.is_ascii_alphanumeric() || b"_:".contains(byte))
    {
        return None;
    }
    let end = (at..statement.end).find(|&at| code[at] == b')')?;
    let path = string_in(&String::from_utf8_lossy(&text[at + CALL.len()..end]))?;
    let is_whole_statement = is_among_items && code[end + 1..statement.end].trim_ascii() == b";";
    let position = match code[start_of_item(code, statement.clone()).min(at)..at].trim_ascii() {
        [] if is_whole_statement => Position::Items,
        [.., b']'] if is_whole_statement => Position::ItemsUnderAttribute,
        _ => Position::Expression,
    };
    let end = if position == Position::Expression { end + 1 } else { statement.end };
    Some(Item {
        place: at..end,
        within: PathBuf::new(),
        target: Target::Include { path, position },
    })
}

/// Turns a module with `#[cfg_attr(CONDITION, path = "...")]` into one module for each path, each under
/// its own `cfg`. They go on one line, so that all later lines keep their numbers.
pub fn with_plain_paths(text: &[u8], syntax: &Syntax) -> Vec<u8> {
    let (code, mut plain) = (only_code(text, syntax), text.to_vec());
    for item in items(text, syntax).into_iter().rev() {
        let mut rest = text[item.place.clone()].to_vec();
        let mut choices: Vec<(String, String)> = Vec::new();
        for (place, words) in attributes(text, &code, item.place.clone()) {
            let arguments =
                words.trim().strip_prefix("cfg_attr(").and_then(|rest| rest.strip_suffix(')'));
            let choice = arguments
                .and_then(|arguments| arguments.trim_end().trim_end_matches(',').rsplit_once(','));
            if let Some((condition, path)) = choice.filter(|(_, path)| path_in(path).is_some()) {
                choices.push((condition.into(), format!("#[{path}]")));
                rest[place].fill(b' ');
            }
        }
        if choices.is_empty() {
            continue;
        }
        choices.push(("all()".into(), String::new()));
        let rest: Vec<String> = lines(&rest, syntax).into_iter().map(|line| line.code).collect();
        let (mut earlier, mut modules) = (String::new(), String::new());
        for (condition, path) in choices {
            modules += &format!(
                "#[cfg(all({condition}, not(any({earlier}))))] {path} {} ",
                rest.join(" ")
            );
            earlier += &format!("{condition},");
        }
        plain.splice(
            item.place.clone(),
            [modules.replace('\n', " ").into_bytes(), line_ends(&text[item.place])].concat(),
        );
    }
    plain
}
