//! Where two things should agree and do not: the field, and both values. It decides nothing.

use std::collections::BTreeSet;
use std::fmt::Display;

use serde_json::Value;

use crate::history::Names;
use crate::machine::Ledger;
use crate::machine::deal::{Actor, Name, Process, Schedule, Split, Terms};
use crate::machine::escrow::Escrow;
use crate::machine::repairs::copies_forum;
use crate::machine::thread::{Contracting, Execution, Thread};
use crate::replay::lower::{Lowering, Notes, Sources, digest_at};
use crate::rules::{Refusal, Rule};
use crate::wire::Object;

/// Fields by name, with their values in words.
type Fields = Vec<(String, String)>;

/// Adds the values to a refusal of the anchor `record` that has only its rule to show.
pub(in crate::replay) fn with_values(
    record: &Value,
    refusal: Refusal,
    lowering: &mut Lowering<'_>,
    ledger: &Ledger,
) -> Refusal {
    let hash = digest_at(record, "object_hash");
    let detail = match hash.and_then(|hash| lowering.sources.objects.get(hash)) {
        _ if refusal.has_detail() => None,
        Some(object) => mismatch(&refusal, record, &object, lowering, ledger),
        None if refusal.rule() == Rule::AnchorAvailable => {
            hash.map(|hash| format!("no Object that was handed in has the hash {hash}"))
        }
        None => None,
    };
    match detail {
        Some(detail) => refusal.because(detail),
        None => refusal,
    }
}

fn mismatch(
    refusal: &Refusal,
    record: &Value,
    object: &Object,
    lowering: &mut Lowering<'_>,
    ledger: &Ledger,
) -> Option<String> {
    let Lowering { sources: Sources { names, objects, .. }, links, .. } = lowering;
    let name = names.name(object.thread_ref());
    let head = ledger.thread(name).and_then(|thread| names.digest(thread.head));
    let target_member = object.object_type().target_member();
    let target = target_member.and_then(|member| digest_at(object.body(), member));
    let sequence_of = |hash| Some(objects.get(hash?)?.sequence());
    let sequence = object.sequence();
    Some(match refusal.rule() {
        Rule::AnchorAgrees => {
            let own = match refusal.place() {
                "/object_type" => object.object_type().name().into(),
                "/thread_ref" => object.thread_ref().into(),
                _ => object.body().get("outcome")?.clone(),
            };
            let anchored = record.pointer(refusal.place()).unwrap_or(&Value::Null);
            let (field, anchored, own) = first_difference(anchored, &own);
            format!("the anchor has {field}{anchored}, and its Object {field}{own}")
        }
        Rule::ChainCurrentHead => {
            let (previous, head) = (or_none(object.previous_hash()), or_none(head));
            format!("its previous_hash is {previous}, and the head is {head}")
        }
        Rule::AcceptCurrentHead => {
            format!("its accepts_hash is {}, and the head is {}", target?, head?)
        }
        Rule::ChainSequence => match sequence_of(object.previous_hash()) {
            Some(last) => format!("its sequence is {sequence}, and its predecessor's {last}"),
            None => format!("its sequence is {sequence}, and a Thread starts at 0"),
        },
        Rule::AttachmentSequence => {
            format!("its sequence is {sequence}, and its target's {}", sequence_of(target)?)
        }
        Rule::AttachmentTarget => {
            format!("its {}, {}, has not counted in this Thread", target_member?, target?)
        }
        Rule::ThreadOneSuite => {
            let first = &links.threads.get(&name)?.suite;
            format!("its suite is {}, and the Thread's {first}", object.suite().id())
        }
        Rule::EnforceMatches => {
            let outcome = object.body().get("outcome")?;
            let basis = objects.get(digest_at(outcome, "basis_anchor")?)?;
            let (own, kind) = (split_in(outcome)?, basis.object_type());
            let given = split_in(basis.body().get("outcome")?).filter(|given| *given != own)?;
            format!("its outcome is {own}, and the {kind}'s {given}")
        }
        _ => return None,
    })
}

/// Remarks on each field in which a Thread's escrow departs from its terms. Says whether its
/// conditions do, if they are `to_be_compared`.
pub(super) fn compare_escrow(
    thread: Name,
    to_be_compared: bool,
    sources: &Sources<'_>,
    ledger: &Ledger,
    notes: &mut Notes,
) -> bool {
    let (Sources { names, rules, .. }, contracting) =
        (sources, ledger.thread(thread).and_then(Thread::contracting));
    let (Some(contracting), Some(escrow)) = (contracting, ledger.escrow_of(thread)) else {
        return false;
    };
    let id =
        contracting.execution().and_then(Execution::escrow).map_or("", |name| names.text(name));
    let departs = to_be_compared && !escrow.copies(&contracting.terms);
    let lacks_forum = to_be_compared && !copies_forum(escrow, &contracting.terms, rules);
    if lacks_forum {
        let detail = format!("escrow {id} was not told the clause's forum, as the repairs ask");
        notes.remark("/ledger", Rule::ExecutedConditions, detail);
    }
    let mut compared = Vec::new();
    if matches!(contracting.execution(), Some(Execution::Funding { .. })) {
        compared.push((Rule::ExecutedForTerms, backing(thread, contracting, escrow, names)));
    }
    if departs {
        compared.push((Rule::ExecutedConditions, conditions(&contracting.terms, escrow, names)));
    }
    for (rule, sides) in compared {
        let Some([held, agreed]) = sides else { continue };
        for ((field, held), (_, agreed)) in held.iter().zip(&agreed) {
            if held != agreed {
                let detail = format!("escrow {id} has {field} {held}, and the terms {agreed}");
                notes.remark("/ledger", rule, detail);
            }
        }
    }
    departs || lacks_forum
}

