//! What an adapter says of itself.

use anp_reference::{Capability, Did, DidDocument, Profile, Refusal};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::VERSION;

/// The result of `hello`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hello {
    /// The version of the protocol that it speaks.
    pub harness: u32,
    /// What is being tested.
    pub implementation: Implementation,
    /// What it asks to be tested on. Names that this release does not know are kept.
    pub capabilities: Vec<String>,
    /// The suites that it supports.
    pub suites: Vec<String>,
    /// Who it signs as.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub signers: Vec<AdapterSigner>,
    /// Who it can act as.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub identities: Vec<Identity>,
    /// The features that it has built, if not all. Names that this release does not know are kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub features: Option<Vec<String>>,
    /// The ledger profile that it is built for, by name or as a declaration.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile: Option<Value>,
}

/// The name and version of an implementation, in its own words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Implementation {
    /// Its name.
    pub name: String,
    /// Its version.
    pub version: String,
}

/// The DID that an adapter signs as in one suite.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AdapterSigner {
    /// The suite.
    pub suite: String,
    /// The DID.
    pub did: Did,
    /// Its document, unless it is a `did:key`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub document: Option<DidDocument>,
}

/// Someone whom an adapter can be, when it is asked to act.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Identity {
    /// The DID.
    pub did: Did,
    /// Its document, unless it is a `did:key`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub document: Option<DidDocument>,
    /// The suite that it signs in.
    pub suite: String,
    /// The roles that it can play.
    pub roles: Vec<String>,
}

impl Identity {
    /// Every role that a case can ask for.
    pub const ROLES: [&str; 5] = ["principal", "agent", "notary", "witness", "arbiter"];
}

impl Hello {
    /// Reads an adapter's result, or says what is wrong with it.
    #[doc(hidden)]
    pub fn read(result: &Value) -> Result<Self, String> {
        let hello: Self =
            serde_path_to_error::deserialize(result).map_err(|error| error.to_string())?;
        if hello.harness != VERSION {
            return Err(format!("it speaks harness {}, and the runner {VERSION}", hello.harness));
        }
        if hello.declares(Capability::Signing) && hello.signers.is_empty() {
            return Err("it declares `signing` but lists no `signers`".into());
        }
        if hello.declares(Capability::Acting) && hello.identities.is_empty() {
            return Err("it declares `acting` but lists no `identities`".into());
        }
        for Identity { did, document, .. } in &hello.identities {
            let resolves = did.as_str().starts_with("did:key:")
                || document.as_ref().is_some_and(|document| document.id() == did);
            if !resolves {
                return Err(format!("the identity {did} needs a `document` with that `id`"));
            }
        }
        hello
            .profile()
            .transpose()
            .map_err(|refusal| format!("its profile is refused: {}", refusal.detail()))?;
        Ok(hello)
    }

    /// Its profile, checked against §13.1.
    pub fn profile(&self) -> Option<Result<Profile, Refusal>> {
        self.profile.as_ref().map(Profile::read)
    }

    /// Whether it asks to be tested on `capability`.
    pub fn declares(&self, capability: Capability) -> bool {
        self.capabilities.iter().any(|name| name == capability.name())
    }
}
