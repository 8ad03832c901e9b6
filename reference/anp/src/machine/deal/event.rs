//! What happened. It is handed back to the caller, and never kept in a state.

use super::{Account, Actor, Name, Scope, Units};
use crate::values::Time;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A deadline passed.
    Lapsed {
        thread: Name,
        at: Time,
        scope: Scope,
        lapse: Lapse,
    },
    /// A beacon selected witnesses or arbiters.
    Drawn {
        thread: Name,
        members: Vec<Actor>,
    },
    /// A Thread's terms came to rest on a funded escrow, by an execute or by an amendment.
    Backed(Name),
    Deposited(Units),
    Paid {
        to: Account,
        amount: Units,
        purpose: Purpose,
    },
    Burned(Units),
    /// §10.3: the part of an arbiter's fee that nothing of the loser's could cover.
    Deficit {
        of: Account,
        amount: Units,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lapse {
    Funding,
    ChallengeWindow,
    /// The arbiter did not rule, and a replacement is to be drawn.
    ArbiterReplaced,
    /// The arbiter did not rule, and the panel takes over.
    ArbiterEscalated,
    /// Nobody ruled, and no tier is left.
    LastTier,
    AppealWindow,
    /// The panel did not rule on an appeal.
    Panel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Release,
    Refund,
    Penalty,
    ArbiterFee,
    ForfeitedBond,
    Compensation,
    ReturnedBond,
}
