//! From a dispute to its enforce: the draw, evidence, a ruling and its appeal.

use anp_reference::Capability;
use serde_json::json;

use super::deal::Clause;
use super::{DAY, Name, Plot};

pub(super) const PANEL: [Name; 3] = ["panellist-1", "panellist-2", "panellist-3"];
const POOL: [Name; 4] = ["arbiter-1", "arbiter-2", "arbiter-3", "arbiter-4"];

impl Plot<'_, '_> {
    pub(super) fn contest(&mut self) {
        let party = self.party();
        match self.deal.clause {
            Clause::SmallClaims => self.act("enforce", &[party], json!({"of": "dispute"})),
            Clause::Optimistic { is_drawn, has_appeal } => {
                self.hear(is_drawn);
                self.arbitrate(is_drawn, has_appeal);
            }
            Clause::Absent => {}
        }
    }

    /// Until evidence has closed and a bench is seated.
    fn hear(&mut self, is_drawn: bool) {
        let (party, window) = (self.party(), self.deal.evidence_window);
        let is_drawn_late = is_drawn && self.dice.one_in(5);
        if is_drawn && !is_drawn_late {
            self.beacon();
        }
        if self.dice.one_in(2) {
            self.post(self.bench()[0], "arbiter");
        }
        if self.dice.one_in(2) {
            self.beat("dispute", window);
            self.act("evidence", &[party], self.scope());
        }
        self.wait_out("dispute", window);
        if self.dice.one_in(4) {
            self.step("evidence", &[party], self.scope());
        }
        if is_drawn_late || (is_drawn && self.dice.one_in(3)) {
            self.put_off("dispute", window + DAY);
            self.beacon();
        }
    }

    fn arbitrate(&mut self, is_drawn: bool, has_appeal: bool) {
        let (mut bench, due) = (self.bench(), self.deal.evidence_window + self.deal.ruling_window);
        if self.dice.one_in(3) {
            self.wait_out("dispute", due);
            if !self.dice.one_in(4) {
                self.beacon();
                self.beat("beacon", self.deal.ruling_window);
            }
            if self.dice.one_in(if is_drawn { 5 } else { 2 }) {
                bench = &PANEL[..2];
            }
        }
        self.beat("dispute", due);
        if is_drawn && self.dice.one_in(3) {
            // Only a part of the pool can show who was drawn.
            let mut some = POOL;
            self.dice.shuffle(&mut some);
            let some = &some[..self.dice.pick([1, 2])];
            self.aside(|plot| plot.rule(some));
        }
        self.rule(bench);
        self.perhaps_an_interlude();

        if self.dice.one_in(if has_appeal { 2 } else { 10 }) {
            bench = self.appeal().unwrap_or(bench);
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

    /// Gives the panel, if it rules.
    fn appeal(&mut self) -> Option<&'static [Name]> {
        self.beat("rule", self.deal.appeal_window);
        let party = self.party();
        self.act("appeal", &[party], self.scope());
        if self.dice.one_in(4) {
            self.wait_out("appeal", self.deal.ruling_window);
            return None;
        }
        self.beat("appeal", self.deal.ruling_window);
        if self.can(Capability::Mandates) && self.dice.one_in(6) {
            let clerk = self.appoint_a_clerk(PANEL[0]);
            let beside = self.dice.pick([PANEL[0], PANEL[1]]);
            self.rule(&[clerk, beside]);
        }
        let panel = &PANEL[..self.dice.pick([2, 2, 2, 3, 1])];
        self.rule(panel);
        Some(panel)
    }

    fn rule(&mut self, bench: &[Name]) {
        let split = self.any_split(self.milestone);
        self.act("rule", bench, split);
    }

    /// Everyone who may have been seated. They all sign, since nobody knows the draw beforehand.
    pub(super) fn bench(&self) -> &'static [Name] {
        match self.deal.clause {
            Clause::Optimistic { is_drawn: true, .. } => &POOL,
            _ => &["arbiter"],
        }
    }
}
