//! Splits a command line by a subcommand's description, and says what is wrong with it.

use crate::error::{Result, fail};
use crate::terminal::as_typed;
use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A spec says what a subcommand accepts. The help is built from it, so the two cannot disagree.
pub struct Spec {
    pub name: &'static str,
    pub summary: &'static str,
    pub usage: &'static str,
    pub details: &'static str,
    /// The flags come in groups, so that subcommands can share some.
    pub flags: &'static [&'static [Flag]],
    /// This says whether a command may follow `--`.
    pub takes_command: bool,
    pub examples: &'static [&'static str],
}

#[derive(Clone, Copy, PartialEq)]
pub struct Flag {
    pub name: &'static str,
    /// The help calls the flag's value by this name. A switch has none.
    value: Option<&'static str>,
    /// Its value is options for another program, so it may be empty or start with `--`.
    takes_options: bool,
    /// An error about its value gives this unit.
    unit: Option<&'static str>,
    help: &'static str,
}

impl Flag {
    pub const fn switch(name: &'static str, help: &'static str) -> Flag {
        Flag { name, value: None, takes_options: false, unit: None, help }
    }

    pub const fn with_value(name: &'static str, value: &'static str, help: &'static str) -> Flag {
        Flag { value: Some(value), ..Flag::switch(name, help) }
    }

    pub const fn with_options(name: &'static str, value: &'static str, help: &'static str) -> Flag {
        Flag { takes_options: true, ..Flag::with_value(name, value, help) }
    }

    pub const fn in_unit(self, unit: &'static str) -> Flag {
        Flag { unit: Some(unit), ..self }
    }
}

impl Spec {
    fn flags(&self) -> impl Iterator<Item = &'static Flag> + use<> {
        self.flags.iter().copied().flatten()
    }

    pub fn help(&self) -> String {
        let Spec { name, summary, usage, details, .. } = self;
        let mut help =
            format!("{summary}.\n\nUsage: judge {name} {usage}\n\n{details}\n\nOptions:");
        for flag in self.flags() {
            let typed = format!("{} {}", flag.name, flag.value.unwrap_or_default());
            help += &format!("\n  {typed:<26}{}", flag.help);
        }
        help += &format!("\n  {:<26}show this help\n\nExamples:", "-h, --help");
        self.examples.iter().fold(help, |help, example| format!("{help}\n  {example}"))
    }

    fn misuse<T>(&self, cause: &str) -> Result<T> {
        let Spec { name, usage, .. } = self;
        fail(format!("{cause}\nUsage: judge {name} {usage} (see judge {name} --help)"))
    }
}

#[derive(Clone)]
pub struct Args {
    spec: &'static Spec,
    pub operands: Vec<OsString>,
    /// A switch has an empty value.
    pub flags: Vec<(Flag, OsString)>,
    /// So many of the flags were typed. Any others came from the source.
    typed_count: usize,
    /// These words came after `--`.
    pub command: Option<Vec<OsString>>,
}

impl Args {
    pub fn parse(spec: &'static Spec, words: &[OsString]) -> Result<Args> {
        let mut args =
            Args { spec, operands: Vec::new(), flags: Vec::new(), typed_count: 0, command: None };
        let mut words = words.iter().cloned();
        while let Some(word) = words.next() {
            let text = word.to_string_lossy();
            if text == "--" {
                args.command = Some(words.by_ref().collect());
            } else if text.starts_with('-') && text.contains(char::is_alphabetic) {
                args.take_flag(&text, &mut words)?;
            } else {
                args.operands.push(word);
            }
        }
        if args.command.is_some() && !spec.takes_command {
            return spec.misuse("unexpected '--'");
        }
        Ok(args)
    }

    fn take_flag(&mut self, word: &str, rest: &mut impl Iterator<Item = OsString>) -> Result<()> {
        let (name, joined) = word.split_once('=').map_or((word, None), |(a, b)| (a, Some(b)));
        let Some(flag) = self.spec.flags().find(|flag| flag.name == name) else {
            let guess = suggestion(name, self.spec.flags().map(|flag| flag.name));
            return self.misuse(&format!("unknown option '{name}'{guess}"));
        };
        let value = match (flag.value, joined) {
            (None, None) => Some(OsString::new()),
            (None, Some(_)) => return self.misuse(&format!("{name} takes no value")),
            (Some(_), Some(value)) => {
                (flag.takes_options || !value.is_empty()).then(|| value.into())
            }
            (Some(_), None) => rest
                .next()
                .filter(|value| flag.takes_options || !value.as_encoded_bytes().starts_with(b"--")),
        };
        let Some(value) = value else {
            return self.misuse(&format!("{name} needs {}", flag.value.unwrap_or_default()));
        };
        self.flags.push((*flag, value));
        self.typed_count += 1;
        Ok(())
    }

