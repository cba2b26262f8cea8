//! The checked program. Names are resolved, every conversion is spelled out, and constants are
//! folded, so turning it into instructions cannot fail on the user's account.

use std::collections::{BTreeMap, BTreeSet};
use std::num::FpCategory;
use std::sync::Arc;

use stackbook_floats::Real;
use stackbook_ir::{Binary, Comparison, Measure, Passing, Unary, Value};
use stackbook_source::{Diagnostic, Span};

use crate::environment::{Global, Number};
use crate::operators::Logical;
use crate::types::{BitField, Type};

/// Each argument for a `...` starts a slot of this many bytes.
pub const VARIADIC_SLOT: u64 = 8;

/// An index into [`Unit::globals`].
pub type GlobalIndex = usize;
/// An index into [`Body::locals`].
pub type LocalIndex = usize;
/// A number below [`Body::labels`].
pub type LabelIndex = usize;

pub struct Unit {
    /// The functions and static variables that the unit declares or uses.
    pub globals: Vec<Global>,
    /// The ones that it declares at its top level, which later cells can name.
    pub exported: Vec<GlobalIndex>,
    pub functions: Vec<Function>,
    /// The ids of the tags that it gives a body.
    pub completed_tags: Vec<u32>,
    /// The initial values of `static` locals, which are stored before anything else runs.
    pub preamble: Vec<Statement>,
    pub top_level: Body,
    /// The call of `main`, as an `int`. It runs after the top level and before the value.
    pub status: Option<Expression>,
    pub value: Option<Expression>,
}

pub struct Function {
    pub global: GlobalIndex,
    pub parameters: Vec<LocalIndex>,
    pub body: Body,
    pub span: Span,
    pub closing_brace: Span,
}

#[derive(Default)]
pub struct Body {
    pub locals: Vec<Local>,
    pub labels: usize,
    pub measures: Vec<(Span, Measure)>,
    /// The labels whose address is taken. See [`label_address`].
    pub addressed_labels: BTreeSet<LabelIndex>,
    /// Whether a `goto` or a `switch` could pass over a declaration.
    pub has_jump_targets: bool,
    /// Whether any `return` has a value, other than from a call of the function itself.
    pub returns_value: bool,
    pub cleanups: Vec<Cleanup>,
    /// For each label in the scope of any of those, the newest.
    pub cleanup_at: BTreeMap<LabelIndex, usize>,
    pub statements: Vec<Statement>,
}

/// The call that `__attribute__((cleanup))` asks for.
pub struct Cleanup {
    pub call: Expression,
    /// The one that is due next, and how many are due in all.
    pub outer: Option<usize>,
    pub depth: usize,
}

pub struct Local {
    pub name: Option<Arc<str>>,
    pub ty: Type,
    pub span: Span,
    pub is_register: bool,

    pub address_taken: bool,
    /// How often the code reads it, and how many of those reads only copy it to another `char`.
    pub reads: u32,
    pub byte_copies: u32,
    /// Whether the code assigns to it, or takes its address, above its first read.
    pub is_set_first: bool,
    /// The value of a `const` number that was initialised with a constant.
    pub known: Option<Number>,
}

pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

pub enum StatementKind {
    Evaluate(Expression),
    Declare(LocalIndex, Option<Initializer>),
    /// A variable-length array, with its size in bytes and whether it starts as zeros.
    DeclareArray(LocalIndex, Expression, bool),
    Initialize(GlobalIndex, Initializer),
    /// From here to the end of the block, this one of the [`Body::cleanups`] is due.
    Defer(usize),
    Block(Vec<Statement>),
    If(Vec<(Expression, Vec<Statement>)>, Vec<Statement>),
    Loop(Box<Loop>),
    Switch(Box<Switch>),
    Label(LabelIndex),
    /// Also `break` and `continue`.
    Goto(LabelIndex),
    /// Jumps to the label that has this address, given as a `size_t`.
    GotoAddress(Expression),
    Return(Option<Expression>),
    /// Stands before code that gcc builds, but that can only go wrong.
    Fail(Box<Diagnostic>),
    /// A call of the library's `show` that has arguments.
    Show(Vec<Subject>),
}

/// An argument of `show`.
pub struct Subject {
    pub passing: Passing,
    pub ty: Type,
    pub span: Span,
    /// The scalar that is passed for it.
    pub passed: Expression,
}

