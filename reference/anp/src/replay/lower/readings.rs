//! What other readings of the text ask of an act before it is admitted. Under ours, nothing here acts.

use super::criteria::Criteria;
use super::links::Arrival;
use crate::machine::deal::Basis;
use crate::machine::thread::{Body, Pillar, Thread};
use crate::rules::{OtherReading, Refusal, Rule};
use crate::values::{ObjectType, State};

pub(super) fn apply(arrival: &mut Arrival, mut known: Criteria<'_, '_>) -> Result<(), Refusal> {
    let rules = known.sources.rules;
    if rules.reads(OtherReading::ApprovalCoversDisputes) {
        carry_approvals(arrival, &mut known);
    }
    let Arrival { thread, object, act, anchored_by, .. } = &*arrival;
    rules.require_under(OtherReading::AnchoredBySigner, Rule::AnchorAgrees, || {
        act.signers.iter().any(|signer| signer.id == *anchored_by)
    })?;
    let has_authority = || object.signers().iter().any(|signer| signer.authority.is_some());
    rules.require_under(OtherReading::ArbiterAccredited, Rule::SignerAuthority, || {
        !matches!(act.body, Body::Rule { .. }) || has_authority()
    })?;
    rules.require_under(OtherReading::NotaryAccredited, Rule::SignerAuthority, || {
        !matches!(act.body, Body::Attest(_) | Body::Witness { .. }) || has_authority()
    })?;
    rules.require_under(OtherReading::DeliveryRequired, Rule::AnchorDelivered, || {
        arrival.was_delivered(known.sources, known.ledger)
    })?;
    rules.require_under(OtherReading::TwoParties, Rule::BodySchema, || {
        act.body.terms().is_none_or(|terms| terms.parties.len() >= 2)
    })?;
    rules.require_under(OtherReading::CriteriaGateAssert, Rule::CriterionStanding, || {
        known.are_met_by(arrival) != Some(false)
    })?;

    let Some(contracting) = known.ledger.thread(*thread).and_then(Thread::contracting) else {
        return Ok(());
    };
    let previous = || known.sources.object(act.previous?);
    let is_counter = matches!(act.body, Body::CounterOffer(_));
    rules.require_under(OtherReading::MemorandumFinal, Rule::ThreadEnded, || {
        previous().is_none_or(|previous| previous.object_type() != ObjectType::Memorandum)
    })?;
    rules.require_under(OtherReading::AcceptedBinds, Rule::TerminateBeforeBinding, || {
        !(is_counter || matches!(act.body, Body::Terminate))
            || contracting.state(rules) != State::Accepted
    })?;
    rules.require_under(OtherReading::StrictTurns, Rule::CounterByCoordinator, || {
        let is_own = previous().is_some_and(|previous| previous.signers() == object.signers());
        !(is_counter && is_own && contracting.terms.parties.len() == 2)
    })?;
    rules.require_under(OtherReading::AllSignEnforce, Rule::EnforceSigner, || {
        !matches!(act.body, Body::Enforce { directive, .. } if directive.basis == Basis::Mutual)
            || contracting.terms.parties.iter().all(|party| act.speaks_for(*party))
    })
}

/// Lets whoever has approved in a Thread co-sign its Agent's dispute acts there.
fn carry_approvals(arrival: &mut Arrival, known: &mut Criteria<'_, '_>) {
    if Pillar::of(&arrival.act.body) != Pillar::Dispute {
        return;
    }
    let thread = arrival.thread;
    let approves =
        known.links.counted.values().filter(|counted| {
            counted.thread == thread && counted.object_type == ObjectType::Approve
        });
    let approvers = approves.flat_map(|approve| &approve.vouchers);
    arrival.add_principals(approvers.map(|did| known.sources.names.actor(did)));
}
