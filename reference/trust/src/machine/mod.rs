//! Negotiation over small typed values: no JSON, hashes or signatures.
//!
//! [`Negotiation`](crate::Negotiation), the model checks and the fuzzers all call these functions,
//! so there is one copy of the rules. `N` names keys, ids, hashes, items and terms, and is only
//! compared for equality: the library uses hashes, and a model can use `u8`. A refusal changes
//! nothing, and the ids already seen stay outside.
//!
//! This module serves the workspace's own tools, and is no part of the stable API.

mod deal;
mod strategy;
mod turns;

pub use deal::{Charge, Deal, check_mandate};
pub use strategy::{Move, Progress, Role, Strategy};
pub use turns::{Act, Assent, Kind, Machine, Status, Table, Terms};
