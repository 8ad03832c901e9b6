//! All that is written down for one deal, and how the model's own small ids map to the ledger's.

use std::collections::BTreeMap;
use std::sync::Arc;

use anp_reference::machine::deal::{
    Account, Actor, Name, ObjectRef, Scope, Shared, Split, Terms, Units,
};
use anp_reference::machine::escrow::{Conditions, Opening, Options, Tiers};
use anp_reference::machine::thread::Mandate;
use anp_reference::{Duration, Time};

use crate::bounds::{Twist, Twists};

// The parts in a story. Any further parties are 2 and 3.
pub(super) const BUYER: Actor = Actor(0);
pub(super) const SELLER: Actor = Actor(1);
pub(super) const OUTSIDER: Actor = Actor(4);
/// The clause's own arbiter, and two of its pool.
pub(super) const ARBITER: Actor = Actor(5);
pub(super) const POOL: [Actor; 2] = [Actor(6), Actor(7)];
/// A majority of the panel.
pub(super) const PANEL: Actor = Actor(8);
/// As many of the panel as are no majority.
pub(super) const MINORITY: Actor = Actor(9);
pub(super) const AGENT: Actor = Actor(10);

/// The present. As time passes, every deadline is moved toward it.
pub(super) const NOW: Time = Time::EPOCH;
/// The model's own ids begin here, above any that a file's History has.
pub(super) const FRESH: u32 = 1 << 24;

/// One of those who play a part.
#[derive(Clone)]
pub(super) struct Member {
    pub(super) actor: Actor,
    pub(super) account: Account,
    /// In a scenario.
    pub(super) name: String,
}

pub(super) struct Papers {
    pub(super) cast: BTreeMap<Actor, Vec<Member>>,
    pub(super) thread: Name,
    pub(super) escrow: Name,
    /// Each milestone's id on the ledger, and in a scenario. A move names one by its index.
    pub(super) milestones: Vec<(Name, String)>,
    /// The Objects that a file has anchored already, by the model's names for them.
    pub(super) earlier: BTreeMap<ObjectRef, ObjectRef>,

    pub(super) terms: Shared<Terms>,
    /// The terms that the twists `raise` and `lengthen` amend to.
    pub(super) amended: BTreeMap<Twist, Shared<Terms>>,
    pub(super) opening: Shared<Opening>,
    pub(super) options: Options,
    /// How many places of a base unit a story shows.
    pub(super) decimals: u8,
    /// The buyer's, for its Agent. The escrow is worth more than its threshold.
    pub(super) mandate: Arc<[Arc<Mandate>]>,
    pub(super) performance_bond: Name,
    /// What an assert or a dispute stakes, if not the least that the clause asks.
    pub(super) bond: Option<Units>,

    pub(super) twists: Twists,
    /// What an arbiter may rule, and what the parties may agree on.
    pub(super) rulings: Vec<Split>,
    pub(super) waivers: Vec<Split>,
}

impl Papers {
    pub(super) fn has(&self, twist: Twist) -> bool {
        self.twists.has(twist)
    }

    pub(super) fn members(&self, part: Actor) -> &[Member] {
        self.cast.get(&part).map_or(&[], Vec::as_slice)
    }

    /// The account from which a part sends its calls.
    pub(super) fn account(&self, part: Actor) -> Account {
        self.members(part).first().map_or(Account(FRESH), |member| member.account)
    }

    /// The first part that `actor`, of the ledger, plays.
    pub(super) fn part_of(&self, actor: Actor) -> Option<Actor> {
        self.cast
            .iter()
            .find(|(_, all)| all.iter().any(|it| it.actor == actor))
            .map(|(part, _)| *part)
    }

    pub(super) fn parties(&self) -> Vec<Actor> {
        self.cast.keys().copied().filter(|part| is_party(*part)).collect()
    }

    /// Every bench that could come to rule.
    pub(super) fn benches(&self) -> Vec<Actor> {
        self.cast.range(ARBITER..=PANEL).map(|(part, _)| *part).collect()
    }

