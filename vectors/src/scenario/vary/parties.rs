//! Variations with more parties, or with more Threads between the same ones.

use anp_reference::Capability;
use serde_json::{Value, json};

use super::require;
use super::story::{Gain, Story, written};
use crate::scenario::Scenario;
use crate::scenario::format::{Act, Expected, Step};

const OTHERS: [&str; 2] = ["insurer", "inspector"];

/// §7.4: two more parties, who assent to all that anyone proposes, change no outcome. They stand at
/// `position` in `parties` and among co-signers.
pub(super) fn crowd(scenario: &mut Scenario, story: &Story, position: usize) -> Option<()> {
    let mut parties = story.deal().parties();
    // Among more than two, only the coordinator counters, and an Agent must be allowed each of them.
    require(parties.len() == 2 && story.needs.contains(&Capability::Contracting))?;
    require(!story.mentions("parties counter_offer allowed_counterparties payer provider delivered thread signers proof"))?;
    if story.term("/escrow/required") == Some(&json!(true)) {
        for (role, party) in ["payer", "provider"].into_iter().zip(&parties) {
            scenario.patch_terms(&format!("/escrow/{role}"), json!(format!("${party}")));
        }
    }
    let (pair, others) = (parties.clone(), OTHERS.map(String::from));
    parties.splice(position..position, others.clone());
    scenario.patch_terms("/parties", parties.iter().map(|party| format!("${party}")).collect());

    for mut step in std::mem::take(&mut scenario.steps) {
        let is_by_all = pair.iter().all(|party| step.names().contains(party));
        let aside = if step.is("offer")
            && step.surely_counts()
            && !step.refuses
            && step.anchor != Some(crate::scenario::format::Part::Present(false))
        {
            written(
                json!([{"accept": OTHERS[0], "aside": true}, {"accept": OTHERS[1], "aside": true}]),
            )?
        } else if step.is("escrow.approve_settlement") {
            OTHERS.iter().map(|other| assent_of(other, &step)).collect::<Option<_>>()?
        } else {
            Vec::new()
        };
        if step.is("memorandum amend rescind settle") || (step.is("enforce") && is_by_all) {
            let names = &mut step.act.as_mut()?.names;
            let position = position.min(names.len());
            names.splice(position..position, others.clone());
        }
        scenario.steps.push(step);
        scenario.steps.extend(aside);
    }
    Some(())
}

/// A step of its own, since a verdict is about the last entry of its step.
fn assent_of(other: &str, assent: &Step) -> Option<Step> {
    let act = Act { verb: assent.act.as_ref()?.verb, names: vec![other.into()] };
    let (at, since, after, name, accepted) = Default::default();
    let counts = (!assent.surely_counts()).then_some(Expected::Either);
    Some(Step {
        act: Some(act),
        aside: true,
        at,
        since,
        after,
        name,
        counts,
        accepted,
        is_at_issue: false,
        is_a_second_early: None,
        ..assent.clone()
    })
}

/// §6.1: nothing in one Thread bears on another. This one is told in the story's first minute.
pub(super) fn other_thread(scenario: &mut Scenario, story: &Story, is_over: bool) -> Option<()> {
    other_thread_at(scenario, story, is_over, 0)
}

/// The same, so that the story's Thread is not the latest when its last step comes.
pub(super) fn around_a_thread(scenario: &mut Scenario, story: &Story) -> Option<()> {
    let last = scenario.steps.iter().rposition(|step| !step.aside && !step.is("wait"))?;
    require(last > 0 && !story.mentions("with_anchor"))?;
    other_thread_at(scenario, story, false, last)
}

fn other_thread_at(scenario: &mut Scenario, story: &Story, is_over: bool, at: usize) -> Option<()> {
    let steps = match story.needs.last()? {
        _ if story.needs.contains(&Capability::Contracting) => {
            other_agreement(scenario, story, is_over)?
        }
        Capability::Notarization => other_attestation(scenario, story, is_over)?,
        _ => return None,
    };
    let aside = |step| Step { thread: Some(9), aside: true, ..step };
    scenario.steps.splice(at..at, written::<Vec<Step>>(steps)?.into_iter().map(aside));
    Some(())
}

