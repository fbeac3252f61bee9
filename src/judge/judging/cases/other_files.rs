//! Recognises files that are plainly not test data.

use crate::toolchain::is_source;
use std::fs::File;
use std::io::Read;
use std::path::Path;

const OTHER_SOURCES: &str = "h hpp hh go js ts kt cs pas rb hs pl php lua sh bat ps1";
const PROGRAMS: &str = "exe o obj class jar dll so dylib pyc gch";
const DOCUMENTS: &str =
    "md rst pdf html htm css tex doc docx png jpg jpeg gif svg desc hint interaction";
const SETTINGS: &str = "yaml yml toml xml ini cfg conf lock properties";
/// Files with these names are not data, whatever their extension.
const WELL_KNOWN: &str =
    "readme license licence makefile cmakelists statement problem notes config";
/// ELF programs, Mach-O programs and scripts start with these bytes.
const PROGRAM_STARTS: [&[u8]; 3] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"#!/"];

fn is_among(word: Option<&std::ffi::OsStr>, list: &str) -> bool {
    word.is_some_and(|word| list.split(' ').any(|known| word.eq_ignore_ascii_case(known)))
}

/// Decides by the extension alone.
pub fn cannot_be_data(file: &Path) -> bool {
    is_source(file)
        || [OTHER_SOURCES, PROGRAMS, DOCUMENTS].iter().any(|list| is_among(file.extension(), list))
}

/// Says whether a regular file that is in no case is plainly not test data.
pub fn is_other_file(file: &Path) -> bool {
    cannot_be_data(file)
        || is_among(file.extension(), SETTINGS)
        || is_among(file.file_stem(), WELL_KNOWN)
        || is_output_pane(file)
        || is_program(file)
}

/// A popular layout of Sublime Text keeps the program's output in a file that ends as an input does.
pub fn is_output_pane(file: &Path) -> bool {
    is_among(file.file_name(), "outputf.in output.in expectedf.in")
}

pub fn is_program(file: &Path) -> bool {
    let mut start: Vec<u8> = Vec::new();
    let _ = File::open(file).and_then(|file| file.take(4).read_to_end(&mut start));
    PROGRAM_STARTS.iter().any(|known| start.starts_with(known))
}
