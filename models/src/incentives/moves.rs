//! What tells one leaf from another: its moves, and the stakes.

use super::deal::Deal;
use super::exact::{WHOLE, per_cent};
use super::solver::{Both, Side};

/// The parties have these names in every leaf, whatever the file calls them.
pub(super) const ACTORS: Both<&str> = Both { provider: "seller", payer: "buyer" };
pub(super) const ARBITER: &str = "arbiter";
pub(super) const START: &str = "2026-06-01T09:00:00Z";

/// What happens on the ledger, once the escrow is funded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Move {
    ArbiterStakes(u128),
    /// The provider asserts completion, or the payer non-performance.
    Assert(Side),
    /// The challenge window elapses.
    Stands(Side),
    Settle {
        asserter: Side,
        release_bps: u128,
    },
    Dispute(Side),
    Rule(Forum, Ruling),
    Silence(Forum),
    Appeal(Side),
    /// The appeal window elapses.
    NoAppeal,
    /// The panel slashes the arbiter's bond in this party's favour.
    Slash(Side),
    /// It tries to enforce the latest ruling.
    ForumEnforces(Forum),
    /// It tries to enforce the latest ruling, or else the clause's formula or timeout default.
    PartyEnforces(Side),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Forum {
    Arbiter,
    Panel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Ruling {
    pub(super) release_bps: u128,
    pub(super) penalty_bps: u128,
}

impl Ruling {
    pub(super) fn share_of(self, side: Side) -> u128 {
        match side {
            Side::Provider => self.release_bps,
            Side::Payer => WHOLE - self.release_bps,
        }
    }
}

/// The terms that the search for a break-even, and the drawing, change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stakes {
    pub(super) escrow: u128,
    pub(super) performance_bond: u128,
    /// In basis points of the escrow. `None` keeps the clause's own rule.
    pub(super) bond_bps: Option<u128>,
    pub(super) burn_bps: u128,
}

impl Stakes {
    pub(super) fn of(deal: &Deal) -> Self {
        let Deal { escrow, performance_bond, .. } = *deal;
        Self { escrow, performance_bond, bond_bps: None, burn_bps: deal.burn_bps() }
    }
}

/// As a scenario writes it, such as 70/30.
pub(super) fn split(release_bps: u128) -> String {
    format!("{}/{}", per_cent(release_bps), per_cent(WHOLE - release_bps))
}
