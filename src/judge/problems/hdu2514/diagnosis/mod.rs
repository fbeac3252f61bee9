//! Finds out more about an attempt that has failed, by running it on further boards.

pub mod kinds;
pub mod models;
pub mod smallest;
pub mod trials;
