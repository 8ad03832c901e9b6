//! See `src/envelope.rs`.

#![cfg_attr(fuzzing, no_main)]

anp_fuzz::main!(envelope);
