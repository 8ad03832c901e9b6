//! The parts of an agreement's terms that any rule reads (§7.3).

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Actor, Name, Scope, Split, Units};
use crate::rules::{OtherReading, Rule, Rulebook};
use crate::values::{Duration, Money, Time};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Terms {
    pub parties: BTreeSet<Actor>,
    /// The price, the escrow and the performance bond. A mandate's caps apply to each.
    pub worth: Vec<Money>,
    pub escrow: Option<EscrowTerms>,
    /// What is owed under acceptance criteria where there is no escrow (§7.2). Every amount is zero.
    pub criteria_only: Option<Schedule>,
    pub clause: Option<Clause>,
}

impl Terms {
    /// `None` for a mere statement of record, which has nothing to execute.
    pub(crate) fn schedule(&self) -> Option<&Schedule> {
        self.escrow.as_ref().map(|escrow| &escrow.schedule).or(self.criteria_only.as_ref())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct EscrowTerms {
    pub payer: Actor,
    pub provider: Actor,
    pub asset: Name,
    /// What a dispute act is worth (§5.3).
    pub value: Money,
    /// Whether every amount is a whole number of the asset's base units. If not, all are zero here.
    pub is_payable: bool,
    pub funding_deadline: Duration,
    pub schedule: Schedule,
}

/// What is paid, and in which parts. The contract holds a copy of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Schedule {
    pub amount: Units,
    pub performance_bond: Units,
    /// The deadline plus its grace, from which non-performance can be asserted.
    pub due: Option<Time>,
    pub milestones: Vec<Milestone>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Milestone {
    pub id: Name,
    pub amount: Units,
    pub due: Option<Time>,
    pub challenge_window: Option<Duration>,
}

impl Schedule {
    /// Each tranche with its amount: the milestones, or the whole if there are none.
    pub fn tranches(&self) -> impl Iterator<Item = (Scope, Units)> {
        let whole = self.milestones.is_empty().then_some((None, self.amount));
        self.milestones.iter().map(|milestone| (Some(milestone.id), milestone.amount)).chain(whole)
    }

    pub(crate) fn milestone(&self, scope: Scope) -> Option<&Milestone> {
        self.milestones.iter().find(|milestone| Some(milestone.id) == scope)
    }

    pub(crate) fn due(&self, scope: Scope) -> Option<Time> {
        self.milestone(scope).and_then(|milestone| milestone.due).or(self.due)
    }
}

/// The dispute clause (§9.2).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clause {
    pub process: Process,
    pub forum: Forum,
}

/// The part of the clause that the contract holds a copy of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Process {
    pub challenge_window: Duration,
    pub bond: BondRule,
    pub arbiter_fee: Units,
    /// The formula, which only the small-claims profile has.
    pub split: Option<Split>,
}

impl Process {
    /// The one place that counts a challenge window, for the contract and the verifier alike.
    pub(crate) fn window_ends(
        &self,
        schedule: &Schedule,
        scope: Scope,
        asserted: Time,
        rules: &Rulebook,
    ) -> Time {
        // An assert on the whole must not be a way round one milestone's longer window.
        let covered = schedule
            .milestones
            .iter()
            .filter(|milestone| scope.is_none_or(|id| id == milestone.id));
        let windows =
            covered.map(|milestone| milestone.challenge_window.unwrap_or(self.challenge_window));
        let own = windows.max().filter(|_| rules.has(Rule::MilestoneWindow));
        let end = asserted + own.unwrap_or(self.challenge_window);
        if rules.reads(OtherReading::LastInstantDisputes) { end + Duration::INSTANT } else { end }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BondRule {
    pub bps: u16,
    pub floor: Units,
}

impl BondRule {
    /// The least that an asserter or a challenger stakes on a `tranche`. It rounds up.
    pub fn size(self, tranche: Units) -> Units {
        let rest = share(tranche, Split::WHOLE.saturating_sub(self.bps));
        self.floor.max(tranche - rest)
    }
}

/// So many basis points of `amount`, rounded down, and without overflow for any amount.
pub(in crate::machine) fn share(amount: Units, bps: u16) -> Units {
    let (whole, bps) = (Units::from(Split::WHOLE), Units::from(bps.min(Split::WHOLE)));
    amount / whole * bps + amount % whole * bps / whole
}

/// Who rules, and by when. The contract knows none of this.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Forum {
    pub arbiter: Option<Actor>,
    pub pool: Option<Pool>,
    pub evidence_window: Duration,
    pub ruling_deadline: Duration,
    /// Present when appeals are allowed.
    pub appeal_window: Option<Duration>,
    pub panel: Option<Bench>,
    pub timeout_default: Option<Split>,
}

impl Forum {
    /// Everyone who could come to rule.
    pub fn members(&self) -> impl Iterator<Item = Actor> {
        let pool = self.pool.iter().flat_map(|pool| pool.members.iter());
        let panel = self.panel.iter().flat_map(|panel| panel.0.iter());
        self.arbiter.iter().chain(pool).chain(panel).copied()
    }
}

/// Candidates for a draw, and how many of them are drawn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pool {
    /// In the order of their DIDs.
    pub members: Arc<[Actor]>,
    pub seats: usize,
}

/// One arbiter or several, who decide by majority (§9.2).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bench(pub Arc<BTreeSet<Actor>>);

impl Bench {
    pub fn of(members: impl IntoIterator<Item = Actor>) -> Self {
        Self(Arc::new(members.into_iter().collect()))
    }
}
