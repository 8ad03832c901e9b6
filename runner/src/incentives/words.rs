//! The analysis in words, which the terminal and the pages share. Each line is safe for a terminal.

use anp_models::incentives::{Analysis, BreakEven, Gains, Lever, Number, Verdict};
use anp_reference::Amount;

use crate::terminal::{clipped, counted, plain};

/// What the players know, and what a verdict does not mean.
pub(super) const PREMISES: [&str; 5] = [
    "Both parties know the terms, the assumptions, whether the work was done, any league, and every move.",
    "Neither knows beforehand who will be watching, or how an impartial forum will rule.",
    "Each seeks the most money on average, and is honest when that costs nothing.",
    "A verdict covers this game's moves alone; `anp-conform check` looks for others that the rules allow.",
    "A default is a guess, and no measurement.",
];

const UNDER_THE_FEE: &str = "The bond is under the fee, so a real arbiter may decline (§10.3).";

pub(super) const FIGURES: [&str; 3] = ["a deviation gains", "least bond", "least watching"];

pub(super) struct Words<'a> {
    pub(super) analysis: &'a Analysis,
    summary: &'a str,
    rules: String,
    /// Money is written in base units times ten to this power, and to so many places.
    exponent: i16,
    places: u8,
}

impl<'a> Words<'a> {
    pub(super) fn new(analysis: &'a Analysis, summary: &'a str, rules: String) -> Self {
        let digits = analysis.escrow.to_string().len();
        // An escrow of under a hundredth of its currency reads better in base units.
        let is_tiny = digits + 2 <= analysis.decimals.into();
        let decimals = if is_tiny { 0 } else { analysis.decimals };
        let places = (usize::from(decimals) + 5).saturating_sub(digits).max(2);
        Self { analysis, summary, rules, exponent: -i16::from(decimals), places: places as u8 }
    }

    pub(super) fn failed(&self) -> impl Iterator<Item = &'a Verdict> {
        self.analysis.claims.iter().filter(|claim| !claim.holds)
    }

    pub(super) fn money(&self, number: &Number) -> String {
        number.decimal(self.exponent, self.places)
    }

    pub(super) fn gain(&self, number: &Number) -> String {
        let money = self.money(number);
        if money == "0" || money.starts_with('-') { money } else { format!("+{money}") }
    }

    pub(super) fn unit(&self) -> String {
        let currency = plain(&self.analysis.currency);
        let is_in_base_units = self.exponent == 0 && self.analysis.decimals > 0;
        if is_in_base_units { format!("base units of {currency}") } else { currency }
    }

    pub(super) fn deal(&self) -> Vec<String> {
        let Analysis { payer, provider, escrow, bond, fee, left_out, .. } = self.analysis;
        let [escrow, bond, fee] = [escrow, bond, fee].map(|it| self.money(it));
        let mut lines = vec![
            clipped(self.summary, 300),
            format!(
                "{payer} pays {provider} {escrow}, with bonds of {bond} and a fee of {fee}, in {}.",
                self.unit()
            ),
            format!("Under {}.", self.rules),
        ];
        if self.analysis.bond < self.analysis.fee {
            lines.push(UNDER_THE_FEE.into());
        }
        if !left_out.is_empty() {
            lines.push(format!("Not in the game: {}.", clipped(left_out.join(", "), 300)));
        }
        lines.iter().filter(|line| !line.is_empty()).map(plain).collect()
    }

    /// Those that the file gives, and then the defaults.
    pub(super) fn assumptions(&self) -> Vec<String> {
        let line = |(title, is_default)| {
            let chosen = self.analysis.assumptions.iter().filter(|it| it.is_default == is_default);
            let pairs = Vec::from_iter(chosen.map(|it| format!("{} {}", it.name, it.value)));
            (!pairs.is_empty()).then(|| plain(format!("{title}: {}.", pairs.join(", "))))
        };
        [("Assumed", false), ("Assumed by default", true)].into_iter().filter_map(line).collect()
    }

    /// The cells under [`FIGURES`].
    pub(super) fn figures(&self, claim: &Verdict) -> [String; 3] {
        [self.gain(&claim.deviation.gain), least(claim, Lever::Bond), least(claim, Lever::Watching)]
    }

    pub(super) fn not_arising(&self) -> String {
        format!("Nobody has the chance to break {}.", self.analysis.not_arising.join(", "))
    }

    pub(super) fn totals(&self) -> String {
        let claims = counted(self.analysis.claims.len(), "claim");
        match self.failed().count() {
            0 => format!("Honesty pays: no deviation gains, in {claims}."),
            failed => format!("Honesty does not pay: a deviation gains in {failed} of {claims}."),
        }
    }

    /// What leads to the deviation, and what it gains on average.
    pub(super) fn story(&self, claim: &Verdict) -> Vec<String> {
        let deviation = &claim.deviation;
        let mut lines = Vec::new();
        if !deviation.lead_up.is_empty() {
            lines.push(format!("Suppose that {}.", deviation.lead_up.join("; ")));
        }
        lines.push(format!("Honest:    {}.", deviation.instead_of));
        lines.push(format!("Deviation: {}.", deviation.act));
        let Gains { provider, payer, .. } = &deviation.gains;
        let [providers_name, payers_name] = self.purses(claim);
        let (provider, payer) = (self.gain(provider), self.gain(payer));
        lines.push(format!("On average: {providers_name} {provider}, {payers_name} {payer}."));
        lines.iter().map(plain).collect()
    }

    /// A table of how the deviation ends, with its heading.
    pub(super) fn endings(&self, claim: &Verdict) -> Vec<[String; 4]> {
        let [provider, payer] = self.purses(claim);
        let rows = claim.deviation.endings.iter().map(|ending| {
            let steps = ending.steps.join("; ");
            [
                format!("{}%", ending.chance.decimal(2, 2)),
                self.gain(&ending.gains.provider),
                self.gain(&ending.gains.payer),
                plain(if steps.is_empty() { "it is paid out" } else { &steps }),
            ]
        });
        [["chance".into(), provider, payer, "then".into()]].into_iter().chain(rows).collect()
    }

    fn purses(&self, claim: &Verdict) -> [String; 2] {
        [&self.analysis.provider, &self.analysis.payer].map(|name| {
            let is_allied = claim.name == "collusion-loses" && *name == claim.deviation.by;
            plain(if is_allied { format!("{name} with the arbiter") } else { name.clone() })
        })
    }
}

