//! A replayed History, as a timeline that a person can follow.

use std::collections::HashMap;
use std::io::{self, Write};

use anp_reference::{
    Amount, Balance, Holder, Moment, Overspend, Replay, Rule, SettlementReport, ThreadReport,
};
use serde_json::Value;

use crate::Status;
use crate::terminal::{BAD, GOOD, NOTABLE, STRONG, clipped, counted, plain};

/// Effects and reasons stand under the words of their entry.
const INDENT: &str = "                             ";

pub(crate) fn print(replay: &Replay, accounting: bool, out: &mut impl Write) -> io::Result<Status> {
    let mut by_thread: HashMap<_, Vec<&Moment>> =
        replay.threads.iter().map(|thread| (&thread.thread_ref, Vec::new())).collect();
    let mut elsewhere = Vec::new();
    for moment in &replay.timeline {
        moment
            .thread_ref
            .as_ref()
            .and_then(|thread| by_thread.get_mut(thread))
            .unwrap_or(&mut elsewhere)
            .push(moment);
    }
    for thread in &replay.threads {
        writeln!(out, "{STRONG}Thread {}{STRONG:#}", thread.thread_ref)?;
        moments(by_thread.get(&thread.thread_ref).map_or(&[], Vec::as_slice), replay, out)?;
        standing(thread, out)?;
    }
    if !elsewhere.is_empty() {
        writeln!(out, "{STRONG}In no Thread{STRONG:#}")?;
        moments(&elsewhere, replay, out)?;
        writeln!(out)?;
    }
    money("Where the money is, in base units", &replay.balances, out)?;
    money("Arbiters' fees still owed, in base units", &replay.deficits, out)?;

    for refusal in &replay.unusable {
        writeln!(out, "{BAD}unusable{BAD:#}  {}", plain(refusal))?;
    }
    for remark in &replay.remarks {
        writeln!(out, "{NOTABLE}warning{NOTABLE:#}   {}", plain(remark))?;
    }
    let overspent = accounting && overspending(replay, out)?;
    let ignored = replay.entries.iter().filter(|entry| !entry.counted).count();
    writeln!(
        out,
        "{} of {} ledger entries counted, in {}.",
        replay.entries.len() - ignored,
        replay.entries.len(),
        counted(replay.threads.len(), "Thread")
    )?;
    let diverged = replay.warnings.contains(&Rule::ContractDiverged);
    let is_faulty = ignored > 0 || overspent || diverged || !replay.unusable.is_empty();
    Ok(if is_faulty { Status::Failures } else { Status::AllIsWell })
}

fn moments(moments: &[&Moment], replay: &Replay, out: &mut impl Write) -> io::Result<()> {
    let mut state = None;
    for moment in moments {
        let index = moment.entry.map(|index| index.to_string()).unwrap_or_default();
        write!(out, "{index:>5}  {}  {}", moment.time, plain(clipped(&moment.what, 400)))?;
        match moment.state.filter(|now| state != Some(*now)) {
            Some(now) => writeln!(out, " → {GOOD}{now}{GOOD:#}")?,
            None => writeln!(out)?,
        }
        state = moment.state.or(state);
        moment.effects.iter().try_for_each(|effect| writeln!(out, "{INDENT}{}", plain(effect)))?;

        let Some(entry) = moment.entry.and_then(|index| replay.entries.get(index)) else {
            continue;
        };
        if let Some(refusal) = &entry.refusal {
            writeln!(out, "{INDENT}{BAD}not counted{BAD:#}: {}", plain(refusal))?;
            if entry.accepted == Some(true) {
                writeln!(
                    out,
                    "{INDENT}{BAD}but the contract took the call{BAD:#}, so it and this Thread now disagree"
                )?;
            }
        }
        if let Some(met) = entry.criteria_met {
            writeln!(
                out,
                "{INDENT}its evidence {} the acceptance criteria",
                if met { "meets" } else { "does not meet" }
            )?;
        }
    }
    Ok(())
}

