//! See `src/credentials.rs`.

#![cfg_attr(fuzzing, no_main)]

#[global_allocator]
static MEMORY: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

anp_fuzz::main!(credentials);
