//! The bodies of the fuzz targets. libFuzzer and `cargo test` call the very same functions.
//!
//! Each module has a `check`, which panics if its input breaks a law, and the `seeds` that it
//! makes from the golden files.

#![expect(
    clippy::expect_used,
    clippy::indexing_slicing,
    reason = "a panic is how a target reports a finding"
)]

pub mod canonical;
pub mod credentials;
pub mod deals;
mod dictionaries;
pub mod envelope;
mod golden;
pub mod histories;
pub mod logs;
pub mod objects;
pub mod quorums;
pub mod requests;
pub mod responses;
mod rulebooks;
mod schemas;
pub mod settlement;
pub mod threads;
pub mod tokens;
pub mod trust;
pub mod values;

use anp_vectors::TestSuite;

/// One fuzz target.
pub struct Target {
    /// The name of its binary, of its dictionary, and of its folders of seeds and findings.
    pub name: &'static str,
    /// Its body.
    pub check: fn(&[u8]),
    /// Its first inputs.
    pub seeds: fn(&TestSuite) -> Vec<Vec<u8>>,
    /// The words to splice into them.
    pub dictionary: fn() -> Vec<Vec<u8>>,
}

macro_rules! targets {
    ($($name:ident: $dictionary:ident,)*) => {
        &[$(Target {
            name: stringify!($name),
            check: $name::check,
            seeds: $name::seeds,
            dictionary: dictionaries::$dictionary,
        }),*]
    };
}

/// Every target.
pub const TARGETS: &[Target] = targets! {
    envelope: protocol,
    objects: protocol,
    canonical: syntax,
    values: spellings,
    credentials: protocol,
    threads: moves,
    quorums: moves,
    settlement: moves,
    histories: protocol,
    requests: protocol,
    responses: protocol,
    tokens: protocol,
    logs: protocol,
    trust: protocol,
    deals: moves,
};

/// The entry point of a target's binary: libFuzzer's under `cargo fuzz`. In any other build it
/// checks each file that is named, which serves a debugger or a measure of coverage.
#[macro_export]
macro_rules! main {
    ($target:ident) => {
        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_target!(|input: &[u8]| $crate::$target::check(input));

        #[cfg(not(fuzzing))]
        fn main() -> std::io::Result<()> {
            let mut files = std::env::args_os().skip(1).map(std::fs::read);
            files.try_for_each(|input| input.map(|input| $crate::$target::check(&input)))
        }
    };
}
