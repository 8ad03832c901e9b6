//! What becomes of each tranche: asserted, and then unopposed, settled or fought over.

use anp_reference::{Capability, ObjectType};
use serde_json::{Value, json};

use super::super::cast::{ARBITER, Name, PANEL, PARTIES, POOL};
use super::super::stage::overlaid;
use super::deal::{APPEAL_WINDOW, Clause, EVIDENCE_WINDOW, RULING_WINDOW};
use super::{MINUTE, Plot, split};

impl Plot<'_, '_> {
    pub(super) fn perform(&mut self) {
        let mut milestones: Vec<_> =
            self.deal.tranches.iter().map(|tranche| tranche.milestone).collect();
        self.dice.shuffle(&mut milestones);
        milestones.truncate(self.dice.pick([1, 2, 3]));
        for milestone in milestones {
            self.milestone = milestone.filter(|_| !self.dice.one_in(6));
            self.perform_tranche();
        }
    }

    fn perform_tranche(&mut self) {
        let is_complete = !self.dice.one_in(4);
        let [payer, provider, _] = PARTIES;
        let (asserter, challenger) =
            if is_complete { (provider, payer) } else { (payer, provider) };
        if !is_complete {
            self.wait_out(self.deal.due(self.milestone));
        }
        self.make(|plot| plot.assert(asserter, is_complete));
        let window_ends = self.clock - MINUTE + self.deal.window(self.milestone);
        let claimed = split(if is_complete { 10_000 } else { 0 });

        match self.dice.below(6) {
            0 => {
                self.wait_out(window_ends);
                self.make(|plot| {
                    plot.enforce(&[asserter], "uncontested_assertion", ObjectType::Assert, &claimed)
                });
                self.await_finality();
            }
            1 => {
                self.beat(window_ends);
                let agreed = self.any_split();
                self.make(|plot| plot.settle(&agreed));
                self.settle_by_assent(ObjectType::Settle, &agreed);
            }
            _ => {
                self.beat(window_ends);
                self.make(|plot| plot.dispute(challenger));
                self.contest(&claimed);
            }
        }
    }

    fn contest(&mut self, claimed: &Value) {
        let evidence_ends = self.clock - MINUTE + EVIDENCE_WINDOW;
        self.await_finality();
        match self.deal.clause {
            Clause::SmallClaims { release } => {
                let by = self.party();
                self.make(|plot| {
                    plot.enforce(&[by], "formula_split", ObjectType::Dispute, &split(release))
                });
            }
            Clause::Optimistic { is_drawn, has_appeal } => {
                if is_drawn {
                    self.beacon();
                }
                if self.dice.one_in(2) {
                    self.beat(evidence_ends);
                    self.make(Self::evidence);
                }
                self.wait_out(evidence_ends);
                self.arbitrate(claimed, evidence_ends + RULING_WINDOW, has_appeal);
            }
            Clause::Absent => {}
        }
        self.await_finality();
    }

    fn arbitrate(&mut self, claimed: &Value, deadline: u32, has_appeal: bool) {
        let mut bench = self.bench();
        if self.dice.one_in(6) {
            self.wait_out(deadline);
            self.beacon();
            bench = self.dice.pick([&PANEL[..2], bench]);
        }
        self.beat(deadline);
        let mut ruling = if self.dice.one_in(3) { claimed.clone() } else { self.any_split() };
        self.make(|plot| plot.rule(bench, &ruling));

        let window_ends = self.clock - MINUTE + APPEAL_WINDOW;
        if self.dice.one_in(if has_appeal { 2 } else { 10 }) {
            self.beat(window_ends);
            self.make(Self::appeal);
            let deadline = self.clock - MINUTE + RULING_WINDOW;
            if self.dice.one_in(4) {
                self.wait_out(deadline);
            } else {
                self.beat(deadline);
                (bench, ruling) = (&PANEL[..self.dice.pick([2, 2, 3, 1])], self.any_split());
                self.make(|plot| plot.rule(bench, &ruling));
            }
        } else if has_appeal {
            self.wait_out(window_ends);
        }
        if self.dice.one_in(3) {
            self.make(Self::slash);
        }
        self.make(|plot| plot.enforce(bench, "ruling", ObjectType::Rule, &ruling));
    }

