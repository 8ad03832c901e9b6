//! The ledger's three abilities: to take a call, to take an anchor, and to let time pass.

use anp_reference::machine::escrow::{BondRole, Call, Escrow, Operation};
use anp_reference::machine::{
    Account, Act, Actor, Basis, Deed, Event, Facts, Name, ObjectRef, Record, Signatory, Units,
    admit,
};
use anp_reference::{Duration, ObjectType, Time};

use super::deal::{
    AGENT, ASSET, BOND, BUYER, COLLATERAL, ESCROW, NOW, OFFER, OUTSIDER, PARTIES, RAISED, SELLER,
    THREAD,
};
use super::moves::{AGREED, Flaw, Move, directive, object, slot};
use super::{Disputing, Ghost, Seen, World};
use crate::Twist;

/// Which Object is the head matters only to one that names another, so the head always has this name.
const HEAD: ObjectRef = ObjectRef(1);
const OLD_HEAD: ObjectRef = ObjectRef(2);

pub(super) const PERFORMANCE_BOND: Name = Name(20);
pub(super) const HARM: Units = 7;

pub(super) fn bond(role: BondRole, played: Move) -> Name {
    let Actor(owner) = played.maker().unwrap_or(BUYER);
    Name(PERFORMANCE_BOND.0 + (4 * role as u32 + slot(played.scope())) * 4 + owner)
}

/// From nothing to where stories start, by the same functions as everything after it.
pub(super) fn open(model: &Disputing) -> World {
    let escrow = Escrow::open(&model.papers.opening, &model.rules).ok();
    let mut world = World { ghost: Ghost::new(model.deal), thread: None, escrow };
    let mut ledger = Transaction::new(model, &mut world);
    ledger.anchor(&[BUYER], OFFER, Deed::Offer(model.papers.terms.clone()), None, None);
    ledger.anchor(&PARTIES, OFFER, Deed::Accept { target: HEAD }, None, None);

    let deposits = PARTIES
        .map(|by| Move::Deposit { by })
        .into_iter()
        .filter(|_| !model.deal.has(Twist::Funding));
    for played in [Move::Execute { by: BUYER }].into_iter().chain(deposits) {
        let before = world.clone();
        Transaction::new(model, &mut world).make(&before, played);
    }
    world
}

/// One move on its way through the contract and the verifier.
pub(super) struct Transaction<'a> {
    model: &'a Disputing,
    world: &'a mut World,
    seen: Seen,
    has_called: bool,
    has_anchored: bool,
    /// What went into the contract by the calls' own words, less what it says came out.
    inflow: i128,
    /// A call that the contract took without a counted Object.
    orphan: Option<Record>,
}

impl<'a> Transaction<'a> {
    pub(super) fn new(model: &'a Disputing, world: &'a mut World) -> Self {
        Self {
            model,
            world,
            seen: Seen::default(),
            has_called: false,
            has_anchored: false,
            inflow: 0,
            orphan: None,
        }
    }

    /// `None` if the move was refused and changed nothing.
    pub(super) fn make(mut self, before: &World, played: Move) -> Option<Seen> {
        self.perform(played);
        let Self { model: Disputing { rules, .. }, world, mut seen, .. } = self;
        let is_natural = matches!(played, Move::Wait | Move::Beacon { .. });
        let thread_moved = self.has_anchored && world.thread != before.thread;
        let escrow_moved = self.has_called && world.escrow != before.escrow;
        if !(seen.accepted
            || seen.counted
            || is_natural
            || thread_moved
            || escrow_moved
            || self.inflow != 0)
        {
            return None;
        }

        // The seller's approval of an adjustment stands even if the buyer's call is refused.
        seen.refusal_mattered = (thread_moved && !seen.counted)
            || (escrow_moved && !seen.accepted && played != Move::Adjust);
        seen.money_went_astray = world.held() as i128 != before.held() as i128 + self.inflow;
        seen.outsider_mattered = (thread_moved || escrow_moved) && played.maker() == Some(OUTSIDER);
        seen.unbonded_mattered =
            (thread_moved || escrow_moved) && played.flaw() == Some(Flaw::Unbonded);

        if let (Some(thread), Some(escrow)) = (&mut world.thread, &mut world.escrow) {
            self.orphan.iter().for_each(|record| thread.overhear(record, escrow, NOW, rules));
            thread.observe(THREAD, Some(escrow), rules);
            escrow.follow(ESCROW, thread, rules);
        }
        Some(seen)
    }

