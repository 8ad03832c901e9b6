//! What becomes of each tranche: asserted, and then unopposed, settled or fought over.

use anp_reference::Capability;
use serde_json::{Value, json};

use super::deal::Clause;
use super::{Name, Plot, Verb};

pub(super) const PANEL: [Name; 3] = ["panellist-1", "panellist-2", "panellist-3"];

impl Plot<'_, '_> {
    pub(super) fn perform(&mut self) {
        let mut milestones = Vec::from_iter(self.deal.tranches.iter().map(|it| it.milestone));
        self.dice.shuffle(&mut milestones);
        milestones.truncate(self.dice.pick([1, 2, 3]));
        if let [.., one, other] = milestones[..]
            && self.dice.one_in(2)
        {
            let of = |milestone| {
                move |plot: &mut Self| {
                    plot.milestone = milestone;
                    plot.perform_tranche();
                }
            };
            self.abreast(of(one), of(other));
            milestones.truncate(milestones.len() - 2);
        }
        for milestone in milestones {
            self.milestone = milestone.filter(|_| !self.dice.one_in(6));
            self.perform_tranche();
            self.perhaps_an_interlude();
        }
    }

    fn perhaps_an_interlude(&mut self) {
        match self.dice.below(16) {
            13 | 14 => self.interlude(),
            15 => self.claim_another_tranche(),
            _ => {}
        }
    }

    /// Leaves another milestone asserted or in dispute, beside the one in hand.
    fn claim_another_tranche(&mut self) {
        let (before, first) = ((self.milestone, self.times.clone(), self.clock), self.steps.len());
        self.milestone = self.dice.among(&self.deal.tranches).and_then(|it| it.milestone);
        self.stake("assert", "seller", Some("completion"));
        if self.dice.one_in(2) {
            self.stake("dispute", "buyer", None);
        }
        // So that later steps are still timed from the tranche in hand.
        self.steps.iter_mut().skip(first).for_each(|step| step["aside"] = true.into());
        (self.milestone, self.times, self.clock) = before;
    }

    fn perform_tranche(&mut self) {
        let (mut asserter, mut challenger, mut claim) = ("seller", "buyer", "completion");
        if self.dice.one_in(4) {
            (asserter, challenger, claim) = (challenger, asserter, "non_performance");
            self.wait_out("start", self.deal.due(self.milestone));
        }
        self.make(|plot| plot.stake("assert", asserter, Some(claim)));
        let window = self.deal.window(self.milestone);
        self.perhaps_an_interlude();
        match self.dice.below(5) {
            0 => {
                self.wait_out("assert", window);
                self.act("enforce", &[asserter], self.scope());
                self.await_finality("enforce");
            }
            1 => {
                self.beat("assert", window);
                let split = self.any_split(self.milestone);
                self.act("settle", self.deal.parties, split);
                self.settle_by_assent();
            }
            _ => {
                self.beat("assert", window);
                self.make(|plot| plot.stake("dispute", challenger, None));
                self.await_finality("dispute");
                self.perhaps_an_interlude();
                self.contest();
                self.await_finality("enforce");
            }
        }
    }

    /// An assert or a dispute, with its bond.
    pub(super) fn stake(&mut self, verb: Verb, by: Name, claim: Option<&str>) {
        let amount = self.odd_amount(self.deal.bond(self.milestone));
        let mut keys = json!({"milestone": self.milestone, "claim": claim, "amount": amount});
        if claim.is_some() && self.times.contains_key("attest") {
            let first = if self.has_happened("first-attest") {
                "$hash:first-attest"
            } else {
                "$hash:attest"
            };
            let cited = ["$digest:a report", "$hash:attest", first];
            let all = if first == cited[1] { &cited[..2] } else { &cited };
            keys["body"] = json!({"evidence": self.dice.pick([&all[1..], all, &all[1..], &all[1..2], &all[..1]])});
        }
        let by = self.dice.mostly(by, ["buyer", "seller", "carrier"]);
        self.step(verb, &[by], keys);
    }

    fn contest(&mut self) {
        let party = self.party();
        match self.deal.clause {
            Clause::SmallClaims => self.act("enforce", &[party], json!({"of": "dispute"})),
            Clause::Optimistic { is_drawn, has_appeal } => {
                if is_drawn {
                    self.beacon();
                }
                if self.dice.one_in(2) {
                    self.post(self.bench()[0], "arbiter");
                }
                if self.dice.one_in(2) {
                    self.beat("dispute", self.deal.evidence_window);
                    self.act("evidence", &[party], self.scope());
                }
                self.wait_out("dispute", self.deal.evidence_window);
                self.arbitrate(has_appeal);
            }
            Clause::Absent => {}
        }
    }

    fn arbitrate(&mut self, has_appeal: bool) {
        let mut bench = self.bench();
        if self.dice.one_in(3) {
            self.wait_out("dispute", self.deal.evidence_window + self.deal.ruling_window);
            self.beacon();
            bench = self.dice.pick([&PANEL[..2], bench]);
        }
        self.beat("dispute", self.deal.evidence_window + self.deal.ruling_window);
        self.rule(bench);
        self.perhaps_an_interlude();

        if self.dice.one_in(if has_appeal { 2 } else { 10 }) {
            self.beat("rule", self.deal.appeal_window);
            let party = self.party();
            self.act("appeal", &[party], self.scope());
            if self.dice.one_in(4) {
                self.wait_out("appeal", self.deal.ruling_window);
            } else {
                self.beat("appeal", self.deal.ruling_window);
                bench = &PANEL[..self.dice.pick([2, 2, 3, 1])];
                self.rule(bench);
            }
        } else if has_appeal {
            self.wait_out("rule", self.deal.appeal_window);
        }
        if self.dice.one_in(3) {
            self.make(Self::slash);
        }
        self.act("enforce", bench, self.scope());
        if self.dice.one_in(2) {
            self.aside(Self::release);
        }
    }

    fn rule(&mut self, bench: &[Name]) {
        let split = self.any_split(self.milestone);
        self.act("rule", bench, split);
    }

    /// Everyone who may have been seated. They all sign, since nobody knows the draw beforehand.
    pub(super) fn bench(&self) -> &'static [Name] {
        match self.deal.clause {
            Clause::Optimistic { is_drawn: true, .. } => {
                &["arbiter-1", "arbiter-2", "arbiter-3", "arbiter-4"]
            }
            _ => &["arbiter"],
        }
    }

    pub(super) fn any_split(&mut self, milestone: Option<Name>) -> Value {
        let split =
            self.dice.pick(["100/0", "70/30", "33.33/66.67", "0/100", "99.99/0.01", "100/0"]);
        let penalty = self.dice.one_in(4).then(|| self.dice.pick(["10%", "3.33%", "100%"]));
        json!({"milestone": milestone, "split": split, "penalty": penalty})
    }

    /// Every party's account assents to what a settle or a rescind agreed, and one has it paid.
    pub(super) fn settle_by_assent(&mut self) {
        for party in self.deal.parties {
            let is_at_odds = self.dice.one_in(12);
            let keys = if is_at_odds { self.any_split(self.milestone) } else { self.scope() };
            if !self.dice.one_in(12) {
                self.step("escrow.approve_settlement", &[party], keys);
            }
        }
        if self.dice.one_in(5) {
            self.interlude();
        }
        let verb = if self.can(Capability::Dispute) { "enforce" } else { "escrow.settle" };
        let party = self.party();
        self.act(verb, &[party], self.scope());
        self.await_finality(verb);
    }
}
