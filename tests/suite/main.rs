//! Every test that starts a program. They are one crate, since each crate must be linked.

mod case_files;
mod checking;
mod command_line;
mod common;
mod diagnosis;
mod generator;
mod golden;
mod habits;
mod helpers;
mod input;
mod languages;
mod layers;
mod listed_fillings;
mod misreadings;
mod named_files;
mod one_file;
mod own_cases;
mod paste;
mod prove;
mod side_by_side;
mod slow;
mod source_options;
mod unix_cleanup;
mod verdicts;
mod windows;
mod windows_headers;
