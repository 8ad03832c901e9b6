//! `sell` and `ledger`: a seller that stands alone.

use std::collections::HashMap;
use std::{io::Write, path::Path};

use agent_trust::{Digest, Item, Limits};
use agent_trust_cli::{Seller, export_ledger};
use anyhow::{Context, anyhow, ensure};
use serde::Deserialize;
use serde_json::{Map, Value};
use tokio::net::TcpListener;

use crate::cli::SellArgs;
use crate::{files, keys};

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
    let seller =
        Seller::open(&args.database, key, move |item| catalogue.get(&item.hash()).cloned())
            .with_context(|| format!("cannot use {}", args.database.display()))?;

    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = TcpListener::bind(args.listen).await;
        let listener = listener.with_context(|| format!("cannot listen on {}", args.listen))?;
        writeln!(out, "{} is selling at http://{}", seller.key(), listener.local_addr()?)?;
        Ok(axum::serve(listener, seller.router::<()>()).await?)
    })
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
