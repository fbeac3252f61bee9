//! What is particular to Windows.
#![cfg(windows)]

use crate::common::*;
use std::process::Stdio;

#[test]
fn crashes_are_named() {
    if !can_build("a.c") {
        return;
    }
    for (body, words) in [
        ("return *(volatile int *)0;", "access violation"),
        ("return 7 / zero;", "division by zero"),
        // Raised by hand: on a real overflow Wine mostly runs out of stack itself, and reports 0.
        ("RaiseException(STATUS_STACK_OVERFLOW, 0, 0, 0);", "stack overflow"),
    ] {
        let source =
            format!("#include <windows.h>\nvolatile int zero; int main(void) {{ {body} }}");
        assert_has(&source_earns("RE", &[], "a.c", source), words);
    }
}

#[test]
fn a_pause_does_not_hang_and_its_prompt_is_named() {
    if can_build("a.c") {
        let source = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { puts(\"ok\"); fflush(stdout); system(\"pause\"); }";
        assert_causes(&source_earns("WA", &[], "a.c", source), &["extra output"]);
    }
}

#[test]
fn spaces_and_chinese_work_in_every_path_and_nothing_is_left() {
    if !can_build("a.cpp") {
        return;
    }
    let folder = Folder::new();
    let temp = folder.path("临时 文件");
    std::fs::create_dir(&temp).unwrap();
    folder.write("题 目/数据 1.in", "");
    folder.write("题 目/数据 1.out", "ok");
    folder.write("工 具/yes.h", "#define YES 0\n");
    let checker = folder.write("工 具/检查.c", "#include <stdio.h>\n#include \"yes.h\"\nint main(int c, char **v) { return fgetc(fopen(v[2], \"r\")) == 'o' ? YES : 1; }");
    let source = folder.write(
        "我 的/答案.cpp",
        "#include <cstdio>\nint main() { fopen(\"litter\", \"w\"); puts(\"ok\"); }",
    );
    let mut test =
        judge(&["test", &folder.path("题 目"), &source, "--checker", &checker, "--flags=-DX"]);
    earns("AC", test.env("TMP", &temp).env("TEMP", &temp));
    assert!(list(&temp).is_empty());
}

#[test]
fn a_program_in_the_current_folder_is_found_as_cmd_finds_it() {
    let folder = Folder::new();
    std::fs::copy(LANQIAO, folder.path("mine.exe")).unwrap();
    for name in ["mine", "mine.exe", r".\mine.exe"] {
        earns("AC", &mut folder.judge(&["test", "lanqiao", "--", name]));
    }
}

#[test]
fn the_attempt_and_its_child_end_with_a_judge_that_is_killed() {
    let folder = Folder::new();
    let (started, mark) = (folder.path("started"), folder.path("mark"));
    let cases = folder.case("1", "leave append started x sleep 2 append mark child", "ok");
    let acts = ["obey-input", "sleep", "2", "append", "mark", "parent"];
    let mut judge = process(JUDGE);
    judge.args(["test", &cases, "--time-limit=10", "--", &actor()]).args(acts);
    let mut judge =
        judge.current_dir(&folder.0).env("TMP", &folder.0).stdout(Stdio::null()).spawn().unwrap();
    assert!(eventually(|| std::fs::exists(&started).unwrap()));
    judge.kill().unwrap();
    judge.wait().unwrap();
    std::thread::sleep(std::time::Duration::from_secs(3));
    assert!(!std::fs::exists(mark).unwrap());
}
