//! What a History hands in beside its ledger, each part verified once and found by its hash or id.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use serde_json::json;

use super::artifacts::{Artifacts, Pin};
use super::draw;
use super::keyring::Keyring;
use super::notes::Notes;
use super::objects::{Objects, status_entry};
use super::wallet::Wallet;
use crate::history::{Content, History, Names};
use crate::machine::deal::{Actor, ObjectRef, Pool};
use crate::machine::thread::{Draw, Standing};
use crate::rules::{Refusal, Rule, Rulebook};
use crate::values::{Digest, HashAlgorithm, Time};
use crate::wire::credentials::Claims;
use crate::wire::{Object, Verifier, json};

const MIN_SALT_BYTES: usize = 16;

pub(in crate::replay) struct Sources<'a> {
    pub(in crate::replay) history: &'a History,
    pub(in crate::replay) rules: &'a Rulebook,
    /// The time of the entry in hand, and after the last one the History's `now`.
    pub(in crate::replay) now: Time,
    pub(in crate::replay) names: Names,
    pub(in crate::replay) objects: Objects,
    pub(super) keyring: Keyring<'a>,
    pub(super) artifacts: Artifacts<'a>,
    pub(super) wallet: Wallet<'a>,
    /// The index of each commitment's opening, by the commitment.
    openings: HashMap<Digest, usize>,
}

impl<'a> Sources<'a> {
    pub(super) fn new(
        history: &'a History,
        rules: &'a Rulebook,
        verifier: &'a mut Verifier,
    ) -> Self {
        let parts = &history.parts;
        let mut keyring = Keyring::new(parts, rules, verifier);
        let objects = Objects::new(&parts.objects, rules);
        let wallet = Wallet::new(&parts.credentials, objects.status_entries(), &mut keyring, rules);
        let mut openings = HashMap::new();
        for (index, opening) in parts.openings.iter().enumerate() {
            let sealed = json::canonical(&json!(opening));
            openings.extend(HashAlgorithm::ALL.iter().map(|hash| (hash.digest(&sealed), index)));
        }
        let (names, artifacts) = (Names::default(), Artifacts::new(&parts.artifacts));
        Self {
            history,
            rules,
            now: parts.now,
            names,
            objects,
            keyring,
            artifacts,
            wallet,
            openings,
        }
    }

    /// An Object whose signatures hold now.
    pub(super) fn verified(&mut self, hash: Digest) -> Result<Rc<Object>, Refusal> {
        self.objects.verified(hash, self.now, &mut self.keyring)
    }

    /// An Object that has counted.
    pub(in crate::replay) fn object(&self, object: ObjectRef) -> Option<Rc<Object>> {
        self.objects.get(self.names.digest(object)?)
    }

    pub(super) fn pool(&mut self, pin: &Pin, seats: usize) -> Pool {
        self.artifacts.pool(pin, seats, &mut self.names, self.rules)
    }

    pub(super) fn credential(&mut self, id: &str, kind: &str) -> Result<Rc<Claims>, Refusal> {
        self.wallet.get(id, kind, self.now, &mut self.keyring, self.rules)
    }

    /// What its issuer's status lists say of an attestation now. Good, if it names none.
    pub(in crate::replay) fn listed_standing(&self, attestation: &Object) -> Standing {
        let Some(entry) = status_entry(attestation) else { return Standing::Good };
        let issuers = Vec::from_iter(attestation.signers().iter().map(|signer| signer.did.clone()));
        self.wallet.lists.history(&[entry], &issuers, None, self.rules).at(self.now, self.rules)
    }

    /// §6.4: whether all of `parties` have signed a receipt for `object`.
    pub(super) fn has_receipts(
        &mut self,
        object: &Object,
        mut parties: impl Iterator<Item = Actor>,
    ) -> bool {
        let mut holders = HashSet::new();
        for hash in self.objects.receipts_for(object.hash()) {
            if let Ok(receipt) = self.verified(hash)
                && receipt.thread_ref() == object.thread_ref()
            {
                holders
                    .extend(receipt.signers().iter().map(|signer| self.names.actor(&signer.did)));
            }
        }
        parties.all(|party| holders.contains(&party))
    }

    pub(in crate::replay) fn winners(&self, subject: &Draw, beacon: &str) -> Vec<Actor> {
        draw::winners(
            subject,
            if self.rules.has(Rule::DrawPostAnchor) { beacon } else { "" },
            &self.names,
        )
    }

    /// §6.6: the Object that `commitment` shows to have existed by now. It still counts only from
    /// its own anchor.
    pub(in crate::replay) fn open(
        &mut self,
        commitment: Digest,
    ) -> Result<Option<Rc<Object>>, Refusal> {
        let opening =
            self.openings.get(&commitment).and_then(|at| self.history.parts.openings.get(*at));
        let object = opening.and_then(|opening| self.verified(opening.object_hash).ok());
        self.rules.require(Rule::CommitmentOpens, object.is_some())?;
        let is_salted = opening.is_none_or(|opening| opening.salt.len() >= 2 * MIN_SALT_BYTES);
        self.rules.require(Rule::CommitmentSalted, is_salted)?;
        Ok(object)
    }

    /// Names all that was handed in and cannot be used, or that nothing refers to.
    pub(in crate::replay) fn audit(&mut self, notes: &mut Notes) {
        let parts = &self.history.parts;
        self.objects.audit(parts, &mut self.keyring, notes);
        self.wallet.audit(&mut self.keyring, self.rules, notes);
        self.keyring.audit(parts, notes);
        let opened =
            HashSet::<usize>::from_iter(parts.ledger.iter().filter_map(
                |entry| match &entry.content {
                    Content::Commitment(commitment) => self.openings.get(commitment).copied(),
                    _ => None,
                },
            ));
        for index in (0..parts.openings.len()).filter(|index| !opened.contains(index)) {
            let detail = "it repeats another, or opens no commitment on the ledger";
            notes.remark(format!("/openings/{index}"), Rule::CommitmentOpens, detail);
        }
        notes.append(&mut self.artifacts.notes);
    }
}
