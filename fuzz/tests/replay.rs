//! Every seed and every past finding, through the targets' own bodies.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, panic};

use anp_fuzz::TARGETS;
use anp_vectors::TestSuite;

#[global_allocator]
static MEMORY: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// One test, since another thread's allocations would count against the bounds on memory.
#[test]
fn seeds_and_past_findings_break_no_law() {
    let suite = TestSuite::embedded().unwrap();
    for target in TARGETS {
        let seeds = BTreeSet::from_iter((target.seeds)(&suite));
        assert!(seeds.len() >= 20, "{} has only {} seeds", target.name, seeds.len());
        for seed in &seeds {
            let outcome = panic::catch_unwind(|| (target.check)(seed));
            assert!(outcome.is_ok(), "{} fails on {}", target.name, seed.escape_ascii());
        }
    }

    for folder in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("findings")).unwrap() {
        let folder = folder.unwrap();
        let target = TARGETS.iter().find(|target| folder.file_name() == target.name).unwrap();
        for file in fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().path()) {
            let outcome = panic::catch_unwind(|| (target.check)(&fs::read(&file).unwrap()));
            assert!(outcome.is_ok(), "{} has come back", file.display());
        }
    }
}
