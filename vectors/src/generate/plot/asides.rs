//! What happens beside the story: moves out of turn, and the ledger's other entries.

use anp_reference::{Capability, ObjectType};
use serde_json::{Value, json};

use super::arbitration::PANEL;
use super::{Plot, Verb, overlay};

impl Plot<'_, '_> {
    /// Any move at all, most often one that belongs to the part that the story has come to.
    pub(super) fn stray_move(&mut self) {
        let is_notarial = self.is_notarial;
        let is_executed = self.times.contains_key("execute");
        match self.dice.below(10) {
            0 | 1 if self.can(Capability::Contracting) || is_notarial => self.side_entry(),
            2..7 if is_notarial => self.stray_notarial_act(),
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
        let alone = self.dice.pick(["offer", "counter_offer", "accept", "execute", "terminate"]);
        match (self.dice.below(10), self.dice.among(&self.delegations).map(|it| it.principal)) {
            (0, _) => self.step("memorandum", self.deal.parties, json!({})),
            (1, _) => self.step("amend", self.deal.parties, json!({})),
            (2, _) => self.rescind(),
            (3, Some(principal)) => self.step("approve", &[principal], json!({})),
            (4, Some(_)) => self.withdraw_a_credential(),
            _ => self.step(alone, &[party], json!({})),
        }
    }

    fn stray_dispute_act(&mut self) {
        let (party, split) = (self.party(), self.any_split(self.milestone));
        let bench = self.dice.pick([self.bench(), &PANEL[..2], &PANEL[..1]]);
        let claim = self.dice.pick(["completion", "non_performance"]);
        let on = |basis, grounds: Verb| {
            let grounds = Some(grounds).filter(|verb| self.times.contains_key(verb));
            json!({"milestone": self.milestone, "basis": basis, "of": grounds})
        };
        let (ruled, asserted) = (on("ruling", "rule"), on("uncontested_assertion", "assert"));
        let disputed = on("formula_split", "dispute");
        match self.dice.below(10) {
            0 => self.stake("assert", party, Some(claim)),
            1 => self.stake("dispute", party, None),
            2 => self.step("evidence", &[party], self.scope()),
            3 => self.step("rule", bench, split),
            4 => self.step("appeal", &[party], self.scope()),
            5 => self.step("settle", self.deal.parties, split),
            6 => self.step("enforce", bench, ruled),
            7 => self.step("enforce", &[party], disputed),
            _ => self.step("enforce", &["seller"], asserted),
        }
    }

    /// A copy of `step` that should not count gets in first, with the same id or an earlier Object's.
    pub(super) fn forestall(&mut self, verb: Verb, step: &mut Value) {
        // These bring a call, which the contract would take.
        if matches!(verb, "assert" | "dispute" | "enforce") {
            return;
        }
        overlay(step, json!({"object": {"object_id": format!("$id:{}", 900 + self.steps.len())}}));
        let mut copy = step.clone();
        let used = format!("$id:{}", 1 + self.dice.below(self.steps.len().min(6)));
        let flaw = self.dice.pick([
            json!({verb: ["outsider"]}),
            json!({"object": {"sequence": 99}}),
            json!({"object": {"object_id": used}}),
            json!({"object": {"object_id": used}}),
            json!({"extends": if self.has_happened("accept") { "accept" } else { "nothing" }}),
        ]);
        overlay(&mut copy, flaw);
        overlay(
            &mut copy,
            json!({"counts": false, "name": "copy", "keys": null, "in_person": null}),
        );
        self.add(verb, copy);
    }

    /// All the parties or one may give receipts for the latest Object of this `verb`, once or twice.
    pub(super) fn acknowledge(&mut self, verb: Verb) {
        let party = self.party();
        let by = self.dice.pick([json!(self.deal.parties), json!(party), json!(party)]);
        for _ in 0..self.dice.below(3) {
            self.steps.push(json!({"receipt": by, "of": verb}));
        }
    }

    pub(super) fn beacon(&mut self) {
        let value = self.dice.set_aside();
        self.add("beacon", json!({"beacon": "anyone", "value": value}));
    }

    /// A status with the kind of Object that backs it, which may be about another.
    pub(super) fn change_status(&mut self) {
        let fitting = [
            ("revoked", "revoke", ["attest", "first-attest"]),
            ("superseded", "counter_offer", ["offer", "counter_offer"]),
            ("superseded", "amend", ["offer", "first-amend"]),
            ("disputed", "dispute", ["assert", "first-assert"]),
            ("enforced", "enforce", ["execute", "first-assert"]),
        ];
        let possible = Vec::from_iter(
            fitting.into_iter().filter(|(_, backing, _)| self.has_happened(backing)),
        );
        if let Some(&(status, backing, subjects)) = self.dice.among(&possible) {
            let of = self.dice.pick(subjects);
            self.add("status", json!({"status": status, "of": self.has_happened(of).then_some(of), "backed_by": backing}));
        }
    }

    fn side_entry(&mut self) {
        let mut objects = Vec::from_iter(self.times.keys().copied());
        objects.retain(|verb| verb.parse::<ObjectType>().is_ok());
        let (Some(of), Some(backing)) = (self.dice.among(&objects), self.dice.among(&objects))
        else {
            return self.beacon();
        };
        match self.dice.below(7) {
            0 => self.beacon(),
            1 if self.dice.one_in(2) => {
                let status = self.dice.pick(["superseded", "revoked", "disputed", "enforced"]);
                self.add("status", json!({"status": status, "of": of, "backed_by": backing}));
            }
            1 => self.change_status(),
            2 | 3 => {
                let salt = "5a".repeat(self.dice.pick([16, 15]));
                let revealed = self.dice.one_in(3).then(|| "a5".repeat(16));
                self.add(
                    "commitment",
                    json!({"commitment": of, "salt": salt, "revealed": revealed}),
                );
            }
            4 if self.dice.one_in(3) => {
                self.step("receipt", self.deal.parties, json!({"of": of, "anchor": true}))
            }
            // It makes no entry, and so takes no time.
            4 => {
                let by = self.dice.pick([self.deal.parties, &["seller"], &["outsider"]]);
                self.steps.push(json!({"receipt": by, "of": of}));
            }
            5 => self.rotate(),
            _ => self.add("again", json!({"again": of})),
        }
    }
}
