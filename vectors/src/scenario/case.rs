//! Scenarios as cases.

use std::collections::BTreeSet;
use std::sync::Arc;

use anp_reference::{Calls, Capability, History, Rule};
use serde_json::Value;

use super::format::Audience;
use super::mistake::{Mistake, Result};
use super::sign::{Effort, Signer};
use super::{Scenario, expect};
use crate::case::Unsigned;
use crate::{Case, acting};

/// When a case's scenario is signed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Signing {
    /// As it becomes a case.
    Now,
    /// Each time that its params or its pattern are asked for.
    OnDemand,
}

impl Scenario {
    /// The scenarios of one file as cases, each of whose ids begins with `prefix`.
    #[doc(hidden)]
    pub fn into_cases(scenarios: Vec<Self>, prefix: &str) -> Result<Vec<Case>> {
        Self::cases(scenarios, prefix, Signing::Now)
    }

    pub(crate) fn cases(scenarios: Vec<Self>, prefix: &str, signing: Signing) -> Result<Vec<Case>> {
        let named = |id: &str| format!("{prefix}/{id}").trim_matches('/').to_owned();
        let (mut cases, mut last_needs) = (Vec::<Case>::new(), BTreeSet::new());
        for scenario in scenarios {
            let is_acted = !scenario.acted.is_empty();
            let signing = if is_acted { Signing::OnDemand } else { signing };
            let effort = if signing == Signing::Now { Effort::Signed } else { Effort::Outline };
            let mut told = scenario.told(effort)?;
            if let (Some(_), Some(twin)) = (&scenario.heading.twin, cases.last()) {
                // It must not run where its twin cannot.
                told.needs.append(&mut last_needs);
                told.suites.extend(twin.suites.iter().cloned());
            }
            last_needs.clone_from(&told.needs);

            let mut case = scenario.outline(&told)?;
            (case.id, case.twin) = (named(&case.id), scenario.heading.twin.as_deref().map(named));
            if is_acted {
                // An agent declines what it has not built, and need not verify for others.
                (case.method, case.capability) = (acting::METHOD.into(), Capability::Acting);
                case.also_needs.clear();
            }
            match signing {
                Signing::Now => (case.params, case.expect) = scenario.request(&told)?,
                Signing::OnDemand => {
                    scenario.pattern(&told)?;
                    case.unsigned = Some(Unsigned::Scenario(Arc::new(scenario)));
                }
            }
            cases.push(case);
        }
        Ok(cases)
    }

    /// Fails unless its id begins with a rule's, as that of each of the suite's own must.
    pub(crate) fn require_rule(&self) -> Result<()> {
        let id = self.id().trim_start_matches("bare/");
        if self.heading.rules.first().is_some_and(|rule| id.starts_with(&format!("{rule}/"))) {
            return Ok(());
        }
        let start = Vec::from_iter(id.split('/').take(2)).join("/");
        Err(self.placed(
            Mistake::unknown("rule", &start, Rule::ALL.iter().map(|rule| rule.id())).within("id"),
        ))
    }

    /// `case`, which is this scenario's, with its params, its pattern and its steps.
    pub(crate) fn signed(&self, case: &Case) -> Result<Case> {
        let told = self.told(Effort::Signed)?;
        let Case { steps, fault, .. } = self.outline(&told)?;
        let (params, expect) = (self.params(&told)?, self.pattern(&told)?);
        Ok(Case { params, expect, steps, fault, unsigned: None, ..case.clone() })
    }

    fn pattern(&self, told: &Signer<'_>) -> Result<Value> {
        let expectations = expect::expectations(told).map_err(|mistake| self.placed(mistake))?;
        Ok(expect::pattern(&expectations))
    }

    /// The same, if a verifier can read them. Otherwise it would be blamed for the story's slip.
    fn request(&self, told: &Signer<'_>) -> Result<(Value, Value)> {
        let params = self.params(told)?;
        let readable = match self.to {
            Audience::Verifier => History::read(params.clone()).map(drop),
            Audience::Contract => Calls::read(&params).map(drop),
        };
        readable.map_err(|refusal| self.malformed(told, &refusal))?;
        Ok((params, self.pattern(told)?))
    }

    /// All of the case but its params and its pattern.
    pub(super) fn outline(&self, told: &Signer<'_>) -> Result<Case> {
        let (heading, is_bare) = (&self.heading, self.to == Audience::Contract);
        let rule = heading.rules.first().copied();
        let mut needs = told.needs.clone();
        if needs.contains(&Capability::Dispute) || is_bare {
            needs.insert(Capability::Settlement);
        }
        if is_bare {
            needs.retain(|needed| {
                matches!(needed, Capability::Settlement | Capability::SmallClaims)
            });
        }
        // A case is reported under the last capability that it needs, unless its rule is a mandate's.
        let last = needs.last().copied().unwrap_or(Capability::Contracting);
        let is_mandates = rule.map(Rule::capability) == Some(Capability::Mandates);
        let capability = if is_mandates && last <= Capability::Notarization {
            Capability::Mandates
        } else {
            last
        };
        needs.remove(&capability);

        let shown = Vec::from_iter(
            told.entries.iter().filter(|it| !is_bare || it.json.get("call").is_some()),
        );
        let fault = self.steps.iter().position(|step| step.is_at_issue).map(|step| {
            let unseen = || {
                Mistake::new("the step at issue adds nothing that is judged")
                    .within(step)
                    .within("steps")
            };
            let position = shown
                .iter()
                .rposition(|entry| entry.step == step)
                .ok_or_else(|| self.placed(unseen()))?;
            Ok(format!("/{}/{position}", if is_bare { "calls" } else { "entries" }))
        });
        let call_words =
            |call: &Value| ["method", "sender"].map(|it| expect::in_words(&call[it])).join(" by ");
        let words = shown.iter().map(|entry| match entry.json.get("call") {
            Some(call) if is_bare => call_words(call),
            _ => entry.words.clone(),
        });

        let tier = self.tier();
        Ok(Case {
            also_needs: needs.into_iter().collect(),
            suites: if is_bare { Vec::new() } else { told.suites.iter().cloned().collect() },
            rules: heading.rules.clone(),
            fault: fault.transpose()?,
            steps: words.collect(),
            method: self.method().into(),
            ..Case::new(
                &heading.id,
                &self.summary,
                rule.map_or("", Rule::section),
                tier,
                capability,
            )
        })
    }
}
