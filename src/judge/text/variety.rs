//! Tells whether the texts so far were all the same.

use super::spool::Spool;
use crate::error::Result;

#[derive(Default)]
pub struct Variety {
    pub first_digest: Option<u64>,
    pub is_varied: bool,
}

impl Variety {
    pub fn add(&mut self, text: &Spool) -> Result<()> {
        if !self.is_varied {
            self.add_digest(text.digest()?);
        }
        Ok(())
    }

    pub fn add_digest(&mut self, digest: u64) {
        self.is_varied |= *self.first_digest.get_or_insert(digest) != digest;
    }
}
