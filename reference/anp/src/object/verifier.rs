//! Checking an Object's signatures (§5.1, §6.3).

use std::collections::HashMap;
use std::ops::Deref;

use super::{Object, Proof};
use crate::document::KeyText;
use crate::{DidDocuments, PublicKey, Refusal, Rule, Rulebook};

/// An expanded ML-DSA key takes up to 70 KB.
const MAX_CACHED_KEYS: usize = 256;

/// Verifies Objects. Keep one for many: it remembers the keys that it has decoded, and decoding a
/// key costs more than checking a signature.
#[derive(Debug, Default)]
pub struct Verifier {
    rules: Rulebook,
    decoded: HashMap<KeyText, PublicKey>,
}

impl Verifier {
    /// A verifier under the standard rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// A verifier under other rules, which is to say a wrong one.
    pub fn with_rulebook(rules: Rulebook) -> Self {
        Self { rules, ..Self::default() }
    }

    /// Checks all that one Object can show. Whether it counts, only its Thread can.
    pub fn verify(
        &mut self,
        bytes: &[u8],
        documents: &DidDocuments,
    ) -> Result<VerifiedObject, Refusal> {
        let object = Object::parse_under(bytes, &self.rules)?;
        for (index, proof) in object.proofs().iter().enumerate() {
            match self.check(proof, object.signing_form().as_bytes(), documents) {
                Err(refusal) if self.rules.has(refusal.rule()) => {
                    return Err(refusal.at(format!("/proof/{index}")));
                }
                _ => {}
            }
        }
        Ok(VerifiedObject(object))
    }

    fn check(
        &mut self,
        proof: &Proof,
        message: &[u8],
        documents: &DidDocuments,
    ) -> Result<(), Refusal> {
        let mut has_key = false;
        for text in documents.keys(&proof.did, &self.rules)? {
            let key = self.decode(text).filter(|key| Some(key.algorithm()) == proof.algorithm());
            has_key |= key.is_some();
            if key.is_some_and(|key| key.verifies(message, &proof.signature)) {
                return Ok(());
            }
        }
        let (did, alg) = (proof.did.abbreviated(), &proof.alg);
        Err(match has_key {
            true => Refusal::new(Rule::ProofSignature)
                .because(format!("no key of {did} made this signature over the signing form")),
            false => Refusal::new(Rule::DidResolves)
                .because(format!("{did} has no {alg} key that may sign")),
        })
    }

    fn decode(&mut self, text: KeyText) -> Option<&PublicKey> {
        if !self.decoded.contains_key(&text) {
            let key = text.decode()?;
            if self.decoded.len() == MAX_CACHED_KEYS {
                self.decoded.clear();
            }
            return Some(self.decoded.entry(text).or_insert(key));
        }
        self.decoded.get(&text)
    }
}

/// An Object whose every signature has been verified. Only a [`Verifier`] makes one.
#[derive(Clone, Debug)]
pub struct VerifiedObject(Object);

impl Deref for VerifiedObject {
    type Target = Object;

    fn deref(&self) -> &Object {
        &self.0
    }
}