    /// Everyone who may have been seated. They all sign, since nobody knows the draw beforehand.
    pub(super) fn bench(&self) -> &'static [Name] {
        match self.deal.clause {
            Clause::Optimistic { is_drawn: true, .. } => &POOL,
            _ => &[ARBITER],
        }
    }

    pub(super) fn any_split(&mut self) -> Value {
        let mut split = split(self.dice.pick([7000, 3333, 0, 10_000]));
        if self.dice.one_in(4) {
            split["penalty_bps"] = self.dice.pick([1000, 10_000]).into();
        }
        if self.dice.slips() {
            split["refund_bps"] = self.dice.pick([1, 9000]).into();
        }
        split
    }

    pub(super) fn assert(&mut self, by: Name, is_complete: bool) {
        let claim = json!({"claim": if is_complete { "completion" } else { "non_performance" }});
        let mut body = overlaid(claim.clone(), &self.scope());
        if self.deal.criterion.is_some() {
            body["evidence"] = json!([self.last(ObjectType::Attest)]);
        }
        self.record(ObjectType::Assert, by, body, claim);
    }

    pub(super) fn dispute(&mut self, by: Name) {
        let (by, body) = (self.dice.mostly(by, PARTIES), self.scope());
        self.record(ObjectType::Dispute, by, body, json!({}));
    }

    /// Posts a bond, and anchors an assert or a dispute together with its record.
    fn record(&mut self, object_type: ObjectType, by: Name, body: Value, mut params: Value) {
        let role = if object_type == ObjectType::Assert { "asserter" } else { "challenger" };
        let bond = self.deal.bond(self.milestone);
        if bond > 0 && !self.dice.slips() {
            self.post(by, role, bond);
            // The time was chosen for the act itself.
            self.clock -= MINUTE;
            params["bond_id"] = self.bond_id(role).into();
        }
        body.get("milestone")
            .into_iter()
            .for_each(|milestone| params["milestone"] = milestone.clone());
        self.act(object_type, &[by], body);
        params["object_hash"] = self.last(object_type).into();
        self.call_with_anchor(by, &format!("record.{object_type}"), params);
    }

    pub(super) fn evidence(&mut self) {
        let (by, dispute) = (self.party(), self.last(ObjectType::Dispute));
        self.act(ObjectType::Evidence, &[by], json!({"dispute_hash": dispute}));
    }

    pub(super) fn rule(&mut self, bench: &[Name], split: &Value) {
        let outcome = overlaid(self.scope(), split);
        self.act(ObjectType::Rule, bench, json!({"outcome": outcome}));
    }

    pub(super) fn appeal(&mut self) {
        let (by, body) = (self.party(), self.scope());
        self.act(ObjectType::Appeal, &[by], body);
    }

    pub(super) fn settle(&mut self, split: &Value) {
        let body = overlaid(self.scope(), &json!({"outcome": split}));
        self.act(ObjectType::Settle, &self.deal.parties.clone(), body);
    }

    /// Every party's account assents to what a settle or a rescind agreed, and one has it paid.
    pub(super) fn settle_by_assent(&mut self, agreement: ObjectType, split: &Value) {
        for party in self.deal.parties.clone() {
            let assented = if self.dice.one_in(12) { self.any_split() } else { split.clone() };
            let outcome = self.directive("mutual_settlement", agreement, &assented);
            if !self.dice.one_in(12) {
                self.call(party, "escrow.approve_settlement", json!({"outcome": outcome}));
            }
        }
        let by = self.party();
        self.make(|plot| plot.enforce(&[by], "mutual_settlement", agreement, split));
        self.await_finality();
    }

    pub(super) fn directive(&mut self, basis: &str, grounds: ObjectType, split: &Value) -> Value {
        let split = if self.dice.slips() { self.any_split() } else { split.clone() };
        let directive = json!({
            "escrow_id": self.escrow_id(),
            "basis": self.dice.mostly(basis, ["ruling", "uncontested_assertion", "formula_split"]),
            "basis_anchor": self.last(grounds),
        });
        overlaid(overlaid(directive, &self.scope()), &split)
    }

    pub(super) fn enforce(&mut self, by: &[Name], basis: &str, grounds: ObjectType, split: &Value) {
        let body = json!({"outcome": self.directive(basis, grounds, split)});
        if self.can(Capability::Dispute) {
            self.act(ObjectType::Enforce, by, body.clone());
            self.call_with_anchor(by[0], "escrow.settle", body);
        } else {
            self.call(by[0], "escrow.settle", body);
        }
    }
}
