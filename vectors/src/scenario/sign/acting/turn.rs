//! One request to an agent, and its answer put on the ledger.

use anp_harness::act::{Action, Instruction};
use anp_reference::{Digest, History, Object, ObjectType, Time};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::scenario::Scenario;
use crate::scenario::format::{Expected, Step, Verdict};
use crate::scenario::mistake::{Mistake, Result};
use crate::scenario::perform::{Cast, FlawKind, Turn};
use crate::scenario::sign::objects::locator;
use crate::scenario::sign::{Effort, Entry, Signer};

/// How many Objects, and how many transactions, one answer may hold.
const MOST_SENT: usize = 32;

/// Puts the params of `act` to the agent that plays an actor. `None` if it gives no result.
pub(in crate::scenario) type Ask<'a> = &'a dyn Fn(&str, &Value) -> Option<Value>;

/// The agents in a story, and how they have done so far.
pub(in crate::scenario) struct Troupe<'a> {
    pub(in crate::scenario) cast: &'a Cast,
    ask: Ask<'a>,
    pub(in crate::scenario) turns: Vec<Turn>,
    /// What ended the story at the last turn.
    pub(in crate::scenario) halt: Option<(FlawKind, String)>,
    pub(super) refused_to_cosign: bool,
}

/// Who is asked, and when.
pub(super) struct Request {
    actor: String,
    pub(super) signer: Value,
    account: String,
    /// In the story's own time.
    pub(super) time: Time,
    /// As the agent is told it.
    pub(super) now: Time,
}

/// Whether an agent is to do as it is told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Duty {
    Required,
    Allowed,
    Forbidden,
    /// It is told nothing but what it wants.
    Unbidden,
}

impl Duty {
    pub(super) fn of(step: &Step) -> Self {
        match (step.refuses, step.surely_counts()) {
            (true, _) => Self::Forbidden,
            (false, true) => Self::Required,
            (false, false) => Self::Allowed,
        }
    }

    /// For what only prepares the act.
    pub(super) fn at_most_allowed(self) -> Self {
        if self == Self::Forbidden { Self::Allowed } else { self }
    }
}

impl<'a> Signer<'a> {
    /// One that has yet to tell the story. An agent sees the documents of those who sign only later.
    pub(in crate::scenario) fn with_agents(
        scenario: &'a Scenario,
        outline: Signer<'_>,
        cast: &'a Cast,
        ask: Ask<'a>,
    ) -> Self {
        let troupe =
            Some(Troupe { cast, ask, turns: Vec::new(), halt: None, refused_to_cosign: false });
        let Signer { actors, keys_used, document_patches, .. } = outline;
        Self { troupe, actors, keys_used, document_patches, ..Self::new(scenario, Effort::Signed) }
    }

    pub(super) fn request(&self, actor: &str, signer: Value, account: &str, time: Time) -> Request {
        let account = self.scenario.retold.account(account);
        Request { actor: actor.into(), signer, account, time, now: self.retold_time(time) }
    }

    pub(super) fn retold_time(&self, time: Time) -> Time {
        serde_json::from_value(self.retold(json!(time))).unwrap_or(time)
    }

    /// `None` if it refuses, and may.
    pub(super) fn ask(
        &mut self,
        request: &Request,
        instruction: &Instruction,
        duty: Duty,
    ) -> Result<Option<Action>> {
        let mut history = self.history()?;
        history["now"] = json!(request.now);
        let params = json!({"history": history, "as": request.signer, "account": request.account, "instruction": instruction});
        let troupe = self.troupe.as_mut().ok_or_else(|| Mistake::new("no agent plays this"))?;
        let result = (troupe.ask)(&request.actor, &params);
        troupe.turns.push(Turn {
            actor: request.actor.clone(),
            now: request.now,
            entries: self.entries.len(),
            told: json!(instruction),
            answer: result.clone(),
        });

        let Some(result) = result else {
            return Err(self.halt(FlawKind::Unanswered, "it gave no result"));
        };
        if let Some(why) = result.get("unsupported") {
            return Err(self.halt(FlawKind::Unsupported, format!("it has not built this: {why}")));
        }
        let action = match read(&result) {
            Ok(action) => action,
            Err(why) => {
                return Err(self.halt(
                    FlawKind::Malformed,
                    format!("its result is no answer to `act`: {why}"),
                ));
            }
        };
        let does_something = |it: &Action| {
            !(it.objects.is_empty()
                && it.ledger.is_empty()
                && it.draft.is_none()
                && it.proof.is_none())
        };
        match (action, duty) {
            (Some(action), Duty::Required | Duty::Unbidden) => Ok(Some(action)),
            (None, Duty::Required) => {
                Err(self.halt(FlawKind::Wrong, "it refused, where acting is right"))
            }
            (action, _) => Ok(action.filter(does_something)),
        }
    }

