//! Writes what is generated from the models: some of the manual's pages, and the traces.

use std::{fs, io, path::Path};

fn main() -> io::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    fs::write(root.join("vectors/scenarios/traces.yaml"), anp_models::traces(&|_| true).file)?;
    let pages = anp_models::manual::pages();
    pages.iter().try_for_each(|(name, page)| fs::write(root.join("docs").join(name), page))
}
