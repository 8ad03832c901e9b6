//! `fuzz`: puts generated input to an adapter, and keeps whatever it gets wrong.
//!
//! ```text
//! steering → trial → oracle → symptom → shrink → blame → finding, saved as a case and a scenario
//! ```

#![expect(clippy::indexing_slicing, reason = "a member that JSON lacks reads as null")]

mod blame;
mod campaign;
mod disguise;
mod excuses;
mod expectation;
mod finding;
mod landmarks;
mod laws;
mod mutants;
mod oracle;
mod plays;
mod promises;
mod reference;
mod shrink;
mod steering;
mod story;
mod symptom;

use std::io::{self, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use anp_reference::Rulebook;
use anp_vectors::TestSuite;
use anp_vectors::generate::Repertoire;
use anyhow::Context;
use clap::Args;

use crate::adapter::{self, Adapter, AdapterArgs, Orphans, Stop};
use crate::shard::Shard;
use crate::typed::seconds;
use crate::{Status, files, terminal};
use oracle::Oracle;

const DEFAULT_RUNS: u64 = 50_000;
const DEFAULT_OUT: &str = "findings";

#[derive(Args)]
#[command(after_help = "Examples:
  anp-conform fuzz -- node dist/main.js
  anp-conform fuzz --seed 7 --time 600 --shard 2/4 --out findings -- python3 adapter.py
  anp-conform fuzz --against 'python3 adapter.py' -- node dist/main.js
  anp-conform run --cases findings -- python3 adapter.py")]
pub(crate) struct FuzzArgs {
    /// The same seed and runs give the same findings, at any --jobs
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// How many inputs to try, in all shards together [default: 50000, or no limit with --time]
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroU64>,
    /// Start no new run after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Make only the Ith of every N runs, counting from 1
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// The folder to save each finding in, as a case and if it can be as a scenario [default: findings]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Do not fail on a finding that this file of known failures names, or on the rule of a case that it names. Only a spec case excuses a spec violation
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Do not fail on a finding about a convention, as `run` does not without --strict
    #[arg(long)]
    lenient: bool,
    /// Compare the adapter with the one that this command starts, and not with the reference
    #[arg(long, value_name = "COMMAND")]
    against: Option<String>,
    /// Fuzz an implementation of the repaired protocol
    #[arg(long)]
    repaired: bool,
    /// How many adapters to run at once [default: one per core, at most 8]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Measure the fuzzer itself: fuzz `serve --without RULE` for every rule, and count the catches
    #[arg(long, conflicts_with_all = ["command", "url", "time", "shard", "out", "baseline", "lenient", "against", "repaired"])]
    mutants: bool,
    #[command(flatten)]
    adapter: AdapterArgs,
}

pub(crate) fn fuzz(args: &FuzzArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let stop = Stop::on_interrupt()?;
    let (mut suite, mut rules, mut serve) = (TestSuite::embedded()?, Rulebook::STANDARD, &[][..]);
    if args.repaired {
        suite.repair(false)?;
        (rules, serve) = (Rulebook::REPAIRED, &["--repaired"]);
    }
    let _orphans = Orphans::adopt();
    if args.mutants {
        return mutants::measure(args, &suite, rules, stop, out);
    }
    try_folder(args)
        .with_context(|| format!("cannot save findings in {}", args.folder().display()))?;
    let launcher = args.adapter.launcher_or(serve, stop)?;
    let peer = args.against.as_deref().map(|command| args.adapter.patience.launcher(command, stop));
    let peer = peer.transpose().context("--against")?;
    let mut adapters = vec![Adapter::require(&launcher)?];
    if let Some(peer) = &peer {
        adapters.push(Adapter::require(peer).context("--against")?);
    }
    adapters.iter().flat_map(Adapter::oversights).for_each(terminal::warn);
    let oracle = Oracle::new(&suite, rules, adapters);
    let shared = oracle.repertoire();
    for adapter in &oracle.adapters {
        for capability in &Repertoire::of(adapter.hello()).capabilities - &shared.capabilities {
            terminal::warn(format!(
                "{capability} is not compared: only one of the two declares it"
            ));
        }
    }
    campaign::conduct(args, oracle, stop, out)
}

/// The default folder is made only for a finding, so until then its place is what is tried.
fn try_folder(args: &FuzzArgs) -> io::Result<()> {
    let folder = args.folder();
    match args.out.is_some() || folder.exists() {
        true => files::try_creating(&folder.join("finding.json")),
        false => files::try_creating(&folder),
    }
}

impl FuzzArgs {
    /// The number of each run that this shard makes, from 1.
    fn run_numbers(&self) -> impl Iterator<Item = u64> + use<> {
        let unstated = if self.time.is_some() { u64::MAX } else { DEFAULT_RUNS };
        self.shard.of(1..=self.runs.map_or(unstated, NonZeroU64::get))
    }

    fn jobs(&self) -> usize {
        adapter::jobs(self.jobs).min(steering::BATCH)
    }

    /// The end of a command that names the first adapter, or the one that it is compared with.
    fn adapter_words(&self, adapter: usize) -> String {
        match &self.against {
            Some(command) if adapter > 0 => format!(" -- {command}"),
            _ => self.adapter.words(),
        }
    }

    fn folder(&self) -> PathBuf {
        self.out.clone().unwrap_or(DEFAULT_OUT.into())
    }
}
