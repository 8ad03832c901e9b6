//! Choosing the next input: the likeliest to make the reference do something new.
//!
//! Only the reference's behaviour steers, and it is learnt from between batches. So a run's input
//! depends on the seed, its number and the adapter's hello, and on nothing that threads could race for.

use std::collections::{BTreeMap, BTreeSet};
use std::iter;

use anp_reference::Rulebook;
use anp_vectors::generate::{Dice, Repertoire, Script, Subject};
use anyhow::ensure;
use fastrand::Rng;

use super::features::{self, Feature};
use super::laws::Disguise;
use super::oracle::Probe;

/// How many runs are made on the same knowledge.
pub(super) const BATCH: usize = 64;

/// How many scripts are rehearsed for one run.
const AUDITIONS: usize = 6;
/// A script that reaches something seen fewer times than this is kept for mutation.
const RARE: u64 = 3;
const ENTROPY_BYTES: usize = 4096;

/// Each subject, and its share of the runs.
const SHARES: [(Subject, usize); 4] =
    [(Subject::History, 11), (Subject::Calls, 4), (Subject::Object, 4), (Subject::Text, 2)];

pub(super) struct Steering {
    seed: u64,
    repertoire: Repertoire,
    subjects: Vec<Subject>,
    /// How many runs have reached each feature.
    reached: BTreeMap<Feature, u64>,
    corpus: BTreeMap<Subject, Vec<Script>>,
}

/// One run's input.
pub(super) struct Trial {
    pub(super) number: u64,
    pub(super) script: Script,
    pub(super) probe: Probe,
    features: BTreeSet<Feature>,
}

impl Steering {
    pub(super) fn new(seed: u64, repertoire: Repertoire) -> anyhow::Result<Self> {
        let shares = SHARES.into_iter().filter(|(subject, _)| subject.is_within(&repertoire));
        let subjects: Vec<_> =
            shares.flat_map(|(subject, share)| iter::repeat_n(subject, share)).collect();
        ensure!(
            !subjects.is_empty(),
            "nothing to fuzz: the adapter's hello declares neither canonicalization nor settlement, \
             nor envelope, contracting or notarization in an ML-DSA suite"
        );
        Ok(Self { seed, repertoire, subjects, reached: BTreeMap::new(), corpus: BTreeMap::new() })
    }

    /// The input of run `number`.
    pub(super) fn trial(&self, number: u64) -> Trial {
        // Each is scrambled first, so that neighbouring seeds do not share their runs.
        let scrambled = |value| Rng::with_seed(value).u64(..);
        let rng = &mut Rng::with_seed(scrambled(scrambled(self.seed) ^ number));
        loop {
            let subject = rng.choice(&self.subjects).copied().unwrap_or(Subject::Text);
            let script = self.audition(subject, rng);
            if let Some(request) = script.stage()
                && self.repertoire.covers(&request.needs())
                && let Some((answer, features)) = features::observe(&request, Rulebook::STANDARD)
            {
                let probe = Probe { request, answer, disguise: Disguise::sometimes(rng) };
                return Trial { number, script, probe, features };
            }
        }
    }

    /// The script that promises most. Some runs take the first that comes, since a wrong sum or
    /// state shows best in a story that nothing is refused in.
    fn audition(&self, subject: Subject, rng: &mut Rng) -> Script {
        let first = self.candidate(subject, rng);
        if subject == Subject::Text || rng.usize(..4) == 0 {
            return first;
        }
        let others = (1..AUDITIONS).map(|_| self.candidate(subject, rng));
        let rated = others.chain([first.clone()]).map(|script| (self.promise(&script), script));
        rated.max_by_key(|(promise, _)| *promise).map_or(first, |(_, script)| script)
    }

    fn candidate(&self, subject: Subject, rng: &mut Rng) -> Script {
        let mut entropy = [0; ENTROPY_BYTES];
        rng.fill(&mut entropy);
        let dice = &mut Dice::new(&entropy);
        let parent =
            self.corpus.get(&subject).filter(|_| dice.one_in(4)).and_then(|kept| dice.among(kept));
        let (mut script, mutations) = match parent {
            Some(parent) => (parent.clone(), dice.pick([1, 1, 2])),
            None => (Script::generate(subject, &self.repertoire, dice), dice.pick([0, 0, 1, 2])),
        };
        (0..mutations).for_each(|_| script.mutate(dice));
        script
    }

    /// Each feature that a rehearsal reaches weighs more, the less often it has been seen.
    fn promise(&self, script: &Script) -> u64 {
        let rules = Script::rehearsal_rules(Rulebook::STANDARD);
        let observed = script.rehearse().and_then(|request| features::observe(&request, rules));
        let weight = |feature| {
            let seen = self.reached.get(&feature).unwrap_or(&0) + 1;
            (1 << 40) / seen / seen
        };
        observed.into_iter().flat_map(|(_, features)| features).map(weight).sum()
    }

    pub(super) fn learn(&mut self, trial: &Trial) {
        let mut is_rare = false;
        for feature in &trial.features {
            let seen = self.reached.entry(feature.clone()).or_default();
            is_rare |= *seen < RARE;
            *seen += 1;
        }
        if is_rare {
            self.corpus.entry(trial.script.subject).or_default().push(trial.script.clone());
        }
    }

    /// How many rules and how many transitions the runs so far have reached.
    pub(super) fn reach(&self) -> (usize, usize) {
        let count =
            |is_wanted: fn(&&Feature) -> bool| self.reached.keys().filter(is_wanted).count();
        (
            count(|feature| matches!(feature, Feature::Rule(_))),
            count(|feature| matches!(feature, Feature::Transition(_))),
        )
    }
}
