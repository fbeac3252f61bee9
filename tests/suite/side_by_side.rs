//! Cases that run side by side give the report of cases that run in turn.

use crate::common::*;

/// The verdict and the name of each row, and then the last line.
fn outline(report: &str) -> Vec<String> {
    let rows = report.lines().filter(|line| line.ends_with(" MiB"));
    let rows = rows.map(|row| row.split_whitespace().take(2).collect::<Vec<_>>().join(" "));
    rows.chain(report.lines().last().map(String::from)).collect()
}

#[test]
fn rows_come_in_order_and_stop_at_a_timeout_unless_all_are_wanted() {
    let folder = Folder::new();
    let acts = ["sleep 0.2 print ok", "sleep 0.1 print no", "exit 1", "sleep 9", "print ok"];
    for (number, acts) in acts.iter().enumerate() {
        folder.case(&number.to_string(), acts, "ok");
    }
    let cases = folder.path("cases");
    for jobs in ["--jobs=1", "--jobs=4"] {
        let test = |more: &[&str]| {
            let words = [&[cases.as_str(), jobs, "--time-limit=0.3"], more].concat();
            outline(&earns("WA", &mut test_actor(&words, &["obey-input"]))).join(", ")
        };
        assert_eq!(test(&[]), "AC 0, WA 1, RE 2, TLE 3, WA 1 of 5 cases passed; 1 not run");
        assert_eq!(test(&["--all"]), "AC 0, WA 1, RE 2, TLE 3, AC 4, WA 2 of 5 cases passed");
    }
}

#[test]
fn a_case_that_runs_out_of_time_among_others_is_run_again_alone() {
    let folder = Folder::new();
    folder.case("1", "print ok", "ok");
    // The third case sleeps on its first run only.
    let acts = "append runs x sleep-if-size runs 1 print ok";
    folder.case("2", "print ok", "ok");
    let cases = folder.case("3", acts, "ok");
    let test = |options: &[&str]| {
        folder.write("runs", "");
        let mut test =
            test_actor(&[&[cases.as_str(), "--time-limit=0.3"], options].concat(), &["obey-input"]);
        test.current_dir(&folder.0);
        test
    };
    earns("AC", &mut test(&["--jobs=2"]));
    earns("TLE", &mut test(&[]));
}

#[test]
fn many_own_boards_reach_each_worker_whole() {
    let folder = Folder::new();
    let boards: String =
        (0..1000).map(|number| format!("{} 0 0 0 0 0 0 {}\n", number % 9, number % 7)).collect();
    let (file, inputs) = (folder.write("boards", format!("1000\n{boards}")), folder.path("inputs"));
    let acts = ["relay", HDU2514, &inputs, &folder.path("outputs")];
    earns("AC", &mut test_actor(&["hdu2514", "--input", &file, "--jobs=8"], &acts));
    let sorted = |text: &str| {
        let mut lines: Vec<String> =
            text.lines().filter(|line| line.contains(' ')).map(String::from).collect();
        lines.sort();
        lines
    };
    assert!(sorted(&read(inputs)) == sorted(&boards));
}
