//! Who appears in generated input. Each has the DID `did:example:NAME`, an account of that name,
//! and the published keys of the golden files' actors.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use anp_reference::{Algorithm, Digest, HashAlgorithm, SigningKey};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};

use crate::cast::Actor;

pub(super) type Name = &'static str;

pub(super) const PARTIES: [Name; 3] = ["buyer", "seller", "carrier"];
pub(super) const OUTSIDER: Name = "outsider";
pub(super) const ARBITER: Name = "arbiter";
pub(super) const NOTARY: Name = "notary";
pub(super) const ACCREDITOR: Name = "accreditor";
/// A Principal that is no party, a deputy below a Principal, and an Agent that is no party.
pub(super) const OWNER: Name = "patron";
pub(super) const DEPUTY: Name = "deputy";
pub(super) const AGENT: Name = "broker";
/// They serve as witnesses and as a pool of arbiters.
pub(super) const POOL: [Name; 3] = ["peer-1", "peer-2", "peer-3"];
pub(super) const PANEL: [Name; 3] = ["panellist-1", "panellist-2", "panellist-3"];
/// No document is handed in for it.
pub(super) const STRANGER: Name = "stranger";
/// No script gives it a part, so it is an outsider to every Thread.
pub(super) const INTRUDER: Name = "intruder";

#[rustfmt::skip]
pub(super) const EVERYONE: [Name; 17] = [
    PARTIES[0], PARTIES[1], PARTIES[2], OUTSIDER, ARBITER, NOTARY, ACCREDITOR, OWNER, DEPUTY, AGENT,
    POOL[0], POOL[1], POOL[2], PANEL[0], PANEL[1], PANEL[2], STRANGER,
];

pub(super) fn did(name: &str) -> String {
    format!("did:example:{name}")
}

pub(super) fn dids(names: &[Name]) -> Vec<String> {
    names.iter().map(|name| did(name)).collect()
}

/// Whoever `text`, such as a DID, ends in.
pub(super) fn named_by(text: &str) -> Name {
    EVERYONE.into_iter().chain([INTRUDER]).find(|name| text.ends_with(name)).unwrap_or(STRANGER)
}

pub(super) fn key(name: Name, algorithm: Algorithm) -> Arc<SigningKey> {
    Actor(name).key(algorithm)
}

/// A signature in base64url.
pub(super) fn signature(name: Name, algorithm: Algorithm, message: &str) -> String {
    let sign = || BASE64_URL_SAFE_NO_PAD.encode(key(name, algorithm).sign(message.as_bytes()));
    remembered(&format!("signature {name} {algorithm} {message}"), sign)
}

/// A public key as a Multikey.
pub(super) fn multikey(name: Name, algorithm: Algorithm) -> String {
    let spell = || key(name, algorithm).public_key().to_multibase();
    remembered(&format!("multikey {name} {algorithm}"), spell)
}

/// Signing and base58 cost ten times all the rest, and a mutated script shares most of its Objects
/// with its parent. So the recent answers to each `question` are kept.
fn remembered(question: &str, answer: impl FnOnce() -> String) -> String {
    const KEPT: usize = 16_384;
    static RECENT: LazyLock<Mutex<HashMap<Digest, String>>> = LazyLock::new(Mutex::default);
    let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);

    let question = HashAlgorithm::Sha384.digest(question);
    if let Some(answer) = recent().get(&question) {
        return answer.clone();
    }
    let (answer, mut recent) = (answer(), recent());
    if recent.len() >= KEPT {
        recent.clear();
    }
    recent.insert(question, answer.clone());
    answer
}
