/* Records, replays or leans what a C or C++ generator draws. It is compiled before the generator's first
 * line, and its macros put the functions and classes here in place of the library's.
 * Unless the draws are chosen for it, the generator must print what it would print without this file.
 * `judging/stress/generator/recording.rs` describes the files and the variables. */
#ifndef JUDGE_DRAWS_H
#define JUDGE_DRAWS_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#ifdef __cplusplus
#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <vector>
#if __cplusplus >= 201103L
#include <chrono>
#include <numeric>
#include <random>
#endif
#endif

#define JUDGE_FUNCTION static __attribute__((unused))

enum {
    JUDGE_MOST_DRAWS = 200000,
    /* Past the given draws come zeros, on which a loop that retries may spin for ever. */
    JUDGE_MOST_ZEROS = 2000,
    JUDGE_MOST_SEEDINGS = 64,
    JUDGE_MEMO_SLOTS = 1 << 19,
    /* The bound that is recorded for a draw whose real range is hidden by a later `% n`. */
    JUDGE_RAW = 0,
    JUDGE_MOST_RULES = 64,
    JUDGE_MOST_PLACES = 256,
    /* A place is told apart by so many of its callers, and some of those are the functions here. */
    JUDGE_MOST_CALLERS = 12
};

/* `judging/stress/lean.rs` says what the styles and the fields of a rule mean. */
enum { JUDGE_PLAIN, JUDGE_BOTTOM, JUDGE_MIDDLE, JUDGE_TOP, JUDGE_ENDS, JUDGE_ANY_MAGNITUDE, JUDGE_FEW, JUDGE_RISING };

struct judge_rule {
    uint64_t place, style, width, top, leaned_draws, patience;
};

/* The first rule is for the places that have none of their own. */
static struct {
    uint64_t most_draws;
    struct judge_rule rules[JUDGE_MOST_RULES];
} judge_lean;

/* These are the places that have drawn so far, in the order of their first draws. */
static struct judge_place {
    uint64_t id, draws, bound;
    const struct judge_rule *rule;
} judge_places[JUDGE_MOST_PLACES];

static struct {
    int has_begun, is_rand_seeded;
    /* The draws are replayed or leaned, and are not the real ones. */
    int is_chosen;
    /* Above 0 while one draw is being made from others, which are then not recorded. */
    int depth;
    uint64_t seed, seedings, device_calls, time_calls;
    const char *reseed;
    FILE *replay, *draws, *seeding_log;
    long draw_count, zeros, memo_count, place_count;
} judge_state;

JUDGE_FUNCTION uint64_t judge_mix(uint64_t a, uint64_t b) {
    uint64_t mixed = a * 0x9e3779b97f4a7c15ULL + b + 1;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9ULL;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebULL;
    return mixed ^ mixed >> 31;
}

JUDGE_FUNCTION void judge_write_places(void) {
    FILE *file = fopen(".places", "wb");
    long index;
    for (index = 0; file && index < judge_state.place_count; index++)
        fwrite(&judge_places[index], sizeof(uint64_t), 3, file);
}

/* A global engine is made before main, so everything begins by calling this. */
JUDGE_FUNCTION void judge_begin(void) {
    const char *digit;
    FILE *lean;
    if (judge_state.has_begun) return;
    judge_state.has_begun = 1;
    for (digit = getenv("JUDGE_SEED"); digit && *digit; digit++)
        judge_state.seed = 10 * judge_state.seed + (uint64_t)(*digit - '0');
    judge_state.reseed = getenv("JUDGE_RESEED") ? getenv("JUDGE_RESEED") : "";
    judge_state.replay = fopen(".replay", "rb");
    lean = fopen(".lean", "rb");
    judge_state.is_chosen = judge_state.replay || (lean && fread(&judge_lean, 1, sizeof judge_lean, lean));
    if (lean) atexit(judge_write_places);
    judge_state.draws = fopen(".draws", "wb");
    if (*judge_state.reseed == '?') judge_state.seeding_log = fopen(".seedings", "wb");
}

/* The value that first came with this key. */
JUDGE_FUNCTION uint64_t judge_first_value(uint64_t key, uint64_t value) {
    static struct { uint64_t key, value; } memo[JUDGE_MEMO_SLOTS];
    size_t slot = (size_t)(key % JUDGE_MEMO_SLOTS);
    key |= 1; /* 0 marks a free slot. */
    while (memo[slot].key && memo[slot].key != key) slot = (slot + 1) % JUDGE_MEMO_SLOTS;
    if (memo[slot].key) return memo[slot].value;
    if (judge_state.memo_count++ < JUDGE_MEMO_SLOTS / 2) {
        memo[slot].key = key;
        memo[slot].value = value;
    }
    return value;
}

