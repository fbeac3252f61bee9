//! `judge solution FILE`: a source with its library written in.

use crate::common::*;
use predicates::str::contains;

const USES_LIBRARY: &str = r#"// judge: --include "我的 lib" --flags -DLOCAL
#include <stdio.h>
#if __has_include(<tools/all>)
#include <tools/all>
#define END K
#endif
#include "tools/o.h"
#ifdef LOCAL
#include "debug.h"
#endif
/*
#include <tools/all>
*/
int main(void) {
    int twice = 0;
#include "step.h"
#include "step.h"
    puts(twice == 2 ? O END : "no");
}
"#;

fn with_library() -> Folder {
    let folder = Folder::new();
    for (file, text) in [
        ("tools/all", "#pragma GCC system_header\n#include <tools/o.h>\n#include \"k.h\""),
        (
            "tools/o.h",
            "\u{feff}#pragma once\r\n#include <stdio.h>\r\nint only_once = 1;\r\n#define O \"o\"\r\n",
        ),
        ("tools/k.h", "#ifndef K\n#include \"o.h\"\n#define K \"k\" // with no line end\n#endif"),
        ("step.h", "twice++;"),
        ("debug.h", "int for_debugging;\n"),
    ] {
        folder.write(&format!("{LIBRARY}/{file}"), text);
    }
    folder
}

/// MinGW cannot read a path with Chinese in it.
const LIBRARY: &str = if cfg!(windows) { "my lib" } else { "我的 lib" };

#[test]
fn the_result_is_accepted_without_the_library() {
    if !can_build("a.c") {
        return;
    }
    let folder = with_library();
    let file = folder.write("a.c", USES_LIBRARY.replace("我的 lib", LIBRARY));
    let report = earns("AC", &mut judge(&["test", &folder.one_case(), &file]));
    assert_has(&report, "run: judge solution ");
    assert_has(&report, "a.c\n\nAC 1 of 1");

    let printed = judge(&["solution", &file]).assert().success().stderr("");
    let text = String::from_utf8(printed.get_output().stdout.clone()).unwrap();
    assert_has(&text, "#ifdef LOCAL\n#include \"debug.h\"\n#endif\n/*\n#include <tools/all>\n*/\n");
    assert_eq!(text.matches("#include <stdio.h>").count(), 2);
    assert_lacks(&text, "pragma once");
    let without_options = text.split_once('\n').unwrap().1;
    assert_lacks(&source_earns("AC", &[], "b.c", without_options), "judge solution");
}

#[test]
fn only_what_compiles_alone_is_printed() {
    if !can_build("a.c") {
        return;
    }
    let folder = with_library();
    let library = folder.path(LIBRARY);
    let solution = |source: &[u8]| judge(&["solution", &folder.write("a.c", source)]);
    let plain = b"#include <stdio.h> // \xb7\xbd\nint main(void) { }";
    solution(plain).assert().success().stdout(&plain[..]).stderr("");
    refuses(
        "does not compile as one file",
        &mut solution(b"int missing(void); int main(void) { return missing(); }"),
    );
    refuses("debug.h", solution(b"#include <debug.h>\nint main(void) { }").env("CPATH", &library));
    refuses("C or C++", &mut judge(&["solution", &folder.write("a.py", "")]));

    folder.write(&format!("{LIBRARY}/long.h"), "// A long comment.\n".repeat(4000));
    let mut long = solution(b"#include <long.h>\nint main(void) { }");
    long.args(["--include", &library]).assert().success().stderr(contains("over 64 KiB"));
}
