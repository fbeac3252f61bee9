//! The inputs that a search is to try, in order. They depend on nothing but the seed and the generator's
//! shape, so that `--seed` repeats them.
//!
//! In most turns each place of the generator leans in its own way, chosen anew, which is known as swarm
//! testing. A share of the turns keeps the values plain.

use super::largest;
use super::lean::{Lean, Place, Rule, Shape, Style};
use super::random::SplitMix;

const SMALL_TURNS: usize = 2000;
const MEDIUM_TURNS: usize = 240;
const LATER_LARGEST_TURNS: usize = 6;
const WIDEST_SMALL: u64 = 12;
const WIDEST_MEDIUM: u64 = 2000;
/// The first medium turns rise in even steps, so that a reference slows down before it meets a size that
/// its `1 << n` cannot hold.
const RISING_TURNS: usize = 40;
/// A small or a medium run is cut off after about so many draws.
const SMALL_DRAWS: u64 = 3000;
const MEDIUM_DRAWS: u64 = 30_000;
/// A sanitized program starts slowly, so after the first turns of a round only a few run it.
const ALL_SANITIZED_TURNS: usize = 48;
const SANITIZED_SHARE: usize = 13;

/// The styles that find more faults stand here more often.
const STYLES: [Style; 11] = {
    use Style::*;
    [Plain, Bottom, Bottom, Bottom, Middle, Top, Top, Ends, AnyMagnitude, AnyMagnitude, Few]
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// This one turn shows how long the programs take at the least.
    Smallest,
    Small,
    Medium,
    Largest,
}

#[derive(Clone, Copy)]
pub struct Round {
    pub kind: Kind,
    /// No round of this kind has come before.
    pub is_first: bool,
    pub turns: usize,
    first_seed: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    pub seed: u64,
    /// A plain run has none.
    pub lean: Option<Lean>,
    /// Nothing leans but the first draw of each size.
    pub has_plain_values: bool,
    pub is_largest: bool,
    pub is_sanitized: bool,
}

pub struct Plan {
    pub seed: u64,
    /// Without a shape, every turn is plain.
    shape: Option<Shape>,
    largest: Vec<Option<Lean>>,
}

impl Plan {
    pub fn new(seed: u64, shape: Option<Shape>) -> Plan {
        Plan { seed, largest: shape.as_ref().map_or(vec![None], largest::leans), shape }
    }

    pub fn leans(&self) -> bool {
        self.shape.is_some()
    }

    /// The rounds never end: after the largest inputs come more of each kind.
    pub fn rounds(&self) -> impl Iterator<Item = Round> {
        let cycle = [Kind::Small, Kind::Medium, Kind::Largest];
        let kinds = [Kind::Smallest].into_iter().chain(cycle.into_iter().cycle());
        kinds.enumerate().scan(self.seed, move |next_seed, (number, kind)| {
            let is_first = number <= cycle.len();
            let turns = match kind {
                Kind::Smallest => 1,
                Kind::Small => SMALL_TURNS,
                Kind::Medium => MEDIUM_TURNS,
                Kind::Largest if is_first => self.largest.len(),
                Kind::Largest => LATER_LARGEST_TURNS,
            };
            let first_seed = std::mem::replace(next_seed, next_seed.wrapping_add(turns as u64));
            Some(Round { kind, is_first, turns, first_seed })
        })
    }

    pub fn turn(&self, round: Round, index: usize) -> Turn {
        let seed = round.first_seed.wrapping_add(index as u64);
        let lean = self.shape.as_ref().and_then(|shape| self.lean(shape, round, index, seed));
        let keeps_values = |(shape, lean): (&Shape, &Lean)| shape.keeps_values(lean);
        Turn {
            seed,
            has_plain_values: self.shape.as_ref().zip(lean.as_ref()).is_none_or(keeps_values),
            lean,
            is_largest: round.kind == Kind::Largest && self.leans(),
            is_sanitized: index < ALL_SANITIZED_TURNS || index % SANITIZED_SHARE == 0,
        }
    }

    /// Gives turns that a first search did not have, with small and medium inputs in turn.
    pub fn further_turns(&self, seed: u64) -> impl Iterator<Item = Turn> {
        let round = move |kind: Kind| Round { kind, is_first: false, turns: 0, first_seed: seed };
        (1..).map(move |index| {
            self.turn(round(if index % 5 == 0 { Kind::Medium } else { Kind::Small }), index)
        })
    }

    fn lean(&self, shape: &Shape, round: Round, index: usize, seed: u64) -> Option<Lean> {
        let random = &mut SplitMix::new(seed);
        // A lean is costly to check against a statement, so a failure on plain values is worth more.
        let keeps_values = index % 3 == 0;
        Some(match round.kind {
            Kind::Smallest => {
                let bottom = Rule::new(Style::Bottom, 1);
                Lean { others: bottom, ..shape.lean(|_, _| bottom, |_| bottom) }
            }
            Kind::Small => {
                let width = 2 + random.below(WIDEST_SMALL - 1);
                let of_size = |step: u64, _: &mut SplitMix| {
                    Rule::new(Style::Bottom, width.saturating_mul(step))
                };
                shape.within(SMALL_DRAWS, swarm(shape, random, keeps_values, of_size))
            }
            Kind::Medium if round.is_first && index < RISING_TURNS => {
                let growth = (WIDEST_MEDIUM / WIDEST_SMALL) as f64;
                let size =
                    WIDEST_SMALL as f64 * growth.powf((index + 1) as f64 / RISING_TURNS as f64);
                let of_size =
                    |step: u64, _: &mut SplitMix| Rule::at(step.saturating_mul(size as u64));
                shape.within(MEDIUM_DRAWS, swarm(shape, random, keeps_values, of_size))
            }
            Kind::Medium => {
                let shared = random.of_any_magnitude(WIDEST_SMALL, WIDEST_MEDIUM);
                let of_size = |step: u64, random: &mut SplitMix| {
                    let width = if random.below(3) == 0 {
                        random.of_any_magnitude(1, shared)
                    } else {
                        shared
                    };
                    Rule::new(Style::Bottom, width.saturating_mul(step))
                };
                shape.within(MEDIUM_DRAWS, swarm(shape, random, keeps_values, of_size))
            }
            Kind::Largest if round.is_first => return self.largest[index].clone(),
            Kind::Largest if keeps_values => return None,
            Kind::Largest => {
                let low = shape.outer_size().filter(|_| random.below(2) == 0);
                let palette = Palette::pick(random);
                largest::with_top_sizes(shape, low, |place| {
                    palette.rule_for(place).for_many_draws(place)
                })
            }
        })
    }
}

