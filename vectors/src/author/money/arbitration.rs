//! Evidence, rulings, missed deadlines and the one appeal (§9.2, §9.4).

use anp_reference::Rule::*;
use anp_reference::State::*;
use serde_json::json;

use super::BOTH;
use crate::author::cast::{ARBITER, BUYERS_AGENT, OUTSIDER, PANEL};
use crate::author::story::{
    ASSET, Bonds, Deal, Escrowed, Mandate, Outcome, POOL, Paid, Ref, Side, Story, Teller, hours,
};
use crate::author::{BUYER, Cases, SELLER};

fn appealable() -> Deal {
    Deal { appeal: true, ..Deal::default() }
}

fn drawing(drawn: usize) -> Deal {
    Deal { drawn, ..Deal::default() }
}

/// The arbiter rules for the seller, and the buyer appeals.
fn appealed(s: &mut Story) -> (Outcome, Ref) {
    (s.ruled(appealable(), 10_000), s.appeal(BUYER))
}

pub(super) fn state(cases: &mut Cases) {
    let tell = &mut cases.on_the_ledger();
    evidence(tell);
    rulings(tell);
    draws(tell);
    timeouts(tell);
    appeals(tell);
    agents(tell);
    enforcement(cases);
}

fn evidence(tell: &mut Teller<'_>) {
    tell.brackets(
        EvidenceInWindow,
        "late",
        "Evidence after its window is disregarded.",
        Side::Until,
        |s, near| {
            let dispute = s.disputed(Deal::default());
            s.evidence(SELLER, dispute);
            s.at(near(dispute.time + hours(48))).evidence(BUYER, dispute);
            s.is_at_issue();
            s.ends_in(Challenged);
        },
    );
    tell.contrasts(
        EvidenceOpenDispute,
        "on-the-assert",
        "Evidence attaches to the dispute, and to nothing else.",
        |s| {
            let assert = s.asserted(Deal::default());
            let dispute = s.dispute(BUYER);
            s.evidence(SELLER, s.pick(dispute, assert));
            s.is_at_issue();
        },
    );
    tell.contrasts(ThreadAuthorizedWriter, "evidence", "An outsider gives no evidence.", |s| {
        let dispute = s.disputed(Deal::default());
        s.evidence(s.pick(BUYER, OUTSIDER), dispute);
        s.is_at_issue();
    });
}

fn rulings(tell: &mut Teller<'_>) {
    for impostor in [SELLER, OUTSIDER, PANEL[0]] {
        tell.contrasts(
            RulingByForum,
            impostor.0,
            &format!("The {} does not rule in the arbiter's place.", impostor.0),
            |s| {
                s.disputed(appealable());
                let by = s.pick(ARBITER, impostor);
                s.after(hours(49)).rule(by, 10_000);
                s.is_at_issue();
                s.ends_in(s.pick(Ruled, Challenged));
            },
        );
    }
    tell.brackets(
        RulingAfterEvidence,
        "hasty",
        "The arbiter waits for the evidence to close.",
        Side::From,
        |s, near| {
            let dispute = s.disputed(Deal::default());
            s.at(near(dispute.time + hours(48))).rule(ARBITER, 0);
            s.is_at_issue();
        },
    );
    tell.contrasts(
        RulingOpenDispute,
        "undisputed",
        "An arbiter cannot rule on an assert that nobody disputes.",
        |s| {
            if s.is_faulty() {
                s.asserted(Deal::default())
            } else {
                s.disputed(Deal::default())
            };
            s.after(hours(49)).rule(ARBITER, 0);
            s.is_at_issue();
            s.ends_in(Finalized);
        },
    );
    tell.contrasts(RulingOpenDispute, "twice", "An arbiter rules once.", |s| {
        let _ = s.ruled(appealable(), 10_000);
        s.is_faulty().then(|| s.rule(ARBITER, 0));
        s.is_at_issue();
        s.ends_in(Ruled);
    });
    tell.contrasts(DirectiveWhole, "ruling", "A ruling divides the whole tranche.", |s| {
        s.disputed(Deal::default());
        let refund = s.pick(3000, 4000);
        s.after(hours(49)).with("/body/outcome/refund_bps", refund).rule(ARBITER, 7000);
        s.is_at_issue();
    });
}

