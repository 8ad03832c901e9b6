//! `verify` on a History, or on calls to the bare contract.

use std::io::Write;

use anp_reference::{Calls, History, Replay, Rule};
use anyhow::{anyhow, ensure};
use serde_json::{Value, json};

use super::findings::{Checked, Finding};
use super::{Setting, members};
use crate::timeline;

impl Setting<'_> {
    pub(super) fn history(
        &self,
        mut history: Value,
        out: &mut impl Write,
    ) -> anyhow::Result<Checked> {
        ensure!(!self.args.draft, "--draft needs an Object, and this is a History");
        let (mut faults, warnings) = members::of_history(&history);
        if let Some(members) = history.as_object_mut()
            && let Value::Array(listed) = members.entry("documents").or_insert(json!([]))
        {
            listed.extend(self.documents.iter().map(|document| json!(document)));
        }
        let history = History::read(history).map_err(|refusal| {
            let misspelt = faults.iter().map(|fault| format!("\n{}", fault.detail));
            anyhow!(
                "it is not a valid History: {}{}",
                refusal.detail(),
                String::from_iter(misspelt)
            )
        })?;
        let replay = history.replay_with_rulebook(&self.rules);
        timeline::print(&replay, self.args.accounting, out)?;
        if replay.entries.is_empty() {
            faults.push(Finding::new("/ledger", None, "it is empty, so nothing was checked"));
        }

        let result = if self.args.report.is_some() { json!(replay) } else { Value::Null };
        let mut checked = Checked { faults, warnings, ..Checked::new("history", result) };
        print(&checked, out)?;
        self.add_from_timeline(&replay, &mut checked);
        Ok(checked)
    }

    /// All that the timeline has shown already.
    fn add_from_timeline(&self, replay: &Replay, checked: &mut Checked) {
        for (index, entry) in replay.entries.iter().enumerate() {
            if let Some(refusal) = &entry.refusal {
                let (place, rule) = (format!("/ledger/{index}"), Some(refusal.rule()));
                checked.faults.push(Finding::new(place, rule, refusal.detail()));
            }
        }
        for thread in &replay.threads {
            for rule in &thread.warnings {
                let detail = format!("in Thread {}: {}", thread.thread_ref, rule.summary());
                match rule {
                    Rule::ContractDiverged => {
                        checked.faults.push(Finding::new("", Some(*rule), detail))
                    }
                    _ => checked.warnings.push(Finding::new("", Some(*rule), detail)),
                }
            }
        }
        checked.faults.extend(replay.unusable.iter().map(Finding::from));
        checked.warnings.extend(replay.remarks.iter().map(Finding::from));
        if self.args.accounting {
            let overspent = replay.overspending();
            let found = overspent.iter().map(|it| Finding::new("", None, timeline::overspend(it)));
            checked.faults.extend(found);
        }
    }

    pub(super) fn calls(&self, params: &Value, out: &mut impl Write) -> anyhow::Result<Checked> {
        ensure!(!self.args.draft, "--draft needs an Object, and these are calls");
        ensure!(!self.args.accounting, "--accounting needs a History, and these are calls");
        let calls = Calls::read(params).map_err(|refusal| anyhow!(refusal.detail()))?;
        let report = calls.settle_with_rulebook(&self.rules);
        timeline::calls(params, &report, out)?;
        let refused =
            Vec::from_iter(report.calls.iter().enumerate().filter_map(|(index, call)| {
                let refusal = call.refusal.as_ref()?;
                Some(Finding::new(
                    format!("/calls/{index}"),
                    Some(refusal.rule()),
                    refusal.detail(),
                ))
            }));
        let all = report.calls.len();

        let (mut faults, warnings) = members::of_calls(params);
        if all == 0 {
            faults.push(Finding::new("/calls", None, "it is empty, so nothing was checked"));
        }
        let mut checked = Checked { faults, warnings, ..Checked::new("calls", json!(report)) };
        print(&checked, out)?;
        checked.faults.extend(refused);
        Ok(checked)
    }
}

fn print(checked: &Checked, out: &mut impl Write) -> std::io::Result<()> {
    checked.faults.iter().try_for_each(|fault| fault.print_as_fault(out))?;
    checked.warnings.iter().try_for_each(|warning| warning.print_as_warning(out))
}
