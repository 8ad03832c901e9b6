//! Writes the golden files and the requirements page anew, from the code that states the cases.

use std::{error::Error, fs, path::Path};

use anp_vectors::author;

fn main() -> Result<(), Box<dyn Error>> {
    let (package, cases) = (Path::new(env!("CARGO_MANIFEST_DIR")), author::cases());
    fs::write(package.join("../docs/requirements.md"), author::requirements_page(&cases)?)?;
    for (name, content) in author::golden_files(cases) {
        fs::write(package.join("golden").join(name), content)?;
    }
    Ok(())
}
