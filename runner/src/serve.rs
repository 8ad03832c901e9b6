//! `serve`: the reference as an adapter.

use std::io::{self, BufRead, Read, Write};
use std::net::{SocketAddr, TcpListener};
use std::time::Duration;

use anp_harness::{MAX_MESSAGE_BYTES, ReferenceAdapter, rpc};
use anp_models::Rules;
use anyhow::Context;
use clap::Args;
use oxhttp::model::{Body, Method, Request, Response, StatusCode, header};
use serde_json::Value;

use crate::Status;
use crate::lines::{self, Line};
use crate::switches::RuleSwitches;

/// So that half-sent requests cannot hold every connection.
const LONGEST_SILENCE: Duration = Duration::from_secs(30);

#[derive(Args)]
pub(crate) struct ServeArgs {
    /// Answer HTTP POSTs at this address, such as 127.0.0.1:8080, instead of stdin. Port 0 takes any free one
    #[arg(long, value_name = "ADDRESS")]
    listen: Option<String>,
    #[command(flatten)]
    rules: RuleSwitches,
}

pub(crate) fn serve(args: &ServeArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let rules = args.rules.rules()?;
    match &args.listen {
        Some(address) => {
            listen(address, rules, out).with_context(|| format!("cannot listen at {address}"))?
        }
        None => converse(rules)?,
    }
    Ok(Status::AllIsWell)
}

fn adapter(rules: Rules) -> ReferenceAdapter {
    ReferenceAdapter::with_rulebook(rules.anp).with_trust_rulebook(rules.trust)
}

fn too_long() -> String {
    rpc::response(
        Value::Null,
        Err(rpc::Error::new(rpc::Error::INVALID_REQUEST, "the message is over 64 MiB")),
    )
}

fn converse(rules: Rules) -> io::Result<()> {
    let mut adapter = adapter(rules);
    let (mut input, mut output) =
        (io::BufReader::with_capacity(1 << 16, io::stdin()), io::stdout().lock());
    while let Some(line) = lines::read(&mut input)? {
        let answer = match line {
            Line::Whole(line) | Line::Unfinished(line) => adapter.answer_line(&line),
            Line::TooLong => input.skip_until(b'\n').map(|_| Some(too_long()))?,
        };
        match output.write_all(answer.unwrap_or_default().as_bytes()).and_then(|()| output.flush())
        {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            written => written?,
        }
    }
    Ok(())
}

fn listen(address: &str, rules: Rules, out: &mut impl Write) -> io::Result<()> {
    // The server does not say which port it got, so the port is chosen first.
    let address: SocketAddr = TcpListener::bind(address)?.local_addr()?;
    let server = oxhttp::Server::new(move |request| answer(request, rules))
        .bind(address)
        .with_global_timeout(LONGEST_SILENCE)
        .with_max_concurrent_connections(128)
        .spawn()?;
    writeln!(out, "Listening at http://{address}/")?;
    out.flush()?;
    server.join()
}

fn answer(request: &mut Request<Body>, rules: Rules) -> Response<Body> {
    let mut message = Vec::new();
    let is_post = request.method() == Method::POST;
    let (status, body) =
        match request.body_mut().take(MAX_MESSAGE_BYTES as u64 + 1).read_to_end(&mut message) {
            Ok(length) if length > MAX_MESSAGE_BYTES => (StatusCode::PAYLOAD_TOO_LARGE, too_long()),
            Ok(_) if is_post => adapter(rules)
                .answer_line(&message)
                .map_or((StatusCode::NO_CONTENT, String::new()), |answer| (StatusCode::OK, answer)),
            Ok(_) => (StatusCode::METHOD_NOT_ALLOWED, String::new()),
            Err(_) => (StatusCode::BAD_REQUEST, String::new()),
        };
    let response = Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, "application/json")
        .header(header::ALLOW, "POST");
    response.body(body.into()).unwrap_or_default()
}
