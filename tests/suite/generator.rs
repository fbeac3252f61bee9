//! `judge stress GENERATOR`: searching, shrinking without editing, and blaming the right program.

use crate::common::*;

/// Prints the numbers from the seed's remainder by 50 down to 0.
const COUNTDOWN: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(int c, char **v) { for (int n = atoi(v[1]) % 50; n >= 0; n--) printf("%d ", n); return c != 2; }"#;

/// Prints the first number of its input, unless `fault` does something else.
fn echo_first(fault: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{ int n = 0; scanf(\"%d\", &n); {fault}; printf(\"%d\", n); }}"
    )
}

fn stress(
    folder: &Folder,
    generator: (&str, &str),
    attempt: &str,
    reference: Option<&str>,
) -> assert_cmd::Command {
    let mut stress = judge(&[
        "stress",
        &folder.write(generator.0, generator.1),
        &folder.write("mine.c", attempt),
    ]);
    if let Some(reference) = reference {
        stress.args(["--reference", &folder.write("brute.c", reference)]);
    }
    stress
}

#[test]
fn any_generator_gives_its_shortest_failing_input_with_the_seed() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let mut search = stress(
        &folder,
        ("gen.c", COUNTDOWN),
        &echo_first("n += n == 48 || n == 2"),
        Some(&echo_first("")),
    );
    let report = earns("WA", search.args(["--seed=47", "--save", &folder.path("saved")]));
    assert_has(
        &report,
        "Wrong answer: seed 52, line 1\n  expected  2\n  printed   3\nInput:\n  2 1 0 \n",
    );
    assert_has(&report, "It is the smallest of the failing inputs that were tried.");
    assert_lacks(&report, "shrunk");
    earns("WA", &mut judge(&["test", &folder.path("saved"), &folder.path("mine.c")]));
    earns("AC", &mut judge(&["test", &folder.path("saved"), &folder.path("brute.c")]));
}

#[test]
fn the_judging_flags_apply_and_what_went_unchecked_is_said() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let search = |attempt: &str, reference: Option<&str>| {
        let mut search = stress(&folder, ("gen.c", COUNTDOWN), &echo_first(attempt), reference);
        search.args(["--seconds=0.3", "--seed=1"]);
        search
    };
    let report = earns("AC", search("n++", Some(&echo_first(""))).arg("--tolerance=1"));
    assert_lacks(&report, "not compared");
    assert_has(&finds_no_crash(&mut search("n++", None)), "; answers not compared");
    assert_has(&earns("RE", &mut search("if (n) return 1", None)), "Input:\n  1 0 \n");
}

#[test]
fn a_failing_generator_or_reference_is_named_with_its_seed() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let right = echo_first("");
    let broken = COUNTDOWN.replace("c != 2", "atoi(v[1]) == 7");
    let args = ["--seed=5", "--seconds=200"];
    gives_no_verdict(
        "gen.c ended with exit code 1 on seed 7",
        stress(&folder, ("gen.c", &broken), &right, Some(&right)).args(args),
    );
    let reference = echo_first("if (n == 8) return 4");
    let mut search = stress(&folder, ("gen.c", COUNTDOWN), &right, Some(&reference));
    gives_no_verdict("brute.c ended with exit code 4 on seed 8", search.args(args));
    let report = String::from_utf8(search.output().unwrap().stdout).unwrap();
    assert_has(&report, "Input:\n  8 7 6 ");
    assert_eq!(read(saved_input(&report)), "8 7 6 5 4 3 2 1 0 \n");
}

