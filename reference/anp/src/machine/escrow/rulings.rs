//! What a contract can tell from the anchors of rulings: that an arbiter has defaulted (§9.4).
//!
//! It sees a hash and a time, and never the Object. So any `rule` anchor of the Thread speaks for
//! the arbiter, and doubt never costs it its bond.

use std::collections::{BTreeMap, BTreeSet};

use super::{BondRole, Call, Escrow, Operation, Stage};
use crate::machine::deal::{Account, Basis, Directive, Name, ObjectRef, Scope};
use crate::rules::{OtherReading, Refusal, Rule, Rulebook};
use crate::values::Time;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Rulings {
    /// Each Thread's `rule` anchors, in order of time.
    anchors: BTreeMap<Name, Vec<(Time, ObjectRef)>>,
    /// When each tranche of each escrow was disputed.
    disputed: BTreeMap<(Name, Scope), Time>,
    /// The tranches on which each escrow's first arbiter has defaulted.
    defaults: BTreeMap<Name, BTreeSet<Scope>>,
}

impl Escrow {
    /// Whether a default of the first arbiter keeps `sender` from releasing `bond`.
    pub(in crate::machine) fn is_lost_by_default(&self, bond: Name, sender: Account) -> bool {
        let conditions = &self.opening.conditions;
        let (Some(bond), Some(first)) = (self.bonds.get(&bond), conditions.first_arbiter) else {
            return false;
        };
        // With no `ruling_window`, the rest of the forum can say that there was none.
        let is_vouched_for = first.window.is_none()
            && sender != first.account
            && conditions.arbiters.contains(&sender);
        (bond.owner, bond.role) == (first.account, BondRole::Arbiter) && !is_vouched_for
    }
}

impl Rulings {
    pub(super) fn hear(&mut self, thread: Name, ruling: ObjectRef, now: Time) {
        self.anchors.entry(thread).or_default().push((now, ruling));
    }

    /// Refuses the release of a bond that is forfeit.
    pub(super) fn check(
        &self,
        call: &Call,
        escrow: &Escrow,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        match &call.operation {
            Operation::ReleaseBond(bond) => {
                let has_defaulted =
                    self.defaults.get(&call.escrow).is_some_and(|it| !it.is_empty());
                let is_forfeit = has_defaulted && escrow.is_lost_by_default(*bond, call.sender);
                rules.require(Rule::BondArbiterDefault, !is_forfeit)
            }
            Operation::Settle(directive) | Operation::SlashBond { directive, .. } => rules
                .require_under(OtherReading::RulingRecorded, Rule::EnforceBasis, || {
                    directive.basis != Basis::Ruling
                        || self.of(escrow).iter().any(|(_, ruling)| *ruling == directive.anchor)
                }),
            _ => Ok(()),
        }
    }

    /// The disputed tranches that `call` is about to settle.
    pub(super) fn settled_by(call: &Call, escrow: &Escrow) -> Vec<Scope> {
        let (Operation::Settle(directive), Some(_)) =
            (&call.operation, escrow.opening.conditions.first_arbiter)
        else {
            return Vec::new();
        };
        let covered = escrow.covered_by(directive.scope);
        let disputed =
            covered.filter(|(_, tranche)| matches!(tranche.stage, Stage::Disputed { .. }));
        disputed.map(|(scope, _)| scope).collect()
    }

    /// Notes an accepted `call`, which has ended the disputes on the `settled` tranches.
    pub(super) fn note(&mut self, call: &Call, escrow: &Escrow, settled: &[Scope], now: Time) {
        match call.operation {
            Operation::Dispute { scope, .. } => _ = self.disputed.insert((call.escrow, scope), now),
            Operation::Settle(directive) => {
                for &scope in settled {
                    let has_defaulted =
                        self.disputed.get(&(call.escrow, scope)).is_some_and(|at| {
                            self.has_defaulted(escrow, *at, directive, call.sender, now)
                        });
                    let defaults = self.defaults.entry(call.escrow).or_default();
                    if has_defaulted {
                        defaults.insert(scope);
                    } else {
                        defaults.remove(&scope);
                    }
                }
            }
            _ => {}
        }
    }

    fn has_defaulted(
        &self,
        escrow: &Escrow,
        disputed: Time,
        directive: Directive,
        enforcer: Account,
        now: Time,
    ) -> bool {
        let conditions = &escrow.opening.conditions;
        let Some(first) = conditions.first_arbiter else { return false };
        let is_ruling = directive.basis == Basis::Ruling;
        if is_ruling && enforcer == first.account {
            return false;
        }
        let anchors = self.of(escrow);
        let since = anchors.partition_point(|(time, _)| *time < disputed);
        let mut anchors = anchors.get(since..).unwrap_or_default().iter();
        match first.window.map(|window| disputed + window) {
            Some(deadline) => {
                now >= deadline && anchors.next().is_none_or(|(time, _)| *time >= deadline)
            }
            // Another has made the only ruling that there is, so it was not on appeal.
            None => {
                is_ruling
                    && conditions.arbiters.contains(&enforcer)
                    && anchors.all(|(_, ruling)| *ruling == directive.anchor)
            }
        }
    }

    fn of(&self, escrow: &Escrow) -> &[(Time, ObjectRef)] {
        self.anchors.get(&escrow.opening.thread).map_or(&[], Vec::as_slice)
    }
}
