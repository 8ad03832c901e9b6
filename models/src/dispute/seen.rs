//! What one move showed.

use anp_reference::machine::deal::Basis;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Seen {
    /// The contract took the move's call.
    pub(super) accepted: bool,
    /// The Thread counted its Object.
    pub(super) counted: bool,
    pub(super) paid_on: Option<Basis>,
    /// By now, an account has told the contract something that no valid Object says.
    pub(super) has_false_record: bool,
    /// The buyer, and the seller, has let an assert against it stand.
    pub(super) concedes: [bool; 2],
    pub(super) evidence_counted: bool,
    pub(super) dues: Dues,

    pub(super) money_went_astray: bool,
    pub(super) paid_twice: bool,
    pub(super) paid_without_basis: bool,
    pub(super) paid_over_dispute: bool,
    pub(super) appealed_again: bool,
    pub(super) appeal_went_unheard: bool,
    pub(super) minority_ruled: bool,
    pub(super) late_evidence_counted: bool,
    pub(super) unbonded_mattered: bool,
    pub(super) outsider_mattered: bool,
    pub(super) refusal_mattered: bool,
    /// The contract would have done otherwise had no Object been produced at all.
    pub(super) objects_mattered: bool,
}

/// Whether a payout gave each what it was due. `None` where nothing was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Dues {
    pub(super) shares: Option<bool>,
    pub(super) penalty: Option<bool>,
    pub(super) forfeit: Option<bool>,
    pub(super) fee: Option<bool>,
    /// The loser's bond was less than the fee.
    pub(super) had_shortfall: bool,
    /// It was more.
    pub(super) had_surplus: bool,
}

impl Dues {
    pub(super) fn are_met(self) -> bool {
        ![self.shares, self.penalty, self.forfeit, self.fee].contains(&Some(false))
    }
}
