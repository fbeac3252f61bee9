//! What the judge says when it is interrupted.

use crate::report::progress::status;
use std::sync::{Mutex, PoisonError};

static LAST_WORDS: Mutex<Option<Box<dyn Fn() + Send>>> = Mutex::new(None);

/// Runs `say` if the judge is interrupted, once all is cleaned up.
pub fn on_interrupt(say: impl Fn() + Send + 'static) {
    *LAST_WORDS.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(say));
}

pub fn say() {
    status("");
    if let Some(say) = &*LAST_WORDS.lock().unwrap_or_else(PoisonError::into_inner) {
        say();
    }
}
