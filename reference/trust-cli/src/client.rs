//! A buyer's line to one seller. It takes nothing that the seller says on trust.

use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use agent_trust::{Agreement, Entry, KeyId, Message, Order, Receipt, Refusal, SigningKey};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use ureq::http::Uri;
use ureq::tls::TlsConfig;

use crate::now;
use crate::protocol::{
    self, ChargeReply, ChargeRequest, FORMAT, Failure, Greeting, LIFETIME, MANIFEST_PATH,
    MAX_BODY_BYTES, Manifest, Turn, TurnReply,
};

const TIMEOUT: Duration = Duration::from_secs(15);

/// The seller answers a repeated request as it did the first, so one whose reply is lost is resent.
const PAUSES: [Duration; 2] = [Duration::from_millis(200), Duration::from_secs(1)];

/// A site that negotiates. It follows no redirect, and no endpoint off the site.
#[derive(Debug)]
pub struct Client {
    http: Http,
    negotiate: String,
    charge: Option<String>,
    seller: KeyId,
}

/// Why a buyer could not go on. Its text quotes the seller, briefly: escape it before showing it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuyerError {
    /// The site was not named by its scheme and host alone.
    #[error("{0:?} is not a site: expected the likes of https://shop.example, with no path")]
    NotASite(String),
    /// No reply came.
    #[error("no answer from {url}: {cause}")]
    #[non_exhaustive]
    Unreachable {
        /// What was asked for.
        url: String,
        /// What happened.
        cause: String,
    },
    /// The seller refused.
    #[error("the seller answered {status} {error:.64}: {reason:.300}")]
    #[non_exhaustive]
    Declined {
        /// The HTTP status.
        status: u16,
        /// The seller's code, such as `conflict`.
        error: String,
        /// Its words.
        reason: String,
    },
    /// The reply is not what the protocol has the seller send.
    #[error("the seller's reply is not valid: {0:.300}")]
    BadReply(String),
    /// The buyer's own limits or message break a rule.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The [`Person`](crate::Person) could not be asked, or could not keep the record.
    #[error(transparent)]
    Person(io::Error),
    /// The system gave no random bytes for an offer's id.
    #[error("no random bytes: {0}")]
    #[non_exhaustive]
    NoRandomness(String),
}

impl Client {
    /// Reads the manifest and the key of `site`, such as `https://shop.example`.
    pub fn connect(site: &str) -> Result<Self, BuyerError> {
        let http = Http::new(Self::origin(site)?);
        let Manifest { format, endpoints } = http.request(MANIFEST_PATH, None)?;
        if format != FORMAT {
            return Err(bad_reply(format!("its manifest is in format {format}, not {FORMAT}")));
        }
        let negotiate = endpoints.negotiate.ok_or_else(|| bad_reply("it does not negotiate"))?;
        let Greeting { key } = http.request(&negotiate, None)?;
        Ok(Self { http, negotiate, charge: endpoints.charge, seller: key })
    }

    /// The one spelling of `site`: its scheme, host and any port, in lower case.
    pub fn origin(site: &str) -> Result<String, BuyerError> {
        let uri = site.parse::<Uri>().ok().filter(|uri| uri.path() == "/" && uri.query().is_none());
        match uri.as_ref().and_then(|uri| uri.scheme_str().zip(uri.authority())) {
            Some((scheme @ ("http" | "https"), host)) if !host.as_str().contains('@') => {
                Ok(format!("{scheme}://{host}").to_ascii_lowercase())
            }
            _ => Err(BuyerError::NotASite(site.into())),
        }
    }

    /// The key that the site gave as its own.
    pub fn seller(&self) -> KeyId {
        self.seller
    }

