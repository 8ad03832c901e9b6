//! What a page says, in a form that can be compared with what another says.

use std::collections::BTreeSet;
use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::{Misspelt, Rule, Rulebook};

/// The numbers and names that a page gives for a subject. Case and spacing do not matter.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize)]
pub struct Fact {
    subject: Phrase,
    #[serde(default)]
    numbers: BTreeSet<Decimal>,
    #[serde(default)]
    names: BTreeSet<Phrase>,
}

impl Fact {
    /// A page gives these `numbers` and `names` for `subject`.
    pub fn new<'a>(
        subject: &str,
        numbers: impl IntoIterator<Item = Decimal>,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self {
            subject: Phrase::new(subject),
            numbers: numbers.into_iter().collect(),
            names: names.into_iter().map(Phrase::new).collect(),
        }
    }

    pub(crate) fn compare(&self, reference: &Self, rules: &Rulebook) -> Finding {
        let Self { subject, numbers, names } = reference;
        // Or a site would earn its accuracy by stating nothing.
        let is_empty = self.numbers.is_empty() && self.names.is_empty();
        let supports = !is_empty && self.numbers.is_subset(numbers) && self.names.is_subset(names);
        let contradicts = conflict(&self.numbers, numbers) || conflict(&self.names, names);
        match self.subject == *subject {
            true if supports && rules.has(Rule::SourceSupported) => Finding::Supports,
            true if contradicts && rules.has(Rule::SourceContradicted) => Finding::Contradicts,
            _ => Finding::Unrelated,
        }
    }
}

/// A page that merely says less does not contradict: each must have something that the other lacks.
fn conflict<T: Ord>(ours: &BTreeSet<T>, theirs: &BTreeSet<T>) -> bool {
    !ours.is_subset(theirs) && !theirs.is_subset(ours)
}

/// What one reference shows of a fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Finding {
    /// It has all of the fact's numbers and names.
    Supports,
    /// It has others in their place.
    Contradicts,
    /// It is about something else, or says too little.
    Unrelated,
    /// It is on the source's own site, and so shows nothing.
    SameSite,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Phrase(String);

impl Phrase {
    fn new(text: &str) -> Self {
        Self(text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase())
    }
}

impl<'de> Deserialize<'de> for Phrase {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input).map(|text| Self::new(&text))
    }
}

/// An exact number, such as `-12.50`, which equals `-12.5`. It sorts by its spelling.
#[derive(
    Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr,
)]
pub struct Decimal(String);

impl FromStr for Decimal {
    type Err = Misspelt;

    fn from_str(text: &str) -> Result<Self, Misspelt> {
        let (sign, digits) = text.strip_prefix('-').map_or(("", text), |digits| ("-", digits));
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, "0"));
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
        if !is_digits(whole) || !is_digits(fraction) {
            return Err(Misspelt::expected("a decimal with no separators, such as -1234.5"));
        }
        Ok(Self(match (whole.trim_start_matches('0'), fraction.trim_end_matches('0')) {
            ("", "") => "0".into(),
            (whole, "") => format!("{sign}{whole}"),
            (whole, fraction) => format!("{sign}{whole:0>1}.{fraction}"),
        }))
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
