//! See `src/deals.rs`.

#![cfg_attr(fuzzing, no_main)]

anp_fuzz::main!(deals);
