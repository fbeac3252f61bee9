//! Asks the preprocessor what a C or C++ source comes to, with all that it includes.

use crate::toolchain::compile::compile;
use crate::toolchain::compile::spec::CompileSpec;
use crate::toolchain::languages::language::Words;
use crate::toolchain::source::lines::{Line, lines};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::BufRead;
use std::path::PathBuf;

const OPTIONS: Words = &["-E", "-fpch-preprocess", "-MD", "-MF", "{inputs}"];

pub struct Preprocessed {
    pub digest: u64,
    /// The headers, in the order in which they were read.
    pub inputs: Vec<PathBuf>,
}

/// Whether the build may depend on more than the source and the system's headers.
pub fn is_needed(spec: &CompileSpec) -> bool {
    let searches_users_folders = !spec.import_folders().is_empty()
        || spec.flags.iter().any(|flag| flag.starts_with("-I"))
        || !spec.compiler.folder_variables.is_empty();
    let looks_outside = |line: &Line| {
        (line.is("include") && !line.included().is_some_and(|header| header.has_library_name()))
            || ["__has_include", "__TIME", "__DATE__", "embed"]
                .iter()
                .any(|word| line.code.contains(word))
    };
    let source = &spec.source;
    let texts = [&source.text].into_iter().chain(source.own_files.iter().map(|file| &file.text));
    let mut all_lines = texts.flat_map(|text| lines(text, &source.language.syntax));
    source.has_preprocessor()
        && (searches_users_folders || all_lines.any(|line| looks_outside(&line)))
}

/// `None` if it fails, or if the compiler would go on to read a file that the preprocessor did not.
pub fn preprocess(spec: &CompileSpec) -> Option<Preprocessed> {
    let artifact = compile(&spec.with_goal(OPTIONS), &[]).ok()?.ok()?;
    // The build folder has another name each time.
    let folder_name = artifact.folder().file_name()?.to_str()?;
    let mut hasher = DefaultHasher::new();
    for line in artifact.stdout.reader(0).split(b'\n') {
        match String::from_utf8(line.ok()?) {
            Ok(line) if line.contains("incbin") || line.contains("pch_preprocess") => return None,
            Ok(line) => line.replace(folder_name, "").hash(&mut hasher),
            Err(not_utf8) => not_utf8.as_bytes().hash(&mut hasher),
        }
    }
    Some(Preprocessed { digest: hasher.finish(), inputs: artifact.inputs? })
}
