//! The seller's promises, held to over HTTP.

use std::io::{self, Write};
use std::net::TcpStream;
use std::process::Command;
use std::sync::Barrier;
use std::time::Duration;
use std::{fs, thread};

use agent_trust::{
    Agreement, Item, KeyId, Log, Message, Negotiation, Order, Price, Receipt, Reply, SigningKey,
    Terms,
};
use agent_trust_cli::now;
use serde_json::{Value, json};

use crate::{Desk, Shop};

const NEGOTIATE: &str = "/.well-known/agent-negotiate";
const CHARGE: &str = "/agent-actions/charge";

type Answer = (u16, Value);

fn try_post(url: &str, path: &str, body: impl ToString) -> Result<Answer, ureq::Error> {
    let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build();
    let mut response = config.new_agent().post(format!("{url}{path}")).send(body.to_string())?;
    Ok((response.status().as_u16(), response.body_mut().read_to_string()?.parse().unwrap()))
}

impl Shop {
    fn post(&self, path: &str, body: impl ToString) -> Answer {
        try_post(&self.url, path, body).unwrap()
    }

    /// Sends `start`, and then nothing more.
    fn start_request(&self, start: &str) -> TcpStream {
        let mut stream = TcpStream::connect(self.url.trim_start_matches("http://")).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.write_all(start.as_bytes()).unwrap();
        stream
    }

    fn charge(
        &self,
        key: &SigningKey,
        agreement: &Agreement,
        amount: u64,
        lifetime: u64,
    ) -> Answer {
        let order = Order::sign(key, agreement, usd(amount), now() + lifetime).unwrap();
        self.post(CHARGE, json!({"token": order.token()}))
    }
}

fn buyer() -> SigningKey {
    SigningKey::from_seed(&[1; 32])
}

fn usd(amount: u64) -> Price {
    Price { amount, currency: "USD".parse().unwrap() }
}

fn terms(amount: u64) -> Terms {
    Terms { price: usd(amount), other: Default::default() }
}

fn offer_of(seller: &str, id: &str, cart: Value, amount: u64, expires: u64) -> Message {
    let (seller, item): (KeyId, _) =
        (seller.parse().unwrap(), Item::new("checkout", json!({"cart": cart})));
    Message::offer(&buyer(), seller, id, item, terms(amount), expires).unwrap()
}

/// The buyer's view of one negotiation.
#[derive(Default)]
struct Talk {
    negotiation: Negotiation,
    id: Value,
}

impl Talk {
    fn open(desk: &Desk, shop: &Shop, id: &str, amount: u64) -> Self {
        let mut talk = Self::default();
        talk.send(shop, offer_of(&desk.seller, id, json!(7), amount, now() + 600));
        talk
    }

    fn reply(&self, reply: Reply) -> Message {
        self.negotiation.sign_reply(&buyer(), reply, now() + 600).unwrap()
    }

    fn body(&self, message: &Message) -> Value {
        json!({"token": message.token(), "negotiation_id": self.id})
    }

    fn send(&mut self, shop: &Shop, message: Message) -> (Value, Answer) {
        let body = self.body(&message);
        let answer = shop.post(NEGOTIATE, &body);
        self.hear(message, &answer);
        (body, answer)
    }

    fn hear(&mut self, sent: Message, (status, answer): &Answer) {
        assert_eq!(*status, 200, "{answer}");
        let reply = answer["token"].as_str().map(|token| Message::verify(token).unwrap());
        for message in [sent].into_iter().chain(reply) {
            self.negotiation.receive(message, now()).unwrap();
        }
        self.id = answer["negotiation_id"].clone();
    }

    fn agreement(&self) -> Agreement {
        self.negotiation.agreement().unwrap()
    }
}

#[track_caller]
fn assert_refused((status, body): Answer, expected: (u16, &str)) {
    assert_eq!((status, body["error"].as_str().unwrap_or_default()), expected, "{body}");
    assert!(body["reason"].as_str().is_some_and(|reason| !reason.is_empty()));
}

