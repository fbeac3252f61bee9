/* The library objects to the index in `&v[n]`, although that works on every judge. So such an index is
 * reported and the run goes on, and `build/sanitized.rs` then decides by the line whether it is a fault. */
#pragma GCC system_header
#ifndef JUDGE_INDEX_AT_END_H
#define JUDGE_INDEX_AT_END_H
#include <stdio.h>

#if defined __SANITIZE_ADDRESS__ || defined __clang__ && !defined JUDGE_HAS_NO_SANITIZER_LIBRARY
#define JUDGE_HAS_STACK_TRACES
extern "C" __attribute__((weak)) void __sanitizer_print_stack_trace();
#endif

namespace __judge {

/* A stack trace is slow to print, so each caller of the library is reported only once. */
__attribute__((noinline)) inline void __report_index_at_end() {
    static size_t __reported[256];
    size_t __caller = (size_t)__builtin_return_address(0);
#ifdef JUDGE_HAS_STACK_TRACES
    __caller = __caller * 31 + (size_t)__builtin_return_address(1);
#endif
    if (__reported[__caller % 251] == __caller) return;
    __reported[__caller % 251] = __caller;
    fputs("\njudge: an index at the end\n", stderr);
    fflush(stderr);
#ifdef JUDGE_HAS_STACK_TRACES
    if (__sanitizer_print_stack_trace) __sanitizer_print_stack_trace();
#endif
}

}

#endif
