//! `anp offer` and `anp receipts`: both ways across the bridge.

use std::{io::Write, path::Path};

use agent_trust::bridge::{self, EnforcedThread};
use agent_trust_cli::now;
use anp_reference::{Duration, Time};
use anyhow::Context;

use crate::cli::OfferArgs;
use crate::{deal, files, keys};

pub(crate) fn print_history(args: &OfferArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let (agreement, _) = deal::read(&args.deal)?;
    let keys = [&keys::read(&args.buyer_key)?, &keys::read(&args.seller_key)?];
    let now = Time::EPOCH + Duration::seconds(now().try_into().context("the clock is past 2106")?);
    Ok(writeln!(out, "{:#}", bridge::history(&agreement, keys, now)?)?)
}

pub(crate) fn print_receipts(history: &Path, out: &mut impl Write) -> anyhow::Result<()> {
    let threads = enforced_threads(history)?;
    if threads.is_empty() {
        writeln!(out, "no Thread is enforced and paid out")?;
    }
    for EnforcedThread { thread_ref, evidence, payer, provider, .. } in threads {
        writeln!(
            out,
            "{thread_ref}\n  evidence  {evidence}\n  payer     {payer}\n  provider  {provider}"
        )?;
    }
    Ok(())
}

pub(crate) fn enforced_threads(history: &Path) -> anyhow::Result<Vec<EnforcedThread>> {
    bridge::enforced_threads(files::read_json(history)?)
        .with_context(|| format!("{} is not a valid History", history.display()))
}
