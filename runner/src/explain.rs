//! `explain`: one rule, case or finding, in full.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anp_models::{Finding, Limit};
use anp_reference::{Rulebook, Tier};
use anp_vectors::{Case, Scenario, TestSuite, acting, stories, tokens, variations};
use anyhow::{Context, bail, ensure};
use clap::Args;

use crate::rules::Row;
use crate::run::saved;
use crate::terminal::{self, STRONG, cited, clipped, counted, plain};
use crate::{Status, files, play, rules, typed};

#[derive(Args)]
pub(crate) struct ExplainArgs {
    /// Its id, such as proof/order, proof/order/swapped or finding/vanished-arbiter; or the file of a saved case
    id: String,
    /// Save the finding's or the case's signed History to this new file, for `verify`
    #[arg(long, value_name = "FILE")]
    history: Option<PathBuf>,
    /// Save its scenario to this new file, to edit and `play`
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// Explain a case as `run --repaired` has it
    #[arg(long)]
    repaired: bool,
}

pub(crate) fn explain(
    args @ ExplainArgs { id, .. }: &ExplainArgs,
    out: &mut impl Write,
) -> anyhow::Result<Status> {
    let mut suite = TestSuite::embedded()?;
    if id.starts_with("trace/") {
        suite.extend(stories::traces()?);
    }
    if id.starts_with(acting::PREFIX) {
        suite.extend(acting::cases()?);
    }
    if tokens::are_needed_by(id) {
        suite.extend(tokens::cases(suite.cases())?);
    }
    let is_repaired = args.repaired || id.trim_start_matches("bare/").starts_with("repair/");
    if is_repaired {
        suite.repair(false)?;
    } else {
        suite.extend(variations::named(id));
    }
    let history_of = |case: &Case| (case.method == "replay").then(|| suite.params(case));
    let (history, scenario) = if let Some(rule) = rules::named(id) {
        explain_rule(rule, &suite, out)?;
        (None, None)
    } else if let Some(finding) = Finding::ALL.iter().find(|finding| finding.id == id) {
        let scenario = finding.scenario();
        explain_finding(finding, out)?;
        show(scenario.as_ref(), out)?;
        (scenario.as_ref().map(Scenario::sign).transpose()?, scenario)
    } else if let Some(limit) = Limit::ALL.iter().find(|limit| limit.id == id) {
        let scenario = limit.scenario();
        explain_limit(limit, out)?;
        show(scenario.as_ref(), out)?;
        (scenario.as_ref().map(Scenario::sign).transpose()?, scenario)
    } else if let Some(case) = suite.case(id) {
        let case = &*suite.signed(case);
        let scenario = if case.steps.is_empty() { None } else { stories::scenario(id) };
        let scenario =
            scenario.map(|it| if is_repaired { it.under(&Rulebook::REPAIRED) } else { it });
        explain_case(case, scenario.as_ref(), &suite, out)?;
        (history_of(case), scenario)
    } else if Path::new(id).is_file() {
        let (case, scenario) = saved_case(Path::new(id))?;
        explain_case(&case, scenario.as_ref(), &suite, out)?;
        (history_of(&case), scenario)
    } else {
        let findings = Finding::ALL.iter().map(|it| it.id).chain(Limit::ALL.iter().map(|it| it.id));
        let known = rules::all().map(|rule| rule.id).chain(findings);
        let known =
            known.map(|id| -> &str { id }).chain(suite.cases().iter().map(|case| &*case.id));
        bail!("no rule, case or finding is named {id}{}", typed::suggestion(id, known));
    };

    let flag =
        if is_repaired || Limit::ALL.iter().any(|it| it.id == id) { " --repaired" } else { "" };
    if let Some(path) = &args.history {
        let history = history.with_context(|| format!("{id} has no History"))?;
        save(path, &format!("{history:#}\n"))?;
        writeln!(
            out,
            "\nSaved. Replay it with: anp-conform verify {}{flag}",
            plain(path.display())
        )?;
    }
    if let Some(path) = &args.scenario {
        save(path, &scenario.with_context(|| format!("{id} has no scenario"))?.to_string())?;
        writeln!(out, "\nSaved. Tell it with: anp-conform play {}{flag}", plain(path.display()))?;
    }
    Ok(Status::AllIsWell)
}