/// Makes every request at once.
fn race<T: Sync>(entrants: &[T], request: impl Fn(&T) -> Answer + Sync) -> Vec<Answer> {
    let (start, request) = (&Barrier::new(entrants.len()), &request);
    thread::scope(|scope| {
        let run = |entrant| {
            scope.spawn(move || {
                start.wait();
                request(entrant)
            })
        };
        Vec::from_iter(entrants.iter().map(run))
            .into_iter()
            .map(|racer| racer.join().unwrap())
            .collect()
    })
}

fn payments(desk: &Desk) -> usize {
    Log::<Receipt>::verify(desk.run("ledger shop.db").succeeds(), None).unwrap().records().len()
}

#[test]
fn a_repeated_post_gets_the_same_reply_even_later_and_after_a_kill() {
    let desk = Desk::new();
    let (shop, mut talk) = (desk.open_shop(), Talk::default());
    let offered = talk.send(&shop, offer_of(&desk.seller, "o1", json!(7), 4000, now() + 600));
    let countered = talk.send(&shop, talk.reply(Reply::Counter(terms(4200))));
    drop(shop);
    let shop = desk.open_shop();
    let accepted = talk.send(&shop, talk.reply(Reply::Accept));
    assert_eq!((&accepted.1.1["state"], &accepted.1.1["token"]), (&json!("agreed"), &Value::Null));
    drop(shop);
    let shop = desk.open_shop();
    let charged = shop.charge(&buyer(), &talk.agreement(), 5100, 600);
    assert_eq!(charged.0, 200);
    drop(shop);

    // A reply signed anew would differ in its expiry.
    thread::sleep(Duration::from_secs(1));
    let shop = desk.open_shop();
    for (body, answer) in [offered, countered, accepted] {
        assert_eq!(shop.post(NEGOTIATE, body), answer);
    }
    assert_eq!(shop.charge(&buyer(), &talk.agreement(), 5100, 600), charged);
    assert_eq!(payments(&desk), 1);
}

#[test]
fn nothing_acknowledged_is_lost_when_the_seller_is_killed_in_mid_stream() {
    let desk = Desk::new();
    let shop = desk.open_shop();
    let (url, seller) = (shop.url.clone(), desk.seller.clone());
    let (sender, acknowledged) = std::sync::mpsc::channel();
    let stream = thread::spawn(move || {
        for number in 0.. {
            let (mut talk, offer) = (
                Talk::default(),
                offer_of(&seller, &number.to_string(), json!(7), 4000, now() + 600),
            );
            let Ok(answer) = try_post(&url, NEGOTIATE, talk.body(&offer)) else { break };
            talk.hear(offer, &answer);
            sender.send(talk).unwrap();
        }
    });
    let mut talks: Vec<_> = acknowledged.iter().take(20).collect();
    drop(shop);
    stream.join().unwrap();
    talks.extend(acknowledged);

    let shop = desk.open_shop();
    assert!(talks.len() >= 20);
    for mut talk in talks {
        assert_eq!(talk.send(&shop, talk.reply(Reply::Accept)).1.1["state"], "agreed");
    }
}

#[test]
fn of_racing_replies_one_wins_even_across_two_processes() {
    let desk = Desk::new();
    let shops = [desk.open_shop(), desk.open_shop()];
    for round in 0..5 {
        let talk = Talk::open(&desk, &shops[0], &round.to_string(), 4000);
        let replies = [
            Reply::Accept,
            Reply::Reject,
            Reply::Counter(terms(4100)),
            Reply::Counter(terms(4200)),
        ];
        let entrants: Vec<_> = replies
            .map(|reply| talk.body(&talk.reply(reply)))
            .into_iter()
            .zip(shops.iter().cycle())
            .collect();
        let mut answers = race(&entrants, |(body, shop)| shop.post(NEGOTIATE, body));
        answers.sort_by_key(|(status, _)| *status);
        assert_eq!(answers.remove(0).0, 200);
        answers.into_iter().for_each(|answer| assert_refused(answer, (409, "conflict")));
    }
}

