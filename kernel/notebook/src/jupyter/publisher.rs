//! One cell's outputs as Jupyter's messages.

use anstream::adapter::strip_str;
use serde_json::{Value, json};

use super::END_OF_INPUT;
use crate::{BoundedOutput, Bundle, Limits, Output, Stream};

/// Takes the type and the content of a message for the IOPub channel.
pub type Channel<'a> = Box<dyn FnMut(&'static str, Value) + 'a>;

/// Its methods are those of a [`Host`](crate::Host) that have to do with output.
pub struct Publisher<'a> {
    /// A silent cell has none.
    channel: Option<Channel<'a>>,
    count: u32,
    output: BoundedOutput,
    value: Option<String>,
}

impl<'a> Publisher<'a> {
    pub fn new(channel: Option<Channel<'a>>, count: u32, limits: Limits) -> Publisher<'a> {
        Publisher { channel, count, output: BoundedOutput::new(limits), value: None }
    }

    pub fn is_silent(&self) -> bool {
        self.channel.is_none()
    }

    pub fn write(&mut self, stream: Stream, bytes: &[u8]) {
        self.output.write(stream, bytes);
    }

    pub fn wants_picture(&mut self) -> bool {
        !self.is_silent() && self.output.wants_picture()
    }

    pub fn display(&mut self, bundle: Bundle) {
        self.output.display(bundle);
        self.flush();
    }

    pub fn result(&mut self, bundle: Bundle) {
        self.release();
        self.value = bundle.text().map(str::to_owned);
        let mut result = bundle.into_json();
        result["execution_count"] = self.count.into();
        self.publish("execute_result", result);
    }

    /// Sends all that has been written, and gives the text to prompt with. JupyterLab folds a long
    /// output away, and the program's question with it, but never the prompt.
    pub fn prompt(&mut self) -> String {
        self.release();
        format!("({END_OF_INPUT} ends input) {}", strip_str(&self.output.take_question()))
    }

    /// Sends what is within the limits so far.
    pub fn flush(&mut self) {
        for output in self.output.take_ready() {
            let stream = |name, text| ("stream", json!({"name": name, "text": text}));
            let (kind, content) = match output {
                Output::Text(Stream::Output, text) => stream("stdout", text),
                Output::Text(Stream::Error, text) => stream("stderr", text),
                Output::Display(bundle) => ("display_data", bundle.into_json()),
            };
            self.publish(kind, content);
        }
    }

    /// Also sends what was held back, for when the program stops or waits.
    pub fn release(&mut self) {
        self.output.release();
        self.flush();
    }

    /// Sends the rest, and gives the text of the cell's value.
    pub fn finish(mut self) -> Option<String> {
        self.release();
        self.value
    }

    fn publish(&mut self, kind: &'static str, content: Value) {
        if let Some(send) = &mut self.channel {
            send(kind, content);
        }
    }
}
