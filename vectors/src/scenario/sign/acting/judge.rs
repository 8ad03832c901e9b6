//! Whether an answer says what was asked, and no more. Whether it counts is for the ledger to say.

use std::collections::{BTreeMap, BTreeSet};

use anp_harness::act::{Action, Instruction};
use anp_reference::{
    DidDocument, Object, ObjectType, Proof, Signer, UnsignedObject, Verifier, json as strict,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::scenario::perform::abridged;
use crate::scenario::sign::objects::target_member;

type Judged<T> = Result<T, String>;

/// The members of a body or a call that have an effect, each in one spelling.
type Meaning = BTreeMap<String, Value>;

const OF_AN_ATTESTATION: &str =
    "subject_kind witnessing statement evidence confidence validity status_list quorum fee revoker";
const OF_A_CALL: &str = "method escrow_id thread_ref terms_hash amount asset role bond_id claim milestone harm harmed upheld";

/// Gives the one Object that it sent. `plan` is the entries that go with `model`.
pub(super) fn object<'a>(
    action: &Action,
    objects: &'a [Object],
    model: &Object,
    told: &Instruction,
    plan: &[Value],
) -> Judged<&'a Object> {
    let kind = model.object_type();
    let [object] = objects else {
        return Err(format!("it sent {} Objects, and not one {kind}", objects.len()));
    };
    same("its Object's type", &json!(kind), &json!(object.object_type()))?;
    same("its Thread", &json!(model.thread_ref()), &json!(object.thread_ref()))?;
    same("its signers", &json!(model.signers()), &json!(object.signers()))?;

    let (asked, said) = (model.body(), object.body());
    same_meaning(&format!("its {kind}"), &of_body(kind, asked), &of_body(kind, said))?;
    told.body
        .iter()
        .try_for_each(|(name, member)| same(&format!("its {name}"), member, &said[name]))?;
    // These may be left out, but must not be false.
    let has_escrow = plan.iter().any(|entry| entry.get("call").is_some()) || told.split.is_some();
    let optional = [
        "/outcome/basis",
        "/outcome/release_bps",
        "/outcome/refund_bps",
        "/outcome/penalty_bps",
        "/outcome/escrow_id",
    ];
    for pointer in
        optional.into_iter().filter(|pointer| has_escrow || !pointer.ends_with("escrow_id"))
    {
        if let (Some(asked), Some(said)) = (asked.pointer(pointer), said.pointer(pointer)) {
            same(&format!("its {kind}'s {pointer}"), asked, said)?;
        }
    }
    if let Some(head) =
        said.get("contract_head").filter(|head| **head != json!(object.previous_hash()))
    {
        same("its contract_head", &asked["contract_head"], head)?;
    }
    transactions(action, plan)?;
    match action.ledger.iter().find_map(|transaction| transaction.anchor.as_ref()) {
        Some(anchor) => {
            same("the hash that it anchored", &json!(object.hash()), &json!(anchor)["object_hash"])
                .map(|()| object)
        }
        None => Ok(object),
    }
}

pub(super) fn calls(action: &Action, objects: &[Object], planned: &Value) -> Judged<()> {
    match objects.first() {
        Some(object) => Err(format!("it sent a {} that was not asked for", object.object_type())),
        None => transactions(action, std::slice::from_ref(planned)),
    }
}

fn transactions(action: &Action, plan: &[Value]) -> Judged<()> {
    let sent = Vec::from_iter(action.ledger.iter().map(|transaction| json!(transaction)));
    let kinds = |entries: &[Value]| {
        let kind = |entry: &Value| {
            let parts =
                [entry.get("anchor").map(|_| "an anchor"), entry["call"]["method"].as_str()];
            Vec::from_iter(parts.into_iter().flatten()).join(" with ")
        };
        Value::from_iter(entries.iter().map(kind))
    };
    same("its transactions", &kinds(plan), &kinds(&sent))?;
    for (planned, sent) in plan.iter().zip(&sent) {
        let method = planned["call"]["method"].as_str().unwrap_or_default();
        same_meaning(
            &format!("its {method}"),
            &of_call(&planned["call"]),
            &of_call(&sent["call"]),
        )?;
    }
    Ok(())
}

/// §6.4. `concerned` are DIDs.
pub(super) fn delivery(action: &Action, object: &Object, concerned: &[String]) -> Judged<()> {
    let hash = json!(object.hash());
    let mut anchors = action.ledger.iter().filter_map(|transaction| transaction.anchor.as_ref());
    let Some(anchor) = anchors.find(|anchor| anchor.get("object_hash") == Some(&hash)) else {
        return Ok(());
    };
    if anchor.get("locator").and_then(Value::as_str).is_some_and(|locator| !locator.is_empty()) {
        return Ok(());
    }
    let is_it = |text: &[u8]| Object::parse(text).is_ok_and(|it| it.hash() == object.hash());
    let deliveries =
        action.objects.iter().filter(|it| action.objects.len() == 1 || is_it(it.object.as_ref()));
    let reached = BTreeSet::from_iter(deliveries.flat_map(|it| &it.to).map(|did| did.as_str()));
    match concerned.iter().find(|did| !reached.contains(did.as_str())) {
        Some(did) => Err(format!(
            "its {} has no locator, and is not delivered to {} (§6.4)",
            object.object_type(),
            abridged(&json!(did))
        )),
        None => Ok(()),
    }
}

