/* A sanitized build finds this in place of libc++'s <__assertion_handler>. That library does not say
 * which index it refused, so the run goes on after any, and AddressSanitizer stops a real access. */
#pragma GCC system_header
#include_next <__assertion_handler>
#include <judge_index_at_end.h>

#undef _LIBCPP_ASSERTION_HANDLER
#define _LIBCPP_ASSERTION_HANDLER(_Message) \
    (__builtin_strstr(_Message, "vector[] index") ? ::__judge::__report_index_at_end() : _LIBCPP_VERBOSE_ABORT("%s", _Message))
