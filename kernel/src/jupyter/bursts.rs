//! Which cells to skip after an error: those that were sent before their client could know of it.
//!
//! Run All sends its cells one by one and does not mark the last, so one may fail before the next
//! has arrived. Two things tell such a cell from an answer to the error. The report is held until
//! cells have stopped coming. And a cell that was held up on its way is known by its date: if the
//! client made it sooner after the failed cell than the report can have come back.

use std::time::{Duration, Instant};

use crate::messaging::inbox::Inbox;
use crate::messaging::wire::Request;

/// A burst is taken to be over this long after its last cell came. A script sends its cells at
/// once, while a browser has work to do between them, and its user does not notice the wait.
const GAP_FOR_SCRIPT: Duration = Duration::from_millis(25);
const GAP_FOR_EDITOR: Duration = Duration::from_millis(150);
/// Once a second cell shows that there is a burst, a busy browser or server is given longer.
const GAP_WITHIN_BURST: Duration = Duration::from_millis(400);
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// Allowed for dates that are rounded, and for clocks that run at different rates.
const DATE_ERROR: Duration = Duration::from_millis(2);
const RATE_ERROR: f64 = 0.001;

#[derive(Default)]
pub struct Bursts {
    /// When the running cell came, and whether that was soon after the one before.
    arrived: Option<Instant>,
    follows_closely: bool,
    /// How many of the queued requests came before the last error was reported.
    queued_behind_failure: usize,
    /// The cell that failed last, and how long after it came its error was reported.
    failed: Option<(Request, Duration)>,
}

impl Bursts {
    /// Call it for each request in turn. Gives whether it is a cell that must not run.
    pub fn skips(&mut self, request: &Request, arrived: Instant) -> bool {
        let was_queued = self.queued_behind_failure > 0;
        self.queued_behind_failure -= usize::from(was_queued);
        if !request.is_cell() {
            return false;
        }
        let previous = self.arrived.replace(arrived);
        self.follows_closely = previous.is_some_and(|it| arrived - it < GAP_WITHIN_BURST);
        was_queued || self.was_made_before_report(request).unwrap_or(false)
    }

    /// Waits for the cells that are already on their way, so call it before any news of the
    /// failure is sent. A cell that ran for a while has done the waiting already.
    pub fn fail(&mut self, cell: &Request, inbox: &mut Inbox) {
        let start = Instant::now();
        let arrived = self.arrived.unwrap_or(start);
        let gap_alone = match (cell.is_from_editor(), self.follows_closely) {
            (true, true) => GAP_WITHIN_BURST,
            (true, false) => GAP_FOR_EDITOR,
            (false, _) => GAP_FOR_SCRIPT,
        };
        loop {
            let newest = inbox.newest_cell();
            let is_in_burst = newest.is_some() && !inbox.is_interrupted();
            let gap = if is_in_burst { GAP_WITHIN_BURST } else { gap_alone };
            let left = gap.saturating_sub(newest.unwrap_or(arrived).elapsed());
            if start.elapsed() >= LONGEST_WAIT || inbox.wait_at_most(left).is_none() {
                break;
            }
        }
        self.queued_behind_failure = inbox.queued();
        self.failed = Some((cell.clone(), arrived.elapsed()));
    }

    fn was_made_before_report(&self, cell: &Request) -> Option<bool> {
        let (failed, held) = self.failed.as_ref()?;
        let ((client, made), (failed_client, failed_made)) =
            (cell.sent.as_ref()?, failed.sent.as_ref()?);
        let later = (*made - *failed_made).to_std().ok().filter(|later| !later.is_zero())?;
        Some(client == failed_client && later + DATE_ERROR < held.mul_f64(1.0 - RATE_ERROR))
    }
}
