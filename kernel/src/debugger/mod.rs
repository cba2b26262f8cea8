//! The Debug Adapter Protocol, as JupyterLab's debugger speaks it on the control channel:
//! <https://jupyter-client.readthedocs.io/en/stable/messaging.html#debug-request>.
//!
//! A client waits for each reply, so no request may wait for a cell. The network thread's
//! [`Adapter`] answers what concerns only the debugger's settings. Questions about the machine go
//! to the notebook thread's [`Attendant`] while it is idle or stopped, and are answered at once
//! with what is known while it runs.

mod adapter;
mod attendant;
mod breakpoints;
mod paths;
mod protocol;
mod state;
mod variables;

pub use adapter::Adapter;
pub use attendant::Attendant;
