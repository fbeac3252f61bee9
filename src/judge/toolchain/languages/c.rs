//! C.

use super::gcc;
use super::gcc_sanitizers::EPILOGUE;
use super::language::{Language, Standard, Standards};

pub const C: Language = Language {
    name: "C",
    extensions: &["c"],
    compilers: &["gcc", "cc", "clang"],
    compiler_variable: Some("CC"),
    supplied: &[gcc::RECORDER, EPILOGUE],
    compile: &[
        gcc::OPTIONS,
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
    ],
    as_helper: &["-idirafter.", "-xc", "-", "-xnone"],
    standards: Some(Standards {
        preferred: &["gnu11"],
        in_use: &[
            Standard { value: "gnu11", name: "C11" },
            Standard { value: "gnu2x", name: "C23" },
            Standard { value: "c99", name: "C99" },
            Standard { value: "gnu89", name: "C89" },
        ],
        oldest_and_newest: &["gnu89", "gnu2x"],
        ..gcc::STANDARDS
    }),
    smallest: "int main(void) { return 0; }\n",
    ..gcc::SHARED
};
