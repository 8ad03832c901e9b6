//! The people, the deal and the rules that one input is played with.

use anp_reference::machine::deal::{
    Account, Actor, BondRule, Milestone, Name, ObjectRef, Process, Schedule, Scope, Split, Units,
};
use anp_reference::machine::escrow::{Conditions, FirstArbiter, Opening, Options, Tiers};
use anp_reference::{Duration, Rulebook, Time};

use crate::rulebooks;

/// The parties are numbered from 0, and the first two are the payer and the provider.
const MAX_PARTIES: u8 = 9;
pub(crate) const PAYER: Actor = Actor(0);
pub(crate) const PROVIDER: Actor = Actor(1);
pub(crate) const OUTSIDER: Actor = Actor(9);
/// They are the pool too. The first is the arbiter, where there is no draw.
pub(crate) const PANEL: [Actor; 3] = [Actor(11), Actor(12), Actor(13)];
pub(crate) const CAST_SIZE: u32 = 14;

pub(crate) const THREAD: Name = Name(100);
pub(crate) const ESCROW: Name = Name(101);
pub(crate) const ASSET: Name = Name(102);

pub(crate) const HOUR: Duration = Duration::hours(1);
pub(crate) const DAY: Duration = Duration::hours(24);

pub(crate) struct Setup {
    pub(crate) rules: Rulebook,
    pub(crate) options: Options,
    pub(crate) parties: Vec<Actor>,
    milestones: u8,
    /// What one tranche holds before any amendment.
    pub(crate) unit: Units,
    performance_bond: Units,
    pub(crate) process: Process,
    forum: Tiers,
}

impl Setup {
    pub(super) fn new([rules, more_rules, parties, milestones, clause, money]: [u8; 6]) -> Self {
        let has = |byte: u8, bit: u8| byte >> bit & 1 == 1;
        let process = Process {
            challenge_window: DAY,
            bond: BondRule { bps: if has(money, 0) { 0 } else { 1000 }, floor: 0 },
            arbiter_fee: if has(money, 1) { 5000 } else { 40 },
            split: (clause % 4 == 3).then_some(Split::releasing(3333)),
        };
        let is_drawn = clause % 4 == 2;
        let forum = Tiers {
            arbiter: (!is_drawn).then_some(account(PANEL[0])),
            pool: PANEL.map(account).into_iter().filter(|_| is_drawn).collect(),
            seats: 1 + usize::from(clause >> 6) % 3,
            panel: PANEL.map(account).into_iter().filter(|_| !has(clause, 2)).collect(),
            evidence_window: DAY,
            ruling_deadline: DAY,
            appeal_window: (!has(clause, 2)).then_some(DAY),
            timeout_default: Split::EVEN,
        };
        Self {
            rules: rulebooks::any([rules, more_rules]),
            options: Options {
                status_window: has(clause, 3).then_some(HOUR),
                burn_bps: if has(money, 2) { 2500 } else { 0 },
            },
            parties: (0..2 + parties % (MAX_PARTIES - 1))
                .map(|party| Actor(party.into()))
                .collect(),
            milestones: milestones % 13,
            unit: [1000, 101, 1, Units::MAX / 16][usize::from(money >> 4) % 4],
            performance_bond: if has(money, 3) { 300 } else { 0 },
            process,
            forum,
        }
    }

    /// Whether the promises of the specification are to hold, and not only that nothing panics.
    pub(crate) fn is_lawful(&self) -> bool {
        [Rulebook::STANDARD, Rulebook::REPAIRED].contains(&self.rules)
    }

    /// The whole for 0, and otherwise one of the milestones.
    pub(crate) fn scope(&self, which: u8) -> Scope {
        let milestone = which.checked_sub(1)?.checked_rem(self.milestones)?;
        Some(Name(milestone.into()))
    }

    /// Each odd milestone has a window of its own.
    pub(crate) fn window(&self, scope: Scope) -> Duration {
        if scope.is_some_and(|Name(milestone)| milestone % 2 == 1) { HOUR } else { DAY }
    }

    /// The schedule in which the first tranche is `raised`.
    pub(crate) fn schedule(&self, raised: Units) -> Schedule {
        let milestone = |index: u8| Milestone {
            id: Name(index.into()),
            amount: self.unit + if index == 0 { raised } else { 0 },
            due: None,
            challenge_window: Some(self.window(Some(Name(index.into())))),
        };
        Schedule {
            amount: self.unit * Units::from(self.milestones.max(1)) + raised,
            performance_bond: self.performance_bond,
            due: Some(Time::EPOCH + DAY),
            milestones: (0..self.milestones).map(milestone).collect(),
        }
    }

    pub(crate) fn conditions(&self, schedule: Schedule) -> Conditions {
        Conditions {
            payer: account(PAYER),
            provider: account(PROVIDER),
            schedule,
            process: Some(self.process),
            arbiters: PANEL.map(account).into(),
            first_arbiter: self
                .forum
                .arbiter
                .map(|account| FirstArbiter { account, window: Some(DAY) }),
            forum: Some(self.forum.clone()),
        }
    }

    pub(crate) fn opening(&self) -> Opening {
        let parties = self.parties.iter().map(|party| (*party, account(*party))).collect();
        Opening {
            thread: THREAD,
            terms: ObjectRef(0),
            parties,
            asset: ASSET,
            conditions: self.conditions(self.schedule(0)),
        }
    }
}

pub(crate) fn account(Actor(number): Actor) -> Account {
    Account(number)
}
