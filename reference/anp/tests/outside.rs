//! Agreement with public test data that others made. It is not part of the repository: point
//! `ANP_OUTSIDE_DATA` at it and pass `--ignored`. `docs/project/testing.md` lists the sets.

#![expect(
    clippy::unwrap_used,
    clippy::indexing_slicing,
    reason = "in a test, a panic is a failure"
)]

use std::{env, fs, path::PathBuf};

use anp_reference::credentials::{StatusList, Token};
use anp_reference::{Algorithm, Did, PublicKey, Rule, SigningKey, json};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde_json::{Value, json};

fn path(name: &str) -> PathBuf {
    PathBuf::from(env::var_os("ANP_OUTSIDE_DATA").unwrap()).join(name)
}

fn read_json(name: &str) -> Value {
    serde_json::from_slice(&fs::read(path(name)).unwrap()).unwrap()
}

fn files(folder: &str) -> Vec<(String, Vec<u8>)> {
    let entries = fs::read_dir(path(folder)).unwrap().map(Result::unwrap);
    entries
        .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap()))
        .collect()
}

fn bytes(hex: &Value) -> Vec<u8> {
    hex::decode(hex.as_str().unwrap()).unwrap()
}

fn key_from(algorithm: Algorithm, seed: &Value) -> SigningKey {
    SigningKey::from_seed(algorithm, &bytes(seed).try_into().unwrap())
}

fn nist_tests(name: &str) -> Vec<(Algorithm, Value)> {
    let tests = |group: &Value| {
        let algorithm = group["parameterSet"].as_str().unwrap().parse().unwrap();
        group["tests"]
            .as_array()
            .unwrap()
            .iter()
            .map(|test| (algorithm, test.clone()))
            .collect::<Vec<_>>()
    };
    read_json(name)["testGroups"].as_array().unwrap().iter().flat_map(tests).collect()
}

#[test]
#[ignore = "needs ANP_OUTSIDE_DATA"]
fn canonical_forms_match_the_rfc_authors() {
    let inputs = files("jcs/input");
    assert_eq!(inputs.len(), 6);
    for (name, input) in inputs {
        let expected = fs::read_to_string(path("jcs/output").join(&name)).unwrap();
        assert_eq!(json::canonical(&json::parse(&input).unwrap()), expected, "{name}");
    }

    let rows = read_json("jcs/rfc8785-appendix-b.json");
    assert_eq!(rows.as_array().unwrap().len(), 26);
    for row in rows.as_array().unwrap() {
        let double = f64::from_be_bytes(bytes(&row["ieee754"]).try_into().unwrap());
        let form =
            json::parse(format!("{double:e}").as_bytes()).map(|value| json::canonical(&value));
        assert_eq!(form.ok().as_deref(), row["json"].as_str(), "{row}");
    }
}

#[test]
#[ignore = "needs ANP_OUTSIDE_DATA"]
fn parsing_matches_json_test_suite() {
    let files = files("json-parsing/test_parsing");
    assert_eq!(files.len(), 316);
    for (name, text) in files {
        let refusal = json::parse(&text).err().map(|refusal| refusal.rule());
        match name.as_bytes()[0] {
            b'y' if name.contains("duplicated_key") => {
                assert_eq!(refusal, Some(Rule::JsonUniqueNames))
            }
            b'y' => assert_eq!(refusal, None, "{name}"),
            // Of what RFC 8259 leaves open, we take only numbers that round to a double.
            b'i' if name.starts_with("i_number") => {
                assert!(matches!(refusal, None | Some(Rule::JsonRepresentable)), "{name}")
            }
            _ => assert!(refusal.is_some(), "{name}"),
        }
    }
}

#[test]
#[ignore = "needs ANP_OUTSIDE_DATA"]
fn ml_dsa_matches_nist() {
    let (key_generation, verification) =
        (nist_tests("ml-dsa/keyGen.json"), nist_tests("ml-dsa/sigVer.json"));
    assert_eq!((key_generation.len(), verification.len()), (75, 45));
    for (algorithm, test) in key_generation {
        assert!(
            key_from(algorithm, &test["seed"]).public_key().to_bytes() == bytes(&test["pk"]),
            "{}",
            test["tcId"]
        );
    }
    for (algorithm, test) in verification {
        let key = PublicKey::from_bytes(algorithm, &bytes(&test["pk"])).unwrap();
        let verifies = key.verifies_in_context(
            &bytes(&test["message"]),
            &bytes(&test["context"]),
            &bytes(&test["signature"]),
        );
        assert_eq!(verifies, test["testPassed"], "{}", test["tcId"]);
    }
}

