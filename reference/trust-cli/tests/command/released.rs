//! What the first release wrote keeps opening. The files in `tests/released` are never regenerated, and
//! their keys are for this test alone.

use std::fs;

use crate::Desk;

const BUYER: &str = "ed25519:qJgW4fHX9BxPUv7LFlGXZDNeKRBihKPQEWETXk6QlxI";
const SELLER: &str = "ed25519:MNx2R_P2QOdHL6Ik3egLJtXwMwxkdjUsnXYVwafL3vo";

fn released() -> Desk {
    let desk = Desk::new();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released")).unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), desk.folder.path().join(file.file_name())).unwrap();
    }
    desk
}

#[test]
fn keys_logs_and_ledgers_give_the_same_score() {
    let desk = released();
    assert_eq!(desk.run("key show buyer.json").succeeds().trim(), BUYER);
    let head = "1:sha256:7f940fbb674bcae4dc0a22066c6803aa01c665e22843532588586af46f3a3823";
    desk.run(&format!("log verify log.jsonl --head {head}")).succeeds();
    let score =
        format!("log score log.jsonl --root {BUYER} --ledger payments.jsonl --at 4000000000");
    assert!(desk.run(&score).succeeds().ends_with(&format!("0.750000  {SELLER}\n")));
}

#[test]
fn a_database_remembers_its_paid_and_its_unpaid_deal() {
    let desk = released();
    let shop = desk.open_shop();
    let ledger = desk.read("payments.jsonl");
    for (deal, payments) in [("paid.json", 1), ("unpaid.json", 2)] {
        let url = &shop.url;
        desk.run(&format!("pay {deal} --key buyer.json --url {url} --ledger payments.jsonl"))
            .succeeds();
        let exported = desk.run("ledger shop.db").succeeds();
        assert!(exported.starts_with(&ledger) && exported == desk.read("payments.jsonl"));
        assert_eq!(exported.lines().count(), 1 + payments);
    }
}

#[test]
fn a_catalogue_a_mandate_and_an_mcp_configuration_are_read() {
    let desk = released();
    let shop = desk.open_shop();
    let item = r#"--action checkout --input {"cart":7} --currency USD"#;
    let limits = "--opening 6000 --walk-away 6000 --mandate mandate.json";
    desk.run(&format!("buy {} --key buyer.json {item} {limits} --out new.json", shop.url))
        .succeeds();

    let params = r#"{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}"#;
    let initialize =
        format!(r#"{{"jsonrpc":"2.0","id":1,"method":"initialize","params":{params}}}"#);
    let answer = desk.run_typing("mcp --config mcp.json", &(initialize + "\n")).text;
    assert!(answer.contains("serverInfo"), "{answer}");
}
