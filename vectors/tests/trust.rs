//! The cases of the trust and negotiation draft are held to the same terms as ANP's.

#![expect(clippy::unwrap_used, reason = "in a test, a panic is a failure")]

use std::sync::LazyLock;

use agent_trust::{
    Attestation, Claim, Evidence, Observer, Rule, Rulebook, SigningKey, bridge::enforced_threads,
};
use anp_harness::ReferenceAdapter;
use anp_reference::{Capability, RuleKind};
use anp_vectors::{Case, TestSuite};
use serde_json::{Value, json};

static SUITE: LazyLock<TestSuite> = LazyLock::new(|| TestSuite::embedded().unwrap());

fn cases() -> impl Iterator<Item = &'static Case> {
    let capabilities = [Capability::Reputation, Capability::Negotiation];
    SUITE.cases().iter().filter(move |case| capabilities.contains(&case.capability))
}

fn answer(rules: Rulebook, case: &Case) -> Value {
    let mut adapter = ReferenceAdapter::new().with_trust_rulebook(rules);
    adapter.answer(&case.method, &SUITE.params(case)).unwrap()
}

fn passes(case: &Case, result: &Value) -> bool {
    SUITE.exchange(case, &ReferenceAdapter::new().hello()).unwrap().judge(result).is_ok()
}

#[test]
fn no_case_counts_toward_a_level_and_no_id_is_used_twice() {
    assert!(cases().count() >= 60);
    for case in cases() {
        assert!(!case.counts_toward_level() && !case.trust_rules.is_empty(), "{}", case.id);
        assert!(case.id.parse::<Rule>().is_err(), "{}", case.id);
    }
    for &rule in Rule::ALL {
        assert_eq!(rule.id().parse(), Ok(rule));
        assert!(rule.id().parse::<anp_reference::Rule>().is_err(), "{rule}");
    }
}

/// The reference refuses a negative case by one of its rules, and not once they are switched off.
#[test]
fn every_negative_case_has_its_one_fault() {
    for (case, fault) in cases().filter_map(|case| Some((case, case.fault.as_deref()?))) {
        let part = |rules| answer(rules, case).pointer(fault).cloned().unwrap();
        let refused = part(Rulebook::STANDARD);
        let is_named = case.trust_rules.iter().any(|rule| refused["reason"] == rule.id());
        assert!(is_named, "{}: refused for another reason: {refused}", case.id);

        let lenient =
            case.trust_rules.iter().copied().try_fold(Rulebook::STANDARD, Rulebook::without);
        if let Some(taken) = lenient.map(part) {
            let is_taken = taken["verdict"] == "accept" || taken["accepted"] == true;
            assert!(is_taken, "{}: has a second fault: {taken}", case.id);
        }
    }
}

#[test]
fn every_rule_that_input_can_break_has_a_negative_case() {
    for rule in
        Rule::ALL.iter().filter(|rule| matches!(rule.kind(), RuleKind::Shape | RuleKind::Guard))
    {
        let is_broken = cases().any(|case| case.fault.is_some() && case.trust_rules.contains(rule));
        assert!(is_broken, "{rule} has no negative case");
    }
}

/// A case of a weaker tier would let the mutant through a run that is not strict.
#[test]
fn every_mutant_is_caught_in_the_tier_of_its_rule() {
    for &rule in Rule::ALL {
        let Some(mutant) = Rulebook::STANDARD.without(rule) else { continue };
        let mut about_it =
            cases().filter(|case| case.trust_rules.contains(&rule) && case.tier <= rule.tier());
        assert!(about_it.any(|case| !passes(case, &answer(mutant, case))), "{rule} survives");
    }
}

#[test]
fn no_case_makes_a_lawless_reference_panic() {
    let lawless = Rule::ALL
        .iter()
        .fold(Rulebook::STANDARD, |rules, rule| rules.without(*rule).unwrap_or(rules));
    assert!(cases().filter(|case| !passes(case, &answer(lawless, case))).count() > 100);
}

#[test]
fn the_order_of_scores_is_judged_on_any_scale_and_never_taken_on_trust() {
    let case = SUITE.case("trust/score/roots/praise-and-complaint").unwrap();
    assert!(passes(case, &json!({"scores": [0.9, 0.5, -3]})));
    assert!(!passes(case, &json!({"scores": [1, 1, 1], "ranks": [0, 1, 2]})));
    assert!(!passes(case, &json!({"ranks": [0, 1, 2]})));
}

#[test]
fn only_an_enforced_thread_is_a_receipt_and_only_between_its_parties() {
    let mut history = SUITE.params(SUITE.case("enforce/window-elapsed/walkthrough-b1").unwrap());
    let [thread] = &enforced_threads(history.clone()).unwrap()[..] else {
        panic!("not one Thread")
    };
    assert_eq!(thread.payer.as_str(), "did:example:buyers-agent");
    assert_eq!(thread.provider.as_str(), "did:example:sellers-agent");

    let [buyer, seller, other] = [1, 2, 3].map(|seed| SigningKey::from_seed(&[seed; 32]));
    let praise = [&seller, &other].map(|subject| {
        let evidence = Evidence::Hash(thread.evidence);
        Attestation::sign(&buyer, subject.id(), Claim::DeliveredAsDescribed, evidence, 0).unwrap()
    });
    let mut observer = Observer::trusting([buyer.id()]);
    observer.receipts.add_thread(thread, buyer.id(), seller.id());
    let scores = observer.score(&praise, 0);
    assert_eq!([scores.of(seller.id()), scores.of(other.id())], [750_000, 666_666]);

    let ledger = history["ledger"].as_array_mut().unwrap();
    let enforce = ledger.iter().position(|entry| entry["anchor"]["object_type"] == "enforce");
    ledger.truncate(enforce.unwrap());
    assert_eq!(enforced_threads(history).unwrap(), []);
}