#[test]
fn a_generator_that_always_prints_the_same_is_pointed_out() {
    if can_build("a.c") {
        let folder = Folder::new();
        let constant = COUNTDOWN.replace("atoi(v[1])", "3");
        let report =
            earns("RE", &mut stress(&folder, ("gen.c", &constant), &echo_first("return 1"), None));
        assert_has(&report, "RE on an input of 4 numbers; every seed gave the same input\n");
        assert_lacks(&report, "shrunk");
        let asks = constant.replace("return", r#"fputs("n? ", stderr); srand(1); return"#);
        let mut search = stress(&folder, ("gen.c", &asks), &echo_first(""), None);
        let report = finds_no_crash(search.arg("--seconds=2"));
        assert_has(&report, "It began:\n  3 2 1 0 \nEnd of stderr:\n  n?\n");
        assert_has(
            &report,
            "No crash on 1 random input; answers not compared, as there is no --reference; every seed gave the same input\n",
        );
        assert_lacks(&report, "seed it");
    }
}

#[test]
fn advice_on_seeding_is_in_the_generators_language() {
    if can_build("a.java") {
        let folder = Folder::new();
        let generator = "class Main { public static void main(String[] a) { System.out.print(new java.util.Random(1).nextInt()); } }";
        let mut search =
            judge(&["stress", &folder.write("Main.java", generator), "--", &actor(), "exit", "1"]);
        assert_has(&earns("RE", &mut search), "as in:\n  new Random(Long.parseLong(");
    }
}

#[test]
fn no_verdict_rests_on_empty_inputs_or_on_answers_that_are_empty_or_change() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let (silent, right) = ("#include <stdio.h>\nint main(void) { getchar(); }", echo_first(""));
    let count_runs = format!(
        r#"FILE *f = fopen({:?}, "a"); fputc(0, f); fseek(f, 0, SEEK_END); n = -ftell(f)"#,
        folder.path("runs")
    );
    for (generator, attempt, reference, words) in [
        (silent, right.as_str(), right.as_str(), "gen.c gave an empty input for every seed"),
        (COUNTDOWN, silent, silent, "brute.c gave an empty answer for every input"),
        (COUNTDOWN, &right, silent, "brute.c gave an empty answer for every input"),
        (COUNTDOWN, &right, &echo_first(&count_runs), "brute.c disagrees with itself"),
    ] {
        gives_no_verdict(
            words,
            stress(&folder, ("gen.c", generator), attempt, Some(reference)).arg("--seconds=0.05"),
        );
    }
    // An answer that is empty only now and then is an answer.
    let sometimes = echo_first("if (n < 3) return 0");
    earns("WA", stress(&folder, ("gen.c", COUNTDOWN), &right, Some(&sometimes)).arg("--seed=0"));
}

#[test]
fn a_smaller_input_must_earn_the_same_verdict() {
    if can_build("a.c") {
        let folder = Folder::new();
        let attempt = echo_first("if (n < 5) return 1; n += n < 49");
        let report = earns(
            "WA",
            stress(&folder, ("gen.c", COUNTDOWN), &attempt, Some(&echo_first(""))).arg("--seed=47"),
        );
        assert_has(&report, "Input:\n  5 4 3 2 1 0 \n");
    }
}

#[test]
fn a_shrunk_input_exceeds_a_limit_by_far() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    // It lingers, as Wine forgets the peak.
    let hog = "#include <unistd.h>\nvolatile char m[99 << 20];\n".to_string()
        + &echo_first(
            "for (int i = 0; i < n << 21; i += 1024) m[i] = 1; usleep(n > 15 ? 30000 : 0)",
        );
    // Seed 33 only just exceeds the limit, and its own input would not be replaced by a shorter one.
    for seed in ["--seed=49", "--seed=33"] {
        let report = earns(
            "MLE",
            stress(&folder, ("gen.c", COUNTDOWN), &hog, None).args([seed, "--memory-limit=64"]),
        );
        let input = read(saved_input(&report));
        assert!(2 * input.split(' ').next().unwrap().parse::<u32>().unwrap() > 70, "{report}");
        assert_has(&report, "It used more than 64 MiB.");
    }
}

#[test]
fn shrinking_stops_short_of_an_input_whose_answer_cannot_be_trusted() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let unsteady_on_zero = format!(
        r#"FILE *f = fopen({:?}, "a"); fputc(0, f); fseek(f, 0, SEEK_END); if (!n) n = -ftell(f)"#,
        folder.path("runs")
    );
    let (wrong, reference) = (echo_first("n++"), echo_first(&unsteady_on_zero));
    let mut search = stress(&folder, ("gen.c", COUNTDOWN), &wrong, Some(&reference));
    assert_has(
        &earns("WA", search.arg("--seed=45")),
        "expected  1\n  printed   2\nInput:\n  1 0 \n",
    );
}

