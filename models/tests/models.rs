//! Which properties hold, and that none of them is a check that cannot fail.

use anp_models::{Bounds, Clause, Model, ModelReport, Twist};
use anp_reference::{ObjectType, Rule, Rulebook};

fn check(model: Model, rules: Rulebook, bounds: &Bounds) -> ModelReport {
    model.check(rules.into(), bounds, &|_| {})
}

fn failing(report: &ModelReport) -> Vec<&'static str> {
    report
        .properties
        .iter()
        .filter(|property| !property.holds)
        .map(|property| property.name)
        .collect()
}

fn one_deal(clause: Clause, twists: &[Twist]) -> Bounds {
    let mut bounds = Bounds::default();
    (bounds.parties, bounds.chain, bounds.witnesses) = (2, 3, 3);
    (bounds.clauses, bounds.twists) = (vec![clause], twists.into());
    bounds
}

const WITHHELD: [&str; 2] = ["once-bound-always-bound", "withholding-gives-no-choice"];

/// A count that moves shows that a rule, or a model, has changed what can happen.
#[test]
fn as_written_exactly_these_properties_fail() {
    let dispute = [
        "payout-needs-a-basis",
        "timely-dispute-bars-uncontested-payout",
        "contract-and-verifier-agree",
        "payout-follows-the-thread",
        "escrow-is-never-stranded",
        "true-records-keep-both-in-step",
        "timely-appeal-is-heard",
        "honest-party-can-force-its-due",
    ];
    for (model, states, broken) in [
        (Model::Contracting, 72_402, &WITHHELD[..]),
        (Model::Quorum, 6564, &[]),
        (Model::Dispute, 354_663, &dispute),
        (Model::Negotiation, 19_306, &[]),
    ] {
        let report = check(model, Rulebook::STANDARD, &Bounds::default());
        assert_eq!(
            (&failing(&report)[..], report.states, report.complete),
            (broken, states, true),
            "{model}"
        );
        assert!(
            report
                .properties
                .iter()
                .all(|property| property.holds || property.counterexample.is_some())
        );
    }
}

#[test]
fn repaired_a_property_fails_only_where_no_repair_can_help() {
    let report = check(Model::Contracting, Rulebook::REPAIRED, &Bounds::default());
    assert_eq!((&failing(&report)[..], report.states), (&WITHHELD[..], 72_562));

    let report = check(Model::Dispute, Rulebook::REPAIRED, &Bounds::default());
    assert_eq!((failing(&report).len(), report.states), (4, 123_614));
    assert_only_limits(&report);
}

fn assert_only_limits(report: &ModelReport) {
    for property in &report.properties {
        let causes: &[_] = match property.name {
            "contract-and-verifier-agree" | "payout-follows-the-thread" => {
                &["withholding", "agent", "records", "assents", "undrawn"]
            }
            "payout-needs-a-basis" | "honest-party-can-force-its-due" => &["undrawn"],
            _ => &[],
        };
        for deal in &property.violated_in {
            assert!(causes.iter().any(|twist| deal.contains(twist)), "{} in {deal}", property.name);
        }
    }
}

/// An assert on the whole once left the ghost with its milestones apart.
#[test]
fn repaired_these_pairs_of_twists_break_nothing() {
    let mut bounds =
        one_deal(Clause::ArbiterAndAppeal, &[Twist::Forks, Twist::Squatting, Twist::Whole]);
    bounds.pairs = true;
    let report = check(Model::Dispute, Rulebook::REPAIRED, &bounds);
    assert!(report.complete);
    assert_only_limits(&report);
}

