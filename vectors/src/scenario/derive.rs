//! Scenarios that take the reference's word for what comes of them. They earn no level.

use anp_reference::{Replay, Rulebook};
use serde_json::Value;

use super::Scenario;
use super::expect::Money;
use super::format::{Ending, Expected, Several, Step, Sum, ThreadEnding, Verdict, WHOLE};
use super::mistake::{Mistake, Result};
use super::play::Report;
use super::sign::{Effort, Signer};
use crate::cast::thread_ref;

impl Scenario {
    /// The same story, which expects what the reference makes of it under the first of `rulebooks`.
    /// Where another makes something else of it, that is a further ending.
    #[doc(hidden)]
    pub fn derive_expectations(mut self, rulebooks: &[Rulebook]) -> Result<Self> {
        let Some(first) = rulebooks.first() else { return Ok(self) };
        self = self.under(first);
        self.derive_verdicts(first)?;

        let (mut endings, mut named) = (Vec::new(), Vec::new());
        for rules in rulebooks {
            let story = self.under(rules);
            let told = story.told(Effort::Signed)?;
            let report = story.answer(&told, story.params(&told)?, rules)?;
            let mut ending = ending(&told, &report);
            for (index, verdict) in verdicts(&told, &report) {
                let Some(step) = self.steps.get(index) else { continue };
                if verdict != (Verdict { counts: step.counts, accepted: step.accepted }).spelt_out()
                {
                    let name = step.name.clone().unwrap_or_else(|| format!("step-{}", index + 1));
                    ending.steps.insert(name.clone(), verdict.for_step(step.accepted.is_some()));
                    named.push((index, name));
                }
            }
            if !endings.contains(&ending) {
                endings.push(ending);
            }
        }
        for (index, name) in named {
            if let Some(step) = self.steps.get_mut(index) {
                step.name = Some(name);
            }
        }
        self.ends = Several(endings);
        Ok(self)
    }

    /// Whether its last step is expected to count.
    #[doc(hidden)]
    pub fn last_step_counts(&self) -> bool {
        self.steps.last().is_some_and(|step| step.counts != Some(Expected::Is(false)))
    }

    /// Says of each step whether it counts. Later steps are linked by that, so it may take a round
    /// for each step to come to rest.
    fn derive_verdicts(&mut self, rules: &Rulebook) -> Result<()> {
        for _ in 0..=self.steps.len() {
            let told = self.told(Effort::Signed)?;
            let verdicts = verdicts(&told, &self.answer(&told, self.params(&told)?, rules)?);
            if !self.state(verdicts) {
                return Ok(());
            }
        }
        Err(Mistake::new("its verdicts do not come to rest"))
    }

    /// Says of each step whether it counts in a rehearsal under `rules`, so that signing it links
    /// each Object to the true head. Gives whether that changed anything.
    #[doc(hidden)]
    pub fn link_by_rehearsal(&mut self, rules: &Rulebook) -> Result<bool> {
        let told = self.told(Effort::Rehearsal)?;
        let mut verdicts = verdicts(&told, &self.answer(&told, self.params(&told)?, rules)?);
        // A rehearsal checks no key and no link, so one that is given by hand is taken to be wrong.
        let is_suspect = |step: &Step| {
            !step.keys.is_empty()
                || step.extends.is_some()
                || step.object.0.contains_key("sequence")
        };
        for (index, verdict) in &mut verdicts {
            if self.steps.get(*index).is_some_and(is_suspect) {
                verdict.counts = Some(Expected::Is(false));
            }
        }
        Ok(self.state(verdicts))
    }

    /// How many entries do not count in a rehearsal, though they are not the last of their step.
    pub(crate) fn unstated_refusals(&self, rules: &Rulebook) -> Result<usize> {
        let told = self.told(Effort::Rehearsal)?;
        let verdicts = entry_verdicts(&told, &self.answer(&told, self.params(&told)?, rules)?);
        let pairs = verdicts.iter().zip(verdicts.iter().skip(1));
        let unstated = pairs.filter(|((step, verdict), (next_step, _))| {
            step == next_step && verdict.counts == Some(Expected::Is(false))
        });
        Ok(unstated.count())
    }

