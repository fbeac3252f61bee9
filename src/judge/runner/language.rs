//! The table of languages.

use super::limits::MIB;
use crate::error::{Result, fail};
use std::path::Path;

pub struct Language {
    pub name: &'static str,
    extensions: &'static [&'static str],
    /// The first of these that is installed is used.
    pub compilers: &'static [&'static str],
    /// The name under which the source is compiled, whatever the user called it.
    pub source: &'static str,
    pub compile: &'static [&'static str],
    /// A source that must compile if the toolchain works.
    pub smallest: &'static str,
    /// How the report describes the compiler's options.
    pub options: &'static str,
    /// What compiling must leave behind, and the rule that was broken if it does not.
    pub product: (&'static str, &'static str),
    /// `{dir}` is the build folder, `{printed}` what the compiler printed, `{heap}` a size in MiB.
    pub run: &'static [&'static str],
    /// What stands before an option for the linker, if it links.
    pub linker_prefix: Option<&'static str>,
    pub needs_utf8: bool,
    pub time_factor: u32,
    /// Memory for the runtime, on top of the problem's limit.
    pub allowance: u64,
    /// The runtime refuses memory by itself, and then says this on stderr.
    pub out_of_memory: Option<&'static str>,
}

const C: Language = Language {
    name: "C",
    extensions: &["c"],
    compilers: &["gcc", "cc", "clang"],
    source: "main.c",
    compile: &["-O2", "-std=gnu11", "-w", "-DONLINE_JUDGE", "main.c", "-o", "main", "-lm"],
    smallest: "int main(void) { return 0; }",
    options: " -O2",
    product: ("main", "the compiler made no program"),
    run: &["{dir}/main"],
    linker_prefix: Some(""),
    needs_utf8: false,
    time_factor: 1,
    allowance: 0,
    out_of_memory: None,
};

/// Printing the interpreter's real path keeps a version manager's shim out of the figures.
const CHECK_PYTHON: &str = "import py_compile, sys\n\
    py_compile.compile('main.py', 'main.pyc') or sys.exit(1)\n\
    print(sys.executable)";

static LANGUAGES: [Language; 5] = [
    Language {
        name: "Rust",
        extensions: &["rs"],
        compilers: &["rustc"],
        source: "main.rs",
        compile: &["-O", "--edition=2021", "-Awarnings", "--cfg=ONLINE_JUDGE", "main.rs", "-omain"],
        smallest: "fn main() {}",
        options: " -O",
        linker_prefix: Some("-Clink-arg="),
        needs_utf8: true,
        ..C
    },
    C,
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++"],
        compilers: &["g++", "c++", "clang++"],
        source: "main.cpp",
        compile: &["-O2", "-std=gnu++17", "-w", "-DONLINE_JUDGE", "main.cpp", "-o", "main", "-lm"],
        ..C
    },
    Language {
        name: "Python",
        extensions: &["py"],
        compilers: &["python3"],
        source: "main.py",
        compile: &["-c", CHECK_PYTHON],
        smallest: "",
        options: "",
        product: ("main.pyc", "Python did not check the file"),
        run: &["{printed}", "{dir}/main.py"],
        linker_prefix: None,
        needs_utf8: true,
        allowance: 32 * MIB,
        ..C
    },
    Language {
        name: "Java",
        extensions: &["java"],
        compilers: &["javac"],
        source: "Main.java",
        compile: &[
            "-J-XX:-UsePerfData",
            "-encoding",
            "UTF-8",
            "-nowarn",
            "-cp",
            ".",
            "-d",
            ".",
            "Main.java",
        ],
        smallest: "class Main {}",
        options: "",
        product: ("Main.class", "judges need a class named Main, in no package"),
        // A bounded heap makes Java collect its garbage before the judge would count it.
        run: &[
            "java",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Xss256m",
            "-Xmn8m",
            "-Xmx{heap}m",
            "-Dfile.encoding=UTF-8",
            "-DONLINE_JUDGE=true",
            "-cp",
            "{dir}",
            "Main",
        ],
        linker_prefix: None,
        needs_utf8: true,
        time_factor: 2,
        allowance: 96 * MIB,
        out_of_memory: Some("java.lang.OutOfMemoryError"),
    },
];

impl Language {
    pub fn of(file: &Path) -> Result<&'static Language> {
        let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
        let fits =
            |language: &&Language| language.extensions.iter().any(|&known| extension == known);
        if let Some(language) = LANGUAGES.iter().find(fits) {
            return Ok(language);
        }
        let known = LANGUAGES.each_ref().map(|language| language.extensions[0]).join(", .");
        fail(format!(
            "{}: unknown extension; the judge compiles .{known}\n\
             For a built program or another language, put its command after --, as in: -- ./a.out",
            file.display()
        ))
    }
}
