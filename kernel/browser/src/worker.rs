//! Running a service in turns.

use std::pin::Pin;
use std::rc::Rc;
use std::time::Duration;

use serde_json::{Value, json};
use stackbook_notebook::resume;

use crate::playground;
use crate::port::{Port, Wait, text};

/// How long the page's messages may have to wait.
const TURN: Duration = Duration::from_millis(10);

pub struct Worker {
    port: Rc<Port>,
    service: Pin<Box<dyn Future<Output = ()>>>,
}

impl Worker {
    /// `clock` gives the time since 1970. The first message names the `service`.
    pub fn new(clock: fn() -> Duration) -> Worker {
        let (inbox, outbox, wait) = Default::default();
        let port = Rc::new(Port { clock, inbox, outbox, wait });
        Worker { port: port.clone(), service: Box::pin(serve(port)) }
    }

    /// Works for a few milliseconds. Gives the `messages` for the page, and the `pause` in
    /// milliseconds before the next turn, which is null if only a message can start one.
    pub fn turn(&mut self, messages: Vec<Value>) -> Value {
        let port = &self.port;
        port.inbox.borrow_mut().extend(messages);
        let end = (port.clock)() + TURN;
        let pause = loop {
            assert!(resume(self.service.as_mut()).is_pending(), "a service never ends");
            match port.wait.take() {
                Some(Wait::ForMessage) => break None,
                Some(Wait::For(time)) => break Some(time.as_micros().div_ceil(1000) as u64),
                None if (port.clock)() >= end => break Some(0),
                None => {}
            }
        };
        let mut turn = json!({"pause": pause});
        turn["messages"] = port.outbox.take().into();
        turn
    }
}

async fn serve(port: Rc<Port>) {
    let first = port.next().await;
    match text(&first["service"]) {
        #[cfg(feature = "lite")]
        name @ ("c" | "mini") => {
            use stackbook_notebook::Language::{C, Mini};
            crate::lite::serve(&port, if name == "c" { C } else { Mini }, &first).await
        }
        _ => playground::serve(&port).await,
    }
}