/* The seed to use in place of the one that the generator chose. */
JUDGE_FUNCTION uint64_t judge_seeding(uint64_t chosen) {
    uint64_t index, known;
    judge_begin();
    index = judge_state.seedings++;
    if (judge_state.seeding_log && index < JUDGE_MOST_SEEDINGS)
        fwrite(&chosen, sizeof chosen, 1, judge_state.seeding_log);
    known = strlen(judge_state.reseed);
    if (known == 0 || judge_state.reseed[index < known ? index : known - 1] != 'r') return chosen;
    return judge_mix(judge_state.seed, judge_first_value(judge_mix(0, chosen), index));
}

JUDGE_FUNCTION uint64_t judge_record(uint64_t value, uint64_t bound) {
    uint64_t draw[2];
    draw[0] = value;
    draw[1] = bound;
    if (judge_state.draws && judge_state.draw_count++ < JUDGE_MOST_DRAWS)
        fwrite(draw, sizeof draw, 1, judge_state.draws);
    return value;
}

JUDGE_FUNCTION uint64_t judge_replayed(uint64_t range) {
    uint64_t value = 0;
    if (fread(&value, sizeof value, 1, judge_state.replay) != 1) judge_state.zeros++;
    if (judge_state.zeros > JUDGE_MOST_ZEROS || judge_state.draw_count >= JUDGE_MOST_DRAWS) _Exit(1);
    return range ? value % range : value;
}

/* A number such as 1,799,999,999 gives n - 1 under `% n` for most round n. */
JUDGE_FUNCTION uint64_t judge_round_top(uint64_t last) {
    uint64_t multiple = 18;
    while (multiple <= last / 10) multiple *= 10;
    return multiple - 1;
}

#ifdef _WIN64
#ifdef __cplusplus
extern "C"
#endif
unsigned short judge_back_trace(unsigned long, unsigned long, void **, unsigned long *) __asm__("RtlCaptureStackBackTrace");
#endif

/* Names the place that draws by the addresses of its callers within the generator's own code. The
 * addresses count from this function, since the system may load the code anywhere. */
static __attribute__((unused, noinline)) uint64_t judge_place_id(void) {
    const size_t reach = (size_t)1 << 26, origin = (size_t)judge_mix - reach;
    uint64_t id = 0;
    int depth;
#ifdef _WIN64
    /* Here the frames form no chain. */
    void *callers[JUDGE_MOST_CALLERS];
    int count = judge_back_trace(1, JUDGE_MOST_CALLERS, callers, NULL);
    for (depth = 0; depth < count && (size_t)callers[depth] - origin < 2 * reach; depth++)
        id = judge_mix(id, (size_t)callers[depth] - origin);
#elif defined __x86_64__ || defined __i386__ || defined __aarch64__
    /* A frame begins with the address of its caller's frame, and with the address to return to. */
    size_t *frame = (size_t *)__builtin_frame_address(0);
    for (depth = 0; depth < JUDGE_MOST_CALLERS && frame[1] - origin < 2 * reach; depth++) {
        id = judge_mix(id, frame[1] - origin);
        if (frame[0] - (size_t)frame - 1 > 4 * reach || frame[0] % sizeof frame) break;
        frame = (size_t *)frame[0];
    }
#else
    for (depth = 0; depth < 1; depth++) id = (size_t)__builtin_return_address(0) - origin;
#endif
    return id;
}

/* Once the table is full, all further places share its last entry. */
JUDGE_FUNCTION struct judge_place *judge_find_place(uint64_t id, uint64_t bound) {
    struct judge_place *place = judge_places;
    const struct judge_rule *rule;
    for (; place < judge_places + judge_state.place_count; place++)
        if (place->id == id || place == judge_places + JUDGE_MOST_PLACES - 1) return place;
    judge_state.place_count++;
    place->id = id;
    place->bound = bound;
    place->rule = judge_lean.rules;
    for (rule = judge_lean.rules; rule < judge_lean.rules + JUDGE_MOST_RULES; rule++)
        if (rule->place == id) place->rule = rule;
    return place;
}

