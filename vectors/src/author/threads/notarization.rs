//! Attestations, quorums and revocation (§8).

use anp_reference::Role;
use anp_reference::Rule::*;
use anp_reference::State::*;
use serde_json::{Value, json};

use crate::author::cast::{NOTARY, OUTSIDER, WITNESS_1, WITNESS_2, WITNESS_3};
use crate::author::specimen::digest_of;
use crate::author::story::{Ref, Side, Story, Teller, hours, pin, trust_list};
use crate::author::{Actor, BUYER};

const UNINVITED: Actor = Actor("witness-4");
const POOL: [Actor; 6] =
    [WITNESS_1, WITNESS_2, WITNESS_3, UNINVITED, Actor("witness-5"), Actor("witness-6")];

/// Two of the first three in the pool must concur within two hours.
pub(super) fn two_of_three() -> Value {
    let pool = pin(&trust_list("witnesses", &POOL));
    json!({"witness_pool": pool, "selection": "explicit", "witness_set": POOL[..3], "n": 3, "m": 2, "witness_window": "PT2H"})
}

/// An attestation with that quorum, after `edit`.
pub(super) fn put_to_quorum(s: &mut Story, edit: impl FnOnce(&mut Value)) -> Ref {
    s.publish(trust_list("witnesses", &POOL));
    let mut quorum = two_of_three();
    edit(&mut quorum);
    s.attest(NOTARY, json!({"quorum": quorum}))
}

fn by_draw(quorum: &mut Value) {
    quorum["selection"] = json!("vrf");
    quorum.as_object_mut().expect("a quorum").remove("witness_set");
}

pub(super) fn state(tell: &mut Teller<'_>) {
    attesting(tell);
    inviting(tell);
    voting(tell);
    drawing(tell);
    revoking(tell);
}

fn attesting(tell: &mut Teller<'_>) {
    for kind in ["event", "state", "audit", "confirmation"] {
        tell.shows(QuorumConcurrence, &format!("none-asked-{kind}"), &format!("An attestation of kind {kind} with no quorum is ANCHORED."), |s| {
            s.attest(NOTARY, json!({"subject_kind": kind, "statement": {"claim": "the seal on container 12 is intact"}}));
            s.ends_in(Anchored);
            s.ends_with("witnessing", "observed");
        });
    }
    tell.shows(
        QuorumConcurrence,
        "none-asked-relayed",
        "A verifier tells its user that an attestation is only relayed (§8.1).",
        |s| {
            s.attest(NOTARY, json!({"witnessing": "relayed"}));
            s.ends_with("witnessing", "relayed");
        },
    );
    let walkthrough = |s: &mut Story| {
        s.publish(trust_list("witnesses", &POOL));
        let attestation = s.attest(NOTARY, json!({
            "evidence": [{"kind": "c2pa", "hash": digest_of("a signed sensor reading"), "locator": "ipfs://bafyexample"}],
            "confidence": {"model": "interval", "lower": "3.8", "upper": "4.0"},
            "quorum": two_of_three(),
        }));
        s.concur(WITNESS_1, attestation);
        s.concur(WITNESS_3, attestation);
        s.ends_in(Witnessed);
    };
    tell.shows(
        QuorumConcurrence,
        "walkthrough-b3",
        "B.3: a measurement with C2PA evidence is anchored first, then witnessed by two of three.",
        walkthrough,
    );
    tell.shows(AccreditationSubject, "walkthrough-b3", "B.3, by an accredited oracle.", |s| {
        s.accredit(NOTARY, Role::Oracle, NOTARY, |_| {});
        walkthrough(s);
    });
}

