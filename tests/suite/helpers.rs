//! Generators and references are found by name, and a slip in one gives no verdict and loses no file.

use crate::common::*;

fn in_c(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint main(int c, char **v) {{ int n = 0; {body}; return 0; }}"
    )
}

const ECHO: &str = r#"scanf("%d", &n); printf("%d", n)"#;

/// A folder with these C programs, and a generator of three inputs unless another is given.
fn with(programs: &[(&str, &str)]) -> Option<Folder> {
    let folder = Folder::new();
    for (file, body) in
        [("gen.c", r#"printf("%d", atoi(v[1]) % 3 + 2)"#), ("a.c", ECHO)].iter().chain(programs)
    {
        folder.write(file, in_c(body));
    }
    can_build("a.c").then_some(folder)
}

fn stress(folder: &Folder, words: &[&str]) -> assert_cmd::Command {
    let saving: &[&str] =
        if words.iter().any(|word| word.starts_with("--save")) { &[] } else { &["--no-save"] };
    folder.judge(&[&["stress", "--seed=1", "--seconds=0.05"], saving, words].concat())
}

#[test]
fn a_file_alone_finds_its_generator_and_its_reference() {
    let Some(folder) = with(&[("b_brute.c", "")]) else { return };
    let report = finds_no_crash(&mut stress(&folder, &["a.c"]));
    assert!(report.starts_with("using the generator gen.c and no reference\n"), "{report}");
    folder.write("brute.c", in_c(&format!(r#"{ECHO}; puts("0")"#)));
    let report = earns("WA", &mut stress(&folder, &["a.c"]));
    assert!(
        report.starts_with("using the generator gen.c and the reference brute.c\n"),
        "{report}"
    );
    assert_has(&finds_no_crash(&mut stress(&folder, &["gen.c", "a.c"])), "answers not compared");
    refuses("write --reference brute.c", &mut stress(&folder, &["gen.c", "a.c", "brute.c"]));
    folder.write("naive.py", "");
    refuses("brute.c and naive.py could both be", &mut stress(&folder, &["a.c"]));
    earns("AC", &mut stress(&folder, &["a.c", "--reference=a.c"]));
    refuses("as b_gen.py or gen.py", &mut stress(&folder, &[&folder.write("other/b.c", "")]));
}

#[test]
fn a_leftover_freopen_that_both_share_gives_no_verdict() {
    let leftover =
        format!("\n#if !defined(LOCAL)\nfreopen(\"in.txt\", \"r\", stdin);\n#endif\n{ECHO}");
    let Some(folder) = with(&[("a.c", &leftover), ("brute.c", &leftover)]) else { return };
    gives_no_verdict("brute.c never read its input", &mut stress(&folder, &["a.c"]));
    let input = folder.write("1.in", "5");
    let mut test = folder.judge(&["test", &input, "a.c", "--reference=brute.c"]);
    gives_no_verdict("brute.c never read its input", &mut test);
}

#[test]
fn with_named_files_the_reference_must_open_that_name() {
    let opening = |name: &str| {
        format!(r#"freopen("{name}", "r", stdin); freopen("sum.out", "w", stdout); {ECHO}"#)
    };
    let Some(folder) = with(&[("a.c", &opening("sum.in")), ("brute.c", &opening("bf.in"))]) else {
        return;
    };
    let search = || stress(&folder, &["a.c", "--files=sum", "--save=saved"]);
    gives_no_verdict("It must read sum.in or stdin", &mut search());
    assert_eq!(
        list(folder.path("saved")).iter().map(|path| name(path)).collect::<Vec<_>>(),
        ["01-stress.in"]
    );
    folder.write("brute.c", in_c(&opening("sum.in")));
    earns("AC", &mut search());
}

#[test]
fn a_reference_may_open_stdin_by_name_or_have_one_answer() {
    let by_name = format!(r#"freopen("/dev/stdin", "r", stdin); {ECHO}"#);
    let Some(folder) = with(&[("a.c", r#"puts("1")"#), ("brute.c", r#"getchar(); puts("1")"#)])
    else {
        return;
    };
    let constant = earns("AC", &mut stress(&folder, &["a.c"]));
    assert_has(&constant, "; the reference gave the same answer to every input\n");
    if cfg!(target_os = "linux") {
        folder.write("brute.c", in_c(&by_name));
        assert_lacks(&earns("WA", &mut stress(&folder, &["a.c"])), "same answer");
        folder.write("brute.c", in_c(r#"fgetc(fopen("/dev/stdin", "r")); puts("1")"#));
        earns("AC", &mut stress(&folder, &["a.c"]));
    }
}

#[test]
fn a_crash_in_a_thread_is_the_helpers_failure() {
    let Some(folder) = with(&[]).filter(|_| can_build("a.py")) else { return };
    folder.write(
        "brute.py",
        "import threading\nprint(input())\nthreading.Thread(target=lambda: 1 // 0).start()",
    );
    gives_no_verdict("brute.py crashed in a thread", &mut stress(&folder, &["a.c"]));
    gives_no_verdict(
        "brute.py crashed in a thread",
        &mut stress(
            &folder,
            &[
                "gen.c",
                "a.c",
                "--checker",
                &folder.write("brute.py", read(folder.path("brute.py")).replace("input()", "")),
            ],
        ),
    );
}

#[test]
fn a_generator_is_named_for_what_it_did() {
    let Some(folder) = with(&[("brute.c", r#"if (scanf("%d", &n) != 1) return 1; puts("1")"#)])
    else {
        return;
    };
    for (generator, words) in [
        ("", "the generator gen.c gave an empty input for every seed"),
        (r#"puts("usage: gen N"); return 1"#, "It printed:\n  usage: gen N"),
        (r#"fputs("5", fopen("data.txt", "w")); puts("done")"#, "wrote data.txt. It is unclear"),
    ] {
        folder.write("gen.c", in_c(generator));
        gives_no_verdict(words, &mut stress(&folder, &["a.c"]));
    }
    folder.write("gen.c", in_c(r#"fputs("5", fopen("1.in", "w")); puts("done")"#));
    assert_has(&earns("WA", &mut stress(&folder, &["a.c"])), "Input:\n  5\n");
}

#[test]
fn an_executable_helper_overwrites_nothing() {
    let Some(folder) =
        with(&[("helper.c", r#"getchar(); fclose(fopen("sum.out", "w")); puts("1")"#)])
    else {
        return;
    };
    let helper = format!("helper{}", std::env::consts::EXE_SUFFIX);
    program("gcc").args(["helper.c", "-o", &helper]).current_dir(&folder.0).assert().success();
    let mine = folder.write("sum.out", "mine");
    earns("AC", &mut stress(&folder, &[&helper, "a.c", "--reference", &helper]));
    gives_no_verdict("rejected none", &mut stress(&folder, &["a.c", "--checker", &helper]));
    assert_eq!(read(mine), "mine");
}

#[test]
fn a_shrunk_input_keeps_distinct_numbers_apart_and_is_saved_once() {
    let array =
        r#"n = 2 + rand() % 9; printf("%d\n", n); while (n--) printf("%d ", 1 + rand() % 30000)"#;
    let Some(folder) = with(&[("gen.c", array)]) else { return };
    let search =
        || stress(&folder, &["gen.c", "--seed=190", "--save=a", "--", &actor(), "exit", "1"]);
    let report = earns("RE", &mut search());
    let mut numbers: Vec<String> =
        read(folder.path("a/01-stress.in")).split_whitespace().map(String::from).collect();
    numbers.sort();
    assert_eq!(numbers, ["1", "2", "2"], "{report}");
    assert_has(&report, "was shrunk");
    let drawn = report.lines().find_map(|line| line.split_once("as they were drawn is kept as "));
    assert!(read(drawn.unwrap().1).len() > 7, "{report}");
    assert_has(&earns("RE", &mut search()), "01-stress.in has this input already");
    assert_eq!(list(folder.path("a")).len(), 1);
}
