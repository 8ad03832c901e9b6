//! Attestations, their witnesses, and the criteria that they are meant to meet.

use anp_reference::{Capability, Duration};
use serde_json::{Value, json};

use super::deal::WITNESS_WINDOW;
use super::{Name, Plot, dids, overlay};

const FIRST: Name = "first-attest";
const SECOND: Name = "second-attest";
const POOL: [Name; 4] = ["witness-1", "witness-2", "witness-3", "notary"];

impl Plot<'_, '_> {
    pub(super) fn notarization(&mut self) {
        self.is_notarial = true;
        if self.can(Capability::Mandates) && self.dice.one_in(5) {
            self.delegate("notary");
        }
        let attest = |name| {
            move |plot: &mut Self| {
                let quorum = (!plot.dice.one_in(5)).then(|| plot.quorum());
                plot.attest_and_witness(name, "notary", quorum);
            }
        };
        match self.dice.below(4) {
            0 | 1 => self.abreast(attest(FIRST), attest(SECOND)),
            2 => attest(FIRST)(self),
            _ => [FIRST, SECOND].into_iter().for_each(|name| attest(name)(self)),
        }
        if self.dice.one_in(3) {
            self.aside(Self::change_status);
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
        if self.dice.one_in(2) {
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
        let mut other =
            json!({"kind": self.dice.pick(["attestation", "attestation", "inspection"])});
        if self.dice.one_in(2) {
            other["issuer_trust_list"] = self.pin("surveyors", json!({"members": ["$surveyor"]}));
        }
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
        self.attest_and_witness(FIRST, "notary", quorum);
        if self.scene["artifacts"].get("surveyors").is_some() && !self.dice.one_in(4) {
            self.thread = 4;
            self.attest_and_witness(SECOND, "surveyor", None);
        }
        (self.thread, self.is_notarial, self.attestation) = (1, false, None);
    }

    fn attest_and_witness(&mut self, name: Name, by: Name, quorum: Option<Value>) {
        let mut body = self.choice("attestation");
        body["witnessing"] = self.dice.pick(["observed", "relayed"]).into();
        if self.can(Capability::Mandates) && self.dice.one_in(2) {
            self.issue("accreditation", json!({"accreditation": by}), 8);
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
                if self.thread > 1 && self.dice.one_in(2) {
                    overlay(&mut body["quorum"], self.choice("quorum"));
                }
            }
        }
        self.attestation = None;
        self.act("attest", &[by], json!({"body": body, "name": name}));
        self.attestation = Some(name);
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
        if quorum["selection"] == "explicit" || self.dice.one_in(4) {
            let mut invited = POOL;
            invited[0] = self.dice.pick([POOL[0], POOL[0], POOL[0], "outsider"]);
            quorum["witness_set"] = dids(&invited[..size]);
        }
        quorum
    }

    fn vote(&mut self, witness: Name) {
        let verdict = self.dice.one_in(4).then_some("dissent");
        self.step("witness", &[witness], json!({"verdict": verdict, "of": self.attestation}));
    }

    fn revoke(&mut self) {
        let by = self.dice.pick(["notary", "outsider"]);
        self.step("revoke", &[by], json!({"of": self.attestation}));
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