fn inviting(tell: &mut Teller<'_>) {
    for (name, summary, member, value) in [
        ("m-over-n", "A quorum cannot need more than are invited.", "m", 4),
        ("n-over-the-set", "`n` is not more than the set's size.", "n", 4),
        ("n-under-the-set", "`n` is not less than the set's size.", "n", 2),
    ] {
        tell.contrasts(QuorumSize, name, summary, |s| {
            let value = s.pick(3, value);
            put_to_quorum(s, |quorum| quorum[member] = json!(value));
            s.is_at_issue();
        });
    }
    tell.contrasts(
        QuorumInPool,
        "hand-picked",
        "No vote counts if one of the invited is outside the pool.",
        |s| {
            let third = s.pick(UNINVITED, OUTSIDER);
            let attestation = put_to_quorum(s, |quorum| quorum["witness_set"][2] = json!(third));
            s.concur(WITNESS_1, attestation);
            s.is_at_issue();
        },
    );
    tell.contrasts(
        QuorumInPool,
        "pool-edited",
        "A later list of the same name is not the pinned pool.",
        |s| {
            s.publish(trust_list("witnesses", s.pick(&POOL[..], &POOL[..5])));
            let attestation = s.attest(NOTARY, json!({"quorum": two_of_three()}));
            s.concur(WITNESS_1, attestation);
            s.is_at_issue();
        },
    )
    .and(PinHash);
    tell.contrasts(
        WitnessInvited,
        "in-the-pool",
        "A member of the pool who was not invited has no vote.",
        |s| {
            let attestation = put_to_quorum(s, |_| {});
            s.concur(WITNESS_1, attestation);
            s.concur(s.pick(WITNESS_2, UNINVITED), attestation);
            s.is_at_issue();
            s.ends_in(s.pick(Witnessed, Anchored));
        },
    );
    tell.contrasts(
        WitnessInvited,
        "no-quorum",
        "Nobody witnesses an attestation that asked for no quorum.",
        |s| {
            let attestation =
                if s.is_faulty() { s.attest(NOTARY, json!({})) } else { put_to_quorum(s, |_| {}) };
            s.concur(WITNESS_1, attestation);
            s.is_at_issue();
            s.ends_in(Anchored);
        },
    );
    tell.shows(
        WitnessInvited,
        "spoils-nothing",
        "An outsider's vote does not spoil a quorum.",
        |s| {
            let attestation = put_to_quorum(s, |_| {});
            s.dissent(OUTSIDER, attestation);
            s.is_ignored();
            s.concur(WITNESS_1, attestation);
            s.concur(WITNESS_2, attestation);
            s.ends_in(Witnessed);
        },
    )
    .by_convention();
    tell.contrasts(
        WitnessIndependent,
        "own-attestation",
        "A notary's vote on its own attestation does not count.",
        |s| {
            let (pool, voter) = (
                s.publish(trust_list("with the notary", &[NOTARY, WITNESS_1, WITNESS_2])),
                s.pick(WITNESS_1, NOTARY),
            );
            let attestation = put_to_quorum(s, |quorum| {
                (quorum["witness_pool"], quorum["witness_set"][2]) = (pool, json!(NOTARY))
            });
            s.concur(voter, attestation);
            s.is_at_issue();
        },
    );
}

fn voting(tell: &mut Teller<'_>) {
    tell.contrasts(
        QuorumConcurrence,
        "dissent",
        "A dissent is on record, and is no concurrence.",
        |s| {
            let attestation = put_to_quorum(s, |_| {});
            s.concur(WITNESS_1, attestation);
            s.dissent(WITNESS_2, attestation);
            if !s.is_faulty() {
                s.concur(WITNESS_3, attestation);
            }
            s.ends_in(s.pick(Witnessed, Anchored));
        },
    );
    tell.contrasts(
        QuorumConcurrence,
        "silence",
        "Silence is no concurrence, even once the window has closed.",
        |s| {
            let attestation = put_to_quorum(s, |quorum| quorum["m"] = json!(3));
            POOL[..s.pick(3, 2)].iter().for_each(|witness| _ = s.concur(*witness, attestation));
            s.after(hours(3));
            s.ends_in(s.pick(Witnessed, Anchored));
        },
    );
    tell.shows(
        QuorumConcurrence,
        "dissent-afterwards",
        "A dissent does not undo a quorum that was reached.",
        |s| {
            let attestation = put_to_quorum(s, |_| {});
            s.concur(WITNESS_1, attestation);
            s.concur(WITNESS_2, attestation);
            s.dissent(WITNESS_3, attestation);
            s.ends_in(Witnessed);
        },
    );
    tell.brackets(
        WitnessInWindow,
        "late",
        "A vote after the window does not count.",
        Side::Until,
        |s, near| {
            let attestation = put_to_quorum(s, |_| {});
            s.concur(WITNESS_1, attestation);
            s.at(near(attestation.time + hours(2))).concur(WITNESS_2, attestation);
            s.is_at_issue();
            s.ends_in(s.pick(Witnessed, Anchored));
        },
    );
    tell.shows(
        WitnessInWindow,
        "not-restarted",
        "Anchoring the attestation again does not reopen its window.",
        |s| {
            let attestation = put_to_quorum(s, |_| {});
            s.after(hours(3)).anchor_again(attestation);
            s.is_ignored();
            s.concur(WITNESS_1, attestation);
            s.is_ignored();
        },
    );
    tell.contrasts(WitnessOnce, "concurs-twice", "Two votes by one witness count once.", |s| {
        let attestation = put_to_quorum(s, |_| {});
        s.concur(WITNESS_1, attestation);
        s.concur(s.pick(WITNESS_2, WITNESS_1), attestation);
        if s.is_faulty() {
            s.may_count();
        }
        s.ends_in(s.pick(Witnessed, Anchored));
    });
    tell.contrasts(WitnessOnce, "changes-its-mind", "A witness's first vote stands.", |s| {
        let attestation = put_to_quorum(s, |_| {});
        s.concur(WITNESS_2, attestation);
        s.dissent(WITNESS_1, attestation);
        s.concur(s.pick(WITNESS_3, WITNESS_1), attestation);
        s.is_at_issue();
        s.ends_in(s.pick(Witnessed, Anchored));
    })
    .by_convention();
    tell.contrasts(
        WitnessSignsAlone,
        "co-signed",
        "One Object with two signatures is no quorum.",
        |s| {
            let attestation = put_to_quorum(s, |_| {});
            s.concur(&POOL[..s.pick(1, 2)], attestation);
            s.is_at_issue();
            s.ends_in(Anchored);
        },
    );
    tell.shows(
        QuorumConcurrence,
        "per-attestation",
        "Votes on one attestation are none on the next.",
        |s| {
            let first = put_to_quorum(s, |_| {});
            s.concur(WITNESS_1, first);
            let second = s.attest(NOTARY, json!({"quorum": two_of_three()}));
            s.concur(WITNESS_2, first);
            s.concur(WITNESS_1, second);
            s.ends_in(Anchored);
        },
    )
    .by_convention();
    tell.contrasts(
        ErasureAfterWindows,
        "witness-window",
        "An attestation is not erasable while votes are taken.",
        |s| {
            put_to_quorum(s, |_| {});
            s.after(hours(s.pick(3, 1)));
            s.ends_with("erasable", !s.is_faulty());
        },
    );
}

