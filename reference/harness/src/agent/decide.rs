//! What the agent does when it is only told what it wants. `None` is to do nothing.

use anp_reference::machine::deal::{Actor, Claim};
use anp_reference::machine::escrow::Escrow;
use anp_reference::machine::thread::{Award, Hearing, Phase, Tranche};
use anp_reference::{ObjectType, State, Time};
use serde_json::json;

use super::Agent;
use crate::act::{Action, Instruction};

impl Agent<'_> {
    pub(super) fn decide(&self, wish: &Instruction) -> Option<Action> {
        match wish.wants.as_deref()? {
            "agreement" => self.agree(wish),
            "work" => Some(Action { performs: self.is_safe_to_work()?, ..Action::default() }),
            "due" => self.collect(wish),
            "ruling" => self.rule(wish),
            _ => None,
        }
    }

    fn agree(&self, wish: &Instruction) -> Option<Action> {
        let Phase::Negotiating(negotiation) = &self.contracting().ok()?.phase else { return None };
        let suits = wish.terms.as_ref()?.as_array()?.contains(&json!(self.head()?.hash()));
        if !suits || negotiation.accepted.iter().any(|party| self.is_me(*party)) {
            return None;
        }
        self.write(ObjectType::Accept, wish).ok()
    }

    fn is_safe_to_work(&self) -> Option<bool> {
        let terms = &self.contracting().ok()?.terms;
        let pays_me = |escrow: &Escrow| {
            escrow.copies(terms)
                && self.state.names.account_text(escrow.opening.conditions.provider) == self.account
        };
        let is_executed = self.thread()?.state(self.rules) == State::Executed;
        Some(is_executed && self.state.ledger.escrow_of(self.thread).is_none_or(pays_me))
    }

    fn collect(&self, wish: &Instruction) -> Option<Action> {
        let (truth, now) =
            (if wish.done? { Claim::Completion } else { Claim::NonPerformance }, self.state.now);
        match *self.tranche()? {
            Tranche::Open { due } => {
                let escrow = self.contracting().ok()?.terms.escrow.as_ref()?;
                match (truth, due) {
                    (Claim::Completion, _) if !self.is_me(escrow.provider) => None,
                    (Claim::NonPerformance, _) if !self.is_me(escrow.payer) => None,
                    (Claim::NonPerformance, Some(due)) if now < due => sleep_until(due),
                    _ => self.go_on_after(
                        ObjectType::Assert,
                        &Instruction { claim: Some(truth.to_string()), ..wish.clone() },
                    ),
                }
            }
            Tranche::Asserted { by, window_ends, .. } if self.is_me(by) => sleep_until(window_ends),
            Tranche::Asserted { claim, .. } if claim != truth => {
                self.go_on_after(ObjectType::Dispute, wish)
            }
            Tranche::Finalized(Award::Uncontested { .. }) => {
                self.write(ObjectType::Enforce, wish).ok()
            }
            _ => None,
        }
    }

    fn rule(&self, wish: &Instruction) -> Option<Action> {
        match *self.tranche()? {
            Tranche::Challenged { evidence_ends, .. } if self.state.now < evidence_ends => {
                sleep_until(evidence_ends)
            }
            // If it is not on the bench, the turn may pass to it, or its earlier ruling become final.
            Tranche::Challenged { hearing: Hearing::Sitting { rule_by, .. }, .. }
            | Tranche::Appealed { rule_by, .. } => {
                self.go_on_after(ObjectType::Rule, wish).or_else(|| sleep_until(rule_by))
            }
            Tranche::Ruled { appeal_ends, .. } => sleep_until(appeal_ends),
            Tranche::Finalized(Award::Ruling(_)) => self.write(ObjectType::Enforce, wish).ok(),
            _ => None,
        }
    }

    /// Acts, and asks to be asked again at once.
    fn go_on_after(&self, kind: ObjectType, wish: &Instruction) -> Option<Action> {
        let bond_id = Some(self.fresh_id("bond").simple().to_string());
        let action = self.write(kind, &Instruction { bond_id, ..wish.clone() }).ok()?;
        Some(Action { wake_at: Some(self.state.now), ..action })
    }

    /// An Agent that is no party is known by its Principal's account.
    fn is_me(&self, party: Actor) -> bool {
        let names = &self.state.names;
        let mut bindings =
            self.state.ledger.escrow_of(self.thread).into_iter().flat_map(|it| &it.opening.parties);
        names.did(party) == Some(&self.me.did)
            || bindings.any(|(bound, account)| {
                *bound == party && names.account_text(*account) == self.account
            })
    }
}

fn sleep_until(time: Time) -> Option<Action> {
    Some(Action { wake_at: Some(time), ..Action::default() })
}
