//! What a contract can tell from the anchors of rulings: that an arbiter has defaulted (§9.4).
//!
//! It sees a hash and a time, and never the Object. So any `rule` anchor of the Thread speaks for
//! the arbiter, and doubt never costs it its bond.

use std::collections::{BTreeMap, BTreeSet};

use super::{BondRole, Call, Escrow, Operation, Stage};
use crate::machine::{Account, Basis, Directive, Name, ObjectRef, Scope};
use crate::{OtherReading, Refusal, Rule, Rulebook, Time};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rulings {
    /// Each Thread's `rule` anchors, in order of time.
    anchors: BTreeMap<Name, Vec<(Time, ObjectRef)>>,
    /// When each tranche of each escrow was disputed.
    disputed: BTreeMap<(Name, Scope), Time>,
    /// The tranches on which each escrow's first arbiter has defaulted.
    defaults: BTreeMap<Name, BTreeSet<Scope>>,
}

impl Rulings {
    pub(crate) fn hear(&mut self, thread: Name, ruling: ObjectRef, now: Time) {
        self.anchors.entry(thread).or_default().push((now, ruling));
    }

    /// Refuses the release of a bond that is forfeit.
    pub(super) fn check(
        &self,
        call: &Call,
        escrow: &Escrow,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        let conditions = &escrow.opening.conditions;
        match (&call.operation, conditions.first_arbiter) {
            (Operation::ReleaseBond(name), Some(first)) => {
                let bond = escrow.bonds.get(name).map(|bond| (bond.owner, bond.role));
                let is_forfeit = bond == Some((first.account, BondRole::Arbiter))
                    && self.defaults.get(&call.escrow).is_some_and(|scopes| !scopes.is_empty());
                // Without a clock the default is only inferred, and the forum can say otherwise.
                let is_vouched_for = first.window.is_none()
                    && call.sender != first.account
                    && conditions.arbiters.contains(&call.sender);
                rules.require(Rule::BondArbiterDefault, !is_forfeit || is_vouched_for)
            }
            (Operation::Settle(directive) | Operation::SlashBond { directive, .. }, _) => rules
                .require_under(OtherReading::RulingRecorded, Rule::EnforceBasis, || {
                    directive.basis != Basis::Ruling
                        || self.of(escrow).iter().any(|(_, ruling)| *ruling == directive.anchor)
                }),
            _ => Ok(()),
        }
    }

    /// The disputed tranches that `call` is about to settle.
    pub(super) fn settled_by(call: &Call, escrow: &Escrow) -> Vec<Scope> {
        let Operation::Settle(directive) = call.operation else { return Vec::new() };
        let mut covered = escrow.covered_by(directive.scope);
        covered.retain(|scope| {
            escrow.tranches.get(scope).is_some_and(|it| matches!(it.stage, Stage::Disputed { .. }))
        });
        covered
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
