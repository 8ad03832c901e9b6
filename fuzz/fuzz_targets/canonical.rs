//! See `src/canonical.rs`.

#![cfg_attr(fuzzing, no_main)]

anp_fuzz::main!(canonical);
