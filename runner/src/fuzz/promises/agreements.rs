//! What is promised about being bound.

use std::collections::{BTreeSet, HashMap};

use anp_reference::{Suite, json as strict};
use anp_vectors::generate::{Request, items};
use serde_json::Value;

use super::payouts;
use crate::fuzz::laws::{Breach, Law};
use crate::terminal::clipped;

const EXECUTED_OR_LATER: [&str; 7] =
    ["EXECUTED", "ASSERTED", "CHALLENGED", "RULED", "APPEALED", "FINALIZED", "SETTLED"];

/// An Object on the ledger.
struct Anchored<'a> {
    hash: &'a Value,
    object: &'a Value,
    /// By the result's own word.
    counted: bool,
}

impl Anchored<'_> {
    fn is(&self, types: &[&str]) -> bool {
        types.iter().any(|name| self.object["type"] == *name)
    }
}

pub(super) fn breaches(request: &Request, result: &Value) -> Vec<Breach> {
    let hashed = |text: anp_reference::Bytes| {
        let object = strict::parse(text.as_ref()).ok()?;
        let suite = Suite::named(object["suite"].as_str()?).ok()?;
        Some((suite.hash().digest(strict::canonical(&object)).to_string(), object))
    };
    let objects: HashMap<_, _> = request.texts().filter_map(hashed).collect();

    let mut breaches = Vec::new();
    for report in items(&result["threads"]) {
        let mut thread = Vec::new();
        for (index, entry) in items(&request.params["ledger"]).enumerate() {
            let hash = &entry["anchor"]["object_hash"];
            if let Some(object) = hash.as_str().and_then(|hash| objects.get(hash))
                && object["thread_ref"] == report["thread_ref"]
            {
                thread.push(Anchored {
                    hash,
                    object,
                    counted: result["entries"][index]["counted"] == true,
                });
            }
        }
        let found = [
            (Law::Assent, bound_without_assent(&thread, report)),
            (Law::Exit, left_one_sidedly(&thread, report)),
            (Law::Funded, executed_unfunded(&thread, report, request, result)),
            (Law::OneAppeal, appealed_twice(&thread)),
        ];
        breaches.extend(
            found
                .into_iter()
                .filter_map(|(law, evidence)| Some(Breach { law, evidence: evidence? })),
        );
    }
    breaches
}

fn proposals<'t, 'a>(thread: &'t [Anchored<'a>]) -> impl Iterator<Item = &'t Anchored<'a>> {
    thread.iter().filter(|it| it.is(&["offer", "counter_offer", "memorandum", "amend"]))
}

fn is_executed(report: &Value) -> bool {
    EXECUTED_OR_LATER.iter().any(|state| report["state"] == *state)
}

/// A party of `proposal` for whom none of these Objects can speak. An Agent is taken to speak for
/// anyone who is missing.
fn missing_party<'a>(proposal: &Anchored<'a>, signed: &[&Anchored<'_>]) -> Option<&'a str> {
    let signers = || signed.iter().flat_map(|it| items(&it.object["signers"]));
    let agents = signers().filter(|signer| signer["authority"].get("mandate").is_some());
    let agents = BTreeSet::from_iter(agents.map(|agent| agent["did"].as_str()));
    let parties = items(&proposal.object["body"]["terms"]["parties"]);
    let mut missing = parties.filter(|party| signers().all(|signer| signer["did"] != **party));
    missing.nth(agents.len())?.as_str()
}

/// To sign terms is to assent to them, as §7.2 can be read.
fn bound_without_assent(thread: &[Anchored<'_>], report: &Value) -> Option<String> {
    if report["binding"] != true && report["state"] != "ACCEPTED" && !is_executed(report) {
        return None;
    }
    let names_its_terms = proposals(thread).any(|it| *it.hash == report["terms"]);
    let mut missing = None;
    for proposal in proposals(thread).filter(|it| !names_its_terms || *it.hash == report["terms"]) {
        let accepts =
            thread.iter().filter(|it| it.object["body"]["accepts_hash"] == *proposal.hash);
        missing = Some(missing_party(proposal, &Vec::from_iter(accepts.chain([proposal])))?);
    }
    Some(format!("it binds {}, who neither signed nor accepted the terms", clipped(missing?, 80)))
}

fn left_one_sidedly(thread: &[Anchored<'_>], report: &Value) -> Option<String> {
    let is_by_all = |rescind: &Anchored<'_>| {
        proposals(thread).any(|proposal| missing_party(proposal, &[rescind]).is_none())
    };
    let mut rescinds = thread.iter().filter(|it| it.is(&["rescind"])).peekable();
    let is_one_sided =
        report["state"] == "RESCINDED" && rescinds.peek().is_some() && !rescinds.any(is_by_all);
    is_one_sided
        .then(|| "the Thread is RESCINDED, and no rescind has every party's signature".into())
}

fn executed_unfunded(
    thread: &[Anchored<'_>],
    report: &Value,
    request: &Request,
    result: &Value,
) -> Option<String> {
    let has_escrow = |it: &Anchored<'_>| it.object["body"]["terms"]["escrow"]["required"] == true;
    let needs_funds = is_executed(report)
        && proposals(thread).next().is_some()
        && proposals(thread).all(has_escrow);
    let mut executes = thread.iter().filter(|it| it.is(&["execute"]));
    let is_funded =
        executes.any(|it| payouts::may_be_funded(&it.object["body"]["escrow_id"], request, result));
    (needs_funds && !is_funded)
        .then(|| "the Thread is executed, and no escrow that an execute names is funded".into())
}

fn appealed_twice(thread: &[Anchored<'_>]) -> Option<String> {
    let counted = |name| thread.iter().filter(|it| it.counted && it.is(&[name])).count();
    (counted("appeal") > counted("dispute").max(1))
        .then(|| "more appeals count than disputes".into())
}
