//! From the scenario files and the crafted cases to the golden files.

mod files;
mod requirements;

use std::fs;
use std::path::{Path, PathBuf};

pub use files::golden_files;
pub use requirements::requirements_page;

use crate::{Case, crafted, stories};

/// Every golden case, with the scenarios in the subfolders of `folder`. An error names its file.
pub fn cases(folder: &Path) -> Result<Vec<Case>, String> {
    let mut cases = crafted::cases();
    for subfolder in listing(folder)?.into_iter().filter(|path| path.is_dir()) {
        for path in listing(&subfolder)? {
            let text = fs::read_to_string(&path)
                .map_err(|error| format!("{}: {error}", path.display()))?;
            let stated = stories::golden_cases(&text);
            cases.extend(stated.map_err(|mistake| format!("{}:{mistake}", path.display()))?);
        }
    }
    Ok(cases)
}

fn listing(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let paths = fs::read_dir(folder).and_then(|entries| entries.map(|it| Ok(it?.path())).collect());
    let mut paths: Vec<_> = paths.map_err(|error| format!("{}: {error}", folder.display()))?;
    paths.sort();
    Ok(paths)
}
