//! The standing of a credential or an attestation over time (§8.6).

use crate::rules::{Refusal, Rule, Rulebook};
use crate::values::Time;

/// What the dated status lists say of one bit (§8.6).
#[derive(Clone, Debug, Default)]
pub struct StatusHistory {
    /// In order of their dates.
    listings: Vec<Listing>,
    first_revoked: Option<Time>,
}

#[derive(Clone, Copy, Debug)]
pub struct Listing {
    pub from: Time,
    pub until: Option<Time>,
    pub standing: Standing,
}

/// In order of severity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Good,
    /// No list can be read, because this rule is broken.
    Unknown(Rule),
    Suspended,
    Revoked,
}

impl StatusHistory {
    pub fn new(mut listings: Vec<Listing>) -> Self {
        // Of two lists with one date, the graver is believed.
        listings.sort_by_key(|listing| (listing.from, listing.standing));
        let first_revoked = listings.iter().find(|listing| listing.standing == Standing::Revoked);
        Self { first_revoked: first_revoked.map(|listing| listing.from), listings }
    }

    /// §5.3: the list that held at `time` decides, whatever later ones say.
    pub fn at(&self, time: Time, rules: &Rulebook) -> Standing {
        let is_known = |from: Time| from <= time || !rules.has(Rule::StatusAtAnchorTime);
        if self.first_revoked.is_some_and(is_known) && rules.has(Rule::StatusRevocationFinal) {
            return Standing::Revoked;
        }
        let known = self.listings.partition_point(|listing| is_known(listing.from));
        let held = known.checked_sub(1).and_then(|newest| self.listings.get(newest));
        held.filter(|listing| listing.until.is_none_or(|until| time < until))
            .map_or(Standing::Unknown(Rule::StatusKnown), |listing| listing.standing)
    }
}

impl Standing {
    pub(crate) fn require_good(self, rules: &Rulebook) -> Result<(), Refusal> {
        match self {
            Self::Good => Ok(()),
            Self::Unknown(why) => rules.forbid(Rule::StatusKnown).map_err(|_| Refusal::new(why)),
            Self::Suspended => rules.forbid(Rule::StatusSuspended),
            Self::Revoked => rules.forbid(Rule::StatusRevoked),
        }
    }
}
