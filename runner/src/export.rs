//! `vectors export`: the golden files, the scenarios and the schemas, for use without this tool.

use std::{fs, io::Write, path::Path};

use anp_vectors::{Case, TestSuite, stories, variations};
use anyhow::{Context, ensure};
use serde_json::{Map, Value};

use crate::terminal::plain;
use crate::{Status, files};

const CASES_PER_FILE: usize = 500;

const FOLDERS: [(&str, &[(&str, &str)]); 4] = [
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

pub(crate) fn export(dir: &Path, is_quick: bool, out: &mut impl Write) -> anyhow::Result<Status> {
    let mut files = Vec::from_iter(FOLDERS.iter().flat_map(|(folder, files)| {
        files.iter().map(move |(name, content)| (dir.join(folder).join(name), *content))
    }));
    files.extend(anp_vectors::unpacked_files().map(|(name, text)| (dir.join(name), text)));
    files.extend(stories::files().map(|(name, text)| (dir.join("scenarios").join(name), text)));
    let is_earlier_export = fs::read_to_string(dir.join("index.json"))
        .is_ok_and(|index| index.contains(r#""case_files""#));
    if let Some((path, _)) = files.iter().find(|(path, _)| path.exists()) {
        ensure!(is_earlier_export, "{} would be overwritten; name another folder", path.display());
    }

    files.iter().try_for_each(|(path, content)| write(path, content))?;
    let suite = TestSuite::embedded()?;
    let (mut slow, signed): (Vec<_>, Vec<_>) =
        suite.cases().iter().cloned().partition(Case::is_slow);
    let mut count = signed.len();
    if !is_quick {
        slow.extend(variations::planned(&suite));
        sign_and_export(&suite, &slow, dir)?;
        count += slow.len();
    }
    let readme = dir.join("README.md");
    writeln!(
        out,
        "Wrote {count} cases, their scenarios and the schemas. Start with {}.",
        plain(readme.display())
    )?;
    Ok(Status::AllIsWell)
}

/// Signs them a file at a time, and lists the files in the index.
fn sign_and_export(suite: &TestSuite, cases: &[Case], dir: &Path) -> anyhow::Result<()> {
    let mut names = Vec::new();
    for (number, cases) in cases.chunks(CASES_PER_FILE).enumerate() {
        let [name, shared_name] =
            ["", "-shared"].map(|kind| format!("variations/{number:02}{kind}.json"));
        let (signed, shared) = variations::signed(suite, cases, &shared_name);
        write(&dir.join(&name), &files::json(&signed)?)?;
        write(&dir.join(shared_name), &files::json(&shared)?)?;
        names.push(name);
    }
    let path = dir.join("index.json");
    let mut index: Map<String, Value> = serde_json::from_slice(&files::read(&path)?)?;
    index.insert("variation_files".into(), names.into());
    write(&path, &files::json(&index)?)
}

fn write(path: &Path, content: &str) -> anyhow::Result<()> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder
        .and_then(|()| fs::write(path, content))
        .with_context(|| format!("cannot write {}", path.display()))
}
