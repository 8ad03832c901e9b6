//! What a story says must come of it, as a pattern for the result.

use std::collections::{BTreeMap, BTreeSet};

use anp_reference::{Amount, Rule};
use serde_json::{Map, Value, json};

use super::format::{Audience, Ending, Expected, Share, Sum, ThreadEnding, Verdict, WHOLE};
use super::mistake::{Mistake, Result, Within};
use super::sign::Signer;
use crate::cast::{self, thread_ref};

/// All that one ending asks of a result.
pub(super) struct Expectation {
    pub(super) demands: Vec<Demand>,
    /// The result's list of verdicts, and its length.
    list: (&'static str, usize),
    /// Every Thread in which something counts, unless only the contract is asked.
    threads: Option<BTreeSet<u16>>,
}

/// One thing that a story asks.
pub(super) struct Demand {
    pub(super) subject: Subject,
    pub(super) pattern: Value,
    /// The keys that lead to it in the scenario, from its step or its ending.
    pub(super) path: Vec<String>,
    /// It, in the story's own words.
    pub(super) wording: String,
}

pub(super) enum Subject {
    /// A member of one verdict, and the index of the entry that it is on.
    Verdict {
        position: usize,
        entry: usize,
        member: &'static str,
    },
    Thread(u16, &'static str),
    Warning(Rule),
    /// One holder among the balances.
    Holding(Value),
    /// The whole of `balances` or of `deficits`.
    Money(&'static str),
}

/// The expectation of each ending. A result must meet one of them.
pub(super) fn expectations(told: &Signer<'_>) -> Result<Vec<Expectation>> {
    match &told.scenario.ends.0[..] {
        [] => Ok(vec![Expectation::of(told, &Ending::default())?]),
        endings => {
            let each = |(index, ending)| Expectation::of(told, ending).within(index).within("ends");
            endings.iter().enumerate().map(each).collect()
        }
    }
}

pub(super) fn pattern(expectations: &[Expectation]) -> Value {
    one_of(expectations.iter().map(Expectation::pattern).collect())
}

fn one_of(choices: Vec<Value>) -> Value {
    <[Value; 1]>::try_from(choices).map_or_else(|choices| json!({"$oneOf": choices}), |[only]| only)
}

impl Expectation {
    fn of(told: &Signer<'_>, ending: &Ending) -> Result<Self> {
        let mut verdicts = Vec::from_iter(told.entries.iter().map(|entry| entry.verdict));
        for (name, instead) in &ending.steps {
            let index = told.mark(name).within(name).within("steps")?.entry;
            let no_entry =
                || Mistake::new("it puts nothing on the ledger").within(name).within("steps");
            let verdict = index.and_then(|index| verdicts.get_mut(index)).ok_or_else(no_entry)?;
            verdict.counts = instead.counts.or(verdict.counts);
            verdict.accepted = instead.accepted.or(verdict.accepted);
        }

        let mut expectation =
            Self { demands: Vec::new(), list: ("entries", verdicts.len()), threads: None };
        match told.scenario.to {
            Audience::Verifier => {
                expectation.of_entries(told, &verdicts);
                expectation.of_threads(told, &verdicts, ending)?;
            }
            Audience::Contract => expectation.of_calls(told, &verdicts, ending)?,
        }
        expectation.of_money(told, ending)?;
        Ok(expectation)
    }

    fn ask(&mut self, subject: Subject, pattern: Value, path: &[&str], wording: impl ToString) {
        let path = path.iter().map(|key| (*key).into()).collect();
        self.demands.push(Demand { subject, pattern, path, wording: wording.to_string() });
    }

    fn of_entries(&mut self, told: &Signer<'_>, verdicts: &[Verdict]) {
        for (index, (entry, verdict)) in told.entries.iter().zip(verdicts).enumerate() {
            let ends_its_step =
                told.entries.get(index + 1).is_none_or(|next| next.step != entry.step);
            let step = told.scenario.steps.get(entry.step).filter(|_| ends_its_step);
            for (member, demand) in [
                ("counted", verdict.counts.and_then(Expected::demand)),
                ("accepted", verdict.accepted.and_then(Expected::demand)),
                ("delivered", step.and_then(|step| step.delivered)),
                ("criteria_met", step.and_then(|step| step.criteria_met)),
            ] {
                if let Some(demand) = demand {
                    let subject = Subject::Verdict { position: index, entry: index, member };
                    self.ask(subject, demand.into(), &[], demand);
                }
            }
        }
    }

    fn of_calls(&mut self, told: &Signer<'_>, verdicts: &[Verdict], ending: &Ending) -> Result<()> {
        let is_about_threads =
            ending.first_thread != ThreadEnding::default() || !ending.threads.is_empty();
        if is_about_threads || !ending.warns.is_empty() {
            return Err(Mistake::new("the contract alone knows no Thread; say `to: both`"));
        }
        let entries = told.entries.iter().zip(verdicts).enumerate();
        let calls =
            Vec::from_iter(entries.filter(|(_, (entry, _))| entry.json.get("call").is_some()));
        self.list = ("calls", calls.len());
        for (position, (entry, (_, verdict))) in calls.into_iter().enumerate() {
            if let Some(demand) = verdict.accepted.or(verdict.counts).and_then(Expected::demand) {
                let subject = Subject::Verdict { position, entry, member: "accepted" };
                self.ask(subject, demand.into(), &[], demand);
            }
        }
        Ok(())
    }

    fn of_threads(
        &mut self,
        told: &Signer<'_>,
        verdicts: &[Verdict],
        ending: &Ending,
    ) -> Result<()> {
        // The last that surely counts is the head, unless one that may count does.
        let mut heads = BTreeMap::<u16, (Option<Value>, Vec<Value>)>::new();
        for (entry, verdict) in told.entries.iter().zip(verdicts) {
            let made = entry.takes_effect().and_then(|index| told.objects.get(index));
            let Some(made) = made.filter(|made| made.is_on_the_chain()) else { continue };
            let (sure, possible) = heads.entry(made.thread).or_default();
            match verdict.counts {
                Some(Expected::Is(true)) => {
                    (*sure, *possible) = (Some(json!(made.hash)), Vec::new())
                }
                Some(Expected::Is(false)) => {}
                _ => possible.push(json!(made.hash)),
            }
        }
        let mut threads = BTreeSet::new();
        for (thread, (sure, possible)) in heads {
            match sure {
                Some(sure) => {
                    let heads = one_of([vec![sure], possible].concat());
                    self.ask(Subject::Thread(thread, "head"), heads, &[], "its last step's Object");
                    threads.insert(thread);
                }
                None if possible.is_empty() => {}
                None => {
                    return Err(Mistake::new("`either` cannot open a Thread; list two endings"));
                }
            }
        }
        self.threads = Some(threads);

        self.of_thread(told, 1, &ending.first_thread, &[])?;
        for (key, thread) in &ending.threads {
            let number = key.parse().map_err(|_| Mistake::new("expected a Thread's number"));
            number
                .and_then(|it| self.of_thread(told, it, thread, &["threads", key]))
                .within(key)
                .within("threads")?;
        }
        for (rule, warns) in &ending.warns {
            let pattern = json!({if *warns { "$includes" } else { "$excludes" }: rule});
            self.ask(Subject::Warning(*rule), pattern, &["warns", rule.id()], warns);
        }
        Ok(())
    }

    fn of_thread(
        &mut self,
        told: &Signer<'_>,
        thread: u16,
        ending: &ThreadEnding,
        path: &[&str],
    ) -> Result<()> {
        let is_open = self.threads.as_ref().is_some_and(|threads| threads.contains(&thread));
        let written = json!(ending);
        if !is_open && *ending != ThreadEnding::default() {
            return Err(Mistake::new(format!("no step that counts opens Thread {thread}")));
        }
        let tranche = |(id, state): (&String, _)| json!({"milestone": (id != WHOLE).then_some(id), "state": state});
        let terms =
            ending.terms.as_deref().map(|name| told.made(name)).transpose().within("terms")?;
        let unordered = |items: Vec<Value>| json!({"$unordered": items});
        let patterns = [
            (
                "state",
                ending.state.as_ref().map(|it| one_of(it.0.iter().map(|it| json!(it)).collect())),
            ),
            ("binding", ending.binding.map(Value::from)),
            ("terms", terms.map(|made| json!(made.hash))),
            (
                "tranches",
                ending.tranches.as_ref().map(|it| unordered(it.iter().map(tranche).collect())),
            ),
            (
                "criteria",
                ending
                    .criteria
                    .as_ref()
                    .map(|it| it.iter().map(|met| json!({"met": met})).collect()),
            ),
            ("witnessing", ending.witnessing.clone().map(Value::from)),
            (
                "witnesses",
                ending
                    .witnesses
                    .as_ref()
                    .map(|it| unordered(it.iter().map(|it| cast::did(it).into()).collect())),
            ),
            ("suspended", ending.suspended.map(Value::from)),
            ("erasable", ending.erasable.map(Value::from)),
        ];
        for (id, states) in ending.milestones.iter().flatten() {
            let allowed = one_of(states.0.iter().map(|state| json!(state)).collect());
            let pattern = told.retold(json!({"$includes": {"milestone": id, "state": allowed}}));
            let wording = in_words(&json!({id: states}));
            self.ask(
                Subject::Thread(thread, "tranches"),
                pattern,
                &[path, &["milestones", id]].concat(),
                wording,
            );
        }
        for (member, pattern) in patterns {
            let (Some(pattern), Some(written)) = (pattern, written.get(member)) else { continue };
            let wording = match written {
                Value::Array(states) if member == "state" => {
                    states.iter().map(in_words).collect::<Vec<_>>().join(" or ")
                }
                other => in_words(other),
            };
            self.ask(
                Subject::Thread(thread, member),
                told.retold(pattern),
                &[path, &[member]].concat(),
                wording,
            );
        }
        Ok(())
    }

    fn of_money(&mut self, told: &Signer<'_>, ending: &Ending) -> Result<()> {
        let money = Money(told);
        for (key, shares) in [("paid", &ending.paid), ("holds", &ending.holds)] {
            for (name, share) in shares {
                let holder = if key == "paid" { money.account(name) } else { money.holder(name) };
                let holder = holder.within(name).within(key)?;
                let (pattern, wording) = money.share(&holder, share).within(name).within(key)?;
                self.ask(Subject::Holding(holder), pattern, &[key, name], wording);
            }
        }
        if let Some(choices) = &ending.balances {
            let patterns =
                choices.0.iter().enumerate().map(|(index, it)| money.exactly(it).within(index));
            let pattern = one_of(patterns.collect::<Result<_>>().within("balances")?);
            let wording =
                Vec::from_iter(choices.0.iter().map(|it| in_words(&json!(it)))).join(" or ");
            self.ask(Subject::Money("balances"), pattern, &["balances"], wording);
        }
        if let Some(owed) = &ending.owed {
            let pattern = money.exactly(owed).within("owed")?;
            self.ask(Subject::Money("deficits"), pattern, &["owed"], in_words(&json!(owed)));
        }
        Ok(())
    }

    pub(super) fn pattern(&self) -> Value {
        let (list, length) = self.list;
        let mut verdicts = vec![Map::new(); length];
        let thread = |number: &u16| {
            (*number, Map::from_iter([("thread_ref".into(), thread_ref(*number).into())]))
        };
        let mut threads = BTreeMap::from_iter(self.threads.iter().flatten().map(thread));
        let mut others = Map::new();
        for Demand { subject, pattern, .. } in &self.demands {
            let (members, name) = match subject {
                Subject::Verdict { position, member, .. } => (verdicts.get_mut(*position), *member),
                Subject::Thread(number, member) => (threads.get_mut(number), *member),
                Subject::Warning(_) => (None, "warnings"),
                Subject::Holding(_) => (None, "balances"),
                Subject::Money(list) => (None, *list),
            };
            let members = members.unwrap_or(&mut others);
            let both = match members.remove(name) {
                Some(earlier) => json!({"$allOf": [earlier, pattern]}),
                None => pattern.clone(),
            };
            members.insert(name.into(), both);
        }

        let mut pattern = Map::from_iter([(list.into(), verdicts.into())]);
        if self.threads.is_some() {
            pattern
                .insert("threads".into(), json!({"$unordered": Vec::from_iter(threads.values())}));
        }
        pattern.append(&mut others);
        pattern.into()
    }
}

/// JSON without its quotes, as YAML would have it.
pub(super) fn in_words(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(in_words)).join(", "))
        }
        Value::Object(members) => {
            let members =
                members.iter().map(|(key, member)| format!("{key}: {}", in_words(member)));
            format!("{{{}}}", Vec::from_iter(members).join(", "))
        }
        other => other.to_string(),
    }
}

