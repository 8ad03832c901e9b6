//! Model checks of ANP v0.3. Each model plays every order of a bounded set of acts through the
//! reference's own `admit` and machines, so there is no second copy of the rules to drift.
//!
//! A property is stated over a *ghost*, the model's own summary of what happened, and never over a
//! machine's flags. Each is paired with a witness that must be reachable, so that it cannot hold
//! merely because nothing ever happens.
//!
//! ```
//! use anp_reference::{Rule, Rulebook};
//!
//! let quorum = anp_models::check("quorum", Rulebook::STANDARD).unwrap();
//! assert!(quorum.properties.iter().all(|property| property.holds));
//!
//! let lax = Rulebook::STANDARD.without(Rule::WitnessOnce).unwrap();
//! assert!(!anp_models::check("quorum", lax).unwrap().properties[0].holds);
//! ```

mod contracting;
mod dispute;
mod quorum;
mod search;
mod traces;
mod tree;

use anp_reference::Rulebook;

pub use search::{ModelReport, PropertyReport};
pub use traces::{Traces, traces};

/// The name of every model.
pub const MODELS: &[&str] = &["contracting", "quorum", "dispute"];

/// Searches the model of this name under `rules`, if there is such a model.
pub fn check(name: &str, rules: Rulebook) -> Option<ModelReport> {
    Some(match name {
        "contracting" => search::check(name, contracting::Contracting::new(rules)),
        "quorum" => search::check(name, quorum::Witnessing { rules }),
        "dispute" => search::check(name, dispute::Disputing { rules }),
        _ => return None,
    })
}
