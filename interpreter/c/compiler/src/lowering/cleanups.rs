//! The calls that `__attribute__((cleanup))` asks for, on each way out of a scope.

use super::Emitter;

impl Emitter<'_, '_> {
    /// Makes the calls that are due here, and not where `target` is the newest that is due.
    pub(super) fn clean_up(&mut self, mut target: Option<usize>) {
        let (body, mut due) = (self.body, self.cleanup);
        while let Some(newest) = due.filter(|_| due != target) {
            if let Some(later) = target.filter(|&it| it > newest) {
                target = body.cleanups[later].outer;
                continue;
            }
            let cleanup = &body.cleanups[newest];
            self.builder.statement(cleanup.call.span);
            self.effects(&cleanup.call);
            due = cleanup.outer;
        }
    }

    /// At the end of a scope, outside which `outer` is the newest that is due.
    pub(super) fn end_cleanups(&mut self, outer: Option<usize>) {
        self.clean_up(outer);
        self.cleanup = outer;
    }
}
