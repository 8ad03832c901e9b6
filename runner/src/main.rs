//! `anp-conform`: certifies an implementation of ANP v0.3 against its conformance suite.

mod acting;
mod adapter;
mod check;
mod cli;
mod doctor;
mod explain;
mod export;
mod files;
mod fuzz;
mod incentives;
mod init;
mod lines;
mod play;
mod progress;
mod rules;
mod run;
mod serve;
mod shard;
mod switches;
mod terminal;
mod timeline;
mod typed;
mod verify;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use cli::{Cli, Command, Vectors};

/// A search frees on one thread what another has allocated, which the system's allocator does slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// How a command ended, if it could run at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    AllIsWell = 0,
    Failures = 1,
}

const COULD_NOT_RUN: u8 = 2;

fn main() -> ExitCode {
    let out = &mut terminal::stdout();
    let status = match Cli::parse().command {
        Command::Run(args) => run::run(&args, out),
        Command::Init(args) => init::init(&args, out),
        Command::Interop(args) => run::interop(&args, out),
        Command::Doctor(args) => doctor::doctor(&args, out),
        Command::Merge(args) => run::merge(&args, out),
        Command::Check(args) => check::check(&args, out),
        Command::Incentives(args) => incentives::incentives(&args, out),
        Command::Fuzz(args) => fuzz::fuzz(&args, out),
        Command::Play(args) => play::play(&args, out),
        Command::Verify(args) => verify::verify(&args, out),
        Command::Serve(args) => serve::serve(&args, out),
        Command::Rules(args) => rules::list(&args, out),
        Command::Explain(args) => explain::explain(&args, out),
        Command::Vectors(Vectors::Export { dir, quick }) => export::export(&dir, quick, out),
        Command::Completions { shell } => completions(shell, out),
    };
    status.map(|status| ExitCode::from(status as u8)).unwrap_or_else(|error| {
        let message = terminal::lines(&format!("{error:#}"), "  ");
        let _ = writeln!(io::stderr(), "error: {}", message.trim_start());
        ExitCode::from(COULD_NOT_RUN)
    })
}

fn completions(shell: clap_complete::Shell, out: &mut impl Write) -> anyhow::Result<Status> {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "anp-conform", &mut script);
    out.write_all(&script)?;
    Ok(Status::AllIsWell)
}
