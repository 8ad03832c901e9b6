//! Writing for people, in a way that others' text cannot take over their terminal.

use std::io::{self, ErrorKind, Write};

/// Standard output. A reader that stops early, such as `head`, changes neither what is done nor
/// the exit status.
pub(crate) struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(io::stdout().write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(io::stdout().flush(), ())
    }
}

fn unless_closed<T>(result: io::Result<T>, closed: T) -> io::Result<T> {
    match result {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(closed),
        result => result,
    }
}

/// Tells of something that was passed over, and that fails nothing.
pub(crate) fn warn(text: impl ToString) {
    let _ = writeln!(io::stderr(), "warning: {}", plain(text));
}

/// `text` on one line, with everything escaped that is not printable.
pub(crate) fn plain(text: impl ToString) -> String {
    let escape = |c: char| match c {
        '"' | '\'' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    text.to_string().chars().map(escape).collect()
}
