//! `verify`: explains Objects, Histories and saved cases.

mod findings;
mod history;
mod members;
mod object;

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anp_reference::{Bytes, DidDocument, MAX_OBJECT_BYTES, Rulebook, json};
use anyhow::{Context, anyhow, bail, ensure};
use clap::Args;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::switches::RuleSwitches;
use crate::terminal::{BAD, NOTABLE, STRONG, counted, lines, plain};
use crate::{COULD_NOT_RUN, Status, files};
use findings::Checked;

/// The version of the report's format, and of a saved case's.
const FORMAT: u32 = 1;

#[derive(Args)]
pub(crate) struct VerifyArgs {
    /// An Object, exactly as it was received, a History or a saved case; - is stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A DID document, or an array of them, for signers that are not a did:key; repeatable
    #[arg(long, value_name = "FILE")]
    documents: Vec<PathBuf>,
    /// Let a warning fail too
    #[arg(long)]
    strict: bool,
    /// Check Objects that are not yet signed
    #[arg(long, conflicts_with = "accounting")]
    draft: bool,
    /// For a Principal: also check a History against its Agents' aggregate caps
    #[arg(long)]
    accounting: bool,
    /// Also write every fault and warning to this .json file
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleSwitches,
}

/// What every file is checked under.
struct Setting<'a> {
    args: &'a VerifyArgs,
    documents: Vec<DidDocument>,
    rules: Rulebook,
}

pub(crate) fn verify(args: &VerifyArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let inputs: Vec<_> = args.files.iter().chain(&args.documents).collect();
    files::clear_reports(args.report.as_slice(), &["json"], &inputs)?;
    let from_stdin = inputs.iter().filter(|path| is_stdin(path)).count();
    ensure!(from_stdin <= 1, "stdin can be read only once, and - is given {from_stdin} times");
    let mut documents = Vec::new();
    for path in &args.documents {
        documents.extend(read_documents(path).with_context(|| format!("in {}", path.display()))?);
    }
    let setting = Setting { args, documents, rules: args.rules.rules()?.anp };
    if setting.rules != Rulebook::STANDARD {
        writeln!(out, "{NOTABLE}Under {}.{NOTABLE:#}\n", args.rules.describe())?;
    }

    let has_several = args.files.len() > 1;
    let (mut reports, mut failed, mut errors) = (Vec::new(), 0, Vec::new());
    for path in &args.files {
        if has_several {
            writeln!(out, "{STRONG}== {}{STRONG:#}", plain(path.display()))?;
        }
        let file = path.display().to_string();
        match setting.check(path, out) {
            Ok(checked) => {
                let passed = checked.conclude(args.strict, out)?;
                failed += usize::from(!passed);
                let outcome = if passed { "pass" } else { "fail" };
                let Checked { kind, faults, warnings, result } = checked;
                if args.report.is_some() {
                    reports.push(json!({
                        "file": file, "outcome": outcome, "kind": kind,
                        "faults": faults, "warnings": warnings, "result": result,
                    }));
                }
            }
            Err(error) => {
                let message = format!("{error:#}");
                if has_several {
                    writeln!(out, "{BAD}NOT CHECKED{BAD:#}\n{}", lines(&message, "  "))?;
                }
                reports.push(json!({"file": file, "outcome": "error", "error": message}));
                errors.push(message);
            }
        }
        if has_several {
            writeln!(out)?;
        }
    }
    if has_several {
        let (all, unchecked) = (args.files.len(), errors.len());
        let (passed, all) = (all - failed - unchecked, counted(all, "file"));
        writeln!(out, "{all}: {passed} passed, {failed} failed, {unchecked} not checked.")?;
    }

    let status = if failed > 0 { Status::Failures } else { Status::AllIsWell };
    if let Some(path) = &args.report {
        let report = json!({
            "format": FORMAT,
            "exit_status": if errors.is_empty() { status as u8 } else { COULD_NOT_RUN },
            "rules": args.rules.describe(),
            "strict": args.strict,
            "files": reports,
        });
        files::write_report(path, &files::json(&report)?)?;
    }
    ensure!(errors.is_empty(), errors.join("\n"));
    Ok(status)
}

impl Setting<'_> {
    fn check(&self, path: &Path, out: &mut impl Write) -> anyhow::Result<Checked> {
        let bytes = read(path)?;
        let checked = match unless_object(&bytes) {
            Ok(None) => self.object(&bytes, &[], out),
            Ok(Some(case)) if is_saved_case(&case) => self.case(case, out),
            Ok(Some(history)) => {
                drop(bytes);
                self.history(history, out)
            }
            Err(error) => Err(error.context("it is not a valid History")),
        };
        checked.with_context(|| format!("in {}", path.display()))
    }

    /// Its params are checked. What it expects of an adapter is left to `run --cases`.
    fn case(&self, mut case: Value, out: &mut impl Write) -> anyhow::Result<Checked> {
        files::require_format(&case, FORMAT)?;
        let params = case.get_mut("params").map(Value::take).unwrap_or_default();
        let member = |name| params.get(name).unwrap_or(&Value::Null);
        match case.get("method").unwrap_or(&Value::Null) {
            method if method == "replay" => self.history(params, out),
            method if method == "settle" => self.calls(&params, out),
            method if method == "verify" => {
                let object = Bytes::deserialize(member("object")).context("at /params/object")?;
                let documents: Option<Vec<_>> = Deserialize::deserialize(member("documents"))
                    .context("at /params/documents")?;
                self.object(object.as_ref(), &documents.unwrap_or_default(), out)
            }
            method => bail!(
                "there is nothing to verify in a case of the method {method}; \
                 put it to an adapter with `run --cases`"
            ),
        }
    }
}

/// `None` if the file is meant as an Object. Any other is a file that an editor may have saved.
fn unless_object(bytes: &[u8]) -> anyhow::Result<Option<Value>> {
    let parsed = files::text(bytes)
        .and_then(|text| json::parse(text.as_bytes()).map_err(|refusal| anyhow!(refusal.detail())));
    match parsed {
        Ok(value) => {
            let has = |name| value.get(name).is_some();
            let is_other = has("ledger") || has("objects") || is_saved_case(&value);
            Ok((is_other && !has("anp_version")).then_some(value))
        }
        // By its words, so that a History that is cut short is still told from an Object. Inside a
        // History, an Object's own quotes are escaped.
        Err(error) => {
            let (text, ..) = encoding_rs::UTF_8.decode(bytes);
            let says = |name: &str| text.contains(&format!("\"{name}\""));
            let may_be_object = says("anp_version") && bytes.len() <= MAX_OBJECT_BYTES;
            match (says("ledger") || says("objects") || says("params")) && !may_be_object {
                true => Err(error),
                false => Ok(None),
            }
        }
    }
}

fn is_saved_case(value: &Value) -> bool {
    ["format", "method", "params"].iter().all(|name| value.get(name).is_some())
}

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    if !is_stdin(path) {
        return files::read(path);
    }
    let mut bytes = Vec::new();
    let mut stdin = io::stdin().take(files::MAX_FILE_BYTES + 1);
    stdin.read_to_end(&mut bytes).context("cannot read stdin")?;
    ensure!(stdin.limit() > 0, "stdin is over the limit of 256 MiB");
    Ok(bytes)
}

fn read_documents(path: &Path) -> anyhow::Result<Vec<DidDocument>> {
    Ok(match json::parse(files::text(&read(path)?)?.as_bytes())? {
        documents @ Value::Array(_) => serde_path_to_error::deserialize(documents)?,
        document => vec![document.try_into()?],
    })
}