#[test]
#[ignore = "needs ANP_OUTSIDE_DATA"]
fn did_keys_match_the_w3c_vectors_and_the_multicodec_table() {
    let vectors = read_json("did-key/ed25519-x25519.json");
    assert_eq!(vectors.as_object().unwrap().len(), 5);
    for (did, vector) in vectors.as_object().unwrap() {
        let key = key_from(Algorithm::Ed25519, &vector["seed"]);
        assert_eq!(Did::from_key(key.public_key()).as_str(), did);
        let resolved = PublicKey::from_multibase(did.strip_prefix("did:key:").unwrap()).unwrap();
        assert!(resolved.verifies(b"message", &key.sign(b"message")));
    }

    let table = fs::read_to_string(path("did-key/multicodec.csv")).unwrap();
    for (algorithm, name) in [
        (Algorithm::MlDsa44, "mldsa-44-pub,"),
        (Algorithm::MlDsa65, "mldsa-65-pub,"),
        (Algorithm::MlDsa87, "mldsa-87-pub,"),
        (Algorithm::SlhDsaShake128f, "slhdsa-shake-128f-pub,"),
    ] {
        let key = SigningKey::from_seed(algorithm, &[0; 32]).public_key().to_multibase();
        let varint = multibase::decode(key).unwrap().1;
        let code = u16::from(varint[0] & 0x7f) | u16::from(varint[1]) << 7;
        assert!(
            table.lines().any(|row| row.starts_with(name) && row.contains(&format!("{code:#x},"))),
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs ANP_OUTSIDE_DATA"]
fn ml_dsa_in_jose_matches_the_ietf_examples() {
    for set in ["44", "65", "87"] {
        let example = read_json(&format!("ml-dsa-jose/ML_DSA_{set}.jose.json"));
        let (key, jws) =
            (PublicKey::from_jwk(&example["jwk"]).unwrap(), example["jws"].as_str().unwrap());
        assert_eq!(
            key_from(key.algorithm(), &example["priv"]).public_key().to_jwk()["pub"],
            example["jwk"]["pub"]
        );
        assert!(Token::parse(jws).unwrap().is_signed_by(&key), "{set}");
        assert!(!Token::parse(&jws.replacen('.', ".AAAA", 1)).unwrap().is_signed_by(&key), "{set}");
    }
}

/// The examples are signed with ES256, which no suite has, so only their disclosures are checked.
#[test]
#[ignore = "needs ANP_OUTSIDE_DATA"]
fn disclosures_match_the_sd_jwt_examples() {
    let (tokens, disclosures) =
        (read_json("sd-jwt/tokens.json"), read_json("sd-jwt/disclosures.json"));
    let (examples, disclosures) =
        (tokens["examples"].as_array().unwrap(), disclosures.as_array().unwrap());
    assert_eq!((examples.len(), disclosures.len()), (8, 85));
    for example in examples {
        let claims = Token::parse(example["token"].as_str().unwrap()).unwrap().claims().unwrap();
        assert!(
            example.get("processedPayload").is_none_or(|expected| *expected == claims),
            "{claims}"
        );
    }

    let encode = |value: Value| BASE64_URL_SAFE_NO_PAD.encode(value.to_string());
    for example in disclosures {
        // Leaves out the digests inside a disclosure, whose own disclosures are not given with it.
        let is_flat =
            !["_sd", "..."].iter().any(|name| example["contents"].to_string().contains(name));
        let (payload, expected) = match example["contents"].as_array().unwrap().as_slice() {
            [_, name, value] => {
                (json!({"_sd": [example["sha256"]]}), json!({name.as_str().unwrap(): value}))
            }
            parts => (json!([{"...": example["sha256"]}]), json!([parts[1]])),
        };
        let token = format!(
            "{}.{}.~{}~",
            encode(json!({"alg": "none"})),
            encode(payload),
            example["disclosure"].as_str().unwrap()
        );
        let claims = Token::parse(&token).unwrap().claims().unwrap();
        assert!(!is_flat || claims == expected, "{claims}");
    }
}

#[test]
#[ignore = "needs ANP_OUTSIDE_DATA"]
fn status_lists_match_other_implementations() {
    let lists = read_json("status-list/encoded-lists.json");
    assert_eq!(lists.as_array().unwrap().len(), 5);
    for list in lists.as_array().unwrap() {
        let decoded = StatusList::decode(list["encodedList"].as_str().unwrap());
        assert_eq!(decoded.is_ok(), list["decodes"], "{}", list["name"]);
        let Ok(decoded) = decoded else { continue };
        let bits: Vec<_> = (0..).map_while(|index| decoded.get(index)).collect();
        let set: Vec<_> = (0..bits.len()).filter(|index| bits[*index]).collect();
        assert_eq!(
            (json!(bits.len() / 8), json!(set)),
            (list["bytes"].clone(), list["setBits"].clone())
        );
    }
}
