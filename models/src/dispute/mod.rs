//! A Thread and its escrow, composed: the verifier and the contract see the same ledger, each by its
//! own rules (§6.2.1, §9.4, §10).

mod deal;
mod ghost;
mod ledger;
mod moves;
mod promises;
mod scenario;
mod telling;

use anp_reference::Rulebook;
use anp_reference::machine::escrow::Escrow;
use anp_reference::machine::{Basis, Thread};

use crate::search::{Configuration, Deed, Played, Promise};
pub(crate) use deal::Deal;
use deal::{PARTIES, Papers};
use ghost::Ghost;
use ledger::Transaction;
use moves::Move;

pub(crate) struct Disputing {
    deal: Deal,
    rules: Rulebook,
    papers: Papers,
    moves: Vec<Move>,
}

/// The present is always the epoch: as time passes, every deadline is moved toward it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct World {
    ghost: Ghost,
    thread: Option<Thread>,
    escrow: Option<Escrow>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Seen {
    /// The contract took the move's call.
    accepted: bool,
    /// The Thread counted its Object.
    counted: bool,
    paid_on: Option<Basis>,

    money_went_astray: bool,
    paid_twice: bool,
    paid_without_basis: bool,
    paid_over_dispute: bool,
    appealed_again: bool,
    unbonded_mattered: bool,
    outsider_mattered: bool,
    refusal_mattered: bool,
}

impl Disputing {
    pub(crate) fn new(deal: Deal, rules: Rulebook) -> Self {
        let papers = Papers::of(deal);
        Self { moves: Move::all(deal, &papers), deal, rules, papers }
    }
}

impl Configuration for Disputing {
    type World = World;
    type Move = Move;
    type Seen = Seen;

    const PROMISES: &'static [Promise<Self>] = promises::PROMISES;
    const PARTIES: &'static [&'static str] = &["the buyer", "the seller"];

    fn start(&self) -> World {
        ledger::open(self)
    }

    fn moves(&self) -> &[Move] {
        &self.moves
    }

    fn play(&self, before: &World, played: Move, after: &mut World) -> Option<Seen> {
        if !before.ghost.allows(self.deal, played) {
            return None;
        }
        let mut seen = Transaction::new(self, after).make(before, played);
        // A dispute, a ruling or an appeal was made in time whether or not anyone took it.
        if seen.is_some()
            || matches!(
                played,
                Move::Dispute { .. } | Move::Rule { flaw: Some(_), .. } | Move::Appeal { .. }
            )
        {
            let mut noted = seen.unwrap_or_default();
            after.ghost.note(self.deal, played, &mut noted);
            seen = (seen.is_some() || after.ghost != before.ghost).then_some(noted);
        }
        seen
    }

    fn is_made_by(&self, party: usize, played: Move) -> bool {
        PARTIES.get(party).is_some_and(|party| played.is_open_to(*party))
    }

    /// Getting money out of the contract behind the Thread's back is no way to finish.
    fn is_fair(played: Move, seen: &Seen) -> bool {
        seen.counted || played.object_type().is_none()
    }

    fn aftermath(&self, party: usize, world: &World) -> Vec<Move> {
        PARTIES.get(party).map(|party| telling::aftermath(self, *party, world)).unwrap_or_default()
    }

    fn opening(&self) -> String {
        telling::opening(self.deal)
    }

    fn tell(&self, step: &Played<Self>) -> Deed {
        telling::deed(self, step)
    }

    fn ending(&self, last: &Played<Self>) -> String {
        telling::ending(self, last)
    }
}
