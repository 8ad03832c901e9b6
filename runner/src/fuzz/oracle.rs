//! Putting one input to the adapters, and judging what comes back.

use anp_reference::{OtherReading, Rulebook};
use anp_vectors::TestSuite;
use anp_vectors::generate::{Repertoire, Request};
use serde_json::Value;

use super::laws::{Breach, Law};
use super::reference::Reference;
use super::steering::Trial;
use super::symptom::{Judge, Symptom};
use super::{disguise, promises};
use crate::adapter::{Adapter, Fault};

pub(super) struct Oracle<'a> {
    pub(super) suite: &'a TestSuite,
    pub(super) reference: Reference,
    /// The one under test, and then any that it is compared with.
    pub(super) adapters: Vec<Adapter<'a>>,
}

impl<'a> Oracle<'a> {
    pub(super) fn new(suite: &'a TestSuite, rules: Rulebook, adapters: Vec<Adapter<'a>>) -> Self {
        Self { suite, reference: Reference::new(rules), adapters }
    }

    /// Another of the same, with processes of its own.
    pub(super) fn sibling(&self) -> Self {
        Self::new(
            self.suite,
            self.reference.rules(),
            self.adapters.iter().map(Adapter::sibling).collect(),
        )
    }

    /// What all its adapters declare.
    pub(super) fn repertoire(&self) -> Repertoire {
        let each = self.adapters.iter().map(|adapter| Repertoire::of(adapter.hello()));
        let shared = each.reduce(|one, other| Repertoire {
            capabilities: &one.capabilities & &other.capabilities,
            suites: &one.suites & &other.suites,
            unbuilt: one.unbuilt.with(other.unbuilt),
        });
        shared.unwrap_or_default()
    }

    pub(super) fn judge(&self, adapter: usize) -> Judge<'_> {
        Judge { suite: self.suite, hello: self.adapters[adapter].hello(), adapter }
    }

    /// A trial's own answer may have skipped the signatures, so it never fails an adapter.
    pub(super) fn put(&mut self, Trial { request, answer, .. }: &Trial) -> Option<Symptom> {
        let replies = self.ask_all(request)?;
        self.examine(request, answer, &replies)?;
        let answer = self.reference.answer(request)?;
        self.examine(request, &answer, &replies)
    }

    /// The same, for a request that the adapters may not have declared.
    pub(super) fn put_if_declared(&mut self, request: &Request) -> Option<Symptom> {
        if !self.repertoire().admits(request) {
            return None;
        }
        let answer = self.reference.answer(request)?;
        let replies = self.ask_all(request)?;
        self.examine(request, &answer, &replies)
    }

    /// An adapter must answer, and agree with the reference's `answer` or else with its peer.
    fn examine(
        &self,
        request: &Request,
        answer: &Value,
        replies: &[Result<Value, Fault>],
    ) -> Option<Symptom> {
        let mut results = Vec::new();
        for (adapter, reply) in replies.iter().enumerate() {
            match reply {
                Ok(result) => results.push(result),
                Err(fault) => return Some(self.judge(adapter).no_result(request, answer, fault)),
            }
        }
        if let [one, other] = &results[..]
            && self.judge(0).agree(request, one, other)
        {
            return None;
        }
        let departure = |(adapter, result)| {
            let mut symptom = self.judge(adapter).compare(request, answer, result)?;
            // The reference keeps most promises, so to break one is to disagree with it.
            let mut breaches = promises::breaches(request, result).into_iter();
            symptom.breach = breaches.find(|it| promises::keeps(it.law, request, answer));
            if let Some(breach) = &symptom.breach {
                symptom.signature = breach.law.citation().0.into();
            }
            Some(symptom)
        };
        results.into_iter().enumerate().filter_map(departure).min_by_key(|it| it.breach.is_none())
    }

    fn ask_all(&mut self, request: &Request) -> Option<Vec<Result<Value, Fault>>> {
        (0..self.adapters.len()).map(|adapter| self.ask(adapter, request)).collect()
    }

    /// `None` if it has no signer for the request.
    fn ask(&mut self, adapter: usize, request: &Request) -> Option<Result<Value, Fault>> {
        if request.method == "sign" {
            let params = self.judge(adapter).params_to_sign(request)?;
            return Some(self.adapters[adapter].call("sign", &params));
        }
        Some(self.adapters[adapter].call(request.method, &request.params))
    }

    /// Whether the adapter's outcome for `plain` is another than for the symptom's request, which by
    /// `law` and by every reading of the text is the same input.
    pub(super) fn breach_between(
        &mut self,
        law: Law,
        plain: &Request,
        symptom: &Symptom,
    ) -> Option<Breach> {
        let outcome = |result: &Value| disguise::outcome(law, result);
        let theirs = self.ask(symptom.adapter, plain)?.ok()?;
        let keeps_it = |mut reading: Reference| {
            let [one, other] =
                [plain, &symptom.request].map(|it| reading.answer(it).as_ref().map(outcome));
            one.is_some() && one == other
        };
        let differs = outcome(&theirs) != outcome(symptom.reply.as_ref().ok()?);
        let evidence = "it gave two outcomes for what is one input".into();
        (differs && self.readings().all(keeps_it)).then_some(Breach { law, evidence })
    }

    /// The reference, and the reference under each other faithful reading of the text.
    pub(super) fn readings(&self) -> impl Iterator<Item = Reference> + use<> {
        let rules = self.reference.rules();
        let others = OtherReading::ALL.iter().map(move |reading| rules.reading(*reading));
        [rules].into_iter().chain(others).map(Reference::new)
    }
}
