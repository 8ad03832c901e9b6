//! JSON-RPC 2.0, one message a line.

use std::fmt::Display;

use anp_reference::{Refusal, json};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};

/// A request, with its line end.
pub fn request(id: u64, method: &str, params: &Value) -> String {
    format!(
        "{{\"jsonrpc\":\"2.0\",\"id\":{id},\"method\":{},\"params\":{params}}}\n",
        json!(method)
    )
}

/// Reads the response to request `id`, strictly: one that can be read two ways passes nothing.
pub fn read_response(line: &[u8], id: u64) -> Result<Value, BadResponse> {
    let mut response = json::parse(line).map_err(BadResponse::NotJson)?;
    if response.get("jsonrpc") != Some(&json!("2.0")) {
        return Err(BadResponse::NotAResponse(r#"it lacks "jsonrpc": "2.0""#));
    }
    let mut take = |name| response.get_mut(name).map(Value::take);
    match (take("id"), take("result"), take("error")) {
        (_, None, None) => Err(BadResponse::NotAResponse("it has neither result nor error")),
        (_, Some(_), Some(_)) => Err(BadResponse::NotAResponse("it has both result and error")),
        (None, ..) => Err(BadResponse::NotAResponse("it has no id")),
        // A null id is how JSON-RPC says that the request could not be read.
        (Some(got), None, Some(error)) if got == id || got.is_null() => Err(read_error(&error)),
        (Some(got), Some(result), None) if got == id => Ok(result),
        (Some(got), ..) => Err(BadResponse::WrongId { expected: id, got }),
    }
}

fn read_error(error: &Value) -> BadResponse {
    let code = error.get("code").and_then(Value::as_i64);
    match (code, error.get("message").and_then(Value::as_str)) {
        (Some(code), Some(message)) => BadResponse::Error(Error::new(code, message)),
        _ => BadResponse::NotAResponse("its error lacks an integer code or a message"),
    }
}

/// A line that holds no result for the request.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BadResponse {
    /// It is not strict JSON.
    #[error("a line that is not JSON ({})", .0.detail())]
    NotJson(Refusal),
    /// It is JSON, but no JSON-RPC response.
    #[error("a line that is not a JSON-RPC response: {0}")]
    NotAResponse(&'static str),
    /// It answers another request.
    #[error("a response with id {got} to the request with id {expected}")]
    WrongId {
        /// The request's id.
        expected: u64,
        /// The response's.
        got: Value,
    },
    /// The adapter could not serve the request.
    #[error(transparent)]
    Error(Error),
}

/// A JSON-RPC error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("JSON-RPC error {code}: {message}")]
#[non_exhaustive]
pub struct Error {
    /// One of JSON-RPC's codes.
    pub code: i64,
    /// The cause, for people.
    pub message: String,
}

impl Error {
    /// The line is not JSON.
    pub const PARSE: i64 = -32700;
    /// The JSON is not a request.
    pub const INVALID_REQUEST: i64 = -32600;
    /// There is no such method.
    pub const METHOD_NOT_FOUND: i64 = -32601;
    /// The params do not fit the method.
    pub const INVALID_PARAMS: i64 = -32602;

    /// An error with this code and cause.
    #[doc(hidden)]
    pub fn new(code: i64, message: impl ToString) -> Self {
        Self { code, message: message.to_string() }
    }
}

/// The response to request `id`, with its line end.
#[doc(hidden)]
pub fn response(id: impl Display, outcome: Result<Value, Error>) -> String {
    let (name, value) = match outcome {
        Ok(result) => ("result", result),
        Err(Error { code, message }) => ("error", json!({"code": code, "message": message})),
    };
    format!("{{\"jsonrpc\":\"2.0\",\"id\":{id},\"{name}\":{value}}}\n")
}

/// Answers the request on `line` by `method`. A notification gets no answer.
pub(crate) fn serve(
    line: &[u8],
    method: impl FnOnce(&str, &Value) -> Result<Value, Error>,
) -> Option<String> {
    let request = match json::parse(line) {
        Ok(request) => request,
        Err(refusal) => {
            return Some(response(Value::Null, Err(Error::new(Error::PARSE, refusal.detail()))));
        }
    };
    let invalid = |id: &str, why| Some(response(id, Err(Error::new(Error::INVALID_REQUEST, why))));
    if request.is_array() {
        return invalid("null", "a batch is not served: send one request a message");
    }
    let id = match request.get("id") {
        None => None,
        Some(id @ (Value::Null | Value::String(_))) => Some(id.to_string()),
        Some(Value::Number(id)) => Some(id_as_written(line).map_or(id.to_string(), String::from)),
        Some(_) => return invalid("null", "an id is a string, a number or null"),
    };
    let id_or_null = id.as_deref().unwrap_or("null");

    let is_version_2 = request.get("jsonrpc") == Some(&json!("2.0"));
    let Some(name) = request.get("method").and_then(Value::as_str).filter(|_| is_version_2) else {
        return invalid(id_or_null, r#"expected "jsonrpc": "2.0" and a method"#);
    };
    let params = request.get("params");
    if params.is_some_and(|params| !params.is_object() && !params.is_array()) {
        return invalid(id_or_null, "params are an object");
    }
    // No method has an effect, so a notification needs no running.
    let id = id?;
    let outcome = match method(name, params.unwrap_or(&Value::Null)) {
        Err(error) if error.code == Error::METHOD_NOT_FOUND => Err(error),
        _ if params.is_some_and(Value::is_array) => {
            Err(Error::new(Error::INVALID_PARAMS, "params are given by name, not by position"))
        }
        outcome => outcome,
    };
    Some(response(id, outcome))
}

/// The text of a request's id. Parsing rounds a number to a double, and the response must not.
fn id_as_written(request: &[u8]) -> Option<&str> {
    /// Takes one mark of punctuation, and the value after it, from the front of `text`.
    fn next<'a, T: DeserializeOwned>(text: &mut &'a str) -> Option<(T, &'a str)> {
        let rest = text.trim_start().get(1..)?.trim_start();
        let mut values = serde_json::Deserializer::from_str(rest).into_iter();
        let value = values.next()?.ok()?;
        let written;
        (written, *text) = rest.split_at_checked(values.byte_offset())?;
        Some((value, written))
    }

    let mut text = str::from_utf8(request).ok()?;
    loop {
        let (name, _) = next::<String>(&mut text)?;
        let (IgnoredAny, written) = next(&mut text)?;
        if name == "id" {
            return Some(written);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_response_that_can_be_read_two_ways_is_refused() {
        let read = |line: &str| read_response(line.as_bytes(), 7);
        assert_eq!(read(r#"{"jsonrpc":"2.0","id":7,"result":1}"#).unwrap(), 1);
        assert!(matches!(
            read(r#"{"jsonrpc":"2.0","id":7,"result":{"verdict":"accept","verdict":"reject"}}"#),
            Err(BadResponse::NotJson(_))
        ));
        assert!(matches!(
            read(r#"{"jsonrpc":"2.0","id":7,"result":1,"error":{}}"#),
            Err(BadResponse::NotAResponse(_))
        ));
        assert!(matches!(
            read(r#"{"jsonrpc":"2.0","id":"7","result":1}"#),
            Err(BadResponse::WrongId { .. })
        ));
    }

    #[test]
    fn what_a_response_lacks_is_named() {
        for (members, lack) in [
            (r#""result":1"#, "no id"),
            (r#""error":{"code":1,"message":"no"}"#, "no id"),
            (r#""id":7,"error":"no""#, "integer code"),
            (r#""id":7,"error":{"code":1}"#, "a message"),
        ] {
            let line = format!(r#"{{"jsonrpc":"2.0",{members}}}"#);
            let error = read_response(line.as_bytes(), 7).unwrap_err().to_string();
            assert!(error.contains(lack), "{error}");
        }
    }

    #[test]
    fn an_id_comes_back_as_it_was_written() {
        for id in ["9007199254740993", "-123456789012345678901234567890", "1.50", "null", r#""7""#]
        {
            for line in [
                format!(r#"{{"id":{id},"jsonrpc":"2.0","method":"m"}}"#),
                format!(
                    r#" {{ "params" : {{"id":1}}, "jsonrpc":"2.0","method":"m","\u0069d" : {id}}}"#
                ),
            ] {
                let answer = serve(line.as_bytes(), |_, _| Ok(json!(0))).unwrap();
                assert_eq!(answer, format!("{{\"jsonrpc\":\"2.0\",\"id\":{id},\"result\":0}}\n"));
            }
        }
    }

    #[test]
    fn a_malformed_request_gets_an_error_and_a_notification_nothing() {
        let code = |line: &str| {
            let answer = serve(line.as_bytes(), |_, _| Ok(Value::Null))?;
            json::parse(answer.as_bytes()).unwrap()["error"]["code"].as_i64()
        };
        assert_eq!(code("{"), Some(Error::PARSE));
        assert_eq!(code("[]"), Some(Error::INVALID_REQUEST));
        assert_eq!(code(r#"{"id":1,"method":"hello"}"#), Some(Error::INVALID_REQUEST));
        for (members, expected) in [
            (r#""id":{"a":1}"#, Error::INVALID_REQUEST),
            (r#""id":true"#, Error::INVALID_REQUEST),
            (r#""id":1,"params":"bar""#, Error::INVALID_REQUEST),
            (r#""params":null"#, Error::INVALID_REQUEST),
            (r#""id":1,"params":[1]"#, Error::INVALID_PARAMS),
        ] {
            let request = format!(r#"{{"jsonrpc":"2.0","method":"hello",{members}}}"#);
            assert_eq!(code(&request), Some(expected), "{members}");
            assert_eq!(code(&format!("[{request}]")), Some(Error::INVALID_REQUEST));
        }
        assert_eq!(serve(br#"{"jsonrpc":"2.0","method":"hello"}"#, |_, _| Ok(Value::Null)), None);
    }
}
