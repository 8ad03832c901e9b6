//! The words that a Thread and its escrow share.

mod directive;
mod event;
mod shared;
mod terms;

pub use directive::{Basis, Claim, Directive, Split};
pub use event::{Event, Lapse, Purpose};
pub use shared::Shared;
pub(super) use terms::share;
pub use terms::{
    Bench, BondRule, Clause, EscrowTerms, Forum, Milestone, Pool, Process, Schedule, Terms,
};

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
