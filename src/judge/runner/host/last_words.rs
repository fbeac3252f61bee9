//! What the judge says when it is interrupted.

use crate::parallel::lock;
use crate::terminal::progress::status;
use std::sync::Mutex;

static LAST_WORDS: Mutex<Option<Box<dyn Fn() + Send>>> = Mutex::new(None);

/// Runs `say` if the judge is interrupted, once all is cleaned up.
pub fn on_interrupt(say: impl Fn() + Send + 'static) {
    *lock(&LAST_WORDS) = Some(Box::new(say));
}

pub fn say() {
    status("");
    if let Some(say) = &*lock(&LAST_WORDS) {
        say();
    }
}
