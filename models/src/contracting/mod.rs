//! Negotiating, with an Agent, its Principal and an outsider (§5.3, §6.1, §6.4, §7.4).

mod moves;
mod promises;
mod scenario;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anp_reference::machine::deal::{Account, Actor, Name, ObjectRef, Shared, Terms, Units};
use anp_reference::machine::escrow::{Call, Conditions, Opening, Operation, RepairedOperation};
use anp_reference::machine::thread::{
    Act, Body, Execution, Facts, Listing, Mandate, Phase, Pillar, Signatory, Standing,
    StatusHistory, Thread,
};
use anp_reference::machine::{Anchor, Entry, Ledger};
use anp_reference::{Duration, ObjectType, Rule, Rulebook, State, Time};

use crate::bounds::Bounds;
use crate::search::{self, Configuration, Played, Promise};
use moves::{
    AGENT, AMOUNT, ASSET, ESCROW, FUNDING_DEADLINE, Move, OUTSIDER, PRINCIPAL, SELLER, THRESHOLD,
    euros,
};

const THREAD: Name = Name(0);
const HIDDEN: ObjectRef = ObjectRef(u32::MAX);

pub(crate) struct Agreeing {
    table: Table,
    rules: Rulebook,
    moves: Vec<Move>,
    /// Below the threshold, and at it.
    terms: [Shared<Terms>; 2],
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
    ledger: Ledger,
    /// The ledger as it will be replayed once the withheld Object is produced.
    revealed: Option<Box<Ledger>>,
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
fn binding_terms(ledger: &Ledger) -> Option<ObjectRef> {
    let contracting = ledger.thread(THREAD)?.contracting()?;
    matches!(contracting.phase, Phase::Bound(_)).then_some(contracting.terms_object)
}

impl Configuration for Agreeing {
    type World = World;
    type Move = Move;
    type Seen = Seen;

    const PROMISES: &'static [Promise<Self>] = promises::PROMISES;

    fn start(&self) -> World {
        let ghost = Ghost { parties: self.table.parties, ..Ghost::default() };
        World { ghost, ledger: Ledger::default(), revealed: None }
    }

    fn moves(&self) -> &[Move] {
        &self.moves
    }

    fn play(&self, before: &World, index: usize, after: &mut World) -> Option<Seen> {
        let played =
            *self.moves.get(index).filter(|played| played.is_possible(self.table, before))?;
        let mut seen = Seen::default();
        match (played, played.script(self.table, &self.terms, before)) {
            (_, Some((signers, body))) => {
                seen = self.anchor(before, played, (&signers, body), after)?
            }
            (Move::Reveal, _) => seen.was_revealed = true,
            (Move::Revoke, _) => after.ghost.is_revoked = true,
            (Move::Deposit, _) => self.deposit(after),
            _ => {
                let late = Time::EPOCH + FUNDING_DEADLINE + FUNDING_DEADLINE;
                after.ledger.step(Entry::Wait, late, &self.rules, &mut Vec::new());
            }
        }
        if self.table.theme == Theme::Funding {
            self.record_execute(&mut after.ledger);
            after.ledger.forget_the_past();
        }
        seen.is_executed = self.state(&after.ledger) == Some(State::Executed);
        Some(seen)
    }

    fn refusal_mattered() -> Seen {
        Seen { refusal_mattered: true, ..Seen::default() }
    }

    fn opening(&self) -> String {
        let escrow =
            if self.table.theme == Theme::Funding { ", on terms with an escrow" } else { "" };
        format!("{} parties begin a Thread{escrow}", self.table.parties)
    }

    fn tell(&self, step: &Played<Self>) -> search::Told {
        step.played.tell(&step.before, step.seen.counted)
    }

