//! `buy` and `pay`: a buyer at a terminal.

use std::io::{self, IsTerminal, Write};

use agent_trust::{Item, Limits, Negotiation, Price, Receipt, Role};
use agent_trust_cli::{Buyer, Client, Outcome, Person};
use anyhow::{Context, ensure};
use serde_json::json;

use crate::cli::{BuyArgs, PayArgs};
use crate::deal::{self, DealFile};
use crate::terminal::plain;
use crate::{Status, files, keys, logs};

pub(crate) fn buy(args: BuyArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let mandate = args.mandate.as_deref().map(|path| files::read(path, "a mandate")).transpose()?;
    let buyer = Buyer::new(keys::read(&args.key)?, limits(&args)?, mandate)?;
    let deal = DealFile::new(args.out.clone(), &args.url)?;
    let seller = Client::connect(&args.url)?;
    let key = seller.seller();
    ensure!(args.seller.is_none_or(|wanted| wanted == key), "the site's key is another: {key}");

    writeln!(out, "haggling with {key}")?;
    let mut person = AtTerminal { deal, out };
    let outcome = buyer.haggle(&seller, &Item::new(args.action, args.input), &mut person);
    match person.deal.explain(outcome)? {
        Outcome::Agreed(agreement) => {
            writeln!(
                out,
                "agreed at {}, saved in {}",
                agreement.terms().price,
                plain(args.out.display())
            )?;
            return Ok(Status::AllIsWell);
        }
        Outcome::NeedsApproval(price) => writeln!(out, "no deal: {price} was not approved")?,
        Outcome::OverMandate(refusal) => writeln!(out, "no deal under the mandate: {refusal}")?,
        _ => writeln!(out, "no deal")?,
    }
    Ok(Status::Refused)
}

pub(crate) fn pay(args: &PayArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let ((agreement, url), key) = (deal::read(&args.deal)?, keys::read(&args.key)?);
    ensure!(
        key.id() == agreement.buyer(),
        "the deal was made by another key: {}",
        agreement.buyer()
    );
    if let Some(path) = &args.ledger {
        logs::require_appendable::<Receipt>(path).context("nothing is paid")?;
    }
    let (receipt, entry) =
        Client::connect(args.url.as_ref().unwrap_or(&url))?.pay(&key, &agreement)?;

    // The receipt is kept before anything is printed, which can fail or block.
    let paid = format!("paid {} to {}", receipt.order().price(), agreement.seller());
    let mut told = format!("{paid}\nevidence in the seller's ledger: {}\n", entry.hash);
    if let Some(path) = &args.ledger {
        let (hash, _) = logs::append(path, receipt).with_context(|| {
            format!(
                "{paid}, but the receipt is not kept; pay again to get it, which charges nothing"
            )
        })?;
        told += &format!("evidence in {}: {hash}\n", plain(path.display()));
    }
    out.write_all(told.as_bytes()).with_context(|| format!("{paid}, but cannot print"))
}

fn limits(args: &BuyArgs) -> anyhow::Result<Limits> {
    let mut limits = Limits::new(Role::Buyer, args.opening, args.walk_away, args.currency);
    limits.share_bps = args.share_bps.unwrap_or(limits.share_bps);
    limits.max_rounds = args.max_rounds.unwrap_or(limits.max_rounds);
    limits.ask_above = args.ask_above;
    limits.terms = args.terms.as_object().cloned().context("--terms takes a JSON object")?;
    limits.open_terms = args.open_terms.clone();
    Ok(limits)
}

struct AtTerminal<'a, W> {
    deal: DealFile,
    out: &'a mut W,
}

impl<W: Write> Person for AtTerminal<'_, W> {
    fn approves(&mut self, price: Price) -> io::Result<bool> {
        eprint!("Sign {price}? [y/N] ");
        let answer = io::stdin().lines().next().transpose()?.unwrap_or_default();
        if !io::stdin().is_terminal() {
            eprintln!();
        }
        Ok(matches!(&*answer.trim().to_lowercase(), "y" | "yes"))
    }

    fn record(&mut self, negotiation: &Negotiation) -> io::Result<()> {
        self.deal.save(negotiation)?;
        let Some(message) = negotiation.latest() else { return Ok(()) };
        let side = if negotiation.taken().len() % 2 == 1 { "buyer" } else { "seller" };
        let terms = message.terms().map_or(String::new(), |terms| match terms.other.is_empty() {
            true => terms.price.to_string(),
            false => format!("{}  {}", terms.price, plain(json!(terms.other))),
        });
        writeln!(self.out, "{}", format!("  {side:<6}  {:<7}  {terms}", message.kind()).trim_end())
    }
}
