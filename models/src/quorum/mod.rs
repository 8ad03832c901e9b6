//! Witnessing an attestation (§8.3, §8.7).

mod resume;
mod scenario;

use std::collections::BTreeMap;
use std::sync::Arc;

use anp_reference::machine::deal::{Actor, Name, ObjectRef};
use anp_reference::machine::thread::{
    Act, Attestation, Body, Facts, Invited, Quorum, Signatory, Statement,
};
use anp_reference::machine::{Anchor, Entry, Ledger};
use anp_reference::{Digest, Duration, Rulebook, State, Time};

use crate::search::{self, Configuration, Played, Promise, named};

const UNINVITED: Actor = Actor(u32::MAX - 2);
const NOTARY: Actor = Actor(u32::MAX - 1);
const ATTESTATION: ObjectRef = ObjectRef(0);
const THREAD: Name = Name(0);
const WINDOW: Duration = Duration::hours(2);

/// One attestation, which `m` of `n` must witness.
pub(crate) struct Witnessing {
    m: u8,
    n: u8,
    window: Duration,
    /// What has happened before the search begins.
    earlier: Vec<Move>,
    /// The witnesses' names, and then the notary's and an uninvited one's, if a file has given them.
    names: Vec<String>,
    /// The attestation of the file's that it goes on from.
    resumes: Option<Digest>,
    rules: Rulebook,
    moves: Vec<Move>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct World {
    ghost: Ghost,
    ledger: Ledger,
    /// What the reference answers to a criterion that asks for this quorum.
    meets_criterion: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Ghost {
    needed: usize,
    /// Whether each invited witness concurred, by its first vote in time.
    votes: BTreeMap<Actor, bool>,
    window_has_closed: bool,
    notary_revoked: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Seen {
    counted: bool,
    idle_act_mattered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Vote { by: Actor, concurs: bool },
    Revoke { by: Actor },
    CloseWindow,
}

impl World {
    fn attestation(&self) -> Option<&Attestation> {
        self.ledger.thread(THREAD)?.attestation(ATTESTATION)
    }

    fn state(&self) -> Option<State> {
        self.attestation().map(Attestation::state)
    }
}

impl Ghost {
    fn has_quorum(&self) -> bool {
        self.votes.values().filter(|concurs| **concurs).count() >= self.needed
    }

    fn has_failed(&self) -> bool {
        self.window_has_closed && !self.has_quorum()
    }
}

impl Configuration for Witnessing {
    type World = World;
    type Move = Move;
    type Seen = Seen;

    const PROMISES: &'static [Promise<Self>] = &[
        Promise {
            name: named!("witnessed-exactly-by-quorum"),
            section: "8.3",
            statement: "It is WITNESSED exactly when m distinct invited witnesses concurred in time, and m is more than one.",
            is_kept: |world, _| {
                world.ghost.notary_revoked
                    || (world.state() == Some(State::Witnessed))
                        == (world.ghost.has_quorum() && world.ghost.needed > 1)
            },
            role: None,
            witness: "a quorum concurs over a dissent",
            is_witness: |world, _| {
                world.state() == Some(State::Witnessed)
                    && world.ghost.votes.values().any(|concurs| !concurs)
            },
        },
        Promise {
            name: named!("failed-quorum-satisfies-no-criterion"),
            section: "8.3",
            statement: "Once its window closes short of m, it meets no criterion that asks for the quorum.",
            is_kept: |world, _| !(world.ghost.has_failed() && world.meets_criterion),
            role: None,
            witness: "a quorum fails although a witness concurred",
            is_witness: |world, _| {
                world.ghost.has_failed() && world.ghost.votes.values().any(|concurs| *concurs)
            },
        },
        Promise {
            name: named!("revoked-is-final"),
            section: "8.7",
            statement: "It is REVOKED exactly when its notary has revoked it, and then for good.",
            is_kept: |world, _| {
                (world.state() == Some(State::Revoked)) == world.ghost.notary_revoked
            },
            role: None,
            witness: "a witnessed attestation is revoked",
            is_witness: |world, _| {
                world.state() == Some(State::Revoked) && world.ghost.has_quorum()
            },
        },
        Promise {
            name: named!("outsiders-and-repeats-change-nothing"),
            section: "8.3",
            statement: "An uninvited, second or late vote changes nothing.",
            is_kept: |_, seen| !seen.idle_act_mattered,
            role: None,
            witness: "the window closes short of a quorum",
            is_witness: |world, _| world.ghost.has_failed(),
        },
    ];

    fn start(&self) -> World {
        let invited = Invited::These((0..self.n.into()).map(Actor).collect());
        let quorum = Some(Quorum { invited, m: self.m.into(), window: self.window });
        let ghost = Ghost { needed: self.m.into(), ..Ghost::default() };
        let mut world = World { ghost, ledger: Ledger::default(), meets_criterion: false };
        self.anchor(
            &mut world,
            NOTARY,
            Body::Attest(Arc::new(Statement { quorum, ..Statement::default() })),
        );
        self.earlier
            .iter()
            .fold(world, |world, played| self.after(&world, self.index_of(*played)).0)
    }

    fn moves(&self) -> &[Move] {
        &self.moves
    }

    fn play(&self, before: &World, index: usize, after: &mut World) -> Option<Seen> {
        let mut seen = Seen::default();
        match *self.moves.get(index)? {
            Move::CloseWindow => after.ghost.window_has_closed = true,
            Move::Revoke { by } => {
                seen.counted = self.anchor(after, by, Body::Revoke { target: ATTESTATION });
                after.ghost.notary_revoked |= by == NOTARY;
            }
            Move::Vote { by, concurs } => {
                seen.counted =
                    self.anchor(after, by, Body::Witness { target: ATTESTATION, concurs });
                let ghost = &mut after.ghost;
                let is_idle = by.0 >= self.n.into()
                    || ghost.window_has_closed
                    || ghost.notary_revoked
                    || ghost.votes.contains_key(&by);
                if !is_idle {
                    ghost.votes.insert(by, concurs);
                }
                seen.idle_act_mattered = is_idle && after.ledger != before.ledger;
            }
        }
        Some(seen)
    }

    fn opening(&self) -> String {
        format!("a notary anchors an attestation that {} of {} must witness", self.m, self.n)
    }

    fn tell(&self, Played { played, seen, .. }: &Played<Self>) -> search::Told {
        let (by, action) = match *played {
            Move::Vote { by, concurs } => (by, if concurs { "concurs" } else { "dissents" }),
            Move::Revoke { by } => (by, "revokes"),
            Move::CloseWindow => {
                return search::Told::after(
                    self.window.whole_seconds(),
                    "the witness window closes",
                );
            }
        };
        let actor = match by {
            NOTARY => "the notary".into(),
            UNINVITED => "someone uninvited".into(),
            _ if !self.names.is_empty() => self.name(by),
            Actor(index) => format!("witness {}", index + 1),
        };
        search::Told::by(
            actor,
            format!("{action}{}", if seen.counted { "" } else { "; it does not count" }),
        )
    }

    fn ending(&self, Played { after, .. }: &Played<Self>) -> String {
        let state = after.state().map(|state| state.to_string()).unwrap_or_default();
        format!(
            "the attestation is {state}, and {} a criterion that asks for its quorum",
            if after.meets_criterion { "meets" } else { "fails" }
        )
    }
}

impl Witnessing {
    /// Every `m` of `n` up to this many witnesses, the largest first.
    pub(crate) fn up_to(witnesses: u8, rules: Rulebook) -> Vec<Self> {
        let new = |(m, n)| Self::new(m, n, WINDOW, rules);
        (1..=witnesses).flat_map(|n| (1..=n).map(move |m| (m, n))).rev().map(new).collect()
    }

    pub(crate) fn new(m: u8, n: u8, window: Duration, rules: Rulebook) -> Self {
        let voters = (0..n.into()).map(Actor).chain([UNINVITED, NOTARY]);
        let votes = voters.flat_map(|by| [true, false].map(|concurs| Move::Vote { by, concurs }));
        let revokes = [NOTARY, Actor(0), UNINVITED].map(|by| Move::Revoke { by });
        let moves = votes.chain(revokes).chain([Move::CloseWindow]).collect();
        Self { m, n, window, earlier: Vec::new(), names: Vec::new(), resumes: None, rules, moves }
    }

    /// A late act is anchored at the very instant that the window closes.
    fn anchor(&self, world: &mut World, by: Actor, body: Body) -> bool {
        let now =
            if world.ghost.window_has_closed { Time::EPOCH + self.window } else { Time::EPOCH };
        let act = Act {
            object: ATTESTATION,
            previous: None,
            signers: vec![Signatory::for_itself(by)],
            body,
        };
        let anchor = Anchor { thread: THREAD, ruling: None, act: Some((act, Facts::IN_ORDER)) };
        let outcome =
            world.ledger.step(Entry::Anchor(&anchor, None), now, &self.rules, &mut Vec::new());
        world.meets_criterion =
            world.attestation().is_some_and(|found| found.meets_quorum(&self.rules));
        outcome.act == Some(Ok(()))
    }
}