pub struct Loop {
    /// False for `do`.
    pub tests_first: bool,
    pub condition: Option<Expression>,
    pub step: Option<Expression>,
    pub body: Vec<Statement>,
    pub next: LabelIndex,
    pub end: LabelIndex,
}

pub struct Switch {
    pub value: Expression,
    pub cases: Vec<(i64, LabelIndex)>,
    /// The first and last value of each range that is too long to list.
    pub ranges: Vec<(i64, i64, LabelIndex)>,
    pub default: LabelIndex,
    pub body: Vec<Statement>,
    pub end: LabelIndex,
}

/// The value of a whole object: these parts, stored in order, and zeros everywhere else.
#[derive(Default)]
pub struct Initializer {
    pub parts: Vec<InitialValue>,
    /// The parts are known to leave no byte out.
    pub covers_all: bool,
    /// Each comes after this many of the parts.
    pub fills: Vec<(usize, Fill)>,
}

/// What designators do to the `size` bytes at `offset`, besides storing values.
pub enum Fill {
    /// A later value replaces whatever an earlier one put there.
    Clear { offset: u64, size: u64 },
    /// They stand `count` times, `stride` bytes apart.
    Repeat { offset: u64, size: u64, stride: u64, count: u64 },
}

pub struct InitialValue {
    pub offset: u64,
    pub bits: Option<BitField>,
    /// A scalar, a struct, or a string literal cut to the length that fits.
    pub value: Expression,
}

pub struct Expression {
    pub kind: Box<Kind>,
    pub ty: Type,
    pub span: Span,
}

pub enum Kind {
    /// An integer, or a pointer made from one, as [`stackbook_ir::Scalar::extend`] gives it.
    Integer(i64),
    Float(Real),
    /// A pointer to a variable of a paused call.
    Pointer(Value),

    // These name objects. Only `Read` gives an object's value.
    /// The bytes of a string literal, with its terminator.
    String(Vec<u8>),
    Local(LocalIndex),
    Global(GlobalIndex),
    Dereference(Expression),
    /// `array[index]`. A row of a whole variable-length matrix is reached through a pointer instead.
    Element(Expression, Expression),
    Member(Expression, Selection),
    /// A compound literal: the nameless variable that holds it, and its value.
    Literal(Expression, Initializer),

    Read(Expression),
    /// `&object`, and an array or function used as a pointer. The type tells which.
    Address(Expression),
    /// To this expression's type, which may be `void`.
    Convert(Expression),
    /// A complex number, from its real and imaginary parts.
    Complex(Expression, Expression),
    Unary(Unary, Expression),
    Operate(Operation, Expression, Expression),
    Compare(Comparison, Expression, Expression),
    Logical(Logical, Expression, Expression),
    Not(Expression),
    Conditional(Expression, Expression, Expression),
    Comma(Expression, Expression),
    Assign(Expression, Expression),
    /// An assignment between `char`s that does not look at the byte, which may be unset.
    CopyByte(Expression, Expression),
    Update(Update),
    /// The callee is a pointer to a function.
    Call(Expression, Vec<Expression>),
    /// Statements, then perhaps a value, all in a scope of their own if `scoped`.
    Statements {
        statements: Vec<Statement>,
        value: Option<Expression>,
        scoped: bool,
    },
    /// A pointer to the packed arguments that the current function got for its `...`.
    VariadicArguments,
}

#[derive(Clone, Copy)]
pub struct Selection {
    pub offset: u64,
    pub bits: Option<BitField>,
    /// An array that ends a struct and has at most one element, which programs allocate past.
    pub open_ended: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operation {
    /// On two numbers of the same type, or on a complex one and one of the type of its parts.
    Binary(Binary),
    /// Moves a pointer by an integer times this many bytes.
    Offset(i32),
}

/// `target += operand` and its kin, and `++` and `--`.
pub struct Update {
    pub target: Expression,
    pub operation: Operation,
    pub operand: Expression,
    /// The type that the target's value takes for the operation.
    pub working: Type,
    pub gives_old_value: bool,
}

impl Expression {
    pub fn new(kind: Kind, ty: Type, span: Span) -> Expression {
        Expression { kind: Box::new(kind), ty, span }
    }

