//! Traces become cases: for every phase that a model reaches and every type of Object, a shortest
//! signed History that ends by anchoring such an Object in that phase.

use std::collections::{BTreeMap, BTreeSet};

use anp_reference::{ObjectType, Rulebook, State};
use anp_vectors::Case;
use anp_vectors::author::{Actor, Trace};

use crate::contracting::{Contracting, Table, Theme};
use crate::dispute::{Deal, Disputing};
use crate::quorum::Witnessing;
use crate::search::{Edge, Graph, Played, Scenario, replay};
use crate::{Clause, Twist};

/// A model whose stories can be signed and anchored.
pub(crate) trait Staged: Scenario {
    /// Who signs an act that the model does not play, and on which milestone.
    const BYSTANDERS: (&'static [Actor], Option<&'static str>);

    /// The name of the phase, and its state by the specification's name.
    fn phase(&self, world: &Self::World) -> (&'static str, Option<State>);
    /// The type of the Object that the move anchored in `world`, if any, and whether it counted.
    fn anchors(
        &self,
        world: &Self::World,
        played: Self::Move,
        seen: &Self::Seen,
    ) -> Option<(ObjectType, bool)>;
    /// What changes the phase in a move that anchors nothing.
    fn cause(played: Self::Move) -> &'static str;
    fn stage(&self, steps: &[Played<Self>]) -> Trace;
}

/// The derived cases, and what they cover.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Traces {
    /// At least one for each phase and each type, and two where the act can both count and not.
    pub cases: Vec<Case>,
    /// The phases that the models reach.
    #[doc(hidden)]
    pub phases: BTreeSet<&'static str>,
    /// Phases whose signed History replays to another state than the model's. There should be none.
    #[doc(hidden)]
    pub disagreements: Vec<&'static str>,
}

/// Generates the derived cases whose ids are `wanted`. An id is `trace/PHASE/TYPE/counted` or
/// `…/ignored`. They take the reference's word, so they never count toward a level.
pub fn traces(wanted: &dyn Fn(&str) -> bool) -> Traces {
    let (mut traces, (contracting, quorum, dispute)) = (Traces::default(), small_models());
    Survey::of(&contracting).derive(wanted, &mut traces);
    Survey::of(&quorum).derive(wanted, &mut traces);
    Survey::of(&dispute).derive(wanted, &mut traces);
    traces
}

/// Configurations that between them reach every phase.
pub(crate) fn small_models() -> (Vec<Contracting>, Vec<Witnessing>, Vec<Disputing>) {
    let rules = Rulebook::STANDARD;
    let tables = [Theme::Plain, Theme::Funding].map(|theme| Table { parties: 2, chain: 3, theme });
    let deals = [
        Deal::new(Clause::ArbiterAndAppeal, 1, &[Twist::Settle, Twist::Rescind]),
        Deal::new(Clause::Arbiter, 1, &[Twist::Raise, Twist::Rescind]),
        Deal::new(Clause::Pool, 1, &[Twist::Rescind]),
        Deal::new(Clause::SmallClaims, 1, &[Twist::Rescind]),
    ];
    (
        tables.map(|table| Contracting::new(table, rules)).into(),
        Witnessing::up_to(2, rules),
        deals.map(|deal| Disputing::new(deal, rules)).into(),
    )
}

/// What the graphs of a model's configurations show of its phases.
pub(crate) struct Survey<'a, S> {
    /// A shortest way to each phase.
    phases: BTreeMap<&'static str, Way<'a, S>>,
    /// A shortest way to anchor each type in each phase, so that it counts and so that it does not.
    acts: BTreeMap<(&'static str, ObjectType, bool), Way<'a, S>>,
    pub(crate) start: &'static str,
    /// What leads from one phase to another.
    pub(crate) arrows: BTreeMap<(&'static str, &'static str), BTreeSet<&'static str>>,
}

struct Way<'a, S> {
    model: &'a S,
    moves: Vec<usize>,
}

impl<'a, S: Staged> Survey<'a, S> {
    pub(crate) fn of(models: &'a [S]) -> Self {
        let (phases, acts, start, arrows) = Default::default();
        let mut survey = Self { phases, acts, start, arrows };
        models.iter().for_each(|model| survey.add(model));
        survey
    }

    fn add(&mut self, model: &'a S) {
        self.start = model.phase(&model.start()).0;
        let (mut phases, mut acts) = (BTreeMap::new(), BTreeMap::new());
        let observe = |Edge { from, to, played: index, before, after, seen, .. }: Edge<'_, S>| {
            let (Some(&played), (phase, _)) = (model.moves().get(index), model.phase(before))
            else {
                return;
            };
            let anchored = model.anchors(before, played, &seen);
            phases.entry(phase).or_insert(from);
            if let Some((kind, counted)) = anchored {
                acts.entry((phase, kind, counted)).or_insert((from, index));
            }
            if let Some((next, _)) =
                (to != from).then(|| model.phase(after)).filter(|(next, _)| *next != phase)
            {
                let cause = anchored.map_or_else(|| S::cause(played), |(kind, _)| kind.name());
                self.arrows.entry((phase, next)).or_default().insert(cause);
            }
        };
        let graph = Graph::explore(model, model.start(), model.moves(), |_| true, observe);

        fn keep_shorter<'a, K: Ord, S>(
            ways: &mut BTreeMap<K, Way<'a, S>>,
            key: K,
            way: Way<'a, S>,
        ) {
            if ways.get(&key).is_none_or(|known| way.moves.len() < known.moves.len()) {
                ways.insert(key, way);
            }
        }
        for (phase, world) in phases {
            keep_shorter(&mut self.phases, phase, Way { model, moves: graph.path(world) });
        }
        for (act, (world, last)) in acts {
            keep_shorter(
                &mut self.acts,
                act,
                Way { model, moves: [graph.path(world), vec![last]].concat() },
            );
        }
    }

    fn derive(&self, wanted: &dyn Fn(&str) -> bool, traces: &mut Traces) {
        let is_wanted = |phase, kind, counted| wanted(&Trace::id(phase, kind, counted));
        let played = self
            .acts
            .iter()
            .filter(|((phase, kind, counted), _)| is_wanted(*phase, *kind, *counted));
        let mut cases = Vec::from_iter(
            played.map(|(&(phase, kind, _), way)| way.staged().into_case(phase, kind)),
        );

        for (&phase, way) in &self.phases {
            traces.phases.insert(phase);
            let is_owed = |kind: &&ObjectType| {
                [true, false]
                    .iter()
                    .all(|counted| !self.acts.contains_key(&(phase, **kind, *counted)))
                    && [true, false].iter().any(|counted| is_wanted(phase, **kind, *counted))
            };
            let unplayed = Vec::from_iter(ObjectType::ALL.iter().filter(is_owed));
            if !unplayed.is_empty() && way.staged().state() != way.model.phase(&way.end()).1 {
                traces.disagreements.push(phase);
            }
            for &kind in unplayed {
                let (mut trace, (signers, milestone)) = (way.staged(), S::BYSTANDERS);
                trace.attempt(kind, signers, milestone);
                cases.push(trace.into_case(phase, kind));
            }
        }
        cases.retain(|case| wanted(&case.id));
        cases.sort_by(|a, b| a.id.cmp(&b.id));
        traces.cases.extend(cases);
    }
}

impl<S: Staged> Way<'_, S> {
    fn staged(&self) -> Trace {
        self.model.stage(&replay(self.model, &self.moves))
    }

    fn end(&self) -> S::World {
        replay(self.model, &self.moves).pop().map_or_else(|| self.model.start(), |last| last.after)
    }
}
