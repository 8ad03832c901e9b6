//! What one mandate or accreditation covers (§5.3, §5.4).

use anp_reference::Role;
use anp_reference::Rule::{self, *};
use anp_reference::State::*;
use serde_json::{Value, json};

use crate::author::cast::{ACCREDITOR, BUYERS_AGENT, CARRIER, NOTARY, OUTSIDER};
use crate::author::story::{
    ASSET, Mandate, STATUS_LIST, Side, Story, Teller, Told, hours, pin, start,
};
use crate::author::{BUYER, SELLER, Terms};

pub(super) fn mandate() -> Mandate {
    Mandate::new(BUYER, BUYERS_AGENT)
}

/// Terms between the buyer's Agent and the seller.
pub(super) fn purchase(price: &str) -> Terms {
    noted_purchase(price).inspected()
}

/// The same, fit for a memorandum.
pub(super) fn noted_purchase(price: &str) -> Terms {
    Terms::between(&[BUYERS_AGENT, SELLER]).price(price)
}

/// After `prepare`, the Agent's offer counts in the twin and not in the negative case. Then the same
/// with an attestation, for implementations that have only that pillar.
pub(super) fn authorizes(
    tell: &mut Teller<'_>,
    rules: &[Rule],
    name: &str,
    summary: &str,
    prepare: impl Fn(&mut Story),
) {
    for (suffix, offers) in [("", true), ("-attest", false)] {
        let mut told = tell.contrasts(rules[0], &format!("{name}{suffix}"), summary, |s| {
            prepare(s);
            if offers {
                s.offer(BUYERS_AGENT, purchase("500"))
            } else {
                s.attest(BUYERS_AGENT, json!({}))
            };
            s.is_at_issue();
        });
        rules[1..].iter().for_each(|rule| _ = told.and(*rule));
    }
}

/// The Agent offers `terms` under `mandate`, and the offer is at issue.
fn offers<'a>(
    tell: &'a mut Teller<'_>,
    rule: Rule,
    name: &str,
    summary: &str,
    prepare: impl Fn(&mut Story) -> (Mandate, Terms),
) -> Told<'a> {
    tell.contrasts(rule, name, summary, |s| {
        let (mandate, terms) = prepare(s);
        s.grant(&mandate);
        s.offer(BUYERS_AGENT, terms);
        s.is_at_issue();
    })
}

pub(super) fn state(tell: &mut Teller<'_>) {
    holders(tell);
    validity(tell);
    envelope(tell);
    caps(tell);
    currencies(tell);
    accreditations(tell);
}

fn holders(tell: &mut Teller<'_>) {
    authorizes(
        tell,
        &[CredentialSupplied],
        "missing",
        "An Agent's act does not count without its mandate.",
        |s| {
            if s.is_faulty() { s.acts_under(&mandate()) } else { _ = s.grant(&mandate()) }
        },
    );
    authorizes(
        tell,
        &[MandateAgent],
        "borrowed",
        "An Agent cannot act under another's mandate.",
        |s| {
            s.grant(&mandate().set("/agent", s.pick(BUYERS_AGENT, CARRIER)));
        },
    );
    authorizes(
        tell,
        &[MandateIssuer],
        "self-issued",
        "A mandate in the Principal's name must come from the Principal.",
        |s| {
            let issuer = s.pick(BUYER, BUYERS_AGENT);
            s.clear_list(BUYER);
            s.acts_under(&mandate());
            s.issue(issuer, mandate().credential().with("issuer", json!(issuer)).claims());
        },
    );
    tell.shows(
        CredentialSupplied,
        "costs-only-its-entries",
        "A missing mandate does not spoil the rest of the Thread.",
        |s| {
            s.present("not a token");
            s.acts_under(&mandate());
            let offer = s.offer(SELLER, super::sale());
            s.terminate(BUYERS_AGENT);
            s.is_ignored();
            s.accept(BUYER, offer);
            s.accept(SELLER, offer);
            s.ends_in(Accepted);
        },
    );
    tell.contrasts(
        ThreadAuthorizedWriter,
        "anothers-agent",
        "A party's Agent writes for it, and a stranger's Agent does not.",
        |s| {
            s.grant(&Mandate::new(s.pick(BUYER, OUTSIDER), BUYERS_AGENT));
            s.offer(SELLER, super::sale());
            s.counter_offer(BUYERS_AGENT, super::sale().price("450"));
            s.is_at_issue();
        },
    );
    tell.contrasts(
        AcceptOwnDid,
        "by-agent",
        "Where the Principal is the party, its Agent cannot accept for it.",
        |s| {
            s.grant(&mandate());
            let offer = s.offer(SELLER, super::sale());
            s.accept(SELLER, offer);
            s.accept(s.pick(BUYER, BUYERS_AGENT), offer);
            s.is_at_issue();
            s.ends_in(s.pick(Accepted, Proposed));
        },
    );
    tell.contrasts(
        CredentialUnique,
        "two-mandates",
        "Of two mandates with one id, neither is believed.",
        |s| {
            s.grant(&mandate());
            s.grant(&mandate().set("/constraints/max_value/amount", s.pick("5000", "9000")));
            s.offer(BUYERS_AGENT, purchase("500"));
            s.is_at_issue();
        },
    );
}

