//! The program as it was written, before any name is looked up.

use std::sync::Arc;

use stackbook_floats::Real;
use stackbook_ir::Binary;
use stackbook_preprocessor::{Encoding, IntegerLiteral, StringLiteral};
use stackbook_source::Span;

use crate::operators::Infix;
use crate::types::{Integer, Precision};

/// A whole cell or file.
pub struct Unit {
    pub statements: Vec<Statement>,
    /// A last expression with no `;` after it.
    pub value: Option<Expression>,
    /// Declarations from the rest of the cell, past a command, that define what it calls.
    pub later: Vec<Statement>,
    /// Its first token.
    pub start: Span,
}

#[derive(Clone, Debug)]
pub struct Name {
    pub text: Arc<str>,
    pub span: Span,
}

pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

impl Statement {
    pub fn declares(&self) -> bool {
        matches!(self.kind, StatementKind::Declaration(_) | StatementKind::Function(_))
    }

    pub fn function(&self) -> Option<&Function> {
        match &self.kind {
            StatementKind::Function(function) => Some(function),
            _ => None,
        }
    }
}

pub enum StatementKind {
    Empty,
    Expression(Expression),
    Declaration(Box<Declaration>),
    Function(Box<Function>),
    StaticAssert(Expression, Option<StringLiteral>),
    Block(Vec<Statement>),
    /// `if` with all its `else if`s, so that a long chain is not a deep tree.
    If(Vec<(Expression, Statement)>, Option<Box<Statement>>),
    While(Expression, Box<Statement>),
    DoWhile(Box<Statement>, Expression),
    For(Box<For>),
    Switch(Expression, Box<Statement>),
    /// Labels stand beside the statement that follows them, not around it.
    Label(Name),
    /// GNU's `__label__`, which makes these labels the block's own.
    LocalLabels(Vec<Name>),
    /// `case low:` or `case low ... high:`.
    Case(Expression, Option<Expression>),
    Default,
    Goto(Name),
    /// GNU's `goto *address`.
    GotoAddress(Expression),
    Break,
    Continue,
    Return(Option<Expression>),
}

pub struct For {
    pub start: Statement,
    pub condition: Option<Expression>,
    pub step: Option<Expression>,
    pub body: Statement,
}

pub struct Function {
    pub specifiers: Specifiers,
    pub name: Name,
    pub declarator: Declarator,
    pub body: Vec<Statement>,
    pub closing_brace: Span,
}

pub struct Declaration {
    pub specifiers: Specifiers,
    pub declared: Vec<Declared>,
}

pub struct Declared {
    pub name: Name,
    pub declarator: Declarator,
    pub initializer: Option<Initializer>,
}

pub struct Specifiers {
    pub storage: Option<Storage>,
    pub constant: bool,
    pub volatile: bool,
    pub attributes: Attributes,
    pub base: BaseType,
    pub span: Span,
}

/// What `_Alignas` and `__attribute__` ask for.
#[derive(Default)]
pub struct Attributes {
    pub alignments: Vec<Expression>,
    pub packed: Option<Span>,
    /// The rest, each with its first operand. `asm("name")` after a declarator is one too.
    pub others: Vec<Attribute>,
}

pub struct Attribute {
    pub name: &'static str,
    pub span: Span,
    pub operand: Option<Expression>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    Typedef,
    Extern,
    Static,
    Auto,
    Register,
}

pub enum BaseType {
    /// No type was written, which old C takes to mean `int`.
    Implicit,
    /// GNU's `__auto_type`: the type of the initial value.
    Inferred,
    Void,
    Integer(Integer),
    Float(Precision),
    VariadicList,
    Complex(Box<BaseType>),
    /// One that gcc has and this machine lacks.
    Unsupported(Name),
    Named(Name),
    Record(Box<Record>),
    Enum(Box<Enum>),
    TypeOf(Box<TypeOrExpression>),
    UnqualifiedTypeOf(Box<TypeOrExpression>),
}

pub struct Record {
    pub union: bool,
    pub tag: Option<Name>,
    pub members: Option<Vec<Members>>,
    /// Each `_Static_assert` among the members.
    pub assertions: Vec<Statement>,
    /// The `#pragma pack` that is in force at its `}`.
    pub packing: Option<u8>,
    pub attributes: Attributes,
    pub span: Span,
}

