//! See `src/settlement.rs`.

#![cfg_attr(fuzzing, no_main)]

anp_fuzz::main!(settlement);