#[test]
fn shards_add_up_to_the_whole_search() {
    let mut bounds = Bounds::default();
    bounds.twists = vec![Twist::Settle];
    let (whole, mut joined) =
        (check(Model::Dispute, Rulebook::STANDARD, &bounds), Model::Dispute.blank_report(true));
    for index in 1..=3 {
        bounds.shard = (index, 3);
        joined
            .absorb(&serde_json::json!(check(Model::Dispute, Rulebook::STANDARD, &bounds)))
            .unwrap();
    }
    let lengths = |report: &ModelReport| {
        Vec::from_iter(
            report
                .properties
                .iter()
                .map(|it| (it.holds, it.counterexample.as_ref().map(|it| it.length))),
        )
    };
    assert_eq!((joined.states, lengths(&joined)), (whole.states, lengths(&whole)));
}

/// §9.2 promises nothing here, so there is no repair.
#[test]
fn without_a_clause_even_the_repaired_escrow_is_stranded() {
    let report =
        check(Model::Dispute, Rulebook::REPAIRED, &one_deal(Clause::Absent, &[Twist::Rescind]));
    let broken = report.properties.iter().filter(|property| property.counterexample.is_some());
    assert_eq!(
        Vec::from_iter(broken.map(|property| property.name)),
        ["escrow-is-never-stranded", "honest-party-can-force-its-due"]
    );
}

#[test]
fn an_unfinished_search_is_never_a_pass_and_raises_no_false_alarm() {
    let mut bounds = one_deal(Clause::ArbiterAndAppeal, &[Twist::Settle]);
    let whole = check(Model::Dispute, Rulebook::REPAIRED, &bounds);
    assert!(whole.complete && whole.properties.iter().all(|it| it.counterexample.is_none()));

    bounds.max_states = whole.states as u32 / 2;
    let report = check(Model::Dispute, Rulebook::REPAIRED, &bounds);
    assert!(!report.complete);
    assert!(
        report
            .properties
            .iter()
            .all(|property| !property.holds && property.counterexample.is_none())
    );
}

#[test]
fn a_property_whose_witness_is_out_of_bounds_does_not_hold() {
    let report = check(Model::Dispute, Rulebook::REPAIRED, &one_deal(Clause::Arbiter, &[]));
    let unreached = ["at-most-one-appeal", "panel-rules-by-majority", "timely-appeal-is-heard"];
    assert_eq!(failing(&report), unreached);
}

/// With the safeguards that the findings page lists, this breaks every property but `refusal-changes-nothing`
/// and `withholding-changes-no-balance`, which hold by construction.
#[test]
fn dropping_a_rule_breaks_the_promise_that_rests_on_it() {
    use Model::*;
    for (model, rule, property, steps) in [
        (Contracting, Rule::CounterVoidsAccepts, "bound-only-by-own-assent", 3),
        (Contracting, Rule::TerminateBeforeBinding, "no-one-sided-exit", 2),
        (Contracting, Rule::RescindAllSign, "no-one-sided-exit", 2),
        (Contracting, Rule::AcceptCurrentHead, "first-anchored-wins-a-fork", 3),
        (Contracting, Rule::StatusRevoked, "revoked-agent-changes-nothing", 2),
        (Quorum, Rule::WitnessOnce, "witnessed-exactly-by-quorum", 2),
        (Quorum, Rule::CriterionQuorum, "failed-quorum-satisfies-no-criterion", 1),
        (Quorum, Rule::RevokeByIssuer, "revoked-is-final", 1),
        (Quorum, Rule::WitnessInWindow, "outsiders-and-repeats-change-nothing", 2),
        (Dispute, Rule::AppealOpenRuling, "at-most-one-appeal", 6),
        (Dispute, Rule::PayoutWholeTranche, "money-is-conserved", 5),
        (Dispute, Rule::BondForfeit, "shares-follow-the-split", 5),
        (Dispute, Rule::PayoutPenalty, "penalty-is-paid", 5),
        (Dispute, Rule::BondForfeit, "loser-forfeits-its-bond", 5),
        (Dispute, Rule::FeeShortfall, "arbiter-is-paid-its-fee", 5),
        (Dispute, Rule::RulingMajority, "panel-rules-by-majority", 5),
        (Dispute, Rule::EvidenceInWindow, "late-evidence-is-disregarded", 4),
        (Dispute, Rule::EnforceUndisputed, "timely-dispute-bars-uncontested-payout", 3),
    ] {
        let rules = Rulebook::STANDARD.without(rule).unwrap();
        let report = check(model, rules, &one_deal(Clause::ArbiterAndAppeal, &[]));
        let broken = report.properties.iter().find(|found| found.name == property).unwrap();
        assert_eq!(
            broken.counterexample.as_ref().map(|story| story.length),
            Some(steps),
            "{rule}: {broken:#?}"
        );
    }
}