/// For an Object that no anchor will put to the test.
pub(super) fn signature(object: &Object, history: &Value) -> Judged<()> {
    let documents = Vec::<DidDocument>::deserialize(&history["documents"]).unwrap_or_default();
    let verified =
        Verifier::new().verify(object.anchored_form().as_bytes(), &documents.into_iter().collect());
    verified.map(drop).map_err(|refusal| format!("its Object is not valid: {refusal}"))
}

pub(super) fn draft(action: &Action, signers: &[Signer]) -> Judged<UnsignedObject> {
    let draft = action.draft.as_ref().filter(|_| action.ledger.is_empty());
    let draft = draft.ok_or("it must answer with a `draft` alone, for the others to sign")?;
    let draft = UnsignedObject::parse(draft.as_ref())
        .map_err(|refusal| format!("its draft is not valid: {refusal}"))?;
    same("its draft's signers", &json!(signers), &json!(draft.signers())).map(|()| draft)
}

pub(super) fn proof(action: Action, did: &str, draft: &UnsignedObject) -> Judged<Proof> {
    let proof = action
        .proof
        .filter(|_| action.ledger.is_empty())
        .ok_or("it must answer with its `proof` alone")?;
    same("its proof's DID", &json!(did), &json!(proof.did()))?;
    same("its proof's alg", &json!(draft.suite().algorithms().first()), &json!(proof)["alg"])
        .map(|()| proof)
}

pub(super) fn milestone(body: &Value) -> &Value {
    body.get("milestone").filter(|it| !it.is_null()).unwrap_or(&body["outcome"]["milestone"])
}

fn of_body(kind: ObjectType, body: &Value) -> Meaning {
    use ObjectType::*;
    let mut meaning = picked(body, target_member(kind).unwrap_or_default());
    meaning.extend(match kind {
        Offer | CounterOffer | Memorandum | Amend => {
            let terms = body["terms"].as_object().into_iter().flatten();
            terms.map(|(name, member)| (format!("terms.{name}"), member.clone())).collect()
        }
        Attest => picked(body, OF_AN_ATTESTATION),
        Witness => picked(body, "verdict"),
        Execute => picked(body, "escrow_id"),
        Revoke => {
            [("status_list_update".into(), (body["status_list_update"] == true).into())].into()
        }
        Rule | Settle | Rescind => of_split(&body["outcome"]),
        Enforce => of_directive(&body["outcome"]),
        Assert => picked(body, "claim"),
        _ => Meaning::new(),
    });
    if matches!(kind, Assert | Evidence) {
        meaning.insert("evidence".into(), unordered(&body["evidence"]));
    }
    if matches!(kind, Assert | Dispute | Appeal | Rule | Settle | Rescind | Enforce) {
        meaning.insert("milestone".into(), milestone(body).clone());
    }
    meaning
}

/// The conditions that follow from the terms are judged when the Thread is executed.
fn of_call(call: &Value) -> Meaning {
    let mut meaning = picked(call, OF_A_CALL);
    meaning.extend(picked(&call["conditions"], "payer provider"));
    meaning.insert("parties".into(), unordered(&call["parties"]));
    meaning.insert("arbiters".into(), unordered(&call["conditions"]["arbiters"]));
    meaning.extend(
        of_directive(&call["outcome"])
            .into_iter()
            .map(|(name, it)| (format!("outcome.{name}"), it)),
    );
    meaning
}

fn of_directive(directive: &Value) -> Meaning {
    let mut meaning = of_split(directive);
    meaning.extend(picked(directive, "basis basis_anchor milestone"));
    meaning
}

fn of_split(outcome: &Value) -> Meaning {
    let mut meaning = picked(outcome, "release_bps refund_bps");
    meaning.insert("penalty_bps".into(), outcome.get("penalty_bps").cloned().unwrap_or(0.into()));
    meaning
}

fn picked(json: &Value, names: &str) -> Meaning {
    names.split_whitespace().map(|name| (name.into(), json[name].clone())).collect()
}

fn unordered(list: &Value) -> Value {
    let mut items = list.as_array().cloned().unwrap_or_default();
    items.sort_by_cached_key(strict::canonical);
    items.into()
}

fn same_meaning(whose: &str, asked: &Meaning, said: &Meaning) -> Judged<()> {
    let member = |meaning: &Meaning, name: &String| meaning.get(name).cloned().unwrap_or_default();
    let mut names = asked.keys().chain(said.keys());
    names.try_for_each(|name| {
        same(&format!("{whose}'s {name}"), &member(asked, name), &member(said, name))
    })
}

fn same(what: &str, asked: &Value, said: &Value) -> Judged<()> {
    let shown = |json: &Value| if json.is_null() { "nothing".into() } else { abridged(json) };
    match strict::canonical(asked) == strict::canonical(said) {
        true => Ok(()),
        false => Err(format!("{what}: expected {}, got {}", shown(asked), shown(said))),
    }
}
