//! Reputation. A `spec` case asserts only the order of scores, since the formula is ours.

use agent_trust::Rule::*;
use anp_reference::Bytes;
use serde_json::{Value, json};

use super::tokens::{ATTESTATION, Chain, hash, id, payment, statement, token, with};
use super::{Question, START};
use crate::crafted::Cases;

const PRAISE: &str = "delivered_as_described";
const COMPLAINT: &str = "data_wrong";
const NEUTRAL: u32 = 500_000;

/// What has been said and paid. The observer's roots are `root`, `root-2` and `root-3`.
#[derive(Default)]
struct Market {
    attestations: Vec<String>,
    payments: Chain,
    weights: Value,
}

impl Market {
    fn logs(mut self, signer: &str, payload: &Value) -> Self {
        self.attestations.push(token(signer, ATTESTATION, payload));
        self
    }

    fn says(self, signer: &str, claim: &str, subject: &str) -> Self {
        self.logs(signer, &statement(signer, claim, subject))
    }

    fn says_at(self, at: u64, signer: &str, claim: &str, subject: &str) -> Self {
        self.logs(signer, &with(statement(signer, claim, subject), "at", at))
    }

    /// The signer has paid the subject, and cites that.
    fn paid_and_says(self, signer: &str, claim: &str, subject: &str) -> Self {
        self.cites([signer, subject], signer, claim, subject)
    }

    fn cites(
        mut self,
        [payer, payee]: [&str; 2],
        signer: &str,
        claim: &str,
        subject: &str,
    ) -> Self {
        let entry =
            self.payments.append(&payment(payer, payee, &self.payments.0.len().to_string()));
        self.logs(signer, &with(statement(signer, claim, subject), "evidence", entry))
    }

    fn each(self, count: usize, step: impl Fn(Self, &str) -> Self) -> Self {
        (0..count).fold(self, |market, number| step(market, &format!("fresh-{number}")))
    }

    fn weighing(self, weights: Value) -> Self {
        Self { weights, ..self }
    }

    /// Each subject, with how many of the others score higher.
    fn ranks<const N: usize>(self, subjects: [(&str, u32); N]) -> Question {
        self.question("ranks", subjects)
    }

    fn scores<const N: usize>(self, subjects: [(&str, u32); N]) -> Question {
        self.question("scores", subjects)
    }

    fn question<const N: usize>(self, member: &str, subjects: [(&str, u32); N]) -> Question {
        let params = json!({
            "attestations": self.attestations,
            "payments": Bytes::new(self.payments.text("payments")),
            "roots": (["root", "root-2", "root-3"].map(id)),
            "subjects": Vec::from(subjects.map(|(subject, _)| id(subject))),
            "now": START + 100,
        });
        let expect = json!({member: Vec::from(subjects.map(|(_, figure)| figure))});
        Question {
            method: "score",
            params: with(params, "weights", self.weights),
            expect,
            fault: None,
        }
    }
}

fn market() -> Market {
    Market::default()
}

/// A customer whom the root has paid and praised does the same for the shop.
fn honest_shop() -> Market {
    market().paid_and_says("root", PRAISE, "customer").paid_and_says("customer", PRAISE, "shop")
}

/// A key that the root has praised vouches for 8 fresh ones, which all complain about the shop.
fn endorsed_farm() -> Market {
    honest_shop()
        .says("root", PRAISE, "farmer")
        .each(8, |market, key| market.says("farmer", PRAISE, key).says(key, COMPLAINT, "shop"))
}

pub(super) fn state(cases: &mut Cases) {
    flow(cases);
    says(cases);
    receipts(cases);
    formula(cases);
}

