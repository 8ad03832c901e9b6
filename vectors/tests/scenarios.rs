//! The scenario format: what it refuses, and that what it prints reads back.

#![expect(clippy::unwrap_used, reason = "in a test, a panic is a failure")]

use anp_harness::ReferenceAdapter;
use anp_reference::Rulebook;
use anp_vectors::{Scenario, TestSuite, stories};
use serde_json::Value;

/// What is wrong with a story, as `LINE:COLUMN: message`. Its first line is line 2.
fn mistake(story: &str) -> String {
    let scenarios = Scenario::read_all(&format!("format: 1\n{story}"));
    scenarios.and_then(|all| Scenario::into_cases(all, "")).map(drop).unwrap_err().to_string()
}

fn failures(story: &str) -> Vec<String> {
    let scenario: Scenario = format!("format: 1\n{story}").parse().unwrap();
    scenario.play(&Rulebook::STANDARD).unwrap().failures.iter().map(ToString::to_string).collect()
}

#[test]
fn each_mistake_is_named_with_its_place() {
    let cases = [
        ("step: []", "2:1: unknown key step; the nearest is steps"),
        ("steps: [{ofer: buyer}]", "2:10: unknown key ofer; the nearest is offer"),
        ("steps: [{play: exected}]", "2:16: unknown play exected; the nearest is executed"),
        ("steps: [{play: EXECUTED}]", "2:16: unknown play EXECUTED; the nearest is executed"),
        (
            "terms: {Escrow: {}}\nsteps: [{offer: a}]",
            "2:9: unknown key Escrow; the nearest is escrow",
        ),
        ("steps: [{offer: a, accept: b}]", "2:20: offer and accept each need a dash"),
        ("steps: [{after: PT1H}]", "2:9: it does not say what it is"),
        ("steps: [{offer: a, split: 1/99}]", "2:20: offer takes no split"),
        ("steps: [{play: agreed, split: 1/99}]", "2:31: agreed takes no split"),
        (
            "steps: [{offer: a}, {accept: b, of: ofer}]",
            "2:37: unknown earlier step ofer; the nearest is offer",
        ),
        ("steps: [{offer: a, at: 2026-01-01T00:00:00Z}]", "2:24: time runs backwards"),
        ("steps: [{offer: a, after: -PT1H}]", "2:27: expected a duration"),
        ("steps: [{offer: a, at: 2026-02-30T00:00:00Z}]", "2:24: expected an RFC 3339 time"),
        ("steps: [{offer: a, counts: no}]", "2:28: unknown verdict no"),
        ("steps: [{play: disputed}, {rule: arbiter}]", "2:27: it needs a split"),
        ("steps: [{offer: a, object: {/bdy/x: 1}}]", "2:37: nothing is at /bdy/x"),
        ("steps: [{offer: a, at_issue: true}]", "1:1: it is no different from its twin"),
        ("steps: [{wait: PT1H, counts: false}]", "2:9: it puts nothing on the ledger"),
        ("steps: [{offer: a}]\nterms: {escrow: {amount: 0.10}}", "3:26: expected an amount"),
        (
            "steps: [{offer: a}]\nterms: {escrwo: {}}",
            "3:9: unknown key escrwo; the nearest is escrow",
        ),
        (
            "steps: [{offer: a}]\nterms: {dispute: {arbitor: $b}}",
            "3:19: unknown key arbitor; the nearest is arbiter",
        ),
        ("steps: [{offer: a}]\nterms: {subject: $pin:x}", "3:18: unknown artifact x"),
        (
            "steps: [{offer: a}]\nends: {state: PROPOSE}",
            "3:15: unknown state PROPOSE; the nearest is PROPOSED",
        ),
        (
            "steps: [{offer: a}]\nends: {paid: {byer: \"0\"}}",
            "3:21: unknown actor byer; the nearest is buyer",
        ),
        ("steps: [{offer: a}]\nends: {paid: {buyer: 106}}", "3:22: expected an amount"),
        (
            "steps: [{offer: a}]\nends: {paid: {buyer: \"0.0000001\"}}",
            "3:22: 0.0000001 USDC.e is no whole number",
        ),
        (
            "steps: [{offer: a}]\nends: {warns: {contract/diverge: true}}",
            "3:16: unknown rule contract/diverge; the nearest is contract/diverged",
        ),
        (
            "steps: [{offer: a}]\nends: {threads: {2: {state: PROPOSED}}}",
            "3:21: no step that counts opens Thread 2",
        ),
        (
            "steps: [{offer: a}]\nalso: [proof/ordr]",
            "3:8: unknown rule proof/ordr; the nearest is proof/order",
        ),
        ("steps: [{offer: <who>}]\ntable: [{whom: a}]", "3:10: the story has no <whom>"),
        ("steps: [{offer: a}]\nsteps: []", "3:1: it is not valid YAML: duplicate"),
        (
            "stories: [{steps: [{offer: a}]}, {steps: [{offer: b}]}]",
            "2:34: each story needs an id of its own",
        ),
    ];
    let wrong = cases.map(|(story, words)| (mistake(story), words));
    let wrong = Vec::from_iter(wrong.iter().filter(|(got, words)| !got.starts_with(words)));
    assert!(wrong.is_empty(), "{wrong:#?}");

    let later = Scenario::read_all("format: 2\nstory: []").unwrap_err().to_string();
    assert_eq!(later, "1:9: it is in format 2, and this release reads format 1");
    let quoted = Scenario::read_all("format: '1'\nsteps: []").unwrap_err().to_string();
    assert_eq!(quoted, "1:9: write `format: 1`, unquoted");
    let unruled = stories::golden_cases("format: 1\nid: proof/ordr/x\nsteps: [{offer: a}]");
    assert!(unruled.unwrap_err().to_string().ends_with("the nearest is proof/order"));
}

