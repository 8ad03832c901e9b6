//! What an observer makes of each claim.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Claim;

/// An observer's own weighting.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Weights {
    /// Claims that weigh otherwise than by default, which is -1 for `data_wrong` and `refunded`,
    /// and 1 for the rest.
    pub claims: BTreeMap<Claim, i8>,
    /// What a receipt multiplies by. 2 by default.
    pub receipt: u8,
    /// Whether a signer's weight is divided among its statements, as in EigenTrust. The draft does
    /// not divide, and so one endorsed key can lend weight to any number of fresh ones.
    pub divide_trust: bool,
}

impl Weights {
    pub(super) fn of(&self, claim: Claim) -> i8 {
        self.claims.get(&claim).copied().unwrap_or(match claim {
            Claim::DeliveredAsDescribed | Claim::DataCorrect | Claim::Paid => 1,
            Claim::DataWrong | Claim::Refunded => -1,
        })
    }
}

impl Default for Weights {
    fn default() -> Self {
        Self { claims: BTreeMap::new(), receipt: 2, divide_trust: false }
    }
}
