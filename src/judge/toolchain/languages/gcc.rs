//! What C and C++ share: the options and the warnings of GCC and clang.

use super::gcc_sanitizers::{SANITIZERS, TRAP};
use super::language::{CachePolicy, DEFAULTS, Language, Recorder, Standards, Syntax, Words};
use crate::runner::host::GCC_LINK_OPTIONS;

/// `char` is unsigned on ARM Linux, and signed on the judges.
pub const OPTIONS: Words =
    &["-O2", "-Wall", "-Wempty-body", "-DONLINE_JUDGE", "-fsigned-char", "{includes}"];

#[rustfmt::skip]
const HARMLESS_FLAGS: Words = &[
    "-W", "-w", "-pedantic", "-fdiagnostics", "-fmax-errors", "-g", "-fsanitize", "-fno-sanitize",
    "-fno-omit-frame-pointer", "-fstack-protector", "-O0", "-O1", "-O2", "-O3", "-Og", "-Os", "-I", "-iquote",
    "-isystem", "-lm", "-pipe", "-pthread", "-s",
];

pub const SHARED: Language = Language {
    syntax: Syntax { file_calls: &["freopen", "fopen", "fstream"], ..DEFAULTS.syntax },
    compile: &[OPTIONS],
    make_program: &[&["-o", "{program}", "-lm", "-MD", "-MF", "{inputs}"], GCC_LINK_OPTIONS],
    as_attempt: &["{source}"],
    judges_flags: &["-std="],
    harmless_flags: HARMLESS_FLAGS,
    has_preprocessor: true,
    cache_policy: Some(CACHE_POLICY),
    options_in_brief: " -O2",
    missing_import: &[("error: ", ": No such file"), ("error: '", "' file not found")],
    bug_warnings: BUG_WARNINGS,
    noisy_warnings: NOISY_WARNINGS,
    processor_options: like_x86,
    harmless_warnings: HARMLESS_WARNINGS,
    sanitizers: Some(SANITIZERS),
    recorder: Some(RECORDING),
    seeding_example: "srand(atoi(argv[argc - 1]));",
    ..DEFAULTS
};

pub const RECORDING: Recorder = Recorder {
    // The recorder tells places apart by their callers' frames, and an unrolled loop would be several.
    compile: &[
        "-include",
        "{dir}/recorder/draws.h",
        "-fno-omit-frame-pointer",
        "-fno-unroll-loops",
    ],
    run: DEFAULTS.run,
    wrapped_header: None,
    unrecorded_libraries: &[],
};

pub const RECORDER: (&str, &str) = ("recorder/draws.h", include_str!("../recorders/draws.h"));

pub const STANDARDS: Standards = Standards {
    option: "-std",
    preferred: &[],
    in_use: &[],
    oldest_and_newest: &[],
    check_syntax: &["-fsyntax-only"],
    plain_slips: &[
        "error: expected",
        "error: stray",
        "error: extended character",
        "error: unexpected character",
        "missing terminating",
        "No such file",
        "file not found",
        "undefined reference",
    ],
    changing_words: "<=> [[ ]< alignas alignof asm bool char8_t co_ concept consteval constexpr \
        constinit decltype enum false inline noexcept nullptr requires restrict static_assert \
        template this thread_local true typeof",
    unknown_name: &[
        ("error: '", "' was not declared"),
        ("error: '", "' undeclared"),
        ("error: '", "' is not a member"),
        ("undeclared identifier '", "'"),
        ("member named '", "'"),
    ],
};

const CACHE_POLICY: CachePolicy = CachePolicy {
    version: &["--version"],
    variables: &[
        "LIBRARY_PATH",
        "LD_RUN_PATH",
        "COMPILER_PATH",
        "GCC_EXEC_PREFIX",
        "CCC_OVERRIDE_OPTIONS",
        "SDKROOT",
        "MACOSX_DEPLOYMENT_TARGET",
    ],
    is_plain_flag,
    unlisted_reads: &["incbin"],
};

/// Online judges run on x86. There a division by zero crashes, and a multiplication is rounded before
/// it is added. A build with sanitizers finds that division anyway, and must not trap without a word.
fn like_x86(processor: &str, is_sanitized: bool) -> Words {
    match (processor, is_sanitized) {
        ("x86_64" | "x86", _) => &[],
        (_, true) => &["-ffp-contract=off"],
        (_, false) => &["-ffp-contract=off", "-fsanitize=integer-divide-by-zero", TRAP],
    }
}

fn is_plain_flag(flag: &str) -> bool {
    let starts_with_any = |starts: Words| starts.iter().any(|start| flag.starts_with(start));
    let may_name_a_file = flag.contains(['/', '\\', '.'])
        || starts_with_any(&[
            "-Wl,",
            "-Wp,",
            "-Wa,",
            "-fprofile",
            "-fauto-profile",
            "-fplugin",
            "-fmodule",
        ]);
    let tunes = starts_with_any(&["-O", "-W", "-f", "-g", "-m", "-std", "-static", "-pedantic"]);
    starts_with_any(&["-D", "-U"])
        || (flag.starts_with("-I") && flag != "-I")
        || matches!(flag, "-w" | "-lm" | "-pthread")
        || (tunes && !may_name_a_file)
}

/// These come even with an AC, so right programs must hardly ever get one. They were chosen by compiling
/// 600 public solutions to CSES and Kattis problems with GCC 12. Warnings that several of those got, such
/// as that of misleading indentation, were left out. Try a new one in the same way.
const BUG_WARNINGS: Words = &[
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
    // These go by their words, since -Wparentheses also has idioms such as l+r>>1.
    "around comparison in operand",
    "used as truth value",
    "comparisons like",
    "& has lower precedence",
    "| has lower precedence",
    "^ has lower precedence",
    "an assignment as a condition",
    "-Wbool-operation",
    "-Wint-in-bool-context",
    "-Wlogical-not-parentheses",
    "-Wmultichar",
    "-Wmultistatement-macros",
    "-Wshift-overflow",
    "-Wsizeof-pointer-div",
    "-Wunused-comparison",
    "-Wunused-value",
];

const NOISY_WARNINGS: Words = &[
    "-Wchar-subscripts",
    "-Wcomment",
    "-Wdangling-else",
    "-Wmisleading-indentation",
    "-Wreorder",
    "-Wsign-compare",
    "-Wunknown-pragmas",
    "-Wunused-but-set",
    "-Wunused-const",
    "-Wunused-function",
    "-Wunused-local",
    "-Wunused-result",
    "-Wunused-variable",
    "-op-parentheses]",
    "' inside '",
    "' within '",
    "around arithmetic",
    "around '+' in operand",
    "around '-' in operand",
];

const HARMLESS_WARNINGS: &[Words] = &[
    // This is while (flow = augment()).
    &["used as truth value", "while"],
    &["an assignment as a condition", "while"],
    // These come from printf("%d", v.size()), scanf("%s", &text), and %lld for an int64_t.
    &["int', but argument", "size_t"],
    &["'%d'", "has type 'long unsigned int'"],
    &["type 'int' but", "'unsigned long')"],
    &["char (*)["],
    &["type 'long long unsigned int", "has type 'uint64_t"],
    &["type 'long long", "has type 'int64_t"],
    &["type 'unsigned long long", "has type 'uint64_t"],
    // An old MinGW warns of %lld, which every current Windows understands.
    &["unknown conversion type character 'l'"],
    // Old C has a bare main().
    &["return type defaults to"],
    &["around empty body in an 'else'"],
];
