//! How much of each model is searched.

use std::{fmt, str::FromStr};

/// The bounds of a search. Nothing is claimed beyond them.
///
/// If none of `milestones`, `clauses` and `twists` is set, `dispute` searches its own selection of
/// deals. Otherwise it searches one deal for each clause, with all the twists at once.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// `contracting`: the most parties, from 2 to [`Self::MOST_PARTIES`].
    pub parties: u8,
    /// `contracting`: the most chain Objects.
    pub chain: u8,
    /// `quorum`: the most invited witnesses.
    pub witnesses: u8,
    /// `negotiation`: how many proposals each honest side makes, up to [`Self::MOST_ROUNDS`].
    pub rounds: u8,
    /// `dispute`: how many milestones, up to [`Self::MOST_MILESTONES`].
    pub milestones: Option<u8>,
    /// `dispute`: which clauses.
    pub clauses: Vec<Clause>,
    /// `dispute`: what else can happen.
    pub twists: Vec<Twist>,
    /// Whether to check liveness, which keeps the graph's edges in memory.
    pub liveness: bool,
    /// Where the search of one configuration gives up.
    pub max_states: u32,
    /// `dispute`: search a deal for each clause and each pair of twists, of those named or of all.
    pub pairs: bool,
    /// Search only the Ith of every N configurations, counting from 1.
    pub shard: (usize, usize),
}

impl Bounds {
    /// The largest value of [`Self::parties`].
    pub const MOST_PARTIES: u8 = 5;
    /// The largest value of [`Self::milestones`].
    pub const MOST_MILESTONES: u8 = 3;
    /// The largest value of [`Self::rounds`].
    pub const MOST_ROUNDS: u8 = 4;
}

impl Default for Bounds {
    fn default() -> Self {
        Self {
            parties: 3,
            chain: 4,
            witnesses: 5,
            rounds: 3,
            milestones: None,
            clauses: Vec::new(),
            twists: Vec::new(),
            liveness: true,
            max_states: 1_000_000,
            pairs: false,
            shard: (1, 1),
        }
    }
}

macro_rules! choices {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $id:literal, $words:literal;)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = $words] $variant,)*
        }

        impl $name {
            /// Every choice.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// Its name on the command line.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $id,)* }
            }

            /// What it means.
            pub const fn summary(self) -> &'static str {
                match self { $(Self::$variant => $words,)* }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl FromStr for $name {
            type Err = &'static str;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                let found = Self::ALL.iter().copied().find(|choice| choice.name() == name);
                found.ok_or(concat!("expected one of:", $(" ", $id),*))
            }
        }
    };
}

choices! {
    /// A part of the protocol that can be searched.
    Model {
        Contracting = "contracting", "offers, accepts, mandates, withheld Objects and funding";
        Quorum = "quorum", "an attestation and its witnesses";
        Dispute = "dispute", "a Thread and its escrow, from the execute to the last payout";
        Negotiation = "negotiation", "haggling under the second draft, over a network that loses and repeats";
    }
}

choices! {
    /// A deal's dispute clause (§9.2).
    Clause {
        PoolAndAppeal = "pool-appeal", "an arbiter from a pool of two, with appeal";
        ArbiterAndAppeal = "arbiter-appeal", "a fixed arbiter, with appeal";
        Pool = "pool", "an arbiter from a pool of two";
        Arbiter = "arbiter", "a fixed arbiter";
        SmallClaims = "small-claims", "small claims";
        Absent = "none", "no dispute clause";
    }
}

choices! {
    /// What can happen in a deal besides asserts, disputes, rulings, appeals and their enforcement.
    Twist {
        Settle = "settle", "the parties settle, or one tries to, and each account assents or not";
        Rescind = "rescind", "the parties rescind, or one tries to, and each account assents or not";
        Raise = "raise", "an amend raises the first milestone, and the escrow is topped up or not";
        Lengthen = "lengthen", "an amend lengthens the challenge window";
        Forks = "forks", "a dispute, a ruling or an appeal is signed against a head that has since moved";
        Squatting = "squatting", "a party anchors an Object with the id of a ruling or an appeal first";
        Withholding = "withholding", "an assert or a dispute is recorded, and its Object withheld";
        Agent = "agent", "the buyer's Agent disputes alone, above its threshold";
        Funding = "funding", "the deposits come late or never";
        Conditions = "conditions", "the escrow is opened with a shorter window than the terms have";
        Status = "status", "the ledger enforces status optimistically (§6.5), and a party challenges a payout";
        Stall = "stall", "with `status`, a party challenges a dispute too";
        Slash = "slash", "an arbiter slashes the performance bond";
        Whole = "whole", "an assert names no milestone";
        Records = "records", "an account omits, delays or falsifies the record of an execute, amend, assert, dispute, ruling or appeal";
        Assents = "assents", "with `settle` or `rescind`, an account assents though none is anchored, even where a repair ties the two";
        Undrawn = "undrawn", "an arbiter of the pool records a ruling, though it was not drawn";
    }
}

/// A set of twists, which is quick to ask.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Twists(u32);

impl Twists {
    pub(crate) const fn of(twists: &[Twist]) -> Self {
        match twists {
            [] => Self(0),
            [first, rest @ ..] => Self::of(rest).and(*first),
        }
    }

    pub(crate) const fn and(self, twist: Twist) -> Self {
        Self(self.0 | 1 << twist as u32)
    }

    pub(crate) fn has(self, twist: Twist) -> bool {
        self.0 & 1 << twist as u32 != 0
    }

    pub(crate) fn names(self) -> Vec<&'static str> {
        Twist::ALL.iter().filter(|twist| self.has(**twist)).map(|twist| twist.name()).collect()
    }
}
