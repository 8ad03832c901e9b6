//! Variations in which a story's last act follows a copy that is refused. The copy has the act's
//! id, link and instant, so whatever it leaves behind gets in the act's way.

use anp_reference::Duration;
use serde_json::json;

use super::require;
use super::story::Story;
use crate::scenario::Scenario;
use crate::scenario::format::{Expected, Part, Several, Step, Verb};
use crate::scenario::sign::Effort;

/// §5.1: an Object that its signer's key did not sign is nobody's.
pub(super) fn after_a_forgery(scenario: &mut Scenario, story: &Story) -> Option<()> {
    after_a_copy(scenario, story, |copy| {
        copy.keys.insert(copy.names().last()?.clone(), "forger".into());
        Some(())
    })
}

/// §6.1: an outsider's anchor is ignored entirely. Anyone may open a Thread, though, and an
/// uninvited vote may be read as spoiling its quorum (§8.3).
pub(super) fn after_an_outsider(scenario: &mut Scenario, story: &Story) -> Option<()> {
    after_a_copy(scenario, story, |copy| {
        require(!copy.is("offer memorandum attest witness") && copy.object.is_empty())?;
        copy.act.as_mut()?.names = vec!["intruder".into()];
        (copy.keys, copy.in_person) = Default::default();
        Some(())
    })
}

fn after_a_copy(
    scenario: &mut Scenario,
    story: &Story,
    spoil: fn(&mut Step) -> Option<()>,
) -> Option<()> {
    require(!story.is_bare && !story.mentions("$id object_id anchor"))?;
    let is_signed = |step: &Step| {
        let verb = step.act.as_ref().map(|act| act.verb);
        matches!(verb, Some(Verb::Object(_))) && !step.is("receipt") && !step.aside
    };
    let index = scenario.steps.iter().rposition(is_signed)?;
    let before = Scenario { steps: scenario.steps.get(..index)?.into(), ..scenario.clone() };
    let number = before.told(Effort::Outline).ok()?.next_number();

    let act = scenario.steps.get_mut(index)?;
    let mut copy = act.clone();
    spoil(&mut copy)?;
    (copy.name, copy.accepted, copy.delivered, copy.criteria_met) = Default::default();
    (copy.counts, copy.is_at_issue) = (Some(Expected::Is(false)), false);
    // The contract cannot see what is wrong with it, so it is sent nothing.
    if copy.is("assert dispute") {
        (copy.call, copy.bond, copy.amount) =
            (Some(Part::Present(false)), Some("none".into()), None);
    } else if copy.is("enforce") {
        (copy.call, copy.assents) = (Some(Part::Present(false)), Some(Several::default()));
    }
    // The copy would now be the latest of its verb.
    require([&act.of, &act.extends].into_iter().flatten().all(|name| name != act.verb()))?;
    (act.at, act.since, act.after) = (None, None, Some(Duration::default()));
    act.object.0.insert("object_id".into(), json!(format!("$id:{number}")));
    scenario.steps.insert(index, copy);
    Some(())
}
