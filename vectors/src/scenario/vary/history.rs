//! Variations in which the story's Thread has a past: other milestones, or other terms.

use std::collections::BTreeMap;

use anp_reference::State;
use serde_json::{Map, Value, json};

use super::require;
use super::story::{Gain, Story, written};
use crate::scenario::Scenario;
use crate::scenario::format::{Step, Sum};

/// The story's own tranche, which keeps the standard deal's 1,000 units.
const MAIN: &str = "main";
const OTHERS: [(&str, u128); 2] = [("design", 300), ("manual", 500)];
/// Every bond, by a floor: the text does not say whether basis points are of a tranche or of the whole.
const BOND: u128 = 100;

const SCOPED: &str = "assert dispute evidence settle rule appeal enforce escrow.settle \
    escrow.approve_settlement bond.slash record.assert record.dispute decide";

/// §7.3: milestones settle and freeze by themselves. So a story about a whole escrow is as true of
/// one milestone, whatever has become of the others. If they have `their_window`, it keeps its own.
fn among_milestones(
    scenario: &mut Scenario,
    story: &Story,
    position: usize,
    their_window: Option<&str>,
    before: Value,
) -> Option<()> {
    scenario.unfold(story)?;
    require(scenario.opens_with(&["agreed", "funded"]) && story.tranches == [1000])?;
    require(story.term("/dispute/bond") == Some(&json!({"bps_of_escrow": 1000})))?;
    require(!story.deal().is_small_claims() && story.term("/milestones").is_none())?;
    require(scenario.steps.iter().skip(2).any(|step| step.is(SCOPED)))?;
    // Each of these is about the Thread as a whole, or about a time that the others would take up.
    require(!story.mentions(
        "amend rescind terminate execute adjusted escrow.adjust escrow.fund escrow.open milestone tranches \
         max_value escalation_threshold erasable acceptance_criteria status_enforcement burn_bps assets thread at start parties payer extends $id \
         sequence validFrom validUntil",
    ))?;

    let mut main = json!({"id": MAIN, "amount": "1000 units"});
    if let Some(window) = their_window {
        let own = story.term("/dispute/challenge_window")?.clone();
        main.as_object_mut()?.insert("challenge_window".into(), own);
        scenario.patch_terms("/dispute/challenge_window", json!(window));
    }
    let stage = |(id, units)| json!({"id": id, "amount": format!("{units} units")});
    let mut stages = Vec::from(OTHERS.map(stage));
    stages.insert(position, main);
    scenario.patch_terms("/milestones", stages.into());
    scenario.patch_terms("/escrow/amount", json!("1800 units"));
    scenario.patch_terms(
        "/dispute/bond",
        json!({"bps_of_escrow": 500, "floor": format!("{BOND} units")}),
    );

    let mut unnamed = BTreeMap::from([("assert", "asserter"), ("dispute", "challenger")]);
    for step in scenario.steps.iter_mut().filter(|step| step.is(SCOPED)) {
        step.milestone = Some(MAIN.into());
        // Later steps know the first bond in each role by its role.
        if let Some(role) = unnamed.remove(step.verb()).filter(|_| step.bond.is_none()) {
            step.bond = Some(role.into());
            step.amount.get_or_insert(Sum::Units(BOND));
        }
    }
    for ending in &mut scenario.ends.0 {
        if let Some(states) = ending.first_thread.state.take() {
            require(
                states.0.iter().all(|state| *state == State::Executed || *state >= State::Asserted),
            )?;
            ending.first_thread.milestones = Some(BTreeMap::from([(MAIN.into(), states)]));
        }
    }
    scenario.steps.splice(2..2, written::<Vec<Step>>(before)?);
    Some(())
}

pub(super) fn after_paid_milestones(scenario: &mut Scenario, story: &Story) -> Option<()> {
    let before = json!([
        {"assert": "seller", "milestone": "manual"},
        {"assert": "seller", "milestone": "design"},
        {"enforce": "seller", "milestone": "design", "after": "PT25H"},
        {"enforce": "seller", "milestone": "manual"},
    ]);
    among_milestones(scenario, story, 0, Some("PT10M"), before)?;
    // A bond may come back by itself.
    scenario.expect_more("seller", &Gain::between(800, 800, 800 + 2 * BOND))?;
    scenario.expect_more("bonds", &Gain::between(0, 2 * BOND, 2 * BOND))
}

