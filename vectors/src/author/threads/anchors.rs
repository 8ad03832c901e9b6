//! Anchor records, availability, keys, status changes and commitments (§5.1, §6.2, §6.4 to §6.6).

use anp_reference::Rule::*;
use anp_reference::State::*;
use anp_reference::{Algorithm, DidDocument, HashAlgorithm, ObjectType, json as strict};
use serde_json::json;

use super::sale;
use crate::author::cast::{NOTARY, OUTSIDER};
use crate::author::story::{OTHER_THREAD, Ref, Side, Story, Teller, hours, start};
use crate::author::{Actor, BUYER, SELLER};

pub(super) fn state(tell: &mut Teller<'_>) {
    records(tell);
    availability(tell);
    rotation(tell);
    status_changes(tell);
    commitments(tell);
}

fn records(tell: &mut Teller<'_>) {
    let outcome = json!({"escrow_id": "0x1", "basis": "ruling", "release_bps": 0, "refund_bps": 10_000, "basis_anchor": HashAlgorithm::Sha3_384.digest("")});
    for (rule, name, summary, member, value) in [
        (
            AnchorNoPayload,
            "terms",
            "An anchor that carries terms does not count.",
            "terms",
            json!({"price": "500"}),
        ),
        (
            AnchorNoPayload,
            "outcome",
            "Only an enforce's anchor has an outcome.",
            "outcome",
            outcome,
        ),
        (
            AnchorAgrees,
            "other-type",
            "An anchor that mislabels its Object does not count.",
            "object_type",
            json!("evidence"),
        ),
        (
            AnchorAgrees,
            "other-thread",
            "An anchor in another Thread does not count in its Object's.",
            "thread_ref",
            json!(OTHER_THREAD),
        ),
        (
            AnchorShape,
            "untagged-hash",
            "An anchor with an untagged hash costs only itself.",
            "object_hash",
            json!("ab".repeat(48)),
        ),
        (
            AnchorShape,
            "unknown-status",
            "An anchor's status is one of five.",
            "status",
            json!("pending"),
        ),
    ] {
        tell.contrasts(rule, name, summary, |s| {
            let offer = s.offer(BUYER, sale());
            s.accept(BUYER, offer);
            s.accept(SELLER, offer);
            if s.is_faulty() {
                s.but_on_the_ledger(&format!("/anchor/{member}"), &value);
            }
            s.is_at_issue();
            s.ends_in(s.pick(Accepted, Proposed));
        });
    }
    tell.contrasts(
        AnchorAgrees,
        "attestation",
        "A mislabelled attestation opens no Thread.",
        |s| {
            s.attest(NOTARY, json!({}));
            let label = s.pick("attest", "offer");
            s.but_on_the_ledger("/anchor/object_type", label).is_at_issue();
        },
    );
    tell.shows(
        AnchorAgrees,
        "sponsored",
        "Anyone may anchor an Object; only its signatures give authority.",
        |s| {
            s.agree(sale());
            s.but_on_the_ledger("/anchor/anchored_by", OUTSIDER)
                .but_on_the_ledger("/anchor/outcome", ())
                .but_on_the_ledger("/anchor/locator", ());
            s.ends_in(Accepted);
        },
    )
    .by_convention();
    tell.contrasts(
        ReceiptNotAnchored,
        "anchored",
        "A receipt is exchanged, and does not count when anchored.",
        |s| {
            let offer = s.offer(BUYER, sale());
            let receipt = json!({"receipt_hash": offer.hash});
            match s.is_faulty() {
                true => s.act(ObjectType::Receipt, SELLER, Some(offer), receipt),
                false => s.write(ObjectType::Receipt, &[SELLER], Some(offer), receipt),
            };
            s.is_at_issue();
            s.ends_in(Proposed);
        },
    );
}

