//! Reading one harness message, in bounded memory.

use std::io::{self, BufRead, Read};

use anp_harness::MAX_MESSAGE_BYTES;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Line {
    Whole(Vec<u8>),
    /// The input ended without a line end.
    Unfinished(Vec<u8>),
    /// It is past the limit. The rest of it has not been read.
    TooLong,
}

/// The next line that is not blank, or `None` at the end of input.
pub(crate) fn read(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    loop {
        let mut line = Vec::new();
        if input.take(MAX_MESSAGE_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let ended = line.pop_if(|byte| *byte == b'\n').is_some();
        if line.len() > MAX_MESSAGE_BYTES {
            return Ok(Some(Line::TooLong));
        }
        if !line.trim_ascii().is_empty() {
            return Ok(Some(if ended { Line::Whole(line) } else { Line::Unfinished(line) }));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_inclusive() {
        let line_of = |length| {
            let line = io::repeat(b'x').take(length as u64).chain(&b"\n"[..]);
            read(&mut io::BufReader::new(line)).unwrap().unwrap()
        };
        assert!(matches!(line_of(MAX_MESSAGE_BYTES), Line::Whole(_)));
        assert!(matches!(line_of(MAX_MESSAGE_BYTES + 1), Line::TooLong));
    }

    #[test]
    fn blank_lines_are_passed_over() {
        let mut input = &b"\r\n\n{}\n \n[]"[..];
        assert_eq!(read(&mut input).unwrap(), Some(Line::Whole(b"{}".into())));
        assert_eq!(read(&mut input).unwrap(), Some(Line::Unfinished(b"[]".into())));
        assert_eq!(read(&mut input).unwrap(), None);
    }
}
