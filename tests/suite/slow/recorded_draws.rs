//! Generators whose random draws are recorded: they repeat, and shrink to inputs that they can print.

use crate::common::*;

/// The shrunk input, for a C attempt that crashes if `fault` sets `bad`. The attempt has the
/// input's first number in `n`, and the others in `a`, `count` of them.
fn shrunk_from(file: &str, generator: &str, words: &str, fault: &str) -> Option<String> {
    if !can_build(file) || !can_build("a.c") {
        return None;
    }
    let attempt = format!(
        "#include <stdio.h>\nint n, count, bad, a[9999], seen[9999];\nint main(void) {{ scanf(\"%d\", &n);
        while (scanf(\"%d\", a + count) == 1) count++;
        for (int i = 0; i < count; i++) {{ {fault}; }}
        return bad != 0; }}"
    );
    let folder = Folder::new();
    let mut search =
        judge(&["stress", &folder.write(file, generator), &folder.write("mine.c", attempt)]);
    let report = earns(
        "RE",
        search.args([
            "--seed=3",
            "--seconds=200",
            "--args",
            words,
            "--save",
            &folder.path("saved"),
        ]),
    );
    let input = read(saved_input(&report));
    shrinking_finished(&report).then(|| input.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn shrunk(generator: &str, fault: &str) -> Option<String> {
    shrunk_from("gen.py", &format!("import random, sys, time\n{generator}"), "", fault)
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
        "n = random.randint(1, 12)\np = list(range(1, n + 1))\nrandom.shuffle(p)\nprint(n, *p)";
    let sampled = "r = random.Random(int(sys.argv[1]))\nn = r.randint(1, 12)\nprint(n, *r.sample(range(1, n + 1), n))";
    for generator in [shuffled, sampled] {
        if let Some(input) = shrunk(generator, FALLING_TRIPLE) {
            assert_eq!(input, "3 3 2 1");
        }
    }
}

#[test]
fn fractions_choices_and_a_loop_that_retries_shrink_too() {
    let fractions = "n = 1 + int(random.random() * 20)\nprint(n, *random.choices(range(100), k=n))";
    if let Some(input) = shrunk(fractions, "bad |= seen[a[i]]++") {
        assert_eq!(input, "2 0 0");
    }
    let distinct = "n = random.randint(1, 12)\ns = set()\nwhile len(s) < n: s.add(random.getrandbits(8))\nprint(n, *sorted(s))";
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
        let words =
            ["stress", &generator, "--no-lean", "--seed=9", "--seconds=0.001", "--", &actor()];
        finds_no_crash(folder.judge(&words).args(acts));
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
fn a_shrunk_input_is_one_that_the_generator_can_really_print() {
    let rounded_up = "import math\nn = random.randint(1, 20)\nprint(n, *[math.ceil(random.random() * 100) for _ in range(n)])";
    if let Some(input) = shrunk(rounded_up, "bad |= a[i] == 0 || a[i] > 90") {
        assert!(input.starts_with("1 ") && input != "1 0", "{input}");
    }
    let mirrored = "n = random.randint(2, 4)\nprint(n, *[random.Random(f'{sys.argv[1]} {sorted([i, j])}').randint(1, 9) for i in range(n) for j in range(n)])";
    if let Some(input) = shrunk(mirrored, "bad |= a[i] != a[i % n * n + i / n] || a[1] == 9") {
        assert_eq!(input, "2 1 9 9 1");
    }
}

#[test]
fn a_python_generator_finds_the_files_beside_it() {
    if can_build("a.py") {
        let folder = Folder::new();
        folder.write("words.txt", "beside");
        folder.write("bisect.py", "exit('this is a solution of mine, not the module')");
        let generator = folder.write(
            "gen.py",
            "import os\nprint(open(os.path.join(os.path.dirname(__file__), 'words.txt')).read())",
        );
        assert_has(
            &earns("RE", &mut judge(&["stress", &generator, "--", &actor(), "exit", "1"])),
            "Input:\n  beside\n",
        );
    }
}

#[test]
fn a_python_generator_that_writes_beside_itself_overwrites_nothing() {
    if !can_build("a.py") {
        return;
    }
    let folder = Folder::new();
    folder.write("lib/side.py", "WORD = 'new'");
    folder.write("code/words.txt", "beside");
    let mine = folder.write("code/1.in", "mine");
    let opening = "import os, pathlib, sys\nhere = os.path.dirname(os.path.abspath(__file__))\n\
        sys.path.append(os.path.join(os.path.dirname(here), 'lib'))\nimport side\n\
        text = side.WORD + ' ' + open(os.path.join(here, 'words.txt')).read()\n";
    for writing in [
        "open(os.path.join(here, '1.in'), 'w').write(text)",
        "(pathlib.Path(__file__).resolve().parent / '1.in').write_text(text)",
        "os.chdir(sys.path[0])\nos.system('echo ' + text + '> 1.in')",
    ] {
        let generator = folder.write("code/gen.py", format!("{opening}{writing}"));
        let report = earns("RE", &mut judge(&["stress", &generator, "--", &actor(), "exit", "1"]));
        assert_has(&report, "Input:\n  new beside\n");
        assert_eq!((read(&mine).as_str(), list(folder.path("code")).len()), ("mine", 3));
    }
}

/// The styles that people write, chosen by the first argument, so that one build serves for all.
const STYLES: &str = r#"#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <numeric>
#include <random>
#include <string>
#include <unistd.h>
#include <vector>
#define int long long
using namespace std;
void put(int x) { printf("%d ", (signed)x); }
signed main(signed argc, char **argv) {
    string style = argv[1];
    if (style == "array") {
        srand(time(0));
        int n = rand() % 200 + 1;
        for (put(n); n--;) put(rand() % 1000 + 1);
    } else if (style == "tests") {
        int t = rand() % 20 + 1;
        for (put(t); t--;) { int n = rand() % 30 + 1; for (put(n); n--;) put(rand() % 100 + 1); }
    } else if (style == "shuffle" || style == "old-shuffle") {
        mt19937 rng(chrono::steady_clock::now().time_since_epoch().count());
        vector<int> p(uniform_int_distribution<int>(2, 100)(rng));
        iota(p.begin(), p.end(), 1);
        if (style == "shuffle") shuffle(p.begin(), p.end(), rng); else random_shuffle(p.begin(), p.end());
        put(p.size());
        for (int x : p) put(x);
    } else if (style == "tree") {
        random_device device;
        mt19937_64 rng(device());
        int n = rng() % 100 + 2;
        put(n);
        for (int v = 2; v <= n; v++) put(rng() % (v - 1) + 1), put(v);
    } else if (style == "rounded-up") {
        default_random_engine engine;
        int n = engine() % 20 + 1;
        for (put(n); n--;) put(ceil(uniform_real_distribution<double>(0, 100)(engine)));
    } else if (style == "scaled") {
        int n = ceil(rand() / (double)RAND_MAX * 20);
        for (put(n); n--;) put(ceil(rand() / (double)RAND_MAX * 100));
    } else if (style == "mirrored") {
        int key = time(0), n = 2 + rand() % 3;
        put(n);
        for (int i = 0; i < n * n; i++) put(mt19937(key + min(i / n, i % n) * 9 + max(i / n, i % n))() % 9 + 1);
    } else if (style == "stateful") {
        struct { int calls; int operator()(int n) { return calls++ % n; } } below = {0};
        vector<int> p{1, 2, 3, 4, 5};
        random_shuffle(p.begin(), p.end(), below);
        put(below.calls > 0);
#if defined(__SIZEOF_INT128__) && defined(__GLIBCXX__)
        mt19937_64 rng(1);
        put(uniform_int_distribution<__int128>(0, (__int128)1 << 100)(rng) >> 64 > 0);
#else
        put(1);
#endif
        time_t before = time(0);
        // An old MinGW does not sleep at all when it is asked for a second or more.
        usleep(525000), usleep(525000);
        put(time(0) > before);
    } else {
        mt19937 unused(chrono::steady_clock::now().time_since_epoch().count()), rng(atoi(argv[argc - 1]));
        srand(atoi(argv[argc - 1]));
        seed_seq sequence{rand(), 5};
        mt19937_64 wide(sequence);
        vector<int> p{1, 2, 3, 4, 5, 6, 7, 8, 9};
        shuffle(p.begin(), p.end(), rng);
        for (int x : p) put(x);
        put(rand()), put(wide() % 1000), put(uniform_int_distribution<int>(-5, 99999)(rng));
    }
}"#;

#[test]
fn a_cpp_generator_shrinks_in_every_style() {
    // `seen` holds the test in which a number last came, and is not cleared between tests.
    let leak = "static int left, test; if (!left--) { left = a[i]; test++; continue; }
        bad |= a[i] > 50 && seen[a[i]] && seen[a[i]] != test; seen[a[i]] = test";
    for (style, fault, smallest) in [
        ("array", "bad |= seen[a[i]]++", "2 1 1"),
        ("tests", leak, "2 1 ? 1 ?"),
        ("shuffle", FALLING_TRIPLE, "3 3 2 1"),
        ("old-shuffle", FALLING_TRIPLE, "3 3 2 1"),
        ("tree", "bad |= ++seen[a[i]] == 4", "5 1 2 1 3 1 4 1 5"),
        ("rounded-up", "bad |= a[i] == 0 || a[i] > 90", "1 ?"),
        ("scaled", "bad |= a[i] == 0 || a[i] > 90", "1 ?"),
        // The last number may have to stay apart from the others.
        ("mirrored", "bad |= a[i] != a[i % n * n + i / n] || a[1] == 9", "2 1 9 9 "),
    ] {
        let Some(input) = shrunk_from("gen.cpp", STYLES, style, fault) else { continue };
        let shape: Vec<&str> =
            input.split(' ').map(|number| if number.len() > 1 { "?" } else { number }).collect();
        let is_whole = shape.len() == smallest.split(' ').count();
        assert!(is_whole && shape.join(" ").starts_with(smallest), "{style}: {input}");
    }
}

#[test]
fn a_cpp_generator_follows_the_seed_and_prints_what_it_prints_by_hand() {
    if !can_build("a.cpp") {
        return;
    }
    let folder = Folder::new();
    let source = folder.write("gen.cpp", STYLES);
    let first_input = |style: &str, seed: &str| {
        // The reference fails on purpose, so that the input of that very seed is kept.
        let mut search = judge(&[
            "stress",
            &source,
            "--args",
            style,
            "--seed",
            seed,
            "--reference",
            "no-such-program",
            "--no-lean",
        ]);
        let run = search.args(["--", &actor()]).assert().code(2);
        read(saved_input(&String::from_utf8_lossy(&run.get_output().stdout)))
    };
    for style in ["array", "tests", "shuffle", "tree"] {
        let input = first_input(style, "9");
        assert_eq!(input, first_input(style, "9"), "{style}");
        assert_ne!(input, first_input(style, "10"), "{style}");
    }
    assert_eq!(first_input("stateful", "9"), "1 1 1 \n");
    let built = folder.path(&format!("gen{}", std::env::consts::EXE_SUFFIX));
    let compiler = std::env::var("CXX").unwrap_or("g++".into());
    let mut words = compiler.split(' ');
    program(words.next().unwrap())
        .args(words)
        .args(["-std=gnu++14", "-w", &source, "-o", &built])
        .assert()
        .success();
    let by_hand = program(&built).args(["argument", "9"]).output().unwrap().stdout;
    assert_eq!(first_input("argument", "9"), String::from_utf8(by_hand).unwrap() + "\n");
}

#[test]
fn a_c_generator_is_recorded_and_one_that_clashes_with_the_recorder_still_runs() {
    let plain = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n\
        int main() { int n; srand(time(0)); n = rand() % 90 + 1; printf(\"%d\", n); while (n--) printf(\" %d\", rand() % 500); }";
    if let Some(input) = shrunk_from("gen.c", plain, "", "bad |= seen[a[i]]++") {
        assert_eq!(input, "2 0 0");
    }
    let clashing =
        "int printf(const char *, ...); int time = 4; int main(void) { printf(\"1 %d\", time); }";
    if let Some(input) = shrunk_from("gen.c", clashing, "", "bad = 1") {
        assert_eq!(input, "1 4");
    }
}

#[test]
fn a_python_generators_traceback_begins_in_its_own_file() {
    if can_build("a.py") {
        let folder = Folder::new();
        let mut search = judge(&["stress", &folder.write("gen.py", "1 // 0"), "--", &actor()]);
        gives_no_verdict("(most recent call last):\n    File \"gen.py\", line 1", &mut search);
    }
}

#[test]
fn a_testlib_generator_prints_what_it_prints_by_hand_and_shrinks() {
    if !can_build("a.cpp") {
        return;
    }
    let folder = Folder::new();
    folder.write("testlib.h", read(repo("tests/programs/like_testlib.h")));
    let generator = folder.write(
        "gen.cpp",
        r#"#include "testlib.h"
        int main(int, char **argv) {
            rnd.setSeed(atoi(argv[1]));
            std::vector<int> a(rnd.wnext(1, 900, 1));
            for (int &x : a) x = rnd.next(-50, 50);
            shuffle(a.begin(), a.end());
            printf("%d %s", __LINE__, rnd.next("ab").c_str());
            printf(" %d", rnd.next() < 1);
            for (int x : a) printf(" %d", x);
        }"#,
    );
    let built = folder.path(&format!("gen{}", std::env::consts::EXE_SUFFIX));
    program("g++").args(["-std=gnu++11", "-w", &generator, "-o", &built]).assert().success();
    let by_hand = program(&built).arg("9").output().unwrap().stdout;
    let search = |words: &[&str]| judge(&[&["stress", &generator, "--seed=9"], words].concat());
    let first =
        search(&["--no-lean", "--reference", "no-such-program", "--", &actor()]).assert().code(2);
    let first = read(saved_input(&String::from_utf8_lossy(&first.get_output().stdout)));
    assert_eq!(first, String::from_utf8(by_hand).unwrap() + "\n");
    let report = earns("RE", &mut search(&["--", &actor(), "exit", "1"]));
    assert_eq!(read(saved_input(&report)).split(' ').count(), 4, "{report}");
}
