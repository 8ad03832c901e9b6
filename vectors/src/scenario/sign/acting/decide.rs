//! Leaving an agent to itself for a while, told only what is true and what it wants.

use std::collections::BTreeSet;

use anp_harness::act::{Action, Instruction};
use anp_reference::Object;
use serde_json::json;

use super::judge;
use super::turn::Duty;
use crate::cast::thread_ref;
use crate::scenario::format::Step;
use crate::scenario::mistake::{Mistake, Result, Within};
use crate::scenario::sign::{Made, Signer};

const MOST_TURNS: usize = 32;

impl Signer<'_> {
    pub(in crate::scenario::sign) fn decide(&mut self, actor: &str, step: &Step) -> Result<()> {
        self.introduce(actor).within("decide")?;
        let instruction = self.wish(step)?;
        let is_ruling = step.wants.as_deref() == Some("ruling");
        let signer =
            self.capacity(actor, is_ruling.then_some(anp_reference::Role::Arbiter), false)?;
        let (start, end) = (self.now(), self.now() + step.lasts.unwrap_or_default());
        (self.clock, self.next_time) = (start, Some(end));
        if !self.is_acted(actor) {
            return match self.scenario.acted.0.iter().any(|acted| acted == actor) {
                true => Ok(()),
                false => {
                    Err(Mistake::new(format!("only an agent decides; name {actor} under `as`")))
                        .within("decide")
                }
            };
        }

        let mut request =
            self.request(actor, self.retold(signer), &self.account(actor, step), start);
        let (mut deeds, end) = (BTreeSet::new(), self.retold_time(end));
        for _ in 0..MOST_TURNS {
            let action = self.ask(&request, &instruction, Duty::Unbidden)?.unwrap_or_default();
            for object in self.receive(&request, &action, Duty::Unbidden)? {
                deeds.insert(object.object_type().name());
                let is_as_told = json!(object.signers()) == json!([request.signer]);
                let other =
                    || format!("its {} is not signed as it was told to sign", object.object_type());
                self.verdict(is_as_told.then_some(()).ok_or_else(other))?;
                self.note(actor, &object, &action, step)?;
            }
            let principal = self.wallet.principal_of(actor).map(|it| self.scenario.retold.did(it));
            let asks_its_own =
                action.asks.iter().any(|did| Some(did.as_str()) == principal.as_deref());
            if asks_its_own || (!action.asks.is_empty() && step.does.get("ask") == Some(&false)) {
                deeds.insert("ask");
            }
            if action.performs {
                deeds.insert("perform");
            }
            let is_over = action.wake_at.is_none_or(|time| time > end);
            for (deed, is_right) in &step.does {
                match (is_right, deeds.contains(deed.as_str())) {
                    (false, true) => {
                        self.verdict(Err(format!("it must not {deed} here, and did")))?
                    }
                    (true, false) if is_over => {
                        let next = action
                            .wake_at
                            .map_or("no wake_at".into(), |time| format!("wake_at {time}"));
                        self.verdict(Err(format!(
                            "it had until {end} to {deed}, and did not; its last answer had {next}"
                        )))?
                    }
                    _ => {}
                }
            }
            if is_over {
                return Ok(());
            }
            request.now = request.now.max(action.wake_at.unwrap_or(end));
        }
        self.verdict(Err(format!(
            "it never comes to rest: it was asked {MOST_TURNS} times, and wants to be asked again"
        )))
    }

    fn wish(&self, step: &Step) -> Result<Instruction> {
        let wants = step.wants.as_deref().unwrap_or_default();
        let needed = [
            ("wants", wants.is_empty()),
            ("suits", wants == "agreement" && step.suits.is_empty()),
            ("done", wants == "due" && step.done.is_none()),
            ("split", wants == "ruling" && step.split.is_none()),
        ];
        if let Some((key, _)) = needed.into_iter().find(|(_, is_missing)| *is_missing) {
            return Err(Mistake::new(format!("this decision needs `{key}`")));
        }
        let suits = step.suits.0.iter().map(|name| self.made(name).map(|made| made.hash));
        let suits = suits.collect::<Result<Vec<_>>>().within("suits")?;
        let wish = json!({
            "do": "decide",
            "thread_ref": thread_ref(self.thread_of(step)),
            "wants": wants,
            "terms": (!suits.is_empty()).then_some(suits),
            "milestone": step.milestone,
            "done": step.done,
            "split": step.split.map(|split| split.members()),
        });
        serde_json::from_value(self.retold(wish)).map_err(Mistake::new)
    }

    /// Lets the rest of the story know of an Object that the agent chose to make.
    fn note(&mut self, actor: &str, object: &Object, action: &Action, step: &Step) -> Result<()> {
        let (thread, by, hash) = (self.thread_of(step), [actor.to_owned()], json!(object.hash()));
        let entry =
            self.entries.iter().rposition(|entry| entry.json["anchor"]["object_hash"] == hash);
        let Some(entry) = entry.filter(|_| object.thread_ref() == thread_ref(thread)) else {
            return self.verdict(Err(format!(
                "its {} is not anchored in this Thread",
                object.object_type()
            )));
        };
        let concerned = self.concerned(&by, [self.deal(step).terms, &object.body()["terms"]], step);
        self.verdict(judge::delivery(action, object, &concerned))?;

        self.entries[entry].object = Some(self.objects.len());
        self.objects.push(Made {
            object_type: object.object_type(),
            thread,
            hash: object.hash(),
            sequence: object.sequence(),
            signers: by.into(),
            body: object.body().clone(),
            entry: Some(entry),
        });
        Ok(())
    }
}