fn standing(thread: &ThreadReport, out: &mut impl Write) -> io::Result<()> {
    let binding =
        thread.binding.map_or("", |binds| if binds { ", binding" } else { ", not binding" });
    let suspended = if thread.suspended == Some(true) { ", suspended" } else { "" };
    writeln!(
        out,
        "\n  state     {STRONG}{}{STRONG:#}{binding}{suspended}\n  head      {}",
        thread.state, thread.head
    )?;
    for tranche in &thread.tranches {
        tranche
            .milestone
            .iter()
            .try_for_each(|id| writeln!(out, "  tranche   {id}: {}", tranche.state))?;
    }
    for (number, criterion) in (1..).zip(&thread.criteria) {
        let verdict = match (criterion.by, &criterion.refusal) {
            (Some(by), _) => format!("is met by {}", clipped(by, 25)),
            (None, Some(refusal)) => format!("cannot be judged: {}", plain(refusal.detail())),
            (None, None) => "is not met".into(),
        };
        writeln!(out, "  criterion {number} {verdict}")?;
    }
    for rule in &thread.warnings {
        let (style, label) = match rule {
            Rule::ContractDiverged => (BAD, "fault  "),
            _ => (NOTABLE, "warning"),
        };
        writeln!(
            out,
            "  {style}{label}{style:#}   {rule} (§{}): {}",
            rule.section(),
            rule.summary()
        )?;
    }
    thread.next_steps.iter().try_for_each(|step| writeln!(out, "  next      {}", plain(step)))?;
    writeln!(out)
}

/// What the bare contract made of the calls in `params`.
pub(crate) fn calls(
    params: &Value,
    report: &SettlementReport,
    out: &mut impl Write,
) -> io::Result<()> {
    for (index, call) in report.calls.iter().enumerate() {
        let text = |name| params.pointer(&format!("/calls/{index}/{name}"))?.as_str();
        let [time, method, sender, escrow] =
            ["timestamp", "method", "sender", "escrow_id"].map(|it| plain(text(it).unwrap_or("")));
        write!(out, "{index:>5}  {time}  {method} by {sender} on {escrow}: ")?;
        match &call.refusal {
            None => writeln!(out, "accepted")?,
            Some(refusal) => writeln!(out, "{BAD}refused{BAD:#}, {}", plain(refusal))?,
        }
    }
    writeln!(out)?;
    money("Where the money is, in base units", &report.balances, out)?;
    money("Arbiters' fees still owed, in base units", &report.deficits, out)?;
    let accepted = report.calls.iter().filter(|call| call.refusal.is_none()).count();
    writeln!(out, "{accepted} of {} calls were accepted.", report.calls.len())
}

fn money(title: &str, balances: &[Balance], out: &mut impl Write) -> io::Result<()> {
    if balances.is_empty() {
        return Ok(());
    }
    writeln!(out, "{STRONG}{title}{STRONG:#}")?;
    for Balance { holder, id, asset, amount, .. } in balances {
        let place = match holder {
            Holder::Account => id.clone(),
            Holder::Escrow => format!("in escrow {id}"),
            Holder::Bonds => format!("in bonds on {id}"),
            other => other.to_string(),
        };
        writeln!(out, "  {amount:>14} {}  {place}", plain(asset))?;
    }
    writeln!(out)
}

pub(crate) fn overspend(Overspend { mandate_id, time, total, cap, .. }: &Overspend) -> String {
    let total = total.as_ref().map_or("an amount with no pinned rate".into(), Amount::to_string);
    format!("mandate {mandate_id} at {time}: {total} against an aggregate cap of {cap}")
}

/// Says whether there was any.
fn overspending(replay: &Replay, out: &mut impl Write) -> io::Result<bool> {
    let found = replay.overspending();
    for passed in &found {
        writeln!(out, "{BAD}OVERSPENT{BAD:#} {}", plain(overspend(passed)))?;
    }
    if found.is_empty() {
        writeln!(out, "No aggregate cap was passed in these Threads.")?;
    }
    Ok(!found.is_empty())
}
