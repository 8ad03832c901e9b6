//! What the terms do not say: costs, attention and the quality of the forum.

use anp_vectors::{Mistake, Scenario};

use super::deal::Deal;
use super::exact::{self, Exact, WHOLE, whole};

/// In the order in which they are reported.
const DEFAULTS: [(&str, &str); 15] = [
    ("work_cost", "60%"),
    ("work_worth", "150%"),
    ("act_cost", "0.1%"),
    ("waiting", "0.02%"),
    ("watching", "95%"),
    ("concession", "10%"),
    ("arbiter_errs", "2%"),
    ("arbiter_silent", "1%"),
    ("panel_errs", "1%"),
    ("panel_silent", "1%"),
    ("nitpicks", "5%"),
    ("deduction", "1%"),
    ("vanishes", "0%"),
    ("arbiter_bond", "0%"),
    ("reputation", "0%"),
];

/// `schemas/scenario.json` describes each.
#[derive(Clone, Debug)]
pub(super) struct Assumptions {
    /// These two are shares of the escrow, so that a larger deal is more of the same work.
    pub(super) work_cost: Exact,
    pub(super) work_worth: Exact,
    pub(super) act_cost: Sum,
    pub(super) waiting: Exact,
    pub(super) watching: Exact,
    pub(super) concession_bps: u128,
    pub(super) arbiter: Reliability,
    pub(super) panel: Reliability,
    pub(super) deduction_bps: u128,
    pub(super) vanishes: Exact,
    pub(super) arbiter_bond: Sum,
    pub(super) reputation: Sum,
}

/// The chance of each way in which the arbiter, or the panel, falls short.
#[derive(Clone, Debug, Default)]
pub(super) struct Reliability {
    pub(super) errs: Exact,
    pub(super) silent: Exact,
    pub(super) nitpicks: Exact,
}

#[derive(Clone, Debug)]
pub(super) enum Sum {
    Units(u128),
    ShareOfEscrow(Exact),
}

impl Sum {
    pub(super) fn given(&self, escrow: u128) -> Exact {
        match self {
            Self::Units(units) => whole(*units),
            Self::ShareOfEscrow(share) => share * whole(escrow),
        }
    }
}

/// Each assumption's name, its value as it is written, and whether that is the default.
pub(super) fn written(scenario: &Scenario) -> impl Iterator<Item = (&'static str, &str, bool)> {
    DEFAULTS.into_iter().map(|(name, default)| match scenario.assumptions().get(name) {
        Some(value) => (name, value.as_str(), false),
        None => (name, default, true),
    })
}

impl Assumptions {
    pub(super) fn of(scenario: &Scenario, deal: &Deal) -> Result<Self, Mistake> {
        let is_unknown = |key: &&String| DEFAULTS.iter().all(|(name, _)| name != key);
        let mistake = |name: &str, why: &str| {
            scenario.mistake(&["assumptions", name], format!("assumptions.{name}: {why}"))
        };
        if let Some(key) = scenario.assumptions().keys().find(is_unknown) {
            return Err(mistake(key, "there is no such assumption"));
        }
        let text = |name| written(scenario).find(|it| it.0 == name).map_or("", |it| it.1);
        let rate = |name| {
            let rate = exact::percentage(text(name)).filter(|rate| *rate <= whole(1));
            rate.ok_or_else(|| mistake(name, "expected 0% to 100%, with at most 12 decimals"))
        };
        let bps = |name| {
            let bps = exact::bps(text(name)).filter(|bps| (1..WHOLE).contains(bps));
            bps.ok_or_else(|| mistake(name, "expected 0.01% to 99.99%, in whole basis points"))
        };
        let sum = |name| {
            let share = exact::percentage(text(name)).map(Sum::ShareOfEscrow);
            let sum = share.or(exact::units(text(name), deal.decimals).map(Sum::Units));
            sum.filter(|sum| sum.given(deal.escrow) <= whole(deal.escrow * 1_000_000)).ok_or_else(
                || {
                    mistake(
                        name,
                        "expected a percentage or whole base units, up to a million escrows",
                    )
                },
            )
        };
        let share = |name| Ok(sum(name)?.given(deal.escrow) / whole(deal.escrow));
        let reliability = |errs, silent| {
            let it = Reliability {
                errs: rate(errs)?,
                silent: rate(silent)?,
                nitpicks: rate("nitpicks")?,
            };
            if &it.errs + &it.silent > whole(1) {
                let values = format!("{} and {}", text(errs), text(silent));
                let given = if scenario.assumptions().contains_key(errs) { errs } else { silent };
                let why = format!("{errs} and {silent} are {values}, which is over 100% together");
                return Err(mistake(given, &why));
            }
            Ok(it)
        };
        Ok(Self {
            work_cost: share("work_cost")?,
            work_worth: share("work_worth")?,
            act_cost: sum("act_cost")?,
            waiting: rate("waiting")?,
            watching: rate("watching")?,
            concession_bps: bps("concession")?,
            arbiter: reliability("arbiter_errs", "arbiter_silent")?,
            panel: reliability("panel_errs", "panel_silent")?,
            deduction_bps: bps("deduction")?,
            vanishes: rate("vanishes")?,
            arbiter_bond: sum("arbiter_bond")?,
            reputation: sum("reputation")?,
        })
    }
}