fn draws(tell: &mut Teller<'_>) {
    tell.contrasts(
        RulingByForum,
        "not-drawn",
        "Of the pool, only the one who is drawn rules.",
        |s| {
            let dispute = s.disputed(drawing(1));
            let by = s.beacon(dispute, &POOL, 2)[s.pick(0, 1)];
            s.after(hours(49)).rule(by, 0);
            s.is_at_issue();
        },
    )
    .and(DrawPostAnchor);
    tell.contrasts(
        RulingMajority,
        "one-of-three",
        "A drawn panel rules by majority, and enforces by it.",
        |s| {
            let dispute = s.disputed(drawing(3));
            let drawn = s.beacon(dispute, &POOL, 4);
            let signers = [drawn[2], s.pick(drawn[0], drawn[3])];
            let ruling = s.after(hours(49)).rule(signers, 0);
            s.is_at_issue();
            (!s.is_faulty()).then(|| s.enforce(signers, &Outcome::ruled(ruling, 0)));
            s.ends_in(s.pick(Settled, Challenged));
        },
    );
    tell.contrasts(RulingMajority, "half", "Half of a panel is no majority.", |s| {
        let dispute = s.disputed(drawing(4));
        s.beacon(dispute, &POOL, 4);
        let signers = &POOL[..s.pick(3, 2)];
        s.after(hours(49)).rule(signers, 0);
        s.is_at_issue();
    });
}

fn timeouts(tell: &mut Teller<'_>) {
    tell.brackets(
        RulingTimeout,
        "late",
        "An arbiter that has missed its deadline cannot rule.",
        Side::Until,
        |s, near| {
            let dispute = s.disputed(Deal::default());
            s.at(near(dispute.time + hours(48 + 72))).rule(ARBITER, 0);
            s.is_at_issue();
            s.ends_in(Finalized);
        },
    )
    .and(RulingOpenDispute);
    tell.shows(
        RulingTimeout,
        "replacement",
        "The beacon after a missed deadline draws a replacement, who earns the fee.",
        |s| {
            let dispute = s.disputed(drawing(1));
            let first = s.beacon(dispute, &POOL, 1)[0];
            s.after(hours(121)).rule(first, 10_000);
            s.is_ignored();
            let second = s.beacon(dispute, &POOL, 1)[0];
            assert_ne!(first, second, "the story needs another arbiter");
            let ruling = s.rule(second, 0);
            s.enforce(second, &Outcome::ruled(ruling, 0));
            s.leaves_among_others(Paid(second), 40);
        },
    );
    tell.contrasts(
        RulingByForum,
        "replacement-too-early",
        "A beacon before the deadline replaces nobody.",
        |s| {
            let dispute = s.disputed(drawing(1));
            let first = s.beacon(dispute, &POOL, 1)[0];
            let hopefuls = s.after(hours(49)).beacon(dispute, &POOL, 2);
            s.rule(s.pick(first, hopefuls[usize::from(hopefuls[0] == first)]), 0);
            s.is_at_issue();
        },
    );
    tell.contrasts(
        RulingByForum,
        "escalation",
        "With no pool, the panel takes over once the arbiter is late, and its ruling is final.",
        |s| {
            s.disputed(appealable());
            s.after(hours(s.pick(121, 119))).rule(&PANEL[..2], 0);
            s.is_at_issue();
            s.ends_in(s.pick(Finalized, Challenged));
        },
    );
    tell.brackets(
        RulingOpenDispute,
        "escalated-panel-late",
        "A panel that takes over has one ruling deadline.",
        Side::Until,
        |s, near| {
            let dispute = s.disputed(appealable());
            s.at(near(dispute.time + hours(48 + 72 + 72))).rule(&PANEL[..2], 0);
            s.is_at_issue();
        },
    )
    .by_convention();
    tell.shows(RulingTimeout, "default", "With no tier left the default split is due. As written nothing can enforce it, so paying it is allowed too.", |s| {
        let dispute = s.disputed(Deal::default());
        s.after(hours(121)).enforce(BUYER, &Outcome::ruled(dispute, 5000));
        s.may_count();
        s.ends_in_one_of(&[Finalized, Settled]);
        s.leaves_one_of(&[&[(Escrowed, 1000), (Bonds, 200)], &[(Paid(BUYER), 500), (Paid(SELLER), 500), (Bonds, 200)]]);
    });
}

