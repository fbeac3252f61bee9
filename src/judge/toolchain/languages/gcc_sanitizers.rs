//! How C and C++ are built with sanitizers. A finding may come with an AC, so it must be a true one.

use super::language::{Sanitizers, Words};
use super::sanitizer;

pub const EPILOGUE: (&str, &str) =
    ("sanitized/judge_epilogue.h", include_str!("sanitized/epilogue.h"));
pub const LIBRARY_CHECKS: (&str, &str) =
    ("sanitized/debug/debug.h", include_str!("sanitized/debug.h"));
pub const LIBCXX_CHECKS: (&str, &str) =
    ("sanitized/__assertion_handler", include_str!("sanitized/assertion_handler.h"));
pub const INDEX_AT_END: (&str, &str) =
    ("sanitized/judge_index_at_end.h", include_str!("sanitized/index_at_end.h"));

/// Unset variables are not filled with a pattern, since that makes a large local array very slow.
const COMMON: Words = &[
    "-Og",
    "-I",
    "{dir}/sanitized",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
    // A program that replaces `operator new` may leave out the sized `operator delete`. The usual one
    // then calls the program's own, but AddressSanitizer's does not.
    "-fno-sized-deallocation",
];

/// These fire on habits that work on every judge, such as a shifted negative number, an array of
/// length 0, an unaligned read, `&v[0]` of an empty vector, or a `bool` that `memset` filled. A null
/// pointer that is really used still crashes, and is reported then.
const NOT_THE_HABITS: &str =
    "-fno-sanitize=shift-base,vla-bound,alignment,nonnull-attribute,null,bool,enum,vptr";

const WITH_LIBRARY: Words = &[
    "-g1",
    "-fsanitize=address,undefined",
    NOT_THE_HABITS,
    "-fno-sanitize-recover=all",
    // A hash often overflows, and must not hide the bad index that comes after it.
    "-fsanitize-recover=signed-integer-overflow,shift-exponent",
    "-fno-omit-frame-pointer",
    "-fno-common",
];

/// Loaded at a random address, a program may land on AddressSanitizer's heap and fail to start.
const FIXED_ADDRESS: Words = if cfg!(target_os = "linux") { &["-no-pie"] } else { &[] };

/// Under `-Og`, clang reads each variable once more at its end, even an array of length 0. Where it
/// inlines, it merges the library's assertions and loses their lines. GCC refuses the last option.
const FOR_CLANG: Words = &["-O1", "-fno-inline", "-Qunused-arguments"];

/// Where this linker is installed, it takes a tenth off the build.
#[cfg(target_os = "linux")]
const QUICK_LINKER: Words = &["-fuse-ld=gold"];

/// MinGW, and GCC on macOS, have no sanitizer library. With `-Wp`, the compiler proper makes the checks
/// but the linker is not asked for that library, and the epilogue stands in for it.
const WITHOUT_LIBRARY: Words = &[
    "-DJUDGE_HAS_NO_SANITIZER_LIBRARY",
    "-Wp,-fsanitize=bounds",
    "-Wp,-fsanitize=signed-integer-overflow",
    "-Wp,-fsanitize=integer-divide-by-zero",
    "-Wp,-fsanitize=shift",
    "-Wp,-fsanitize=return",
];

/// With this option a check crashes the program and says nothing, so it gives no line.
pub const TRAP: &str = "-fsanitize-undefined-trap-on-error";
const TRAPPING: Words = &["-fsanitize=undefined", NOT_THE_HABITS, TRAP];

/// The first of these that the compiler takes is used.
const OPTIONS: &[&[Words]] = &[
    &[COMMON, WITH_LIBRARY, FIXED_ADDRESS, FOR_CLANG],
    #[cfg(target_os = "linux")]
    &[COMMON, WITH_LIBRARY, FIXED_ADDRESS, QUICK_LINKER],
    #[cfg(target_os = "linux")]
    &[COMMON, WITH_LIBRARY, FIXED_ADDRESS],
    &[COMMON, WITH_LIBRARY],
    &[COMMON, WITHOUT_LIBRARY],
    &[COMMON, TRAPPING],
];

pub const SANITIZERS: Sanitizers = Sanitizers {
    options: OPTIONS,
    probe: "int main(void) { return 0; }",
    // A static program cannot load the sanitizers, and a stripped one has no lines.
    clashing_flags: &["-static", "--static", "-static-pie", "-s", "-Wl,-s"],
    prepare: drop_optimizing_pragmas,
    // Some sources include themselves.
    epilogue: "\n\n#if __INCLUDE_LEVEL__ == 0\n#include <judge_epilogue.h>\n#endif\n",
    environment: &[
        (
            "ASAN_OPTIONS",
            "detect_leaks=0:handle_abort=1:allocator_may_return_null=1:allow_addr2line=1:\
             alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:verify_asan_link_order=0",
        ),
        ("UBSAN_OPTIONS", "print_stacktrace=1"),
        // Without this, macOS warns at every start.
        ("MallocNanoZone", "0"),
    ],
    reports: sanitizer::of_sanitizers,
};

/// Such a pragma makes a sanitized build three times as slow to compile. One that makes overflow wrap
/// stays, and so does one whose line may share a comment with other lines.
fn drop_optimizing_pragmas(text: &mut [u8]) {
    for line in text.split_mut(|&byte| byte == b'\n') {
        let words = String::from_utf8_lossy(line);
        let is_needed = ["wrapv", "overflow", "*", "\\"].iter().any(|part| words.contains(part));
        if words.trim_start().starts_with("#pragma GCC optimize") && !is_needed {
            line.fill(b' ');
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_pragma_that_changes_nothing_but_speed_is_dropped() {
        let kept = "\n#pragma GCC optimize(\"wrapv\")\n#pragma GCC target(\"avx2\")\n#pragma GCC optimize(2) */\n";
        let mut text = format!(" #pragma GCC optimize(3){kept}").into_bytes();
        drop_optimizing_pragmas(&mut text);
        assert_eq!(String::from_utf8(text).unwrap(), " ".repeat(24) + kept);
    }
}
