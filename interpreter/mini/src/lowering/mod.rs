//! Turns a resolved tree into the machine's instructions, one function at a time.
//!
//! A variable in the frame is a register, and is used as an operand or destination directly. It is
//! copied only where something evaluated later could change it before it is used.

mod calls;
mod control;
mod definitions;
mod frames;
mod passing;
mod places;
mod procedures;
mod values;

use std::collections::{HashMap, HashSet};

use stackbook_ir::{
    Builder, CallRules, Compiled, FunctionId, Home, Label, LocalId, Mode, Op, Operand, Program,
    Reg, Scalar, StaticId, TypeId, Value,
};
use stackbook_source::{Diagnostic, Language, Span, usage_error};

use crate::editions::Editions;
use crate::error::Result;
use crate::globals::Globals;
use crate::resolver::{Nesting, Resolution, VariableId};
use crate::syntax::{Cell, Effects, Expression, Form};
use procedures::Pending;

const DYNAMIC: Scalar = Scalar::Dynamic;
const UNIT: Operand = Operand::Const(Value::UNIT);
const UNSET: Operand = Operand::Const(Value::UNINITIALIZED);

pub fn lower(
    cell: &Cell,
    span: Span,
    mode: Mode,
    resolution: &Resolution,
    globals: &Globals,
    program: &mut Program,
) -> Result<(Compiled, Editions)> {
    let function = program.declare_function();
    let mut unit = Unit {
        program,
        resolution,
        globals,
        functions: HashMap::new(),
        met: HashSet::new(),
        pending: Vec::new(),
        guarded: HashSet::new(),
        redeclared: Vec::new(),
        editions: Editions::new(),
    };
    let mut lowering = Lowering::new(&mut unit, Builder::cell(Language::Mini, span));
    lowering.add_rule_slots(&resolution.top_level, span);
    let result = match mode {
        Mode::Address(_) => Some(lowering.address_cell(cell, span)?),
        _ => lowering.cell(cell, span),
    };
    let opens_scopes = lowering.opens_scopes;
    lowering.define(function)?;
    unit.define_pending()?;
    if !unit.guarded.is_empty() {
        unit.program.guard_writes(&unit.guarded);
    }
    let Unit { redeclared, editions, .. } = unit;
    let defines = cell.items.iter().any(Expression::is_definition);
    let compiled =
        Compiled { function, result, opens_scopes, defines, redeclared, ..Compiled::default() };
    Ok((compiled, editions))
}

/// What all the functions of one cell share.
struct Unit<'a> {
    program: &'a mut Program,
    resolution: &'a Resolution,
    globals: &'a Globals,
    /// By the id of a procedure. One may be named before its definition is met.
    functions: HashMap<usize, FunctionId>,
    /// The ids of the procedures that are defined or pending. A procedure inside another is met
    /// twice, since the outer one has a twin.
    met: HashSet<usize>,
    pending: Vec<(FunctionId, Pending<'a>)>,
    /// The top-level constants that it defines, and that some function may assign to.
    guarded: HashSet<StaticId>,
    /// The top-level names that the cell defines.
    redeclared: Vec<StaticId>,
    editions: Editions,
}

/// One function, while it is being written.
struct Lowering<'a, 'u> {
    unit: &'u mut Unit<'a>,
    resolution: &'a Resolution,
    builder: Builder,
    slots: HashMap<VariableId, Slot>,
    /// The registers that are variables, and those among them that a pointer may reach.
    variable_registers: HashSet<Reg>,
    addressed_registers: HashSet<Reg>,
    loops: Vec<LoopExits>,
    opens_scopes: bool,
    nesting: &'a Nesting,
    link: Option<LocalId>,
    found: HashMap<&'a str, Reg>,
    /// The value-result parameters, each after the pointer to its argument.
    copied_in: Vec<(Reg, VariableId)>,
    /// If it makes tail calls, the slot that counts them, and the call that is the next.
    reuses: Option<LocalId>,
    tail_call: Option<Span>,
}

/// A variable's slot. Unless its home is the frame, the slot points to the variable.
#[derive(Clone, Copy)]
struct Slot {
    local: LocalId,
    home: Home,
}

#[derive(Clone, Copy)]
struct LoopExits {
    next_turn: Label,
    end: Label,
}

/// What becomes of an expression's value.
#[derive(Clone, Copy, PartialEq)]
enum Destination {
    Nowhere,
    /// Written only after everything else is evaluated, so it may be a variable that is in use.
    Register(Reg),
    Caller,
}

impl<'a, 'u> Lowering<'a, 'u> {
    fn new(unit: &'u mut Unit<'a>, builder: Builder) -> Self {
        Lowering {
            resolution: unit.resolution,
            nesting: &unit.resolution.top_level,
            unit,
            builder,
            slots: HashMap::new(),
            variable_registers: HashSet::new(),
            addressed_registers: HashSet::new(),
            loops: Vec::new(),
            opens_scopes: false,
            link: None,
            found: HashMap::new(),
            copied_in: Vec::new(),
            reuses: None,
            tail_call: None,
        }
    }

