//! See `src/tokens.rs`.

#![cfg_attr(fuzzing, no_main)]

anp_fuzz::main!(tokens);
