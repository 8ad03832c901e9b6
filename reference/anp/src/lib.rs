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

mod history;
pub mod machine;
mod replay;
mod rules;
mod spelling;
mod values;
mod wire;

pub use history::{Calls, History, Profile};
pub use replay::{
    Balance, CallReport, CriterionReport, EntryReport, Holder, Inspection, Moment, Overspend,
    Replay, SettlementReport, ThreadReport, TrancheReport,
};
pub use rules::{Capability, Leaning, OtherReading, Refusal, Rule, RuleKind, Rulebook, Tier};
pub use spelling::Misspelt;
pub use values::{
    Amount, Bytes, Did, Digest, Duration, HashAlgorithm, Money, ObjectType, State, Time,
};
pub use wire::{
    Algorithm, Authority, DidDocument, DidDocuments, Draft, MAX_OBJECT_BYTES, Object, Proof,
    PublicKey, Registry, Role, Signer, SigningKey, Suite, UnsignedObject, VerifiedObject, Verifier,
    credentials, json,
};
#[doc(hidden)]
pub use {history::Names, replay::Resumption};
