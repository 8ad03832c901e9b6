//! Status lists, and revocation that is never retroactive (§5.3, §8.6).

use std::io::Read;

use anp_reference::Rule::*;
use anp_reference::State::*;
use anp_reference::credentials::MAX_STATUS_LIST_BYTES;
use anp_reference::credentials::StatusPurpose::{Revocation, Suspension};
use anp_reference::{HashAlgorithm, ObjectType};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde_json::{Value, json};

use super::mandates::{authorizes, mandate, noted_purchase, purchase};
use crate::author::cast::{BUYERS_AGENT, NOTARY, OUTSIDER};
use crate::author::story::{SECOND, STATUS_LIST, Side, Story, Teller, hours, start};
use crate::author::{BUYER, SELLER, Terms};

const SMALLEST: usize = 16 << 10;

pub(super) fn state(tell: &mut Teller<'_>) {
    over_time(tell);
    on_the_ledger(tell);
    lists(tell);
    attestations(tell);
}

fn over_time(tell: &mut Teller<'_>) {
    let published = start() + hours(5);
    tell.brackets(
        StatusRevoked,
        "by-list",
        "An Object anchored after the revocation is published is not authorized.",
        Side::Until,
        |s, near| {
            s.grant(&mandate());
            s.list(BUYER, Revocation, published, &[1]);
            s.at(near(published)).offer(BUYERS_AGENT, purchase("500"));
            s.is_at_issue();
        },
    );
    tell.shows(
        StatusAtAnchorTime,
        "no-repudiation",
        "A Principal cannot undo an agreement by revoking afterwards.",
        |s| {
            s.grant(&mandate());
            s.list(BUYER, Revocation, published, &[1]);
            s.memorandum([BUYERS_AGENT, SELLER], noted_purchase("500"));
            s.after(hours(9)).rescind([BUYERS_AGENT, SELLER], Some(0));
            s.is_ignored();
            s.ends_in(Accepted);
            s.ends_with("binding", true);
        },
    );
    tell.shows(
        StatusAtAnchorTime,
        "attestation-stands",
        "What an Agent attested before its revocation stands.",
        |s| {
            s.grant(&mandate());
            s.list(BUYER, Revocation, published, &[1]);
            s.attest(BUYERS_AGENT, json!({}));
            s.after(hours(9)).ends_in(Anchored);
        },
    );
    authorizes(
        tell,
        &[StatusSuspended],
        "until-lifted",
        "A mandate is of no use while suspended, and of use again afterwards.",
        |s| {
            s.grant(&mandate());
            s.list(BUYER, Suspension, start(), &[1]);
            s.list(BUYER, Suspension, published, &[]);
            s.after(hours(s.pick(6, 4)));
        },
    );
    tell.contrasts(
        StatusRevocationFinal,
        "rolled-back",
        "Clearing the bit does not bring a revoked mandate back.",
        |s| {
            s.grant(&mandate());
            s.list(BUYER, Revocation, start(), &[s.pick(2, 1)]);
            s.list(BUYER, Revocation, published, &[]);
            s.after(hours(6)).offer(BUYERS_AGENT, purchase("500"));
            s.is_at_issue();
        },
    )
    .and(StatusRevoked);
}

