//! The suite is itself tested: it is what its source says, each fault is the only one in its case,
//! and no rule can be dropped unnoticed.

#![expect(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "in a test, a panic is a failure"
)]

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use anp_harness::ReferenceAdapter;
use anp_reference::{Rule, RuleKind, Rulebook, Tier};
use anp_vectors::{Case, FILES, TestSuite, source, variations};
use serde_json::{Value, json};

static SUITE: LazyLock<TestSuite> = LazyLock::new(|| TestSuite::embedded().unwrap());

fn answer(adapter: &mut ReferenceAdapter, case: &Case) -> Value {
    adapter
        .answer(&case.method, &SUITE.params(case))
        .unwrap_or_else(|error| panic!("{}: {error}", case.id))
}

/// What is wrong with the adapter's answer to each of `cases`, for those that it fails.
fn failures<'a>(
    rules: Rulebook,
    cases: impl Iterator<Item = &'a Case>,
) -> impl Iterator<Item = String> {
    let mut adapter = ReferenceAdapter::with_rulebook(rules);
    let hello = adapter.hello();
    cases.filter_map(move |case| {
        let exchange = SUITE.exchange(case, &hello).expect("the reference supports every case");
        let result = adapter.answer(&case.method, exchange.params()).unwrap();
        exchange.judge(&result).err().map(|miss| format!("{}: {miss:?}\n  in {result}", case.id))
    })
}

#[track_caller]
fn assert_none(problems: impl Iterator<Item = String>) {
    let problems: Vec<_> = problems.collect();
    assert!(problems.is_empty(), "\n{}", problems.join("\n"));
}

#[test]
fn regenerating_gives_the_same_bytes() {
    let scenarios = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios");
    let (variations, reach) = source::variations(&scenarios).unwrap();
    let page =
        std::fs::read_to_string(scenarios.join("../../docs/reference/variations.md")).unwrap();
    assert!(source::with_table(&page, &reach) == page, "docs/reference/variations.md is stale");
    let generated = source::golden_files(source::cases(&scenarios).unwrap(), &variations);
    assert_eq!(generated.len(), FILES.iter().filter(|(name, _)| !name.ends_with(".md")).count());
    for (name, content) in &generated {
        let unchanged = FILES.contains(&(name, content));
        assert!(unchanged, "{name} is stale: run `cargo run -p anp-vectors --example regenerate`");
    }
}

#[test]
fn every_requirement_has_a_case_or_a_reason_and_the_manual_says_so() {
    let page = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../docs/reference/requirements.md"
    ))
    .unwrap();
    // The files group the cases otherwise than their source does, which changes no count.
    assert!(source::requirements_page(SUITE.cases()).unwrap() == page, "regenerate it");
    assert!(source::requirements_page(&[]).is_err());
}

/// This is what keeps the suite fair: a `spec` case that one faithful reading fails is a fault.
#[test]
fn every_other_reading_earns_full_and_differs_where_the_manual_says() {
    let page = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../docs/findings/readings.md"
    ));
    match source::readings_page(SUITE.cases(), &SUITE) {
        Ok(generated) => assert!(generated == page.unwrap(), "regenerate it"),
        Err(faults) => panic!("\n{faults}"),
    }
}

#[test]
fn a_case_that_a_reading_fails_cannot_count_toward_a_level() {
    let mut case = SUITE.case("accept/proposer-too/missing").unwrap().clone();
    case.tier = Tier::Spec;
    let faults = source::readings_page(&[case], &SUITE).unwrap_err();
    assert!(faults.contains("proposer-bound fails accept/proposer-too/missing"), "{faults}");
    assert!(faults.contains("bom-ignored differs from ours on no case"), "{faults}");
}

/// With every rule off at once, nothing is left to keep a machine in a sane state.
#[test]
fn no_case_makes_a_lawless_reference_panic() {
    let lawless = Rule::ALL
        .iter()
        .fold(Rulebook::STANDARD, |rules, rule| rules.without(*rule).unwrap_or(rules));
    let threads = SUITE.cases().iter().filter(|case| !case.steps.is_empty());
    assert!(failures(lawless, threads).count() > 100);
}

#[test]
fn ids_are_unique_and_plainly_spelt() {
    let mut seen: HashSet<&str> = Rule::ALL.iter().map(|rule| rule.id()).collect();
    for case in SUITE.cases() {
        assert!(seen.insert(&case.id), "{} is used twice", case.id);
        let plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'/' | b'-');
        assert!(case.id.bytes().all(plain), "{}", case.id);
    }
}

#[test]
fn the_reference_passes_every_case() {
    assert_none(failures(Rulebook::STANDARD, SUITE.cases().iter()));
}

#[test]
fn every_negative_case_has_a_valid_twin_that_runs_whenever_it_does() {
    for case in SUITE.cases() {
        assert!(case.fault.is_none() || case.twin.is_some(), "{} has no twin", case.id);
        let Some(twin) = &case.twin else { continue };
        let twin = SUITE.case(twin).unwrap_or_else(|| panic!("{}: no case is {twin}", case.id));
        assert!(twin.twin.is_none() && twin.method == case.method, "{}", case.id);
        assert!(twin.needs().all(|needed| case.needs().any(|has| has == needed)), "{}", case.id);
        assert!(twin.suites.iter().all(|suite| case.suites.contains(suite)), "{}", case.id);
        assert!(twin.tier <= case.tier, "{} rests on a twin of a weaker tier", case.id);
    }
}

