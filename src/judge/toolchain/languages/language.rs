//! What the judge must know of a language.
//!
//! Command lines may hold these placeholders:
//!
//! | Placeholder | Stands for |
//! |---|---|
//! | `{dir}` | the build folder; it may be part of a word |
//! | `{source}`, `{program}`, `{inputs}` | there, the source's copy, the program, and the list of what was read |
//! | `{entry}` | the copy's name without extension |
//! | `{original}` | the user's own file |
//! | `{flags}` | the user's options |
//! | `{includes}` | a `-I` for each folder of `--include` |
//! | `{import_path}` | all the folders in which imports are looked for, as one word |
//! | `{printed}` | the first line that the compiler printed |
//! | `{runtime}` | the `runtime_options` |

use super::sanitizer::SanitizerReport;

pub type Words = &'static [&'static str];

/// Each pair is the words before and after a name in a compiler's message.
pub type Patterns = &'static [(&'static str, &'static str)];

pub struct Language {
    pub name: &'static str,
    /// The source is compiled under the first of these extensions.
    pub extensions: Words,
    /// Makes the saved text fit for the compiler.
    pub prepare: fn(Vec<u8>) -> Vec<u8>,
    /// The source is compiled under this name, whatever the user called it.
    pub entry: &'static str,
    pub class_rule: Option<ClassRule>,
    pub syntax: Syntax,
    /// These files are put into the build folder. Each has its path and its text.
    pub supplied: &'static [(&'static str, &'static str)],

    /// The first of these that works is used.
    pub compilers: Words,
    /// This environment variable names another compiler.
    pub compiler_variable: Option<&'static str>,
    /// Every call of the compiler gets these options.
    pub compile: &'static [Words],
    /// Gives the options that make a build for this processor behave as on an online judge. It is
    /// also told whether the build has sanitizers.
    pub processor_options: fn(&str, bool) -> Words,
    /// These options are added unless the user asks for warnings.
    pub without_warnings: Words,
    /// These options are added to make a program.
    pub make_program: &'static [Words],
    /// These words are added for an attempt.
    pub as_attempt: Words,
    /// These words are added for a helper, which is compiled in its own folder and may use the
    /// files there.
    pub as_helper: Words,
    pub standards: Option<Standards>,
    /// Flags that start in these ways stand for something that an online judge offers too.
    pub judges_flags: Words,
    /// Flags that start in these ways do not change what a right program does.
    pub harmless_flags: Words,
    /// Its compiler takes GCC's options for the preprocessor.
    pub has_preprocessor: bool,
    /// Most programs begin with this header, so it is worth precompiling for all of them.
    pub large_header: Option<&'static str>,
    /// A language has no policy if its builds are not worth keeping.
    pub cache_policy: Option<CachePolicy>,
    /// The report describes the compiler's options in these words.
    pub options_in_brief: &'static str,
    /// Tells a running program where to look for imports.
    pub import_path_variable: Option<&'static str>,
    /// Messages name a header or a module that was not found in these ways.
    pub missing_import: Patterns,
    pub missing_crate: Patterns,
    /// This source must compile and run if the toolchain works.
    pub smallest: &'static str,
    /// A warning with one of these words usually means a bug.
    pub bug_warnings: Words,
    /// The judge's own options often bring warnings with these words to right programs.
    pub noisy_warnings: Words,
    /// A warning with all the words of one entry is common in right programs.
    pub harmless_warnings: &'static [Words],
    pub sanitizers: Option<Sanitizers>,

    pub run: Words,
    /// A helper is run by this command line, if that differs from an attempt's.
    pub run_helper: Option<Words>,
    /// These words go before either command line to start a server that forks itself for each run.
    pub fork_server: Option<Words>,
    /// These are set, or removed if `None`, for every program, since a COMMAND may be in any language.
    pub environment: &'static [(&'static str, Option<&'static str>)],
    pub helper_environment: &'static [(&'static str, &'static str)],
    pub time_factor: u32,
    /// Starting a program takes long beside a small case.
    pub starts_slowly: bool,
    /// Gives the runtime's memory, on top of the given limit. It is also told what the compiler
    /// printed.
    pub allowance: fn(u64, &str) -> u64,
    /// Gives the runtime's options for a memory limit.
    pub runtime_options: fn(u64) -> Vec<String>,
    /// The runtime refuses memory by itself, and then says this on stderr.
    pub out_of_memory: Option<&'static str>,
    /// The runtime's report of an uncaught error begins with these words.
    pub uncaught: Option<&'static str>,
    pub shallow_run: Option<ShallowRun>,
    pub recorder: Option<Recorder>,
    /// This code seeds, from the last argument, what no recorder seeds.
    pub seeding_example: &'static str,
}