/// The seller wins in every instance that the clause has, so the buyer's bond pays the fee.
pub(super) fn after_a_ruling(scenario: &mut Scenario, story: &Story) -> Option<()> {
    let fee = story.deal().fee().ok().filter(|fee| *fee <= BOND)?;
    require(
        story.term("/dispute/arbiter")? == "did:example:arbiter" && !story.mentions("deadline"),
    )?;
    let mut before = vec![
        json!({"assert": "seller", "milestone": "manual"}),
        json!({"assert": "seller", "milestone": "design"}),
        json!({"dispute": "buyer", "milestone": "design"}),
        json!({"rule": "arbiter", "milestone": "design", "split": "100/0", "after": story.past("evidence_window")?}),
    ];
    let has_appeal = story.term("/dispute/appeal/allowed")? == true;
    let bench: &[_] = if has_appeal { &["panellist-1", "panellist-2"] } else { &["arbiter"] };
    if has_appeal {
        before.push(json!({"appeal": "buyer", "milestone": "design"}));
        before.push(json!({"rule": bench, "milestone": "design", "split": "100/0"}));
    }
    before.push(json!({"enforce": bench, "milestone": "design"}));
    before.push(json!({"enforce": "seller", "milestone": "manual"}));
    among_milestones(scenario, story, 1, None, before.into())?;

    let spoils = 800 + BOND - fee;
    scenario.expect_more("seller", &Gain::between(800, spoils, spoils + 2 * BOND))?;
    scenario.expect_more("bonds", &Gain::between(0, 2 * BOND, 2 * BOND))?;
    scenario.expect_more("burned", &Gain::between(0, 0, BOND - fee))?;
    if has_appeal {
        // The text does not say which instance earns the fee.
        scenario.expect_more("arbiter", &Gain::between(0, 0, fee))?;
        return scenario.expect_more("panellist-1", &Gain::between(0, fee, fee));
    }
    scenario.expect_more("arbiter", &Gain::exactly(fee))
}

/// The other dispute's clocks are ten hours ahead.
pub(super) fn beside_a_dispute(scenario: &mut Scenario, story: &Story) -> Option<()> {
    let before = json!([
        {"assert": "seller", "milestone": "design"},
        {"dispute": "buyer", "milestone": "design"},
        {"assert": "seller", "milestone": "manual", "after": "PT10H"},
    ]);
    among_milestones(scenario, story, 2, Some("PT400H"), before)?;
    expect_the_others_unpaid(scenario, story)
}

/// The other milestones' assert and dispute are the latest when the story's last step comes.
pub(super) fn around_a_dispute(scenario: &mut Scenario, story: &Story) -> Option<()> {
    among_milestones(scenario, story, 0, Some("PT400H"), json!([]))?;
    let last = scenario.steps.iter().rposition(|step| step.is(SCOPED))?;
    require(last > 2 && !story.mentions("with_anchor"))?;
    let meanwhile = json!([
        {"assert": "seller", "milestone": "design", "aside": true},
        {"dispute": "buyer", "milestone": "design", "aside": true},
        {"assert": "seller", "milestone": "manual", "aside": true},
    ]);
    scenario.steps.splice(last..last, written::<Vec<Step>>(meanwhile)?);
    expect_the_others_unpaid(scenario, story)
}

fn expect_the_others_unpaid(scenario: &mut Scenario, story: &Story) -> Option<()> {
    // These bonds stand until every milestone is paid.
    require(!(story.mentions("bond.release") && story.mentions("performance guaranteed role")))?;
    scenario.expect_more("escrow", &Gain::exactly(800))?;
    scenario.expect_more("bonds", &Gain::exactly(3 * BOND))
}

/// §7.4: an amend replaces the terms whole. So the parties may as well have agreed to these `decoys`
/// first, under which the story would go otherwise.
fn amended(
    scenario: &mut Scenario,
    story: &Story,
    position: usize,
    decoys: &[(&str, &str)],
) -> Option<()> {
    let [first, then] = replaced(scenario, story, decoys)?;
    scenario.steps.first_mut()?.terms.0 = first;
    let amend = json!({"amend": story.deal().parties(), "terms": then, "after": "PT0S"});
    scenario.steps.insert(position, written(amend)?);
    Some(())
}

/// The patch that puts in those `decoys` that the terms have a place for, and the one that undoes it.
fn replaced(
    scenario: &Scenario,
    story: &Story,
    decoys: &[(&str, &str)],
) -> Option<[Map<String, Value>; 2]> {
    require(!story.is_bare && allows_an_amend(scenario, story))?;
    let told = scenario.told(crate::scenario::sign::Effort::Outline).ok()?.terms;
    let (mut first, mut then) = (Map::new(), Map::new());
    for (pointer, decoy) in decoys {
        if let Some(agreed) = told.pointer(pointer) {
            first.insert((*pointer).into(), json!(decoy));
            then.insert((*pointer).into(), agreed.clone());
        }
    }
    (!first.is_empty()).then_some([first, then])
}

