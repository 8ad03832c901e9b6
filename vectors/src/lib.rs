//! The conformance cases of ANP v0.3: [scenarios](Scenario), the golden files, and the judge.
//!
//! ```
//! use anp_harness::ReferenceAdapter;
//!
//! let suite = anp_vectors::TestSuite::embedded()?;
//! let case = suite.case("proof/order/swapped").unwrap();
//!
//! // A negative case passes only with its valid twin, or refusing everything would pass it.
//! let twin = case.twin.as_deref().and_then(|id| suite.case(id));
//! let mut adapter = ReferenceAdapter::new();
//! for case in twin.into_iter().chain([case]) {
//!     let exchange = suite.exchange(case, &adapter.hello()).unwrap();
//!     exchange.judge(&adapter.answer(&case.method, exchange.params())?)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[doc(hidden)]
pub mod acting;
mod case;
#[doc(hidden)]
pub mod cast;
#[cfg(feature = "source")]
mod crafted;
mod exchange;
#[doc(hidden)]
pub mod features;
mod files;
#[doc(hidden)]
pub mod generate;
mod golden;
mod pattern;
#[doc(hidden)]
pub mod repaired;
mod requirement;
pub mod scenario;
mod sharing;
#[cfg(feature = "source")]
#[doc(hidden)]
pub mod source;
#[doc(hidden)]
pub mod stories;
#[doc(hidden)]
pub mod tokens;
#[doc(hidden)]
pub mod variations;

pub use case::Case;
pub use exchange::{Exchange, Miss};
pub use files::FILES;
#[doc(hidden)]
pub use files::unpacked as unpacked_files;
pub use golden::TestSuite;
pub use pattern::Difference;
pub use requirement::Requirement;
pub use scenario::{Mistake, Scenario};
