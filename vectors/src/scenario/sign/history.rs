//! Keys, and all that the signer has made as the params of a request.

use std::collections::BTreeSet;

use anp_reference::{Algorithm, ObjectType, Time};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde_json::{Value, json};

use super::deal::without_nulls;
use super::{Effort, Entry, Signer};
use crate::cast;
use crate::scenario::format::Rotation;
use crate::scenario::mistake::{Mistake, Result, Within};
use crate::scenario::patch::Patch;

/// What stands for every signature in a rehearsal.
pub(super) const NO_SIGNATURE: &str = "AA";

impl<'a> Signer<'a> {
    /// The name that `actor`'s key is derived from at `time`.
    pub(super) fn key_at<'b>(&self, actor: &'b str, time: Time) -> &'b str
    where
        'a: 'b,
    {
        let past = self.scenario.rotations.iter().filter(|it| it.actor == actor && it.at <= time);
        past.max_by_key(|rotation| rotation.at).map_or(actor, |rotation| &rotation.key)
    }

    pub(super) fn signature(&self, key: &str, algorithm: Algorithm, message: &str) -> String {
        match self.effort {
            Effort::Signed => {
                BASE64_URL_SAFE_NO_PAD.encode(cast::sign(key, algorithm, message.as_bytes()))
            }
            _ => NO_SIGNATURE.into(),
        }
    }

    /// The params of `replay`.
    pub(crate) fn history(&self) -> Result<Value> {
        let scenario = self.scenario;
        let is_handed_in = |(name, _): &(&String, _)| !scenario.withheld.0.contains(name);
        let artifacts =
            self.artifacts.iter().filter(is_handed_in).map(|(_, (artifact, _))| artifact);
        let mut history = json!({
            "ledger": Vec::from_iter(self.entries.iter().map(|entry| &entry.json)),
            "now": self.now(),
        });
        for (name, list) in [
            ("credentials", json!(self.wallet.tokens)),
            ("artifacts", json!(Vec::from_iter(artifacts))),
            ("openings", json!(self.openings)),
        ] {
            if list != json!([]) {
                history[name] = list;
            }
        }
        if let Some(profile) = &self.profile {
            history["profile"] = profile.clone();
        }
        if self.effort == Effort::Signed {
            history["documents"] = self.documents()?;
            if !scenario.rotations.is_empty() {
                history["rotations"] = self.rotations().within("rotations")?;
            }
        }
        let mut history = self.retold(history);
        history["objects"] = json!(self.produced);
        for (index, entry) in self.entries.iter().enumerate() {
            if let Some(sent) = &entry.sent {
                history["ledger"][index] = sent.clone();
            }
        }
        if let (Some(troupe), Some(documents)) =
            (&self.troupe, history.get_mut("documents").and_then(Value::as_array_mut))
        {
            documents
                .extend(troupe.cast.values().filter_map(|it| Some(json!(it.document.as_ref()?))));
        }
        for list in ["objects", "credentials", "artifacts", "documents", "rotations"] {
            if let Some(Value::Array(items)) = history.get_mut(list) {
                scenario.retold.reorder(items);
            }
        }
        Ok(history)
    }

    /// The params of `settle`.
    pub(crate) fn calls(&self) -> Value {
        let calls = Vec::from_iter(self.entries.iter().filter_map(|entry| entry.json.get("call")));
        let rulings = Vec::from_iter(self.entries.iter().filter_map(|entry| self.ruling(entry)));
        let rulings = (!rulings.is_empty()).then_some(rulings);
        self.retold(without_nulls(
            json!({"calls": calls, "rulings": rulings, "profile": self.profile, "token": self.scenario.token, "sweep": self.scenario.sweep}),
        ))
    }

    /// What a contract could be told of a ruling, if `entry` anchors one.
    fn ruling(&self, entry: &Entry) -> Option<Value> {
        let made = &self.objects[entry.object?];
        let split = ["release_bps", "refund_bps", "penalty_bps"]
            .map(|share| (share, made.body["outcome"][share].clone()));
        (made.object_type == ObjectType::Rule).then(|| {
            without_nulls(json!({
                "thread_ref": cast::thread_ref(made.thread),
                "object_hash": made.hash,
                "timestamp": entry.json["anchor"]["timestamp"],
                "sender": made.signers.first(),
                "milestone": made.milestone(),
                "outcome": without_nulls(Value::from_iter(split)),
            }))
        })
    }

    /// One for everyone who signed, with each key that they used, unless the story says otherwise.
    fn documents(&self) -> Result<Value> {
        let mut keys = self.keys_used.clone();
        for (actor, algorithms) in &self.scenario.documents {
            keys.insert(actor.clone(), algorithms.0.iter().copied().collect());
        }
        keys.retain(|actor, algorithms| !algorithms.is_empty() && !self.is_acted(actor));
        if let Some(actor) = self.document_patches.keys().find(|actor| !keys.contains_key(*actor)) {
            let unknown = Mistake::unknown("signer", actor, keys.keys().map(String::as_str));
            return Err(unknown.within(actor).within("document_patches"));
        }
        let document = |(actor, algorithms): (&String, _)| {
            let document = cast::document(actor, actor, algorithms).map_err(Mistake::new);
            let mut document = document.within(actor).within("documents")?;
            if let Some(patch) = self.document_patches.get(actor) {
                let patched = Patch::from(patch.clone()).apply_to(&mut document);
                patched.within(actor).within("document_patches")?;
            }
            Ok(document)
        };
        keys.iter().map(document).collect()
    }

    fn rotations(&self) -> Result<Value> {
        let (usual, mut rotations) = (BTreeSet::from([Algorithm::MlDsa65]), Vec::new());
        for (index, Rotation { actor, at, key }) in self.scenario.rotations.iter().enumerate() {
            if !self.actors.contains(actor) {
                let known = self.actors.iter().map(String::as_str);
                return Err(Mistake::unknown("actor", actor, known).within("actor").within(index));
            }
            let algorithms = self.keys_used.get(actor).unwrap_or(&usual);
            let document = cast::document(actor, key, algorithms).map_err(Mistake::new)?;
            rotations.push(json!({"from": at, "document": document}));
        }
        Ok(rotations.into())
    }
}
