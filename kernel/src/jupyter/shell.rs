//! The shell channel: requests that need the notebook, answered in order on its thread.

use std::cell::LazyCell;

use jupyter_protocol::{
    CommId, CompleteRequest, ExecuteRequest, HistoryRequest, InspectRequest, IsCompleteRequest,
};
use serde_json::{Value, json};
use stackbook_notebook::jupyter::{self, Outcome};
use stackbook_notebook::{Cell, ErrorOutput, Language, Limits, Notebook, Stage, complete};

use super::bursts::Bursts;
use super::execution::Execution;
use super::history::History;
use crate::debugger::Attendant;
use crate::messaging::content::{self, parse};
use crate::messaging::inbox::Inbox;
use crate::messaging::outbox::Outbox;
use crate::messaging::sockets::Channel;
use crate::messaging::wire::Request;
use crate::system::{self, catching_panics};

pub struct Shell {
    language: Language,
    /// A kernel that has only been opened has none yet.
    notebook: LazyCell<Notebook, Box<dyn FnOnce() -> Notebook>>,
    history: History,
    inbox: Inbox,
    outbox: Outbox,
    attendant: Attendant,
    bursts: Bursts,
}

impl Shell {
    pub fn new(
        language: Language,
        limits: Limits,
        inbox: Inbox,
        outbox: Outbox,
        attendant: Attendant,
    ) -> Shell {
        let notebook: Box<dyn FnOnce() -> Notebook> = Box::new(move || {
            let notebook = Notebook::new(language, limits).with_png(crate::fonts::system());
            notebook.with_files(crate::files::list)
        });
        let (notebook, history) = (LazyCell::new(notebook), History::default());
        Shell { language, notebook, history, inbox, outbox, attendant, bursts: Bursts::default() }
    }

    /// Returns when the kernel is to exit.
    pub fn serve(mut self) {
        let outbox = self.outbox.clone();
        while let Some((request, arrived)) =
            self.inbox.next_request(|| self.attendant.attend(&mut self.notebook))
        {
            let is_skipped = self.bursts.skips(&request, arrived);
            outbox.while_busy(&request, || {
                let reply = if is_skipped { Some(skipped()) } else { self.answer(&request) };
                if let Some(reply) = reply {
                    outbox.reply(Channel::Shell, &request, &reply);
                }
            });
            if request.message_type == "shutdown_request" {
                return;
            }
        }
    }

    fn answer(&mut self, request: &Request) -> Option<Value> {
        let handler: fn(&mut Shell, &Request) -> Outcome = match request.message_type.as_str() {
            "execute_request" => Shell::execute,
            "complete_request" => Shell::complete,
            "inspect_request" => Shell::inspect,
            "history_request" => Shell::history,
            "comm_info_request" => |_, _| Ok(json!({"comms": {}})),
            "is_complete_request" => return Some(self.completeness(request)),
            "kernel_info_request" => return Some(jupyter::kernel_info(self.language, true)),
            "shutdown_request" => return Some(content::shutdown_reply(request)),
            "comm_open" => {
                self.refuse_comm(request);
                return None;
            }
            "comm_msg" | "comm_close" => return None,
            unknown => {
                system::log(format_args!("ignored a shell message: {unknown:?}"));
                return None;
            }
        };
        let mut reply = jupyter::reply(catching_panics(|| handler(self, request)));
        if request.is_cell() {
            reply["execution_count"] = self.history.count().into();
        }
        Some(reply)
    }

    fn execute(&mut self, request: &Request) -> Outcome {
        let defaults = json!({"silent": false, "store_history": true, "allow_stdin": false});
        let options: ExecuteRequest = parse(request, defaults)?;
        let ExecuteRequest { ref code, silent, .. } = options;
        let is_stored = options.store_history && !silent;
        let count = self.history.count() + u32::from(is_stored);
        if !silent {
            let input = json!({"code": code, "execution_count": count});
            self.outbox.publish(request, "execute_input", &input);
        }

        let notebook = &mut *self.notebook;
        let mut execution = Execution::new(
            request,
            &options,
            count,
            &mut self.inbox,
            &self.outbox,
            &mut self.attendant,
        );
        let cell = Cell { code, count: is_stored.then_some(count), silent };
        let outcome = complete(notebook.execute(cell, &mut execution));
        let value = execution.finish_cell();
        if is_stored {
            self.history.record(code.clone(), value);
        }

        if let (Err(failure), false) = (&outcome, silent) {
            // This comes before any news of the failure, so a cell sent in answer to it does run.
            if options.stop_on_error {
                self.bursts.fail(request, &mut self.inbox);
            }
            self.outbox.publish(request, "error", &jupyter::error(failure));
            return Err(failure.clone());
        }
        outcome?;

        let expressions = options.user_expressions.iter().flatten();
        Ok(jupyter::executed(notebook, expressions.map(|(name, it)| (name.as_str(), it.as_str()))))
    }

    fn complete(&mut self, request: &Request) -> Outcome {
        let CompleteRequest { code, cursor_pos } = parse(request, cursor_at_end())?;
        jupyter::completions(&mut self.notebook, &code, cursor_pos)
    }

    fn inspect(&mut self, request: &Request) -> Outcome {
        let InspectRequest { code, cursor_pos, .. } = parse(request, cursor_at_end())?;
        jupyter::inspection(&mut self.notebook, &code, cursor_pos)
    }

    fn history(&mut self, request: &Request) -> Outcome {
        let asked: HistoryRequest = parse(request, History::request_defaults())?;
        Ok(json!({"history": self.history.look_up(&asked)}))
    }

    /// This reply's `status` is the answer itself, and has no value for an error.
    fn completeness(&self, request: &Request) -> Value {
        let answer = catching_panics(|| {
            let IsCompleteRequest { code } = parse(request, json!({}))?;
            Ok(jupyter::completeness(&self.notebook, &code))
        });
        answer.unwrap_or_else(|_| json!({"status": "unknown"}))
    }

    /// The kernel has no comm targets, and the protocol asks that it say so at once.
    fn refuse_comm(&self, request: &Request) {
        if let Ok(opened) = request.content::<jupyter_protocol::CommOpen>(comm_defaults()) {
            let CommId(id) = opened.comm_id;
            self.outbox.publish(request, "comm_close", &json!({"comm_id": id, "data": {}}));
        }
    }
}

/// It has no `execution_count`, which a client would put in the prompt of a cell that never ran.
fn skipped() -> Value {
    let message = "This cell was not run, because an earlier one failed.";
    jupyter::reply(Err(ErrorOutput::new(Stage::Rejected, "ExecutionAborted", message)))
}

fn comm_defaults() -> Value {
    json!({"target_name": "", "data": {}})
}

fn cursor_at_end() -> Value {
    json!({"cursor_pos": u32::MAX})
}
