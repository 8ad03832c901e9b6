//! Terms, and deals with an escrow, which are told twice: to the parties and to the contract.

use anp_reference::{Amount, Time};
use serde::Serialize;
use serde_json::{Value, json};

use super::acts::split;
use super::{hours, pin, start};
use crate::author::cast::{ARBITER, PANEL};
use crate::author::{Actor, BUYER, SELLER, specimen};

pub(in crate::author) const ASSET: &str = "USDC.e";
pub(in crate::author) const POOL: [Actor; 4] =
    [Actor("arbiter-1"), Actor("arbiter-2"), Actor("arbiter-3"), Actor("arbiter-4")];

/// The terms of an agreement.
#[derive(Clone, Serialize)]
#[must_use]
pub struct Terms(Value);

impl Terms {
    /// Terms that say nothing but who the parties are.
    pub fn between(parties: &[Actor]) -> Self {
        Self(json!({"parties": parties}))
    }

    /// Adds a price in euros.
    pub fn price(self, amount: &str) -> Self {
        self.priced(amount, "EUR")
    }

    /// Adds an acceptance criterion. Without one or an escrow, §7.4 makes ACCEPTED terminal.
    pub(in crate::author) fn inspected(self) -> Self {
        self.set("/acceptance_criteria", json!([{"kind": "attestation"}]))
    }

    pub(in crate::author) fn priced(self, amount: &str, currency: &str) -> Self {
        self.set("/price", json!({"amount": amount, "currency": currency}))
    }

    pub(in crate::author) fn set(mut self, pointer: &str, value: impl Serialize) -> Self {
        specimen::set(&mut self.0, pointer, json!(value));
        self
    }

    pub(in crate::author) fn without(mut self, pointer: &str) -> Self {
        specimen::remove(&mut self.0, pointer);
        self
    }
}

pub(in crate::author) fn trust_list(id: &str, members: &[Actor]) -> Value {
    json!({"id": id, "members": members})
}

/// A deal with an escrow, in base units.
///
/// By default 1,000 units are at stake, due in a week, before a fixed arbiter with no appeal. A bond
/// is 100, and the fee 40. The challenge window is 24 hours, evidence takes 48, a ruling 72 more, and
/// an appeal 48.
#[derive(Clone)]
pub(in crate::author) struct Deal {
    pub(in crate::author) parties: Vec<Actor>,
    pub(in crate::author) amount: u128,
    /// Each one's id and amount. The one called `final` has a window of 6 hours, and is due in two weeks;
    /// the one called `audit` has a window of 72.
    pub(in crate::author) milestones: &'static [(&'static str, u128)],
    pub(in crate::author) performance_bond: u128,
    pub(in crate::author) bond_bps: u16,
    pub(in crate::author) floor: u128,
    pub(in crate::author) fee: u128,
    pub(in crate::author) grace_hours: u32,
    pub(in crate::author) has_clause: bool,
    pub(in crate::author) appeal: bool,
    /// How many are drawn from the pool; 0 for a fixed arbiter.
    pub(in crate::author) drawn: usize,
    /// Under small claims, what the formula releases.
    pub(in crate::author) formula: Option<u16>,
}

impl Default for Deal {
    fn default() -> Self {
        Self {
            parties: vec![BUYER, SELLER],
            amount: 1000,
            milestones: &[],
            performance_bond: 0,
            bond_bps: 1000,
            floor: 0,
            fee: 40,
            grace_hours: 0,
            has_clause: true,
            appeal: false,
            drawn: 0,
            formula: None,
        }
    }
}

fn decimal(units: u128) -> String {
    Amount::from_units(units, 6).to_string()
}

impl Deal {
    pub(in crate::author) fn deadline() -> Time {
        start() + hours(7 * 24)
    }

    pub(in crate::author) fn staged() -> Self {
        Self { milestones: &[("draft", 400), ("final", 600)], ..Self::default() }
    }

    pub(in crate::author) fn small_claims() -> Self {
        Self { formula: Some(5000), bond_bps: 0, fee: 0, ..Self::default() }
    }

    pub(super) fn artifacts(&self) -> Vec<Value> {
        let pool = (self.drawn > 0).then(|| trust_list("arbiters", &POOL));
        pool.into_iter().chain(self.appeal.then(|| trust_list("panel", &PANEL))).collect()
    }

