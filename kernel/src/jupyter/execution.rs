//! The host that a cell sees in Jupyter: it turns outputs and prompts into messages. It has a
//! thread to itself, so it does its waiting inside its own methods.

use std::path::Path;
use std::task::Poll;
use std::thread;
use std::time::Duration;

use anstream::adapter::strip_str;
use jupyter_protocol::{ExecuteRequest, InputReply, StreamContent};
use serde_json::json;
use stackbook_notebook::debug::{Debuggee, Debugger, Resume, Source, StopReason};
use stackbook_notebook::{BoundedOutput, Bundle, Host, HostFile, Input, Output, Stream};

use crate::debugger::Attendant;
use crate::files;
use crate::messaging::inbox::Inbox;
use crate::messaging::outbox::Outbox;
use crate::messaging::wire::Request;
use crate::system::{self, FlushTimer};

/// A new client's stdin socket may connect a little after its shell socket.
const PROMPT_ATTEMPTS: u32 = 50;
const PAUSE_BETWEEN_PROMPTS: Duration = Duration::from_millis(20);

/// What `jupyter console` sends for Ctrl-D, and what to type where that key is not passed on.
const ENDS_OF_INPUT: [&str; 3] = ["\u{4}", "^D", "^d"];
const HOW_TO_END_INPUT: &str = "(^D ends input) ";

pub struct Execution<'a> {
    request: &'a Request,
    inbox: &'a mut Inbox,
    outbox: &'a Outbox,
    attendant: &'a mut Attendant,
    count: u32,
    silent: bool,
    allow_stdin: bool,
    output: BoundedOutput,
    flush_timer: FlushTimer,
    value: Option<String>,
}

impl<'a> Execution<'a> {
    pub fn new(
        request: &'a Request,
        options: &ExecuteRequest,
        count: u32,
        inbox: &'a mut Inbox,
        outbox: &'a Outbox,
        attendant: &'a mut Attendant,
    ) -> Execution<'a> {
        attendant.begin_cell();
        Execution {
            request,
            inbox,
            outbox,
            attendant,
            count,
            silent: options.silent,
            allow_stdin: options.allow_stdin,
            output: BoundedOutput::default(),
            flush_timer: FlushTimer::start(),
            value: None,
        }
    }

    /// Sends the rest of the cell's output and gives the text of its value. Whatever runs on this
    /// host afterwards is silent.
    pub fn finish_cell(&mut self) -> Option<String> {
        self.attendant.end_cell();
        self.release();
        self.silent = true;
        self.value.take()
    }

    fn release(&mut self) {
        self.output.release();
        self.flush();
    }

    fn flush(&mut self) {
        for output in self.output.take_ready() {
            match output {
                Output::Text(Stream::Output, text) => {
                    self.publish("stream", &StreamContent::stdout(&text));
                }
                Output::Text(Stream::Error, text) => {
                    self.publish("stream", &StreamContent::stderr(&text));
                }
                Output::Display(bundle) => self.publish("display_data", &bundle.into_json()),
            }
        }
    }

    fn publish(&self, message_type: &'static str, content: &impl serde::Serialize) {
        if !self.silent {
            self.outbox.publish(self.request, message_type, content);
        }
    }

    fn wait_for_input(&mut self) -> Input {
        if !self.allow_stdin {
            return Input::Unavailable;
        }
        self.release();
        if let Err(refusal) = self.prompt() {
            return refusal;
        }
        while let Some(message) = self.inbox.next_input() {
            match (message.message_type.as_str(), message.content::<InputReply>(json!({}))) {
                ("input_reply", Ok(reply)) if ENDS_OF_INPUT.contains(&reply.value.trim()) => {
                    return Input::EndOfFile;
                }
                ("input_reply", Ok(reply)) => return Input::Bytes((reply.value + "\n").into()),
                _ => system::log("ignored a message that does not answer the prompt"),
            }
        }
        Input::Interrupted
    }

    fn prompt(&mut self) -> Result<(), Input> {
        // JupyterLab folds a long output away, and the question with it, but never the prompt.
        let question = strip_str(&self.output.take_question()).to_string();
        let prompt = format!("{HOW_TO_END_INPUT}{question}");
        self.inbox.discard_stale_input();
        for _ in 0..PROMPT_ATTEMPTS {
            if self.inbox.is_interrupted() {
                return Err(Input::Interrupted);
            }
            if self.outbox.prompt(self.request, &prompt) {
                return Ok(());
            }
            thread::sleep(PAUSE_BETWEEN_PROMPTS);
        }
        Err(Input::Unavailable)
    }
}

impl Host for Execution<'_> {
    fn write(&mut self, stream: Stream, bytes: &[u8]) {
        self.output.write(stream, bytes);
    }

    fn wants_picture(&mut self) -> bool {
        !self.silent && self.output.wants_picture()
    }

    fn display(&mut self, bundle: Bundle) {
        self.output.display(bundle);
        self.flush();
    }

    fn result(&mut self, bundle: Bundle) {
        self.release();
        self.value = bundle.text().map(str::to_owned);
        let mut result = bundle.into_json();
        result["execution_count"] = self.count.into();
        self.publish("execute_result", &result);
    }

    fn read_input(&mut self) -> Poll<Input> {
        Poll::Ready(self.wait_for_input())
    }

    fn interrupted(&mut self) -> bool {
        if self.flush_timer.is_due() {
            self.flush();
        }
        self.inbox.is_interrupted()
    }

    fn give_back_memory(&mut self) {
        crate::memory::give_back();
    }

    fn now(&self) -> Duration {
        system::now()
    }

    fn fetch_file(&mut self, path: &str) -> Poll<HostFile> {
        Poll::Ready(files::fetch_within(&[Path::new(".")], path))
    }

    fn wait(&mut self, time: Duration) -> Poll<()> {
        thread::sleep(time);
        Poll::Ready(())
    }

    fn debugger(&mut self) -> Option<&mut dyn Debugger> {
        (!self.silent && self.attendant.is_attached()).then_some(self)
    }
}

impl Debugger for Execution<'_> {
    fn breakpoints(&mut self, source: &Source) -> Vec<u32> {
        self.attendant.breakpoints(source)
    }

    fn breakpoints_revision(&mut self) -> u64 {
        self.attendant.breakpoints_revision()
    }

    fn stops_on_faults(&mut self) -> bool {
        self.attendant.stops_on_faults()
    }

    fn take_pause_request(&mut self) -> bool {
        self.attendant.take_pause_request()
    }

    fn stopped(&mut self, reason: StopReason, debuggee: &Debuggee) -> Poll<Resume> {
        self.release();
        Poll::Ready(self.attendant.hold(reason, debuggee, self.request, self.inbox))
    }
}
