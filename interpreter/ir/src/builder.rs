//! How a front end writes one function. It names variables and temporaries freely; the layout is
//! applied by [`Program::define`].

use std::collections::HashSet;
use std::ops::Range;

use stackbook_source::{Language, Span};

use crate::{
    Flow, Home, Label, Local, LocalId, Mention, Name, NativeId, Op, Operand, Program, Reg, Scalar,
    SignatureId, Static, StaticId, TypeId, Value,
};

pub struct Builder {
    pub(crate) language: Language,
    pub(crate) name: String,
    pub(crate) span: Span,
    /// `None` for a cell.
    pub(crate) signature: Option<SignatureId>,
    /// See [`crate::Function::result_type`].
    pub result_type: Option<TypeId>,
    /// See [`crate::Function::link`].
    pub link: Option<StaticId>,
    pub is_thunk: bool,
    pub loop_headings: HashSet<Span>,
    /// See [`crate::Function::measures`].
    pub measures: Vec<(Span, crate::Measure)>,
    /// Whether it was declared with `...`.
    pub is_variadic: bool,
    /// The natives that stand for an operator, for which gcc makes no call.
    pub operators: HashSet<NativeId>,
    pub(crate) lines: Vec<Line>,
    /// The line that each label stands before.
    pub(crate) labels: Vec<u32>,
    pub(crate) locals: Vec<Local>,
    /// The index in `scopes` of each local's scope.
    pub(crate) local_scopes: Vec<usize>,
    /// The same, before [`Builder::end_early`] gave it a scope of its own.
    pub(crate) declaring_scopes: Vec<usize>,
    pub(crate) scopes: Vec<Range<u32>>,
    /// The locals that came from [`Builder::storage`], and from [`Builder::keep_in_memory`].
    pub(crate) storage: HashSet<usize>,
    pub(crate) in_memory: HashSet<usize>,
    pub(crate) temporaries: u32,
    pub(crate) unset_parameters: Vec<LocalId>,
    pub(crate) definitions_end: Option<u32>,
    open_scopes: Vec<usize>,
    next_statement: Option<Span>,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub op: Op,
    pub span: Span,
    pub statement: Option<Span>,
}

impl Builder {
    /// `span` is the whole definition. Declare one [`Builder::parameter`] for each in the signature.
    pub fn function(
        language: Language,
        name: impl Into<String>,
        span: Span,
        signature: SignatureId,
    ) -> Builder {
        Builder { name: name.into(), signature: Some(signature), ..Builder::cell(language, span) }
    }

    /// The top level of a cell.
    pub fn cell(language: Language, span: Span) -> Builder {
        let outermost = 0..u32::MAX;
        Builder {
            language,
            name: String::new(),
            span,
            signature: None,
            result_type: None,
            link: None,
            is_thunk: false,
            loop_headings: HashSet::new(),
            measures: Vec::new(),
            is_variadic: false,
            operators: HashSet::new(),
            lines: Vec::new(),
            labels: Vec::new(),
            locals: Vec::new(),
            local_scopes: Vec::new(),
            declaring_scopes: Vec::new(),
            scopes: vec![outermost],
            storage: HashSet::new(),
            in_memory: HashSet::new(),
            temporaries: 0,
            unset_parameters: Vec::new(),
            definitions_end: None,
            open_scopes: vec![0],
            next_statement: None,
        }
    }

    /// Parameters are declared in order, before any local.
    pub fn parameter(&mut self, name: Option<Name>, ty: TypeId, home: Home, span: Span) -> LocalId {
        let id = self.local(name, ty, home, span);
        self.locals[id.0 as usize].is_parameter = true;
        id
    }

    /// See [`Local::lengths`].
    pub fn set_lengths(&mut self, array: LocalId, lengths: Vec<crate::Length>) {
        self.locals[array.0 as usize].lengths = lengths;
    }

    /// Has reads of a parameter checked, because callers pass it as bytes that may be unset.
    pub fn may_arrive_unset(&mut self, parameter: LocalId) {
        self.unset_parameters.push(parameter);
    }

    /// Declares a variable in the innermost open scope. It starts uninitialised on each call.
    pub fn local(&mut self, name: Option<Name>, ty: TypeId, home: Home, span: Span) -> LocalId {
        let scope = self.open_scopes.last().copied().unwrap_or(0);
        self.local_scopes.push(scope);
        self.declaring_scopes.push(scope);
        self.locals.push(Local {
            name,
            ty,
            span,
            home,
            is_parameter: false,
            address_taken: false,
            is_constant: false,
            offset: 0,
            arrival: 0,
            size: 0,
            scope: 0..0,
            declared: self.here(),
            lengths: Vec::new(),
        });
        LocalId(self.locals.len() as u32 - 1)
    }

    /// See [`Local::is_constant`].
    pub fn set_constant(&mut self, local: LocalId, is_constant: bool) {
        self.locals[local.0 as usize].is_constant = is_constant;
    }

    /// Says that gcc would place this scalar as it does an array.
    pub fn keep_in_memory(&mut self, local: LocalId) {
        self.in_memory.insert(local.0 as usize);
    }

    /// Hides a variable until now: it was declared early only so that its first value could be
    /// computed straight into it.
    pub fn reveal(&mut self, local: LocalId) {
        self.locals[local.0 as usize].declared = self.here();
    }