#[test]
fn an_agreement_is_charged_once_at_its_price_and_to_its_buyer() {
    let desk = Desk::new();
    let shop = desk.open_shop();
    let [replaced, agreement] =
        ["old", "new"].map(|id| Talk::open(&desk, &shop, id, 6000).agreement());
    let refuses_all_else = || {
        let stranger = SigningKey::from_seed(&[3; 32]);
        assert_refused(shop.charge(&buyer(), &agreement, 5999, 60), (409, "conflict"));
        assert_refused(shop.charge(&buyer(), &agreement, 6001, 60), (409, "conflict"));
        assert_refused(shop.charge(&stranger, &agreement, 6000, 60), (409, "conflict"));
        assert_refused(shop.charge(&buyer(), &replaced, 6000, 60), (409, "conflict"));
        assert_refused(shop.charge(&buyer(), &agreement, 6000, 0), (410, "expired"));
    };
    refuses_all_else();
    assert_eq!(payments(&desk), 0);

    let answers =
        race(&[61, 62, 63, 64], |lifetime| shop.charge(&buyer(), &agreement, 6000, *lifetime));
    assert!(answers.iter().all(|answer| answer.0 == 200 && *answer == answers[0]));
    refuses_all_else();
    assert_eq!(payments(&desk), 1);

    let next = Talk::open(&desk, &shop, "next", 6000).agreement();
    assert_eq!(
        shop.charge(&buyer(), &next, 6000, 60).1["entry"]["prev"],
        answers[0].1["entry"]["hash"]
    );
    assert_eq!(payments(&desk), 2);
}

#[test]
fn a_bad_request_gets_a_clear_refusal_and_changes_nothing() {
    let desk = Desk::new();
    let shop = desk.open_shop();
    let mut talk = Talk::open(&desk, &shop, "o1", 4000);
    let offer =
        |seller, expires| json!({"token": offer_of(seller, "o2", json!(7), 4000, expires).token()});
    let accept = talk.reply(Reply::Accept);
    let (payload, _) = accept.token().split_once('.').unwrap();
    let (_, other_signature) = talk.negotiation.latest().unwrap().token().split_once('.').unwrap();
    let forged =
        json!({"token": format!("{payload}.{other_signature}"), "negotiation_id": talk.id});

    for (body, expected) in [
        (json!([accept.token(), talk.id]), (400, "malformed")),
        (json!({"token": 7}), (400, "malformed")),
        (json!({"token": "a.b"}), (400, "invalid")),
        (json!({"token": accept.token()}), (400, "invalid")),
        (offer(&desk.buyer, now() + 60), (400, "invalid")),
        (forged, (401, "signature")),
        (json!({"token": accept.token(), "negotiation_id": "' OR 1=1 --"}), (404, "not_found")),
        (offer(&desk.seller, now()), (410, "expired")),
        (json!({"token": "x".repeat(65_537)}), (413, "too_large")),
    ] {
        assert_refused(shop.post(NEGOTIATE, body), expected);
    }
    for path in [NEGOTIATE, CHARGE] {
        for body in ["", "{", r#"{"token":"a","token":"b"}"#, &"[".repeat(100_000)] {
            assert_refused(shop.post(path, body), (400, "malformed"));
        }
        assert_refused(shop.post(path, " ".repeat(131_073)), (413, "too_large"));
    }
    assert_refused(shop.post(CHARGE, json!({"token": accept.token()})), (400, "invalid"));
    assert_eq!(talk.send(&shop, accept).1.1["state"], "agreed");

    let unlisted = offer_of(&desk.seller, "o3", json!(8), 9000, now() + 60);
    assert_eq!(Talk::default().send(&shop, unlisted).1.1["state"], "rejected");
}

