//! A Thread and its escrow, composed: the verifier and the contract see the same ledger, each by its
//! own rules (§6.2.1, §9.4, §10).

mod deal;
mod dues;
mod ghost;
mod invariants;
mod moves;
mod papers;
mod promises;
mod resume;
mod scenario;
mod script;
mod seen;
mod telling;
mod transaction;
mod view;
mod world;
mod writer;

use anp_reference::Rulebook;
use anp_reference::machine::deal::Event;

use crate::search::{Configuration, Played, Promise, Told};
pub(crate) use deal::Deal;
pub(crate) use invariants::Watching;
use moves::Move;
use papers::Papers;
use script::{Scribe, Script};
use seen::Seen;
use transaction::Transaction;
use world::World;

pub(crate) struct Disputing {
    /// `None` if the deal is a file's.
    deal: Option<Deal>,
    papers: Papers,
    rules: Rulebook,
    /// The rules whose records its stories send when they are written as scenarios.
    recording: Rulebook,
    start: World,
    moves: Vec<Move>,
    scripts: Vec<Script>,
}

impl Disputing {
    pub(crate) fn new(deal: Deal, rules: Rulebook) -> Self {
        let papers = deal.papers();
        let start = deal::open(&papers, &rules);
        Self::starting(Some(deal), papers, start, rules)
    }

    fn starting(deal: Option<Deal>, papers: Papers, start: World, rules: Rulebook) -> Self {
        let moves = Move::all(
            &papers,
            start.escrow().is_none() || start.thread().is_none_or(|it| it.execution().is_none()),
        );
        let scripts = moves
            .iter()
            .map(|played| Scribe { papers: &papers, rules: &rules }.script(*played))
            .collect();
        Self { deal, papers, rules, recording: rules, start, moves, scripts }
    }

    pub(crate) fn recording(self, recording: Rulebook) -> Self {
        Self { recording, ..self }
    }

    fn play_with_events(
        &self,
        before: &World,
        index: usize,
        after: &mut World,
        events: &mut Vec<Event>,
    ) -> Option<Seen> {
        let (played, script) = (*self.moves.get(index)?, self.scripts.get(index)?);
        if !self.is_tried(before, index) {
            return None;
        }
        Transaction::play((&self.papers, &self.rules), (played, script), (before, after), events)
    }
}

impl Configuration for Disputing {
    type World = World;
    type Move = Move;
    type Seen = Seen;

    const PROMISES: &'static [Promise<Self>] = promises::PROMISES;

    fn start(&self) -> World {
        self.start.clone()
    }

    fn moves(&self) -> &[Move] {
        &self.moves
    }

    fn play(&self, before: &World, index: usize, after: &mut World) -> Option<Seen> {
        self.play_with_events(before, index, after, &mut Vec::new())
    }

    fn is_tried(&self, world: &World, index: usize) -> bool {
        self.moves.get(index).is_some_and(|it| world.ghost.allows(&self.papers, &self.rules, *it))
    }

    fn refusal_mattered() -> Seen {
        Seen { refusal_mattered: true, ..Seen::default() }
    }

    fn parties(&self) -> Vec<String> {
        self.papers.parties().into_iter().map(|party| telling::name(self, party)).collect()
    }

    fn is_finished(world: &World) -> bool {
        world.held() == 0
    }

    fn aftermath(&self, party: usize, world: &World) -> Vec<Move> {
        telling::aftermath(self, party, world)
    }

    fn title(&self) -> String {
        self.deal.map_or("the file's deal".into(), |deal| deal.to_string())
    }

    fn opening(&self) -> String {
        telling::opening(self)
    }

    fn tell(&self, step: &Played<Self>) -> Told {
        telling::tell(self, step)
    }

    fn ending(&self, last: &Played<Self>) -> String {
        telling::ending(self, last)
    }
}
