/* This has testlib's shape: the same clashing names, and calls of `rnd` from within the header. */
#define random unused_random
#include <algorithm>
#undef random
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>
class random_t {
    unsigned long long state = 0;
  public:
    void setSeed(long long seed) { state = seed; }
    int next(int n) { state = state * 6364136223846793005ULL + 1; return (state >> 33) % n; }
    int next(int from, int to) { return from + next(to - from + 1); }
    double next() { return next(1000) / 1000.0; }
    std::string next(const char *letters) { return std::string(1, letters[next(2)]); }
    int wnext(int from, int to, int) { int first = next(from, to); return std::max(first, next(from, to)); }
};
random_t rnd;
template <class I> void shuffle(I first, I last) { std::iter_swap(first, first + rnd.next(last - first)); }