#[test]
fn a_one_sided_waiver_and_an_early_release_are_noticed() {
    let bounds = one_deal(Clause::ArbiterAndAppeal, &[Twist::Settle, Twist::Rescind]);
    for (rule, property) in [
        (Rule::MutualAllAssent, "payout-needs-a-basis"),
        (Rule::BondDischarged, "bonds-stay-at-stake"),
    ] {
        let report = check(Model::Dispute, Rulebook::REPAIRED.without(rule).unwrap(), &bounds);
        let broken = report.properties.iter().find(|found| found.name == property).unwrap();
        assert!(broken.counterexample.is_some(), "{rule}");
    }
}

#[test]
fn each_promise_of_the_second_draft_rests_on_a_rule() {
    use agent_trust::Rule::*;
    for (rule, property) in [
        (MessageClosed, "at-most-one-agreement"),
        (AcceptExactTerms, "both-signed-the-same-terms"),
        (MessageParty, "both-signed-the-same-terms"),
        (RespondWalkAway, "no-price-beyond-a-limit"),
        (MandateBoundsLimits, "no-price-beyond-a-limit"),
        (RespondAsks, "no-price-beyond-a-limit"),
        (MessageAnswersInTime, "nothing-is-agreed-late"),
        (RespondRounds, "haggling-always-ends"),
    ] {
        let mut rules = anp_models::Rules::default();
        rules.trust = rules.trust.without(rule).unwrap();
        let report = Model::Negotiation.check(rules, &Bounds::default(), &|_| {});
        let broken = report.properties.iter().find(|found| found.name == property).unwrap();
        assert!(broken.counterexample.is_some(), "{rule}");
    }
}

#[test]
fn every_phase_meets_every_type_in_a_history_that_replays_to_that_phase() {
    let traces = anp_models::traces(&|_| true);
    assert_eq!((traces.phases.len(), &traces.disagreements[..]), (30, &[][..]));
    for (phase, kind) in
        traces.phases.iter().flat_map(|phase| ObjectType::ALL.iter().map(move |kind| (phase, kind)))
    {
        let prefix = format!("trace/{phase}/{}/", kind.name().replace('_', "-"));
        assert!(traces.cases.iter().any(|case| case.id.starts_with(&prefix)), "{prefix}");
    }
    let is_stored = anp_vectors::stories::files().any(|(_, text)| text == traces.file);
    assert!(is_stored, "run `cargo run -p anp-models --example manual`");
    assert!(traces.cases.iter().all(|case| case.derived && !case.counts_toward_level()));
    for id in [
        "trace/ruled/appeal/counted",
        "trace/appealed/appeal/ignored",
        "trace/final-by-ruling/enforce/counted",
    ] {
        let alone = anp_models::traces(&|derived| derived == id).cases;
        assert_eq!(
            alone.iter().collect::<Vec<_>>(),
            [traces.cases.iter().find(|case| case.id == id).unwrap()]
        );
    }
}

#[test]
fn the_generated_pages_are_current() {
    for (name, page) in anp_models::manual::pages() {
        let stored =
            std::fs::read_to_string(format!("{}/../docs/{name}", env!("CARGO_MANIFEST_DIR")));
        assert!(stored.unwrap() == page, "run `cargo run -p anp-models --example manual`");
    }
}
