//! Keys, tokens and chains, by actors' names.

use anp_reference::{Algorithm, SigningKey, json};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::START;
use crate::crafted::cast;

pub(super) const ATTESTATION: &str = "attestation/0.1";
pub(super) const NEGOTIATION: &str = "negotiation/0.1";
pub(super) const ORDER: &str = "order/0.1";
pub(super) const RECEIPT: &str = "receipt/0.1";

fn key(name: &str) -> SigningKey {
    SigningKey::from_seed(Algorithm::Ed25519, &cast::seed(name, Algorithm::Ed25519))
}

pub(super) fn id(name: &str) -> String {
    format!("ed25519:{}", BASE64.encode(key(name).public_key().to_bytes()))
}

pub(super) fn hash(text: &str) -> String {
    format!("sha256:{}", hex::encode(Sha256::digest(text)))
}

pub(super) fn token(signer: &str, context: &str, payload: &Value) -> String {
    token_of_text(signer, context, &json::canonical(payload))
}

pub(super) fn token_of_text(signer: &str, context: &str, payload: &str) -> String {
    let signature = key(signer).sign(format!("{context}\0{payload}").as_bytes());
    format!("{}.{}", BASE64.encode(payload), BASE64.encode(signature))
}

/// `value` with one member set, or removed if it is set to `null`.
pub(super) fn with(mut value: Value, name: &str, member: impl Into<Value>) -> Value {
    let members = value.as_object_mut().expect("an object");
    match member.into() {
        Value::Null => members.remove(name),
        member => members.insert(name.into(), member),
    };
    value
}

pub(super) fn usd(amount: u64) -> Value {
    json!({"amount": amount, "currency": "USD"})
}

/// The payload of an attestation.
pub(super) fn statement(signer: &str, claim: &str, subject: &str) -> Value {
    json!({
        "from": id(signer),
        "about": id(subject),
        "claim": claim,
        "evidence": "https://example.com/orders/7",
        "at": START,
    })
}

/// The payload of an order.
pub(super) fn order(payer: &str, payee: &str, agreement: &str, amount: u64) -> Value {
    json!({
        "from": id(payer),
        "to": id(payee),
        "agreement": agreement,
        "price": usd(amount),
        "expires": START + 600,
    })
}

pub(super) fn receipt(signer: &str, order: &str) -> String {
    token(signer, RECEIPT, &json!({"from": id(signer), "order": order, "at": START}))
}

/// The receipt for a payment under an agreement that `deal` tells from others.
pub(super) fn payment(payer: &str, payee: &str, deal: &str) -> String {
    receipt(payee, &token(payer, ORDER, &order(payer, payee, &hash(deal), 4800)))
}

/// A log's entries.
#[derive(Clone, Default)]
pub(super) struct Chain(pub(super) Vec<Value>);

impl Chain {
    pub(super) fn of(tokens: impl IntoIterator<Item = String>) -> Self {
        let mut chain = Self::default();
        tokens.into_iter().for_each(|token| drop(chain.append(&token)));
        chain
    }

    /// Gives the new entry's hash.
    pub(super) fn append(&mut self, token: &str) -> Value {
        let prev = self.0.last().map(|last| &last["hash"]);
        self.0.push(json!({"seq": self.0.len(), "prev": prev, "token": token}));
        self.rehash(self.0.len() - 1)
    }

    /// Makes one entry's hash fit its content.
    pub(super) fn rehash(&mut self, index: usize) -> Value {
        let content = with(self.0[index].clone(), "hash", ());
        self.0[index]["hash"] = hash(&json::canonical(&content)).into();
        self.0[index]["hash"].clone()
    }

    pub(super) fn head(&self) -> Value {
        json!(self.0.last().map(|last| json!({"length": self.0.len(), "hash": last["hash"]})))
    }

    pub(super) fn text(&self, kind: &str) -> String {
        let header = json!({"format": 1, "log": kind});
        [&header].into_iter().chain(&self.0).map(|line| format!("{line}\n")).collect()
    }
}
