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
    assert!(report.lines().last().unwrap().ends_with(" passed"), "{report}");
    assert_lacks(&report, "unchecked");
    assert_has(&earns("AC", &mut search("n++", None)), "answers went unchecked");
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
    let args = ["--seed=5", "--seconds=15"];
    gives_no_verdict(
        "gen.c ended with exit code 1 on seed 7",
        stress(&folder, ("gen.c", &broken), &right, Some(&right)).args(args),
    );
    let reference = echo_first("if (n == 8) return 4");
    gives_no_verdict(
        "brute.c ended with exit code 4 on seed 8",
        stress(&folder, ("gen.c", COUNTDOWN), &right, Some(&reference)).args(args),
    );
}

#[test]
fn a_generator_that_always_prints_the_same_is_pointed_out() {
    if can_build("a.c") {
        let folder = Folder::new();
        let constant = COUNTDOWN.replace("atoi(v[1])", "3");
        let report =
            earns("RE", &mut stress(&folder, ("gen.c", &constant), &echo_first("return 1"), None));
        assert_has(&report, "the same input for every seed");
    }
}

/// The shrunk input of a Python generator, for a C attempt that crashes if `fault` sets `bad`.
/// The attempt has the input's first number in `n`, and the others in `a`, `count` of them.
fn shrunk(generator: &str, fault: &str) -> Option<String> {
    if !can_build("a.py") || !can_build("a.c") {
        return None;
    }
    let attempt = format!(
        "#include <stdio.h>\nint n, count, bad, a[9999], seen[9999];\nint main(void) {{ scanf(\"%d\", &n);
        while (scanf(\"%d\", a + count) == 1) count++;
        for (int i = 0; i < count; i++) {{ {fault}; }}
        return bad != 0; }}"
    );
    let folder = Folder::new();
    let mut search = stress(
        &folder,
        ("gen.py", &format!("import random, sys, time\n{generator}")),
        &attempt,
        None,
    );
    let report =
        earns("RE", search.args(["--seed=3", "--seconds=15", "--save", &folder.path("saved")]));
    let input = read(folder.path("saved/01-stress.in"));
    shrinking_finished(&report).then(|| input.split_whitespace().collect::<Vec<_>>().join(" "))
}

const FALLING_TRIPLE: &str =
    "for (int j = 0; j < i; j++) for (int k = 0; k < j; k++) bad |= a[k] > a[j] && a[j] > a[i]";

#[test]
fn a_tree_shrinks_to_a_tree() {
    let tree = "random.seed(sys.argv[1])\nn = random.randint(2, 60)\nprint(n)\nfor v in range(2, n + 1): print(random.randint(1, v - 1), v)";
    if let Some(input) = shrunk(tree, "bad |= ++seen[a[i]] == 4") {
        assert_eq!(input, "5 1 2 1 3 1 4 1 5");
    }
}

#[test]
fn a_permutation_shrinks_to_a_permutation() {
    let shuffled =
        "n = random.randint(1, 60)\np = list(range(1, n + 1))\nrandom.shuffle(p)\nprint(n, *p)";
    let sampled = "r = random.Random(int(sys.argv[1]))\nn = r.randint(1, 60)\nprint(n, *r.sample(range(1, n + 1), n))";
    for generator in [shuffled, sampled] {
        if let Some(input) = shrunk(generator, FALLING_TRIPLE) {
            assert_eq!(input, "3 3 2 1");
        }
    }
}

#[test]
fn fractions_choices_and_a_loop_that_retries_shrink_too() {
    let fractions = "n = 1 + int(random.random() * 80)\nprint(n, *random.choices(range(100), k=n))";
    if let Some(input) = shrunk(fractions, "bad |= seen[a[i]]++") {
        assert_eq!(input, "2 0 0");
    }
    let distinct = "n = random.randint(1, 40)\ns = set()\nwhile len(s) < n: s.add(random.getrandbits(8))\nprint(n, *sorted(s))";
    if let Some(input) = shrunk(distinct, "bad |= i == 1") {
        assert_eq!(input, "2 0 1");
    }
}

#[test]
fn a_seed_gives_what_python_gives_and_repeats_even_if_it_is_ignored() {
    if !can_build("a.py") {
        return;
    }
    let first_input = |seeding: &str| {
        let folder = Folder::new();
        let draws = "random.randint(1, 10**30), random.random(), random.sample(range(99), 3), random.getrandbits(70)";
        let generator =
            folder.write("gen.py", format!("import random, sys, time\n{seeding}\nprint({draws})"));
        let acts = ["relay", LANQIAO, "inputs", "outputs"];
        earns(
            "AC",
            judge(&["stress", &generator, "--seed=9", "--seconds=0.001", "--", &actor()])
                .args(acts)
                .current_dir(&folder.0),
        );
        (read(folder.path("inputs")), folder)
    };
    let (inputs, folder) = first_input("random.seed(int(sys.argv[1]))");
    let plain = |seed: u32| {
        let run = program(if cfg!(windows) { "python" } else { "python3" })
            .args([&folder.path("gen.py"), &seed.to_string()])
            .assert();
        String::from_utf8_lossy(&run.get_output().stdout).trim().to_string()
    };
    assert_has(&inputs, &plain(9));
    for seeding in ["", "random.seed(time.time())"] {
        let (first, second) = (first_input(seeding).0, first_input(seeding).0);
        assert!(first.lines().any(|line| second.contains(line)), "{first}{second}");
    }
}

#[test]
fn the_manuals_example_gives_the_manuals_report() {
    if !can_build("a.py") || !can_build("a.cpp") {
        return;
    }
    let manual = read(repo("docs/stress.md"));
    let (_, session) = manual.split_once("$ judge ").unwrap();
    let (command, shown) = session.split("```").next().unwrap().split_once('\n').unwrap();
    let report = earns("WA", judge(&[]).args(command.split(' ')).current_dir(repo("docs/example")));
    // The first line has the compiler's time, and MinGW adds that it has no sanitizers. A slow
    // machine may try fewer seeds, and so start to shrink from another.
    let lines = |text: &str| -> Vec<String> {
        let lines =
            text.lines().skip(1).filter(|line| !line.is_empty() && !line.contains("no sanitizers"));
        lines.map(|line| line.split(" from seed ").next().unwrap().to_string()).collect()
    };
    if shrinking_finished(&report) {
        assert_eq!(lines(&report), lines(shown));
    }
}
