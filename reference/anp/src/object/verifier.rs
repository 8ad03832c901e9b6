//! Checking an Object's signatures (§5.1, §6.3).

use std::collections::HashMap;
use std::{ops::Deref, sync::Arc};

use super::{Object, Proof};
use crate::document::KeyText;
use crate::{Did, DidDocuments, PublicKey, Refusal, Rule, Rulebook, Time};

/// An expanded ML-DSA key takes up to 70 KB.
const MAX_CACHED_KEYS: usize = 256;

/// Verifies Objects. Keep one for many: it remembers the keys that it has decoded, and decoding a
/// key costs more than checking a signature.
#[derive(Debug, Default)]
pub struct Verifier {
    rules: Rulebook,
    /// `None` for a text that is no key, which costs as much to find out.
    decoded: HashMap<KeyText, Option<Arc<PublicKey>>>,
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
        self.check_proofs(&object, documents, None)?;
        Ok(VerifiedObject(object))
    }

    /// Checks every proof against the keys that its signer had at `time`.
    pub(crate) fn check_proofs(
        &mut self,
        object: &Object,
        documents: &DidDocuments,
        time: Option<Time>,
    ) -> Result<(), Refusal> {
        for (index, Proof { did, alg, signature }) in object.proofs().iter().enumerate() {
            let signed = Signed { did, alg, message: object.signing_form().as_bytes(), signature };
            match self.check(&signed, documents, time) {
                Err(refusal) if self.rules.has(refusal.rule()) => {
                    return Err(refusal.at(format!("/proof/{index}")));
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub(crate) fn check(
        &mut self,
        signed: &Signed<'_>,
        documents: &DidDocuments,
        time: Option<Time>,
    ) -> Result<(), Refusal> {
        let Signed { did, alg, message, signature } = *signed;
        let mut has_key = false;
        for text in documents.keys(did, time, &self.rules)? {
            let key = self.decode(text).filter(|key| key.algorithm().name() == alg);
            has_key |= key.is_some();
            if key.is_some_and(|key| key.verifies(message, signature)) {
                return Ok(());
            }
        }
        let did = did.abbreviated();
        Err(match has_key {
            true => Refusal::new(Rule::ProofSignature)
                .because(format!("no key of {did} made this signature")),
            false => Refusal::new(Rule::DidResolves)
                .because(format!("{did} has no {alg} key that may sign")),
        })
    }

    fn decode(&mut self, text: KeyText) -> Option<Arc<PublicKey>> {
        if let Some(key) = self.decoded.get(&text) {
            return key.clone();
        }
        let key = text.decode().map(Arc::new);
        if self.decoded.len() == MAX_CACHED_KEYS {
            self.decoded.clear();
        }
        self.decoded.insert(text, key.clone());
        key
    }
}

/// The claim that `did` signed `message`.
pub(crate) struct Signed<'a> {
    pub(crate) did: &'a Did,
    pub(crate) alg: &'a str,
    pub(crate) message: &'a [u8],
    pub(crate) signature: &'a [u8],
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