fn other_agreement(scenario: &mut Scenario, story: &Story, is_over: bool) -> Option<Value> {
    // Its steps must count whatever the story's fault is.
    let has_sound_terms =
        scenario.steps.first().is_some_and(|step| step.is("play")) || !story.mentions("terms");
    require(has_sound_terms && !story.has_credentialed_party())?;
    require(!story.mentions(
        "rotations documents document_patches status_enforcement assets withheld warns",
    ))?;
    let (payer, provider) = (story.deal().payer().ok()?, story.deal().provider().ok()?);
    // An assert may be read as needing the attestations that its criteria ask for.
    let has_criteria =
        story.mentions("acceptance_criteria") || story.term("/acceptance_criteria").is_some();
    if has_criteria || !story.needs.contains(&Capability::Dispute) {
        return Some(match is_over {
            true => json!([{"offer": payer}, {"terminate": provider}]),
            false => json!([{"play": "agreed"}]),
        });
    }

    let told = scenario.told(crate::scenario::sign::Effort::Outline).ok()?.terms;
    let deal = crate::scenario::sign::Deal { terms: &told, decimals: 6 };
    // The last milestone, if there are any, since the story is likely to name it too.
    let last = told
        .get("milestones")
        .and_then(Value::as_array)
        .and_then(|all| Some((all.len() - 1, all.last()?)));
    let milestone = last.and_then(|(_, milestone)| milestone.get("id")?.as_str());
    let (whole, tranche, bond) =
        (deal.amount(None).ok()?, deal.amount(milestone).ok()?, deal.least_bond(milestone).ok()?);
    let collateral = deal.performance_bond().ok()?;
    require(told.pointer("/dispute/challenge_window").is_some() && whole < u64::MAX.into())?;

    let assert = json!({"assert": provider, "milestone": milestone});
    if !is_over {
        scenario.expect_more("escrow 0xe5c9", &Gain::exactly(whole))?;
        scenario.expect_more("bonds 0xe5c9", &Gain::exactly(2 * bond + collateral))?;
        return Some(
            json!([{"play": "executed"}, assert, {"dispute": payer, "milestone": milestone}]),
        );
    }
    let window = last.map_or("/dispute/challenge_window".into(), |(index, _)| {
        format!("/milestones/{index}/challenge_window")
    });
    let held = bond + collateral;
    scenario.expect_more(&provider, &Gain::between(tranche, tranche, tranche + held))?;
    scenario.expect_more("escrow 0xe5c9", &Gain::exactly(whole - tranche))?;
    scenario.expect_more("bonds 0xe5c9", &Gain::between(0, held, held))?;
    Some(
        json!([{"play": "executed", "terms": {window: "PT5S"}}, assert, {"enforce": provider, "after": "PT10S"}]),
    )
}

/// The story's own first attestation, and its votes that count.
fn other_attestation(scenario: &Scenario, story: &Story, is_revoked: bool) -> Option<Value> {
    let first = scenario
        .steps
        .first()
        .filter(|step| step.is("attest") && step.surely_counts() && !step.is_at_issue)?;
    require(
        story.credentialed.is_empty()
            && !story.mentions("rotations documents document_patches keys criteria withheld"),
    )?;
    let mut steps = vec![json!({"attest": first.names(), "body": first.body})];
    if story.mentions("witness_set") && !story.mentions("vrf") {
        steps.extend(
            ["witness-1", "witness-2", "witness-3"]
                .map(|by| json!({"witness": by, "counts": "either"})),
        );
    }
    if is_revoked {
        steps.push(json!({"revoke": first.names()}));
    }
    Some(steps.into())
}
