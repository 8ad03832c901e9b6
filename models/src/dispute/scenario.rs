//! The dispute model's phases, and its deals as the scenes of scenarios.

use anp_reference::machine::deal::{self, Name, Split, Terms};
use anp_reference::machine::thread::{Award, Hearing, Phase, Tranche, Turn};
use anp_reference::{ObjectType, State};
use anp_vectors::{Scenario, cast};
use serde_json::{Value, json};

use super::Disputing;
use super::deal::{Deal, money};
use super::moves::Move;
use super::papers::{AGENT, BUYER, MINORITY, NOW, PANEL, POOL};
use super::seen::Seen;
use super::world::World;
use super::writer::{Writer, milestone, name, units};
use crate::bounds::Twist;
use crate::outline::{Outline, Outlined};
use crate::search::Played;

impl Outlined for Disputing {
    const BYSTANDERS: (&'static [&'static str], Option<&'static str>) =
        (&["buyer", "seller"], Some("m1"));

    fn phase(&self, world: &World) -> (&'static str, Option<State>) {
        let tranche = world.tranche(Some(Name(0)));
        let awaits_escrow =
            matches!(world.phase(), Some(Phase::Bound(agreement)) if agreement.awaits_adjustment());
        let name = match tranche {
            None => return ("rescinded-with-escrow", Some(State::Rescinded)),
            Some(Tranche::Open { .. }) if awaits_escrow => "awaiting-adjustment",
            Some(Tranche::Open { .. }) => "executed",
            Some(Tranche::Asserted { .. }) => "asserted",
            Some(Tranche::Challenged { hearing: Hearing::Drawing { .. }, .. }) => {
                "awaiting-the-draw"
            }
            Some(Tranche::Challenged {
                hearing: Hearing::Sitting { turn: Turn::Panel, .. },
                ..
            }) => "escalated",
            Some(Tranche::Challenged { evidence_ends, .. }) if *evidence_ends > NOW => {
                "taking-evidence"
            }
            Some(Tranche::Challenged { .. }) => "awaiting-the-ruling",
            Some(Tranche::Ruled { .. }) => "ruled",
            Some(Tranche::Appealed { .. }) => "appealed",
            Some(Tranche::Finalized(Award::Uncontested { .. })) => "final-uncontested",
            Some(Tranche::Finalized(Award::Mutual { .. })) => "final-by-settle",
            Some(Tranche::Finalized(Award::Ruling(_))) => "final-by-ruling",
            Some(Tranche::Finalized(Award::Formula { .. })) => "final-by-formula",
            Some(Tranche::Finalized(Award::TimeoutDefault { .. })) => "final-by-timeout",
            Some(Tranche::Settled) => "settled",
        };
        (name, tranche.map(Tranche::state))
    }

    fn anchors(&self, world: &World, played: Move, seen: &Seen) -> Option<(ObjectType, bool)> {
        played
            .object_type()
            .filter(|_| world.ghost.allows(&self.papers, &self.rules, played))
            .map(|kind| (kind, seen.counted))
    }

    fn cause(played: Move) -> &'static str {
        match played {
            Move::Beacon { .. } => "a beacon",
            Move::Adjust => "escrow.adjust",
            _ => "a deadline",
        }
    }

    fn outline(&self, steps: &[Played<Self>]) -> Outline {
        let mut writer = Writer::new(
            self,
            Outline::new(self.deal.map(|deal| self.scene(deal)).unwrap_or_default()),
        );
        writer.open();
        steps.iter().for_each(|step| writer.write(step));
        writer.outline
    }
}

impl Disputing {
    fn scene(&self, deal: Deal) -> Value {
        let papers = &self.papers;
        let status = match papers.options.status_window {
            Some(window) => json!({"mode": "optimistic", "window": window}),
            None => json!({"mode": "none"}),
        };
        let mandates = papers.mandate.iter().filter(|_| deal.has(Twist::Agent)).map(|mandate| {
            let caps = json!({"max_value": mandate.max_value, "escalation_threshold": mandate.escalation_threshold});
            json!({"mandate": name(papers, AGENT), "from": name(papers, BUYER), "with": {"constraints": caps}})
        });
        let mut lists = serde_json::Map::new();
        for (id, parts) in [("pool", POOL), ("panel", [PANEL, MINORITY])] {
            let members = Vec::from_iter(
                parts.iter().flat_map(|it| papers.members(*it)).map(|it| format!("${}", it.name)),
            );
            if !members.is_empty() {
                lists.insert(id.into(), json!({"id": id, "members": members}));
            }
        }
        json!({
            "records": Scenario::needs_records(&self.recording).then_some(true),
            "terms": self.terms(&papers.terms),
            "profile": {"burn_bps": papers.options.burn_bps, "status_enforcement": status},
            "artifacts": lists,
            "credentials": Vec::from_iter(mandates),
        })
    }

    pub(super) fn terms(&self, terms: &Terms) -> Value {
        let schedule = terms.escrow.as_ref().map(|it| it.schedule.clone()).unwrap_or_default();
        let stage = |(scope, amount)| json!({"id": milestone(&self.papers, scope), "amount": units(amount)});
        json!({
            "escrow": {"amount": units(schedule.amount)},
            "performance_bond": money(schedule.performance_bond),
            "milestones": Vec::from_iter(schedule.tranches().map(stage)),
            "deadline": schedule.due.map(|due| cast::start() + (due - NOW)),
            "dispute": terms.clause.as_ref().map(clause),
        })
    }
}

/// As a patch of the standard deal's.
fn clause(deal::Clause { process, forum }: &deal::Clause) -> Value {
    let (window, bond) = (process.challenge_window, json!({"bps_of_escrow": process.bond.bps}));
    if let Some(Split { release_bps, refund_bps, .. }) = process.split {
        return json!({
            "process_profile": "urn:anp:dispute:small-claims-v1", "challenge_window": window, "bond": bond,
            "split": {"release_bps": release_bps, "refund_bps": refund_bps},
            "arbiter": null, "arbiter_fee": null, "evidence_window": null, "ruling_deadline": null, "appeal": null,
        });
    }
    json!({
        "challenge_window": window,
        "bond": bond,
        "arbiter": forum.arbiter.map(|_| "$arbiter-1"),
        "arbiter_pool": forum.pool.as_ref().map(|_| "$pin:pool"),
        "arbiter_fee": units(process.arbiter_fee),
        "evidence_window": forum.evidence_window,
        "ruling_deadline": forum.ruling_deadline,
        "appeal": forum.appeal_window.map_or(json!({"allowed": false}), |window| {
            json!({"allowed": true, "appeal_window": window, "panel": "$pin:panel"})
        }),
    })
}
