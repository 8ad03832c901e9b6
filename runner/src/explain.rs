//! `explain`: one rule or one case, in full.

use std::io::{self, Write};

use anp_reference::Rule;
use anp_vectors::{Case, TestSuite};
use anyhow::bail;

use crate::terminal::{STRONG, clipped, counted, plain};
use crate::{Status, cli, rules};

pub(crate) fn explain(id: &str, out: &mut impl Write) -> anyhow::Result<Status> {
    let mut suite = TestSuite::embedded()?;
    if id.starts_with("trace/") {
        suite.extend(anp_models::traces().cases);
    }
    if let Ok(rule) = id.parse() {
        explain_rule(rule, &suite, out)?;
    } else if let Some(case) = suite.case(id) {
        explain_case(case, &suite, out)?;
    } else {
        let known = Rule::ALL
            .iter()
            .map(|rule| rule.id())
            .chain(suite.cases().iter().map(|case| &*case.id));
        bail!("no rule or case is named {id}{}", cli::suggestion(id, known));
    }
    Ok(Status::AllIsWell)
}

fn explain_rule(rule: Rule, suite: &TestSuite, out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "{STRONG}rule {rule}{STRONG:#}  (§{}, {}, {})",
        rule.section(),
        rule.tier(),
        rule.capability()
    )?;
    writeln!(out, "  {}\n  switched off: {}", rule.summary(), rules::when_switched_off(rule))?;
    let cases: Vec<_> = suite.cases().iter().filter(|case| case.rules.contains(&rule)).collect();
    writeln!(out, "\n{}", counted(cases.len(), "case"))?;
    cases.iter().try_for_each(|case| writeln!(out, "  {}: {}", case.id, case.summary))
}

fn explain_case(case: &Case, suite: &TestSuite, out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "{STRONG}case {}{STRONG:#}  (§{}, {}, {})",
        case.id, case.section, case.tier, case.capability
    )?;
    writeln!(out, "  {}", case.summary)?;
    for rule in &case.rules {
        writeln!(out, "  rule {rule}: {}", rule.summary())?;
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
