//! The deals that are searched, and the terms and conditions of each.

use std::collections::BTreeMap;
use std::{fmt, sync::Arc};

use anp_reference::machine::deal::{
    self, Account, Actor, Bench, BondRule, EscrowTerms, Forum, Milestone, Name, ObjectRef, Process,
    Schedule, Split, Terms, Units,
};
use anp_reference::machine::escrow::{Opening, Options};
use anp_reference::machine::thread::{
    Act, Body, Facts, Listing, Mandate, Pillar, Signatory, Standing, StatusHistory,
};
use anp_reference::machine::{Anchor, Entry, Ledger};
use anp_reference::{Amount, Duration, Money, ObjectType, Rulebook, Time};

use super::ghost::Ghost;
use super::moves::{AGREED, Action, Move, RULINGS};
use super::papers::{self, AGENT, ARBITER, BUYER, Member, NOW, OUTSIDER, POOL, Papers, SELLER};
use super::script::{HEAD, Scribe};
use super::transaction::Transaction;
use super::world::World;
use crate::bounds::Clause::{self, *};
use crate::bounds::Twist::{self, *};
use crate::bounds::{Bounds, Twists};

// Whoever plays a part has the part's own number, as has its account.
pub(super) const PANELLISTS: [Actor; 3] = [Actor(11), Actor(12), Actor(13)];

const ASSET: Name = Name(12);
const CURRENCY: &str = "USDC.e";

/// Of each milestone. It is odd, so that every split rounds.
const AMOUNT: Units = 101;
pub(super) const RAISED: Units = AMOUNT + 50;
/// Enough for an assert on the largest whole.
const BOND: Units = 36;
const COLLATERAL: Units = 30;

const WINDOW: Duration = Duration::hours(24);
const LONG_WINDOW: Duration = Duration::hours(48);
const SHORT_WINDOW: Duration = Duration::hours(1);
const EVIDENCE_WINDOW: Duration = Duration::hours(24);
const RULING_DEADLINE: Duration = Duration::hours(48);
const APPEAL_WINDOW: Duration = Duration::hours(24);

/// One configuration. Its milestones are named by their indexes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deal {
    pub(super) clause: Clause,
    pub(super) milestones: u8,
    twists: Twists,
}

/// What `check` searches unless it is told otherwise, the largest first. Twists that race each other
/// share a deal; all of them at once would not finish.
const SELECTION: &[Deal] = &[
    Deal::new(ArbiterAndAppeal, 1, &[Settle, Status, Stall]),
    Deal::new(ArbiterAndAppeal, 2, &[Forks]),
    Deal::new(SmallClaims, 2, &[Settle]),
    Deal::new(PoolAndAppeal, 1, &[Settle, Rescind, Raise, Lengthen]),
    Deal::new(Arbiter, 2, &[Rescind]),
    Deal::new(ArbiterAndAppeal, 1, &[Settle, Rescind, Raise, Lengthen, Withholding]),
    Deal::new(SmallClaims, 2, &[Raise, Lengthen]),
    Deal::new(SmallClaims, 2, &[Rescind, Whole]),
    Deal::new(Arbiter, 1, &[Rescind, Funding]),
    Deal::new(SmallClaims, 1, &[Settle, Rescind, Raise, Lengthen, Withholding]),
    Deal::new(Clause::Pool, 2, &[]),
    Deal::new(ArbiterAndAppeal, 1, &[Squatting, Withholding, Agent, Slash]),
    Deal::new(PoolAndAppeal, 1, &[Records]),
    Deal::new(Clause::Pool, 1, &[Undrawn]),
    Deal::new(Arbiter, 1, &[Records, Funding, Lengthen]),
    Deal::new(Arbiter, 1, &[Settle, Assents]),
    Deal::new(Arbiter, 1, &[Twist::Conditions, Records]),
];

impl Deal {
    pub(crate) const fn new(clause: Clause, milestones: u8, twists: &[Twist]) -> Self {
        Self { clause, milestones, twists: Twists::of(twists) }
    }

