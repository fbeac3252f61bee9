//! C.

use super::gcc::*;
use super::{Language, Standard, Standards, UNSAID};
use crate::runner::host::GCC_LINK_OPTIONS;

pub const C: Language = Language {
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
