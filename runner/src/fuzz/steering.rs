//! Choosing the next input: a new one, or a sequel to one that showed a landmark drawn at random.
//!
//! Only the reference's behaviour steers, and it is learnt from between batches. So a run's input
//! depends on the seed, its number and the adapter's hello, and on nothing that threads could race for.

use std::collections::{BTreeMap, HashSet};
use std::iter;
use std::sync::Arc;

use anp_reference::Rule;
use anp_vectors::generate::{Dice, Repertoire, Request, Script, Subject, items};
use anyhow::ensure;
use fastrand::Rng;
use serde_json::Value;

use super::disguise::Disguise;
use super::landmarks::Landmarks;
use super::reference::{AnyRule, Reference};

/// How many runs are made on the same knowledge.
pub(super) const BATCH: usize = 64;

const ENTROPY_BYTES: usize = 4096;

/// Each subject, and its share of the runs.
const SHARES: [(Subject, usize); 7] = [
    (Subject::History, 12),
    (Subject::Calls, 9),
    (Subject::Object, 10),
    (Subject::Text, 6),
    (Subject::Reputation, 2),
    (Subject::Negotiation, 2),
    (Subject::Signing, 1),
];

pub(super) struct Steering {
    seed: u64,
    repertoire: Repertoire,
    subjects: Vec<Subject>,
    rules: HashSet<AnyRule>,
    transitions: HashSet<u64>,
    pairs: HashSet<[u64; 2]>,
    /// For each subject and landmark, where a sequel can start from.
    openings: BTreeMap<Subject, BTreeMap<u64, Opening>>,
}

/// The latest script to show a landmark beside one that it was not yet seen with, or to be new and show it.
struct Opening {
    script: Arc<Script>,
    /// The kind of step that showed it.
    kind: Option<String>,
}

/// One run's input, and the reference's answer to it.
pub(super) struct Trial {
    pub(super) number: u64,
    pub(super) script: Script,
    pub(super) disguise: Option<Disguise>,
    pub(super) request: Request,
    pub(super) answer: Value,
    is_sequel: bool,
    landmarks: Landmarks,
}

impl Steering {
    pub(super) fn new(seed: u64, repertoire: Repertoire) -> anyhow::Result<Self> {
        let shares = SHARES.into_iter().filter(|(subject, _)| subject.is_within(&repertoire));
        let subjects: Vec<_> =
            shares.flat_map(|(subject, share)| iter::repeat_n(subject, share)).collect();
        ensure!(
            !subjects.is_empty(),
            "nothing to fuzz: no capability is declared, or none but those that need an ML-DSA suite \
             or another capability"
        );
        let (rules, transitions, pairs, openings) = Default::default();
        Ok(Self { seed, repertoire, subjects, rules, transitions, pairs, openings })
    }

    /// The input of run `number`.
    pub(super) fn trial(&self, number: u64, reference: &mut Reference) -> Trial {
        // Each is scrambled first, so that neighbouring seeds do not share their runs.
        let scrambled = |value| Rng::with_seed(value).u64(..);
        let rng = &mut Rng::with_seed(scrambled(scrambled(self.seed) ^ number));
        let subject = rng.choice(&self.subjects).copied().unwrap_or(Subject::Text);
        loop {
            if let Some(trial) = self.attempt(number, subject, rng, reference) {
                return trial;
            }
        }
    }

