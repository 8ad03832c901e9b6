//! Cases that only a Thread can show, up to where money moves.

mod anchors;
mod criteria;
mod delegation;
mod escalation;
mod linkage;
mod mandates;
mod negotiation;
mod notarization;
mod status;
mod terms;
mod tokens;

use super::{BUYER, Cases, SELLER, Terms};

pub(super) fn state(cases: &mut Cases) {
    let tell = &mut cases.on_the_ledger();
    anchors::state(tell);
    linkage::state(tell);
    negotiation::state(tell);
    terms::state(tell);
    notarization::state(tell);
    criteria::state(tell);
    mandates::state(tell);
    escalation::state(tell);
    delegation::state(tell);
    status::state(tell);
    tokens::state(tell);
}

/// A sale of 500 EUR between buyer and seller. It has no escrow, but it is no mere memorandum.
fn sale() -> Terms {
    noted_sale().inspected()
}

fn noted_sale() -> Terms {
    Terms::between(&[BUYER, SELLER]).price("500")
}