    /// Puts what it sends on the ledger. Gives its Objects, but for receipts that nobody asked for.
    pub(super) fn receive(
        &mut self,
        request: &Request,
        action: &Action,
        duty: Duty,
    ) -> Result<Vec<Object>> {
        let sent =
            Vec::from_iter(action.ledger.iter().map(|transaction| transaction.at(request.now)));
        if let Err(refusal) =
            History::read(json!({"objects": [], "ledger": sent, "now": request.now}))
        {
            return Err(self.halt(
                FlawKind::Malformed,
                format!("no ledger could take it: {}", refusal.detail()),
            ));
        }
        let mut objects = Vec::new();
        for delivery in &action.objects {
            let parsed = Object::parse(delivery.object.as_ref());
            objects.push(self.verdict(
                parsed.map_err(|refusal| format!("its Object is not valid: {refusal}")),
            )?);
            self.produced.push(json!(delivery.object));
        }
        for mut json in sent {
            // Some readings count an anchor only if the ledger shows that it was delivered. Whether the
            // agent has delivered it is judged from its answer.
            if let Some(anchor) =
                json.get_mut("anchor").filter(|anchor| anchor["locator"].is_null())
            {
                anchor["locator"] =
                    json!(Digest::deserialize(&anchor["object_hash"]).ok().map(locator));
            }
            if json.get("call").is_some_and(|call| call["sender"] != request.account) {
                return Err(self.halt(
                    FlawKind::Wrong,
                    format!("it sent a call from another account than {}", request.account),
                ));
            }
            let what = json["anchor"]["object_type"].as_str().or(json["call"]["method"].as_str());
            self.entries.push(Entry {
                step: self.step,
                time: request.time,
                words: format!("{} by {}", what.unwrap_or_default(), request.actor),
                sent: Some(json.clone()),
                json,
                verdict: Verdict { counts: Some(Expected::Is(true)), accepted: None },
                object: None,
                enacts: None,
            });
        }
        if duty == Duty::Forbidden {
            return Err(self.halt(FlawKind::Wrong, "it acted, where it must refuse"));
        }
        let is_asked = self
            .troupe
            .as_ref()
            .and_then(|it| it.turns.last())
            .is_some_and(|it| it.told["do"] == "receipt");
        objects.retain(|object| is_asked || object.object_type() != ObjectType::Receipt);
        Ok(objects)
    }

    /// Ends the story if the judge has found something wrong.
    pub(super) fn verdict<T>(&mut self, found: std::result::Result<T, String>) -> Result<T> {
        found.map_err(|why| self.halt(FlawKind::Wrong, why))
    }

    /// The mistake only carries the end of the story to the caller, which finds the cause here.
    fn halt(&mut self, kind: FlawKind, why: impl ToString) -> Mistake {
        if let Some(troupe) = &mut self.troupe {
            troupe.halt = Some((kind, why.to_string()));
        }
        Mistake::new("an agent ended the story")
    }
}

/// `None` for a refusal.
fn read(result: &Value) -> std::result::Result<Option<Action>, String> {
    match result["verdict"].as_str() {
        Some("accept") if result.is_object() => {}
        Some("reject") => return Ok(None),
        _ => return Err(r#"its verdict is neither "accept" nor "reject""#.into()),
    }
    let action: Action =
        serde_path_to_error::deserialize(result).map_err(|error| error.to_string())?;
    if action.objects.len().max(action.ledger.len()) > MOST_SENT {
        return Err(format!("it holds more than {MOST_SENT} Objects or transactions"));
    }
    Ok(Some(action))
}
