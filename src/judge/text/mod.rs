//! Text of any size and any encoding. `PlainText` undoes the way in which a file was saved, and a
//! `Spool` holds the result, in a `Scratch` file if it is large.

pub mod full_width;
pub mod plain;
pub mod scratch;
pub mod spool;
pub mod variety;

/// Bytes that are not UTF-8 are written as `\xb7`, so that the user can see what they were.
pub fn readable(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")));
    }
    text
}

/// Says whether the character can be part of a name in a source.
pub fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
