//! What the judge must know of a language. Each file here fills in one.
//!
//! Command lines may hold these words: `{dir}`, the build folder; `{source}`, the copy of the
//! source in it; `{program}`, the file to make; `{entry}`, the copy's name without extension;
//! `{printed}`, what the compiler printed; `{runtime}`, the `runtime_options`; `{flags}`, the user's.

mod c;
mod cpp;
mod gcc;
mod java;
mod python;
mod rust;

use super::finding::Finding;

pub type Words = &'static [&'static str];

pub struct Language {
    pub name: &'static str,
    /// The first is the one under which the source is compiled.
    pub extensions: Words,
    /// Makes the saved text fit for the compiler.
    pub prepare: fn(Vec<u8>) -> Vec<u8>,
    /// The name under which the source is compiled, whatever the user called it.
    pub entry: &'static str,
    pub class_rule: Option<ClassRule>,
    /// What messages call the source, if not by its file name.
    pub alias: Option<&'static str>,

    /// The first of these that works is used.
    pub compilers: Words,
    /// The source is also on the compiler's stdin.
    pub compile: &'static [Words],
    pub standards: Option<Standards>,
    /// How the report describes the compiler's options.
    pub options_in_brief: &'static str,
    /// Lets a helper use the files beside it, as it is compiled in their folder.
    pub helper_options: Words,
    /// Does the same at run time.
    pub import_path_variable: Option<&'static str>,
    pub helper_environment: &'static [(&'static str, &'static str)],
    /// A source that must compile and run if the toolchain works.
    pub smallest: &'static str,
    /// Words in the warnings that usually mean a bug.
    pub bug_warnings: Words,
    /// A warning with all the words of one entry is common in right programs.
    pub harmless_warnings: &'static [Words],
    pub checks: Option<Checks>,

    pub run: Words,
    pub time_factor: u32,
    /// Starting it takes long beside a small case.
    pub starts_slowly: bool,
    /// Memory for the runtime, on top of the given limit.
    pub allowance: fn(u64) -> u64,
    /// For the given memory limit.
    pub runtime_options: fn(u64) -> Vec<String>,
    /// The runtime refuses memory by itself, and then says this on stderr.
    pub out_of_memory: Option<&'static str>,
    /// How the runtime's report of an uncaught error begins.
    pub uncaught: Option<&'static str>,
    pub shallow_run: Option<ShallowRun>,
    /// Runs a generator so that its random draws can be recorded and replayed.
    pub recorded_run: Option<Words>,
}

/// The program is a class, whose name must be that of its file.
pub struct ClassRule {
    /// The compiler's words when it is not.
    pub complaint: &'static str,
    pub rule: &'static str,
    /// The extension of a compiled class.
    pub product: &'static str,
}

pub struct Standards {
    /// Stands before `=` and the name.
    pub option: &'static str,
    /// The first of these that the compiler knows is used.
    pub preferred: Words,
    /// Those that judges use, in the order in which they are suggested.
    pub in_use: &'static [Standard],
}

pub struct Standard {
    pub value: &'static str,
    pub name: &'static str,
}

/// A slower build that stops at the first fault.
pub struct Checks {
    /// The first of these that the compiler takes is used.
    pub options: &'static [&'static [Words]],
    pub environment: &'static [(&'static str, &'static str)],
    /// Reads stderr.
    pub finding: fn(&str) -> Option<Finding>,
}

/// A run with little room for recursion, where the stack cannot be measured from outside.
pub struct ShallowRun {
    pub run: Words,
    /// On stderr, when that room ran out.
    pub overflow: &'static str,
    pub room: &'static str,
}

pub static LANGUAGES: [Language; 5] = [rust::RUST, c::C, cpp::CPP, python::PYTHON, java::JAVA];

/// What a row does not mention.
pub const UNSAID: Language = Language {
    name: "",
    extensions: &[],
    prepare: |text| text,
    entry: "main",
    class_rule: None,
    alias: None,
    compilers: &[],
    compile: &[],
    standards: None,
    options_in_brief: "",
    helper_options: &[],
    import_path_variable: None,
    helper_environment: &[],
    smallest: "",
    bug_warnings: &[],
    harmless_warnings: &[],
    checks: None,
    run: &["{program}"],
    time_factor: 1,
    starts_slowly: false,
    allowance: |_| 0,
    runtime_options: |_| Vec::new(),
    out_of_memory: None,
    uncaught: None,
    shallow_run: None,
    recorded_run: None,
};

/// Chinese editions of Windows save comments as GBK.
fn as_utf8(text: Vec<u8>) -> Vec<u8> {
    String::from_utf8_lossy(&text).into_owned().into_bytes()
}
