use anp_harness::ReferenceAdapter;
use anp_reference::{Rule, Rulebook, Tier};
use anp_vectors::generate::{Dice, Repertoire, Script, Subject};
use anp_vectors::{Scenario, TestSuite};
use serde_json::json;

use super::*;
use crate::fuzz::reference::{AnyRule, Reference};

fn laws(request: &Request, result: &Value) -> Vec<Law> {
    breaches(request, result).into_iter().map(|breach| breach.law).collect()
}

/// Each story ends with a step that the reference refuses, and that this result takes.
#[test]
fn each_law_is_broken_by_the_answer_that_it_is_about() {
    let ruled = "{play: ruled, split: 100/0}, {enforce: arbiter}";
    let appealed = "{play: ruled, split: 100/0}, {appeal: buyer}";
    for (law, steps, state) in [
        (Law::Assent, "{offer: buyer}, {accept: outsider}".into(), "ACCEPTED"),
        (Law::Exit, "{play: executed}, {rescind: buyer, split: 0/100}".into(), "RESCINDED"),
        (Law::Funded, "{play: agreed}, {escrow.open: buyer}, {execute: buyer}".into(), "EXECUTED"),
        (Law::PaidOnce, format!("{ruled}, {{escrow.settle: arbiter}}"), "SETTLED"),
        (Law::Basis, "{play: asserted}, {escrow.settle: seller}".into(), "ASSERTED"),
        (Law::Basis, "{play: disputed}, {escrow.settle: seller, after: P2D}".into(), "CHALLENGED"),
        (
            Law::Basis,
            "{play: asserted}, {escrow.settle: arbiter, basis: ruling}".into(),
            "ASSERTED",
        ),
        (
            Law::Basis,
            "{play: executed}, {escrow.settle: buyer, basis: mutual_settlement}".into(),
            "EXECUTED",
        ),
        (Law::OneAppeal, format!("{appealed}, {{appeal: seller}}"), "APPEALED"),
    ] {
        let deal = if law == Law::OneAppeal { "appealable" } else { "[]" };
        let story: Scenario =
            format!("{{format: 1, deal: {deal}, steps: [{steps}]}}").parse().unwrap();
        let request = Request { method: "replay", params: story.sign().unwrap() };
        let mut result = Reference::new(Rulebook::STANDARD).answer(&request).unwrap();
        assert_eq!(laws(&request, &result), [], "{steps}");

        *result["entries"].as_array_mut().unwrap().last_mut().unwrap() = json!({"counted": true});
        result["threads"][0]["state"] = state.into();
        assert_eq!(laws(&request, &result), [law], "{steps}");
    }
}

/// Or a law would make a spec violation of what the text leaves open.
#[test]
fn to_depart_from_a_convention_breaks_no_law_unless_it_loses_money() {
    let repertoire = Repertoire::of(&ReferenceAdapter::new().hello());
    let (suite, rng) = (TestSuite::embedded().unwrap(), &mut fastrand::Rng::with_seed(0));
    let mut generated = Vec::new();
    for _ in 0..100 {
        let mut entropy = [0; 4096];
        rng.fill(&mut entropy);
        generated.extend(
            Script::generate(Subject::Calls, &repertoire, &mut Dice::new(&entropy)).rehearse(),
        );
    }

    let mut reference = Reference::new(Rulebook::STANDARD);
    let (mut departures, mut broken_by) = (0, Vec::new());
    for rule in
        AnyRule::all().filter(|rule| matches!(rule, AnyRule::Anp(it) if it.tier() != Tier::Spec))
    {
        let Some(mut mutant) = reference.departing_from(&[rule]) else { continue };
        let stories =
            suite.cases().iter().filter(|case| rule.is_shown_by(case)).filter_map(|case| {
                let method = ["replay", "settle"].into_iter().find(|it| *it == case.method)?;
                Some(Request { method, params: suite.params(case) })
            });
        for request in stories.chain(generated.iter().cloned()) {
            let (Some(ours), Some(theirs)) = (reference.answer(&request), mutant.answer(&request))
            else {
                continue;
            };
            if ours != theirs {
                departures += 1;
                let broken =
                    laws(&request, &theirs).into_iter().filter(|law| keeps(*law, &request, &ours));
                broken_by.extend(broken.map(|law| (rule, law)));
            }
        }
    }
    broken_by.dedup();
    // Without one of these the reference takes a deposit and then loses it, which no reading allows.
    let losing = [Rule::EscrowUniqueId, Rule::FundNoExcess, Rule::BondUniqueId];
    assert_eq!(broken_by, losing.map(|rule| (AnyRule::Anp(rule), Law::Conservation)));
    assert!(departures > 100, "{departures}");
}