#[test]
fn what_is_past_a_limit_is_refused_by_its_name() {
    let laughs = (1..30).map(|level| format!("  - &a{level} [*a{0}, *a{0}, *a{0}]\n", level - 1));
    let rows =
        format!("[{}]", Vec::from_iter((0..200).map(|row| format!("{{N: x{row}}}"))).join(", "));
    let tables = ["a", "b", "c"].map(|column| rows.replace('N', column)).join(", ");
    for (story, words) in [
        (format!("shared:\n  - &a0 [x]\n{}", String::from_iter(laughs)), "250000 keys and values"),
        (format!("shared: [&a {}, {}]", "x".repeat(1 << 20), "*a, ".repeat(999)), "8 MiB of text"),
        (format!("shared: [&a x, {}]", "*a, ".repeat(10_001)), "10000 aliases"),
        (format!("shared: {}", "[".repeat(100_000)), "32 levels of nesting"),
        (format!("shared:\n{}x", "- ".repeat(100_000)), "32 levels of nesting"),
        (format!("#{}", "x".repeat(4 << 20)), "4 MiB"),
        (format!("steps: [{}]", "{offer: a}, ".repeat(10_001)), "10000 items"),
        (format!("shared: [&a [{}]]\nsteps: [*a, *a]", "{offer: a}, ".repeat(5001)), "10000 items"),
        (format!("id: <a><b><c>\nsteps: [{{offer: a}}]\ntables: [{tables}]"), "2000000 keys"),
    ] {
        let mistake = mistake(&story);
        assert!(mistake.contains(&format!("over the limit of {words}")), "{words}: {mistake}");
    }
}

