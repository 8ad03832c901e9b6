//! Why an adapter answered as it did, and how grave that is.
//!
//! The reference's word is not the specification's, so an adapter is said to violate the
//! specification only where it breaks a law, or where nothing milder explains its answer.

use std::fmt;

use anp_reference::Tier;
use anp_vectors::{Case, Exchange, Miss};
use serde_json::Value;

use super::laws::Breach;
use super::oracle::Oracle;
use super::promises;
use super::reference::AnyRule;
use super::symptom::Symptom;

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
    pub(super) rule: Option<AnyRule>,
    pub(super) breach: Option<Breach>,
    /// How the rule and the class were arrived at.
    pub(super) grounds: String,
}

impl Blame {
    fn unattributed(grounds: impl Into<String>) -> Self {
        Self { class: Class::Unattributed, rule: None, breach: None, grounds: grounds.into() }
    }
}

impl<'a> Oracle<'a> {
    /// `symptom` must have been shrunk. Unless that `is_complete`, it may still have several causes.
    pub(super) fn blame(&mut self, symptom: &Symptom, is_complete: bool) -> Blame {
        let by_rule = match (&symptom.reply, is_complete) {
            (Err(_), _) => Blame::unattributed("Every request deserves a result."),
            (Ok(_), false) => Blame::unattributed("It may have more than one cause."),
            (Ok(_), true) => self.blame_a_rule(symptom),
        };
        let Some(breach) = symptom.breach.clone() else { return by_rule };
        let (id, _, promise) = breach.law.citation();

        // Where the text itself can be read to break the promise, the adapter is not at fault for that.
        let is_promised = self.readings().all(|mut reading| {
            let answer = reading.answer(&symptom.request);
            answer.is_none_or(|answer| promises::keeps(breach.law, &symptom.request, &answer))
        });
        if !is_promised {
            return by_rule;
        }
        let rule = by_rule.rule.filter(|rule| rule.is_spec());
        let grounds = match rule {
            Some(_) => format!("Its own answer breaks {id}: {promise}"),
            None => "Its own answers show this, and the reference keeps the promise here.".into(),
        };
        Blame { class: Class::SpecViolation, rule, breach: Some(breach), grounds }
    }

    /// Whether the reference, with all these `rules` switched, answers just as the adapter did.
    pub(super) fn is_explained_by(&self, rules: &[AnyRule], symptom: &Symptom) -> bool {
        let (Ok(result), Some(answer)) = (&symptom.reply, self.answer_switching(rules, symptom))
        else {
            return false;
        };
        self.judge(symptom.adapter).compare(&symptom.request, &answer, result).is_none()
    }

    fn answer_switching(&self, rules: &[AnyRule], symptom: &Symptom) -> Option<Value> {
        self.reference.departing_from(rules)?.answer(&symptom.request)
    }

    /// A rule that explains the whole answer, or failing that the verdict at issue.
    fn blame_a_rule(&mut self, symptom: &Symptom) -> Blame {
        if let Some(rule) = symptom.misspelt {
            let grounds =
                "It takes the input, and the rule allows only one result for that.".into();
            return Blame {
                class: Class::SpecViolation,
                rule: Some(AnyRule::Anp(rule)),
                breach: None,
                grounds,
            };
        }
        let refusals = self.refusals(symptom);
        let mut explaining =
            Vec::from_iter(AnyRule::all().filter(|rule| self.is_explained_by(&[*rule], symptom)));
        explaining.sort_by_key(|rule| (rule.is_spec(), !refusals.contains(rule)));
        // A rule that it is shown to lack gives one fault one name, whichever corner of it this is.
        let lacked =
            explaining.iter().find(|rule| rule.is_spec() && self.lacks(**rule, symptom.adapter));
        // Without some rules the reference refuses everything, which would explain any refusal.
        let mildest = || explaining.iter().find(|rule| !rule.is_spec() || refusals.contains(rule));
        if let Some(&rule) = lacked.or_else(mildest) {
            return self.weigh(
                rule,
                "It answers just as the reference does with this rule switched.",
                symptom,
            );
        }
        let mut milder = AnyRule::all().filter(|rule| !rule.is_spec());
        if let Some(rule) = milder.find(|rule| self.turns_the_verdict(*rule, symptom)) {
            return self.weigh(
                rule,
                "The reference gives its verdict with this rule switched.",
                symptom,
            );
        }

        let grounds = "It takes what the reference refuses by this rule.";
        match refusals[..] {
            [] => Blame::unattributed(
                "No one rule explains it. The reference may be the one at fault.",
            ),
            [rule] => self.weigh(rule, grounds, symptom),
            _ => match refusals
                .iter()
                .find(|rule| self.failed_case(**rule, symptom.adapter).is_some())
            {
                Some(rule) => self.weigh(*rule, grounds, symptom),
                None => {
                    let ids =
                        Vec::from_iter(refusals.iter().map(|rule| rule.citation().0)).join(" and ");
                    Blame::unattributed(format!(
                        "It takes what {ids} each refuse, and passes their cases."
                    ))
                }
            },
        }
    }

