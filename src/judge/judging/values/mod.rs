//! Plain data that every step shares. Nothing here runs a program or prints.

pub mod case;
pub mod conclusion;
pub mod difference;
pub mod failure;
pub mod hint;
pub mod outcome;
pub mod snippet;
pub mod verdict;
