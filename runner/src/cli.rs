//! The command line.

use std::{path::PathBuf, time::Duration};

use clap::{Parser, Subcommand};

use crate::adapter::AdapterArgs;
use crate::check::CheckArgs;
use crate::explain::ExplainArgs;
use crate::fuzz::FuzzArgs;
use crate::play::PlayArgs;
use crate::rules::RulesArgs;
use crate::run::{MergeArgs, RunArgs};
use crate::serve::ServeArgs;
use crate::verify::VerifyArgs;

/// The conformance suite for ANP v0.3, the Agent Notarization & Negotiation Protocol.
#[derive(Parser)]
#[command(
    name = "anp-conform",
    version,
    after_help = "Examples:
  anp-conform doctor -- node dist/main.js
  anp-conform run --report report.html -- node dist/main.js

Exit status: 0 all is well, 1 failures or findings, 2 could not run. NO_COLOR switches colour off."
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Certify an adapter, or the reference if none is named
    #[command(after_help = "Examples:
  anp-conform run -- node dist/main.js
  anp-conform run --only 'proof/*' --report report.html -- python3 adapter.py
  anp-conform run --baseline baseline.toml --shard 2/4 --report shard-2.json --url http://127.0.0.1:8080/")]
    Run(RunArgs),
    /// Find what is miswired in an adapter
    #[command(after_help = "Examples:
  anp-conform doctor -- node dist/main.js
  anp-conform doctor --url http://127.0.0.1:8080/")]
    Doctor(AdapterArgs),
    /// Join the reports of a run's shards into the report that one run gives
    #[command(after_help = "Example:
  anp-conform merge shard-*.json --report report.html")]
    Merge(MergeArgs),
    /// Fuzz an adapter against the reference, and save each disagreement as a shrunk case
    Fuzz(FuzzArgs),
    /// Search every order of events, within bounds, for one that breaks a promise of the specification
    #[command(after_help = "Examples:
  anp-conform check
  anp-conform check --repaired
  anp-conform check contracting --without accept/current-head
  anp-conform check dispute --clause pool --twist settle,rescind --with repair/one-redraw --report issue.md
  anp-conform check dispute --explore")]
    Check(CheckArgs),
    /// Tell scenario files on the reference, and check what they expect
    #[command(after_help = "Examples:
  anp-conform play story.yaml
  anp-conform play story.yaml --history history.json
  anp-conform play --quiet stories/*.yaml")]
    Play(PlayArgs),
    /// Explain Objects, Histories and saved cases, offline
    #[command(after_help = "Examples:
  anp-conform verify history.json
  anp-conform verify offer.json accept.json --documents buyer.json
  anp-conform verify --draft --strict --report faults.json -")]
    Verify(VerifyArgs),
    /// Be the reference adapter, on stdin and stdout or over HTTP
    #[command(after_help = "Examples:
  anp-conform serve --listen 127.0.0.1:8080
  anp-conform run -- anp-conform serve --without proof/order")]
    Serve(ServeArgs),
    /// List the rules
    #[command(after_help = "Example:
  anp-conform rules --json")]
    Rules(RulesArgs),
    /// Explain a rule, a case or a finding
    #[command(after_help = "Examples:
  anp-conform explain proof/order
  anp-conform explain accept/current-head/stale --scenario story.yaml
  anp-conform explain finding/vanished-arbiter --history story.json")]
    Explain(ExplainArgs),
    /// Work with the golden files
    #[command(subcommand)]
    Vectors(Vectors),
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Example:
  source <(anp-conform completions bash)")]
    Completions {
        /// Which shell
        shell: clap_complete::Shell,
    },
}

#[derive(Subcommand)]
pub(crate) enum Vectors {
    /// Write the golden files, the scenarios and the schemas, which are usable without this tool
    #[command(after_help = "Example:
  anp-conform vectors export vectors")]
    Export {
        /// The folder to write them to
        dir: PathBuf,
        /// Leave out what has to be signed first: the variations, and the stories where features meet
        #[arg(long)]
        quick: bool,
    },
}

/// The end of an error message that offers the nearest of `known` to what was `typed`.
pub(crate) fn suggestion<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    // A glob stands for the start of many ids, so it is compared with their starts.
    let stem =
        typed.split(['*', '?', '[', '{']).next().filter(|stem| !stem.is_empty() && *stem != typed);
    let distance = |known: &&str| match stem {
        Some(stem) => strsim::damerau_levenshtein(stem, known.get(..stem.len()).unwrap_or(known)),
        None => strsim::damerau_levenshtein(typed, known),
    };
    known
        .min_by_key(|known| (distance(known), known.len()))
        .map(|nearest| format!("; the nearest is {nearest}"))
        .unwrap_or_default()
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}
