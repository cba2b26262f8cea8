//! Jupyter's messages, from the sockets to the thread that answers them and back. The kernel and
//! its debugger both speak through this, and it knows neither.

pub mod frame_limit;
pub mod wire;

pub(crate) mod content;
pub(crate) mod inbox;
pub(crate) mod outbox;
mod relay;
mod signing;
pub(crate) mod sockets;
mod transport;
