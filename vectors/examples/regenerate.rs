//! Writes the golden files and the requirements page anew, from the scenarios and the crafted cases.

use std::{error::Error, fs, path::Path};

use anp_vectors::source;

fn main() -> Result<(), Box<dyn Error>> {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let cases = source::cases(&package.join("scenarios"))?;
    fs::write(package.join("../docs/requirements.md"), source::requirements_page(&cases)?)?;
    for (name, content) in source::golden_files(cases) {
        fs::write(package.join("golden").join(name), content)?;
    }
    Ok(())
}
