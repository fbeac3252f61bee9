//! Splits a C++ source after its opening pragmas, macros and system includes.

use crate::toolchain::compile::artifact::OPENING_NAME;
use crate::toolchain::compile::spec::CompileSpec;
use crate::toolchain::source::lines::{Header, Line};

/// These pragmas mean the same when they are given twice. GCC ignores the last two.
const REPEATABLE_PRAGMAS: [&str; 4] = ["GCC optimize", "GCC target", "comment", "warning"];

/// Both texts keep the source's line numbers.
pub struct Opening {
    /// The lines up to the last of the opening includes.
    pub header: Vec<u8>,
    /// The source without the header's macros and includes, which must not be read twice.
    pub rest: Vec<u8>,
    steps: Vec<Step>,
}

#[derive(PartialEq)]
enum Step {
    Blank,
    Pragma,
    Macro { name: String },
    Include { name: String },
}

impl Opening {
    /// `None` if the source does not open with a system include.
    pub fn of(spec: &CompileSpec) -> Option<Opening> {
        let (text, source_lines) = (&spec.source.text, spec.source.lines());
        let mut steps: Vec<Step> =
            source_lines.iter().map_while(|line| classify(spec, line)).collect();
        steps.truncate(steps.iter().rposition(|step| matches!(step, Step::Include { .. }))? + 1);
        // A precompiled header does not hand its pragmas on, so the source keeps them too.
        let mut header: Vec<u8> =
            format!("#pragma GCC push_options\n#line 1 \"{OPENING_NAME}\"\n").into();
        let mut rest: Vec<u8> = Vec::new();
        for (step, line) in steps.iter().zip(&source_lines) {
            let text = &text[line.place.clone()];
            let line_ends: Vec<u8> = text.iter().copied().filter(|&byte| byte == b'\n').collect();
            header.extend(if *step == Step::Blank { &line_ends } else { text });
            rest.extend(if matches!(step, Step::Blank | Step::Pragma) { text } else { &line_ends });
        }
        header.extend(b"\n#pragma GCC pop_options\n");
        rest.extend(&text[source_lines[steps.len() - 1].place.end..]);
        Some(Opening { header, rest, steps })
    }

    /// It is not if the shared header holds all of it, or if it has only C's small headers.
    pub fn is_worth_precompiling(&self, large_header: &str) -> bool {
        let mut has_large_header = false;
        let mut is_shared_enough = true;
        let mut is_slow = false;
        for step in &self.steps {
            match step {
                Step::Include { name } if name == large_header => {
                    (has_large_header, is_slow) = (true, true)
                }
                Step::Include { name } => {
                    // The large header holds the standard's headers, which lie in no folder.
                    is_shared_enough &= has_large_header && !name.contains('/');
                    is_slow |= !name.starts_with('c') && !name.ends_with(".h");
                }
                Step::Pragma => is_shared_enough &= has_large_header,
                Step::Macro { name } => is_shared_enough &= !changes_the_library(name),
                Step::Blank => {}
            }
        }
        is_slow && !is_shared_enough
    }
}

/// Only a reserved name, such as `_GLIBCXX_DEBUG`, changes what the library declares.
pub fn changes_the_library(macro_name: &str) -> bool {
    macro_name.starts_with('_') || macro_name.starts_with("NDEBUG")
}

/// `None` ends the opening.
fn classify(spec: &CompileSpec, line: &Line) -> Option<Step> {
    if line.code.is_empty() {
        return Some(Step::Blank);
    }
    match line.directive()? {
        ("pragma", words) => {
            REPEATABLE_PRAGMAS.iter().any(|start| words.starts_with(start)).then_some(Step::Pragma)
        }
        ("define" | "undef", words) => Some(Step::Macro { name: words.split(' ').next()?.into() }),
        _ => {
            let name = line.included().filter(Header::has_library_name)?.name;
            let is_users = spec.source.own_files.iter().any(|file| file.copy.as_os_str() == name)
                || spec.import_folders().iter().any(|folder| folder.join(name).exists());
            (!is_users).then(|| Step::Include { name: name.into() })
        }
    }
}
