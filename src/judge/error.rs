//! Usage errors and the judge's own failures. Neither is ever a verdict.

use std::fmt::Display;

#[derive(Debug)]
pub enum Error {
    Message(String),
    /// Nobody reads our output any more, so there is nothing left to say.
    ClosedPipe,
}

pub type Result<T> = std::result::Result<T, Error>;

pub fn fail<T>(message: impl Into<String>) -> Result<T> {
    Err(Error::Message(message.into()))
}

pub trait Context<T> {
    /// Puts the place in front of the cause.
    fn at(self, place: impl Display) -> Result<T>;
}

impl<T, E: Display> Context<T> for std::result::Result<T, E> {
    fn at(self, place: impl Display) -> Result<T> {
        self.map_err(|cause| Error::Message(format!("{place}: {cause}")))
    }
}
