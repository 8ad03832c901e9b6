//! The analysis for a terminal.

use std::io::{self, Write};

use anp_models::incentives::Verdict;

use super::words::{self, Words};
use crate::terminal::{self, BAD, GOOD, STRONG};

/// The heading, and the likeliest endings.
const MOST_ROWS: usize = 6;

pub(super) fn print(words: &Words<'_>, out: &mut impl Write) -> io::Result<()> {
    for line in words.deal() {
        writeln!(out, "{line}")?;
    }
    writeln!(out)?;
    let claims = &words.analysis.claims;
    let rows = claims.iter().map(|claim| {
        Vec::from_iter(
            [claim.name.into(), words::grounds(claim)].into_iter().chain(words.figures(claim)),
        )
    });
    let heading =
        ["claim", "made in"].into_iter().chain(words::FIGURES).map(String::from).collect();
    let lines = terminal::table(&Vec::from_iter([heading].into_iter().chain(rows)), 2);
    writeln!(out, "       {}", lines.first().map_or("", String::as_str))?;
    for (claim, line) in claims.iter().zip(lines.iter().skip(1)) {
        let style = if claim.holds { GOOD } else { BAD };
        writeln!(out, "{style}{}{style:#}  {line}", words::verdict(claim))?;
    }

    writeln!(out, "{}", words.not_arising())?;

    for claim in words.failed() {
        writeln!(out, "\n{BAD}FAILS{BAD:#} {STRONG}{}{STRONG:#}", claim.name)?;
        writeln!(out, "  The claim: {}", claim.statement)?;
        for line in story(words, claim, MOST_ROWS) {
            writeln!(out, "  {line}")?;
        }
    }

    writeln!(out, "\n{STRONG}For every claim to hold{STRONG:#}, changing one thing alone:")?;
    for found in &words.analysis.break_even {
        writeln!(out, "  {}", words::break_even(words, found))?;
    }
    writeln!(out)?;
    for line in words.assumptions().iter().map(String::as_str).chain(words::PREMISES) {
        writeln!(out, "{}", line)?;
    }
    let style = if words.failed().count() == 0 { GOOD } else { BAD };
    writeln!(out, "\n{style}{}{style:#}", words.totals())
}

/// The deviation, at most so many `rows` of its endings, and its break-even.
pub(super) fn story(words: &Words<'_>, claim: &Verdict, rows: usize) -> Vec<String> {
    let (mut lines, endings) = (words.story(claim), words.endings(claim));
    let figures = endings.iter().take(rows).map(|[figures @ .., _]| figures.to_vec());
    let figures = terminal::table(&Vec::from_iter(figures), 0);
    lines.extend(figures.iter().zip(&endings).map(|(it, [.., then])| format!("  {it}  {then}")));
    if endings.len() > rows {
        lines.push(format!("  and {} less likely, which --report lists", endings.len() - rows));
    }
    lines.extend(claim.break_even.iter().map(|found| words::break_even(words, found)));
    lines
}
