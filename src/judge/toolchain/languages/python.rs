//! Python.

use super::language::{DEFAULTS, Dialect, Language, Recorder, ShallowRun, Syntax, as_utf8};
use crate::runner::limits::MIB;

/// Printing the interpreter's real path keeps a version manager's shim out of the figures.
const CHECK_PYTHON: &str = "import sys, traceback\n\
    try: compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')\n\
    except Exception as e: sys.exit(''.join(traceback.format_exception_only(type(e), e)))\n\
    print(sys.executable)\n\
    print(sys.implementation.name)";

const SHALLOW_PYTHON: &str = "import runpy, sys\n\
    sys.setrecursionlimit(100000)\n\
    sys.setrecursionlimit = lambda depth: None\n\
    runpy.run_path(sys.argv[1], run_name='__main__')";

const LAUNCH: &str = include_str!("launch.py");
const RECORD_AND_LAUNCH: &str =
    concat!(include_str!("../recorders/draws.py"), include_str!("launch.py"));

pub const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py"],
    prepare: |text| if names_another_encoding(&text) { text } else { as_utf8(text) },
    compilers: &["python3", "python", "py"],
    syntax: Syntax {
        line_comment: "#",
        dialect: Dialect::Python,
        file_calls: &["open(\"", "open('", "open(r"],
    },
    compile: &[&["-I", "-Xutf8", "{flags}", "-c", CHECK_PYTHON, "{source}"]],
    import_path_variable: Some("PYTHONPATH"),
    missing_import: &[("No module named '", "'")],
    bug_warnings: &["perhaps you missed a comma", "assertion is always true"],
    run: &["{printed}", "-B", "{flags}", "{source}"],
    run_helper: Some(&["{printed}", "-B", "-c", LAUNCH, "{source}", "{original}"]),
    fork_server: Some(&["{printed}", "-B", "-c", include_str!("fork_server.py")]),
    // An online judge buffers the output, and printing is several times slower without that.
    environment: &[
        ("PYTHONUTF8", Some("1")),
        ("PYTHONIOENCODING", None),
        ("PYTHONUNBUFFERED", None),
    ],
    // So that a generator's set of strings has the same order for the same seed.
    helper_environment: &[("PYTHONHASHSEED", "0")],
    starts_slowly: true,
    allowance: |_, printed| if printed.ends_with("\npypy") { 160 * MIB } else { 32 * MIB },
    uncaught: Some("Traceback (most recent call last)"),
    shallow_run: Some(ShallowRun {
        run: &["{printed}", "-B", "-c", SHALLOW_PYTHON, "{source}"],
        overflow: "RecursionError",
        room: "100,000 calls",
    }),
    seeding_example: "numpy.random.seed(int(sys.argv[-1]))",
    recorder: Some(Recorder {
        compile: &[],
        wrapped_header: None,
        unrecorded_libraries: &["numpy"],
        run: &["{printed}", "-B", "-c", RECORD_AND_LAUNCH, "{source}", "{original}"],
    }),
    ..DEFAULTS
};

/// PEP 263: `coding:` or `coding=` and a name, in a comment on one of the first two lines.
fn names_another_encoding(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    let first_lines = text.lines().take(2).map(str::trim_start);
    let mut comments = first_lines.take_while(|line| line.is_empty() || line.starts_with('#'));
    let name = comments.find_map(|line| line.split_once("coding:").or(line.split_once("coding=")));
    name.is_some_and(|(_, name)| {
        let name = name.trim_start().to_lowercase();
        name.starts_with(|first: char| first.is_ascii_alphanumeric()) && !name.starts_with("utf")
    })
}
