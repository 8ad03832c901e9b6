//! Reading and writing the files that people name.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use atomic_write_file::AtomicWriteFile;

pub(crate) const MAX_FILE_BYTES: u64 = 256 << 20;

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
    let clear = |path: &PathBuf| {
        let is_known = formats.contains(&extension(path).as_str());
        ensure!(is_known, "its name must end in .{}", formats.join(" or ."));
        ensure!(
            inputs.iter().all(|input| place(input) != place(path)),
            "this command also reads it"
        );
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        Ok(fs::write(path, "")?)
    };
    // Every one is tried, so that a mistake in one name leaves no other report standing.
    let cleared = paths.iter().map(|path| clear(path).with_context(|| cannot_write(path)));
    Vec::from_iter(cleared).into_iter().collect()
}

/// Finds out before the work whether a file can be made at `path`, and leaves none there.
pub(crate) fn try_creating(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    AtomicWriteFile::open(path)?.discard()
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

/// A JSON report in the format that is `known`.
pub(crate) fn report(path: &Path, known: u32) -> anyhow::Result<serde_json::Value> {
    let bytes = read(path)?;
    ensure!(!bytes.is_empty(), "it is empty, as a run that cannot start leaves it");
    let json = anp_reference::json::parse(text(&bytes)?.as_bytes())
        .map_err(|refusal| anyhow::anyhow!("it is not JSON: {}", refusal.detail()))?;
    require_format(&json, known).map(|()| json)
}
