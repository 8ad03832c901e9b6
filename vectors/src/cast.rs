//! Who appears in the cases, with their published keys, and the made-up values that all cases share.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use anp_reference::{
    Algorithm, Did, DidDocument, Digest, Duration, HashAlgorithm, Misspelt, ObjectType, SigningKey,
    Time,
};
use libcrux_ml_dsa::ml_dsa_65::{self, MLDSA65SigningKey};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

const DID_PREFIX: &str = "did:example:";

/// Someone with the DID `did:example:<name>`, and a key in every algorithm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Actor(pub &'static str);

/// The payer.
pub const BUYER: Actor = Actor("buyer");
/// The provider.
pub const SELLER: Actor = Actor("seller");

impl Actor {
    /// Its DID.
    #[expect(clippy::expect_used, reason = "its name is written in the source")]
    pub fn did(self) -> Did {
        did(self.0).parse().expect("an actor's name fits in a DID")
    }

    /// Its key.
    pub fn key(self, algorithm: Algorithm) -> Arc<SigningKey> {
        key(self.0, algorithm)
    }

    /// Its document, with that one key.
    pub fn document(self, algorithm: Algorithm) -> DidDocument {
        DidDocument::new(self.did(), self.key(algorithm).public_key())
    }
}

impl Serialize for Actor {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        did(self.0).serialize(output)
    }
}

/// A name is an account's too, and ends a DID.
pub(crate) fn require_name(name: &str) -> Result<(), Misspelt> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.');
    match name.len() <= 64 && name.starts_with(char::is_alphabetic) && name.chars().all(is_plain) {
        true => Ok(()),
        false => Err(Misspelt::expected("an actor's name, such as buyer or witness-1")),
    }
}

pub(crate) fn did(name: &str) -> String {
    format!("{DID_PREFIX}{name}")
}

#[doc(hidden)]
pub fn name_in(did: &str) -> &str {
    did.strip_prefix(DID_PREFIX).unwrap_or(did)
}

pub(crate) fn seed(name: &str, algorithm: Algorithm) -> [u8; 32] {
    let digest = HashAlgorithm::Sha3_384.digest(format!("anp-conform/{name}/{algorithm}"));
    digest.as_bytes().first_chunk().copied().unwrap_or_default()
}

pub(crate) fn key(name: &str, algorithm: Algorithm) -> Arc<SigningKey> {
    static KEYS: Memo<Arc<SigningKey>> = Memo::new(256);
    let derive = || SigningKey::from_seed(algorithm, &seed(name, algorithm)).into();
    KEYS.get(format!("{name} {algorithm}").as_bytes(), derive)
}

/// Signs with the key of `name`, and remembers: most stories open with the same moves.
pub(crate) fn sign(name: &str, algorithm: Algorithm, message: &[u8]) -> Vec<u8> {
    static SIGNATURES: Memo<Vec<u8>> = Memo::new(8192);
    let sign = || match algorithm {
        Algorithm::MlDsa65 => sign_quickly(name, message),
        _ => key(name, algorithm).sign(message),
    };
    SIGNATURES.get(&[format!("{name} {algorithm} ").as_bytes(), message].concat(), sign)
}

/// The bytes that the reference's key would give, five times as fast. A run is mostly signing.
#[expect(clippy::expect_used, reason = "FIPS 204 lets it give up at odds of 2^-256")]
fn sign_quickly(name: &str, message: &[u8]) -> Vec<u8> {
    static KEYS: Memo<Arc<MLDSA65SigningKey>> = Memo::new(256);
    let derive = || ml_dsa_65::generate_key_pair(seed(name, Algorithm::MlDsa65)).signing_key.into();
    let signature = ml_dsa_65::sign(&KEYS.get(name.as_bytes(), derive), message, &[], [0; 32]);
    signature.expect("an empty context is short enough").as_slice().into()
}

/// A public key as a Multikey. Base58 costs more than signing does.
pub(crate) fn multikey(name: &str, algorithm: Algorithm) -> String {
    static SPELLINGS: Memo<String> = Memo::new(256);
    let spell = || key(name, algorithm).public_key().to_multibase();
    SPELLINGS.get(format!("{name} {algorithm}").as_bytes(), spell)
}

/// The id of `name`'s verification method in `algorithm`.
pub(crate) fn method_id(name: &str, algorithm: Algorithm) -> String {
    let fragment = if algorithm == Algorithm::MlDsa65 { "key-1" } else { algorithm.name() };
    format!("{}#{fragment}", did(name))
}

/// The document of `name`, with the keys that are derived from `key_name`.
pub(crate) fn document(
    name: &str,
    key_name: &str,
    algorithms: &BTreeSet<Algorithm>,
) -> Result<Value, Misspelt> {
    require_name(name)?;
    let id = did(name);
    let method = |algorithm| {
        let key = multikey(key_name, algorithm);
        json!({"id": method_id(name, algorithm), "type": "Multikey", "controller": id, "publicKeyMultibase": key})
    };
    let mut algorithms = algorithms.iter().copied();
    let first = algorithms.next();
    let mut may_assert = Vec::from_iter(first.map(|algorithm| json!(method_id(name, algorithm))));
    may_assert.extend(algorithms.map(method));
    Ok(json!({
        "@context": ["https://www.w3.org/ns/did/v1", "https://w3id.org/security/multikey/v1"],
        "id": id,
        "verificationMethod": Vec::from_iter(first.map(method)),
        "assertionMethod": may_assert,
    }))
}

/// When every story starts: 2026-06-01T09:00:00Z.
pub fn start() -> Time {
    Time::EPOCH + Duration::seconds(1_780_304_400)
}

/// The `number`th of the made-up ids.
pub(crate) fn uuid(number: usize) -> String {
    format!("urn:uuid:5d2c8e70-91ab-4c3f-8e55-{number:012x}")
}

/// The id of a story's Thread. They are numbered from 1.
pub(crate) fn thread_ref(number: u16) -> String {
    format!("urn:uuid:7b0e1c52-3f4a-4d86-9a1e-{:012x}", 0xa000 + u32::from(number))
}

/// A digest that stands for something which the case does not include.
pub(crate) fn digest_of(label: &str) -> Digest {
    HashAlgorithm::Sha3_384.digest(label)
}

/// A Thread's first Object in `suite`, which nobody signs yet.
pub(crate) fn envelope(suite: &str, object_type: ObjectType, body: Value) -> Value {
    json!({
        "anp_version": "0.3",
        "type": object_type,
        "object_id": uuid(0),
        "thread_ref": thread_ref(1),
        "sequence": 0,
        "previous_hash": null,
        "timestamp": start(),
        "suite": suite,
        "signers": [],
        "body": body,
    })
}

/// The recent answers of a costly function.
struct Memo<T> {
    answers: LazyLock<Mutex<HashMap<Digest, T>>>,
    capacity: usize,
}

impl<T: Clone> Memo<T> {
    const fn new(capacity: usize) -> Self {
        Self { answers: LazyLock::new(Mutex::default), capacity }
    }

    fn get(&self, question: &[u8], answer: impl FnOnce() -> T) -> T {
        let answers = || self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        let question = HashAlgorithm::Sha384.digest(question);
        if let Some(known) = answers().get(&question) {
            return known.clone();
        }
        let (answer, mut answers) = (answer(), answers());
        if answers.len() >= self.capacity {
            answers.clear();
        }
        answers.insert(question, answer.clone());
        answer
    }
}
