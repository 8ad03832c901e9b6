//! Another ending for a story that is already linked.
//!
//! What is new mostly comes last, or as an aside, which leaves later Objects as they were. So a
//! sequel needs no rehearsal, and most of its signatures are remembered ones.

use anp_reference::ObjectType;
use serde_json::{Value, json};

use super::super::{Dice, Repertoire, items, mutation, push, time};
use super::deal::{Deal, MILESTONES};
use super::{CHOICES, MINUTE, Plot, overlay};

/// Asides go among so many last steps, since one that counts may make the rest stale.
const TAIL: usize = 3;

pub(in super::super) fn sequel(
    story: &Value,
    verb: Option<&str>,
    dice: &mut Dice<'_>,
    repertoire: &Repertoire,
) -> Value {
    let is_refused_aside = |step: &&Value| step["aside"] == true && step["counts"] == false;
    let mut steps = Vec::from_iter(items(&story["steps"]).filter(|it| !is_refused_aside(it)));
    steps.pop_if(|last| last.get("wait").is_some());
    let repertoire = if story["to"] == "contract" { &super::bare(repertoire) } else { repertoire };
    dice.care = 12;
    if dice.one_in(4) {
        let mut plot = Plot::at_start(story.clone(), Deal::of(story), dice, repertoire);
        plot.slip_and_carry_on(&steps);
        return plot.end();
    }

    let focus = verb.and_then(|verb| steps.iter().rposition(|step| step.get(verb).is_some()));
    let kept = match focus {
        Some(index) => steps.len().min(index + dice.pick([1, 0, 0, 1, 2, 4])),
        None if dice.one_in(3) => steps.len(),
        None => 1 + dice.below(steps.len()),
    };
    let mut plot = Plot::at_start(story.clone(), Deal::of(story), dice, repertoire);
    for (index, step) in steps.iter().take(kept).enumerate() {
        if index > 0 && index + TAIL >= kept && plot.dice.one_in(5) {
            plot.interject(step);
        }
        plot.recall(step);
    }
    if plot.has_credentials() && focus.is_none_or(|_| plot.dice.one_in(3)) {
        plot.unsettle();
    } else {
        let next = steps.get(kept).copied();
        next.into_iter().for_each(|next| plot.interject(next));
        plot.go_on(next);
    }
    plot.end()
}

impl Plot<'_, '_> {
    /// Takes over a step of the first story.
    fn recall(&mut self, step: &Value) {
        let played: &[_] = match step["play"].as_str() {
            Some("agreed") => &["offer", "accept"],
            Some("funded") => &["execute"],
            _ => &[],
        };
        if step["aside"] != true {
            // Their times are the signer's to know. It refuses a step that would come too early.
            let verbs = played.iter().copied().chain(object_verb(step));
            self.times.extend(verbs.map(|verb| (verb, 0)));
            if let Some(milestone) = step["milestone"].as_str() {
                self.milestone = MILESTONES.into_iter().find(|known| *known == milestone);
            }
            if object_verb(step).is_some() {
                let thread = step["thread"].as_u64().and_then(|it| it.try_into().ok());
                self.is_notarial = step.get("attest").or(step.get("witness")).is_some();
                self.thread = thread.unwrap_or(1);
            }
        }
        self.steps.push(step.clone());
    }

    /// Changes one step, and goes on for a while as if it still counted. The more ways a step has to
    /// slip, the likelier it is to.
    fn slip_and_carry_on(&mut self, steps: &[&Value]) {
        let slips_of = |step: &Value| match step["play"] == "agreed" {
            true => CHOICES.get("offer"),
            false => CHOICES.get(verb_of(step)?),
        };
        let each =
            steps.iter().enumerate().filter_map(|(index, step)| Some((index, slips_of(step)?)));
        let slips =
            Vec::from_iter(each.flat_map(|(index, slips)| slips.iter().map(move |it| (index, it))));
        let Some(&(index, slip)) = self.dice.among(&slips) else { return };

        let kept = index + self.dice.pick([1, 2, 3, 5, 9]);
        steps.iter().take(kept).for_each(|step| self.recall(step));
        overlay(&mut self.steps[index], slip.clone());
    }

    /// Tries something just before `next`, which is expected not to count.
    fn interject(&mut self, next: &Value) {
        let first = self.steps.len();
        self.aside(|plot| match plot.dice.below(4) {
            0 => plot.stray_move(),
            1 => plot.repeat(),
            _ => plot.fumble(next),
        });
        for step in self.steps.iter_mut().skip(first) {
            step["aside"] = true.into();
        }
    }

