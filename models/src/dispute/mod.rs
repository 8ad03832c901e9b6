//! A Thread and its escrow, composed: the verifier and the contract see the same ledger, each by its
//! own rules (§6.2.1, §9.4, §10).

mod ledger;
mod moves;
mod staging;

use anp_reference::Rulebook;
use anp_reference::machine::escrow::Escrow;
use anp_reference::machine::{Thread, Units};

use crate::search::{Promise, Scenario};
use moves::Move;

pub(crate) struct Disputing {
    pub(crate) rules: Rulebook,
}

/// The dispute clauses that are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Setup {
    Arbiter,
    ArbiterAndAppeal,
    PoolAndAppeal,
    SmallClaims,
}

/// The present is always the epoch: as time passes, every deadline is moved toward it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct World {
    setup: Setup,
    thread: Option<Thread>,
    escrow: Escrow,
    ghost: Ghost,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Ghost {
    /// All that went into the contract, less all that it says came out.
    net_deposits: i128,
    appeals: u8,
    payouts: u8,
    was_burned: bool,
    was_disputed_in_time: bool,
    paid_as_uncontested: bool,
    refusal_mattered: bool,
}

impl World {
    fn held(&self) -> Units {
        self.escrow.balance() + self.escrow.bonds.values().map(|bond| bond.amount).sum::<Units>()
    }
}

impl Scenario for Disputing {
    type World = World;
    type Move = Move;

    const BOUNDS: &'static str = "one milestone of 101 units; two parties and an outsider; a fixed arbiter with and \
        without appeal, a pool of two, and small claims; a fee above the bond; settle, rescind and slash at any time";

    const PROMISES: &'static [Promise<World>] = &[
        Promise {
            name: "money-is-conserved",
            section: "10.1",
            statement: "Every unit deposited is in the escrow, in a bond, paid out or burned.",
            is_kept: |world| u128::try_from(world.ghost.net_deposits) == Ok(world.held()),
            witness: "a bond is partly burned, and the contract ends empty",
            is_witness: |world| world.ghost.was_burned && world.held() == 0,
        },
        Promise {
            name: "at-most-one-appeal",
            section: "9.4",
            statement: "A dispute is appealed at most once.",
            is_kept: |world| world.ghost.appeals <= 1,
            witness: "an appealed dispute is paid out",
            is_witness: |world| world.ghost.appeals == 1 && world.ghost.payouts == 1,
        },
        Promise {
            name: "tranche-pays-once",
            section: "10.1",
            statement: "A tranche is paid out at most once.",
            is_kept: |world| world.ghost.payouts <= 1,
            witness: "the tranche is paid out",
            is_witness: |world| world.ghost.payouts == 1,
        },
        Promise {
            name: "timely-dispute-bars-uncontested-payout",
            section: "6.2.1",
            statement: "An assert that a party disputed in time, under bond, is never paid as uncontested.",
            is_kept: |world| !(world.ghost.was_disputed_in_time && world.ghost.paid_as_uncontested),
            witness: "an undisputed assert is paid as uncontested",
            is_witness: |world| world.ghost.paid_as_uncontested,
        },
        Promise {
            name: "refusal-changes-nothing",
            section: "10.1",
            statement: "A refused call leaves the contract, and an uncounted anchor the Thread, as it was.",
            is_kept: |world| !world.ghost.refusal_mattered,
            witness: "the tranche is frozen, so that most calls are refused",
            is_witness: |world| world.ghost.was_disputed_in_time && world.ghost.payouts == 0,
        },
    ];

    fn starts(&self) -> Vec<World> {
        let setups =
            [Setup::Arbiter, Setup::ArbiterAndAppeal, Setup::PoolAndAppeal, Setup::SmallClaims];
        setups.into_iter().filter_map(|setup| World::executed(setup, &self.rules)).collect()
    }

    fn opening(&self, world: &World) -> String {
        let clause = match world.setup {
            Setup::Arbiter => "before a fixed arbiter",
            Setup::ArbiterAndAppeal => "before a fixed arbiter, with appeal",
            Setup::PoolAndAppeal => "before an arbiter from a pool, with appeal",
            Setup::SmallClaims => "under small claims",
        };
        format!("the buyer has funded an escrow {clause}")
    }

    fn moves(&self, world: &World) -> Vec<Move> {
        Move::all(world.setup)
    }

    fn play(&self, world: &World, played: &Move) -> World {
        let mut next = world.clone();
        played.play(&mut next, &self.rules);
        next
    }
}
