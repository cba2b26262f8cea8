//! The control channel. It is answered on the network thread, so nothing here may wait for a cell.

use std::ops::ControlFlow;

use serde_json::{Value, json};
use stackbook_notebook::{Language, jupyter};

use crate::messaging::content;
use crate::messaging::inbox::NotebookThread;
use crate::messaging::outbox::Outbox;
use crate::messaging::sockets::Channel;
use crate::messaging::wire::Request;
use crate::system;

pub struct Control {
    language: Language,
    outbox: Outbox,
    notebook_thread: NotebookThread,
}

impl Control {
    pub fn new(language: Language, outbox: Outbox, notebook_thread: NotebookThread) -> Control {
        Control { language, outbox, notebook_thread }
    }

    /// Breaks when the kernel is to exit. A restart is an exit too: the client starts a new one.
    pub fn answer(&self, request: &Request) -> ControlFlow<()> {
        let reply = |content: Value| self.outbox.reply(Channel::Control, request, &content);
        self.outbox.while_busy(request, || {
            match request.message_type.as_str() {
                "kernel_info_request" => reply(jupyter::kernel_info(self.language, true)),
                "interrupt_request" => {
                    self.notebook_thread.interrupt();
                    reply(json!({"status": "ok"}));
                }
                "shutdown_request" => {
                    self.notebook_thread.interrupt();
                    reply(content::shutdown_reply(request));
                    return ControlFlow::Break(());
                }
                unknown => system::log(format_args!("ignored a control message: {unknown:?}")),
            }
            ControlFlow::Continue(())
        })
    }
}
