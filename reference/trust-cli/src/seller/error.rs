//! Why a seller refuses a request, and how HTTP says so.

use agent_trust::{KeyId, Refusal, Rule};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use super::{StoreError, routes};
use crate::protocol::{Failure, MAX_BODY_BYTES};

/// A request that changed nothing. A site's own handler can return it as its response.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SellerError {
    /// It breaks a rule of the draft.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// Its body is not the JSON that the endpoint takes.
    #[error("the body is malformed: {0}")]
    Malformed(String),
    /// Its body is too long.
    #[error("the body is over the limit of {MAX_BODY_BYTES} bytes")]
    TooLarge,
    /// Its body stopped arriving.
    #[error("the body did not arrive in time")]
    TooSlow,
    /// Its message is for another key than this one.
    #[error("the message is not addressed to this seller, {0}")]
    Misaddressed(KeyId),
    /// It names a negotiation that was never opened.
    #[error("no negotiation has this id")]
    UnknownNegotiation,
    /// Its order names no agreement that stands.
    #[error("no such agreement was made here, or a newer one has replaced it")]
    NoAgreement,
    /// The site's limits for the item are unusable.
    #[error("the limits for the item are wrong: {0}")]
    Limits(String),
    /// The database failed.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The site's code panicked, or its runtime is shutting down.
    #[error("the request was cut off")]
    Interrupted,
}

impl SellerError {
    fn status(&self) -> (StatusCode, &'static str) {
        let conflict = (StatusCode::CONFLICT, "conflict");
        let too_large = (StatusCode::PAYLOAD_TOO_LARGE, "too_large");
        let invalid = (StatusCode::BAD_REQUEST, "invalid");
        match self {
            Self::Refused(refusal) => match refusal.rule() {
                Rule::TokenSize => too_large,
                Rule::TokenSignature => (StatusCode::UNAUTHORIZED, "signature"),
                Rule::MessageClosed
                | Rule::MessageTurn
                | Rule::MessagePrev
                | Rule::ChargeAgreement
                | Rule::ChargeBuyer
                | Rule::ChargePrice => conflict,
                Rule::MessageUnexpired | Rule::MessageAnswersInTime | Rule::ChargeUnexpired => {
                    (StatusCode::GONE, "expired")
                }
                _ => invalid,
            },
            Self::Malformed(_) => (StatusCode::BAD_REQUEST, "malformed"),
            Self::TooLarge => too_large,
            Self::TooSlow => (StatusCode::REQUEST_TIMEOUT, "timeout"),
            Self::Misaddressed(_) => invalid,
            Self::UnknownNegotiation => (StatusCode::NOT_FOUND, "not_found"),
            Self::NoAgreement => conflict,
            Self::Limits(_) | Self::Store(_) | Self::Interrupted => {
                (StatusCode::INTERNAL_SERVER_ERROR, "internal")
            }
        }
    }
}

/// A fault of the site's own goes to standard error, and the buyer learns only that there was one.
impl IntoResponse for SellerError {
    fn into_response(self) -> Response {
        let (status, error) = self.status();
        let mut reason = self.to_string();
        if status.is_server_error() {
            eprintln!("agent-trust: {}", reason.escape_debug());
            reason = "the seller could not serve this request".into();
        }
        (status, routes::json(&Failure { error: error.into(), reason })).into_response()
    }
}
