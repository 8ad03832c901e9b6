//! `log score`: reputations, and the reasons for one.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};

use agent_trust::{Attestation, Contribution, KeyId, Log, Observer, Scores};
use agent_trust_cli::now;

use crate::cli::ScoreArgs;
use crate::terminal::plain;
use crate::{anp, logs};

pub(crate) fn score(args: ScoreArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let observer = observer(&args)?;
    let logs = args.logs.iter().map(|path| logs::read(path));
    let logs = logs.collect::<Result<Vec<Log<Attestation>>, _>>()?;
    let scores = observer.score(logs.iter().flat_map(Log::records), args.at.unwrap_or_else(now));

    let mut out = BufWriter::new(out);
    let line = |out: &mut dyn Write, key: KeyId, score: u32| {
        let note = if observer.roots.contains(&key) { "  (root)" } else { "" };
        writeln!(out, "{}  {key}{note}", fraction(score.into()))
    };
    match args.explain {
        Some(key) => {
            line(&mut out, key, scores.of(key))?;
            scores.explain(key).iter().try_for_each(|part| explain(part, &mut out))?;
        }
        None => {
            scores.ranking().into_iter().try_for_each(|(key, score)| line(&mut out, key, score))?
        }
    }
    out.flush()?;
    // A smaller change is the usual slow convergence, and no cause for alarm.
    if scores.last_change() >= Scores::FULL / 1000 {
        let change = fraction(scores.last_change().into());
        eprintln!("warning: the scores have not settled: one moved by {change} in the last round");
    }
    Ok(())
}

fn observer(args: &ScoreArgs) -> anyhow::Result<Observer> {
    let mut observer = Observer::trusting(args.roots.iter().copied());
    observer.weights.claims.extend(args.weights.iter().copied());
    observer.weights.receipt = args.receipt_weight.unwrap_or(observer.weights.receipt);
    observer.weights.divide_trust = args.divide_trust;
    for path in &args.ledgers {
        observer.receipts.add_ledger(&logs::read(path)?);
    }
    let owners: HashMap<_, _> = args.owners.iter().cloned().collect();
    for path in &args.histories {
        for thread in anp::enforced_threads(path)? {
            match owners.get(&thread.payer).zip(owners.get(&thread.provider)) {
                Some((payer, provider)) => observer.receipts.add_thread(&thread, *payer, *provider),
                None => eprintln!(
                    "warning: {} backs nothing, since a party of it has no --owner",
                    plain(&thread.thread_ref)
                ),
            }
        }
    }
    Ok(observer)
}

fn explain(part: &Contribution<'_>, out: &mut impl Write) -> io::Result<()> {
    let Contribution { attestation, is_receipted, weight, .. } = part;
    let sign = match weight.signum() {
        1 => '+',
        -1 => '-',
        _ => ' ',
    };
    writeln!(
        out,
        "  {sign}{}  {} says {}, {} {}",
        fraction(weight.unsigned_abs()),
        attestation.signer(),
        attestation.claim(),
        if *is_receipted { "with the receipt" } else { "citing" },
        plain(attestation.evidence()),
    )
}

fn fraction(millionths: u64) -> String {
    let full = u64::from(Scores::FULL);
    format!("{}.{:06}", millionths / full, millionths % full)
}
