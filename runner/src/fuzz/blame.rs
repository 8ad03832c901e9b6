//! Why an adapter answered as it did, and how grave that is.
//!
//! The reference's word is not the specification's, so an adapter is said to violate the
//! specification only where nothing milder explains its answer.

use std::fmt;

use anp_harness::ReferenceAdapter;
use anp_reference::{Rule, Rulebook, Tier};
use anp_vectors::{Case, Exchange};
use serde::Deserialize;
use serde_json::Value;

use super::features;

use super::oracle::{Oracle, Symptom};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Class {
    SpecViolation,
    Convention,
    Unattributed,
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SpecViolation => "spec violation",
            Self::Convention => "convention",
            Self::Unattributed => "unattributed",
        })
    }
}

pub(super) struct Blame {
    pub(super) class: Class,
    pub(super) rule: Option<Rule>,
    /// How the rule and the class were arrived at.
    pub(super) grounds: String,
}

impl<'a> Oracle<'a> {
    pub(super) fn blame(&mut self, symptom: &Symptom) -> Blame {
        let Some((rule, grounds)) = self.suspect(symptom) else {
            let (class, grounds) = match (symptom.broken_law, &symptom.reply) {
                (Some(_), _) => {
                    (Class::SpecViolation, "Its own answers show this, whatever the reference's.")
                }
                (None, Ok(_)) => (
                    Class::Unattributed,
                    "No one rule explains it. The reference may be the one at fault.",
                ),
                (None, Err(_)) => (Class::Unattributed, "Every request deserves a result."),
            };
            return Blame { class, rule: None, grounds: grounds.into() };
        };
        let (class, caveat) = self.gravity(rule, symptom);
        Blame { class, rule: Some(rule), grounds: format!("{grounds}{caveat}") }
    }

    /// Whether the reference, departing from `rule`, answers just as the adapter did.
    pub(super) fn is_explained_by(&self, rule: Rule, symptom: &Symptom) -> bool {
        let answer = answer_departing_from(rule, symptom);
        let pair = answer.as_ref().zip(symptom.reply.as_ref().ok());
        pair.is_some_and(|(answer, result)| {
            self.compare(&symptom.request, answer, result).is_none()
        })
    }

    /// The mildest rule that explains the whole answer, or failing that the verdict at issue.
    fn suspect(&mut self, symptom: &Symptom) -> Option<(Rule, &'static str)> {
        let report = symptom.at_issue.as_ref().map(|(_, report)| report);
        let refusal = report.and_then(|report| Rule::deserialize(&report["reason"]).ok());
        let mut explaining: Vec<_> =
            rules().filter(|rule| self.is_explained_by(*rule, symptom)).collect();
        explaining.sort_by_key(|rule| (rule.tier() == Tier::Spec, Some(*rule) != refusal));
        // Without some rules the reference refuses everything, which would explain any refusal.
        let is_credible =
            |rule: &Rule| rule.tier() != Tier::Spec || Some(*rule) == refusal || self.lacks(*rule);
        if let Some(rule) = explaining.into_iter().find(is_credible) {
            return Some((rule, "It answers just as the reference does with this rule switched."));
        }

        let ((path, _), result) = symptom.at_issue.as_ref().zip(symptom.reply.as_ref().ok())?;
        let turns_the_verdict = |rule: &Rule| {
            let answer = answer_departing_from(*rule, symptom);
            answer.is_some_and(|answer| answer.pointer(path) == result.pointer(path))
        };
        match rules().filter(|rule| rule.tier() != Tier::Spec).find(turns_the_verdict) {
            Some(rule) => Some((rule, "The reference gives its verdict with this rule switched.")),
            None => Some((refusal?, "It takes what the reference refuses by this rule.")),
        }
    }

    /// A rule of the specification can have corners that the text leaves open, such as the very
    /// edge of a window. The suite tells such a corner from the rule itself.
    fn gravity(&mut self, rule: Rule, symptom: &Symptom) -> (Class, String) {
        if rule.tier() != Tier::Spec {
            return (Class::Convention, String::new());
        }
        let failed =
            self.answers_on(rule).find(|(_, exchange, result)| exchange.judge(result).is_err());
        match failed.map(|(case, ..)| case) {
            Some(case) if case.tier == Tier::Spec => {
                (Class::SpecViolation, format!(" It fails {} too.", case.id))
            }
            Some(case) => (
                Class::Convention,
                format!(" It passes the rule's spec cases, and fails {}.", case.id),
            ),
            None if self.is_clear_cut(rule, symptom) => (Class::SpecViolation, String::new()),
            None => (
                Class::Unattributed,
                " But it passes the rule's cases, so the text may leave this corner open.".into(),
            ),
        }
    }

    /// One text either breaks a rule or does not, unless the suite knows better. What a step of a
    /// story breaks also rests on how every earlier one was read.
    fn is_clear_cut(&self, rule: Rule, symptom: &Symptom) -> bool {
        let is_firm = |case: &Case| case.tier == Tier::Spec && case.expect.get("$oneOf").is_none();
        let mut cases = self.suite.cases().iter().filter(|case| case.rules.contains(&rule));
        !matches!(symptom.request.method, "replay" | "settle") && cases.all(is_firm)
    }

    /// Whether the adapter goes wrong in every case about `rule` just as the reference does without it.
    fn lacks(&mut self, rule: Rule) -> bool {
        let rules = Rulebook::STANDARD.without(rule);
        let mut mutant = ReferenceAdapter::with_rulebook(rules.unwrap_or_default());
        let mut telling = self.answers_on(rule).filter_map(|(case, exchange, result)| {
            let answer = mutant.answer(&case.method, exchange.params()).ok()?;
            exchange
                .judge(&answer)
                .is_err()
                .then(|| exchange.judge(&answer) == exchange.judge(&result))
        });
        telling.next() == Some(true) && telling.all(|is_alike| is_alike)
    }

    /// The adapter's result for each of the suite's cases about `rule`, the gravest first.
    fn answers_on(&mut self, rule: Rule) -> impl Iterator<Item = (&'a Case, Exchange<'a>, Value)> {
        let Self { suite, adapter } = self;
        let mut cases: Vec<_> =
            suite.cases().iter().filter(|case| case.rules.contains(&rule)).collect();
        cases.sort_by_key(|case| case.tier != Tier::Spec);
        cases.into_iter().filter_map(|case| {
            let exchange = suite.exchange(case, adapter.hello())?;
            let result = adapter.call(&case.method, exchange.params()).ok()?;
            Some((case, exchange, result))
        })
    }
}

fn rules() -> impl Iterator<Item = Rule> {
    Rule::ALL.iter().chain(Rule::REPAIRS).copied()
}

/// The reference's answer with this one rule switched, if it can be.
fn answer_departing_from(rule: Rule, symptom: &Symptom) -> Option<Value> {
    let rules = Rulebook::STANDARD.with(rule).or(Rulebook::STANDARD.without(rule))?;
    features::answer(&symptom.request, rules)
}