fn appeals(tell: &mut Teller<'_>) {
    tell.brackets(
        AppealOpenRuling,
        "late",
        "An appeal after its window does not count.",
        Side::Until,
        |s, near| {
            s.disputed(appealable());
            let ruling = s.after(hours(49)).rule(ARBITER, 10_000);
            s.at(near(ruling.time + hours(48))).appeal(BUYER);
            s.is_at_issue();
            s.ends_in(s.pick(Appealed, Finalized));
        },
    );
    tell.contrasts(
        AppealOpenRuling,
        "not-allowed",
        "With appeals off, a ruling is final when it is issued.",
        |s| {
            let _ = s.ruled(s.pick(appealable(), Deal::default()), 10_000);
            s.appeal(BUYER);
            s.is_at_issue();
            s.ends_in(s.pick(Appealed, Finalized));
        },
    );
    tell.contrasts(
        AppealOpenRuling,
        "twice",
        "A second appeal does not restart the panel's clock.",
        |s| {
            let _ = appealed(s);
            s.is_faulty().then(|| s.appeal(SELLER));
            s.is_at_issue();
        },
    );
    tell.contrasts(AppealOpenRuling, "against-the-panel", "The panel's ruling is final.", |s| {
        let _ = appealed(s);
        s.rule(&PANEL[..2], 0);
        s.is_faulty().then(|| s.appeal(SELLER));
        s.is_at_issue();
        s.ends_in(Finalized);
    });
    tell.contrasts(
        AppealNeedsRuling,
        "no-ruling",
        "There is nothing to appeal before a ruling.",
        |s| {
            s.disputed(appealable());
            (!s.is_faulty()).then(|| s.after(hours(49)).rule(ARBITER, 0));
            s.appeal(SELLER);
            s.is_at_issue();
        },
    );
    tell.contrasts(ThreadAuthorizedWriter, "appeal", "An outsider cannot appeal.", |s| {
        let _ = s.ruled(appealable(), 10_000);
        s.appeal(s.pick(BUYER, OUTSIDER));
        s.is_at_issue();
    });
    tell.contrasts(
        RulingByForum,
        "own-appeal",
        "The arbiter does not hear the appeal against itself.",
        |s| {
            let _ = appealed(s);
            s.rule(s.pick(&PANEL[1..], &[ARBITER]), 10_000);
            s.is_at_issue();
        },
    );
    tell.brackets(
        AppealTimeout,
        "late",
        "A panel that has missed its deadline cannot rule.",
        Side::Until,
        |s, near| {
            let (_, appeal) = appealed(s);
            s.at(near(appeal.time + hours(72))).rule(&PANEL[..2], 0);
            s.is_at_issue();
            s.ends_in(Finalized);
        },
    )
    .and(RulingOpenDispute);
    tell.contrasts(
        EnforceWhenFinal,
        "under-appeal",
        "An appealed ruling is enforced only once the panel has let its time pass.",
        |s| {
            let (first, _) = appealed(s);
            s.after(hours(s.pick(73, 71))).enforce(ARBITER, &first);
            s.is_at_issue();
            s.ends_in(s.pick(Settled, Appealed));
        },
    );
    tell.brackets(
        EnforceWhenFinal,
        "appeal-window",
        "A ruling's enforce does not count while it can be appealed.",
        Side::From,
        |s, near| {
            s.disputed(appealable());
            let ruling = s.after(hours(49)).rule(ARBITER, 10_000);
            s.at(near(ruling.time + hours(48))).enforce(ARBITER, &Outcome::ruled(ruling, 10_000));
            s.is_at_issue();
        },
    );
    tell.contrasts(EnforceBasis, "overturned", "An overturned ruling is not enforced.", |s| {
        let (first, _) = appealed(s);
        let second = Outcome::ruled(s.rule(&PANEL[..2], 0), 0);
        s.enforce(&PANEL[..2], &s.pick(second, first));
        s.is_at_issue();
    })
    .and(EnforceMatches);
    tell.contrasts(EnforceSigner, "overruled-arbiter", "The panel enforces its own ruling.", |s| {
        let _ = appealed(s);
        let second = Outcome::ruled(s.rule(&PANEL[..2], 0), 0);
        s.enforce(s.pick(&PANEL[..2], &[ARBITER]), &second);
        s.is_at_issue();
    });
}

