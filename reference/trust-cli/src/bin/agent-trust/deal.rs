//! Deal files: the signed messages of one negotiation, and whom it was with.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use agent_trust::{Agreement, Negotiation, Received};
use agent_trust_cli::{BuyerError, Outcome};
use anyhow::Context;
use serde::Deserialize;
use serde_json::json;

use crate::files::{self, Existing};

/// A deal file being written. It appears with the first message.
pub(crate) struct DealFile {
    path: PathBuf,
    url: String,
    is_ours: bool,
}

impl DealFile {
    pub(crate) fn new(path: PathBuf, url: &str) -> anyhow::Result<Self> {
        files::require_absent(&path)?;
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
        let existing = if self.is_ours { Existing::Replace } else { Existing::Keep };
        let text = format!("{deal:#}\n");
        files::write(&self.path, existing, |file| Ok(file.write_all(text.as_bytes())?))
            .map_err(|error| io::Error::other(format!("{error:#}")))?;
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
