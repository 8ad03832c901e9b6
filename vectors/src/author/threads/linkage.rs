//! Chains, attachments, forks, repeats and outsiders (§6.1).

use anp_reference::Rule::*;
use anp_reference::State::*;
use anp_reference::{Algorithm, Suite};
use serde_json::json;

use super::sale;
use crate::author::cast::{CARRIER, NOTARY, OUTSIDER};
use crate::author::specimen::{THREAD, digest_of, uuid};
use crate::author::story::{OTHER_THREAD, Teller, hours, start};
use crate::author::{BUYER, SELLER, Terms};

pub(super) fn state(tell: &mut Teller<'_>) {
    chains(tell);
    attachments(tell);
    repeats(tell);
    writers(tell);
}

fn chains(tell: &mut Teller<'_>) {
    tell.contrasts(
        ChainCurrentHead,
        "fork",
        "Of two Objects that extend one head, the first anchored wins.",
        |s| {
            let offer = s.offer(BUYER, sale());
            let first = s.counter_offer(SELLER, sale().price("600"));
            let head = s.pick(first, offer);
            s.extending(head).counter_offer(BUYER, sale().price("550"));
            s.is_at_issue();
        },
    );
    tell.contrasts(
        ChainCurrentHead,
        "backdated",
        "The signer's own timestamp does not win a fork.",
        |s| {
            let offer = s.offer(BUYER, sale());
            let first = s.counter_offer(SELLER, sale().price("600"));
            let head = s.pick(first, offer);
            s.extending(head)
                .with("/timestamp", start() - hours(1))
                .at(first.time)
                .terminate(BUYER);
            s.is_at_issue();
            s.ends_in(s.pick(Terminated, Proposed));
        },
    );
    tell.contrasts(
        ChainCurrentHead,
        "unknown-predecessor",
        "A chain Object that extends nothing known does not count.",
        |s| {
            let offer = s.offer(BUYER, sale());
            let previous = s.pick(offer.hash, digest_of("elsewhere"));
            s.with("/previous_hash", previous).terminate(SELLER);
            s.is_at_issue();
        },
    );
    tell.contrasts(
        ChainCurrentHead,
        "second-first",
        "Only a Thread's first Object has no predecessor.",
        |s| {
            s.attest(NOTARY, json!({}));
            if s.is_faulty() {
                s.with("/previous_hash", ()).with("/sequence", 0);
            }
            s.attest(NOTARY, json!({"witnessing": "relayed"}));
            s.is_at_issue();
            s.ends_in(Anchored);
        },
    );
    tell.contrasts(
        ChainCurrentHead,
        "first-with-predecessor",
        "A Thread's first Object has no predecessor.",
        |s| {
            let previous = s.pick(None, Some(digest_of("elsewhere")));
            s.with("/previous_hash", previous).offer(BUYER, sale());
            s.is_at_issue();
        },
    );
    tell.contrasts(
        ChainCurrentHead,
        "on-a-loser",
        "The loser of a fork cannot be built on.",
        |s| {
            let offer = s.offer(BUYER, sale());
            let winner = s.counter_offer(SELLER, sale().price("600"));
            let loser = s.extending(offer).counter_offer(BUYER, sale().price("550"));
            s.is_ignored();
            let head = s.pick(winner, loser);
            s.extending(head).terminate(SELLER);
            s.is_at_issue();
        },
    );
    for (name, summary, sequence) in
        [("gap", "A sequence does not skip.", 2), ("standstill", "A sequence does not repeat.", 0)]
    {
        tell.contrasts(ChainSequence, name, summary, |s| {
            s.offer(BUYER, sale());
            s.with("/sequence", s.pick(1, sequence)).counter_offer(SELLER, sale().price("600"));
            s.is_at_issue();
        });
    }
    tell.contrasts(ChainSequence, "first", "A Thread starts at sequence 0.", |s| {
        s.with("/sequence", s.pick(0, 1)).attest(NOTARY, json!({}));
        s.is_at_issue();
    });
    tell.contrasts(
        ThreadOneSuite,
        "switched",
        "A Thread keeps the suite of its first Object.",
        |s| {
            s.issuing_key(SELLER, Algorithm::SlhDsaShake128f);
            let offer = s.offer(BUYER, sale());
            s.in_suite(s.pick(Suite::DEFAULT_ID, "x-slh-dsa-shake-128f")).accept(SELLER, offer);
            s.is_at_issue();
        },
    );
    tell.shows(ThreadOneSuite, "sha384-thread", "A whole Thread can live in another suite.", |s| {
        s.in_suite("x-ml-dsa-87").agree(sale());
        s.ends_in(Accepted);
    });
    tell.contrasts(ThreadOpening, "terminate", "A terminate opens no Thread.", |s| {
        if s.is_faulty() {
            s.terminate(BUYER)
        } else {
            s.offer(BUYER, sale())
        };
        s.is_at_issue();
    });
    tell.contrasts(
        ThreadOpening,
        "second-offer",
        "New terms come as a counter-offer, not as a second offer.",
        |s| {
            s.offer(BUYER, sale());
            if s.is_faulty() {
                s.offer(SELLER, sale().price("600"))
            } else {
                s.counter_offer(SELLER, sale().price("600"))
            };
            s.is_at_issue();
        },
    );
    tell.contrasts(
        ThreadOnePillar,
        "attest-in-agreement",
        "An attestation has a Thread of its own.",
        |s| {
            s.offer(BUYER, sale());
            s.in_thread(s.pick(OTHER_THREAD, THREAD)).attest(SELLER, json!({}));
            s.is_at_issue();
        },
    );
}

