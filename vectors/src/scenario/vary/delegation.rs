//! Variations of who signs, by what right, and with which key.

use std::collections::BTreeSet;

use anp_reference::{Capability, Duration, Time};
use serde_json::{Value, json};

use super::require;
use super::story::{Story, written};
use crate::cast;
use crate::scenario::Scenario;
use crate::scenario::format::{Credential, Rotation};
use crate::scenario::sign::Effort;

/// The subject of a mandate that covers all that the story's parties do, with no approve.
fn ample(story: &Story) -> Option<Value> {
    require(
        !story.is_bare
            && story.needs.contains(&Capability::Contracting)
            && !story.has_credentialed_party(),
    )?;
    // One currency, so that no rate is needed.
    require(
        !story.mentions("currency approve in_person authority signers max_delegation_depth warns"),
    )?;
    let currency = story
        .term("/escrow/currency")
        .or(story.term("/price/currency"))
        .cloned()
        .unwrap_or(json!("EUR"));
    require(story.term("/price/currency").is_none_or(|priced| *priced == currency))?;
    let cap = |amount: &str| json!({"amount": amount, "currency": currency});
    let constraints = json!({
        "max_value": cap("8000000"), "escalation_threshold": cap("7000000"), "aggregate_value": cap("9000000"),
    });
    require(story.largest.max(story.deal().amount(None).unwrap_or(0)) < 1 << 40)
        .map(|()| json!({"constraints": constraints, "expires": "2027-06-01T09:00:00Z"}))
}

/// Mandates from `principal` to `agent`, through so many deputies, each with this subject.
fn chain(
    principal: &str,
    agent: &str,
    deputies: usize,
    subject: &Value,
) -> Option<Vec<Credential>> {
    let holders =
        (1..=deputies).map(|number| format!("{agent}-deputy-{number}")).chain([agent.into()]);
    let (mut links, mut grantor) = (Vec::new(), principal.to_owned());
    for (index, holder) in holders.enumerate() {
        let granted = if index == 0 { "from" } else { "parent" };
        let mut link: Credential =
            written(json!({"mandate": holder, granted: grantor, "with": subject}))?;
        if index < deputies {
            link.with.0.insert(
                "sub_delegation".into(),
                json!({"allowed": true, "max_depth": deputies - index}),
            );
        }
        links.push(link);
        grantor = holder;
    }
    Some(links)
}

/// §7.3's own example has Agents as its parties.
pub(super) fn as_agents(scenario: &mut Scenario, story: &Story, deputies: usize) -> Option<()> {
    let subject = ample(story)?;
    for party in story.deal().parties() {
        scenario.credentials.extend(chain(&format!("{party}-owner"), &party, deputies, &subject)?);
    }
    Some(())
}

/// §6.1 lets a party's Agent write for it. An accept needs the party's own DID (§7.4), and what all
/// must co-sign is left to them too.
pub(super) fn through_agents(scenario: &mut Scenario, story: &Story) -> Option<()> {
    let (subject, parties) = (ample(story)?, story.deal().parties());
    require(!story.mentions("keys rotations delivered parties anchored_by"))?;
    scenario.unfold(story)?;
    let mut delegating = BTreeSet::new();
    for step in &mut scenario.steps {
        let may_be_delegated =
            step.is("offer counter_offer terminate execute assert dispute evidence appeal enforce");
        if let ([party], true) = (&mut step.act.as_mut()?.names[..], may_be_delegated)
            && parties.contains(party)
        {
            delegating.insert(party.clone());
            *party += "-proxy";
        }
    }
    require(!delegating.is_empty())?;
    for party in delegating {
        if scenario.acted().contains(&party) {
            scenario.acted.0.push(format!("{party}-proxy"));
        }
        scenario.credentials.extend(chain(&party, &format!("{party}-proxy"), 0, &subject)?);
    }
    Some(())
}

