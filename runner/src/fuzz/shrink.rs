//! Taking out of an input all that its symptom can do without.

use anp_vectors::generate::{Request, Script, places, remove};
use serde_json::Value;

use super::laws::Disguise;
use super::oracle::{Oracle, Probe, Symptom};
use super::steering::Trial;
use crate::adapter::FaultKind;

/// Each smaller input that still hangs costs a whole time-out.
const MAX_HANGS: usize = 12;

/// The symptom of the smallest input that has one like it, and whether nothing more can be removed.
pub(super) fn shrink(oracle: &mut Oracle<'_>, trial: &Trial, symptom: Symptom) -> (Symptom, bool) {
    let Trial { script, probe, .. } = trial;
    let mut shrinker =
        Shrinker { oracle, symptom, disguise: probe.disguise, hangs_left: MAX_HANGS };

    // First the script, which is signed and linked anew each time, and then the request as it is sent.
    let staged =
        |source: &Value| Script { subject: script.subject, source: source.clone() }.stage();
    let Request { method, params } = staged(&shrinker.prune(script.source.clone(), staged));
    let params = match shrinker.symptom.broken_law {
        Some(_) => params,
        None => {
            shrinker.disguise = None;
            shrinker.symptom.request.params.clone()
        }
    };
    shrinker.prune(params, |params| Request { method, params: params.clone() });
    (shrinker.symptom, shrinker.hangs_left > 0)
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
    fn prune(&mut self, mut input: Value, request_of: impl Fn(&Value) -> Request) -> Value {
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

    fn still_shows(&mut self, request: Request) -> bool {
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