    fn ending(&self, Played { after, seen, .. }: &Played<Self>) -> String {
        let standing = |ledger: &Ledger| {
            let state = self.state(ledger).map_or("empty".into(), |state| state.to_string());
            let terms = binding_terms(ledger).map(|terms| match terms {
                HIDDEN => "the withheld terms".into(),
                ObjectRef(sequence) => format!("the terms at sequence {sequence}"),
            });
            format!(
                "{state}, and {} the parties",
                terms.map_or("nothing binds".into(), |terms| terms + " bind")
            )
        };
        match &after.revealed {
            Some(revealed) if seen.was_revealed => format!(
                "the Thread was {}; replayed with that Object it is {}",
                standing(&after.ledger),
                standing(revealed)
            ),
            _ => format!("the Thread is {}", standing(&after.ledger)),
        }
    }
}

impl Agreeing {
    pub(crate) fn new(table: Table, rules: Rulebook) -> Self {
        let listing = |hours, standing| Listing {
            from: Time::EPOCH + Duration::hours(hours),
            until: None,
            standing,
        };
        let mandate = |listings| {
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
                status: StatusHistory::new(listings),
            })])
        };
        let good = listing(0, Standing::Good);
        let mandates = [mandate(vec![good]), mandate(vec![good, listing(1, Standing::Revoked)])];
        Self {
            table,
            rules,
            moves: Move::all(table),
            terms: [false, true].map(|high| table.terms(high)),
            mandates,
        }
    }

    fn state(&self, ledger: &Ledger) -> Option<State> {
        Some(ledger.thread(THREAD)?.state(&self.rules))
    }

    /// `None` if it is refused, and the ghost has nothing to note of it.
    fn anchor(
        &self,
        before: &World,
        played: Move,
        (signers, body): (&[Actor], Body),
        after: &mut World,
    ) -> Option<Seen> {
        let length = before.ghost.chain.len() as u32;
        let newest = length.checked_sub(1).map(ObjectRef);
        let is_stale = played.is_stale()
            || matches!(played, Move::Accept { terms, .. } if Some(terms) != newest);
        let previous = length.checked_sub(1 + u32::from(is_stale)).map(ObjectRef);
        let object = if played.is_withheld() { HIDDEN } else { ObjectRef(length) };

        // The revocation is dated one hour in, and whatever precedes it is anchored at the start.
        let is_revoked = before.ghost.is_revoked;
        let now = Time::EPOCH + Duration::hours(is_revoked.into());
        let accepted_terms = match played {
            Move::Approve { terms, of_accept: true, .. } => Some(terms),
            _ => None,
        };
        let counts_in = |ledger: &mut Ledger, mandate: &Arc<[Arc<Mandate>]>| {
            let signatory = |&id: &Actor| match id {
                AGENT => Signatory { id, chain: mandate.clone() },
                _ => Signatory::for_itself(id),
            };
            let act = Act {
                object,
                previous,
                signers: signers.iter().map(signatory).collect(),
                body: body.clone(),
            };
            let facts = Facts { is_new: !played.is_repeat(), accepted_terms, ..Facts::IN_ORDER };
            let anchor = Anchor { thread: THREAD, ruling: None, act: Some((act, facts)) };
            ledger.step(Entry::Anchor(&anchor, None), now, &self.rules, &mut Vec::new()).act
                == Some(Ok(()))
        };
        let [unrevoked, revoked] = &self.mandates;
        let mandate = if is_revoked { revoked } else { unrevoked };

        if played.is_withheld() {
            counts_in(after.revealed.insert(before.ledger.clone().into()), mandate);
            return Some(Seen::default());
        }
        let counted = counts_in(&mut after.ledger, mandate);
        let counts_later =
            after.revealed.as_mut().is_some_and(|revealed| counts_in(revealed, mandate));
        let (changed, by_agent) =
            (counted && after.ledger != before.ledger, signers.contains(&AGENT));
        let later_revocation_mattered = by_agent && !is_revoked && {
            let mut hindsight = before.ledger.clone();
            counts_in(&mut hindsight, revoked);
            hindsight != after.ledger
        };
        let is_signature =
            after.ghost.note(played, (signers, &body), counted, binding_terms(&after.ledger));
        (counted || counts_later || is_signature || later_revocation_mattered).then_some(Seen {
            counted,
            outsider_mattered: changed && (played.is_repeat() || signers == [OUTSIDER]),
            stale_object_mattered: changed && is_stale,
            later_revocation_mattered,
            revoked_agent_mattered: by_agent && is_revoked && counted,
            ..Seen::default()
        })
    }

    /// The first deposit opens the escrow, for the terms that bind then.
    fn deposit(&self, World { ghost, ledger, .. }: &mut World) {
        if let (Some(terms), None) = (binding_terms(ledger), ledger.contract.escrow(ESCROW)) {
            let conditions = Conditions {
                payer: Account(AGENT.0),
                provider: Account(SELLER.0),
                schedule: moves::schedule(),
                process: None,
                arbiters: BTreeSet::new(),
                first_arbiter: None,
                forum: None,
            };
            let parties = self.table.signatories().map(|party| (party, Account(party.0))).collect();
            let opening = Opening { thread: THREAD, terms, parties, asset: ASSET, conditions };
            self.call(ledger, AGENT, Operation::Open(opening.into()));
        }
        if self.call(ledger, AGENT, Operation::Fund(AMOUNT / 2)) {
            ghost.deposited += AMOUNT / 2;
        }
    }

    /// Under the repair that asks for it, every party records an execute as soon as it can.
    fn record_execute(&self, ledger: &mut Ledger) {
        if let Some(&Execution::Funding { deadline: until, .. }) =
            ledger.thread(THREAD).and_then(Thread::execution)
            && self.rules.has(Rule::EscrowAwaitsExecute)
        {
            for party in self.table.signatories() {
                self.call(
                    ledger,
                    party,
                    Operation::Repaired(RepairedOperation::Execute { object: HIDDEN, until }),
                );
            }
        }
    }

    fn call(&self, ledger: &mut Ledger, Actor(sender): Actor, operation: Operation) -> bool {
        let call = Call { sender: Account(sender), escrow: ESCROW, operation };
        matches!(
            ledger.step(Entry::Call(&call), Time::EPOCH, &self.rules, &mut Vec::new()).call,
            Some(Ok(_))
        )
    }
}

impl Ghost {
    /// Hears of an anchor, after which `in_force` bind. Says whether it is a new signature on terms.
    fn note(
        &mut self,
        played: Move,
        (signers, body): (&[Actor], &Body),
        counted: bool,
        in_force: Option<ObjectRef>,
    ) -> bool {
        let (object, mut is_new) = (ObjectRef(self.chain.len() as u32), false);
        match played {
            Move::Accept { by, terms, .. } | Move::Approve { by: by @ PRINCIPAL, terms, .. }
                if by != OUTSIDER && Some(terms) == self.newest_terms =>
            {
                is_new = self.signed.insert((terms, by));
            }
            Move::CoSign { .. } if counted => {
                self.signed.extend(signers.iter().map(|signer| (object, *signer)))
            }
            Move::Rescind { by_all } => self.all_rescinded |= by_all && counted,
            _ => {}
        }
        if !counted {
            return is_new;
        }
        if body.target().is_none() {
            self.chain.push(matches!(
                played,
                Move::Propose { high: true, .. } | Move::CoSign { high: true, .. }
            ));
        }
        if body.terms().is_some() {
            self.newest_terms = Some(object);
        }
        self.was_bound |= in_force.is_some();
        self.signed.retain(|(terms, _)| [self.newest_terms, in_force].contains(&Some(*terms)));
        is_new
    }
}
