//! `vectors export`: the golden files and the schemas, for use without this tool.

use std::{fs, io::Write, path::Path};

use anp_vectors::TestSuite;
use anyhow::{Context, ensure};

use crate::Status;
use crate::terminal::plain;

pub(crate) fn export(dir: &Path, out: &mut impl Write) -> anyhow::Result<Status> {
    let is_earlier_export = fs::read_to_string(dir.join("index.json"))
        .is_ok_and(|index| index.contains("suite_digest"));
    let clash =
        anp_vectors::FILES.iter().map(|(name, _)| dir.join(name)).find(|path| path.exists());
    if let Some(path) = clash {
        ensure!(is_earlier_export, "{} would be overwritten; name another folder", path.display());
    }

    for (folder, files) in [
        ("", anp_vectors::FILES),
        (
            "schemas",
            &[
                ("registry-hashes.json", anp_schemas::REGISTRY_HASHES),
                ("report.json", anp_schemas::REPORT),
            ],
        ),
        ("schemas/v0.3", anp_schemas::V0_3),
        ("schemas/harness", anp_schemas::HARNESS),
        ("schemas/profiles", anp_schemas::PROFILES),
    ] {
        let folder = dir.join(folder);
        fs::create_dir_all(&folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        for (name, content) in files {
            let path = folder.join(name);
            fs::write(&path, content)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
    }
    let (count, readme) = (TestSuite::embedded()?.cases().len(), dir.join("README.md"));
    writeln!(out, "Wrote {count} cases and the schemas. Start with {}.", plain(readme.display()))?;
    Ok(Status::AllIsWell)
}
