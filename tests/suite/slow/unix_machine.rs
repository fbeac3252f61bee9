//! Signals, limits and locales: the machine's trouble is never the attempt's.
#![cfg(unix)]

use crate::common::*;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

#[track_caller]
fn script_earns(verdict: &str, script: &str) -> String {
    let folder = Folder::new();
    earns(verdict, &mut judge(&["test", &folder.one_case(), "--", "sh", "-c", script]))
}

/// The judge, started by a shell after `setup`.
fn judge_after(setup: &str, args: &[&str]) -> assert_cmd::Command {
    let mut shell = program("sh");
    shell.args(["-c", &format!(r#"{setup}; exec "$0" "$@""#), JUDGE]).args(args);
    shell
}

const SPIN: &str = "#include <stdio.h>\n#include <time.h>\n\
    int main(void) { while (clock() < CLOCKS_PER_SEC * 0.3) {} puts(\"ok\"); }";

#[test]
fn signals_are_named() {
    assert_has(&script_earns("RE", "echo ok; kill -ABRT $$"), "SIGABRT");
    assert_has(&script_earns("RE", "echo ok; kill -KILL $$"), "SIGKILL");
}

#[test]
fn time_is_cpu_time() {
    let report = source_earns("AC", &[], "a.c", SPIN);
    assert!((300.0..600.0).contains(&figures(&report, " ms")[0]), "{report}");
    source_earns("TLE", &["--time-limit", "0.2"], "a.c", SPIN);
    assert!(figures(&script_earns("AC", "sleep 0.3; echo ok"), " ms")[0] < 200.0);
}

#[test]
#[cfg(target_os = "linux")]
fn waiting_for_a_cpu_is_not_the_attempts_fault() {
    if !has("taskset") {
        return;
    }
    let status = read("/proc/self/status");
    let allowed = status.split("Cpus_allowed_list:").nth(1).unwrap().trim_start();
    let core: String = allowed.chars().take_while(char::is_ascii_digit).collect();
    let busy = || {
        std::process::Command::new("taskset")
            .args(["-c", &core, "timeout", "15", "sh", "-c", "while :; do :; done"])
            .spawn()
            .unwrap()
    };
    let folder = Folder::new();
    let built = folder.path("spin");
    program("gcc").args([&folder.write("a.c", SPIN), "-o", &built]).assert().success();
    let rivals: Vec<_> = (0..8).map(|_| busy()).collect();
    let run = judge(&[
        "test",
        &folder.one_case(),
        "--time-limit=0.4",
        "--",
        "taskset",
        "-c",
        &core,
        &built,
    ])
    .assert();
    for mut rival in rivals {
        program("sh").args(["-c", "kill $0", &rival.id().to_string()]).output().unwrap();
        rival.wait().unwrap();
    }
    run.success();
}

#[test]
#[cfg(target_os = "linux")]
fn an_attempt_does_not_spin_for_ever_if_the_judge_is_killed() {
    let folder = Folder::new();
    let id_file = folder.path("id");
    // It spins only once the judge, which is its parent, can no longer stop it.
    let script = r#"while [ "$(ulimit -t)" = unlimited ] && [ $((tries += 1)) -lt 99 ]; do sleep 0.01; done
        echo $$ > "$0"; kill -KILL $PPID; while [ -e "$0" ]; do :; done"#;
    let mut test =
        judge(&["test", &folder.one_case(), "--time-limit=1", "--", "sh", "-c", script, &id_file]);
    test.env("TMPDIR", folder.path("")).assert().interrupted();
    let status = format!("/proc/{}/stat", read(&id_file).trim());
    let has_ended =
        || !std::fs::read_to_string(&status).is_ok_and(|status| status.contains(") R "));
    // A busy machine takes a while to give it the CPU time that ends it.
    assert!((0..4).any(|_| eventually(has_ended)));
}

#[test]
#[cfg(target_os = "linux")]
fn an_attempt_may_not_dump_core() {
    // Exactly 1, unless the hard limit forbids it.
    script_earns("AC", r"grep -qE 'core file size +(1 |0 +0 )' /proc/self/limits && echo ok");
}

#[test]
#[cfg(target_os = "linux")]
fn memory_counts_across_processes_and_after_the_main_thread() {
    let hog = |mib: u32, main: &str| {
        format!(
            "#include <pthread.h>\n#include <unistd.h>\nvolatile char memory[{mib} << 20];
            void *hog(void *none) {{
                usleep(50000);
                for (unsigned i = 0; i < sizeof memory; i += 1024) memory[i] = 1;
                pause();
            }}
            int main(void) {{ {main} }}"
        )
    };
    let options = ["--memory-limit=32", "--flags=-pthread"];
    source_earns("MLE", &options, "a.c", hog(16, "fork(), fork(), hog(0);"));
    let orphaned = hog(900, "pthread_t t; pthread_create(&t, 0, hog, 0); pthread_exit(0);");
    let report = source_earns("MLE", &options, "a.c", orphaned);
    assert!(figures(&report, " MiB")[0] < 800.0, "{report}");
}

#[test]
fn a_toolchain_that_cannot_work_is_an_error() {
    let folder = Folder::new();
    let path = folder.first_on_path();
    let test = |file: &str, source: &str| {
        let mut test = judge(&["test", "lanqiao", &folder.write(file, source)]);
        test.env("PATH", &path);
        test
    };
    folder.tool("rustc", "echo no toolchain >&2; exit 1");
    refuses("rustc does not work", &mut test("a.rs", ""));
    if can_build("a.java") {
        folder.tool("java", "echo java.lang.UnsupportedClassVersionError >&2; exit 1");
        let source = "class Main { public static void main(String[] a) {} }";
        gives_no_verdict("UnsupportedClassVersionError", &mut test("a.java", source));
    }
    earns("CE", &mut test("a.c", "#error No space left on device"));
    folder.tool("gcc", "echo 'error writing to x.s: No space left on device' >&2; exit 1");
    refuses("No space left on device", &mut test("a.c", ""));
}

#[test]
fn a_file_size_limit_is_an_error_and_leaves_no_half_case() {
    let folder = Folder::new();
    let large =
        folder.write("a.c", "char table[1 << 20] = {1}; int main(void) { return table[5]; }");
    refuses(
        "could not work on this machine",
        &mut judge_after("ulimit -f 400", &["test", "lanqiao", &large]),
    );
    let flood = ["test", "lanqiao", "--", &actor(), "flood", "1000000"];
    refuses("scratch file", &mut judge_after("ulimit -f 400", &flood));

    let saved = folder.path("saved");
    refuses("File too large", &mut judge_after("ulimit -f 0", &["cases", "hdu2514", &saved]));
    // The input fits in one block, and the answer does not.
    folder.tool("reference", "read -r line; yes | head -c 9000");
    let stress = [
        "stress",
        "echo",
        "--reference",
        &folder.path("reference"),
        "--save",
        &saved,
        "--",
        "true",
    ];
    gives_no_verdict("01-stress.out", &mut judge_after("ulimit -f 1", &stress));
    assert!(list(&saved).is_empty());
}

#[test]
fn the_users_locale_changes_no_verdict() {
    let java = r#"class Main { public static void main(String[] a) { System.out.printf("%.1f 中", 1.5); } }"#;
    let c = r#"#include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        int main(void) { if (strstr(getenv("LC_ALL"), "UTF-8") && !strstr(getenv("LC_ALL"), "de")) puts("1.5 中"); }"#;
    let python = "import os, sys\nif not sys.stdout.write_through and 'FORCE_COLOR' not in os.environ: print('1.5 中')";
    let folder = Folder::new();
    let cases = folder.case("1", "", "1.5 中");
    for (file, source) in [("a.java", java), ("a.py", python), ("a.c", c)] {
        for locale in ["C", "de_DE.UTF-8"].into_iter().filter(|_| can_build(file)) {
            let mut test = judge(&["test", &cases, &folder.write(file, source)]);
            test.env("LC_ALL", locale)
                .env("PYTHONIOENCODING", "ascii")
                .env("FORCE_COLOR", "1")
                .env("PYTHONUNBUFFERED", "1");
            earns("AC", test.env("JAVA_TOOL_OPTIONS", "-Duser.language=de"));
        }
    }
}

#[test]
fn what_the_search_cannot_examine_is_an_error() {
    let folder = Folder::new();
    let cases = folder.case("1", "", "");
    symlink("nowhere", folder.path("cases/more")).unwrap();
    refuses("more: No such file", &mut judge(&["test", &cases, "--", "cat"]));
    std::fs::remove_file(folder.path("cases/more")).unwrap();

    folder.case("data/secret/2", "", "fails");
    let set_mode =
        |mode| std::fs::set_permissions(folder.path("cases/data"), PermissionsExt::from_mode(mode));
    let is_root = std::fs::metadata(&cases).unwrap().uid() == 0;
    if is_root && !has("setpriv") {
        return;
    }
    let mut test = program(if is_root { "setpriv" } else { "env" });
    if is_root {
        test.arg("--bounding-set=-dac_override,-dac_read_search");
    }
    set_mode(0o644).unwrap();
    refuses("secret: Permission denied", test.args([JUDGE, "test", &cases, "--", "cat"]));
    set_mode(0o755).unwrap();
}

#[test]
fn a_folder_is_searched_once_however_it_is_linked() {
    let folder = Folder::new();
    for from in 0..25 {
        folder.case(&format!("f{from}/1"), "", "");
        for to in 0..25 {
            symlink(format!("../f{to}"), folder.path(&format!("cases/f{from}/link{to}"))).unwrap();
        }
    }
    let report = earns("AC", &mut judge(&["test", &folder.path("cases"), "--", "cat"]));
    assert_has(&report, "25 of 25");
    assert_lacks(&report, "link");
}

#[test]
#[cfg(target_os = "linux")]
fn a_crash_under_a_small_hard_limit_on_the_stack_names_that() {
    let folder = Folder::new();
    let deep = "int dive(int n) { volatile char pad[1000]; pad[0] = 0; return n ? dive(n - 1) + pad[0] : 0; }\n\
        int main(void) { return dive(100000); }";
    let test = |source: &str| {
        judge_after("ulimit -s 8192", &["test", &folder.one_case(), &folder.write("a.c", source)])
    };
    assert_has(&earns("RE", &mut test(deep)), "allows only 8 MiB of stack");
    assert_lacks(
        &earns("RE", &mut test("int main(void) { return *(volatile int *)0; }")),
        "of stack",
    );
}
