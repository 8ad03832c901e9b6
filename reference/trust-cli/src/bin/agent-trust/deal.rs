//! Deal files: the signed messages of one negotiation, and whom it was with.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use agent_trust::{Agreement, Negotiation, Received};
use agent_trust_cli::{BuyerError, Outcome};
use anyhow::{Context, ensure};
use serde::Deserialize;
use serde_json::json;
use tempfile::NamedTempFile;

use crate::files;

/// A deal file being written. It appears with the first message.
pub(crate) struct DealFile {
    path: PathBuf,
    url: String,
    is_ours: bool,
}

impl DealFile {
    pub(crate) fn new(path: PathBuf, url: &str) -> anyhow::Result<Self> {
        ensure!(
            !path.exists(),
            "{} exists already, and is left as it is; choose another name",
            path.display()
        );
        Ok(Self { path, url: url.into(), is_ours: false })
    }

    /// Its path, once it holds anything.
    pub(crate) fn saved_at(&self) -> Option<&Path> {
        self.is_ours.then_some(&self.path)
    }

    /// Adds to an error that the buyer may be bound, if it had signed anything by then.
    pub(crate) fn explain(&self, outcome: Result<Outcome, BuyerError>) -> anyhow::Result<Outcome> {
        let Some(path) = self.saved_at() else { return Ok(outcome?) };
        outcome.with_context(|| {
            format!(
                "the haggling broke off, and what is signed in {} may still bind",
                path.display()
            )
        })
    }

    /// Replaces the file in one step, so that a crash leaves the last whole version.
    pub(crate) fn save(&mut self, negotiation: &Negotiation) -> io::Result<()> {
        let deal =
            json!({"format": files::FORMAT, "url": self.url, "messages": negotiation.transcript()});
        let write = || -> io::Result<_> {
            let mut file = NamedTempFile::new_in(self.path.parent().unwrap_or(&self.path))?;
            file.write_all(format!("{deal:#}\n").as_bytes())?;
            file.as_file().sync_all()?;
            Ok(if self.is_ours {
                file.persist(&self.path)
            } else {
                file.persist_noclobber(&self.path)
            }?)
        };
        write().map_err(|error| {
            io::Error::other(format!("cannot write {}: {error}", self.path.display()))
        })?;
        self.is_ours = true;
        Ok(())
    }
}

/// The agreement in a deal file, checked anew, and the seller's site.
pub(crate) fn read(path: &Path) -> anyhow::Result<(Agreement, String)> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Deal {
        url: String,
        messages: Vec<Received>,
    }

    let Deal { url, messages } = files::read(path, "a deal")?;
    let negotiation = Negotiation::new()
        .replay(&messages)
        .with_context(|| format!("{} is not valid", path.display()))?;
    let agreement = negotiation.agreement();
    Ok((
        agreement.with_context(|| format!("{} does not end in an agreement", path.display()))?,
        url,
    ))
}
