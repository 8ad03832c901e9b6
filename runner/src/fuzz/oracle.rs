//! Putting one input to an adapter, and judging what comes back.

use anp_reference::{Capability, Rulebook, Tier};
use anp_vectors::generate::{Repertoire, Request, deposits_and_balances, items};
use anp_vectors::{Case, Miss, TestSuite};
use serde_json::{Value, json};

use super::laws::{self, Disguise, Law};
use super::{expectation, features};
use crate::adapter::{Adapter, FaultKind};
use crate::run::describe_difference;
use crate::terminal::clipped;

/// A request, the reference's answer to it, and perhaps a second way to ask it.
pub(super) struct Probe {
    pub(super) request: Request,
    pub(super) answer: Value,
    pub(super) disguise: Option<Disguise>,
}

/// Something that an adapter got wrong, before anyone has asked why.
#[derive(Clone)]
pub(super) struct Symptom {
    /// What went wrong, with the particulars of this input left out. Shrinking preserves it.
    pub(super) signature: String,
    /// The request that it answered wrongly or not at all.
    pub(super) request: Request,
    pub(super) expect: Value,
    pub(super) reply: Result<Value, FaultKind>,
    /// The reference's report on the entry, call or input whose verdict differs.
    pub(super) at_issue: Option<(String, Value)>,
    pub(super) broken_law: Option<Law>,
    /// In words, which may quote the adapter.
    pub(super) message: String,
}

pub(super) struct Oracle<'a> {
    pub(super) suite: &'a TestSuite,
    pub(super) adapter: Adapter<'a>,
}

impl Oracle<'_> {
    /// The adapter must answer, keep the laws, and agree with the reference.
    pub(super) fn examine(&mut self, probe: &Probe) -> Option<Symptom> {
        let Probe { request, answer, disguise } = probe;
        let result = match self.ask(request, answer) {
            Ok(result) => result,
            Err(symptom) => return Some(*symptom),
        };
        let disagreement = self.compare(request, answer, &result);
        if let Some((deposited, held)) =
            deposits_and_balances(request, &result).filter(|(a, b)| a != b)
        {
            let how = format!("{deposited} units were deposited, and its balances hold {held}");
            return disagreement.map(|symptom| symptom.breaking(Law::Conservation, &how));
        }

        let Some((law, disguised)) =
            disguise.and_then(|it| Some((it.law, it.of(request, &result)?)))
        else {
            return disagreement;
        };
        let Some(answer) = self.answer_if_declared(&disguised) else {
            return disagreement;
        };
        let second = match self.ask(&disguised, &answer) {
            Ok(second) => second,
            Err(symptom) => return Some(*symptom),
        };
        // The reference keeps the laws, so an adapter that breaks one disagrees with it on either side.
        let disagreement = disagreement.or_else(|| self.compare(&disguised, &answer, &second));
        match laws::outcome(&result) == laws::outcome(&second) {
            true => disagreement,
            false => {
                Some(disagreement?.breaking(law, "it gave two outcomes for what is one input"))
            }
        }
    }

    /// The reference's answer, if it has one and the adapter may be asked for its own.
    pub(super) fn answer_if_declared(&self, request: &Request) -> Option<Value> {
        let is_declared = Repertoire::of(self.adapter.hello()).covers(&request.needs());
        is_declared.then(|| features::answer(request, Rulebook::STANDARD))?
    }

    fn ask(&mut self, request: &Request, answer: &Value) -> Result<Value, Box<Symptom>> {
        self.adapter.call(request.method, &request.params).map_err(|fault| {
            let name = match fault.kind {
                FaultKind::Crashed => "crash",
                FaultKind::TimedOut => "timeout",
                FaultKind::Declined => "error",
                FaultKind::Garbled | FaultKind::Stopped => "bad-reply",
            };
            Box::new(Symptom {
                signature: format!("{}/{name}", request.method),
                request: request.clone(),
                expect: expectation::pattern(request, answer, &Value::Null),
                reply: Err(fault.kind),
                at_issue: None,
                broken_law: None,
                message: fault.to_string(),
            })
        })
    }

    /// How `result` departs from `answer`, as `run` would judge it.
    pub(super) fn compare(
        &self,
        request: &Request,
        answer: &Value,
        result: &Value,
    ) -> Option<Symptom> {
        let expect = expectation::pattern(request, answer, result);
        let miss = self.miss(request, &expect, result)?;
        let (mut signature, mut at_issue) = ("bad-reply".to_owned(), None);
        let message = match miss {
            Miss::Differs(difference) => {
                let member = |(place, member): (&str, &str)| (place.to_owned(), member.to_owned());
                let (place, member) =
                    difference.path.rsplit_once('/').map(member).unwrap_or_default();
                let report = answer.pointer(&place).unwrap_or(&Value::Null);
                signature = match &*member {
                    "verdict" | "counted" | "accepted" => {
                        at_issue = Some((difference.path.clone(), report.clone()));
                        verdict_signature(request, &place, report)
                    }
                    _ => member_signature(&difference.path, &difference.expected),
                };
                let case = case(request, &expect, Capability::Envelope, &Value::Null)?;
                let reason = report["reason"].as_str().filter(|_| at_issue.is_some());
                let reason = reason.map(|rule| {
                    format!("\nthe reference's reason: {rule}: {}", text(&report["detail"]))
                });
                describe_difference(&case, &difference, result) + &reason.unwrap_or_default()
            }
            Miss::Malformed(why) => format!("{why}: {}", clipped(result, 200)),
            other => clipped(other, 400),
        };
        Some(Symptom {
            signature: format!("{}/{signature}", request.method),
            request: request.clone(),
            expect,
            reply: Ok(result.clone()),
            at_issue,
            broken_law: None,
            message,
        })
    }

    fn miss(&self, request: &Request, expect: &Value, result: &Value) -> Option<Miss> {
        let hello = self.adapter.hello();
        let declared = Capability::ALL.iter().find(|capability| hello.declares(**capability));
        let case = declared.and_then(|capability| case(request, expect, *capability, &Value::Null));
        match case.as_ref().and_then(|case| self.suite.exchange(case, hello)) {
            Some(exchange) => exchange.judge(result).err(),
            None => Some(Miss::Malformed("the runner could not judge the result")),
        }
    }
}

