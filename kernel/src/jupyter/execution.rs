//! The host that a cell sees in Jupyter: it turns outputs and prompts into messages. It has a
//! thread to itself, so it does its waiting inside its own methods.

use std::path::Path;
use std::task::Poll;
use std::thread;
use std::time::Duration;

use jupyter_protocol::{ExecuteRequest, InputReply};
use serde_json::json;
use stackbook_notebook::debug::{Debuggee, Debugger, Resume, Source, StopReason};
use stackbook_notebook::jupyter::{self, Channel, Publisher};
use stackbook_notebook::{Bundle, Host, HostFile, Input, Limits, PictureFile, Stream};

use crate::debugger::Attendant;
use crate::files;
use crate::messaging::inbox::Inbox;
use crate::messaging::outbox::Outbox;
use crate::messaging::wire::Request;
use crate::system::{self, FlushTimer};

/// A new client's stdin socket may connect a little after its shell socket.
const PROMPT_ATTEMPTS: u32 = 50;
const PAUSE_BETWEEN_PROMPTS: Duration = Duration::from_millis(20);

pub struct Execution<'a> {
    request: &'a Request,
    inbox: &'a mut Inbox,
    outbox: &'a Outbox,
    attendant: &'a mut Attendant,
    allow_stdin: bool,
    output: Publisher<'a>,
    flush_timer: FlushTimer,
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
        let channel: Channel = Box::new(|kind, content| outbox.publish(request, kind, &content));
        Execution {
            request,
            inbox,
            outbox,
            attendant,
            allow_stdin: options.allow_stdin,
            output: Publisher::new((!options.silent).then_some(channel), count, Limits::default()),
            flush_timer: FlushTimer::start(),
        }
    }

    /// Sends the rest of the cell's output and gives the text of its value.
    pub fn finish_cell(self) -> Option<String> {
        self.attendant.end_cell();
        self.output.finish()
    }

    fn wait_for_input(&mut self) -> Input {
        if !self.allow_stdin {
            return Input::Unavailable;
        }
        if let Err(refusal) = self.prompt() {
            return refusal;
        }
        while let Some(message) = self.inbox.next_input() {
            match (message.message_type.as_str(), message.content::<InputReply>(json!({}))) {
                ("input_reply", Ok(reply)) => return jupyter::typed(&reply.value),
                _ => system::log("ignored a message that does not answer the prompt"),
            }
        }
        Input::Interrupted
    }

    fn prompt(&mut self) -> Result<(), Input> {
        let prompt = self.output.prompt();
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
        self.output.wants_picture()
    }

    fn display(&mut self, bundle: Bundle) {
        self.output.display(bundle);
    }

    fn result(&mut self, bundle: Bundle) {
        self.output.result(bundle);
    }

    fn read_input(&mut self) -> Poll<Input> {
        Poll::Ready(self.wait_for_input())
    }

    fn interrupted(&mut self) -> bool {
        if self.flush_timer.is_due() {
            self.output.flush();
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

    fn save_pictures(&mut self, files: &[PictureFile]) -> Result<(), String> {
        crate::pictures::save(Some(Path::new(".")), files)
    }

    fn wait(&mut self, time: Duration) -> Poll<()> {
        thread::sleep(time);
        Poll::Ready(())
    }

    fn debugger(&mut self) -> Option<&mut dyn Debugger> {
        (!self.output.is_silent() && self.attendant.is_attached()).then_some(self)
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
        self.output.release();
        Poll::Ready(self.attendant.hold(reason, debuggee, self.request, self.inbox))
    }
}
