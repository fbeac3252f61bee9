//! The leans that give a generator's largest inputs.

use super::lean::{Lean, Place, Rule, Shape, Style};

/// Lists them with the most telling first, since there may not be time for all. `None` is a plain run.
pub fn leans(shape: &Shape) -> Vec<Option<Lean>> {
    // With one test, that test has the most room. With the most tests, the input is longest.
    let lowered: Vec<Option<&Place>> =
        shape.outer_size().map(Some).into_iter().chain([None]).collect();
    let in_each_way = |of_value: &dyn Fn(&Place) -> Style| -> Vec<Option<Lean>> {
        let rule = |place: &Place| Rule::new(of_value(place), 1).for_many_draws(place);
        lowered.iter().map(|&low| Some(with_top_sizes(shape, low, rule))).collect()
    };
    let only = |style: Style, is_chosen: &dyn Fn(&Place) -> bool| {
        in_each_way(&|place| if is_chosen(place) { style } else { Style::Plain })
    };
    let looped_values =
        || shape.places.iter().filter(|place| place.is_looped && place.size_step.is_none());

    let mut leans = in_each_way(&|_| Style::Plain);
    leans.extend(in_each_way(&|_| Style::Top));
    leans.extend(only(Style::Top, &|place| !place.is_looped));
    for chosen in looped_values() {
        leans.extend(only(Style::Top, &|place| place == chosen));
        if chosen.bound == 0 {
            leans.extend(only(Style::Rising, &|place| place == chosen));
        }
    }
    leans.push(None);
    let every_size = |place: &Place, _| Rule::TOP.for_many_draws(place);
    leans.extend(
        shape
            .sizes()
            .any(|size| size.is_looped)
            .then(|| Some(shape.lean(every_size, |_| Rule::PLAIN))),
    );
    leans.extend(in_each_way(&|_| Style::Bottom));
    leans.extend(shape.sizes().map(|low| Some(with_top_sizes(shape, Some(low), |_| Rule::PLAIN))));
    for chosen in looped_values() {
        leans.extend(only(Style::Bottom, &|place| place == chosen));
    }
    leans.extend(in_each_way(&|_| Style::Ends));

    let mut different: Vec<Option<Lean>> = Vec::new();
    for lean in leans {
        if !different.contains(&lean) {
            different.push(lean);
        }
    }
    different
}

/// Takes the first draw of each size at its top, but that of `low` at its bottom.
pub fn with_top_sizes(
    shape: &Shape,
    low: Option<&Place>,
    of_value: impl FnMut(&Place) -> Rule,
) -> Lean {
    let of_size =
        |size: &Place, _| if Some(size) == low { Rule::at(0) } else { Rule::TOP }.on_first_draw();
    shape.lean(of_size, of_value)
}
