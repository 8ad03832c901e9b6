use anp_reference::{History, Holder, Replay, Rule, Rulebook};
use serde_json::Value;

use super::*;

fn replay(history: &Value, rules: Rulebook) -> Replay {
    History::read(history.clone()).unwrap().replay_with_rulebook(&rules)
}

#[test]
fn each_finding_shows_without_its_repair_and_as_written_but_not_when_repaired() {
    for finding in Finding::ALL {
        let trail = finding.trail().unwrap_or_else(|| panic!("{} is not found", finding.id));
        let survives = |rules| finding.setting.under(rules).is_broken_by(finding.property, &trail);
        assert_eq!(
            (survives(Rulebook::STANDARD), survives(Rulebook::REPAIRED)),
            (true, false),
            "{}",
            finding.id
        );
    }
}

#[test]
fn each_limit_shows_with_every_repair_on_and_its_scenario_plays() {
    for limit in Limit::ALL {
        assert!(limit.survives(Rulebook::REPAIRED), "{}", limit.id);
        assert_eq!(
            limit.scenario().unwrap().play(&Rulebook::REPAIRED).unwrap().failures,
            [],
            "{}",
            limit.id
        );
    }
}

#[test]
fn every_repair_is_needed_by_a_finding() {
    for repair in Rule::REPAIRS {
        assert!(Finding::ALL.iter().any(|finding| finding.repair == *repair), "{repair}");
    }
}

/// The model enters the reference past JSON and signatures, and a History before them.
#[test]
fn each_signed_history_ends_where_its_story_does() {
    for finding in Finding::ALL {
        let (Setting::Dispute(deal), Some(trail)) = (finding.setting, finding.trail()) else {
            continue;
        };
        let model = Disputing::new(deal, Rulebook::STANDARD);
        let steps = trail.played(&model);
        let history = finding.history().unwrap();
        let replayed = replay(&history, Rulebook::STANDARD);

        let held = replayed
            .balances
            .iter()
            .filter(|balance| matches!(balance.holder, Holder::Escrow | Holder::Bonds));
        let held: u128 = held.map(|balance| balance.amount).sum();
        let (thread, last) = (&replayed.threads[0], steps.last().unwrap());
        let states = Vec::from_iter(thread.tranches.iter().map(|tranche| tranche.state));
        assert_eq!((thread.state, states, held), last.after.summary(), "{}", finding.id);

        let outcome = |replay: Replay| serde_json::json!([replay.threads, replay.balances]);
        let is_told_apart = outcome(replay(&history, Rulebook::REPAIRED)) != outcome(replayed);
        assert!(is_told_apart, "the repairs change nothing in {}", finding.id);
    }
}

#[test]
fn the_withheld_counter_offer_unbinds_a_signed_history() {
    let limit =
        Limit::ALL.iter().find(|limit| limit.id == "finding/withheld-counter-offer").unwrap();
    let revealed = limit.scenario().unwrap().sign().unwrap();
    let mut withheld = revealed.clone();
    let is_counter =
        |object: &Value| object["text"].as_str().unwrap().contains(r#""type":"counter_offer""#);
    withheld["objects"].as_array_mut().unwrap().retain(|object| !is_counter(object));

    let binds = |history, rules| replay(history, rules).threads[0].binding == Some(true);
    for rules in [Rulebook::STANDARD, Rulebook::REPAIRED] {
        assert!(binds(&withheld, rules) && !binds(&revealed, rules));
    }
}

#[test]
fn taking_a_safeguard_away_rediscovers_its_fault() {
    for safeguard in APPENDIX_C.iter().chain(OUR_CHOICES) {
        let intact = safeguard.setting.under(Rulebook::REPAIRED).shortest_trail(safeguard.property);
        assert!(intact.is_none() && safeguard.story().is_some(), "{}", safeguard.fault);
    }
}
