//! Java.

use super::language::{
    CachePolicy, ClassRule, DEFAULTS, Dialect, Language, ShallowRun, Syntax, as_utf8,
};
use crate::runner::limits::MIB;

pub const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    prepare: as_utf8,
    entry: "Main",
    class_rule: Some(ClassRule {
        complaint: "is public, should be declared in a file named",
        rule: "judges need a class named Main, in no package",
        extension: "class",
    }),
    syntax: Syntax {
        dialect: Dialect::Java,
        file_calls: &[
            "FileReader(",
            "FileWriter(",
            "FileInputStream(",
            "FileOutputStream(",
            "new File(",
        ],
        ..DEFAULTS.syntax
    },
    compilers: &["javac"],
    compile: &[
        // javac ends too soon to gain from its own optimising compiler.
        &["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"],
        &["-J-XX:-UsePerfData", "-J-Duser.language=en", "-encoding", "UTF-8", "-Xlint:empty"],
        &["-cp", "{dir}", "-sourcepath", "{import_path}", "-d", "{dir}", "{source}"],
    ],
    cache_policy: Some(CachePolicy {
        // This does not start the virtual machine.
        version: &["-J-Xinternalversion"],
        variables: &["JAVA_HOME", "JAVA_TOOL_OPTIONS", "JDK_JAVAC_OPTIONS", "_JAVA_OPTIONS"],
        is_plain_flag: |flag| matches!(flag, "-g" | "-nowarn") || flag.starts_with("--release="),
        unlisted_reads: &[],
    }),
    missing_import: &[
        ("symbol:   class ", "\n"),
        ("symbol:   variable ", "\n"),
        ("error: package ", " does not exist"),
    ],
    smallest: "class Main { public static void main(String[] words) {} }",
    bug_warnings: &["[divzero]", "[empty]"],
    run: &["java", "-Xss256m", "{runtime}", "-cp", "{dir}", "{entry}"],
    seeding_example: "new Random(Long.parseLong(args[args.length - 1]))",
    time_factor: 2,
    starts_slowly: true,
    allowance: |limit, _| 88 * MIB + young_generation(limit),
    runtime_options: java_options,
    out_of_memory: Some("java.lang.OutOfMemoryError"),
    uncaught: Some("Exception in thread"),
    shallow_run: Some(ShallowRun {
        run: &["java", "-Xss32m", "{runtime}", "-cp", "{dir}", "{entry}"],
        overflow: "java.lang.StackOverflowError",
        room: "32 MiB of stack",
    }),
    ..DEFAULTS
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
