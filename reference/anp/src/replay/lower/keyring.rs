//! Everyone's keys, as of any time (§5.1).

use super::notes::Notes;
use crate::history::Parts;
use crate::rules::{Refusal, Rule, Rulebook};
use crate::values::{Did, Time};
use crate::wire::credentials::{Claims, Remains, Token};
use crate::wire::object::Signed;
use crate::wire::{DidDocument, DidDocuments, Object, Verifier};

pub(super) struct Keyring<'a> {
    verifier: &'a mut Verifier,
    documents: DidDocuments,
    changed_at: Vec<Time>,
    rules: Rulebook,
}

/// A stretch of time in which no key changes, so that a signature need be checked only once in it.
pub(super) type Epoch = usize;

impl<'a> Keyring<'a> {
    pub(super) fn new(parts: &Parts, rules: &Rulebook, verifier: &'a mut Verifier) -> Self {
        let (mut documents, mut changed_at) = (DidDocuments::default(), Vec::new());
        for (_, from, document) in versions(parts) {
            documents.insert(from, document.clone());
            changed_at.extend(document.key_ends().chain([from]));
        }
        changed_at.sort();
        Self { verifier, documents, changed_at, rules: *rules }
    }

    pub(super) fn epoch(&self, time: Time) -> Epoch {
        self.changed_at.partition_point(|changed| *changed <= time)
    }

    pub(super) fn check_proofs(&mut self, object: &Object, time: Time) -> Result<(), Refusal> {
        self.verifier.check_proofs(object, &self.documents, time)
    }

    /// Checks a token under its issuer's keys of `time`, or else of any time.
    pub(super) fn check_token(
        &mut self,
        token: &Token<'_>,
        Claims { issuer, .. }: &Claims,
        time: Option<Time>,
    ) -> Result<(), Refusal> {
        let (message, signature) = (token.signing_input.as_bytes(), &token.signature);
        let signed = Signed { did: issuer, alg: &token.alg, message, signature };
        let mut outcome = Ok(());
        for time in self.times(issuer, time) {
            outcome = outcome_of(self.verifier.check(&signed, &self.documents, time), &self.rules);
            if outcome.is_ok() {
                break;
            }
        }
        outcome
    }

    /// Whether `did` signed it, or holds a key with which it could have without our knowing.
    pub(super) fn may_have_signed(&mut self, did: &Did, token: &Remains) -> bool {
        self.times(did, token.from).into_iter().any(|time| {
            let Ok(keys) = self.documents.keys(did, time, &self.rules) else {
                return token.may_be_from(did);
            };
            keys.iter().filter(|key| key.is_in_force(time)).any(|key| {
                match self.verifier.decode(key) {
                    Some(key) => token.is_signed_by(&key),
                    None => token.may_be_from(did),
                }
            })
        })
    }

    /// `time`, or else each time at which `did` got new keys.
    fn times(&self, did: &Did, time: Option<Time>) -> Vec<Time> {
        time.map_or_else(|| self.documents.starts(did), |time| vec![time])
    }

    /// Names the documents, and the keys in them, that can never verify anything.
    pub(super) fn audit(&mut self, parts: &Parts, notes: &mut Notes) {
        for (place, from, document) in versions(parts) {
            if let Err(rival) = self.documents.keys(document.id(), from, &self.rules) {
                notes.unusable(&place, &rival);
            }
            for remark in self.verifier.remarks_on(document) {
                notes.remark(&place, Rule::DidResolves, remark.detail());
            }
        }
    }
}

fn outcome_of(check: Result<(), Refusal>, rules: &Rulebook) -> Result<(), Refusal> {
    check.or_else(|why| {
        rules.forbid(Rule::CredentialSignature).map_err(|refusal| refusal.because(why.detail()))
    })
}

/// Each document, with its place and the time from which it holds.
fn versions(parts: &Parts) -> impl Iterator<Item = (String, Time, &DidDocument)> {
    let first = parts.documents.iter().enumerate();
    let later = parts.rotations.iter().enumerate();
    first.map(|(index, document)| (format!("/documents/{index}"), Time::MIN, document)).chain(
        later.map(|(index, it)| (format!("/rotations/{index}/document"), it.from, &it.document)),
    )
}
