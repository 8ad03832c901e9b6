//! The deal, and the ledger's three abilities: to take a call, to take an anchor, and to let time pass.

use std::sync::Arc;

use anp_reference::machine::escrow::{
    BondRole, Call, Conditions, Escrow, Opening, Operation, Options,
};
use anp_reference::machine::{
    Account, Act, Actor, Bench, BondRule, Clause, Deed, EscrowTerms, Event, Facts, Forum,
    Milestone, Name, ObjectRef, Pool, Process, Purpose, Record, Schedule, Signatory, Split, Terms,
    Units, admit,
};
use anp_reference::{Amount, Duration, Money, Rulebook, Time};

use super::{Ghost, Setup, World};

// Each actor's account has the actor's own number.
pub(super) const BUYER: Actor = Actor(0);
pub(super) const SELLER: Actor = Actor(1);
pub(super) const OUTSIDER: Actor = Actor(2);
pub(super) const ARBITERS: [Actor; 2] = [Actor(3), Actor(4)];
pub(super) const PANEL: Actor = Actor(5);

const THREAD: Name = Name(0);
pub(super) const ESCROW: Name = Name(1);
pub(super) const ASSET: Name = Name(2);
pub(super) const MILESTONE: Name = Name(3);
pub(super) const PERFORMANCE_BOND: Name = Name(4);

/// Odd, so that every split rounds.
const AMOUNT: Units = 101;
pub(super) const BOND: Units = 11;
const COLLATERAL: Units = 30;
pub(super) const FORMULA: Split = Split::releasing(5000);
pub(super) const OPTIONS: Options = Options { status_window: None, burn_bps: 2500 };
const NOW: Time = Time::EPOCH;

pub(super) fn terms(setup: Setup) -> (Terms, Conditions) {
    let (has_pool, is_small) = (setup == Setup::PoolAndAppeal, setup == Setup::SmallClaims);
    let has_appeal = has_pool || setup == Setup::ArbiterAndAppeal;
    let [fixed, _] = ARBITERS;
    let process = Process {
        challenge_window: Duration::hours(24),
        bond: BondRule { bps: 1000, floor: 0 },
        arbiter_fee: if is_small { 0 } else { BOND + 4 },
        split: is_small.then_some(FORMULA),
    };
    let forum = Forum {
        arbiter: (!has_pool && !is_small).then_some(fixed),
        pool: has_pool.then(|| Pool { members: ARBITERS.into(), seats: 1 }),
        evidence_window: Duration::hours(48),
        ruling_deadline: Duration::hours(72),
        appeal_window: has_appeal.then_some(Duration::hours(48)),
        panel: has_appeal.then(|| Bench::of([PANEL])),
    };
    let arbiters = forum
        .arbiter
        .into_iter()
        .chain(ARBITERS.into_iter().filter(|_| has_pool))
        .chain(has_appeal.then_some(PANEL));
    let arbiters = arbiters.map(|Actor(number)| Account(number)).collect();

    let milestone = Milestone { id: MILESTONE, amount: AMOUNT, due: None, challenge_window: None };
    let schedule = Schedule {
        amount: AMOUNT,
        performance_bond: COLLATERAL,
        due: Some(NOW + Duration::hours(24)),
        milestones: vec![milestone],
    };
    let conditions = Conditions {
        payer: Account(BUYER.0),
        provider: Account(SELLER.0),
        schedule: schedule.clone(),
        process: Some(process),
        arbiters,
    };
    let value = Money::new(Amount::from_units(AMOUNT, 0), "units");
    let escrow = EscrowTerms {
        payer: BUYER,
        provider: SELLER,
        asset: ASSET,
        value,
        is_payable: true,
        funding_deadline: Duration::hours(1),
        schedule,
    };
    let terms = Terms {
        parties: [BUYER, SELLER].into(),
        escrow: Some(escrow),
        clause: Some(Clause { process, forum }),
        ..Terms::default()
    };
    (terms, conditions)
}

