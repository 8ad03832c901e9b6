//! DIDs, digests, durations, times, amounts and keys.
//!
//! Each reads back what it prints, and is read exactly where its schema allows the spelling.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use anp_reference::{Amount, Did, Digest, Duration, PublicKey, Time, json};
use anp_vectors::TestSuite;
use anp_vectors::generate::places;

use crate::{golden, schemas};

/// Panics if `input` breaks a law.
pub fn check(input: &[u8]) {
    let Ok(text) = str::from_utf8(input) else { return };
    // A DID or a digest is compared as text, so it must have one spelling.
    read::<Did>("did", text).inspect(|did| assert_eq!(did.as_str(), text));
    read::<Digest>("digest", text).inspect(|digest| assert_eq!(digest.to_string(), text));
    read::<Time>("time", text);
    read::<Duration>("duration", text);
    if let Some(amount) = read::<Amount>("amount", text) {
        for decimals in [0, 6, 18] {
            let units = amount.to_units(decimals);
            assert!(units.is_none_or(|units| Amount::from_units(units, decimals) == amount));
        }
    }
    if let Ok(key) = PublicKey::from_multibase(text) {
        assert_eq!(key.to_multibase(), text);
        assert_eq!(
            PublicKey::from_jwk(&key.to_jwk()).map(|key| key.to_bytes()),
            Ok(key.to_bytes())
        );
    }
}

fn read<T: FromStr + Display + Debug + PartialEq>(primitive: &str, text: &str) -> Option<T> {
    let value = text.parse::<T>().ok();
    assert_eq!(value.is_some(), schemas::is_a(primitive, text), "{text:?} as a {primitive}");
    let printed = value.as_ref()?.to_string();
    assert_eq!(printed.parse().ok(), value, "{text:?} prints as {printed}");
    value
}

/// Every short string in the Objects of the `verify` cases, and an Ed25519 key.
pub fn seeds(suite: &TestSuite) -> Vec<Vec<u8>> {
    let strings = |text: Vec<u8>| {
        let object = json::parse(&text).unwrap_or_default();
        let string = |place: String| Some(object.pointer(&place)?.as_str()?.as_bytes().to_vec());
        places(&object).into_iter().filter_map(string).collect::<Vec<_>>()
    };
    let key = anp_vectors::cast::BUYER.key(anp_reference::Algorithm::Ed25519);
    let strings = golden::texts(suite, "verify", 8 << 10).into_iter().flat_map(strings);
    strings
        .filter(|text| text.len() <= 128)
        .chain([key.public_key().to_multibase().into()])
        .collect()
}
