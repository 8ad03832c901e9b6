//! Offers, accepts, memoranda, and the ways out of an agreement (§7.2, §7.4).

use anp_reference::Rule::*;
use anp_reference::State::*;
use serde_json::json;

use super::{noted_sale, sale};
use crate::author::cast::CARRIER;
use crate::author::story::{Deal, Teller};
use crate::author::{Actor, BUYER, SELLER, Terms};

const THREE: [Actor; 3] = [BUYER, SELLER, CARRIER];
const BOTH: &[Actor] = &[BUYER, SELLER];

pub(super) fn state(tell: &mut Teller<'_>) {
    accepting(tell);
    countering(tell);
    terminating(tell);
    memoranda(tell);
    amending(tell);
    rescinding(tell);
    executing(tell);
}

fn accepting(tell: &mut Teller<'_>) {
    tell.shows(
        AcceptEveryParty,
        "two-parties",
        "Two parties haggle, both accept, and are bound.",
        |s| {
            s.offer(BUYER, sale());
            s.counter_offer(SELLER, sale().price("600"));
            let last = s.counter_offer(BUYER, sale().price("550"));
            s.accept(SELLER, last);
            s.accept(BUYER, last);
            s.ends_in(Accepted);
            s.ends_with("binding", true);
            s.ends_with("terms", last.hash);
        },
    );
    tell.shows(
        AcceptEveryParty,
        "proposer-alone",
        "Accepting one's own offer binds nobody.",
        |s| {
            let offer = s.offer(BUYER, sale());
            s.accept(BUYER, offer);
            s.ends_in(Proposed);
            s.ends_with("binding", false);
        },
    );
    tell.contrasts(
        AcceptEveryParty,
        "three-parties",
        "Two of three do not bind the third, however often they accept.",
        |s| {
            let offer = s.offer(BUYER, Terms::between(&THREE));
            s.accept(BUYER, offer);
            s.accept(SELLER, offer);
            s.accept(s.pick(CARRIER, SELLER), offer);
            if s.is_faulty() {
                s.may_count();
            }
            s.ends_in(s.pick(Accepted, Proposed));
        },
    );
    tell.shows(
        AcceptEveryParty,
        "co-signed",
        "One accept may carry several parties' signatures.",
        |s| {
            let offer = s.offer(BUYER, Terms::between(&THREE));
            s.accept([CARRIER, SELLER], offer);
            s.accept(BUYER, offer);
            s.ends_in(Accepted);
        },
    )
    .by_convention();
    tell.shows(
        AcceptProposerToo,
        "missing",
        "The proposer is not bound by its offer alone.",
        |s| {
            let offer = s.offer(BUYER, sale());
            s.accept(SELLER, offer);
            s.ends_in(Proposed);
        },
    );
    tell.contrasts(
        AcceptCurrentHead,
        "stale",
        "An accept anchored after a counter-offer is void.",
        |s| {
            let offer = s.offer(BUYER, sale());
            let counter = s.counter_offer(SELLER, sale().price("600"));
            s.accept(SELLER, counter);
            s.accept(BUYER, s.pick(counter, offer));
            s.is_at_issue();
            s.ends_in(s.pick(Accepted, Proposed));
        },
    );
    tell.contrasts(
        AcceptCurrentHead,
        "same-terms",
        "Equal terms under a new head need a new accept.",
        |s| {
            let offer = s.offer(BUYER, sale());
            let counter = s.counter_offer(SELLER, sale());
            s.at(counter.time);
            s.accept(BUYER, s.pick(counter, offer));
            s.is_at_issue();
        },
    );
    tell.shows(
        AcceptCurrentHead,
        "again",
        "A party's second accept of the head is valid, and changes nothing.",
        |s| {
            let offer = s.agree(sale());
            s.accept(SELLER, offer);
            s.ends_in(Accepted);
        },
    )
    .by_convention();
}