fn drawing(tell: &mut Teller<'_>) {
    for (name, idle_beacons) in [("first", 0), ("second", 1), ("third", 2)] {
        tell.shows(DrawPostAnchor, name, "The first beacon after the anchor, and no earlier or later one, selects the witnesses.", |s| {
            (0..idle_beacons).for_each(|_| s.entry("beacon", "beacon", json!({"value": "00".repeat(32)})));
            let attestation = put_to_quorum(s, by_draw);
            let drawn = s.beacon(attestation, &POOL, 3);
            s.beacon(attestation, &POOL, 3);
            s.concur(drawn[2], attestation);
            s.concur(drawn[0], attestation);
            s.ends_in(Witnessed);
            s.ends_with("witnesses", json!({"$unordered": drawn}));
        });
    }
    tell.contrasts(
        WitnessInvited,
        "not-drawn",
        "A member of the pool who was not drawn has no vote.",
        |s| {
            let attestation = put_to_quorum(s, by_draw);
            let ranked = s.beacon(attestation, &POOL, 4);
            s.concur(ranked[s.pick(2, 3)], attestation);
            s.is_at_issue();
        },
    );
    tell.contrasts(
        WitnessInvited,
        "before-the-draw",
        "Nobody is invited before the beacon.",
        |s| {
            let attestation = put_to_quorum(s, |quorum| {
                by_draw(quorum);
                quorum["n"] = json!(POOL.len());
            });
            if !s.is_faulty() {
                s.beacon(attestation, &POOL, POOL.len());
            }
            s.concur(WITNESS_1, attestation);
            s.is_at_issue();
        },
    )
    .by_convention();
}

fn revoking(tell: &mut Teller<'_>) {
    tell.contrasts(RevokeByIssuer, "stranger", "Only its notary revokes an attestation.", |s| {
        let attestation = s.attest(NOTARY, json!({}));
        s.revoke(s.pick(NOTARY, OUTSIDER), attestation);
        s.is_at_issue();
        s.ends_in(s.pick(Revoked, Anchored));
    });
    tell.contrasts(
        RevokeByIssuer,
        "witness",
        "A witness cannot revoke what it witnessed, but the notary can.",
        |s| {
            let attestation = put_to_quorum(s, |_| {});
            s.concur(WITNESS_1, attestation);
            s.concur(WITNESS_2, attestation);
            s.revoke(s.pick(NOTARY, WITNESS_1), attestation);
            s.is_at_issue();
            s.ends_in(s.pick(Revoked, Witnessed));
        },
    );
    tell.contrasts(
        RevokeByIssuer,
        "designated",
        "A named revoker may revoke, and nobody else in its place.",
        |s| {
            let attestation = s.attest(NOTARY, json!({"revoker": BUYER}));
            s.revoke(s.pick(BUYER, OUTSIDER), attestation);
            s.is_at_issue();
        },
    );
    tell.contrasts(
        RevokeFinal,
        "votes-afterwards",
        "No vote counts on a revoked attestation.",
        |s| {
            let attestation = put_to_quorum(s, |_| {});
            s.concur(WITNESS_1, attestation);
            if s.is_faulty() {
                s.revoke(NOTARY, attestation);
            }
            s.concur(WITNESS_2, attestation);
            s.is_at_issue();
        },
    );
    tell.shows(
        RevokeByIssuer,
        "stays-revoked",
        "Votes do not bring a revoked attestation back.",
        |s| {
            let attestation = put_to_quorum(s, |_| {});
            s.revoke(NOTARY, attestation);
            for witness in [WITNESS_1, WITNESS_2] {
                s.concur(witness, attestation);
                s.may_count();
            }
            s.ends_in(Revoked);
        },
    );
    tell.contrasts(RevokeFinal, "twice", "An attestation is revoked once.", |s| {
        let attestation = s.attest(NOTARY, json!({}));
        if s.is_faulty() {
            s.revoke(NOTARY, attestation);
        }
        s.revoke(NOTARY, attestation);
        s.is_at_issue();
    });
}
