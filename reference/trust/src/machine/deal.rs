//! What may be paid under a deal.

use super::Terms;
use crate::{Mandate, Price, Refusal, Rule, Rulebook, UnixTime};

/// What was agreed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Deal<N> {
    /// The hash of the accept that closed it.
    pub id: N,
    /// Who pays.
    pub buyer: N,
    /// Who is paid.
    pub seller: N,
    /// For what.
    pub item: N,
    /// On which terms.
    pub terms: Terms<N>,
}

/// What a signed order says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Charge<N> {
    /// The id of the deal.
    pub agreement: N,
    /// Its signer.
    pub payer: N,
    /// Its addressee.
    pub payee: N,
    /// How much.
    pub price: Price,
    /// From when it is void.
    pub expires: UnixTime,
}

impl<N: Eq> Deal<N> {
    /// Whether `charge` pays for this deal. That none did before is for the ledger to say.
    pub fn check(
        &self,
        charge: &Charge<N>,
        now: UnixTime,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        let names_it = charge.agreement == self.id && charge.payee == self.seller;
        rules.require(Rule::ChargeAgreement, names_it)?;
        rules.require(Rule::ChargeBuyer, charge.payer == self.buyer)?;
        let (agreed, named) = (self.terms.price, charge.price);
        rules.require(Rule::ChargePrice, named == agreed).map_err(|refusal| {
            refusal.because(format!("{agreed} was agreed, and the order is for {named}"))
        })?;
        rules.require(Rule::ChargeUnexpired, now < charge.expires)
    }
}

/// Whether `mandate` lets its holder spend `price` at `now`.
pub fn check_mandate(
    mandate: &Mandate,
    price: Price,
    now: UnixTime,
    rules: &Rulebook,
) -> Result<(), Refusal> {
    let Mandate { cap, expires } = *mandate;
    let compared = |refusal: Refusal| refusal.because(format!("{price} is not within {cap}"));
    rules.require(Rule::MandateCurrency, price.currency == cap.currency).map_err(compared)?;
    rules.require(Rule::MandateUnexpired, now < expires).map_err(|refusal| {
        refusal.because(format!("the mandate expired at Unix time {expires}"))
    })?;
    rules.require(Rule::MandateCap, price.amount <= cap.amount).map_err(compared)
}
