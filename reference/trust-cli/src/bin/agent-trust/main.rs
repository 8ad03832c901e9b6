//! `agent-trust`: keys, logs and reputation, and both sides of a negotiation.

mod anp;
mod buy;
mod cli;
mod deal;
mod files;
mod keys;
mod logs;
mod mcp;
mod score;
mod sell;
mod server;
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use cli::{AnpCommand, Command, KeyCommand, LogCommand};

/// How a command that could run came out. One that could not exits with 2.
enum Status {
    AllIsWell = 0,
    /// A log is invalid, or there is no deal.
    Refused = 1,
}

fn main() -> ExitCode {
    match run(Command::parse(), &mut terminal::Stdout) {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {}", terminal::plain(format!("{error:#}")));
            ExitCode::from(2)
        }
    }
}

fn run(command: Command, out: &mut impl Write) -> anyhow::Result<Status> {
    match command {
        Command::Key(KeyCommand::New { file }) => writeln!(out, "{}", keys::create(&file)?)?,
        Command::Key(KeyCommand::Show { file }) => writeln!(out, "{}", keys::read(&file)?.id())?,
        Command::Log(LogCommand::Append(args)) => logs::attest(args, out)?,
        Command::Log(LogCommand::Verify { log, head }) => return logs::verify(&log, head, out),
        Command::Log(LogCommand::Score(args)) => score::score(args, out)?,
        Command::Sell(args) => sell::sell(&args, out)?,
        Command::Ledger { database } => sell::print_ledger(&database, out)?,
        Command::Backup { database, copy } => sell::back_up(&database, &copy, out)?,
        Command::Buy(args) => return buy::buy(args, out),
        Command::Pay(args) => buy::pay(&args, out)?,
        Command::Mcp { config } => mcp::serve(config)?,
        Command::Anp(AnpCommand::Offer(args)) => anp::print_history(&args, out)?,
        Command::Anp(AnpCommand::Receipts { history }) => anp::print_receipts(&history, out)?,
    }
    Ok(Status::AllIsWell)
}
