//! `fuzz`: puts generated input to an adapter, and keeps whatever it gets wrong.
//!
//! ```text
//! steering → probe → oracle → symptom → shrink → blame → finding, saved as a case
//! ```

#![expect(clippy::indexing_slicing, reason = "a member that JSON lacks reads as null")]

mod blame;
mod campaign;
mod expectation;
mod features;
mod finding;
mod laws;
mod mutants;
mod oracle;
mod shrink;
mod steering;
mod workers;

use std::ffi::OsString;
use std::io::Write;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs, thread};

use anp_vectors::TestSuite;
use anyhow::{Context, anyhow};
use clap::Args;

use crate::Status;
use crate::adapter::{Adapter, Launcher, Orphans, Stop};
use crate::cli::{DEFAULT_TIMEOUT, seconds};

const DEFAULT_RUNS: u64 = 5000;
const DEFAULT_OUT: &str = "findings";
const MAX_DEFAULT_JOBS: usize = 8;

#[derive(Args)]
#[command(after_help = "Examples:
  anp-conform fuzz -- node dist/main.js
  anp-conform fuzz --seed 7 --time 600 --shard 2/4 --out findings -- python3 adapter.py
  anp-conform run --cases findings -- python3 adapter.py")]
pub(crate) struct FuzzArgs {
    /// The same seed and runs give the same findings, at any --jobs
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// How many inputs to try, in all shards together [default: 5000, or no limit with --time]
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroU64>,
    /// Start no new run after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Make only the Ith of every N runs, counting from 1
    #[arg(long, value_name = "I/N", default_value = "1/1", value_parser = shard)]
    shard: Shard,
    /// The folder to save each finding in, as a case [default: findings]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many adapter processes to run [default: one per core, at most 8]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// How long the adapter has to start, and to answer each request
    #[arg(long, value_name = "SECONDS", default_value = DEFAULT_TIMEOUT.as_secs().to_string(), value_parser = seconds)]
    timeout: Duration,
    /// Measure the fuzzer itself: fuzz `serve --without RULE` for every rule, and count the catches
    #[arg(long, conflicts_with_all = ["adapter", "time", "shard", "out"])]
    mutants: bool,
    /// The command that starts the adapter [default: the reference]
    #[arg(last = true, value_name = "COMMAND")]
    adapter: Vec<OsString>,
}

#[derive(Clone, Copy)]
struct Shard {
    index: u64,
    count: usize,
}

pub(crate) fn fuzz(args: &FuzzArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let stop = Stop::on_interrupt()?;
    let suite = TestSuite::embedded()?;
    let _orphans = Orphans::adopt();
    if args.mutants {
        return mutants::measure(args, &suite, stop, out);
    }
    if let Some(folder) = &args.out {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    }
    let command = if args.adapter.is_empty() { reference(&[])? } else { args.adapter.clone() };
    let launcher = args.launcher(&command, stop);
    campaign::conduct(args, &suite, start(&launcher)?, stop, out)
}

impl FuzzArgs {
    /// The number of each run that this shard makes, from 1.
    fn run_numbers(&self) -> impl Iterator<Item = u64> + use<> {
        let unstated = if self.time.is_some() { u64::MAX } else { DEFAULT_RUNS };
        (self.shard.index..=self.runs.map_or(unstated, NonZeroU64::get)).step_by(self.shard.count)
    }

    fn jobs(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let jobs = self.jobs.map_or_else(|| cores().min(MAX_DEFAULT_JOBS), NonZeroUsize::get);
        jobs.min(steering::BATCH)
    }

    fn folder(&self) -> PathBuf {
        self.out.clone().unwrap_or(DEFAULT_OUT.into())
    }

    fn launcher<'a>(&self, command: &'a [OsString], stop: &'static Stop) -> Launcher<'a> {
        Launcher { command, timeout: self.timeout, stop }
    }
}

/// The command that serves the reference, with these options.
fn reference(options: &[&str]) -> anyhow::Result<Vec<OsString>> {
    let words = ["serve"].iter().chain(options).map(OsString::from);
    Ok([env::current_exe()?.into()].into_iter().chain(words).collect())
}

fn start<'a>(launcher: &'a Launcher<'a>) -> anyhow::Result<Adapter<'a>> {
    Adapter::start(launcher)
        .map_err(|fault| anyhow!("the adapter did not complete the handshake: {fault}"))
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let parsed = text.split_once('/').and_then(|(index, count)| {
        Some(Shard { index: index.parse().ok()?, count: count.parse().ok()? })
    });
    parsed
        .filter(|shard| (1..=shard.count as u64).contains(&shard.index))
        .ok_or("expected I/N with I from 1 to N, such as 2/4")
}
