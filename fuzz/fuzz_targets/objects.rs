//! See `src/objects.rs`.

#![cfg_attr(fuzzing, no_main)]

anp_fuzz::main!(objects);
