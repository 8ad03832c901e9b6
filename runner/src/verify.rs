//! `verify`: explains an Object or a History.

use std::io::Write;
use std::path::{Path, PathBuf};

use anp_reference::{
    Authority, DidDocument, History, Rule, Rulebook, VerifiedObject, Verifier, json,
};
use anyhow::{Context, ensure};
use clap::Args;
use serde_json::Value;

use crate::switches::RuleSwitches;
use crate::terminal::{BAD, GOOD, NOTABLE, cited, plain};
use crate::{Status, files, timeline};

#[derive(Args)]
pub(crate) struct VerifyArgs {
    /// An Object, exactly as it was received, or a History
    file: PathBuf,
    /// A DID document, or an array of them, for signers that are not a did:key; repeatable
    #[arg(long, value_name = "FILE")]
    documents: Vec<PathBuf>,
    /// For a Principal: also check a History against its Agents' aggregate caps
    #[arg(long)]
    accounting: bool,
    #[command(flatten)]
    rules: RuleSwitches,
}

pub(crate) fn verify(args: &VerifyArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let bytes = files::read(&args.file)?;
    let mut documents = Vec::new();
    for path in &args.documents {
        documents.extend(read_documents(path).with_context(|| format!("in {}", path.display()))?);
    }

    let rules = args.rules.rules()?.anp;
    if rules != Rulebook::STANDARD {
        writeln!(out, "{NOTABLE}Under {}.{NOTABLE:#}\n", args.rules.describe())?;
    }
    if let Some(history) = read_history(&bytes, &documents)
        .with_context(|| format!("{} is not a valid History", args.file.display()))?
    {
        drop(bytes);
        return Ok(timeline::print(&history.replay_with_rulebook(&rules), args.accounting, out)?);
    }
    ensure!(
        !args.accounting,
        "--accounting needs a History, and {} is an Object",
        args.file.display()
    );
    match Verifier::with_rulebook(rules).verify(&bytes, &documents.into_iter().collect()) {
        Ok(object) => describe(&object, out).map(|()| Status::AllIsWell),
        Err(refusal) => {
            let rule = refusal.rule();
            writeln!(
                out,
                "{BAD}INVALID{BAD:#} {rule}  ({}, {})",
                cited(rule.section()),
                rule.tier()
            )?;
            writeln!(out, "  {}\n  {}", rule.summary(), plain(refusal.detail()))?;
            match rule {
                Rule::DidResolves => {
                    writeln!(out, "  Hand in DID documents with --documents FILE.")?
                }
                Rule::JsonUtf8 => {
                    writeln!(out, "  An Object is never repaired: save it as plain UTF-8.")?
                }
                _ => {}
            }
            Ok(Status::Failures)
        }
    }
}

/// `None` if the file is not meant to be one. Unlike an Object, a History is a file like any other.
fn read_history(bytes: &[u8], documents: &[DidDocument]) -> anyhow::Result<Option<History>> {
    // By its words, so that a History that is cut short is still told from an Object. Inside a
    // History, an Object's own quotes are escaped.
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.contains(r#""anp_version""#)
        && json::parse(text.as_bytes()).map_or(true, |value| {
            value.get("anp_version").is_some() || value.get("ledger").is_none()
        })
        || ![r#""ledger""#, r#""objects""#].iter().any(|member| text.contains(member))
    {
        return Ok(None);
    }
    let explained = |refusal: anp_reference::Refusal| anyhow::anyhow!(refusal.detail());
    let mut history = json::parse(files::text(bytes)?.as_bytes()).map_err(explained)?;
    let listed = history
        .as_object_mut()
        .map(|members| members.entry("documents").or_insert(Value::Array(Vec::new())));
    if let Some(Value::Array(listed)) = listed {
        listed.extend(documents.iter().map(|document| serde_json::json!(document)));
    }
    History::read(history).map(Some).map_err(explained)
}

fn read_documents(path: &Path) -> anyhow::Result<Vec<DidDocument>> {
    Ok(match json::parse(files::text(&files::read(path)?)?.as_bytes())? {
        documents @ Value::Array(_) => serde_json::from_value(documents)?,
        document => vec![document.try_into()?],
    })
}

fn describe(object: &VerifiedObject, out: &mut impl Write) -> anyhow::Result<()> {
    writeln!(out, "{GOOD}VALID{GOOD:#} {} in {}", object.object_type(), object.suite().id())?;
    writeln!(out, "  hash      {}", object.hash())?;
    writeln!(out, "  id        {}", object.object_id())?;
    writeln!(out, "  thread    {}, sequence {}", object.thread_ref(), object.sequence())?;
    if let Some(previous) = object.previous_hash() {
        writeln!(out, "  extends   {previous}")?;
    }
    let target =
        object.object_type().target_member().and_then(|member| object.body().get(member)?.as_str());
    if let Some(target) = target {
        writeln!(out, "  target    {target}")?;
    }
    for signer in object.signers() {
        let authority = match &signer.authority {
            Some(Authority::Mandate(id)) => format!(", under mandate {id}"),
            Some(Authority::Accreditation(id)) => format!(", under accreditation {id}"),
            _ => String::new(),
        };
        writeln!(out, "  signed by {} as {}{authority}", signer.did.abbreviated(), signer.role)?;
    }
    Ok(writeln!(
        out,
        "Whether it counts, and whether its signers had the authority, only its Thread can show."
    )?)
}
