//! The table of languages.

use super::{Checks, ClassRule, Language, ShallowRun, Standard, Standards, Words};
use crate::runner::host::{GCC_LINK_OPTIONS, RUSTC_LINK_OPTIONS};
use crate::runner::limits::MIB;
use crate::toolchain::finding;

pub static LANGUAGES: [Language; 5] = [RUST, C, CPP, PYTHON, JAVA];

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

const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    prepare: as_utf8,
    alias: Some("<anon>"),
    compilers: &["rustc"],
    compile: &[
        // Read from stdin, a helper finds its modules in the current folder.
        &["-", "-O", "--cfg=ONLINE_JUDGE", "-o", "{program}"],
        &["-Awarnings", "--force-warn=unconditional_recursion"],
        RUSTC_LINK_OPTIONS,
    ],
    standards: Some(Standards {
        option: "--edition",
        preferred: &["2021"],
        in_use: &[
            Standard { value: "2021", name: "Rust 2021" },
            Standard { value: "2024", name: "Rust 2024" },
            Standard { value: "2018", name: "Rust 2018" },
            Standard { value: "2015", name: "Rust 2015" },
        ],
    }),
    options_in_brief: " -O",
    smallest: "fn main() {}",
    bug_warnings: &["cannot return without recursing"],
    checks: Some(Checks {
        options: &[&[&["-Coverflow-checks=on", "-Cdebuginfo=1"]]],
        environment: &[("RUST_BACKTRACE", "1")],
        finding: finding::of_panic,
    }),
    uncaught: Some("thread '"),
    ..UNSAID
};

const GCC_OPTIONS: Words =
    &["-O2", "-Wall", "-Wempty-body", "-DONLINE_JUDGE", "{source}", "-o", "{program}", "-lm"];
const GCC_HELPER_OPTIONS: Words = &["-iquote.", "-idirafter."];

const GCC_BUG_WARNINGS: Words = &[
    "-Waddress]",
    "-Waggressive-loop-optimizations",
    "-Warray-bounds",
    "-Wbool-compare",
    "-Wconstant-conversion",
    "-Wdiv-by-zero",
    "-Wdivision-by-zero",
    "-Wempty-body",
    "-Wformat=",
    "-Wformat]",
    "-Wformat-extra-args",
    "-Wformat-insufficient-args",
    "-Wformat-invalid-specifier",
    "-Winfinite-recursion",
    "-Winit-self",
    "-Winteger-overflow",
    "-Wmemset-elt-size",
    "-Wmemset-transposed-args",
    "-Woverflow",
    "-Wreturn-local-addr",
    "-Wreturn-stack-address",
    "-Wreturn-type",
    "-Wsequence-point",
    "-Wshift-count-",
    "-Wsizeof-array-argument",
    "-Wsizeof-pointer-memaccess",
    "-Wstringop-overflow",
    "-Wtautological-compare",
    "-Wunsequenced",
    "uninitialized]",
];

const GCC_HARMLESS_WARNINGS: &[Words] = &[
    // printf("%d", v.size()), scanf("%s", &text), and %lld for an int64_t.
    &["int', but argument", "size_t"],
    &["'%d'", "has type 'long unsigned int'"],
    &["type 'int' but", "'unsigned long')"],
    &["char (*)["],
    &["type 'long long int", "has type 'int64_t"],
    &["type 'long long unsigned int", "has type 'uint64_t"],
    // An old MinGW warns of %lld, which every current Windows understands.
    &["unknown conversion type character 'l'"],
    // The bare main() of old C.
    &["return type defaults to"],
    &["around empty body in an 'else'"],
];

const SANITIZERS: Words = &[
    "-Og",
    "-g1",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
    "-fno-common",
    "-D_GLIBCXX_ASSERTIONS",
];

const GCC_CHECKS: Checks = Checks {
    // The pattern makes an unset variable hold the same wrong value every time.
    options: &[&[SANITIZERS, &["-ftrivial-auto-var-init=pattern"]], &[SANITIZERS]],
    environment: &[
        (
            "ASAN_OPTIONS",
            "detect_leaks=0:handle_abort=1:allocator_may_return_null=1:allow_addr2line=1:\
             alloc_dealloc_mismatch=0:verify_asan_link_order=0",
        ),
        ("UBSAN_OPTIONS", "print_stacktrace=1"),
    ],
    finding: finding::of_sanitizer,
};

const C: Language = Language {
    name: "C",
    extensions: &["c"],
    compilers: &["gcc", "cc", "clang"],
    compile: &[
        GCC_OPTIONS,
        // Judges take old-style C, which is an error by default from GCC 14 and Clang 16 on.
        &[
            "-Wno-implicit-int",
            "-Wno-implicit-function-declaration",
            "-Wno-int-conversion",
            "-Wno-incompatible-pointer-types",
            "-Wno-return-mismatch",
            "-Wno-declaration-missing-parameter-type",
            "-Wno-error=return-type",
        ],
        GCC_LINK_OPTIONS,
    ],
    standards: Some(Standards {
        option: "-std",
        preferred: &["gnu11"],
        in_use: &[
            Standard { value: "gnu11", name: "C11" },
            Standard { value: "gnu2x", name: "C23" },
            Standard { value: "c99", name: "C99" },
            Standard { value: "gnu89", name: "C89" },
        ],
    }),
    options_in_brief: " -O2",
    helper_options: GCC_HELPER_OPTIONS,
    smallest: "int main(void) { return 0; }\n",
    bug_warnings: GCC_BUG_WARNINGS,
    harmless_warnings: GCC_HARMLESS_WARNINGS,
    checks: Some(GCC_CHECKS),
    ..UNSAID
};

