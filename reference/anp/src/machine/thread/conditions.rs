//! The contract's conditions, against the terms that they should be a copy of (§10.1).

use std::collections::BTreeSet;

use crate::machine::deal::{Schedule, Scope, Terms, Units};
use crate::machine::escrow::{Escrow, Opening};

impl Escrow {
    /// Whether the contract was told what the terms say. §7.4 does not ask.
    pub fn copies(&self, terms: &Terms) -> bool {
        let (Opening { parties, conditions, .. }, Some(escrow)) = (&*self.opening, &terms.escrow)
        else {
            return false;
        };
        let bound: BTreeSet<_> = parties.iter().map(|(party, _)| *party).collect();
        let process = terms.clause.as_ref().map(|clause| clause.process);
        // The terms name no accounts, so this is all that can be said of the arbiters'.
        let needs_arbiter = process.is_some_and(|process| process.split.is_none());
        let arbiters_are_plausible = !(needs_arbiter && conditions.arbiters.is_empty())
            && parties.iter().all(|(_, account)| !conditions.arbiters.contains(account));
        // Amounts are compared as they stand now, since an adjustment can have changed them.
        let timetable = |schedule: &Schedule| {
            let inherited = process.map(|process| process.challenge_window);
            let stages = schedule.milestones.iter().map(|stage| {
                (Some(stage.id), stage.due.or(schedule.due), stage.challenge_window.or(inherited))
            });
            let whole = schedule.milestones.is_empty().then_some((None, schedule.due, inherited));
            (schedule.performance_bond, stages.chain(whole).collect::<BTreeSet<_>>())
        };
        let is_held = |(scope, amount): (Scope, Units)| {
            scope.is_none()
                || self.tranches.get(&scope).is_none_or(|tranche| tranche.amount == amount)
        };

        parties.contains(&(escrow.payer, conditions.payer))
            && parties.contains(&(escrow.provider, conditions.provider))
            && (parties.len(), &bound) == (terms.parties.len(), &terms.parties)
            && timetable(&conditions.schedule) == timetable(&escrow.schedule)
            && escrow.schedule.tranches().all(is_held)
            && conditions.process == process
            && arbiters_are_plausible
    }
}
