/* A sanitized build of C or C++ includes this after the source's last line, since anything before its
 * first line would rule out the precompiled header. `sanitizer.rs` reads what is printed here. */
#pragma GCC system_header

/* Contestants redefine nearly any word, as in `#define int long long`. */
#undef bad
#undef cerr
#undef char
#undef cin
#undef clear
#undef const
#undef eof
#undef fail
#undef fprintf
#undef if
#undef int
#undef long
#undef return
#undef short
#undef std
#undef unsigned

#if defined _GLIBCXX_IOSTREAM || defined _LIBCPP_IOSTREAM
/* This is made last, so it ends while the program's own objects are still there. */
static struct judge_input_watch {
    ~judge_input_watch() {
        if (std::cin.fail() && !std::cin.eof() && !std::cin.bad()) {
            std::cin.clear();
            std::cerr.clear();
            std::cerr << "\njudge: a read failed at byte ";
            /* Windows miscounts the position in a text whose lines end as on Unix. */
#ifdef _WIN32
            std::cerr << "unknown\n";
#else
            std::cerr << std::dec << std::streamoff(std::cin.tellg()) << "\n";
#endif
        }
    }
} judge_input_watch_object;
#endif

#ifdef JUDGE_HAS_NO_SANITIZER_LIBRARY
/* The compiler's checks call these in place of the library's. They get addresses, and no types, so
 * that they agree with what each GCC declares. */
#include <stdio.h>
#include <stdlib.h>
#pragma GCC diagnostic ignored "-Wunused-parameter"
#ifdef __cplusplus
extern "C" {
#endif

struct judge_place {
    const char *judge_file;
    unsigned judge_line, judge_column;
};

struct judge_type {
    unsigned short judge_kind, judge_size_and_sign;
};

struct judge_shift {
    struct judge_place judge_at;
    const struct judge_type *judge_left, *judge_right;
};

static void judge_report(void *judge_data, const char *judge_what) {
    struct judge_place *judge_at = (struct judge_place *)judge_data;
    /* A column of 0 marks a place that has been reported. */
    if (judge_at->judge_column == 0) return;
    judge_at->judge_column = 0;
    fprintf(stderr, "\n%s:%u: runtime error: %s\n\n", judge_at->judge_file, judge_at->judge_line, judge_what);
    fflush(stderr);
}

static __attribute__((noreturn)) void judge_stop(void *judge_data, const char *judge_what) {
    judge_report(judge_data, judge_what);
    exit(1);
}

static unsigned judge_bits(const struct judge_type *judge_of) { return 1u << (judge_of->judge_size_and_sign >> 1); }

#define JUDGE_OVERFLOW "signed integer overflow"
void __ubsan_handle_add_overflow(void *judge_data, void *judge_a, void *judge_b) { judge_report(judge_data, JUDGE_OVERFLOW); }
void __ubsan_handle_sub_overflow(void *judge_data, void *judge_a, void *judge_b) { judge_report(judge_data, JUDGE_OVERFLOW); }
void __ubsan_handle_mul_overflow(void *judge_data, void *judge_a, void *judge_b) { judge_report(judge_data, JUDGE_OVERFLOW); }
void __ubsan_handle_negate_overflow(void *judge_data, void *judge_a) { judge_report(judge_data, JUDGE_OVERFLOW); }

void __ubsan_handle_divrem_overflow(void *judge_data, void *judge_a, void *judge_b) {
    judge_stop(judge_data, "division by zero, or one that overflows");
}

void __ubsan_handle_out_of_bounds(void *judge_data, void *judge_index) { judge_stop(judge_data, "index out of bounds"); }

void __ubsan_handle_missing_return(void *judge_data) {
    judge_stop(judge_data, "execution reached the end of a value-returning function");
}

/* A shifted negative number works on every judge, so only the distance counts. That is passed in
 * place of an address if it fits there. */
void __ubsan_handle_shift_out_of_bounds(void *judge_data, void *judge_a, void *judge_distance) {
    const struct judge_shift *judge_of = (const struct judge_shift *)judge_data;
    if (judge_bits(judge_of->judge_right) <= 8 * sizeof judge_distance &&
        (size_t)judge_distance >= judge_bits(judge_of->judge_left))
        judge_report(judge_data, "shift exponent is negative, or too large for the type");
}

#ifdef __cplusplus
}
#endif
#endif
