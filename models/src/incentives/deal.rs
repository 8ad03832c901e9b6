//! The terms that a scenario ends on, as far as the game can honour them.

#![expect(clippy::indexing_slicing, reason = "a missing member of JSON reads as null")]

use anp_reference::{Digest, Duration, Object, Replay, Role, Rulebook, json};
use anp_vectors::{Mistake, Scenario};
use serde_json::Value;

use super::exact::{self, WHOLE};
use super::playing::{Signatures, play};
use super::solver::Both;

/// Leaves room to scale an amount up, in 128 bits.
const MOST_UNITS: u128 = 10u128.pow(28);
const MOST_PANELLISTS: usize = 15;

/// In each part of the terms, the members that the game plays or that cannot bear on it.
const KNOWN: [(&str, &str); 4] = [
    (
        "",
        "parties deadline grace escrow price performance_bond penalty dispute subject input_spec \
         output_spec governing_suite",
    ),
    ("escrow", "required amount currency funding_deadline payer provider"),
    ("penalty", "non_delivery"),
    (
        "dispute",
        "process_profile arbiter arbiter_fee challenge_window evidence_window ruling_deadline bond \
         appeal timeout_default split",
    ),
];

/// Amounts are in base units.
#[derive(Clone, Debug)]
pub(super) struct Deal {
    pub(super) names: Both<String>,
    pub(super) currency: String,
    pub(super) decimals: u8,
    pub(super) escrow: u128,
    pub(super) performance_bond: u128,
    pub(super) fee: u128,
    /// What a ruling adds for work that was not delivered.
    pub(super) penalty_bps: u128,
    pub(super) grace: Duration,
    /// As the terms have it, so that the reference is the one to read it.
    pub(super) clause: Value,
    pub(super) is_small_claims: bool,
    /// None without an appeal.
    pub(super) panellists: usize,
    pub(super) profile: Value,
    /// What the scenario has and the game does not play.
    pub(super) left_out: Vec<String>,
}

impl Deal {
    pub(super) fn of(scenario: &Scenario, rules: &Rulebook) -> Result<Self, Mistake> {
        if scenario.method() != "replay" {
            let why = "a story that is told to the contract alone has no terms";
            return Err(scenario.mistake(&["to"], why));
        }
        let (history, replay) = play(scenario, rules, Signatures::True)?;
        let terms =
            last_terms(&history, &replay).map_err(|why| scenario.mistake(&["steps"], why))?;
        Self::read(&terms, &history).map_err(|(member, why)| {
            let keys = Vec::from_iter(["terms"].into_iter().chain(member.split('.')));
            scenario.mistake(&keys, format!("terms.{member}: {why}"))
        })
    }

    fn read(terms: &Value, history: &Value) -> Result<Self, (&'static str, &'static str)> {
        let (escrow, clause) = (&terms["escrow"], &terms["dispute"]);
        let currency = escrow["currency"].as_str().unwrap_or_default();
        let decimals = history["profile"]["assets"][currency].as_u64();
        let decimals = decimals.and_then(|it| it.try_into().ok()).unwrap_or(6);
        require_playable(terms, decimals)?;

        let units = |member, amount: &Value| {
            let units = amount.as_str().map_or(Some(0), |text| exact::units(text, decimals));
            let units = units.filter(|units| *units <= MOST_UNITS);
            units.ok_or((member, "expected a whole number of base units, up to 10^28"))
        };
        let amount = units("escrow.amount", &escrow["amount"])?;
        if amount == 0 {
            return Err(("escrow.amount", "the escrow is empty, so nothing is at stake"));
        }
        let is_small_claims = clause["process_profile"] == "urn:anp:dispute:small-claims-v1";
        let fee = if is_small_claims { &Value::Null } else { &clause["arbiter_fee"] };
        let penalty = terms["penalty"]["non_delivery"].as_str().map_or(Some(0), exact::bps);
        let name = |role: &str, position: usize| {
            let did = escrow[role].as_str().or(terms["parties"][position].as_str());
            did.and_then(|did| did.rsplit(':').next()).unwrap_or(role).to_owned()
        };
        Ok(Self {
            names: Both { provider: name("provider", 1), payer: name("payer", 0) },
            currency: currency.into(),
            decimals,
            escrow: amount,
            performance_bond: units("performance_bond", &terms["performance_bond"]["amount"])?,
            fee: units("dispute.arbiter_fee", fee)?,
            penalty_bps: penalty.filter(|bps| *bps <= WHOLE).ok_or((
                "penalty.non_delivery",
                "a ruling can carry only whole basis points, up to 100%",
            ))?,
            grace: duration(&terms["grace"]),
            clause: clause.clone(),
            is_small_claims,
            panellists: if is_small_claims { 0 } else { panellists(terms, history)? },
            profile: history["profile"].clone(),
            left_out: left_out(terms, history),
        })
    }

    /// One of the clause's windows, by its JSON Pointer.
    pub(super) fn window(&self, pointer: &str) -> Duration {
        self.clause.pointer(pointer).map(duration).unwrap_or_default()
    }

