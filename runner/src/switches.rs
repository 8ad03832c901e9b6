//! The flags that choose a rulebook.

use anp_models::Rules;
use anp_reference::{OtherReading, Rule, RuleKind, Rulebook};
use anyhow::{Context, ensure};
use clap::Args;
use serde::{Deserialize, Serialize};

use crate::{rules, terminal, typed};

#[derive(Args, PartialEq, Serialize, Deserialize)]
#[command(next_help_heading = "Rules")]
pub(crate) struct RuleSwitches {
    /// Switch every repair on
    #[arg(long)]
    repaired: bool,
    /// Switch this repair on; repeatable
    #[arg(long, value_name = "REPAIR")]
    with: Vec<String>,
    /// Switch this rule or repair off; repeatable
    #[arg(long, value_name = "RULE")]
    without: Vec<String>,
    /// Read the text in this other way (docs/findings/readings.md lists them); repeatable
    #[arg(long, value_name = "READING")]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    reading: Vec<String>,
}

impl RuleSwitches {
    /// The rules before `--with`, `--without` and `--reading`.
    pub(crate) fn base(&self) -> Rules {
        if self.repaired { Rulebook::REPAIRED } else { Rulebook::STANDARD }.into()
    }

    pub(crate) fn rules(&self) -> anyhow::Result<Rules> {
        let mut rules = self.base();
        for id in self.with.iter().chain(&self.without) {
            if let Ok(RuleKind::Withdrawn(why)) = id.parse().map(Rule::kind) {
                terminal::warn(format!("{id} is withdrawn, and does nothing. {why}"));
            }
        }
        let is_withdrawn =
            |id: &&String| id.parse().is_ok_and(|rule| Rule::WITHDRAWN.contains(&rule));
        for id in self.with.iter().filter(|id| !is_withdrawn(id)) {
            let nearest = || typed::suggestion(id, Rule::REPAIRS.iter().map(|repair| repair.id()));
            let repaired = id.parse().ok().and_then(|repair| rules.anp.with(repair));
            rules.anp =
                repaired.with_context(|| format!("no repair is named {id}{}", nearest()))?;
        }
        for id in &self.reading {
            let nearest = || typed::suggestion(id, OtherReading::ALL.iter().map(|it| it.name()));
            let reading = id
                .parse()
                .ok()
                .with_context(|| format!("no reading is named {id}{}", nearest()))?;
            rules.anp = rules.anp.reading(reading);
        }
        for id in self.without.iter().filter(|id| !is_withdrawn(id)) {
            let nearest = || typed::suggestion(id, rules::all().map(|rule| rule.id));
            let row =
                rules::named(id).with_context(|| format!("no rule is named {id}{}", nearest()))?;
            let anp = id.parse().ok().and_then(|rule| rules.anp.without(rule));
            let trust = id.parse().ok().and_then(|rule| rules.trust.without(rule));
            ensure!(
                anp.is_some() || trust.is_some(),
                "{id} cannot be switched off ({})",
                row.when_switched_off().trim_start_matches("not switchable: ")
            );
            (rules.anp, rules.trust) = (anp.unwrap_or(rules.anp), trust.unwrap_or(rules.trust));
        }
        Ok(rules)
    }

    pub(crate) fn switches_off(&self, rule: Rule) -> bool {
        self.without.iter().any(|id| id == rule.id())
    }

    /// These flags again, as the end of a command.
    pub(crate) fn flags(&self) -> String {
        let lists = [("with", &self.with), ("without", &self.without), ("reading", &self.reading)];
        let flags = lists
            .into_iter()
            .flat_map(|(flag, ids)| ids.iter().map(move |id| format!(" --{flag} {id}")));
        self.repaired.then(|| " --repaired".into()).into_iter().chain(flags).collect()
    }

    /// The rules in words, such as "as written, without proof/order".
    pub(crate) fn describe(&self) -> String {
        let changes =
            [("with", &self.with), ("without", &self.without), ("reading", &self.reading)];
        let changes = changes
            .iter()
            .filter(|(_, ids)| !ids.is_empty())
            .map(|(word, ids)| format!(", {word} {}", ids.join(" and ")));
        self.describe_base().to_owned() + &String::from_iter(changes)
    }

    pub(crate) fn describe_base(&self) -> &'static str {
        if self.repaired { "the repaired rules" } else { "the rules as written" }
    }
}
