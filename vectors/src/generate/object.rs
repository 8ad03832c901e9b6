//! One Object for `verify`, taken from a story, with its proofs and documents spelt out.

use anp_reference::{Algorithm, Suite};
use serde_json::{Value, json};

use super::cast::{self, OUTSIDER, STRANGER};
use super::stage::{proofs_of, push, with_envelope};
use super::{Dice, Repertoire, items, plot};

pub(super) fn source(dice: &mut Dice<'_>, repertoire: &Repertoire) -> Value {
    let story = plot::source(dice, &plot::with_every_act(repertoire));
    let drafts: Vec<_> = items(&story["steps"]).filter_map(|step| step.get("object")).collect();
    let mut object = with_envelope(dice.among(&drafts).copied().unwrap_or(&Value::Null));
    let mut source = json!({});
    dice.care = 16;

    if dice.one_in(3) {
        let cosigner = cast::did(dice.mostly(OUTSIDER, [STRANGER, cast::PARTIES[0]]));
        let mut signer =
            json!({"did": cosigner, "role": dice.pick(["principal", "oracle", "oracle", "agent"])});
        if dice.one_in(4) {
            signer["authority"] = json!({dice.pick(["mandate", "accreditation"]): super::uuid(9)});
        }
        push(&mut object, "signers", signer);
    }
    // A story that is cut short may have no Object, and then there is no signer.
    if let Some(did) = object.pointer_mut("/signers/0/did").filter(|_| dice.one_in(3)) {
        identify(did, &mut source, dice);
    }
    if dice.slips() {
        object["previous_hash"] = dice.pick([json!("$elsewhere"), json!(foreign_digest())]);
    }
    if dice.slips() {
        object["suite"] = json!(dice.pick(["x-ml-dsa-87", "anp-suite-1"]));
    }

    let suite = Suite::named(object["suite"].as_str().unwrap_or_default());
    let algorithm = suite.map_or(Algorithm::MlDsa65, |suite| suite.algorithms()[0]);
    let algorithm = dice.mostly(algorithm, [Algorithm::MlDsa44, Algorithm::Ed25519]);
    object["proof"] = proofs_of(&object, &Value::Null, algorithm);
    if dice.one_in(8) {
        super::mutation::mutate_a_value(&mut object["proof"], dice);
    }
    if let Some(proofs) = object["proof"].as_array_mut().filter(|_| dice.one_in(5)) {
        let uninvited = json!({"signers": [{"did": cast::did(dice.pick(cast::PARTIES))}]});
        match dice.below(3) {
            0 => proofs.reverse(),
            1 => drop(proofs.pop()),
            _ => proofs.extend(items(&proofs_of(&uninvited, &Value::Null, algorithm)).cloned()),
        }
    }
    source["object"] = object;
    for mishap in ["tampering", "damage"] {
        if dice.one_in(8) {
            source[mishap] = dice.set_aside().into();
        }
    }
    source
}

/// Gives a signer a `did:key`, or a document in one of the shapes that documents come in.
fn identify(did: &mut Value, source: &mut Value, dice: &mut Dice<'_>) {
    let name = cast::named_by(did.as_str().unwrap_or_default());
    if dice.one_in(4) {
        *did = format!("$did-key:{name}").into();
    }
    for _ in 0..dice.mostly(1, [0, 2]) {
        let (member, form) =
            dice.pick([("publicKeyJwk", "jwk"), ("publicKeyMultibase", "multikey")]);
        let key = format!("${form}:{}", dice.pick([name, name, OUTSIDER]));
        let method = json!({"id": "#key-1", "type": "Multikey", member: key});
        let purpose = dice.pick(["assertionMethod", "assertionMethod", "authentication"]);
        let document = match dice.one_in(2) {
            true => json!({"id": did, "verificationMethod": [method], purpose: ["#key-1"]}),
            false => json!({"id": did, purpose: [method]}),
        };
        push(source, "documents", document);
    }
}

fn foreign_digest() -> String {
    anp_reference::HashAlgorithm::Sha384.digest("elsewhere").to_string()
}