    /// Has `agreement` charged, and gives the receipt and its entry in the seller's ledger. Paying
    /// again charges nothing, and gives the same.
    pub fn pay(
        &self,
        key: &SigningKey,
        agreement: &Agreement,
    ) -> Result<(Receipt, Entry), BuyerError> {
        let path = self.charge.as_deref().ok_or_else(|| bad_reply("it lists no charge action"))?;
        let order = Order::sign(key, agreement, agreement.terms().price, now() + LIFETIME)?;
        let request = json!(ChargeRequest { token: order.token().into() });
        let ChargeReply { entry, .. } = self.http.request(path, Some(&request))?;

        let receipt = Receipt::verify(&entry.token).map_err(bad_reply)?;
        agreement.check_order(receipt.order(), receipt.at()).map_err(bad_reply)?;
        match entry.is_intact() {
            true => Ok((receipt, entry)),
            false => Err(bad_reply("its ledger entry has the wrong hash")),
        }
    }

    /// Gives `None` if the message was cancelled before a reply came.
    pub(crate) fn send(
        &self,
        message: &Message,
        id: Option<String>,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<TurnReply>, BuyerError> {
        let turn = json!(Turn { token: message.token().into(), negotiation_id: id });
        match self.http.request_unless(is_cancelled, &self.negotiate, Some(&turn)) {
            Err(BuyerError::Unreachable { .. }) if is_cancelled() => Ok(None),
            reply => reply.map(Some),
        }
    }
}

pub(crate) fn bad_reply(cause: impl ToString) -> BuyerError {
    BuyerError::BadReply(cause.to_string())
}

#[derive(Debug)]
struct Http {
    agent: ureq::Agent,
    origin: String,
}

impl Http {
    fn new(origin: String) -> Self {
        #[expect(
            deprecated,
            reason = "its successor takes minutes to build, and Ed25519 is not post-quantum either"
        )]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let config = ureq::Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build())
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_global(Some(TIMEOUT));
        Self { agent: config.build().into(), origin }
    }

    /// A POST of `body`, or without one a GET.
    fn request<T: DeserializeOwned>(
        &self,
        path: &str,
        body: Option<&Value>,
    ) -> Result<T, BuyerError> {
        self.request_unless(&|| false, path, body)
    }

    fn request_unless<T: DeserializeOwned>(
        &self,
        is_cancelled: &dyn Fn() -> bool,
        path: &str,
        body: Option<&Value>,
    ) -> Result<T, BuyerError> {
        if !path.starts_with('/') {
            return Err(bad_reply(format!("the endpoint {path:?} is not a path on its own site")));
        }
        let url = format!("{}{path}", self.origin);
        let mut pauses = PAUSES.into_iter();
        let (status, reply) = loop {
            if is_cancelled() {
                return Err(BuyerError::Unreachable { url, cause: "it was cancelled".into() });
            }
            match (self.attempt(&url, body), pauses.next()) {
                (Ok(answer), _) => break answer,
                (Err(ureq::Error::BodyExceedsLimit(limit)), _) => {
                    return Err(bad_reply(format!("it is over the limit of {limit} bytes")));
                }
                (Err(_), Some(pause)) => thread::sleep(pause),
                (Err(cause), None) => {
                    return Err(BuyerError::Unreachable { url, cause: cause.to_string() });
                }
            }
        };
        if status == 200 {
            return protocol::read(&reply).map_err(|cause| bad_reply(format!("{url}: {cause}")));
        }
        Err(match protocol::read(&reply) {
            Ok(Failure { error, reason }) => BuyerError::Declined { status, error, reason },
            Err(_) => bad_reply(format!("{url} has HTTP status {status}")),
        })
    }

    fn attempt(&self, url: &str, body: Option<&Value>) -> Result<(u16, Vec<u8>), ureq::Error> {
        let mut response = match body {
            Some(body) => {
                self.agent.post(url).content_type("application/json").send(body.to_string())
            }
            None => self.agent.get(url).call(),
        }?;
        let reply = response.body_mut().with_config().limit(MAX_BODY_BYTES as u64).read_to_vec()?;
        Ok((response.status().as_u16(), reply))
    }
}
