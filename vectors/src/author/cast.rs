//! Who appears in the cases, and their published keys.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use anp_reference::{Algorithm, Did, DidDocument, Digest, HashAlgorithm, SigningKey, Suite};
use serde::{Serialize, Serializer};

/// Someone with the DID `did:example:<name>`, and a key in every algorithm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Actor(pub &'static str);

/// The payer.
pub const BUYER: Actor = Actor("buyer");
/// The provider.
pub const SELLER: Actor = Actor("seller");
pub(super) const CARRIER: Actor = Actor("carrier");
pub(super) const OUTSIDER: Actor = Actor("outsider");
pub(super) const NOTARY: Actor = Actor("notary");
pub(super) const ARBITER: Actor = Actor("arbiter");
pub(super) const BUYERS_AGENT: Actor = Actor("buyers-agent");
pub(super) const SELLERS_AGENT: Actor = Actor("sellers-agent");
pub(super) const ACCREDITOR: Actor = Actor("accreditor");
pub(super) const PANEL: [Actor; 3] =
    [Actor("panellist-1"), Actor("panellist-2"), Actor("panellist-3")];
pub(super) const WITNESS_1: Actor = Actor("witness-1");
pub(super) const WITNESS_2: Actor = Actor("witness-2");
pub(super) const WITNESS_3: Actor = Actor("witness-3");

impl Actor {
    /// Its DID.
    pub fn did(self) -> Did {
        did(self.0)
    }

    /// Its key.
    pub fn key(self, algorithm: Algorithm) -> Arc<SigningKey> {
        key(self.0, algorithm)
    }

    /// Its document, with that one key.
    pub fn document(self, algorithm: Algorithm) -> DidDocument {
        DidDocument::new(self.did(), self.key(algorithm).public_key())
    }

    /// What the runner needs to co-sign as the actor called `name`.
    pub(crate) fn cosigner(name: &str, suite: &Suite) -> (Did, Arc<SigningKey>, DidDocument) {
        let key = key(name, suite.algorithms()[0]);
        let document = DidDocument::new(did(name), key.public_key());
        (did(name), key, document)
    }
}

impl Serialize for Actor {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        self.did().serialize(output)
    }
}

fn did(name: &str) -> Did {
    format!("did:example:{name}").parse().expect("an actor's name fits in a DID")
}

pub(super) fn seed(name: &str, algorithm: Algorithm) -> [u8; 32] {
    let digest = HashAlgorithm::Sha3_384.digest(format!("anp-conform/{name}/{algorithm}"));
    *digest.as_bytes().first_chunk().expect("a digest is longer than a seed")
}

fn key(name: &str, algorithm: Algorithm) -> Arc<SigningKey> {
    static KEYS: LazyLock<Mutex<HashMap<[u8; 32], Arc<SigningKey>>>> =
        LazyLock::new(Mutex::default);
    let seed = seed(name, algorithm);
    let mut keys = KEYS.lock().expect("deriving a key does not panic");
    keys.entry(seed).or_insert_with(|| SigningKey::from_seed(algorithm, &seed).into()).clone()
}

/// Signs, and remembers: most stories open with the same moves.
pub(super) fn sign(key: &SigningKey, message: &[u8]) -> Vec<u8> {
    static SIGNATURES: LazyLock<Mutex<HashMap<Digest, Vec<u8>>>> = LazyLock::new(Mutex::default);
    let request = HashAlgorithm::Sha384.digest([&key.public_key().to_bytes(), message].concat());
    SIGNATURES
        .lock()
        .expect("signing does not panic")
        .entry(request)
        .or_insert_with(|| key.sign(message))
        .clone()
}
