//! `vectors export`: the golden files, the scenarios and the schemas, for use without this tool.

use std::{fs, io::Write, path::Path};

use anp_vectors::{TestSuite, stories};
use anyhow::{Context, ensure};

use crate::Status;
use crate::terminal::plain;

const FOLDERS: [(&str, &[(&str, &str)]); 5] = [
    ("", anp_vectors::FILES),
    (
        "schemas",
        &[
            ("registry-hashes.json", anp_schemas::REGISTRY_HASHES),
            ("report.json", anp_schemas::REPORT),
            ("scenario.json", anp_schemas::SCENARIO),
        ],
    ),
    ("schemas/v0.3", anp_schemas::V0_3),
    ("schemas/harness", anp_schemas::HARNESS),
    ("schemas/profiles", anp_schemas::PROFILES),
];

pub(crate) fn export(dir: &Path, out: &mut impl Write) -> anyhow::Result<Status> {
    let mut files = Vec::from_iter(FOLDERS.iter().flat_map(|(folder, files)| {
        files.iter().map(move |(name, content)| (dir.join(folder).join(name), *content))
    }));
    files.extend(stories::files().map(|(name, text)| (dir.join("scenarios").join(name), text)));
    let is_earlier_export = fs::read_to_string(dir.join("index.json"))
        .is_ok_and(|index| index.contains(r#""case_files""#));
    if let Some((path, _)) = files.iter().find(|(path, _)| path.exists()) {
        ensure!(is_earlier_export, "{} would be overwritten; name another folder", path.display());
    }

    for (path, content) in files {
        let folder = fs::create_dir_all(path.parent().unwrap_or(dir));
        folder
            .and_then(|()| fs::write(&path, content))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    let (count, readme) = (TestSuite::embedded()?.cases().len(), dir.join("README.md"));
    writeln!(
        out,
        "Wrote {count} cases, their scenarios and the schemas. Start with {}.",
        plain(readme.display())
    )?;
    Ok(Status::AllIsWell)
}
