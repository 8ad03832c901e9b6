//! A story that a model dictates. Unlike a golden case, it takes the reference's word for what
//! comes of it, so it is labelled derived.

use anp_reference::credentials::StatusPurpose;
use anp_reference::{
    Capability, Digest, Duration, History, Money, ObjectType, Replay, Rule, Rulebook, State, Tier,
};
use serde_json::{Value, json};

use super::acts::{drawn, split};
use super::calls::ESCROW;
use super::{Mandate, Ref, Story, Terms, profile, trust_list};
use crate::Case;
use crate::author::specimen::{digest_of, uuid};
use crate::author::{Actor, BUYER, SELLER};

/// A History in which time stands still unless it is told to pass.
#[derive(Default)]
pub struct Trace(Story);

impl Ref {
    pub fn hash(&self) -> Digest {
        self.hash
    }
}

impl Trace {
    fn now(&mut self) -> &mut Story {
        self.0.at(self.0.clock)
    }

    pub fn wait(&mut self, time: Duration) {
        self.0.clock = self.0.clock + time;
    }

    /// So long from now, as JSON.
    pub fn time_in(&self, time: Duration) -> Value {
        json!(self.0.clock + time)
    }

    pub fn thread_ref(&self) -> &str {
        self.0.thread
    }

    /// The ledger's profile has these members.
    pub fn on_profile(&mut self, members: Value) {
        self.0.on_profile(profile(members));
    }

    /// Hands in a trust list, and gives its pin.
    pub fn list(&mut self, id: &str, members: &[Actor]) -> Value {
        self.0.publish(trust_list(id, members))
    }

    pub fn delegate(&mut self, principal: Actor, agent: Actor) {
        self.0.delegate(principal, agent);
    }

    /// Grants a mandate with this cap and threshold.
    pub fn delegate_up_to(
        &mut self,
        principal: Actor,
        agent: Actor,
        cap: &Money,
        threshold: &Money,
    ) {
        let mandate = Mandate::new(principal, agent)
            .set("/constraints/max_value", cap)
            .set("/constraints/escalation_threshold", threshold);
        self.0.grant(&mandate);
    }

    /// An hour on, `principal` revokes the mandate.
    pub fn revoke_mandate(&mut self, principal: Actor) {
        self.wait(Duration::hours(1));
        self.0.list(principal, StatusPurpose::Revocation, self.0.clock, &[1]);
    }

    /// Anchors an Object. An attachment's body need not name its `target`.
    pub fn act(
        &mut self,
        object_type: ObjectType,
        by: &[Actor],
        target: Option<Ref>,
        mut body: Value,
    ) -> Ref {
        if let (Some(member), Some(target)) = (object_type.target_member(), target) {
            body[member] = json!(target.hash);
        }
        self.now().act(object_type, by, target, body)
    }

    /// The next Object is signed against this `head`, or as if it were the first.
    pub fn against(&mut self, head: Option<Ref>) {
        match head {
            Some(head) => self.0.extending(head),
            None => self.0.with("/previous_hash", ()).with("/sequence", 0),
        };
    }

    /// The next Object has this `object_id`.
    pub fn with_id(&mut self, number: usize) {
        self.0.with("/object_id", uuid(number));
    }

    /// The last anchor was made by someone who did not sign.
    pub fn anchored_by(&mut self, relay: Actor) {
        self.0.but_on_the_ledger("/anchor/anchored_by", relay);
    }

    /// Nobody can produce the last Object.
    pub fn withhold(&mut self) {
        self.0.but_produced_as(|_| None);
    }

    pub fn history(&mut self) -> Value {
        self.now().history()
    }

    pub fn anchor_again(&mut self, object: Ref) {
        self.now().anchor_again(object);
    }

    /// The last Object did not count, so the next does not extend it.
    pub fn is_ignored(&mut self) {
        self.0.is_ignored();
    }

    pub fn call(&mut self, sender: Actor, method: &str, params: Value) {
        self.now().call(sender, method, params);
    }

    /// A call in the same transaction as the last anchor.
    pub fn with_call(&mut self, sender: Actor, method: &str, params: Value) {
        self.0.in_same_transaction(|story| story.call(sender, method, params));
    }

