//! Splits a command line by a subcommand's description, and says what is wrong with it.

use crate::error::{Result, fail};
use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// What a subcommand accepts. Its help is built from this, so the two cannot disagree.
pub struct Spec {
    pub name: &'static str,
    pub summary: &'static str,
    pub usage: &'static str,
    pub details: &'static str,
    pub flags: &'static [Flag],
    pub examples: &'static [&'static str],
}

/// Its name, the name of its value (empty for a switch), and its line of help.
pub struct Flag(pub &'static str, pub &'static str, pub &'static str);

impl Spec {
    pub fn help(&self) -> String {
        let Spec { name, summary, usage, details, .. } = self;
        let mut help =
            format!("{summary}.\n\nUsage: judge {name} {usage}\n\n{details}\n\nOptions:");
        for Flag(flag, value, meaning) in self.flags {
            help += &format!("\n  {:<22}{meaning}", format!("{flag} {value}"));
        }
        help += &format!("\n  {:<22}show this help\n\nExamples:", "-h, --help");
        self.examples.iter().fold(help, |help, example| format!("{help}\n  {example}"))
    }

    fn misuse<T>(&self, cause: &str) -> Result<T> {
        let Spec { name, usage, .. } = self;
        fail(format!("{cause}\nUsage: judge {name} {usage} (see judge {name} --help)"))
    }
}

pub struct Args {
    spec: &'static Spec,
    pub operands: Vec<OsString>,
    flags: Vec<(&'static str, OsString)>,
    /// The words after `--`.
    pub command: Option<Vec<OsString>>,
}

impl Args {
    pub fn parse(spec: &'static Spec, words: &[OsString]) -> Result<Args> {
        let mut args = Args { spec, operands: Vec::new(), flags: Vec::new(), command: None };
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
        if args.command.is_some() && !spec.usage.contains("COMMAND") {
            return spec.misuse("unexpected '--'");
        }
        Ok(args)
    }

    fn take_flag(&mut self, word: &str, rest: &mut impl Iterator<Item = OsString>) -> Result<()> {
        let (name, joined) = word.split_once('=').map_or((word, None), |(a, b)| (a, Some(b)));
        let Some(&Flag(name, value_name, _)) = self.spec.flags.iter().find(|f| f.0 == name) else {
            let guess = suggestion(name, self.spec.flags.iter().map(|flag| flag.0));
            return self.misuse(&format!("unknown option '{name}'{guess}"));
        };
        let value = match (value_name, joined) {
            ("", None) => Some(OsString::new()),
            ("", Some(_)) => return self.misuse(&format!("{name} takes no value")),
            (_, Some(value)) => Some(value.into()).filter(|_| !value.is_empty()),
            (_, None) => rest.next().filter(|value| !value.as_encoded_bytes().starts_with(b"--")),
        };
        let Some(value) = value else { return self.misuse(&format!("{name} needs {value_name}")) };
        self.flags.push((name, value));
        Ok(())
    }

    pub fn misuse<T>(&self, cause: &str) -> Result<T> {
        self.spec.misuse(cause)
    }

    /// Exactly one operand for each of `names`.
    pub fn exactly<const N: usize>(&self, names: [&str; N]) -> Result<[&OsStr; N]> {
        if let Some(name) = names.get(self.operands.len()) {
            return self.misuse(&format!("{name} is missing"));
        }
        if let Some(extra) = self.operands.get(N) {
            return self.misuse(&format!("unexpected '{}'", extra.to_string_lossy()));
        }
        Ok(std::array::from_fn(|index| self.operands[index].as_os_str()))
    }

    pub fn value(&self, flag: &str) -> Option<&OsStr> {
        self.flags.iter().rfind(|given| given.0 == flag).map(|given| given.1.as_os_str())
    }

    pub fn has(&self, flag: &str) -> bool {
        self.value(flag).is_some()
    }

    pub fn number<T>(&self, flag: &str, range: RangeInclusive<T>) -> Result<Option<T>>
    where
        T: FromStr + PartialOrd + Display,
    {
        let Some(text) = self.value(flag).map(OsStr::to_string_lossy) else { return Ok(None) };
        let (least, most) = (range.start(), range.end());
        match text.parse() {
            Ok(number) if range.contains(&number) => Ok(Some(number)),
            _ => fail(format!("{flag} takes a number from {least} to {most}, not '{text}'")),
        }
    }
}

/// "; did you mean 'x'?" if one of `known` is a slip away from `word`, else nothing.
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
