//! Where every Thread stands once the ledger has been read.

use super::outlook;
use super::types::{ThreadReport, TrancheReport};
use crate::machine::Ledger;
use crate::machine::deal::{Name, ObjectRef, Scope};
use crate::machine::thread::{
    Attestation, Contracting, Execution, Invited, Machine, Notarization, Phase, Standing, Tranche,
};
use crate::replay::lower::{Sources, member};
use crate::rules::Rule;
use crate::values::State;

/// `enforced_on` is the escrow of its last counted enforce.
pub(super) fn of(
    name: Name,
    enforced_on: Option<Name>,
    sources: &Sources<'_>,
    ledger: &Ledger,
) -> Option<ThreadReport> {
    let thread = ledger.thread(name)?;
    let report = ThreadReport {
        thread_ref: sources.names.text(name).into(),
        state: thread.state(sources.rules),
        head: sources.names.digest(thread.head)?,
        erasable: true,
        binding: None,
        terms: None,
        criteria: Vec::new(),
        tranches: Vec::new(),
        witnessing: None,
        suspended: None,
        witnesses: Vec::new(),
        warnings: Vec::new(),
        next_steps: outlook::next_steps(thread, sources),
    };
    let mut report = match &thread.machine {
        Machine::Contracting(contracting) => {
            // Under optimistic status enforcement a payout can still be pending once its enforce has counted.
            let escrow = enforced_on.and_then(|name| ledger.contract.escrow(name));
            of_agreement(contracting, escrow.is_none_or(|it| it.balance() == 0), report, sources)
        }
        Machine::Notarization(notarization) => {
            of_attestation(notarization, thread.head, report, sources)
        }
    };
    report.erasable |= !sources.rules.has(Rule::ErasureAfterWindows);
    Some(report)
}

fn of_agreement(
    contracting: &Contracting,
    is_paid: bool,
    report: ThreadReport,
    sources: &Sources<'_>,
) -> ThreadReport {
    let tranches = contracting.execution().and_then(Execution::tranches);
    let tranche = |(scope, tranche): (&Scope, &Tranche)| TrancheReport {
        milestone: scope.map(|id| sources.names.text(id).into()),
        state: tranche.state(),
    };
    ThreadReport {
        erasable: match &contracting.phase {
            Phase::Bound(agreement) => {
                agreement.execution == Execution::Unexecuted
                    || (report.state == State::Settled && is_paid)
            }
            Phase::Rescinded { unpaid, .. } => unpaid.is_none() && is_paid,
            Phase::Negotiating(_) | Phase::Terminated => true,
        },
        binding: Some(matches!(contracting.phase, Phase::Bound(_))),
        terms: sources.names.digest(contracting.terms_object),
        tranches: tranches.into_iter().flatten().map(tranche).collect(),
        ..report
    }
}

fn of_attestation(
    notarization: &Notarization,
    head: ObjectRef,
    report: ThreadReport,
    sources: &Sources<'_>,
) -> ThreadReport {
    let Some(object) = sources.object(head) else { return report };
    let is_open = |attestation: &Attestation| match attestation {
        Attestation::Standing { window_ends, .. } => sources.now < *window_ends,
        Attestation::Revoked => false,
    };
    let invited = match notarization.attestations.get(&head) {
        Some(Attestation::Standing { invited: Invited::These(invited), .. }) => Some(invited),
        _ => None,
    };
    let listed = sources.listed_standing(&object);
    let is_revoked = listed == Standing::Revoked && sources.rules.has(Rule::StatusRevoked);
    ThreadReport {
        state: if is_revoked { State::Revoked } else { report.state },
        erasable: !notarization.attestations.values().any(is_open),
        witnessing: member(&object, "/witnessing").ok(),
        suspended: Some(listed == Standing::Suspended),
        witnesses: invited
            .into_iter()
            .flatten()
            .filter_map(|witness| sources.names.did(*witness).cloned())
            .collect(),
        next_steps: if is_revoked { Vec::new() } else { report.next_steps.clone() },
        ..report
    }
}
