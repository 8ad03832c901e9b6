//! The buyer's commands, against the real seller, a site's own app and a seller that lies.

use std::io::{BufRead, BufReader, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};

use agent_trust::{Item, Limits, Message, Negotiation, Reply, Role, SigningKey};
use agent_trust_cli::{Seller, now};
use anp_reference::{History, State};
use axum::extract::Request;
use axum::middleware::{self, Next};
use axum::routing::get;
use axum::{Router, body::Body, response::Response};
use serde_json::{Value, json};

use crate::{Desk, last_word};

fn buy(url: &str, limits: &str) -> String {
    format!(
        r#"buy {url} --key buyer.json --action checkout --input {{"cart":7}} --currency USD {limits}"#
    )
}

const GENEROUS: &str = "--opening 4000 --walk-away 5000 --out deal.json";

/// Serves `app` on loopback until the tests end, and gives its URL.
fn host(app: Router) -> String {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || runtime.block_on(async { axum::serve(listener, app).await }));
    url
}

#[test]
fn a_deal_is_haggled_paid_attested_scored_and_taken_into_anp() {
    let desk = Desk::new();
    let (shop, Desk { buyer, seller, .. }) = (desk.open_shop(), &desk);
    let haggling = desk.run(&buy(&shop.url, GENEROUS)).succeeds();
    let prices: Vec<_> =
        haggling.split_whitespace().filter(|word| word.parse::<f64>().is_ok()).collect();
    assert_eq!(
        prices.join(" "),
        "40.00 60.00 50.00 55.00 50.00 52.50 50.00 51.25 50.00 50.00 50.00"
    );
    desk.run(&buy(&shop.url, GENEROUS)).fails(2, "deal.json exists already");

    desk.run("pay deal.json --key seller.json").fails(2, "made by another key");
    let paid = desk.run("pay deal.json --key buyer.json --ledger mine.jsonl").succeeds();
    assert_eq!(desk.run("pay deal.json --key buyer.json --ledger mine.jsonl").succeeds(), paid);
    assert_eq!(desk.run("ledger shop.db").succeeds(), desk.read("mine.jsonl"));
    assert!(desk.run("log verify mine.jsonl").succeeds().starts_with("valid, with head 1:"));

    let claim =
        format!("--about {seller} --claim delivered_as_described --evidence {}", last_word(&paid));
    desk.run(&format!("log append log.jsonl --key buyer.json {claim}")).succeeds();
    for (options, score) in [
        ("", "0.666666"),
        (" --ledger mine.jsonl", "0.750000"),
        (" --ledger mine.jsonl --receipt-weight 3", "0.800000"),
        (" --ledger mine.jsonl --divide-trust", "0.666666"),
        (" --weight delivered_as_described=-2", "0.250000"),
    ] {
        let scores = desk.run(&format!("log score log.jsonl --root {buyer}{options}")).succeeds();
        assert_eq!(scores, format!("1.000000  {buyer}  (root)\n{score}  {seller}\n"));
    }
    let explain =
        format!("log score log.jsonl --root {buyer} --ledger mine.jsonl --explain {seller}");
    assert!(desk.run(&explain).succeeds().contains(&format!("+2.000000  {buyer} says delivered")));

    let history =
        desk.run("anp offer deal.json --buyer-key buyer.json --seller-key seller.json").succeeds();
    let replay = History::read(history.parse().unwrap()).unwrap().replay();
    assert_eq!(replay.threads[0].state, State::Accepted);
}

