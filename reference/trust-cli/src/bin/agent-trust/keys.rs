//! Key files.

use std::{io::Write, path::Path};

use agent_trust::{KeyId, SigningKey};
use anyhow::{Context, ensure};
use serde::Deserialize;
use serde_json::json;

use crate::files::{self, Existing};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct KeyFile {
    id: KeyId,
    seed: String,
}

pub(crate) fn create(path: &Path) -> anyhow::Result<KeyId> {
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).context("the system has no randomness")?;
    let id = SigningKey::from_seed(&seed).id();
    let text =
        format!("{:#}\n", json!({"format": files::FORMAT, "id": id, "seed": hex::encode(seed)}));
    files::require_absent(path)?;
    files::write(path, Existing::Keep, |file| Ok(file.write_all(text.as_bytes())?))?;
    Ok(id)
}

pub(crate) fn read(path: &Path) -> anyhow::Result<SigningKey> {
    let KeyFile { id, seed: digits } = files::read(path, "a key")?;
    let mut seed = [0; 32];
    let is_hex = hex::decode_to_slice(digits, &mut seed).is_ok();
    let key = SigningKey::from_seed(&seed);
    ensure!(
        is_hex && key.id() == id,
        "{} is damaged: its seed does not give its id",
        path.display()
    );
    Ok(key)
}
