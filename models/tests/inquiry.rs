//! Searching on from a scenario.

#![expect(clippy::unwrap_used, reason = "in a test, a panic is a failure")]

use anp_models::{Answer, Bounds, inquire};
use anp_reference::Rulebook;
use anp_vectors::{Mistake, Scenario};

/// Its first line is line 2.
fn ask(story: &str, rules: Rulebook) -> Result<Answer, Mistake> {
    inquire(&format!("format: 1\n{story}").parse().unwrap(), rules, &Bounds::default(), &|_| {})
}

fn violated(answer: &Answer) -> Vec<&'static str> {
    let properties = answer.models.iter().flat_map(|model| &model.properties);
    properties.filter(|it| !it.holds).map(|it| it.name).collect()
}

/// The ghost is rebuilt from the Thread, so each phase could raise a false alarm.
#[test]
fn repaired_nothing_is_violated_from_any_phase() {
    let disputed = "{play: disputed}";
    let ruled = "{play: ruled, split: 70/30, penalty: 5%}";
    for (deal, steps) in [
        ("guaranteed", "{offer: buyer}"),
        (
            "guaranteed",
            "{play: agreed}, {escrow.open: buyer}, {execute: buyer}, {escrow.fund: buyer}",
        ),
        ("small-claims", disputed),
        ("pooled", disputed),
        (
            "pooled",
            "{play: disputed}, {beacon: arbiter-4}, {rule: arbiter-4, after: PT49H, split: 0/100}",
        ),
        ("staged", "{play: ruled, split: 70/30}"),
        (
            "staged",
            "{play: asserted, milestone: draft}, {enforce: seller, after: PT24H}, {assert: seller, milestone: final}",
        ),
        ("appealable", "{play: asserted}, {wait: PT30H}"),
        ("appealable", "{play: disputed}, {wait: PT130H}"),
        ("appealable", "{play: disputed}, {wait: P30D}"),
        ("appealable", &format!("{ruled}, {{appeal: buyer}}")),
        (
            "appealable",
            &format!(
                "{ruled}, {{appeal: buyer}}, {{rule: [panellist-2, panellist-3], split: 1/99}}"
            ),
        ),
        (
            "appealable",
            &format!(
                "{ruled}, {{appeal: buyer}}, {{rule: [panellist-1, panellist-2, panellist-3], split: 1/99}}"
            ),
        ),
        ("appealable", "{play: asserted}, {settle: [buyer, seller], split: 25/75}"),
        ("staged", "{play: executed}, {rescind: [buyer, seller], split: 25/75}"),
        (
            "guaranteed",
            "{play: executed}, {amend: [buyer, seller], terms: {dispute: {challenge_window: PT2H}}}",
        ),
    ] {
        let answer = ask(&format!("deal: {deal}\nsteps: [{steps}]"), Rulebook::REPAIRED).unwrap();
        assert_eq!(violated(&answer), [""; 0], "{deal}: {steps}");
    }
}

#[test]
fn the_files_own_terms_decide_and_a_counterexample_plays() {
    let story = |fee| {
        format!(
            "terms: {{dispute: {{arbiter_fee: {fee} units}}}}\nsteps: [{{play: disputed}}]
always: {{whole-fee: \"last.basis != 'ruling' || last.paid.arbiter == {fee}\"}}"
        )
    };
    assert_eq!(violated(&ask(&story(100), Rulebook::REPAIRED).unwrap()), [""; 0]);
    let Answer { counterexamples, .. } = ask(&story(101), Rulebook::REPAIRED).unwrap();
    let [("whole-fee", scenario)] = &counterexamples[..] else { panic!("{counterexamples:?}") };

    let saved: Scenario = scenario.to_string().parse().unwrap();
    assert_eq!(saved.play(&Rulebook::REPAIRED).unwrap().failures, []);
    assert!(saved.to_string().contains("arbiter: 100 units"), "{saved}");
}

#[test]
fn an_attestations_quorum_is_searched_from_the_votes_so_far() {
    let story = "artifacts: {pool: {id: pool, members: [$anna, $ben, $cleo]}}
steps:
  - attest: notary
    body:
      quorum: {witness_pool: $pin:pool, selection: explicit, witness_set: [$anna, $ben, $cleo], n: 3, m: 2, witness_window: PT2H}
  - witness: ben";
    assert_eq!(violated(&ask(story, Rulebook::STANDARD).unwrap()), [""; 0]);
    let answer =
        ask(story, Rulebook::STANDARD.without(anp_reference::Rule::WitnessOnce).unwrap()).unwrap();
    let property = answer.models[0]
        .properties
        .iter()
        .find(|it| it.name == "witnessed-exactly-by-quorum")
        .unwrap();
    let steps = &property.counterexample.as_ref().unwrap().steps;
    assert_eq!((steps.len(), steps[0].actor.as_deref()), (1, Some("ben")));
    assert!(!answer.counterexamples.is_empty());
}

#[test]
fn each_mistake_is_named_with_its_place() {
    let invariant =
        |expression| format!("steps: [{{play: asserted}}]\nalways:\n  mine: {expression}");
    for (story, message) in [
        (invariant("burned == == 0"), "4:9: mine does not parse at its character 11"),
        (
            invariant("true || stat == 'x'"),
            "4:9: mine names the unknown field stat; there are amount,",
        ),
        (invariant("true || paid.selller == 0"), "4:9: mine names the unknown field selller"),
        (invariant("true || paid['x'] == 0"), "4:9: mine names the unknown field x"),
        (
            invariant("tranches.all(t, true || t.stat == '')"),
            "4:9: mine names the unknown field stat",
        ),
        (invariant("burned + 1"), "4:9: mine is not boolean"),
        (invariant("\"paid.seller == 0 ? true : 7\""), "4:9: mine is not boolean"),
        (invariant("1 / (amount - paid.seller) >= 0"), "4:9: mine cannot be evaluated"),
        ("deal: blank\nsteps: [{play: agreed}]".into(), "there is nothing to search"),
        (
            "credentials: [{mandate: agent, from: buyer}]\nsteps: [{play: agreed}]".into(),
            "cannot honour mandates",
        ),
        (
            "deal: pooled\nterms: {dispute: {panel_size: 3}}\nsteps: [{play: agreed}]".into(),
            "cannot honour a panel_size",
        ),
        (
            "terms: {parties: [$a, $b, $c, $d, $e]}\nsteps: [{play: agreed}]".into(),
            "cannot honour more than 4 parties",
        ),
    ] {
        let mistake = ask(&story, Rulebook::STANDARD).unwrap_err().to_string();
        assert!(mistake.contains(message), "{mistake}");
    }
}
