//! How a story's deal departs from the standard one, and the ledger that it is made on.

use anp_reference::{Capability, Duration};
use serde_json::{Value, json};

use super::super::{Dice, Name, Repertoire, items, push, time};
use super::{DAY, HOUR, Plot, Theme, Verb, dids, money, overlay, units};

pub(super) const PARTIES: [Name; 3] = ["buyer", "seller", "carrier"];
/// The first four are a plot's own, and the others a variation's.
pub(super) const MILESTONES: [Name; 7] =
    ["draft", "final", "audit", "support", "main", "design", "manual"];

/// The standard deal's.
const DEADLINE: u32 = 7 * DAY;
/// Those that a milestone may have.
const OWN_WINDOWS: [u32; 2] = [HOUR, 2 * DAY];
const OWN_DEADLINES: [u32; 2] = [DAY, 9 * DAY];

pub(super) const WITNESS_WINDOW: u32 = HOUR;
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
    pub(super) challenge_window: u32,
    pub(super) evidence_window: u32,
    pub(super) ruling_window: u32,
    pub(super) appeal_window: u32,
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
    pub(super) fn generate(theme: Theme, dice: &mut Dice<'_>, repertoire: &Repertoire) -> Self {
        let clause = match dice.below(16) {
            _ if theme == Theme::Arbitration => {
                Clause::Optimistic { is_drawn: dice.one_in(2), has_appeal: !dice.one_in(3) }
            }
            13 | 14 if repertoire.has(Capability::SmallClaims) => Clause::SmallClaims,
            15 => Clause::Absent,
            _ => Clause::Optimistic { is_drawn: dice.one_in(4), has_appeal: dice.one_in(2) },
        };
        // More variations fit the standard deal than any other.
        if theme != Theme::Milestones && dice.one_in(5) {
            return Self { clause, ..Self::standard() };
        }
        let is_staged = theme == Theme::Milestones || dice.one_in(3);
        let milestones =
            if is_staged { &MILESTONES.map(Some)[..dice.pick([2, 2, 3, 4])] } else { &[None] };
        let has_escrow = match theme {
            Theme::Arbitration | Theme::Milestones => true,
            Theme::Terms | Theme::Mandates | Theme::Criteria => dice.one_in(2),
            Theme::Anything | Theme::Witnesses => !dice.one_in(5),
        };
        let tranche = |milestone: &Option<Name>| Tranche {
            milestone: *milestone,
            amount: dice.pick([1000, 1000, 1000, 101, 3333, 999_999, 1, (1 << 53) + 1]),
            own_window: milestone.and(OWN_WINDOWS.get(dice.pick([2, 0, 1])).copied()),
            own_deadline: milestone.and(OWN_DEADLINES.get(dice.pick([2, 2, 0, 1])).copied()),
        };
        Self {
            tranches: milestones.iter().map(tranche).collect(),
            parties: &PARTIES[..dice.pick([2, 2, 3])],
            has_escrow: has_escrow || !repertoire.has(Capability::Contracting),
            performance_bond: dice.pick([0, 0, 30, 500]),
            clause,
            bond_bps: dice.pick([1000, 1000, 100, 333, 0]),
            grace: dice.pick([0, HOUR]),
            ..Self::standard()
        }
    }

    fn standard() -> Self {
        Self {
            parties: &PARTIES[..2],
            has_escrow: true,
            tranches: vec![Tranche {
                milestone: None,
                amount: 1000,
                own_window: None,
                own_deadline: None,
            }],
            performance_bond: 0,
            clause: Clause::Optimistic { is_drawn: false, has_appeal: false },
            challenge_window: DAY,
            evidence_window: 2 * DAY,
            ruling_window: 3 * DAY,
            appeal_window: 2 * DAY,
            bond_bps: 1000,
            grace: 0,
        }
    }

    /// The deal that `story` starts from, as near as a plot needs to know it.
    pub(super) fn of(story: &Value) -> Self {
        let (terms, named) = (&story["terms"], story["deal"].to_string());
        let units = |of: &Value| of["amount"].as_str()?.split(' ').next()?.parse().ok();
        let tranche = |of: &Value| Tranche {
            milestone: MILESTONES.into_iter().find(|id| of["id"] == *id),
            amount: units(of).unwrap_or(1000),
            own_window: OWN_WINDOWS
                .into_iter()
                .find(|it| of["challenge_window"] == json!(Duration::seconds(*it))),
            own_deadline: OWN_DEADLINES.into_iter().find(|it| of["deadline"] == json!(time(*it))),
        };
        let mut tranches = Vec::from_iter(items(&terms["milestones"]).map(tranche));
        if tranches.is_empty() {
            tranches.push(tranche(&terms["escrow"]));
        }
        Self {
            parties: &PARTIES[..items(&terms["parties"]).len().clamp(2, 3)],
            has_escrow: !named.contains("blank"),
            tranches,
            performance_bond: units(&terms["performance_bond"]).unwrap_or(0),
            clause: match named.contains("small-claims") {
                true => Clause::SmallClaims,
                false => Clause::Optimistic {
                    is_drawn: named.contains("pooled"),
                    has_appeal: named.contains("appealable"),
                },
            },
            bond_bps: terms["dispute"]["bond"]["bps_of_escrow"].as_u64().map_or(1000, u128::from),
            grace: if terms["grace"].is_null() { 0 } else { HOUR },
            ..Self::standard()
        }
    }

    /// Each window, after the step that opens it, in the order in which a story meets them.
    pub(super) fn windows(&self, milestone: Option<&str>) -> [(Verb, u32); 9] {
        [
            ("start", self.due(milestone)),
            ("attest", WITNESS_WINDOW),
            ("execute", FUNDING_WINDOW),
            ("assert", self.window(milestone)),
            ("dispute", self.evidence_window + self.ruling_window),
            ("dispute", self.evidence_window),
            ("rule", self.appeal_window),
            ("appeal", self.ruling_window),
            ("enforce", STATUS_WINDOW),
        ]
    }

    /// The amount of a milestone, or of the whole.
    pub(super) fn amount(&self, milestone: Option<&str>) -> u128 {
        self.covered_by(milestone).map(|tranche| tranche.amount).sum()
    }

    pub(super) fn window(&self, milestone: Option<&str>) -> u32 {
        let windows = self.covered_by(milestone).map(|tranche| tranche.own_window);
        let usual = self.challenge_window;
        windows.map(|own| own.unwrap_or(usual)).max().unwrap_or(usual)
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
                "max_delegation_depth": self.dice.pick([7, 7, 2, 1, 0]),
                "burn_bps": self.dice.pick([2500, 3333, 0, 10_000]),
                "assets": {"USDC.e": self.dice.pick([6, 18, 18, 2, 0])},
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
        if self.deal.parties.len() > 2 {
            terms["parties"] = dids(self.deal.parties);
        }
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
        if self.deal.parties.len() > 2 && self.dice.one_in(3) {
            terms["parties"] = dids(&["carrier", "seller", "buyer"]);
            overlay(&mut terms["escrow"], json!({"payer": "$buyer", "provider": "$seller"}));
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
                let mut fee = units(self.dice.pick([40, 40, 0, 130, 700]));
                if self.scene.get("profile").is_none() && self.dice.one_in(12) {
                    fee = "0.000040000".into();
                }
                if self.dice.one_in(4) {
                    clause["bond"]["floor"] = self.dice.pick(["arbiter_fee_schedule", &fee]).into();
                }
                clause["arbiter_fee"] = fee.into();
                if self.dice.one_in(2) {
                    clause["timeout_default"] = json!({"release_bps": 4000, "refund_bps": 6000});
                }
                if is_drawn {
                    push(&mut self.scene, "deal", "pooled".into());
                    clause["panel_size"] =
                        json!(self.dice.pick([Some(1), Some(3), Some(2), None, Some(5)]));
                    if self.dice.one_in(5) {
                        clause["arbiter"] = "$arbiter-1".into();
                    }
                }
                if has_appeal {
                    push(&mut self.scene, "deal", "appealable".into());
                    if self.dice.one_in(5) {
                        let members =
                            dids(&["panellist-1", "panellist-2", "panellist-3", "arbiter"]);
                        clause["appeal"]["panel"] = self.pin("panel", json!({"members": members}));
                    }
                } else if self.dice.one_in(3) {
                    let window = Duration::seconds(self.deal.appeal_window);
                    clause["appeal"] = json!({"appeal_window": window});
                }
            }
        }
        terms["dispute"] = clause;
    }
}
