//! Leans a generator's draws, so that one with the statement's limits also prints the small, the extreme
//! and the largest inputs. Every draw stays in its range, so the generator could have printed each input.
//!
//! A place is a call in the generator that draws, together with its callers. Each place leans by a `Rule`
//! of its own. The recorders in `toolchain/recorders` apply the rules.

const UNLIMITED: u64 = u64::MAX;

/// The recorders know these by their numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Plain = 0,
    Bottom = 1,
    Middle = 2,
    Top = 3,
    /// Each draw takes the bottom or the top, by chance.
    Ends = 4,
    /// Each number of binary digits is as likely.
    AnyMagnitude = 5,
    /// The values come from a few that the seed picks.
    Few = 6,
    /// The draws count up from 0. Where `% n` hides a range that grows with a loop, that gives its top.
    Rising = 7,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rule {
    pub style: Style,
    /// The style chooses among so many values.
    width: u64,
    /// The range is taken to end at this value, if it has it. Values count from the range's bottom.
    top: u64,
    /// So many of the place's draws lean, and the later ones are plain.
    leaned_draws: u64,
    /// After so many draws, each further one widens the choice. So a loop that draws until its values
    /// differ comes to an end.
    patience: u64,
}

impl Rule {
    pub const PLAIN: Rule = Rule::new(Style::Plain, 1);
    pub const TOP: Rule = Rule::new(Style::Top, 1);

    pub const fn new(style: Style, width: u64) -> Rule {
        // This leaves room for a dozen tests, each with a list of that many items.
        let patience = width.saturating_mul(20).saturating_add(1000);
        Rule { style, width, top: UNLIMITED, leaned_draws: UNLIMITED, patience }
    }

    pub const fn at(value: u64) -> Rule {
        Rule::TOP.up_to(value)
    }

    pub const fn up_to(self, top: u64) -> Rule {
        Rule { top, ..self }
    }

    pub const fn on_first_draw(self) -> Rule {
        Rule { leaned_draws: 1, ..self }
    }

    /// A place that draws until its values differ widens at once, and any other never.
    pub fn for_many_draws(self, place: &Place) -> Rule {
        let patience = if place.retries { 0 } else { UNLIMITED };
        if self.style == Style::Plain { Rule::PLAIN } else { Rule { patience, ..self } }
    }

    pub fn is_at_its_top(self) -> bool {
        self.style == Style::Top && self.top == UNLIMITED
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// The recorder knows it by this, which may differ from one compiler to the next.
    pub id: u64,
    /// This counts the places of the shape from 0.
    pub number: u64,
    /// This was the bound of its first draw, or 0 if a later `% n` hides the range.
    pub bound: u64,
    /// A size sets how long the input is. This much of its range makes about one item.
    pub size_step: Option<u64>,
    pub is_looped: bool,
    /// If it always gives one value, the generator draws on and on.
    pub retries: bool,
}

/// This is what trial runs have shown of a generator.
#[derive(Clone, Default)]
pub struct Shape {
    /// The places are in the order of their first draws.
    pub places: Vec<Place>,
    /// Even its smallest input takes so many draws.
    pub least_draws: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lean {
    /// These belong to the places of the shape, in order.
    pub rules: Vec<Rule>,
    /// This is for any place that the trial runs did not meet.
    pub others: Rule,
    /// A run is cut off when it has made so many draws.
    pub most_draws: u64,
}

impl Shape {
    pub fn sizes(&self) -> impl Iterator<Item = &Place> {
        self.places.iter().filter(|place| place.size_step.is_some())
    }

    /// Finds the size that stands before a looped one, as the number of tests does.
    pub fn outer_size(&self) -> Option<&Place> {
        self.sizes().next().filter(|_| self.sizes().skip(1).any(|size| size.is_looped))
    }

    /// `of_size` is also given the size's step.
    pub fn lean(
        &self,
        mut of_size: impl FnMut(&Place, u64) -> Rule,
        mut of_value: impl FnMut(&Place) -> Rule,
    ) -> Lean {
        let rule = |place: &Place| match place.size_step {
            Some(step) => of_size(place, step),
            None => of_value(place),
        };
        Lean {
            rules: self.places.iter().map(rule).collect(),
            others: Rule::PLAIN,
            most_draws: UNLIMITED,
        }
    }

    /// Says whether nothing leans but the first draw of each size.
    pub fn keeps_values(&self, lean: &Lean) -> bool {
        let is_kept = |(place, rule): (&Place, &Rule)| {
            let is_one_size =
                place.size_step.is_some() && (rule.leaned_draws == 1 || !place.is_looped);
            rule.style == Style::Plain || is_one_size
        };
        lean.others.style == Style::Plain && self.places.iter().zip(&lean.rules).all(is_kept)
    }

    /// Cuts a run off once it has made so many draws more than it must.
    pub fn within(&self, draws: u64, lean: Lean) -> Lean {
        Lean { most_draws: 4 * self.least_draws + draws, ..lean }
    }

    /// Gives the numbers of the recorders' file.
    pub fn numbers(&self, lean: &Lean) -> Vec<u64> {
        let own = self.places.iter().map(|place| place.id).zip(&lean.rules);
        let fields = [(0, &lean.others)].into_iter().chain(own).flat_map(|(id, rule)| {
            [id, rule.style as u64, rule.width, rule.top, rule.leaned_draws, rule.patience]
        });
        [lean.most_draws].into_iter().chain(fields).collect()
    }
}