    fn perform(&mut self, played: Move) {
        let (scope, flaw) = (played.scope(), played.flaw());
        let by = played.maker().unwrap_or(BUYER);
        let object = object(played.object_type().unwrap_or(ObjectType::Receipt), scope, by);
        match played {
            Move::Assert { claim, .. } => {
                let operation = |bond| Operation::Assert { object, scope, claim, bond };
                let record = self.stake(by, BondRole::Asserter, played, operation);
                self.anchor(&[by], object, Deed::Assert { scope, claim }, record, flaw);
            }
            Move::Dispute { .. } => {
                let record = self.stake(by, BondRole::Challenger, played, |bond| {
                    Operation::Dispute { object, scope, bond }
                });
                self.anchor(&[by], object, Deed::Dispute { scope }, record, flaw);
            }
            Move::Enforce { directive, .. } => {
                let record = self.call(by, Operation::Settle(directive));
                self.anchor(
                    &[by],
                    object,
                    Deed::Enforce { escrow: ESCROW, directive },
                    record,
                    None,
                );
            }
            Move::Rule { split, .. } => {
                self.anchor(&[by], object, Deed::Rule { scope, split }, None, flaw)
            }
            Move::Appeal { .. } => self.anchor(&[by], object, Deed::Appeal { scope }, None, flaw),
            Move::Settle(_) => {
                self.anchor(&PARTIES, object, Deed::Settle { scope, split: AGREED }, None, None)
            }
            Move::Rescind => self.anchor(&PARTIES, object, Deed::Rescind(Some(AGREED)), None, None),
            Move::WaiveAlone(Some(_)) => {
                self.anchor(&[by], object, Deed::Settle { scope, split: AGREED }, None, None)
            }
            Move::WaiveAlone(None) => {
                self.anchor(&[by], object, Deed::Rescind(Some(AGREED)), None, None)
            }
            Move::Amend(twist) => self.anchor(
                &PARTIES,
                object,
                Deed::Amend(self.model.papers.amended(twist).clone()),
                None,
                None,
            ),
            Move::Execute { .. } => {
                self.anchor(&[by], object, Deed::Execute { escrow: ESCROW }, None, None)
            }
            Move::Adjust => {
                let (scope, amount) = (Some(Name(0)), RAISED);
                self.call(SELLER, Operation::ApproveAdjustment { scope, amount });
                self.call(BUYER, Operation::Adjust { scope, amount });
            }
            Move::Release { .. } => {
                let bonds =
                    self.world.escrow.iter().flat_map(|escrow| escrow.bonds.keys().copied());
                let released = Vec::from_iter(bonds)
                    .into_iter()
                    .filter_map(|bond| self.call(by, Operation::ReleaseBond(bond))?.stake.ok());
                self.seen.accepted = released.count() > 0;
            }
            Move::Deposit { by: BUYER } => {
                _ = self.call(by, Operation::Fund(self.model.deal.amount()))
            }
            Move::Deposit { .. } => {
                _ = self.post(by, PERFORMANCE_BOND, BondRole::Performance, COLLATERAL)
            }
            Move::Slash { split, .. } => {
                let directive = directive(Basis::Ruling, scope, split, by);
                self.call(
                    by,
                    Operation::SlashBond {
                        bond: PERFORMANCE_BOND,
                        directive,
                        harm: HARM,
                        harmed: Account(BUYER.0),
                    },
                );
            }
            Move::Assent { to, .. } => _ = self.call(by, Operation::ApproveSettlement(to)),
            Move::Cancel { .. } => _ = self.call(by, Operation::Cancel),
            Move::ChallengeStatus { .. } => {
                _ = self.call(by, Operation::ChallengeStatus { scope, bond: None })
            }
            Move::DismissChallenge { .. } => {
                _ = self.call(by, Operation::ResolveStatus { scope, upheld: false })
            }
            Move::FinalizeStatus { .. } => _ = self.call(by, Operation::FinalizeStatus(scope)),
            Move::Beacon { draws } => self
                .world
                .thread
                .iter_mut()
                .for_each(|thread| thread.draw(NOW, &mut |_| vec![draws])),
            Move::Wait => _ = self.world.wait(self.model),
            Move::Linger => {}
        }
    }

