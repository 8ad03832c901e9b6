//! What is promised about money.

use anp_reference::{Duration, Time};
use anp_vectors::generate::{Request, items};
use serde::Deserialize;
use serde_json::Value;

use crate::fuzz::laws::{Breach, Law};

/// A call, and what the result says of it.
struct Call<'a> {
    /// Its place among the entries or the calls.
    index: usize,
    json: &'a Value,
    /// `None` if it came with an anchor that did not count, and the result does not say.
    accepted: Option<bool>,
}

impl Call<'_> {
    fn is(&self, method: &str) -> bool {
        self.json["method"] == method
    }

    fn may_be(&self, method: &str) -> bool {
        self.is(method) && self.accepted != Some(false)
    }

    fn surely_is(&self, method: &str) -> bool {
        self.is(method) && self.accepted == Some(true)
    }

    fn milestone(&self) -> &Value {
        self.json.get("milestone").unwrap_or(&self.json["outcome"]["milestone"])
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.milestone().is_null()
            || other.milestone().is_null()
            || self.milestone() == other.milestone()
    }

    fn time(&self) -> Option<Time> {
        Time::deserialize(&self.json["timestamp"]).ok()
    }

    fn units(&self) -> u128 {
        self.json["amount"].as_str().and_then(|units| units.parse().ok()).unwrap_or(0)
    }
}

/// Those on one escrow.
fn calls<'a>(escrow: &Value, request: &'a Request, result: &Value) -> Vec<Call<'a>> {
    let steps = items(&request.params["ledger"]).chain(items(&request.params["calls"]));
    let call = |(index, step): (usize, &'a Value)| {
        let entry = &result["entries"][index];
        let accepted = match (step.get("call"), step.get("anchor")) {
            (None, _) => result["calls"][index]["accepted"].as_bool(),
            (Some(_), None) => entry["counted"].as_bool(),
            (Some(_), Some(_)) => {
                entry["accepted"].as_bool().or(entry["counted"].as_bool().filter(|it| *it))
            }
        };
        Call { index, json: step.get("call").unwrap_or(step), accepted }
    };
    steps.enumerate().map(call).filter(|call| call.json["escrow_id"] == *escrow).collect()
}

pub(super) fn may_be_funded(escrow: &Value, request: &Request, result: &Value) -> bool {
    let calls = calls(escrow, request, result);
    let deposits = calls.iter().filter(|call| call.may_be("escrow.fund"));
    let deposited = deposits.map(Call::units).fold(0, u128::saturating_add);
    let sets_the_amount =
        |call: &&Call<'_>| call.may_be("escrow.open") || call.may_be("escrow.adjust");
    calls.iter().filter(sets_the_amount).any(|call| call.units() <= deposited)
}

pub(super) fn breaches(request: &Request, result: &Value) -> Vec<Breach> {
    let steps = items(&request.params["ledger"]).map(|entry| &entry["call"]);
    let mut escrows = Vec::new();
    for call in steps.chain(items(&request.params["calls"])) {
        if call["method"] == "escrow.settle" && !escrows.contains(&&call["escrow_id"]) {
            escrows.push(&call["escrow_id"]);
        }
    }

    let mut breaches = Vec::new();
    for escrow in escrows {
        let calls = calls(escrow, request, result);
        for (position, payout) in
            calls.iter().enumerate().filter(|(_, it)| it.surely_is("escrow.settle"))
        {
            let before = &calls[..position];
            let Some(opened) = before.iter().rposition(|call| call.may_be("escrow.open")) else {
                continue;
            };
            let payout = Payout { request, opening: before[opened].json, before, call: payout };
            let index = payout.call.index;
            if let Some(first) = payout.repeats(&before[opened..]) {
                let evidence = format!("step {index} pays the tranche that step {first} has paid");
                breaches.push(Breach { law: Law::PaidOnce, evidence });
            }
            if let Some(lack) = payout.lack_of_basis() {
                breaches.push(Breach {
                    law: Law::Basis,
                    evidence: format!("step {index} pays, {lack}"),
                });
            }
        }
    }
    breaches
}

