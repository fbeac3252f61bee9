/* Records the whole numbers that a testlib generator draws from `rnd`. It is included twice: just
 * before testlib.h, and just after. testlib's own calls, as in `perm`, `shuffle` and patterns, go to
 * the real generator and are not recorded. */
#ifndef JUDGE_BEFORE_TESTLIB
#define JUDGE_BEFORE_TESTLIB

/* testlib defines these names itself. */
#undef rand
#undef srand
#undef random
#undef shuffle
#undef random_shuffle

#else

/* Lets `judge_draw` tell equal states apart from others, and leaves the real generator as it is. */
struct judge_testlib_copy {
    random_t copy;
    uint64_t operator()() { return (uint64_t)copy.next(1 << 30); }
};

/* testlib has made the draw already, so it has checked the bounds and has moved on as by hand. */
template <class Number, class Least, class Most>
Number judge_testlib_draw(std::true_type, const random_t &after, Number drawn, Least least, Most most) {
    judge_testlib_copy state = {after};
    uint64_t range = (uint64_t)most - (uint64_t)least + 1;
    auto real = [&]() -> uint64_t { return (uint64_t)drawn - (uint64_t)least; };
    return (Number)((uint64_t)least + std::judge_draw(state, range, range, real));
}

template <class Number, class Count>
Number judge_testlib_draw(std::true_type is_whole, const random_t &after, Number drawn, Count count) {
    return judge_testlib_draw(is_whole, after, drawn, 0, count - 1);
}

/* A fraction or a string is not recorded. */
template <class Value, class... Bounds>
Value judge_testlib_draw(std::false_type, const random_t &, Value drawn, Bounds...) {
    return drawn;
}

class judge_random_t : public random_t {
    template <class Value, class... Bounds> Value record(Value drawn, Bounds... bounds) {
        return judge_testlib_draw(std::is_integral<Value>(), *this, drawn, bounds...);
    }

  public:
    template <class... Bounds>
    auto next(Bounds... bounds) -> decltype(std::declval<random_t>().next(bounds...)) {
        return record(random_t::next(bounds...), bounds...);
    }

    /* The last argument of `wnext` is its weight, which is no bound. */
    template <class Weight, class Real = random_t> double wnext(Weight weight) {
        return static_cast<Real &>(*this).wnext(weight);
    }

    template <class Count, class Real = random_t>
    auto wnext(Count count, int weight) -> decltype(std::declval<Real>().wnext(count, weight)) {
        return record(static_cast<Real &>(*this).wnext(count, weight), count);
    }

    template <class Least, class Most, class Real = random_t>
    auto wnext(Least least, Most most, int weight) -> decltype(std::declval<Real>().wnext(least, most, weight)) {
        return record(static_cast<Real &>(*this).wnext(least, most, weight), least, most);
    }
};

/* The class adds no data, so it can stand for the very generator that `registerGen` seeds. */
static judge_random_t &judge_rnd __attribute__((unused)) = static_cast<judge_random_t &>(rnd);
#define rnd judge_rnd

#endif