    /// Posts a bond and makes the call that stakes it. If that is refused, the bond is withdrawn at once.
    fn stake(
        &mut self,
        by: Actor,
        role: BondRole,
        played: Move,
        operation: impl Fn(Option<Name>) -> Operation,
    ) -> Option<Record> {
        let bond = (played.flaw() != Some(Flaw::Unbonded)).then(|| bond(role, played));
        let posted = bond.filter(|bond| self.post(by, *bond, role, BOND));
        let record = self.call(by, operation(posted));
        if let Some(bond) = posted.filter(|_| !self.seen.accepted) {
            self.call(by, Operation::ReleaseBond(bond));
            self.seen.accepted = false;
        }
        record
    }

    fn post(&mut self, by: Actor, bond: Name, role: BondRole, amount: Units) -> bool {
        self.call(by, Operation::PostBond { bond, role, amount, asset: ASSET });
        self.seen.accepted
    }

    fn call(&mut self, Actor(sender): Actor, operation: Operation) -> Option<Record> {
        let Disputing { papers, rules, .. } = self.model;
        let (call, mut events) =
            (Call { sender: Account(sender), escrow: ESCROW, operation }, Vec::new());
        let stake =
            self.world.escrow.as_mut()?.call(&call, NOW, papers.options, rules, &mut events);

        self.seen.accepted = stake.is_ok();
        self.has_called = true;
        // Deposits are counted from the call itself, so that the contract cannot misreport them.
        self.inflow += match call.operation {
            _ if stake.is_err() => 0,
            Operation::Fund(amount) | Operation::PostBond { amount, .. } => amount as i128,
            Operation::Adjust { .. } => (RAISED - super::deal::AMOUNT) as i128,
            _ => 0,
        };
        for event in events {
            if let Event::Paid { amount, .. } | Event::Burned(amount) = event {
                self.inflow -= amount as i128;
            }
        }
        Some(Record { call, stake })
    }

    fn anchor(
        &mut self,
        by: &[Actor],
        object: ObjectRef,
        deed: Deed,
        record: Option<Record>,
        flaw: Option<Flaw>,
    ) {
        let Disputing { papers, rules, .. } = self.model;
        let signers = match flaw {
            Some(Flaw::AgentAlone) => vec![Signatory { id: AGENT, chain: papers.mandate.clone() }],
            _ => by.iter().map(|&id| Signatory { id, chain: papers.no_mandate.clone() }).collect(),
        };
        let previous = self
            .world
            .thread
            .as_ref()
            .map(|_| if flaw == Some(Flaw::Stale) { OLD_HEAD } else { HEAD });
        let facts = Facts {
            is_available: flaw != Some(Flaw::Withheld),
            is_new: flaw != Some(Flaw::IdTaken),
            record,
            ..Facts::IN_ORDER
        };
        let act = Act { object, previous, signers, deed };
        self.has_anchored = true;
        self.seen.counted = admit(&mut self.world.thread, &act, &facts, NOW, rules).is_ok();
        match self.world.thread.as_mut().filter(|_| self.seen.counted) {
            Some(thread) => thread.head = HEAD,
            None => self.orphan = facts.record.filter(|record| record.stake.is_ok()),
        }
    }
}

impl World {
    /// All that the contract holds.
    pub(super) fn held(&self) -> Units {
        let held = |escrow: &Escrow| {
            escrow.balance() + escrow.bonds.values().map(|bond| bond.amount).sum::<Units>()
        };
        self.escrow.as_ref().map_or(0, held)
    }

    /// Lets time run to the next deadline of the Thread, the contract or the ghost. Gives how long
    /// that took, and what lapsed in the Thread.
    pub(super) fn wait(&mut self, model: &Disputing) -> (Duration, Vec<Event>) {
        let (mut next, mut events) = (None::<Time>, Vec::new());
        self.deadlines(&mut |deadline| {
            next = next.into_iter().chain((*deadline > NOW).then_some(*deadline)).min()
        });
        let next = next.unwrap_or(NOW);
        self.thread.iter_mut().for_each(|thread| thread.advance(next, &model.rules, &mut events));
        self.deadlines(&mut |deadline| *deadline = NOW + (*deadline - next));
        (next - NOW, events)
    }

    fn deadlines(&mut self, visit: &mut dyn FnMut(&mut Time)) {
        self.thread.iter_mut().for_each(|thread| thread.deadlines(visit));
        self.escrow.iter_mut().for_each(|escrow| escrow.deadlines(visit));
        self.ghost.deadlines(visit);
    }
}
