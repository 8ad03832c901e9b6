//! The dispute and settlement rules that no property needs, and why. The suite's cases test them all.
//!
//! A rule is needed if, in one of a few small deals, a property holds with it and breaks without it.
//! Preconditions are left out, since switching one off changes nothing.

use anp_models::{Bounds, Clause, Model, Twist};
use anp_reference::Rule::{self, *};
use anp_reference::{Capability, RuleKind, Rulebook};

const UNNEEDED: &[(&str, &[Rule])] = &[
    (
        "The model opens one escrow, and binds its accounts rightly",
        &[EscrowUniqueId, EscrowBindings],
    ),
    (
        "Each party deposits only its own part, in full and in the deal's asset",
        &[FundByPayer, BondAsset, BondPerformance],
    ),
    ("An adjustment is played only with its approval", &[AdjustByConsent]),
    ("No milestone of these deals has a window of its own", &[MilestoneWindow]),
    ("Every split that is played adds up", &[DirectiveWhole]),
    (
        "It guards which Object a directive cites, and the properties judge what is paid",
        &[EnforceBasis],
    ),
    ("All accounts assent to the one split that is played", &[MutualSameDirective]),
    (
        "Only an arbiter is made to slash, and no property says when, or who gets a slashed bond",
        &[SlashByArbiter, SlashByRuling, SlashAtStake, SlashToParty, SlashProvenHarm, SlashBurn],
    ),
    (
        "The status window is a remedy for a false transition, and no challenge is upheld in the model",
        &[
            OptimisticDelay,
            OptimisticFinal,
            OptimisticChallenger,
            OptimisticNeedsForum,
            OptimisticResolver,
            OptimisticVoids,
        ],
    ),
    ("No arbiter posts a bond", &[BondArbiterDefault]),
    ("It only warns", &[ContractDiverged]),
    ("Money moves on every account's assent, whoever has signed the Object", &[SettleAllSign]),
];

const DEALS: &[(Clause, &[Twist])] = &[
    (Clause::ArbiterAndAppeal, &[]),
    (Clause::SmallClaims, &[Twist::Settle, Twist::Raise]),
    (Clause::Arbiter, &[Twist::Records]),
    (Clause::Arbiter, &[Twist::Slash]),
    (Clause::Arbiter, &[Twist::Funding]),
    (Clause::ArbiterAndAppeal, &[Twist::Status]),
];

fn broken(rules: Rulebook, (clause, twists): (Clause, &[Twist])) -> Vec<&'static str> {
    let mut bounds = Bounds::default();
    (bounds.clauses, bounds.twists, bounds.max_states) = (vec![clause], twists.into(), 20_000);
    let report = Model::Dispute.check(rules.into(), &bounds, &|_| {});
    let broken = report.properties.iter().filter(|property| property.counterexample.is_some());
    broken.map(|property| property.name).collect()
}

#[test]
fn every_other_rule_is_needed_by_a_property() {
    let mut unneeded = Rule::ALL.to_vec();
    unneeded.retain(|rule| {
        use Capability::*;
        matches!(rule.capability(), Settlement | Dispute | SmallClaims)
            && matches!(rule.kind(), RuleKind::Guard | RuleKind::Effect(_))
    });
    // A property that the text already breaks can show a rule's worth only once it is repaired.
    for rules in [Rulebook::REPAIRED, Rulebook::STANDARD] {
        for &deal in DEALS {
            let before = broken(rules, deal);
            unneeded.retain(|rule| {
                broken(rules.without(*rule).unwrap(), deal).iter().all(|name| before.contains(name))
            });
        }
    }
    let mut listed = Vec::from_iter(UNNEEDED.iter().flat_map(|(_, rules)| *rules).copied());
    listed.sort_by_key(|rule| Rule::ALL.iter().position(|it| it == rule));
    assert_eq!(unneeded, listed);
}
