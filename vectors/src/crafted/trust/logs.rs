//! Logs of attestations, and payment ledgers.

use agent_trust::Rule::*;
use anp_reference::Bytes;
use serde_json::{Value, json};

use super::tokens::{
    ATTESTATION, Chain, ORDER, hash, order, payment, receipt, statement, token, with,
};
use super::{Question, Take};
use crate::crafted::Cases;

const ATTESTATIONS: &str = "attestations";
const PAYMENTS: &str = "payments";

fn said(signer: &str, claim: &str) -> String {
    token(signer, ATTESTATION, &statement(signer, claim, "seller"))
}

/// Praise, a complaint, and praise.
fn three() -> Chain {
    Chain::of([said("ann", "paid"), said("bob", "data_wrong"), said("cem", "paid")])
}

fn question(kind: &str, chain: &Chain, take: Take) -> Question {
    let params = json!({"kind": kind, "log": Bytes::new(chain.text(kind))});
    Question::with_verdict("verify_log", params, json!({"head": chain.head()}), take)
}

/// The log of three, and the same after `tamper`.
fn tampered(tamper: impl Fn(&mut Chain)) -> impl Fn(Take) -> Question {
    move |take| {
        let mut chain = three();
        if take == Take::Faulty {
            tamper(&mut chain);
        }
        question(ATTESTATIONS, &chain, take)
    }
}

impl Question {
    fn remembering(self, head: Value) -> Self {
        Self { params: with(self.params, "remembered", head), ..self }
    }

    fn naming_entry(mut self, index: usize) -> Self {
        if self.fault.is_some() {
            self.expect["index"] = index.into();
        }
        self
    }

    fn respelt(mut self, respell: impl Fn(&str) -> String) -> Self {
        let text = &mut self.params["log"]["text"];
        *text = respell(text.as_str().expect("a log is text")).into();
        self
    }
}

pub(super) fn state(cases: &mut Cases) {
    chaining(cases);
    remembering(cases);
    spelling(cases);
    ledgers(cases);
}

fn chaining(cases: &mut Cases) {
    let empty = question(ATTESTATIONS, &Chain::default(), Take::Valid);
    cases.shows(LogShape, "empty", "A log may be empty.", empty);

    let edited = tampered(|chain| chain.0[1]["token"] = said("bob", "data_correct").into());
    cases.contrasts(LogEntryHash, "edited", "A signer cannot swap its word in place.", &edited);
    cases
        .contrasts(LogEntryHash, "index", "The first wrong entry is named.", |take| {
            edited(take).naming_entry(1)
        })
        .by_convention();

    let rehashed = tampered(|chain| {
        chain.0[1]["token"] = said("bob", "data_correct").into();
        chain.rehash(1);
    });
    cases.contrasts(
        LogLink,
        "rehashed",
        "An edit with a fresh hash breaks the next link.",
        rehashed,
    );
    let dropped = tampered(|chain| drop(chain.0.remove(1)));
    cases
        .contrasts(LogLink, "dropped", "A complaint cannot be left out.", dropped)
        .and(LogSequence);
    let beheaded = tampered(|chain| drop(chain.0.remove(0)));
    cases
        .contrasts(LogLink, "first-dropped", "Nor can the first entry.", beheaded)
        .and(LogSequence);
    let swapped = tampered(|chain| chain.0.swap(1, 2));
    cases.contrasts(LogLink, "swapped", "Entries keep their order.", swapped).and(LogSequence);

    let skipped = tampered(|chain| {
        chain.0[2]["seq"] = 3.into();
        chain.rehash(2);
    });
    cases.contrasts(LogSequence, "gap", "No number is skipped.", |take| {
        skipped(take).naming_entry(2)
    });
    let repeated = tampered(|chain| drop(chain.append(&said("ann", "paid"))));
    cases.contrasts(LogOnce, "repeated", "A token is logged once.", |take| {
        repeated(take).naming_entry(3)
    });
    let forged = token("outsider", ATTESTATION, &statement("dov", "paid", "seller"));
    let forged = tampered(move |chain| drop(chain.append(&forged)));
    cases.contrasts(TokenSignature, "in-a-log", "A sound chain does not excuse a forgery.", forged);
}

fn remembering(cases: &mut Cases) {
    let cut = tampered(|chain| chain.0.truncate(1));
    cases.contrasts(LogAppendOnly, "cut-short", "A log never shrinks.", |take| {
        cut(take).remembering(three().head())
    });
    let rewritten = tampered(|chain| {
        *chain = Chain::of(["ann", "cem", "dov", "eva"].map(|signer| said(signer, "paid")));
    });
    cases.contrasts(
        LogAppendOnly,
        "rewritten",
        "A longer log without the complaint is another.",
        |take| rewritten(take).remembering(three().head()),
    );
    let earlier = Chain(three().0[..2].into()).head();
    let grown = question(ATTESTATIONS, &three(), Take::Valid).remembering(earlier);
    cases.shows(LogAppendOnly, "grown", "A log may grow past the remembered head.", grown);
}

fn spelling(cases: &mut Cases) {
    let valid = || question(ATTESTATIONS, &three(), Take::Valid);
    let saved = valid().respelt(|text| format!("\u{feff}{}", text.replace('\n', "\r\n\r\n")));
    cases.shows(
        LogShape,
        "as-saved",
        "A byte order mark, CRLF and blank lines change nothing.",
        saved,
    );

    for (name, summary, from, to) in [
        ("later-format", "An unknown format is not guessed at.", r#""format":1"#, r#""format":2"#),
        ("other-kind", "A log is of the kind that was asked for.", ATTESTATIONS, PAYMENTS),
        ("unknown-member", "An entry is closed.", r#""seq":2"#, r#""seq":2,"void":true"#),
        ("torn-line", "Half an entry is not skipped.", r#""seq":2,"#, "\n"),
    ] {
        cases.contrasts(LogShape, name, summary, |take| {
            question(ATTESTATIONS, &three(), take)
                .respelt(|text| text.replace(from, take.pick(from, to)))
        });
    }
}

fn ledgers(cases: &mut Cases) {
    let ledger = |second: String, take| {
        question(PAYMENTS, &Chain::of([payment("buyer", "seller", "first"), second]), take)
    };
    let ordered =
        |signer, deal, amount| token(signer, ORDER, &order("buyer", "seller", &hash(deal), amount));

    cases.contrasts(LogOnce, "paid-twice", "An agreement is paid once.", |take| {
        ledger(receipt("seller", &ordered("buyer", take.pick("second", "first"), 100)), take)
    });
    cases.contrasts(
        ReceiptPayee,
        "by-the-payer",
        "A payer cannot write its own receipt.",
        |take| {
            ledger(receipt(take.pick("seller", "buyer"), &ordered("buyer", "second", 100)), take)
        },
    );
    cases
        .contrasts(TokenSignature, "invented-order", "A payee cannot invent a customer.", |take| {
            ledger(receipt("seller", &ordered(take.pick("buyer", "seller"), "second", 100)), take)
        })
        .by_convention();
}