fn flow(cases: &mut Cases) {
    let judged = market().says("root", PRAISE, "good").says("root", COMPLAINT, "bad");
    cases.shows(
        ScoreRoots,
        "praise-and-complaint",
        "A root's praise lifts a key above a stranger, and its complaint sinks one below.",
        judged.ranks([("good", 0), ("stranger", 1), ("bad", 2)]),
    );
    cases.shows(
        ScoreRoots,
        "second-hand",
        "Trust flows on from a key that a root has praised.",
        honest_shop().ranks([("shop", 0), ("stranger", 1)]),
    );
    let farmed = honest_shop().each(20, |market, key| market.says(key, COMPLAINT, "shop"));
    cases.shows(
        ScoreAboveNeutral,
        "farm-complains",
        "Twenty fresh keys cannot outvote one receipted customer.",
        farmed.ranks([("shop", 0), ("stranger", 1)]),
    );
    let ring = [("a", "b"), ("b", "c"), ("c", "a")]
        .into_iter()
        .fold(honest_shop(), |market, (signer, subject)| {
            market.paid_and_says(signer, PRAISE, subject)
        });
    cases.shows(
        ScoreAboveNeutral,
        "ring",
        "Fresh keys that pay and praise one another stay strangers.",
        ring.ranks([("shop", 0), ("a", 1), ("stranger", 1)]),
    );
    let distrusted = market().says("root", COMPLAINT, "bad").says("bad", COMPLAINT, "victim");
    cases.shows(
        ScoreAboveNeutral,
        "distrusted-signer",
        "A key below neutral weighs nothing, and not less than nothing.",
        distrusted.ranks([("victim", 0), ("stranger", 0), ("bad", 2)]),
    );
    let forged =
        market().says("root", PRAISE, "good").logs("bad", &statement("root", PRAISE, "bad"));
    cases.shows(
        TokenSignature,
        "in-a-score",
        "Praise forged in a root's name counts for nothing.",
        forged.ranks([("good", 0), ("bad", 1), ("stranger", 1)]),
    );
    let refunds = market().says("root", "refunded", "shop").says("root", "paid", "payer");
    cases.shows(
        ScoreOwnWeights,
        "refund-as-praise",
        "One observer may count a refund in a shop's favour, and a payment for nothing.",
        refunds.weighing(json!({"claims": {"refunded": 1, "paid": 0}})).ranks([
            ("shop", 0),
            ("payer", 1),
            ("stranger", 1),
        ]),
    );
}

fn says(cases: &mut Cases) {
    let repeated =
        (0..3).fold(market(), |market, n| market.says_at(START + n, "root", PRAISE, "often"));
    cases.shows(
        ScoreOncePerSubject,
        "three-times",
        "Praise given three times is worth no more than praise given once.",
        repeated.says("root-2", PRAISE, "once").ranks([("often", 0), ("once", 0), ("stranger", 2)]),
    );
    let changed = market()
        .says_at(START + 1, "root", COMPLAINT, "fallen")
        .says("root", PRAISE, "fallen")
        .says("root", COMPLAINT, "risen")
        .says_at(START + 1, "root", PRAISE, "risen");
    cases.shows(
        ScoreLatest,
        "change-of-mind",
        "The later word stands, wherever it is in the list.",
        changed.scores([("fallen", 333_333), ("risen", 666_666)]),
    );
    let tied = market().says("root", PRAISE, "shop").says("root", COMPLAINT, "shop");
    let praise_wins = hash(&tied.attestations[0]) > hash(&tied.attestations[1]);
    cases.shows(
        ScoreLatest,
        "tie",
        "Of two words at one time, that of the larger token hash stands.",
        tied.scores([("shop", if praise_wins { 666_666 } else { 333_333 })]),
    );
    let postdated = market().says_at(START + 100, "root", PRAISE, "shop").says_at(
        START + 101,
        "root",
        COMPLAINT,
        "shop",
    );
    cases.shows(
        ScoreNotFuture,
        "by-a-second",
        "A word dated now counts, and one dated a second later does not displace it.",
        postdated.scores([("shop", 666_666)]),
    );
}

