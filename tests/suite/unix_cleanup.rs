//! No process and no file outlives the judge, however it ends.
#![cfg(unix)]

use crate::common::*;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// Leaves files and a child with no output, notes both process ids, and then does `ending`.
fn littering(folder: &Folder, ending: &str) -> String {
    let source = format!(
        r#"#include <stdio.h>
        #include <stdlib.h>
        #include <sys/stat.h>
        #include <unistd.h>
        int main(void) {{
            int child = fork();
            if (child == 0) {{ close(1); close(2); sleep(120); return 0; }}
            mkdir("locked", 0700); fopen("locked/litter", "w"); chmod("locked", 0);
            FILE *pids = fopen("{}", "a");
            fprintf(pids, "%d %d\n", getpid(), child); fclose(pids);
            {ending};
        }}"#,
        folder.path("pids")
    );
    std::fs::create_dir_all(folder.path("tmp")).unwrap();
    folder.write("source/a.c", source)
}

fn kill(signal: &str, pid: &str) -> bool {
    let script = ["-c", r#"kill -s "$0" "$1""#, signal, pid];
    Command::new("sh").args(script).output().unwrap().status.success()
}

#[track_caller]
fn assert_nothing_left(folder: &Folder) {
    let pids = read(folder.path("pids"));
    assert!(!pids.is_empty());
    for pid in pids.split_whitespace() {
        // On macOS it is launchd that reaps an orphan, a moment later.
        let gone = || !kill("0", pid);
        assert!(gone() || cfg!(target_os = "macos") && eventually(gone), "process {pid} is alive");
    }
    assert_eq!(list(folder.path("tmp")).len(), 0);
    assert_eq!(list(folder.path("source")).len(), 1);
}

fn start(folder: &Folder, args: &[&str]) -> Child {
    let mut judge = process(JUDGE);
    judge
        .args(args)
        .env("TMPDIR", folder.path("tmp"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    judge.spawn().unwrap()
}

fn interrupt(folder: &Folder, judge: Child, signal: &str) -> std::process::Output {
    let started = || std::fs::read(folder.path("pids")).is_ok_and(|pids| pids.ends_with(b"\n"));
    assert!(eventually(started) && kill(signal, &judge.id().to_string()));
    judge.wait_with_output().unwrap()
}

#[test]
fn after_any_verdict() {
    for (verdict, ending) in [("AC", r#"puts("ok")"#), ("RE", "abort()"), ("TLE", "for (;;)")] {
        let folder = Folder::new();
        let args = ["test", &folder.one_case(), &littering(&folder, ending), "--time-limit", "0.5"];
        earns(
            verdict,
            judge(&args).env("TMPDIR", folder.path("tmp")).current_dir(folder.path("source")),
        );
        assert_nothing_left(&folder);
    }
}

#[test]
fn after_a_terminating_signal() {
    for (signal, number) in [("INT", 2), ("QUIT", 3), ("TERM", 15)] {
        let folder = Folder::new();
        let judge =
            start(&folder, &["test", "lanqiao", &littering(&folder, "pause()"), "--time-limit=60"]);
        let run = interrupt(&folder, judge, signal);
        assert_eq!(run.status.signal(), Some(number));
        assert_eq!(String::from_utf8(run.stdout).unwrap().lines().count(), 1, "no verdict is due");
        assert_nothing_left(&folder);
    }
}

#[test]
fn after_a_signal_during_a_sweep_which_says_how_far_it_got() {
    let folder = Folder::new();
    littering(&folder, "");
    let script =
        r#"read t; [ $t -gt 999 ] && echo $$ >> "$1" && sleep 120; { echo $t; cat; } | "$0""#;
    let args = ["stress", "hdu2514", "--all", "--time-limit=60", "--", "sh", "-c", script, HDU2514];
    let judge = start(&folder, &[&args[..], &[&folder.path("pids")]].concat());
    let report = String::from_utf8(interrupt(&folder, judge, "INT").stdout).unwrap();
    assert!(report.lines().last().unwrap().starts_with("Stopped early: "), "{report}");
    assert_has(&report, " of 43,046,721 boards passed; the rest are unchecked");
    assert_nothing_left(&folder);
}

#[test]
fn after_a_signal_while_shrinking_which_still_reports_and_keeps_the_failure() {
    let folder = Folder::new();
    littering(&folder, "");
    // Seed 100 fails, and the first shorter input hangs.
    folder.tool("gen", "[ $1 -lt 105 ] && echo $1 || echo 5");
    let script = r#"read n; [ $n = 5 ] && echo $$ >> "$0" && sleep 120; exit 1"#;
    let args = [
        "stress",
        &folder.path("gen"),
        "--seed=100",
        "--time-limit=60",
        "--",
        "sh",
        "-c",
        script,
        &folder.path("pids"),
    ];
    let report =
        String::from_utf8(interrupt(&folder, start(&folder, &args), "INT").stdout).unwrap();
    assert_has(&report, "Runtime error: seed 100\n");
    assert_eq!(read(saved_input(&report)), "100\n");
    assert_has(&report, "\nRE on an input of 1 number\n");
    assert_nothing_left(&folder);
}

#[test]
fn after_its_own_output_is_closed() {
    let folder = Folder::new();
    let source = littering(&folder, "");
    let (built, gate) = (folder.path("built"), folder.path("gate"));
    program("gcc").args(["-w", &source, "-o", &built]).assert().success();
    let script = r#"until [ -e "$1" ]; do sleep 0.05; done; cd "$1.d" && "$0"; chmod 700 locked"#;
    folder.write("gate.d/keep", "");
    let mut judge = start(
        &folder,
        &["test", "hdu2514", "--time-limit=60", "--", "sh", "-c", script, &built, &gate],
    );
    drop(judge.stdout.take());
    folder.write("gate", "");
    let run = judge.wait_with_output().unwrap();
    assert_eq!((run.status.code(), run.stderr), (Some(2), vec![]));
    assert_nothing_left(&folder);
}

#[test]
fn two_judges_at_once_do_not_meet() {
    let folder = Folder::new();
    let right = folder.write("tmp/right/a.c", read(repo("src/solutions/hdu2514.c")));
    let wrong = folder.write("tmp/wrong/a.c", "int main(void) { return 0; }");
    let judges = [right, wrong].map(|file| start(&folder, &["test", "hdu2514", &file]));
    assert_eq!(
        judges.map(|judge| judge.wait_with_output().unwrap().status.code()),
        [Some(0), Some(1)]
    );
    assert_eq!(list(folder.path("tmp")).len(), 2);
}

#[test]
#[cfg(target_os = "linux")]
fn children_that_leave_the_group_do_not_pile_up_as_zombies() {
    let folder = Folder::new();
    (1..=30).for_each(|case| drop(folder.case(&case.to_string(), "", "ok")));
    // Leaves a child in a session of its own, and prints "ok" while the judge has few children.
    let source = r#"#include <stdio.h>
        #include <unistd.h>
        int main(void) {
            int children = 0, gate[2], parent;
            char path[99];
            pipe(gate);
            if (fork() == 0) return setsid() < 0;
            close(gate[1]), read(gate[0], path, 1);
            for (int pid = getpid() - 1; pid > getpid() - 3000; pid--) {
                sprintf(path, "/proc/%d/stat", pid);
                FILE *stat = fopen(path, "r");
                if (!stat) continue;
                children += fscanf(stat, "%*d %*s Z %d", &parent) == 1 && parent == getppid();
                fclose(stat);
            }
            puts(children < 5 ? "ok" : "zombies");
        }"#;
    earns("AC", &mut judge(&["test", &folder.path("cases"), &folder.write("a.c", source)]));
}

#[cfg(target_os = "linux")]
fn state(pid: &str) -> char {
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
    stat.rsplit(") ").next().unwrap().chars().next().unwrap_or('-')
}

/// Suspends the judge for longer than the wall limit, once the script has begun.
#[cfg(target_os = "linux")]
fn verdict_across_ctrl_z(script: &str) -> String {
    use std::os::unix::process::CommandExt;

    let folder = Folder::new();
    let (pids, resumed) = (folder.path("pids"), folder.path("resumed"));
    let script = format!(r#"echo $$ >> "$0"; {script}; echo ok"#);
    let mut command = process(JUDGE);
    command.args([
        "test",
        &folder.one_case(),
        "--time-limit=0.5",
        "--",
        "sh",
        "-c",
        &script,
        &pids,
        &resumed,
    ]);
    let judge = command.process_group(0).stdout(Stdio::piped()).spawn().unwrap();
    let id = judge.id().to_string();
    assert!(
        eventually(|| std::fs::read(&pids).is_ok_and(|pid| pid.ends_with(b"\n")))
            && kill("TSTP", &id)
    );
    // While a shell waits for vfork, it shows as D.
    let both_stop = eventually(|| state(&id) == 'T' && "TD".contains(state(read(&pids).trim())));
    std::thread::sleep(Duration::from_secs(3));
    assert!(kill("CONT", &id) && both_stop);
    std::thread::sleep(Duration::from_millis(100));
    folder.write("resumed", "");
    String::from_utf8(judge.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_z_stops_the_attempt_too_and_changes_no_verdict() {
    assert_has(&verdict_across_ctrl_z(r#"until [ -e "$1" ]; do sleep 0.05; done"#), "\nAC ");
    assert_has(&verdict_across_ctrl_z("sleep 2.9"), "\nTLE ");
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_z_hides_no_sleep_that_the_samples_miss() {
    // No sample sees this one asleep, yet its sleep runs out while it is stopped.
    let sleeps_unseen = r#"sleep 2.9 & until [ -e "$1" ]; do :; done; wait"#;
    assert_has(&verdict_across_ctrl_z(sleeps_unseen), "\nTLE ");
}
