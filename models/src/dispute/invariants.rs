//! The author's own invariants, in CEL. Each is searched by itself, in a world that also keeps the payouts.

use std::sync::Arc;

use anp_vectors::{Mistake, Scenario};
use cel::common::ast::{EntryExpr, Expr, IdedExpr, LiteralValue};
use cel::objects::Key;
use cel::{Context, Env, Program, Value};
use serde_json::{Value as Json, json};

use super::Disputing;
use super::moves::Move;
use super::view::{Tally, View};
use super::world::World;
use crate::search::{Configuration, Played, Promise, Told, Trail, named, replay};

pub(crate) struct Watching {
    pub(crate) deal: Arc<Disputing>,
    pub(crate) name: &'static str,
    pub(crate) expression: &'static str,
    program: Program,
    functions: Arc<Env>,
}

/// Whether the invariant is false after a move, or has no answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fails(bool);

impl Watching {
    #[expect(clippy::indexing_slicing, reason = "the compiler checks a constant")]
    pub(crate) const PROMISE: &'static Promise<Self> = &Self::PROMISES[0];

    pub(crate) fn all(scenario: &Scenario, deal: &Arc<Disputing>) -> Result<Vec<Self>, Mistake> {
        let (start, functions) =
            (deal.view(&deal.start, &Tally::default(), None), Arc::new(Env::stdlib()));
        let mut all = Vec::new();
        for (name, expression) in scenario.invariants() {
            let mistake = |message: String| scenario.mistake(&["always", name], message);
            if !deal.fits_an_int() {
                return Err(mistake("this deal's base units do not fit CEL's 64 bits; give its asset fewer decimals".into()));
            }
            if name.is_empty()
                || name.len() > 64
                || !name.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_".contains(&it))
            {
                return Err(mistake(
                    "a name has 1 to 64 letters, digits, hyphens or underscores".into(),
                ));
            }
            let program = Program::compile(expression).map_err(|errors| {
                let first = errors
                    .errors
                    .first()
                    .map(|it| format!(" at its character {}: {}", it.pos.1, it.msg));
                mistake(format!("{name} does not parse{}", first.unwrap_or_default()))
            })?;
            field(program.expression(), &json!(start))
                .map_err(|problem| mistake(format!("{name} {problem}")))?;
            // Reports name their properties for good, and a file has few.
            let [name, expression] =
                [name, expression].map(|text| &*Box::leak(text.trim().into()) as &'static str);
            all.push(Self {
                deal: deal.clone(),
                name,
                expression,
                program,
                functions: functions.clone(),
            });
        }
        Ok(all)
    }

    /// Whether it is true of `view`, or why it has no answer.
    fn evaluate(&self, view: &View<'_>) -> Result<bool, String> {
        let mut context = Context::with_env(self.functions.clone());
        if let Ok(Value::Map(fields)) = cel::to_value(view) {
            for (name, value) in fields.map.iter() {
                if let Key::String(name) = name {
                    context.add_variable_from_value(name.as_str(), value.clone());
                }
            }
        }
        match self.program.execute(&context) {
            Ok(Value::Bool(is_true)) => Ok(is_true),
            Ok(other) => {
                Err(format!("is not boolean: it gives a value of the type {}", other.type_of()))
            }
            Err(error) => Err(format!("cannot be evaluated: {error}")),
        }
    }

    /// `None` if the move was refused.
    fn judge(
        &self,
        before: &(World, Tally),
        index: usize,
        after: &mut (World, Tally),
    ) -> Option<Result<bool, String>> {
        let (mut events, mut paid) = (Vec::new(), Tally::default());
        let seen = self.deal.play_with_events(&before.0, index, &mut after.0, &mut events)?;
        after.1.add(&events);
        paid.add(&events);
        let played = *self.moves().get(index)?;
        // Time that does not pass, and a beacon that draws nobody, are no steps.
        (after != before).then(|| {
            self.evaluate(&self.deal.view(&after.0, &after.1, Some((played, &seen, &paid))))
        })
    }

    /// A trail that ends where the invariant has no answer shows a mistake in it, and no violation.
    pub(crate) fn require_no_error(
        &self,
        scenario: &Scenario,
        trail: &Trail,
    ) -> Result<(), Mistake> {
        let answer = match (replay(self, &trail.moves).pop(), trail.moves.last()) {
            (Some(Played { before, .. }), Some(index)) => {
                self.judge(&before, *index, &mut before.clone())
            }
            _ => Some(self.at_the_start()),
        };
        match answer {
            Some(Err(problem)) => {
                Err(scenario.mistake(&["always", self.name], format!("{} {problem}", self.name)))
            }
            _ => Ok(()),
        }
    }

    fn at_the_start(&self) -> Result<bool, String> {
        self.evaluate(&self.deal.view(&self.deal.start, &Tally::default(), None))
    }
}

impl Configuration for Watching {
    type World = (World, Tally);
    type Move = Move;
    type Seen = Fails;

