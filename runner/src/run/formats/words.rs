//! What every form of a report says, as plain text with no control characters.

use std::path::Path;

use anp_reference::{Capability, Tier};
use anp_vectors::{Case, Requirement};

use super::ANY_ADAPTER;
use crate::run::outcome::{Outcome, Verdict};
use crate::run::report::{Ending, Report, Transitions};
use crate::run::rerun_command;
use crate::terminal::{self, cited, clipped, counted, plain};

const CASE_TIERS: [Tier; 3] = [Tier::Spec, Tier::Advice, Tier::Convention];

pub(crate) fn implementation(report: &Report<'_>) -> String {
    let name = report.declared.as_ref().map(|declared| {
        format!("{} {}", declared.implementation.name, declared.implementation.version)
    });
    plain(clipped(
        name.unwrap_or("an adapter that gave no hello".into()).trim_end(),
        if report.options.interop { 400 } else { 80 },
    ))
}

/// The heading of a group of failures.
pub(crate) fn cause(cause: &str, size: usize) -> String {
    format!("{}: {}", counted(size, "case"), plain(cause))
}

/// Nothing for a run of chosen cases, whose gains would mislead.
pub(crate) fn next_steps(report: &Report<'_>) -> Vec<String> {
    if !report.options.are_of_the_suite()
        || !report.options.only.is_empty()
        || report.ending != Ending::Finished
    {
        return Vec::new();
    }
    let hint = report.causes.has_unbuilt_features().then(|| {
        "List what you have built under `features` in hello, and the rest is left out.".into()
    });
    hint.into_iter().chain(report.causes.next_steps.iter().map(plain)).collect()
}

/// Exactly what was run.
pub(super) fn provenance(report: &Report<'_>) -> Vec<(&'static str, String)> {
    let profile = report.declared.as_ref().and_then(|declared| declared.profile.as_ref());
    let facts = [
        ("Implementation", implementation(report)),
        ("Tested against", report.tested_against.into()),
        ("Filters and options", plain(report.options.flags())),
        ("Suite digest", report.suite_digest.to_string()),
        ("Registry hash", report.registry_hash.to_string()),
        ("Runner", format!("anp-conform {}", report.runner_version)),
    ];
    facts
        .into_iter()
        .chain(
            profile
                .map(|profile| ("Ledger profile, as claimed", plain(clipped(&profile.name, 80)))),
        )
        .collect()
}

pub(crate) fn totals(report: &Report<'_>) -> String {
    let count = |outcome| report.cases.iter().filter(|verdict| verdict.outcome == outcome).count();
    let failed = report.cases.iter().filter(|verdict| report.counts(verdict)).count();
    let rare = [
        (report.known_failures(), "failed as the baseline expects"),
        (count(Outcome::NotRun), "not run"),
    ];
    let rare = rare
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!(", {count} {what}"));
    format!(
        "{} passed, {failed} failed, {} unsupported{}",
        count(Outcome::Pass),
        count(Outcome::Unsupported),
        String::from_iter(rare)
    )
}

/// What the totals do not show.
pub(crate) fn caveats(report: &Report<'_>) -> Vec<String> {
    let apart = report
        .cases
        .iter()
        .filter(|it| it.outcome.is_failure() && !report.counts(it) && it.known_reason.is_none())
        .count();
    let apart = (apart > 0).then(|| {
        format!(
            "{} outside the spec tier also failed; --strict counts them.",
            counted(apart, "case")
        )
    });
    let stale = Some(report.complaints().len()).filter(|count| *count > 0);
    let stale = stale.map(|count| {
        format!(
            "The baseline is out of date in {}; --write-baseline mends it.",
            counted(count, "place")
        )
    });
    let deferred = report.options.shard.and(report.options.required_level.as_ref());
    let deferred =
        deferred.map(|level| format!("Only `merge` can judge --require {}.", plain(level)));
    let spared = report.cases.iter().filter(|verdict| !verdict.lacks.is_empty()).count();
    let spared = (spared > 0)
        .then(|| format!("Of those unsupported, {spared} need a feature that is not declared."));
    warnings(report)
        .chain(spared)
        .chain(apart)
        .chain(stale)
        .chain(deferred)
        .chain(shortfall(report))
        .collect()
}

