//! Taking out of an input all that its symptom can do without.

use anp_reference::{Rulebook, json as strict};
use anp_vectors::generate::{Request, Script, Subject, items, may_be_refused, places, remove};
use serde_json::{Value, json};

use super::disguise::Disguise;
use super::laws::Law;
use super::oracle::Oracle;
use super::plays;
use super::steering::Trial;
use super::symptom::Symptom;
use crate::adapter::FaultKind;

/// Each smaller input that still hangs costs a whole time-out.
const MAX_HANGS: usize = 12;

pub(super) struct Shrunk {
    /// The smallest script that has a symptom like the first.
    pub(super) script: Script,
    /// That of the smallest request, which no script may make.
    pub(super) symptom: Symptom,
    /// Whether nothing more can be removed.
    pub(super) is_complete: bool,
}

/// First the script, which is linked and signed anew each time, and then the request as it is sent.
pub(super) fn shrink(oracle: &mut Oracle<'_>, trial: &Trial, symptom: Symptom) -> Shrunk {
    let mut shrinker =
        Shrinker { oracle, symptom, disguise: trial.disguise, hangs_left: MAX_HANGS };
    shrinker.try_undisguised(trial.script.stage());
    let script = shrinker.shrink_script(&trial.script);
    shrinker.try_undisguised(script.stage());
    if !shrinker.breaks_variation(&script) {
        shrinker.shrink_request(&script);
        shrinker.narrow();
    }
    Shrunk { script, is_complete: shrinker.hangs_left > 0, symptom: shrinker.symptom }
}

/// A rehearsal has other hashes than the signed story, so it cannot tell whom a beacon draws.
fn relinked(script: &Script, rules: Rulebook) -> Option<Script> {
    let mut linked = script.linked(rules)?;
    if items(&linked.source["steps"]).any(|step| step.get("beacon").is_some()) {
        linked.source = json!(linked.scenario()?.derive_expectations(&[rules]).ok()?);
    }
    Some(linked)
}

struct Shrinker<'s, 'a> {
    oracle: &'s mut Oracle<'a>,
    symptom: Symptom,
    disguise: Option<Disguise>,
    hangs_left: usize,
}

impl Shrinker<'_, '_> {
    fn try_undisguised(&mut self, request: Option<Request>) {
        if let Some(disguise) = self.disguise.take()
            && !self.still_shows(request)
        {
            self.disguise = Some(disguise);
        }
    }

    fn shrink_script(&mut self, first: &Script) -> Script {
        let rules = self.oracle.reference.rules();
        // The symptom may rest on a step's being linked to one that does not count.
        let relinks =
            first.is_story() && self.still_shows(relinked(first, rules).and_then(|it| it.stage()));
        let script_of = |source: &Value| {
            let script = Script { subject: first.subject, source: source.clone() };
            if relinks { relinked(&script, rules) } else { Some(script) }
        };
        let staged = |source: &Value| script_of(source)?.stage();

        // A story with an unstated refusal cannot be saved. Plays that hide one are unfolded, and
        // no cut may add one.
        let unfolded = (first.unstated_refusals(rules) > 0).then(|| plays::unfolded(&first.source));
        let source =
            unfolded.filter(|it| self.still_shows(staged(it))).unwrap_or(first.source.clone());
        let mut source = self.prune_from(source, |source, smaller| {
            let smaller = script_of(smaller)?;
            let refusals = smaller.unstated_refusals(rules);
            if refusals > 0 && refusals > script_of(source)?.unstated_refusals(rules) {
                return None;
            }
            smaller.stage()
        });
        if first.subject == Subject::Text && self.blank_values(&mut source, staged) {
            source = self.prune(source, staged);
        }
        let shorter = plays::abridgements(&source).find(|it| self.still_shows(staged(it)));
        script_of(&shorter.unwrap_or(source)).unwrap_or_else(|| first.clone())
    }

    /// Puts 0 in place of each member's value. A text may be taken for a fault that hides another, as
    /// a duplicate name hides its first value. This adds no fault, so what is left is the true one.
    fn blank_values(
        &mut self,
        source: &mut Value,
        request_of: impl Fn(&Value) -> Option<Request>,
    ) -> bool {
        let is_taken = |symptom: &Symptom| symptom.signature.contains("/takes/");
        let is_a_value =
            |place: &String| place.ends_with("/1") && place.rsplit('/').nth(2) == Some("members");
        let mut has_changed = false;
        for place in places(source).into_iter().filter(is_a_value) {
            let mut blanked = source.clone();
            let Some(value) = blanked.pointer_mut(&place) else { continue };
            *value = json!("0");
            if let Some(symptom) = self.symptom_of(request_of(&blanked))
                && (self.is_alike(&symptom) || (is_taken(&symptom) && is_taken(&self.symptom)))
            {
                (self.symptom, *source, has_changed) = (symptom, blanked, true);
            }
        }
        has_changed
    }

