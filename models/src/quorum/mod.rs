//! Witnessing an attestation (§8.3, §8.7).

mod staging;

use std::collections::BTreeMap;
use std::{fmt, sync::Arc};

use anp_reference::machine::{
    Act, Actor, Deed, Facts, Invited, Machine, ObjectRef, Quorum, Signatory, Statement, Thread,
    admit,
};
use anp_reference::{Duration, Rulebook, State, Time};

use crate::search::{Promise, Scenario};

const MAX_INVITED: u32 = 5;
const UNINVITED: Actor = Actor(MAX_INVITED);
const NOTARY: Actor = Actor(MAX_INVITED + 1);
const ATTESTATION: ObjectRef = ObjectRef(0);
const WINDOW: Duration = Duration::hours(2);

pub(crate) struct Witnessing {
    pub(crate) rules: Rulebook,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct World {
    m: u32,
    n: u32,
    thread: Option<Thread>,
    ghost: Ghost,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Ghost {
    /// Whether each invited witness concurred, by its first vote in time.
    votes: BTreeMap<Actor, bool>,
    window_has_closed: bool,
    notary_revoked: bool,
    idle_act_mattered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Vote { by: Actor, concurs: bool },
    Revoke { by: Actor },
    CloseWindow,
}

impl World {
    fn state(&self) -> Option<State> {
        let Machine::Notarization(notarization) = &self.thread.as_ref()?.machine else {
            return None;
        };
        notarization.attestations.get(&ATTESTATION).map(|attestation| attestation.state())
    }

    fn concurred(&self) -> u32 {
        self.ghost.votes.values().filter(|concurs| **concurs).count() as u32
    }
}

impl Scenario for Witnessing {
    type World = World;
    type Move = Move;

    const BOUNDS: &'static str = "every m of n up to n = 5; any number of late, double, dissenting and uninvited votes; revokes";

    const PROMISES: &'static [Promise<World>] = &[
        Promise {
            name: "witnessed-exactly-by-quorum",
            section: "8.3",
            statement: "It is WITNESSED exactly when m distinct invited witnesses concurred in time.",
            is_kept: |world| {
                world.ghost.notary_revoked
                    || (world.state() == Some(State::Witnessed)) == (world.concurred() >= world.m)
            },
            witness: "four of five concur over one dissent",
            is_witness: |world| {
                (world.m, world.ghost.votes.len(), world.concurred(), world.state())
                    == (4, 5, 4, Some(State::Witnessed))
            },
        },
        Promise {
            name: "revoked-is-final",
            section: "8.7",
            statement: "It is REVOKED exactly when its notary has revoked it, and then for good.",
            is_kept: |world| (world.state() == Some(State::Revoked)) == world.ghost.notary_revoked,
            witness: "a witnessed attestation is revoked",
            is_witness: |world| {
                world.state() == Some(State::Revoked) && world.concurred() >= world.m
            },
        },
        Promise {
            name: "outsiders-and-repeats-change-nothing",
            section: "8.3",
            statement: "An uninvited, second or late vote changes nothing.",
            is_kept: |world| !world.ghost.idle_act_mattered,
            witness: "the window closes one concurrence short",
            is_witness: |world| {
                world.ghost.window_has_closed && world.m > 1 && world.concurred() + 1 == world.m
            },
        },
    ];

    fn starts(&self) -> Vec<World> {
        let start = |(m, n): (u32, u32)| {
            let quorum = Quorum {
                invited: Invited::These((0..n).map(Actor).collect()),
                m: m as usize,
                window: WINDOW,
            };
            let deed =
                Deed::Attest(Arc::new(Statement { quorum: Some(quorum), ..Statement::default() }));
            let mut world = World { m, n, thread: None, ghost: Ghost::default() };
            self.anchor(&mut world, NOTARY, ATTESTATION, deed);
            world
        };
        (1..=MAX_INVITED).flat_map(|n| (1..=n).map(move |m| (m, n))).map(start).collect()
    }

    fn opening(&self, World { m, n, .. }: &World) -> String {
        format!("a notary anchors an attestation that {m} of {n} must witness")
    }

    fn moves(&self, world: &World) -> Vec<Move> {
        let voters = (0..world.n).map(Actor).chain([UNINVITED, NOTARY]);
        let votes = voters.flat_map(|by| [true, false].map(|concurs| Move::Vote { by, concurs }));
        votes
            .chain([NOTARY, Actor(0), UNINVITED].map(|by| Move::Revoke { by }))
            .chain([Move::CloseWindow])
            .collect()
    }

    fn play(&self, world: &World, played: &Move) -> World {
        let mut next = world.clone();
        match *played {
            Move::CloseWindow => next.ghost.window_has_closed = true,
            Move::Revoke { by } => {
                self.anchor(&mut next, by, ObjectRef(1), Deed::Revoke { target: ATTESTATION });
                next.ghost.notary_revoked |= by == NOTARY;
            }
            Move::Vote { by, concurs } => {
                self.anchor(
                    &mut next,
                    by,
                    ObjectRef(1),
                    Deed::Witness { target: ATTESTATION, concurs },
                );
                let ghost = &mut next.ghost;
                if by.0 < world.n
                    && !ghost.window_has_closed
                    && !ghost.notary_revoked
                    && !ghost.votes.contains_key(&by)
                {
                    ghost.votes.insert(by, concurs);
                } else {
                    ghost.idle_act_mattered |= next.thread != world.thread;
                }
            }
        }
        next
    }
}

impl Witnessing {
    /// A late act is anchored at the very instant that the window closes.
    fn anchor(&self, world: &mut World, by: Actor, object: ObjectRef, deed: Deed) {
        let now = if world.ghost.window_has_closed { Time::EPOCH + WINDOW } else { Time::EPOCH };
        let act = Act { object, previous: None, signers: vec![Signatory::for_itself(by)], deed };
        // The properties look at what became of the Thread, not at what the reference answered.
        let _ = admit(&mut world.thread, &act, &Facts::IN_ORDER, now, &self.rules);
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |actor| match actor {
            NOTARY => "the notary".into(),
            UNINVITED => "someone uninvited".into(),
            Actor(index) => format!("witness {}", index + 1),
        };
        match *self {
            Self::Vote { by, concurs } => {
                write!(f, "{} {}", name(by), if concurs { "concurs" } else { "dissents" })
            }
            Self::Revoke { by } => write!(f, "{} revokes", name(by)),
            Self::CloseWindow => f.write_str("the witness window closes"),
        }
    }
}