fn validity(tell: &mut Teller<'_>) {
    let limit = start() + hours(5);
    for (name, summary, member, side) in [
        (
            "expired",
            "An Object signed in time but anchored after expiry is not authorized.",
            "/expires",
            Side::Until,
        ),
        (
            "early",
            "An Object anchored before its mandate begins is not authorized.",
            "/not_before",
            Side::From,
        ),
    ] {
        tell.brackets(MandateValidity, name, summary, side, |s, near| {
            s.grant(&mandate().set(member, limit));
            s.at(near(limit)).offer(BUYERS_AGENT, purchase("500"));
            s.is_at_issue();
        });
    }
    authorizes(
        tell,
        &[MandateValidity],
        "long-expired",
        "An expired mandate authorizes nothing.",
        |s| {
            s.grant(&mandate().set("/expires", s.pick(limit, start() - hours(1))));
        },
    );
    tell.shows(
        MandateValidity,
        "expires-afterwards",
        "An agreement outlives the mandate that it was made under.",
        |s| {
            s.grant(&mandate().set("/expires", limit));
            s.memorandum([BUYERS_AGENT, SELLER], noted_purchase("500"));
            s.after(hours(99)).ends_with("binding", true);
        },
    );
}

fn envelope(tell: &mut Teller<'_>) {
    authorizes(
        tell,
        &[MandateScope],
        "other-pillar",
        "A mandate for one pillar does not reach into another.",
        |s| {
            s.grant(
                &mandate()
                    .set("/scope", s.pick(&["contracting", "notarization"][..], &["dispute"])),
            );
        },
    );
    authorizes(
        tell,
        &[MandateAction],
        "unlisted",
        "An Agent signs only the types that its mandate lists.",
        |s| {
            s.grant(&mandate().set(
                "/constraints/allowed_actions",
                s.pick(["offer", "attest"], ["accept", "witness"]),
            ));
        },
    );
    let allowing = |allowed: Value| mandate().set("/constraints/allowed_counterparties", allowed);
    offers(tell, MandateCounterparty, "unlisted", "An Agent deals only with those listed.", |s| {
        (allowing(json!([s.pick(SELLER, CARRIER)])), purchase("500"))
    });
    offers(tell, MandateCounterparty, "one-of-two", "Every counterparty must be allowed.", |s| {
        (
            allowing(json!([SELLER, s.pick(CARRIER, OUTSIDER)])),
            Terms::between(&[BUYERS_AGENT, SELLER, CARRIER]),
        )
    });
    offers(
        tell,
        MandateCounterparty,
        "empty",
        "An empty list allows nobody, and a star anyone.",
        |s| (allowing(s.pick(json!([CARRIER, "*"]), json!([]))), purchase("500")),
    );
    tell.contrasts(
        MandateCounterparty,
        "accept",
        "An accept is checked against the terms that it accepts.",
        |s| {
            s.grant(&allowing(json!([s.pick(SELLER, CARRIER)])));
            let offer = s.offer(SELLER, purchase("500"));
            s.accept(BUYERS_AGENT, offer);
            s.is_at_issue();
        },
    );
}

