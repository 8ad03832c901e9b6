//! What the analysis of incentives needs from a scenario, beyond playing it.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::{Mistake, Scenario};

impl Scenario {
    /// Its `assumptions`, as they are written.
    #[doc(hidden)]
    pub fn assumptions(&self) -> &BTreeMap<String, String> {
        &self.assumptions
    }

    /// A mistake under these keys, placed as closely as the file spells them out.
    #[doc(hidden)]
    pub fn mistake(&self, keys: &[&str], message: impl Display) -> Mistake {
        self.placed(keys.iter().rev().fold(Mistake::new(message), Mistake::within))
    }
}
