//! What an agent is told of a step. It is left to work out the rest.

use anp_harness::act::Instruction;
use anp_reference::{Object, ObjectType};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::judge;
use crate::cast::thread_ref;
use crate::scenario::format::{Part, Step, Verb};
use crate::scenario::mistake::{Mistake, Result, Within};
use crate::scenario::sign::objects::target_member;
use crate::scenario::sign::{Entry, Made, Signer};

impl Signer<'_> {
    /// No instruction tells an agent to get something wrong.
    pub(super) fn require_askable(&self, verb: Verb, step: &Step) -> Result<()> {
        let (deal, kind) =
            (self.deal(step), if let Verb::Object(kind) = verb { Some(kind) } else { None });
        let is_staked = matches!(kind, Some(ObjectType::Assert | ObjectType::Dispute));
        let is_enforce = kind == Some(ObjectType::Enforce);
        let is_least =
            |sum| deal.units(sum).ok() == deal.least_bond(step.milestone.as_deref()).ok();
        let usual_call = (deal.terms["escrow"]["required"] != true).then_some(Part::Present(false));
        let keys = [
            ("keys", !step.keys.is_empty()),
            ("object", !step.object.is_empty()),
            ("produced", step.produced.is_some()),
            ("extends", step.extends.is_some()),
            ("anchor", step.anchor.is_some()),
            ("with_anchor", step.with_anchor),
            ("outcome", kind.is_some() && !step.outcome.is_empty()),
            ("call", (is_staked || is_enforce) && step.call != usual_call),
            ("escrow", (is_staked || is_enforce) && step.escrow.is_some()),
            ("amount", is_staked && !step.amount.iter().all(is_least)),
            ("basis", is_enforce && step.basis.is_some()),
            ("split", is_enforce && step.split.is_some()),
            ("penalty", is_enforce && step.penalty.is_some()),
        ];
        match keys.into_iter().find(|(_, departs)| *departs) {
            Some((key, _)) => Err(Mistake::new(format!(
                "an agent plays this step, and works out its own `{key}`"
            )))
            .within(key),
            None => Ok(()),
        }
    }

    /// `model` is the Object that the signer has made of the step, and `plan` its entries.
    pub(super) fn instruction_to_write(
        &self,
        model: &Object,
        plan: &[Entry],
        step: &Step,
    ) -> Instruction {
        use ObjectType::*;
        let (kind, body) = (model.object_type(), model.body());
        let target = target_member(kind).and_then(|member| typed(&body[member]));
        let mut told = Instruction {
            verb: kind.to_string(),
            thread_ref: Some(model.thread_ref().into()),
            milestone: typed(judge::milestone(body)),
            signers: if model.signers().len() > 1 { model.signers().into() } else { Vec::new() },
            ..Instruction::default()
        };
        match kind {
            Offer | Memorandum => told.terms = Some(body["terms"].clone()),
            CounterOffer | Amend => {
                let before = self
                    .terms_object(self.thread_of(step))
                    .map(|it| self.retold(it.body["terms"].clone()));
                told.changes = Some(changes(&before.unwrap_or_default(), &body["terms"]));
            }
            Accept => told.of = target.filter(|_| step.of.is_some()),
            Approve | Revoke | Receipt => told.of = target,
            Witness => (told.of, told.verdict) = (target, typed(&body["verdict"])),
            Execute => told.escrow_id = typed(&body["escrow_id"]),
            Attest => told.body = typed(body).unwrap_or_default(),
            Assert => {
                (told.claim, told.evidence) = (typed(&body["claim"]), body.get("evidence").cloned())
            }
            Evidence => {
                let dispute = self.objects.iter().find(|made| Some(made.hash) == target);
                let named = self.retold(json!({"milestone": dispute.and_then(Made::milestone)}));
                (told.milestone, told.evidence) =
                    (typed(&named["milestone"]), body.get("evidence").cloned());
            }
            Rule | Settle | Rescind => told.split = typed(&body["outcome"]),
            _ => {}
        }
        told.bond_id = plan.last().and_then(|entry| typed(&entry.json["call"]["bond_id"]));
        told.is_posted = told.bond_id.is_some() && plan.len() == 1;

        let patched =
            step.body.0.keys().filter_map(|key| key.trim_start_matches('/').split('/').next());
        let untold = patched.filter(|name| *name != "evidence" || told.evidence.is_none());
        let members = Vec::from_iter(
            untold.filter_map(|name| Some((name.to_owned(), body.get(name)?.clone()))),
        );
        told.body.extend(members);
        told
    }

    /// Where the story departs from what follows from the terms, the call is given whole.
    pub(super) fn instruction_to_call(&self, entry: &Entry, step: &Step) -> Instruction {
        let call = self.retold(entry.json["call"].clone());
        let method = call["method"].as_str().unwrap_or_default();
        let mut told = Instruction {
            verb: method.into(),
            thread_ref: Some(thread_ref(self.thread_of(step))),
            ..Instruction::default()
        };
        let is_usual = step.call.is_none() && step.amount.is_none();
        let is_as_agreed = step.split.is_none()
            && step.penalty.is_none()
            && step.outcome.is_empty()
            && step.basis.is_none();
        match method {
            "escrow.open" | "escrow.fund" if is_usual && step.of.is_none() => {
                told.escrow_id = typed(&call["escrow_id"])
            }
            "escrow.approve_settlement"
                if is_usual && is_as_agreed && call["outcome"]["basis"] == "mutual_settlement" =>
            {
                told.of = typed(&call["outcome"]["basis_anchor"]);
            }
            _ => {
                let mut call: Map<_, _> = typed(&call).unwrap_or_default();
                call.remove("timestamp");
                return Instruction {
                    verb: "call".into(),
                    call: Some(call),
                    ..Instruction::default()
                };
            }
        }
        if method == "escrow.open" {
            let (deal, retold) = (self.deal(step), &self.scenario.retold);
            let actors = deal.parties().into_iter().chain(self.arbiters(deal));
            told.accounts =
                actors.map(|actor| (retold.did(&actor), retold.account(&actor))).collect();
        }
        told
    }
}

fn typed<T: DeserializeOwned>(json: &Value) -> Option<T> {
    T::deserialize(json).ok()
}

/// Each member of `after` that differs, and null for each that it lacks.
fn changes(before: &Value, after: &Value) -> Map<String, Value> {
    let names = [before, after].into_iter().filter_map(Value::as_object).flat_map(Map::keys);
    let changed = names.filter(|name| before.get(name) != after.get(name));
    changed.map(|name| (name.clone(), after[name].clone())).collect()
}
