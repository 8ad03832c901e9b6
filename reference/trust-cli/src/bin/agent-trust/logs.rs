//! Logs and ledgers as files.

use std::fs::{File, OpenOptions};
use std::{io::Write, path::Path};

use agent_trust::{Attestation, Digest, Head, Log, Receipt, Record, Refusal};
use agent_trust_cli::now;
use anyhow::{Context, ensure};
use serde_json::Value;

use crate::cli::{AppendArgs, Statement};
use crate::files::{self, MAX_LOG_MIB};
use crate::terminal::plain;
use crate::{Status, keys};

pub(crate) fn attest(args: AppendArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let attestation = match args.statement {
        Some(Statement { key, about, claim, evidence }) => {
            Attestation::sign(&keys::read(&key)?, about, claim, evidence, now())
        }
        None => Attestation::verify(args.token.unwrap_or_default().trim()),
    };
    let (_, head) = append(&args.log, attestation.context("the attestation is refused")?)?;
    Ok(writeln!(out, "head {head}")?)
}

pub(crate) fn verify(
    path: &Path,
    remembered: Option<Head>,
    out: &mut impl Write,
) -> anyhow::Result<Status> {
    fn head<R: Record>(text: &str, remembered: Option<Head>) -> Result<Option<Head>, Refusal> {
        Log::<R>::verify(text, remembered).map(|log| log.head())
    }

    let text = files::read_text(path, MAX_LOG_MIB)?;
    let header = text.trim_start().lines().next().and_then(|line| line.parse::<Value>().ok());
    let head = match header.is_some_and(|header| header.get("log") == Some(&"payments".into())) {
        true => head::<Receipt>(&text, remembered),
        false => head::<Attestation>(&text, remembered),
    };
    match head {
        Ok(Some(head)) => writeln!(out, "valid, with head {head}")?,
        Ok(None) => writeln!(out, "valid, and empty")?,
        Err(refusal) => {
            writeln!(out, "INVALID: {}", plain(refusal))?;
            return Ok(Status::Refused);
        }
    }
    Ok(Status::AllIsWell)
}

pub(crate) fn read<R: Record>(path: &Path) -> anyhow::Result<Log<R>> {
    Log::verify(files::read_text(path, MAX_LOG_MIB)?, None)
        .with_context(|| format!("{} is not valid", path.display()))
}

/// Appends `record` unless it is there already, and gives the hash of its entry and the log's head.
///
/// Only a log that verifies is extended. Writers take turns, and one that fails takes its bytes back.
pub(crate) fn append<R: Record + PartialEq>(
    path: &Path,
    record: R,
) -> anyhow::Result<(Digest, Head)> {
    let append = || -> anyhow::Result<_> {
        let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
        let (mut log, text) = lock::<R>(&file)?;
        let opening = match text.last() {
            None => Log::<R>::header() + "\n",
            Some(b'\n') => String::new(),
            Some(_) => "\n".into(),
        };
        let known = log.entries().find(|(_, known)| **known == record).map(|(hash, _)| hash);
        if let Some(found) = known.zip(log.head()) {
            return Ok(found);
        }
        let entry = log.append(record)?;
        let written = file.write_all(format!("{opening}{entry}\n").as_bytes());
        if let Err(error) = written.and_then(|()| file.sync_all()) {
            file.set_len(text.len() as u64)?;
            return Err(error.into());
        }
        Ok((entry.hash, entry.head()))
    };
    append().with_context(|| cannot_append(path))
}

/// Finds out whether [`append`] would refuse this file, and changes nothing.
pub(crate) fn require_appendable<R: Record>(path: &Path) -> anyhow::Result<()> {
    let attempt = || match path.exists() {
        true => lock::<R>(&OpenOptions::new().read(true).append(true).open(path)?).map(drop),
        false => Ok(files::draft_beside(path).map(drop)?),
    };
    attempt().with_context(|| cannot_append(path))
}

/// Waits for its turn at `file`, and gives the log in it and its bytes.
fn lock<R: Record>(file: &File) -> anyhow::Result<(Log<R>, Vec<u8>)> {
    file.lock()?;
    let text = files::read_bytes(file, MAX_LOG_MIB)?;
    ensure!(str::from_utf8(&text).is_ok(), "it is not UTF-8; save it as UTF-8");
    let log = if text.is_empty() { Log::new() } else { Log::verify(&text, None)? };
    Ok((log, text))
}

fn cannot_append(path: &Path) -> String {
    format!("cannot append to {}", path.display())
}
