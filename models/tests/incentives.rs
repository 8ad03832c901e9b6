//! The analysis of incentives, against sums worked by hand and against its page of the manual.

#![expect(clippy::unwrap_used, reason = "in a test, a panic is a failure")]

use anp_models::incentives::{self, Analysis, BreakEven, Lever, Verdict};
use anp_reference::{Rule, Rulebook};
use anp_vectors::Scenario;
use serde_json::{Value, json};

const MANUAL: &str = include_str!("../../docs/guides/incentives.md");
const WALKTHROUGHS: &str = include_str!("../../vectors/scenarios/disputes/walkthroughs.yaml");
const WRITTEN: Rulebook = Rulebook::STANDARD;
const REPAIRED: Rulebook = Rulebook::REPAIRED;

/// `scenario` with `patch` merged in.
fn patched(scenario: &Scenario, patch: Value) -> Scenario {
    let mut json = json!(scenario);
    json_patch::merge(&mut json, &patch);
    serde_json::from_value(json).unwrap()
}

/// An escrow of 1,000, bonds of 100 and a fee of 40, in a world without costs or mistakes.
fn ideal(patch: Value) -> Scenario {
    let scenario = "
format: 1
assumptions: {act_cost: 0%, waiting: 0%, watching: 100%, nitpicks: 0%,
  arbiter_errs: 0%, arbiter_silent: 0%, panel_errs: 0%, panel_silent: 0%}
steps: [play: agreed]";
    patched(&scenario.parse().unwrap(), patch)
}

fn analyse(scenario: &Scenario, rules: Rulebook) -> Analysis {
    incentives::analyse(scenario, &rules).unwrap()
}

fn claim(scenario: &Scenario, rules: Rulebook, name: &str) -> Verdict {
    analyse(scenario, rules).claims.into_iter().find(|claim| claim.name == name).unwrap()
}

/// The provider's and the payer's.
fn gains(claim: &Verdict) -> [String; 2] {
    [&claim.deviation.gains.provider, &claim.deviation.gains.payer].map(ToString::to_string)
}

fn lever(claim: &Verdict, lever: Lever) -> &BreakEven {
    claim.break_even.iter().find(|it| it.lever == lever).unwrap()
}

fn failing(analysis: &Analysis) -> Vec<&str> {
    analysis.claims.iter().filter(|claim| !claim.holds).map(|claim| claim.name).collect()
}

#[test]
fn a_false_assert_is_worth_what_it_takes_unseen_less_the_bond() {
    let scenario = ideal(json!({"assumptions": {"watching": "80%"}}));
    let lie = claim(&scenario, WRITTEN, "false-assert-loses");
    // 0.2 × 1,000 − 0.8 × 100, and 0.8 × (100 − 40) − 0.2 × 1,000.
    assert_eq!((lie.holds, gains(&lie)), (false, ["120", "-152"].map(String::from)));
    // 0.8 × 250 = 200, and 1,000 / 1,100 = 90.91%.
    assert_eq!(lever(&lie, Lever::Bond).least_bps, Some(2500));
    assert_eq!(lever(&lie, Lever::Watching).least_bps, Some(9100));

    for (bps, holds) in [(2490, false), (2500, true)] {
        let bonded =
            patched(&scenario, json!({"terms": {"dispute": {"bond": {"bps_of_escrow": bps}}}}));
        assert_eq!(claim(&bonded, WRITTEN, "false-assert-loses").holds, holds);
    }
}

#[test]
fn acts_and_waiting_are_charged() {
    let costs = json!({"assumptions": {"watching": "0%", "act_cost": "3 units", "waiting": "1%"}});
    let lie = claim(&ideal(costs), WRITTEN, "false-assert-loses");
    // The liar makes four entries, and a day later gets 1,100 for its 100. The payer would have made
    // the same four, and got as much.
    assert_eq!(gains(&lie), ["977", "-977"]);
}

#[test]
fn a_bond_can_be_too_large() {
    // The fee eats a forfeited bond, so a true dispute risks 20,000 to win 1,000, and is not made.
    let patch = json!({
        "terms": {"dispute": {"arbiter_fee": "20000 units", "bond": {"floor": "arbiter_fee_schedule"}}},
        "assumptions": {"arbiter_errs": "5%"},
    });
    let lie = claim(&ideal(patch), WRITTEN, "false-assert-loses");
    assert!(!lie.holds);
    let found = lever(&lie, Lever::Bond);
    // A lie loses from 0.95 × B = 50. Past B = 1,000, the payer would sooner concede 100 than dispute.
    assert_eq!((found.least_bps, found.fails_again_bps), (Some(530), Some(30_000)));
}

#[test]
fn a_ruling_of_99_per_cent_rewards_the_challenger() {
    let scenario = ideal(json!({"assumptions": {"nitpicks": "100%"}}));
    assert_eq!(gains(&claim(&scenario, WRITTEN, "frivolous-dispute-loses")), ["-110", "70"]);
}

