//! Cases of the trust and negotiation draft.
//!
//! Tokens and logs are written here from their description in the manual. Of `agent-trust` these
//! files use only the names of the rules.

mod attestations;
mod haggling;
mod logs;
mod messages;
mod scores;
mod sources;
mod strategy;
mod tokens;

use agent_trust::Rule;
use anp_reference::Tier;
use serde_json::Value;

use super::Cases;
use crate::Case;

/// The time at which every case begins.
const START: u64 = 1_780_304_400;

pub(super) fn state(cases: &mut Cases) {
    attestations::state(cases);
    logs::state(cases);
    scores::state(cases);
    sources::state(cases);
    messages::state(cases);
    strategy::state(cases);
}

/// A request, and what the draft makes of it.
struct Question {
    method: &'static str,
    params: Value,
    expect: Value,
    /// Where the result is a refusal, if anywhere.
    fault: Option<String>,
}

impl Question {
    /// A request that has `verdict` for its result, or else is refused.
    fn with_verdict(method: &'static str, params: Value, mut valid: Value, take: Take) -> Self {
        valid["verdict"] = "accept".into();
        let expect = take.pick(valid, serde_json::json!({"verdict": "reject"}));
        Self { method, params, expect, fault: take.pick(None, Some(String::new())) }
    }
}

/// Which of a negative case and its twin is being written.
#[derive(Clone, Copy, PartialEq)]
enum Take {
    Valid,
    Faulty,
}

impl Take {
    fn pick<T>(self, valid: T, faulty: T) -> T {
        if self == Self::Valid { valid } else { faulty }
    }
}

/// The cases that were stated together.
struct Stated<'a>(&'a mut [Case]);

impl Cases {
    /// A case that shows `rule` at work. Its id is the rule's, then `name`.
    fn shows(&mut self, rule: Rule, name: &str, summary: &str, question: Question) -> Stated<'_> {
        let Question { method, params, expect, fault } = question;
        let id = format!("{rule}/{name}");
        let case = Case::new(&id, summary, rule.section(), rule.tier(), rule.capability());
        let capability = match method {
            "negotiate" | "respond" => anp_reference::Capability::Negotiation,
            _ => anp_reference::Capability::Reputation,
        };
        let case = case.asking(capability, method, params, expect);
        Stated(std::slice::from_mut(self.add(Case { trust_rules: vec![rule], fault, ..case })))
    }

    /// A question asked twice: with its one fault, which breaks `rule`, and without it as the twin.
    fn contrasts(
        &mut self,
        rule: Rule,
        name: &str,
        summary: &str,
        ask: impl Fn(Take) -> Question,
    ) -> Stated<'_> {
        let (valid, faulty) = (ask(Take::Valid), ask(Take::Faulty));
        assert!(valid.params != faulty.params && faulty.fault.is_some(), "{name} has no fault");
        let first = self.0.len();
        self.shows(
            rule,
            &format!("{name}/twin"),
            &format!("The valid twin of {rule}/{name}."),
            valid,
        );
        self.shows(rule, name, summary, faulty).0[0].twin = Some(format!("{rule}/{name}/twin"));
        Stated(&mut self.0[first..])
    }
}

impl Stated<'_> {
    /// The draft states the rule, but these cases rest on a choice of ours too.
    fn by_convention(&mut self) -> &mut Self {
        self.0.iter_mut().for_each(|case| case.tier = Tier::Convention);
        self
    }

    /// Names a further rule that the one fault cannot help breaking.
    fn and(&mut self, rule: Rule) -> &mut Self {
        self.0.iter_mut().for_each(|case| case.trust_rules.push(rule));
        self
    }
}
