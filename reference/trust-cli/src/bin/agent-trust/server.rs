//! Serving HTTP until told to stop. `axum::serve` would wait for ever on a half-sent request.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use signal_hook::consts::{SIGINT, SIGTERM};
use tokio::net::TcpListener;
use tokio::time::timeout;

/// How long a connection has to send the head of its next request.
const HEAD_TIMEOUT: Duration = Duration::from_secs(10);
/// How long requests that are under way have to finish.
const GRACE: Duration = Duration::from_secs(2);
/// How often a wait for a connection looks for a signal.
const POLL: Duration = Duration::from_millis(100);

/// A flag that Ctrl-C and SIGTERM raise from now on. SIGHUP is left alone, for `nohup`'s sake.
pub(crate) fn stop_on_interrupt() -> io::Result<Arc<AtomicBool>> {
    let stop = Arc::default();
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&stop))?;
    }
    Ok(stop)
}

pub(crate) async fn serve(mut listener: TcpListener, app: Router, stop: &AtomicBool) {
    let (mut http, connections) = (http1::Builder::new(), GracefulShutdown::new());
    http.timer(TokioTimer::new()).header_read_timeout(HEAD_TIMEOUT);
    while !stop.load(Ordering::Relaxed) {
        if let Ok((stream, _)) = timeout(POLL, Listener::accept(&mut listener)).await {
            let service = TowerToHyperService::new(app.clone());
            tokio::spawn(connections.watch(http.serve_connection(TokioIo::new(stream), service)));
        }
    }
    drop(listener);
    // A request that is cut off here gets no reply, and is safe to send again.
    let _ = timeout(GRACE, connections.shutdown()).await;
}
