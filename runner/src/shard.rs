//! One part of some work that a CI matrix spreads over machines.

use std::{fmt, path::Path, str::FromStr};

use anyhow::bail;
use serde::{Deserialize, Serialize};

/// The `index`th of every `count`, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Shard {
    pub(crate) index: usize,
    pub(crate) count: usize,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 1, count: 1 };

    pub(crate) fn of<I: Iterator>(self, items: I) -> impl Iterator<Item = I::Item> {
        items.skip(self.index - 1).step_by(self.count)
    }
}

/// Each of `parts` is a shard and its report. They are in order.
pub(crate) fn require_every_one(parts: &[(Shard, &Path)]) -> anyhow::Result<()> {
    for ((shard, first), (next, second)) in parts.iter().zip(parts.iter().skip(1)) {
        if shard == next {
            bail!("shard {shard} is given twice: {} and {}", first.display(), second.display());
        }
    }
    let count = parts.first().map_or(0, |(shard, _)| shard.count);
    match (1..=count)
        .find(|index| parts.get(index - 1).is_none_or(|(shard, _)| shard.index != *index))
    {
        Some(index) => bail!("shard {} is missing", Shard { index, count }),
        None => Ok(()),
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parsed = text.split_once('/').and_then(|(index, count)| {
            Some(Self { index: index.parse().ok()?, count: count.parse().ok()? })
        });
        parsed
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or("expected I/N with I from 1 to N, such as 2/4")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