    /// A beacon whose value happens to draw `winner` from `pool`.
    pub fn beacon(&mut self, subject: Digest, pool: &[Actor], winner: Actor) {
        let value = (0..)
            .map(|attempt: u32| format!("{attempt:032x}"))
            .find(|value| drawn(subject, value, pool, 1) == [winner]);
        self.now().entry("beacon", "beacon", json!({"value": value}));
    }

    /// A well-formed Object of any type on the head, for an act that the model does not play.
    pub fn attempt(&mut self, object_type: ObjectType, by: &[Actor], milestone: Option<&str>) {
        use ObjectType::*;
        let nothing = Ref { hash: digest_of("nothing"), sequence: 0, time: self.0.clock, entry: 0 };
        let head = self.0.head_of(self.0.thread).unwrap_or(nothing);
        let body = match object_type {
            Offer | CounterOffer | Memorandum | Amend => {
                json!({"terms": Terms::between(&[BUYER, SELLER])})
            }
            Execute => json!({"escrow_id": ESCROW}),
            Attest => {
                json!({"subject_kind": "event", "witnessing": "observed", "statement": {"claim": "delivered"}})
            }
            Witness => json!({"verdict": "concur"}),
            Assert => json!({"claim": "completion", "milestone": milestone}),
            Settle => json!({"outcome": split(5000), "milestone": milestone}),
            Rule | Rescind => json!({"outcome": split(5000)}),
            Enforce => json!({"outcome": super::Outcome::mutual(head, 5000).0}),
            Dispute | Appeal => json!({"milestone": milestone}),
            Receipt => json!({"receipt_hash": head.hash}),
            _ => json!({}),
        };
        self.act(object_type, by, object_type.target_member().map(|_| head), body);
    }

    /// The state that replay gives its Thread, or its one tranche.
    pub fn state(&mut self) -> Option<State> {
        let replay = History::read(self.now().history()).ok()?.replay();
        replay
            .threads
            .first()
            .map(|thread| thread.tranches.first().map_or(thread.state, |tranche| tranche.state))
    }

    pub fn id(phase: &str, kind: ObjectType, counted: bool) -> String {
        format!(
            "trace/{phase}/{}/{}",
            kind.name().replace('_', "-"),
            if counted { "counted" } else { "ignored" }
        )
    }

    /// The case for its last act, which is of `kind` and was made in `phase`.
    pub fn into_case(mut self, phase: &str, kind: ObjectType) -> Case {
        let history = History::read(self.history()).expect("a well-formed History");
        let replay = history.replay();
        let last = self
            .0
            .steps
            .iter()
            .rposition(|step| step.entry.get("anchor").is_some())
            .expect("an anchor");
        let counted = replay.entries[last].counted;
        let outcome = if counted { "counted" } else { "ignored" };
        let summary =
            format!("Derived from a model: in the phase {phase}, this {kind} is {outcome}.");

        // No case may demand that someone lose money, so what the repairs would answer passes too.
        let has_money = self.0.needs.contains(&Capability::Settlement);
        let (written, repaired) = (
            pattern_of(&replay, has_money),
            pattern_of(&history.replay_with_rulebook(&Rulebook::REPAIRED), has_money),
        );
        let expect =
            if written == repaired { written } else { json!({"$oneOf": [written, repaired]}) };
        if self.0.needs.is_empty() || self.0.needs.contains(&Capability::Dispute) {
            self.0.needs.insert(Capability::Contracting);
        }
        if self.0.steps.iter().any(|step| step.entry["call"]["conditions"].get("split").is_some()) {
            self.0.needs.insert(Capability::SmallClaims);
        }
        let id = Self::id(phase, kind, counted);
        Case {
            id,
            tier: Tier::Convention,
            derived: true,
            rules: Vec::new(),
            expect,
            ..self.0.into_case(Rule::ThreadEnded, "", &summary)
        }
    }
}

fn pattern_of(replay: &Replay, has_money: bool) -> Value {
    let result = json!(replay);
    let each = |list: &str, names: &[&str]| -> Vec<Value> {
        let keep = |item: &Value| {
            names.iter().filter_map(|name| Some((*name, item.get(name)?.clone()))).collect()
        };
        result[list].as_array().into_iter().flatten().map(keep).collect()
    };
    let mut pattern = json!({
        "entries": each("entries", &["counted", "accepted"]),
        "threads": {"$unordered": each("threads", &["thread_ref", "state", "head", "binding", "tranches"])},
    });
    if has_money {
        pattern["balances"] = json!({"$unordered": result["balances"]});
    }
    pattern
}