const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    compilers: &["g++", "c++", "clang++"],
    compile: &[GCC_OPTIONS, GCC_LINK_OPTIONS],
    standards: Some(Standards {
        option: "-std",
        preferred: &["gnu++17", "gnu++14", "gnu++11"],
        in_use: &[
            Standard { value: "gnu++17", name: "C++17" },
            Standard { value: "gnu++14", name: "C++14" },
            Standard { value: "gnu++20", name: "C++20" },
            Standard { value: "gnu++11", name: "C++11" },
            Standard { value: "gnu++23", name: "C++23" },
            Standard { value: "gnu++98", name: "C++98" },
        ],
    }),
    options_in_brief: " -O2",
    helper_options: GCC_HELPER_OPTIONS,
    smallest: "#include <iostream>\nint main() { std::cout << 1; }\n",
    bug_warnings: GCC_BUG_WARNINGS,
    harmless_warnings: GCC_HARMLESS_WARNINGS,
    checks: Some(GCC_CHECKS),
    ..UNSAID
};

/// Printing the interpreter's real path keeps a version manager's shim out of the figures.
const CHECK_PYTHON: &str = "import sys, traceback\n\
    try: compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')\n\
    except Exception as e: sys.exit(''.join(traceback.format_exception_only(type(e), e)))\n\
    print(sys.executable)";

const SHALLOW_PYTHON: &str = "import runpy, sys\n\
    sys.setrecursionlimit(100000)\n\
    sys.setrecursionlimit = lambda depth: None\n\
    runpy.run_path(sys.argv[1], run_name='__main__')";

const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py"],
    prepare: |text| if names_another_encoding(&text) { text } else { as_utf8(text) },
    compilers: &["python3", "python", "py"],
    compile: &[&["-I", "-Xutf8", "{flags}", "-c", CHECK_PYTHON, "{source}"]],
    import_path_variable: Some("PYTHONPATH"),
    // So that a generator's set of strings has the same order for the same seed.
    helper_environment: &[("PYTHONHASHSEED", "0")],
    bug_warnings: &["perhaps you missed a comma", "assertion is always true"],
    run: &["{printed}", "-B", "{flags}", "{source}"],
    starts_slowly: true,
    allowance: |_| 32 * MIB,
    uncaught: Some("Traceback (most recent call last)"),
    shallow_run: Some(ShallowRun {
        run: &["{printed}", "-B", "-c", SHALLOW_PYTHON, "{source}"],
        overflow: "RecursionError",
        room: "100,000 calls",
    }),
    recorded_run: Some(&[
        "{printed}",
        "-B",
        "-c",
        include_str!("../recorders/draws.py"),
        "{source}",
    ]),
    ..UNSAID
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

const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    prepare: as_utf8,
    entry: "Main",
    class_rule: Some(ClassRule {
        complaint: "is public, should be declared in a file named",
        rule: "judges need a class named Main, in no package",
        product: "class",
    }),
    compilers: &["javac"],
    compile: &[
        &["-J-XX:-UsePerfData", "-J-Duser.language=en", "-encoding", "UTF-8", "-Xlint:empty"],
        &["-cp", "{dir}", "-d", "{dir}", "{source}"],
    ],
    helper_options: &["-sourcepath", "."],
    smallest: "class Main { public static void main(String[] words) {} }",
    bug_warnings: &["[divzero]", "[empty]"],
    run: &["java", "-Xss256m", "{runtime}", "-cp", "{dir}", "{entry}"],
    time_factor: 2,
    starts_slowly: true,
    allowance: |limit| 88 * MIB + young_generation(limit),
    runtime_options: java_options,
    out_of_memory: Some("java.lang.OutOfMemoryError"),
    uncaught: Some("Exception in thread"),
    shallow_run: Some(ShallowRun {
        run: &["java", "-Xss32m", "{runtime}", "-cp", "{dir}", "{entry}"],
        overflow: "java.lang.StackOverflowError",
        room: "32 MiB of stack",
    }),
    ..UNSAID
};

/// A small young generation is collected so often that it can double the CPU time.
fn young_generation(limit: u64) -> u64 {
    (limit / 4).max(8 * MIB)
}

fn java_options(limit: u64) -> Vec<String> {
    // A bounded heap makes Java collect its garbage before the judge would count it. The old
    // generation alone has room for an array as large as the limit.
    let young = young_generation(limit) / MIB;
    let heap = limit / MIB + 8 + young;
    let fixed = [
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-Duser.language=en",
        "-Duser.country=US",
        "-Dfile.encoding=UTF-8",
        "-Dstdout.encoding=UTF-8",
        "-Dstderr.encoding=UTF-8",
        "-DONLINE_JUDGE=true",
    ];
    let sizes = [format!("-Xmn{young}m"), format!("-Xmx{heap}m")];
    sizes.into_iter().chain(fixed.map(String::from)).collect()
}