    pub fn misuse<T>(&self, cause: &str) -> Result<T> {
        self.spec.misuse(cause)
    }

    /// Gives exactly one operand for each of `names`, or fails.
    pub fn exactly<const N: usize>(&self, names: [&str; N]) -> Result<[&OsStr; N]> {
        if let Some(name) = names.get(self.operands.len()) {
            return self.misuse(&format!("{name} is missing"));
        }
        if let Some(extra) = self.operands.get(N) {
            return self.misuse(&format!("unexpected '{}'", extra.to_string_lossy()));
        }
        Ok(std::array::from_fn(|index| self.operands[index].as_os_str()))
    }

    /// Gives the flag's value for each time that it was given.
    pub fn values(&self, flag: Flag) -> impl Iterator<Item = &OsStr> {
        self.flags
            .iter()
            .filter(move |(given, _)| *given == flag)
            .map(|(_, value)| value.as_os_str())
    }

    pub fn value(&self, flag: Flag) -> Option<&OsStr> {
        self.values(flag).last()
    }

    /// Repeats those of `wanted` that were typed, with a space before each.
    pub fn typed_words(&self, wanted: &[Flag]) -> String {
        as_words(self.flags[..self.typed_count].iter().filter(|(flag, _)| wanted.contains(flag)))
    }

    /// Repeats the flags that came from the source, but for those of `unwanted`.
    pub fn words_from_source(&self, unwanted: &[Flag]) -> String {
        as_words(self.flags[self.typed_count..].iter().filter(|(flag, _)| !unwanted.contains(flag)))
    }

    pub fn has(&self, flag: Flag) -> bool {
        self.value(flag).is_some()
    }

    /// Gives all the flag's values, split at white space.
    pub fn words(&self, flag: Flag) -> Vec<String> {
        let typed = self.values(flag).collect::<Vec<&OsStr>>().join(" ".as_ref());
        typed.to_string_lossy().split_whitespace().map(String::from).collect()
    }

    /// Gives the flag's value in lower case.
    pub fn word(&self, flag: Flag) -> Option<String> {
        self.value(flag).map(|word| word.to_string_lossy().to_lowercase())
    }

    pub fn number<T>(&self, flag: Flag, range: RangeInclusive<T>) -> Result<Option<T>>
    where
        T: FromStr + PartialOrd + Display,
    {
        let Some(text) = self.value(flag).map(OsStr::to_string_lossy) else { return Ok(None) };
        let (least, most) = (range.start(), range.end());
        let of_unit = flag.unit.map_or(String::new(), |unit| format!(" of {unit}"));
        match text.parse() {
            Ok(number) if range.contains(&number) => Ok(Some(number)),
            _ => fail(format!(
                "{} takes a number{of_unit} from {least} to {most}, not '{text}'",
                flag.name
            )),
        }
    }
}

/// Writes the flags as they would be typed, with a space before each.
fn as_words<'a>(flags: impl Iterator<Item = &'a (Flag, OsString)>) -> String {
    let written = |(flag, value): &(Flag, OsString)| {
        if flag.value.is_some() {
            format!(" {} {}", flag.name, as_typed(value))
        } else {
            format!(" {}", flag.name)
        }
    };
    flags.map(written).collect()
}

/// Gives "; did you mean 'x'?" if one of `known` is a slip away from `word`, and else nothing.
pub fn suggestion<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> String {
    let slips = |name: &str| if name.starts_with(word) { 1 } else { edit_distance(word, name) };
    let nearest = known.filter(|name| slips(name) <= 2).min_by_key(|name| slips(name));
    nearest.map_or(String::new(), |name| format!("; did you mean '{name}'?"))
}

fn edit_distance(from: &str, to: &str) -> usize {
    let mut row: Vec<usize> = (0..=to.len()).collect();
    for old in from.bytes() {
        let mut diagonal = row[0];
        row[0] += 1;
        for (column, new) in to.bytes().enumerate() {
            let replaced = diagonal + usize::from(old != new);
            diagonal = row[column + 1];
            row[column + 1] = replaced.min(diagonal + 1).min(row[column] + 1);
        }
    }
    row[to.len()]
}