    /// `None` if the script that comes up makes no request that the adapter can be asked.
    fn attempt(
        &self,
        number: u64,
        subject: Subject,
        rng: &mut Rng,
        reference: &mut Reference,
    ) -> Option<Trial> {
        let mut entropy = [0; ENTROPY_BYTES];
        rng.fill(&mut entropy);
        let dice = &mut Dice::new(&entropy);
        // A sequel costs half as much. But Histories differ in so many ways that they need more new ones.
        let is_new = dice.one_in(if subject == Subject::History { 2 } else { 5 });
        let parent = if is_new { None } else { self.opening(subject, dice) };
        let script = match parent {
            Some(Opening { script, kind }) => {
                let verb = kind.as_deref().and_then(|kind| kind.split(' ').next());
                script.sequel(verb, &self.repertoire, dice)
            }
            None => self.new_script(subject, dice, reference)?,
        };

        let mut request = script.stage()?;
        let mut disguise = Disguise::sometimes(rng);
        match disguise.and_then(|disguise| disguise.of(&request, reference)) {
            Some(disguised) => request = disguised,
            None => disguise = None,
        }
        if !self.repertoire.admits(&request) {
            return None;
        }
        let (answer, mut landmarks) = reference.observe(&request, script.has_sound_signatures())?;
        landmarks.note_setting(&script.source);
        Some(Trial {
            number,
            script,
            disguise,
            request,
            answer,
            is_sequel: parent.is_some(),
            landmarks,
        })
    }

    /// Every landmark is as likely as any other, however rare it is. But transitions are where a story
    /// goes deep, and they get half of the draws to themselves.
    fn opening(&self, subject: Subject, dice: &mut Dice<'_>) -> Option<&Opening> {
        let mut openings = Vec::from_iter(self.openings.get(&subject)?);
        if subject == Subject::History && dice.one_in(2) {
            openings.retain(|(landmark, _)| self.transitions.contains(landmark));
        }
        dice.among(&openings).map(|(_, opening)| *opening)
    }

    fn new_script(
        &self,
        subject: Subject,
        dice: &mut Dice<'_>,
        reference: &Reference,
    ) -> Option<Script> {
        let mut script = Script::generate(subject, &self.repertoire, dice);
        if !script.is_story() {
            if subject != Subject::Object && dice.one_in(3) {
                script.mutate(dice);
            }
            return Some(script);
        }
        if dice.one_in(6) {
            script.mutate(dice);
        }
        let script = script.linked(reference.rules())?.cut_where_it_derails();
        match dice.pick([None, Some(8), Some(3)]) {
            Some(odds) => script.varied(odds, dice).or(Some(script)),
            None => Some(script),
        }
    }

    pub(super) fn learn(&mut self, trial: &Trial) {
        self.rules.extend(&trial.landmarks.rules);
        self.transitions.extend(&trial.landmarks.transitions);
        let script = trial.can_have_a_sequel().then(|| Arc::new(trial.script.clone()));
        let landmarks = &trial.landmarks.all;
        let mut newly_paired = HashSet::<u64>::new();
        for one in landmarks.keys() {
            for other in landmarks.range(one..).skip(1).map(|(other, _)| other) {
                if self.pairs.insert([*one, *other]) {
                    newly_paired.extend([one, other]);
                }
            }
        }
        let Some(script) = script else { return };
        let openings = self.openings.entry(script.subject).or_default();
        for (landmark, kind) in
            landmarks.iter().filter(|(it, _)| !trial.is_sequel || newly_paired.contains(*it))
        {
            openings.insert(*landmark, Opening { script: script.clone(), kind: kind.clone() });
        }
    }

    /// How many rules, transitions and pairs of landmarks the runs so far have reached.
    pub(super) fn reach(&self) -> [usize; 3] {
        [self.rules.len(), self.transitions.len(), self.pairs.len()]
    }
}

impl Trial {
    fn can_have_a_sequel(&self) -> bool {
        let reports = || items(&self.answer["entries"]).chain(items(&self.answer["calls"]));
        let is_stale = |report: &&Value| report["reason"] == Rule::ChainCurrentHead.id();
        // A sequel takes its last step to count. If that does not, it has got nowhere new.
        let has_gone_on = || reports().next_back().is_some_and(|last| last["reason"].is_null());
        match self.script.subject {
            Subject::Object => !self.is_sequel && self.answer["verdict"] == "accept",
            Subject::History | Subject::Calls => {
                reports().filter(is_stale).count() < 2 && (!self.is_sequel || has_gone_on())
            }
            _ => false,
        }
    }
}
