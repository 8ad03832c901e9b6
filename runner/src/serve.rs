//! `serve`: the reference as an adapter.

use std::io::{self, BufRead, Write};

use anp_harness::{ReferenceAdapter, rpc};
use serde_json::Value;

use crate::Status;
use crate::cli::ServeArgs;
use crate::lines::{self, Line};

pub(crate) fn serve(args: &ServeArgs) -> anyhow::Result<Status> {
    let rules = args.rules.rules()?;
    let mut adapter = ReferenceAdapter::with_rulebook(rules.anp).with_trust_rulebook(rules.trust);
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    while let Some(line) = lines::read(&mut input)? {
        let answer = match line {
            Line::Whole(line) | Line::Unfinished(line) => adapter.answer_line(&line),
            Line::TooLong => {
                input.skip_until(b'\n')?;
                let error =
                    rpc::Error::new(rpc::Error::INVALID_REQUEST, "the message is over 64 MiB");
                Some(rpc::response(&Value::Null, Err(error)))
            }
        };
        match output.write_all(answer.unwrap_or_default().as_bytes()).and_then(|()| output.flush())
        {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            written => written?,
        }
    }
    Ok(Status::AllIsWell)
}
