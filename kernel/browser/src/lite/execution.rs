//! The host that a cell sees in JupyterLite. It never waits: it lets the cell be suspended.

use std::task::Poll;
use std::time::Duration;

use serde_json::json;
use stackbook_notebook::jupyter::{self, Channel, Publisher};
use stackbook_notebook::{Bundle, Host, HostFile, Input, PictureFile, Stream};

use super::files::Files;
use super::outside::Outside;
use super::publish;

const TIME_BETWEEN_FLUSHES: Duration = Duration::from_millis(50);

pub struct Execution<'a, 'port> {
    outside: &'a mut Outside<'port>,
    files: &'a mut Files,
    can_prompt: bool,
    output: Publisher<'port>,
    flushed: Duration,
}

impl<'a, 'port> Execution<'a, 'port> {
    pub fn new(
        outside: &'a mut Outside<'port>,
        files: &'a mut Files,
        count: u32,
        is_shown: bool,
        can_prompt: bool,
    ) -> Self {
        let port = outside.port;
        let channel: Channel = Box::new(|kind, content| publish(port, kind, content));
        let output = Publisher::new(is_shown.then_some(channel), count, crate::limits());
        Execution { outside, files, can_prompt, output, flushed: (port.clock)() }
    }

    pub fn finish(self) {
        self.output.finish();
    }
}

impl Host for Execution<'_, '_> {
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
        if !self.can_prompt {
            return Poll::Ready(Input::Unavailable);
        }
        let question = || json!({"type": "prompt", "prompt": self.output.prompt()});
        let answer = self.outside.ask(question);
        answer.map(|answer| answer["value"].as_str().map_or(Input::Interrupted, jupyter::typed))
    }

    fn interrupted(&mut self) -> bool {
        let now = (self.outside.port.clock)();
        if now >= self.flushed + TIME_BETWEEN_FLUSHES {
            self.flushed = now;
            self.output.flush();
        }
        self.outside.end_slice()
    }

    fn now(&self) -> Duration {
        self.outside.now()
    }

    fn wait(&mut self, time: Duration) -> Poll<()> {
        self.outside.wait(time)
    }

    /// They become downloads, which replace nothing.
    fn save_pictures(&mut self, files: &[PictureFile]) -> Result<(), String> {
        for (path, bytes) in files.iter().filter(|_| self.outside.is_live()) {
            let name = path.rsplit('/').next();
            self.outside.port.send(json!({"type": "download", "name": name, "bytes": bytes}));
        }
        Ok(())
    }

    fn fetch_file(&mut self, path: &str) -> Poll<HostFile> {
        self.files.fetch(path, self.outside)
    }
}