impl Symptom {
    fn breaking(self, law: Law, how: &str) -> Self {
        let (id, ..) = law.citation();
        let message = format!("{how}\n{}", self.message);
        Self { signature: id.into(), broken_law: Some(law), message, ..self }
    }
}

/// A case that has yet to be named. It takes the reference's word, so it is derived.
pub(super) fn case(
    request: &Request,
    expect: &Value,
    capability: Capability,
    params: &Value,
) -> Option<Case> {
    let steps = items(&request.params["ledger"]).chain(items(&request.params["calls"]));
    let case = json!({
        "id": "", "summary": "", "section": "", "tier": Tier::Convention, "derived": true,
        "capability": capability,
        "steps": steps.map(in_words).collect::<Value>(),
        "method": request.method,
        "params": params,
        "expect": expect,
    });
    serde_json::from_value(case).ok()
}

fn in_words(step: &Value) -> String {
    let call = step.get("call").unwrap_or(step);
    match step["anchor"]["anchored_by"].as_str().or(call["sender"].as_str()) {
        Some(by) => {
            format!("{} by {}", features::kind_of(step), by.trim_start_matches("did:example:"))
        }
        None => features::kind_of(step),
    }
}

/// The rule that the reference refused by, or else the kind of thing that it took.
fn verdict_signature(request: &Request, place: &str, report: &Value) -> String {
    let step =
        request.params.pointer(&place.replace("/entries", "/ledger")).filter(|_| !place.is_empty());
    match report["reason"].as_str() {
        Some(rule) => format!("takes/{rule}"),
        None => format!("refuses/{}", step.map_or("input".into(), features::kind_of)),
    }
}

/// The path without its indexes, and the state or warning that was expected there.
fn member_signature(path: &str, expected: &Value) -> String {
    let names = path.split('/').filter(|step| step.contains(char::is_alphabetic));
    let state = expected.as_str().filter(|_| path.ends_with("/state"));
    // What is excluded is the adapter's own text, and a signature ends up in a file's name.
    let warning = expected["$includes"].as_str().or(expected["$excludes"].as_str());
    let warning = warning.filter(|id| id.parse::<anp_reference::Rule>().is_ok());
    names.chain(state).chain(warning).collect::<Vec<_>>().join("/")
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
