//! The executable specification of ANP v0.3, the draft protocol by which agents make binding
//! agreements, notarize facts and settle disputes. "§" always means that specification.
//!
//! The crate does no I/O and reads no clock or random source: keys, seeds and times are arguments.
//! Every check is a named [`Rule`], and every failure a [`Refusal`] that names one.
//!
//! Two parties co-sign a memorandum (§6.3), and anyone verifies it:
//!
//! ```
//! use anp_reference::{
//!     Algorithm, Did, DidDocuments, Draft, ObjectType, Signer, SigningKey, Verifier,
//! };
//! use serde_json::json;
//!
//! // Real seeds are secret, and come from the operating system's random source.
//! let buyer_key = SigningKey::from_seed(Algorithm::MlDsa65, &[1; 32]);
//! let seller_key = SigningKey::from_seed(Algorithm::MlDsa65, &[2; 32]);
//! let buyer = Did::from_key(buyer_key.public_key());
//! let seller = Did::from_key(seller_key.public_key());
//!
//! let unsigned = Draft::new(
//!     ObjectType::Memorandum,
//!     "urn:uuid:00000000-0000-4000-8000-000000000001",
//!     "urn:uuid:00000000-0000-4000-8000-0000000000aa",
//!     "2026-06-01T09:00:00Z".parse()?,
//! )
//! .signer(Signer::principal(buyer.clone()))
//! .signer(Signer::principal(seller.clone()))
//! .body(json!({"terms": {"subject": "orders API v2", "parties": [buyer, seller]}}))
//! .finish()?;
//!
//! // Each signs alone, in any order.
//! let proofs = [unsigned.sign(&seller, &seller_key)?, unsigned.sign(&buyer, &buyer_key)?];
//! let object = unsigned.assemble(proofs)?;
//!
//! let received = object.anchored_form().as_bytes();
//! let verified = Verifier::new().verify(received, &DidDocuments::default())?;
//! assert_eq!(verified.hash(), object.hash());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod amount;
mod bytes;
pub mod credentials;
mod did;
mod digest;
mod document;
mod history;
mod inspection;
pub mod json;
mod keys;
#[doc(hidden)]
pub mod machine;
mod names;
mod object;
mod profile;
mod refusal;
mod registry;
mod replay;
mod rules;
mod settlement;
mod spelling;
mod state;
mod suite;
mod time;

pub use amount::{Amount, Money};
pub use bytes::Bytes;
pub use did::Did;
pub use digest::{Digest, HashAlgorithm};
pub use document::{DidDocument, DidDocuments};
pub use history::History;
pub use inspection::Inspection;
pub use keys::{Algorithm, PublicKey, SigningKey};
pub use object::{
    Authority, Draft, MAX_OBJECT_BYTES, Object, ObjectType, Proof, Role, Signer, UnsignedObject,
    VerifiedObject, Verifier,
};
pub use profile::Profile;
pub use refusal::Refusal;
pub use registry::Registry;
pub use replay::{
    CriterionReport, EntryReport, Moment, Overspend, Replay, ThreadReport, TrancheReport,
};
pub use rules::{Capability, Leaning, OtherReading, Rule, RuleKind, Rulebook, Tier};
pub use settlement::{Balance, CallReport, Calls, Holder, SettlementReport};
pub use spelling::Misspelt;
pub use state::State;
pub use suite::Suite;
pub use time::{Duration, Time};
