//! How a story's deal departs from the standard one, and the ledger that it is made on.

use anp_reference::{Capability, Duration};
use serde_json::{Value, json};

use super::super::{Dice, Name, Repertoire, push, time};
use super::{DAY, HOUR, Plot, dids, money, overlay, units};

// These are the standard deal's.
const DEADLINE: u32 = 7 * DAY;
const CHALLENGE_WINDOW: u32 = DAY;
pub(super) const EVIDENCE_WINDOW: u32 = 2 * DAY;
pub(super) const RULING_WINDOW: u32 = 3 * DAY;
pub(super) const APPEAL_WINDOW: u32 = 2 * DAY;

pub(super) const FUNDING_WINDOW: u32 = HOUR;
pub(super) const STATUS_WINDOW: u32 = HOUR / 2;

/// What a plot must know to time its steps and size its sums. Amounts are in base units.
pub(super) struct Deal {
    pub(super) parties: &'static [Name],
    pub(super) has_escrow: bool,
    /// One with no name, or the milestones.
    pub(super) tranches: Vec<Tranche>,
    pub(super) performance_bond: u128,
    pub(super) clause: Clause,
    bond_bps: u128,
    grace: u32,
}

pub(super) struct Tranche {
    pub(super) milestone: Option<Name>,
    pub(super) amount: u128,
    own_window: Option<u32>,
    own_deadline: Option<u32>,
}

#[derive(Clone, Copy)]
pub(super) enum Clause {
    Optimistic { is_drawn: bool, has_appeal: bool },
    SmallClaims,
    Absent,
}

impl Deal {
    pub(super) fn generate(dice: &mut Dice<'_>, repertoire: &Repertoire) -> Self {
        let named = [Some("draft"), Some("final"), Some("audit")];
        let milestones = dice.pick([&[None][..], &[None], &named[..2], &named]);
        let tranche = |milestone: &Option<Name>| Tranche {
            milestone: *milestone,
            amount: dice.pick([1000, 1000, 101, 3333, 1, (1 << 53) + 1]),
            own_window: milestone.and(dice.pick([None, Some(HOUR), Some(2 * DAY)])),
            own_deadline: milestone.and(dice.pick([None, None, Some(DAY), Some(9 * DAY)])),
        };
        Self {
            tranches: milestones.iter().map(tranche).collect(),
            parties: &["buyer", "seller", "carrier"][..dice.pick([2, 2, 2, 3])],
            has_escrow: !repertoire.has(Capability::Contracting) || !dice.one_in(4),
            performance_bond: dice.pick([0, 0, 30, 500]),
            clause: match dice.below(10) {
                7 | 8 if repertoire.has(Capability::SmallClaims) => Clause::SmallClaims,
                9 => Clause::Absent,
                _ => Clause::Optimistic { is_drawn: dice.one_in(5), has_appeal: dice.one_in(2) },
            },
            bond_bps: dice.pick([1000, 100, 0]),
            grace: dice.pick([0, HOUR]),
        }
    }

    /// The amount of a milestone, or of the whole.
    pub(super) fn amount(&self, milestone: Option<&str>) -> u128 {
        self.covered_by(milestone).map(|tranche| tranche.amount).sum()
    }

    pub(super) fn window(&self, milestone: Option<&str>) -> u32 {
        let windows = self.covered_by(milestone).map(|tranche| tranche.own_window);
        windows.map(|own| own.unwrap_or(CHALLENGE_WINDOW)).max().unwrap_or(CHALLENGE_WINDOW)
    }

    /// From when a milestone, or the whole, is overdue.
    pub(super) fn due(&self, milestone: Option<&str>) -> u32 {
        let deadlines = self.covered_by(milestone).map(|tranche| tranche.own_deadline);
        deadlines.map(|own| own.unwrap_or(DEADLINE)).max().unwrap_or(DEADLINE) + self.grace
    }

