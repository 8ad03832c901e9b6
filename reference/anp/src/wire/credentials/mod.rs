//! Verifiable Credentials: mandates, accreditations and status lists (§5.2 to §5.4, §8.6).
//!
//! ```
//! use anp_reference::credentials::{Credential, StatusList, StatusPurpose, Token};
//! use anp_reference::{Algorithm, Did, SigningKey};
//! use serde_json::json;
//!
//! let key = SigningKey::from_seed(Algorithm::MlDsa65, &[1; 32]);
//! let principal = Did::from_key(key.public_key());
//! let mandate = Credential::mandate(json!({
//!     "mandate_id": "urn:uuid:00000000-0000-4000-8000-000000000001",
//!     "principal": principal,
//!     "agent": "did:example:agent",
//!     "scope": ["contracting"],
//!     "constraints": {
//!         "max_value": {"amount": "800", "currency": "EUR"},
//!         "escalation_threshold": {"amount": "200", "currency": "EUR"},
//!         "allowed_counterparties": ["did:example:seller", "did:example:rival"],
//!         "allowed_actions": ["offer", "accept"],
//!     },
//!     "sub_delegation": {"allowed": false, "max_depth": 0},
//!     "not_before": "2026-06-01T00:00:00Z",
//!     "expires": "2026-09-01T00:00:00Z",
//!     "status_list": "https://principal.example/status/1#12",
//! }))?;
//!
//! // The seller is shown a token that does not mention its rival. The salt's seed is a secret.
//! let rival = "/credentialSubject/constraints/allowed_counterparties/1";
//! let shown = mandate.to_sd_jwt(&key, &[rival], &[7; 32])?.presenting(|_| false);
//! let token = Token::parse(&shown)?;
//! assert!(token.is_signed_by(key.public_key()));
//! assert!(token.claims()?.pointer(rival).is_none());
//!
//! // To revoke it, publish a newer list with its bit set.
//! let list = StatusList::with_set([12])?;
//! let from = "2026-07-01T00:00:00Z".parse()?;
//! let id = "https://principal.example/status/1";
//! Credential::status_list(id, &principal, StatusPurpose::Revocation, from, &list).to_jwt(&key);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod claims;
mod issue;
mod remains;
mod sd_jwt;
mod status_list;
mod token;

pub(crate) use claims::{Claims, StatusEntry, id_in};
pub use issue::{Credential, SdJwt};
pub(crate) use remains::Remains;
pub use status_list::{MAX_STATUS_LIST_BYTES, StatusList, StatusPurpose};
pub use token::Token;

use crate::rules::{Refusal, Rule};

pub(crate) const CONTEXT: &str = "https://www.w3.org/ns/credentials/v2";
pub(crate) const MANDATE: &str = "AnpMandate";
pub(crate) const ROLE: &str = "AnpRole";
pub(crate) const BITSTRING_LIST: &str = "BitstringStatusListCredential";
pub(crate) const LIST_2021: &str = "StatusList2021Credential";

pub(crate) fn malformed(why: impl std::fmt::Display) -> Refusal {
    Refusal::new(Rule::CredentialShape).because(why)
}
