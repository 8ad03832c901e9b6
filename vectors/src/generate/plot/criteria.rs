//! Acceptance criteria, and the attestations that are meant to meet them.

use anp_reference::Capability;
use serde_json::{Value, json};

use super::Plot;
use super::notary::{ATTESTORS, FIRST, SECOND};

impl Plot<'_, '_> {
    /// Gives the deal or a milestone an acceptance criterion or two, and gives any quorum in them.
    pub(super) fn write_criteria(&mut self) -> Option<Value> {
        let mut criterion = json!({"kind": "attestation"});
        let kind = if self.dice.one_in(6) { "inspection" } else { "attestation" };
        let mut other = json!({"kind": kind});
        let mut quorum = None;
        // Seldom more than one demand, since one that is not met would hide the others.
        for _ in 0..self.dice.pick([1, 1, 2]) {
            match self.dice.below(8) {
                0..3 => {
                    for each in [&mut criterion, &mut other] {
                        let schema = self.choice("schema");
                        each["schema"] = self.pin("urn:example:statement", schema);
                    }
                }
                3 | 4 => {
                    let trusted =
                        self.dice.pick(["$notary", "$notary", "$accreditor", "$outsider"]);
                    criterion["issuer_trust_list"] =
                        self.pin("notaries", json!({"members": ["$stranger", trusted]}));
                    let id = self.dice.pick(["surveyors", "notaries"]);
                    other["issuer_trust_list"] = self.pin(id, json!({"members": ["$surveyor"]}));
                }
                _ => criterion["quorum"] = quorum.insert(self.quorum()).clone(),
            }
        }
        if self.dice.one_in(5) {
            criterion["witnessing"] = "observed".into();
        }
        if self.dice.one_in(3) {
            criterion["revoker"] = "$outsider".into();
        }
        let criteria = self.dice.pick([
            json!([criterion]),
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

    /// A notary attests in a Thread of its own, and then it or a surveyor may in another.
    pub(super) fn inspect(&mut self, quorum: Option<Value>) {
        (self.thread, self.is_notarial) = (2, true);
        let is_repeated = quorum.is_none() && !self.dice.one_in(3);
        let by = self.dice.pick(ATTESTORS);
        self.attest_and_witness(FIRST, by, quorum);
        if is_repeated {
            self.thread = 4;
            let by = self.dice.pick(["surveyor", "surveyor", "notary"]);
            self.attest_and_witness(SECOND, &[by], None);
        }
        (self.thread, self.is_notarial, self.attestation) = (1, false, None);
    }

    /// The notary takes back an attestation that may have served already.
    pub(super) fn recant(&mut self) {
        self.add("revoke", json!({"revoke": ["notary"], "of": FIRST, "thread": 2}));
    }
}
