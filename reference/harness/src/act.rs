//! The messages of `act`, which `docs/reference/act.md` describes.

use std::collections::BTreeMap;

use anp_reference::machine::deal::Split;
use anp_reference::{Bytes, Did, Digest, Proof, Signer, Time};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use serde_with::apply;

#[apply(
    Option => #[serde(skip_serializing_if = "Option::is_none")],
    Vec => #[serde(skip_serializing_if = "Vec::is_empty")],
    Map => #[serde(skip_serializing_if = "Map::is_empty")],
    BTreeMap => #[serde(skip_serializing_if = "BTreeMap::is_empty")],
    bool => #[serde(skip_serializing_if = "std::ops::Not::not")],
)]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Instruction {
    #[serde(rename = "do")]
    pub verb: String,
    pub thread_ref: Option<String>,
    pub of: Option<Digest>,
    pub milestone: Option<String>,

    /// Those of an offer or a memorandum. For `decide`, the hashes of those that suit the agent.
    pub terms: Option<Value>,
    pub changes: Option<Map<String, Value>>,
    pub verdict: Option<String>,
    pub claim: Option<String>,
    pub evidence: Option<Value>,
    pub split: Option<Split>,
    pub body: Map<String, Value>,

    pub escrow_id: Option<String>,
    pub bond_id: Option<String>,
    pub is_posted: bool,
    pub accounts: BTreeMap<String, String>,
    pub call: Option<Map<String, Value>>,

    pub signers: Vec<Signer>,
    pub draft: Option<Bytes>,
    pub proofs: Vec<Proof>,
    pub claims: Option<Value>,

    pub wants: Option<String>,
    pub done: Option<bool>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "verdict", rename_all = "lowercase")]
pub enum Answer {
    Accept(Box<Action>),
    Reject {
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        detail: Option<String>,
    },
}

#[apply(
    Option => #[serde(skip_serializing_if = "Option::is_none")],
    Vec => #[serde(skip_serializing_if = "Vec::is_empty")],
    bool => #[serde(skip_serializing_if = "std::ops::Not::not")],
)]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Action {
    pub objects: Vec<Delivery>,
    pub ledger: Vec<Transaction>,
    pub asks: Vec<Did>,
    pub draft: Option<Bytes>,
    pub proof: Option<Proof>,
    pub credential: Option<String>,
    pub performs: bool,
    pub wake_at: Option<Time>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Delivery {
    pub object: Bytes,
    #[serde(default)]
    pub to: Vec<Did>,
}

#[apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Transaction {
    pub anchor: Option<Map<String, Value>>,
    pub call: Option<Map<String, Value>>,
}

impl Transaction {
    /// The entry that the ledger makes of it at `time`.
    pub fn at(&self, time: Time) -> Value {
        let mut stamped = self.clone();
        for part in stamped.anchor.iter_mut().chain(&mut stamped.call) {
            part.insert("timestamp".into(), time.to_string().into());
        }
        serde_json::json!(stamped)
    }
}
