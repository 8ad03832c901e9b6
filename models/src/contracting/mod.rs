//! Negotiating, with an Agent, its Principal and an outsider (§5.3, §6.1, §6.4, §7.4).

mod moves;
mod promises;
mod scenario;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anp_reference::machine::escrow::{Call, Conditions, Escrow, Opening, Operation, Options};
use anp_reference::machine::{
    Account, Act, Actor, Deed, Facts, Mandate, Name, ObjectRef, Phase, Pillar, Reading, Signatory,
    Standing, StatusHistory, Thread, Units, admit,
};
use anp_reference::{Duration, ObjectType, Rulebook, State, Time};

use crate::Bounds;
use crate::search::{self, Configuration, Played, Promise};
use moves::{
    AGENT, AMOUNT, ASSET, ESCROW, FUNDING_DEADLINE, Move, OUTSIDER, PRINCIPAL, SELLER, THRESHOLD,
    euros,
};

const THREAD: Name = Name(0);
const HIDDEN: ObjectRef = ObjectRef(u32::MAX);

pub(crate) struct Contracting {
    table: Table,
    rules: Rulebook,
    moves: Vec<Move>,
    /// The Agent's mandate, before and after its Principal has published a revocation.
    mandates: [Arc<[Arc<Mandate>]>; 2],
}

