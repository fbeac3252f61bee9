//! Generators, references and checkers as contestants really write them.

use crate::common::*;

fn in_c(body: &str) -> String {
    let headers =
        ["assert", "stdio", "stdlib", "unistd"].map(|name| format!("#include <{name}.h>\n"));
    format!("{}int main(int c, char **v) {{ int n = 0; {body}; return 0; }}", headers.concat())
}

/// The attempt is the actor, with these acts.
fn stress(
    folder: &Folder,
    generator: &str,
    options: &[&str],
    acts: &[&str],
) -> assert_cmd::Command {
    let generator = folder.write("gen.c", in_c(generator));
    folder.judge(&[&["stress", &generator], options, &["--", &actor()], acts].concat())
}

const CRASH: &[&str] = &["exit", "1"];

#[test]
fn the_input_is_found_among_the_files_that_a_generator_writes() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let writing = |files: &[(&str, &str)]| -> String {
        files
            .iter()
            .map(|(name, text)| format!(r#"fputs("{text}", fopen("{name}", "w"));"#))
            .collect()
    };
    let one_pair = writing(&[("x1.in", "5"), ("x1.out", "")]) + r#"puts("done")"#;
    assert_has(&earns("RE", &mut stress(&folder, &one_pair, &[], CRASH)), "Input:\n  5\n");

    let pairs =
        writing(&[("x1.in", "exit 0"), ("x1.out", ""), ("x2.in", "exit 1"), ("x2.out", "")]);
    let report =
        earns("RE", &mut stress(&folder, &pairs, &["--seed=0", "--seconds=100"], &["obey-input"]));
    assert_has(&report, "writes 2 inputs at a time");
    assert_has(&report, "Input:\n  exit 1\n");

    let unclear = writing(&[("a.txt", "1"), ("b.txt", "2")]);
    gives_no_verdict("wrote a.txt, b.txt", &mut stress(&folder, &unclear, &[], CRASH));
}

#[test]
fn the_seed_may_have_its_own_place_and_is_not_to_be_a_size() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let echo = r#"while (++n < c) printf("%s ", v[n])"#;
    let report =
        earns("RE", &mut stress(&folder, echo, &["--seed=7", "--args", "-s={seed} 5"], CRASH));
    assert_has(&report, "Input:\n  -s=7 5 \n");
    assert_lacks(&report, "as a size");

    let sized = r#"for (n = atoi(v[1]); n--;) printf("%d ", rand() % 9)"#;
    let options = ["--seed=20000", "--seconds=0.01"];
    assert_has(
        &finds_no_crash(&mut stress(&folder, sized, &options, &[])),
        "read the seed as a size",
    );
    let overflowing = format!("if (atoi(v[1]) > 1000) return 1; {sized}");
    gives_no_verdict("with --args", &mut stress(&folder, &overflowing, &options, &[]));
    let fixed = sized.replace("atoi(v[1])", "20000");
    assert_lacks(&finds_no_crash(&mut stress(&folder, &fixed, &options, &[])), "as a size");
}

#[test]
fn an_input_whose_size_cannot_fall_is_given_up_with_advice() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    for size in [250_000, 5000] {
        let generator = format!(r#"for (; n < {size}; n++) printf("%d ", rand() % 1000)"#);
        let report = earns("RE", &mut stress(&folder, &generator, &[], CRASH));
        assert_has(&report, ",000 numbers. That size did not fall");
        assert_has(&report, "make its sizes small");
        assert_lacks(&report, "smallest of");
        assert_lacks(&report, "time for this ran out");
    }
}

#[test]
fn a_passing_run_gives_its_most_time_and_memory() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    let generator = r#"printf("hold %d sleep 0.05", atoi(v[1]) == 1 ? 60 : 1)"#;
    let report = finds_no_crash(&mut stress(
        &folder,
        generator,
        &["--seed=1", "--seconds=0.3"],
        &["obey-input"],
    ));
    let line = report.lines().find(|line| line.starts_with("Your program took at most ")).unwrap();
    let mib: f64 = line.split(" and ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!(mib > 60.0, "{report}");
}

#[test]
fn an_input_on_which_the_reference_is_too_slow_is_not_compared() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    folder.write("brute.c", in_c(r#"scanf("%d", &n); if (n == 1) sleep(60); printf("%d", n)"#));
    let options = ["--seed=1", "--seconds=1", "--time-limit=0.5", "--reference=brute.c"];
    let report = earns("AC", &mut stress(&folder, r#"printf("%s", v[1])"#, &options, &["cat"]));
    assert_has(&report, "Another 1 input was too large for the reference");
}

#[test]
fn an_executable_reference_that_reads_a_file_is_refused() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    folder.write("in.txt", "5");
    let with_reference = |file: &str, acts: &[&str]| {
        let source = folder.write(
            "brute.c",
            in_c(&format!(r#"freopen("{file}", "r", stdin); scanf("%d", &n); printf("%d", n)"#)),
        );
        let built = folder.path(&format!("brute{}", std::env::consts::EXE_SUFFIX));
        program("gcc").args([&source, "-o", &built]).assert().success();
        stress(&folder, "puts(v[1])", &["--seed=7", "--reference", &built], acts)
    };
    gives_no_verdict("never read its input", &mut with_reference("in.txt", &["cat"]));
    if cfg!(target_os = "linux") {
        earns("WA", &mut with_reference("/dev/stdin", &["print", "0"]));
    }
}

#[test]
fn a_checkers_failed_assert_keeps_the_answer_and_says_how_to_reject() {
    if !can_build("a.c") {
        return;
    }
    let folder = Folder::new();
    folder.write("brute.c", in_c(r#"getchar(); printf("1")"#));
    folder.write("check.c", in_c(r#"fscanf(fopen(v[2], "r"), "%d", &n); assert(n == 1)"#));
    let options = ["--reference=brute.c", "--checker=check.c", "--save=found"];
    gives_no_verdict(
        "print the reason and exit with 1",
        &mut stress(&folder, "puts(v[1])", &options, &["print", "2"]),
    );
    assert_eq!(read(folder.path("found/01-stress.out")), "1");
}
