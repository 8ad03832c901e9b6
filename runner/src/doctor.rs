//! `doctor`: finds what is miswired in an adapter, and leaves its verdicts alone.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anp_harness::{Hello, Identity};
use anp_reference::{Capability, Suite};
use anp_vectors::{Case, TestSuite, tokens};
use anyhow::Context;
use serde_json::{Value, json};

use crate::Status;
use crate::adapter::{Adapter, AdapterArgs, Fault, FaultKind, Orphans, Stop};
use crate::terminal::{self, BAD, GOOD, NOTABLE, clipped, counted, plain};

/// Past the 64 KiB at which many line readers give up.
const LONG_REQUEST_BYTES: usize = 1 << 20;

type Finding = Result<(), String>;
type Samples<'a> = BTreeMap<(Capability, &'a str), [Option<&'a Case>; 2]>;

struct Examination<'a, W> {
    out: &'a mut W,
    schemas: jsonschema::Registry<'static>,
    problems: usize,
}

pub(crate) fn doctor(args: &AdapterArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let launcher = args.launcher(Stop::on_interrupt()?)?;
    let _orphans = Orphans::adopt();
    let mut examination = Examination { out, schemas: schemas()?, problems: 0 };
    match Adapter::start(&launcher) {
        Ok(mut adapter) => examination.examine(&mut adapter, &TestSuite::embedded()?)?,
        Err(fault) => examination.note("it answers hello", Err(fault.to_string()))?,
    }
    anyhow::ensure!(!launcher.stop.is_raised(), "the examination was interrupted");

    let Examination { out, problems, .. } = examination;
    if problems > 0 {
        writeln!(out, "\n{BAD}{} in the wiring.{BAD:#}", counted(problems, "problem"))?;
        return Ok(Status::Failures);
    }
    writeln!(
        out,
        "\n{GOOD}The wiring is sound.{GOOD:#} Next: anp-conform run{}",
        plain(args.words())
    )?;
    Ok(Status::AllIsWell)
}

impl<W: Write> Examination<'_, W> {
    fn examine(&mut self, adapter: &mut Adapter<'_>, suite: &TestSuite) -> io::Result<()> {
        let hello = adapter.hello().clone();
        self.note("it answers hello", Ok(()))?;
        for oversight in adapter.oversights() {
            writeln!(self.out, "{NOTABLE}note{NOTABLE:#}  {oversight}")?;
        }
        let samples = samples(suite, &hello);
        self.note(
            "it declares capabilities that exist, and all that they need",
            declarations(&hello, &samples),
        )?;
        let greeting = json!({"harness": anp_harness::VERSION});
        let again = adapter.call("hello", &greeting).map_err(|fault| fault.to_string());
        let is_in_step = again.is_ok();
        self.note(
            "it answers a second request, with that request's id",
            again.and_then(|result| self.fits("hello", &result)),
        )?;
        if !is_in_step {
            return Ok(());
        }

        for ((capability, method), cases) in samples {
            let put = |case: &&Case| {
                let exchange = suite.exchange(case, &hello).ok_or_else(|| {
                    format!("its hello lists no signer for {}", case.suites.join(" or "))
                })?;
                let result =
                    adapter.call(method, exchange.params()).map_err(|fault| fault.to_string());
                result
                    .and_then(|result| self.fits(method, &result))
                    .map_err(|why| format!("{why}\ninput: anp-conform explain {}", case.id))
            };
            let finding = cases.iter().flatten().try_for_each(put);
            self.note(
                &format!(
                    "{capability}: `{method}` answers good and bad input in the harness's schema"
                ),
                finding,
            )?;
        }

        if let Some(identity) =
            hello.identities.first().filter(|_| hello.declares(Capability::Acting))
        {
            let result =
                adapter.act(&first_instruction(identity)).map_err(|fault| fault.to_string());
            self.note(
                "acting: `act` answers in the harness's schema",
                result.and_then(|result| self.fits("act", &result)),
            )?;
        }
        if hello.declares(Capability::Canonicalization) {
            self.note("it takes Bytes as UTF-8 text and as base64", reads_bytes(adapter))?;
        }
        let long =
            json!({"harness": anp_harness::VERSION, "padding": "x".repeat(LONG_REQUEST_BYTES)});
        let hint = |fault| {
            format!(
                "{fault}\nA request can be 64 MiB, on one line, and can have members that you do not know."
            )
        };
        self.note("it reads a long request", adapter.call("hello", &long).map(drop).map_err(hint))?;
        self.note(
            "it declines an unknown method, and carries on",
            declines(adapter.call("no_such_method", &json!({}))),
        )?;
        let twin = adapter.sibling().call("hello", &greeting);
        self.note(
            "a second instance says the same hello",
            twin.map(drop).map_err(|fault| fault.to_string()),
        )
    }

    fn note(&mut self, claim: &str, finding: Finding) -> io::Result<()> {
        self.problems += usize::from(finding.is_err());
        match finding {
            Ok(()) => writeln!(self.out, "{GOOD}ok{GOOD:#}    {claim}"),
            Err(why) => {
                writeln!(self.out, "{BAD}FAIL{BAD:#}  {claim}\n{}", terminal::lines(&why, "      "))
            }
        }
    }

    fn fits(&self, method: &str, result: &Value) -> Finding {
        let capitalised =
            |word: &str| word.split_at_checked(1).map(|(first, rest)| first.to_uppercase() + rest);
        let name = String::from_iter(method.split('_').filter_map(capitalised)) + "Result";
        let file =
            anp_schemas::HARNESS.iter().find(|(_, text)| text.contains(&format!("\"{name}\":")));
        let place = format!("harness/{}#/$defs/{name}", file.map_or("", |(file, _)| file));
        let schema = json!({"$ref": format!("anp:///{place}")});
        let validator = jsonschema::options()
            .with_registry(&self.schemas)
            .build(&schema)
            .map_err(|error| error.to_string())?;
        validator.validate(result).map_err(|error| {
            format!(
                "its result breaks the harness schema at \"{}\": {}\nit sent: {}\nMake it fit schemas/{place}; `anp-conform vectors export DIR` writes that file.",
                clipped(error.instance_path(), 100),
                clipped(error.masked(), 200),
                clipped(result, 200),
            )
        })
    }
}

