//! Keys, logs and scores.

use std::fs::File;

use crate::{Desk, last_word};

fn append(desk: &Desk, page: usize) -> String {
    let statement =
        format!("--about {} --claim paid --evidence https://example.com/{page}", desk.seller);
    format!("log append log.jsonl --key buyer.json {statement}")
}

#[test]
fn a_key_is_private_and_never_overwritten() {
    let desk = Desk::new();
    desk.run("key new buyer.json").fails(2, "buyer.json exists already");
    assert_eq!(desk.run("key show buyer.json").succeeds().trim(), desk.buyer);
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(desk.path("buyer.json").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }

    desk.write("mixed.json", desk.read("buyer.json").replace(&desk.buyer, &desk.seller));
    desk.run("key show mixed.json").fails(2, "its seed does not give its id");
    desk.write("later.json", desk.read("buyer.json").replace(r#""format": 1"#, r#""format": 2"#));
    desk.run("key show later.json").fails(2, "it is in format 2");
}

#[test]
fn anothers_attestation_is_logged_once_and_a_bad_one_never() {
    let desk = Desk::new();
    let head = desk.run(&append(&desk, 0)).succeeds();
    let entry: serde_json::Value = last_word(&desk.read("log.jsonl")).parse().unwrap();
    let copy = format!("log append copy.jsonl --token {}", entry["token"].as_str().unwrap());

    desk.run(&format!("{copy}A")).fails(2, "trust/token/shape");
    desk.run("log append copy.jsonl").fails(2, "--evidence");
    assert!(!desk.path("copy.jsonl").exists());
    assert_eq!([desk.run(&copy).succeeds(), desk.run(&copy).succeeds()], [&*head; 2]);
}

#[test]
fn writers_at_once_take_turns() {
    let desk = Desk::new();
    let writers: Vec<_> = (0..8).map(|page| desk.start(&append(&desk, page))).collect();
    assert!(writers.into_iter().all(|mut writer| writer.wait().unwrap().success()));
    assert!(desk.run("log verify log.jsonl").succeeds().starts_with("valid, with head 8:sha256:"));
}

#[test]
fn a_log_reads_the_same_however_it_was_saved_and_can_still_be_extended() {
    let desk = Desk::new();
    let head = last_word(&desk.run(&append(&desk, 0)).succeeds());
    let (clean, verify) = (desk.read("log.jsonl"), format!("log verify log.jsonl --head {head}"));

    let utf_16: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    desk.write("log.jsonl", &utf_16);
    assert_eq!(last_word(&desk.run(&verify).succeeds()), head);
    desk.run(&append(&desk, 1)).fails(2, "save it as UTF-8");

    desk.write("log.jsonl", format!("\u{feff}{}", clean.trim_end().replace('\n', "\r\n\r\n")));
    assert_eq!(last_word(&desk.run(&verify).succeeds()), head);
    let longer = last_word(&desk.run(&append(&desk, 1)).succeeds());
    assert!(longer.starts_with("2:") && last_word(&desk.run(&verify).succeeds()) == longer);
}

#[test]
fn a_damaged_log_is_named_and_left_alone() {
    let desk = Desk::new();
    desk.run(&append(&desk, 0)).succeeds();
    let shorter = desk.read("log.jsonl");
    let head = last_word(&desk.run(&append(&desk, 1)).succeeds());

    let torn: String = desk.read("log.jsonl").chars().take(shorter.len() + 40).collect();
    desk.write("log.jsonl", &torn);
    desk.run("log verify log.jsonl").fails(1, "line 3, entry 1");
    desk.run(&append(&desk, 2)).fails(2, "line 3, entry 1");
    desk.run(&format!("log score log.jsonl --root {}", desk.buyer))
        .fails(2, "log.jsonl is not valid");
    assert_eq!(desk.read("log.jsonl"), torn);

    desk.write("log.jsonl", &shorter);
    desk.run(&format!("log verify log.jsonl --head {head}")).fails(1, "it had 2 entries and has 1");

    desk.write("log.jsonl", shorter.replace(r#""seq""#, r#""\u001b[2J":0,"seq""#));
    assert!(!desk.run("log verify log.jsonl").fails(1, r"\u{1b}[2J").contains('\x1b'));
    File::create(desk.path("log.jsonl")).unwrap().set_len((1 << 30) + 1).unwrap();
    desk.run("log verify log.jsonl").fails(2, "over the limit of 1024 MiB");
}

#[cfg(unix)]
#[test]
fn a_key_that_cannot_be_written_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"trap '' XFSZ; ulimit -f 0; "$0" key new key.json"#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_agent-trust")]).current_dir(&folder);
    assert_eq!(shell.output().unwrap().status.code(), Some(2));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_score_names_what_it_leaves_out() {
    let (desk, stranger) = (Desk::new(), Desk::new().buyer);
    desk.run(&append(&desk, 0)).succeeds();
    desk.write("empty.json", r#"{"objects": [], "ledger": [], "now": "2026-01-01T00:00:00Z"}"#);
    let score = |options| desk.run(&format!("log score log.jsonl --root {} {options}", desk.buyer));
    let owner = format!("--owner did:example:a={stranger}");
    for (options, warning) in [
        ("--at 5".into(), "dated after 5 are left out: 1"),
        (format!("--root {stranger}"), "no attestation is by or about"),
        (format!("--explain {stranger}"), "no attestation is by or about"),
        (format!("--history empty.json {owner}"), "empty.json backs nothing"),
        (owner, "does nothing without --history"),
    ] {
        assert!(score(options).succeeds().contains(warning), "{warning}");
    }
    score("--weight paid=1 --weight paid=2".into()).fails(2, "gives paid two values");
}