    /// The rule by which the reference refuses what the adapter took, then the one by which it would
    /// without that, and so on.
    fn refusals(&self, symptom: &Symptom) -> Vec<AnyRule> {
        let mut rules = Vec::new();
        let Some((path, first)) = &symptom.at_issue else { return rules };
        let reason = format!("{}/reason", path.rsplit_once('/').unwrap_or_default().0);
        let mut next = AnyRule::named(&first["reason"]);
        while let Some(rule) = next.filter(|rule| !rules.contains(rule)) {
            rules.push(rule);
            next = self
                .answer_switching(&rules, symptom)
                .and_then(|it| AnyRule::named(it.pointer(&reason)?));
        }
        rules
    }

    /// It must leave the earlier verdicts as they are, or a rule that derails the story would do.
    fn turns_the_verdict(&self, rule: AnyRule, symptom: &Symptom) -> bool {
        let (Some((path, _)), Ok(result)) = (&symptom.at_issue, &symptom.reply) else {
            return false;
        };
        let Some(answer) = self.answer_switching(&[rule], symptom) else { return false };
        let mut paths = vec![path.clone()];
        if let ["", list, index, _] = path.split('/').collect::<Vec<_>>()[..] {
            let verdict = if list == "entries" { "counted" } else { "accepted" };
            paths.extend(
                (0..index.parse().unwrap_or(0)).map(|it| format!("/{list}/{it}/{verdict}")),
            );
        }
        paths.iter().all(|path| answer.pointer(path) == result.pointer(path))
    }

    /// A rule of the specification can have corners that the text leaves open, such as the very
    /// edge of a window. The suite tells such a corner from the rule itself.
    fn weigh(&mut self, rule: AnyRule, grounds: &str, symptom: &Symptom) -> Blame {
        let blame = |class, caveat: &str| Blame {
            class,
            rule: Some(rule),
            breach: None,
            grounds: format!("{grounds}{caveat}"),
        };
        if !rule.is_spec() {
            return blame(Class::Convention, "");
        }
        match self.failed_case(rule, symptom.adapter) {
            Some(case) if case.tier == Tier::Spec => {
                blame(Class::SpecViolation, &format!(" It fails {} too.", case.id))
            }
            Some(case) => blame(
                Class::Convention,
                &format!(" It passes the rule's spec cases, and fails {}.", case.id),
            ),
            None if self.is_clear_cut(rule, symptom) => blame(Class::SpecViolation, ""),
            None => blame(
                Class::Unattributed,
                " But it passes the rule's cases, so the text may leave this corner open.",
            ),
        }
    }

    /// One text either breaks a rule or does not, unless the suite knows better. What a step of a
    /// story breaks also rests on how every earlier one was read.
    fn is_clear_cut(&self, rule: AnyRule, symptom: &Symptom) -> bool {
        let is_firm = |case: &Case| case.tier == Tier::Spec && case.expect.get("$oneOf").is_none();
        let mut cases = self.suite.cases().iter().filter(|case| rule.is_shown_by(case));
        matches!(symptom.request.method, "canonicalize" | "digest" | "verify") && cases.all(is_firm)
    }

    /// The gravest of the suite's cases about `rule` that the adapter fails.
    fn failed_case(&mut self, rule: AnyRule, adapter: usize) -> Option<&'a Case> {
        let mut answers = self.answers_on(rule, adapter);
        let fails = |miss| miss != Miss::Unsupported;
        let failed = answers.find(|(_, exchange, result)| exchange.judge(result).is_err_and(fails));
        failed.map(|(case, ..)| case)
    }

    /// Whether the adapter goes wrong in every case about `rule` just as the reference does without it.
    pub(super) fn lacks(&mut self, rule: AnyRule, adapter: usize) -> bool {
        let Some(mut mutant) = self.reference.departing_from(&[rule]) else { return false };
        let mut telling = self.answers_on(rule, adapter).filter_map(|(case, exchange, result)| {
            let miss =
                exchange.judge(&mutant.answer_case(&case.method, exchange.params())?).err()?;
            Some(exchange.judge(&result) == Err(miss))
        });
        telling.next() == Some(true) && telling.all(|is_alike| is_alike)
    }

    /// The adapter's result for each of the suite's cases about `rule`, the gravest first.
    fn answers_on(
        &mut self,
        rule: AnyRule,
        adapter: usize,
    ) -> impl Iterator<Item = (&'a Case, Exchange<'a>, Value)> {
        let (suite, adapter) = (self.suite, &mut self.adapters[adapter]);
        let mut cases: Vec<_> =
            suite.cases().iter().filter(|case| rule.is_shown_by(case)).collect();
        cases.sort_by_key(|case| case.tier != Tier::Spec);
        cases.into_iter().filter_map(move |case| {
            let exchange = suite.exchange(case, adapter.hello())?;
            let result = adapter.call(&case.method, exchange.params()).ok()?;
            Some((case, exchange, result))
        })
    }
}
