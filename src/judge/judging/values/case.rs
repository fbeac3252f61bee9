//! A case, and a list of cases that are loaded one at a time.

use super::caveat::Caveat;
use crate::error::Result;
use crate::text::spool::Spool;
use std::path::PathBuf;

#[derive(Clone, Default)]
pub struct Case {
    pub name: String,
    pub input: Spool,
    /// This is `None` if the right answer is not known.
    pub answer: Option<Spool>,
    /// This says why the answer may not be the right one.
    pub doubt: Option<Doubt>,
    /// This is the input's file, if it has one.
    pub path: Option<PathBuf>,
}

#[derive(Clone)]
pub enum Doubt {
    /// The program may have written this file itself.
    OwnOutput(PathBuf),
    TwoAnswers {
        used: PathBuf,
        other: PathBuf,
    },
}

impl Case {
    pub fn new(name: impl Into<String>, input: impl Into<Spool>, answer: impl Into<Spool>) -> Case {
        Case {
            name: name.into(),
            input: input.into(),
            answer: Some(answer.into()),
            ..Case::default()
        }
    }

    /// Gives the doubt about the answer, if it bears on this result. An output that differs from a
    /// file was not accepted by its own copy.
    pub fn caveat(&self, has_passed: bool) -> Option<Caveat> {
        match self.doubt.clone()? {
            Doubt::OwnOutput(file) => has_passed.then_some(Caveat::OwnOutput(file)),
            Doubt::TwoAnswers { used, other } => Some(Caveat::TwoAnswers { used, other }),
        }
    }
}

pub trait Cases: Sync {
    fn count(&self) -> usize;

    fn name(&self, index: usize) -> String;

    fn load(&self, index: usize) -> Result<Case>;

    fn path(&self, _index: usize) -> Option<PathBuf> {
        None
    }

    fn has_answer(&self, _index: usize) -> bool {
        true
    }

    /// Says what was found with the cases, and is not used.
    fn caveats(&self) -> Vec<Caveat> {
        Vec::new()
    }
}

impl Cases for Vec<Case> {
    fn count(&self) -> usize {
        self.len()
    }

    fn name(&self, index: usize) -> String {
        self[index].name.clone()
    }

    fn load(&self, index: usize) -> Result<Case> {
        Ok(self[index].clone())
    }
}
