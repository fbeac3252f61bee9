//! Keeps the smallest of the inputs that are offered and that fail as the first one did.

use super::input::{FailingInput, Input};
use crate::judging::run::Reruns;

pub struct Shrinker<'a, Form> {
    pub reruns: &'a mut Reruns,
    pub smallest: FailingInput<Form>,
    pub has_improved: bool,
    /// The source sets this if the input is large, and it can make no much smaller one.
    pub is_size_fixed: bool,
    on_smaller: &'a dyn Fn(&FailingInput<Form>),
}

impl<'a, Form> Shrinker<'a, Form> {
    pub fn new(
        reruns: &'a mut Reruns,
        first: FailingInput<Form>,
        on_smaller: &'a dyn Fn(&FailingInput<Form>),
    ) -> Self {
        Shrinker { reruns, smallest: first, has_improved: false, is_size_fixed: false, on_smaller }
    }

    /// Says whether the input earns the same verdict. Once the budget is spent, none does.
    pub fn fails(&mut self, input: Input<Form>) -> bool {
        let is_smaller = input.size <= self.smallest.input.size;
        self.offer(input, is_smaller)
    }

    /// Works like `fails`, but keeps a failing input whatever its size.
    pub fn restart_from(&mut self, input: Input<Form>) -> bool {
        self.offer(input, true)
    }

    fn offer(&mut self, input: Input<Form>, is_wanted: bool) -> bool {
        let Some(outcome) = self.reruns.fails_clearly(&self.smallest.outcome, &input.case) else {
            return false;
        };
        if is_wanted {
            self.smallest = FailingInput { input, outcome };
            self.has_improved = true;
            (self.on_smaller)(&self.smallest);
        }
        true
    }
}
