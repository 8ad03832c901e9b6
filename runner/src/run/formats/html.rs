//! One HTML page that needs nothing else. `maud` escapes all that is not ours.

use anp_reference::Capability;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde_json::Value;

use super::words;
use crate::run::outcome::{Outcome, Verdict};
use crate::run::report::Report;
use crate::terminal::{self, cited, clipped, plain};

/// Past this many failures, the page leaves the input to `explain`, to stay a few megabytes.
const MOST_INPUTS: usize = 200;
const LONGEST_STRING: usize = 600;
const LONGEST_INPUT: usize = 20_000;

pub(super) fn page(report: &Report<'_>) -> String {
    let (name, failures) = (words::implementation(report), report.failures());
    let rest = report.cases.iter().filter(|verdict| !verdict.outcome.is_failure());
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
                title { (name) ": level " (report.standing.level) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                (heading(report, &name))
                h2 { "By capability and section" }
                p.note { "Cases passed, of those supported. Choose a cell to list its cases." }
                (matrix(report))
                h2 #cases { "Cases" }
                (filters(report))
                @for (index, verdict) in failures.iter().enumerate() { (failure(report, verdict, index < MOST_INPUTS)) }
                @for verdict in rest { (entry(verdict, html! { p { (verdict.case.summary) } })) }
                h2 { "What was run" }
                dl { @for (name, fact) in words::provenance(report) { dt { (name) } dd { (fact) } } }
                details.untestable {
                    summary { (report.untestable.len()) " requirements that no harness can test in full" }
                    ul { @for requirement in &report.untestable { li { (words::untestable(requirement)) } } }
                }
                script { (PreEscaped(include_str!("page.js"))) }
            }
        }
    };
    page.into_string()
}

fn heading(report: &Report<'_>, name: &str) -> Markup {
    html! {
        header {
            h1 { (name) }
            p.note { "against " (report.tested_against) }
            p.level { "Level: " strong { (report.standing.level) } }
            @if let Some(escrow) = &report.escrow { p { (escrow) } }
            p.(if report.is_clean() { "good" } else { "bad" }) { (words::totals(report)) }
            @for line in words::caveats(report).into_iter().chain(words::transitions(report)) { p { (line) } }
            @if let Some(next) = &report.standing.next_level {
                p { "For " strong { (next.name) } " it lacks:" }
                ul { @for gap in &next.lacks { li { (gap) } } }
            }
            @for (subject, why) in report.complaints() { p.bad { code { (subject) } " " (why) } }
        }
    }
}

fn capabilities(report: &Report<'_>) -> Vec<Capability> {
    let has_cases = |capability: &Capability| {
        report.cases.iter().any(|verdict| verdict.case.capability == *capability)
    };
    Capability::ALL.iter().copied().filter(has_cases).collect()
}

/// In the specification's order, and then the second draft's.
fn sections<'a>(report: &Report<'a>) -> Vec<&'a str> {
    let mut sections = Vec::from_iter(
        report
            .cases
            .iter()
            .filter(|verdict| !verdict.case.derived)
            .map(|verdict| verdict.case.section.as_str()),
    );
    sections.sort_by_cached_key(|section| {
        (Vec::from_iter(section.split('.').map(|part| part.parse().unwrap_or(u32::MAX))), *section)
    });
    sections.dedup();
    sections
}

fn matrix(report: &Report<'_>) -> Markup {
    let capabilities = capabilities(report);
    let cell = |section: &str, capability: Capability| {
        let is_here = |Verdict { case, .. }: &&Verdict<'_>| {
            !case.derived && case.capability == capability && case.section == section
        };
        let outcomes =
            Vec::from_iter(report.cases.iter().filter(is_here).map(|verdict| verdict.outcome));
        let count = |wanted| outcomes.iter().filter(|outcome| **outcome == wanted).count();
        let (passed, supported) =
            (count(Outcome::Pass), outcomes.len() - count(Outcome::Unsupported));
        let (class, label) = match supported {
            0 => ("idle", "n/a".into()),
            _ if passed < supported => ("bad", format!("✗ {passed}/{supported}")),
            _ => ("good", format!("{passed}/{supported}")),
        };
        html! { td { @if !outcomes.is_empty() { button.(class) data-capability=(capability) data-section=(section) { (label) } } } }
    };
    html! {
        .scroll { table {
            thead { tr { th { "§" } @for capability in &capabilities { th scope="col" { (capability) } } } }
            tbody { @for section in sections(report) {
                tr { th scope="row" title=(cited(section)) { (section) } @for capability in &capabilities { (cell(section, *capability)) } }
            } }
        } }
    }
}

fn filters(report: &Report<'_>) -> Markup {
    let has_failures = report.cases.iter().any(|verdict| verdict.outcome.is_failure());
    html! {
        form {
            input name="text" type="search" placeholder="Id or words" aria-label="Id or words";
            select name="outcome" aria-label="Outcome" {
                option value="" { "any outcome" }
                option value="failure" selected[has_failures] { "failures" }
                @for outcome in [Outcome::Pass, Outcome::Unsupported, Outcome::NotRun] { option { (outcome) } }
            }
            select name="capability" aria-label="Capability" {
                option value="" { "any capability" }
                @for capability in capabilities(report) { option { (capability) } }
            }
            select name="section" aria-label="Section" {
                option value="" { "any section" }
                @for section in sections(report) { option value=(section) { (cited(section)) } }
            }
            output {}
        }
    }
}

fn entry(Verdict { case, outcome, known_reason, .. }: &Verdict<'_>, content: Markup) -> Markup {
    let (group, class) = match outcome {
        Outcome::Pass => (outcome.to_string(), "good"),
        _ if outcome.is_failure() => ("failure".into(), "bad"),
        _ => (outcome.to_string(), "idle"),
    };
    html! {
        details.case data-outcome=(group) data-capability=(case.capability) data-section=(case.section) {
            summary {
                span.badge.(class) { (outcome) @if known_reason.is_some() { ", known" } }
                " " code { (case.id) } " " span.note { (words::grounds(case)) }
            }
            (content)
        }
    }
}

fn failure(
    report: &Report<'_>,
    verdict @ Verdict { case, .. }: &Verdict<'_>,
    has_input: bool,
) -> Markup {
    let content = html! {
        p { (case.summary) }
        @if let Some(excuse) = words::excuse(report, verdict) { p.note { (excuse) } }
        h3 { "Difference" }
        pre { (words::difference(verdict)) }
        @if !case.steps.is_empty() {
            h3 { "Story" }
            ol start="0" { @for step in &case.steps { li { (plain(step)) } } }
        }
        h3 { "Input to " code { (plain(&case.method)) } }
        @if has_input { pre.input { (terminal::lines(&clipped(format!("{:#}", abridged(report.suite.params(case))), LONGEST_INPUT), "")) } }
        @if !report.options.saved_cases { p.note { "In full: " code { "anp-conform explain " (case.id) } } }
        h3 { "Rerun" }
        pre { (words::rerun(report, case)) }
    };
    entry(verdict, content)
}

/// Keys and signatures are kilobytes each.
fn abridged(value: Value) -> Value {
    match value {
        Value::String(text) => clipped(text, LONGEST_STRING).into(),
        Value::Array(items) => items.into_iter().map(abridged).collect(),
        Value::Object(members) => {
            members.into_iter().map(|(name, member)| (name, abridged(member))).collect()
        }
        plain => plain,
    }
}
