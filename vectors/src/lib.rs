//! The conformance cases of ANP v0.3: the golden files, the code that states them, and the judge.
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
pub mod author;
mod case;
mod exchange;
#[doc(hidden)]
pub mod generate;
mod golden;
mod pattern;
mod requirement;

pub use case::Case;
pub use exchange::{Exchange, Miss};
pub use golden::{FILES, TestSuite};
pub use pattern::Difference;
pub use requirement::Requirement;
