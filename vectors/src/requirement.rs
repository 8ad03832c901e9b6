//! The normative statements of the specification, in our words.

use serde::Serialize;

/// One normative statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Requirement {
    /// The section that makes it.
    pub section: &'static str,
    /// Its RFC 2119 keyword, or in lower case the word that stands for one.
    pub level: &'static str,
    /// Whom it binds.
    pub class: &'static str,
    /// What it requires.
    pub text: &'static str,
    /// The part of it that no outside test can see, if there is one.
    pub not_observable: Option<&'static str>,
    /// The ids of the rules that cover it, with spaces between them.
    #[serde(skip)]
    pub(crate) rules: &'static str,
}

impl Requirement {
    /// Every one, in the specification's order.
    pub fn all() -> impl Iterator<Item = Self> {
        include_str!("requirements.txt").lines().filter(|line| !line.starts_with('#')).map(|line| {
            let mut cells = line.split('|').map(str::trim);
            let [section, level, class, text, rules, unseen] =
                std::array::from_fn(|_| cells.next().unwrap_or_default());
            Self {
                section,
                level,
                class,
                text,
                rules,
                not_observable: Some(unseen).filter(|unseen| !unseen.is_empty()),
            }
        })
    }
}