    pub(crate) fn within(Bounds { milestones, clauses, twists, pairs, .. }: &Bounds) -> Vec<Self> {
        if milestones.is_none() && clauses.is_empty() && twists.is_empty() && !pairs {
            return SELECTION.into();
        }
        // §9.2 promises nothing without a clause, so that is searched only on request.
        let is_asked = |clause: &&Clause| {
            clauses.contains(clause) || (clauses.is_empty() && **clause != Absent)
        };
        let milestones = milestones.unwrap_or(1).clamp(1, Bounds::MOST_MILESTONES);
        let mut sets = vec![twists.clone()];
        if *pairs {
            let twists = if twists.is_empty() { Twist::ALL } else { twists };
            let later = |index| twists.iter().skip(index + 1);
            sets = twists
                .iter()
                .enumerate()
                .flat_map(|(index, one)| later(index).map(|other| vec![*one, *other]))
                .collect();
        }
        let deals = Clause::ALL
            .iter()
            .filter(is_asked)
            .flat_map(|clause| sets.iter().map(|set| Self::new(*clause, milestones, set)));
        deals.collect()
    }

    pub(crate) fn describe_pairs(deals: &[Self]) -> String {
        let mut clauses = Vec::from_iter(deals.iter().map(|deal| deal.clause.name()));
        clauses.dedup();
        let used = Twist::ALL.iter().filter(|twist| deals.iter().any(|deal| deal.has(**twist)));
        let twists = Vec::from_iter(used.map(|twist| twist.name())).join(", ");
        let milestones = deals.first().map_or(0, |deal| deal.milestones);
        format!("{}, in {milestones} milestone(s), with each pair of: {twists}", clauses.join(", "))
    }

    pub(super) fn has(self, twist: Twist) -> bool {
        self.twists.has(twist)
    }

    pub(super) fn has_appeal(self) -> bool {
        matches!(self.clause, ArbiterAndAppeal | PoolAndAppeal)
    }

    pub(super) fn amount(self) -> Units {
        AMOUNT * Units::from(self.milestones)
    }

    /// Terms hold absolute times, which cannot be moved toward the present. So terms that come into
    /// force in mid-story have no deadline.
    pub(super) fn due(self) -> Option<Time> {
        let is_fixed = ![Raise, Lengthen, Funding].iter().any(|twist| self.has(*twist));
        is_fixed.then_some(NOW + WINDOW)
    }

    /// The flags that search this deal.
    pub(crate) fn flags(self) -> String {
        let twists = self.twists.names().join(",");
        let twists = if twists.is_empty() { twists } else { format!(" --twist {twists}") };
        format!("--clause {} --milestones {}{twists}", self.clause, self.milestones)
    }

    pub(super) fn papers(self) -> Papers {
        let terms = self.terms(AMOUNT, WINDOW);
        let told =
            self.terms(AMOUNT, if self.has(Twist::Conditions) { SHORT_WINDOW } else { WINDOW });
        let opening = Opening {
            thread: Name(10),
            terms: ObjectRef(0),
            parties: [BUYER, SELLER].map(|party| (party, Account(party.0))).into(),
            asset: ASSET,
            conditions: papers::conditions(&told, |Actor(id)| Account(id)),
        };

        let member = |actor: Actor, name: &str| Member {
            actor,
            account: Account(actor.0),
            name: name.into(),
        };
        let forum = Vec::from_iter(terms.clause.iter().flat_map(|clause| clause.forum.members()));
        let [first, second] = POOL;
        let arbiters = [(ARBITER, "arbiter-1"), (first, "arbiter-1"), (second, "arbiter-2")];
        let parts =
            [(BUYER, "buyer"), (SELLER, "seller"), (OUTSIDER, "outsider"), (AGENT, "buyers-agent")];
        let parts =
            parts.into_iter().chain(arbiters.into_iter().filter(|(part, _)| forum.contains(part)));
        let panel = (1..).zip(PANELLISTS).filter(|_| self.has_appeal());
        let panel =
            panel.map(|(number, actor)| member(actor, &format!("panellist-{number}"))).collect();
        let amended =
            [(Raise, self.terms(RAISED, WINDOW)), (Lengthen, self.terms(AMOUNT, LONG_WINDOW))];
        Papers {
            cast: parts
                .map(|(part, name)| (part, vec![member(part, name)]))
                .chain(papers::benches_of(panel))
                .collect(),
            thread: opening.thread,
            escrow: Name(11),
            milestones: (0..self.milestones.into())
                .map(|index| (Name(index), format!("m{}", index + 1)))
                .collect(),
            earlier: BTreeMap::new(),
            terms: terms.into(),
            amended: amended
                .into_iter()
                .filter(|(twist, _)| self.has(*twist))
                .map(|(it, terms)| (it, terms.into()))
                .collect(),
            opening: opening.into(),
            options: Options {
                status_window: self.has(Status).then_some(SHORT_WINDOW),
                burn_bps: 2500,
            },
            mandate: [Arc::new(mandate())].into(),
            decimals: 0,
            performance_bond: Name(20),
            bond: Some(BOND),
            twists: self.twists,
            rulings: RULINGS.into(),
            waivers: vec![AGREED],
        }
    }

