//! The command line.

use std::{ffi::OsString, num::NonZeroUsize, path::PathBuf, time::Duration};

use clap::{Args, Parser, Subcommand};

use crate::check::CheckArgs;
use crate::switches::RuleSwitches;

/// What `--timeout` is when it is not given.
pub(crate) const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

/// The conformance suite for ANP v0.3, the Agent Notarization & Negotiation Protocol.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 all is well, 1 failures or findings, 2 could not run."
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
  anp-conform run --only 'proof/*' --report report.json -- python3 adapter.py")]
    Run(RunArgs),
    /// Search every order of events, within bounds, for one that breaks a promise of the specification
    #[command(after_help = "Examples:
  anp-conform check
    anp-conform check --repaired
  anp-conform check contracting --without accept/current-head
  anp-conform check dispute --clause pool --twist settle,rescind --with repair/one-redraw --report issue.md
  anp-conform check dispute --explore")]
    Check(CheckArgs),
    /// Fuzz an adapter against the reference, and save each disagreement as a shrunk case
    Fuzz(crate::fuzz::FuzzArgs),
    /// Explain an Object or a History, offline
    Verify(VerifyArgs),
    /// Be the reference adapter, on stdin and stdout
    Serve(ServeArgs),
    /// List the rules
    Rules(RulesArgs),
    /// Explain a rule, a case or a finding
    #[command(after_help = "Examples:
  anp-conform explain proof/order
  anp-conform explain finding/vanished-arbiter --history story.json")]
    Explain(ExplainArgs),
    /// Work with the golden files
    #[command(subcommand)]
    Vectors(Vectors),
}

#[derive(Subcommand)]
pub(crate) enum Vectors {
    /// Write the golden files and the schemas, which are usable without this tool
    Export {
        /// The folder to write them to
        dir: PathBuf,
    },
}

#[derive(Args)]
pub(crate) struct RunArgs {
    /// Run only the cases whose id matches; repeatable. Such a run earns no level
    #[arg(long, value_name = "GLOB")]
    pub(crate) only: Vec<String>,
    /// Let advice and convention cases fail the run too
    #[arg(long)]
    pub(crate) strict: bool,
    /// Add cases derived from the models: every type of Object, anchored in every phase
    #[arg(long)]
    pub(crate) traces: bool,
    /// Run the cases saved in this folder, such as those of `fuzz --out`, instead of the suite.
    /// Any that fails, fails the run
    #[arg(long, value_name = "DIR", conflicts_with = "traces")]
    pub(crate) cases: Option<PathBuf>,
    /// Write a report to this .json file, however the run ends; repeatable
    #[arg(long, value_name = "FILE")]
    pub(crate) report: Vec<PathBuf>,
    /// How many adapter processes to run [default: one per core, at most 8]
    #[arg(long, value_name = "N")]
    pub(crate) jobs: Option<NonZeroUsize>,
    /// How long the adapter has to start, and to answer each request
    #[arg(long, value_name = "SECONDS", default_value = DEFAULT_TIMEOUT.as_secs().to_string(), value_parser = seconds)]
    pub(crate) timeout: Duration,
    /// The command that starts the adapter
    #[arg(last = true, value_name = "COMMAND")]
    pub(crate) adapter: Vec<OsString>,
}

#[derive(Args)]
pub(crate) struct VerifyArgs {
    /// An Object, exactly as it was received, or a History
    pub(crate) file: PathBuf,
    /// A DID document, or an array of them, for signers that are not a did:key; repeatable
    #[arg(long, value_name = "FILE")]
    pub(crate) documents: Vec<PathBuf>,
    /// For a Principal: also check a History against its Agents' aggregate caps
    #[arg(long)]
    pub(crate) accounting: bool,
    #[command(flatten)]
    pub(crate) rules: RuleSwitches,
}

#[derive(Args)]
pub(crate) struct ExplainArgs {
    /// Its id, such as proof/order, proof/order/swapped or finding/vanished-arbiter
    pub(crate) id: String,
    /// Save the finding's or the case's signed History to this new file, for `verify`
    #[arg(long, value_name = "FILE")]
    pub(crate) history: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct ServeArgs {
    #[command(flatten)]
    pub(crate) rules: RuleSwitches,
}

#[derive(Args)]
pub(crate) struct RulesArgs {
    /// As a JSON array
    #[arg(long)]
    pub(crate) json: bool,
    /// As the manual's page
    #[arg(long, conflicts_with = "json")]
    pub(crate) markdown: bool,
}

/// The end of an error message that offers the nearest of `known` to what was `typed`.
pub(crate) fn suggestion<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    let nearest = known.min_by_key(|known| strsim::damerau_levenshtein(typed, known));
    nearest.map(|nearest| format!("; the nearest is {nearest}")).unwrap_or_default()
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}
