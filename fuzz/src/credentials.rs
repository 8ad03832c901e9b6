//! Compact JWS, SD-JWTs and status lists.
//!
//! Reading any of them takes bounded memory. A token is signed by no key that did not sign it, its
//! claims hold nothing of SD-JWT's machinery, and a disclosure that is added or repeated is refused.
//! A list packs and unpacks to the same bits.
//!
//! An input is tried as it stands, and then as the plain text of one, since base64 and gzip would
//! hide its structure from the fuzzer. Its first byte says which.

use std::io::Read;

use anp_reference::credentials::{MAX_STATUS_LIST_BYTES, StatusList, Token};
use anp_reference::{Algorithm, Rule};
use anp_vectors::TestSuite;
use anp_vectors::cast::Actor;
use anp_vectors::generate::{items, places};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use flate2::read::MultiGzDecoder;
use peak_alloc::PeakAlloc;
use sha2::{Digest, Sha256, Sha384};

use crate::golden;

/// The first byte of an input that is lines of a header, a payload and disclosures. Wherever `@0`
/// stands, the digest of the first disclosure is put, and so on.
const PLAIN_TOKEN: u8 = b'{';
/// The first byte of one that is gzip.
const PACKED_LIST: u8 = 0x1f;

/// A parsed value can be some hundred times its text, and an unpacked list has its limit, which a
/// growing buffer can overshoot fourfold.
const BYTES_PER_TOKEN_BYTE: usize = 512;
const BYTES_PER_LIST: usize = 4 * MAX_STATUS_LIST_BYTES;
const BYTES_TO_SPARE: usize = 1 << 18;

/// Panics if `input` breaks a law. [`PeakAlloc`] must be the global allocator.
pub fn check(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    match input.first() {
        Some(&PLAIN_TOKEN) => check_token(&encoded(&text)),
        Some(&PACKED_LIST) => check_list(input),
        Some(b'u') => drop(within(BYTES_PER_LIST, || StatusList::decode(&text))),
        _ => check_token(&text),
    }
}

fn check_token(text: &str) {
    let read = || Token::parse(text).and_then(|token| Ok((token.claims()?, token)));
    let Ok((claims, token)) = within(text.len() * BYTES_PER_TOKEN_BYTE, read) else { return };
    assert!(!token.is_signed_by(Actor("nobody").key(Algorithm::Ed25519).public_key()));
    assert!(places(&claims).iter().all(|place| !place.ends_with("/_sd")), "{claims}");

    let Some((presented, _key_binding)) = text.rsplit_once('~') else { return };
    let forged = BASE64.encode(r#"["a salt of our own","admin",true]"#);
    for extra in presented.split('~').skip(1).take(1).chain([&*forged]) {
        let padded = format!("{presented}~{extra}~");
        assert!(Token::parse(&padded).and_then(|token| token.claims()).is_err(), "{padded}");
    }
}

fn check_list(packed: &[u8]) {
    let encoded = format!("u{}", BASE64.encode(packed));
    let list = within(BYTES_PER_LIST, || StatusList::decode(&encoded));
    let mut bytes = Vec::new();
    let unpacked =
        MultiGzDecoder::new(packed).take(2 * MAX_STATUS_LIST_BYTES as u64).read_to_end(&mut bytes);
    match list {
        Ok(list) => {
            assert!(unpacked.is_ok_and(|length| length <= MAX_STATUS_LIST_BYTES));
            assert_eq!(list.get(bytes.len() * 8), None);
            let first = (0..8).filter_map(|index| list.get(index));
            assert_eq!(
                first.fold(0, |byte, bit| byte << 1 | u8::from(bit)),
                *bytes.first().unwrap_or(&0)
            );
            if bytes.len() < 1 << 15 {
                assert_eq!(StatusList::decode(&list.encode()), Ok(list));
            }
        }
        Err(refusal) if refusal.rule() == Rule::LimitStatusList => {
            // If it is also corrupt further on, the read that fails loses up to half of the buffer.
            let lost = if unpacked.is_ok() { 0 } else { bytes.len() };
            assert!(bytes.len() + lost > MAX_STATUS_LIST_BYTES)
        }
        Err(refusal) => assert!(unpacked.is_err(), "{refusal}"),
    }
}

fn within<T>(bytes: usize, read: impl FnOnce() -> T) -> T {
    PeakAlloc.reset_peak_usage();
    let before = PeakAlloc.current_usage();
    assert!(before > 0, "PeakAlloc is not the global allocator");
    let result = read();
    let used = PeakAlloc.peak_usage().saturating_sub(before);
    assert!(used <= bytes + BYTES_TO_SPARE, "reading it took {used} bytes");
    result
}

/// The token that `plain` is the lines of. The last disclosure is encoded first, so that any may
/// hold the digests of those after it.
fn encoded(plain: &str) -> String {
    let mut parts: Vec<_> = plain.lines().take(12).map(String::from).collect();
    parts.resize(parts.len().max(2), String::new());
    for index in (0..parts.len()).rev() {
        parts[index] = BASE64.encode(&parts[index]);
        if let Some(number) = index.checked_sub(2) {
            let digest = match plain.contains("sha-384") {
                true => BASE64.encode(Sha384::digest(&parts[index])),
                false => BASE64.encode(Sha256::digest(&parts[index])),
            };
            parts[..index]
                .iter_mut()
                .for_each(|part| *part = part.replace(&format!("@{number}"), &digest));
        }
    }
    let disclosures: String = parts[2..].iter().map(|part| format!("{part}~")).collect();
    format!("{}.{}.AA~{disclosures}", parts[0], parts[1])
}

/// The inverse of [`encoded`].
fn plain(token: &str) -> Option<String> {
    let decoded = |part: &str| String::from_utf8(BASE64.decode(part).ok()?).ok();
    let (jws, disclosures) = token.split_once('~').unwrap_or((token, ""));
    let disclosures = || disclosures.split_terminator('~');
    let lines = jws.split('.').take(2).chain(disclosures()).map(decoded);
    let text = lines.collect::<Option<Vec<_>>>()?.join("\n");
    Some(disclosures().enumerate().fold(text, |text, (number, disclosure)| {
        let digests =
            [BASE64.encode(Sha256::digest(disclosure)), BASE64.encode(Sha384::digest(disclosure))];
        digests.iter().fold(text, |text, digest| text.replace(digest, &format!("@{number}")))
    }))
}

/// The credentials of the golden Histories, in plain text; a few as they travel; and their lists.
pub fn seeds(suite: &TestSuite) -> Vec<Vec<u8>> {
    let mut tokens = std::collections::BTreeSet::new();
    for history in golden::params(suite, "replay") {
        tokens.extend(
            items(&history["credentials"]).filter_map(|token| token.as_str().map(String::from)),
        );
    }
    let list = |token: &String| {
        let claims = Token::parse(token).ok()?.claims().ok()?;
        BASE64.decode(claims["credentialSubject"]["encodedList"].as_str()?.strip_prefix('u')?).ok()
    };
    let plain = tokens.iter().filter_map(|token| plain(token)).map(String::into_bytes);
    let whole = tokens.iter().step_by(16).map(|token| token.clone().into_bytes());
    let seeds = plain.chain(whole).chain(tokens.iter().filter_map(list));
    seeds.filter(|seed| seed.len() <= golden::MAX_SEED_BYTES).collect()
}
