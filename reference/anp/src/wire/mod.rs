//! What travels between agents: strict JSON, keys, DID documents, Objects and credentials.

pub mod credentials;
mod document;
pub mod json;
mod keys;
pub(crate) mod object;
mod registry;
mod suite;

pub use document::{DidDocument, DidDocuments};
pub use keys::{Algorithm, PublicKey, SigningKey};
pub use object::{
    Authority, Draft, Object, Proof, Role, Signer, UnsignedObject, VerifiedObject, Verifier,
};
pub use registry::Registry;
pub use suite::Suite;

/// The size of the largest Object, as received.
pub const MAX_OBJECT_BYTES: usize = 1 << 20;
