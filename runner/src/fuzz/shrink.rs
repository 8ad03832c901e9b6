//! Taking out of an input all that its symptom can do without.

use anp_vectors::generate::{Request, Script, places, remove};
use serde_json::{Value, json};

use super::laws::Disguise;
use super::oracle::{Oracle, Probe, Symptom};
use super::steering::Trial;
use crate::adapter::FaultKind;

/// Each smaller input that still hangs costs a whole time-out.
const MAX_HANGS: usize = 12;

/// Each `play`, and how many steps it may stand for, the longest first.
const PLAYS: [(&str, usize); 5] =
    [("disputed", 8), ("asserted", 7), ("executed", 7), ("executed", 6), ("agreed", 3)];

pub(super) struct Shrunk {
    /// The smallest script that has a symptom like the first.
    pub(super) script: Script,
    /// That of the smallest request, which no script may make.
    pub(super) symptom: Symptom,
    /// Whether nothing more can be removed.
    pub(super) is_complete: bool,
}

pub(super) fn shrink(oracle: &mut Oracle<'_>, trial: &Trial, symptom: Symptom) -> Shrunk {
    let Trial { script, probe, .. } = trial;
    let mut shrinker =
        Shrinker { oracle, symptom, disguise: probe.disguise, hangs_left: MAX_HANGS };

    // First the script, which is signed and linked anew each time, and then the request as it is sent.
    let script_of = |source: &Value| Script { subject: script.subject, source: source.clone() };
    let staged = |source: &Value| script_of(source).stage();
    let mut source = shrinker.prune(script.source.clone(), staged);
    let mut abridgements = PLAYS.iter().filter_map(|play| abridged(&source, *play));
    if let Some(shorter) = abridgements.find(|source| shrinker.still_shows(staged(source))) {
        source = shorter;
    }
    let Request { method, params } = match (shrinker.symptom.broken_law, staged(&source)) {
        (Some(_), Some(undisguised)) => undisguised,
        _ => {
            shrinker.disguise = None;
            shrinker.symptom.request.clone()
        }
    };
    shrinker.prune(params, |params| Some(Request { method, params: params.clone() }));
    let is_complete = shrinker.hangs_left > 0;
    Shrunk { script: script_of(&source), symptom: shrinker.symptom, is_complete }
}

/// A story with a `play` in place of its first steps, if they start as a play does and more follow.
fn abridged(source: &Value, (play, length): (&str, usize)) -> Option<Value> {
    let steps = source["steps"].as_array().filter(|steps| steps.len() > length)?;
    steps[0].get("offer")?;
    let mut shorter = source.clone();
    shorter["steps"] = [&[json!({"play": play})], &steps[length..]].concat().into();
    Some(shorter)
}

struct Shrinker<'s, 'a> {
    oracle: &'s mut Oracle<'a>,
    symptom: Symptom,
    disguise: Option<Disguise>,
    hangs_left: usize,
}

impl Shrinker<'_, '_> {
    /// Removes members and items until no one of them can go. Outer ones are tried first, and of
    /// those the last first, since what comes later in a story depends on what comes earlier.
    fn prune(&mut self, mut input: Value, request_of: impl Fn(&Value) -> Option<Request>) -> Value {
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
                    && self.still_shows(request_of(&smaller))
                {
                    (input, has_shrunk) = (smaller, true);
                }
            }
        }
    }

    fn still_shows(&mut self, request: Option<Request>) -> bool {
        let Some(request) = request.filter(|_| self.hangs_left > 0) else { return false };
        let Some(answer) = self.oracle.answer_if_declared(&request) else { return false };
        let Some(symptom) =
            self.oracle.examine(&Probe { request, answer, disguise: self.disguise })
        else {
            return false;
        };
        match symptom.reply {
            Err(FaultKind::Stopped) => self.hangs_left = 0,
            Err(FaultKind::TimedOut) => self.hangs_left -= 1,
            _ => {}
        }
        let is_alike =
            symptom.signature == self.symptom.signature && symptom.reply != Err(FaultKind::Stopped);
        if is_alike {
            self.symptom = symptom;
        }
        is_alike
    }
}