#[test]
fn a_buyer_keeps_to_its_limit_its_mandate_and_its_persons_word() {
    let desk = Desk::new();
    let shop = desk.open_shop();
    let run = |options: &str, typed| {
        let _ = std::fs::remove_file(desk.path("deal.json"));
        desk.run_typing(&buy(&shop.url, options), typed)
    };
    run("--opening 4000 --walk-away 4400 --out deal.json", "").fails(1, "no deal\n");
    desk.run("pay deal.json --key buyer.json").fails(2, "does not end in an agreement");

    let asking = format!("{GENEROUS} --ask-above 4999");
    let declined = run(&asking, "n\n").fails(1, "50.00 USD was not approved");
    assert!(!declined.contains("counter  50.00"), "{declined}");
    assert!(run(&asking, "y\n").succeeds().contains("agreed at 50.00 USD"));

    let under_mandate = |cap: u64, expires: u64| {
        let mandate =
            json!({"format": 1, "cap": {"amount": cap, "currency": "USD"}, "expires": expires});
        desk.write("mandate.json", mandate.to_string());
        run(&format!("{GENEROUS} --mandate mandate.json"), "")
    };
    assert!(under_mandate(4600, now() + 100).succeeds().contains("agreed at 46.00 USD"));
    under_mandate(4400, now() + 100).fails(1, "is not within 44.00 USD");
    under_mandate(9000, now()).fails(1, "the mandate expired");
    assert!(!desk.path("deal.json").exists());
    run(&format!("{GENEROUS} --seller {}", desk.buyer), "").fails(2, "the site's key is another");
}

#[test]
fn the_router_mounts_in_a_sites_own_app_and_a_lost_reply_is_asked_for_again() {
    let desk = Desk::new();
    let limits = Limits::new(Role::Seller, 4000, 4000, "USD".parse().unwrap());
    let key = SigningKey::from_seed(&[2; 32]);
    let seller = Seller::open(&desk.path("shop.db"), key, move |_| Some(limits.clone())).unwrap();

    let was_lost = Arc::new(AtomicBool::new(false));
    let lose_first_reply = middleware::from_fn({
        let was_lost = was_lost.clone();
        move |request: Request, next: Next| {
            let is_lost = request.method() == "POST" && !was_lost.swap(true, Ordering::SeqCst);
            async move {
                let response = next.run(request).await;
                assert!(!is_lost, "the connection is dropped on purpose");
                response
            }
        }
    });
    let site = Router::new().route("/", get(async || "Welcome")).merge(seller.router());
    let url = host(site.layer(lose_first_reply));

    assert!(desk.run(&buy(&url, GENEROUS)).succeeds().contains("agreed at 40.00 USD"));
    assert!(was_lost.load(Ordering::SeqCst));
    let (buyer, item) = (desk.buyer.parse().unwrap(), Item::new("checkout", json!({"cart": 7})));
    assert_eq!(seller.agreement(buyer, &item).unwrap().unwrap().terms().price.amount, 4000);
    desk.run("pay deal.json --key buyer.json").succeeds();
    assert_eq!(seller.agreement(buyer, &item).unwrap(), None);
}

/// A site with this `endpoint` in its manifest, which gives `answer` to an offer.
fn liar(endpoint: &'static str, answer: fn(Message) -> (u16, Value)) -> String {
    let manifest = json!({"format": 1, "endpoints": {"negotiate": endpoint}}).to_string();
    let greeting = json!({"key": SigningKey::from_seed(&[2; 32]).id()}).to_string();
    let negotiate = async move |body: String| {
        let offer = Message::verify(body.parse::<Value>().unwrap()["token"].as_str().unwrap());
        let (status, reply) = answer(offer.unwrap());
        Response::builder().status(status).body(Body::from(reply.to_string())).unwrap()
    };
    host(
        Router::new()
            .route("/.well-known/agent-actions.json", get(async move || manifest))
            .route("/haggle", get(async move || greeting).post(negotiate)),
    )
}

#[test]
fn a_buyer_takes_no_sellers_word() {
    let run = |url: String| Desk::new().run(&buy(&url, GENEROUS));
    let bare_claim = |_| (200, json!({"negotiation_id": "n", "token": null, "state": "agreed"}));
    run(liar("/haggle", bare_claim)).fails(2, "neither answers nor ends");
    run(liar("http://127.0.0.1:1/haggle", bare_claim)).fails(2, "not a path on its own site");

    let strangers_accept = |offer| {
        let mut negotiation = Negotiation::new();
        negotiation.receive(offer, now()).unwrap();
        let accept =
            negotiation.sign_reply(&SigningKey::from_seed(&[3; 32]), Reply::Accept, now() + 60);
        (200, json!({"negotiation_id": "n", "token": accept.unwrap().token(), "state": "agreed"}))
    };
    let broken_off = run(liar("/haggle", strangers_accept)).fails(2, "trust/message/party");
    assert!(broken_off.contains("deal.json may still bind"), "{broken_off}");

    run(liar("/haggle", |_| (200, "x".repeat(200_000).into()))).fails(2, "over the limit");
    let painting = |_| (409, json!({"error": "conflict", "reason": "\x1b[2J\nagreed at 1.00 USD"}));
    run(liar("/haggle", painting)).fails(2, r"\u{1b}[2J\nagreed");
}