/// With the scenario that `fuzz` saved beside it, if there is one.
fn saved_case(path: &Path) -> anyhow::Result<(Case, Option<Scenario>)> {
    let is_scenario = matches!(files::extension(path).as_str(), "yaml" | "yml");
    ensure!(!is_scenario, "{0} is a scenario; tell it with: anp-conform play {0}", path.display());
    let beside = path.with_extension("yaml");
    let scenario = if beside.is_file() { play::read(&beside)?.pop() } else { None };
    Ok((saved::read(path)?, scenario))
}

fn save(path: &Path, content: &str) -> anyhow::Result<()> {
    let saved = File::create_new(path).and_then(|mut file| file.write_all(content.as_bytes()));
    saved.with_context(|| format!("cannot create {}", path.display()))
}

/// Unindented, so that it can be copied as it stands.
fn show(scenario: Option<&Scenario>, out: &mut impl Write) -> io::Result<()> {
    let Some(scenario) = scenario else { return Ok(()) };
    writeln!(out, "\n{STRONG}scenario{STRONG:#}\n{}", terminal::lines(&scenario.to_string(), ""))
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
        ("conflict with a MUST".into(), format!("  {}", finding.conflict.unwrap_or("None."))),
        ("see it".into(), format!("  anp-conform check {}", finding.arguments())),
    ] {
        writeln!(out, "\n{STRONG}{title}{STRONG:#}\n{text}")?;
    }
    Ok(())
}

fn explain_limit(
    limit @ Limit { id, summary, property, reading, why, remedy, .. }: &Limit,
    out: &mut impl Write,
) -> io::Result<()> {
    let (section, promise) = limit.promise().unwrap_or_default();
    writeln!(out, "{STRONG}{id}{STRONG:#}\n  {summary}")?;
    for (title, text) in [
        (&*format!("promise {property} (§{section})"), format!("  {promise}")),
        (
            "counterexample, with every repair on",
            limit.story().map(|it| it.to_string()).unwrap_or_default(),
        ),
        ("rests on", format!("  {reading}")),
        ("why it has no repair", format!("  {why}")),
        ("what can be done", format!("  {remedy}")),
        ("see it", format!("  anp-conform check {}", limit.arguments())),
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
        findings.try_for_each(|it| writeln!(out, "  It removes {}: {}", it.id, it.summary))?;
    }
    let cases: Vec<_> =
        suite.cases().iter().filter(|case| rules_of(case).any(|about| about == id)).collect();
    writeln!(out, "\n{}", counted(cases.len(), "case"))?;
    cases.iter().try_for_each(|case| writeln!(out, "  {}: {}", case.id, case.summary))
}

fn explain_case(
    case: &Case,
    scenario: Option<&Scenario>,
    suite: &TestSuite,
    out: &mut impl Write,
) -> io::Result<()> {
    let Case { id, section, tier, capability, summary, .. } = case;
    let section =
        if section.is_empty() { String::new() } else { format!("{}, ", plain(cited(section))) };
    writeln!(out, "{STRONG}case {id}{STRONG:#}  ({section}{tier}, {capability})\n  {summary}")?;
    for Row { id, summary, .. } in rules_of(case).filter_map(rules::named) {
        writeln!(out, "  rule {id}: {summary}")?;
    }
    if let Some(twin) = &case.twin {
        writeln!(out, "  It passes only if its valid twin does: {}", plain(twin))?;
    }
    for (index, step) in case.steps.iter().enumerate() {
        writeln!(out, "  {index:>3}  {}", plain(step))?;
    }
    show(scenario, out)?;
    if case.method == acting::METHOD {
        let hint = "Save it with --scenario FILE, and watch your agent in it: anp-conform play FILE -- COMMAND";
        return writeln!(out, "\nIts requests depend on the agent's answers. {hint}");
    }
    writeln!(out, "\n{STRONG}expected{STRONG:#}\n{}", plain(&case.expect))?;
    let worked = suite.worked(case).unwrap_or_default();
    for (name, value) in worked.as_object().into_iter().flatten() {
        let text = value.as_str().map_or_else(|| value.to_string(), String::from);
        writeln!(out, "\n{STRONG}{}{STRONG:#}\n{}", plain(name), plain(clipped(text, 2000)))?;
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
