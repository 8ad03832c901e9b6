//! The deals that are searched, and the terms and conditions of each.

use std::collections::BTreeMap;
use std::{fmt, sync::Arc};

use anp_reference::machine::escrow::{Conditions, Opening, Options};
use anp_reference::machine::{
    self, Account, Actor, Bench, BondRule, EscrowTerms, Forum, Mandate, Milestone, Name, ObjectRef,
    Pillar, Pool, Process, Reading, Schedule, Split, Standing, StatusHistory, Terms, Units,
};
use anp_reference::{Amount, Duration, Money, ObjectType, Time};

use crate::Bounds;
use crate::Clause::{self, *};
use crate::Twist::{self, *};

// Each actor's account has the actor's own number.
pub(super) const BUYER: Actor = Actor(0);
pub(super) const SELLER: Actor = Actor(1);
pub(super) const OUTSIDER: Actor = Actor(2);
pub(super) const ARBITERS: [Actor; 2] = [Actor(3), Actor(4)];
pub(super) const PANEL: Actor = Actor(5);
pub(super) const AGENT: Actor = Actor(6);
pub(super) const PARTIES: [Actor; 2] = [BUYER, SELLER];

pub(super) const THREAD: Name = Name(10);
pub(super) const ESCROW: Name = Name(11);
pub(super) const ASSET: Name = Name(12);
pub(super) const CURRENCY: &str = "USDC.e";
pub(super) const OFFER: ObjectRef = ObjectRef(0);

/// Of each milestone. It is odd, so that every split rounds.
pub(super) const AMOUNT: Units = 101;
pub(super) const RAISED: Units = AMOUNT + 50;
/// Enough for an assert on the largest whole, and less than the arbiter's fee.
pub(super) const BOND: Units = 36;
pub(super) const COLLATERAL: Units = 30;
/// The small-claims formula, and the timeout default.
pub(super) const FORMULA: Split = Split::releasing(5000);

pub(super) const NOW: Time = Time::EPOCH;
pub(super) const WINDOW: Duration = Duration::hours(24);
pub(super) const LONG_WINDOW: Duration = Duration::hours(48);
const SHORT_WINDOW: Duration = Duration::hours(1);
pub(super) const EVIDENCE_WINDOW: Duration = Duration::hours(24);
pub(super) const RULING_DEADLINE: Duration = Duration::hours(48);
pub(super) const APPEAL_WINDOW: Duration = Duration::hours(24);
pub(super) const WEEK: Duration = Duration::hours(7 * 24);

/// One configuration. Its milestones are named by their indexes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deal {
    pub(super) clause: Clause,
    pub(super) milestones: u8,
    twists: u16,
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
    Deal::new(Arbiter, 1, &[Twist::Conditions]),
];

impl Deal {
    pub(crate) const fn new(clause: Clause, milestones: u8, twists: &[Twist]) -> Self {
        match twists {
            [] => Self { clause, milestones, twists: 0 },
            [first, rest @ ..] => {
                let deal = Self::new(clause, milestones, rest);
                Self { twists: deal.twists | 1 << *first as u16, ..deal }
            }
        }
    }

    pub(crate) fn within(Bounds { milestones, clauses, twists, .. }: &Bounds) -> Vec<Self> {
        if milestones.is_none() && clauses.is_empty() && twists.is_empty() {
            return SELECTION.into();
        }
        // §9.2 promises nothing without a clause, so that is searched only on request.
        let is_asked = |clause: &&Clause| {
            clauses.contains(clause) || (clauses.is_empty() && **clause != Absent)
        };
        let milestones = milestones.unwrap_or(1).clamp(1, Bounds::MOST_MILESTONES);
        Clause::ALL
            .iter()
            .filter(is_asked)
            .map(|clause| Self::new(*clause, milestones, twists))
            .collect()
    }

    pub(super) fn has(self, twist: Twist) -> bool {
        self.twists & 1 << twist as u16 != 0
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
        let twists = self.twist_names().join(",");
        let twists = if twists.is_empty() { twists } else { format!(" --twist {twists}") };
        format!("--clause {} --milestones {}{twists}", self.clause, self.milestones)
    }

