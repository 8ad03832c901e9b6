//! Telling a scenario to the reference, and saying in its own words what it got wrong.

use std::fmt;

use anp_reference::{Calls, History, Refusal, Replay, Rulebook, SettlementReport};
use serde_json::{Value, json};

use super::Scenario;
use super::expect::{self, Demand, Money, Subject, in_words};
use super::format::{Audience, Sum, WHOLE};
use super::mistake::{Mistake, Result};
use super::sign::{Effort, Signer};
use crate::cast::{self, thread_ref};
use crate::pattern;

/// A scenario as the reference took it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// The signed History, or the calls.
    pub params: Value,
    /// What the reference made of it.
    pub report: Report,
    /// Each expectation that it does not meet. Of several endings, those of the closest.
    pub failures: Vec<Failure>,
}

/// The reference's answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Report {
    /// A verifier's.
    Replay(Replay),
    /// The bare contract's.
    Settlement(SettlementReport),
}

/// An expectation that is not met. Its text may quote the file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// The line that states it, if the scenario was read from text.
    pub line: Option<u64>,
    /// The step, or the key of the ending.
    pub subject: String,
    /// What the story says.
    pub expected: String,
    /// What happened.
    pub got: String,
}

impl Scenario {
    /// Signs it, tells it to the reference under `rules`, and checks its expectations. Its accounts
    /// send whatever records the repairs among those rules need.
    pub fn play(&self, rules: &Rulebook) -> Result<Played> {
        if self.token.is_some() {
            return Err(self.mistake(
                &["token"],
                "the reference holds no tokens; put it to a contract with `run --cases`",
            ));
        }
        if Self::needs_records(rules) && !self.records {
            return self.under(rules).play(rules);
        }
        let told = self.told(Effort::Signed)?;
        let params = self.params(&told)?;
        let report = self.answer(&told, params.clone(), rules)?;
        Ok(Played { failures: self.failures(&told, &report)?, params, report })
    }

    /// Those of the ending that `report` comes closest to.
    pub(super) fn failures(&self, told: &Signer<'_>, report: &Report) -> Result<Vec<Failure>> {
        let expectations = expect::expectations(told).map_err(|mistake| self.placed(mistake))?;
        let result = report.to_json();
        let mut by_ending = Vec::new();
        for (ending, expectation) in expectations.iter().enumerate() {
            let unmet = expectation.demands.iter().filter(|demand| !demand.is_met_by(&result));
            let mut unmet = Vec::from_iter(unmet);
            // A step that goes otherwise moves the head, which then says nothing new.
            if unmet.iter().any(|demand| matches!(demand.subject, Subject::Verdict { .. })) {
                unmet.retain(|demand| !matches!(demand.subject, Subject::Thread(_, "head")));
            }
            let mut failures =
                Vec::from_iter(unmet.iter().map(|it| self.failure(it, ending, told, &result)));
            if let (true, Err(difference)) =
                (failures.is_empty(), pattern::compare(&expectation.pattern(), Some(&result), ""))
            {
                let (expected, got) =
                    (in_words(&difference.expected), in_words(&json!(difference.got)));
                let subject = format!("the result's {}", difference.path);
                failures.push(Failure { line: self.line_of(&["ends"]), subject, expected, got });
            }
            by_ending.push(failures);
        }
        Ok(by_ending.into_iter().min_by_key(Vec::len).unwrap_or_default())
    }

    pub(super) fn answer(
        &self,
        told: &Signer<'_>,
        params: Value,
        rules: &Rulebook,
    ) -> Result<Report> {
        let report = match self.to {
            Audience::Verifier => {
                History::read(params).map(|it| Report::Replay(it.replay_with_rulebook(rules)))
            }
            Audience::Contract => {
                Calls::read(&params).map(|it| Report::Settlement(it.settle_with_rulebook(rules)))
            }
        };
        report.map_err(|refusal| self.malformed(told, &refusal))
    }

    /// Blames the step whose entry the refusal points to.
    pub(super) fn malformed(&self, told: &Signer<'_>, refusal: &Refusal) -> Mistake {
        let detail = refusal.detail();
        let index_after = |list: &str| {
            let digits = detail.split_once(list)?.1.split(|c: char| !c.is_ascii_digit()).next()?;
            digits.parse::<usize>().ok()
        };
        let mut calls = told.entries.iter().filter(|entry| entry.json.get("call").is_some());
        let entry = index_after("/ledger/").and_then(|index| told.entries.get(index));
        let mistake = Mistake::new(format!("no verifier could read what it makes: {detail}"));
        self.placed(match entry.or_else(|| calls.nth(index_after("/calls/")?)) {
            Some(entry) => mistake.within(entry.step).within("steps"),
            None => mistake,
        })
    }

    fn line_of(&self, path: &[&str]) -> Option<u64> {
        let (last, parent) = path.split_last()?;
        let parent = self.source.as_ref()?.find(parent);
        Some(parent.member(last).map_or(parent.find([last]).place, |member| member.place).line)
    }

