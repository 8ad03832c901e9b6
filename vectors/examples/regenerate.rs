//! Writes the golden files anew from the code that states the cases.

use std::{fs, io, path::Path};

fn main() -> io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("golden");
    for (name, content) in anp_vectors::author::golden_files() {
        fs::write(folder.join(name), content)?;
    }
    Ok(())
}
