//! A deal, which is told twice: to the parties as terms, and to the contract as conditions.

use anp_reference::{Amount, Capability};
use serde_json::{Value, json};

use super::super::cast::{self, ARBITER, Name, OUTSIDER, PANEL, PARTIES, POOL};
use super::super::mutation::mutate_a_value;
use super::super::stage::overlaid;
use super::super::{Dice, Repertoire, time};
use super::{DAY, HOUR, Plot, SUITES, span, split};

pub(super) const ASSET: &str = "USDC.e";
const DEADLINE: u32 = 2 * DAY;
pub(super) const FUNDING_WINDOW: u32 = HOUR;
pub(super) const CHALLENGE_WINDOW: u32 = 6 * HOUR;
pub(super) const EVIDENCE_WINDOW: u32 = 2 * HOUR;
pub(super) const RULING_WINDOW: u32 = 3 * HOUR;
pub(super) const APPEAL_WINDOW: u32 = 4 * HOUR;

/// Amounts are in base units.
#[derive(Clone)]
pub(super) struct Deal {
    pub(super) parties: Vec<Name>,
    pub(super) has_escrow: bool,
    /// One with no name, or the milestones.
    pub(super) tranches: Vec<Tranche>,
    pub(super) performance_bond: u128,
    pub(super) bond_bps: u16,
    pub(super) fee: u128,
    pub(super) is_fee_the_floor: bool,
    pub(super) grace: u32,
    pub(super) clause: Clause,
    pub(super) criterion: Option<Value>,
}

#[derive(Clone, Copy)]
pub(super) struct Tranche {
    pub(super) milestone: Option<&'static str>,
    pub(super) amount: u128,
    own_window: Option<u32>,
    own_deadline: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Clause {
    Optimistic { is_drawn: bool, has_appeal: bool },
    SmallClaims { release: u16 },
    Absent,
}

impl Deal {
    pub(super) fn generate(dice: &mut Dice<'_>, repertoire: &Repertoire) -> Self {
        let milestones: &[_] = dice.pick([
            &[None][..],
            &[None],
            &[Some("draft"), Some("final")],
            &[Some("draft"), Some("audit"), Some("final")],
        ]);
        let tranche = |milestone: &Option<&'static str>| Tranche {
            milestone: *milestone,
            amount: dice.pick([1000, 1000, 101, 3333, 1, (1 << 53) + 1]),
            own_window: milestone.and(dice.pick([None, Some(HOUR), Some(12 * HOUR)])),
            own_deadline: milestone.and(dice.pick([None, None, Some(DAY), Some(3 * DAY)])),
        };
        let tranches = milestones.iter().map(tranche).collect();
        let clause = match dice.below(10) {
            7 | 8 if repertoire.has(Capability::SmallClaims) => {
                Clause::SmallClaims { release: dice.pick([5000, 3333]) }
            }
            9 => Clause::Absent,
            _ => Clause::Optimistic { is_drawn: dice.one_in(5), has_appeal: dice.one_in(2) },
        };
        let has_forum = matches!(clause, Clause::Optimistic { .. });
        Self {
            parties: PARTIES[..dice.pick([2, 2, 2, 3])].into(),
            has_escrow: !repertoire.has(Capability::Contracting) || !dice.one_in(4),
            tranches,
            performance_bond: dice.pick([0, 0, 30, 500]),
            bond_bps: dice.pick([1000, 100, 0]),
            fee: if has_forum { dice.pick([40, 0, 700]) } else { 0 },
            is_fee_the_floor: has_forum && dice.one_in(4),
            grace: dice.pick([0, HOUR]),
            clause,
            criterion: None,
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

    /// What an assert or a dispute stakes.
    pub(super) fn bond(&self, milestone: Option<&str>) -> u128 {
        (self.amount(milestone) * u128::from(self.bond_bps)).div_ceil(10_000).max(self.floor())
    }

    fn floor(&self) -> u128 {
        if self.is_fee_the_floor { self.fee } else { 0 }
    }

    fn covered_by(&self, milestone: Option<&str>) -> impl Iterator<Item = &Tranche> {
        self.tranches
            .iter()
            .filter(move |tranche| milestone.is_none() || tranche.milestone == milestone)
    }

    /// The milestones, with their amounts in this spelling, and their deadlines under this name and
    /// so much later. A slip spells out what a milestone would inherit anyway.
    fn milestones(
        &self,
        dice: &mut Dice<'_>,
        spell: fn(u128) -> String,
        (deadline, grace): (&str, u32),
    ) -> Option<Value> {
        let milestone = |tranche: &Tranche| {
            let id = dice.mostly(tranche.milestone?, ["draft"]);
            let mut milestone =
                json!({"id": id, "amount": spell(tranche.amount + dice.mostly(0, [1]))});
            if let Some(window) = tranche.own_window.or(dice.mostly(None, [Some(CHALLENGE_WINDOW)]))
            {
                milestone["challenge_window"] = json!(span(window));
            }
            if let Some(seconds) = tranche.own_deadline.or(dice.mostly(None, [Some(DEADLINE)])) {
                milestone[deadline] = json!(time(seconds + grace));
            }
            Some(milestone)
        };
        self.tranches.iter().map(milestone).collect()
    }
}

impl Plot<'_, '_> {
    pub(super) fn written_terms(&mut self) -> Value {
        let deal = self.deal.clone();
        let mut terms = json!({"parties": cast::dids(&deal.parties), "deadline": time(DEADLINE)});
        let mut set = |name: &str, value: Option<Value>| {
            value.into_iter().for_each(|value| terms[name] = value);
        };
        set("grace", (deal.grace > 0).then(|| json!(span(deal.grace))));
        set("acceptance_criteria", deal.criterion.as_ref().map(|criterion| json!([criterion])));
        let suite = self.dice.mostly(self.suite, SUITES);
        set("governing_suite", self.dice.one_in(4).then(|| suite.into()));
        let penalty = json!({"late": self.dice.pick(["10%", "100%", "250%"])});
        set("penalty", self.dice.one_in(8).then_some(penalty));
        if deal.has_escrow {
            set("escrow", Some(self.escrow_terms()));
            set("milestones", deal.milestones(self.dice, decimal, ("deadline", 0)));
            let currency = self.dice.mostly(ASSET, ["EUR"]);
            let bond = json!({"amount": decimal(deal.performance_bond), "currency": currency});
            set("performance_bond", (deal.performance_bond > 0).then_some(bond));
            set("dispute", self.written_clause());
        } else {
            set("price", Some(money(deal.amount(None))));
        }
        terms
    }

