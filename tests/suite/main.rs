//! Every test that starts a program. They are one crate, since each crate must be linked.

mod attempts;
mod building;
mod cache;
mod case_files;
mod checking;
mod command_line;
mod common;
mod diagnosis;
mod generator;
mod golden;
mod hints;
mod input;
mod layers;
mod manual;
mod misreadings;
mod named_files;
mod paste;
mod prove;
mod recorded_draws;
mod side_by_side;
mod stress;
mod unix_cleanup;
mod unix_machine;
mod verdicts;
mod windows;
mod windows_headers;
