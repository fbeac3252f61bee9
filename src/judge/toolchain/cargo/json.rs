//! Reads the JSON that cargo prints.

use std::iter::Peekable;
use std::ops::Index;
use std::str::Chars;

#[derive(Debug, PartialEq)]
pub enum Json {
    /// This is a number, `true`, `false` or `null`, as it was written.
    Word(String),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
    /// Looking up what is not there gives this, so that lookups can be chained.
    Missing,
}

type Reader<'a> = Peekable<Chars<'a>>;

impl Json {
    pub fn parse(text: &str) -> Option<Json> {
        value(&mut text.chars().peekable())
    }

    pub fn text(&self) -> Option<&str> {
        if let Json::Text(text) = self { Some(text) } else { None }
    }

    pub fn is(&self, wanted: &str) -> bool {
        matches!(self, Json::Text(text) | Json::Word(text) if text == wanted)
    }

    pub fn items(&self) -> &[Json] {
        if let Json::List(items) = self { items } else { &[] }
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.items().iter().filter_map(Json::text)
    }
}

impl Index<&str> for Json {
    type Output = Json;

    fn index(&self, wanted: &str) -> &Json {
        let Json::Object(fields) = self else { return &Json::Missing };
        fields.iter().find(|(name, _)| name == wanted).map_or(&Json::Missing, |(_, value)| value)
    }
}

/// Cargo's JSON is well formed, so commas and colons can be skipped as white space is.
fn next_mark(reader: &mut Reader) -> Option<char> {
    while reader.next_if(|&next| next.is_whitespace() || ",:".contains(next)).is_some() {}
    reader.peek().copied()
}

fn value(reader: &mut Reader) -> Option<Json> {
    match next_mark(reader)? {
        '"' => string(reader).map(Json::Text),
        '[' => until(']', reader, value).map(Json::List),
        '{' => {
            until('}', reader, |reader| Some((string(reader)?, value(reader)?))).map(Json::Object)
        }
        _ => {
            let word: String = std::iter::from_fn(|| {
                reader.next_if(|&next| next.is_alphanumeric() || "+-.".contains(next))
            })
            .collect();
            (!word.is_empty()).then_some(Json::Word(word))
        }
    }
}

fn until<T>(end: char, reader: &mut Reader, item: fn(&mut Reader) -> Option<T>) -> Option<Vec<T>> {
    let mut items: Vec<T> = Vec::new();
    reader.next();
    while next_mark(reader)? != end {
        items.push(item(reader)?);
    }
    reader.next();
    Some(items)
}

/// Cargo writes only control characters as `\u`, so no two of those make one character.
fn string(reader: &mut Reader) -> Option<String> {
    let mut text = String::new();
    reader.next_if_eq(&'"')?;
    loop {
        text.push(match reader.next()? {
            '"' => return Some(text),
            '\\' => match reader.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'b' => '\x08',
                'f' => '\x0c',
                'u' => char::from_u32(
                    u32::from_str_radix(&reader.by_ref().take(4).collect::<String>(), 16).ok()?,
                )?,
                other => other,
            },
            other => other,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_cargo_prints_and_nothing_that_is_cut_short() {
        let text = r#"{"a": [1, "x\"\\\n\u001b题", {}], "b": {"c": null, "d": true}}"#;
        let json = Json::parse(text).unwrap();
        assert_eq!(json["a"].texts().collect::<Vec<_>>(), ["x\"\\\n\x1b题"]);
        assert!(json["b"]["d"].is("true") && json["b"]["c"].text().is_none());
        assert_eq!(json["e"]["f"], Json::Missing);
        assert!(text.char_indices().all(|(end, _)| Json::parse(&text[..end]).is_none()));
    }
}