fn on_the_ledger(tell: &mut Teller<'_>) {
    let revoke = |s: &mut Story, by, token: &str| {
        let offer = s.offer(BUYERS_AGENT, purchase("500"));
        s.act(
            ObjectType::Revoke,
            by,
            Some(offer),
            json!({"revokes": HashAlgorithm::Sha3_384.digest(token)}),
        );
        offer
    };
    tell.contrasts(
        StatusRevoked,
        "by-anchor",
        "An anchored revoke bars what follows it, and not what came before.",
        |s| {
            let token = s.grant(&mandate());
            let offer = if s.is_faulty() {
                revoke(s, BUYER, &token)
            } else {
                s.offer(BUYERS_AGENT, purchase("500"))
            };
            s.accept(BUYERS_AGENT, offer);
            s.is_at_issue();
        },
    );
    tell.contrasts(
        RevokeByIssuer,
        "mandate",
        "Only its issuer revokes a mandate on the ledger.",
        |s| {
            let token = s.grant(&mandate());
            revoke(s, s.pick(BUYER, SELLER), &token);
            s.is_at_issue();
        },
    );
    tell.contrasts(
        MandateIssuer,
        "revoked",
        "A mandate that its Principal did not issue is none, and cannot be revoked.",
        |s| {
            let issuer = s.pick(BUYER, SELLER);
            let token =
                s.issue(issuer, mandate().credential().with("issuer", json!(issuer)).claims());
            revoke(s, issuer, &token);
            s.is_at_issue();
        },
    )
    .by_convention();
    tell.contrasts(
        CredentialShape,
        "revoked",
        "A credential that is no well-formed mandate cannot be revoked as one.",
        |s| {
            let mut claims = mandate().credential().claims().clone();
            if s.is_faulty() {
                claims["credentialSubject"]["scope"] = json!("everything");
            }
            let token = s.issue(BUYER, &claims);
            let offer = s.offer(BUYER, Terms::between(&[BUYER, SELLER]).inspected());
            s.act(
                ObjectType::Revoke,
                BUYER,
                Some(offer),
                json!({"revokes": HashAlgorithm::Sha3_384.digest(token)}),
            );
            s.is_at_issue();
        },
    )
    .by_convention();
}

fn packed(bytes: &[u8]) -> String {
    let mut gzip = Vec::new();
    flate2::read::GzEncoder::new(bytes, flate2::Compression::best())
        .read_to_end(&mut gzip)
        .expect("packing in memory");
    BASE64_URL_SAFE_NO_PAD.encode(gzip)
}

/// A list of this size that starts with the byte `first`.
fn bitstring(size: usize, first: u8) -> String {
    format!("u{}", packed(&[vec![first], vec![0; size - 1]].concat()))
}

/// Grants the mandate at `index`, with one list only, which `edit` may change.
fn under_list(s: &mut Story, index: usize, encoded: String, edit: impl FnOnce(&mut Value)) {
    let mandate = mandate().set("/status_list", format!("{STATUS_LIST}buyer#{index}"));
    s.acts_under(&mandate);
    s.issue(BUYER, mandate.credential().claims());
    let mut list = Story::list_claims(BUYER, Revocation, start(), &[]);
    list["credentialSubject"]["encodedList"] = json!(encoded);
    edit(&mut list);
    s.issue(if list["issuer"] == json!(OUTSIDER) { OUTSIDER } else { BUYER }, &list);
}

