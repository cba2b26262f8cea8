//! What a debugger can ask of a paused cell, or of an idle session.

use stackbook_inspect::{Inspector, Lens, Variable};
use stackbook_ir::{LocalId, Program, StaticRole, Value, Visible};
use stackbook_machine::{Frame, Machine};
use stackbook_source::{Language, Span};

use crate::budget::{code_bytes, stack_bytes};
use crate::evaluation::{Question, Wanted};
use crate::languages::Languages;
use crate::{Failure, Limits, Session};

#[derive(Clone, Copy)]
pub struct Debuggee<'a> {
    pub machine: &'a Machine,
    pub program: &'a Program,
    /// It is for pictures only: a list of variables has them all.
    pub lens: &'a Lens,
    pub(crate) languages: &'a Languages,
    /// The language of expressions.
    pub language: Language,
    /// What is left of the budget.
    pub(crate) spare_bytes: usize,
    pub(crate) limits: &'a Limits,
}

impl Session {
    /// The session between cells: it has variables, but no frames.
    pub fn debuggee(&self, language: Language) -> Debuggee<'_> {
        let languages = &self.world.names.languages;
        let (machine, program, limits) = (self.machine(), self.program(), &self.limits);
        let spare_bytes = self.history.spare(machine, program);
        Debuggee { machine, program, lens: &self.lens, languages, language, spare_bytes, limits }
    }
}

impl<'a> Debuggee<'a> {
    pub fn look(&self) -> Inspector<'a> {
        Inspector::new(self.program, self.machine)
    }

    /// The frames of the user's own code, from the innermost to the cell's.
    pub fn frames(&self) -> impl Iterator<Item = Frame> + 'a {
        let program = self.program;
        self.machine.frames(program).filter(|frame| !program.function(frame.function).built_in)
    }

    /// The statement that a frame is about to run, or else the part of one that it has reached.
    pub fn position(&self, frame: Frame) -> Span {
        let origin = self.program.origin(frame.pc);
        origin.statement.filter(|_| !frame.in_call).unwrap_or(origin.span)
    }

    /// Shows `read` the value of an expression, which may use the variables of a frame. It is
    /// worked out on a copy of the machine, so it changes nothing.
    pub fn evaluate<T>(
        &self,
        frame: Option<Frame>,
        text: &str,
        read: impl FnOnce(Inspector, &Variable) -> T,
    ) -> Result<T, Failure> {
        let copy = self.machine.bytes() + self.machine.journal_bytes() + code_bytes(self.program);
        // The copy has a journal of its own, and a stack that goes on past the paused one.
        let growth = self.machine.most_journal_bytes() + 2 * stack_bytes(self.machine);
        let Some(room) = self.spare_bytes.checked_sub(copy + growth) else {
            let refusal = self.limits.too_much("Working this out on a copy of memory");
            return Err(Failure::rejected(&refusal, &self.program.sources));
        };
        let (mut machine, mut program) = (self.machine.clone(), self.program.clone());
        machine.limit_bytes(machine.bytes() + room);
        let mut visible = Vec::new();
        if let Some(frame) = frame {
            let file = &program.sources.get(program.function(frame.function).span.source).name;
            let statics = program.statics().iter().zip(machine.memory.static_blocks());
            let of_file = statics
                .clone()
                .filter(|(it, _)| it.file.is_some_and(|it| program.name(it) == file));
            let of_function = statics.filter(|(it, _)| {
                matches!(it.role, StaticRole::Within(first)
                    if machine.newest_definition(&program, first) == frame.function)
            });
            for (it, &block) in of_file.chain(of_function) {
                if let Some(name) = it.name
                    && machine.memory.block(block).is_some_and(|block| block.live)
                {
                    let (name, pointer) =
                        (program.name(name).into(), Value::pointer(block, it.address));
                    visible.push(Visible { name, ty: it.ty, pointer });
                }
            }
            for (id, local) in (0..).map(LocalId).zip(&program.function(frame.function).locals) {
                if let Some(name) = local.name.filter(|_| local.is_visible_at(frame.pc)) {
                    let pointer = machine.pointer_to_variable(&program, frame, id);
                    visible.push(Visible {
                        name: program.name(name).into(),
                        ty: local.ty,
                        pointer,
                    });
                }
            }
        }
        let Debuggee { languages, language, .. } = *self;
        let question =
            Question { languages, language, text, wanted: Wanted::Value, visible: &visible };
        question.ask(&mut machine, &mut program, |found| read(found.look, &found.variable))
    }
}
