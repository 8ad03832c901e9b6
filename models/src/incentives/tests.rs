//! What the public API does not show.

use super::claim::Claim;
use super::*;

#[test]
fn a_rehearsed_game_is_the_game_with_true_signatures() {
    let scenario: Scenario = "
format: 1
deal: [appealable, guaranteed]
profile: iota
terms: {grace: PT5H, penalty: {non_delivery: 10%}}
assumptions: {vanishes: 5%, arbiter_bond: 30%}
steps: [play: agreed]"
        .parse()
        .unwrap();
    for rules in [Rulebook::STANDARD, Rulebook::REPAIRED] {
        let deal = Deal::of(&scenario, &rules).unwrap();
        let gains = |signatures| {
            let leaves = Leaves::new(&deal, &rules, signatures);
            let assumed = Assumptions::of(&scenario, &deal).unwrap();
            let setting = Setting { leaves: &leaves, stakes: Stakes::of(&deal), assumed };
            let games = setting.games(&Claim::ALL).unwrap();
            let deviations = Claim::ALL.into_iter().filter_map(|it| games.most_profitable(it));
            Vec::from_iter(deviations.map(|it| Side::BOTH.map(|side| it.gain(side))))
        };
        let rehearsed = gains(Signatures::Rehearsed);
        assert_eq!(rehearsed.len(), 8);
        assert_eq!(rehearsed, gains(Signatures::True));
    }
}

#[test]
fn a_number_is_rounded_but_never_to_zero() {
    let number = |text: &str| Number(text.parse().unwrap());
    assert_eq!(number("-2/3").decimal(0, 2), "-0.67");
    assert_eq!(number("1000").decimal(0, 0), "1000");
    assert_eq!(number("500000").decimal(-6, 5), "0.5");
    assert_eq!(number("1/20").decimal(2, 2), "5");
    assert_eq!(number("1/30000").decimal(0, 2), "0.00003");
    assert_eq!(number("0").decimal(-6, 2), "0");
}