    /// Whether the story is misjudged only as it is retold. Draws and rounding are left to each
    /// implementation, and a retelling changes their inputs.
    fn breaks_variation(&mut self, script: &Script) -> bool {
        let mut plain = script.clone();
        let request = &self.symptom.request;
        let is_open = items(&request.params["ledger"]).any(|entry| entry.get("beacon").is_some())
            || request.texts().any(|text| may_be_refused(text.as_ref()));
        if self.symptom.breach.is_some() || self.disguise.is_some() || is_open {
            return false;
        }
        let Some(plain) = remove(&mut plain.source, "/retold").and_then(|_| plain.stage()) else {
            return false;
        };
        self.symptom.breach = self.oracle.breach_between(Law::Variation, &plain, &self.symptom);
        self.symptom.breach.is_some()
    }

    fn shrink_request(&mut self, script: &Script) {
        let undisguised = self.disguise.and_then(|_| script.stage());
        let Request { method, params } =
            undisguised.unwrap_or_else(|| self.symptom.request.clone());
        let params = self.prune(params, |params| Some(Request { method, params: params.clone() }));
        if let Some(disguise) = self.disguise.take().filter(|_| self.symptom.breach.is_none()) {
            let plain = Request { method, params };
            self.symptom.breach = self.oracle.breach_between(disguise.law, &plain, &self.symptom);
        }
    }

    /// A text or an Object that is misjudged by itself is the fault, whatever request it came in.
    fn narrow(&mut self) {
        let whole = self.symptom.request.clone();
        if self.symptom.breach.is_some() || whole.method == "canonicalize" {
            return;
        }
        let mut parts =
            Vec::from_iter(whole.texts().map(|text| ("canonicalize", json!({"input": text}))));
        if whole.method == "replay" {
            let documents = Vec::from_iter(items(&whole.params["documents"]));
            parts.extend(
                whole
                    .texts()
                    .map(|text| ("verify", json!({"object": text, "documents": documents}))),
            );
        }
        let found = parts.into_iter().find_map(|(method, params)| {
            let symptom = self.symptom_of(Some(Request { method, params }))?;
            (symptom.adapter == self.symptom.adapter
                && symptom.reply.is_ok() == self.symptom.reply.is_ok())
            .then_some(symptom)
        });
        let Some(symptom) = found else { return };
        let Request { method, params } = symptom.request.clone();
        let parsed =
            symptom.request.texts().next().and_then(|text| strict::parse(text.as_ref()).ok());
        self.symptom = symptom;
        match parsed.filter(|_| method == "canonicalize") {
            Some(value) => self.prune(value, |it| {
                Some(Request { method, params: json!({"input": {"text": it.to_string()}}) })
            }),
            None => self.prune(params, |params| Some(Request { method, params: params.clone() })),
        };
    }

    fn prune(&mut self, input: Value, request_of: impl Fn(&Value) -> Option<Request>) -> Value {
        self.prune_from(input, |_, smaller| request_of(smaller))
    }

    /// Removes members and items until no one of them can go. Outer ones are tried first, and of
    /// those the last first, since what comes later in a story depends on what comes earlier.
    /// `request_of` is given the input before and after each cut.
    fn prune_from(
        &mut self,
        mut input: Value,
        request_of: impl Fn(&Value, &Value) -> Option<Request>,
    ) -> Value {
        let depth_of = |place: &String| place.matches('/').count();
        let (mut depth, mut has_shrunk) = (1, false);
        loop {
            let mut level = places(&input);
            level.retain(|place| depth_of(place) == depth);
            match (level.is_empty(), has_shrunk) {
                (true, false) => return input,
                (true, true) => (depth, has_shrunk) = (1, false),
                (false, _) => depth += 1,
            }
            for place in level.iter().rev() {
                let mut smaller = input.clone();
                if self.hangs_left > 0
                    && remove(&mut smaller, place).is_some()
                    && self.still_shows(request_of(&input, &smaller))
                {
                    (input, has_shrunk) = (smaller, true);
                }
            }
        }
    }

    fn still_shows(&mut self, request: Option<Request>) -> bool {
        let Some(symptom) = self.symptom_of(request).filter(|it| self.is_alike(it)) else {
            return false;
        };
        self.symptom = symptom;
        true
    }

    fn is_alike(&self, symptom: &Symptom) -> bool {
        symptom.signature == self.symptom.signature && symptom.adapter == self.symptom.adapter
    }

    fn symptom_of(&mut self, request: Option<Request>) -> Option<Symptom> {
        let mut request = request.filter(|_| self.hangs_left > 0)?;
        if let Some(disguise) = self.disguise {
            request = disguise.of(&request, &mut self.oracle.reference)?;
        }
        let symptom = self.oracle.put_if_declared(&request)?;
        match symptom.reply {
            Err(FaultKind::Stopped) => {
                self.hangs_left = 0;
                return None;
            }
            Err(FaultKind::TimedOut) => self.hangs_left -= 1,
            _ => {}
        }
        Some(symptom)
    }
}
