//! See `src/responses.rs`.

#![cfg_attr(fuzzing, no_main)]

anp_fuzz::main!(responses);
