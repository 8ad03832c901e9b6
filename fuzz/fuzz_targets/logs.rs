//! See `src/logs.rs`.

#![cfg_attr(fuzzing, no_main)]

anp_fuzz::main!(logs);