/// An amend over an Agent's threshold would wait for an approve, and any amend is the new terms.
fn allows_an_amend(scenario: &Scenario, story: &Story) -> bool {
    !story.has_credentialed_party()
        && !story.mentions(
            "offer counter_offer accept again extends sequence $id $hash:offer thread delivered",
        )
        && scenario.ends.0.iter().all(|ending| ending.first_thread.terms.is_none())
}

const FORUM_WINDOWS: [(&str, &str); 3] = [
    ("/dispute/evidence_window", "PT400H"),
    ("/dispute/ruling_deadline", "PT1M"),
    ("/dispute/appeal/appeal_window", "PT500H"),
];

pub(super) fn amended_first(scenario: &mut Scenario, story: &Story) -> Option<()> {
    scenario.unfold(story)?;
    // Without an escrow or a criterion, ACCEPTED is terminal.
    let can_be_amended = story.term("/escrow/required") == Some(&json!(true))
        || story.term("/acceptance_criteria").is_some();
    require(scenario.opens_with(&["agreed"]) && can_be_amended)?;
    amended(scenario, story, 1, &decoys(scenario, story))
}

/// §7.4: a counter-offer replaces the terms whole too, and it does not matter who makes it.
pub(super) fn countered(scenario: &mut Scenario, story: &Story) -> Option<()> {
    scenario.unfold(story)?;
    let [one, other] = &story.deal().parties()[..] else { return None };
    let [first, mut then] = replaced(scenario, story, &decoys(scenario, story))?;
    let play = scenario.steps.first().filter(|step| step.plays("agreed"))?;
    require(play.terms.0.keys().all(|pointer| then.contains_key(pointer)))?;
    require(*play == Step { terms: play.terms.clone(), ..written(json!({"play": "agreed"}))? })?;
    then.extend(play.terms.0.clone());
    let haggling = json!([
        {"offer": one, "terms": first},
        {"accept": one, "after": "PT0S"},
        {"counter_offer": other, "terms": then, "after": "PT0S"},
        {"accept": other},
        {"accept": one},
    ]);
    scenario.steps.splice(..1, written::<Vec<Step>>(haggling)?);
    Some(())
}

fn decoys(scenario: &Scenario, story: &Story) -> Vec<(&'static str, &'static str)> {
    let mut decoys = vec![
        ("/dispute/challenge_window", "PT300H"),
        ("/dispute/arbiter", "$outsider"),
        ("/dispute/arbiter_fee", "7 units"),
        ("/deadline", "2026-06-30T09:00:00Z"),
        ("/grace", "PT200H"),
        ("/price/amount", "1"),
        ("/performance_bond/amount", "9 units"),
        ("/escrow/funding_deadline", "PT99H"),
    ];
    decoys.extend(FORUM_WINDOWS);
    if story.term("/milestones").is_none() && !scenario.terms.0.contains_key("/milestones") {
        decoys.push(("/escrow/amount", "7000 units"));
    }
    decoys
}

/// The contract's conditions cannot be amended, and these windows are not among them.
pub(super) fn amended_when_funded(scenario: &mut Scenario, story: &Story) -> Option<()> {
    scenario.unfold(story)?;
    require(
        scenario.opens_with(&["agreed", "funded"])
            && scenario.steps.iter().any(|step| step.is("dispute")),
    )?;
    require(!story.mentions("role"))?;
    amended(scenario, story, 2, &FORUM_WINDOWS)
}

/// §7.4: an escrow that is adjusted to an amendment is as good as one that opened at its amount.
pub(super) fn adjusted(scenario: &mut Scenario, story: &Story, earlier: [u128; 2]) -> Option<()> {
    scenario.unfold(story)?;
    require(scenario.opens_with(&["agreed", "funded"]) && story.tranches == [1000])?;
    require(story.term("/milestones").is_none() && !scenario.terms.0.contains_key("/milestones"))?;
    require(allows_an_amend(scenario, story) && !story.mentions("warns assets"))?;
    let (deal, [first, second]) = (story.deal(), earlier);
    let (payer, provider) = (deal.payer().ok()?, deal.provider().ok()?);

    let amount = |units: u128| json!({"/escrow/amount": format!("{units} units")});
    scenario.steps.first_mut()?.terms = amount(first).into();
    let change = |units| {
        [
            json!({"amend": deal.parties(), "terms": amount(units), "after": "PT0S"}),
            // §10.1 has no such call, so a contract need not know it.
            json!({"escrow.approve_adjustment": provider, "counts": "either", "after": "PT0S"}),
            json!({"escrow.adjust": payer, "after": "PT0S"}),
        ]
    };
    let changes = Value::from_iter([second, 1000].into_iter().flat_map(change));
    scenario.steps.splice(2..2, written::<Vec<Step>>(changes)?);
    scenario.expect_more(&payer, &Gain::exactly(first.saturating_sub(1000)))
}