    /// Ends with something else than `next`, the first story's next step.
    fn go_on(&mut self, next: Option<&Value>) {
        match (self.dice.below(10), next) {
            (0..3, Some(next)) => self.fumble(next),
            (3 | 4, Some(next)) => {
                self.near_a_deadline();
                self.copy(next.clone());
            }
            (5, _) if self.dice.one_in(4) => self.redocument(),
            (5, _) => self.repeat(),
            (6, Some(next)) => self.copy(next.clone()),
            (7, _) => {
                self.interlude();
                next.into_iter().for_each(|next| self.copy(next.clone()));
            }
            _ => {
                if self.dice.one_in(2) {
                    self.near_a_deadline();
                }
                self.stray_move();
            }
        }
    }

    /// Makes `step` with one thing wrong.
    fn fumble(&mut self, step: &Value) {
        let mut step = step.clone();
        let verb = verb_of(&step).map(String::from);
        let signers = verb.as_ref().and_then(|verb| step[verb].as_array_mut());
        if let Some(signers) = signers.filter(|all| all.len() > 1 && self.dice.one_in(3)) {
            let index = self.dice.below(signers.len());
            match (self.dice.one_in(3), signers[index].as_str().map(String::from)) {
                (true, Some(signer)) => step["keys"] = json!({signer: "forger"}),
                _ => drop(signers.remove(index)),
            }
            return self.copy(step);
        }
        match (self.dice.below(6), verb) {
            // The only other suite with the same hash, and so with links that fit. It is slow.
            (2, _) if self.dice.one_in(60) => step["suite"] = "x-slh-dsa-shake-128f".into(),
            (0..2, Some(verb)) => overlay(&mut step, self.choice(&verb)),
            (2 | 3, _) if object_verb(&step).is_some() => overlay(&mut step, self.choice("object")),
            (4, _) => mutation::change_signer(&mut step, self.dice),
            _ => mutation::mutate_a_value(&mut step, self.dice),
        }
        self.copy(step);
    }

    /// Makes one of the latest steps anew, now.
    fn repeat(&mut self) {
        let recent = &self.steps[self.steps.len().saturating_sub(TAIL)..];
        if let Some(mut step) = self.dice.among(recent).cloned() {
            overlay(&mut step, json!({"since": null, "after": null, "at": null, "aside": null}));
            self.copy(step);
        }
    }

    fn copy(&mut self, mut step: Value) {
        let makes_one_entry = ["play", "wait", "receipt"].iter().all(|it| step.get(it).is_none());
        if step.is_object() && makes_one_entry {
            overlay(&mut step, json!({"counts": null, "accepted": null, "name": null, "at": null}));
            self.add(object_verb(&step).unwrap_or("call"), step);
        }
    }

    fn has_credentials(&self) -> bool {
        items(&self.scene["credentials"]).len() > 0
    }

    /// Changes a credential behind the story, which leaves its Objects as they are.
    fn unsettle(&mut self) {
        let index = self.dice.below(items(&self.scene["credentials"]).len());
        let credential = &self.scene["credentials"][index];
        let kinds = ["mandate", "accreditation", "status_list"];
        let Some(kind) = kinds.into_iter().find(|kind| credential.get(kind).is_some()) else {
            return;
        };
        let issuer = credential.get("from").or(credential.get("parent")).cloned();
        match (self.dice.below(6), issuer) {
            (0, Some(issuer)) => {
                let mut list = json!({"status_list": issuer, "at": time(MINUTE), "set": self.dice.pick([1, 6])});
                overlay(&mut list, self.credential_slip("status_list"));
                push(&mut self.scene, "credentials", list);
            }
            (1, _) => mutation::mutate_a_value(&mut self.scene["credentials"][index], self.dice),
            _ => {
                let slip = self.credential_slip(kind);
                overlay(&mut self.scene["credentials"][index], slip);
            }
        }
    }
}

/// That of an Object or of a call.
fn verb_of(step: &Value) -> Option<&str> {
    object_verb(step)
        .or_else(|| step.as_object()?.keys().map(String::as_str).find(|key| key.contains('.')))
}

fn object_verb(step: &Value) -> Option<&'static str> {
    ObjectType::ALL.iter().map(|kind| kind.name()).find(|verb| step.get(verb).is_some())
}
