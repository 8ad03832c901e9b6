//! Writes the manual's pages that are generated from the models.

use std::{fs, io, path::Path};

fn main() -> io::Result<()> {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
    anp_models::manual::pages().iter().try_for_each(|(name, page)| fs::write(docs.join(name), page))
}