/// One configuration.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Table {
    pub(crate) parties: u8,
    pub(crate) chain: u8,
    pub(crate) theme: Theme,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Theme {
    Plain,
    /// A party may keep one Object of the negotiation to itself, and produce it later.
    Withholding,
    /// The terms have an escrow, which is funded by halves.
    Funding,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct World {
    ghost: Ghost,
    thread: Option<Thread>,
    /// The Thread as it will be replayed once the withheld Object is produced.
    revealed: Option<Thread>,
    escrow: Option<Escrow>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Ghost {
    parties: u8,
    /// For each chain Object that counted, whether its terms reach the threshold. Its index names it.
    chain: Vec<bool>,
    /// The last of them that carries terms.
    newest_terms: Option<ObjectRef>,
    /// Who has anchored a signature on the terms of which Object, counted or not. Only the newest
    /// terms, and those in force, are remembered.
    signed: BTreeSet<(ObjectRef, Actor)>,
    deposited: Units,
    was_bound: bool,
    all_rescinded: bool,
    is_revoked: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Seen {
    counted: bool,
    is_executed: bool,
    was_revealed: bool,
    outsider_mattered: bool,
    stale_object_mattered: bool,
    later_revocation_mattered: bool,
    revoked_agent_mattered: bool,
    refusal_mattered: bool,
}

impl Table {
    /// The largest first.
    pub(crate) fn within(&Bounds { parties, chain, .. }: &Bounds) -> Vec<Self> {
        let sizes = (2..=parties.clamp(2, Bounds::MOST_PARTIES)).rev();
        let themes = [Theme::Withholding, Theme::Funding, Theme::Plain];
        sizes.flat_map(|parties| themes.map(|theme| Self { parties, chain, theme })).collect()
    }
}

/// The terms that the reference says bind.
fn binding_terms(thread: &Option<Thread>) -> Option<ObjectRef> {
    let contract = thread.as_ref()?.contract()?;
    matches!(contract.phase, Phase::Bound(_)).then_some(contract.terms_object)
}

impl Configuration for Contracting {
    type World = World;
    type Move = Move;
    type Seen = Seen;

    const PROMISES: &'static [Promise<Self>] = promises::PROMISES;

    fn start(&self) -> World {
        let ghost = Ghost { parties: self.table.parties, ..Ghost::default() };
        World { ghost, thread: None, revealed: None, escrow: None }
    }

    fn moves(&self) -> &[Move] {
        &self.moves
    }

    fn play(&self, before: &World, played: Move, after: &mut World) -> Option<Seen> {
        let mut seen = Seen::default();
        if !played.is_possible(self.table, before) {
            return None;
        }
        match (played, played.script(self.table, before)) {
            (_, Some((signers, deed))) => {
                seen = self.anchor(before, played, (&signers, deed), after)
            }
            (Move::Reveal, _) => seen.was_revealed = true,
            (Move::Revoke, _) => after.ghost.is_revoked = true,
            (Move::Deposit, _) => self.deposit(after),
            _ => {
                let late = Time::EPOCH + FUNDING_DEADLINE + FUNDING_DEADLINE;
                after
                    .thread
                    .iter_mut()
                    .for_each(|thread| thread.advance(late, &self.rules, &mut Vec::new()));
            }
        }
        seen.is_executed = self.state(&after.thread) == Some(State::Executed);
        Some(seen)
    }

    fn opening(&self) -> String {
        let escrow =
            if self.table.theme == Theme::Funding { ", on terms with an escrow" } else { "" };
        format!("{} parties begin a Thread{escrow}", self.table.parties)
    }

    fn tell(&self, step: &Played<Self>) -> search::Deed {
        step.played.tell(&step.before, step.seen.counted)
    }

    fn ending(&self, Played { after, seen, .. }: &Played<Self>) -> String {
        let standing = |thread: &Option<Thread>| {
            let state = self.state(thread).map_or("empty".into(), |state| state.to_string());
            let terms = binding_terms(thread).map(|terms| match terms {
                HIDDEN => "the withheld terms".into(),
                ObjectRef(sequence) => format!("the terms at sequence {sequence}"),
            });
            format!(
                "{state}, and {} the parties",
                terms.map_or("nothing binds".into(), |terms| terms + " bind")
            )
        };
        match seen.was_revealed {
            true => format!(
                "the Thread was {}; replayed with that Object it is {}",
                standing(&after.thread),
                standing(&after.revealed)
            ),
            false => format!("the Thread is {}", standing(&after.thread)),
        }
    }
}

impl Contracting {
    pub(crate) fn new(table: Table, rules: Rulebook) -> Self {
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
        let mandates = [mandate(vec![good]), mandate(vec![good, reading(1, Standing::Revoked)])];
        Self { table, rules, moves: Move::all(table), mandates }
    }

    fn state(&self, thread: &Option<Thread>) -> Option<State> {
        Some(thread.as_ref()?.contract()?.state(&self.rules))
    }

    fn anchor(
        &self,
        before: &World,
        played: Move,
        (signers, deed): (&[Actor], Deed),
        after: &mut World,
    ) -> Seen {
        let ghost = &mut after.ghost;
        let length = ghost.chain.len() as u32;
        let (object, newest) = (ObjectRef(length), length.checked_sub(1).map(ObjectRef));
        let is_stale = played.is_stale()
            || matches!(played, Move::Accept { terms, .. } if Some(terms) != newest);
        let previous = length.checked_sub(1 + u32::from(is_stale)).map(ObjectRef);

        // The revocation is dated one hour in, and whatever precedes it is anchored at the start.
        let now = Time::EPOCH + Duration::hours(ghost.is_revoked.into());
        let anchored_by =
            if played.is_relayed() { Some(OUTSIDER) } else { signers.first().copied() };
        let facts = Facts { is_new: !played.is_repeat(), anchored_by, ..Facts::IN_ORDER };
        let replayed =
            |thread: &Option<Thread>, object, facts: &Facts, mandate: &Arc<[Arc<Mandate>]>| {
                let signatory = |&id: &Actor| {
                    if id == AGENT {
                        Signatory { id, chain: mandate.clone() }
                    } else {
                        Signatory::for_itself(id)
                    }
                };
                let act = Act {
                    object,
                    previous,
                    signers: signers.iter().map(signatory).collect(),
                    deed: deed.clone(),
                };
                let mut thread = thread.clone();
                let counted = admit(&mut thread, &act, facts, now, &self.rules).is_ok();
                thread
                    .iter_mut()
                    .for_each(|thread| thread.observe(THREAD, before.escrow.as_ref(), &self.rules));
                (counted, thread)
            };
        let [unrevoked, revoked] = &self.mandates;
        let mandate = if ghost.is_revoked { revoked } else { unrevoked };

        if played.is_withheld() {
            let (counted, mut thread) = replayed(
                &before.thread,
                HIDDEN,
                &Facts { is_available: false, ..facts.clone() },
                mandate,
            );
            thread.iter_mut().for_each(|thread| {
                anchored_by.into_iter().for_each(|by| thread.miss(by, &self.rules))
            });
            (after.thread, after.revealed) =
                (thread, replayed(&before.thread, HIDDEN, &facts, mandate).1);
            return Seen { counted, ..Seen::default() };
        }
        let (counted, thread) = replayed(&before.thread, object, &facts, mandate);
        if before.revealed.is_some() {
            after.revealed = replayed(&before.revealed, object, &facts, mandate).1;
        }
        let (changed, by_agent) = (thread != before.thread, signers.contains(&AGENT));
        let seen = Seen {
            counted,
            outsider_mattered: changed && (played.is_repeat() || signers == [OUTSIDER]),
            stale_object_mattered: changed && is_stale,
            later_revocation_mattered: by_agent
                && !ghost.is_revoked
                && replayed(&before.thread, object, &facts, revoked).1 != thread,
            revoked_agent_mattered: by_agent && ghost.is_revoked && counted,
            refusal_mattered: changed && !counted,
            ..Seen::default()
        };

        match played {
            Move::Accept { by, terms, .. } | Move::Approve { by: by @ PRINCIPAL, terms }
                if by != OUTSIDER && Some(terms) == ghost.newest_terms =>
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
        if counted && deed.terms().is_some() {
            ghost.newest_terms = Some(object);
        }
        let in_force = binding_terms(&thread);
        ghost.was_bound |= in_force.is_some();
        ghost.signed.retain(|(terms, _)| [ghost.newest_terms, in_force].contains(&Some(*terms)));
        after.thread = thread;
        seen
    }

    /// The first deposit opens the escrow, for the terms that bind then.
    fn deposit(&self, world: &mut World) {
        let opened = binding_terms(&world.thread).and_then(|terms| {
            let (payer, provider) = (Account(AGENT.0), Account(SELLER.0));
            let conditions = Conditions {
                payer,
                provider,
                schedule: moves::schedule(),
                process: None,
                arbiters: BTreeSet::new(),
                first_arbiter: None,
            };
            let parties = self.table.signatories().map(|party| (party, Account(party.0))).collect();
            Escrow::open(
                &Arc::new(Opening { thread: THREAD, terms, parties, asset: ASSET, conditions }),
                &self.rules,
            )
            .ok()
        });
        world.escrow = world.escrow.take().or(opened);
        let call = Call {
            sender: Account(AGENT.0),
            escrow: ESCROW,
            operation: Operation::Fund(AMOUNT / 2),
        };
        if let Some(escrow) = &mut world.escrow
            && escrow
                .call(&call, Time::EPOCH, Options::default(), &self.rules, &mut Vec::new())
                .is_ok()
        {
            world.ghost.deposited += AMOUNT / 2;
            world
                .thread
                .iter_mut()
                .for_each(|thread| thread.observe(THREAD, Some(escrow), &self.rules));
        }
    }
}
