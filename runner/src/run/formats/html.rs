//! One HTML page that needs nothing else. `maud` escapes all that is not ours.

use anp_reference::Capability;
use anp_vectors::acting;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde_json::Value;

use super::sections::titled;
use super::words;
use crate::run::outcome::{Outcome, Verdict};
use crate::run::report::Report;
use crate::terminal::{self, clipped, counted, plain};

/// Past this many failures, the page leaves the input to `explain`, to stay a few megabytes.
const MOST_INPUTS: usize = 200;
/// The largest group of failures is shown open, unless it has more than this.
const MOST_UNFOLDED: usize = 25;
const LONGEST_STRING: usize = 600;
const LONGEST_INPUT: usize = 20_000;

pub(super) fn page(report: &Report<'_>) -> String {
    let (name, tested) = (words::implementation(report), capabilities(report));
    let rest = report
        .cases
        .iter()
        .filter(|it| !it.outcome.is_failure() && tested.contains(&it.case.capability));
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
                (failures(report))
                @if let Some(rows) = &report.matrix {
                    h2 { "By story and pair" }
                    p.note { "Assignments passed, of those supported, by who plays the first two roles." }
                    (pairs(rows))
                } @else {
                    h2 { "By capability and section" }
                    p.note { "Cases passed, of those supported. Choose a cell to list its cases." }
                    (matrix(report))
                }
                (undeclared(report, &tested))
                h2 #cases { "Cases" }
                (filters(report))
                @for verdict in report.failures() {
                    (entry(verdict, html! { p { (verdict.case.summary) " " a href={ "#" (verdict.case.id) } { "See the failure." } } }))
                }
                @for verdict in rest { (entry(verdict, html! { p { (verdict.case.summary) } (saved_history(verdict)) })) }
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
            @if !report.options.interop { p.level { "Level: " strong { (report.standing.level) } } }
            @if let Some(escrow) = &report.escrow { p { (escrow) } }
            p.(if report.is_clean() { "good" } else { "bad" }) { (words::totals(report)) }
            @for line in words::caveats(report).into_iter().chain(words::transitions(report)) { p { (line) } }
            @if let (Some(next), false) = (&report.standing.next_level, report.options.interop) {
                p { "For " strong { (next.name) } " it lacks:" }
                ul { @for gap in &next.lacks { li { (gap) } } }
            }
            @for (subject, why) in report.complaints() { p.bad { code { (subject) } " " (why) } }
            @let steps = words::next_steps(report);
            @if !steps.is_empty() { h2 { "What to do next" } ul { @for step in steps { li { (step) } } } }
        }
    }
}

fn failures(report: &Report<'_>) -> Markup {
    let groups = report.failures_by_cause(|_| true);
    let mut has_input = (0..).map(|count| count < MOST_INPUTS);
    html! {
        @if !groups.is_empty() { h2 { "Failures, by likely cause" } }
        @for (rank, (cause, size, listed)) in groups.iter().enumerate() {
            details.cause open[rank == 0 && listed.len() <= MOST_UNFOLDED] {
                summary { strong { (words::cause(cause, *size)) } }
                @for verdict in listed { (failure(report, verdict, has_input.next() == Some(true))) }
            }
        }
    }
}

/// Those of which some case was put to the adapter.
fn capabilities(report: &Report<'_>) -> Vec<Capability> {
    let is_tested = |capability: &Capability| {
        report.cases.iter().any(|it| it.case.capability == *capability && report.supports(it.case))
    };
    Capability::ALL.iter().copied().filter(is_tested).collect()
}

fn undeclared(report: &Report<'_>, tested: &[Capability]) -> Markup {
    let cases_of = |capability| {
        Vec::from_iter(report.cases.iter().filter(|it| it.case.capability == capability))
    };
    let untested =
        Capability::ALL.iter().filter(|it| !tested.contains(it)).map(|it| (it, cases_of(*it)));
    let untested = Vec::from_iter(untested.filter(|(_, cases)| !cases.is_empty()));
    html! {
        @if !untested.is_empty() {
            details.undeclared {
                summary { "Not declared: " (Vec::from_iter(untested.iter().map(|(it, _)| it.name())).join(", ")) }
                @for (capability, cases) in untested {
                    details {
                        summary { (capability) ": " (counted(cases.len(), "case")) }
                        pre { @for verdict in cases { (verdict.case.id) "\n" } }
                    }
                }
            }
        }
    }
}

fn pairs(rows: &[Vec<String>]) -> Markup {
    html! {
        .scroll { table {
            thead { tr { @for cell in rows.iter().take(1).flatten() { th scope="col" { (cell) } } } }
            tbody { @for row in rows.iter().skip(1) {
                tr { @for cell in row {
                    @match cell.split_once('/').filter(|(passed, _)| passed.parse::<usize>().is_ok()) {
                        Some((passed, all)) if passed == all => td.good { (cell) },
                        Some(_) => td.bad { "✗ " (cell) },
                        None => td { (cell) },
                    }
                } }
            } }
        } }
    }
}

fn saved_history(verdict: &Verdict<'_>) -> Markup {
    html! { @if let Some(path) = &verdict.history { p.note { "Its History: " code { "anp-conform verify " (plain(path)) } } } }
}

/// In the specification's order, and then the second draft's.
fn sections<'a>(report: &Report<'a>) -> Vec<&'a str> {
    let mut sections = Vec::from_iter(
        report
            .cases
            .iter()
            .filter(|verdict| !verdict.case.derived && report.supports(verdict.case))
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
            thead { tr { th { "Section" } @for capability in &capabilities { th scope="col" { (capability) } } } }
            tbody { @for section in sections(report) {
                tr { th scope="row" { (titled(section)) } @for capability in &capabilities { (cell(section, *capability)) } }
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
                @for section in sections(report) { option value=(section) { (titled(section)) } }
            }
            output {}
        }
    }
}

fn entry(verdict @ Verdict { case, outcome, .. }: &Verdict<'_>, content: Markup) -> Markup {
    let group = if outcome.is_failure() { "failure".into() } else { outcome.to_string() };
    html! {
        details.case data-outcome=(group) data-capability=(case.capability) data-section=(case.section) {
            (headline(verdict))
            (content)
        }
    }
}

fn headline(Verdict { case, outcome, known_reason, lacks, .. }: &Verdict<'_>) -> Markup {
    let class = match outcome {
        Outcome::Pass => "good",
        _ if outcome.is_failure() => "bad",
        _ => "idle",
    };
    html! {
        summary {
            span.badge.(class) { (outcome) @if known_reason.is_some() { ", known" } }
            " " code { (case.id) } " " span.note { (words::grounds(case)) @if !lacks.is_empty() { "; needs " (lacks) } }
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
        @if !case.steps.is_empty() && case.method != acting::METHOD {
            h3 { "Story" }
            ol start="0" { @for step in &case.steps { li { (plain(step)) } } }
        }
        (saved_history(verdict))
        @if has_input && case.method != acting::METHOD { h3 { "Input to " code { (plain(&case.method)) } } pre.input { (terminal::lines(&clipped(format!("{:#}", abridged(report.suite.params(case))), LONGEST_INPUT), "")) } }
        @if report.options.are_of_the_suite() { p.note { "In full: " code { "anp-conform explain " (case.id) } } }
        h3 { "Rerun" }
        pre { (words::rerun(report, case)) }
    };
    html! { details.failure id=(case.id) { (headline(verdict)) (content) } }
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
