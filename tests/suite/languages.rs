//! One real run in each language, and one source that does not compile.

use crate::common::*;

#[test]
fn programs_are_built_as_judges_build_them() {
    let c = r#"#include <math.h>
        #include <stdio.h>
        #include <stdlib.h>
        volatile double one = 1;
        int dive(int n) { volatile char pad[1000]; pad[0] = 0; return n ? dive(n - 1) + pad[0] : 0; }
        int main(void) {
        #if defined(ONLINE_JUDGE) && defined(__OPTIMIZE__)
            if (dive(100000) == 0 && cbrt(one) == 1 && getenv("ONLINE_JUDGE")) puts("ok");
        #endif
        }"#;
    let rust = r#"fn dive(n: u32) -> u8 { let pad = [0u8; 1000];
            if n == 0 { 0 } else { dive(n - 1) + std::hint::black_box(&pad)[0] } }
        fn main() { if cfg!(all(ONLINE_JUDGE, not(debug_assertions))) && dive(100000) == 0 { println!("ok") } }"#;
    let java = r#"public class Main {
        static int dive(int n) { return n == 0 ? 0 : dive(n - 1) + 1; }
        public static void main(String[] args) {
            if (Boolean.getBoolean("ONLINE_JUDGE") && dive(1000000) > 0) System.out.println("ok");
        } }"#;
    let python = "import os\nif os.environ['ONLINE_JUDGE']: print('ok')";
    for (file, source) in
        [("a.py", python), ("a.c", c), ("a.cpp", c), ("a.rs", rust), ("a.java", java)]
    {
        if can_build(file) {
            source_earns("AC", &[], file, source);
        }
    }
}

#[test]
fn a_source_that_does_not_compile_gets_ce() {
    if can_build("a.c") {
        assert_has(&source_earns("CE", &[], "a.c", "int main(void) { return 0 }"), "a.c:1:");
    }
}
