//! The Jupyter kernel: <https://jupyter-client.readthedocs.io/en/stable/messaging.html>.
//!
//! There are two threads. The network thread owns the sockets and answers the heartbeat and the
//! control channel itself, so that both work while a cell runs. The notebook thread owns the
//! notebook, takes requests from its [`inbox`] and answers through the [`Outbox`].

mod bursts;
mod control;
mod execution;
mod history;
mod process;
mod shell;

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use jupyter_protocol::ConnectionInfo;
use stackbook_notebook::{Language, Limits};
use tokio::sync::mpsc::unbounded_channel;

use self::control::Control;
use self::shell::Shell;
use crate::debugger::Adapter;
use crate::messaging::inbox::{self, Event};
use crate::messaging::outbox::Outbox;
use crate::messaging::sockets::{Channel, Sockets};
use crate::messaging::wire::{self, Decoder, Signer};
use crate::system;

/// Serves a connection file until a client shuts the kernel down or its launcher is gone.
pub fn serve(connection_file: &Path, language: Language, limits: Limits) -> Result<()> {
    let connection = read_connection(connection_file)
        .with_context(|| format!("cannot use the connection file {}", connection_file.display()))?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(1)
        .thread_keep_alive(Duration::from_millis(100))
        .build()?;
    runtime.block_on(serve_connection(&connection, language, limits))
}

fn read_connection(path: &Path) -> Result<ConnectionInfo> {
    let defaults = serde_json::json!({"transport": "tcp", "signature_scheme": "hmac-sha256"});
    Ok(wire::parse_with_defaults(&fs::read(path)?, defaults)?)
}

async fn serve_connection(
    connection: &ConnectionInfo,
    language: Language,
    limits: Limits,
) -> Result<()> {
    let signer = Signer::new(&connection.signature_scheme, connection.key.as_bytes())?;
    let (notebook_thread, inbox) = inbox::channel();
    process::forward_interrupt_signals(notebook_thread.clone())?;
    let mut sockets = Sockets::bind(connection).await?;
    let outbox = Outbox::new(signer.clone(), sockets.sender());
    let mut decoder = Decoder::new(signer);
    let debugger = Adapter::new(outbox.clone(), notebook_thread.clone());
    let attendant = debugger.attendant();
    let control = Control::new(language, outbox.clone(), notebook_thread.clone());

    let (stop, mut stopped) = unbounded_channel();
    system::spawn_notebook_thread(move || {
        // However the thread ends, dropping this ends the kernel.
        let _stop: tokio::sync::mpsc::UnboundedSender<()> = stop;
        Shell::new(language, limits, inbox, outbox, attendant).serve();
    })?;

    let mut launcher_gone = std::pin::pin!(process::launcher_gone());
    loop {
        let (channel, frames) = tokio::select! {
            Some(message) = sockets.receive() => message,
            _ = stopped.recv() => break,
            () = &mut launcher_gone => break,
        };
        match (channel, decoder.decode(frames)) {
            (_, Err(refusal)) => system::log(format_args!("ignored a message: {refusal}")),
            (Channel::Shell, Ok(request)) => {
                notebook_thread.send(Event::Shell(request, Instant::now()))
            }
            (Channel::Stdin, Ok(reply)) => notebook_thread.send(Event::Input(reply)),
            (_, Ok(request)) if request.message_type == "debug_request" => {
                debugger.receive(request)
            }
            (_, Ok(request)) => {
                if control.answer(&request).is_break() {
                    break;
                }
            }
        }
    }
    sockets.close().await;
    Ok(())
}
