//! From an offer to an agreement, and the consensual ways out of one.

use anp_reference::{Capability, ObjectType};
use serde_json::{Value, json};

use super::super::cast::{self, PARTIES};
use super::Plot;

impl Plot<'_, '_> {
    pub(super) fn agreement(&mut self) {
        if self.can(Capability::Mandates) && self.dice.one_in(3) {
            let party = self.dice.pick([PARTIES[0], PARTIES[0], PARTIES[1]]);
            self.delegate(party);
        }
        if self.can(Capability::Notarization) && self.dice.one_in(6) {
            self.inspection();
        }
        if self.dice.one_in(if self.deal.has_escrow { 30 } else { 3 }) {
            self.make(|plot| plot.put_to_all(ObjectType::Memorandum));
            self.approve_if_delegated();
        } else {
            self.negotiate();
        }
        if self.dice.one_in(if self.deal.has_escrow { 8 } else { 2 }) {
            self.amend();
        }
        if self.deal.has_escrow && self.can(Capability::Settlement) {
            self.escrowed_life();
        } else {
            self.make(Self::execute);
            self.make(|plot| drop(plot.rescind()));
        }
        (0..self.dice.below(3)).for_each(|_| self.aside(Self::stray_move));
    }

    fn negotiate(&mut self) {
        self.make(|plot| plot.propose(ObjectType::Offer));
        for _ in 0..self.dice.pick([0, 0, 0, 1, 1, 2]) {
            if self.dice.one_in(2) {
                let party = self.party();
                self.accept(party);
                self.approve_if_delegated();
            }
            self.bargain();
            self.make(|plot| plot.propose(ObjectType::CounterOffer));
        }
        let mut parties = self.deal.parties.clone();
        self.dice.shuffle(&mut parties);
        for party in parties {
            if !self.dice.slips() {
                self.make(|plot| plot.accept(party));
            }
        }
        self.approve_if_delegated();
    }

    /// Changes one tranche's amount, and gives its milestone.
    pub(super) fn bargain(&mut self) -> Option<&'static str> {
        let index = self.dice.below(self.deal.tranches.len());
        let tranche = self.deal.tranches.get_mut(index)?;
        tranche.amount = self.dice.pick([tranche.amount + 500, tranche.amount.div_ceil(2)]);
        tranche.milestone
    }

    pub(super) fn propose(&mut self, object_type: ObjectType) {
        let coordinator = self.deal.parties.len() > 2 && !self.dice.one_in(4);
        let by = if coordinator { PARTIES[0] } else { self.party() };
        let body = self.body_with_terms();
        self.terms = self.act(object_type, &[by], body);
    }

    /// Terms that every party signs at once.
    pub(super) fn put_to_all(&mut self, object_type: ObjectType) {
        let body = self.body_with_terms();
        self.terms = self.act(object_type, &self.deal.parties.clone(), body);
    }

    fn body_with_terms(&mut self) -> Value {
        if self.dice.slips() {
            self.deal.parties = PARTIES[..5 - self.deal.parties.len()].into();
        }
        if self.dice.slips() {
            self.deal.performance_bond += 1;
        }
        json!({"terms": self.written_terms()})
    }

    pub(super) fn accept(&mut self, party: cast::Name) {
        let terms = if self.dice.slips() { self.any_object() } else { self.terms.clone() };
        self.act(ObjectType::Accept, &[party], json!({"accepts_hash": terms}));
    }

    fn approve_if_delegated(&mut self) {
        if self.principal.is_some() && !self.dice.one_in(5) {
            self.make(Self::approve);
        }
    }

    pub(super) fn approve(&mut self) {
        let target = match self.dice.below(6) {
            4 => self.last(ObjectType::Accept),
            5 => self.any_object(),
            _ => self.terms.clone(),
        };
        let principal = self.principal.unwrap_or(cast::OWNER);
        let by = self.dice.pick([principal, principal, principal, cast::DEPUTY]);
        self.act(ObjectType::Approve, &[by], json!({"approves_hash": target}));
    }

    /// Gives the milestone whose amount it changed.
    pub(super) fn amend(&mut self) -> Option<&'static str> {
        let milestone = self.bargain();
        self.make(|plot| plot.put_to_all(ObjectType::Amend));
        self.approve_if_delegated();
        milestone
    }

    /// Gives the split that it names.
    pub(super) fn rescind(&mut self) -> Value {
        let split = self.any_split();
        let is_split = self.deal.has_escrow != self.dice.one_in(5);
        let body = if is_split { json!({"outcome": split}) } else { json!({}) };
        self.act(ObjectType::Rescind, &self.deal.parties.clone(), body);
        split
    }

    pub(super) fn execute(&mut self) {
        let by = self.party();
        let body = json!({"escrow_id": self.escrow_id()});
        self.act(ObjectType::Execute, &[by], body);
    }
}
