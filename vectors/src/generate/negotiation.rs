//! Haggling over a price, by the second draft: a transcript to check, or one to answer.

use serde_json::{Value, json};

use super::tokens::{START, hash, key_id, order, price, token};
use super::{Dice, Name};

const PARTIES: [Name; 2] = ["buyer", "seller"];
/// How long a message usually lasts, in seconds.
const LIFETIME: u64 = 60;

/// A method and its params.
pub(super) fn question(dice: &mut Dice<'_>) -> (&'static str, Value) {
    let is_to_answer = dice.one_in(2);
    // Only a valid transcript can be answered.
    dice.care = if is_to_answer { 400 } else { dice.pick([40, 15, 200]) };
    let mut haggling = Haggling::default();
    for round in 0..dice.below(6) {
        haggling.send(if round == 0 { "offer" } else { "counter" }, dice);
    }
    for _ in 0..if is_to_answer { dice.pick([0, 0, 0, 1]) } else { dice.pick([1, 1, 2, 0]) } {
        haggling.send(dice.pick(["accept", "accept", "accept", "reject"]), dice);
    }

    dice.care = 12;
    let mut params = json!({
        "messages": haggling.messages,
        "now": haggling.clock + dice.mostly(0, [LIFETIME - 1, LIFETIME, 600]),
        "assent": dice.pick(["single", "single", "confirmed"]),
    });
    if dice.one_in(3) {
        let cap = dice.pick([9000, haggling.amount, haggling.amount.saturating_sub(1)]);
        let expires = dice.mostly(START + 9000, [haggling.clock, haggling.clock + 1]);
        params["mandate"] = json!({"cap": price(cap, dice), "expires": expires});
    }
    if is_to_answer {
        params["limits"] = limits(PARTIES[haggling.messages.len() % 2], dice);
        return ("respond", params);
    }
    if dice.one_in(2) {
        let agreement = dice.mostly(haggling.last_hash, [hash("another deal")]);
        params["order"] = order(PARTIES, &agreement, haggling.amount, dice).into();
    }
    ("negotiate", params)
}

fn limits(role: Name, dice: &mut Dice<'_>) -> Value {
    let (opening, walk_away) = match role {
        "buyer" => (4000, dice.pick([5000, 4800, 4001, 3999])),
        _ => (6000, dice.pick([4500, 4800, 5999, 6001])),
    };
    let mut limits = json!({
        "role": role,
        "opening": opening,
        "walk_away": walk_away,
        "currency": dice.mostly("USD", ["EUR"]),
        "share_bps": dice.pick([5000, 3333, 1, 10_000]),
        "max_rounds": dice.pick([5, 3, 2, 1]),
    });
    match dice.below(6) {
        3 => limits["ask_above"] = dice.pick([4400, 4000, 4800]).into(),
        4 => limits["terms"] = json!({"delivery": "express"}),
        5 => limits["open_terms"] = json!(["delivery"]),
        _ => {}
    }
    limits
}

#[derive(Default)]
struct Haggling {
    messages: Vec<Value>,
    last_hash: String,
    /// Those of the latest proposal.
    terms: Value,
    amount: u64,
    clock: u64,
}

impl Haggling {
    fn send(&mut self, kind: &str, dice: &mut Dice<'_>) {
        let turn = self.messages.len();
        let (from, to) = (PARTIES[turn % 2], PARTIES[(turn + 1) % 2]);
        if matches!(kind, "offer" | "counter") || dice.slips() {
            self.amount = dice.pick([[4000, 4401, 4800], [6000, 5001, 4800]][turn % 2]);
            self.terms = json!({"price": price(self.amount, dice)});
            if dice.one_in(8) {
                self.terms["delivery"] = dice.pick(["express", "post"]).into();
            }
        }
        self.clock = self.clock.max(START) + dice.mostly(1, [LIFETIME - 1, LIFETIME]);
        let from = dice.mostly(from, [to, "outsider"]);
        let mut payload = json!({
            "type": dice.mostly(kind, ["offer", "counter"]),
            "id": format!("o{}", dice.mostly(turn, [0])),
            "from": key_id(from),
            "to": key_id(to),
            "item": {"action": "checkout", "input": {"cart": dice.mostly(7, [8])}},
            "terms": self.terms,
            "expires": self.clock + dice.mostly(LIFETIME, [0, 1]),
        });
        if let Some(latest) = turn.checked_sub(1) {
            payload["in_reply_to"] = format!("o{}", dice.mostly(latest, [0])).into();
            payload["prev"] = self.last_hash.as_str().into();
        }
        let token = token(from, "negotiation/0.1", payload, dice);
        self.last_hash = hash(&token);
        self.messages.push(json!({"token": token, "at": self.clock}));
    }
}