    fn failure(
        &self,
        demand: &Demand,
        ending: usize,
        told: &Signer<'_>,
        result: &Value,
    ) -> Failure {
        let got = demand.got(result).unwrap_or(&Value::Null);
        if let Subject::Verdict { position, entry, member } = demand.subject {
            let (step, words) = told.entries.get(entry).map_or((0, ""), |it| (it.step, &it.words));
            let verdict =
                result.get("entries").or(result.get("calls")).and_then(|it| it.get(position));
            let reason =
                verdict.and_then(|it| it.get("reason")?.as_str()).filter(|_| *got == false);
            let said = |value: &Value| match (member, value.as_bool()) {
                ("counted", Some(counts)) => if counts { "counted" } else { "ignored" }.into(),
                ("accepted", Some(is_taken)) => {
                    if is_taken { "its call accepted" } else { "its call refused" }.into()
                }
                (_, Some(flag)) => format!("{member}: {flag}"),
                (_, None) => "no such verdict".to_owned(),
            };
            return Failure {
                line: self.line_of(&["steps", &step.to_string()]),
                subject: format!("step {}, {words}", step + 1),
                expected: said(&demand.pattern),
                got: said(got) + &reason.map(|rule| format!(" ({rule})")).unwrap_or_default(),
            };
        }
        let (ending, keys) = (ending.to_string(), demand.path.iter().map(String::as_str));
        let line = self.line_of(&Vec::from_iter(["ends", &ending].into_iter().chain(keys)));
        let subject = match (&demand.subject, demand.path.is_empty()) {
            (Subject::Thread(number, member), true) => format!("the {member} of Thread {number}"),
            _ => format!("ends.{}", demand.path.join(".")),
        };
        Failure { line, subject, expected: demand.wording.clone(), got: demand.retell(got, told) }
    }
}

impl Report {
    pub(super) fn to_json(&self) -> Value {
        match self {
            Self::Replay(replay) => json!(replay),
            Self::Settlement(report) => json!(report),
        }
    }
}

impl Demand {
    fn got<'a>(&self, result: &'a Value) -> Option<&'a Value> {
        match &self.subject {
            Subject::Verdict { position, member, .. } => {
                result.get("entries").or(result.get("calls"))?.get(position)?.get(member)
            }
            Subject::Thread(number, member) => {
                let (id, mut threads) =
                    (json!(thread_ref(*number)), result.get("threads")?.as_array()?.iter());
                threads.find(|thread| thread.get("thread_ref") == Some(&id))?.get(member)
            }
            Subject::Warning(_) => result.get("warnings"),
            Subject::Holding(_) => result.get("balances"),
            Subject::Money(list) => result.get(list),
        }
    }

    fn is_met_by(&self, result: &Value) -> bool {
        pattern::compare(&self.pattern, self.got(result), "").is_ok()
    }

    /// What the result has, as the story would have said it.
    fn retell(&self, got: &Value, told: &Signer<'_>) -> String {
        let (money, items) = (Money(told), || got.as_array().into_iter().flatten());
        let sum = |units| {
            if self.wording.contains(" unit") { Sum::Units(units) } else { money.decimal(units) }
        };
        let member = |item: &Value, name: &str| item.get(name).cloned().unwrap_or_default();
        in_words(&match &self.subject {
            Subject::Warning(rule) => items().any(|warning| warning == rule.id()).into(),
            Subject::Holding(holder) => {
                let held =
                    items().find(|balance| pattern::compare(holder, Some(balance), "").is_ok());
                json!(sum(held
                    .and_then(|it| money.name_and_units(it))
                    .map_or(0, |(_, units)| units)))
            }
            Subject::Money(_) => {
                let held = items().filter_map(|balance| money.name_and_units(balance));
                held.map(|(name, units)| (name, json!(sum(units)))).collect()
            }
            _ if got.is_null() => "nothing".into(),
            Subject::Thread(_, "tranches") => {
                let id =
                    |tranche| member(tranche, "milestone").as_str().unwrap_or(WHOLE).to_owned();
                items().map(|tranche| (id(tranche), member(tranche, "state"))).collect()
            }
            Subject::Thread(_, "criteria") => items().map(|it| member(it, "met")).collect(),
            Subject::Thread(_, "witnesses") => {
                items().filter_map(Value::as_str).map(cast::name_in).collect()
            }
            Subject::Thread(_, "terms" | "head") => {
                let is_it =
                    |index: usize| told.objects.get(index).is_some_and(|it| json!(it.hash) == *got);
                let entry = told.entries.iter().find(|entry| entry.object.is_some_and(is_it));
                entry.map_or(got.clone(), |it| format!("step {}, {}", it.step + 1, it.words).into())
            }
            _ => got.clone(),
        })
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: expected {}, got {}", self.subject, self.expected, self.got)
    }
}
