//! Builds, signs and sends the kernel's messages, from either thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::sync_channel;

use bytes::Bytes;
use chrono::{SecondsFormat, Utc};
use jupyter_protocol::{InputRequest, Status};
use serde::Serialize;
use serde_json::json;
use stackbook_notebook::jupyter::PROTOCOL_VERSION;

use super::sockets::{Channel, Sender};
use super::wire::{DELIMITER, Request, Signer};

#[derive(Clone)]
pub struct Outbox(Arc<Shared>);

struct Shared {
    signer: Signer,
    sender: Sender,
    session: String,
    messages_sent: AtomicU64,
}

impl Outbox {
    pub fn new(signer: Signer, sender: Sender) -> Outbox {
        let session = uuid::Uuid::new_v4().to_string();
        Outbox(Arc::new(Shared { signer, sender, session, messages_sent: AtomicU64::new(0) }))
    }

    /// Does `work` between the `busy` and `idle` that clients expect around every request.
    pub fn while_busy<T>(&self, request: &Request, work: impl FnOnce() -> T) -> T {
        self.publish(request, "status", &Status::busy());
        let outcome = work();
        self.publish(request, "status", &Status::idle());
        outcome
    }

    /// Answers an `x_request` with an `x_reply`.
    pub fn reply(&self, channel: Channel, request: &Request, content: &impl Serialize) {
        let message_type = request.message_type.replace("_request", "_reply");
        let frames = self.frames(request.identities.clone(), request, &message_type, content);
        self.0.sender.send(channel, frames, None);
    }

    /// Sends to every client.
    pub fn publish(&self, parent: &Request, message_type: &'static str, content: &impl Serialize) {
        let frames = self.frames(vec![message_type.into()], parent, message_type, content);
        self.0.sender.send(Channel::IoPub, frames, None);
    }

    /// Prompts the client that sent `parent`, and says whether it was there to be prompted.
    /// It waits for the network thread, which therefore must not call it.
    pub fn prompt(&self, parent: &Request, prompt: &str) -> bool {
        let content = InputRequest { prompt: prompt.into(), password: false };
        let frames = self.frames(parent.identities.clone(), parent, "input_request", &content);
        let (receipt, delivered) = sync_channel(1);
        self.0.sender.send(Channel::Stdin, frames, Some(receipt));
        delivered.recv().unwrap_or(false)
    }

    fn frames(
        &self,
        mut frames: Vec<Bytes>,
        parent: &Request,
        message_type: &str,
        content: &impl Serialize,
    ) -> Vec<Bytes> {
        let Shared { signer, session, messages_sent, .. } = &*self.0;
        let header = json!({
            "msg_id": format!("{session}_{}", messages_sent.fetch_add(1, Ordering::Relaxed)),
            "msg_type": message_type,
            "session": session,
            "username": "stackbook",
            // Python cannot read more digits than microseconds.
            "date": Utc::now().to_rfc3339_opts(SecondsFormat::Micros, true),
            "version": PROTOCOL_VERSION,
        });
        let parts = [to_json(&header), parent.header.clone(), "{}".into(), to_json(content)];
        frames.extend([DELIMITER.into(), signer.sign(&parts).into()]);
        frames.extend(parts);
        frames
    }
}

fn to_json(value: &impl Serialize) -> Bytes {
    serde_json::to_vec(value).expect("every map in a message has strings for keys").into()
}