#[test]
fn a_free_appeal_is_worth_the_chance_of_a_mistake() {
    let scenario = ideal(json!({"deal": "appealable", "assumptions": {"panel_errs": "10%"}}));
    // A reversal moves the escrow, saves a bond, and wins the other less the fee: 1,160.
    let appeal = claim(&scenario, WRITTEN, "groundless-appeal-loses");
    assert_eq!(appeal.deviation.gain.to_string(), "116");
    assert!(claim(&scenario, WRITTEN, "stalling-loses").holds);
}

#[test]
fn the_timeout_default_is_paid_only_under_the_repairs() {
    let default = json!({"release_bps": 2000, "refund_bps": 8000});
    let scenario = ideal(json!({
        "terms": {"dispute": {"timeout_default": default}},
        "assumptions": {"arbiter_silent": "100%"},
    }));
    let stranded = claim(&scenario, WRITTEN, "frivolous-dispute-loses");
    assert_eq!(stranded.deviation.gain.to_string(), "-100");
    assert_eq!(stranded.deviation.endings[0].steps[1], "the money stays in the contract");
    assert_eq!(gains(&claim(&scenario, REPAIRED, "frivolous-dispute-loses")), ["-800", "800"]);
}

#[test]
fn a_ruling_that_its_maker_never_enforces_is_paid_only_under_the_repairs() {
    let scenario = ideal(json!({"assumptions": {"vanishes": "100%"}}));
    assert!(!claim(&scenario, WRITTEN, "recourse-pays").holds);
    assert!(claim(&scenario, REPAIRED, "recourse-pays").holds);
}

#[test]
fn a_league_takes_the_escrow_and_the_whole_bond_less_the_burn() {
    let gain = |patch| claim(&ideal(patch), WRITTEN, "collusion-loses").deviation.gain.to_string();
    assert_eq!(gain(json!({})), "1100");
    // The fee of 40 is the league's own, and a tenth of the other 60 is burned.
    assert_eq!(gain(json!({"profile": "iota"})), "1094");
}

#[test]
fn a_panel_slashes_an_arbiter_in_league() {
    let gain = |bond| {
        let scenario = ideal(json!({"deal": "appealable", "assumptions": {"arbiter_bond": bond}}));
        let gain = claim(&scenario, REPAIRED, "collusion-loses").deviation.gain;
        gain.to_string().parse::<i64>().unwrap()
    };
    assert_eq!(gain("0%") - gain("300 units"), 300);
}

#[test]
fn a_rule_that_is_switched_off_changes_the_verdict() {
    let scenario = ideal(json!({"assumptions": {"watching": "95%"}}));
    assert!(claim(&scenario, WRITTEN, "false-assert-loses").holds);
    for rule in [Rule::BondForfeit, Rule::AssertBonded] {
        let lie = claim(&scenario, WRITTEN.without(rule).unwrap(), "false-assert-loses");
        assert_eq!(lie.deviation.gain.to_string(), "50", "{rule:?}");
    }
}

#[test]
fn the_terms_are_those_that_the_story_ends_on() {
    let terms = json!({"escrow": {"amount": "5000 units", "payer": "$seller", "provider": "$buyer"}, "colour": "red"});
    let steps = json!([{"offer": "buyer"}, {"counter_offer": "seller", "terms": terms}]);
    let analysis = analyse(&ideal(json!({"steps": steps})), WRITTEN);
    assert_eq!([analysis.escrow.to_string(), analysis.bond.to_string()], ["5000", "500"]);
    assert_eq!([analysis.provider, analysis.payer], ["buyer", "seller"]);
    assert_eq!(analysis.left_out, ["colour"]);
}

#[test]
fn each_point_of_the_region_is_that_deals_own_verdict() {
    let scenario = ideal(json!({"assumptions": {"watching": "80%", "act_cost": "20 units"}}));
    let region = incentives::analyse_with_region(&scenario, &WRITTEN).unwrap().region;
    assert_eq!(region.iter().filter(|point| point.is_the_deal).count(), 1);
    let mut kinds = std::collections::BTreeSet::new();
    for point in region.iter().filter(|point| point.bond_bps <= 10_000).step_by(5) {
        let terms = json!({
            "escrow": {"amount": format!("{} units", point.escrow)},
            "dispute": {"bond": {"bps_of_escrow": point.bond_bps}},
        });
        let analysis = analyse(&patched(&scenario, json!({"terms": terms})), WRITTEN);
        assert_eq!(failing(&analysis), point.failing, "{point:?}");
        kinds.insert(&point.failing);
    }
    assert!(kinds.len() >= 3, "{kinds:?}");
}

fn from_the_manual(name: &str) -> Scenario {
    let (_, rest) = MANUAL.split_once(&format!("# {name}.yaml")).unwrap();
    rest.split_once("```").unwrap().0.parse().unwrap()
}

fn walkthrough(id: &str) -> Scenario {
    Scenario::read_all(WALKTHROUGHS).unwrap().into_iter().find(|it| it.id() == id).unwrap()
}

#[track_caller]
fn assert_finding_says(id: &str, words: &str) {
    let (_, rest) = MANUAL.split_once(&format!("### {id}")).unwrap();
    let finding = rest.split_once("\n#").unwrap().0;
    assert!(finding.contains(words), "{words:?} is not in:{finding}");
}