pub(super) fn verdict(claim: &Verdict) -> &'static str {
    if claim.holds { "holds" } else { "FAILS" }
}

pub(super) fn grounds(claim: &Verdict) -> String {
    let reading = if claim.is_in_the_text { "" } else { ", as we read it" };
    format!("§{}{reading}", claim.section.replace(", ", ", §"))
}

pub(super) fn percentage(bps: u128) -> String {
    format!("{}%", Amount::from_units(bps, 2))
}

/// A lever's cell in the table of claims.
fn least(claim: &Verdict, lever: Lever) -> String {
    let found = claim.break_even.iter().find(|it| it.lever == lever);
    match found.map(|it| (it.least_bps, it.fails_again_bps)) {
        Some((Some(least), Some(again))) => {
            format!("{}, not {}", percentage(least), percentage(again))
        }
        Some((Some(least), None)) => percentage(least),
        _ => "none".into(),
    }
}

pub(super) fn break_even(words: &Words<'_>, found: &BreakEven) -> String {
    let (lever, unit) = match found.lever {
        Lever::Bond => ("bond", " of the escrow"),
        Lever::Watching => ("watching rate", ""),
        Lever::Burn => ("burn", ""),
        _ => ("loss of reputation", " of the escrow"),
    };
    let Some(least) = found.least_bps else {
        return format!(
            "Least {lever}: none found, up to {}{unit}.",
            percentage(found.tried_up_to_bps)
        );
    };
    let again = found.fails_again_bps.map(|bps| format!(" At {} it fails again.", percentage(bps)));
    let amount = found.least_amount.as_ref().map(|it| format!(", which is {}", words.money(it)));
    let (amount, again) = (amount.unwrap_or_default(), again.unwrap_or_default());
    let mut line = format!("Least {lever}: {}{unit}{amount}.{again}", percentage(least));
    if found.least_amount.as_ref().is_some_and(|bond| *bond < words.analysis.fee) {
        line += &format!(" {UNDER_THE_FEE}");
    }
    line
}
