//! One Object for `verify`, taken from a story, with its proofs and documents spelt out.
//!
//! Until it is signed, a proof's value is `$NAME`, which says whose key makes it.

use std::collections::{BTreeMap, BTreeSet};

use anp_reference::{Algorithm, Capability, HashAlgorithm, ObjectType, Suite, json as strict};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Dice, Repertoire, items, mutation, plot, push, text};
use crate::exchange::ADAPTER_DID;
use crate::{Scenario, cast};

/// No document is handed in for it.
const STRANGER: &str = "stranger";

pub(super) fn source(dice: &mut Dice<'_>, repertoire: &Repertoire) -> Value {
    let mut object = from_a_story(dice, repertoire).unwrap_or_else(|| {
        let mut object = cast::envelope(Suite::DEFAULT_ID, ObjectType::Terminate, json!({}));
        object["signers"] = json!([{"did": cast::BUYER, "role": "principal"}]);
        object
    });
    object["proof"] = proofs(&object, algorithm_of(&object));
    json!({"object": object})
}

/// The Object of `source`, with something else about its signers, its proofs or its text.
pub(super) fn sequel(source: &Value, dice: &mut Dice<'_>) -> Value {
    let (mut object, mut source) = (source["object"].clone(), json!({}));
    dice.care = 24;

    if dice.one_in(4) {
        object["body"]["notes"] = text::firm_value(dice);
    }

    if dice.one_in(5) {
        let cosigner =
            cast::did(dice.pick(["outsider", "outsider", "outsider", STRANGER, "buyer"]));
        let mut signer =
            json!({"did": cosigner, "role": dice.pick(["principal", "oracle", "oracle", "agent"])});
        if dice.one_in(4) {
            signer["authority"] = json!({dice.pick(["mandate", "accreditation"]): cast::uuid(9)});
        }
        push(&mut object, "signers", signer);
    }
    if dice.slips() {
        let hash = dice.pick([HashAlgorithm::Sha3_384, HashAlgorithm::Sha384]);
        object["previous_hash"] = json!(hash.digest("elsewhere"));
    }
    if dice.slips() {
        object["suite"] = json!(dice.pick(["x-ml-dsa-87", "anp-suite-1"]));
    }

    let algorithm = dice.mostly(algorithm_of(&object), [Algorithm::MlDsa44, Algorithm::Ed25519]);
    object["proof"] = proofs(&object, algorithm);
    if dice.one_in(4) {
        identify(&mut object, &mut source, dice);
    }
    if dice.slips() {
        mutation::mutate_a_value(&mut object["proof"], dice);
    }
    if let Some(proofs) =
        object["proof"].as_array_mut().filter(|all| dice.one_in(if all.len() > 1 { 3 } else { 12 }))
    {
        match (dice.below(4), &mut proofs[..]) {
            (0, _) => proofs.reverse(),
            (1, _) => drop(proofs.pop()),
            (2, [first @ Value::Object(_), .., last]) => first["value"] = last["value"].clone(),
            _ => proofs.push(proof(&cast::did(dice.pick(["buyer", "seller"])), algorithm)),
        }
    }
    let proofs = object.as_object_mut().and_then(|members| members.remove("proof"));
    match dice.below(3) {
        0 => {}
        1 => mutation::mutate_a_value(&mut object, dice),
        _ => mutation::misspell(&mut object, dice).unwrap_or_default(),
    }
    object["proof"] = proofs.unwrap_or_default();
    source["object"] = object;
    for mishap in ["tampering", "damage"] {
        if dice.one_in(12) {
            source[mishap] = dice.set_aside().into();
        }
    }
    source
}

/// An Object for the adapter to sign, perhaps beside others.
pub(super) fn to_sign(dice: &mut Dice<'_>, repertoire: &Repertoire) -> Value {
    let mut suites = Vec::from(plot::SUITES);
    suites.retain(|suite| repertoire.suites.contains(*suite));
    let suite = dice.among(&suites).copied().unwrap_or(Suite::DEFAULT_ID);
    // Named so that no adapter is likely to sign as the same DID.
    let mut dids = Vec::from_iter(
        (1..=dice.pick([0, 0, 1, 2])).map(|it| cast::did(&format!("anp-conform-cosigner-{it}"))),
    );
    dids.insert(dice.below(dids.len() + 1), ADAPTER_DID.into());

    dice.care = 200;
    let body = json!({"terms": {"parties": dids}, "notes": text::firm_value(dice)});
    let mut object =
        cast::envelope(suite, dice.pick([ObjectType::Offer, ObjectType::Memorandum]), body);
    object["signers"] = dids.iter().map(|did| json!({"did": did, "role": "principal"})).collect();
    json!({"object": object})
}

