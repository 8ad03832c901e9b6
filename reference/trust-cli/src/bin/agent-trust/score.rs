//! `log score`: reputations, and the reasons for one.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use agent_trust::{Attestation, Contribution, KeyId, Log, Observer, Scores};
use agent_trust_cli::now;
use anyhow::ensure;

use crate::cli::ScoreArgs;
use crate::terminal::{plain, warn};
use crate::{anp, logs};

pub(crate) fn score(args: ScoreArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let observer = observer(&args)?;
    let logs = args.logs.iter().map(|path| logs::read(path));
    let logs = logs.collect::<Result<Vec<Log<Attestation>>, _>>()?;
    let (attestations, at) = (logs.iter().flat_map(Log::records), args.at.unwrap_or_else(now));
    let scores = observer.score(attestations.clone(), at);

    if let later @ 1.. = attestations.clone().filter(|said| said.at() > at).count() {
        warn(format!("attestations dated after {at} are left out: {later} of them"));
    }
    let mut unseen = BTreeSet::from_iter(args.roots.iter().copied().chain(args.explain));
    for said in attestations {
        unseen.remove(&said.signer());
        unseen.remove(&said.subject());
    }
    for key in unseen {
        warn(format!("no attestation is by or about {key}"));
    }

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
        warn(format!("the scores have not settled: one moved by {change} in the last round"));
    }
    Ok(())
}

fn observer(args: &ScoreArgs) -> anyhow::Result<Observer> {
    let mut observer = Observer::trusting(args.roots.iter().copied());
    observer.weights.claims.extend(one_each("--weight", &args.weights)?);
    observer.weights.receipt = args.receipt_weight.unwrap_or(observer.weights.receipt);
    observer.weights.divide_trust = args.divide_trust;
    for path in &args.ledgers {
        observer.receipts.add_ledger(&logs::read(path)?);
    }
    let owners = one_each("--owner", &args.owners)?;
    if args.histories.is_empty() && !owners.is_empty() {
        warn("--owner does nothing without --history");
    }
    for path in &args.histories {
        let threads = anp::enforced_threads(path)?;
        if threads.is_empty() {
            warn(format!("{} backs nothing: no Thread is enforced and paid out", path.display()));
        }
        for thread in threads {
            match owners.get(&thread.payer).zip(owners.get(&thread.provider)) {
                Some((payer, provider)) => observer.receipts.add_thread(&thread, *payer, *provider),
                None => warn(format!(
                    "{} backs nothing, since a party of it has no --owner",
                    thread.thread_ref
                )),
            }
        }
    }
    Ok(observer)
}

/// The pairs of a repeatable `flag`, unless two of them disagree.
fn one_each<K: Clone + Ord + Display, V: Copy + PartialEq>(
    flag: &str,
    pairs: &[(K, V)],
) -> anyhow::Result<BTreeMap<K, V>> {
    let mut values = BTreeMap::new();
    for (name, value) in pairs {
        let earlier = values.insert(name.clone(), *value);
        ensure!(earlier.is_none_or(|earlier| earlier == *value), "{flag} gives {name} two values");
    }
    Ok(values)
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
