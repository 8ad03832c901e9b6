//! Values that are read from text: sites, prices and decimals.

use agent_trust::{Decimal, Price, Url};

#[test]
fn every_spelling_of_a_host_is_one_site() {
    for (url, site) in [
        ("HTTPS://News.Example.COM.:8443/a?b#c", "example.com"),
        ("https://example.org@example.com/", "example.com"),
        ("http://a.b.example.co.uk/straße", "example.co.uk"),
        ("https://one.github.io", "one.github.io"),
        ("http://localhost/", "localhost"),
        ("http://192.0.2.1/", "192.0.2.1"),
        ("http://[::ffff:192.0.2.1]/", "192.0.2.1"),
        ("http://[2001:DB8:0::1]/", "2001:db8::1"),
    ] {
        assert_eq!(url.parse::<Url>().unwrap().site().to_string(), site);
    }
}

#[test]
fn a_host_that_could_be_another_in_disguise_is_refused() {
    for host in ["", "bücher.example", "ex%61mple.com", "0xc0.0.2.1", "a..com", "a.com\\b"] {
        assert!(format!("https://{host}/").parse::<Url>().is_err(), "{host}");
    }
    assert!("ftp://example.com/".parse::<Url>().is_err());
}

#[test]
fn each_currency_has_its_own_decimals() {
    let shown = |code: &str| Price { amount: 4805, currency: code.parse().unwrap() }.to_string();
    assert_eq!(
        ["USD", "JPY", "KWD", "ZZZ"].map(shown),
        ["48.05 USD", "4805 JPY", "4.805 KWD", "4805 minor units of ZZZ"]
    );
}

#[test]
fn a_decimal_has_one_spelling_and_no_separators() {
    let spelt = ["-0.00", "007", "100", "0.50", "-12.0"]
        .map(|text| text.parse::<Decimal>().unwrap().to_string());
    assert_eq!(spelt, ["0", "7", "100", "0.5", "-12"]);
    for ambiguous in ["", "-", "1,234", "1e3", ".5", "1.", "1.2.3"] {
        assert!(ambiguous.parse::<Decimal>().is_err(), "{ambiguous}");
    }
}