fn countering(tell: &mut Teller<'_>) {
    tell.contrasts(
        CounterVoidsAccepts,
        "must-accept-again",
        "An accept of the old terms is none of the new, though it stays counted.",
        |s| {
            let offer = s.offer(BUYER, sale());
            s.accept(BUYER, offer);
            let counter = s.counter_offer(SELLER, sale().price("600"));
            s.accept(SELLER, counter);
            if !s.is_faulty() {
                s.accept(BUYER, counter);
            }
            s.ends_in(s.pick(Accepted, Proposed));
        },
    );
    tell.shows(
        CounterVoidsAccepts,
        "three-parties",
        "The coordinator's new terms void the others' accepts.",
        |s| {
            let offer = s.offer(BUYER, Terms::between(&THREE));
            s.accept(SELLER, offer);
            s.accept(CARRIER, offer);
            let revised = s.counter_offer(BUYER, Terms::between(&THREE).price("1"));
            s.accept(BUYER, revised);
            s.accept(SELLER, revised);
            s.ends_in(Proposed);
        },
    );
    tell.contrasts(
        CounterBeforeBinding,
        "after-acceptance",
        "A counter-offer is no way out of an agreement.",
        |s| {
            let offer = s.offer(BUYER, sale());
            s.accept(BUYER, offer);
            if s.is_faulty() {
                s.accept(SELLER, offer);
            }
            s.counter_offer(SELLER, sale().price("600"));
            s.is_at_issue();
            s.ends_in(s.pick(Proposed, Accepted));
        },
    );
    tell.contrasts(
        CounterSameParties,
        "locks-out",
        "A counter-offer cannot drop the other party.",
        |s| {
            s.offer(BUYER, sale());
            s.counter_offer(SELLER, Terms::between(&[SELLER, s.pick(BUYER, CARRIER)]));
            s.is_at_issue();
        },
    );
    tell.contrasts(
        CounterByCoordinator,
        "three-parties",
        "Among three, only the coordinator revises the terms.",
        |s| {
            s.offer(SELLER, Terms::between(&THREE));
            s.counter_offer(s.pick(SELLER, BUYER), Terms::between(&THREE).price("1"));
            s.is_at_issue();
        },
    );
    tell.shows(
        CounterByCoordinator,
        "out-of-turn",
        "Either of two parties may counter at any time.",
        |s| {
            s.offer(BUYER, sale());
            s.counter_offer(BUYER, sale().price("450"));
            s.counter_offer(BUYER, sale().price("400"));
            s.ends_in(Proposed);
        },
    );
}

fn terminating(tell: &mut Teller<'_>) {
    for by in [BUYER, SELLER] {
        tell.contrasts(
            TerminateBeforeBinding,
            by.0,
            &format!("The {} cannot leave alone once both have accepted.", by.0),
            |s| {
                let offer = s.offer(BUYER, sale());
                s.accept(BUYER, offer);
                if s.is_faulty() {
                    s.accept(SELLER, offer);
                }
                s.terminate(by);
                s.is_at_issue();
                s.ends_in(s.pick(Terminated, Accepted));
            },
        );
    }
    tell.contrasts(
        ThreadEnded,
        "after-terminate",
        "A terminated negotiation cannot be revived.",
        |s| {
            s.offer(BUYER, sale());
            if s.is_faulty() {
                s.terminate(SELLER);
            }
            s.counter_offer(BUYER, sale().price("600"));
            s.is_at_issue();
            s.ends_in(s.pick(Proposed, Terminated));
        },
    );
    tell.contrasts(
        ThreadEnded,
        "late-accept",
        "An accept that loses the race with a terminate binds nobody.",
        |s| {
            let offer = s.offer(BUYER, sale());
            s.accept(BUYER, offer);
            if s.is_faulty() {
                s.terminate(BUYER);
            }
            s.accept(SELLER, offer);
            s.is_at_issue();
            s.ends_in(s.pick(Accepted, Terminated));
        },
    );
    tell.shows(
        TerminateBeforeBinding,
        "leaves-the-head",
        "A refused terminate does not move the head.",
        |s| {
            s.agree(sale());
            s.terminate(BUYER);
            s.is_ignored();
            s.rescind(BOTH, None);
            s.ends_in(Rescinded);
        },
    )
    .by_convention();
}

fn memoranda(tell: &mut Teller<'_>) {
    tell.shows(MemorandumAllSign, "walkthrough-b2", "B.2: two agents fix an API's definition with one anchor.", |s| {
        let api = json!({"endpoints": ["/orders", "/orders/{id}"], "version": 2, "deprecated_after": "2027-06-01T00:00:00Z"});
        s.memorandum(BOTH, Terms::between(BOTH).set("/subject", "orders API").set("/api", api).set("/escrow", json!({"required": false})));
        s.ends_in(Accepted);
        s.ends_with("binding", true);
    });
    tell.shows(MemorandumAllSign, "one-party", "A memorandum may have one party.", |s| {
        s.memorandum(BUYER, Terms::between(&[BUYER]));
        s.ends_in(Accepted);
    });
    tell.contrasts(
        MemorandumAllSign,
        "one-missing",
        "A memorandum binds nobody who has not signed it.",
        |s| {
            s.memorandum(&THREE[..s.pick(3, 2)], Terms::between(&THREE));
            s.is_at_issue();
        },
    );
    tell.contrasts(
        MemorandumAllSign,
        "stand-in",
        "As many signatures as parties is not enough.",
        |s| {
            s.memorandum([BUYER, s.pick(SELLER, CARRIER)], noted_sale());
            s.is_at_issue();
        },
    );
    tell.contrasts(MemorandumRecordOnly, "escrow", "A memorandum has no escrow.", |s| {
        s.memorandum(
            BOTH,
            noted_sale().set(
                "/escrow",
                json!({"required": s.is_faulty(), "amount": "500", "currency": "EUR"}),
            ),
        );
        s.is_at_issue();
    });
    tell.contrasts(
        MemorandumRecordOnly,
        "criteria",
        "A memorandum has no acceptance criteria.",
        |s| {
            s.memorandum(
                BOTH,
                s.pick(
                    noted_sale(),
                    noted_sale().set("/acceptance_criteria", json!([{"kind": "attestation"}])),
                ),
            );
            s.is_at_issue();
        },
    );
    tell.contrasts(
        TerminateBeforeBinding,
        "memorandum",
        "A memorandum is final when anchored.",
        |s| {
            if s.is_faulty() {
                s.memorandum(BOTH, noted_sale())
            } else {
                s.offer(BUYER, sale())
            };
            s.terminate(SELLER);
            s.is_at_issue();
            s.ends_in(s.pick(Terminated, Accepted));
        },
    );
}