/// What in the adapter's hello was passed over.
pub(super) fn warnings(report: &Report<'_>) -> impl Iterator<Item = String> {
    report.declared.iter().flat_map(|declared| &declared.warnings).map(plain)
}

/// What fails the run as a whole.
pub(super) fn shortfall(report: &Report<'_>) -> Option<String> {
    if let Some(error) = &report.error {
        return Some(format!("The run could not be completed: {}", plain(error)));
    }
    match &report.ending {
        Ending::Finished if !report.has_run_a_case() => Some("No case ran.".into()),
        Ending::Finished => match report.missed_level() {
            Some("escrow") => Some("A conforming escrow contract is required.".into()),
            Some(level) => Some(format!("The level {level} is required.")),
            None if report.has_only_failed()
                && !report.cases.iter().any(|it| report.counts(it)) =>
            {
                Some("No case passed, which fails a run whatever the tiers.".into())
            }
            None => None,
        },
        Ending::GaveUp => Some(
            "The run ended early: too many cases in a row crashed, hung or garbled the adapter."
                .into(),
        ),
        Ending::Interrupted => Some("The run was interrupted.".into()),
        Ending::NoHandshake(why) => {
            Some(format!("The adapter did not complete the handshake: {}", plain(why)))
        }
    }
}

pub(crate) fn transitions(report: &Report<'_>) -> Option<String> {
    let Transitions { pairs, passed } = report.transitions.as_ref()?;
    Some(format!(
        "Derived from the models: {passed} of {pairs} pairs of a phase and a type of Object pass."
    ))
}

/// A header, and for each capability the cases passed out of those supported in each tier.
pub(crate) fn scores(report: &Report<'_>) -> Vec<Vec<String>> {
    if let Some(matrix) = &report.matrix {
        return matrix.clone();
    }
    let header = ["capability"]
        .into_iter()
        .chain(CASE_TIERS.map(Tier::name))
        .chain(["unsupported"])
        .map(String::from)
        .collect();
    let row = |&capability: &Capability| {
        let cases = report
            .cases
            .iter()
            .filter(|verdict| verdict.case.capability == capability && !verdict.case.derived);
        let (unsupported, supported): (Vec<_>, Vec<_>) =
            cases.partition(|verdict| verdict.outcome == Outcome::Unsupported);
        let score = |tier: Tier| {
            let cases =
                Vec::from_iter(supported.iter().filter(|verdict| verdict.case.tier == tier));
            let passed = cases.iter().filter(|verdict| verdict.outcome == Outcome::Pass).count();
            if cases.is_empty() { "-".into() } else { format!("{passed}/{}", cases.len()) }
        };
        let cells = [capability.to_string()].into_iter().chain(CASE_TIERS.map(score));
        (supported.len() + unsupported.len() > 0)
            .then(|| cells.chain([unsupported.len().to_string()]).collect())
    };
    [header].into_iter().chain(Capability::ALL.iter().filter_map(row)).collect()
}

/// What gives a case its force.
pub(crate) fn grounds(case: &Case) -> String {
    match case.section.as_str() {
        _ if case.derived => "derived".into(),
        "" => "scenario".into(),
        section => format!("{}, {}", cited(section), case.tier),
    }
}

/// What went wrong, on several lines.
pub(super) fn difference(verdict: &Verdict<'_>) -> String {
    terminal::lines(verdict.message.as_deref().unwrap_or_default(), "")
}

/// Why a failure does not fail the run, if it does not.
pub(super) fn excuse(report: &Report<'_>, verdict: &Verdict<'_>) -> Option<String> {
    match &verdict.known_reason {
        Some(reason) => Some(format!("In the baseline: {}", plain(reason))),
        None => {
            (!report.counts(verdict)).then(|| "Outside the spec tier; --strict counts it.".into())
        }
    }
}

pub(super) fn rerun(report: &Report<'_>, case: &Case) -> String {
    if report.options.interop {
        return format!("anp-conform interop --only {} --adapter A --adapter B", case.id);
    }
    let ending = report.options.protocol_flag().to_owned() + ANY_ADAPTER;
    rerun_command(case, report.options.saved_cases.then_some(Path::new("DIR")), &ending)
}

pub(super) fn untestable(
    Requirement { section, text, not_observable, .. }: &Requirement,
) -> String {
    format!("{}: {text} Not observable: {}", cited(section), not_observable.unwrap_or_default())
}
