//! Replay: one pass over the ledger, from which every Thread's state follows (§6.2).
//!
//! ```text
//! lower (keys, Objects, credentials → Entry) → Ledger::step → report (which changes nothing)
//! ```

mod inspection;
mod lower;
mod report;
mod run;
mod settlement;

pub use inspection::Inspection;
pub use report::{
    Balance, CriterionReport, EntryReport, Holder, Moment, Overspend, Replay, ThreadReport,
    TrancheReport,
};
pub use run::Resumption;
pub use settlement::{CallReport, SettlementReport};
