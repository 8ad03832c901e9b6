//! The state machines, over small typed values: no JSON, hashes or signatures.
//!
//! Replay, the model checks and the fuzzers all call these functions, so there is one copy of the
//! rules. To keep the states few enough to search:
//!
//! - ids are opaque and compared only for equality;
//! - seen ids and sequence numbers stay outside, and arrive as [`Facts`];
//! - a state holds deadlines, which `advance` expires and a model can rebase;
//! - a refusal changes nothing, and what happened is returned as [`Event`]s instead of being kept.
//!
//! This module serves the workspace's own tools, and is no part of the stable API.

mod act;
mod attestation;
mod authority;
mod contract;
mod dispute;
pub mod escrow;
mod event;
mod execution;
mod status_history;
mod terms;
mod thread;

pub use act::{Act, Basis, Claim, Deed, Directive, Facts, Record, Signatory, Split};
pub use attestation::{Attestation, Invited, Notarization, Quorum, Statement};
pub use authority::{Caps, Mandate, Pillar, Rates};
pub use contract::{Agreement, Amendment, Contract, Negotiation, Phase};
pub use dispute::{Award, Hearing, Ruling, Tranche, Turn};
pub use event::{Event, Lapse, Purpose};
pub use execution::Execution;
pub use status_history::{Reading, Standing, StatusHistory};
pub use terms::{
    Bench, BondRule, Clause, EscrowTerms, Forum, Milestone, Pool, Process, Schedule, Terms,
};
pub use thread::{Draw, Machine, Thread, admit};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub u32);
    )*};
}

ids! {
    /// A DID.
    Actor,
    /// An account on the chain.
    Account,
    /// An anchored hash.
    ObjectRef,
    /// The id of a Thread, an escrow, a bond, a milestone or an asset.
    Name
}

/// A milestone, or `None` for the escrow as a whole.
pub type Scope = Option<Name>;

/// Base units of an asset.
pub type Units = u128;
