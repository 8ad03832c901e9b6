//! Everyone's keys, as of any time (§5.1).

use crate::history::Parts;
use crate::object::Signed;
use crate::{DidDocuments, Object, Refusal, Rulebook, Time, Verifier};

pub(super) struct Keyring {
    verifier: Verifier,
    documents: DidDocuments,
    rotated_at: Vec<Time>,
}

/// A stretch of time in which no key changes, so that a signature need be checked only once in it.
pub(super) type Epoch = usize;

impl Keyring {
    pub(super) fn new(parts: &Parts, rules: &Rulebook) -> Self {
        let mut documents: DidDocuments = parts.documents.iter().cloned().collect();
        parts
            .rotations
            .iter()
            .for_each(|rotation| documents.insert(Some(rotation.from), rotation.document.clone()));
        let mut rotated_at: Vec<_> = parts.rotations.iter().map(|rotation| rotation.from).collect();
        rotated_at.sort();
        Self { verifier: Verifier::with_rulebook(*rules), documents, rotated_at }
    }

    pub(super) fn epoch(&self, time: Time) -> Epoch {
        self.rotated_at.partition_point(|rotated| *rotated <= time)
    }

    pub(super) fn check_proofs(&mut self, object: &Object, time: Time) -> Result<(), Refusal> {
        self.verifier.check_proofs(object, &self.documents, Some(time))
    }

    pub(super) fn check(&mut self, signed: &Signed<'_>, time: Time) -> Result<(), Refusal> {
        self.verifier.check(signed, &self.documents, Some(time))
    }
}
