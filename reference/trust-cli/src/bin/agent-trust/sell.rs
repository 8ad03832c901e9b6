//! `sell`, `ledger` and `backup`: a seller that stands alone.

use std::collections::HashMap;
use std::{io::Write, path::Path};

use agent_trust::{Digest, Item, Limits};
use agent_trust_cli::{Seller, export_ledger};
use anyhow::{Context, anyhow, ensure};
use serde::Deserialize;
use serde_json::{Map, Value};
use tokio::net::TcpListener;

use crate::cli::SellArgs;
use crate::files::{self, Existing};
use crate::{keys, server, terminal};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Catalogue {
    items: Vec<Listing>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Listing {
    action: String,
    input: Option<Value>,
    /// The members of [`Limits`], but for the role.
    limits: Map<String, Value>,
}

pub(crate) fn sell(args: &SellArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let (catalogue, key) = (read_catalogue(&args.catalogue)?, keys::read(&args.key)?);
    if catalogue.is_empty() {
        terminal::warn("the catalogue has no items, so every offer will be rejected");
    }
    let stop = server::stop_on_interrupt().context("cannot listen for Ctrl-C")?;
    // SQLite would take a bare `:memory:` for an order to keep nothing.
    let database = std::path::absolute(&args.database)?;
    let seller = Seller::open(&database, key, move |item| catalogue.get(&item.hash()).cloned())
        .with_context(|| format!("cannot use {}", args.database.display()))?;

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let listener = runtime.block_on(TcpListener::bind(args.listen));
    let listener = listener.with_context(|| format!("cannot listen on {}", args.listen))?;
    writeln!(out, "{} is selling at http://{}", seller.key(), listener.local_addr()?)?;
    runtime.block_on(server::serve(listener, seller.router(), &stop));
    // This waits for any transaction that is still open.
    drop(runtime);
    seller.checkpoint().with_context(|| format!("do not copy {} alone", args.database.display()))
}

pub(crate) fn back_up(database: &Path, copy: &Path, out: &mut impl Write) -> anyhow::Result<()> {
    files::require_absent(copy)?;
    let mut payments = 0;
    files::write(copy, Existing::Keep, |file| {
        let copied = agent_trust_cli::back_up(database, file.path());
        let ledger = copied.and_then(|()| export_ledger(file.path()));
        payments =
            ledger.with_context(|| format!("copying {}", database.display()))?.records().len();
        Ok(())
    })?;
    Ok(writeln!(out, "copied to {}; payments in it: {payments}", terminal::plain(copy.display()))?)
}

pub(crate) fn print_ledger(database: &Path, out: &mut impl Write) -> anyhow::Result<()> {
    let ledger =
        export_ledger(database).with_context(|| format!("cannot read {}", database.display()))?;
    Ok(write!(out, "{ledger}")?)
}

/// The limits on each item, by its hash.
fn read_catalogue(path: &Path) -> anyhow::Result<HashMap<Digest, Limits>> {
    let mut catalogue = HashMap::new();
    for (index, listing) in
        files::read::<Catalogue>(path, "a catalogue")?.items.into_iter().enumerate()
    {
        let Listing { action, input, mut limits } = listing;
        let list = || {
            let role = limits.insert("role".into(), "seller".into());
            ensure!(role.is_none_or(|role| role == "seller"), "its limits are a seller's");
            let limits: Limits = serde_path_to_error::deserialize(Value::from(limits))
                .map_err(|error| anyhow!("limits: {error}"))?;
            limits.check()?;
            let item = Item::new(action, input.unwrap_or(Map::new().into()));
            ensure!(catalogue.insert(item.hash(), limits).is_none(), "it is listed twice");
            Ok(())
        };
        list().with_context(|| format!("in {}: items[{index}]", path.display()))?;
    }
    Ok(catalogue)
}