    fn twist_names(self) -> Vec<&'static str> {
        Twist::ALL.iter().filter(|twist| self.has(**twist)).map(|twist| twist.name()).collect()
    }

    fn terms(self, first: Units, challenge_window: Duration) -> Terms {
        let (has_pool, is_small) =
            (matches!(self.clause, Clause::Pool | PoolAndAppeal), self.clause == SmallClaims);
        let process = Process {
            challenge_window,
            bond: BondRule { bps: 1000, floor: 0 },
            arbiter_fee: if is_small { 0 } else { BOND + 4 },
            split: is_small.then_some(FORMULA),
        };
        let forum = Forum {
            arbiter: ARBITERS.first().copied().filter(|_| !has_pool && !is_small),
            pool: has_pool.then(|| Pool { members: ARBITERS.into(), seats: 1 }),
            evidence_window: EVIDENCE_WINDOW,
            ruling_deadline: RULING_DEADLINE,
            appeal_window: self.has_appeal().then_some(APPEAL_WINDOW),
            panel: self.has_appeal().then(|| Bench::of([PANEL])),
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
            parties: PARTIES.into(),
            escrow: Some(escrow),
            clause: (self.clause != Absent).then_some(machine::Clause { process, forum }),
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
        self.twist_names().iter().try_for_each(|twist| write!(f, ", {twist}"))
    }
}

pub(super) fn money(units: Units) -> Money {
    Money::new(Amount::from_units(units, 6), CURRENCY)
}

/// All that is written down for one deal.
pub(super) struct Papers {
    pub(super) terms: Arc<Terms>,
    pub(super) raised: Arc<Terms>,
    pub(super) lengthened: Arc<Terms>,
    pub(super) opening: Arc<Opening>,
    pub(super) options: Options,
    /// The buyer's, for its Agent. The escrow is worth more than its threshold.
    pub(super) mandate: Arc<[Arc<Mandate>]>,
    /// This deal's own, since threads that share the default one contend for its count.
    pub(super) no_mandate: Arc<[Arc<Mandate>]>,
    /// Everyone who could come to rule.
    pub(super) forum: Vec<Actor>,
}

impl Papers {
    pub(super) fn of(deal: Deal) -> Self {
        let terms = deal.terms(AMOUNT, WINDOW);
        let forum: Vec<_> = terms.clause.iter().flat_map(|clause| clause.forum.members()).collect();
        let told =
            deal.terms(AMOUNT, if deal.has(Twist::Conditions) { SHORT_WINDOW } else { WINDOW });
        let conditions = Conditions {
            payer: Account(BUYER.0),
            provider: Account(SELLER.0),
            schedule: told.escrow.map(|escrow| escrow.schedule).unwrap_or_default(),
            process: told.clause.map(|clause| clause.process),
            arbiters: forum.iter().map(|arbiter| Account(arbiter.0)).collect(),
            first_arbiter: None,
        };
        let parties = PARTIES.map(|party| (party, Account(party.0))).into();
        let mandate = Mandate {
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
            status: StatusHistory::new(vec![Reading {
                from: NOW,
                until: None,
                standing: Standing::Good,
            }]),
        };
        Self {
            terms: terms.into(),
            raised: deal.terms(RAISED, WINDOW).into(),
            lengthened: deal.terms(AMOUNT, LONG_WINDOW).into(),
            opening: Arc::new(Opening {
                thread: THREAD,
                terms: OFFER,
                parties,
                asset: ASSET,
                conditions,
            }),
            options: Options {
                status_window: deal.has(Status).then_some(SHORT_WINDOW),
                burn_bps: 2500,
            },
            mandate: [Arc::new(mandate)].into(),
            no_mandate: Vec::new().into(),
            forum,
        }
    }

    pub(super) fn amended(&self, twist: Twist) -> &Arc<Terms> {
        if twist == Raise { &self.raised } else { &self.lengthened }
    }
}
