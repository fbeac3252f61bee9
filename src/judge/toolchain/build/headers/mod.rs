//! Finds the headers of the user's that a C or C++ source includes.

pub mod folders;
mod include_tree;
pub mod writer;
