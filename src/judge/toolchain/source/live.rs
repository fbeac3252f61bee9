//! Guesses which lines of a source can run on an online judge.

use super::lines::Line;

/// Finds the first line that `matches` and is surely compiled. A macro that is never used does not
/// count.
pub fn first_live_line(lines: &[Line], matches: impl Fn(&Line) -> bool) -> Option<&Line> {
    surely_compiled(lines).find(|line| {
        matches(line) && !line.defined_name().is_some_and(|name| is_unused(lines, name))
    })
}

fn is_unused(lines: &[Line], name: &str) -> bool {
    let words = surely_compiled(lines).flat_map(|line| line.code.split(is_outside_names));
    words.filter(|word| *word == name).count() <= 1
}

fn is_outside_names(character: char) -> bool {
    !character.is_alphanumeric() && character != '_'
}

fn surely_compiled(lines: &[Line]) -> impl Iterator<Item = &Line> {
    compiled(lines, false)
}

pub fn possibly_compiled(lines: &[Line]) -> impl Iterator<Item = &Line> {
    compiled(lines, true)
}

/// Gives the lines that an online judge compiles, as far as a plain `#ifdef` shows. Any other
/// condition is taken to be `if_unknown`.
fn compiled(lines: &[Line], if_unknown: bool) -> impl Iterator<Item = &Line> {
    let is_defined = |name: &str| {
        // Only the compiler knows which of its own names it defines.
        let is_compilers = name.starts_with("__") || matches!(name, "linux" | "unix");
        let is_defined =
            name == "ONLINE_JUDGE" || lines.iter().any(|line| line.defined_name() == Some(name));
        (is_defined || !is_compilers).then_some(is_defined)
    };
    // Each open `#if` has an entry, which says whether it holds, if that is known.
    let mut conditions: Vec<Option<bool>> = Vec::new();
    lines.iter().filter(move |line| {
        match line.directive().unwrap_or_default() {
            ("ifdef", name) => conditions.push(is_defined(name)),
            ("ifndef", name) => conditions.push(is_defined(name).map(|is_defined| !is_defined)),
            ("if", "0" | "1") => conditions.push(Some(line.code.ends_with('1'))),
            ("if", _) => conditions.push(None),
            (word, _) if word.starts_with("el") => {
                let before = conditions.pop().flatten().filter(|_| word == "else");
                conditions.push(before.map(|held| !held));
            }
            ("endif", _) => drop(conditions.pop()),
            _ => {}
        }
        conditions.iter().all(|holds| holds.unwrap_or(if_unknown))
    })
}
