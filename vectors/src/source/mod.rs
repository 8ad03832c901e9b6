//! From the scenario files and the crafted cases to the golden files.

mod files;
mod reach;
mod readings;
mod requirements;

use std::fs;
use std::path::{Path, PathBuf};

pub use files::golden_files;
pub use reach::with_table;
pub use readings::readings_page;
pub use requirements::requirements_page;

use serde_json::Value;

use crate::case::Unsigned;
use crate::scenario::vary::Plan;
use crate::{Case, Mistake, Scenario, crafted, stories, variations};

/// The stories in this folder are stored unsigned. Their signatures would not fit in a crate.
const UNSIGNED: &str = "meeting";

/// Every golden case, with the scenarios in the subfolders of `folder`. An error names its file.
pub fn cases(folder: &Path) -> Result<Vec<Case>, String> {
    let mut cases = crafted::cases();
    for (path, text) in texts(folder)? {
        let stated = match path.starts_with(folder.join(UNSIGNED)) {
            true => unsigned_cases(&text),
            false => stories::golden_cases(&text),
        };
        cases.extend(stated.map_err(|mistake| format!("{}:{mistake}", path.display()))?);
    }
    Ok(cases)
}

fn unsigned_cases(text: &str) -> Result<Vec<Case>, Mistake> {
    let unsign = |(case, scenario): (Case, Scenario)| Case {
        params: Value::Null,
        unsigned: Some(Unsigned::Scenario(scenario.into())),
        ..case
    };
    Ok(stories::golden_cases(text)?
        .into_iter()
        .zip(Scenario::read_all(text)?)
        .map(unsign)
        .collect())
}

/// The list of the variations that are run, and the manual's table of how far each reaches.
pub fn variations(folder: &Path) -> Result<(String, String), String> {
    let mut all = Vec::new();
    let acting = stories::ACTING.map(|name| (folder.join(name), stories::text(name).into()));
    for (path, text) in texts(folder)?.into_iter().chain(acting) {
        let scenarios =
            Scenario::read_all(&text).map_err(|mistake| format!("{}:{mistake}", path.display()))?;
        all.extend(scenarios.into_iter().map(Scenario::unplaced));
    }
    let planned = Plan::new().of(&all);
    Ok((variations::listing(&planned), reach::table(&planned)))
}

fn texts(folder: &Path) -> Result<Vec<(PathBuf, String)>, String> {
    let mut texts = Vec::new();
    for subfolder in listing(folder)?.into_iter().filter(|path| path.is_dir()) {
        for path in listing(&subfolder)? {
            let text = fs::read_to_string(&path)
                .map_err(|error| format!("{}: {error}", path.display()))?;
            texts.push((path, text));
        }
    }
    Ok(texts)
}

fn listing(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let paths = fs::read_dir(folder).and_then(|entries| entries.map(|it| Ok(it?.path())).collect());
    let mut paths: Vec<_> = paths.map_err(|error| format!("{}: {error}", folder.display()))?;
    paths.sort();
    Ok(paths)
}