    /// Each tranche that the terms have, as a move names it.
    pub(super) fn scopes(&self) -> Vec<Scope> {
        match self.milestones.len() as u32 {
            0 => vec![None],
            count => (0..count).map(|index| Some(Name(index))).collect(),
        }
    }

    pub(super) fn scope(&self, scope: Scope) -> Scope {
        Some(self.milestones.get(scope?.0 as usize)?.0)
    }

    /// The inverse of [`Self::scope`].
    pub(super) fn index_of(&self, scope: Scope) -> Scope {
        Some(Name(self.milestones.iter().position(|(id, _)| Some(*id) == scope)? as u32))
    }

    pub(super) fn object(&self, object: ObjectRef) -> ObjectRef {
        self.earlier.get(&object).copied().unwrap_or(ObjectRef(FRESH + object.0))
    }

    pub(super) fn bond(&self, scope: Scope) -> Units {
        let (schedule, scope) = (&self.opening.conditions.schedule, self.scope(scope));
        let amount =
            schedule.tranches().find(|(it, _)| *it == scope).map_or(schedule.amount, |it| it.1);
        let least = self.terms.clause.as_ref().map_or(0, |clause| clause.process.bond.size(amount));
        self.bond.unwrap_or(least)
    }

    /// The challenge window of an assert on `scope`: the longest of any milestone that it covers.
    pub(super) fn window(&self, terms: &Terms, scope: Scope) -> Duration {
        let usual =
            terms.clause.as_ref().map(|clause| clause.process.challenge_window).unwrap_or_default();
        let milestones = terms.escrow.iter().flat_map(|escrow| &escrow.schedule.milestones);
        let covered = milestones.filter(|it| self.scope(scope).is_none_or(|id| id == it.id));
        covered.map(|it| it.challenge_window.unwrap_or(usual)).max().unwrap_or(usual)
    }
}

pub(super) fn is_party(part: Actor) -> bool {
    part < OUTSIDER
}

/// The conditions that are a true copy of `terms`.
pub(super) fn conditions(terms: &Terms, mut account: impl FnMut(Actor) -> Account) -> Conditions {
    let clause = terms.clause.as_ref();
    let forum = clause.filter(|clause| clause.process.split.is_none()).map(|clause| &clause.forum);
    let (payer, provider) =
        terms.escrow.as_ref().map_or((BUYER, SELLER), |it| (it.payer, it.provider));
    Conditions {
        payer: account(payer),
        provider: account(provider),
        schedule: terms.escrow.as_ref().map(|escrow| escrow.schedule.clone()).unwrap_or_default(),
        process: clause.map(|clause| clause.process),
        arbiters: forum.iter().flat_map(|forum| forum.members()).map(&mut account).collect(),
        first_arbiter: None,
        forum: forum.map(|forum| Tiers {
            arbiter: forum.arbiter.map(&mut account),
            pool: forum
                .pool
                .iter()
                .flat_map(|pool| pool.members.iter())
                .map(|it| account(*it))
                .collect(),
            seats: forum.pool.as_ref().map_or(1, |pool| pool.seats),
            panel: forum
                .panel
                .iter()
                .flat_map(|panel| panel.0.iter())
                .map(|it| account(*it))
                .collect(),
            evidence_window: forum.evidence_window,
            ruling_deadline: forum.ruling_deadline,
            appeal_window: forum.appeal_window,
            timeout_default: forum.timeout_default.unwrap_or(Split::EVEN),
        }),
    }
}

/// A majority of `panel`, and the rest of it.
pub(super) fn benches_of(mut panel: Vec<Member>) -> impl Iterator<Item = (Actor, Vec<Member>)> {
    let rest = panel.split_off((panel.len() / 2 + 1).min(panel.len()));
    [(PANEL, panel), (MINORITY, rest)].into_iter().filter(|(_, members)| !members.is_empty())
}