    const PROMISES: &'static [Promise<Self>] = &[Promise {
        name: named!("always"),
        section: "",
        statement: "",
        is_kept: |_, Fails(fails)| !fails,
        role: None,
        witness: "",
        is_witness: |_, _| true,
    }];

    fn start(&self) -> Self::World {
        (self.deal.start(), Tally::default())
    }

    fn seen_at_the_start(&self) -> Fails {
        Fails(self.at_the_start() != Ok(true))
    }

    fn moves(&self) -> &[Move] {
        self.deal.moves()
    }

    fn play(&self, before: &Self::World, index: usize, after: &mut Self::World) -> Option<Fails> {
        self.judge(before, index, after).map(|answer| Fails(answer != Ok(true)))
    }

    // Its trails are told by the deal, whose moves they are.
    fn opening(&self) -> String {
        String::new()
    }

    fn tell(&self, _: &Played<Self>) -> Told {
        Told::after(0, "")
    }

    fn ending(&self, _: &Played<Self>) -> String {
        String::new()
    }
}

/// The part of `view` that `expression` names, if it names one. CEL looks a field up only when it
/// must, so a misspelt one could go unseen behind an `||`. This looks up every one.
fn field(expression: &IdedExpr, view: &Json) -> Result<Option<Json>, String> {
    let each = |parts: &[IdedExpr]| {
        parts.iter().map(|part| field(part, view)).collect::<Result<Vec<_>, _>>()
    };
    let member = |parent: Option<&Json>, name: &str| match parent {
        Some(Json::Object(fields)) => fields.get(name).cloned().map(Some).ok_or_else(|| {
            let known = Vec::from_iter(
                fields.keys().map(String::as_str).filter(|it| !it.starts_with(['@', '_'])),
            );
            format!("names the unknown field {name}; there are {}", known.join(", "))
        }),
        None | Some(Json::Null) => Ok(None),
        Some(_) => Err(format!("names the field {name} of something that has none")),
    };
    match &expression.expr {
        Expr::Ident(name) => member(Some(view), name),
        Expr::Select(select) => member(field(&select.operand, view)?.as_ref(), &select.field),
        Expr::Call(call) => {
            call.target.iter().try_for_each(|target| field(target, view).map(drop))?;
            let (parts, index) =
                (each(&call.args)?, call.args.get(1).filter(|_| call.func_name == "_[_]"));
            match (parts.first().and_then(Option::as_ref), index.map(|index| &index.expr)) {
                (Some(Json::Array(items)), Some(_)) => Ok(items.first().cloned()),
                (parent, Some(Expr::Literal(LiteralValue::String(name)))) => {
                    member(parent, name.inner())
                }
                _ => Ok(None),
            }
        }
        Expr::Comprehension(over) => {
            let item = field(&over.iter_range, view)?.and_then(|range| range.get(0).cloned());
            let mut fields = view.as_object().cloned().unwrap_or_default();
            fields.extend(
                [&over.accu_var]
                    .into_iter()
                    .chain(&over.iter_var2)
                    .map(|name| (name.clone(), Json::Null)),
            );
            fields.insert(
                over.iter_var.clone(),
                item.filter(|_| over.iter_var2.is_none()).unwrap_or_default(),
            );
            field(&over.loop_step, &fields.into()).map(|_| None)
        }
        Expr::List(list) => each(&list.elements).map(|_| None),
        Expr::Map(map) => {
            for entry in &map.entries {
                if let EntryExpr::MapEntry(entry) = &entry.expr {
                    each(&[entry.key.clone(), entry.value.clone()])?;
                }
            }
            Ok(None)
        }
        _ => Ok(None),
    }
}
