//! Reading the files that people name.

use std::{borrow::Cow, fs::File, io::Read, path::Path};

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
