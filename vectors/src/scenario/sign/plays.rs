//! Runs of steps that many stories share.

use anp_reference::{Duration, ObjectType};
use serde_json::json;

use super::Signer;
use crate::scenario::format::{Part, Step, Verb};
use crate::scenario::mistake::{Mistake, Result};

/// Each of the first five goes on from the one before.
const PLAYS: [&str; 7] =
    ["agreed", "executed", "asserted", "disputed", "ruled", "funded", "adjusted"];

impl Signer<'_> {
    pub(super) fn play(&mut self, name: &str, step: &Step) -> Result<()> {
        let Some(reach) = PLAYS.iter().position(|play| *play == name) else {
            return Err(Mistake::unknown("play", name, PLAYS).within("play"));
        };
        require_read(name, step)?;
        match name {
            "funded" => return self.fund(step),
            "adjusted" => return self.adjust(step),
            _ => {}
        }
        let stages = [Self::agree, Self::fund, Self::assert, Self::dispute, Self::rule];
        stages.iter().take(reach + 1).try_for_each(|stage| stage(self, step))
    }

    /// One step of the play.
    fn part(&self, verb: Verb, by: &str, play: &Step) -> Step {
        Step {
            thread: Some(self.thread_of(play)),
            escrow: play.escrow.clone(),
            suite: play.suite.clone(),
            keys: play.keys.clone(),
            in_person: play.in_person.clone(),
            ..Step::new(verb, [by])
        }
    }

    /// The first party offers, and all accept, the last first.
    fn agree(&mut self, play: &Step) -> Result<()> {
        let mut terms = self.deal(play).terms.clone();
        self.patch_terms(&mut terms, &play.terms)?;
        let parties = super::deal::actors(&terms["parties"]);
        let first = parties.first().ok_or_else(|| Mistake::new("the terms have no parties"))?;
        let offer = self.part(Verb::Object(ObjectType::Offer), first, play);
        self.perform(&Step { terms: play.terms.clone(), ..offer })?;
        for party in parties.iter().rev() {
            self.perform(&self.part(Verb::Object(ObjectType::Accept), party, play))?;
        }
        Ok(())
    }

    /// The payer opens the escrow, executes and funds it, and the provider posts any performance bond.
    fn fund(&mut self, play: &Step) -> Result<()> {
        let deal = self.deal(play);
        let (payer, provider, bond) = (deal.payer()?, deal.provider()?, deal.performance_bond()?);
        let of_terms = |step| Step { of: play.of.clone(), ..step };
        self.perform(&of_terms(self.part(Verb::Call("escrow.open"), &payer, play)))?;
        self.perform(&self.part(Verb::Object(ObjectType::Execute), &payer, play))?;
        self.perform(&of_terms(self.part(Verb::Call("escrow.fund"), &payer, play)))?;
        if bond > 0 {
            let post = of_terms(self.part(Verb::Call("bond.post"), &provider, play));
            self.perform(&Step { role: Some("performance".into()), ..post })?;
        }
        Ok(())
    }

    fn assert(&mut self, play: &Step) -> Result<()> {
        let assert =
            self.part(Verb::Object(ObjectType::Assert), &self.deal(play).provider()?, play);
        self.perform(&Step { milestone: play.milestone.clone(), ..assert })
    }

    fn dispute(&mut self, play: &Step) -> Result<()> {
        let dispute = self.part(Verb::Object(ObjectType::Dispute), &self.deal(play).payer()?, play);
        self.perform(&Step { milestone: play.milestone.clone(), ..dispute })
    }

    /// An hour after evidence has closed, the clause's arbiter rules.
    fn rule(&mut self, play: &Step) -> Result<()> {
        let deal = self.deal(play);
        let arbiter = deal.terms["dispute"]["arbiter"].as_str().map(crate::cast::name_in);
        let arbiter = arbiter.ok_or_else(|| Mistake::new("the terms name no arbiter"))?;
        let ruling = Step {
            at: Some(self.clock + deal.evidence_window()? + Duration::hours(1)),
            milestone: play.milestone.clone(),
            split: play.split,
            penalty: play.penalty,
            outcome: play.outcome.clone(),
            ..self.part(Verb::Object(ObjectType::Rule), arbiter, play)
        };
        self.perform(&ruling)
    }

    /// The provider approves a tranche's new amount, and the payer adjusts to it.
    fn adjust(&mut self, play: &Step) -> Result<()> {
        let deal = self.deal(play);
        let scope = Part::Patched(json!({"/milestone": play.milestone}).into());
        let calls =
            [("escrow.approve_adjustment", deal.provider()?), ("escrow.adjust", deal.payer()?)];
        for (method, by) in calls {
            self.perform(&Step {
                of: play.of.clone(),
                amount: play.amount.clone(),
                milestone: play.milestone.clone(),
                call: Some(scope.clone()),
                ..self.part(Verb::Call(method), &by, play)
            })?;
        }
        Ok(())
    }
}

/// A key that this play would pass over is a mistake.
fn require_read(name: &str, step: &Step) -> Result<()> {
    let begins_anew = !matches!(name, "funded" | "adjusted");
    let keys = [
        ("terms", !step.terms.is_empty(), begins_anew),
        ("of", step.of.is_some(), !begins_anew),
        ("milestone", step.milestone.is_some(), !matches!(name, "agreed" | "executed" | "funded")),
        ("amount", step.amount.is_some(), name == "adjusted"),
        ("split", step.split.is_some(), name == "ruled"),
        ("penalty", step.penalty.is_some(), name == "ruled"),
        ("outcome", !step.outcome.is_empty(), name == "ruled"),
    ];
    match keys.into_iter().find(|(_, is_given, is_read)| *is_given && !is_read) {
        Some((key, ..)) => Err(Mistake::new(format!("{name} takes no {key}")).within(key)),
        None => Ok(()),
    }
}
