//! Variations in which a story's last act follows a copy that is refused. The copy has the act's
//! link and instant, so whatever it leaves behind gets in the act's way.

use anp_reference::Duration;
use serde_json::{Value, json};

use super::require;
use super::story::Story;
use crate::scenario::Scenario;
use crate::scenario::format::{Expected, Part, Several, Step, Verb};
use crate::scenario::sign::Effort;

/// §5.1: an Object that its signer's key did not sign is nobody's.
pub(super) fn after_a_forgery(scenario: &mut Scenario, story: &Story) -> Option<()> {
    let index = after_a_copy(scenario, story, |copy| {
        copy.keys.insert(copy.names().last()?.clone(), "forger".into());
        Some(())
    })?;
    share_the_id(scenario, index)
}

/// §6.1: an outsider's anchor is ignored entirely. Anyone may open a Thread, though, and an
/// uninvited vote may be read as spoiling its quorum (§8.3).
pub(super) fn after_an_outsider(scenario: &mut Scenario, story: &Story) -> Option<()> {
    let index = after_a_copy(scenario, story, |copy| {
        require(!copy.is("offer memorandum attest witness") && copy.object.is_empty())?;
        copy.act.as_mut()?.names = vec!["intruder".into()];
        (copy.keys, copy.in_person) = Default::default();
        Some(())
    })?;
    share_the_id(scenario, index)
}

/// §6.1: a `sequence` follows from the Object's link.
pub(super) fn after_a_gap(scenario: &mut Scenario, story: &Story) -> Option<()> {
    after_a_misfit(scenario, story, "sequence", json!(99))
}

/// §6.1: no id comes twice in a Thread.
pub(super) fn after_a_used_id(scenario: &mut Scenario, story: &Story) -> Option<()> {
    // An agent chooses its own ids.
    require(scenario.acted().is_empty())?;
    after_a_misfit(scenario, story, "object_id", json!("$id:1"))
}

/// A refusal changes nothing, so what is refused once is refused again at the same instant.
pub(super) fn refused_twice(scenario: &mut Scenario, story: &Story) -> Option<()> {
    let Some(index) = scenario.steps.iter().rposition(|step| step.is_at_issue) else {
        // A twin stays as it is, beside its faulty story.
        return require(scenario.id().ends_with("/twin"));
    };
    let act = scenario.steps.get_mut(index)?;
    require(act.accepted.is_none() && !act.is("play beacon") && !story.mentions("$id"))?;
    // Each of these would post another bond.
    let is_filing = act.is("assert dispute");
    require(!is_filing || (act.bond.is_none() && !story.mentions("balances holds bond.release")))?;
    let copy = precede(act)?;
    scenario.steps.insert(index, copy);
    Some(())
}

/// The copy does not fit into a Thread that is open. A mandate's revoke belongs to none.
fn after_a_misfit(scenario: &mut Scenario, story: &Story, key: &str, value: Value) -> Option<()> {
    let first = scenario.steps.iter().find(|step| !step.aside)?;
    require(first.is("play offer attest") && first.surely_counts() && !first.is_at_issue)?;
    require(!story.mentions("thread produced commitment"))?;
    let spoil = |copy: &mut Step| {
        require(!copy.is("offer memorandum attest") && copy.object.is_empty())?;
        require(!(copy.is("revoke") && story.mentions("mandate")))?;
        copy.object.0.insert(key.into(), value);
        Some(())
    };
    after_a_copy(scenario, story, spoil).map(drop)
}

/// Gives the copy's place among the steps.
fn after_a_copy(
    scenario: &mut Scenario,
    story: &Story,
    spoil: impl FnOnce(&mut Step) -> Option<()>,
) -> Option<usize> {
    require(!story.is_bare && !story.mentions("$id object_id anchor"))?;
    let is_signed = |step: &Step| {
        let verb = step.act.as_ref().map(|act| act.verb);
        matches!(verb, Some(Verb::Object(_))) && !step.is("receipt") && !step.aside
    };
    let index = scenario.steps.iter().rposition(is_signed)?;
    let mut copy = precede(scenario.steps.get_mut(index)?)?;
    spoil(&mut copy)?;
    require(!scenario.is_an_agents(&copy))?;
    // The contract cannot see what is wrong with it, so it is sent nothing.
    if copy.is("assert dispute") {
        (copy.call, copy.bond, copy.amount) =
            (Some(Part::Present(false)), Some("none".into()), None);
    } else if copy.is("enforce") {
        (copy.call, copy.assents) = (Some(Part::Present(false)), Some(Several::default()));
    }
    scenario.steps.insert(index, copy);
    Some(index)
}

/// A refused copy of `act`, to go just before it at the same instant.
fn precede(act: &mut Step) -> Option<Step> {
    // The copy would now be the latest of its verb.
    require([&act.of, &act.extends].into_iter().flatten().all(|name| name != act.verb()))?;
    let mut copy = act.clone();
    (copy.name, copy.accepted, copy.delivered, copy.criteria_met) = Default::default();
    (copy.counts, copy.is_at_issue) = (Some(Expected::Is(false)), false);
    (act.at, act.since, act.after) = (None, None, Some(Duration::default()));
    Some(copy)
}

/// Gives the step after the copy at `index` the copy's id, unless an agent will choose that.
fn share_the_id(scenario: &mut Scenario, index: usize) -> Option<()> {
    if scenario.is_an_agents(scenario.steps.get(index + 1)?) {
        return Some(());
    }
    let before = Scenario { steps: scenario.steps.get(..index)?.into(), ..scenario.clone() };
    let id = format!("$id:{}", before.told(Effort::Outline).ok()?.next_number());
    scenario.steps.get_mut(index + 1)?.object.0.insert("object_id".into(), id.into());
    Some(())
}
