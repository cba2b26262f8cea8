//! Carries one client's bytes to and from the ZeroMQ socket, which never meets a client directly.
//!
//! The `zeromq` crate allocates whatever a frame header claims, before any signature is checked,
//! and it queues or waits without bound for a client that has stopped reading. Either would let
//! any user of a shared host end the kernel. The relay hangs up on such a client instead.

use std::io;

use bytes::BytesMut;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

use super::frame_limit::FrameLimit;
use crate::system;

/// How far a client may fall behind. It is above the most that one cell can show.
const LARGEST_BACKLOG_BYTES: usize = 64 << 20;
/// A picture passes in a few of these. Only the part that has been used takes memory.
const CHUNK_BYTES: usize = 64 << 10;

/// Runs until either side closes or the client passes a limit. It may send `allowance` bytes in all.
pub async fn relay(
    client: impl AsyncRead + AsyncWrite,
    socket: impl AsyncRead + AsyncWrite,
    allowance: u64,
) {
    let (from_client, to_client) = tokio::io::split(client);
    let (from_socket, to_socket) = tokio::io::split(socket);
    // An error here is a client that has gone, which is ordinary.
    let _ = tokio::select! {
        ended = inward(from_client.take(allowance), to_socket) => ended,
        ended = outward(from_socket, to_client) => ended,
    };
}

/// Passes on whole frames only, so that a length which is merely claimed costs no memory.
async fn inward(
    mut client: impl AsyncRead + Unpin,
    mut socket: impl AsyncWrite + Unpin,
) -> io::Result<()> {
    let mut limit = FrameLimit::default();
    let mut chunk = Vec::with_capacity(CHUNK_BYTES);
    let mut held = Vec::new();
    while client.read_buf(&mut chunk).await? > 0 {
        if limit.check(&chunk).is_err() {
            let mib = stackbook_notebook::limits::MESSAGE_BYTES >> 20;
            system::log(format_args!("hung up on a client whose message is over {mib} MiB"));
            break;
        }
        held.append(&mut chunk);
        let whole = held.len() - limit.unfinished_bytes();
        if whole > 0 {
            socket.write_all(&held[..whole]).await?;
            held = held.split_off(whole);
        }
    }
    Ok(())
}

/// Always reads from the socket, so that one slow client never holds up the others.
async fn outward(
    mut socket: impl AsyncRead + Unpin,
    mut client: impl AsyncWrite + Unpin,
) -> io::Result<()> {
    let mut chunk = Vec::with_capacity(CHUNK_BYTES);
    let mut backlog = BytesMut::new();
    while backlog.len() <= LARGEST_BACKLOG_BYTES {
        tokio::select! {
            biased;
            written = client.write_buf(&mut backlog), if !backlog.is_empty() => {
                written?;
                if backlog.is_empty() {
                    // Gives back the memory that a burst took.
                    backlog = BytesMut::new();
                }
            }
            read = socket.read_buf(&mut chunk) => {
                if read? == 0 {
                    return client.write_all(&backlog).await;
                }
                backlog.extend_from_slice(&chunk);
                chunk.clear();
            }
        }
    }
    system::log("hung up on a client that has stopped reading");
    Ok(())
}

#[cfg(test)]
mod tests {
    use tokio::io::duplex;

    use super::*;

    #[tokio::test]
    async fn a_client_that_never_reads_is_dropped_at_the_limit() {
        let (_client, client_end) = duplex(64);
        let (mut socket, socket_end) = duplex(1 << 20);
        tokio::spawn(relay(client_end, socket_end, 1));
        let mebibyte = vec![0; 1 << 20];
        for _ in 0..LARGEST_BACKLOG_BYTES >> 20 {
            socket.write_all(&mebibyte).await.unwrap();
        }
        assert!(socket.write_all(&mebibyte.repeat(2)).await.is_err());
    }

    #[tokio::test]
    async fn what_was_sent_before_closing_still_arrives() {
        let (mut client, client_end) = duplex(4);
        let (mut socket, socket_end) = duplex(64);
        socket.write_all(b"shutdown_reply").await.unwrap();
        drop(socket);
        tokio::spawn(relay(client_end, socket_end, 1));
        let mut received = String::new();
        client.read_to_string(&mut received).await.unwrap();
        assert_eq!(received, "shutdown_reply");
    }
}