fn receipts(cases: &mut Cases) {
    let doubled = market()
        .paid_and_says("root", PRAISE, "paid")
        .says("root-2", PRAISE, "twice")
        .says("root-3", PRAISE, "twice");
    cases.shows(
        ScoreReceiptDouble,
        "equals-two",
        "One root's praise with a receipt is worth that of two roots without.",
        doubled.ranks([("paid", 0), ("twice", 0), ("stranger", 2)]),
    );
    let outweighed =
        market().paid_and_says("root", COMPLAINT, "shop").says("root-2", PRAISE, "shop");
    cases.shows(
        ScoreReceiptDouble,
        "complaint",
        "A complaint with a receipt outweighs praise without.",
        outweighed.ranks([("stranger", 0), ("shop", 1)]),
    );
    let unlisted = with(statement("root", PRAISE, "unlisted"), "evidence", hash("no entry"));
    let cited = market()
        .cites(["payer", "root"], "root", "paid", "payer")
        .cites(["customer", "shop"], "root", PRAISE, "shop")
        .cites(["root", "shop"], "root", PRAISE, "other")
        .logs("root", &unlisted);
    cases.shows(
        ScoreOwnReceipt,
        "whose",
        "The payee may cite a receipt too, but nobody may cite another pair's or an unknown one.",
        cited.scores([
            ("payer", 750_000),
            ("shop", 666_666),
            ("other", 666_666),
            ("unlisted", 666_666),
        ]),
    );
    let tripled = market().paid_and_says("root", PRAISE, "shop").weighing(json!({"receipt": 3}));
    cases
        .shows(
            ScoreOwnWeights,
            "receipt",
            "A receipt may count threefold.",
            tripled.scores([("shop", 800_000)]),
        )
        .by_convention();
}

/// Each figure was worked out from the formula in the manual, apart from the reference.
fn formula(cases: &mut Cases) {
    let claims = [PRAISE, "data_correct", "paid", COMPLAINT, "refunded"];
    let each_claim =
        claims.into_iter().fold(market(), |market, claim| market.says("root", claim, claim));
    let figures = [666_666, 666_666, 666_666, 333_333, 333_333];
    cases.shows(
        ScoreFormula,
        "each-claim",
        "Three claims are praise, and two are complaints.",
        each_claim.scores::<5>(std::array::from_fn(|index| (claims[index], figures[index]))),
    );
    let receipted = market()
        .paid_and_says("root", PRAISE, "good")
        .paid_and_says("root", COMPLAINT, "bad")
        .says("good", PRAISE, "friend")
        .says("root-2", COMPLAINT, "root");
    cases.shows(
        ScoreFormula,
        "receipts",
        "Receipted praise gives 3/4, a receipted complaint 1/4, and nothing moves a root.",
        receipted.scores([
            ("good", 750_000),
            ("bad", 250_000),
            ("friend", 600_000),
            ("stranger", NEUTRAL),
            ("root", 1_000_000),
        ]),
    );
    cases.shows(
        ScoreFormula,
        "endorsed-farm",
        "One endorsed key and 8 fresh ones take a shop from 666,666 to below neutral.",
        endorsed_farm().scores([("shop", 482_759)]),
    );
    let cycle = market().says("root", PRAISE, "hub").each(10, |market, key| {
        market.paid_and_says("hub", PRAISE, key).paid_and_says(key, COMPLAINT, "hub")
    });
    cases.shows(
        ScoreFormula,
        "cycle",
        "Scores that never settle are those of round 64.",
        cycle.scores([("hub", 560_127)]),
    );

    let divided = json!({"divide_trust": true});
    let three_ways = market().says("root", PRAISE, "a").says("root", COMPLAINT, "b");
    cases.shows(
        ScoreDivided,
        "four-shares",
        "A receipted statement takes two shares of its signer's weight, and a plain one takes one.",
        three_ways.paid_and_says("root", PRAISE, "c").weighing(divided.clone()).scores([
            ("a", 555_555),
            ("b", 444_444),
            ("c", 600_000),
        ]),
    );
    cases.shows(
        ScoreDivided,
        "endorsed-farm",
        "With trust divided, the endorsed farm leaves the shop above neutral.",
        endorsed_farm().weighing(divided).scores([("shop", 538_610)]),
    );
}
