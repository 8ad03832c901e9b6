//! Variations that change how a story's values are written, and none of its steps.

use std::collections::BTreeSet;

use anp_reference::{Amount, Capability, Duration, Time};
use serde_json::{Value, json};

use super::require;
use super::story::Story;
use crate::cast;
use crate::scenario::Scenario;
use crate::scenario::retelling::{Order, Unit};
use crate::scenario::sign::Effort;

pub(super) fn offsets(scenario: &mut Scenario, _: &Story) -> Option<()> {
    scenario.retold.offsets = true;
    Some(())
}

/// A ledger's own calls keep to whole seconds.
pub(super) fn fractions(scenario: &mut Scenario, story: &Story) -> Option<()> {
    require(!story.is_bare)?;
    scenario.retold.offsets = true;
    close_in(scenario, fraction("5")?, fraction("75")?)
}

/// The text sets no precision, so this much is our convention.
pub(super) fn nanoseconds(scenario: &mut Scenario, story: &Story) -> Option<()> {
    require(!story.is_bare && scenario.retold.slower.is_none())?;
    require(scenario.steps.iter().any(|step| step.is_a_second_early.is_some()))?;
    scenario.rests_on_a_convention();
    close_in(scenario, fraction("0005")?, fraction("9999999")?)
}

/// §6.1: the ledger's order decides, also within a block. A beacon has to come later, though.
pub(super) fn one_instant(scenario: &mut Scenario, story: &Story) -> Option<()> {
    require(!story.mentions("after wait at since pace beacon") && scenario.steps.len() > 1)?;
    scenario.pace = Some(Duration::default());
    // Some credentials begin with the story, which would be an edge.
    scenario.steps.iter_mut().find(|step| !step.aside)?.after = Some(Duration::seconds(60));
    Some(())
}

/// §6.1: an Object's own `timestamp` decides nothing, however near it is to its anchor's.
pub(super) fn signed_just_before(scenario: &mut Scenario, story: &Story) -> Option<()> {
    require(!story.is_bare && !story.mentions("timestamp"))?;
    let told = scenario.told(Effort::Outline).ok()?;
    let anchored = told.entries.iter().filter(|entry| entry.object.is_some());
    let mut times = Vec::from_iter(anchored.map(|entry| (entry.step, entry.time)));
    times.retain(|(index, _)| {
        scenario
            .steps
            .get(*index)
            .is_some_and(|step| !step.is("play") && !scenario.is_an_agents(step))
    });
    require(!times.is_empty())?;
    for (index, time) in times {
        let signed = json!(time - Duration::seconds(90));
        scenario.steps.get_mut(index)?.object.0.insert("timestamp".into(), signed);
    }
    Some(())
}

/// Starts `late`, and moves a step that is one second from its window's edge `closer` to it.
fn close_in(scenario: &mut Scenario, late: Duration, closer: Duration) -> Option<()> {
    scenario.retold.start = Some(scenario.retold.start.unwrap_or(cast::start()) + late);
    let Some(index) = scenario.steps.iter().position(|step| step.is_a_second_early.is_some())
    else {
        return Some(());
    };
    let time =
        scenario.told(Effort::Outline).ok()?.entries.iter().find(|it| it.step == index)?.time;
    let step = scenario.steps.get_mut(index)?;
    let time = if step.is_a_second_early? { time + closer } else { time - closer };
    (step.at, step.since, step.after) = (Some(time), None, None);
    Some(())
}

/// No duration can be written with a fraction, but one instant can be so long after another.
fn fraction(digits: &str) -> Option<Duration> {
    Some(format!("1970-01-01T00:00:00.{digits}Z").parse::<Time>().ok()? - Time::EPOCH)
}

pub(super) fn durations(scenario: &mut Scenario, story: &Story, unit: Unit) -> Option<()> {
    require(story.mentions("witness_window") || story.needs.contains(&Capability::Settlement))?;
    scenario.retold.durations = Some(unit);
    Some(())
}

/// A JWT's dates are numbers, which stay where they are.
pub(super) fn starting(scenario: &mut Scenario, story: &Story, start: &str) -> Option<()> {
    require(!story.mentions("exp nbf iat token"))?;
    scenario.retold.start = start.parse().ok();
    Some(())
}

