//! The specification proper: its state machines, over small typed values, with no JSON, hashes or
//! signatures. Start at [`Ledger::step`], which replay, the model checks and the fuzzers all call.
//!
//! | Part | Holds |
//! |---|---|
//! | [`deal`] | Ids, terms, directives and events: the words that the others share |
//! | [`escrow`] | The settlement contract of §10, as written. It never sees a Thread |
//! | [`thread`] | What a verifier derives (§6.1, §7, §8, §9). It reads an escrow |
//! | [`repairs`] | All that departs from the text |
//!
//! To keep the states few enough to search:
//!
//! - ids are opaque and compared only for equality;
//! - seen ids and sequence numbers stay outside, and arrive as [`Facts`](thread::Facts);
//! - a state holds deadlines, which time expires and a model can rebase;
//! - a refusal changes nothing, and what happened is returned as events instead of being kept.
//!
//! **This module is there to be read, and is not yet stable.** Any release may change it.

#![expect(missing_docs, reason = "a field that the specification names needs no second name")]

pub mod deal;
pub mod escrow;
mod ledger;
pub mod repairs;
pub mod thread;

pub use ledger::{Anchor, Entry, Ledger, Outcome};