#[test]
fn the_failing_input_is_shown_whole_and_always_kept() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let tall = COUNTDOWN.replace("%d ", "%d\\n").replace("atoi(v[1]) % 50", "35");
    let wrong = echo_first("n++");
    let report = earns("WA", &mut stress(&folder, ("gen.c", &tall), &wrong, Some(&echo_first(""))));
    assert_has(&report, "  2\n  1\n  0\n");
    earns("WA", &mut judge(&["test", saved_input(&report), &folder.path("mine.c")]));

    let mut search = stress(&folder, ("gen.c", &tall), &echo_first("return 1"), None);
    earns("RE", search.args(["--save", &folder.path("saved")]));
    assert_eq!(list(folder.path("saved")).len(), 1);
}

#[test]
fn an_input_that_was_saved_with_no_answer_blames_no_right_program() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let saved = folder.path("cases");
    let mut search = stress(&folder, ("gen.c", COUNTDOWN), &echo_first("return 1"), None);
    assert_has(&earns("RE", search.args(["--save", &saved])), "01-stress.in\n");
    let right = folder.write("right.c", echo_first(""));
    let test = |file: &str| judge(&["test", &saved, file]);
    let alone = test(&right).assert().success();
    alone.stdout(predicates::str::ends_with(
        "\nNo crash, and no limit was exceeded; 1 input has no answer\n",
    ));

    folder.case("1", "5", "5");
    let report = earns("AC", &mut test(&right));
    assert_has(&report, "  --  01-stress ");
    assert_has(&report, "AC 1 of 1 case passed; 1 input has no answer\n");
    assert_has(&earns("RE", &mut test(&folder.path("mine.c"))), "0 of 2");
    assert_has(
        &earns("AC", test(&right).args(["--reference", &right])),
        "AC 2 of 2 cases passed\n",
    );

    // An empty answer that an earlier release saved is still an answer, and a user's input needs one.
    folder.case("02-stress", "5", "");
    earns("WA", &mut test(&right));
    folder.write("cases/03-stress.in", "5");
    refuses("03-stress.in: no answer", &mut test(&right));
}

#[test]
fn a_checker_may_reject_with_no_reference_and_may_crash_on_a_smaller_input() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let checker = "#include <stdio.h>\n#include <stdlib.h>\nint main(int c, char **v) { int n = 0;\n\
        fscanf(fopen(v[3], \"r\"), \"%d\", &n); if (n < 9) abort(); fputs(\"FAIL\", stderr); return n < 49 ? 3 : 0; }";
    let mut search = stress(&folder, ("gen.c", COUNTDOWN), &echo_first(""), None);
    let report =
        earns("WA", search.args(["--seed=40", "--checker", &folder.write("check.c", checker)]));
    assert_has(&report, "Input:\n  9 8 ");
    let checker = checker
        .replace("v[3]", "v[2]")
        .replace("n < 9) abort()", "n < 0) return 1")
        .replace("49", "0");
    let mut search = stress(&folder, ("gen.c", COUNTDOWN), &echo_first(""), None);
    search.args(["--seconds=0.1", "--checker", &folder.write("check.c", checker)]);
    assert_has(&earns("AC", &mut search), "passed; judged by the checker alone");
}

#[test]
fn a_generator_gets_its_words_before_the_seed_and_may_write_one_file() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let generator = "#include <stdio.h>\nint main(int c, char **v) { fprintf(fopen(\"data.in\", \"w\"), \"%s %s %s\", v[1], v[2], c == 4 ? v[3] : \"\"); }";
    let built = folder.path(&format!("gen{}", std::env::consts::EXE_SUFFIX));
    program("gcc").args([&folder.write("gen.c", generator), "-o", &built]).assert().success();
    let mine = folder.write("data.in", "mine");
    for generator in [folder.path("gen.c"), built] {
        let mut search = folder.judge(&[
            "stress",
            &generator,
            "--args",
            "5 -n=2",
            "--seed=7",
            "--reference=no-such-program",
            "--",
            &actor(),
        ]);
        // The reference fails on purpose, so that the input is shown and not shrunk.
        search.assert().code(2).stdout(predicates::str::contains("Input:\n  5 -n=2 7\n"));
    }
    assert_eq!(read(mine), "mine");
}
