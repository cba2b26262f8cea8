//! Handing control back to the host, and taking it again.
//!
//! Whatever can take long or has to wait is an `async fn`, which serves only to keep its place.
//! There is no runtime and nothing is ever woken: the host resumes the work when it sees fit.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

use super::Host;

/// Does one slice of work, a few milliseconds, or less if it has to wait for the host.
pub fn resume<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Poll<T> {
    work.poll(&mut Context::from_waker(Waker::noop()))
}

/// Resumes work until it is done. This is for a host that does its waiting inside its own methods.
pub fn complete<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = resume(work.as_mut()) {
            return result;
        }
    }
}

/// Hands control back, and on getting it again gives whether the user has asked to stop.
pub async fn end_slice(host: &mut dyn Host) -> bool {
    let mut is_resumed = false;
    poll_fn(|_| match std::mem::replace(&mut is_resumed, true) {
        true => Poll::Ready(host.interrupted()),
        false => Poll::Pending,
    })
    .await
}
