//! A Python program is forked for each input of a search, and nobody can tell but by the speed.
#![cfg(target_os = "linux")]

use crate::common::*;

const GENERATOR: &str = "from random import *\nprint(randint(1, 10**6))";
const ECHO: &str = "print(input())";
/// Only the fork server gives the script a caller.
const IS_FORKED: &str = "bool(__import__('sys')._getframe().f_back)";

fn with(attempt: &str, reference: &str) -> Option<Folder> {
    let folder = Folder::new();
    folder.write("gen.py", GENERATOR);
    folder.write("a.py", attempt);
    folder.write("brute.py", reference);
    can_build("a.py").then_some(folder)
}

fn stress(folder: &Folder) -> assert_cmd::Command {
    folder.judge(&["stress", "a.py", "--seed=1", "--seconds=1", "--no-save"])
}

#[test]
fn each_run_starts_clean_in_a_folder_of_its_own() {
    let Some(folder) = with("", ECHO) else { return };
    let attempt = format!(
        "import heapq, os\nis_clean = not hasattr(heapq, 'mark') and not os.listdir() and 'MARK' not in os.environ\n\
         heapq.mark = os.environ['MARK'] = 'x'\nopen('litter', 'w')\n\
         print({IS_FORKED}, is_clean, file=open({:?}, 'a'))\n{ECHO}",
        folder.path("log")
    );
    folder.write("a.py", attempt);
    earns("AC", &mut stress(&folder));
    let log = read(folder.path("log"));
    assert_has(&log, "True True\nTrue True\n");
    assert!(log.ends_with("False True\n") && !log.contains(" False"), "{log}");
}

#[test]
fn a_failure_counts_only_if_an_ordinary_run_repeats_it() {
    for only_in_a_fork in ["print(0)", "exit(1)", "__import__('time').sleep(60)"] {
        let Some(folder) = with(&format!("if {IS_FORKED}: {only_in_a_fork}\n{ECHO}"), ECHO) else {
            return;
        };
        earns("AC", &mut stress(&folder));
    }
}

#[test]
fn what_a_helper_leaves_for_its_end_is_still_written() {
    for reference in [
        "out = open(1, 'w')\nout.write(input())",
        "import sys\nsys.stdout = open('answer.txt', 'w')\nprint(input())",
        "import atexit\natexit.register(print, input())",
        "import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.01), print(input()))).start()",
        "class Late:\n    def __del__(self): print(self.line)\nlate = Late()\nlate.line = input()",
        "import sys\nprint(input())\nsys.exit()",
    ] {
        let Some(folder) = with(ECHO, reference) else { return };
        earns("AC", &mut stress(&folder));
    }
}

#[test]
fn a_users_module_wins_over_one_of_pythons_with_its_name() {
    let Some(folder) = with(ECHO, "import heapq\nprint(getattr(heapq, 'read', str)())") else {
        return;
    };
    folder.write("heapq.py", "read = input");
    earns("AC", &mut stress(&folder));
}

/// Lists the state of each process whose command line names the folder.
fn states_in(folder: &Folder) -> Vec<char> {
    let state = |process: std::path::PathBuf| {
        let words = std::fs::read(process.join("cmdline")).ok()?;
        let stat = std::fs::read_to_string(process.join("stat")).ok()?;
        let is_ours = String::from_utf8_lossy(&words).contains(&folder.path("tmp"));
        stat.rsplit(") ").next()?.chars().next().filter(|_| is_ours)
    };
    list("/proc").into_iter().filter_map(state).collect()
}

#[test]
fn the_servers_stop_and_end_with_the_judge() {
    use std::os::unix::process::CommandExt;

    for ending in ["INT", "KILL"] {
        let Some(folder) = with("", ECHO) else { return };
        folder.write(
            "a.py",
            format!("import time\nopen({:?}, 'w')\ntime.sleep(600)", folder.path("begun")),
        );
        folder.write("tmp/keep", "");
        let mut judge = process(JUDGE);
        judge.args(["stress", "a.py", "--time-limit=600"]).env("TMPDIR", folder.path("tmp"));
        judge.current_dir(&folder.0).process_group(0).stdout(std::process::Stdio::null());
        let mut judge = judge.spawn().unwrap();
        let id = judge.id().to_string();
        let send = |signal: &str| {
            program("sh").args(["-c", r#"kill -s "$0" "$1""#, signal, &id]).assert().success();
        };
        assert!(eventually(|| folder.0.join("begun").exists()));
        send("TSTP");
        assert!(eventually(|| states_in(&folder) == ['T'; 4]), "{:?}", states_in(&folder));
        send("CONT");
        assert!(eventually(|| !states_in(&folder).contains(&'T')));
        send(ending);
        judge.wait().unwrap();
        assert!(eventually(|| states_in(&folder).is_empty()), "{ending}");
    }
}
