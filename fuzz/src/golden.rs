//! Reading the golden files for seeds.

use anp_vectors::TestSuite;
use anp_vectors::generate::Request;
use serde_json::Value;

/// The cases at the limits of size would slow a fuzzer to a crawl.
pub(crate) const MAX_SEED_BYTES: usize = 1 << 17;

/// The params of every case of this `method`.
pub(crate) fn params<'a>(suite: &'a TestSuite, method: &'a str) -> impl Iterator<Item = Value> {
    suite.cases().iter().filter(move |case| case.method == method).map(|case| suite.params(case))
}

/// Every text under test in the cases of this `method`, up to a size.
pub(crate) fn texts(suite: &TestSuite, method: &'static str, max_bytes: usize) -> Vec<Vec<u8>> {
    let texts = |params| Request { method, params }.texts().collect::<Vec<_>>();
    let texts = params(suite, method).flat_map(texts).map(|text| text.as_ref().to_vec());
    texts.filter(|text| text.len() <= max_bytes).collect()
}

/// Inputs for a target that needs no golden ones, each of so many `blocks` of 32 bytes.
pub(crate) fn noise(blocks: u8) -> Vec<Vec<u8>> {
    use sha2::{Digest, Sha256};
    (0..=u8::MAX)
        .map(|seed| (0..blocks).flat_map(|block| Sha256::digest([seed, block])).collect())
        .collect()
}
