//! Changes to a request that, by a law, must leave its outcome as it is.

use std::collections::BTreeSet;

use anp_reference::{Bytes, json as strict};
use anp_vectors::generate::{Dice, Request, intrude, items, may_be_refused, respelt};
use fastrand::Rng;
use serde::Deserialize;
use serde_json::{Value, json};

use super::laws::Law;
use super::reference::Reference;

#[derive(Clone, Copy)]
pub(super) struct Disguise {
    pub(super) law: Law,
    seed: u64,
}

impl Disguise {
    pub(super) fn sometimes(rng: &mut Rng) -> Option<Self> {
        let law = rng.choice([Law::Spelling, Law::Spelling, Law::Repeats, Law::Outsiders])?;
        (rng.usize(..6) == 0).then(|| Self { law, seed: rng.u64(..) })
    }

    /// `request` in disguise, if the law has a bearing on it.
    pub(super) fn of(self, request: &Request, reference: &mut Reference) -> Option<Request> {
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
            (Law::Outsiders, "replay") => {
                intrude(&mut params, &reference.answer(request)?["threads"])
            }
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

/// What `law` keeps unchanged in a result.
pub(super) fn outcome(law: Law, result: &Value) -> BTreeSet<String> {
    let line = |of: &Value, members: &[&str]| {
        members.iter().map(|name| of[name].to_string()).collect::<Vec<_>>().join(" ")
    };
    let threads = items(&result["threads"]);
    // Every hash, name and amount may be another.
    if law == Law::Variation {
        let verdicts = items(&result["entries"]).chain(items(&result["calls"]));
        let verdicts = verdicts.map(|it| line(it, &["counted", "accepted"])).collect();
        return threads.map(|it| line(it, &["thread_ref", "state"])).chain([verdicts]).collect();
    }
    let balances =
        items(&result["balances"]).map(|it| line(it, &["holder", "id", "asset", "amount"]));
    threads
        .map(|it| line(it, &["thread_ref", "state", "head"]))
        .chain(balances)
        .chain([line(result, &["verdict", "canonical", "digest", "object_hash"])])
        .collect()
}
