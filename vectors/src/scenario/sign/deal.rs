//! What follows from a story's terms: the escrow that matches them, and the bonds that they ask.
//!
//! This is written from the manual, and shares nothing with the reference's reading of terms.

use anp_reference::{Duration, Time};
use serde_json::{Value, json};

use super::{Made, Signer};
use crate::cast;
use crate::scenario::format::{Step, Sum};
use crate::scenario::mistake::{Mistake, Result};

/// Terms, with the decimals of their currency.
#[derive(Clone, Copy)]
pub(crate) struct Deal<'a> {
    pub(crate) terms: &'a Value,
    pub(crate) decimals: u8,
}

impl Signer<'_> {
    /// The latest terms in `thread` that are expected to count.
    pub(super) fn terms_object(&self, thread: u16) -> Option<&Made> {
        self.latest(thread, |made| made.body.get("terms").is_some())
    }

    /// The terms that the step is `of`, or else those of its Thread.
    pub(super) fn deal(&self, step: &Step) -> Deal<'_> {
        match self.subject(step).ok().flatten().and_then(|subject| subject.body.get("terms")) {
            Some(terms) => Deal { terms, decimals: self.decimals(currency(terms)) },
            None => self.deal_in(self.thread_of(step)),
        }
    }

    pub(crate) fn deal_in(&self, thread: u16) -> Deal<'_> {
        let terms = self.terms_object(thread).map_or(&self.terms, |made| &made.body["terms"]);
        Deal { terms, decimals: self.decimals(currency(terms)) }
    }

    /// Everyone who may come to rule: the arbiter or the pool, and then the panel.
    pub(super) fn arbiters(&self, deal: Deal<'_>) -> Vec<String> {
        let clause = &deal.terms["dispute"];
        let mut arbiters =
            Vec::from_iter(clause["arbiter"].as_str().map(cast::name_in).map(String::from));
        arbiters.extend(self.members_of(&clause["arbiter_pool"]));
        if clause["appeal"]["allowed"] == true {
            arbiters.extend(self.members_of(&clause["appeal"]["panel"]));
        }
        arbiters
    }
}

pub(super) fn currency(terms: &Value) -> &str {
    terms["escrow"]["currency"].as_str().unwrap_or("USDC.e")
}

/// The names in a list of DIDs.
pub(super) fn actors(dids: &Value) -> Vec<String> {
    let dids = dids.as_array().into_iter().flatten().filter_map(Value::as_str);
    dids.map(|did| cast::name_in(did).into()).collect()
}

