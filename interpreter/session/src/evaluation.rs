//! Working out an expression or a place without changing anything.

use stackbook_inspect::{Inspector, Variable};
use stackbook_ir::{
    BlockId, Compiled, Mode, Program, Request, Shape, TypeId, Visible, Word, WordKind,
};
use stackbook_machine::{Block, Machine, Pause};
use stackbook_source::{ErrorKind, Language, Source};

use crate::languages::Languages;
use crate::record::FUEL;
use crate::world::World;
use crate::{Failure, Session};

/// The most work for an expression, which nobody can interrupt.
const MOST_TICKS: u64 = 2_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Value,
    Place,
}

/// An object, in memory as the expression left it.
pub(crate) struct Found<'a> {
    pub look: Inspector<'a>,
    pub variable: Variable,
    /// The block that a place is a part of.
    pub owner: Option<(BlockId, Block)>,
}

/// An expression, and the names that it may use.
pub(crate) struct Question<'a> {
    pub languages: &'a Languages,
    pub language: Language,
    pub text: &'a str,
    pub wanted: Wanted,
    pub visible: &'a [Visible],
}

impl Session {
    /// Shows `read` the value of an expression. Whatever the expression does is then taken back.
    pub fn evaluate<T>(
        &mut self,
        language: Language,
        text: &str,
        read: impl FnOnce(Inspector, &Variable) -> T,
    ) -> Result<T, Failure> {
        self.work_out(language, text, Wanted::Value, |found| read(found.look, &found.variable))
    }

    /// As [`Session::evaluate`], but the expression is a place and `read` is shown the object there.
    pub fn locate<T>(
        &mut self,
        language: Language,
        text: &str,
        read: impl FnOnce(Inspector, &Variable) -> T,
    ) -> Result<T, Failure> {
        self.work_out(language, text, Wanted::Place, |found| read(found.look, &found.variable))
    }

    /// The fields of what an expression is or points to, if it can be worked out.
    pub fn fields(&mut self, language: Language, text: &str) -> Vec<Word> {
        let names = self.evaluate(language, text, |look, value| look.field_names(value));
        let word = |text| Word { text, kind: WordKind::Field, detail: String::new() };
        names.unwrap_or_default().into_iter().map(word).collect()
    }

    pub(crate) fn work_out<T>(
        &mut self,
        language: Language,
        text: &str,
        wanted: Wanted,
        read: impl FnOnce(Found) -> T,
    ) -> Result<T, Failure> {
        self.settle();
        let World { machine, program, names, .. } = &mut self.world;
        machine.limit_bytes(machine.bytes() + self.history.spare(machine, program));
        let question =
            Question { languages: &names.languages, language, text, wanted, visible: &[] };
        let answer = question.ask(machine, program, read);
        self.settle();
        answer
    }
}

impl Question<'_> {
    /// The caller takes back what this does to the machine and adds to the code.
    pub fn ask<T>(
        &self,
        machine: &mut Machine,
        program: &mut Program,
        read: impl FnOnce(Found) -> T,
    ) -> Result<T, Failure> {
        let span = program.sources.add(Source::new("the expression", self.text));
        let mode = match self.wanted {
            Wanted::Value => Mode::Value(self.visible),
            Wanted::Place => Mode::Address(self.visible),
        };
        let read_file = &mut |_: &str| Err("Only a cell can include a file.".to_owned());
        let request = Request { span, later: &[], mode, read_file, arguments: &[] };
        let answer = match self.languages.clone().compile(self.language, program, request) {
            Ok(compiled) => run_quietly(machine, program, &compiled, MOST_TICKS)
                .and_then(|()| self.find(machine, program, &compiled).map(read)),
            Err(diagnostic) => Err(Failure::rejected(&diagnostic, &program.sources)),
        };
        program.sources.remove_from(span.source);
        answer
    }

    fn find<'a>(
        &self,
        machine: &'a Machine,
        program: &'a Program,
        compiled: &Compiled,
    ) -> Result<Found<'a>, Failure> {
        let look = Inspector::new(program, machine);
        let result = machine.frames(program).next().zip(compiled.result);
        let result = result.map(|(frame, local)| look.local(frame, local));
        let found = result.and_then(|variable| {
            if self.wanted == Wanted::Value {
                return Some(Found { look, variable, owner: None });
            }
            let pointer = machine.memory.read(variable.address, variable.size);
            let ty = match program.ty(variable.ty).shape {
                Shape::Pointer(target) => target,
                _ => TypeId::DYNAMIC,
            };
            let owner = machine.memory.owner(pointer).map(|(id, block)| (id, *block));
            Some(Found { look, variable: look.referent(pointer, ty)?, owner })
        });
        found.ok_or_else(|| {
            let message = match self.wanted {
                Wanted::Value => "This expression has no value.",
                Wanted::Place => {
                    "Nothing lives at this place: it is freed, out of scope, past the end of its object, or behind a null pointer."
                }
            };
            Failure::refused(ErrorKind::UsageError, message)
        })
    }
}

/// Runs code to its end with no host, for at most `ticks`, and leaves its frame in place.
pub(crate) fn run_quietly(
    machine: &mut Machine,
    program: &Program,
    compiled: &Compiled,
    ticks: u64,
) -> Result<(), Failure> {
    let begun = machine.begin(program, compiled.function, program.size().statics);
    let mut pause = begun.map_or_else(Pause::Fault, |()| Pause::OutOfFuel);
    loop {
        machine.take_output();
        machine.take_warnings();
        pause = match pause {
            Pause::Finished => return Ok(()),
            Pause::Fault(fault) => {
                return Err(Failure::rejected(&fault.diagnostic, &program.sources).while_running());
            }
            Pause::OutOfFuel | Pause::Show if machine.moment().ticks < ticks => {
                machine.run(program, FUEL)
            }
            Pause::OutOfFuel | Pause::Show => {
                let message = "This takes too long to work out here. Run it in a cell.";
                return Err(Failure::refused(ErrorKind::LimitExceeded, message));
            }
            Pause::NeedsInput | Pause::NeedsClock | Pause::NeedsFile(_) | Pause::Exited(_) => {
                let message = "Only a cell can read input, open a file, read the clock or exit.";
                return Err(Failure::refused(ErrorKind::Unsupported, message));
            }
        };
    }
}
