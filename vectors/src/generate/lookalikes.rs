//! Values at the edges of each of the protocol's spellings, on either side.

#[rustfmt::skip]
const TIMES: [&str; 24] = [
    "2026-06-01t09:00:00z", "2026-06-01T09:00:00,5Z", "2026-06-01T09:00:00+01:60", "2026-06-01 09:00:00Z",
    "2026-06-01T09:00:00.123456789Z", "2026-06-01T09:00:00.1234567890Z", "2026-06-01T09:00:00.Z",
    "2026-06-30T23:59:60Z", "2026-06-30T12:00:60Z", "2026-07-01T01:59:60+02:00", "2026-06-01T24:00:00Z",
    "2028-02-29T00:00:00Z", "2027-02-29T00:00:00Z", "2100-02-29T00:00:00Z", "2026-04-31T00:00:00Z",
    "2026-06-01T09:00:00-00:00", "2026-06-01T09:00:00+23:59", "2026-06-01T09:00:00+24:00",
    "2026-06-01T09:00:00+0200", "2026-06-01T09:00:00", "2026-06-01T09:00Z", "0099-01-01T00:00:00Z",
    "1969-12-31T23:59:59.5Z", "9999-12-31T23:59:59Z",
];
#[rustfmt::skip]
const DURATIONS: [&str; 16] = [
    "P1W", "P1W1D", "P1M", "P1Y", "PT0S", "P0D", "P", "PT", "P3DT", "PT2H30", "PT2H5S", "PT1.5H",
    "PT30S2H", "P1DT1M", "-PT1H", "PT010M",
];
#[rustfmt::skip]
const AMOUNTS: [&str; 12] = [
    "0", "0.0", "00.1", ".5", "5.", "1e3", "+1", "-1", "1,000", "0x10", "١", "0.0010000",
];
#[rustfmt::skip]
const DIDS: [&str; 10] = [
    "did:example:a:b", "did:example:a%20b", "did:example:a%2", "did:example:a:", "did:example:",
    "did:Example:a", "did:example:a#key-1", "did:example:a/b", "did:example:é", "did:1:a.b_c-d",
];
const DIGESTS: [&str; 3] = ["sha3-384:", "sha3-384:00", "sha256:00"];

/// Words that mean something to JavaScript, Python, YAML or `serde_json`.
#[rustfmt::skip]
pub(super) const HOST_WORDS: [&str; 20] = [
    "toJSON", "__proto__", "constructor", "prototype", "toString", "valueOf", "hasOwnProperty", "length",
    "then", "null", "undefined", "NaN", "__class__", "None", "2", "10", "-1", "4294967295", "",
    "$serde_json::private::Number",
];

/// Other texts of the kind that `text` seems to be, or none if it seems to be of no kind.
pub(super) fn lookalikes(text: &str) -> &'static [&'static str] {
    if text.get(4..5) == Some("-") && text.contains(':') {
        &TIMES
    } else if text.starts_with('P') {
        &DURATIONS
    } else if text.starts_with("did:") {
        &DIDS
    } else if text.starts_with("sha") {
        &DIGESTS
    } else if text.parse::<f64>().is_ok() {
        &AMOUNTS
    } else {
        &[]
    }
}
