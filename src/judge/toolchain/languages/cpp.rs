//! C++.

use super::gcc::*;
use super::{Language, Standard, Standards, UNSAID};
use crate::runner::host::GCC_LINK_OPTIONS;

pub const CPP: Language = Language {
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