/// §5.3: a chain whose links all say the same gives its last Agent what one of them would.
pub(super) fn deeper_mandates(scenario: &mut Scenario, story: &Story) -> Option<()> {
    require(story.mentions("mandate") && !story.is_bare)?;
    require(!story.mentions(
        "parent sub_delegation max_delegation_depth agent principal mandate_id revoke \
             issuanceDate expirationDate validFrom validUntil nbf exp",
    ))?;
    let mut agents = BTreeSet::new();
    for credential in std::mem::take(&mut scenario.credentials) {
        let Credential { mandate: Some(agent), from: Some(principal), with, .. } = &credential
        else {
            scenario.credentials.push(credential);
            continue;
        };
        // The story's own is the root, so what is wrong with its token is two links from the Agent.
        let mut subject = with.clone();
        subject.0.remove("status_list");
        require(credential.disclosures.is_empty() && agents.insert(agent.clone()))?;
        let mut links = chain(principal, agent, 2, &json!(subject))?;
        let root = links.first_mut()?;
        root.with.0.extend(with.0.clone());
        *root = Credential {
            mandate: root.mandate.take(),
            with: std::mem::take(&mut root.with),
            ..credential.clone()
        };
        scenario.credentials.extend(links);
    }
    Some(())
}

/// The times of the entries and of the end, who signs, and who issues.
fn signers(scenario: &Scenario, story: &Story) -> Option<(Vec<Time>, Vec<String>)> {
    require(
        !story.is_bare && !story.mentions("rotations documents document_patches token key kid"),
    )?;
    let told = scenario.told(Effort::Outline).ok()?;
    let times = told.entries.iter().map(|entry| entry.time).chain([told.now()]).collect();
    let own = told.keys_used.keys().filter(|actor| !scenario.acted().contains(actor));
    Some((times, own.cloned().collect()))
}

fn rotation(actor: &str, at: Time, number: u8) -> Rotation {
    Rotation { actor: actor.into(), at, key: format!("{actor}-key-{number}") }
}

/// §5.1: only the document of the anchor's time matters, which is neither the first nor the latest.
pub(super) fn keys_rotated(scenario: &mut Scenario, story: &Story) -> Option<()> {
    let (times, signers) = signers(scenario, story)?;
    let dates = scenario.credentials.iter().filter_map(|credential| credential.at);
    let last = dates.chain(times).max()?;
    for actor in signers {
        scenario.rotations.push(rotation(&actor, last + Duration::hours(1), 3));
        for (hours, key) in [(48, 2), (72, 2), (60, 4)] {
            scenario.rotations.push(rotation(&actor, cast::start() - Duration::hours(hours), key));
        }
    }
    Some(())
}

/// An issuer's credentials would not outlive its key, and neither would an Object that is kept back.
pub(super) fn keys_rotated_midway(scenario: &mut Scenario, story: &Story) -> Option<()> {
    let (times, signers) = signers(scenario, story)?;
    require(!story.mentions("again commitment receipt") && times.len() > 2)?;
    let at = *times.get((times.len() - 2) * 2 / 3)? + Duration::seconds(17);
    let issuers = scenario
        .credentials
        .iter()
        .flat_map(|it| [&it.from, &it.parent, &it.issuer, &it.status_list]);
    let issuers = BTreeSet::from_iter(issuers.flatten().map(String::as_str).chain(["accreditor"]));
    let rotating = signers.iter().filter(|actor| !issuers.contains(actor.as_str()));
    scenario.rotations = rotating.map(|actor| rotation(actor, at, 2)).collect();
    require(!scenario.rotations.is_empty())
}

/// §5.3: other bits say nothing of a mandate, and a later revocation nothing of what came before.
pub(super) fn neighbours_revoked(scenario: &mut Scenario, story: &Story) -> Option<()> {
    require(!story.is_bare && !story.mentions("status_list list withheld token credentialStatus"))?;
    let end = scenario.told(Effort::Outline).ok()?.now();
    let mandates = scenario.credentials.iter().filter(|credential| credential.mandate.is_some());
    let issuers =
        BTreeSet::from_iter(mandates.filter_map(|it| it.from.clone().or(it.parent.clone())));
    require(!issuers.is_empty())?;
    for issuer in issuers {
        let lists = json!([
            {"status_list": issuer, "at": end + Duration::hours(1), "set": [0, 1, 2, 3, 4, 5, 6, 7, 9]},
            {"status_list": issuer, "at": cast::start() - Duration::hours(1), "set": [0, 2, 3, 4, 5, 6, 7, 9]},
        ]);
        scenario.credentials.extend(written::<Vec<Credential>>(lists)?);
    }
    Some(())
}
