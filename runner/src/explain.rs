//! `explain`: one rule, case or finding, in full.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use anp_models::Finding;
use anp_reference::Tier;
use anp_vectors::{Case, TestSuite};
use anyhow::{Context, bail};
use clap::Args;

use crate::rules::Row;
use crate::terminal::{STRONG, cited, clipped, counted, plain};
use crate::{Status, cli, rules};

#[derive(Args)]
pub(crate) struct ExplainArgs {
    /// Its id, such as proof/order, proof/order/swapped or finding/vanished-arbiter
    id: String,
    /// Save the finding's or the case's signed History to this new file, for `verify`
    #[arg(long, value_name = "FILE")]
    history: Option<PathBuf>,
}

pub(crate) fn explain(
    ExplainArgs { id, history }: &ExplainArgs,
    out: &mut impl Write,
) -> anyhow::Result<Status> {
    let mut suite = TestSuite::embedded()?;
    if id.starts_with("trace/") {
        suite.extend(anp_models::traces(&|derived| derived == id).cases);
    }
    let signed = if let Some(rule) = rules::named(id) {
        explain_rule(rule, &suite, out)?;
        None
    } else if let Some(finding) = Finding::ALL.iter().find(|finding| finding.id == id) {
        explain_finding(finding, out)?;
        history.as_ref().and_then(|_| finding.history())
    } else if let Some(case) = suite.case(id) {
        explain_case(case, &suite, out)?;
        (case.method == "replay").then(|| suite.params(case))
    } else {
        let known =
            rules::all().map(|rule| rule.id).chain(Finding::ALL.iter().map(|finding| finding.id));
        let known =
            known.map(|id| -> &str { id }).chain(suite.cases().iter().map(|case| &*case.id));
        bail!("no rule, case or finding is named {id}{}", cli::suggestion(id, known));
    };

    if let Some(path) = history {
        let signed = signed.with_context(|| format!("{id} has no History"))?;
        File::create_new(path)
            .and_then(|mut file| writeln!(file, "{signed:#}"))
            .with_context(|| format!("cannot create {}", path.display()))?;
        writeln!(out, "\nSaved. Replay it with: anp-conform verify {}", plain(path.display()))?;
    }
    Ok(Status::AllIsWell)
}

fn explain_finding(finding: &Finding, out: &mut impl Write) -> io::Result<()> {
    let (Finding { id, summary, property, reading, repair, wording, .. }, (section, promise)) =
        (finding, finding.promise().unwrap_or_default());
    writeln!(out, "{STRONG}{id}{STRONG:#}\n  {summary}")?;
    let story = finding.story().map(|story| story.to_string()).unwrap_or_default();
    for (title, text) in [
        (format!("promise {property} (§{section})"), format!("  {promise}")),
        ("counterexample, under the rules as written".into(), story),
        ("rests on".into(), format!("  {reading}")),
        (repair.to_string(), format!("  {}", repair.summary())),
        (format!("proposed wording for §{}", repair.section()), format!("  {wording}")),
        ("see it".into(), format!("  anp-conform check {}", finding.arguments())),
    ] {
        writeln!(out, "\n{STRONG}{title}{STRONG:#}\n{text}")?;
    }
    Ok(())
}

fn rules_of(case: &Case) -> impl Iterator<Item = &'static str> {
    case.rules.iter().map(|rule| rule.id()).chain(case.trust_rules.iter().map(|rule| rule.id()))
}

fn explain_rule(
    rule @ Row { id, section, tier, capability, summary, .. }: Row,
    suite: &TestSuite,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "{STRONG}rule {id}{STRONG:#}  ({}, {tier}, {capability})", cited(section))?;
    writeln!(out, "  {summary}\n  switched off: {}", rule.when_switched_off())?;
    if tier == Tier::Repair {
        let mut findings = Finding::ALL.iter().filter(|finding| finding.repair.id() == id);
        writeln!(out, "\nIt removes")?;
        return findings
            .try_for_each(|finding| writeln!(out, "  {}: {}", finding.id, finding.summary));
    }
    let cases: Vec<_> =
        suite.cases().iter().filter(|case| rules_of(case).any(|about| about == id)).collect();
    writeln!(out, "\n{}", counted(cases.len(), "case"))?;
    cases.iter().try_for_each(|case| writeln!(out, "  {}: {}", case.id, case.summary))
}

fn explain_case(case: &Case, suite: &TestSuite, out: &mut impl Write) -> io::Result<()> {
    let Case { id, section, tier, capability, summary, .. } = case;
    writeln!(
        out,
        "{STRONG}case {id}{STRONG:#}  ({}, {tier}, {capability})\n  {summary}",
        cited(section)
    )?;
    for Row { id, summary, .. } in rules_of(case).filter_map(rules::named) {
        writeln!(out, "  rule {id}: {summary}")?;
    }
    if let Some(twin) = &case.twin {
        writeln!(out, "  It passes only if its valid twin does: {twin}")?;
    }
    for (index, step) in case.steps.iter().enumerate() {
        writeln!(out, "  {index:>3}  {step}")?;
    }
    writeln!(out, "\n{STRONG}expected{STRONG:#}\n{}", plain(&case.expect))?;
    let worked = suite.worked(case).unwrap_or_default();
    for (name, value) in worked.as_object().into_iter().flatten() {
        let text = value.as_str().map_or_else(|| value.to_string(), String::from);
        writeln!(out, "\n{STRONG}{name}{STRONG:#}\n{}", plain(clipped(text, 2000)))?;
    }
    // Last and whole, so that `| tail -1` can be piped into an adapter.
    let request = anp_harness::rpc::request(1, &case.method, &suite.params(case));
    write!(out, "\n{STRONG}request{STRONG:#}\n")?;
    writeln!(out, "{}", ascii_json(request.trim_end()))
}

/// The same JSON with everything but printable ASCII escaped, which no terminal can alter.
fn ascii_json(json: &str) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ b' '..=b'~') => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    json.encode_utf16().map(escape).collect()
}
