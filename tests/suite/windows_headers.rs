//! Turns the judge's declarations of Windows' types, constants and functions into C, and has the
//! cross compiler hold them against MinGW's headers.

use crate::common::*;

/// The C spelling of a Rust type.
fn in_c(rust: &str) -> String {
    if let Some((element, count)) = rust.strip_prefix('[').and_then(|array| array.split_once("; "))
    {
        return format!("{}[{}", in_c(element), count.replace("ROOM", "1"));
    }
    match (rust.strip_prefix("*mut "), rust.strip_prefix("*const ")) {
        (Some(target), _) => format!("{} *", target.replace("c_void", "void")),
        (_, Some(target)) => format!("const {target} *"),
        _ => match rust {
            "i32" | "i64" | "u16" | "u32" | "u64" => {
                format!("{}int{}_t", rust[..1].replace('i', ""), &rust[1..])
            }
            "usize" => "size_t".into(),
            _ => rust.into(),
        },
    }
}

/// The names and types in `a: A, b: B`.
fn members(list: &str) -> impl Iterator<Item = (&str, String)> {
    list.split(',')
        .filter_map(|member| member.split_once(':'))
        .map(|(name, rust)| (name.trim(), in_c(rust.trim())))
}

fn same(a: String, b: String) -> String {
    format!("_Static_assert({a} == {b}, \"\");\n")
}

/// C for the declaration that starts `text`, if one does.
fn check(text: &str) -> Option<String> {
    let (keyword, rest) = text.split_once(' ')?;
    let name = rest.split([':', ' ', '(', '<']).next()?;
    let statement = rest.split(';').next()?;
    let pointer_to_function = |name: &str, value: &str| {
        let (parameters, result) = statement.split_once('(')?.1.split_once(") -> ")?;
        let types: Vec<String> = members(parameters).map(|(_, c)| c).collect();
        let types = if types.is_empty() { "void".into() } else { types.join(", ") };
        Some(format!("{result} (WINAPI *check_{name})({types}) = {value};\n"))
    };
    match keyword {
        "const" => {
            Some(same(format!("(DWORD){name}"), statement.split_once("= ")?.1.replace('_', "")))
        }
        "type" if statement.contains("fn(") => pointer_to_function(name, &format!("({name})0")),
        "type" => Some(same(
            format!("sizeof({name})"),
            format!("sizeof({})", in_c(statement.split_once("= ")?.1)),
        )),
        "fn" => pointer_to_function(name, name),
        "struct" => {
            let body = rest.split_once('{')?.1.split('}').next()?;
            let fields: String =
                members(body).map(|(field, c)| format!("__typeof__({c}) {field}; ")).collect();
            let mut c = format!("typedef struct {{ {fields}}} our_{name};\n");
            c += &same(format!("sizeof({name})"), format!("sizeof(our_{name})"));
            for (field, _) in members(body) {
                c += &same(
                    format!("offsetof({name}, {field})"),
                    format!("offsetof(our_{name}, {field})"),
                );
                c += &same(
                    format!("sizeof((({name} *)0)->{field})"),
                    format!("sizeof(((our_{name} *)0)->{field})"),
                );
            }
            Some(c)
        }
        _ => None,
    }
}

#[test]
#[ignore = "needs the MinGW cross compiler; run by .ci/windows"]
fn the_declarations_match_mingws_headers() {
    let host = |file: &str| read(repo("src/judge/runner/host/windows").join(file));
    let sys = host("sys.rs");
    let (declarations, _) = sys.split_once("\nfn ").unwrap();
    let exceptions = host("exceptions.rs");
    let (codes, _) = exceptions.split_once("\npub fn ").unwrap();
    let rust = format!("{declarations}{codes}")
        .replace("pub ", "")
        .replace("safe fn", "fn")
        .replace("    ", "");
    let checks: Vec<String> =
        rust.match_indices('\n').filter_map(|(at, _)| check(&rust[at + 1..])).collect();
    let declared = ["const", "type", "fn", "struct"]
        .map(|keyword| rust.matches(&format!("\n{keyword} ")).count());
    assert!(checks.len() == declared.iter().sum() && !declared.contains(&0), "{declared:?}");

    let headers = "#define WIN32_NO_STATUS\n#include <windows.h>\n#undef WIN32_NO_STATUS\n#include <ntstatus.h>\n\
        typedef LONG NTSTATUS;\n#include <psapi.h>\n#include <stddef.h>\n#include <stdint.h>\n";
    let folder = Folder::new();
    let file = folder.write("check.c", format!("{headers}{}", checks.concat()));
    program("x86_64-w64-mingw32-gcc")
        .args(["-Wall", "-Wextra", "-Werror", "-fsyntax-only", &file])
        .assert()
        .success();
}
