//! JSON-RPC 2.0, one message a line.

use anp_reference::{Refusal, json};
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
    match (take("id").unwrap_or_default(), take("result"), take("error")) {
        (_, None, None) => Err(BadResponse::NotAResponse("it has neither result nor error")),
        (_, Some(_), Some(_)) => Err(BadResponse::NotAResponse("it has both result and error")),
        // A null id is how JSON-RPC says that the request could not be read.
        (got, None, Some(error)) if got == id || got.is_null() => Err(BadResponse::Error(Error {
            code: error.get("code").and_then(Value::as_i64).unwrap_or_default(),
            message: error.get("message").and_then(Value::as_str).unwrap_or_default().into(),
        })),
        (got, Some(result), None) if got == id => Ok(result),
        (got, ..) => Err(BadResponse::WrongId { expected: id, got }),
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
pub fn response(id: &Value, outcome: Result<Value, Error>) -> String {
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
            return Some(response(&Value::Null, Err(Error::new(Error::PARSE, refusal.detail()))));
        }
    };
    let is_version_2 = request.get("jsonrpc") == Some(&json!("2.0"));
    let Some(name) = request.get("method").and_then(Value::as_str).filter(|_| is_version_2) else {
        let error = Error::new(Error::INVALID_REQUEST, r#"expected "jsonrpc": "2.0" and a method"#);
        return Some(response(request.get("id").unwrap_or(&Value::Null), Err(error)));
    };
    let id = request.get("id")?;
    Some(response(id, method(name, request.get("params").unwrap_or(&Value::Null))))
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
    fn a_malformed_request_gets_an_error_and_a_notification_nothing() {
        let code = |line: &str| {
            let answer = serve(line.as_bytes(), |_, _| Ok(Value::Null))?;
            json::parse(answer.as_bytes()).unwrap()["error"]["code"].as_i64()
        };
        assert_eq!(code("{"), Some(Error::PARSE));
        assert_eq!(code("[]"), Some(Error::INVALID_REQUEST));
        assert_eq!(code(r#"{"id":1,"method":"hello"}"#), Some(Error::INVALID_REQUEST));
        assert_eq!(serve(br#"{"jsonrpc":"2.0","method":"hello"}"#, |_, _| Ok(Value::Null)), None);
    }
}
