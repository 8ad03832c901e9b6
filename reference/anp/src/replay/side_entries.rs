//! Ledger entries that never change a Thread's state: status changes (§6.5) and commitments (§6.6).

use std::collections::{HashMap, HashSet};

use serde_json::json;

use super::notes::Notes;
use super::{Moment, Replayer};
use crate::history::{Content, Opening, StatusChange};
use crate::{Digest, HashAlgorithm, ObjectType, Refusal, Rule, json};

const MIN_SALT_BYTES: usize = 16;

/// The commitments that `openings` open, each with the index of its opening.
pub(super) fn commitments_of(openings: &[Opening]) -> HashMap<Digest, usize> {
    let commitments = |(index, opening)| {
        let sealed = json::canonical(&json!(opening));
        HashAlgorithm::ALL.iter().map(move |algorithm| (algorithm.digest(&sealed), index))
    };
    openings.iter().enumerate().flat_map(commitments).collect()
}

impl Replayer<'_> {
    /// A chain key alone can record a transition. Only a signed Object makes it mean anything.
    pub(super) fn status_change(
        &mut self,
        change: &StatusChange,
        moment: &mut Moment,
    ) -> Result<(), Refusal> {
        moment.what = format!("status set to {}", change.status);
        let (object, backing) = (
            self.names.object(change.object_hash),
            change.backed_by.map(|hash| self.names.object(hash)),
        );
        let (changed, backing) =
            (self.counted.get(&object), backing.and_then(|backing| self.counted.get(&backing)));
        moment.thread_ref = changed.map(|changed| self.names.text(changed.thread).into());
        let is_backed = changed.zip(backing).is_some_and(|(changed, backing)| {
            match (change.status.as_str(), backing.object_type) {
                ("revoked", ObjectType::Revoke) => backing.target == Some(object),
                ("superseded", ObjectType::CounterOffer | ObjectType::Amend) => {
                    backing.previous == Some(object)
                }
                ("disputed", ObjectType::Dispute) | ("enforced", ObjectType::Enforce) => {
                    backing.thread == changed.thread
                }
                _ => false,
            }
        });
        self.rules.require(Rule::StatusChangeBacked, is_backed)
    }

    /// Names the openings that open nothing.
    pub(super) fn audit_openings(&self, notes: &mut Notes) {
        let parts = &self.history.parts;
        let opened = parts.ledger.iter().filter_map(|entry| match &entry.content {
            Content::Commitment(commitment) => self.openings.get(commitment).copied(),
            _ => None,
        });
        let opened: HashSet<_> = opened.collect();
        for index in (0..parts.openings.len()).filter(|index| !opened.contains(index)) {
            let detail = "it repeats another, or opens no commitment on the ledger";
            notes.remark(format!("/openings/{index}"), Rule::CommitmentOpens, detail);
        }
    }

    /// It shows that the Object existed by this time. The Object still counts from its own anchor.
    pub(super) fn commitment(
        &mut self,
        commitment: Digest,
        moment: &mut Moment,
    ) -> Result<(), Refusal> {
        moment.what = "sealed commitment".into();
        let opening = self
            .openings
            .get(&commitment)
            .and_then(|index| self.history.parts.openings.get(*index));
        let object = opening.and_then(|opening| {
            self.objects.verified(opening.object_hash, self.now, &mut self.keyring).ok()
        });
        self.rules.require(Rule::CommitmentOpens, object.is_some())?;
        self.rules.require(
            Rule::CommitmentSalted,
            opening.is_none_or(|opening| opening.salt.len() >= 2 * MIN_SALT_BYTES),
        )?;
        if let Some(object) = object {
            moment.thread_ref = Some(object.thread_ref().into());
            moment.effects.push(format!("it opens to the {}", self.tell_object(&object)));
        }
        Ok(())
    }
}
