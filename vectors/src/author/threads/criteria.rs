//! Whether an attestation satisfies an acceptance criterion (§5.4, §7.3, §8).

use anp_reference::Role;
use anp_reference::Rule::{self, *};
use anp_reference::State::Accepted;
use anp_reference::credentials::StatusPurpose;
use serde_json::{Value, json};

use super::notarization::{put_to_quorum, two_of_three};
use super::sale;
use crate::author::cast::{ACCREDITOR, NOTARY, OUTSIDER, WITNESS_1, WITNESS_2};
use crate::author::specimen::THREAD;
use crate::author::story::{
    OTHER_THREAD, STATUS_LIST, Story, Teller, Told, hours, pin, start, trust_list,
};

fn schema(unit: &str) -> Value {
    json!({"$id": "urn:example:reading-v1", "required": ["value"], "properties": {"value": {"properties": {"unit": {"const": unit}}}}})
}

/// A notary's Thread that `attest` tells, and an agreement with the criterion that it gives. That is
/// met in the twin and not in the negative case, and the parties are bound either way.
fn judges<'a>(
    tell: &'a mut Teller<'_>,
    rule: Rule,
    name: &str,
    summary: &str,
    attest: impl Fn(&mut Story) -> Value,
) -> Told<'a> {
    tell.contrasts(rule, name, summary, |s| {
        let mut criterion = attest(s.in_thread(OTHER_THREAD));
        criterion["kind"] = json!("attestation");
        s.in_thread(THREAD).agree(sale().set("/acceptance_criteria", [criterion]));
        s.ends_in(Accepted);
        s.ends_with("criteria", [json!({"met": !s.is_faulty()})]);
    })
}

pub(super) fn state(tell: &mut Teller<'_>) {
    pins(tell);
    quorums(tell);
    standing(tell);
}

fn pins(tell: &mut Teller<'_>) {
    judges(
        tell,
        CriterionSchema,
        "other-unit",
        "A statement that the pinned schema refuses meets nothing.",
        |s| {
            s.attest(NOTARY, json!({}));
            json!({"schema": s.publish(schema(s.pick("Cel", "K")))})
        },
    );
    judges(
        tell,
        PinHash,
        "schema-replaced",
        "A newer schema of the same name does not stand in for the pinned one.",
        |s| {
            s.attest(NOTARY, json!({}));
            s.publish(schema("Cel"));
            json!({"schema": pin(&schema(s.pick("Cel", "K")))})
        },
    );
    judges(
        tell,
        PinHash,
        "list-extended",
        "Adding a notary to a list later changes no earlier contract.",
        |s| {
            s.attest(NOTARY, json!({}));
            let [old, new] = [&[OUTSIDER][..], &[OUTSIDER, NOTARY]]
                .map(|members| s.publish(trust_list("notaries", members)));
            json!({"issuer_trust_list": s.pick(new, old)})
        },
    );
    judges(
        tell,
        CriterionIssuer,
        "unlisted",
        "A notary that is not on the trust list meets nothing.",
        |s| {
            s.attest(s.pick(NOTARY, OUTSIDER), json!({}));
            json!({"issuer_trust_list": s.publish(trust_list("notaries", &[NOTARY]))})
        },
    )
    .by_convention();
    judges(
        tell,
        CriterionIssuer,
        "untrusted-accreditor",
        "An accreditation is worth only as much as its issuer is trusted.",
        |s| {
            s.accredit(NOTARY, Role::Notary, NOTARY, |_| {});
            s.attest(NOTARY, json!({}));
            json!({"issuer_trust_list": s.publish(trust_list("accreditors", &[s.pick(ACCREDITOR, OUTSIDER)]))})
        },
    );
    judges(
        tell,
        CriterionObserved,
        "relayed",
        "A relayed attestation does not pass for an observed one.",
        |s| {
            s.attest(NOTARY, json!({"witnessing": s.pick("observed", "relayed")}));
            json!({"witnessing": "observed"})
        },
    );
}

fn quorums(tell: &mut Teller<'_>) {
    judges(
        tell,
        CriterionQuorum,
        "failed",
        "An attestation whose quorum failed does not meet a criterion that asks for one.",
        |s| {
            let attestation = put_to_quorum(s, |_| {});
            s.concur(WITNESS_1, attestation);
            s.with("/body/verdict", s.pick("concur", "dissent")).concur(WITNESS_2, attestation);
            s.after(hours(3));
            json!({"quorum": two_of_three()})
        },
    );
    judges(
        tell,
        CriterionQuorum,
        "easier",
        "A notary cannot set itself an easier quorum than the contract's.",
        |s| {
            let m = s.pick(2, 1);
            let attestation = put_to_quorum(s, |quorum| quorum["m"] = json!(m));
            [WITNESS_1, WITNESS_2][..m]
                .iter()
                .for_each(|witness| _ = s.concur(*witness, attestation));
            json!({"quorum": two_of_three()})
        },
    );
}

fn standing(tell: &mut Teller<'_>) {
    judges(tell, CriterionStanding, "revoked", "A revoked attestation meets nothing.", |s| {
        let attestation = s.attest(NOTARY, json!({}));
        s.is_faulty().then(|| s.revoke(NOTARY, attestation));
        json!({})
    });
    judges(tell, CriterionStanding, "expired", "An expired attestation meets nothing.", |s| {
        s.attest(NOTARY, json!({"validity": {"expires": start() + hours(s.pick(9, 1))}}));
        s.after(hours(2));
        json!({})
    });
    judges(
        tell,
        CriterionStanding,
        "not-yet-valid",
        "An attestation meets nothing before its validity begins.",
        |s| {
            s.attest(NOTARY, json!({"validity": {"not_before": start() + hours(s.pick(0, 9))}}));
            json!({})
        },
    );
    let entry = json!({"status_list": format!("{STATUS_LIST}notary#5")});
    judges(tell, CriterionStanding, "suspended", "A suspended attestation meets nothing.", |s| {
        s.list(NOTARY, StatusPurpose::Suspension, start(), &[s.pick(4, 5)]);
        s.attest(NOTARY, entry.clone());
        json!({})
    });
    judges(
        tell,
        CriterionStanding,
        "status-unknown",
        "An attestation whose status cannot be read meets nothing.",
        |s| {
            s.clear_list(s.pick(NOTARY, OUTSIDER));
            s.attest(NOTARY, entry.clone());
            json!({})
        },
    )
    .by_convention();
}
