//! See `src/trust.rs`.

#![cfg_attr(fuzzing, no_main)]

anp_fuzz::main!(trust);
