//! The second draft's keys and tokens, written from the manual.

use anp_reference::{Algorithm, json as strict};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{Dice, Name, mutation};
use crate::cast;

/// When everything begins, in Unix seconds.
pub(super) const START: u64 = 1_780_304_400;

pub(super) fn key_id(name: Name) -> String {
    let key = cast::key(name, Algorithm::Ed25519);
    format!("ed25519:{}", BASE64.encode(key.public_key().to_bytes()))
}

pub(super) fn hash(text: &str) -> String {
    format!("sha256:{}", hex::encode(Sha256::digest(text)))
}

pub(super) fn price(amount: u64, dice: &mut Dice<'_>) -> Value {
    json!({"amount": amount, "currency": dice.mostly("USD", ["EUR", "usd"])})
}

/// `payload` as a token, unless its content, its spelling, its key or its context slips.
pub(super) fn token(by: Name, context: &str, mut payload: Value, dice: &mut Dice<'_>) -> String {
    if dice.slips() {
        mutation::mutate_a_value(&mut payload, dice);
    }
    let (mut by, mut context, mut text) = (by, context, strict::canonical(&payload));
    let mut padding = "";
    if dice.slips() {
        match dice.below(4) {
            0 => by = "forger",
            1 => context = dice.pick(["attestation/0.1", "order/0.1", ""]),
            2 => text = format!("{payload:#}"),
            _ => padding = dice.pick(["==", ".", "\n"]),
        }
    }
    let signature = cast::sign(by, Algorithm::Ed25519, format!("{context}\0{text}").as_bytes());
    format!("{}.{}{padding}", BASE64.encode(text), BASE64.encode(signature))
}

pub(super) fn order(
    [payer, payee]: [Name; 2],
    agreement: &str,
    amount: u64,
    dice: &mut Dice<'_>,
) -> String {
    let payload = json!({
        "from": key_id(payer),
        "to": key_id(dice.mostly(payee, [payer, "outsider"])),
        "agreement": agreement,
        "price": price(dice.mostly(amount, [amount + 1, amount.saturating_sub(1)]), dice),
        "expires": START + dice.mostly(600, [0, 60]),
    });
    token(payer, "order/0.1", payload, dice)
}
