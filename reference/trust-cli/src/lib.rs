//! Negotiation over HTTP: a [`Seller`] that mounts in a site's own axum app, and a buyer's [`Client`].
//!
//! ```no_run
//! use agent_trust::{Item, Limits, Role, SigningKey};
//! use agent_trust_cli::Seller;
//!
//! # async fn site(key: SigningKey) -> Result<(), Box<dyn std::error::Error>> {
//! let limits = Limits::new(Role::Seller, 6000, 4500, "USD".parse()?);
//! let limits_for = move |item: &Item| (item.action == "checkout").then(|| limits.clone());
//! let seller = Seller::open("shop.db".as_ref(), key, limits_for)?;
//!
//! let app = axum::Router::new()
//!     .route("/", axum::routing::get(async || "Welcome"))
//!     .merge(seller.router());
//! axum::serve(tokio::net::TcpListener::bind("127.0.0.1:8402").await?, app).await?;
//! # Ok(())
//! # }
//! ```

mod buyer;
mod client;
mod protocol;
mod seller;

use std::time::SystemTime;

use agent_trust::UnixTime;
pub use buyer::{Buyer, Outcome, Person};
pub use client::{BuyerError, Client};
pub use seller::{Charge, Seller, SellerError, StoreError, back_up, export_ledger};

/// The time by the system's clock.
#[doc(hidden)]
pub fn now() -> UnixTime {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_secs())
}
