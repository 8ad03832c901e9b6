//! A search of the author's own deal, from where its scenario ends.

use std::sync::Arc;

use anp_reference::Rulebook;
use anp_vectors::{Mistake, Scenario};

use crate::bounds::{Bounds, Model};
use crate::dispute::{Disputing, Watching};
use crate::outline::Outline;
use crate::quorum::Witnessing;
use crate::search::{self, Configuration, ModelReport, Played, PropertyReport, Story};

/// What [`inquire`] found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Answer {
    /// One for the scenario's escrow, and one for its quorums, where it has them.
    pub models: Vec<ModelReport>,
    /// Each violated property's name, with the scenario that goes on to violate it.
    pub counterexamples: Vec<(&'static str, Scenario)>,
}

/// Searches on from where `scenario` ends, under its own terms. Its `always` invariants are checked
/// beside the models' properties. Of the `bounds`, only the twists, liveness and the limit apply.
///
/// ```
/// use anp_models::{Bounds, inquire};
///
/// let scenario = "
/// format: 1
/// steps:
///   - play: asserted
/// always:
///   nothing-is-burned: burned == 0
///   seller-is-never-paid: paid.seller == 0
/// "
/// .parse()?;
/// let answer = inquire(&scenario, Default::default(), &Bounds::default(), &|_| {})?;
/// assert!(answer.counterexamples.iter().any(|(name, _)| *name == "seller-is-never-paid"));
/// # Ok::<(), anp_vectors::Mistake>(())
/// ```
///
/// # Errors
///
/// If an invariant is amiss, or the scenario has something that no model can honour.
pub fn inquire(
    scenario: &Scenario,
    rules: Rulebook,
    bounds: &Bounds,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Answer, Mistake> {
    let scenario = &scenario.under(&rules);
    let (resumed, bounds) = (scenario.resume(&rules)?, &Bounds { shard: (1, 1), ..bounds.clone() });
    let (quorums, deal) = (
        Witnessing::resume(scenario, &resumed, rules)?,
        Disputing::resume(scenario, &rules, bounds)?,
    );
    let mut inquiry = Inquiry { scenario, rules, bounds, progress, answer: Answer::default() };

    if let Some((model, description)) = deal {
        let model = Arc::new(model);
        let invariants = Watching::all(scenario, &model)?;
        let outline = |_: &_, steps: &[_]| model.outline_after(scenario, &resumed, steps);
        inquiry.search((Model::Dispute, description), std::slice::from_ref(&model), outline);
        for invariant in invariants {
            inquiry.watch(&Arc::new(invariant), |steps| {
                model.outline_after(scenario, &resumed, steps)
            })?;
        }
    } else if !scenario.invariants().is_empty() {
        return Err(scenario.mistake(
            &["always"],
            "invariants are about an escrow, and no agreement here has one",
        ));
    }
    if !quorums.is_empty() {
        let description = Vec::from_iter(quorums.iter().map(|it| it.opening())).join("\n");
        let outline =
            |model: &Witnessing, steps: &[_]| model.outline_after(scenario, &resumed, steps);
        inquiry.search((Model::Quorum, description), &quorums, outline);
    }
    if inquiry.answer.models.is_empty() {
        let message = "there is nothing to search: its steps reach no terms with an escrow or a quorum, and no attestation with one";
        return Err(scenario.mistake(&["steps"], message));
    }
    Ok(inquiry.answer)
}

struct Inquiry<'a> {
    scenario: &'a Scenario,
    rules: Rulebook,
    bounds: &'a Bounds,
    progress: &'a (dyn Fn(u64) + Sync),
    answer: Answer,
}

impl Inquiry<'_> {
    /// A property whose witness cannot be reached from here is left out, and named.
    fn search<S: Configuration>(
        &mut self,
        (model, description): (Model, String),
        configurations: &[Arc<S>],
        outline: impl Fn(&S, &[Played<S>]) -> Outline,
    ) {
        let (mut report, trails) =
            search::check((model.name(), description), configurations, self.bounds, self.progress);
        for (name, (number, trail)) in trails {
            if let Some(configuration) = configurations.get(number) {
                self.keep(name, &outline(configuration, &trail.played(&**configuration)));
            }
        }
        let is_idle = |it: &mut PropertyReport| {
            report.complete && !it.witnessed && it.counterexample.is_none()
        };
        let idle = Vec::from_iter(report.properties.extract_if(.., is_idle).map(|it| it.name));
        if !idle.is_empty() {
            report.bounds += &format!("\nnot put to the test from here: {}", idle.join(", "));
        }
        self.answer.models.push(report);
    }

    fn watch(
        &mut self,
        invariant: &Arc<Watching>,
        outline: impl Fn(&[Played<Disputing>]) -> Outline,
    ) -> Result<(), Mistake> {
        let (trail, complete) =
            search::shortest_trail(invariant, Watching::PROMISE, self.bounds.max_states);
        let (name, deal) = (invariant.name, &*invariant.deal);
        if let Some(trail) = &trail {
            invariant.require_no_error(self.scenario, trail)?;
            self.keep(name, &outline(&trail.played(deal)));
        }
        let Some(report) = self.answer.models.last_mut() else { return Ok(()) };
        if report.properties.iter().any(|it| it.name == name) {
            return Err(self
                .scenario
                .mistake(&["always", name], "a built-in property has this name"));
        }
        report.complete &= complete;
        report.properties.push(PropertyReport {
            name,
            section: "",
            statement: invariant.expression,
            holds: complete && trail.is_none(),
            witness: "",
            witnessed: true,
            violated_in: Vec::from_iter(trail.iter().map(|_| deal.title())),
            counterexample: trail.map(|trail| Story::of(deal, &trail)),
        });
        Ok(())
    }

    fn keep(&mut self, name: &'static str, outline: &Outline) {
        let scenario =
            outline.finish(&format!("A shortest way on to violate {name}."), &[self.rules]);
        self.answer.counterexamples.extend(scenario.map(|scenario| (name, scenario)));
    }
}