/// This is enough to tell code from comments, and to see where a source opens a file.
pub struct Syntax {
    pub line_comment: &'static str,
    pub dialect: Dialect,
    pub file_calls: Words,
}

/// Languages differ in how they write strings and block comments.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    C,
    Java,
    Python,
    Rust,
}

/// The cache must know this to tell whether a kept build is still right.
pub struct CachePolicy {
    /// These options make the compiler say which it is.
    pub version: Words,
    /// The compiler reads these environment variables.
    pub variables: Words,
    /// This says whether an option makes the compiler read no file that it does not list.
    pub is_plain_flag: fn(&str) -> bool,
    /// With one of these words, a source makes the assembler or the linker read such a file.
    pub unlisted_reads: Words,
}

/// Records and replays a generator's random draws.
pub struct Recorder {
    /// These are added to the compiler's options.
    pub compile: Words,
    pub run: Words,
    /// Where a source includes the first header, the supplied second one goes before and after it.
    pub wrapped_header: Option<(&'static str, &'static str)>,
    /// These libraries make random numbers that the recorder does not see.
    pub unrecorded_libraries: Words,
}

/// The program is a class, whose name must be that of its file.
pub struct ClassRule {
    /// The compiler says this when the two names differ.
    pub complaint: &'static str,
    pub rule: &'static str,
    pub extension: &'static str,
}

pub struct Standards {
    /// This option stands before `=` and the standard's name.
    pub option: &'static str,
    /// The first of these that the compiler knows is used.
    pub preferred: Words,
    /// Online judges use these standards. They are suggested in this order.
    pub in_use: &'static [Standard],
    /// These options make the compiler check a source, and make nothing.
    pub check_syntax: Words,
    /// An error with these words would come under every standard, unless it has a changing word.
    pub plain_slips: Words,
    /// Only some standards know these words, which are separated by spaces.
    pub changing_words: &'static str,
    /// The compiler says in these ways that it does not know a name.
    pub unknown_name: Patterns,
    /// Between them, the libraries of these standards have every name that any has.
    pub oldest_and_newest: Words,
}

pub struct Standard {
    pub value: &'static str,
    pub name: &'static str,
}

/// A slower build that reports the faults which a plain one may get away with.
pub struct Sanitizers {
    /// The first of these with which the compiler builds `probe` is used.
    pub options: &'static [&'static [Words]],
    pub probe: &'static str,
    /// These flags of the user's are left out of this build.
    pub clashing_flags: Words,
    /// Changes the text of the source and of each own file for this build.
    pub prepare: fn(&mut [u8]),
    /// This follows the source's last line.
    pub epilogue: &'static str,
    pub environment: &'static [(&'static str, &'static str)],
    /// Reads the faults out of stderr.
    pub reports: fn(&str) -> Vec<SanitizerReport>,
}

/// A run with little room for recursion, where the stack cannot be measured from outside.
pub struct ShallowRun {
    pub run: Words,
    /// The runtime says this on stderr when that room ran out.
    pub overflow: &'static str,
    pub room: &'static str,
}

/// A language has these values unless its file gives others.
pub const DEFAULTS: Language = Language {
    name: "",
    extensions: &[],
    prepare: |text| text,
    entry: "main",
    class_rule: None,
    syntax: Syntax { line_comment: "//", dialect: Dialect::C, file_calls: &[] },
    supplied: &[],
    compilers: &[],
    compiler_variable: None,
    compile: &[],
    processor_options: |_, _| &[],
    make_program: &[],
    as_attempt: &[],
    as_helper: &[],
    without_warnings: &[],
    standards: None,
    judges_flags: &[],
    harmless_flags: &["-W", "-g", "-Xlint"],
    has_preprocessor: false,
    large_header: None,
    cache_policy: None,
    options_in_brief: "",
    import_path_variable: None,
    missing_import: &[],
    missing_crate: &[],
    smallest: "",
    bug_warnings: &[],
    noisy_warnings: &[],
    harmless_warnings: &[],
    sanitizers: None,
    run: &["{program}"],
    run_helper: None,
    fork_server: None,
    environment: &[],
    helper_environment: &[],
    time_factor: 1,
    starts_slowly: false,
    allowance: |_, _| 0,
    runtime_options: |_| Vec::new(),
    out_of_memory: None,
    uncaught: None,
    shallow_run: None,
    recorder: None,
    seeding_example: "",
};

/// Chinese editions of Windows save comments as GBK.
pub fn as_utf8(text: Vec<u8>) -> Vec<u8> {
    String::from_utf8_lossy(&text).into_owned().into_bytes()
}
