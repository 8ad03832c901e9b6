//! What buyer and seller send each other.

use agent_trust::{Digest, Entry, KeyId, MAX_TOKEN_BYTES, Status};
use anp_reference::json;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub(crate) const FORMAT: u32 = 1;

pub(crate) const MANIFEST_PATH: &str = "/.well-known/agent-actions.json";
pub(crate) const NEGOTIATE_PATH: &str = "/.well-known/agent-negotiate";
pub(crate) const CHARGE_PATH: &str = "/agent-actions/charge";

pub(crate) const MAX_BODY_BYTES: usize = 2 * MAX_TOKEN_BYTES;

/// For how many seconds a message or an order of ours is good.
pub(crate) const LIFETIME: u64 = 300;

#[derive(Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub(crate) format: u32,
    pub(crate) endpoints: Endpoints,
}

/// Paths on the manifest's own site.
#[derive(Serialize, Deserialize)]
pub(crate) struct Endpoints {
    pub(crate) negotiate: Option<String>,
    pub(crate) charge: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Greeting {
    pub(crate) key: KeyId,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Turn {
    pub(crate) token: String,
    pub(crate) negotiation_id: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct TurnReply {
    pub(crate) negotiation_id: String,
    /// Nothing after the buyer's accept or reject.
    pub(crate) token: Option<String>,
    pub(crate) state: Status,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ChargeRequest {
    pub(crate) token: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ChargeReply {
    pub(crate) agreement: Digest,
    pub(crate) entry: Entry,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Failure {
    pub(crate) error: String,
    pub(crate) reason: String,
}

/// Reads a body strictly, or says what is wrong with it.
pub(crate) fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T, String> {
    let body = json::parse(body).map_err(|refusal| format!("not JSON: {}", refusal.detail()))?;
    if !body.is_object() {
        return Err("not a JSON object".into());
    }
    serde_path_to_error::deserialize(body).map_err(|error| error.to_string())
}