JUDGE_FUNCTION uint64_t judge_below(uint64_t noise, uint64_t range) { return range ? noise % range : noise; }

JUDGE_FUNCTION uint64_t judge_of_any_magnitude(uint64_t noise, uint64_t last) {
    uint64_t bits = 0;
    while (bits < 64 && last >> bits) bits++;
    bits = judge_mix(noise, 0) % (bits + 1);
    return bits ? judge_below(noise >> (64 - bits) | (uint64_t)1 << (bits - 1), last + 1) : 0;
}

/* `count` draws have come from this place before. */
JUDGE_FUNCTION uint64_t judge_leaned(const struct judge_rule *rule, uint64_t count, uint64_t noise, uint64_t range, int is_raw) {
    uint64_t style = count < rule->leaned_draws ? rule->style : (uint64_t)JUDGE_PLAIN;
    uint64_t width = rule->width + (count > rule->patience ? count - rule->patience : 0);
    uint64_t last = rule->top <= range - 1 && ~rule->top ? rule->top : is_raw ? judge_round_top(range - 1) : range - 1;
    uint64_t offset = judge_below(noise, width > last ? last + 1 : width);
    if (style == JUDGE_ENDS) style = noise >> 63 ? JUDGE_TOP : JUDGE_BOTTOM;
    switch (style) {
    case JUDGE_BOTTOM: return offset;
    case JUDGE_MIDDLE: return (width > last ? 0 : (last - width + 1) / 2) + offset;
    case JUDGE_TOP: return last - offset;
    case JUDGE_ANY_MAGNITUDE: return judge_of_any_magnitude(noise, range - 1);
    case JUDGE_FEW: return judge_below(judge_mix(judge_state.seed, noise % width), range);
    case JUDGE_RISING: return judge_below(count, range);
    default: return judge_below(noise, range);
    }
}

JUDGE_FUNCTION uint64_t judge_lean_draw(uint64_t noise, uint64_t range, uint64_t bound) {
    struct judge_place *place = judge_find_place(judge_place_id(), bound);
    if ((uint64_t)judge_state.draw_count >= judge_lean.most_draws) {
        fopen(".cut", "w");
        _Exit(0);
    }
    return judge_leaned(place->rule, place->draws++, noise, range, bound == JUDGE_RAW);
}

/* The next chosen draw, below `range` (0 for 2^64). Equal seeds give equal draws, and `real_bits`
 * tell which sources are in the same state. */
JUDGE_FUNCTION uint64_t judge_choose(uint64_t real_bits, uint64_t range, uint64_t bound) {
    uint64_t key = judge_mix(real_bits, range);
    uint64_t value = judge_state.replay ? judge_replayed(range) : judge_lean_draw(key, range, bound);
    if (value == 0 && bound == JUDGE_RAW && getenv("JUDGE_NO_RAW_ZERO")) value = 1;
    return judge_first_value(key, value);
}

JUDGE_FUNCTION void judge_seed_rand(uint64_t chosen) {
    unsigned seed = (unsigned)judge_seeding(chosen);
    judge_state.is_rand_seeded = 1;
    srand(seed);
#ifndef _WIN32
    srandom(seed);
#endif
}

/* A draw below `range`, made as `real() % range`. */
JUDGE_FUNCTION uint64_t judge_draw_from(long (*real)(void), uint64_t range, uint64_t bound) {
    uint64_t real_bits = 0;
    int part;
    if (!judge_state.is_rand_seeded) judge_seed_rand(1);
    if (judge_state.depth) return (uint64_t)real() % range;
    if (!judge_state.is_chosen) return judge_record((uint64_t)real() % range, bound);
    for (part = 0; part < 4; part++) real_bits = judge_mix(real_bits, (uint64_t)real());
    return judge_record(judge_choose(real_bits, range, bound), bound);
}

JUDGE_FUNCTION long judge_real_rand(void) { return rand(); }

JUDGE_FUNCTION int judge_rand(void) {
    return (int)judge_draw_from(judge_real_rand, (uint64_t)RAND_MAX + 1, JUDGE_RAW);
}

JUDGE_FUNCTION void judge_srand(unsigned seed) { judge_seed_rand(seed); }

#ifndef _WIN32
JUDGE_FUNCTION long judge_random(void) {
    return (long)judge_draw_from(random, (uint64_t)1 << 31, JUDGE_RAW);
}
#endif