    /// §6.5: how long a dispute or a payout is pending, if the profile makes it so.
    pub(super) fn status_window(&self) -> Option<Duration> {
        let enforcement = &self.profile["status_enforcement"];
        (enforcement["mode"] == "optimistic").then(|| duration(&enforcement["window"]))
    }

    pub(super) fn burn_bps(&self) -> u128 {
        self.profile["burn_bps"].as_u64().unwrap_or(0).into()
    }
}

fn duration(written: &Value) -> Duration {
    written.as_str().and_then(|text| text.parse().ok()).unwrap_or_default()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn objects(history: &Value) -> impl Iterator<Item = Object> {
    let texts = items(&history["objects"]).iter().filter_map(|object| object["text"].as_str());
    texts.filter_map(|text| Object::parse(text.as_bytes()).ok())
}

/// Those on the table, or in force, where the story ends.
fn last_terms(history: &Value, replay: &Replay) -> Result<Value, String> {
    let hashes = Vec::from_iter(replay.threads.iter().filter_map(|thread| thread.terms));
    let [hash] = hashes[..] else {
        let refusal = replay.entries.iter().find_map(|entry| entry.refusal.as_ref());
        return Err(match (hashes.len(), refusal) {
            (0, Some(refusal)) => format!("the reference takes none of its terms: {refusal}"),
            (0, None) => "its steps propose no terms; start with `- play: agreed`".into(),
            (many, _) => format!("its steps make {many} deals, and the analysis takes one"),
        });
    };
    let object = objects(history).find(|object| object.hash() == hash);
    object.map(|object| object.body()["terms"].clone()).ok_or("its terms are withheld".into())
}

fn require_playable(terms: &Value, decimals: u8) -> Result<(), (&'static str, &'static str)> {
    let (escrow, clause, price) = (&terms["escrow"], &terms["dispute"], &terms["price"]);
    let units = |money: &Value| exact::units(money["amount"].as_str()?, decimals);
    let is_escrowed = price["currency"] == escrow["currency"] && units(price) == units(escrow);
    let faults = [
        (escrow["required"] != true, "escrow", "the deal has no escrow, so nothing is at stake"),
        (
            clause.is_null(),
            "dispute",
            "the deal has no dispute clause, so nothing can be enforced (§9.2)",
        ),
        (items(&terms["parties"]).len() != 2, "parties", "the game has exactly two parties"),
        (
            !terms["milestones"].is_null(),
            "milestones",
            "the game has one tranche; analyse each milestone as a deal of its own",
        ),
        (
            !clause["arbiter_pool"].is_null(),
            "dispute.arbiter_pool",
            "a pool can be redrawn without end, and the game is finite; name one arbiter",
        ),
        (
            items(&terms["parties"]).contains(&clause["arbiter"]),
            "dispute.arbiter",
            "the arbiter is one of the parties, and the game needs a third",
        ),
        (
            terms["deadline"].is_null(),
            "deadline",
            "without one the payer can assert before the work is done, and the game has no such race",
        ),
        (
            !price.is_null() && !is_escrowed,
            "price",
            "it is not the escrow's amount, and the game pays nothing outside the escrow",
        ),
    ];
    match faults.into_iter().find(|(is_at_fault, ..)| *is_at_fault) {
        Some((_, member, why)) => Err((member, why)),
        None => Ok(()),
    }
}

fn panellists(terms: &Value, history: &Value) -> Result<usize, (&'static str, &'static str)> {
    let (clause, appeal) = (&terms["dispute"], &terms["dispute"]["appeal"]);
    if appeal["allowed"] != true {
        return Ok(0);
    }
    let is_pinned = |list: &&Value| {
        let Ok(pin) = serde_json::from_value::<Digest>(appeal["panel"]["hash"].clone()) else {
            return false;
        };
        pin.algorithm().digest(json::canonical(list)) == pin
    };
    let list = items(&history["artifacts"]).iter().find(is_pinned);
    let members = list.map_or(&[][..], |list| items(&list["members"]));
    let is_involved =
        |member: &Value| *member == clause["arbiter"] || items(&terms["parties"]).contains(member);
    if members.is_empty() || members.len() > MOST_PANELLISTS {
        let why = "an appeal needs a panel of 1 to 15 members, as `deal: appealable` gives";
        return Err(("dispute.appeal.panel", why));
    }
    if members.iter().any(is_involved) {
        return Err(("dispute.appeal.panel", "a party or the first arbiter sits on it"));
    }
    Ok(members.len())
}

fn left_out(terms: &Value, history: &Value) -> Vec<String> {
    let mut names = Vec::new();
    for (part, known) in KNOWN {
        let (members, dot) = if part.is_empty() { (terms, "") } else { (&terms[part], ".") };
        let keys = members.as_object().into_iter().flat_map(|members| members.keys());
        let others = keys.filter(|key| known.split(' ').all(|known| known != *key));
        names.extend(others.map(|key| format!("{part}{dot}{key}")));
    }
    if objects(history).any(|it| it.signers().iter().any(|signer| signer.role == Role::Agent)) {
        names.push("mandates".into());
    }
    names
}