    /// Storage that the compiler needs. It lasts as long as the frame, so a loop that takes its
    /// address makes one block for it and not one each turn.
    pub fn storage(&mut self, ty: TypeId, span: Span) -> LocalId {
        let id = self.local(None, ty, Home::Frame, span);
        self.local_scopes[id.0 as usize] = 0;
        self.storage.insert(id.0 as usize);
        id
    }

    /// What `alloca` pushes: bytes of no type that last as long as the frame. Each
    /// [`Op::PushArray`] of it adds a block, and leaves the earlier ones.
    pub fn lasting_array(&mut self, name: Name, span: Span) -> LocalId {
        let id = self.local(Some(name), TypeId::UNKNOWN, Home::Pushed, span);
        self.local_scopes[id.0 as usize] = 0;
        id
    }

    /// Ends a variable's life here, before its scope does. One of an inner scope has ended already.
    pub fn end_early(&mut self, LocalId(local): LocalId, span: Span) {
        let scope = self.local_scopes[local as usize];
        if scope == 0 || self.open_scopes.last() == Some(&scope) {
            self.emit(Op::EndScope, span);
            self.local_scopes[local as usize] = self.scopes.len();
            self.scopes.push(self.locals[local as usize].declared..self.here());
        }
    }

    /// A fresh temporary. It lives from its first write to its last read, around loops too, and
    /// always holds one kind of scalar. Temporaries cost nothing, so do not reuse them.
    pub fn temporary(&mut self) -> Reg {
        self.temporaries += 1;
        Reg(-(self.temporaries as i32))
    }

    /// Ends the [`crate::Function::definitions`], which steppers do not show.
    pub fn end_definitions(&mut self) {
        self.definitions_end = Some(self.here());
    }

    pub fn open_scope(&mut self) {
        self.open_scopes.push(self.scopes.len());
        self.scopes.push(self.here()..u32::MAX);
    }

    /// Ends the innermost scope at `span`. Jumps and returns out of a scope end it by themselves.
    pub fn close_scope(&mut self, span: Span) {
        self.emit(Op::EndScope, span);
        if let Some(scope) = self.open_scopes.pop() {
            self.scopes[scope].end = self.here();
        }
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(u32::MAX);
        Label(self.labels.len() as u32 - 1)
    }

    /// Puts a label before the next instruction.
    pub fn bind(&mut self, label: Label) {
        self.labels[label.0 as usize] = self.here();
    }

    /// Steppers and breakpoints stop before the next instruction and highlight `span`. Mark each
    /// simple statement, condition, loop step, binding, and expression body or arm.
    pub fn statement(&mut self, span: Span) {
        self.next_statement = Some(span);
    }

    /// `span` is the expression that the instruction computes; reports and steppers quote it.
    pub fn emit(&mut self, op: Op, span: Span) {
        self.lines.push(Line { op, span, statement: self.next_statement.take() });
    }

    /// Says that the native which was emitted last keeps none of its arguments. So a member that was
    /// narrowed for it alone, shortly before, is only lent.
    pub fn lend_to_native(&mut self, program: &Program) {
        const FURTHEST: usize = 64;
        let [earlier @ .., Line { op: Op::Native { arguments, .. }, .. }] = &mut self.lines[..]
        else {
            return;
        };
        let mut read = Vec::new();
        for Line { op, .. } in earlier.iter_mut().rev().take(FURTHEST) {
            if let Op::Narrow { dst, is_lent, .. } = op {
                let is_argument = arguments.iter().any(|it| it.1 == Operand::Reg(*dst));
                *is_lent |= is_argument && dst.0 < 0 && !read.contains(dst);
            }
            let flow = op.mentions_mut(program, |mention| {
                if let Mention::Reads(&mut reg) = mention {
                    read.push(reg);
                }
            });
            // A call could run the same instruction, and a branch could lead to a reader above.
            if flow != Flow::Straight {
                break;
            }
        }
    }

    /// Emits an instruction into a fresh temporary.
    pub fn compute(&mut self, span: Span, op: impl FnOnce(Reg) -> Op) -> Reg {
        let dst = self.temporary();
        self.emit(op(dst), span);
        dst
    }

    /// A scalar variable as an operand, checked to be set. The operand is the variable itself, so
    /// copy it if something that could assign to it runs before the operand is used.
    pub fn read(&mut self, local: LocalId, scalar: Scalar, span: Span) -> Reg {
        self.emit(Op::Require { scalar, local }, span);
        local.reg()
    }

    /// The operand in a register, moving a constant to one.
    pub fn register(&mut self, operand: Operand, scalar: Scalar, span: Span) -> Reg {
        match operand {
            Operand::Reg(reg) => reg,
            Operand::Const(_) => self.compute(span, |dst| Op::Move { scalar, dst, src: operand }),
        }
    }

    /// A dynamic string literal.
    pub fn text(&mut self, program: &mut Program, text: &str, span: Span) -> Operand {
        if let Some(value) = Value::short_text(text.as_bytes()) {
            return value.into();
        }
        let literal = program.add_static(Static::literal(text.into(), TypeId::UNKNOWN, span));
        self.compute(span, |dst| Op::Text { dst, literal, ascii: text.is_ascii() }).into()
    }

    fn here(&self) -> u32 {
        self.lines.len() as u32
    }
}
