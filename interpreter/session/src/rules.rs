//! Changing the rules while the variables stay.

use stackbook_ir::Rules;
use stackbook_source::ErrorKind;

use crate::history::Change;
use crate::world::World;
use crate::{Failure, Session};

impl Session {
    pub fn rules(&self) -> Rules {
        self.machine().settings.rules
    }

    /// Sets the rules as a part of the current cell. Unless the change `is_lasting`, that alone does
    /// not make the cell one to undo. After a failure nothing has changed.
    pub fn set_rules(&mut self, rules: Rules, is_lasting: bool) -> Result<(), Failure> {
        if rules == self.rules() {
            return Ok(());
        }
        let refusal = |why| Failure::refused(ErrorKind::UsageError, why);
        rules.check(self.program().layout).map_err(refusal)?;
        let World { machine, program, names, .. } = &mut self.world;
        if std::mem::replace(&mut machine.settings.rules, rules).collector != rules.collector {
            machine.hand_heap_over(program);
        }
        self.history.record(Change::memory(machine.seal(), names.clone()), None, is_lasting);
        Ok(())
    }
}
