//! What a model needs to search on from where a scenario ends. It is no part of the stable API.

use std::collections::BTreeMap;

use anp_reference::{Did, Digest, Duration, History, Resumption, Rulebook, Verifier};
use serde_json::Value;

use super::Scenario;
use super::format::{Audience, Verb};
use super::mistake::Result;
use super::sign::Effort;
use crate::cast;

#[doc(hidden)]
pub struct Resumed {
    pub replayed: Resumption,
    pub objects: BTreeMap<Digest, Anchored>,
    /// Everyone whom the story names.
    pub actors: BTreeMap<Did, String>,
    /// The escrow that a step means if it names none.
    pub escrow: String,
    pub decimals: u8,
    /// How long after its last entry the story ends.
    pub lead: Duration,
}

#[doc(hidden)]
pub struct Anchored {
    pub step: usize,
    /// Its own verb, if that step is a play.
    pub part: Option<&'static str>,
    pub signers: Vec<String>,
    pub body: Value,
}

impl Scenario {
    #[doc(hidden)]
    pub fn resume(&self, rules: &Rulebook) -> Result<Resumed> {
        if self.to == Audience::Contract {
            return Err(self.mistake(&["to"], "a search needs the Thread as well as the contract"));
        }
        let told = self.told(Effort::Signed)?;
        let history =
            History::read(self.params(&told)?).map_err(|it| self.malformed(&told, &it))?;
        let mut objects = BTreeMap::new();
        for entry in told.entries.iter().rev() {
            let Some(made) = entry.object.and_then(|index| told.objects.get(index)) else {
                continue;
            };
            let act = self.steps.get(entry.step).and_then(|step| step.act.as_ref());
            let is_play = act.is_some_and(|act| act.verb == Verb::Play);
            let (part, signers) = (is_play.then(|| made.object_type.name()), made.signers.clone());
            objects.insert(
                made.hash,
                Anchored { step: entry.step, part, signers, body: made.body.clone() },
            );
        }
        let actor = |name: &String| Some((cast::did(name).parse().ok()?, name.clone()));
        Ok(Resumed {
            replayed: Verifier::with_rulebook(*rules).resume(&history),
            objects,
            actors: told.actors.iter().filter_map(actor).collect(),
            escrow: super::Signer::escrow_of(1),
            decimals: told.deal_in(1).decimals,
            lead: told.now() - told.entries.last().map_or(cast::start(), |entry| entry.time),
        })
    }

    /// What `always` states, by name.
    #[doc(hidden)]
    pub fn invariants(&self) -> &BTreeMap<String, String> {
        &self.always
    }
}
