//! All that departs from the text. Each repair is off unless the rulebook has it.
//!
//! The repaired contract (`contract` and `forum`) wraps the one as written. It learns only from calls
//! that accounts send, runs its own clocks, and cannot name a Thread. The repaired verifier
//! (`verifier`) wraps a Thread as written, and may read the contract.

mod contract;
mod forum;
mod verifier;

pub use contract::{Docket, Dockets, records_rulings};
pub use forum::Case;
pub use verifier::copies_forum;
pub(super) use verifier::{
    admit, holds_up_amendment, holds_up_execute, is_recorded_by, redraw_once,
};
