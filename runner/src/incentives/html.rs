//! One HTML page that loads nothing. `maud` escapes all that is not ours.

use std::collections::BTreeSet;

use anp_models::incentives::{Point, Verdict};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::words::{self, Words};

/// The size of a point of the region, and the room for the axes' labels.
const CELL: (usize, usize) = (54, 26);
const MARGIN: (usize, usize) = (70, 44);

pub(super) fn page(words: &Words<'_>) -> String {
    let analysis = words.analysis;
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { "Does honesty pay?" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { "Does honesty pay?" }
                @for line in words.deal() { p { (line) } }
                p.totals.(class(words.failed().count() == 0)) { (words.totals()) }
                (claims(words))
                p.note { (words.not_arising()) }

                h2 { "Where honesty pays" }
                p.note {
                    "Each cell is a game of its own, with the same fee. ✓ holds, ✗ fails, and the outlined cell is this deal."
                }
                div.charts {
                    (chart(words, "Every claim", |point| point.failing.is_empty()))
                    @for claim in &analysis.claims {
                        (chart(words, claim.name, |point| !point.failing.contains(&claim.name)))
                    }
                }
                h2 { "For every claim to hold" }
                ul { @for found in &analysis.break_even { li { (words::break_even(words, found)) } } }
                @for claim in words.failed() { (failure(words, claim)) }

                h2 { "Assumptions" }
                @for line in words.assumptions() { p { (line) } }
                ul { @for premise in words::PREMISES { li { (premise) } } }
            }
        }
    };
    page.into_string()
}

fn class(holds: bool) -> &'static str {
    if holds { "good" } else { "bad" }
}

fn claims(words: &Words<'_>) -> Markup {
    html! {
        div.scroll { table {
            tr { @for name in ["verdict", "claim", "made in", "statement"] { th { (name) } } @for name in words::FIGURES { th.number { (name) } } }
            @for claim in &words.analysis.claims {
                tr {
                    td.(class(claim.holds)) { (words::verdict(claim)) }
                    td { code { (claim.name) } }
                    td { (words::grounds(claim)) }
                    td { (claim.statement) }
                    @for figure in words.figures(claim) { td.number { (figure) } }
                }
            }
        } }
    }
}

fn failure(words: &Words<'_>, claim: &Verdict) -> Markup {
    html! {
        h2 { code { (claim.name) } " fails" }
        @for line in words.story(claim) { p { (line) } }
        div.scroll { table {
            @for (index, [figures @ .., then]) in words.endings(claim).iter().enumerate() {
                tr {
                    @if index == 0 {
                        @for name in figures { th.number { (name) } } th { (then) }
                    } @else {
                        @for figure in figures { td.number { (figure) } } td { (then) }
                    }
                }
            }
        } }
        ul { @for found in &claim.break_even { li { (words::break_even(words, found)) } } }
    }
}

/// The escrow grows to the right, and the bond upward.
fn chart(words: &Words<'_>, title: &str, holds: impl Fn(&Point) -> bool) -> Markup {
    let region = &words.analysis.region;
    let escrows = BTreeSet::from_iter(region.iter().map(|point| &point.escrow));
    let bonds = BTreeSet::from_iter(region.iter().map(|point| point.bond_bps));
    let left = |escrow| MARGIN.0 + CELL.0 * escrows.iter().filter(|it| **it < escrow).count();
    let top = |bond| CELL.1 * bonds.iter().filter(|it| **it > bond).count();
    let (width, height) = (CELL.0 * escrows.len(), CELL.1 * bonds.len());
    let describe = |point: &Point| {
        let (escrow, bond) = (words.money(&point.escrow), words::percentage(point.bond_bps));
        let failing =
            if point.failing.is_empty() { "none".into() } else { point.failing.join(", ") };
        format!("Escrow {escrow}, bond {bond}. Failing: {failing}")
    };
    html! {
        figure {
            figcaption { (title) }
            svg role="img" aria-label={ (title) ", by bond and escrow" } viewBox={ "0 0 " (MARGIN.0 + width) " " (height + MARGIN.1) } {
                @for point in region {
                    @let (x, y) = (left(&point.escrow), top(point.bond_bps));
                    g.(class(holds(point))).own[point.is_the_deal] {
                        title { (describe(point)) }
                        rect x=(x + 1) y=(y + 1) width=(CELL.0 - 2) height=(CELL.1 - 2) {}
                        text x=(x + CELL.0 / 2) y=(y + 17) { @if holds(point) { "✓" } @else { "✗" } }
                    }
                }
                @for bond in &bonds { text.bond x=(MARGIN.0 - 6) y=(top(*bond) + 17) { (words::percentage(*bond)) } }
                @for escrow in &escrows {
                    @let label = words.money(escrow);
                    @let squeezed = (label.len() > 7).then_some(CELL.0 - 4);
                    text x=(left(escrow) + CELL.0 / 2) y=(height + 15) textLength=[squeezed] lengthAdjust="spacingAndGlyphs" { (label) }
                }
                text x=(MARGIN.0 + width / 2) y=(height + 36) { "escrow, in " (words.unit()) }
                text transform={ "translate(11 " (height / 2) ") rotate(-90)" } { "bond, as a share of the escrow" }
            }
        }
    }
}