/* The clock starts at a time that the seed sets, so that `time(0) + argument` repeats. It runs on as
 * the real one does, so that a generator which sleeps to get a new seed does get one. */
JUDGE_FUNCTION time_t judge_time(time_t *result) {
    static struct timeval first;
    struct timeval real;
    time_t now;
    judge_begin();
    gettimeofday(&real, NULL);
    if (first.tv_sec == 0) first = real;
    now = (time_t)(1700000000 + judge_mix(judge_state.seed, 0) % 100000000);
    now += real.tv_sec - first.tv_sec - (real.tv_usec < first.tv_usec);
    /* A loop that waits for the next second need not wait long. */
    now += (time_t)(judge_state.time_calls++ / 100000);
    if (result) *result = now;
    return now;
}

#ifdef __cplusplus
namespace std {

using ::judge_rand;
using ::judge_srand;
using ::judge_time;

/* This is how GCC's library shuffles. */
template <class Iterator> void judge_random_shuffle(Iterator first, Iterator last) {
    for (uint64_t count = 2; count <= (uint64_t)(last - first); count++)
        std::iter_swap(first + (count - 1), first + judge_draw_from(judge_real_rand, count, count));
}

/* The caller's functor is used and not a copy, since it may have a state that must move on. */
template <class Iterator, class Below>
#if __cplusplus >= 201103L
void judge_random_shuffle(Iterator first, Iterator last, Below &&below) {
#else
void judge_random_shuffle(Iterator first, Iterator last, Below &below) {
#endif
    for (ptrdiff_t count = 2; count <= last - first; count++)
        std::iter_swap(first + (count - 1), first + below(count));
}

#if __cplusplus >= 201103L

/* A draw below `range`, which `real` makes from `engine` unless it is chosen. */
template <class Engine, class Real>
uint64_t judge_draw(Engine &engine, uint64_t range, uint64_t bound, Real real) {
    judge_begin();
    if (judge_state.depth) return real();
    judge_state.depth++;
    uint64_t value = 0;
    if (judge_state.is_chosen) {
        for (int part = 0; part < 3; part++) value = judge_mix(value, engine());
        value = judge_choose(value, range, bound);
    } else {
        value = real();
    }
    judge_state.depth--;
    return judge_record(value, bound);
}

template <class Real> class judge_engine : public Real {
    template <class Sequence>
    using if_sequence = decltype(declval<Sequence &>().generate((uint32_t *)0, (uint32_t *)0));

  public:
    typedef typename Real::result_type result_type;

    judge_engine() { seed(); }
    explicit judge_engine(result_type chosen) { seed(chosen); }
    template <class Sequence, class = if_sequence<Sequence>>
    explicit judge_engine(Sequence &sequence) { seed(sequence); }

    void seed(result_type chosen = Real::default_seed) { Real::seed((result_type)judge_seeding(chosen)); }

    template <class Sequence, class = if_sequence<Sequence>> void seed(Sequence &sequence) {
        Real::seed(sequence);
        uint64_t chosen = Real(static_cast<Real &>(*this))(), instead = judge_seeding(chosen);
        if (instead != chosen) Real::seed((result_type)instead);
    }

    result_type operator()() {
        Real &real = *this;
        auto next = [&]() -> uint64_t { return real(); };
        uint64_t value = judge_draw(real, (uint64_t)Real::max() + 1, JUDGE_RAW, next);
        /* Some engines never give 0. This number acts as 0 under nearly every `% n`. */
        return (result_type)(value < Real::min() ? 720720000 : value);
    }
};

typedef judge_engine<mt19937> judge_mt19937;
typedef judge_engine<mt19937_64> judge_mt19937_64;
typedef judge_engine<minstd_rand> judge_minstd_rand;
typedef judge_engine<default_random_engine> judge_default_random_engine;

struct judge_random_device {
    typedef unsigned result_type;

    judge_random_device() {}
    explicit judge_random_device(const string &) {}
    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return 0xffffffff; }
    double entropy() const { return 32; }

    result_type operator()() {
        judge_begin();
        auto next = []() -> uint64_t { return judge_mix(~judge_state.seed, judge_state.device_calls++) >> 32; };
        /* Where it seeds engines, lowering its draws would give them all the same seed. */
        bool seeds_engines = *judge_state.reseed;
        return (result_type)(seeds_engines ? next() : judge_draw(next, (uint64_t)1 << 32, JUDGE_RAW, next));
    }
};

/* A draw is recorded with its bounds, since the real distribution may reject a raw 0 for ever. */
template <class Number = int>
class judge_uniform_int_distribution : public uniform_int_distribution<Number> {
    typedef uniform_int_distribution<Number> Real;

