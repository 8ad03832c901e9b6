//! The command line.

use std::{error::Error, net::SocketAddr, path::PathBuf, str::FromStr};

use agent_trust::{Claim, Currency, Evidence, Head, KeyId, UnixTime};
use anp_reference::{Did, json};
use clap::{Args, Parser, Subcommand};
use serde_json::Value;

/// Reputation from signed logs, and price negotiation between agents.
///
/// Amounts are whole minor units: 4800 USD is 48 dollars. Times are Unix seconds.
#[derive(Parser)]
#[command(
    name = "agent-trust",
    version,
    after_help = "Exit status: 0 all is well; 1 an invalid log, or no deal; 2 could not run."
)]
pub(crate) enum Command {
    /// Make a key, or show its id
    #[command(subcommand)]
    Key(KeyCommand),
    /// Append to, verify or score logs of attestations
    #[command(subcommand)]
    Log(LogCommand),
    /// Negotiate and charge over HTTP, as a seller
    Sell(SellArgs),
    /// Print a seller's payment ledger
    Ledger {
        /// The seller's database
        database: PathBuf,
    },
    /// Copy a seller's database, even while the seller runs
    Backup {
        /// The seller's database
        database: PathBuf,
        /// Where to put the copy. It must not exist yet
        copy: PathBuf,
    },
    /// Haggle with a seller, and save the deal
    Buy(BuyArgs),
    /// Have a saved deal charged, and get its receipt
    Pay(PayArgs),
    /// Serve the `negotiate` tool over MCP, on standard input and output
    Mcp {
        /// The buyer's key, mandate and threshold, as JSON
        #[arg(long, value_name = "FILE")]
        config: PathBuf,
    },
    /// Take a deal into ANP, or receipts out of it
    #[command(subcommand)]
    Anp(AnpCommand),
}

#[derive(Subcommand)]
pub(crate) enum KeyCommand {
    /// Write a new secret key to a file that does not exist yet, and print its id
    New { file: PathBuf },
    /// Print the id of a key
    Show { file: PathBuf },
}

#[derive(Subcommand)]
pub(crate) enum LogCommand {
    /// Sign an attestation and append it, creating the log if need be
    Append(AppendArgs),
    /// Check every link and signature of a log or a payment ledger, and print its head
    Verify {
        /// The log or the ledger
        log: PathBuf,
        /// A head printed earlier, which the log must still hold
        #[arg(long, value_name = "LENGTH:HASH")]
        head: Option<Head>,
    },
    /// Compute reputations, from the keys that you trust
    Score(ScoreArgs),
}

#[derive(Args)]
pub(crate) struct AppendArgs {
    /// The log, as JSON Lines
    pub(crate) log: PathBuf,
    #[command(flatten)]
    pub(crate) statement: Option<Statement>,
    /// Append this attestation, which someone else signed, instead
    #[arg(long, conflicts_with = "Statement")]
    pub(crate) token: Option<String>,
}

#[derive(Args)]
pub(crate) struct Statement {
    /// Your key
    #[arg(long, value_name = "FILE")]
    pub(crate) key: PathBuf,
    /// Whom it is about
    #[arg(long, value_name = "KEY_ID")]
    pub(crate) about: KeyId,
    /// delivered_as_described, data_correct, data_wrong, paid or refunded
    #[arg(long)]
    pub(crate) claim: Claim,
    /// The hash that `pay` printed, or a URL
    #[arg(long)]
    pub(crate) evidence: Evidence,
}

#[derive(Args)]
pub(crate) struct ScoreArgs {
    /// Logs of attestations
    #[arg(required = true)]
    pub(crate) logs: Vec<PathBuf>,
    /// A key that you trust fully, such as your own (repeatable)
    #[arg(long = "root", value_name = "KEY_ID", required = true)]
    pub(crate) roots: Vec<KeyId>,
    /// A payment ledger, whose entries back the attestations that cite them (repeatable)
    #[arg(long = "ledger", value_name = "FILE")]
    pub(crate) ledgers: Vec<PathBuf>,
    /// An ANP History, whose enforced Threads do the same (repeatable)
    #[arg(long = "history", value_name = "FILE", requires = "owners")]
    pub(crate) histories: Vec<PathBuf>,
    /// Whose key a DID in those Threads is (repeatable)
    #[arg(long = "owner", value_name = "DID=KEY_ID", value_parser = pair::<Did, KeyId>)]
    pub(crate) owners: Vec<(Did, KeyId)>,
    /// What a claim weighs, from -128 to 127, such as refunded=0 (repeatable)
    #[arg(long = "weight", value_name = "CLAIM=N", value_parser = pair::<Claim, i8>)]
    pub(crate) weights: Vec<(Claim, i8)>,
    /// What a receipt multiplies by [default: 2]
    #[arg(long, value_name = "N")]
    pub(crate) receipt_weight: Option<u8>,
    /// Divide each signer's weight among its statements, so that no key can lend it to a farm
    #[arg(long)]
    pub(crate) divide_trust: bool,
    /// Show who contributed what to this key's score
    #[arg(long, value_name = "KEY_ID")]
    pub(crate) explain: Option<KeyId>,
    /// Leave out what is dated after this time [default: now]
    #[arg(long, value_name = "TIME")]
    pub(crate) at: Option<UnixTime>,
}