    pub fn integer(value: i64, ty: Type, span: Span) -> Expression {
        Expression::new(Kind::Integer(value), ty, span)
    }

    /// Its value, after some statements that share the surrounding scope.
    pub fn after(self, statements: Vec<Statement>) -> Expression {
        let (ty, span) = (self.ty.clone(), self.span);
        Expression::new(Kind::Statements { statements, value: Some(self), scoped: false }, ty, span)
    }

    /// The value of an integer constant expression.
    pub fn as_integer(&self) -> Option<i64> {
        match *self.kind {
            Kind::Integer(value) if self.ty.is_integer() => Some(value),
            _ => None,
        }
    }

    /// Whether a constant counts as true.
    pub fn truth(&self) -> Option<bool> {
        match *self.kind {
            Kind::Integer(value) => Some(value != 0),
            Kind::Float(value) => Some(value.classify() != FpCategory::Zero),
            _ => None,
        }
    }

    /// `0` or `(void *)0`.
    pub fn is_null(&self) -> bool {
        matches!(*self.kind, Kind::Integer(0)) && self.ty.pointee().is_none_or(Type::is_void)
    }

    pub fn is_lvalue(&self) -> bool {
        match &*self.kind {
            Kind::Member(record, _) => record.is_lvalue(),
            Kind::String(_) | Kind::Local(_) | Kind::Global(_) | Kind::Literal(..) => true,
            Kind::Dereference(_) | Kind::Element(..) => true,
            _ => false,
        }
    }

    pub fn bit_field(&self) -> Option<BitField> {
        if let Kind::Member(_, selection) = *self.kind { selection.bits } else { None }
    }

    /// The `char` object that this value is an unchanged copy of.
    pub fn byte_source(&self) -> Option<&Expression> {
        match &*self.kind {
            _ if !self.ty.is_character() => None,
            Kind::Convert(value) => value.byte_source(),
            _ => self.source(),
        }
    }

    /// The object that this value is read from, if nothing is done to it on the way.
    pub fn source(&self) -> Option<&Expression> {
        let Kind::Read(object) = &*self.kind else { return None };
        object.bit_field().is_none().then_some(object)
    }

    /// Whether it is `a[i]` or `*p`.
    pub fn is_element(&self) -> bool {
        matches!(*self.kind, Kind::Element(..) | Kind::Dereference(_))
    }

    /// Whether both are elements, or the same number in two structs.
    pub fn corresponds_to(&self, other: &Expression) -> bool {
        match (&*self.kind, &*other.kind) {
            (Kind::Member(a, this), Kind::Member(b, that)) => {
                self.ty.is_arithmetic()
                    && a.ty.unqualified().matches(&b.ty.unqualified())
                    && this.offset == that.offset
                    && this.bits.is_none()
            }
            _ => self.is_element() && other.is_element(),
        }
    }

    /// The function that it calls by name, if its value is only that call's.
    pub fn called_global(&self) -> Option<GlobalIndex> {
        match &*self.kind {
            Kind::Convert(value) => value.called_global(),
            Kind::Call(callee, _) => callee.addressed_global(),
            _ => None,
        }
    }

    /// The function or static variable whose address this is.
    pub fn addressed_global(&self) -> Option<GlobalIndex> {
        let Kind::Address(object) = &*self.kind else { return None };
        if let Kind::Global(index) = *object.kind { Some(index) } else { None }
    }
}

impl Local {
    /// Whether nothing can ever look at its value.
    pub fn is_never_read(&self) -> bool {
        self.reads == 0 && !self.address_taken
    }
}

impl Initializer {
    pub fn whole(value: Expression) -> Initializer {
        let parts = vec![InitialValue { offset: 0, bits: None, value }];
        Initializer { parts, covers_all: true, fills: Vec::new() }
    }
}

/// What `&&label` gives. It is never `NULL`, and no object lies there.
pub fn label_address(label: LabelIndex) -> i64 {
    label as i64 + 1
}

/// Whether control plainly cannot run off the end of these statements.
pub fn ends_in_jump(statements: &[Statement]) -> bool {
    statements.last().is_some_and(|last| match &last.kind {
        StatementKind::Block(inner) => ends_in_jump(inner),
        kind => matches!(kind, StatementKind::Return(_) | StatementKind::Goto(_)),
    })
}
