//! One cause of wrong answers: told on the terminal, and saved as a case and a scenario.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anp_reference::{HashAlgorithm, Tier, json as strict};
use anp_vectors::Case;
use anyhow::Context;
use serde_json::json;

use super::FuzzArgs;
use super::blame::{Blame, Class};
use super::reference::AnyRule;
use super::symptom::{self, Symptom};
use crate::run::{rerun_command, saved};
use crate::terminal::{self, BAD, NOTABLE, clipped, plain};

pub(super) struct Finding {
    /// A rule's id, a law's, or else the symptom's signature.
    pub(super) cause: String,
    pub(super) blame: Blame,
    /// The run that first showed it.
    run: u64,
    /// How many runs have shown it.
    pub(super) sightings: u64,
    is_fully_shrunk: bool,
    pub(super) symptom: Symptom,
    pub(super) case: Case,
    /// Why it does not fail the campaign, if it does not.
    pub(super) excuse: Option<String>,
}

impl Finding {
    pub(super) fn new(
        run: u64,
        symptom: Symptom,
        is_fully_shrunk: bool,
        blame: Blame,
    ) -> anyhow::Result<Self> {
        let Symptom { request, expect, .. } = &symptom;
        let law = blame.breach.as_ref().map(|breach| breach.law.citation());
        let cited = blame.rule.map(AnyRule::citation).or(law);
        let unexplained = match symptom.reply {
            Ok(_) => "The adapter and the reference disagree.",
            Err(_) => "The adapter gives no result.",
        };
        let (cause, section, summary) = cited.unwrap_or((&symptom.signature, "", unexplained));
        let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '/';
        let cause = cause.to_ascii_lowercase().replace(|c| !is_plain(c), "-");

        let mut case = symptom::case(request, expect).context("cannot make a case of a finding")?;
        // Named by its content too, so that shards and later campaigns can share a folder.
        let digest =
            HashAlgorithm::Sha3_384.digest(strict::canonical(&json!([request.params, expect])));
        let mark: String =
            digest.as_bytes().iter().take(4).map(|byte| format!("{byte:02x}")).collect();
        case.id = format!("fuzz/{cause}/{mark}");
        (case.section, case.summary) = (section.into(), summary.into());
        case.tier = if blame.class == Class::SpecViolation { Tier::Spec } else { Tier::Convention };
        match blame.rule {
            Some(AnyRule::Anp(rule)) => case.rules.push(rule),
            Some(AnyRule::Trust(rule)) => case.trust_rules.push(rule),
            None => {}
        }
        Ok(Self { cause, blame, run, sightings: 0, is_fully_shrunk, symptom, case, excuse: None })
    }

    /// Saves its case, and beside that any `story`.
    pub(super) fn save(
        &self,
        story: Option<String>,
        args: &FuzzArgs,
    ) -> anyhow::Result<Vec<PathBuf>> {
        let mut finding = json!({
            "class": self.blame.class.to_string(),
            "cause": self.cause,
            "grounds": self.blame.grounds,
            "message": self.symptom.message,
            "seed": args.seed.to_string(),
            "run": self.run,
            "fully_shrunk": self.is_fully_shrunk,
        });
        if let Some(breach) = &self.blame.breach {
            finding["law"] = breach.law.citation().0.into();
        }
        if args.against.is_some() {
            finding["adapter"] = args.adapter_words(self.symptom.adapter).trim().into();
        }
        let case = saved::write(&args.folder(), &self.case, finding)?;
        let Some(story) = story else { return Ok(vec![case]) };
        let path = case.with_extension("yaml");
        fs::write(&path, story).with_context(|| format!("cannot save {}", path.display()))?;
        Ok(vec![case, path])
    }

    pub(super) fn tell(
        &self,
        files: &[PathBuf],
        args: &FuzzArgs,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let Self { cause, blame, case, symptom, run, .. } = self;
        let style = if blame.class == Class::SpecViolation { BAD } else { NOTABLE };
        let section = if case.section.is_empty() {
            String::new()
        } else {
            format!("{}, ", terminal::cited(&case.section))
        };
        writeln!(
            out,
            "{style}{}{style:#} {cause}  ({section}run {run})",
            blame.class.to_string().to_uppercase()
        )?;
        writeln!(out, "  {}\n  {}", case.summary, blame.grounds)?;
        if args.against.is_some() {
            let command = args.adapter_words(symptom.adapter);
            let culprit = command.trim().trim_start_matches("-- ");
            writeln!(
                out,
                "  The two differ, and the reference does not side with: {}",
                plain(culprit)
            )?;
        }
        for (index, step) in case.steps.iter().enumerate() {
            writeln!(out, "  {index:>3}  {}", plain(step))?;
        }
        if let Some(text) = symptom.request.texts().next().filter(|_| case.steps.is_empty()) {
            writeln!(
                out,
                "  input: {}",
                plain(clipped(String::from_utf8_lossy(text.as_ref()), 160))
            )?;
        }
        if let Some(breach) = &blame.breach {
            writeln!(out, "  {}", plain(&breach.evidence))?;
        }
        writeln!(out, "{}", terminal::lines(&symptom.message, "  "))?;
        if !self.is_fully_shrunk {
            writeln!(out, "  Shrinking was cut short, by hangs or by Ctrl-C.")?;
        }
        if let Some(excuse) = &self.excuse {
            writeln!(out, "  {}", plain(excuse))?;
        }
        for (label, file) in ["saved", "scenario"].into_iter().zip(files) {
            writeln!(out, "  {label}: {}", plain(file.display()))?;
        }
        if !files.is_empty() {
            let rerun =
                rerun_command(case, Some(&args.folder()), &args.adapter_words(symptom.adapter));
            writeln!(out, "  rerun: {}", plain(rerun))?;
        }
        writeln!(out)
    }
}