fn attachments(tell: &mut Teller<'_>) {
    tell.contrasts(AttachmentSequence, "accept", "An accept has its target's sequence.", |s| {
        let offer = s.offer(BUYER, sale());
        s.with("/sequence", s.pick(0, 1)).accept(SELLER, offer);
        s.is_at_issue();
    });
    tell.contrasts(AttachmentSequence, "revoke", "A revoke has its target's sequence.", |s| {
        let attestation = s.attest(NOTARY, json!({}));
        s.with("/sequence", s.pick(0, 1)).revoke(NOTARY, attestation);
        s.is_at_issue();
        s.ends_in(s.pick(Revoked, Anchored));
    });
    tell.contrasts(
        AttachmentTarget,
        "other-thread",
        "A revoke lives in its target's Thread.",
        |s| {
            let attestation = s.attest(NOTARY, json!({}));
            s.ends_in(s.pick(Revoked, Anchored));
            s.in_thread(OTHER_THREAD).attest(NOTARY, json!({}));
            s.in_thread(s.pick(THREAD, OTHER_THREAD)).revoke(NOTARY, attestation);
            s.is_at_issue();
        },
    );
    tell.contrasts(
        AttachmentTarget,
        "not-yet-anchored",
        "An accept of terms that are not anchored does not count.",
        |s| {
            let offer = s.offer(BUYER, sale());
            let target = s.pick(offer.hash, digest_of("a counter-offer to come"));
            s.with("/body/accepts_hash", target).accept(SELLER, offer);
            s.is_at_issue();
        },
    )
    .and(AcceptCurrentHead);
    tell.shows(
        AttachmentKeepsHead,
        "accept",
        "A chain Object extends the offer, not an accept of it.",
        |s| {
            let offer = s.offer(BUYER, sale());
            s.accept(BUYER, offer);
            s.counter_offer(SELLER, sale().price("600"));
            s.ends_in(Proposed);
        },
    );
}

