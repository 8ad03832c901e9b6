//! An adapter behind HTTP: each request is a POST, and its response the body of the answer.

use std::sync::Arc;
use std::time::Duration;

use anp_harness::{MAX_MESSAGE_BYTES, rpc};
use anyhow::Context;
use serde_json::Value;
use ureq::http::{HeaderName, HeaderValue, Uri};
use ureq::tls::TlsConfig;
use ureq::{Agent, Error};

use super::{Fault, FaultKind};
use crate::terminal::clipped;

/// What stands for a header's value wherever the server repeats it.
const HIDDEN: &str = "[header]";
/// The members of a result in which an adapter speaks freely.
const FREE_TEXT: [&str; 3] = ["reason", "detail", "unsupported"];

/// Where to post, and with which headers.
#[derive(Clone)]
pub(super) struct Address {
    url: Uri,
    headers: Vec<(HeaderName, HeaderValue)>,
}

impl Address {
    /// An error names a header by its position, since its text may be a secret.
    pub(super) fn new(url: &Uri, headers: &[String]) -> anyhow::Result<Self> {
        let read = |header: &String| {
            let (name, value) = header.split_once(':')?;
            Some((name.trim().parse().ok()?, value.trim().parse().ok()?))
        };
        let headers = headers.iter().zip(1..).map(|(header, number)| {
            read(header).with_context(|| format!("--header number {number} is not NAME: VALUE"))
        });
        Ok(Self { url: url.clone(), headers: headers.collect::<Result<_, _>>()? })
    }

    /// `text` without any header's value, whole or after its scheme, as in `Bearer TOKEN`.
    fn hidden_in(&self, mut text: String) -> String {
        for (_, value) in &self.headers {
            let value = String::from_utf8_lossy(value.as_bytes());
            for secret in
                [&*value].into_iter().chain(value.rsplit(' ').next()).filter(|it| !it.is_empty())
            {
                text = text.replace(secret, HIDDEN);
            }
        }
        text
    }

    fn hide_in(&self, json: &mut Value) {
        match json {
            Value::Array(items) => items.iter_mut().for_each(|item| self.hide_in(item)),
            Value::Object(members) => {
                for (name, member) in members {
                    match member {
                        Value::String(text) if FREE_TEXT.contains(&name.as_str()) => {
                            *text = self.hidden_in(std::mem::take(text))
                        }
                        _ => self.hide_in(member),
                    }
                }
            }
            _ => {}
        }
    }
}

pub(super) struct Endpoint {
    agent: Agent,
    address: Address,
    last_id: u64,
}

impl Endpoint {
    pub(super) fn new(address: &Address, timeout: Duration) -> Self {
        #[expect(deprecated, reason = "its successor takes minutes to build")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        // A verdict must be about the endpoint that was named, so no redirect is followed.
        let config = Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build())
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_global(Some(timeout));
        Self { agent: config.build().into(), address: address.clone(), last_id: 0 }
    }

    pub(super) fn call(&mut self, method: &str, params: &Value) -> Result<Value, Fault> {
        self.last_id += 1;
        let Address { url, headers } = &self.address;
        let mut request = self.agent.post(url).content_type("application/json");
        for (name, value) in headers {
            request = request.header(name, value);
        }
        let mut response =
            request.send(rpc::request(self.last_id, method, params)).map_err(failure)?;
        let limit = MAX_MESSAGE_BYTES as u64 + 1;
        let body = response.body_mut().with_config().limit(limit).read_to_vec().map_err(failure)?;
        match rpc::read_response(&body, self.last_id) {
            Ok(mut result) if response.status().is_success() => {
                if !headers.is_empty() {
                    self.address.hide_in(&mut result);
                }
                Ok(result)
            }
            Err(mut error @ (rpc::BadResponse::Error(_) | rpc::BadResponse::WrongId { .. })) => {
                if let rpc::BadResponse::Error(error) = &mut error {
                    error.message = self.address.hidden_in(std::mem::take(&mut error.message));
                }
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
                let start =
                    clipped(self.address.hidden_in(String::from_utf8_lossy(&body).into()), 100);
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