/// A mandate whose threshold is out of the way.
fn capped() -> Mandate {
    mandate().set("/constraints/escalation_threshold/amount", "99999")
}

fn caps(tell: &mut Teller<'_>) {
    for (name, summary, within, over) in [
        (
            "one-cent-over",
            "A cap is inclusive, and one cent more is too much.",
            "5000.00",
            "5000.01",
        ),
        (
            "either-side",
            "One cent under the cap is allowed, and one over is not.",
            "4999.99",
            "5000.01",
        ),
        (
            "past-a-double",
            "Amounts are compared exactly, not as floats.",
            "5000",
            "5000.0000000000001",
        ),
        ("not-as-text", "Amounts are compared as numbers, not as text.", "600", "10000"),
    ] {
        tell.contrasts(MandateMaxValue, name, summary, |s| {
            s.grant(&capped());
            let offer = s.offer(SELLER, purchase(s.pick(within, over)));
            s.accept(SELLER, offer);
            s.accept(BUYERS_AGENT, offer);
            s.is_at_issue();
            s.ends_in(s.pick(Accepted, Proposed));
        });
    }
    offers(tell, MandateMaxValue, "offer", "An Agent cannot offer more than its cap.", |s| {
        (capped(), purchase(s.pick("5000", "5001")))
    });
    offers(
        tell,
        MandateMaxValue,
        "hidden-in-the-escrow",
        "A low price does not hide a high escrow.",
        |s| {
            (
                capped(),
                purchase("1").set(
                    "/escrow",
                    json!({"required": true, "amount": s.pick("5000", "5001"), "currency": "EUR"}),
                ),
            )
        },
    );
    tell.contrasts(
        MandateMaxValue,
        "amend",
        "The mandate is checked again against amended values.",
        |s| {
            s.grant(&capped());
            let offer = s.offer(SELLER, purchase("500"));
            s.accept(SELLER, offer);
            s.accept(BUYERS_AGENT, offer);
            s.amend([BUYERS_AGENT, SELLER], purchase(s.pick("5000", "5001")));
            s.is_at_issue();
        },
    );
    let euros = |amount| json!({"amount": amount, "currency": "EUR"});
    for (name, fees) in [("one-cent-over", ["50", "50.01"]), ("either-side", ["49.99", "50.01"])] {
        tell.contrasts(
            MandateMaxValue,
            &format!("notary-fee-{name}"),
            "An attestation is worth its fee, against the cap for its pillar.",
            |s| {
                s.grant(&capped().set(
                    "/constraints/per_scope",
                    json!({"notarization": {"max_value": euros("50")}}),
                ));
                s.attest(BUYERS_AGENT, json!({"fee": euros(s.pick(fees[0], fees[1]))}));
                s.is_at_issue();
            },
        )
        .and(MandateScopeCaps);
    }
    tell.shows(MandateScopeCaps, "other-pillar", "One pillar's cap does not bind another.", |s| {
        s.grant(
            &capped()
                .set("/constraints/per_scope", json!({"notarization": {"max_value": euros("50")}})),
        );
        s.offer(BUYERS_AGENT, purchase("500"));
    });
    tell.shows(
        MandateMaxValue,
        "aggregate-is-not-policed",
        "A counterparty's verifier does not police the aggregate cap.",
        |s| {
            s.grant(&capped().set(
                "/constraints/aggregate_value",
                json!({"amount": "600", "currency": "EUR", "window": "P30D"}),
            ));
            s.memorandum([BUYERS_AGENT, SELLER], noted_purchase("500"));
            s.in_thread(crate::author::story::OTHER_THREAD)
                .memorandum([BUYERS_AGENT, SELLER], noted_purchase("500"));
            s.ends_with("binding", true);
        },
    )
    .by_convention();
}

