//! Acts that would take effect at once, and so are held until their Principal approves (§5.3).
//!
//! An accept, a memorandum or an amend can wait in its Thread. These wait outside it: they move no
//! head and open no window, and are tried again when the approve comes.

use super::anchors::Arrival;
use super::{EntryReport, Moment, Replayer};
use crate::machine::{Actor, Signatory};
use crate::{Refusal, Rule};

impl Replayer<'_> {
    /// Enters `arrival`, or holds it if only its Principal is missing.
    pub(super) fn enter_or_hold(
        &mut self,
        mut arrival: Arrival,
        moment: &mut Moment,
    ) -> Result<EntryReport, Refusal> {
        match self.enter(&mut arrival, moment) {
            Err(refusal)
                if refusal.rule() == Rule::MandateCosigned
                    && self.rules.has(Rule::ApproveAnyAct) =>
            {
                self.held.entry(arrival.act.object).or_insert(arrival);
                Err(refusal.because("it waits for an approve by the Principal"))
            }
            outcome => outcome,
        }
    }

    /// Counts an `approve` of an act that is `held`, and tries that act again as if it were anchored now.
    pub(super) fn approve_held(
        &mut self,
        approve: &Arrival,
        mut held: Arrival,
        moment: &mut Moment,
    ) -> Result<EntryReport, Refusal> {
        let (rules, object) = (self.rules, &approve.object);
        let is_used = self
            .threads
            .get(&held.thread)
            .is_some_and(|chain| chain.used_ids.contains_key(object.object_id()));
        rules.require(Rule::AttachmentTarget, approve.thread == held.thread)?;
        rules.require(Rule::ObjectOnce, !is_used)?;
        rules.require(Rule::ThreadOneSuite, object.suite() == held.object.suite())?;
        rules.require(Rule::AttachmentSequence, object.sequence() == held.object.sequence())?;
        let signers = approve.act.signers.iter().map(|signer| signer.id);
        rules.require(Rule::ApproveByPrincipal, held.add_principals(signers))?;

        match self.enter(&mut held, moment) {
            Ok(_) => {
                self.held.remove(&held.act.object);
                moment
                    .effects
                    .push(format!("the {} counts from now", self.tell_object(&held.object)));
            }
            Err(refusal) if refusal.rule() == Rule::MandateCosigned => {
                self.held.insert(held.act.object, held);
            }
            Err(refusal) => return Err(refusal),
        }
        Ok(self.note_counted(approve, moment))
    }
}

impl Arrival {
    /// Takes those of `approvers` that are its signers' Principals as co-signers. Says whether any was.
    pub(super) fn add_principals(&mut self, approvers: impl Iterator<Item = Actor>) -> bool {
        let signers = &mut self.act.signers;
        let before = signers.len();
        for approver in approvers {
            if signers.iter().any(|signer| signer.principal() == Some(approver))
                && signers.iter().all(|signer| signer.id != approver)
            {
                signers.push(Signatory::for_itself(approver));
            }
        }
        signers.len() > before
    }
}
