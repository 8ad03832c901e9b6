//! Writing for people, in a way that others' text cannot take over their terminal.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const NOTABLE: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const STRONG: Style = Style::new().bold();

/// Standard output, with colour only where it is wanted. A reader that stops early, such as `head`,
/// changes neither the exit status nor the reports.
pub(crate) fn stdout() -> impl Write {
    struct Quiet<W>(W);
    fn unless_closed<T>(result: io::Result<T>, closed: T) -> io::Result<T> {
        result.or_else(|error| {
            if error.kind() == io::ErrorKind::BrokenPipe { Ok(closed) } else { Err(error) }
        })
    }
    impl<W: Write> Write for Quiet<W> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            unless_closed(self.0.write(bytes), bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            unless_closed(self.0.flush(), ())
        }
    }
    Quiet(anstream::stdout())
}

/// `text` on one line, with everything escaped that could move the cursor, reorder the line, or
/// give a command to a CI service that reads the log.
pub(crate) fn plain(text: impl Display) -> String {
    let mut safe = String::new();
    for c in text.to_string().chars() {
        let is_layout = matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let is_illegal_in_xml = matches!(c, '\u{fffe}' | '\u{ffff}');
        match c.is_control() || is_layout || is_illegal_in_xml {
            true => safe.extend(c.escape_default()),
            false => safe.push(c),
        }
    }
    // GitHub obeys `::` at the start of a line. It, Azure and TeamCity obey these anywhere.
    if safe.trim_start().starts_with("::") {
        safe = safe.replacen("::", r"\::", 1);
    }
    for service in ["##", "##vso", "##teamcity"] {
        if safe.contains(service) {
            safe = safe.replace(&format!("{service}["), &format!(r"{service}\["));
        }
    }
    safe
}

/// Tells of something that was passed over, and that fails nothing.
pub(crate) fn warn(text: impl Display) {
    let _ = writeln!(io::stderr(), "warning: {}", plain(text));
}

/// `text` with its line breaks kept, and every line indented so that none can pose as ours.
pub(crate) fn lines(text: &str, indent: &str) -> String {
    let lines: Vec<_> = text.lines().map(|line| format!("{indent}{}", plain(line))).collect();
    lines.join("\n")
}

/// The first `length` characters of `text`.
pub(crate) fn clipped(text: impl Display, length: usize) -> String {
    let text = text.to_string();
    let mut kept: String = text.chars().take(length).collect();
    if kept.len() < text.len() {
        kept.push('…');
    }
    kept
}

/// "§7.4". The second draft has words for sections.
pub(crate) fn cited(section: &str) -> String {
    match section.starts_with(char::is_lowercase) {
        true => format!("second draft, {section}"),
        false => format!("§{section}"),
    }
}

/// "1 case", or "2 cases".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Lays `rows` out in columns. Columns from `numbers_from` on are aligned to the right.
pub(crate) fn table(rows: &[Vec<String>], numbers_from: usize) -> Vec<String> {
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max()
    };
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let cells =
            row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
                match column < numbers_from {
                    true => format!("{cell:<width$}"),
                    false => format!("{cell:>width$}"),
                }
            });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}