fn currencies(tell: &mut Teller<'_>) {
    let table = |rate| json!({"id": "daily-fix", "base": "EUR", "rates": {ASSET: rate}});
    let pinning = |table: &Value| {
        capped()
            .set("/constraints/fx_ref", "daily-fix")
            .set("/constraints/fx_hash", &pin(table)["hash"])
    };
    let dollars = |amount| purchase("0").priced(amount, ASSET);
    for (name, within) in [("converted", "6250"), ("converted-either-side", "6249.999999")] {
        offers(
            tell,
            MandateMaxValue,
            name,
            "At 0.8, the cap of 5,000 EUR is 6,250 in the asset, to the last unit.",
            |s| {
                s.publish(table("0.8"));
                (pinning(&table("0.8")), dollars(s.pick(within, "6250.000001")))
            },
        )
        .and(MandateFx);
    }
    offers(tell, MandateFx, "no-reference", "A price in another asset needs a rate.", |s| {
        s.publish(table("0.8"));
        (s.pick(pinning(&table("0.8")), capped()), dollars("10"))
    });
    offers(tell, MandateFx, "other-table", "Only the pinned table gives the rate.", |s| {
        s.publish(table(s.pick("0.8", "0.001")));
        (pinning(&table("0.8")), dollars("10"))
    });
    offers(
        tell,
        MandateFx,
        "unquoted",
        "An asset that the table does not quote is refused.",
        |s| {
            s.publish(table("0.8"));
            (pinning(&table("0.8")), purchase("0").priced("10", s.pick(ASSET, "USDC")))
        },
    );
}

fn accreditations(tell: &mut Teller<'_>) {
    let mut attests = |rule: Rule, name: &str, summary: &str, prepare: &dyn Fn(&mut Story)| {
        tell.contrasts(rule, name, summary, |s| {
            prepare(s);
            s.attest(NOTARY, json!({}));
            s.is_at_issue();
        });
    };
    attests(
        AccreditationSubject,
        "borrowed",
        "A notary cannot use another's accreditation.",
        &|s| s.accredit(NOTARY, Role::Notary, s.pick(NOTARY, OUTSIDER), |_| {}),
    );
    attests(
        AccreditationSubject,
        "other-role",
        "An accreditation as a witness is none as a notary.",
        &|s| {
            let role = s.pick("notary", "witness");
            s.accredit(NOTARY, Role::Notary, NOTARY, |claims| {
                claims["credentialSubject"]["role"] = json!(role)
            });
        },
    );
    attests(
        AccreditationValidity,
        "expired",
        "An expired accreditation authorizes nothing.",
        &|s| {
            s.accredit(NOTARY, Role::Notary, NOTARY, |_| {});
            s.after(hours(s.pick(239, 241)));
        },
    );
    attests(StatusRevoked, "accreditation", "A revoked accreditation authorizes nothing.", &|s| {
        s.list(
            ACCREDITOR,
            anp_reference::credentials::StatusPurpose::Revocation,
            start(),
            &[s.pick(8, 9)],
        );
        s.accredit(NOTARY, Role::Notary, NOTARY, |claims| {
            claims["credentialSubject"]["status_list"] = json!(format!("{STATUS_LIST}accreditor#9"))
        });
    });
    attests(
        CredentialShape,
        "other-kind",
        "A credential of another type is no accreditation.",
        &|s| {
            let kind = s.pick("AnpRole", "LibraryCard");
            s.accredit(NOTARY, Role::Notary, NOTARY, |claims| claims["type"][1] = json!(kind));
        },
    );
}