fn least(claim: &Verdict, which: Lever) -> String {
    format!("{}%", lever(claim, which).least_bps.unwrap() as f64 / 100.0)
}

#[test]
fn the_manual_and_the_schema_list_every_assumption() {
    let schema: Value = serde_json::from_str(include_str!("../../schemas/scenario.json")).unwrap();
    let keys = schema["$defs"]["assumptions"]["properties"].as_object().unwrap();
    let analysis = analyse(&"{format: 1, steps: [play: agreed]}".parse().unwrap(), WRITTEN);
    assert_eq!(keys.len(), analysis.assumptions.len());
    for it in &analysis.assumptions {
        assert!(keys.contains_key(it.name), "{it:?}");
        assert!(MANUAL.contains(&format!("| `{}` | {} |", it.name, it.value)), "{it:?}");
    }
}

#[test]
fn every_claim_holds_in_the_manuals_two_sound_deals() {
    let (sound, regulars) = (from_the_manual("sound"), from_the_manual("regulars"));
    for (analysis, claims) in [(analyse(&sound, REPAIRED), 8), (analyse(&regulars, WRITTEN), 5)] {
        assert_eq!((analysis.claims.len(), failing(&analysis)), (claims, vec![]));
    }
    assert_eq!(failing(&analyse(&sound, WRITTEN)), ["collusion-loses"]);
}

#[test]
fn the_findings_on_the_example_terms_are_true() {
    let example = from_the_manual("translation");
    let analysis = analyse(&example, WRITTEN);
    assert_eq!(failing(&analysis), ["groundless-appeal-loses", "collusion-loses"]);
    let named = |name| analysis.claims.iter().find(|claim| claim.name == name).unwrap();
    let gain = |claim: &Verdict| format!("gains {}", claim.deviation.gain.decimal(-6, 5));

    assert_finding_says(
        "unwatched-assert-pays",
        &least(named("false-assert-loses"), Lever::Watching),
    );
    for (id, name) in [
        ("league-takes-the-escrow", "collusion-loses"),
        ("appeal-is-free", "groundless-appeal-loses"),
    ] {
        assert_finding_says(id, &gain(named(name)));
        assert!(named(name).break_even.iter().all(|it| it.least_bps.is_none()));
    }
    assert_eq!(named("collusion-loses").break_even.len(), 3);

    let doubled =
        patched(&example, json!({"terms": {"dispute": {"bond": {"bps_of_escrow": 2000}}}}));
    let dispute = claim(&doubled, WRITTEN, "frivolous-dispute-loses");
    assert_eq!(dispute.deviation.by, "seller");
    assert_finding_says("penalty-costs-the-winner-its-bond", &gain(&dispute));
    let by_majority = WRITTEN.reading("loser-by-majority".parse().unwrap());
    assert!(claim(&doubled, by_majority, "frivolous-dispute-loses").holds);

    let mut small = json!(patched(&example, json!({"deal": "small-claims"})));
    small["terms"].as_object_mut().unwrap().remove("dispute");
    let small = serde_json::from_value(small).unwrap();
    let reputation = least(&claim(&small, WRITTEN, "reputation-deters"), Lever::Reputation);
    assert_finding_says("small-claims-needs-half-the-escrow", &reputation);
    let lie = claim(&small, WRITTEN, "false-assert-loses");
    assert_eq!(lever(&lie, Lever::Reputation).least_bps, None);
}

#[test]
fn the_findings_on_the_walkthroughs_are_true() {
    let b1 = walkthrough("enforce/window-elapsed/walkthrough-b1");
    let watching = least(&claim(&b1, WRITTEN, "false-assert-loses"), Lever::Watching);
    assert_finding_says("unwatched-assert-pays", &format!("B.1 it takes {watching}"));

    let b4 = walkthrough("bond/forfeit/walkthrough-b4");
    let nitpick = |assumptions: &Value, rules| {
        claim(&patched(&b4, json!({"assumptions": assumptions})), rules, "frivolous-dispute-loses")
    };
    let always = json!({"nitpicks": "100%"});
    for assumptions in [&always, &json!({"nitpicks": "25%", "deduction": "30%"})] {
        let gain = nitpick(assumptions, WRITTEN).deviation.gain.decimal(0, 2);
        assert_finding_says("nitpick-wins-the-bond", &format!("gains {gain}"));
    }
    assert_eq!(lever(&nitpick(&always, WRITTEN), Lever::Bond).least_bps, None);
    assert!(nitpick(&always, WRITTEN.reading("loser-by-majority".parse().unwrap())).holds);

    let silent = json!({"watching": "100%", "arbiter_silent": "100%", "arbiter_errs": "0%"});
    let silent = patched(&b4, json!({"deal": [], "assumptions": silent}));
    for (rules, answer, share) in
        [(WRITTEN, "buyer lets it stand", "1"), (REPAIRED, "buyer disputes", "0.5")]
    {
        let lie = claim(&silent, rules, "false-assert-loses").deviation;
        assert!(lie.endings[0].steps.contains(&answer.into()), "{lie:?}");
        assert_eq!(lie.gain.decimal(-3, 1), share);
    }
}