/// An `escrow.settle` that was accepted.
struct Payout<'a> {
    request: &'a Request,
    opening: &'a Value,
    before: &'a [Call<'a>],
    call: &'a Call<'a>,
}

impl Payout<'_> {
    /// §6.5: a transition may then be pending, or be undone.
    fn is_provisional(&self) -> bool {
        let profile = &self.request.params["profile"];
        !profile.is_null() && profile["status_enforcement"]["mode"] != "none"
    }

    fn anchors(&self, object_type: &str) -> impl Iterator<Item = &Value> {
        let anchors =
            items(&self.request.params["ledger"]).take(self.call.index).map(|it| &it["anchor"]);
        anchors.filter(move |anchor| anchor["object_type"] == object_type)
    }

    /// The earlier payout, of those `since_opening`, that has left nothing in its tranche.
    fn repeats(&self, since_opening: &[Call<'_>]) -> Option<usize> {
        let milestones = items(&self.opening["conditions"]["milestones"]);
        let namesakes = milestones.filter(|it| it["id"] == *self.call.milestone()).count();
        if self.is_provisional() || namesakes > 1 {
            return None;
        }
        let since_refilled = since_opening.rsplit(|call| call.may_be("escrow.adjust")).next()?;
        let mut payouts = since_refilled.iter().filter(|call| call.surely_is("escrow.settle"));
        let first = payouts
            .find(|it| it.milestone().is_null() || it.milestone() == self.call.milestone())?;
        Some(first.index)
    }

    fn lack_of_basis(&self) -> Option<&'static str> {
        let (conditions, sender) = (&self.opening["conditions"], &self.call.json["sender"]);
        let is_disputed =
            self.before.iter().any(|it| it.may_be("record.dispute") && it.overlaps(self.call));
        let may_be_ruled = items(&conditions["arbiters"]).any(|arbiter| arbiter == sender)
            || self.anchors("rule").next().is_some()
            || self.request.params.get("rulings").is_some();
        match self.call.json["outcome"]["basis"].as_str()? {
            "uncontested_assertion" if !self.has_an_uncontested_assert() => {
                Some("though no assert has outlasted its window undisputed")
            }
            "ruling" | "formula_split" if !is_disputed => Some("though nothing is disputed"),
            "ruling" if !may_be_ruled => Some("though no arbiter has ruled or sends it"),
            "formula_split" if conditions["split"].is_null() => {
                Some("by a formula that nobody agreed")
            }
            "mutual_settlement" if !self.has_everyones_assent() => {
                Some("though a party has assented to nothing")
            }
            _ => None,
        }
    }

    /// By the shortest window that could be meant, and with either reading of its edge.
    fn has_an_uncontested_assert(&self) -> bool {
        let conditions = &self.opening["conditions"];
        let windows = items(&conditions["milestones"]).chain([conditions]);
        let windows = Vec::from_iter(
            windows.filter_map(|it| Duration::deserialize(&it["challenge_window"]).ok()),
        );
        let may_be_amended = self.anchors("amend").next().is_some();

        let stands = |assert: &Call<'_>| {
            let end = windows.iter().filter_map(|window| Some(assert.time()? + *window)).min();
            let Some(end) = end.filter(|_| !may_be_amended) else { return true };
            let is_timely_dispute = |it: &Call<'_>| {
                let answers_it = it.index > assert.index && it.milestone() == assert.milestone();
                it.surely_is("record.dispute") && answers_it && it.time() < Some(end)
            };
            let is_contested = !self.is_provisional() && self.before.iter().any(is_timely_dispute);
            self.call.time() >= Some(end) && !is_contested
        };
        self.before
            .iter()
            .any(|it| it.may_be("record.assert") && it.overlaps(self.call) && stands(it))
    }

    /// §10.1 has no call for it, so it is enough to have tried, or to have an agreement on the ledger.
    fn has_everyones_assent(&self) -> bool {
        let assents = self.before.iter().filter(|call| call.is("escrow.approve_settlement"));
        let assenting = Vec::from_iter(assents.chain([self.call]).map(|call| &call.json["sender"]));
        self.anchors("settle").chain(self.anchors("rescind")).next().is_some()
            || items(&self.opening["parties"]).all(|party| assenting.contains(&&party["account"]))
    }
}