impl World {
    /// From nothing to EXECUTED, by the same functions as everything after it.
    pub(super) fn executed(setup: Setup, rules: &Rulebook) -> Option<Self> {
        let ((terms, conditions), offer) = (terms(setup), ObjectRef(0));
        let parties = [BUYER, SELLER].map(|party| (party, Account(party.0))).into();
        let opening =
            Arc::new(Opening { thread: THREAD, terms: offer, parties, asset: ASSET, conditions });
        let mut world = Self {
            setup,
            thread: None,
            escrow: Escrow::open(&opening, rules).ok()?,
            ghost: Ghost::default(),
        };

        world.anchor(&[BUYER], offer, Deed::Offer(Arc::new(terms)), None, rules);
        world.anchor(&[BUYER, SELLER], offer, Deed::Accept { target: offer }, None, rules);
        world.anchor(&[BUYER], ObjectRef(1), Deed::Execute { escrow: ESCROW }, None, rules);
        world.call(BUYER, Operation::Fund(AMOUNT), rules);
        world.call(
            SELLER,
            Operation::PostBond {
                bond: PERFORMANCE_BOND,
                role: BondRole::Performance,
                amount: COLLATERAL,
                asset: ASSET,
            },
            rules,
        );
        world.thread.as_mut()?.observe(THREAD, Some(&world.escrow), rules);
        Some(world)
    }

    pub(super) fn call(
        &mut self,
        Actor(sender): Actor,
        operation: Operation,
        rules: &Rulebook,
    ) -> Record {
        let (call, before, mut events) = (
            Call { sender: Account(sender), escrow: ESCROW, operation },
            self.escrow.clone(),
            Vec::new(),
        );
        let stake = self.escrow.call(&call, NOW, OPTIONS, rules, &mut events);

        let ghost = &mut self.ghost;
        ghost.refusal_mattered |= stake.is_err() && (self.escrow != before || !events.is_empty());
        // Deposits are counted from the call itself, so that the contract cannot misreport them.
        if let (Ok(_), Operation::Fund(amount) | Operation::PostBond { amount, .. }) =
            (&stake, &call.operation)
        {
            ghost.net_deposits += *amount as i128;
        }
        for event in &events {
            if let Event::Paid { amount, .. } | Event::Burned(amount) = event {
                ghost.net_deposits -= *amount as i128;
            }
            ghost.was_burned |= matches!(event, Event::Burned(_));
        }
        let pays_out = events.iter().any(|event| {
            matches!(event, Event::Paid { purpose: Purpose::Release | Purpose::Refund, .. })
        });
        ghost.payouts = ghost.payouts.saturating_add(pays_out.into());
        Record { call, stake }
    }

    /// Anchors an act on the current head, and says whether it counted.
    pub(super) fn anchor(
        &mut self,
        by: &[Actor],
        object: ObjectRef,
        deed: Deed,
        record: Option<Record>,
        rules: &Rulebook,
    ) -> bool {
        let before = self.thread.clone();
        let signers = by.iter().copied().map(Signatory::for_itself).collect();
        let act =
            Act { object, previous: before.as_ref().map(|thread| thread.head), signers, deed };
        let counted =
            admit(&mut self.thread, &act, &Facts { record, ..Facts::IN_ORDER }, NOW, rules).is_ok();
        self.ghost.refusal_mattered |= !counted && self.thread != before;
        counted
    }

    /// Lets time run to the next deadline of either the Thread or the contract.
    pub(super) fn wait(&mut self, rules: &Rulebook) {
        let Some(next) = self.next_deadline() else { return };
        self.thread.iter_mut().for_each(|thread| thread.advance(next, rules, &mut Vec::new()));
        self.deadlines(&mut |deadline| *deadline = NOW + (*deadline - next));
    }

    pub(super) fn next_deadline(&mut self) -> Option<Time> {
        let mut next = None::<Time>;
        self.deadlines(&mut |deadline| {
            next = next.into_iter().chain((*deadline > NOW).then_some(*deadline)).min()
        });
        next
    }

    fn deadlines(&mut self, visit: &mut dyn FnMut(&mut Time)) {
        self.thread.iter_mut().for_each(|thread| thread.deadlines(visit));
        self.escrow.deadlines(visit);
    }
}
