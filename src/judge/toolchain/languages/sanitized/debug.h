/* A sanitized build finds this in place of libstdc++'s <debug/debug.h>, whose macros the library calls
 * to check its arguments. Its own debug mode is not used, since that changes the cost of some calls. */
#pragma GCC system_header
#include_next <debug/debug.h>

#if !defined JUDGE_DEBUG_H && !defined _GLIBCXX_DEBUG
#define JUDGE_DEBUG_H
#include <judge_index_at_end.h>
#include <stdio.h>

namespace __judge {

/* Up to GCC 11 the library says this on stdout, where it is lost, and some builds of it say nothing. */
__attribute__((noreturn, noinline)) inline void __fail(const char *__condition) {
    fprintf(stderr, "\nAssertion '%s' failed.\n", __condition);
    fflush(stderr);
    __builtin_abort();
}

/* `sort` may leave its range if two elements each come before the other. This merge sort of indices
 * meets such a pair if there is one, and is safe with any comparator. It never compares an element
 * with itself, which a right comparator may not expect. */
template <class _Iterator, class _Compare> void __require_strict(_Iterator __first, long __count, _Compare &__before) {
    long *__block = new long[2 * __count], *__from = __block, *__to = __block + __count;
    for (long __at = 0; __at < __count; __at++) __from[__at] = __at;
    for (long __width = 1; __width < __count; __width *= 2) {
        for (long __start = 0; __start < __count; __start += 2 * __width) {
            long __middle = __start + __width < __count ? __start + __width : __count;
            long __end = __middle + __width < __count ? __middle + __width : __count;
            for (long __at = __start, __left = __start, __right = __middle; __at < __end; __at++) {
                bool __takes_right = __left == __middle;
                if (!__takes_right && __right < __end && __before(__first + __from[__right], __first + __from[__left])) {
                    if (__before(__first + __from[__left], __first + __from[__right])) __fail("a strict weak ordering");
                    __takes_right = true;
                }
                __to[__at] = __from[__takes_right ? __right++ : __left++];
            }
        }
        long *__merged = __to;
        __to = __from;
        __from = __merged;
    }
    delete[] __block;
}

/* Many algorithms call the macros below, and only `sort` is to pay for them. */
template <bool _IsSort> struct __algorithm {
    template <class _Iterator, class _Compare> static void __check(const _Iterator &, const _Iterator &, _Compare) {}
};

template <> struct __algorithm<true> {
    /* A shorter range gets an insertion sort, which works with `<=` on every judge. */
    template <class _Iterator, class _Compare> static void __check(_Iterator __first, _Iterator __last, _Compare __before) {
        if (__last - __first > 16) __require_strict(__first, __last - __first, __before);
    }
};

struct __by_operator {
    template <class _Iterator> bool operator()(_Iterator __left, _Iterator __right) const { return bool(*__left < *__right); }
};

template <class _Compare> struct __by_function {
    _Compare *__compare;
    template <class _Iterator> bool operator()(_Iterator __left, _Iterator __right) const { return bool((*__compare)(*__left, *__right)); }
};

template <class _Compare> __by_function<_Compare> __by(_Compare &__compare) {
    __by_function<_Compare> __result = {&__compare};
    return __result;
}

}

#undef __glibcxx_assert
#define __glibcxx_assert(_Condition) \
    do { if (!(_Condition)) ::__judge::__fail(#_Condition); } while (false)

#undef __glibcxx_requires_subscript
#define __glibcxx_requires_subscript(_Index) \
    do { \
        if (_Index == this->size()) ::__judge::__report_index_at_end(); \
        else __glibcxx_assert(_Index < this->size()); \
    } while (false)

#if __GNUC__ >= 9
/* No other algorithm that calls these has a name of four letters. */
#define __judge_check(_First, _Last, _Compare) \
    if (!__builtin_is_constant_evaluated()) ::__judge::__algorithm<sizeof(__func__) == sizeof("sort")>::__check(_First, _Last, _Compare)
#undef __glibcxx_requires_irreflexive
#define __glibcxx_requires_irreflexive(_First, _Last) __judge_check(_First, _Last, ::__judge::__by_operator())
#undef __glibcxx_requires_irreflexive_pred
#define __glibcxx_requires_irreflexive_pred(_First, _Last, _Compare) __judge_check(_First, _Last, ::__judge::__by(_Compare))
#endif

#endif
