//! All that reaches a cell from outside: answers, the time and Stop. It is either logged as it
//! comes, or taken from a log.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::task::Poll;
use std::time::Duration;

use serde_json::{Value, json};

use crate::port::{Port, Wait};

pub struct Outside<'a> {
    pub port: &'a Port,
    is_live: bool,
    answers: VecDeque<Value>,
    /// Each reading in microseconds, and how many times running it was given.
    readings: RefCell<VecDeque<(u64, u64)>>,
    slices: u64,
    /// The slice at whose end the user's Stop was first seen.
    stopped_at: Option<u64>,
    has_asked: bool,
    /// How far the sleeping so far should have got, since a browser's timers are late.
    sleeps_until: Option<Duration>,
    is_asleep: bool,
}

/// A sleep that starts this soon after the last one was due continues it.
const LATEST_TIMER: Duration = Duration::from_millis(50);

impl<'a> Outside<'a> {
    pub fn live(port: &'a Port) -> Outside<'a> {
        Outside { is_live: true, ..Outside::replaying(port, &Value::Null) }
    }

    pub fn replaying(port: &'a Port, log: &Value) -> Outside<'a> {
        let list = |name| log[name].as_array().into_iter().flatten();
        let reading = |it: &Value| it[0].as_u64().zip(it[1].as_u64());
        Outside {
            port,
            is_live: false,
            answers: list("answers").cloned().collect(),
            readings: RefCell::new(list("readings").filter_map(reading).collect()),
            slices: 0,
            stopped_at: log["stoppedAt"].as_u64(),
            has_asked: false,
            sleeps_until: None,
            is_asleep: false,
        }
    }

    pub fn into_log(self, request: &Value) -> Value {
        json!({
            "request": request,
            "answers": self.answers,
            "readings": self.readings.into_inner(),
            "stoppedAt": self.stopped_at,
        })
    }

    pub fn is_live(&self) -> bool {
        self.is_live
    }

    /// Puts a question to the page, once. The answer is null if the user stops the cell instead.
    pub fn ask(&mut self, question: impl FnOnce() -> Value) -> Poll<Value> {
        if !self.is_live {
            return Poll::Ready(self.answers.pop_front().unwrap_or_default());
        }
        let is_stopped = self.port.has("interrupt");
        if !std::mem::replace(&mut self.has_asked, true) && !is_stopped {
            self.port.send(question());
        }
        let answer = self.port.take("answer").or(is_stopped.then_some(Value::Null));
        self.port.or_wait(answer).map(|answer| {
            self.has_asked = false;
            self.answers.push_back(answer.clone());
            answer
        })
    }

    pub fn end_slice(&mut self) -> bool {
        self.slices += 1;
        if self.port.has("interrupt") {
            self.stopped_at = Some(self.stopped_at.unwrap_or(self.slices).min(self.slices));
        }
        self.stopped_at.is_some_and(|slice| slice <= self.slices)
    }

    pub fn now(&self) -> Duration {
        let mut readings = self.readings.borrow_mut();
        if !self.is_live
            && let Some((time, times)) = readings.pop_front()
        {
            if times > 1 {
                readings.push_front((time, times - 1));
            }
            return Duration::from_micros(time);
        }
        let now = (self.port.clock)().as_micros() as u64;
        match readings.back_mut() {
            Some((time, times)) if *time == now => *times += 1,
            _ if self.is_live => readings.push_back((now, 1)),
            _ => {}
        }
        Duration::from_micros(now)
    }

    pub fn wait(&mut self, time: Duration) -> Poll<()> {
        let now = (self.port.clock)();
        let due = self.sleeps_until.filter(|&due| self.is_asleep || now < due + LATEST_TIMER);
        let due = due.unwrap_or(now) + if self.is_asleep { Duration::ZERO } else { time };
        self.sleeps_until = Some(due);
        self.is_asleep = self.is_live && now < due && !self.port.has("interrupt");
        if !self.is_asleep {
            return Poll::Ready(());
        }
        self.port.wait.set(Some(Wait::For(due - now)));
        Poll::Pending
    }
}
