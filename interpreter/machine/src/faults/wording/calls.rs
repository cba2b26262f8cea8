//! Calls, returns and the stack.

use stackbook_ir::{Callee, FunctionId, Op, Rules};
use stackbook_source::ErrorKind::*;
use stackbook_source::{Diagnostic, counted};

use super::Wording;
use crate::execute::Overwrite;
use crate::faults::CallFault;

impl Wording<'_> {
    pub(super) fn call(&self, fault: CallFault) -> Diagnostic {
        let program = self.program;
        let name_of = |id| &program.function(id).name;
        let running = &program.function_at(self.machine.pc()).name;
        let room = counted(self.machine.settings.stack_limit.into(), "byte");
        match fault {
            CallFault::UnsetCallee => {
                self.say(Uninitialized, "This calls a variable that has not been given a value.")
            }
            CallFault::NullCallee => self.say(NullPointer, "This calls through a null pointer."),
            CallFault::NoFunctionAt { address } => {
                let message = format!("This calls address {address:#x}, where no function starts.");
                self.say(TypeError, message)
            }
            CallFault::NoDefinition => {
                self.say(NameError, "This function is declared but has no definition.")
            }
            CallFault::ArgumentCount { callee, passed } => {
                let [taken, given] = [program.function(callee).signature, passed]
                    .map(|signature| program.signature(signature).parameters.len() as u64);
                let (name, taken) = (name_of(callee), counted(taken, "argument"));
                self.misfit(
                    callee,
                    format!("`{name}` takes {taken}, but this call gives it {given}."),
                )
            }
            CallFault::ArgumentTypes { callee } => {
                let name = name_of(callee);
                let message =
                    format!("The arguments of this call are not of the types that `{name}` takes.");
                self.misfit(callee, message)
            }
            CallFault::OtherRules { callee } => {
                let now = self.machine.settings.rules;
                let calls = program.signature(program.function(callee).signature).rules;
                let then = Rules { calls, ..now }.beyond(now);
                let then: Vec<_> = then.iter().map(ToString::to_string).collect();
                let message = format!(
                    "This closure holds its variables as `{}` has them, and the rules have changed.",
                    then.join(" ")
                );
                self.misfit(callee, message).help("Run again the code that made it.")
            }
            CallFault::ResultType { callee } => {
                let name = name_of(callee);
                let message =
                    format!("This call expects a result of another type than `{name}` gives.");
                self.misfit(callee, message)
            }
            CallFault::NoResult { callee } => {
                let name = name_of(callee);
                let message =
                    format!("`{name}` ended without returning a value, but its result is used.");
                let code = program.function(callee).code.clone();
                let ending = program.origin(code.end - 1).span;
                let drops_result = code.into_iter().any(|pc| {
                    matches!(program.op(pc), Op::Call(call) if call.dst.is_none()
                        && matches!(call.callee, Callee::Direct(id) if id == callee))
                });
                let help = match drops_result {
                    true => format!(
                        "Every way through it needs a `return`, even where it calls itself: `return {name}(…);`."
                    ),
                    false => "Every way through it needs a `return` with a value.".into(),
                };
                let report = self.say_at("used here", Uninitialized, message);
                report.label(ending, "it ended here").help(help)
            }
            CallFault::TooManyFrames { callee } => {
                let frames = self.machine.frames(program);
                let calls = frames.filter(|it| !program.function(it.function).is_cell).count();
                let (name, calls) = (name_of(callee), counted(calls as u64, "nested call"));
                let message = format!(
                    "The stack is full: after {calls} there is no room for a frame of `{name}`."
                );
                let help = format!(
                    "The stack has {room}, and each call keeps its frame until it returns. Does the recursion reach a base case?"
                );
                self.say_at("this call did not fit", StackOverflow, message).help(help)
            }
            CallFault::FrameTooLarge => {
                let message = format!("These variables do not fit on the stack, which has {room}.");
                let help = "Very large arrays belong on the heap or in static data.";
                self.say(StackOverflow, message).help(help)
            }
            CallFault::NoCodeAtReturn { address } => {
                let message =
                    format!("`{running}` returns to address {address:#x}, where there is no code.");
                let help = "Something overwrote its return address, or the saved FP that leads to it. A real program would crash here.";
                self.say(OutOfBounds, message).help(help)
            }
            CallFault::ArrayWithoutStack => {
                let message = "A variable-length array needs a stack, and this layout has none.";
                self.say(Unsupported, message)
            }
            CallFault::NegativeLength => {
                self.say(OutOfBounds, "The length of an array cannot be negative.")
            }
            CallFault::EmptyArray => self
                .say(OutOfBounds, "This array has a length of 0.")
                .help("C needs a variable-length array to have at least one element."),
            CallFault::EndlessCalls { callee, calls } => {
                let name = name_of(callee);
                let message = format!(
                    "`{name}` has been called {calls} times over, and none of the calls has returned."
                );
                self.with_overwrites(self.say(NeverReturns, message))
            }
            CallFault::EndlessReturns { into } => {
                let into = name_of(into);
                let into = if into == running { "itself".into() } else { format!("`{into}`") };
                let message = format!(
                    "`{running}` keeps returning into {into}, because the address of its first caller was overwritten."
                );
                let label = "it keeps returning from here";
                self.with_overwrites(self.say_at(label, NeverReturns, message))
            }
        }
    }

    fn misfit(&self, callee: FunctionId, message: String) -> Diagnostic {
        let (callee, diagnostic) =
            (self.program.function(callee), self.say_at("called here", TypeError, message));
        if callee.built_in {
            return diagnostic;
        }
        diagnostic.label(self.program.origin(callee.code.start).span, "defined here")
    }

    fn with_overwrites(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        for overwrite in &self.machine.fixed.overwrites {
            let span = self.program.origin(overwrite.call).span;
            if !diagnostic.labels[1..].iter().any(|label| label.span == span) {
                diagnostic = diagnostic.label(span, "this call overwrote a frame that was in use");
            }
            diagnostic = diagnostic.help(self.overwrite(overwrite));
        }
        diagnostic.help("With one fixed frame per function, a second call destroys the first. Recursion needs a stack.")
    }

    fn overwrite(&self, overwrite: &Overwrite) -> String {
        let program = self.program;
        let callee = program.function(overwrite.callee);
        let changes = callee.locals.iter().zip(&overwrite.parameters);
        let mut slots: Vec<_> = changes
            .filter_map(|(parameter, [old, new])| {
                Some(format!("`{}` ({old} became {new})", program.name(parameter.name?)))
            })
            .collect();
        let place = |pc| program.sources.describe(program.origin(pc).span);
        let (old, new) =
            (overwrite.earlier_call.map_or("nowhere".into(), place), place(overwrite.call));
        if old != new || slots.is_empty() {
            slots.push(format!("the return address (to {old}; now to {new})"));
        }
        let arguments: Vec<_> = overwrite.parameters.iter().map(|[_, new]| new.as_str()).collect();
        format!("`{}({})` overwrote {}.", callee.name, arguments.join(", "), slots.join(" and "))
    }
}
