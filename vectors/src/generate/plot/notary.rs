//! Attestations, their witnesses, and the criteria that they are meant to meet.

use anp_reference::{Capability, Duration};
use serde_json::{Value, json};

use super::deal::WITNESS_WINDOW;
use super::{Name, Plot, dids};

const POOL: [Name; 4] = ["witness-1", "witness-2", "witness-3", "notary"];

impl Plot<'_, '_> {
    pub(super) fn notarization(&mut self) {
        self.is_notarial = true;
        if self.can(Capability::Mandates) && self.dice.one_in(5) {
            self.delegate("notary");
        }
        for _ in 0..self.dice.pick([1, 1, 2]) {
            let quorum = (!self.dice.one_in(5)).then(|| self.quorum());
            self.attest_and_witness(quorum);
        }
        (0..self.dice.below(3)).for_each(|_| self.aside(Self::stray_move));
    }

    /// Gives the deal or a milestone an acceptance criterion or two, and gives any quorum in them.
    pub(super) fn write_criteria(&mut self) -> Option<Value> {
        let mut criterion = json!({"kind": "attestation"});
        let quorum = self.dice.one_in(3).then(|| self.quorum());
        if let Some(quorum) = &quorum {
            criterion["quorum"] = quorum.clone();
        }
        if self.dice.one_in(3) {
            let schema = self.choice("schema");
            criterion["schema"] = self.pin("statement", schema);
        }
        if self.dice.one_in(2) {
            let trusted = self.dice.pick(["$notary", "$accreditor", "$outsider"]);
            criterion["issuer_trust_list"] =
                self.pin("notaries", json!({"members": ["$stranger", trusted]}));
        }
        if self.dice.one_in(3) {
            criterion["witnessing"] = "observed".into();
        }
        if self.dice.one_in(3) {
            criterion["revoker"] = "$outsider".into();
        }
        let other = json!({"kind": self.dice.pick(["attestation", "inspection"])});
        let alone = json!([criterion]);
        let criteria = self.dice.pick([
            alone.clone(),
            alone,
            json!([other, criterion]),
            json!([criterion, other]),
        ]);

        if !self.deal.has_escrow && self.can(Capability::Dispute) {
            self.scene["terms"]["/dispute"] = self.choice("clause");
        }
        let terms = &mut self.scene["terms"];
        match terms.pointer_mut(&format!("/milestones/{}", self.dice.below(4))) {
            Some(milestone) => {
                milestone["acceptance_criteria"] = criteria;
                if self.dice.one_in(2) {
                    terms["acceptance_criteria"] = json!([other]);
                }
            }
            None => terms["acceptance_criteria"] = criteria,
        }
        quorum
    }

    /// A notary attests in a Thread of its own.
    pub(super) fn inspect(&mut self, quorum: Option<Value>) {
        (self.thread, self.is_notarial) = (2, true);
        self.attest_and_witness(quorum);
        (self.thread, self.is_notarial) = (1, false);
    }

    fn attest_and_witness(&mut self, quorum: Option<Value>) {
        let mut body = self.choice("attestation");
        body["witnessing"] = self.dice.pick(["observed", "relayed"]).into();
        if self.can(Capability::Mandates) && self.dice.one_in(2) {
            self.issue("accreditation", json!({"accreditation": "notary"}), 8);
        }
        if self.can(Capability::Mandates) && self.dice.one_in(6) {
            body["status_list"] = "https://status.example/notary#1".into();
            self.status_lists("notary");
        }
        let (mut witnesses, mut is_drawn) = (Vec::new(), false);
        if let Some(quorum) = quorum {
            (witnesses, is_drawn) = (POOL[..3].to_vec(), quorum["selection"] == "vrf");
            // An agreement's quorum serves an attestation that states none.
            if self.thread == 1 || self.dice.one_in(2) {
                body["quorum"] = quorum;
            }
        }
        self.act("attest", &["notary"], json!({"body": body}));
        if is_drawn && !self.dice.one_in(6) {
            self.beacon();
        }
        self.dice.shuffle(&mut witnesses);
        for witness in witnesses {
            self.beat("attest", WITNESS_WINDOW);
            let witness = if self.dice.one_in(5) { self.dice.pick(POOL) } else { witness };
            self.make(|plot| plot.vote(witness));
        }
        if self.dice.one_in(3) {
            self.make(Self::revoke);
        }
    }

    fn quorum(&mut self) -> Value {
        let size = self.dice.pick([3, 2, 4]);
        let mut quorum = json!({
            "witness_pool": self.pin("witnesses", json!({"members": dids(&POOL)})),
            "selection": self.dice.pick(["explicit", "vrf"]),
            "n": size,
            "m": self.dice.pick([2, 1, 3]),
            "witness_window": Duration::seconds(WITNESS_WINDOW),
        });
        if quorum["selection"] == "explicit" {
            let mut invited = POOL;
            invited[0] = self.dice.pick([POOL[0], POOL[0], POOL[0], "outsider"]);
            quorum["witness_set"] = dids(&invited[..size]);
        }
        quorum
    }

    fn vote(&mut self, witness: Name) {
        let verdict = self.dice.one_in(4).then_some("dissent");
        self.step("witness", &[witness], json!({"verdict": verdict}));
    }

    fn revoke(&mut self) {
        let by = self.dice.pick(["notary", "outsider"]);
        self.step("revoke", &[by], json!({}));
    }

    pub(super) fn stray_notarial_act(&mut self) {
        let witness = self.dice.pick(POOL);
        match self.dice.below(4) {
            0 => self.step("attest", &["notary"], json!({})),
            1 => self.revoke(),
            _ => self.vote(witness),
        }
    }
}
