//! The protocol between `anp-conform` and an adapter, and the reference answering it.
//!
//! Messages are lines of JSON-RPC 2.0. This crate reads and writes them, and leaves the pipes to
//! its caller.
//!
//! ```
//! use anp_harness::{ReferenceAdapter, rpc};
//! use serde_json::json;
//!
//! let request = rpc::request(1, "canonicalize", &json!({"input": {"text": "[1.0]"}}));
//! let response = ReferenceAdapter::new().answer_line(request.as_bytes()).unwrap();
//! assert_eq!(rpc::read_response(response.as_bytes(), 1)?["canonical"], "[1]");
//! # Ok::<(), rpc::BadResponse>(())
//! ```

#[doc(hidden)]
pub mod act;
mod agent;
mod hello;
mod reference;
pub mod rpc;
mod trust;

pub use hello::{AdapterSigner, Hello, Identity, Implementation};
pub use reference::ReferenceAdapter;

/// The version of the protocol, which both sides name in `hello`.
pub const VERSION: u32 = 1;

/// The size of the longest message, without its line end.
pub const MAX_MESSAGE_BYTES: usize = 64 << 20;