fn availability(tell: &mut Teller<'_>) {
    type Spoil = fn(&str) -> Option<String>;
    let spoilings: [(&str, &str, Spoil); 3] = [
        ("withheld", "An anchor whose Object is withheld is void.", |_| None),
        ("altered", "An altered Object is not the one that was anchored.", |text| {
            Some(text.replace("\"600\"", "\"6\""))
        }),
        ("truncated", "An Object that is not JSON does not abort the replay.", |text| {
            Some(text.chars().take(300).collect())
        }),
    ];
    for (name, summary, spoil) in spoilings {
        tell.contrasts(AnchorAvailable, name, summary, |s| {
            s.offer(BUYER, sale());
            s.counter_offer(SELLER, sale().price("600"));
            if s.is_faulty() {
                s.but_produced_as(spoil);
            }
            s.is_at_issue();
            s.terminate(BUYER);
            s.ends_in(Terminated);
        });
    }
    tell.contrasts(
        AnchorAvailable,
        "erased-attestation",
        "Once an attestation is erased, its anchor is void (§12).",
        |s| {
            s.attest(NOTARY, json!({}));
            if s.is_faulty() {
                s.but_produced_as(|_| None);
            }
            s.is_at_issue();
        },
    );
    tell.contrasts(
        ProofSignature,
        "forged-accept",
        "An accept that its party did not sign binds nobody.",
        |s| {
            let offer = s.offer(BUYER, sale());
            s.accept(BUYER, offer);
            s.signs_with_key_of(SELLER, s.pick(SELLER, BUYER));
            s.accept(SELLER, offer);
            s.is_at_issue();
            s.ends_in(s.pick(Accepted, Proposed));
        },
    );
    tell.contrasts(
        ProofSignature,
        "forged-attestation",
        "An attestation that its notary did not sign opens no Thread.",
        |s| {
            s.signs_with_key_of(NOTARY, s.pick(NOTARY, OUTSIDER));
            s.attest(NOTARY, json!({}));
            s.is_at_issue();
        },
    );
    tell.contrasts(
        BodySchema,
        "anchored",
        "An Object that breaks its schema costs only its own entry.",
        |s| {
            let offer = s.offer(BUYER, sale());
            s.counter_offer(SELLER, sale().price(s.pick("600", "six hundred")));
            s.is_at_issue();
            if s.is_faulty() {
                s.accept(SELLER, offer);
            }
        },
    );
    tell.shows(
        AnchorAvailable,
        "any-order",
        "Objects come in any order and spelling, with strays among them.",
        |s| {
            s.hand_in("objects", json!({"base64": "/v8="}));
            s.agree(sale());
            s.but_produced_as(|text| Some(format!("{:#}", strict::parse(text.as_bytes()).ok()?)));
            s.write(ObjectType::Terminate, &[BUYER], None, json!({}));
            s.ends_in(Accepted);
        },
    );

    for (name, summary, acknowledger, delivered) in [
        ("by-receipt", "The other party's receipt shows delivery.", Some(SELLER), true),
        (
            "no-receipt",
            "With no receipt and no locator it counts, but is not shown delivered.",
            None,
            false,
        ),
        ("strangers-receipt", "A stranger's receipt shows nothing.", Some(OUTSIDER), false),
    ] {
        tell.shows(AnchorDelivered, name, summary, |s| {
            let offer = s.offer(BUYER, sale());
            s.is_reported("delivered", delivered);
            acknowledger.map(|by| {
                s.write(
                    ObjectType::Receipt,
                    &[by],
                    Some(offer),
                    json!({"receipt_hash": offer.hash}),
                )
            });
        });
    }
    tell.shows(AnchorDelivered, "by-locator", "A locator stands in for receipts.", |s| {
        s.offer(BUYER, sale());
        s.but_on_the_ledger("/anchor/locator", "bafyexample").is_reported("delivered", true);
    });
}

fn rotation(tell: &mut Teller<'_>) {
    const NEW_KEY: Actor = Actor("a-new-key");
    let rotate = |s: &mut Story, actor: Actor| {
        let document = DidDocument::new(actor.did(), NEW_KEY.key(Algorithm::MlDsa65).public_key());
        s.hand_in("rotations", json!({"from": start() + hours(1), "document": document}));
    };
    tell.brackets(
        ProofSignature,
        "retired-key",
        "A key signs only until it is rotated out.",
        Side::Until,
        |s, near| {
            rotate(s, SELLER);
            let offer = s.offer(BUYER, sale());
            s.at(near(start() + hours(1))).accept(SELLER, offer);
            s.is_at_issue();
        },
    )
    .and(DidKeyAtAnchorTime);
    tell.contrasts(ProofSignature, "future-key", "A key signs only once it is rotated in.", |s| {
        rotate(s, NOTARY);
        s.signs_with_key_of(NOTARY, NEW_KEY);
        s.after(s.pick(hours(2), hours(0))).attest(NOTARY, json!({}));
        s.is_at_issue();
    });
    tell.shows(
        DidKeyAtAnchorTime,
        "across-a-rotation",
        "What was anchored under an old key still stands.",
        |s| {
            rotate(s, BUYER);
            let offer = s.offer(BUYER, sale());
            s.accept(SELLER, offer);
            s.signs_with_key_of(BUYER, NEW_KEY);
            s.after(hours(2)).accept(BUYER, offer);
            s.ends_in(Accepted);
        },
    );
}