fn is_refusal(part: &Value) -> bool {
    part["verdict"] == "reject"
        || part.get("counted").or(part.get("accepted")) == Some(&json!(false))
}

/// The reference refuses a negative case by one of its rules, and not once they are switched off.
#[test]
fn every_negative_case_has_its_one_fault() {
    let mut reference = ReferenceAdapter::new();
    assert_none(SUITE.cases().iter().filter(|case| case.trust_rules.is_empty()).filter_map(
        |case| {
            let fault = case.fault.as_deref()?;
            let refused = answer(&mut reference, case).pointer(fault).cloned().unwrap();
            if !case.rules.iter().any(|rule| refused["reason"] == rule.id()) {
                return Some(format!("{}: refused for another reason: {refused}", case.id));
            }
            let rules = case
                .rules
                .iter()
                .try_fold(Rulebook::STANDARD, |rules, rule| rules.without(*rule))?;
            let result = answer(&mut ReferenceAdapter::with_rulebook(rules), case);
            let part = result.pointer(fault).unwrap();
            is_refusal(part).then(|| format!("{}: has a second fault: {part}", case.id))
        },
    ));
}

#[test]
fn every_rule_that_input_can_break_has_a_case() {
    let is_about = |rule| SUITE.cases().iter().any(|case| case.rules.contains(rule));
    let is_broken =
        |rule| SUITE.cases().iter().any(|case| case.fault.is_some() && case.rules.contains(rule));
    assert_none(Rule::ALL.iter().filter_map(|rule| {
        let covered = match rule.kind() {
            // Breaking these is an error of the request, which can never pass a case.
            _ if [Rule::RegistryHash, Rule::HistoryShape, Rule::ProfileRequirements]
                .contains(rule) =>
            {
                true
            }
            // A case would have megabytes, so the reference has a test of its own.
            _ if *rule == Rule::LimitValues => true,
            RuleKind::Effect(_) => is_about(rule),
            _ => is_broken(rule),
        };
        (!covered).then(|| format!("{rule} has no case"))
    }));
}

/// A case of a weaker tier would let the mutant through a run that is not strict.
#[test]
fn every_mutant_is_caught_in_the_tier_of_its_rule() {
    assert_none(Rule::ALL.iter().filter_map(|&rule| {
        let mutant = Rulebook::STANDARD.without(rule)?;
        let cases = SUITE
            .cases()
            .iter()
            .filter(|case| case.rules.contains(&rule) && case.tier <= rule.tier());
        failures(mutant, cases).next().is_none().then(|| format!("{rule} survives"))
    }));
}

#[test]
fn every_message_fits_the_harness_schema() {
    let files = [("harness", anp_schemas::HARNESS), ("v0.3", anp_schemas::V0_3)];
    let files = files.iter().flat_map(|(folder, files)| {
        files.iter().map(move |(name, text)| {
            (format!("anp:///{folder}/{name}"), serde_json::from_str::<Value>(text).unwrap())
        })
    });
    let registry = jsonschema::Registry::new().extend(files).unwrap().prepare().unwrap();
    let schema = json!({"$ref": "anp:///harness/messages.json"});
    let validator = jsonschema::options().with_registry(&registry).build(&schema).unwrap();
    assert!(
        !validator.is_valid(&json!({"jsonrpc": "2.0", "id": 1, "result": {"verdict": "maybe"}}))
    );

    let mut adapter = ReferenceAdapter::new();
    let hello = adapter.hello();
    assert!(validator.is_valid(&json!({"jsonrpc": "2.0", "id": 1, "result": hello})));
    for case in SUITE.cases() {
        let params = SUITE.exchange(case, &hello).unwrap().params().clone();
        let result = adapter.answer(&case.method, &params).unwrap();
        let request = json!({"jsonrpc": "2.0", "id": 1, "method": case.method, "params": params});
        assert!(validator.is_valid(&request), "the request of {}", case.id);
        assert!(
            validator.is_valid(&json!({"jsonrpc": "2.0", "id": 1, "result": result})),
            "{result}"
        );
    }
}

#[test]
fn every_two_variations_that_a_story_can_have_together_meet_in_a_run() {
    let planned = variations::planned(&SUITE);
    let (mut names, mut met) = (BTreeSet::new(), HashSet::new());
    for case in &planned {
        let row = Vec::from_iter(variations::parts(&case.id).unwrap().1.iter().map(|it| it[1]));
        names.extend(row.clone());
        met.extend(row.iter().flat_map(|one| row.iter().map(move |other| (*one, *other))));
    }
    assert!(names.len() > 30);
    let pairs = names.iter().flat_map(|one| names.iter().map(move |other| (*one, *other)));
    assert_none(pairs.filter(|pair| !met.contains(pair)).filter_map(|(one, other)| {
        let stories = ["dispute/in-window/late", "mandate/max-value/offer"];
        let mut ids = stories.into_iter().map(|story| format!("{story}/with/{one}/{other}"));
        ids.find(|id| !variations::named(id).is_empty())
    }));
}
