//! Every property holds, and none of them is a check that cannot fail.

use anp_reference::{ObjectType, Rule, Rulebook};

/// A count that moves shows that a rule, or a model, has changed what can happen.
#[test]
fn every_property_holds_over_a_pinned_number_of_states() {
    for (name, states) in [("contracting", 6346), ("quorum", 6564), ("dispute", 45_435)] {
        let report = anp_models::check(name, Rulebook::STANDARD).unwrap();
        assert!(report.properties.iter().all(|property| property.holds), "{report:#?}");
        assert_eq!((report.states, report.complete), (states, true), "{name}");
    }
}

/// Without this rule money can be paid without end, so the search has none either.
#[test]
fn an_unfinished_search_is_never_a_pass() {
    let report =
        anp_models::check("dispute", Rulebook::STANDARD.without(Rule::TranchePaysOnce).unwrap())
            .unwrap();
    assert!(!report.complete && report.properties.iter().all(|property| !property.holds));
    assert!(
        report
            .properties
            .iter()
            .any(|property| property.name == "tranche-pays-once"
                && property.counterexample.is_some())
    );
}

#[test]
fn dropping_a_rule_breaks_the_promise_that_rests_on_it() {
    for (model, rule, property, steps) in [
        ("contracting", Rule::CounterVoidsAccepts, "bound-only-by-own-assent", 3),
        ("contracting", Rule::TerminateBeforeBinding, "no-one-sided-exit", 2),
        ("contracting", Rule::AuthorizedWriter, "outsiders-and-repeats-change-nothing", 1),
        ("contracting", Rule::AcceptCurrentHead, "first-anchored-wins-a-fork", 3),
        ("contracting", Rule::MandateEscalation, "threshold-needs-the-principal", 1),
        ("contracting", Rule::StatusAtAnchorTime, "revocation-is-never-retroactive", 1),
        ("contracting", Rule::StatusRevoked, "revoked-agent-changes-nothing", 2),
        ("quorum", Rule::WitnessOnce, "witnessed-exactly-by-quorum", 2),
        ("quorum", Rule::RevokeByIssuer, "revoked-is-final", 1),
        ("quorum", Rule::WitnessInWindow, "outsiders-and-repeats-change-nothing", 2),
        ("dispute", Rule::PayoutWholeTranche, "money-is-conserved", 3),
        ("dispute", Rule::AppealOnce, "at-most-one-appeal", 7),
        ("dispute", Rule::EnforceUndisputed, "timely-dispute-bars-uncontested-payout", 3),
    ] {
        let report = anp_models::check(model, Rulebook::STANDARD.without(rule).unwrap()).unwrap();
        let broken = report.properties.iter().find(|found| found.name == property).unwrap();
        assert_eq!(
            broken.counterexample.as_ref().map(|story| story.len() - 1),
            Some(steps),
            "{rule}: {broken:#?}"
        );
    }
}

#[test]
fn every_phase_meets_every_type_in_a_history_that_replays_to_that_phase() {
    let traces = anp_models::traces();
    assert_eq!((traces.phases.len(), &traces.disagreements[..]), (27, &[][..]));
    for (phase, kind) in
        traces.phases.iter().flat_map(|phase| ObjectType::ALL.iter().map(move |kind| (phase, kind)))
    {
        let prefix = format!("trace/{phase}/{}/", kind.name().replace('_', "-"));
        assert!(traces.cases.iter().any(|case| case.id.starts_with(&prefix)), "{prefix}");
    }
    assert!(traces.cases.iter().all(|case| case.derived && !case.counts_toward_level()));
    for id in [
        "trace/ruled/appeal/counted",
        "trace/appealed/appeal/ignored",
        "trace/final-by-ruling/enforce/counted",
    ] {
        assert!(traces.cases.iter().any(|case| case.id == id), "{id}");
    }
}
