//! C++.

use super::gcc;
use super::gcc_sanitizers::{EPILOGUE, INDEX_AT_END, LIBCXX_CHECKS, LIBRARY_CHECKS};
use super::language::{Language, Recorder, Standard, Standards};

const ALL_HEADERS: &str = include_str!("stdc++.h");

pub fn is_cpp_header(name: &str) -> bool {
    CPP.large_header == Some(name)
        || (!name.ends_with(".h") && ALL_HEADERS.contains(&format!("<{name}>")))
}

pub const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    compilers: &["g++", "c++", "clang++"],
    compiler_variable: Some("CXX"),
    supplied: &[
        gcc::RECORDER,
        EPILOGUE,
        LIBRARY_CHECKS,
        LIBCXX_CHECKS,
        INDEX_AT_END,
        ("recorder/testlib_draws.h", include_str!("../recorders/testlib_draws.h")),
        ("last-resort/bits/stdc++.h", ALL_HEADERS),
        // GCC reads this where the precompiled header beside it does not fit the program.
        ("precompiled/bits/stdc++.h", "#pragma GCC system_header\n#include_next <bits/stdc++.h>\n"),
    ],
    compile: &[
        gcc::OPTIONS,
        &["-idirafter", "{dir}/last-resort"],
        // Judges have GCC, which takes these. Clang does only when asked.
        &["-Wno-register", "-Wno-c++11-narrowing", "-D_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE"],
        &["-D_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION"],
        &["-D_LIBCPP_ENABLE_CXX17_REMOVED_BINDERS"],
    ],
    as_helper: &["-idirafter.", "-xc++", "-", "-xnone"],
    recorder: Some(Recorder {
        wrapped_header: Some(("testlib.h", "recorder/testlib_draws.h")),
        ..gcc::RECORDING
    }),
    large_header: Some("bits/stdc++.h"),
    standards: Some(Standards {
        preferred: &["gnu++17", "gnu++14", "gnu++11"],
        in_use: &[
            Standard { value: "gnu++17", name: "C++17" },
            Standard { value: "gnu++14", name: "C++14" },
            Standard { value: "gnu++20", name: "C++20" },
            Standard { value: "gnu++11", name: "C++11" },
            Standard { value: "gnu++23", name: "C++23" },
            Standard { value: "gnu++98", name: "C++98" },
        ],
        oldest_and_newest: &["gnu++11", "gnu++2b"],
        ..gcc::STANDARDS
    }),
    smallest: "#include <iostream>\nint main() { std::cout << 1; }\n",
    ..gcc::SHARED
};
