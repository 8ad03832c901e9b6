//! `incentives`.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use super::{Finished, anp_conform, assert_says};

const MANUAL: &str = include_str!("../../../docs/guides/incentives.md");

/// The manual's fenced block that starts so.
fn block(start: &str) -> &'static str {
    let (_, rest) = MANUAL.split_once(start).unwrap();
    rest.split_once("```").unwrap().0.trim_start()
}

/// Each report is named `report`, with one of these extensions.
fn incentives(deal: &str, flags: &[&str], reports: &[&str]) -> (Finished, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    fs::write(path("deal.yaml"), deal).unwrap();
    let mut arguments = vec!["incentives".to_owned(), path("deal.yaml")];
    for extension in reports {
        arguments.extend(["--report".into(), path(&format!("report.{extension}"))]);
    }
    let arguments = arguments.iter().map(String::as_str).chain(flags.iter().copied());
    (anp_conform(&Vec::from_iter(arguments)), folder)
}

fn report(folder: &TempDir, extension: &str) -> String {
    fs::read_to_string(folder.path().join(format!("report.{extension}"))).unwrap()
}

#[test]
fn the_manuals_example_fails_as_shown_however_it_is_saved() {
    let deal = block("# deal.yaml");
    let (finished, folder) = incentives(deal, &[], &["json"]);
    assert_eq!(finished.status, 1);
    assert_says(&finished.stdout, &block("```text").replace("\r\n", "\n"));

    let json: Value = serde_json::from_str(&report(&folder, "json")).unwrap();
    assert_eq!((&json["format"], &json["repaired"]), (&1.into(), &false.into()));
    assert_eq!(json["claims"][1]["name"], "false-assert-loses");
    assert_eq!(json["claims"][1]["holds"], false);

    let from_windows = format!("\u{feff}{}", Vec::from_iter(deal.lines()).join("\r\n"));
    assert_eq!(incentives(&from_windows, &[], &[]).0.stdout, finished.stdout);
}

#[test]
fn it_exits_0_only_if_every_claim_holds_under_the_chosen_rules() {
    let status = |flags| incentives(block("# sound.yaml"), flags, &[]).0.status;
    assert_eq!(status(&["--repaired"]), 0);
    assert_eq!(status(&[]), 1);
    assert_eq!(status(&["--repaired", "--without", "bond/forfeit"]), 1);
    assert_eq!(status(&["--with", "repair/no-such-thing"]), 2);
}

#[test]
fn the_pages_load_nothing_and_keep_the_files_text_as_text() {
    let deal = r#"
format: 1
summary: "<img src=x> ``` \e[2J\n# forged"
terms: {"<img src=y>": 1, escrow: {currency: "$$<img>"}}
steps: [play: agreed]"#;
    let (finished, folder) = incentives(deal, &[], &["html", "md"]);
    assert_eq!((finished.status, finished.stderr.as_str()), (1, ""));
    assert!(!finished.stdout.contains('\u{1b}') && !finished.stdout.contains("\n# forged"));

    let html = report(&folder, "html");
    assert_says(&html, "&lt;img src=y&gt;");
    for loader in ["<img", "<script", "<link", "url(", "http:", "https:"] {
        assert!(!html.contains(loader), "{loader}");
    }
    // One chart for all claims and one for each, in each of which the deal itself is marked.
    assert_eq!([html.matches("<svg").count(), html.matches(" own\"").count()], [7, 7]);
    assert_says(&html, "Escrow 1000, bond 0%. Failing: false-assert-loses");

    let markdown = report(&folder, "md");
    assert_says(&markdown, "| FAILS | `collusion-loses` |");
    let is_html = |event| {
        matches!(event, pulldown_cmark::Event::Html(_) | pulldown_cmark::Event::InlineHtml(_))
    };
    assert!(!pulldown_cmark::Parser::new(&markdown).any(is_html));
}

#[test]
fn what_it_cannot_honour_is_refused_by_name() {
    for (line, complaint) in [
        ("assumptions: {watching: 120%}", ":3:25: expected a percentage from 0% to 100%"),
        ("assumptions: {wathing: 1%}", ":3:15: unknown key wathing; the nearest is watching"),
        ("assumptions: {work_cost: \"-1\"}", ":3:26: expected an amount or a percentage"),
        ("assumptions: {act_cost: \"0.0000001\"}", "assumptions.act_cost: expected"),
        ("assumptions: {deduction: 0%}", "assumptions.deduction: expected 0.01% to 99.99%"),
        ("assumptions: {panel_errs: 100%}", "panel_errs and panel_silent are 100% and 1%"),
        ("deal: blank", "terms.escrow: the deal has no escrow"),
        ("terms: {dispute: null}", ":3:18: terms.dispute: the deal has no dispute clause"),
        ("terms: {deadline: null}", "terms.deadline"),
        ("terms: {escrow: {amount: \"0\"}}", "terms.escrow.amount"),
        ("terms: {parties: [$buyer, $seller, $third]}", "terms.parties"),
        ("terms: {price: {amount: \"9\", currency: EUR}}", "terms.price"),
        ("terms: {penalty: {non_delivery: 200%}}", "terms.penalty.non_delivery"),
        ("terms: {dispute: {appeal: {allowed: true, appeal_window: PT1H}}}", "appeal.panel"),
        ("terms: {dispute: {bond: null}}", "it lacks bond"),
        ("terms: {dispute: {challenge_window: PT1S}}", "does not count its dispute"),
        ("deal: staged", "terms.milestones"),
        ("deal: pooled", "terms.dispute.arbiter_pool"),
        ("to: both", "stands for 2 stories"),
    ] {
        let deal = format!("format: 1\nsteps: [play: agreed]\n{line}\n");
        let (finished, _) = incentives(&deal, &[], &[]);
        assert_eq!((finished.status, finished.stdout.as_str()), (2, ""), "{line}");
        assert_says(&finished.stderr, complaint);
    }
}
