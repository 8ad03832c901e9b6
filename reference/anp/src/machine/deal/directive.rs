//! What is claimed, and how it is paid (§6.2.1).

use super::{ObjectRef, Scope};
use crate::rules::{Refusal, Rule, Rulebook};
use crate::spelling::named_enum;

named_enum! {
    /// What an assert claims (§9.3).
    pub enum Claim {
        Completion = "completion",
        NonPerformance = "non_performance",
    }
}

impl Claim {
    /// §6.2.1: a full release, or a full refund.
    pub fn split(self) -> Split {
        Split::releasing(if self == Self::Completion { Split::WHOLE } else { 0 })
    }
}

named_enum! {
    /// The four paths to a payout (§6.2.1).
    pub enum Basis {
        Ruling = "ruling",
        Uncontested = "uncontested_assertion",
        Mutual = "mutual_settlement",
        Formula = "formula_split",
    }
}

/// How a tranche divides, in basis points.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub struct Split {
    pub release_bps: u16,
    pub refund_bps: u16,
    #[serde(default)]
    pub penalty_bps: u16,
}

impl Split {
    pub const WHOLE: u16 = 10_000;
    /// §9.4: the timeout default of a clause that names none.
    pub const EVEN: Self = Self::releasing(Self::WHOLE / 2);

    pub const fn releasing(release_bps: u16) -> Self {
        Self { release_bps, refund_bps: Self::WHOLE.saturating_sub(release_bps), penalty_bps: 0 }
    }

    pub(crate) fn is_whole(self) -> bool {
        self.release_bps.checked_add(self.refund_bps) == Some(Self::WHOLE)
    }

    pub(crate) fn require_whole(self, rules: &Rulebook) -> Result<(), Refusal> {
        rules.require(Rule::DirectiveWhole, self.is_whole())
    }
}

/// An outcome directive (§6.2.1), less the escrow that it is addressed to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Directive {
    pub basis: Basis,
    pub anchor: ObjectRef,
    pub scope: Scope,
    pub split: Split,
}
