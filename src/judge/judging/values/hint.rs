//! A paragraph of the report that points to the cause of a failure.

use super::caveat::Caveat;

pub struct Hint {
    pub label: Option<&'static str>,
    /// The text is already escaped.
    pub text: String,
    pub relevance: Relevance,
    /// The last line repeats the hint in this short form.
    pub caveat: Option<Caveat>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Relevance {
    /// It is worth knowing, but may have nothing to do with the failure.
    Incidental,
    Likely,
    /// It explains the failure, and any later hint might only follow from it.
    Conclusive,
}

impl Hint {
    pub fn new(text: impl Into<String>) -> Hint {
        Hint { label: None, text: text.into(), relevance: Relevance::Likely, caveat: None }
    }

    pub fn labelled(label: &'static str, text: impl Into<String>) -> Hint {
        Hint { label: Some(label), ..Hint::new(text) }
    }

    pub fn likely_cause(text: impl Into<String>) -> Hint {
        Hint::labelled("Likely cause:", text)
    }

    pub fn is_conclusive(&self) -> bool {
        self.relevance == Relevance::Conclusive
    }

    pub fn with_relevance(self, relevance: Relevance) -> Hint {
        Hint { relevance, ..self }
    }
}