fn swarm(
    shape: &Shape,
    random: &mut SplitMix,
    keeps_values: bool,
    of_size: impl Fn(u64, &mut SplitMix) -> Rule,
) -> Lean {
    // With one test, its sizes are all first draws.
    let single = shape.outer_size().filter(|_| random.below(if keeps_values { 2 } else { 4 }) == 0);
    let palette = Palette::pick(random);
    let mut size_rule = |size: &Place, step: u64| {
        if Some(size) == single { Rule::at(0) } else { of_size(step, random) }
    };
    if keeps_values {
        return shape.lean(|size, step| size_rule(size, step).on_first_draw(), |_| Rule::PLAIN);
    }
    let others = Rule::new(Style::Bottom, WIDEST_SMALL);
    Lean { others, ..shape.lean(size_rule, |place| palette.rule_for(place)) }
}

/// These are the few rules among which the values of one run choose. Many faults need several places to
/// lean alike, which a free choice for each place would seldom give.
struct Palette {
    rules: Vec<Rule>,
    /// Places with the same range, such as the two ends of an edge, take the same rule.
    goes_by_range: bool,
    salt: u64,
}

impl Palette {
    fn pick(random: &mut SplitMix) -> Palette {
        const WIDEST: u64 = 60;
        let rules = (0..=random.below(3)).map(|_| {
            Rule::new(
                STYLES[random.below(STYLES.len() as u64) as usize],
                random.of_any_magnitude(1, WIDEST),
            )
        });
        Palette { rules: rules.collect(), goes_by_range: random.below(2) == 0, salt: random.next() }
    }

    fn rule_for(&self, place: &Place) -> Rule {
        let group = if self.goes_by_range && place.bound > 0 { place.bound } else { place.number };
        self.rules[SplitMix::new(self.salt ^ group).below(self.rules.len() as u64) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The generator draws a number of tests, and for each a length and two lists.
    fn many_tests() -> Shape {
        let place = |number: u64| Place {
            id: number + 1,
            number,
            bound: 1000 + number,
            size_step: (number < 2).then_some(1),
            is_looped: number > 0,
            retries: false,
        };
        Shape { places: (0..4).map(place).collect(), least_draws: 4 }
    }

    fn turns(plan: &Plan, kind: Kind) -> Vec<Turn> {
        let round = plan.rounds().find(|round| round.kind == kind).unwrap();
        (0..round.turns).map(|index| plan.turn(round, index)).collect()
    }

    #[test]
    fn small_inputs_come_first_and_a_seed_repeats_them() {
        let plan = |seed| Plan::new(seed, Some(many_tests()));
        let kinds: Vec<Kind> = plan(1).rounds().take(5).map(|round| round.kind).collect();
        assert_eq!(kinds, [Kind::Smallest, Kind::Small, Kind::Medium, Kind::Largest, Kind::Small]);
        assert_eq!(turns(&plan(1), Kind::Small), turns(&plan(1), Kind::Small));
        assert_ne!(turns(&plan(1), Kind::Small), turns(&plan(2), Kind::Small));
        assert!(turns(&Plan::new(1, None), Kind::Medium).iter().all(|turn| turn.lean.is_none()));
    }

    #[test]
    fn a_third_of_the_turns_keep_their_values_and_the_places_also_lean_apart() {
        let small = turns(&Plan::new(1, Some(many_tests())), Kind::Small);
        assert_eq!(
            small.iter().filter(|turn| turn.has_plain_values).count(),
            SMALL_TURNS.div_ceil(3)
        );
        for (one, other) in
            [(Style::Top, Style::Bottom), (Style::Few, Style::Few), (Style::Plain, Style::Ends)]
        {
            let mut rules = small.iter().map(|turn| &turn.lean.as_ref().unwrap().rules);
            assert!(rules.any(|rules| (rules[2].style, rules[3].style) == (one, other)));
        }
    }

    #[test]
    fn each_looped_value_takes_each_end_alone_and_only_one_size_at_its_top_is_certain() {
        let largest = turns(&Plan::new(1, Some(many_tests())), Kind::Largest);
        let rules = || largest.iter().filter_map(|turn| Some((&turn.lean.as_ref()?.rules, turn)));
        for styles in
            [[Style::Top, Style::Plain], [Style::Plain, Style::Bottom], [Style::Top, Style::Top]]
        {
            let (_, turn) =
                rules().find(|(rules, _)| [rules[2].style, rules[3].style] == styles).unwrap();
            assert!(!turn.has_plain_values);
        }
        let of_sizes = rules().filter(|(rules, _)| rules[2..] == [Rule::PLAIN; 2]);
        let kept: Vec<bool> = of_sizes.map(|(_, turn)| turn.has_plain_values).collect();
        assert_eq!(kept, [true, true, false, true]);
    }
}