#[test]
fn every_kind_of_expectation_can_fail() {
    let steps = "steps: [{play: ruled, split: 0/100}, {enforce: arbiter}]";
    for (ends, failure) in [
        ("state: [RULED, APPEALED]", "ends.state: expected RULED or APPEALED, got SETTLED"),
        ("terms: assert", "ends.terms: expected assert, got step 1, offer by buyer"),
        ("tranches: {}", "ends.tranches: expected {}, got {(whole): SETTLED}"),
        ("paid: {buyer: 0 units}", "ends.paid.buyer: expected 0 units, got 1060 units"),
        ("paid: {seller: \"1\"}", "ends.paid.seller: expected 1, got 0"),
        (
            "paid: {arbiter: {at_least: 41 units}}",
            "ends.paid.arbiter: expected {at_least: 41 units}, got 40 units",
        ),
        (
            "paid: {arbiter: {at_most: 39 units}}",
            "ends.paid.arbiter: expected {at_most: 39 units}, got 40 units",
        ),
        ("holds: {bonds: 0 units}", "ends.holds.bonds: expected 0 units, got 100 units"),
        ("owed: {seller: 1 unit}", "ends.owed: expected {seller: 1 unit}, got {}"),
        (
            "warns: {contract/diverged: true}",
            "ends.warns.contract/diverged: expected true, got false",
        ),
        (
            "steps: {enforce: {counts: false}}",
            "step 2, enforce by arbiter: expected ignored, got counted",
        ),
    ] {
        assert_eq!(failures(&format!("{steps}\nends: {{{ends}}}")), [failure]);
    }
    let either = "ends: [{state: RULED}, {paid: {seller: {at_most: \"1\"}}}]";
    assert_eq!(failures(&format!("{steps}\n{either}")), [""; 0]);
}

#[test]
fn a_plain_story_needs_no_assents_accounts_or_keys() {
    for story in [
        "steps: [{play: asserted}, {settle: [buyer, seller], split: 90/10}, {enforce: buyer}]\nends: {paid: {seller: 900 units}}",
        "steps: [{play: asserted}, {dispute: outsider, counts: false}]\nends: {state: ASSERTED}",
        "rotations: [{actor: buyer, at: 2026-06-01T09:02:00Z, key: new}]\nsteps: [{play: disputed}]",
        "profile: iota\nterms: {escrow: {payer: $seller, provider: $buyer}}\nsteps: [{play: asserted}]\nends: {warns: {executed/conditions: false}}",
    ] {
        assert_eq!(failures(story), [""; 0], "{story}");
    }
}

#[test]
fn every_story_of_the_suite_prints_as_a_file_that_means_the_same() {
    for (path, text) in stories::files() {
        for scenario in Scenario::read_all(text).unwrap() {
            let printed = scenario.to_string();
            let read_back = printed.parse::<Scenario>().map(|it| serde_json::json!(it));
            assert_eq!(read_back, Ok(serde_json::json!(scenario)), "{path}:\n{printed}");
        }
    }
}

#[test]
fn an_editor_finds_nothing_wrong_with_the_suites_files() {
    let schema: Value = serde_json::from_str(anp_schemas::SCENARIO).unwrap();
    let validator = jsonschema::validator_for(&schema).unwrap();
    let options = || serde_saphyr::options! { budget: None, strict_booleans: true };
    for (path, text) in stories::files() {
        let file: Value = serde_saphyr::from_str_with_options(text, options()).unwrap();
        let errors = validator.iter_errors(&file).map(|it| format!("{}: {it}", it.instance_path()));
        assert_eq!(Vec::from_iter(errors), [""; 0], "{path}");
    }
}

#[test]
fn the_reference_passes_every_stored_trace_as_written_and_repaired() {
    let (suite, traces) = (TestSuite::embedded().unwrap(), stories::traces().unwrap());
    assert!(traces.len() >= 600);
    let (mut adapter, mut missed) = (ReferenceAdapter::new(), Vec::new());
    for case in &traces {
        let exchange = suite.exchange(case, &adapter.hello()).unwrap();
        let result = adapter.answer(&case.method, exchange.params()).unwrap();
        missed.extend(exchange.judge(&result).err().map(|_| &case.id));
    }
    // The repaired contract must be sent its records, so there each story is signed anew.
    let (_, text) = stories::files().find(|(name, _)| *name == "traces.yaml").unwrap();
    for (scenario, case) in Scenario::read_all(text).unwrap().iter().zip(&traces) {
        let failures = scenario.play(&Rulebook::REPAIRED).unwrap().failures;
        missed.extend(failures.first().map(|_| &case.id));
    }
    assert!(missed.is_empty(), "{missed:?}");
}
