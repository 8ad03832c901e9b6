//! What is wrong with a scenario, and where.

use std::fmt;

use super::yaml::{Node, Place};

pub(crate) type Result<T> = std::result::Result<T, Mistake>;

/// Why a scenario cannot be read or signed. Its text may quote the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Mistake {
    message: String,
    /// The keys that lead to it, the innermost first.
    path: Vec<String>,
    place: Option<Place>,
}

impl Mistake {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), path: Vec::new(), place: None }
    }

    /// `word` is no `kind` that is `known`.
    pub(crate) fn unknown<'a>(
        kind: &str,
        word: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let word: String = word.chars().take(80).collect();
        match nearest(&word, known) {
            Some((_, nearest)) => {
                Self::new(format!("unknown {kind} {word}; the nearest is {nearest}"))
            }
            None => Self::new(format!("unknown {kind} {word}")),
        }
    }

    pub(crate) fn within(mut self, key: impl fmt::Display) -> Self {
        self.path.push(key.to_string());
        self
    }

    pub(super) fn at(self, place: Place) -> Self {
        Self { place: self.place.or(Some(place)), ..self }
    }

    /// Follows its path from `root`, as far as the file spells that out.
    pub(super) fn found_in(self, root: Option<&Node>) -> Self {
        match root {
            Some(root) => {
                let place = root.find(self.path.iter().rev()).place;
                self.at(place)
            }
            None => self,
        }
    }

    /// Its line and column, each counted from 1, if the scenario was read from text.
    pub fn line_and_column(&self) -> Option<(u64, u64)> {
        self.place.map(|place| (place.line, place.column))
    }
}

/// `LINE:COLUMN: what is wrong`, to follow a file's name and a colon.
impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Some(Place { line, column }) => write!(f, "{line}:{column}")?,
            None => self.path.iter().rev().try_for_each(|key| write!(f, "/{key}"))?,
        }
        write!(f, ": {}", self.message)
    }
}

/// The `known` word that takes the fewest edits to reach, and how many. Case counts for none.
pub(super) fn nearest<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<(usize, &'a str)> {
    let word = word.to_lowercase();
    let edits = |known: &str| strsim::damerau_levenshtein(&word, &known.to_lowercase());
    known.into_iter().map(|known| (edits(known), known)).min()
}

/// Says under which key a mistake lies, as it is passed up.
pub(crate) trait Within {
    #[must_use]
    fn within(self, key: impl fmt::Display) -> Self;
}

impl<T> Within for Result<T> {
    fn within(self, key: impl fmt::Display) -> Self {
        self.map_err(|mistake| mistake.within(key))
    }
}
