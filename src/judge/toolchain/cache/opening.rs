//! Splits a C++ source after its opening pragmas, macros and system includes.

use super::preprocess::is_library_name;
use crate::toolchain::compile::artifact::OPENING_NAME;
use crate::toolchain::compile::spec::CompileSpec;
use crate::toolchain::source::lexer::directive;

/// These pragmas mean the same when they are given twice. GCC ignores the last two.
const REPEATABLE_PRAGMAS: [&str; 4] = ["GCC optimize", "GCC target", "comment", "warning"];

/// Both texts keep the source's line numbers.
pub struct Opening {
    /// The lines up to the last of the opening includes.
    pub header: Vec<u8>,
    /// The source without the header's macros and includes, which must not be read twice.
    pub rest: Vec<u8>,
    lines: Vec<Line>,
}

#[derive(PartialEq)]
enum Line {
    Blank,
    Pragma,
    Macro { name: String },
    Include { name: String },
}

impl Opening {
    /// `None` if the source does not open with a system include.
    pub fn of(spec: &CompileSpec) -> Option<Opening> {
        let texts: Vec<&[u8]> = spec.source.text.split_inclusive(|&byte| byte == b'\n').collect();
        let code = spec.source.code_lines();
        let mut lines: Vec<Line> =
            texts.iter().zip(&code).map_while(|(text, code)| classify(spec, text, code)).collect();
        lines.truncate(lines.iter().rposition(|line| matches!(line, Line::Include { .. }))? + 1);
        // A precompiled header does not hand its pragmas on, so the source keeps them too.
        let mut header: Vec<u8> =
            format!("#pragma GCC push_options\n#line 1 \"{OPENING_NAME}\"\n").into();
        let mut rest: Vec<u8> = Vec::new();
        for (line, &text) in lines.iter().zip(&texts) {
            header.extend(if *line == Line::Blank { b"\n" } else { text });
            rest.extend(if matches!(line, Line::Blank | Line::Pragma) { text } else { b"\n" });
        }
        header.extend(b"\n#pragma GCC pop_options\n");
        rest.extend(texts[lines.len()..].concat());
        Some(Opening { header, rest, lines })
    }

    /// It is not if the shared header holds all of it, or if it has only C's small headers.
    pub fn is_worth_precompiling(&self, large_header: &str) -> bool {
        let mut has_large_header = false;
        let mut is_shared_enough = true;
        let mut is_slow = false;
        for line in &self.lines {
            match line {
                Line::Include { name } if name == large_header => {
                    (has_large_header, is_slow) = (true, true)
                }
                Line::Include { name } => {
                    // The large header holds the standard's headers, which lie in no folder.
                    is_shared_enough &= has_large_header && !name.contains('/');
                    is_slow |= !name.starts_with('c') && !name.ends_with(".h");
                }
                Line::Pragma => is_shared_enough &= has_large_header,
                // Only a reserved name, such as `_GLIBCXX_DEBUG`, changes what the library declares.
                Line::Macro { name } => {
                    is_shared_enough &= !name.starts_with('_') && name != "NDEBUG"
                }
                Line::Blank => {}
            }
        }
        is_slow && !is_shared_enough
    }
}

/// `code` is the line without its comments. `None` ends the opening.
fn classify(spec: &CompileSpec, text: &[u8], code: &str) -> Option<Line> {
    let text = String::from_utf8_lossy(text);
    if text.trim_end().ends_with('\\') {
        return None;
    }
    if code.trim().is_empty() {
        return Some(Line::Blank);
    }
    // A line that begins or ends within a comment cannot be moved by itself.
    directive(code).filter(|_| !text.contains("/*") && !text.contains("*/"))?;
    let words = directive(&text)?;
    if let Some(pragma) = words.strip_prefix("pragma") {
        let is_repeatable =
            REPEATABLE_PRAGMAS.iter().any(|start| pragma.trim_start().starts_with(start));
        return is_repeatable.then_some(Line::Pragma);
    }
    if let Some(definition) = words.strip_prefix("define").or(words.strip_prefix("undef")) {
        return Some(Line::Macro { name: definition.split_whitespace().next()?.into() });
    }
    let operand = words.strip_prefix("include").filter(|operand| is_library_name(operand))?;
    let name = operand.split(['<', '>', '"']).nth(1)?;
    let is_users = spec.import_folders().iter().any(|folder| folder.join(name).exists());
    (!is_users).then(|| Line::Include { name: name.into() })
}
