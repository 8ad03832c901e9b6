//! Attestations and their witnesses.

use anp_reference::{Capability, Duration};
use serde_json::{Value, json};

use super::deal::WITNESS_WINDOW;
use super::{MINUTE, Name, Plot, Theme, dids, overlay};

pub(super) const FIRST: Name = "first-attest";
pub(super) const SECOND: Name = "second-attest";
pub(super) const ATTESTORS: [&[Name]; 3] = [&["notary"], &["notary"], &["notary", "surveyor"]];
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
                let by = plot.dice.pick(ATTESTORS);
                plot.attest_and_witness(name, by, quorum);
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

    pub(super) fn attest_and_witness(&mut self, name: Name, by: &[Name], quorum: Option<Value>) {
        let mut body = self.choice("attestation");
        body["witnessing"] = self.dice.pick(["observed", "relayed"]).into();
        if self.can(Capability::Mandates) && self.dice.one_in(2) {
            let (holder, from) = (by.last(), self.dice.pick(["accreditor", "accreditor", "guild"]));
            self.issue("accreditation", json!({"accreditation": holder, "from": from}), 12);
        }
        if self.can(Capability::Mandates) && self.dice.one_in(6) {
            body["status_list"] = "https://status.example/notary#1".into();
            self.status_lists("notary");
        }
        let (mut witnesses, mut is_drawn) = (Vec::new(), false);
        if let Some(quorum) = quorum {
            (witnesses, is_drawn) = (POOL[..3].to_vec(), quorum["selection"] == "vrf");
            // An agreement's quorum serves an attestation that states none.
            if self.thread == 1 || !self.dice.one_in(4) {
                body["quorum"] = quorum;
                if self.thread > 1 && !self.dice.one_in(4) {
                    let departure = match self.dice.one_in(6) {
                        true => json!({"witness_pool": self.pin("witnesses", pool(&POOL[..3]))}),
                        false => self.choice("quorum"),
                    };
                    overlay(&mut body["quorum"], departure);
                }
            }
        }
        let own_window = body.pointer("/quorum/witness_window");
        let is_slow = own_window.is_some_and(|it| *it != json!(Duration::seconds(WITNESS_WINDOW)));
        self.attestation = None;
        self.act("attest", by, json!({"body": body, "name": name}));
        self.attestation = Some(name);
        if is_drawn && !self.dice.one_in(6) {
            self.beacon();
        }
        if !witnesses.is_empty() && self.can(Capability::Mandates) && self.dice.one_in(6) {
            witnesses.push(self.appoint_a_clerk(POOL[0]));
        }
        self.dice.shuffle(&mut witnesses);
        if is_slow || self.dice.one_in(6) {
            let after = self.dice.pick([WITNESS_WINDOW - MINUTE / 2, WITNESS_WINDOW + MINUTE]);
            self.put_off("attest", after);
        }
        // One in so many dissents.
        let discord = self.dice.pick([8, 2]);
        for witness in witnesses {
            self.beat("attest", WITNESS_WINDOW);
            let witness = if self.dice.one_in(8) { self.dice.pick(POOL) } else { witness };
            self.make(|plot| plot.vote(witness, discord));
        }
        if self.favoured(Theme::Witnesses, 6) {
            self.make(Self::revoke);
        }
    }

    pub(super) fn quorum(&mut self) -> Value {
        let size = self.dice.pick([3, 3, 2, 4]);
        let mut quorum = json!({
            "witness_pool": self.pin("witnesses", pool(&POOL)),
            "selection": self.dice.pick(["explicit", "explicit", "vrf"]),
            "n": size,
            "m": self.dice.pick([2, 2, 1, 1, 3]),
            "witness_window": Duration::seconds(WITNESS_WINDOW),
        });
        if quorum["selection"] == "explicit" || self.dice.one_in(4) {
            let mut invited = POOL;
            invited[0] = if self.dice.one_in(8) { "outsider" } else { POOL[0] };
            quorum["witness_set"] = dids(&invited[..size]);
        }
        quorum
    }

    fn vote(&mut self, witness: Name, discord: usize) {
        let verdict = self.dice.one_in(discord).then_some("dissent");
        self.step("witness", &[witness], json!({"verdict": verdict, "of": self.attestation}));
    }

    fn revoke(&mut self) {
        let by = self.dice.pick(["notary", "outsider", "surveyor", "surveyor"]);
        self.step("revoke", &[by], json!({"of": self.attestation}));
    }

    pub(super) fn stray_notarial_act(&mut self) {
        let witness = self.dice.pick(POOL);
        match self.dice.below(4) {
            0 => self.step("attest", &["notary"], json!({})),
            1 => self.revoke(),
            _ => self.vote(witness, 4),
        }
    }
}

fn pool(members: &[Name]) -> Value {
    json!({"members": dids(members)})
}