/// What keeps a Thread from becoming EXECUTED, however much is deposited.
fn backing(
    thread: Name,
    contracting: &Contracting,
    escrow: &Escrow,
    names: &Names,
) -> Option<[Fields; 2]> {
    let (opening, terms) = (&escrow.opening, contracting.terms.escrow.as_ref()?);
    let fields = |thread, object, asset, amount: u128| {
        vec![
            field("thread_ref", names.text(thread)),
            field("terms_hash", or_none(names.digest(object))),
            field("asset", names.text(asset)),
            field("amount", amount),
        ]
    };
    Some([
        fields(opening.thread, opening.terms, opening.asset, escrow.total()),
        fields(thread, contracting.terms_object, terms.asset, terms.schedule.amount),
    ])
}

fn conditions(terms: &Terms, escrow: &Escrow, names: &Names) -> Option<[Fields; 2]> {
    let (opening, agreed) = (&escrow.opening, terms.escrow.as_ref()?);
    let conditions = &opening.conditions;
    let process = terms.clause.as_ref().map(|clause| clause.process);
    let did =
        |actor: Option<Actor>| or_none(actor.and_then(|it| Some(names.did(it)?.abbreviated())));
    let owner = |account| opening.parties.iter().find(|(_, it)| *it == account).map(|it| it.0);
    let everyone = |actors: Vec<Actor>| {
        let dids: BTreeSet<_> = actors.into_iter().map(|actor| did(Some(actor))).collect();
        Vec::from_iter(dids).join(", ")
    };

    let needs_arbiter = process.is_some_and(|process| process.split.is_none());
    let partial = conditions.arbiters.iter().find(|account| owner(**account).is_some());
    let arbiters = match partial {
        Some(account) => format!("{}, a party's account", names.account_text(*account)),
        None if needs_arbiter && conditions.arbiters.is_empty() => "none".into(),
        None => "a third party".into(),
    };
    let mut held = vec![
        field("payer", did(owner(conditions.payer))),
        field("provider", did(owner(conditions.provider))),
        field("parties", everyone(opening.parties.iter().map(|(party, _)| *party).collect())),
        field("arbiters", arbiters),
    ];
    let mut asked = vec![
        field("payer", did(Some(agreed.payer))),
        field("provider", did(Some(agreed.provider))),
        field("parties", everyone(terms.parties.iter().copied().collect())),
        field("arbiters", "a third party"),
    ];
    // An adjustment changes what a tranche holds, and not the schedule that it was opened with.
    let mut schedule = conditions.schedule.clone();
    for milestone in &mut schedule.milestones {
        if let Some(tranche) = escrow.tranches.get(&Some(milestone.id)) {
            milestone.amount = tranche.amount;
        }
    }
    let shared = |id: &Name| schedule.milestones.iter().any(|milestone| milestone.id == *id);
    let ids: Vec<_> = agreed.schedule.milestones.iter().map(|it| it.id).filter(shared).collect();
    held.extend(timetable(names, &schedule, conditions.process, &ids));
    asked.extend(timetable(names, &agreed.schedule, process, &ids));
    Some([held, asked])
}

/// In the names of `escrow.open`'s conditions. `shared` are the milestones that both sides have.
fn timetable(
    names: &Names,
    schedule: &Schedule,
    process: Option<Process>,
    shared: &[Name],
) -> Fields {
    let ids: BTreeSet<_> = schedule.milestones.iter().map(|it| names.text(it.id)).collect();
    let window = process.map(|process| process.challenge_window);
    let mut fields = vec![
        field("milestones", format!("[{}]", Vec::from_iter(ids).join(", "))),
        field("performance_bond", schedule.performance_bond),
        field("due", or_none(schedule.due)),
        field("challenge_window", or_none(window)),
        field("bond_bps", or_none(process.map(|process| process.bond.bps))),
        field("bond_floor", or_none(process.map(|process| process.bond.floor))),
        field("arbiter_fee", or_none(process.map(|process| process.arbiter_fee))),
        field("split", or_none(process.and_then(|process| process.split).map(split))),
    ];
    for milestone in
        shared.iter().filter_map(|id| schedule.milestones.iter().find(|it| it.id == *id))
    {
        let of = |name| format!("milestone {}'s {name}", names.text(milestone.id));
        fields.extend([
            field(of("amount"), milestone.amount),
            field(of("due"), or_none(milestone.due.or(schedule.due))),
            field(of("challenge_window"), or_none(milestone.challenge_window.or(window))),
        ]);
    }
    fields
}

fn field(name: impl Display, value: impl Display) -> (String, String) {
    (name.to_string(), value.to_string())
}

fn or_none(value: Option<impl Display>) -> String {
    value.map_or("none".into(), |value| value.to_string())
}

fn split(Split { release_bps, refund_bps, penalty_bps }: Split) -> String {
    format!("release_bps {release_bps}, refund_bps {refund_bps}, penalty_bps {penalty_bps}")
}

fn split_in(outcome: &Value) -> Option<String> {
    serde::Deserialize::deserialize(outcome).ok().map(split)
}

/// Of two objects, the first member that differs, with a space after its name.
fn first_difference<'a>(one: &'a Value, other: &'a Value) -> (String, &'a Value, &'a Value) {
    let mut names = [one, other].into_iter().filter_map(Value::as_object).flat_map(|it| it.keys());
    let member = |holder: &'a Value, name| holder.get(name).unwrap_or(&Value::Null);
    match names.find(|name| one.get(name) != other.get(name)) {
        Some(name) => (format!("{name} "), member(one, name), member(other, name)),
        None => (String::new(), one, other),
    }
}
