//! What changes while a story runs: its terms, and its people's keys.

use anp_reference::{Capability, Duration};
use serde_json::json;

use super::super::{push, time};
use super::{DAY, HOUR, MINUTE, Plot};

impl Plot<'_, '_> {
    /// Something that should count, and after which an old value may give another verdict.
    pub(super) fn interlude(&mut self) {
        match self.dice.below(5) {
            0 | 1 => self.amend_and_adjust(),
            2 | 3 if self.can(Capability::Contracting) => self.amend_the_clause(),
            _ if self.can(Capability::Contracting) => self.rotate(),
            _ => {}
        }
    }

    pub(super) fn amend_and_adjust(&mut self) {
        let in_hand = self.milestone;
        self.milestone = self.revise("amend", self.deal.parties);
        self.approve();
        if self.can(Capability::Settlement) && !self.dice.one_in(8) {
            self.make(Self::adjust);
        }
        self.milestone = in_hand;
    }

    pub(super) fn amend_the_clause(&mut self) {
        let length = self.dice.pick([6 * HOUR, 4 * DAY]);
        let spelt = Duration::seconds(length);
        // Half of the stories go on by the old window, which holds if it was already running.
        let mut unheeded = 0;
        let (clause, window) = match self.dice.below(8) {
            0 => (json!({"challenge_window": spelt}), &mut self.deal.challenge_window),
            1 => (json!({"evidence_window": spelt}), &mut self.deal.evidence_window),
            2 => (json!({"ruling_deadline": spelt}), &mut self.deal.ruling_window),
            3 => (json!({"appeal": {"appeal_window": spelt}}), &mut self.deal.appeal_window),
            _ => (json!({}), &mut unheeded),
        };
        if self.dice.one_in(2) {
            *window = length;
        }
        let terms = match clause == json!({}) {
            true => self.choice("amendment"),
            false => json!({"dispute": clause}),
        };
        self.act("amend", self.deal.parties, json!({"terms": terms}));
        self.approve();
    }

    pub(super) fn rotate(&mut self) {
        let actor = if self.is_notarial { "notary" } else { self.party() };
        let at = time(self.clock + self.dice.pick([1, MINUTE, MINUTE + 1]));
        let key = self.dice.pick(["second", "third", actor]);
        push(&mut self.scene, "rotations", json!({"actor": actor, "at": at, "key": key}));
        self.rotated = Some(actor);
    }

    /// Gives a signer's DID document another shape, or its key an end.
    pub(super) fn redocument(&mut self) {
        let actor = if self.is_notarial { "notary" } else { self.party() };
        if self.scene["to"] != "contract" {
            self.scene["document_patches"][actor] = self.choice("document");
        }
    }
}