#[derive(Args)]
pub(crate) struct SellArgs {
    /// The items for sale and the limits on each, as JSON
    pub(crate) catalogue: PathBuf,
    /// The seller's key
    #[arg(long, value_name = "FILE")]
    pub(crate) key: PathBuf,
    /// Where negotiations, agreements and payments are kept. It is created if need be
    #[arg(long, value_name = "FILE")]
    pub(crate) database: PathBuf,
    /// Where to listen. Port 0 takes any free one
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8402")]
    pub(crate) listen: SocketAddr,
}

#[derive(Args)]
pub(crate) struct BuyArgs {
    /// The seller's site, such as https://shop.example
    pub(crate) url: String,
    /// The buyer's key
    #[arg(long, value_name = "FILE")]
    pub(crate) key: PathBuf,
    /// The action to buy
    #[arg(long)]
    pub(crate) action: String,
    /// The action's input
    #[arg(long, value_name = "JSON", default_value = "{}", value_parser = strict_json)]
    pub(crate) input: Value,
    /// The first price to offer, in minor units
    #[arg(long, value_name = "AMOUNT", value_parser = amount)]
    pub(crate) opening: u64,
    /// The highest price to sign
    #[arg(long, value_name = "AMOUNT", value_parser = amount)]
    pub(crate) walk_away: u64,
    /// Three capital letters, such as USD
    #[arg(long)]
    pub(crate) currency: Currency,
    /// Where to save the signed messages. It must not exist yet
    #[arg(long, value_name = "FILE")]
    pub(crate) out: PathBuf,
    /// How much of the gap to concede each round, in basis points [default: 5000]
    #[arg(long, value_name = "N")]
    pub(crate) share_bps: Option<u16>,
    /// How many proposals to make [default: 5]
    #[arg(long, value_name = "N")]
    pub(crate) max_rounds: Option<u16>,
    /// Ask on standard input before signing a higher price
    #[arg(long, value_name = "AMOUNT", value_parser = amount)]
    pub(crate) ask_above: Option<u64>,
    /// A spending mandate, as JSON
    #[arg(long, value_name = "FILE")]
    pub(crate) mandate: Option<PathBuf>,
    /// Terms besides the price that the deal must have, as a JSON object
    #[arg(long, value_name = "JSON", default_value = "{}", value_parser = strict_json)]
    pub(crate) terms: Value,
    /// A further term that the seller may set (repeatable)
    #[arg(long = "open-term", value_name = "NAME")]
    pub(crate) open_terms: Vec<String>,
    /// Deal only with this key
    #[arg(long, value_name = "KEY_ID")]
    pub(crate) seller: Option<KeyId>,
}

#[derive(Args)]
pub(crate) struct PayArgs {
    /// What `buy` saved
    pub(crate) deal: PathBuf,
    /// The buyer's key
    #[arg(long, value_name = "FILE")]
    pub(crate) key: PathBuf,
    /// Append the receipt to this ledger of your own too, creating it if need be
    #[arg(long, value_name = "FILE")]
    pub(crate) ledger: Option<PathBuf>,
    /// The seller's site, if it has moved
    #[arg(long)]
    pub(crate) url: Option<String>,
}

#[derive(Subcommand)]
pub(crate) enum AnpCommand {
    /// Print a History in which a deal is offered and both accept, for `anp-conform verify`
    Offer(OfferArgs),
    /// List a History's enforced Threads, with the evidence by which to cite each
    Receipts { history: PathBuf },
}

#[derive(Args)]
pub(crate) struct OfferArgs {
    /// What `buy` saved
    pub(crate) deal: PathBuf,
    /// The buyer's key, from which its ANP key is derived
    #[arg(long, value_name = "FILE")]
    pub(crate) buyer_key: PathBuf,
    /// The seller's
    #[arg(long, value_name = "FILE")]
    pub(crate) seller_key: PathBuf,
}

type Cause = Box<dyn Error + Send + Sync>;

fn pair<A, B>(text: &str) -> Result<(A, B), Cause>
where
    A: FromStr<Err: Into<Cause>>,
    B: FromStr<Err: Into<Cause>>,
{
    let (name, value) = text.split_once('=').ok_or("expected two parts, joined by =")?;
    Ok((name.parse().map_err(Into::into)?, value.parse().map_err(Into::into)?))
}

fn amount(text: &str) -> Result<u64, &'static str> {
    text.parse().map_err(|_| "expected whole minor units, such as 4800 for 48.00")
}

fn strict_json(text: &str) -> Result<Value, String> {
    json::parse(text.as_bytes()).map_err(|refusal| refusal.detail())
}
