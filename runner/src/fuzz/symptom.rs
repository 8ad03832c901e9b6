//! How one result departs from another, as `run` would judge it.

use anp_harness::Hello;
use anp_reference::{Capability, Rule, Tier};
use anp_vectors::generate::{Request, items};
use anp_vectors::{Case, Miss, TestSuite};
use serde_json::{Value, json};

use super::laws::Breach;
use super::{expectation, landmarks};
use crate::adapter::{Fault, FaultKind};
use crate::run::describe_difference;
use crate::terminal::clipped;

/// Something that an adapter got wrong, before anyone has asked why.
#[derive(Clone)]
pub(super) struct Symptom {
    /// Which of the campaign's adapters has it.
    pub(super) adapter: usize,
    /// What went wrong, with the particulars of this input left out. Shrinking preserves it.
    pub(super) signature: String,
    /// The request that it answered wrongly or not at all.
    pub(super) request: Request,
    pub(super) expect: Value,
    pub(super) reply: Result<Value, FaultKind>,
    /// The place of a verdict that differs, and the reference's report on that entry, call or input.
    pub(super) at_issue: Option<(String, Value)>,
    /// The rule that fixes the very bytes that it got wrong.
    pub(super) misspelt: Option<Rule>,
    pub(super) breach: Option<Breach>,
    /// In words, which may quote the adapter.
    pub(super) message: String,
}

/// Judges results as those of the adapter that said `hello`.
#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub(super) suite: &'a TestSuite,
    pub(super) hello: &'a Hello,
    pub(super) adapter: usize,
}

impl Judge<'_> {
    /// What is sent for `sign`, which names the adapter's own DID. `None` if it has none in that suite.
    pub(super) fn params_to_sign(self, request: &Request) -> Option<Value> {
        Some(self.suite.exchange(&case(request, &Value::Null)?, self.hello)?.params().clone())
    }

    /// How `result` departs from the reference's `answer`.
    pub(super) fn compare(
        self,
        request: &Request,
        answer: &Value,
        result: &Value,
    ) -> Option<Symptom> {
        let expect = expectation::pattern(request, answer, result);
        let miss = self.miss(request, &expect, result)?;
        let (mut signature, mut at_issue, mut misspelt) = ("bad-reply".to_owned(), None, None);
        let message = match miss {
            Miss::Differs(difference) => {
                let (place, member) = difference.path.rsplit_once('/').unwrap_or_default();
                let report = answer.pointer(place).unwrap_or(&Value::Null);
                let mut message =
                    describe_difference(&case(request, &expect)?, &difference, result);
                if matches!(member, "verdict" | "counted" | "accepted") {
                    signature = verdict_signature(request, place, report);
                    at_issue = Some((difference.path.clone(), report.clone()));
                    if let Some(rule) = report["reason"].as_str() {
                        let detail = report["detail"].as_str().unwrap_or_default();
                        message += &format!("\nthe reference's reason: {rule}: {detail}");
                    }
                } else {
                    signature = member_signature(&difference.path, &difference.expected);
                }
                if member == "canonical" && result[member].is_string() {
                    misspelt = Some(Rule::CanonicalForm);
                }
                message
            }
            Miss::Malformed(why) => format!("{why}: {}", clipped(result, 200)),
            bad_proof => {
                (signature, misspelt) = ("bad-proof".into(), Some(Rule::FormSigning));
                clipped(bad_proof, 400)
            }
        };
        Some(Symptom {
            adapter: self.adapter,
            signature: format!("{}/{signature}", request.method),
            request: request.clone(),
            expect,
            reply: Ok(result.clone()),
            at_issue,
            misspelt,
            breach: None,
            message,
        })
    }

    pub(super) fn no_result(self, request: &Request, answer: &Value, fault: &Fault) -> Symptom {
        let name = match fault.kind {
            FaultKind::Crashed => "crash",
            FaultKind::TimedOut => "timeout",
            FaultKind::Declined => "error",
            FaultKind::Garbled | FaultKind::Stopped => "bad-reply",
        };
        Symptom {
            adapter: self.adapter,
            signature: format!("{}/{name}", request.method),
            request: request.clone(),
            expect: expectation::pattern(request, answer, &Value::Null),
            reply: Err(fault.kind),
            at_issue: None,
            misspelt: None,
            breach: None,
            message: fault.to_string(),
        }
    }

    /// Whether two adapters' results say the same, in all that both of them say.
    pub(super) fn agree(self, request: &Request, one: &Value, other: &Value) -> bool {
        let allows = |one, other| {
            self.miss(request, &expectation::of_a_peer(request, one, other), other).is_none()
        };
        request.method != "sign" && allows(one, other) && allows(other, one)
    }

    fn miss(self, request: &Request, expect: &Value, result: &Value) -> Option<Miss> {
        let case = match request.method {
            "sign" => case(request, expect),
            // Judging reads no params, which are long.
            method => {
                let declared = Capability::ALL.iter().find(|it| self.hello.declares(**it));
                serde_json::from_value(unnamed(method, expect, json!(declared))).ok()
            }
        };
        match case.as_ref().and_then(|case| self.suite.exchange(case, self.hello)) {
            Some(exchange) => exchange.judge(result).err().filter(|it| *it != Miss::Unsupported),
            None => Some(Miss::Malformed("the runner could not judge the result")),
        }
    }
}

