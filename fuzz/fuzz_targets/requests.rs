//! See `src/requests.rs`.

#![cfg_attr(fuzzing, no_main)]

anp_fuzz::main!(requests);