    /// The bond for an assert or a dispute on a milestone, or on the whole.
    pub(super) fn bond(&self, milestone: Option<&str>) -> u128 {
        let tranche = self
            .milestones
            .iter()
            .find(|(id, _)| Some(*id) == milestone)
            .map_or(self.amount, |(_, amount)| *amount);
        let bps = u128::from(self.bond_bps);
        self.floor.max(tranche / 10_000 * bps + (tranche % 10_000 * bps).div_ceil(10_000))
    }

    pub(in crate::author) fn terms(&self) -> Terms {
        let money = |units| json!({"amount": decimal(units), "currency": ASSET});
        let mut terms = Terms::between(&self.parties)
            .set("/deadline", Self::deadline())
            .set("/escrow", money(self.amount))
            .set("/escrow/required", true);
        if self.grace_hours > 0 {
            terms = terms.set("/grace", hours(self.grace_hours));
        }
        if self.performance_bond > 0 {
            terms = terms.set("/performance_bond", money(self.performance_bond));
        }
        if !self.milestones.is_empty() {
            terms =
                terms.set("/milestones", self.stages(|units| json!(decimal(units)), "deadline", 0));
        }
        if self.has_clause { terms.set("/dispute", self.clause()) } else { terms }
    }

    fn stages(&self, amount: fn(u128) -> Value, deadline: &str, grace_hours: u32) -> Vec<Value> {
        let stage = |(id, units): &(&str, u128)| match *id {
            "final" => {
                json!({"id": id, "amount": amount(*units), deadline: start() + hours(14 * 24 + grace_hours), "challenge_window": "PT6H"})
            }
            "audit" => json!({"id": id, "amount": amount(*units), "challenge_window": "PT72H"}),
            _ => json!({"id": id, "amount": amount(*units)}),
        };
        self.milestones.iter().map(stage).collect()
    }

    fn clause(&self) -> Value {
        let mut clause = match self.formula {
            Some(release) => {
                json!({"process_profile": "urn:anp:dispute:small-claims-v1", "split": split(release)})
            }
            None => json!({
                "process_profile": "urn:anp:dispute:optimistic-v1",
                "arbiter_fee": decimal(self.fee),
                "evidence_window": "PT48H",
                "ruling_deadline": "PT72H",
                "appeal": {"allowed": false},
            }),
        };
        clause["challenge_window"] = json!("PT24H");
        if self.formula.is_none() || self.bond_bps > 0 {
            clause["bond"] = json!({"bps_of_escrow": self.bond_bps});
        }
        if self.floor > 0 {
            clause["bond"]["floor"] = if self.floor == self.fee {
                json!("arbiter_fee_schedule")
            } else {
                json!(decimal(self.floor))
            };
        }
        match self.drawn {
            0 if self.formula.is_some() => {}
            0 => clause["arbiter"] = json!(ARBITER),
            size => {
                (clause["arbiter_pool"], clause["panel_size"]) =
                    (pin(&trust_list("arbiters", &POOL)), json!(size))
            }
        }
        if self.appeal {
            clause["appeal"] = json!({"allowed": true, "appeal_window": "PT48H", "panel": pin(&trust_list("panel", &PANEL))});
        }
        clause
    }

    pub(super) fn conditions(&self) -> Value {
        let first: &[Actor] = if self.drawn > 0 { &POOL } else { &[ARBITER] };
        let arbiters = first
            .iter()
            .chain(PANEL.iter().filter(|_| self.appeal))
            .filter(|_| self.formula.is_none() && self.has_clause);
        let mut conditions = json!({
            "payer": self.parties[0].0,
            "provider": self.parties[1].0,
            "due": Self::deadline() + hours(self.grace_hours),
            "arbiters": arbiters.map(|arbiter| arbiter.0).collect::<Vec<_>>(),
        });
        for (name, value, is_given) in [
            ("challenge_window", json!("PT24H"), self.has_clause),
            (
                "performance_bond",
                json!(self.performance_bond.to_string()),
                self.performance_bond > 0,
            ),
            ("bond_bps", json!(self.bond_bps), self.has_clause),
            ("bond_floor", json!(self.floor.to_string()), self.floor > 0),
            ("arbiter_fee", json!(self.fee.to_string()), self.has_clause),
            (
                "milestones",
                json!(self.stages(|units| json!(units.to_string()), "due", self.grace_hours)),
                !self.milestones.is_empty(),
            ),
            ("split", json!(self.formula.map(split)), self.formula.is_some()),
        ] {
            if is_given {
                conditions[name] = value;
            }
        }
        conditions
    }
}
