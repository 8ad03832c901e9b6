//! Reading and creating the files that people name.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anp_reference::json;
use anyhow::{Context, anyhow, ensure};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tempfile::NamedTempFile;

/// The format of key files, catalogues, mandates, deals and the MCP configuration.
pub(crate) const FORMAT: u32 = 1;

/// Room for a log of a million attestations.
pub(crate) const MAX_LOG_MIB: u64 = 1024;
const MAX_JSON_MIB: u64 = 64;

/// The text of a file as an editor saved it: UTF-8, or UTF-16 with its byte order mark.
pub(crate) fn read_text(path: &Path, limit_mib: u64) -> anyhow::Result<String> {
    let read = || {
        let file = File::open(path)?;
        // So as not to see half of an append. What cannot be locked, such as a pipe, has none.
        let _ = file.lock_shared();
        let bytes = read_bytes(&file, limit_mib)?;
        let (text, encoding, malformed) = encoding_rs::UTF_8.decode(&bytes);
        ensure!(!malformed, "it is not valid {}; save it as UTF-8", encoding.name());
        Ok(text.into_owned())
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

pub(crate) fn read_bytes(file: &File, limit_mib: u64) -> anyhow::Result<Vec<u8>> {
    let (limit, mut bytes) = (limit_mib << 20, Vec::new());
    let fits = file.metadata()?.len() <= limit
        && file.take(limit + 1).read_to_end(&mut bytes)? as u64 <= limit;
    ensure!(fits, "it is over the limit of {limit_mib} MiB");
    Ok(bytes)
}

pub(crate) fn read_json(path: &Path) -> anyhow::Result<Value> {
    json::parse(read_text(path, MAX_JSON_MIB)?.as_bytes())
        .map_err(|refusal| anyhow!("{} is not JSON: {}", path.display(), refusal.detail()))
}

/// Reads one of our own files, which is `what`, such as "a key".
pub(crate) fn read<T: DeserializeOwned>(path: &Path, what: &str) -> anyhow::Result<T> {
    let mut value = read_json(path)?;
    let typed = match value.as_object_mut().and_then(|members| members.remove("format")) {
        Some(format) if format == FORMAT => {
            serde_path_to_error::deserialize(value).map_err(|error| anyhow!("{error}"))
        }
        Some(format) => {
            Err(anyhow!("it is in format {format}, and this release reads format {FORMAT}"))
        }
        None => Err(anyhow!(r#"expected an object with "format": {FORMAT}"#)),
    };
    typed.with_context(|| format!("{} is not {what}", path.display()))
}

pub(crate) fn require_absent(path: &Path) -> anyhow::Result<()> {
    ensure!(
        path.symlink_metadata().is_err(),
        "{} exists already, and is left as it is; choose another name",
        path.display()
    );
    Ok(())
}

/// Whether a file that is there may be written over.
#[derive(Clone, Copy)]
pub(crate) enum Existing {
    Keep,
    Replace,
}

/// Puts the file that `fill` writes at `path`, whole or not at all. Only its owner can read it.
pub(crate) fn write(
    path: &Path,
    existing: Existing,
    fill: impl FnOnce(&mut NamedTempFile) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let write = || {
        let mut file = draft_beside(path)?;
        fill(&mut file)?;
        file.as_file().sync_all()?;
        match existing {
            Existing::Keep => file.persist_noclobber(path),
            Existing::Replace => file.persist(path),
        }
        .map_err(io::Error::from)?;
        // So that the name outlasts a power cut too. Not every system can sync a folder.
        let _ = File::open(path.with_file_name(".")).and_then(|folder| folder.sync_all());
        anyhow::Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// A file in the folder of `path`, which goes when it is dropped.
pub(crate) fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    NamedTempFile::new_in(path.parent().unwrap_or(path))
}
