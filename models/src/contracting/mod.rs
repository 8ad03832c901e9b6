//! Negotiating, with an Agent, its Principal and an outsider (§5.3, §6.1, §7.4).

mod staging;

use std::collections::{BTreeMap, BTreeSet};
use std::{fmt, sync::Arc};

use anp_reference::machine::{
    Act, Actor, Deed, Facts, Mandate, Name, ObjectRef, Phase, Pillar, Reading, Signatory, Standing,
    StatusHistory, Terms, Thread, admit,
};
use anp_reference::{Amount, Duration, Money, ObjectType, Rulebook, Time};

use crate::search::{Promise, Scenario};

const AGENT: Actor = Actor(0);
const OUTSIDER: Actor = Actor(3);
const PRINCIPAL: Actor = Actor(4);
const NAMES: [&str; 5] =
    ["the buyer's agent", "the seller", "the carrier", "an outsider", "the agent's principal"];

const MAX_CHAIN: usize = 4;
const THRESHOLD: u128 = 1000;

pub(crate) struct Contracting {
    rules: Rulebook,
    /// The Agent's mandate, before and after its Principal has published a revocation.
    mandates: [Arc<[Arc<Mandate>]>; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct World {
    parties: u32,
    thread: Option<Thread>,
    ghost: Ghost,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Ghost {
    /// For each chain Object that counted, whether its terms reach the threshold. Its index names it.
    chain: Vec<bool>,
    /// Who has anchored a signature on the terms of which Object, counted or not. Only the newest
    /// terms, and those in force, are remembered.
    signed: BTreeSet<(ObjectRef, Actor)>,
    was_bound: bool,
    all_rescinded: bool,
    is_revoked: bool,
    outsider_mattered: bool,
    stale_object_mattered: bool,
    later_revocation_mattered: bool,
    revoked_agent_mattered: bool,
    refusal_mattered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Propose {
        by: Actor,
        high: bool,
        stale: bool,
    },
    Terminate {
        by: Actor,
        stale: bool,
    },
    Accept {
        by: Actor,
        terms: ObjectRef,
        again: bool,
    },
    Approve {
        by: Actor,
        terms: ObjectRef,
    },
    /// A memorandum if nothing has counted yet, and otherwise an amend.
    CoSign {
        by_all: bool,
        high: bool,
        stale: bool,
    },
    Rescind {
        by_all: bool,
    },
    Revoke,
}

impl World {
    /// The terms that the reference says bind.
    fn binding_terms(&self) -> Option<ObjectRef> {
        let contract = self.thread.as_ref()?.contract()?;
        matches!(contract.phase, Phase::Bound(_)).then_some(contract.terms_object)
    }

    fn is_bound_high(&self) -> bool {
        self.binding_terms()
            .is_some_and(|ObjectRef(index)| self.ghost.chain.get(index as usize) == Some(&true))
    }

    fn has_signed(&self, actor: Actor) -> bool {
        self.binding_terms().is_some_and(|terms| self.ghost.signed.contains(&(terms, actor)))
    }
}

impl Scenario for Contracting {
    type World = World;
    type Move = Move;

    const BOUNDS: &'static str = "2 and 3 parties, one an Agent; its Principal and an outsider; 4 chain Objects, \
        each below or at the threshold, on the head or a stale one; one revocation";

    const PROMISES: &'static [Promise<World>] = &[
        Promise {
            name: "bound-only-by-own-assent",
            section: "7.4",
            statement: "Nobody is bound without their own assent to the same terms.",
            is_kept: |world| {
                world.binding_terms().is_none()
                    || (0..world.parties).all(|party| world.has_signed(Actor(party)))
            },
            witness: "three parties are bound by terms that replaced others",
            is_witness: |world| world.parties == 3 && world.binding_terms() > Some(ObjectRef(0)),
        },
        Promise {
            name: "no-one-sided-exit",
            section: "7.4",
            statement: "Once the parties are bound, only all of them together can end it.",
            is_kept: |world| {
                !world.ghost.was_bound
                    || world.ghost.all_rescinded
                    || world.binding_terms().is_some()
            },
            witness: "bound parties leave together",
            is_witness: |world| world.ghost.was_bound && world.binding_terms().is_none(),
        },
        Promise {
            name: "outsiders-and-repeats-change-nothing",
            section: "6.1",
            statement: "An outsider's Object, or one anchored again, changes nothing.",
            is_kept: |world| !world.ghost.outsider_mattered,
            witness: "there is an open negotiation, with an accept to repeat",
            is_witness: |world| !world.ghost.was_bound && !world.ghost.signed.is_empty(),
        },
        Promise {
            name: "first-anchored-wins-a-fork",
            section: "7.4",
            statement: "An Object that names a head which has since moved changes nothing.",
            is_kept: |world| !world.ghost.stale_object_mattered,
            witness: "the head has moved",
            is_witness: |world| world.ghost.chain.len() > 1,
        },
        Promise {
            name: "threshold-needs-the-principal",
            section: "5.3",
            statement: "Nothing at or above the threshold binds without the Principal's approve.",
            is_kept: |world| !world.is_bound_high() || world.has_signed(PRINCIPAL),
            witness: "terms at the threshold bind",
            is_witness: World::is_bound_high,
        },
        Promise {
            name: "revocation-is-never-retroactive",
            section: "5.3",
            statement: "A revocation never undoes what was anchored before it.",
            is_kept: |world| !world.ghost.later_revocation_mattered,
            witness: "an agreement outlives the mandate",
            is_witness: |world| world.ghost.is_revoked && world.binding_terms().is_some(),
        },
        Promise {
            name: "revoked-agent-changes-nothing",
            section: "5.3",
            statement: "Nothing that an Agent anchors after its revocation counts.",
            is_kept: |world| !world.ghost.revoked_agent_mattered,
            witness: "the mandate is revoked in mid-negotiation",
            is_witness: |world| {
                world.ghost.is_revoked && world.thread.is_some() && !world.ghost.was_bound
            },
        },
        Promise {
            name: "refusal-changes-nothing",
            section: "6.1",
            statement: "An anchor that does not count leaves the Thread as it was.",
            is_kept: |world| !world.ghost.refusal_mattered,
            witness: "the parties are bound, so that most acts are refused",
            is_witness: |world| world.binding_terms().is_some(),
        },
    ];

    fn starts(&self) -> Vec<World> {
        [2, 3].map(|parties| World { parties, thread: None, ghost: Ghost::default() }).into()
    }

    fn opening(&self, world: &World) -> String {
        format!("{} parties begin a Thread", world.parties)
    }

    fn moves(&self, world: &World) -> Vec<Move> {
        let length = world.ghost.chain.len();
        let writers = || (0..world.parties).map(Actor).chain([OUTSIDER]);
        let mut moves = vec![Move::Revoke];
        for terms in (0..length as u32).map(ObjectRef) {
            moves.extend(writers().map(|by| Move::Accept { by, terms, again: false }));
            let repeatable = writers().filter(|by| world.ghost.signed.contains(&(terms, *by)));
            moves.extend(repeatable.map(|by| Move::Accept { by, terms, again: true }));
            moves.extend([PRINCIPAL, AGENT, OUTSIDER].map(|by| Move::Approve { by, terms }));
        }
        for stale in
            [false, true].into_iter().filter(|stale| length < MAX_CHAIN && (!stale || length > 0))
        {
            for high in [false, true] {
                moves.extend(writers().map(|by| Move::Propose { by, high, stale }));
                moves.extend([true, false].map(|by_all| Move::CoSign { by_all, high, stale }));
            }
            moves.extend(writers().map(|by| Move::Terminate { by, stale }));
        }
        moves.extend(
            [true, false]
                .map(|by_all| Move::Rescind { by_all })
                .into_iter()
                .filter(|_| length < MAX_CHAIN),
        );
        moves
    }

    fn play(&self, world: &World, played: &Move) -> World {
        let mut next = world.clone();
        let Some((signers, deed)) = script(world, *played) else {
            next.ghost.is_revoked = true;
            return next;
        };
        let ghost = &mut next.ghost;
        let (object, newest) = (
            ObjectRef(ghost.chain.len() as u32),
            ghost.chain.len().checked_sub(1).map(|index| ObjectRef(index as u32)),
        );
        let is_stale = match *played {
            Move::Propose { stale, .. }
            | Move::Terminate { stale, .. }
            | Move::CoSign { stale, .. } => stale,
            Move::Accept { terms, .. } => Some(terms) != newest,
            _ => false,
        };
        let previous =
            newest.and_then(|ObjectRef(index)| index.checked_sub(is_stale.into())).map(ObjectRef);
        let is_repeat = matches!(played, Move::Accept { again: true, .. });

        // The revocation is dated one hour in, and whatever precedes it is anchored at the start.
        let now = Time::EPOCH + Duration::hours(ghost.is_revoked.into());
        let replayed = |mandate: &Arc<[Arc<Mandate>]>| {
            let signatory = |&id: &Actor| Signatory {
                id,
                chain: if id == AGENT { mandate.clone() } else { Arc::default() },
            };
            let act = Act {
                object,
                previous,
                signers: signers.iter().map(signatory).collect(),
                deed: deed.clone(),
            };
            let mut thread = world.thread.clone();
            let counted = admit(
                &mut thread,
                &act,
                &Facts { is_new: !is_repeat, ..Facts::IN_ORDER },
                now,
                &self.rules,
            )
            .is_ok();
            // Replay shows a Thread its escrow after every act, and these terms have none.
            thread.iter_mut().for_each(|thread| thread.observe(Name(0), None, &self.rules));
            (counted, thread)
        };
        let [unrevoked, revoked] = &self.mandates;
        let (counted, thread) = replayed(if ghost.is_revoked { revoked } else { unrevoked });
        let (changed, by_agent) = (thread != world.thread, signers.contains(&AGENT));

        ghost.outsider_mattered |= changed && (is_repeat || signers == [OUTSIDER]);
        ghost.stale_object_mattered |= changed && is_stale;
        ghost.later_revocation_mattered |=
            by_agent && !ghost.is_revoked && replayed(revoked).1 != thread;
        ghost.revoked_agent_mattered |= by_agent && ghost.is_revoked && counted;
        ghost.refusal_mattered |= changed && !counted;
        match *played {
            Move::Accept { by, terms, .. } | Move::Approve { by: by @ PRINCIPAL, terms }
                if by != OUTSIDER && Some(terms) == newest =>
            {
                ghost.signed.insert((terms, by));
            }
            Move::CoSign { .. } if counted => {
                ghost.signed.extend(signers.iter().map(|signer| (object, *signer)))
            }
            Move::Rescind { by_all } => ghost.all_rescinded |= by_all && counted,
            _ => {}
        }
        if counted && deed.target().is_none() {
            ghost.chain.push(matches!(
                played,
                Move::Propose { high: true, .. } | Move::CoSign { high: true, .. }
            ));
        }

        next.thread = thread;
        let (in_force, length) = (next.binding_terms(), next.ghost.chain.len() as u32);
        next.ghost.was_bound |= in_force.is_some();
        next.ghost.signed.retain(|(terms, _)| terms.0 + 1 == length || Some(*terms) == in_force);
        next
    }
}

impl Contracting {
    pub(crate) fn new(rules: Rulebook) -> Self {
        let reading = |hours, standing| Reading {
            from: Time::EPOCH + Duration::hours(hours),
            until: None,
            standing,
        };
        let mandate = |readings| {
            Arc::from([Arc::new(Mandate {
                issuer: PRINCIPAL,
                scope: [Pillar::Contracting].into(),
                actions: ObjectType::ALL.iter().copied().collect(),
                counterparties: None,
                max_value: euros(5 * THRESHOLD),
                escalation_threshold: euros(THRESHOLD),
                per_scope: BTreeMap::new(),
                rates: None,
                not_before: Time::EPOCH,
                expires: Time::EPOCH + Duration::hours(2),
                status: StatusHistory::new(readings),
            })])
        };
        let good = reading(0, Standing::Good);
        Self {
            rules,
            mandates: [mandate(vec![good]), mandate(vec![good, reading(1, Standing::Revoked)])],
        }
    }
}

/// Who signs, and what. A revocation is no act in the Thread.
fn script(world: &World, played: Move) -> Option<(Vec<Actor>, Deed)> {
    let terms = |high: bool| {
        let worth = vec![euros(THRESHOLD - u128::from(!high))];
        Arc::new(Terms {
            parties: (0..world.parties).map(Actor).collect(),
            worth,
            ..Terms::default()
        })
    };
    let cosigners = |by_all: bool| (0..world.parties - u32::from(!by_all)).map(Actor).collect();
    let is_first = world.thread.is_none();
    Some(match played {
        Move::Propose { by, high, .. } if is_first => (vec![by], Deed::Offer(terms(high))),
        Move::Propose { by, high, .. } => (vec![by], Deed::CounterOffer(terms(high))),
        Move::CoSign { by_all, high, .. } if is_first => {
            (cosigners(by_all), Deed::Memorandum(terms(high)))
        }
        Move::CoSign { by_all, high, .. } => (cosigners(by_all), Deed::Amend(terms(high))),
        Move::Terminate { by, .. } => (vec![by], Deed::Terminate),
        Move::Accept { by, terms, .. } => (vec![by], Deed::Accept { target: terms }),
        Move::Approve { by, terms } => (vec![by], Deed::Approve { target: terms }),
        Move::Rescind { by_all } => (cosigners(by_all), Deed::Rescind(None)),
        Move::Revoke => return None,
    })
}

fn euros(amount: u128) -> Money {
    Money::new(Amount::from_units(amount, 0), "EUR")
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |Actor(index)| NAMES.get(index as usize).copied().unwrap_or_default();
        let value = |high| if high { "at the threshold" } else { "below the threshold" };
        let head = |stale| if stale { ", against a head that has since moved" } else { "" };
        let all = |by_all| if by_all { "all parties" } else { "all parties but one" };
        match *self {
            Self::Propose { by, high, stale } => {
                write!(f, "{} proposes terms {}{}", name(by), value(high), head(stale))
            }
            Self::Terminate { by, stale } => write!(f, "{} terminates{}", name(by), head(stale)),
            Self::Accept { by, terms, again: false } => {
                write!(f, "{} accepts the terms at sequence {}", name(by), terms.0)
            }
            Self::Accept { by, terms, again: true } => {
                write!(f, "the accept of sequence {} by {} is anchored again", terms.0, name(by))
            }
            Self::Approve { by, terms } => {
                write!(f, "{} approves the terms at sequence {}", name(by), terms.0)
            }
            Self::CoSign { by_all, high, stale } => {
                write!(f, "{} co-sign terms {}{}", all(by_all), value(high), head(stale))
            }
            Self::Rescind { by_all } => write!(f, "{} co-sign a rescind", all(by_all)),
            Self::Revoke => f.write_str("the principal revokes its agent's mandate"),
        }
    }
}
