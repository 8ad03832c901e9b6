//! What becomes of each tranche: asserted, and then unopposed, settled or fought over.

use anp_reference::Capability;
use serde_json::{Value, json};

use super::deal::STATUS_WINDOW;
use super::{Name, Plot, Theme, Verb};

#[derive(Clone, Copy)]
enum Course {
    Unopposed,
    Settled,
    Disputed,
}

impl Plot<'_, '_> {
    pub(super) fn perform(&mut self) {
        let mut milestones = Vec::from_iter(self.deal.tranches.iter().map(|it| it.milestone));
        self.dice.shuffle(&mut milestones);
        let fewest = if self.theme == Theme::Milestones { 2 } else { 1 };
        milestones.truncate(self.dice.pick([fewest, fewest, 2, 3]));
        if let [.., one, other] = milestones[..]
            && !self.dice.one_in(4)
        {
            let of = |milestone, course| {
                move |plot: &mut Self| {
                    plot.milestone = milestone;
                    plot.perform_tranche(course);
                }
            };
            // Two that go the same way are the most easily taken for each other.
            let [first, another] = [self.any_course(), self.any_course()];
            let second = self.dice.pick([first, first, another]);
            self.abreast(of(one, first), of(other, second));
            milestones.truncate(milestones.len() - 2);
        }
        for milestone in milestones {
            self.milestone = milestone.filter(|_| !self.dice.one_in(6));
            let course = self.any_course();
            self.perform_tranche(course);
            self.perhaps_an_interlude();
        }
    }

    fn any_course(&mut self) -> Course {
        use Course::*;
        match self.theme {
            Theme::Arbitration => Disputed,
            _ => self.dice.pick([Unopposed, Settled, Disputed, Disputed]),
        }
    }

    pub(super) fn perhaps_an_interlude(&mut self) {
        let is_restless = matches!(self.theme, Theme::Terms | Theme::Arbitration);
        match self.dice.below(16) {
            9..13 if is_restless && self.can(Capability::Contracting) => self.amend_the_clause(),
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

    fn perform_tranche(&mut self, course: Course) {
        let (mut asserter, mut challenger, mut claim) = ("seller", "buyer", "completion");
        if self.dice.one_in(4) {
            (asserter, challenger, claim) = (challenger, asserter, "non_performance");
            self.wait_out("start", self.deal.due(self.milestone));
        }
        if self.deal.parties.contains(&"carrier") && self.dice.one_in(2) {
            match self.dice.one_in(3) {
                true => asserter = "carrier",
                false => challenger = "carrier",
            }
        }
        self.make(|plot| plot.stake("assert", asserter, Some(claim)));
        let window = self.deal.window(self.milestone);
        self.perhaps_an_interlude();
        match course {
            Course::Unopposed => {
                self.wait_out("assert", window);
                self.act("enforce", &[asserter], self.scope());
                self.await_finality("enforce");
            }
            Course::Settled => {
                self.beat("assert", window);
                if self.dice.one_in(3) {
                    self.stake("dispute", challenger, None);
                    self.wait_out("dispute", STATUS_WINDOW);
                }
                let split = self.any_split(self.milestone);
                self.act("settle", self.deal.parties, split);
                self.settle_by_assent();
            }
            Course::Disputed => {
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
        if self.theme == Theme::Milestones && self.dice.one_in(8) {
            // The bond that may stand behind another milestone.
            let role = if claim.is_some() { "asserter" } else { "challenger" };
            let other = if self.milestone == Some("draft") { "final" } else { "draft" };
            let keys = json!({"milestone": self.milestone, "claim": claim, "bond": format!("{role}-{other}")});
            self.step(verb, &[by], keys);
        }
        self.step(verb, &[by], keys);
    }

    pub(super) fn any_split(&mut self, milestone: Option<Name>) -> Value {
        let split =
            self.dice.pick(["100/0", "70/30", "33.33/66.67", "0/100", "99.99/0.01", "100/0"]);
        let penalty = self.dice.one_in(3).then(|| self.dice.pick(["10%", "3.33%", "100%"]));
        json!({"milestone": milestone, "split": split, "penalty": penalty})
    }

    /// Every party's account assents to what a settle or a rescind agreed, and one has it paid.
    pub(super) fn settle_by_assent(&mut self) {
        for party in self.deal.parties {
            let (own, agreed) = (self.any_split(self.milestone), self.scope());
            let assents = match self.dice.below(24) {
                18 | 19 => vec![own, agreed],
                20 => vec![agreed, own],
                21 | 22 => vec![own],
                23 => vec![],
                _ => vec![agreed],
            };
            for keys in assents {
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