/// One declaration inside a struct. With no declarators it is an anonymous struct or union.
pub struct Members {
    pub specifiers: Specifiers,
    /// Each declarator, with its width if it is a bit-field.
    pub declared: Vec<(Declarator, Option<Expression>)>,
    /// Its last token, if a `}` follows that with no `;`.
    pub unterminated: Option<Span>,
}

pub struct Enum {
    pub tag: Option<Name>,
    pub constants: Option<Vec<(Name, Option<Expression>)>>,
    /// The type in `enum tag : type`.
    pub underlying: Option<Specifiers>,
    pub attributes: Attributes,
    pub span: Span,
}

pub struct Declarator {
    pub name: Option<Name>,
    /// In the order that they apply to the base type: `*a[3]` is a pointer, then an array.
    pub derivations: Vec<Derivation>,
    pub attributes: Attributes,
    pub span: Span,
}

pub enum Derivation {
    Pointer { constant: bool, volatile: bool },
    Array(Option<Expression>),
    Function(Parameters),
}

pub struct Parameters {
    pub list: Vec<TypeName>,
    pub variadic: bool,
    /// False for `()`, which says nothing about the arguments.
    pub prototyped: bool,
    /// Whether they are bare names, as in `f(a, b)`, whose types may follow.
    pub is_old_style: bool,
}

/// A type in a cast or `sizeof`, or a parameter, which may also have a name.
pub struct TypeName {
    pub specifiers: Specifiers,
    pub declarator: Declarator,
}

#[expect(clippy::large_enum_variant, reason = "it is always boxed")]
pub enum TypeOrExpression {
    Type(TypeName),
    Expression(Expression),
}

pub enum Initializer {
    Expression(Expression),
    List(Vec<(Vec<Designator>, Initializer)>, Span),
}

impl Initializer {
    /// Whether it is `{}`.
    pub fn is_empty(&self) -> bool {
        matches!(self, Initializer::List(items, _) if items.is_empty())
    }

    pub fn span(&self) -> Span {
        match self {
            Initializer::Expression(expression) => expression.span,
            Initializer::List(_, span) => *span,
        }
    }
}

pub enum Designator {
    Member(Name),
    Index(Expression),
    /// GNU's `[first ... last]`.
    Range(Expression, Expression),
}

pub struct Expression {
    pub kind: Box<ExpressionKind>,
    pub span: Span,
}

pub enum ExpressionKind {
    Integer(IntegerLiteral),
    Float(Real),
    Character(i64, Encoding),
    String(StringLiteral),
    Name(Name),
    Prefix(Prefix, Expression),
    /// `++` is `Add` and `--` is `Subtract`.
    Step {
        operator: Binary,
        operand: Expression,
        postfix: bool,
    },
    Infix(Infix, Expression, Expression),
    Assign(Option<Binary>, Expression, Expression),
    /// GNU's `a ?: b` has no middle operand.
    Conditional(Expression, Option<Expression>, Expression),
    /// GNU's `&&label`.
    LabelAddress(Name),
    Comma(Expression, Expression),
    Call(Expression, Vec<Expression>),
    Index(Expression, Expression),
    Member {
        object: Expression,
        arrow: bool,
        operator: Span,
        member: Name,
    },
    Cast(Box<TypeName>, Expression),
    CompoundLiteral(Box<TypeName>, Initializer),
    SizeOf(Box<TypeOrExpression>),
    AlignOf(Box<TypeOrExpression>),
    OffsetOf(Box<TypeName>, Vec<Designator>),
    /// `_Generic`: the controlling expression, then each choice. `default` has no type.
    Generic(Expression, Vec<(Option<TypeName>, Expression)>),
    /// GNU's `({ ... })`.
    Statements(Vec<Statement>),
    /// `__builtin_types_compatible_p`.
    SameTypes(Box<[TypeName; 2]>),
    /// `__builtin_constant_p`.
    IsConstant(Expression),
    /// `__builtin_choose_expr`: a constant condition, and the expressions that it picks from.
    Choose(Expression, Expression, Expression),
    /// `__builtin_complex`, and a literal such as `2.0i`.
    Complex(Expression, Expression),
    /// `__real__` is part 0 and `__imag__` is part 1.
    Part(usize, Expression),
    /// Code that gcc builds and this machine cannot run.
    Unsupported(&'static str),
    /// The list, and what should be the last parameter.
    VariadicStart(Expression, Expression),
    VariadicCopy(Expression, Expression),
    VariadicNext(Expression, Box<TypeName>),
    VariadicEnd(Expression),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prefix {
    Plus,
    Minus,
    Complement,
    Not,
    Dereference,
    AddressOf,
}
