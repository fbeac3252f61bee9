//! The slower tests, which `make test-all` runs.

mod attempts;
mod building;
mod cache;
mod cargo;
mod forking;
mod generator_habits;
mod hints;
mod leaning;
mod luck;
mod manual;
mod recorded_draws;
mod rust;
mod stress;
mod stress_verdicts;
mod unix_machine;
