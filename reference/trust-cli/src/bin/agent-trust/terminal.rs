//! Showing others' text in a way that cannot take over a terminal.

/// `text` on one line, with everything escaped that is not printable.
pub(crate) fn plain(text: impl ToString) -> String {
    let escape = |c: char| match c {
        '"' | '\'' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    text.to_string().chars().map(escape).collect()
}