fn amending(tell: &mut Teller<'_>) {
    tell.contrasts(
        AmendAllSign,
        "one-sided",
        "One party cannot change the terms, and two need no accepts.",
        |s| {
            let offer = s.agree(sale());
            let amend = s.amend(&BOTH[..s.pick(2, 1)], sale().price("400"));
            s.is_at_issue();
            s.ends_in(Accepted);
            s.ends_with("terms", s.pick(amend, offer).hash);
        },
    );
    tell.contrasts(AmendAllSign, "drops-a-party", "A party that is dropped must sign too.", |s| {
        s.agree(sale());
        s.amend(s.pick(&THREE[..], &[BUYER, CARRIER]), Terms::between(&[BUYER, CARRIER]));
        s.is_at_issue();
    });
    tell.contrasts(AmendAllSign, "adds-a-party", "A party that is added must sign too.", |s| {
        s.agree(sale());
        s.amend(&THREE[..s.pick(3, 2)], Terms::between(&THREE));
        s.is_at_issue();
    });
    tell.contrasts(
        AmendWhenBound,
        "before-acceptance",
        "There is nothing to amend before acceptance.",
        |s| {
            if s.is_faulty() {
                s.offer(BUYER, sale())
            } else {
                s.agree(sale())
            };
            s.amend(BOTH, sale().price("400"));
            s.is_at_issue();
            s.ends_in(s.pick(Accepted, Proposed));
        },
    );
    tell.shows(AmendWhenBound, "twice", "An amendment can itself be amended.", |s| {
        s.agree(sale());
        s.amend(BOTH, sale().price("400"));
        let last = s.amend(BOTH, sale().price("300"));
        s.terminate(BUYER);
        s.is_ignored();
        s.ends_with("terms", last.hash);
    });
    tell.shows(AmendWhenBound, "memorandum", "All parties can amend a memorandum.", |s| {
        s.memorandum(BOTH, noted_sale());
        s.amend(BOTH, sale().price("400"));
        s.ends_in(Accepted);
    })
    .by_convention();
}

fn rescinding(tell: &mut Teller<'_>) {
    tell.contrasts(RescindAllSign, "one-sided", "One party cannot unwind an agreement.", |s| {
        s.agree(sale());
        s.rescind(&BOTH[..s.pick(2, 1)], Some(0));
        s.is_at_issue();
        s.ends_in(s.pick(Rescinded, Accepted));
    });
    tell.contrasts(
        RescindWhenBound,
        "before-acceptance",
        "There is nothing to rescind before acceptance.",
        |s| {
            if s.is_faulty() {
                s.offer(BUYER, sale())
            } else {
                s.agree(sale())
            };
            s.rescind(BOTH, Some(0));
            s.is_at_issue();
        },
    );
    tell.contrasts(
        ThreadEnded,
        "after-rescind",
        "A rescinded agreement cannot be amended back to life.",
        |s| {
            s.agree(sale());
            if s.is_faulty() {
                s.rescind(BOTH, Some(0));
            }
            s.amend(BOTH, sale().price("400"));
            s.is_at_issue();
            s.ends_in(s.pick(Accepted, Rescinded));
        },
    );
}

/// What an execute shows with no contract in sight.
fn executing(tell: &mut Teller<'_>) {
    tell.shows(
        ExecutedFunded,
        "anchor-alone",
        "An execute's anchor alone is never EXECUTED.",
        |s| {
            s.strike(Deal::default());
            s.execute(BUYER);
            s.ends_in(Accepted);
        },
    );
    tell.contrasts(
        ExecuteWhenBound,
        "before-acceptance",
        "Nothing is executed before all have accepted.",
        |s| {
            let offer = s.offer(BUYER, Deal::default().terms());
            s.accept(BUYER, offer);
            if !s.is_faulty() {
                s.accept(SELLER, offer);
            }
            s.execute(BUYER);
            s.is_at_issue();
        },
    );
    tell.contrasts(ExecuteNeedsEscrow, "memorandum", "A memorandum has no EXECUTED tail.", |s| {
        if s.is_faulty() {
            s.memorandum(BOTH, noted_sale())
        } else {
            s.strike(Deal::default())
        };
        s.execute(BUYER);
        s.is_at_issue();
        s.ends_in(Accepted);
    });
    tell.contrasts(
        ExecuteWholeUnits,
        "half-a-unit",
        "An amount is never rounded to fit its asset.",
        |s| {
            s.agree(
                Deal::default().terms().set("/escrow/amount", s.pick("0.0010000", "0.0010005")),
            );
            s.execute(BUYER);
            s.is_at_issue();
        },
    );
}
