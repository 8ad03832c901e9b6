//! `agent-trust`, answering the methods of the `reputation` and `negotiation` capabilities.

use agent_trust::{
    Assent, Attestation, Fact, Head, KeyId, Limits, Log, Mandate, Message, Negotiation, Observer,
    Order, Receipt, Received, Record, Reference, Refusal, Reply, Report, Response, Rulebook,
    Sources, Url, Weights,
};
use anp_reference::Bytes;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::reference::param;
use crate::rpc::Error;

pub(crate) fn verify_attestation(params: &Value, rules: &Rulebook) -> Result<Value, Error> {
    let token: Bytes = param(params, "token")?;
    Ok(match Attestation::verify_with_rulebook(token.as_ref(), rules) {
        Ok(said) => json!({
            "verdict": "accept",
            "from": said.signer(),
            "about": said.subject(),
            "claim": said.claim(),
        }),
        Err(refusal) => rejection(&refusal),
    })
}

pub(crate) fn verify_log(params: &Value, rules: &Rulebook) -> Result<Value, Error> {
    #[derive(Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum LogKind {
        Attestations,
        Payments,
    }

    fn verdict<R: Record>(log: &Bytes, remembered: Option<Head>, rules: &Rulebook) -> Value {
        match Log::<R>::verify_with_rulebook(log.as_ref(), remembered, rules) {
            Ok(log) => json!({"verdict": "accept", "head": log.head()}),
            Err(refusal) => json!({
                "verdict": "reject",
                "reason": refusal.rule(),
                "detail": refusal.detail(),
                "index": refusal.index(),
            }),
        }
    }

    let (log, remembered) = (param(params, "log")?, param(params, "remembered")?);
    Ok(match param(params, "kind")? {
        LogKind::Attestations => verdict::<Attestation>(&log, remembered, rules),
        LogKind::Payments => verdict::<Receipt>(&log, remembered, rules),
    })
}

pub(crate) fn score(params: &Value, rules: &Rulebook) -> Result<Value, Error> {
    let mut observer = Observer::trusting(param::<Vec<KeyId>>(params, "roots")?);
    observer.weights = param::<Option<Weights>>(params, "weights")?.unwrap_or_default();
    if let Some(payments) = param::<Option<Bytes>>(params, "payments")? {
        let ledger = Log::verify_with_rulebook(payments.as_ref(), None, rules);
        observer.receipts.add_ledger(&ledger.map_err(invalid("payments"))?);
    }
    let tokens: Vec<String> = param(params, "attestations")?;
    let verify = |token: &String| Attestation::verify_with_rulebook(token.as_bytes(), rules).ok();
    let attestations: Vec<_> = tokens.iter().filter_map(verify).collect();

    let scores = observer.score_with_rulebook(&attestations, param(params, "now")?, rules);
    let subjects: Vec<KeyId> = param(params, "subjects")?;
    Ok(json!({"scores": Vec::from_iter(subjects.into_iter().map(|subject| scores.of(subject)))}))
}

pub(crate) fn rank_sources(params: &Value, rules: &Rulebook) -> Result<Value, Error> {
    #[derive(Deserialize)]
    struct Check {
        fact: Fact,
        source: Url,
        references: Vec<Reference>,
    }

    #[derive(Deserialize)]
    struct SearchResult {
        url: Url,
        score: f64,
    }

    let mut sources = Sources::with_rulebook(*rules);
    let findings: Vec<_> = param::<Vec<Check>>(params, "checks")?
        .iter()
        .map(|check| sources.corroborate(&check.fact, &check.source, &check.references))
        .collect();
    for report in param::<Vec<Report>>(params, "reports")? {
        sources.report_source(report);
    }
    let results: Vec<SearchResult> = param(params, "results")?;
    let results = sources.rank(results.into_iter().map(|result| (result.url, result.score)));
    Ok(json!({"findings": findings, "results": results}))
}

pub(crate) fn negotiate(params: &Value, rules: &Rulebook) -> Result<Value, Error> {
    let (mut negotiation, now) = (fresh_negotiation(params, rules)?, param(params, "now")?);
    let receive = |received: &Received| {
        let message = Message::verify_with_rulebook(received.token.as_bytes(), rules);
        taken(message.and_then(|message| negotiation.receive(message, received.at)))
    };
    let messages = param::<Vec<Received>>(params, "messages")?.iter().map(receive).collect();

    let agreement = negotiation.agreement();
    let mut result = Map::from_iter([
        ("messages".into(), messages),
        ("status".into(), json!(negotiation.status(now))),
        ("agreement".into(), json!(agreement)),
    ]);
    if let Some((agreement, mandate)) = agreement.as_ref().zip(param(params, "mandate")?) {
        result.insert("mandate".into(), taken(agreement.check_against_mandate(&mandate, now)));
    }
    if let Some((agreement, order)) = agreement.zip(param::<Option<String>>(params, "order")?) {
        let order = Order::verify_with_rulebook(order.as_bytes(), rules);
        let checked = order.and_then(|order| agreement.check_order(&order, now));
        result.insert("order".into(), taken(checked));
    }
    Ok(result.into())
}

pub(crate) fn respond(params: &Value, rules: &Rulebook) -> Result<Value, Error> {
    let transcript: Vec<Received> = param(params, "messages")?;
    let negotiation =
        fresh_negotiation(params, rules)?.replay(&transcript).map_err(invalid("messages"))?;
    let (limits, now): (Limits, _) = (param(params, "limits")?, param(params, "now")?);
    let limits = match param::<Option<Mandate>>(params, "mandate")? {
        Some(mandate) => limits.within_with_rulebook(&mandate, now, rules),
        None => Ok(limits),
    };
    let bare = |name: &str| json!({"verdict": "accept", "move": name});
    Ok(match limits.and_then(|limits| limits.respond(&negotiation, now)) {
        Ok(Some(Response::Offer(terms))) => {
            json!({"verdict": "accept", "move": "offer", "terms": terms})
        }
        Ok(Some(Response::Send(Reply::Counter(terms)))) => {
            json!({"verdict": "accept", "move": "counter", "terms": terms})
        }
        Ok(Some(Response::Send(Reply::Accept))) => bare("accept"),
        Ok(Some(Response::Send(Reply::Reject))) => bare("reject"),
        Ok(Some(Response::Ask(price))) => {
            json!({"verdict": "accept", "move": "ask", "price": price})
        }
        Ok(None) => bare("none"),
        Err(refusal) => rejection(&refusal),
    })
}

fn fresh_negotiation(params: &Value, rules: &Rulebook) -> Result<Negotiation, Error> {
    let assent: Option<Assent> = param(params, "assent")?;
    Ok(Negotiation::with_rulebook(assent.unwrap_or_default(), *rules))
}

fn taken(outcome: Result<(), Refusal>) -> Value {
    match outcome {
        Ok(()) => json!({"accepted": true}),
        Err(refusal) => {
            json!({"accepted": false, "reason": refusal.rule(), "detail": refusal.detail()})
        }
    }
}

fn rejection(refusal: &Refusal) -> Value {
    json!({"verdict": "reject", "reason": refusal.rule(), "detail": refusal.detail()})
}

fn invalid(name: &str) -> impl Fn(Refusal) -> Error {
    move |refusal| Error::new(Error::INVALID_PARAMS, format!("params.{name}: {refusal}"))
}
