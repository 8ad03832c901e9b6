//! What happens beside the story: moves out of turn, mishandled Objects, and the ledger's other entries.

use anp_reference::{Capability, ObjectType};
use serde_json::{Value, json};

use super::super::cast::{self, OUTSIDER, PANEL, POOL};
use super::super::stage::{overlaid, push};
use super::super::{time, uuid};
use super::{Plot, SUITES, split};

/// Its hash is the usual suite's, so an Object in it can name the others of a Thread.
const SLOW_SUITE: &str = "x-slh-dsa-shake-128f";

impl Plot<'_, '_> {
    /// Any move at all, most often one that belongs to the part that the story has come to.
    pub(super) fn stray_move(&mut self) {
        let has_reached = |plot: &Self, object_type| plot.latest.contains_key(&object_type);
        let is_executed = has_reached(self, ObjectType::Execute);
        match self.dice.below(10) {
            0 | 1 if self.can(Capability::Contracting) || self.thread != 0 => self.side_entry(),
            2..7 if self.thread != 0 => self.stray_notarial_act(),
            2..6 if is_executed && self.can(Capability::Dispute) => self.stray_dispute_act(),
            0 | 1 | 6 | 7 if is_executed && self.can(Capability::Settlement) => self.stray_call(),
            7 if self.can(Capability::Dispute) => self.stray_dispute_act(),
            8 if self.can(Capability::Notarization) && self.dice.one_in(3) => {
                self.stray_notarial_act()
            }
            _ if self.can(Capability::Contracting) => self.stray_contracting_act(),
            _ if self.can(Capability::Settlement) => self.stray_call(),
            _ => self.side_entry(),
        }
    }

    fn stray_contracting_act(&mut self) {
        let party = self.party();
        match self.dice.below(10) {
            0 => self.propose(ObjectType::Offer),
            1 => self.propose(ObjectType::CounterOffer),
            2 => self.put_to_all(ObjectType::Memorandum),
            3 => self.put_to_all(ObjectType::Amend),
            4 => drop(self.rescind()),
            5 => self.execute(),
            6 => drop(self.act(ObjectType::Terminate, &[party], json!({}))),
            7 if self.principal.is_some() => self.approve(),
            8 if self.principal.is_some() => self.revoke_mandate(),
            _ => self.accept(party),
        }
    }

    fn stray_dispute_act(&mut self) {
        let (party, any) = (self.party(), self.any_split());
        let bench = self.dice.pick([self.bench(), &PANEL[..2], &PANEL[..1]]);
        match self.dice.below(10) {
            0 => {
                let is_complete = self.dice.one_in(2);
                self.assert(party, is_complete);
            }
            1 => self.dispute(party),
            2 => self.evidence(),
            3 => self.rule(bench, &any),
            4 => self.appeal(),
            5 => self.settle(&any),
            6 => self.enforce(bench, "ruling", ObjectType::Rule, &any),
            7 => self.enforce(&[party], "formula_split", ObjectType::Dispute, &split(5000)),
            _ => self.enforce(
                &[cast::PARTIES[1]],
                "uncontested_assertion",
                ObjectType::Assert,
                &split(10_000),
            ),
        }
    }

    fn stray_notarial_act(&mut self) {
        match self.dice.below(4) {
            0 => self.attest(None),
            1 => self.revoke(),
            _ => {
                let witness = self.dice.pick(POOL);
                self.vote(witness);
            }
        }
    }

    fn side_entry(&mut self) {
        let object = self.any_object();
        match self.dice.below(6) {
            0 => self.beacon(),
            1 => {
                let (status, backing) = self.dice.pick([
                    ("superseded", ObjectType::CounterOffer),
                    ("revoked", ObjectType::Revoke),
                    ("disputed", ObjectType::Dispute),
                    ("enforced", ObjectType::Enforce),
                ]);
                let backing = self.last(backing);
                self.step(json!({"status": {"object_hash": object, "status": status, "backed_by": backing}}));
            }
            2 => {
                let opening =
                    json!({"object_hash": object, "salt": "5a".repeat(self.dice.pick([16, 15]))});
                let value = self.dice.pick(["$sealed", "$sealed", "$unopened"]);
                self.step(json!({"commitment": {"value": value}, "opening": opening}));
            }
            3 => {
                let signers = self.deal.parties.clone();
                self.act(ObjectType::Receipt, &signers, json!({"receipt_hash": object}));
                if let Some(step) = self.steps.last_mut().filter(|_| !self.dice.one_in(3)) {
                    step["anchor"] = Value::Null;
                }
            }
            4 => self.rotate(),
            _ => {
                let again = self.dice.among(&self.steps).cloned();
                again.into_iter().for_each(|step| self.step(step));
            }
        }
    }

    /// From now on a party signs with the key that has been the outsider's.
    fn rotate(&mut self) {
        let party = self.party();
        let method = json!({"id": "#key-2", "type": "JsonWebKey", "publicKeyJwk": format!("$jwk:{OUTSIDER}")});
        let document = json!({"id": cast::did(party), "assertionMethod": [method]});
        push(
            &mut self.source,
            "rotations",
            json!({"from": time(self.clock), "document": document}),
        );
        self.rotated = Some(party);
    }

    /// Gets something wrong in the envelope of an Object, in its anchor, or in handing it in.
    pub(super) fn mishandle(&mut self, step: &mut Value) {
        let earlier_id = uuid(0x100 + self.dice.below(self.steps.len()));
        let (part, change) = match self.dice.below(10) {
            0 => (
                "object",
                json!({"previous_hash": self.any_object(), "sequence": self.dice.pick([1, 2])}),
            ),
            1 => ("object", json!({"sequence": self.dice.pick([0, 1, 7])})),
            2 => ("object", json!({"object_id": earlier_id})),
            3 => ("object", json!({"thread_ref": uuid(self.dice.below(3))})),
            4 => ("object", json!({"suite": self.dice.pick([SUITES[0], SUITES[1], SLOW_SUITE])})),
            5 => ("anchor", json!({"locator": "https://objects.example/1"})),
            6 => {
                ("anchor", self.dice.pick([json!({"note": "paid"}), json!({"status": "revoked"})]))
            }
            7 => (
                "anchor",
                self.dice.pick([json!({"object_type": "revoke"}), json!({"thread_ref": uuid(2)})]),
            ),
            8 => ("keys", json!({self.party(): cast::STRANGER})),
            _ => return step["withheld"] = true.into(),
        };
        step[part] = overlaid(change.clone(), &overlaid(step[part].take(), &change));
    }
}
