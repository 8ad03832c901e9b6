//! The command line.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use crate::adapter::AdapterArgs;
use crate::check::CheckArgs;
use crate::explain::ExplainArgs;
use crate::fuzz::FuzzArgs;
use crate::incentives::IncentivesArgs;
use crate::init::InitArgs;
use crate::play::PlayArgs;
use crate::rules::RulesArgs;
use crate::run::{InteropArgs, MergeArgs, RunArgs};
use crate::serve::ServeArgs;
use crate::verify::VerifyArgs;

/// The conformance suite for ANP v0.3, the Agent Notarization & Negotiation Protocol.
#[derive(Parser)]
#[command(
    name = "anp-conform",
    version,
    after_help = "Examples:
  anp-conform init --lang python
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
    /// Write an adapter that already passes, and a baseline, to start from
    #[command(after_help = "Examples:
  anp-conform init --lang python
  anp-conform init --lang typescript conformance")]
    Init(InitArgs),
    /// Certify an adapter, or the reference if none is named
    #[command(after_help = "Examples:
  anp-conform run -- node dist/main.js
  anp-conform run --only 'proof/*' --report report.html -- python3 adapter.py
  anp-conform run --baseline baseline.toml --shard 2/4 --report shard-2.json --url http://127.0.0.1:8080/")]
    Run(RunArgs),
    /// Have implementations deal with each other, in every assignment of them to roles
    #[command(after_help = "Examples:
  anp-conform interop --adapter 'node dist/main.js' --adapter 'anp-conform serve'
  anp-conform interop deal.yaml --adapter ./ours --adapter ./theirs --report interop.html")]
    Interop(InteropArgs),
    /// Find what is miswired in an adapter
    #[command(after_help = "Examples:
  anp-conform doctor -- node dist/main.js
  anp-conform doctor --url http://127.0.0.1:8080/")]
    Doctor(AdapterArgs),
    /// Join the reports of a run's or a search's shards into one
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
  anp-conform check dispute --repaired --pairs --shard 1/4 --report shard-1.json
  anp-conform check deal.yaml --save counterexamples
  anp-conform check dispute --explore")]
    Check(CheckArgs),
    /// Find out whether honesty pays in a deal, and the least bond at which it does
    #[command(after_help = "Examples:
  anp-conform incentives deal.yaml
  anp-conform incentives deal.yaml --repaired --report region.html")]
    Incentives(IncentivesArgs),
    /// Tell scenario files on the reference, and check what they expect
    #[command(after_help = "Examples:
  anp-conform play story.yaml
  anp-conform play story.yaml --history history.json
  anp-conform play story.yaml --as seller -- node dist/main.js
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
