//! From what a History holds to the ledger's small typed entries.
//!
//! ```text
//! anchor → Object → act, with its signers' mandates → facts of its linkage → Anchor
//! ```

mod anchors;
mod artifacts;
mod bodies;
mod candidates;
mod criteria;
mod draw;
mod keyring;
mod links;
mod mandates;
mod notes;
mod objects;
mod pinned_schema;
mod rates;
mod readings;
mod requests;
mod sources;
mod status_lists;
mod terms;
mod wallet;

pub(super) use anchors::{Anchored, Lowering};
pub(super) use criteria::Verdict;
pub(super) use links::Arrival;
pub(super) use mandates::Aggregate;
pub(super) use notes::Notes;
pub(super) use objects::{digest_at, member};
pub(super) use sources::Sources;
