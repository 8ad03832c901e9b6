//! Traces become cases: for every phase that a model reaches and every type of Object, a shortest
//! signed History that ends by anchoring such an Object in that phase.

use std::collections::{BTreeMap, BTreeSet};

use anp_reference::machine::Thread;
use anp_reference::{ObjectType, Rulebook, State};
use anp_vectors::Case;
use anp_vectors::author::{Actor, Trace};

use crate::search::Scenario;
use crate::tree::{Edge, Tree};
use crate::{contracting, dispute, quorum};

/// A model whose stories can be signed and anchored.
pub(crate) trait Staged: Scenario {
    /// Who signs an act that the model does not play, and on which milestone.
    const BYSTANDERS: (&'static [Actor], Option<&'static str>);

    /// The name of the phase, and its state by the specification's name.
    fn phase(&self, world: &Self::World) -> (&'static str, Option<State>);
    fn thread(world: &Self::World) -> Option<&Thread>;
    fn object_type(world: &Self::World, played: &Self::Move) -> Option<ObjectType>;
    fn stage(&self, start: &Self::World, steps: &[Step<'_, Self>]) -> Trace;
}

/// One move, the world that it was played in, and whether the model's Thread took notice.
pub(crate) struct Step<'a, S: Scenario> {
    pub(crate) before: &'a S::World,
    pub(crate) played: &'a S::Move,
    pub(crate) changed_thread: bool,
}

/// The derived cases, and what they cover.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Traces {
    /// At least one for each phase and each type, and two where the act can both count and not.
    pub cases: Vec<Case>,
    /// The phases that the models reach.
    pub phases: BTreeSet<&'static str>,
    /// Phases whose signed History replays to another state than the model's. There should be none.
    pub disagreements: Vec<&'static str>,
}

/// Generates the derived cases. They take the reference's word, so they never count toward a level.
pub fn traces() -> Traces {
    let (mut traces, rules) = (Traces::default(), Rulebook::STANDARD);
    derive(&contracting::Contracting::new(rules), &mut traces);
    derive(&quorum::Witnessing { rules }, &mut traces);
    derive(&dispute::Disputing { rules }, &mut traces);
    traces
}

impl<S: Staged> Edge<'_, S> {
    fn changed_thread(&self) -> bool {
        S::thread(self.before) != S::thread(self.after)
    }
}

fn derive<S: Staged>(model: &S, traces: &mut Traces) {
    let (mut phases, mut transitions) = (BTreeMap::new(), BTreeMap::new());
    let (mut tree, mut index) = (Tree::new(model), 0);
    while let Some((phase, state)) = tree.world(index).map(|world| model.phase(world)) {
        phases.entry(phase).or_insert((index, state));
        tree.expand(index, |edge| {
            if let Some(kind) = S::object_type(edge.before, edge.played) {
                transitions
                    .entry((phase, kind, edge.changed_thread()))
                    .or_insert_with(|| (index, edge.played.clone()));
            }
        });
        index += 1;
    }

    let mut cases = BTreeMap::new();
    let mut add = |case: Case| _ = cases.entry(case.id.clone()).or_insert(case);
    for (&(phase, kind, changed_thread), (index, played)) in &transitions {
        add(stage(model, &tree, *index, Some((played, changed_thread))).into_case(phase, kind));
    }
    for (&phase, &(index, state)) in &phases {
        traces.phases.insert(phase);
        traces
            .disagreements
            .extend((stage(model, &tree, index, None).state() != state).then_some(phase));
        let is_played = |kind| {
            [true, false].iter().any(|changed| transitions.contains_key(&(phase, kind, *changed)))
        };
        for &kind in ObjectType::ALL.iter().filter(|kind| !is_played(**kind)) {
            let (mut trace, (signers, milestone)) =
                (stage(model, &tree, index, None), S::BYSTANDERS);
            trace.attempt(kind, signers, milestone);
            add(trace.into_case(phase, kind));
        }
    }
    traces.cases.extend(cases.into_values());
}

/// The story that leads to the world at `index`, and then any `last` move.
fn stage<S: Staged>(
    model: &S,
    tree: &Tree<'_, S>,
    index: usize,
    last: Option<(&S::Move, bool)>,
) -> Trace {
    let Some((world, (start, edges))) = tree.world(index).zip(tree.path(index)) else {
        return Trace::default();
    };
    let way = edges.iter().map(|edge| Step {
        before: edge.before,
        played: edge.played,
        changed_thread: edge.changed_thread(),
    });
    let last = last.map(|(played, changed_thread)| Step { before: world, played, changed_thread });
    model.stage(start, &Vec::from_iter(way.chain(last)))
}