    /// What an assert or a dispute stakes, if there is no floor.
    pub(super) fn bond(&self, milestone: Option<&str>) -> u128 {
        (self.amount(milestone) * self.bond_bps).div_ceil(10_000)
    }

    fn covered_by(&self, milestone: Option<&str>) -> impl Iterator<Item = &Tranche> {
        self.tranches.iter().filter(move |it| milestone.is_none() || it.milestone == milestone)
    }

    /// The part of the terms that states its amounts.
    pub(super) fn sums(&self) -> Value {
        if !self.has_escrow {
            return json!({"price": money(self.amount(None))});
        }
        let mut terms = json!({"escrow": {"amount": units(self.amount(None))}});
        for tranche in self.tranches.iter().filter(|tranche| tranche.milestone.is_some()) {
            let mut milestone = json!({"id": tranche.milestone, "amount": units(tranche.amount)});
            if let Some(window) = tranche.own_window {
                milestone["challenge_window"] = json!(Duration::seconds(window));
            }
            if let Some(deadline) = tranche.own_deadline {
                milestone["deadline"] = json!(time(deadline));
            }
            push(&mut terms, "milestones", milestone);
        }
        terms
    }
}

impl Plot<'_, '_> {
    /// Sometimes a ledger that burns, that enforces optimistically, or that limits delegation.
    pub(super) fn choose_profile(&mut self) {
        if self.dice.one_in(if self.can(Capability::Contracting) { 5 } else { 2 }) {
            self.scene["profile"] = json!({
                "max_delegation_depth": self.dice.pick([7, 1, 0]),
                "burn_bps": self.dice.pick([2500, 0, 10_000]),
                "assets": {"USDC.e": self.dice.mostly(6, [2])},
            });
            if !self.dice.one_in(3) {
                self.scene["profile"]["status_enforcement"] =
                    json!({"mode": "optimistic", "window": Duration::seconds(STATUS_WINDOW)});
            }
        }
    }

    pub(super) fn write_terms(&mut self) {
        let mut terms = self.deal.sums();
        overlay(&mut terms, self.choice("terms"));
        terms["parties"] = dids(self.deal.parties);
        if self.deal.has_escrow {
            self.write_escrow(&mut terms);
        } else {
            push(&mut self.scene, "deal", "blank".into());
        }
        self.scene["terms"] = terms;
    }

    fn write_escrow(&mut self, terms: &mut Value) {
        if self.deal.grace > 0 {
            terms["grace"] = json!(Duration::seconds(self.deal.grace));
        }
        if self.dice.one_in(2) {
            terms["escrow"]["funding_deadline"] = json!(Duration::seconds(FUNDING_WINDOW));
        }
        if self.deal.performance_bond > 0 {
            terms["performance_bond"] = money(self.deal.performance_bond);
        }
        let mut clause = json!({"bond": {"bps_of_escrow": self.deal.bond_bps}});
        match self.deal.clause {
            Clause::Absent => clause = Value::Null,
            Clause::SmallClaims => {
                push(&mut self.scene, "deal", "small-claims".into());
                let release = self.dice.pick([5000, 3333]);
                clause["split"] = json!({"release_bps": release, "refund_bps": 10_000 - release});
            }
            Clause::Optimistic { is_drawn, has_appeal } => {
                let fee = units(self.dice.pick([40, 0, 700]));
                if self.dice.one_in(4) {
                    clause["bond"]["floor"] = self.dice.pick(["arbiter_fee_schedule", &fee]).into();
                }
                clause["arbiter_fee"] = fee.into();
                clause["timeout_default"] = json!({"release_bps": 5000, "refund_bps": 5000});
                if is_drawn {
                    push(&mut self.scene, "deal", "pooled".into());
                    clause["panel_size"] = self.dice.pick([1, 3]).into();
                }
                if has_appeal {
                    push(&mut self.scene, "deal", "appealable".into());
                }
            }
        }
        terms["dispute"] = clause;
    }
}