impl<'a> Deal<'a> {
    pub(crate) fn currency(self) -> &'a str {
        currency(self.terms)
    }

    pub(crate) fn parties(self) -> Vec<String> {
        actors(&self.terms["parties"])
    }

    pub(crate) fn payer(self) -> Result<String> {
        self.party("payer", 0)
    }

    pub(crate) fn provider(self) -> Result<String> {
        self.party("provider", 1)
    }

    fn party(self, role: &str, position: usize) -> Result<String> {
        let did = self.terms["escrow"][role].as_str().or(self.terms["parties"][position].as_str());
        let did = did.ok_or_else(|| Mistake::new(format!("the terms have no {role}")))?;
        Ok(cast::name_in(did).into())
    }

    pub(crate) fn is_small_claims(self) -> bool {
        self.terms["dispute"]["process_profile"] == "urn:anp:dispute:small-claims-v1"
    }

    pub(super) fn deadline(self) -> Result<Time> {
        read(&self.terms["deadline"])?.ok_or_else(|| Mistake::new("the terms have no deadline"))
    }

    pub(super) fn evidence_window(self) -> Result<Duration> {
        Ok(read(&self.terms["dispute"]["evidence_window"])?.unwrap_or_default())
    }

    pub(super) fn funding_deadline(self) -> Result<Option<Duration>> {
        read(&self.terms["escrow"]["funding_deadline"])
    }

    pub(crate) fn units(self, sum: &Sum) -> Result<u128> {
        let unfit =
            || format!("{sum} {} is no whole number of base units under 2^128", self.currency());
        sum.units(self.decimals).ok_or_else(|| Mistake::new(unfit()))
    }

    /// An amount in the terms. One that is absent is nothing.
    fn units_in(self, amount: &Value) -> Result<u128> {
        read(amount)?.map_or(Ok(0), |sum| self.units(&sum))
    }

    /// A milestone's amount, or the whole escrow's.
    pub(crate) fn amount(self, milestone: Option<&str>) -> Result<u128> {
        let named =
            self.milestones().find(|it| milestone.is_some() && it["id"].as_str() == milestone);
        self.units_in(&named.unwrap_or(&self.terms["escrow"])["amount"])
    }

    pub(crate) fn performance_bond(self) -> Result<u128> {
        self.units_in(&self.terms["performance_bond"]["amount"])
    }

    /// §9.4: the least that an assert or a dispute stakes.
    pub(crate) fn least_bond(self, milestone: Option<&str>) -> Result<u128> {
        self.least_bond_on(self.amount(milestone)?)
    }

    pub(super) fn least_bond_on(self, tranche: u128) -> Result<u128> {
        let bps = u128::from(self.bond_bps().min(10_000));
        Ok(self.floor()?.max(tranche / 10_000 * bps + (tranche % 10_000 * bps).div_ceil(10_000)))
    }

    fn bond_bps(self) -> u64 {
        self.terms["dispute"]["bond"]["bps_of_escrow"].as_u64().unwrap_or(0)
    }

    pub(crate) fn fee(self) -> Result<u128> {
        if self.is_small_claims() {
            Ok(0)
        } else {
            self.units_in(&self.terms["dispute"]["arbiter_fee"])
        }
    }

    fn floor(self) -> Result<u128> {
        match &self.terms["dispute"]["bond"]["floor"] {
            floor if floor == "arbiter_fee_schedule" || self.is_small_claims() => self.fee(),
            floor => self.units_in(floor),
        }
    }

    fn milestones(self) -> impl Iterator<Item = &'a Value> {
        self.terms["milestones"].as_array().into_iter().flatten()
    }

    /// When something with this `deadline` is overdue.
    fn due(self, deadline: &Value) -> Result<Option<Time>> {
        let grace: Duration = read(&self.terms["grace"])?.unwrap_or_default();
        Ok(read::<Time>(deadline)?.map(|deadline| deadline + grace))
    }

    /// The conditions of `escrow.open` that match these terms.
    pub(super) fn conditions(self, arbiters: Vec<String>) -> Result<Value> {
        let if_any = |units: u128| (units > 0).then(|| units.to_string());
        let (clause, mut milestones) = (&self.terms["dispute"], Vec::new());
        for milestone in self.milestones() {
            milestones.push(without_nulls(json!({
                "id": milestone["id"],
                "amount": self.units_in(&milestone["amount"])?.to_string(),
                "due": self.due(&milestone["deadline"])?,
                "challenge_window": milestone["challenge_window"],
            })));
        }
        let has_clause = !clause.is_null();
        let has_forum = has_clause && !self.is_small_claims();
        let evidence: Option<Duration> = read(&clause["evidence_window"])?;
        let ruling: Option<Duration> = read(&clause["ruling_deadline"])?;
        let ruling_window = evidence.zip(ruling).map(|(a, b)| Time::EPOCH + a + b - Time::EPOCH);
        Ok(without_nulls(json!({
            "payer": self.payer()?,
            "provider": self.provider()?,
            "due": self.due(&self.terms["deadline"])?,
            "performance_bond": if_any(self.performance_bond()?),
            "milestones": (!milestones.is_empty()).then_some(milestones),
            "arbiters": if self.is_small_claims() { Vec::new() } else { arbiters },
            "drawn": (has_forum && clause["arbiter"].is_null()).then_some(true),
            "ruling_window": ruling_window.filter(|_| has_forum),
            "challenge_window": clause["challenge_window"],
            "bond_bps": has_clause.then(|| self.bond_bps()),
            "bond_floor": if_any(self.floor()?),
            "arbiter_fee": has_clause.then_some(self.fee()?.to_string()),
            "split": self.is_small_claims().then(|| &clause["split"]),
        })))
    }
}

fn read<T: std::str::FromStr<Err: std::fmt::Display>>(written: &Value) -> Result<Option<T>> {
    if written.is_null() {
        return Ok(None);
    }
    let parsed = written.as_str().unwrap_or_default().parse();
    parsed.map(Some).map_err(|error| Mistake::new(format!("the terms have {written}: {error}")))
}

pub(super) fn without_nulls(mut object: Value) -> Value {
    if let Some(members) = object.as_object_mut() {
        members.retain(|_, member| !member.is_null());
    }
    object
}
