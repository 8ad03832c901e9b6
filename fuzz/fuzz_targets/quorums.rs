//! See `src/quorums.rs`.

#![cfg_attr(fuzzing, no_main)]

anp_fuzz::main!(quorums);
