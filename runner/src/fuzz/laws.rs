//! Laws that an adapter's answers must keep among themselves, whatever the reference says.

use std::collections::BTreeSet;

use anp_reference::{Bytes, json as strict};
use anp_vectors::generate::{Dice, Request, intrude, items, may_be_refused, respelt};
use fastrand::Rng;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Law {
    Spelling,
    Repeats,
    Outsiders,
    Conservation,
}

impl Law {
    /// Its id, the section that it follows from, and what it says.
    pub(super) fn citation(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Spelling => {
                ("law/spelling", "6.3", "Order, escapes and white space change nothing.")
            }
            Self::Repeats => ("law/repeats", "6.1", "An anchor that is repeated changes nothing."),
            Self::Outsiders => ("law/outsiders", "6.1", "An outsider's anchor changes nothing."),
            Self::Conservation => {
                ("law/conservation", "10.1", "The balances add up to what was deposited.")
            }
        }
    }
}

/// A change to a request that, by its law, must leave the outcome as it is.
#[derive(Clone, Copy)]
pub(super) struct Disguise {
    pub(super) law: Law,
    seed: u64,
}

impl Disguise {
    /// One for every third run, since it costs a second request.
    pub(super) fn sometimes(rng: &mut Rng) -> Option<Self> {
        let law = rng.choice([Law::Spelling, Law::Spelling, Law::Repeats, Law::Outsiders])?;
        (rng.usize(..3) == 0).then(|| Self { law, seed: rng.u64(..) })
    }

    /// `request` in disguise, if the law has a bearing on it. `result` is the adapter's for it.
    pub(super) fn of(self, request: &Request, result: &Value) -> Option<Request> {
        let (rng, mut params) = (&mut Rng::with_seed(self.seed), request.params.clone());
        match (self.law, request.method) {
            (Law::Spelling, "replay") => {
                let objects = params["objects"].as_array_mut()?;
                objects.iter_mut().for_each(|object| _ = respell(object, rng));
                rng.shuffle(objects);
            }
            (Law::Spelling, "verify") => respell(&mut params["object"], rng)?,
            (Law::Spelling, "canonicalize" | "digest") => respell(&mut params["input"], rng)?,
            // At once, since an anchor that did not count may count later.
            (Law::Repeats, "replay") => {
                let again =
                    |entry: &Value| entry.get("anchor").map(|anchor| json!({"anchor": anchor}));
                let ledger =
                    items(&params["ledger"]).flat_map(|entry| [Some(entry.clone()), again(entry)]);
                params["ledger"] = ledger.flatten().collect();
            }
            (Law::Outsiders, "replay") => intrude(&mut params, &result["threads"]),
            _ => return None,
        }
        Some(Request { method: request.method, params })
    }
}

fn respell(text: &mut Value, rng: &mut Rng) -> Option<()> {
    let bytes = Bytes::deserialize(&*text).ok().filter(|bytes| !may_be_refused(bytes.as_ref()))?;
    let mut entropy = [0; 512];
    rng.fill(&mut entropy);
    *text =
        json!({"text": respelt(&strict::parse(bytes.as_ref()).ok()?, &mut Dice::new(&entropy))});
    Some(())
}

/// What no disguise may change in a result.
pub(super) fn outcome(result: &Value) -> BTreeSet<String> {
    let line = |of: &Value, members: &[&str]| {
        members.iter().map(|name| of[name].to_string()).collect::<Vec<_>>().join(" ")
    };
    let threads = items(&result["threads"]).map(|it| line(it, &["thread_ref", "state", "head"]));
    let balances =
        items(&result["balances"]).map(|it| line(it, &["holder", "id", "asset", "amount"]));
    threads
        .chain(balances)
        .chain([line(result, &["verdict", "canonical", "digest", "object_hash"])])
        .collect()
}
