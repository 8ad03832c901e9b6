//! Reading and writing the files that people name.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{borrow::Cow, io::Read};

use anyhow::{Context, ensure};

const MAX_FILE_BYTES: u64 = 256 << 20;

pub(crate) fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        bytes.len() as u64 <= MAX_FILE_BYTES,
        "{} is over the limit of 256 MiB",
        path.display()
    );
    Ok(bytes)
}

/// The text of a file as an editor saved it: UTF-8, or UTF-16 with its byte order mark.
pub(crate) fn text(bytes: &[u8]) -> anyhow::Result<Cow<'_, str>> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    ensure!(!malformed, "it is not valid {}; save it as UTF-8", encoding.name());
    Ok(text)
}

/// A report's format, which its file's extension names.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn write_report(path: &Path, content: &str) -> anyhow::Result<()> {
    fs::write(path, content).with_context(|| cannot_write(path))
}

pub(crate) fn json(report: &impl serde::Serialize) -> serde_json::Result<String> {
    Ok(serde_json::to_string_pretty(report)? + "\n")
}

/// Finds out before the work that a report could not be written after it. Each is emptied, so that
/// an earlier run's cannot pass for that of one which fails to start.
pub(crate) fn clear_reports(
    paths: &[PathBuf],
    formats: &[&str],
    inputs: &[&PathBuf],
) -> anyhow::Result<()> {
    let place = |path: &Path| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
    for path in paths {
        let is_known = formats.contains(&extension(path).as_str());
        ensure!(
            is_known,
            "{}: its name must end in .{}",
            cannot_write(path),
            formats.join(" or .")
        );
        ensure!(
            inputs.iter().all(|input| place(input) != place(path)),
            "{}: this command also reads it",
            cannot_write(path)
        );
    }
    paths.iter().try_for_each(|path| {
        let folder = fs::create_dir_all(path.parent().unwrap_or(path));
        folder.and_then(|()| fs::write(path, "")).with_context(|| cannot_write(path))
    })
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write the report {}", path.display())
}

/// Refuses a stored JSON file that another release wrote.
pub(crate) fn require_format(stored: &serde_json::Value, known: u32) -> anyhow::Result<()> {
    let format = stored.get("format").context("it has no \"format\"")?;
    ensure!(format == known, "it is in format {format}, and this release reads format {known}");
    Ok(())
}