/// `verify` takes Objects of any type, so the story may use every capability.
fn from_a_story(dice: &mut Dice<'_>, repertoire: &Repertoire) -> Option<Value> {
    let capabilities = Capability::ALL.iter().copied().collect();
    let story = plot::history(dice, &Repertoire { capabilities, ..repertoire.clone() });
    let history = Scenario::deserialize(story).ok()?.rehearse().ok()?;
    let text = dice.among(history["objects"].as_array()?)?["text"].as_str()?;
    strict::parse(text.as_bytes()).ok()
}

/// Gives the first signer a `did:key`, or a document in one of the shapes that documents come in.
fn identify(object: &mut Value, source: &mut Value, dice: &mut Dice<'_>) {
    if items(&object["proof"]).len() == 0 {
        return;
    }
    let mut did = object["signers"][0]["did"].as_str().unwrap_or_default().to_owned();
    let (name, algorithm) = (cast::name_in(&did).to_owned(), algorithm_of(object));
    if dice.one_in(3) {
        did = format!("did:key:{}", cast::multikey(&name, algorithm));
        (object["signers"][0]["did"], object["proof"][0]["did"]) = (json!(did), json!(did));
    }
    for _ in 0..dice.mostly(1, [0, 2]) {
        let owner = dice.pick([&*name, &name, "outsider"]);
        let mut method = json!({"id": "#key-1", "type": "Multikey"});
        match dice.one_in(2) {
            true => method["publicKeyJwk"] = cast::key(owner, algorithm).public_key().to_jwk(),
            false => method["publicKeyMultibase"] = cast::multikey(owner, algorithm).into(),
        }
        if dice.one_in(4) {
            let end = dice.pick(["2026-06-01T09:00:00Z", "2026-06-01T09:00:01Z", "2026-06-01"]);
            method[dice.pick(["revoked", "expires"])] = end.into();
        }
        if dice.one_in(6) {
            method["publicKeyJwk"] = cast::key(owner, algorithm).public_key().to_jwk();
            method["publicKeyJwk"][dice.pick(["kid", "d", "priv", "alg"])] = "AA".into();
        }
        let purpose =
            dice.pick(["assertionMethod", "assertionMethod", "assertionMethod", "authentication"]);
        let holder =
            dice.pick(["verificationMethod", "keyAgreement", "capabilityDelegation", "service"]);
        let document = match dice.below(4) {
            0 => json!({"id": did, purpose: [method]}),
            1 => json!({"id": did, purpose: method}),
            2 => json!({"id": did, "verificationMethod": [method], purpose: ["#key-0", "#key-1"]}),
            _ => json!({"id": did, holder: [method], purpose: [format!("{did}#key-1")]}),
        };
        push(source, "documents", document);
    }
}

/// The Object of `source` with its proofs, which are its signers' if it lists none, and a document
/// for each of them that has none. In a rehearsal nothing is truly signed.
pub(super) fn signed(source: &Value, is_rehearsal: bool) -> Option<(Value, Vec<Value>)> {
    let mut object = source["object"].clone();
    let given = object.as_object_mut()?.remove("proof");
    let mut proofs = given.unwrap_or_else(|| proofs(&object, algorithm_of(&object)));
    let (form, mut keys_used) = (strict::canonical(&object), BTreeMap::<_, BTreeSet<_>>::new());
    for proof in proofs.as_array_mut().into_iter().flatten() {
        let Some(key) = proof["value"].as_str().and_then(|it| it.strip_prefix('$')) else {
            continue;
        };
        let algorithm = Algorithm::deserialize(&proof["alg"]).unwrap_or(algorithm_of(&object));
        let mut signature = vec![0];
        if !is_rehearsal {
            signature = cast::sign(key, algorithm, form.as_bytes());
            let did = proof["did"].as_str().unwrap_or_default();
            keys_used.entry(did.to_owned()).or_default().insert(algorithm);
        }
        proof["value"] = BASE64_URL_SAFE_NO_PAD.encode(signature).into();
    }
    object["proof"] = proofs;

    let mut documents = Vec::from_iter(items(&source["documents"]).cloned());
    for (did, algorithms) in keys_used {
        let name = cast::name_in(&did);
        if name != STRANGER && documents.iter().all(|document| document["id"] != did) {
            documents.extend(cast::document(name, name, &algorithms).ok());
        }
    }
    Some((object, documents))
}

fn algorithm_of(object: &Value) -> Algorithm {
    let suite = Suite::named(object["suite"].as_str().unwrap_or_default());
    suite.map_or(Algorithm::MlDsa65, |suite| suite.algorithms()[0])
}

fn proofs(object: &Value, algorithm: Algorithm) -> Value {
    let dids = items(&object["signers"]).filter_map(|signer| signer["did"].as_str());
    dids.map(|did| proof(did, algorithm)).collect()
}

fn proof(did: &str, algorithm: Algorithm) -> Value {
    json!({"did": did, "alg": algorithm, "value": format!("${}", cast::name_in(did))})
}