    /// Gives whether that changed anything.
    fn state(&mut self, verdicts: Vec<(usize, Verdict)>) -> bool {
        let mut has_changed = false;
        for (index, verdict) in verdicts {
            let Some(step) = self.steps.get_mut(index) else { continue };
            let counts = verdict.counts.filter(|counts| *counts != Expected::Is(true));
            has_changed |= (step.counts, step.accepted) != (counts, verdict.accepted);
            (step.counts, step.accepted) = (counts, verdict.accepted);
        }
        has_changed
    }
}

impl Verdict {
    fn spelt_out(self) -> Self {
        Self { counts: self.counts.or(Some(Expected::Is(true))), ..self }
    }

    /// In place of a step's own verdict, which may have said that its call is accepted.
    fn for_step(self, overrides_accepted: bool) -> Self {
        let accepted = self.accepted.or(self.counts.filter(|_| overrides_accepted));
        Self { accepted, ..self }
    }
}

/// Each step that adds an entry, with the verdict on its last.
fn verdicts(told: &Signer<'_>, report: &Report) -> Vec<(usize, Verdict)> {
    let mut verdicts = entry_verdicts(told, report);
    verdicts.reverse();
    verdicts.dedup_by_key(|(step, _)| *step);
    verdicts
}

/// Each entry's step and verdict. `accepted` is there only if the contract took a call whose anchor
/// did not count.
fn entry_verdicts(told: &Signer<'_>, report: &Report) -> Vec<(usize, Verdict)> {
    let verdict = |counts: bool, accepted: Option<bool>| Verdict {
        counts: Some(Expected::Is(counts)),
        accepted: accepted.filter(|accepted| *accepted != counts).map(Expected::Is),
    };
    match report {
        Report::Replay(replay) => {
            let entries = told.entries.iter().zip(&replay.entries);
            entries.map(|(entry, it)| (entry.step, verdict(it.counted, it.accepted))).collect()
        }
        Report::Settlement(report) => {
            let calls = told.entries.iter().filter(|entry| entry.json.get("call").is_some());
            calls
                .zip(&report.calls)
                .map(|(entry, it)| (entry.step, verdict(it.accepted, None)))
                .collect()
        }
    }
}

fn ending(told: &Signer<'_>, report: &Report) -> Ending {
    let mut ending = Ending::default();
    if let Report::Replay(replay) = report {
        let numbers =
            std::collections::BTreeSet::from_iter(told.objects.iter().map(|it| it.thread));
        for number in numbers {
            match (number, thread_ending(replay, number)) {
                (1, Some(thread)) => ending.first_thread = thread,
                (_, Some(thread)) => drop(ending.threads.insert(number.to_string(), thread)),
                (_, None) => {}
            }
        }
    }
    if told.entries.iter().any(|entry| entry.json.get("call").is_some()) {
        let result = report.to_json();
        let balances = result.get("balances").and_then(Value::as_array).into_iter().flatten();
        let sums = balances.map(|balance| Money(told).name_and_units(balance));
        let sums: Option<_> =
            sums.map(|held| held.map(|(name, units)| (name, Sum::Units(units)))).collect();
        ending.balances = sums.map(|sums| Several(vec![sums]));
    }
    ending
}

fn thread_ending(replay: &Replay, number: u16) -> Option<ThreadEnding> {
    let thread = replay.threads.iter().find(|thread| thread.thread_ref == thread_ref(number))?;
    let tranches =
        thread.tranches.iter().map(|it| (it.milestone.clone().unwrap_or(WHOLE.into()), it.state));
    Some(ThreadEnding {
        state: Some(Several(vec![thread.state])),
        binding: thread.binding,
        tranches: (!thread.tranches.is_empty()).then(|| tranches.collect()),
        ..ThreadEnding::default()
    })
}
