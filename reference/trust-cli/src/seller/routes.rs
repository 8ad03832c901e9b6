//! The seller's endpoints.

use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequest, Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use serde::{Serialize, de::DeserializeOwned};

use super::{Charge, Seller, SellerError};
use crate::protocol::{
    self, CHARGE_PATH, ChargeReply, ChargeRequest, Endpoints, FORMAT, Greeting, MANIFEST_PATH,
    MAX_BODY_BYTES, Manifest, NEGOTIATE_PATH,
};

const BODY_TIMEOUT: Duration = Duration::from_secs(10);

impl Seller {
    /// The action manifest, the negotiation endpoint and the charge action, to merge at a site's root.
    pub fn router<S>(&self) -> Router<S> {
        Router::new()
            .route(MANIFEST_PATH, get(manifest))
            .route(CHARGE_PATH, post(charge))
            .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
            .merge(self.negotiation_router())
            .with_state(self.clone())
    }

    /// The negotiation endpoint alone, for a site that serves its own manifest, and whose own action
    /// calls [`charge`](Self::charge).
    pub fn negotiation_router<S>(&self) -> Router<S> {
        Router::new()
            .route(NEGOTIATE_PATH, get(greet).post(negotiate))
            .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
            .with_state(self.clone())
    }
}

async fn manifest() -> Response {
    let endpoints =
        Endpoints { negotiate: Some(NEGOTIATE_PATH.into()), charge: Some(CHARGE_PATH.into()) };
    json(&Manifest { format: FORMAT, endpoints })
}

async fn greet(State(seller): State<Seller>) -> Response {
    json(&Greeting { key: seller.key() })
}

async fn negotiate(
    State(seller): State<Seller>,
    request: Request,
) -> Result<Response, SellerError> {
    let turn = body(request).await?;
    Ok(json(&blocking(move || seller.take_turn(turn)).await?))
}

async fn charge(State(seller): State<Seller>, request: Request) -> Result<Response, SellerError> {
    let ChargeRequest { token } = body(request).await?;
    let Charge { agreement, entry, .. } = blocking(move || seller.charge(&token)).await?;
    Ok(json(&ChargeReply { agreement: agreement.id(), entry }))
}

async fn body<T: DeserializeOwned>(request: Request) -> Result<T, SellerError> {
    match tokio::time::timeout(BODY_TIMEOUT, Bytes::from_request(request, &())).await {
        Ok(Ok(bytes)) => protocol::read(&bytes).map_err(SellerError::Malformed),
        Ok(Err(cut)) if cut.status() == StatusCode::PAYLOAD_TOO_LARGE => Err(SellerError::TooLarge),
        Ok(Err(broken)) => Err(SellerError::Malformed(broken.body_text())),
        Err(_) => Err(SellerError::TooSlow),
    }
}

async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, SellerError> + Send + 'static,
) -> Result<T, SellerError> {
    tokio::task::spawn_blocking(work).await.unwrap_or(Err(SellerError::Interrupted))
}

pub(super) fn json(body: &impl Serialize) -> Response {
    let headers =
        [(header::CONTENT_TYPE, "application/json"), (header::X_CONTENT_TYPE_OPTIONS, "nosniff")];
    (headers, format!("{}\n", serde_json::json!(body))).into_response()
}