  public:
    judge_uniform_int_distribution() {}
    explicit judge_uniform_int_distribution(Number least, Number most = numeric_limits<Number>::max())
        : Real(least, most) {}
    explicit judge_uniform_int_distribution(const typename Real::param_type &bounds) : Real(bounds) {}

    template <class Engine> Number operator()(Engine &engine) { return (*this)(engine, this->param()); }

    template <class Engine>
    Number operator()(Engine &engine, const typename Real::param_type &bounds) {
        if (sizeof(Number) > sizeof(uint64_t)) {
            /* A draw holds only 64 bits, so a wider number is not recorded. */
            judge_state.depth++;
            Number drawn = Real::operator()(engine, bounds);
            judge_state.depth--;
            return drawn;
        }
        uint64_t least = (uint64_t)bounds.a(), range = (uint64_t)bounds.b() - least + 1;
        auto next = [&]() -> uint64_t { return (uint64_t)Real::operator()(engine, bounds) - least; };
        return (Number)(least + judge_draw(engine, range, range, next));
    }
};

/* A draw is recorded as a fraction of its range. A chosen one keeps clear of both ends, as a real one
 * nearly always does, so that no rounding takes it there. A `float` rounds sooner. */
template <class Number = double>
class judge_uniform_real_distribution : public uniform_real_distribution<Number> {
    typedef uniform_real_distribution<Number> Real;

  public:
    judge_uniform_real_distribution() {}
    explicit judge_uniform_real_distribution(Number least, Number most = 1) : Real(least, most) {}

    template <class Engine> Number operator()(Engine &engine) {
        const uint64_t steps = 1 << 24;
        Number drawn = 0, width = this->b() - this->a();
        auto next = [&]() -> uint64_t {
            drawn = Real::operator()(engine);
            return width > 0 ? (uint64_t)((drawn - this->a()) / width * (steps - 1)) : 0;
        };
        uint64_t step = judge_draw(engine, steps, steps, next);
        bool is_chosen = judge_state.is_chosen && !judge_state.depth;
        const double margin = sizeof(Number) < sizeof(double) ? 1.0 / (1 << 12) : 1.0 / (1 << 20);
        double share = margin + (1 - 2 * margin) * (double)step / (steps - 1);
        return is_chosen ? this->a() + width * (Number)share : drawn;
    }
};

/* Each place has one draw, which says which of the items that are left goes there. */
template <class Iterator, class Engine>
void judge_shuffle(Iterator first, Iterator last, Engine &&engine) {
    size_t count = (size_t)(last - first);
    vector<size_t> item_at(count);
    iota(item_at.begin(), item_at.end(), (size_t)0);
    vector<size_t> place_of = item_at, wanted = item_at;
    judge_begin();
    if (!judge_state.is_chosen || judge_state.depth) {
        judge_state.depth++;
        shuffle(wanted.begin(), wanted.end(), engine);
        judge_state.depth--;
    }
    for (size_t place = 0; place + 1 < count; place++) {
        auto distance = [&]() -> uint64_t { return place_of[wanted[place]] - place; };
        size_t other = place + (size_t)judge_draw(engine, count - place, count - place, distance);
        std::iter_swap(first + place, first + other);
        swap(item_at[place], item_at[other]);
        place_of[item_at[other]] = other;
    }
}

#ifdef __cpp_lib_ranges
namespace ranges {
using std::judge_shuffle;
template <class Range, class Engine> void judge_shuffle(Range &&items, Engine &&engine) {
    std::judge_shuffle(std::ranges::begin(items), std::ranges::end(items), engine);
}
}
#endif

#define mt19937 judge_mt19937
#define mt19937_64 judge_mt19937_64
#define minstd_rand judge_minstd_rand
#define default_random_engine judge_default_random_engine
#define random_device judge_random_device
#define uniform_int_distribution judge_uniform_int_distribution
#define uniform_real_distribution judge_uniform_real_distribution
#define shuffle judge_shuffle
#endif

}
#define random_shuffle judge_random_shuffle
#endif

#define rand judge_rand
#define srand judge_srand
#define time judge_time
#ifndef _WIN32
#define random judge_random
#define srandom judge_srand
#endif

#endif
