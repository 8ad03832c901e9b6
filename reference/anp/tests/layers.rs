//! Which modules may name which.

#![expect(clippy::unwrap_used, reason = "in a test, a panic is a failure")]

use std::{fs, path::Path};

/// Each may import only from those before it.
const LAYERS: [&str; 7] = ["spelling", "rules", "values", "wire", "machine", "history", "replay"];

/// The code of every file at `path`, without comments and tests.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path.with_extension("rs")).unwrap_or_default();
    let lines = text
        .split("#[cfg(test)]")
        .next()
        .unwrap()
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    lines.collect::<Vec<_>>().join("\n")
}

fn module(name: &str) -> String {
    let code = code(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(name));
    assert!(!code.is_empty(), "{name}");
    code
}

#[test]
fn imports_point_one_way() {
    for (index, layer) in LAYERS.iter().enumerate() {
        let code = module(layer);
        assert!(!code.contains("use crate::{"), "{layer} imports through the crate's root");
        for later in &LAYERS[index + 1..] {
            assert!(!code.contains(&format!("crate::{later}")), "{layer} imports {later}");
        }
    }
}

#[test]
fn no_contract_can_name_a_thread() {
    for part in ["machine/escrow", "machine/repairs/contract", "machine/repairs/forum"] {
        let code = module(part);
        assert!(
            ["thread::", "::thread", "Ledger", "verifier"].iter().all(|name| !code.contains(name)),
            "{part}"
        );
    }
}

#[test]
fn the_machines_as_written_name_no_repair() {
    for part in ["machine/deal", "machine/escrow", "machine/thread"] {
        let code = module(part);
        assert!(!code.contains("is_repaired_by") && !code.contains("repairs::"), "{part}");
    }
}