/// Between a story's names and sums, and the entries of `balances`.
pub(super) struct Money<'a>(pub(super) &'a Signer<'a>);

impl Money<'_> {
    fn entry(&self, holder: &str, id: &str) -> Value {
        json!({"holder": holder, "id": id, "asset": self.0.deal_in(1).currency()})
    }

    fn units(&self, sum: &Sum) -> Result<u128> {
        let units = self.0.scenario.retold.units(self.0.deal_in(1).units(sum)?);
        units.ok_or_else(|| Mistake::new(format!("{sum} is past 128 bits as it is retold")))
    }

    /// A misspelt name would be paid nothing, and so pass for one that is.
    fn account(&self, name: &str) -> Result<Value> {
        match self.0.actors.contains(name) {
            true => Ok(self.entry("account", &self.0.scenario.retold.account(name))),
            false => Err(Mistake::unknown("actor", name, self.0.actors.iter().map(String::as_str))),
        }
    }

    /// An actor, `burned`, or `escrow` or `bonds` and then any other escrow's id.
    fn holder(&self, name: &str) -> Result<Value> {
        match name.split_once(' ').unwrap_or((name, &Signer::escrow_of(1))) {
            (holder @ ("escrow" | "bonds"), id) => Ok(self.entry(holder, id)),
            _ if name == "burned" => Ok(self.entry(name, "")),
            _ => self.account(name).map_err(|_| {
                let actors = self.0.actors.iter().map(String::as_str);
                Mistake::unknown("holder", name, actors.chain(["escrow", "bonds", "burned"]))
            }),
        }
    }

    fn share(&self, holder: &Value, share: &Share) -> Result<(Value, String)> {
        let units = |sum: &Option<Sum>| sum.as_ref().map(|sum| self.units(sum)).transpose();
        let (least, most, wording) = match share {
            Share::Exactly(sum) => {
                let exactly = units(&Some(sum.clone()))?;
                (exactly, exactly, sum.to_string())
            }
            Share::Within { at_least, at_most } => {
                (units(at_least)?, units(at_most)?, in_words(&json!(share)))
            }
        };
        let (least, most) = (least.unwrap_or(0), most.unwrap_or(u128::MAX));
        let holding = |amount: Value| json!({"$includes": with_amount(holder, amount)});
        let nothing = json!({"$excludes": holder});
        let between = json!({"$between": [least.to_string(), most.to_string()]});
        let pattern = match (least, most) {
            (0, 0) => nothing,
            (0, _) => one_of(vec![nothing, holding(between)]),
            _ if least == most => holding(least.to_string().into()),
            _ => holding(between),
        };
        Ok((pattern, wording))
    }

    fn exactly(&self, sums: &BTreeMap<String, Sum>) -> Result<Value> {
        let mut held = Vec::new();
        for (name, sum) in sums {
            let (holder, units) = (self.holder(name).within(name)?, self.units(sum).within(name)?);
            if units > 0 {
                held.push(with_amount(&holder, units.to_string().into()));
            }
        }
        Ok(json!({"$unordered": held}))
    }

    /// An entry of a result's `balances` in a story's words, if it is in the deal's currency.
    pub(super) fn name_and_units(&self, balance: &Value) -> Option<(String, u128)> {
        let text = |member: &str| balance.get(member)?.as_str();
        let name = match (text("holder")?, text("id")?) {
            ("account", name) => name.into(),
            (holder, id) if id.is_empty() || id == Signer::escrow_of(1) => holder.into(),
            (holder, id) => format!("{holder} {id}"),
        };
        (text("asset")? == self.0.deal_in(1).currency())
            .then_some((name, text("amount")?.parse().ok()?))
    }

    pub(super) fn decimal(&self, units: u128) -> Sum {
        Sum::Decimal(Amount::from_units(units, self.0.deal_in(1).decimals))
    }
}

fn with_amount(holder: &Value, amount: Value) -> Value {
    let mut members = holder.as_object().cloned().unwrap_or_default();
    members.insert("amount".into(), amount);
    members.into()
}