#[test]
fn a_seller_does_not_start_on_what_is_not_its_own() {
    let desk = Desk::new();
    drop(desk.open_shop());
    let sell = |key, database| {
        desk.run(&format!(
            "sell catalogue.json --key {key} --database {database} --listen 127.0.0.1:0"
        ))
    };
    sell("buyer.json", "shop.db").fails(2, &format!("belongs to the seller {}", desk.seller));
    sell("seller.json", "buyer.json").fails(2, "not a database");
    assert_eq!(desk.run("key show buyer.json").succeeds().trim(), desk.buyer);

    let alter = |name, change| {
        rusqlite::Connection::open(desk.path(name)).unwrap().execute_batch(change).unwrap()
    };
    alter("shop.db", "PRAGMA user_version = 2");
    sell("seller.json", "shop.db").fails(2, "it is in format 2");
    alter("other.db", "CREATE TABLE notes (text)");
    sell("seller.json", "other.db").fails(2, "not a seller's database");

    desk.write("catalogue.json", desk.read("catalogue.json").replace("4500", "6500"));
    sell("seller.json", "new.db").fails(2, "items[0]: a seller's opening price is below");
}

#[cfg(unix)]
#[test]
fn a_stopped_sellers_file_holds_everything_and_a_running_ones_backup_too() {
    for signal in ["INT", "TERM", "KILL"] {
        let desk = Desk::new();
        let mut shop = desk.open_shop();
        let agreement = Talk::open(&desk, &shop, "paid", 6000).agreement();
        assert_eq!(shop.charge(&buyer(), &agreement, 6000, 60).0, 200);
        let mut talk = Talk::open(&desk, &shop, "open", 4000);
        assert!(desk.run("backup shop.db backup.db").succeeds().ends_with("payments in it: 1\n"));
        desk.run("backup shop.db backup.db").fails(2, "exists already");
        desk.run("backup buyer.json other.db").fails(2, "not a database");
        assert!(!desk.path("other.db").exists());

        let _half_sent = shop.start_request("POST / HTTP/1.1\r\nHost:");
        let kill = format!("kill -{signal} {}", shop.process.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
        assert_eq!(shop.process.wait().unwrap().success(), signal != "KILL");

        // Only the payments are sure to have left the log of a seller that was killed.
        let copy = Desk::new();
        fs::copy(desk.path("seller.json"), copy.path("seller.json")).unwrap();
        fs::copy(desk.path("shop.db"), copy.path("shop.db")).unwrap();
        assert_eq!(payments(&copy), 1);
        let restored = Desk::new();
        fs::copy(desk.path("seller.json"), restored.path("seller.json")).unwrap();
        fs::copy(desk.path("backup.db"), restored.path("shop.db")).unwrap();
        let heir = if signal == "KILL" { restored.open_shop() } else { copy.open_shop() };
        assert_eq!(talk.send(&heir, talk.reply(Reply::Accept)).1.1["state"], "agreed");
    }
}

#[test]
fn a_half_sent_request_times_out() {
    let desk = Desk::new();
    let shop = desk.open_shop();
    let head = format!("POST {NEGOTIATE} HTTP/1.1\r\nHost: shop\r\nContent-Length: 9\r\n");
    let streams = ["", &head, &format!("{head}\r\n{{")].map(|start| shop.start_request(start));
    let [_, _, without_body] = streams.map(|stream| io::read_to_string(stream).unwrap());
    assert!(without_body.starts_with("HTTP/1.1 408"), "{without_body}");
}

#[test]
fn a_long_negotiation_goes_on_alike_in_two_processes_and_past_refusals() {
    let desk = Desk::new();
    let limits = json!({"opening": 9000, "walk_away": 8000, "currency": "USD", "max_rounds": 40});
    let item = json!({"action": "checkout", "input": {"cart": 7}, "limits": limits});
    desk.write("catalogue.json", json!({"format": 1, "items": [item]}).to_string());
    let shops = [desk.open_shop(), desk.open_shop()];
    let mut talk = Talk::open(&desk, &shops[0], "o1", 1);
    let mut exchanges = Vec::new();
    for round in 1..=40 {
        let rival = talk.body(&talk.reply(Reply::Accept));
        exchanges.push(talk.send(&shops[round / 3 % 2], talk.reply(Reply::Counter(terms(2)))));
        assert_refused(shops[round % 2].post(NEGOTIATE, rival), (409, "conflict"));
    }
    assert_eq!(exchanges.iter().position(|(_, answer)| answer.1["state"] == "rejected"), Some(39));
    for (body, answer) in exchanges {
        assert!(shops.iter().all(|shop| shop.post(NEGOTIATE, &body) == answer));
    }
}
