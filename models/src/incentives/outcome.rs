//! What a leaf came to, read from its ledger and its balances.

use std::collections::HashMap;

use anp_reference::{Holder, Replay, Time};
use serde_json::Value;

use super::moves::{ACTORS, ARBITER, START};
use super::solver::Both;

/// Why a leaf cannot be played.
pub(super) type Unplayable = String;

/// Where the money went.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Outcome {
    pub(super) parties: Both<Account>,
    pub(super) arbiter: Account,
    /// When the last money moved.
    pub(super) hours: u64,
    pub(super) left_in_escrow: u128,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Account {
    /// Each amount, and its hour.
    pub(super) deposits: Vec<(u128, u64)>,
    pub(super) paid: u128,
    /// Its ledger entries that had any effect.
    pub(super) acts: u128,
}

pub(super) fn read(history: &Value, replay: &Replay) -> Result<Outcome, Unplayable> {
    let start: Time = START.parse().map_err(|_| "the start is no time")?;
    let (mut accounts, mut hours) = (HashMap::<&str, Account>::new(), 0);
    for (entry, report) in history["ledger"].as_array().into_iter().flatten().zip(&replay.entries) {
        let (anchor, call) = (&entry["anchor"], &entry["call"]);
        if !report.counted && report.accepted != Some(true) {
            // Only a payout is tried at a venture. Any other move that fails would make the game a fiction.
            let kind = anchor["object_type"].as_str().filter(|kind| *kind != "enforce");
            if let (Some(kind), Some(refusal)) = (kind, &report.refusal) {
                return Err(format!("the reference does not count its {kind}: {refusal}"));
            }
            continue;
        }
        let time = anchor["timestamp"].as_str().or(call["timestamp"].as_str());
        let elapsed = time.and_then(|it| it.parse().ok()).unwrap_or(start) - start;
        hours = elapsed.whole_seconds() / 3600;
        let signer = anchor["anchored_by"].as_str().and_then(|did| did.rsplit(':').next());
        let account = accounts.entry(call["sender"].as_str().or(signer).unwrap_or("")).or_default();
        account.acts += 1;
        if call["method"] == "escrow.fund" || call["method"] == "bond.post" {
            let amount = call["amount"].as_str().and_then(|it| it.parse().ok());
            account.deposits.push((amount.ok_or("a deposit has no amount")?, hours));
        }
    }

    let mut left_in_escrow = 0;
    for balance in &replay.balances {
        match balance.holder {
            Holder::Account => accounts.entry(&balance.id).or_default().paid = balance.amount,
            Holder::Escrow => left_in_escrow = balance.amount,
            _ => {}
        }
    }
    let account = |name| accounts.get(name).cloned().unwrap_or_default();
    Ok(Outcome {
        parties: Both::from_fn(|side| account(ACTORS[side])),
        arbiter: account(ARBITER),
        hours,
        left_in_escrow,
    })
}