/// A case that has yet to be named.
pub(super) fn case(request: &Request, expect: &Value) -> Option<Case> {
    let mut needs = request.needs();
    let mut case = unnamed(request.method, expect, json!(needs.capabilities.pop_last()?));
    let steps = items(&request.params["ledger"]).chain(items(&request.params["calls"]));
    case["steps"] = steps.map(in_words).collect();
    case["params"] = request.params.clone();
    case["also_needs"] = json!(needs.capabilities);
    case["suites"] = json!(needs.suites);
    if request.method == "sign" {
        case["cosigners"] = json!(request.cosigners()?);
    }
    serde_json::from_value(case).ok()
}

/// It takes the reference's word, so it is derived.
fn unnamed(method: &str, expect: &Value, capability: Value) -> Value {
    json!({
        "id": "", "summary": "", "section": "", "tier": Tier::Convention, "derived": true,
        "capability": capability, "method": method, "params": null, "expect": expect,
    })
}

fn in_words(step: &Value) -> String {
    let call = step.get("call").unwrap_or(step);
    match step["anchor"]["anchored_by"].as_str().or(call["sender"].as_str()) {
        Some(by) => {
            format!("{} by {}", landmarks::kind_of(step), by.trim_start_matches("did:example:"))
        }
        None => landmarks::kind_of(step),
    }
}

/// The rule that the reference refused by, or else the kind of thing that it took.
fn verdict_signature(request: &Request, place: &str, report: &Value) -> String {
    let step =
        request.params.pointer(&place.replace("/entries", "/ledger")).filter(|_| !place.is_empty());
    match report["reason"].as_str() {
        Some(rule) => format!("takes/{rule}"),
        None => format!("refuses/{}", step.map_or("input".into(), landmarks::kind_of)),
    }
}

/// The path without its indexes, and the state or warning that was expected there.
fn member_signature(path: &str, expected: &Value) -> String {
    let names = path.split('/').filter(|step| step.contains(char::is_alphabetic));
    let state = expected.as_str().filter(|_| path.ends_with("/state"));
    // What is excluded is the adapter's own text, and a signature ends up in a file's name.
    let warning = expected["$includes"].as_str().or(expected["$excludes"].as_str());
    let warning = warning.filter(|id| id.parse::<Rule>().is_ok());
    names.chain(state).chain(warning).collect::<Vec<_>>().join("/")
}
