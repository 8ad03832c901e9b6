//! Attestations, their witnesses, and the criteria that they are meant to meet.

use anp_reference::{Capability, ObjectType};
use serde_json::{Value, json};

use super::super::cast::{self, ACCREDITOR, NOTARY, Name, OUTSIDER, POOL};
use super::super::time;
use super::deal::money;
use super::{DAY, HOUR, MINUTE, Plot, span};

const WITNESS_WINDOW: u32 = HOUR;

impl Plot<'_, '_> {
    pub(super) fn notarization(&mut self) {
        self.thread = 1;
        if self.can(Capability::Mandates) && self.dice.one_in(5) {
            self.delegate(NOTARY);
        }
        for _ in 0..self.dice.pick([1, 1, 2]) {
            let quorum = (!self.dice.one_in(5)).then(|| self.quorum());
            self.attest_and_witness(quorum.as_ref());
        }
        (0..self.dice.below(3)).for_each(|_| self.aside(Self::stray_move));
    }

    /// Gives the deal an acceptance criterion, and has a notary attest in a Thread of its own.
    pub(super) fn inspection(&mut self) {
        let mut criterion = json!({"kind": "attestation"});
        let quorum = self.dice.one_in(3).then(|| self.quorum());
        quorum.iter().for_each(|quorum| criterion["quorum"] = quorum.clone());
        if self.dice.one_in(2) {
            let claim = self.dice.pick(["inspected", "inspected", "weighed"]);
            let schema = json!({"id": "statement", "properties": {"claim": {"const": claim}}});
            criterion["schema"] = self.pin(schema);
        }
        if self.dice.one_in(2) {
            let trusted = self.dice.pick([NOTARY, ACCREDITOR, NOTARY]);
            criterion["issuer_trust_list"] = self.pin_list("notaries", &[trusted]);
        }
        if self.dice.one_in(2) {
            criterion["witnessing"] = "observed".into();
        }
        self.deal.criterion = Some(criterion);
        self.thread = 1;
        self.attest_and_witness(quorum.as_ref());
        self.thread = 0;
    }

    fn attest_and_witness(&mut self, quorum: Option<&Value>) {
        if self.can(Capability::Mandates) && self.dice.one_in(3) {
            self.accredit(NOTARY);
        }
        self.make(|plot| plot.attest(quorum));
        let window_ends = self.clock - MINUTE + WITNESS_WINDOW;
        if quorum.is_some_and(|quorum| quorum["selection"] == "vrf") && !self.dice.one_in(6) {
            self.beacon();
        }
        let mut witnesses = POOL;
        self.dice.shuffle(&mut witnesses);
        for witness in witnesses.into_iter().filter(|_| quorum.is_some()) {
            self.beat(window_ends);
            let witness =
                if self.dice.one_in(6) { self.dice.pick([NOTARY, POOL[0]]) } else { witness };
            self.make(|plot| plot.vote(witness));
        }
        if self.dice.one_in(4) {
            self.make(Self::revoke);
        }
    }

    fn quorum(&mut self) -> Value {
        let pool = [POOL[0], POOL[1], POOL[2], NOTARY];
        let size = self.dice.pick([3, 2, 4]);
        let mut quorum = json!({
            "witness_pool": self.pin_list("witnesses", &pool),
            "selection": self.dice.pick(["explicit", "vrf"]),
            "n": size,
            "m": self.dice.pick([2, 1, 3]),
            "witness_window": span(WITNESS_WINDOW),
        });
        if quorum["selection"] == "explicit" {
            let mut invited = pool[..size].to_vec();
            invited[0] = self.dice.pick([POOL[0], POOL[0], POOL[0], OUTSIDER]);
            quorum["witness_set"] = json!(cast::dids(&invited));
        }
        quorum
    }

    pub(super) fn attest(&mut self, quorum: Option<&Value>) {
        let mut body = json!({
            "subject_kind": "event",
            "witnessing": self.dice.pick(["observed", "observed", "relayed"]),
            "statement": {"claim": "inspected"},
        });
        quorum.into_iter().for_each(|quorum| body["quorum"] = quorum.clone());
        match self.dice.below(7) {
            2 => body["revoker"] = cast::did(OUTSIDER).into(),
            3 => body["fee"] = money(self.dice.pick([10, 1000])),
            4 => body["validity"] = json!({"expires": time(self.dice.pick([5 * MINUTE, DAY]))}),
            5 if self.can(Capability::Mandates) => {
                body["status_list"] = self.status_entry(NOTARY).into()
            }
            6 => {
                body["subject_kind"] = "measurement".into();
                body["statement"]["value"] = json!({"quantity": "-3.9", "unit": "Cel"});
            }
            _ => {}
        }
        self.act(ObjectType::Attest, &[NOTARY], body);
    }

    pub(super) fn vote(&mut self, witness: Name) {
        let verdict = self.dice.pick(["concur", "concur", "concur", "dissent"]);
        let body = json!({"attestation_hash": self.last(ObjectType::Attest), "verdict": verdict});
        self.act(ObjectType::Witness, &[witness], body);
    }

    pub(super) fn revoke(&mut self) {
        let by = self.dice.pick([NOTARY, NOTARY, OUTSIDER]);
        let body = json!({"revokes": self.last(ObjectType::Attest)});
        self.act(ObjectType::Revoke, &[by], body);
    }
}
