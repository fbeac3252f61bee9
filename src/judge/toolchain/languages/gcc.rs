//! What C and C++ share: the options and the warnings of GCC and clang.

use super::{Checks, Words};
use crate::toolchain::finding;

pub const GCC_OPTIONS: Words =
    &["-O2", "-Wall", "-Wempty-body", "-DONLINE_JUDGE", "{source}", "-o", "{program}", "-lm"];
pub const GCC_HELPER_OPTIONS: Words = &["-iquote.", "-idirafter."];

pub const GCC_BUG_WARNINGS: Words = &[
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

pub const GCC_HARMLESS_WARNINGS: &[Words] = &[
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

pub const GCC_CHECKS: Checks = Checks {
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