/// §5.3: a dispute act is worth the escrow.
fn agents(tell: &mut Teller<'_>) {
    let mandate = |cap: &str, threshold: &str| {
        let [cap, threshold] =
            [cap, threshold].map(|amount| json!({"amount": amount, "currency": ASSET}));
        Mandate::new(BUYER, BUYERS_AGENT).set(
            "/constraints/per_scope",
            json!({"dispute": {"max_value": cap, "escalation_threshold": threshold}}),
        )
    };
    tell.contrasts(MandateMaxValue, "dispute", "A dispute inherits the escrow's value.", |s| {
        s.grant(&mandate(s.pick("0.001", "0.000999"), "1"));
        s.asserted(Deal::default());
        s.bonded(BUYERS_AGENT, BUYER, json!({}));
        s.is_at_issue();
    });
    tell.contrasts(
        MandateCosigned,
        "assert",
        "An Agent cannot give the escrow away alone by way of an assert.",
        |s| {
            s.grant(&mandate("1", s.pick("0.001001", "0.001")));
            s.executed(Deal::default());
            s.bonded(BUYERS_AGENT, BUYER, json!({"claim": "completion"}));
            s.is_at_issue();
        },
    );
    tell.shows(
        MandateCosigned,
        "dispute-co-signed",
        "Over the threshold, a dispute that the Principal co-signs counts at once.",
        |s| {
            s.grant(&mandate("1", "0.001"));
            s.asserted(Deal::default());
            s.bonded([BUYERS_AGENT, BUYER], BUYER, json!({}));
            s.ends_in(Challenged);
        },
    )
    .by_convention();
}

fn enforcement(cases: &mut Cases) {
    let tell = &mut cases.on_both();
    for by in BOTH {
        tell.contrasts(
            EnforceSigner,
            &format!("ruling-by-{}", by.0),
            "A ruling is enforced under its arbiter's signature.",
            |s| {
                let ruling = s.ruled(Deal::default(), if by == SELLER { 10_000 } else { 0 });
                s.enforce(s.pick(ARBITER, by), &ruling);
                s.is_at_issue();
            },
        );
    }
    tell.contrasts(
        EnforceWhenFinal,
        "no-dispute",
        "An arbiter has no say over an escrow that nobody disputes.",
        |s| {
            let ruling = if s.is_faulty() {
                Outcome::ruled(s.asserted(Deal::default()), 0)
            } else {
                s.ruled(Deal::default(), 0)
            };
            s.enforce(ARBITER, &ruling);
            s.is_at_issue();
        },
    );
    cases.on_the_ledger().contrasts(
        EnforceMatches,
        "not-the-ruling",
        "An enforce carries the split that was ruled.",
        |s| {
            let ruling = s.ruled(Deal::default(), 7000);
            s.enforce(
                ARBITER,
                &s.pick(ruling.clone(), ruling.with("release_bps", 3000).with("refund_bps", 7000)),
            );
            s.is_at_issue();
        },
    );
}
