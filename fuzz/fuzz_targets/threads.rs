//! See `src/threads.rs`.

#![cfg_attr(fuzzing, no_main)]

anp_fuzz::main!(threads);
