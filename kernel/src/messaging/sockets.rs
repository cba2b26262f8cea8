//! The five ZeroMQ sockets, each served by a task of its own.

use std::sync::mpsc::SyncSender;
use std::time::Duration;

use anyhow::Result;
use bytes::Bytes;
use jupyter_protocol::ConnectionInfo;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use zeromq::{RouterSocket, Socket, SocketRecv, SocketSend, XPubSocket, ZmqMessage};

use super::relay::relay;
use super::transport::{Connection, Listener, private_pair};
use crate::system;

/// How long the last messages may take to leave before the kernel exits anyway.
const LINGER: Duration = Duration::from_millis(300);
const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(100);
/// A subscriber has only its subscriptions to send, and the socket keeps and searches them all.
const SUBSCRIBER_BYTES: u64 = 4 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Shell,
    Control,
    Stdin,
    IoPub,
    Heartbeat,
}

pub struct Sockets {
    incoming: mpsc::Receiver<(Channel, Vec<Bytes>)>,
    sender: Sender,
    tasks: JoinSet<()>,
}

/// Queues messages from any thread. Indexed by [`Channel`].
#[derive(Clone)]
pub struct Sender(Vec<UnboundedSender<Order>>);

enum Order {
    Send { frames: Vec<Bytes>, receipt: Option<SyncSender<bool>> },
    Close,
}

impl Sockets {
    pub async fn bind(connection: &ConnectionInfo) -> Result<Sockets> {
        // Bounded, so that a flood waits in the sender's buffers and not in ours.
        let (received, incoming) = mpsc::channel(1);
        let mut sockets = Sockets { incoming, sender: Sender(Vec::new()), tasks: JoinSet::new() };
        for (channel, port) in [
            (Channel::Shell, connection.shell_port),
            (Channel::Control, connection.control_port),
            (Channel::Stdin, connection.stdin_port),
            (Channel::IoPub, connection.iopub_port),
            (Channel::Heartbeat, connection.hb_port),
        ] {
            let listener = Listener::bind(connection, port).await?;
            let (order, orders) = mpsc::unbounded_channel();
            sockets.sender.0.push(order);
            let task = Task { channel, listener, orders, received: received.clone() };
            match channel {
                // XPUB waits for every subscriber, but the relays never make it wait. PUB would
                // set aside 4 MB for its queue.
                Channel::IoPub => sockets.tasks.spawn(task.serve(XPubSocket::new())),
                _ => sockets.tasks.spawn(task.serve(RouterSocket::new())),
            };
        }
        Ok(sockets)
    }

    pub fn sender(&self) -> Sender {
        self.sender.clone()
    }

    /// The next message on the shell, control or stdin channel.
    pub async fn receive(&mut self) -> Option<(Channel, Vec<Bytes>)> {
        self.incoming.recv().await
    }

    /// Sending only queues, so this waits until all that was queued has been written.
    pub async fn close(mut self) {
        self.incoming.close();
        for orders in &self.sender.0 {
            let _ = orders.send(Order::Close);
        }
        let _ = timeout(LINGER, self.tasks.join_all()).await;
    }
}

impl Sender {
    /// A `receipt` is told whether the client that the message is routed to is connected.
    pub fn send(&self, channel: Channel, frames: Vec<Bytes>, receipt: Option<SyncSender<bool>>) {
        // This fails only once the kernel is closing.
        let _ = self.0[channel as usize].send(Order::Send { frames, receipt });
    }
}

struct Task {
    channel: Channel,
    listener: Listener,
    orders: UnboundedReceiver<Order>,
    received: mpsc::Sender<(Channel, Vec<Bytes>)>,
}

impl Task {
    async fn serve(mut self, mut socket: impl Socket + SocketRecv + SocketSend) {
        let mut relays = JoinSet::new();
        loop {
            tokio::select! {
                order = self.orders.recv() => {
                    let Some(Order::Send { frames, receipt }) = order else { break };
                    let sent = send(&mut socket, frames).await;
                    if let Some(receipt) = receipt {
                        let _ = receipt.try_send(sent);
                    }
                }
                // An error concerns one client, which the socket has already dropped.
                message = socket.recv() => match (self.channel, message) {
                    (Channel::IoPub, _) | (_, Err(_)) => {}
                    (Channel::Heartbeat, Ok(ping)) => drop(socket.send(ping).await),
                    (channel, Ok(message)) => {
                        let _ = self.received.send((channel, message.into_vec())).await;
                    }
                },
                client = self.listener.accept() => {
                    if let Err(error) = attach(client, self.channel, &mut socket, &mut relays).await {
                        system::log(format_args!("cannot accept a client: {error}"));
                        sleep(PAUSE_AFTER_FAILED_ACCEPT).await;
                    }
                }
                Some(_) = relays.join_next() => {}
            }
        }
        drop(socket);
        while relays.join_next().await.is_some() {}
    }
}

async fn send(socket: &mut impl SocketSend, frames: Vec<Bytes>) -> bool {
    let Ok(message) = ZmqMessage::try_from(frames) else { return false };
    socket.send(message).await.is_ok()
}

/// Joins a client to the socket through a relay.
async fn attach(
    client: std::io::Result<Box<dyn Connection>>,
    channel: Channel,
    socket: &mut impl Socket,
    relays: &mut JoinSet<()>,
) -> Result<()> {
    let client = client?;
    let (listener, stream) = private_pair()?;
    let endpoint = socket.bind_listener(listener).await?;
    let listening = socket.binds().remove(&endpoint);
    let allowance = if channel == Channel::IoPub { SUBSCRIBER_BYTES } else { u64::MAX };
    relays.spawn(async move {
        // The socket's greeting shows that it has accepted the one connection it was meant to.
        let _ = stream.readable().await;
        drop(listening);
        relay(client, stream, allowance).await;
    });
    Ok(())
}
