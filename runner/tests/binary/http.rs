//! Adapters over HTTP, on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::process::{Command, Stdio};
use std::thread;

use super::{BINARY, anp_conform, assert_says, run, with_outcome};

#[test]
fn the_reference_passes_over_http() {
    let mut server = Command::new(BINARY)
        .args(["serve", "--listen", "127.0.0.1:0"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut announced = String::new();
    BufReader::new(server.stdout.take().unwrap()).read_line(&mut announced).unwrap();
    let url = announced.split_whitespace().last().unwrap();

    let (finished, report) = run(&["--strict", "--quick", "--jobs", "8", "--url", url]);
    let examined = anp_conform(&["doctor", "--url", url]);
    let fuzzed = anp_conform(&["fuzz", "--runs", "20", "--url", url]);
    let taken = anp_conform(&["serve", "--listen", url.split('/').nth(2).unwrap()]);
    server.kill().unwrap();
    server.wait().unwrap();
    assert_eq!(finished.status, 0, "{}", finished.stdout);
    assert_eq!(with_outcome(&report, "pass").len(), report["cases"].as_array().unwrap().len());
    assert_eq!((examined.status, fuzzed.status, taken.status), (0, 0, 2), "{}", examined.stdout);
    assert_says(&taken.stderr, "cannot listen at");
}

/// A URL at which one request gets `response`.
fn answering(response: &'static str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let _ = stream.read(&mut [0; 4096]);
        stream.write_all(response.as_bytes()).unwrap();
        let _ = stream.read_to_end(&mut Vec::new());
    });
    url
}

#[test]
fn an_endpoint_that_is_no_adapter_exits_2_and_passes_nothing() {
    let closed =
        format!("http://{}/", TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap());
    for (url, cause) in [
        (closed, "cannot be reached"),
        (
            answering("HTTP/1.1 200 OK\r\nContent-Length: 6\r\n\r\n<html>"),
            "not a JSON-RPC response: <html>",
        ),
        (
            answering("HTTP/1.1 302 Found\r\nLocation: /login\r\nContent-Length: 0\r\n\r\n"),
            "HTTP 302",
        ),
        (answering(""), "no answer in time"),
    ] {
        let timeout = if cause.contains("in time") { "0.5" } else { "30" };
        let (finished, report) = run(&["--timeout", timeout, "--url", &url]);
        assert_eq!((finished.status, with_outcome(&report, "pass")), (2, vec![]), "{cause}");
        assert_says(&finished.stderr, cause);
    }
}

#[test]
fn a_header_is_sent_and_its_value_is_told_to_nobody() {
    // It refuses everyone, and quotes what they showed it.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    let server = thread::spawn(move || {
        let mut stream = BufReader::new(listener.accept().unwrap().0);
        let head = Vec::from_iter(
            stream.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()),
        );
        let value = |name| head.iter().find_map(|line| line.strip_prefix(name)).unwrap().to_owned();
        stream.read_exact(&mut vec![0; value("content-length: ").parse().unwrap()]).unwrap();
        let shown = value("authorization: ");
        let body = format!("no such token: {}", shown.trim_start_matches("Bearer "));
        write!(stream.get_mut(), "HTTP/1.1 401 No\r\ncontent-length: {}\r\n\r\n{body}", body.len())
            .unwrap();
        shown
    });
    let (finished, report) =
        run(&["--quick", "--url", &url, "--header", "Authorization: Bearer s3cret"]);
    assert_eq!(server.join().unwrap(), "Bearer s3cret");
    assert_says(&finished.stderr, "no such token: [header]");

    let malformed = anp_conform(&["run", "--quick", "--url", &url, "--header", "Bearer s3cret"]);
    assert_says(&malformed.stderr, "--header number 1 is not NAME: VALUE");
    for text in [finished.stdout, finished.stderr, report.to_string(), malformed.stderr] {
        assert!(!text.contains("s3cret"), "{text}");
    }
}
