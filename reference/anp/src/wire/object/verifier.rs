//! Checking an Object's signatures (§5.1, §6.3).

use std::collections::HashMap;
use std::{ops::Deref, sync::Arc};

use super::{Object, Proof};
use crate::rules::{Refusal, Rule, Rulebook};
use crate::values::{Did, Time};
use crate::wire::document::{Key, KeyText};
use crate::wire::{DidDocument, DidDocuments, PublicKey};

/// An expanded ML-DSA key takes up to 70 KB.
const MAX_CACHED_KEYS: usize = 256;

/// Verifies Objects. Keep one for many: it remembers the keys that it has decoded, and decoding a
/// key costs more than checking a signature.
#[derive(Debug, Default)]
pub struct Verifier {
    pub(crate) rules: Rulebook,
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
    ///
    /// With no anchor to go by, a key's `revoked` or `expires` is held against the Object's own
    /// `timestamp`.
    pub fn verify(
        &mut self,
        bytes: &[u8],
        documents: &DidDocuments,
    ) -> Result<VerifiedObject, Refusal> {
        let object = Object::parse_under(bytes, &self.rules)?;
        self.check_proofs(&object, documents, object.timestamp())?;
        Ok(VerifiedObject(object))
    }

    /// Checks every proof against the keys that its signer had at `time`.
    pub(crate) fn check_proofs(
        &mut self,
        object: &Object,
        documents: &DidDocuments,
        time: Time,
    ) -> Result<(), Refusal> {
        self.proof_faults(object, documents, time).next().map_or(Ok(()), Err)
    }

    pub(crate) fn proof_faults(
        &mut self,
        object: &Object,
        documents: &DidDocuments,
        time: Time,
    ) -> impl Iterator<Item = Refusal> {
        let proofs = object.proofs().iter().enumerate();
        proofs.filter_map(move |(index, Proof { did, alg, signature })| {
            let signed = Signed { did, alg, message: object.signing_form().as_bytes(), signature };
            let fault = self.check(&signed, documents, time).err()?;
            self.rules.has(fault.rule()).then(|| fault.at(format!("/proof/{index}")))
        })
    }

    pub(crate) fn check(
        &mut self,
        signed: &Signed<'_>,
        documents: &DidDocuments,
        time: Time,
    ) -> Result<(), Refusal> {
        let Signed { did, alg, message, signature } = *signed;
        let (mut has_key, mut ended) = (false, None);
        for key in documents.keys(did, time, &self.rules)? {
            let public = self.decode(&key).filter(|public| public.algorithm().name() == alg);
            has_key |= public.is_some();
            if public.is_some_and(|public| public.verifies(message, signature)) {
                if key.is_in_force(time) || !self.rules.has(Rule::DidKeyInForce) {
                    return Ok(());
                }
                ended = key.ends;
            }
        }
        let did = did.abbreviated();
        Err(match (ended, has_key) {
            (Some(end), _) => Refusal::new(Rule::DidKeyInForce)
                .because(format!("the key of {did} that made it was revoked or expired at {end}")),
            (None, true) => Refusal::new(Rule::ProofSignature)
                .because(format!("no key of {did} made this signature")),
            (None, false) => Refusal::new(Rule::DidResolves)
                .because(format!("{did} has no {alg} key that may sign")),
        })
    }

    /// What `document` offers for signing that can never verify anything.
    pub(crate) fn remarks_on(&mut self, document: &DidDocument) -> Vec<Refusal> {
        let remark = |why: &str| Refusal::new(Rule::DidResolves).because(why);
        if document.id().spelt_key().is_some() {
            return vec![remark("it is ignored, since a did:key has the key that it spells")];
        }
        let unusable = document.signing_keys().filter(|key| self.decode(key).is_none());
        let explained = |key: &Key| {
            let why =
                key.text.as_ref().err().unwrap_or(&"its key is of no algorithm that is known here");
            remark(why).at(&key.place)
        };
        unusable.map(explained).collect()
    }

    /// `None` for a key that cannot be checked.
    pub(crate) fn decode(&mut self, key: &Key) -> Option<Arc<PublicKey>> {
        let text = key.text.as_ref().ok()?;
        if let Some(key) = self.decoded.get(text) {
            return key.clone();
        }
        let key = text.decode().map(Arc::new);
        if self.decoded.len() == MAX_CACHED_KEYS {
            self.decoded.clear();
        }
        self.decoded.insert(text.clone(), key.clone());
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
