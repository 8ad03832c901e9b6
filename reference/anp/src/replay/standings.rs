//! Where every Thread stands once the ledger has been read.

use std::collections::BTreeSet;

use super::deeds::member;
use super::{EntryReport, Moment, Replay, Replayer, ThreadReport, TrancheReport};
use crate::machine::{
    Attestation, Contract, Execution, Invited, Machine, Name, Notarization, ObjectRef, Phase,
    Standing, Thread,
};
use crate::{Refusal, Rule, State};

impl Replayer<'_> {
    pub(super) fn conclude(mut self, entries: Vec<EntryReport>) -> Replay {
        let mut judge = self.judge();
        let mut threads = Vec::new();
        for name in self.threads.keys().copied().collect::<Vec<_>>() {
            self.advance(name);
            let criteria = self.judge_thread(name, &mut judge);
            threads.extend(self.standing(name).map(|report| ThreadReport { criteria, ..report }));
        }
        // A deadline is noticed late, but falls before whatever was anchored at its very time.
        self.timeline.sort_by_key(|moment| (moment.time, moment.entry));

        let warnings: BTreeSet<Rule> =
            threads.iter().flat_map(|thread| &thread.warnings).copied().collect();
        let (unusable, remarks) = self.audit();
        Replay {
            unusable,
            remarks,
            entries,
            threads,
            balances: self.books.balances(&self.names),
            deficits: self.books.deficits(&self.names),
            warnings: warnings.into_iter().collect(),
            commitments: self.binding_commitments(),
            timeline: self.timeline,
        }
    }

    /// What was handed in and cannot be used, and what else is worth a word, in the History's order.
    fn audit(&mut self) -> (Vec<Refusal>, Vec<Refusal>) {
        let (parts, mut notes) = (&self.history.parts, std::mem::take(&mut self.notes));
        self.objects.audit(parts, &mut self.keyring, &mut notes);
        self.wallet.audit(&mut self.keyring, self.rules, &mut notes);
        self.keyring.audit(parts, &mut notes);
        self.audit_openings(&mut notes);
        notes.append(&mut self.artifacts.notes);
        for object in self.counted.keys().filter(|object| self.attestation(**object).is_some()) {
            if let Some(object) = self.object(*object)
                && let Standing::Unknown(rule) = self.listed_standing(&object)
            {
                let hash = object.hash();
                let detail = format!("no list says whether the attestation {hash} is revoked now");
                notes.remark("/credentials", rule, detail);
            }
        }
        notes.finish(self.rules)
    }

    /// Files `moment` under a Thread, with the state that the Thread is now in.
    pub(super) fn place(&self, name: Name, moment: &mut Moment) {
        moment.thread_ref = Some(self.names.text(name).into());
        moment.state = self.thread(name).map(|thread| self.state(thread));
    }

    fn state(&self, thread: &Thread) -> State {
        match &thread.machine {
            Machine::Contract(contract) => contract.state(self.rules),
            Machine::Notarization(notarization) => notarization
                .attestations
                .get(&thread.head)
                .map_or(State::Anchored, Attestation::state),
        }
    }

    fn standing(&self, name: Name) -> Option<ThreadReport> {
        let thread = self.thread(name)?;
        let report = ThreadReport {
            thread_ref: self.names.text(name).into(),
            state: self.state(thread),
            head: self.names.digest(thread.head)?,
            erasable: true,
            binding: None,
            terms: None,
            criteria: Vec::new(),
            tranches: Vec::new(),
            witnessing: None,
            suspended: None,
            witnesses: Vec::new(),
            warnings: self.threads.get(&name)?.warnings.iter().copied().collect(),
            next_steps: self.next_steps(thread),
        };
        let mut report = match &thread.machine {
            Machine::Contract(contract) => {
                self.of_agreement(contract, self.threads.get(&name)?.enforced_on, report)
            }
            Machine::Notarization(notarization) => {
                self.of_attestation(notarization, thread.head, report)
            }
        };
        report.erasable |= !self.rules.has(Rule::ErasureAfterWindows);
        Some(report)
    }

    fn of_agreement(
        &self,
        contract: &Contract,
        enforced_on: Option<Name>,
        report: ThreadReport,
    ) -> ThreadReport {
        let tranches = match contract.execution() {
            Some(Execution::Executed { tranches, .. }) => Some(tranches),
            _ => None,
        };
        let tranche = |(scope, tranche): (&Option<Name>, &crate::machine::Tranche)| TrancheReport {
            milestone: scope.map(|id| self.names.text(id).into()),
            state: tranche.state(),
        };
        // Under optimistic status enforcement a payout can still be pending once its enforce has counted.
        let is_paid = || {
            enforced_on
                .and_then(|name| self.books.contract.escrows.get(&name))
                .is_none_or(|escrow| escrow.balance() == 0)
        };
        ThreadReport {
            erasable: match &contract.phase {
                Phase::Bound(agreement) => {
                    agreement.execution == Execution::Unexecuted
                        || (report.state == State::Settled && is_paid())
                }
                Phase::Rescinded { unpaid, .. } => unpaid.is_none() && is_paid(),
                Phase::Negotiating(_) | Phase::Terminated => true,
            },
            binding: Some(matches!(contract.phase, Phase::Bound(_))),
            terms: self.names.digest(contract.terms_object),
            tranches: tranches.into_iter().flatten().map(tranche).collect(),
            ..report
        }
    }

    fn of_attestation(
        &self,
        notarization: &Notarization,
        head: ObjectRef,
        report: ThreadReport,
    ) -> ThreadReport {
        let Some(object) = self.object(head) else { return report };
        let is_open = |attestation: &Attestation| matches!(attestation, Attestation::Standing { window_ends, .. } if self.now < *window_ends);
        let invited = match notarization.attestations.get(&head) {
            Some(Attestation::Standing { invited: Invited::These(invited), .. }) => Some(invited),
            _ => None,
        };
        let listed = self.listed_standing(&object);
        let is_revoked = listed == Standing::Revoked && self.rules.has(Rule::StatusRevoked);
        ThreadReport {
            state: if is_revoked { State::Revoked } else { report.state },
            erasable: !notarization.attestations.values().any(is_open),
            witnessing: member(&object, "/witnessing").ok(),
            suspended: Some(listed == Standing::Suspended),
            witnesses: invited
                .into_iter()
                .flatten()
                .filter_map(|witness| self.names.did(*witness).cloned())
                .collect(),
            next_steps: if is_revoked { Vec::new() } else { report.next_steps.clone() },
            ..report
        }
    }
}