pub(super) fn slower(scenario: &mut Scenario, story: &Story, factor: u32) -> Option<()> {
    require(!story.mentions("exp nbf iat token"))?;
    // The default would not grow with the rest.
    if story.term("/escrow/required") == Some(&json!(true)) && !story.mentions("funding_deadline") {
        scenario.patch_terms("/escrow/funding_deadline", json!("PT1H"));
    }
    scenario.retold.slower = Some(factor);
    Some(())
}

/// Every amount grows alike, so every comparison and sum holds. Rounding would not, so each tranche
/// must be whole hundreds of units, and each share of it whole units.
pub(super) fn dearer(scenario: &mut Scenario, story: &Story, factor: u128) -> Option<()> {
    let is_round = |units: &u128| {
        units.is_multiple_of(100)
            && story.shares.iter().all(|bps| (units % 10_000 * bps).is_multiple_of(10_000))
    };
    require(story.tranches.iter().all(is_round) && !story.mentions("token assets"))?;
    let has_amounts = story.needs.contains(&Capability::Mandates)
        || story.term("/escrow/amount").or(story.term("/price")).is_some();
    require(
        has_amounts && (story.needs.contains(&Capability::Contracting) || story.mentions("fee")),
    )?;
    // Room for all that is deposited together.
    let most = story.largest.checked_mul(factor)?;
    most.checked_mul(1000)?;
    if story.is_bare && most.saturating_mul(3) > u64::MAX.into() {
        scenario.rests_on_a_convention();
    }
    scenario.retold.dearer = Some(Amount::from_units(factor, 0));
    Some(())
}

pub(super) fn renamed(
    scenario: &mut Scenario,
    story: &Story,
    name: fn(usize) -> String,
) -> Option<()> {
    require(!story.mentions("token $jwk"))?;
    let told = scenario.told(Effort::Outline).ok()?;
    let stages =
        told.objects.iter().filter_map(|made| made.body.pointer("/terms/milestones")?.as_array());
    let mut milestones =
        BTreeSet::from_iter(stages.flatten().filter_map(|it| it.get("id")?.as_str()));
    milestones.extend(scenario.steps.iter().filter_map(|step| step.milestone.as_deref()));

    // The story's own actors come first, so that theirs are the nearest misses.
    let mut actors = Vec::from_iter(told.actors.iter().map(String::as_str));
    actors.sort_by_key(|actor| !story.mentions(actor) && !matches!(*actor, "buyer" | "seller"));
    let names = actors.into_iter().enumerate().chain(milestones.into_iter().enumerate());
    scenario.retold.names = names.map(|(index, old)| (old.into(), name(index))).collect();
    Some(())
}

pub(super) fn by_case(index: usize) -> String {
    let letters = "counterparty".chars().enumerate();
    letters.map(|(bit, c)| if index >> bit & 1 == 1 { c.to_ascii_uppercase() } else { c }).collect()
}

pub(super) fn by_suffix(index: usize) -> String {
    format!("m1{}", "0".repeat(index))
}

pub(super) fn by_path(index: usize) -> String {
    format!("a{}", ":b".repeat(index))
}

pub(super) fn host_word(index: usize) -> String {
    let words =
        ["constructor", "__proto__", "toString", "null", "length", "undefined", "0", "valueOf"];
    words.get(index).map_or(format!("{index}"), |word| (*word).into())
}

/// A Thread's `criteria` are reported in the order of its milestones.
pub(super) fn reordered(scenario: &mut Scenario, story: &Story, order: Order) -> Option<()> {
    require(!(story.mentions("criteria") && story.term("/milestones").is_some()))?;
    scenario.retold.order = Some(order);
    Some(())
}

pub(super) fn own_accounts(scenario: &mut Scenario, story: &Story) -> Option<()> {
    require(story.needs.contains(&Capability::Settlement))?;
    scenario.retold.own_accounts = true;
    Some(())
}

/// Lower than the escrow, so that it makes no act worth more.
pub(super) fn priced(scenario: &mut Scenario, story: &Story) -> Option<()> {
    require(
        !story.is_bare
            && story.term("/price").is_none()
            && !story.mentions("price penalty currency assets"),
    )?;
    let currency: &Value = story.term("/escrow/currency")?;
    let units = story.deal().amount(None).ok()? / 10 * 7;
    scenario
        .patch_terms("/price", json!({"amount": format!("{units} units"), "currency": currency}));
    Some(())
}
