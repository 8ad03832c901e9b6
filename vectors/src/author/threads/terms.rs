//! What terms must say to count at all (§7.3, §9.2).

use anp_reference::Rule::{self, *};
use anp_reference::State::Accepted;
use serde_json::json;

use super::sale;
use crate::author::cast::OUTSIDER;
use crate::author::story::{Deal, Teller};
use crate::author::{BUYER, SELLER, Terms};

pub(super) fn state(tell: &mut Teller<'_>) {
    let mut refuses =
        |rule: Rule, name: &str, summary: &str, valid: Terms, spoil: &dyn Fn(Terms) -> Terms| {
            tell.contrasts(rule, name, summary, |s| {
                s.offer(BUYER, s.pick(valid.clone(), spoil(valid.clone())));
                s.is_at_issue();
            });
        };
    let (plain, staged) = (Deal::default().terms(), Deal::staged().terms());
    let first = "/milestones/0/amount";
    refuses(
        MilestoneSum,
        "short",
        "Milestones that fall short of the escrow are refused.",
        staged.clone(),
        &|terms| terms.set(first, "0.000399"),
    );
    refuses(
        MilestoneSum,
        "over",
        "Milestones that exceed the escrow are refused.",
        staged.clone(),
        &|terms| terms.set(first, "0.000401"),
    );
    let tenths = staged
        .clone()
        .set(first, "0.1")
        .set("/milestones/1/amount", "0.20")
        .set("/escrow/amount", "0.3");
    refuses(
        MilestoneSum,
        "exact-decimals",
        "0.1 and 0.20 make exactly 0.3, and nothing else.",
        tenths,
        &|terms| terms.set("/escrow/amount", "0.30000000000000004"),
    );
    refuses(
        MilestoneUniqueId,
        "twice",
        "Two milestones with one id are refused.",
        staged.clone(),
        &|terms| terms.set("/milestones/1/id", "draft"),
    );

    let reversed = plain.clone().set("/escrow/payer", SELLER).set("/escrow/provider", BUYER);
    refuses(
        TermsPayerProvider,
        "stranger",
        "The provider is a party.",
        reversed.clone(),
        &|terms| terms.set("/escrow/provider", OUTSIDER),
    );
    refuses(
        TermsPayerProvider,
        "one-and-the-same",
        "The payer is not also the provider by default.",
        reversed,
        &|terms| terms.without("/escrow/provider"),
    );
    let bonded = Deal { performance_bond: 200, ..Deal::default() }.terms();
    refuses(
        TermsOneAsset,
        "bond",
        "A performance bond in another asset is refused.",
        bonded,
        &|terms| terms.set("/performance_bond/currency", "EUR"),
    );

    for field in [
        "process_profile",
        "arbiter",
        "challenge_window",
        "evidence_window",
        "ruling_deadline",
        "bond",
        "appeal",
    ] {
        let (name, summary) = (
            format!("no-{}", field.replace('_', "-")),
            format!("An optimistic clause with an escrow needs `{field}`."),
        );
        refuses(ClauseFields, &name, &summary, plain.clone(), &|terms| {
            terms.without(&format!("/dispute/{field}"))
        });
    }
    for field in ["challenge_window", "split"] {
        let (name, summary) = (
            format!("small-claims-no-{}", field.replace('_', "-")),
            format!("A small-claims clause needs `{field}`."),
        );
        refuses(ClauseFields, &name, &summary, Deal::small_claims().terms(), &|terms| {
            terms.without(&format!("/dispute/{field}"))
        });
    }
    let appealable = Deal { appeal: true, ..Deal::default() }.terms();
    refuses(
        ClauseAppealWindow,
        "missing",
        "A clause that allows an appeal but gives no window is refused.",
        appealable,
        &|terms| terms.without("/dispute/appeal/appeal_window"),
    );
    refuses(
        ClauseKnownProfile,
        "unknown",
        "A clause in an unknown profile is refused.",
        plain,
        &|terms| terms.set("/dispute/process_profile", "urn:example:trial-by-combat"),
    );
    refuses(
        DirectiveWhole,
        "in-the-clause",
        "A formula that strands a tenth is refused.",
        Deal::small_claims().terms(),
        &|terms| terms.set("/dispute/split/refund_bps", 4000),
    );

    tell.contrasts(
        MilestoneSum,
        "in-an-amend",
        "An amendment's terms are checked like an offer's.",
        |s| {
            s.agree(staged.clone());
            s.amend(
                [BUYER, SELLER],
                staged
                    .clone()
                    .set(first, s.pick("0.000500", "0.000400"))
                    .set("/escrow/amount", "0.0011"),
            );
            s.is_at_issue();
        },
    );
    tell.shows(
        ClauseFields,
        "no-escrow-no-bond",
        "Without an escrow, a clause needs no bond.",
        |s| {
            s.agree(Deal::default().terms().without("/escrow").without("/dispute/bond"));
            s.ends_in(Accepted);
        },
    );
    penalties(tell);
}

fn penalties(tell: &mut Teller<'_>) {
    let backed_by = |performance_bond| Deal { performance_bond, ..Deal::default() }.terms();
    for (name, summary, terms, penalty, warns) in [
        (
            "unbacked",
            "A penalty beyond the escrow, with no bond, is flagged.",
            backed_by(0),
            "120%",
            true,
        ),
        (
            "one-unit-short",
            "A bond one unit short of the penalty is flagged.",
            backed_by(199),
            "120%",
            true,
        ),
        (
            "just-covered",
            "A penalty that the bond just covers is not flagged.",
            backed_by(200),
            "120%",
            false,
        ),
        (
            "within-the-escrow",
            "A penalty within the escrow is not flagged.",
            backed_by(0),
            "100%",
            false,
        ),
        ("no-escrow", "A penalty with no collateral at all is flagged.", sale(), "10%", true),
    ] {
        tell.shows(TermsPenaltyCollateral, name, summary, |s| {
            s.offer(
                BUYER,
                terms
                    .clone()
                    .set("/penalty", json!({"late_delivery": "5%", "non_delivery": penalty})),
            );
            s.warns(TermsPenaltyCollateral, warns);
        });
    }
}