fn repeats(tell: &mut Teller<'_>) {
    tell.contrasts(ObjectOnce, "reused-id", "An `object_id` counts once in a Thread.", |s| {
        let offer = s.offer(BUYER, sale());
        s.with("/object_id", uuid(s.pick(2, 1))).accept(SELLER, offer);
        s.is_at_issue();
    });
    tell.contrasts(
        ObjectOnce,
        "accept-anchored-again",
        "An Object counts at its first anchor only.",
        |s| {
            let offer = s.offer(BUYER, sale());
            let accept = s.accept(BUYER, offer);
            if s.is_faulty() {
                s.anchor_again(accept);
            }
            s.is_at_issue();
            s.ends_in(Proposed);
        },
    );
    tell.contrasts(
        ObjectOnce,
        "reused-by-notary",
        "A notary cannot reuse an `object_id` in a Thread.",
        |s| {
            let attestation = s.attest(NOTARY, json!({}));
            s.with("/object_id", uuid(s.pick(2, 1))).revoke(NOTARY, attestation);
            s.is_at_issue();
        },
    );
    tell.shows(
        ObjectOnce,
        "offer-anchored-again",
        "Anchoring the offer again undoes nothing.",
        |s| {
            let offer = s.agree(sale());
            s.anchor_again(offer);
            s.is_ignored();
            s.ends_in(Accepted);
        },
    );
    tell.shows(
        ObjectOnce,
        "id-not-used-up",
        "An outsider cannot use up a party's `object_id`.",
        |s| {
            let offer = s.offer(BUYER, sale());
            s.with("/object_id", uuid(77)).accept(OUTSIDER, offer);
            s.is_ignored();
            s.with("/object_id", uuid(77)).accept(SELLER, offer);
        },
    );
    tell.shows(
        ObjectOnce,
        "second-chance",
        "An Object whose first anchor was faulty counts at a good one.",
        |s| {
            let offer = s.offer(BUYER, sale());
            let accept = s.accept(SELLER, offer);
            s.but_on_the_ledger("/anchor/object_type", "approve").is_ignored();
            s.anchor_again(accept);
            s.but_on_the_ledger("/anchor/object_type", "accept");
        },
    )
    .by_convention();
    tell.shows(
        ObjectOnce,
        "two-threads",
        "Threads are independent, and may share an `object_id`.",
        |s| {
            let offer = s.offer(BUYER, sale());
            s.in_thread(OTHER_THREAD).with("/object_id", uuid(1)).offer(BUYER, sale());
            s.terminate(SELLER);
            s.ends_in(Terminated);
            s.in_thread(THREAD).accept(SELLER, offer);
            s.accept(BUYER, offer);
            s.ends_in(Accepted);
        },
    );
}

fn writers(tell: &mut Teller<'_>) {
    tell.contrasts(
        ThreadAuthorizedWriter,
        "terminate",
        "An outsider cannot end a negotiation.",
        |s| {
            s.offer(BUYER, sale());
            s.terminate(s.pick(SELLER, OUTSIDER));
            s.is_at_issue();
            s.ends_in(s.pick(Terminated, Proposed));
        },
    );
    tell.contrasts(
        ThreadAuthorizedWriter,
        "counter-offer",
        "An outsider cannot move the head.",
        |s| {
            s.offer(BUYER, sale());
            s.counter_offer(s.pick(SELLER, OUTSIDER), sale().price("600"));
            s.is_at_issue();
        },
    );
    tell.contrasts(
        ThreadAuthorizedWriter,
        "names-itself",
        "An outsider cannot write itself into the parties.",
        |s| {
            s.offer(BUYER, sale());
            let other = s.pick(SELLER, OUTSIDER);
            s.counter_offer(other, Terms::between(&[BUYER, other]));
            s.is_at_issue();
        },
    )
    .and(CounterSameParties);
    tell.contrasts(
        ThreadAuthorizedWriter,
        "accept",
        "An outsider's accept stands in for nobody's.",
        |s| {
            let offer = s.offer(BUYER, sale());
            s.accept(BUYER, offer);
            s.accept(s.pick(SELLER, OUTSIDER), offer);
            s.is_at_issue();
            s.ends_in(s.pick(Accepted, Proposed));
        },
    );
    tell.contrasts(
        ThreadAuthorizedWriter,
        "offer",
        "An offer is signed by one of its own parties.",
        |s| {
            s.offer(s.pick(SELLER, CARRIER), sale());
            s.is_at_issue();
        },
    );
    tell.contrasts(
        ThreadAuthorizedWriter,
        "attest",
        "Only its notary extends a notary's Thread.",
        |s| {
            s.attest(NOTARY, json!({}));
            s.attest(s.pick(NOTARY, OUTSIDER), json!({"witnessing": "relayed"}));
            s.is_at_issue();
        },
    );
    tell.shows(
        ThreadAuthorizedWriter,
        "wins-no-fork",
        "A party extends the head that an outsider tried to take.",
        |s| {
            s.offer(BUYER, sale());
            s.counter_offer(OUTSIDER, sale().price("1"));
            s.is_ignored();
            let counter = s.counter_offer(SELLER, sale().price("600"));
            s.accept(BUYER, counter);
            s.accept(SELLER, counter);
            s.ends_in(Accepted);
        },
    );
}
