//! Text of any size and any encoding, and the scratch space that holds it.

pub mod plain;
pub mod scratch;
pub mod spool;