fn status_changes(tell: &mut Teller<'_>) {
    tell.contrasts(
        StatusChangeBacked,
        "chain-key-alone",
        "A chain key alone cannot revoke an attestation.",
        |s| {
            let attestation = s.attest(NOTARY, json!({}));
            let revoke = (!s.is_faulty()).then(|| s.revoke(NOTARY, attestation));
            s.set_status(attestation, "revoked", revoke);
            s.is_at_issue();
            s.ends_in(s.pick(Revoked, Anchored));
        },
    );
    tell.contrasts(
        StatusChangeBacked,
        "strangers-revoke",
        "A revoke that did not count backs no status.",
        |s| {
            let attestation = s.attest(NOTARY, json!({}));
            let revoke = s.revoke(s.pick(NOTARY, OUTSIDER), attestation);
            if s.is_faulty() {
                s.is_ignored();
            }
            s.set_status(attestation, "revoked", Some(revoke));
            s.is_at_issue();
        },
    );
    tell.contrasts(
        StatusChangeBacked,
        "superseded",
        "An accept does not entitle anyone to mark its offer superseded.",
        |s| {
            let offer = s.offer(BUYER, sale());
            let backing = if s.is_faulty() {
                s.accept(SELLER, offer)
            } else {
                s.counter_offer(BUYER, sale().price("600"))
            };
            s.set_status(offer, "superseded", Some(backing));
            s.is_at_issue();
            s.ends_in(Proposed);
        },
    );
    tell.shows(
        StatusChangeBacked,
        "flags-decide-nothing",
        "No status on the ledger undoes an agreement.",
        |s| {
            let offer = s.agree(sale());
            for status in ["superseded", "disputed", "enforced"] {
                s.set_status(offer, status, None);
                s.is_ignored();
            }
            s.ends_in(Accepted);
        },
    );
}

fn commitments(tell: &mut Teller<'_>) {
    fn commit(s: &mut Story, object: Ref, salt: &str, revealed: &str) {
        let sealed = HashAlgorithm::Sha3_384
            .digest(format!(r#"{{"object_hash":"{}","salt":"{salt}"}}"#, object.hash));
        s.hand_in("openings", json!({"object_hash": object.hash, "salt": revealed}));
        s.entry("commitment", "commitment", json!({"value": sealed}));
    }
    let sealed_bid = |s: &mut Story| {
        s.write(ObjectType::CounterOffer, &[SELLER], None, json!({"terms": sale().price("450")}))
    };
    let salt = "5a".repeat(16);

    tell.contrasts(
        CommitmentOpens,
        "other-salt",
        "A commitment opens only with its own salt.",
        |s| {
            s.offer(BUYER, sale());
            let bid = sealed_bid(s);
            commit(s, bid, &salt, &s.pick(salt.clone(), "a5".repeat(16)));
            s.is_at_issue();
        },
    );
    tell.contrasts(CommitmentSalted, "short-salt", "Fifteen bytes of salt are too few.", |s| {
        s.offer(BUYER, sale());
        let (bid, salt) = (sealed_bid(s), "5a".repeat(s.pick(16, 15)));
        commit(s, bid, &salt, &salt);
        s.is_at_issue();
    });
    tell.shows(
        CommitmentOpens,
        "wins-no-fork",
        "A commitment that is opened later does not move the head backward.",
        |s| {
            let offer = s.offer(BUYER, sale());
            let bid = sealed_bid(s);
            commit(s, bid, &salt, &salt);
            s.accept(SELLER, offer);
            s.accept(BUYER, offer);
            s.ends_in(Accepted);
        },
    );
}
