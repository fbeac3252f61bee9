//! Boards, printed lines and their faults, as text for the report.

pub mod drawing;
pub mod explain_board;
pub mod fault;
pub mod reply;
pub mod wrong_line;
