//! `judge stress`: one loop over a source of inputs, which can also offer smaller ones.

pub mod conclude;
pub mod generator;
pub mod input;
pub mod input_source;
pub mod plan;
pub mod random;
pub mod random_search;
mod report;
pub mod search;
pub mod shrink;
pub mod shrink_failure;
pub mod smallest;