    fn rules(&self) -> CallRules {
        self.resolution.rules
    }

    fn define(self, function: FunctionId) -> Result<()> {
        Ok(self.unit.program.define(function, self.builder)?)
    }

    fn cell(&mut self, cell: &'a Cell, span: Span) -> Option<LocalId> {
        let has_value = !cell.ends_in_semicolon && cell.items.last().is_some_and(gives_value);
        let result =
            has_value.then(|| self.builder.local(None, TypeId::DYNAMIC, Home::Frame, span));
        let destination = result.map_or(Destination::Nowhere, |it| Destination::Register(it.reg()));
        self.hoist(&cell.items);
        self.builder.end_definitions();
        self.items_in_order(&cell.items, destination, span);
        result
    }

    fn address_cell(&mut self, cell: &'a Cell, span: Span) -> Result<LocalId> {
        let Some(place) = cell.items.first().filter(|it| it.is_place() && cell.items.len() == 1)
        else {
            let message = "This is not a place. Name a variable, a field, an element or `*p`.";
            return Err(usage_error(message, span).into());
        };
        let result = self.builder.local(None, TypeId::DYNAMIC, Home::Frame, span);
        let target = self.target(place, Effects::None);
        let pointer = self.pointer_to(target, None, place.span);
        self.deliver(pointer, Destination::Register(result.reg()), span);
        Ok(result)
    }

    /// Lowers an expression that steppers and breakpoints stop at.
    fn statement(&mut self, statement: &'a Expression, destination: Destination) {
        let marks_its_parts = matches!(
            statement.form,
            Form::Sequence(_) | Form::If(..) | Form::Loop(_) | Form::Count(_) | Form::Discard(_)
        );
        let does_nothing =
            destination == Destination::Nowhere && matches!(statement.form, Form::Literal(_));
        if !marks_its_parts && !does_nothing {
            self.builder.statement(statement.span);
        }
        self.lower(statement, destination);
    }

    fn lower(&mut self, expression: &'a Expression, destination: Destination) {
        let span = expression.span;
        match (&expression.form, destination) {
            (Form::Sequence(items), _) => self.sequence(items, destination, span),
            (Form::If(arms, otherwise), _) => {
                self.conditional(arms, otherwise.as_deref(), destination, span)
            }
            (Form::Return(Some(value)), _)
                if !matches!(destination, Destination::Register(_)) && !self.builder.is_thunk =>
            {
                self.lower(value, Destination::Caller);
            }
            _ => {
                if destination == Destination::Caller
                    && matches!(expression.form, Form::Call(..) | Form::CallByReference(..))
                {
                    self.tail_call = Some(span);
                }
                let hint = match destination {
                    Destination::Register(register) => Some(register),
                    _ => None,
                };
                let value = self.value_in(expression, hint);
                self.deliver(value, destination, span);
            }
        }
    }

    fn deliver(&mut self, value: Operand, destination: Destination, span: Span) {
        match destination {
            Destination::Register(dst) if value != dst.into() => {
                self.builder.emit(Op::Move { scalar: DYNAMIC, dst, src: value }, span);
            }
            Destination::Caller => {
                self.copy_back();
                self.builder.emit(Op::Return { value: Some(value) }, span);
            }
            _ => {}
        }
    }

    /// Emits an instruction whose result goes to `hint`, or else to a new temporary.
    fn compute(&mut self, hint: Option<Reg>, span: Span, op: impl FnOnce(Reg) -> Op) -> Operand {
        let dst = hint.unwrap_or_else(|| self.builder.temporary());
        self.builder.emit(op(dst), span);
        dst.into()
    }

    /// The operand, copied if it is a variable that code with `later` effects could change.
    fn kept(&mut self, operand: Operand, later: Effects, span: Span) -> Operand {
        // By name and by need, to read a variable may be to make a call.
        let later = if self.rules().passing.is_lazy() { later.max(Effects::Calls) } else { later };
        let at_risk = match (operand, later) {
            (Operand::Reg(register), Effects::Assigns) => {
                self.variable_registers.contains(&register)
            }
            (Operand::Reg(register), Effects::Calls) => {
                self.addressed_registers.contains(&register)
            }
            _ => false,
        };
        if !at_risk {
            return operand;
        }
        self.compute(None, span, |dst| Op::Move { scalar: DYNAMIC, dst, src: operand })
    }

    /// The last character of a span, such as the `}` of a block.
    fn end_of(&self, span: Span) -> Span {
        let last = self.unit.program.sources.text(span).chars().next_back();
        Span { start: span.end - last.map_or(0, char::len_utf8) as u32, ..span }
    }

    /// Stops the program here. What is emitted next is never reached.
    fn fail(&mut self, diagnostic: Diagnostic, span: Span) -> Operand {
        self.builder.emit(Op::Fail(Box::new(diagnostic)), span);
        UNIT
    }
}

/// Whether a cell that ends in this item needs a slot for its value.
fn gives_value(item: &Expression) -> bool {
    !item.is_definition() && !matches!(item.form, Form::Loop(_) | Form::Count(_) | Form::Discard(_))
}