#[test]
fn a_payment_is_made_only_if_its_receipt_can_be_kept_and_is_kept_unread() {
    let desk = Desk::new();
    let shop = desk.open_shop();
    desk.run(&buy(&shop.url, GENEROUS)).succeeds();
    let unpaid = desk.run("ledger shop.db").succeeds();
    for ledger in ["no-such-folder/mine.jsonl", "catalogue.json"] {
        let pay = format!("pay deal.json --key buyer.json --ledger {ledger}");
        desk.run(&pay).fails(2, "nothing is paid");
    }
    assert_eq!(desk.run("ledger shop.db").succeeds(), unpaid);

    let mut paying = desk.start("pay deal.json --key buyer.json --ledger mine.jsonl");
    drop(paying.stdout.take());
    assert!(paying.wait().unwrap().success());
    assert_eq!(desk.run("ledger shop.db").succeeds(), desk.read("mine.jsonl"));
}

#[test]
fn a_cancelled_mcp_call_signs_nothing_more() {
    let desk = Desk::new();
    let limits = Limits::new(Role::Seller, 4100, 4100, "USD".parse().unwrap());
    let key = SigningKey::from_seed(&[2; 32]);
    let seller = Seller::open(&desk.path("shop.db"), key, move |_| Some(limits.clone())).unwrap();
    // The reply to each message is held back until the test lets it go.
    let ((arrived, arrivals), gate) = (mpsc::channel(), Arc::new(Mutex::new(())));
    let held = gate.lock().unwrap();
    let hold = middleware::from_fn({
        let gate = gate.clone();
        move |request: Request, next: Next| {
            if request.method() == "POST" {
                arrived.send(()).unwrap();
                drop(gate.lock());
            }
            next.run(request)
        }
    });
    let url = host(seller.router().layer(hold));

    let mandate = json!({"cap": {"amount": 6000, "currency": "USD"}, "expires": now() + 600});
    let config = json!({"format": 1, "key": "buyer.json", "deals": "deals", "mandate": mandate});
    desk.write("mcp.json", config.to_string());
    let mut server = desk.start("mcp --config mcp.json");
    let mut input = server.stdin.take().unwrap();
    let mut send = |mut message: Value| {
        message["jsonrpc"] = "2.0".into();
        writeln!(input, "{message}").unwrap();
    };
    let mut responses = BufReader::new(server.stdout.take().unwrap()).lines();
    let client = json!({"name": "test", "version": "1"});
    let params = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client});
    send(json!({"id": 1, "method": "initialize", "params": params}));
    responses.next().unwrap().unwrap();
    send(json!({"method": "notifications/initialized"}));

    let item = json!({"action": "checkout", "input": {}});
    let arguments =
        json!({"url": url, "item": item, "opening": 4000, "walk_away": 5000, "currency": "USD"});
    let params = json!({"name": "negotiate", "arguments": arguments});
    send(json!({"id": 2, "method": "tools/call", "params": params}));
    arrivals.recv().unwrap();
    send(json!({"method": "notifications/cancelled", "params": {"requestId": 2}}));
    send(json!({"id": 3, "method": "ping"}));
    responses.next().unwrap().unwrap();
    drop((held, input));

    let said = String::from_utf8(server.wait_with_output().unwrap().stderr).unwrap();
    assert!(said.contains("the call was cancelled, but what is signed in deals"), "{said}");
    assert_eq!(arrivals.try_iter().count(), 0);
}
