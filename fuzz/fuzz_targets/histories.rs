//! See `src/histories.rs`.

#![cfg_attr(fuzzing, no_main)]

anp_fuzz::main!(histories);
