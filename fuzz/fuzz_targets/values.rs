//! See `src/values.rs`.

#![cfg_attr(fuzzing, no_main)]

anp_fuzz::main!(values);
