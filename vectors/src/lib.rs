//! The conformance cases of ANP v0.3: the golden files, the code that states them, and the judge.
//!
//! ```
//! use anp_harness::ReferenceAdapter;
//!
//! let suite = anp_vectors::TestSuite::embedded()?;
//! let case = suite.case("proof/order/swapped").unwrap();
//!
//! let mut adapter = ReferenceAdapter::new();
//! let exchange = suite.exchange(case, &adapter.hello()).unwrap();
//! let result = adapter.answer(&case.method, exchange.params())?;
//! assert!(exchange.judge(&result).is_ok());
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