    fn escrow_terms(&mut self) -> Value {
        let mut escrow = overlaid(money(self.deal.amount(None)), &json!({"required": true}));
        if self.dice.one_in(2) {
            escrow["funding_deadline"] = json!(span(FUNDING_WINDOW));
        }
        if self.dice.slips() {
            let odd = self.dice.pick([
                json!({"payer": cast::did(PARTIES[1])}),
                json!({"provider": cast::did(OUTSIDER)}),
                json!({"required": false}),
                json!({"amount": "0.0010005"}),
            ]);
            escrow = overlaid(escrow, &odd);
        }
        escrow
    }

    fn written_clause(&mut self) -> Option<Value> {
        let mut bond = json!({"bps_of_escrow": self.deal.bond_bps});
        if self.deal.is_fee_the_floor {
            bond["floor"] =
                self.dice.pick(["arbiter_fee_schedule".into(), decimal(self.deal.fee)]).into();
        }
        let (profile, mut clause) = match self.deal.clause {
            Clause::Absent => return None,
            Clause::SmallClaims { release } => ("small-claims", json!({"split": split(release)})),
            Clause::Optimistic { is_drawn, has_appeal } => {
                ("optimistic", self.forum(is_drawn, has_appeal))
            }
        };
        let version = self.dice.mostly(1, [2]);
        clause["process_profile"] = format!("urn:anp:dispute:{profile}-v{version}").into();
        (clause["challenge_window"], clause["bond"]) = (json!(span(CHALLENGE_WINDOW)), bond);
        if self.dice.slips() {
            mutate_a_value(&mut clause, self.dice);
        }
        Some(clause)
    }

    fn forum(&mut self, is_drawn: bool, has_appeal: bool) -> Value {
        let mut appeal = json!({"allowed": has_appeal});
        if has_appeal {
            appeal["panel"] = self.pin_list("panel", &PANEL);
            if !self.dice.slips() {
                appeal["appeal_window"] = json!(span(APPEAL_WINDOW));
            }
        }
        let bench = match is_drawn {
            true => {
                json!({"arbiter_pool": self.pin_list("peers", &POOL), "panel_size": self.dice.pick([1, 3])})
            }
            false => json!({"arbiter": cast::did(ARBITER)}),
        };
        let clocks = json!({
            "arbiter_fee": decimal(self.deal.fee),
            "evidence_window": span(EVIDENCE_WINDOW),
            "ruling_deadline": span(RULING_WINDOW),
            "appeal": appeal,
            "timeout_default": split(5000),
        });
        overlaid(bench, &clocks)
    }

    pub(super) fn conditions(&mut self) -> Value {
        let deal = &self.deal;
        let mut conditions = json!({
            "payer": PARTIES[0],
            "provider": self.dice.mostly(PARTIES[1], [PARTIES[0], OUTSIDER]),
            "performance_bond": deal.performance_bond.to_string(),
            "due": time(DEADLINE + deal.grace),
        });
        let milestones = deal.milestones(self.dice, |units| units.to_string(), ("due", deal.grace));
        milestones.into_iter().for_each(|milestones| conditions["milestones"] = milestones);
        match deal.clause {
            Clause::Absent => return conditions,
            Clause::SmallClaims { release } => conditions["split"] = split(release),
            Clause::Optimistic { is_drawn, has_appeal } => {
                let bench: &[Name] = if is_drawn { &POOL } else { &[ARBITER] };
                conditions["arbiters"] =
                    json!([bench, if has_appeal { &PANEL } else { &[] }].concat());
            }
        }
        let process = json!({
            "challenge_window": span(self.dice.mostly(CHALLENGE_WINDOW, [1, DAY])),
            "bond_bps": self.dice.mostly(deal.bond_bps, [0]),
            "bond_floor": deal.floor().to_string(),
            "arbiter_fee": deal.fee.to_string(),
        });
        overlaid(conditions, &process)
    }
}

pub(super) fn money(units: u128) -> Value {
    json!({"amount": decimal(units), "currency": ASSET})
}

fn decimal(units: u128) -> String {
    Amount::from_units(units, 6).to_string()
}