fn lists(tell: &mut Teller<'_>) {
    let clear = || bitstring(SMALLEST, 0);
    authorizes(
        tell,
        &[StatusRevoked, StatusBitOrder],
        "bit-order",
        "In a first byte of 0x40, index 1 is set and index 6 is not.",
        |s| {
            under_list(s, s.pick(6, 1), bitstring(SMALLEST, 0x40), |_| {});
        },
    );
    tell.contrasts(StatusRevoked, "list-2021", "A StatusList2021 revokes too.", |s| {
        under_list(s, s.pick(6, 1), bitstring(SMALLEST, 0x40).split_off(1), |list| {
            (list["type"][1], list["credentialSubject"]["type"]) =
                (json!("StatusList2021Credential"), json!("StatusList2021"));
            list["@context"] = json!([
                "https://www.w3.org/2018/credentials/v1",
                "https://w3id.org/vc/status-list/2021/v1"
            ]);
            list["issuanceDate"] =
                list.as_object_mut().and_then(|list| list.remove("validFrom")).expect("a date");
        });
        s.offer(BUYERS_AGENT, purchase("500"));
        s.is_at_issue();
    })
    .by_convention();
    authorizes(
        tell,
        &[StatusKnown],
        "no-list",
        "With no status list, a mandate is not taken to be unrevoked.",
        |s| {
            let id = format!("{STATUS_LIST}{}", s.pick("buyer", "another"));
            under_list(s, 1, clear(), |list| list["id"] = json!(id));
        },
    );
    authorizes(
        tell,
        &[StatusKnown],
        "list-expired",
        "A list that has expired proves nothing.",
        |s| {
            under_list(s, 1, clear(), |list| list["validUntil"] = json!(start() + hours(5)));
            s.after(hours(s.pick(4, 6)));
        },
    );
    tell.contrasts(
        StatusKnown,
        "list-expired-on-the-edge",
        "A list proves nothing from the very second at which it expires.",
        |s| {
            let expiry = start() + hours(5);
            under_list(s, 1, clear(), |list| list["validUntil"] = json!(expiry));
            s.at(s.pick(expiry - SECOND, expiry)).offer(BUYERS_AGENT, purchase("500"));
            s.is_at_issue();
        },
    )
    .by_convention();
    authorizes(
        tell,
        &[StatusKnown, StatusListIssuer],
        "strangers-list",
        "A stranger's list clears nobody.",
        |s| {
            let issuer = s.pick(BUYER, OUTSIDER);
            under_list(s, 1, clear(), |list| list["issuer"] = json!(issuer));
        },
    );
    tell.shows(StatusListIssuer, "revokes-nobody", "A stranger's list revokes nobody.", |s| {
        s.grant(&mandate());
        let mut list = Story::list_claims(BUYER, Revocation, start(), &[1]);
        s.issue(OUTSIDER, &list);
        list["issuer"] = json!(OUTSIDER);
        s.issue(OUTSIDER, &list);
        s.offer(BUYERS_AGENT, purchase("500"));
    });
    authorizes(
        tell,
        &[StatusListShape],
        "index-out-of-range",
        "An index past the end is not read as clear.",
        |s| {
            under_list(s, SMALLEST * 8 - s.pick(1, 0), clear(), |_| {});
        },
    );
    for (name, summary, encoded) in [
        (
            "no-prefix",
            "A list without its multibase prefix is not read as clear.",
            clear().split_off(1),
        ),
        ("not-gzip", "A list that does not unpack is not read as clear.", "uAAAAAAAA".into()),
        ("too-small", "A list has at least 131,072 bits.", bitstring(SMALLEST - 1, 0)),
    ] {
        authorizes(tell, &[StatusListShape], name, summary, |s| {
            under_list(s, 1, s.pick(clear(), encoded.clone()), |_| {})
        });
    }
    tell.contrasts(
        LimitStatusList,
        "one-byte-over",
        "A list that unpacks to 16 MiB is read, and a larger one is not.",
        |s| {
            under_list(s, 1, bitstring(MAX_STATUS_LIST_BYTES + s.pick(0, 1), 0), |_| {});
            s.offer(BUYERS_AGENT, purchase("500"));
            s.is_at_issue();
        },
    );
}

fn attestations(tell: &mut Teller<'_>) {
    for (rule, purpose) in [(StatusRevoked, Revocation), (StatusSuspended, Suspension)] {
        tell.contrasts(rule, "attestation", &format!("A notary's {purpose} list holds from its date, and the attestation's anchor stays counted."), |s| {
            s.clear_list(NOTARY);
            s.list(NOTARY, purpose, start() + hours(5), &[7]);
            s.attest(NOTARY, json!({"status_list": format!("{STATUS_LIST}notary#7")}));
            s.after(hours(s.pick(4, 6)));
            s.ends_in(if s.is_faulty() && purpose == Revocation { Revoked } else { Anchored });
            s.ends_with("suspended", s.is_faulty() && purpose == Suspension);
        });
    }
}
