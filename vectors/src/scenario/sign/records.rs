//! What honest accounts tell a repaired contract, in a story that has `records`.

use anp_reference::{Duration, ObjectType, Time};
use serde_json::{Value, json};

use super::deal::{Deal, without_nulls};
use super::objects::hash_or_nothing;
use super::{Entry, Made, Signer};
use crate::cast;
use crate::scenario::format::{Audience, Expected, Split, Step, Verb};
use crate::scenario::mistake::{Mistake, Result};

/// The step of a record that follows from the story, and is no step of it.
const NO_STEP: usize = usize::MAX;

impl Signer<'_> {
    fn sends_records(&self, step: &Step) -> bool {
        step.records.unwrap_or(self.scenario.records)
    }

    /// The conditions that match the step's terms.
    pub(super) fn conditions(&self, step: &Step) -> Result<Value> {
        let deal = self.deal(step);
        let mut conditions = deal.conditions(self.arbiters(deal))?;
        let clause = &deal.terms["dispute"];
        if self.scenario.records && !clause.is_null() && !deal.is_small_claims() {
            let (appeal, pool) = (&clause["appeal"], self.members_of(&clause["arbiter_pool"]));
            let is_appealable = appeal["allowed"] == true;
            conditions["forum"] = without_nulls(json!({
                "arbiter": clause["arbiter"].as_str().map(cast::name_in),
                "seats": (!pool.is_empty()).then(|| &clause["panel_size"]),
                "pool": (!pool.is_empty()).then_some(pool),
                "panel": is_appealable.then(|| self.members_of(&appeal["panel"])),
                "evidence_window": clause["evidence_window"],
                "ruling_deadline": clause["ruling_deadline"],
                "appeal_window": is_appealable.then(|| &appeal["appeal_window"]),
                "timeout_default": clause["timeout_default"],
            }));
        }
        Ok(conditions)
    }

    /// The params of a call that only a repaired contract has.
    pub(super) fn record_params(&self, method: &str, step: &Step) -> Result<Value> {
        let thread = self.thread_of(step);
        let latest = |kind| {
            let made =
                self.objects.iter().rfind(|it| (it.thread, it.object_type) == (thread, kind));
            Ok::<_, Mistake>(self.subject(step)?.or(made))
        };
        Ok(match method {
            "record.execute" => {
                let execute = latest(ObjectType::Execute)?;
                json!({"object_hash": hash_or_nothing(execute), "until": self.funded_by(execute, step)?})
            }
            "record.amend" => json!({
                "object_hash": hash_or_nothing(latest(ObjectType::Amend)?),
                "amount": self.deal(step).amount(None)?.to_string(),
                "conditions": self.conditions(step)?,
            }),
            "record.ruling" => {
                let mut params = forum_record(latest(ObjectType::Rule)?);
                if step.split.is_some() || params["split"].is_null() {
                    params["split"] = step.split.unwrap_or(Split::RELEASE).members();
                }
                if let Some(penalty) = step.penalty {
                    params["split"]["penalty_bps"] = json!(penalty.0);
                }
                scoped(params, step)
            }
            _ => scoped(forum_record(latest(ObjectType::Appeal)?), step),
        })
    }

    /// When `execute` goes void, if its escrow is not funded.
    fn funded_by(&self, execute: Option<&Made>, step: &Step) -> Result<Time> {
        let anchored =
            execute.and_then(|it| it.entry).map_or(self.now(), |it| self.entries[it].time);
        Ok(anchored + self.deal(step).funding_deadline()?.unwrap_or(Duration::hours(1)))
    }

    /// Before `made` is anchored: the other arbiters' votes, or each party's assent.
    pub(super) fn record_ahead(&mut self, made: &Made, step: &Step) -> Result<()> {
        let (method, params, senders) = match made.object_type {
            _ if !self.sends_records(step) => return Ok(()),
            ObjectType::Rule => {
                // The vote that comes with the anchor must be the one that makes the majority.
                let others =
                    made.signers.iter().skip(1).take(self.seats(&made.signers[0], step) / 2);
                ("record.ruling", forum_record(Some(made)), Vec::from_iter(others.cloned()))
            }
            _ if step.records.is_none() && self.has_its_own_assents() => return Ok(()),
            ObjectType::Settle | ObjectType::Rescind if made.body["outcome"].is_object() => {
                let mut outcome = made.body["outcome"].clone();
                outcome["basis_anchor"] = json!(made.hash);
                self.has_assented = true;
                let accounts =
                    made.signers.iter().map(|signer| self.own_or_principals(signer, step));
                ("escrow.approve_settlement", json!({"outcome": outcome}), accounts.collect())
            }
            _ => return Ok(()),
        };
        senders
            .iter()
            .try_for_each(|sender| self.call_ahead(method, sender, params.clone(), step, false))
    }

    /// The size of the bench on which `arbiter` sits.
    fn seats(&self, arbiter: &String, step: &Step) -> usize {
        let clause = &self.deal(step).terms["dispute"];
        let panel = self.members_of(&clause["appeal"]["panel"]);
        if panel.contains(arbiter) {
            panel.len()
        } else {
            clause["panel_size"].as_u64().unwrap_or(1) as usize
        }
    }

    /// Whether it is a story for the contract alone that says who assents.
    fn has_its_own_assents(&self) -> bool {
        let says = |step: &Step| {
            step.assents.is_some()
                || step
                    .act
                    .as_ref()
                    .is_some_and(|act| act.verb == Verb::Call("escrow.approve_settlement"))
        };
        self.scenario.to == Audience::Contract && self.scenario.steps.iter().any(says)
    }

    /// With the anchor of a ruling or an appeal, which has just been made.
    pub(super) fn record_with_anchor(&mut self, by: &[String], step: &Step) -> Result<()> {
        let Some(made) = self.objects.last().filter(|_| self.sends_records(step)) else {
            let unread = [("call", step.call.is_some()), ("account", step.account.is_some())];
            return match unread.into_iter().find(|(_, is_given)| *is_given) {
                Some((key, _)) => {
                    Err(Mistake::new("it sends no call without `records: true`").within(key))
                }
                None => Ok(()),
            };
        };
        let method =
            if made.object_type == ObjectType::Rule { "record.ruling" } else { "record.appeal" };
        self.call_with_anchor(method, &self.account(&by[0], step), forum_record(Some(made)), step)
    }

    /// Every party records an execute once its escrow is funded, and an amend once it counts.
    pub(super) fn record_afterwards(&mut self, verb: Verb, step: &Step) -> Result<()> {
        let (thread, escrow) = (self.thread_of(step), self.escrow_id(step));
        if !self.sends_records(step) || !self.escrows.contains(&escrow) {
            return Ok(());
        }
        let plain = Step { thread: Some(thread), escrow: Some(escrow.clone()), ..Step::default() };
        let may_count = self
            .entries
            .iter()
            .rev()
            .filter(|entry| entry.verdict.counts != Some(Expected::Is(false)));
        let mut objects = may_count.filter_map(|entry| Some(&self.objects[entry.object?]));
        let execute =
            objects.find(|made| (made.thread, made.object_type) == (thread, ObjectType::Execute));
        let amend = self.terms_object(thread).filter(|made| made.object_type == ObjectType::Amend);
        let (method, subject) = match (verb, amend) {
            (Verb::Object(ObjectType::Amend | ObjectType::Approve), Some(amend)) => {
                ("record.amend", amend.hash.to_string())
            }
            (Verb::Object(ObjectType::Execute) | Verb::Call("escrow.fund" | "bond.post"), _)
                if (execute.is_some() || self.scenario.to == Audience::Contract)
                    && self.clock < self.funded_by(execute, &plain)?
                    && self.is_funded(&escrow, self.deal(&plain))? =>
            {
                ("record.execute", format!("{escrow} {}", hash_or_nothing(execute)))
            }
            _ => return Ok(()),
        };
        if !self.recorded.insert(subject) {
            return Ok(());
        }
        let (params, first) =
            (without_nulls(self.record_params(method, &plain)?), self.entries.len());
        for party in self.deal(&plain).parties() {
            self.at_once();
            self.call(method, &party, params.clone(), &plain)?;
        }
        for entry in &mut self.entries[first..] {
            (entry.step, entry.verdict.counts) = (NO_STEP, Some(Expected::Either));
        }
        Ok(())
    }

    pub(crate) fn is_funded(&self, escrow: &str, deal: Deal<'_>) -> Result<bool> {
        let is_taken = |entry: &&Entry| {
            entry.verdict.accepted.or(entry.verdict.counts) != Some(Expected::Is(false))
        };
        let sum = |member: &str, value: &str| {
            let calls = self.entries.iter().filter(is_taken).map(|entry| &entry.json["call"]);
            let deposits =
                calls.filter(|call| call["escrow_id"] == escrow && call[member] == value);
            deposits
                .filter_map(|call| call["amount"].as_str()?.parse().ok())
                .fold(0, u128::saturating_add)
        };
        Ok(sum("method", "escrow.fund") >= deal.amount(None)?
            && sum("role", "performance") >= deal.performance_bond()?)
    }
}

/// What the contract is told of a ruling or an appeal.
fn forum_record(made: Option<&Made>) -> Value {
    let outcome = made.map(|made| &made.body["outcome"]).filter(|outcome| outcome.is_object());
    let shares = |outcome: &Value| {
        let members =
            ["release_bps", "refund_bps", "penalty_bps"].map(|it| (it, outcome[it].clone()));
        without_nulls(Value::from_iter(members))
    };
    without_nulls(json!({
        "object_hash": hash_or_nothing(made),
        "milestone": made.and_then(Made::milestone),
        "split": outcome.map(shares),
    }))
}

fn scoped(mut params: Value, step: &Step) -> Value {
    if let Some(milestone) = &step.milestone {
        params["milestone"] = json!(milestone);
    }
    params
}
