//! Usage errors and the judge's own failures. Neither is ever a verdict.

use std::fmt::Display;

#[derive(Debug)]
pub enum Error {
    Message(String),
    /// A helper exceeded one of its limits. Some callers can go on without its result.
    Overrun(String),
    /// A helper ran, and did not end well.
    Crash(String),
    /// Nobody reads our output any more, so there is nothing left to say.
    ClosedPipe,
}

impl Error {
    pub fn message(&self) -> &str {
        match self {
            Error::Message(message) | Error::Overrun(message) | Error::Crash(message) => message,
            Error::ClosedPipe => "",
        }
    }

    /// Adds a line to the message.
    pub fn with_line(self, line: &str) -> Error {
        match self {
            Error::ClosedPipe => Error::ClosedPipe,
            _ => Error::Message(format!("{}\n{line}", self.message())),
        }
    }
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
