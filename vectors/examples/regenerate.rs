//! Writes the golden files and their pages of the manual anew, from the scenarios and the crafted cases.

use std::{error::Error, fs, path::Path, process};

use anp_vectors::{TestSuite, source};

fn main() -> Result<(), Box<dyn Error>> {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let cases = source::cases(&package.join("scenarios"))?;
    fs::write(
        package.join("../docs/reference/requirements.md"),
        source::requirements_page(&cases)?,
    )?;
    let (variations, reach) = source::variations(&package.join("scenarios"))?;
    let page = package.join("../docs/reference/variations.md");
    fs::write(&page, source::with_table(&fs::read_to_string(&page)?, &reach))?;
    for (name, content) in source::golden_files(cases.clone(), &variations) {
        fs::write(package.join("golden").join(name), content)?;
    }
    let readings = source::readings_page(&cases, &TestSuite::embedded()?);
    let readings = readings.unwrap_or_else(|faults| {
        eprintln!("{faults}");
        process::exit(1)
    });
    Ok(fs::write(package.join("../docs/findings/readings.md"), readings)?)
}
