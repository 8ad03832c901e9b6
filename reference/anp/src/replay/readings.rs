//! What other readings of the text ask of an act before it is admitted. Under ours, nothing here acts.

use super::Replayer;
use super::anchors::Arrival;
use crate::machine::{Basis, Deed, Pillar, Thread};
use crate::{ObjectType, OtherReading, Refusal, Rule, State};

impl Replayer<'_> {
    pub(super) fn apply_readings(&mut self, arrival: &mut Arrival) -> Result<(), Refusal> {
        let rules = self.rules;
        if rules.reads(OtherReading::ApprovalCoversDisputes) {
            self.carry_approvals(arrival);
        }
        let Arrival { thread, object, act, anchored_by, .. } = &*arrival;
        rules.require_under(OtherReading::AnchoredBySigner, Rule::AnchorAgrees, || {
            act.signers.iter().any(|signer| signer.id == *anchored_by)
        })?;
        let has_authority = || object.signers().iter().any(|signer| signer.authority.is_some());
        rules.require_under(OtherReading::ArbiterAccredited, Rule::SignerAuthority, || {
            !matches!(act.deed, Deed::Rule { .. }) || has_authority()
        })?;
        rules.require_under(OtherReading::NotaryAccredited, Rule::SignerAuthority, || {
            !matches!(act.deed, Deed::Attest(_) | Deed::Witness { .. }) || has_authority()
        })?;
        rules.require_under(OtherReading::DeliveryRequired, Rule::AnchorDelivered, || {
            arrival.has_locator || self.was_delivered(*thread, object, act)
        })?;
        rules.require_under(OtherReading::TwoParties, Rule::BodySchema, || {
            act.deed.terms().is_none_or(|terms| terms.parties.len() >= 2)
        })?;
        rules.require_under(OtherReading::CriteriaGateAssert, Rule::CriterionStanding, || {
            self.judge_assert(*thread, object, &act.deed) != Some(false)
        })?;

        let Some(contract) = self.thread(*thread).and_then(Thread::contract) else { return Ok(()) };
        let previous = || self.object(act.previous?);
        let is_counter = matches!(act.deed, Deed::CounterOffer(_));
        rules.require_under(OtherReading::MemorandumFinal, Rule::ThreadEnded, || {
            previous().is_none_or(|previous| previous.object_type() != ObjectType::Memorandum)
        })?;
        rules.require_under(OtherReading::AcceptedBinds, Rule::TerminateBeforeBinding, || {
            !(is_counter || matches!(act.deed, Deed::Terminate))
                || contract.state(rules) != State::Accepted
        })?;
        rules.require_under(OtherReading::StrictTurns, Rule::CounterByCoordinator, || {
            let is_own = previous().is_some_and(|previous| previous.signers() == object.signers());
            !(is_counter && is_own && contract.terms.parties.len() == 2)
        })?;
        rules.require_under(OtherReading::AllSignEnforce, Rule::EnforceSigner, || {
            !matches!(act.deed, Deed::Enforce { directive, .. } if directive.basis == Basis::Mutual)
                || contract.terms.parties.iter().all(|party| act.speaks_for(*party))
        })
    }

    /// Lets whoever has approved in a Thread co-sign its Agent's dispute acts there.
    fn carry_approvals(&mut self, arrival: &mut Arrival) {
        if Pillar::of(&arrival.act.deed) != Pillar::Dispute {
            return;
        }
        let thread = arrival.thread;
        let approves = self.counted.values().filter(|counted| {
            counted.thread == thread && counted.object_type == ObjectType::Approve
        });
        let approvers = approves.flat_map(|approve| &approve.vouchers);
        arrival.add_principals(approvers.map(|did| self.names.actor(did)));
    }
}
