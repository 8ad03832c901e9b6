//! Writes the golden files and their pages of the manual anew, from the scenarios and the crafted cases.

use std::{error::Error, fs, path::Path};

use anp_vectors::source;

fn main() -> Result<(), Box<dyn Error>> {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let cases = source::cases(&package.join("scenarios"))?;
    fs::write(package.join("../docs/requirements.md"), source::requirements_page(&cases)?)?;
    let (variations, reach) = source::variations(&package.join("scenarios"))?;
    let page = package.join("../docs/variations.md");
    fs::write(&page, source::with_table(&fs::read_to_string(&page)?, &reach))?;
    for (name, content) in source::golden_files(cases, &variations) {
        fs::write(package.join("golden").join(name), content)?;
    }
    Ok(())
}