    fn terms(self, first: Units, challenge_window: Duration) -> Terms {
        let (has_pool, is_small) =
            (matches!(self.clause, Clause::Pool | PoolAndAppeal), self.clause == SmallClaims);
        let process = Process {
            challenge_window,
            bond: BondRule { bps: 1000, floor: 0 },
            // The loser's bond falls short of it in one deal, and leaves something over in another.
            arbiter_fee: if is_small {
                0
            } else {
                BOND + 4 - 16 * Units::from(self.milestones > 1)
            },
            split: is_small.then_some(Split::EVEN),
        };
        let forum = Forum {
            arbiter: (!has_pool && !is_small).then_some(ARBITER),
            pool: has_pool.then(|| deal::Pool { members: POOL.into(), seats: 1 }),
            evidence_window: EVIDENCE_WINDOW,
            ruling_deadline: RULING_DEADLINE,
            appeal_window: self.has_appeal().then_some(APPEAL_WINDOW),
            panel: self.has_appeal().then(|| Bench::of(PANELLISTS)),
            timeout_default: None,
        };
        let milestone = |index| Milestone {
            id: Name(index),
            amount: if index == 0 { first } else { AMOUNT },
            due: None,
            challenge_window: None,
        };
        let schedule = Schedule {
            amount: self.amount() - AMOUNT + first,
            performance_bond: COLLATERAL,
            due: self.due(),
            milestones: (0..self.milestones.into()).map(milestone).collect(),
        };
        let escrow = EscrowTerms {
            payer: BUYER,
            provider: SELLER,
            asset: ASSET,
            value: money(schedule.amount),
            is_payable: true,
            funding_deadline: Duration::hours(1),
            schedule,
        };
        Terms {
            parties: [BUYER, SELLER].into(),
            escrow: Some(escrow),
            clause: (self.clause != Absent).then_some(deal::Clause { process, forum }),
            ..Terms::default()
        }
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}, {} milestone{}",
            self.clause,
            self.milestones,
            if self.milestones == 1 { "" } else { "s" }
        )?;
        self.twists.names().iter().try_for_each(|twist| write!(f, ", {twist}"))
    }
}

pub(super) fn money(units: Units) -> Money {
    Money::new(Amount::from_units(units, 6), CURRENCY)
}

fn mandate() -> Mandate {
    Mandate {
        issuer: BUYER,
        scope: [Pillar::Dispute].into(),
        actions: [ObjectType::Dispute].into(),
        counterparties: None,
        max_value: money(10 * AMOUNT),
        escalation_threshold: money(AMOUNT / 2),
        per_scope: BTreeMap::new(),
        rates: None,
        not_before: NOW,
        expires: NOW + WINDOW,
        status: StatusHistory::new(vec![Listing {
            from: NOW,
            until: None,
            standing: Standing::Good,
        }]),
    }
}

/// From nothing to where stories start, by the same step as everything after it.
pub(super) fn open(papers: &Papers, rules: &Rulebook) -> World {
    let mut world = World { ghost: Ghost::new(papers, rules), ledger: Ledger::new(papers.options) };
    let (signers, body) = (vec![Signatory::for_itself(BUYER)], Body::Offer(papers.terms.clone()));
    let offer = Act { object: papers.opening.terms, previous: None, signers, body };
    let anchor =
        Anchor { thread: papers.thread, ruling: None, act: Some((offer, Facts::IN_ORDER)) };
    world.ledger.step(Entry::Anchor(&anchor, None), NOW, rules, &mut Vec::new());
    world.ledger.threads.values_mut().for_each(|thread| thread.head = HEAD);

    let by_both = |action| [(BUYER, action), (SELLER, action)];
    let mut opening =
        [by_both(Action::Accept), [(BUYER, Action::Open), (BUYER, Action::Execute)]].concat();
    if !papers.has(Funding) {
        opening.extend([by_both(Action::Deposit), by_both(Action::RecordExecute)].concat());
    }
    for (by, action) in opening {
        let (played, before) = (Move::by(by, None, action), world.clone());
        let script = Scribe { papers, rules }.script(played);
        Transaction::play(
            (papers, rules),
            (played, &script),
            (&before, &mut world),
            &mut Vec::new(),
        );
    }
    world
}