fn schemas() -> anyhow::Result<jsonschema::Registry<'static>> {
    let folders = [("harness", anp_schemas::HARNESS), ("v0.3", anp_schemas::V0_3)];
    let files = folders.iter().flat_map(|(folder, files)| {
        files.iter().map(move |(name, text)| {
            Ok((format!("anp:///{folder}/{name}"), serde_json::from_str(text)?))
        })
    });
    let files: Vec<(String, Value)> = files.collect::<serde_json::Result<_>>()?;
    jsonschema::Registry::new()
        .extend(files)
        .and_then(|all| all.prepare())
        .context("the embedded schemas")
}

/// For each declared capability and each of its methods, a valid input and a faulty one.
fn samples<'a>(suite: &'a TestSuite, hello: &Hello) -> Samples<'a> {
    let mut samples = Samples::new();
    for case in
        suite.cases().iter().filter(|case| case.is_supported_by(&hello.capabilities, &hello.suites))
    {
        let [valid, faulty] = samples.entry((case.capability, case.method.as_str())).or_default();
        let sample = if case.fault.is_some() { faulty } else { valid };
        if sample.is_none() && (hello.features.is_none() || suite.exchange(case, hello).is_some()) {
            *sample = Some(case);
        }
    }
    samples
}

fn declarations(hello: &Hello, samples: &Samples<'_>) -> Finding {
    if hello.capabilities.is_empty() {
        return Err("it declares no capability\nStart with \"canonicalization\".".into());
    }
    for name in hello
        .capabilities
        .iter()
        .filter(|name| *name != tokens::CAPABILITY)
        .map(|name| clipped(name, 40))
    {
        let capability = name.parse().map_err(|_| format!("no capability is named {name}"))?;
        if Capability::is_anp(capability)
            && !hello.suites.iter().any(|suite| suite == Suite::DEFAULT_ID)
        {
            return Err(format!(
                "its suites lack \"{}\", which most cases and every level need",
                Suite::DEFAULT_ID
            ));
        }
        if capability != Capability::Acting
            && !samples.keys().any(|(sampled, _)| *sampled == capability)
        {
            return Err(format!(
                "no case of {name} can run\nDeclare the capabilities that it builds on too, such as contracting and settlement for dispute."
            ));
        }
    }
    Ok(())
}

/// An offer, which needs no History.
fn first_instruction(Identity { did, document, .. }: &Identity) -> Value {
    let terms = json!({"subject": "a test", "parties": [did, "did:example:seller"]});
    json!({
        "history": {"objects": [], "ledger": [], "documents": Vec::from_iter(document), "now": anp_vectors::cast::start()},
        "as": {"did": did, "role": "principal"},
        "account": "buyer",
        "instruction": {"do": "offer", "thread_ref": "urn:uuid:00000000-0000-4000-8000-0000000000aa", "terms": terms},
    })
}

fn reads_bytes(adapter: &mut Adapter<'_>) -> Finding {
    const TEXT: &str = "\"é🤝\"";
    let mut canonicalize = |input| {
        adapter.call("canonicalize", &json!({"input": input})).map_err(|fault| fault.to_string())
    };
    let echoed = canonicalize(json!({"text": TEXT}))?;
    if echoed.get("canonical") != Some(&json!(TEXT)) {
        return Err(format!(
            "{TEXT} came back as {}\nRead stdin and write stdout as UTF-8, whatever the locale, and accept valid input.",
            clipped(echoed, 200)
        ));
    }
    let hint = |why| {
        format!(
            "{why}\nInput that is not UTF-8 comes as {{\"base64\": …}} instead of {{\"text\": …}}."
        )
    };
    canonicalize(json!({"base64": "Iv4i"})).map(drop).map_err(hint)
}

fn declines(answer: Result<Value, Fault>) -> Finding {
    let fix = "Answer it with the JSON-RPC error -32601, so that a later runner can add methods.";
    match answer {
        Err(fault) if fault.kind == FaultKind::Declined => Ok(()),
        Err(fault) => Err(format!("{}\n{fix}", fault.what)),
        Ok(_) => Err(format!("it gave a result\n{fix}")),
    }
}
