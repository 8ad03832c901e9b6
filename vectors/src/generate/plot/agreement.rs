//! From an offer to an agreement, and its amendment.

use anp_reference::Capability;
use serde_json::json;

use super::deal::PARTIES;
use super::{Name, Plot, Theme, Verb, dids, units};

impl Plot<'_, '_> {
    pub(super) fn agreement(&mut self) {
        self.write_terms();
        if self.can(Capability::Mandates) && (self.theme == Theme::Mandates || self.dice.one_in(8))
        {
            let party = self.dice.pick(["buyer", "seller"]);
            self.delegate(party);
            if self.dice.one_in(2) {
                self.delegate(if party == "buyer" { "seller" } else { "buyer" });
            }
        }
        let is_inspected = self.can(Capability::Notarization)
            && (self.theme == Theme::Criteria || self.dice.one_in(12));
        let quorum = if is_inspected { self.write_criteria() } else { None };
        let is_inspected_first = is_inspected && self.dice.one_in(3);
        if is_inspected_first {
            self.inspect(quorum.clone());
        }
        if self.dice.one_in(40) {
            self.redocument();
        }
        self.agree();
        if is_inspected && !is_inspected_first {
            self.inspect(quorum);
        }
        self.carry_out(is_inspected);
        if is_inspected && self.dice.one_in(3) {
            self.recant();
        }
        if self.dice.one_in(if self.deal.has_escrow { 20 } else { 5 }) {
            self.begin_another_thread();
            self.agree();
            self.carry_out(is_inspected);
        }
        (0..self.dice.below(3)).for_each(|_| self.aside(Self::stray_move));
    }

    fn agree(&mut self) {
        let has_escrow = self.deal.has_escrow;
        let is_a_prelude =
            has_escrow && self.can(Capability::Settlement) && self.delegations.is_empty();
        if self.dice.one_in(if has_escrow { 30 } else { 3 }) {
            self.act("memorandum", self.deal.parties, json!({}));
        } else if is_a_prelude && !self.favoured(Theme::Terms, 5) {
            self.play("agreed", 1 + self.deal.parties.len(), &["offer", "accept"]);
        } else {
            self.negotiate();
        }
        self.approve();
        if self.theme == Theme::Terms || self.favoured(Theme::Mandates, 8) {
            for _ in 0..self.dice.pick([1, 1, 2]) {
                self.revise("amend", self.deal.parties);
                self.approve();
            }
        }
        if self.favoured(Theme::Terms, if self.delegations.is_empty() { 16 } else { 3 }) {
            self.change_parties();
        }
    }

    /// One party fewer, one more or another, signed by all concerned or only by those who are left.
    fn change_parties(&mut self) {
        let others =
            [&PARTIES[..if self.deal.parties.len() == 2 { 3 } else { 2 }], &["buyer", "carrier"]];
        let parties = others[self.dice.pick([0, 0, 1])];
        let by = self.dice.pick([&PARTIES, &PARTIES, parties]);
        self.step("amend", by, json!({"terms": {"parties": dids(parties)}}));
        self.approve();
        let verb = self.dice.pick(["accept", "execute", "execute"]);
        self.aside(|plot| plot.step(verb, &["carrier"], json!({})));
        if by == PARTIES {
            self.deal.parties = parties;
        }
    }

    fn carry_out(&mut self, has_criteria: bool) {
        if self.deal.has_escrow && self.can(Capability::Settlement) {
            return self.escrowed_life();
        }
        self.act("execute", &["buyer"], json!({}));
        if has_criteria && self.can(Capability::Dispute) {
            self.perform();
        } else {
            self.make(Self::rescind);
        }
    }

    fn negotiate(&mut self) {
        let proposer = self.proposer();
        self.act("offer", &[proposer], json!({}));
        for _ in 0..self.dice.pick([0, 0, 1, 1, 2]) {
            let (party, proposer) = (self.party(), self.proposer());
            if self.dice.one_in(2) {
                self.step("accept", &[party], json!({}));
                self.approve();
            }
            self.revise("counter_offer", &[proposer]);
            if self.dice.one_in(3) {
                self.aside(|plot| plot.step("accept", &[party], json!({"of": "offer"})));
            }
        }
        let mut parties = self.deal.parties.to_vec();
        self.dice.shuffle(&mut parties);
        for party in parties {
            if self.dice.one_in(8) {
                // As if they were bound already.
                self.aside(|plot| plot.step("amend", plot.deal.parties, json!({})));
            }
            if !self.dice.slips() {
                self.act("accept", &[party], json!({}));
            }
        }
    }

    fn proposer(&mut self) -> Name {
        if self.deal.parties.len() > 2 && !self.dice.one_in(4) { "buyer" } else { self.party() }
    }

    /// Mostly proposes another amount for one tranche, and gives its milestone.
    pub(super) fn revise(&mut self, verb: Verb, by: &[Name]) -> Option<Name> {
        let index = self.dice.below(self.deal.tranches.len());
        let tranche = &mut self.deal.tranches[index];
        let (before, more, less) =
            (tranche.amount, tranche.amount + 500, tranche.amount.div_ceil(2));
        tranche.amount = self.dice.pick([more, less, more, less, before]);
        let amount = tranche.amount;
        if self.dice.one_in(6)
            && let Some(next) = self.deal.tranches.get_mut(index + 1)
        {
            // The total stays, if the next milestone can bear that.
            next.amount = (next.amount + before).saturating_sub(amount).max(1);
        }
        let mut terms = self.deal.sums();
        if let Some(milestones) = terms.get_mut("milestones").and_then(|it| it.as_array_mut()) {
            if self.dice.one_in(4) {
                let mut unsummed = milestones.clone();
                unsummed[index]["amount"] = units(amount + 1).into();
                let escrow = json!({"amount": units(self.deal.amount(None))});
                let terms = self.dice.pick([
                    json!({"escrow": escrow, "milestones": unsummed}),
                    json!({"escrow": escrow}),
                ]);
                self.aside(|plot| plot.step(verb, by, json!({"terms": terms})));
            }
            if self.dice.one_in(3) {
                milestones.reverse();
            }
        }
        self.act(verb, by, json!({"terms": terms}));
        self.deal.tranches[index].milestone
    }

    pub(super) fn rescind(&mut self) {
        let is_split = self.deal.has_escrow != self.dice.one_in(5);
        let keys = if is_split { self.any_split(None) } else { json!({}) };
        self.step("rescind", self.deal.parties, keys);
    }
}
