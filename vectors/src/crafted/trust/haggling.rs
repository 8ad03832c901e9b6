//! A negotiation, written down message by message.

use serde_json::{Value, json};

use super::tokens::{NEGOTIATION, hash, id, token, usd, with};
use super::{Question, START, Take};

pub(super) const BUYER: &str = "buyer";
pub(super) const SELLER: &str = "seller";

/// How long a message is good for, unless a case says otherwise.
pub(super) const LIFETIME: u64 = 300;

/// The buyer begins, and then each side answers the last message that counted.
#[derive(Clone)]
pub(super) struct Haggling {
    pub(super) now: u64,
    /// Every message, and whether it counts.
    sent: Vec<(Value, bool)>,
    /// The payload of each that counts, and the hash of its token.
    taken: Vec<(Value, String)>,
}

impl Haggling {
    pub(super) fn new() -> Self {
        Self { now: START, sent: Vec::new(), taken: Vec::new() }
    }

    /// An offer and counters at these prices.
    pub(super) fn of(prices: &[u64]) -> Self {
        prices.iter().fold(Self::new(), |haggling, price| {
            let proposal = haggling.proposal(*price);
            haggling.then(proposal)
        })
    }

    /// An offer of 4000, a counter of 4800, and the buyer's accept.
    pub(super) fn agreed() -> Self {
        let haggling = Self::of(&[4000, 4800]);
        let accept = haggling.accept();
        haggling.then(accept)
    }

    fn speaker(&self) -> &'static str {
        [BUYER, SELLER][self.taken.len() % 2]
    }

    fn payload(&self, kind: &str, terms: Value) -> Value {
        let payload = json!({
            "type": kind,
            "id": format!("o{}", self.taken.len() + 1),
            "from": id(self.speaker()),
            "to": id(if self.speaker() == BUYER { SELLER } else { BUYER }),
            "item": item("c-7"),
            "expires": self.now + LIFETIME,
        });
        let (answered, prev) =
            self.taken.last().map(|(last, hash)| (last["id"].clone(), &**hash)).unzip();
        with(with(with(payload, "terms", terms), "in_reply_to", answered), "prev", prev)
    }

    pub(super) fn proposal(&self, price: u64) -> Value {
        self.payload(if self.taken.is_empty() { "offer" } else { "counter" }, terms(price))
    }

    pub(super) fn accept(&self) -> Value {
        self.payload("accept", self.taken.last().expect("a proposal").0["terms"].clone())
    }

    pub(super) fn reject(&self) -> Value {
        self.payload("reject", Value::Null)
    }

    /// The hash of the message that counted at `index`.
    pub(super) fn hash(&self, index: usize) -> &str {
        &self.taken[index].1
    }

    pub(super) fn after(self, seconds: u64) -> Self {
        Self { now: self.now + seconds, ..self }
    }

    /// The side whose turn it is sends a message that counts.
    pub(super) fn then(self, payload: Value) -> Self {
        self.tries(payload, Take::Valid)
    }

    /// It sends one that counts only in the twin.
    pub(super) fn tries(self, payload: Value, take: Take) -> Self {
        let speaker = self.speaker();
        self.signed_by(speaker, payload, take)
    }

    pub(super) fn signed_by(mut self, signer: &str, payload: Value, take: Take) -> Self {
        let token = token(signer, NEGOTIATION, &payload);
        self.sent.push((json!({"token": token, "at": self.now}), take == Take::Valid));
        self.taken.extend(take.pick(Some((payload, hash(&token))), None));
        self
    }

    pub(super) fn messages(&self) -> Vec<&Value> {
        self.sent.iter().map(|(message, _)| message).collect()
    }

    /// Asks which messages count, and expects it to end in `status`.
    pub(super) fn ends(&self, status: &str) -> Question {
        let agreement = self.taken.last().filter(|_| status == "agreed").map(|(accept, hash)| {
            let chain = self.sent.iter().filter(|(_, counts)| *counts).map(|(message, _)| message);
            json!({
                "id": hash,
                "buyer": id(BUYER),
                "seller": id(SELLER),
                "item": accept["item"],
                "terms": accept["terms"],
                "chain": Vec::from_iter(chain),
            })
        });
        let counted: Vec<_> =
            self.sent.iter().map(|(_, counts)| json!({"accepted": counts})).collect();
        let refused = self.sent.iter().position(|(_, counts)| !counts);
        Question {
            method: "negotiate",
            params: json!({"messages": self.messages(), "now": self.now}),
            expect: json!({"messages": counted, "status": status, "agreement": agreement}),
            fault: refused.map(|index| format!("/messages/{index}")),
        }
    }
}

pub(super) fn item(cart: &str) -> Value {
    json!({"action": "shop.example/checkout", "input": {"cart": cart}})
}

pub(super) fn terms(price: u64) -> Value {
    json!({"price": usd(price)})
}
