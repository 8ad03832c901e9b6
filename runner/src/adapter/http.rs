//! An adapter behind HTTP: each request is a POST, and its response the body of the answer.

use std::sync::Arc;
use std::time::Duration;

use anp_harness::{MAX_MESSAGE_BYTES, rpc};
use serde_json::Value;
use ureq::http::Uri;
use ureq::tls::TlsConfig;
use ureq::{Agent, Error};

use super::{Fault, FaultKind};

pub(super) struct Endpoint {
    agent: Agent,
    url: Uri,
    last_id: u64,
}

impl Endpoint {
    pub(super) fn new(url: &Uri, timeout: Duration) -> Self {
        #[expect(deprecated, reason = "its successor takes minutes to build")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        // A verdict must be about the endpoint that was named, so no redirect is followed.
        let config = Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build())
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_global(Some(timeout));
        Self { agent: config.build().into(), url: url.clone(), last_id: 0 }
    }

    pub(super) fn call(&mut self, method: &str, params: &Value) -> Result<Value, Fault> {
        self.last_id += 1;
        let request = self.agent.post(&self.url).content_type("application/json");
        let mut response =
            request.send(rpc::request(self.last_id, method, params)).map_err(failure)?;
        let limit = MAX_MESSAGE_BYTES as u64 + 1;
        let body = response.body_mut().with_config().limit(limit).read_to_vec().map_err(failure)?;
        match rpc::read_response(&body, self.last_id) {
            Ok(result) if response.status().is_success() => Ok(result),
            Err(error @ (rpc::BadResponse::Error(_) | rpc::BadResponse::WrongId { .. })) => {
                Err(Fault::of_response(&error, &body))
            }
            outcome => {
                let content = match outcome {
                    Ok(_) => "a result".into(),
                    Err(rpc::BadResponse::NotAResponse(why)) => {
                        format!("a body that is not a JSON-RPC response ({why})")
                    }
                    Err(_) => "a body that is not a JSON-RPC response".into(),
                };
                let start = String::from_utf8_lossy(body.get(..100).unwrap_or(&body));
                let what =
                    format!("it answered HTTP {} with {content}: {start}", response.status());
                Err(Fault::new(
                    FaultKind::Garbled,
                    what,
                    "Answer each POST with 200 and one JSON-RPC response. Check the URL's path.",
                ))
            }
        }
    }
}

fn failure(error: Error) -> Fault {
    match error {
        Error::Timeout(_) => Fault::new(
            FaultKind::TimedOut,
            "it gave no answer in time",
            "It hangs, or needs a longer --timeout.",
        ),
        Error::BodyExceedsLimit(_) => {
            Fault::new(FaultKind::Garbled, "it sent a body longer than 64 MiB", "")
        }
        _ => Fault::new(
            FaultKind::Crashed,
            format!("it cannot be reached, or broke off: {error}"),
            "Check that it is listening at that URL.",
        ),
    }
}
