//! The tree that the parser builds. Both spellings of Mini become the same few forms.
//!
//! Chains (`a + b + c`, `a; b; c`, `let … in let … in`, `else if`) are lists, so the tree is only
//! as deep as the program is nested.

use std::iter::once;

use stackbook_source::Span;

#[derive(Debug)]
pub struct Expression {
    pub form: Form,
    pub span: Span,
    pub parenthesised: bool,
    pub effects: Effects,
    /// The most forms that lie inside one another here, this one included.
    pub height: usize,
}

/// How evaluating an expression could change a variable that was read before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effects {
    #[default]
    None,
    /// It makes a call, which reaches only what is top level, captured or pointed at.
    Calls,
    /// It may assign to any variable in scope.
    Assigns,
}

#[derive(Debug)]
pub enum Form {
    Literal(Literal),
    Name(Name),
    Record(Vec<(Word, Expression)>),
    Array(Vec<Expression>),
    Procedure(Box<Procedure>),
    Field(Box<Expression>, Word),
    Element(Box<Expression>, Box<Expression>),
    Prefix(Prefix, Box<Expression>),
    /// Operators of one precedence, applied from the left.
    Chain(Box<Expression>, Vec<Link>),
    Call(Box<Expression>, Vec<Expression>),
    CallByReference(Box<Expression>, Vec<Expression>),
    Assign(Box<Assignment>),
    /// A scope. Its value is that of its last item.
    Sequence(Vec<Expression>),
    /// Only ever an item of a sequence, whose remaining items are the scope of the name.
    Define(Box<Definition>),
    /// Procedures that can see one another. An item of a sequence, like [`Form::Define`].
    DefineProcedures(Keyword, Vec<(Name, Procedure)>),
    /// The first arm whose condition holds, or else the last expression, or else `()`.
    If(Vec<Arm>, Option<Box<Expression>>),
    Loop(Box<Loop>),
    Count(Box<Count>),
    Break,
    Continue,
    Return(Option<Box<Expression>>),
    /// Evaluates a statement for its effects and gives `()`.
    Discard(Box<Expression>),
}

#[derive(Clone, Debug)]
pub enum Literal {
    Unit,
    Null,
    EmptyRecord,
    Boolean(bool),
    Integer(i64),
    Float(f64),
    Text(String),
}

#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub span: Span,
}

/// A use or definition of a name.
#[derive(Clone, Debug)]
pub struct Name {
    pub word: Word,
    /// Numbers the names of a cell, so that the resolver can say what each one means.
    pub id: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prefix {
    Negate,
    Not,
    IsZero,
    AddressOf,
    Dereference,
    New,
    Write,
    /// `read x`. A bare `read` is a name, since a variable may hide it.
    Read,
}

#[derive(Debug)]
pub struct Link {
    pub operator: Operator,
    pub operator_span: Span,
    pub operand: Expression,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Or,
    And,
    /// `=` as a comparison, which may be an assignment written in the wrong place.
    SingleEqual,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Debug)]
pub struct Assignment {
    pub place: Expression,
    pub kind: AssignmentKind,
    pub value: Expression,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AssignmentKind {
    /// `:=`, which gives the value assigned. The others give `()`.
    Expression,
    /// `=`
    Statement,
    /// `+=`, `++` and their kin.
    Update(Operator),
}

#[derive(Debug)]
pub struct Definition {
    pub keyword: Keyword,
    pub name: Name,
    pub value: Option<Expression>,
}

/// One name that an item of a sequence defines.
pub struct Defined<'a> {
    pub name: &'a Name,
    pub keyword: Keyword,
    pub procedure: Option<&'a Procedure>,
    pub starts_unset: bool,
}

/// What introduced a name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keyword {
    /// `let` or `letrec` with a matching `in`. Such a name is never top level.
    LetIn,
    Let,
    Var,
    Const,
    Function,
}

#[derive(Debug)]
pub struct Procedure {
    /// Numbers the procedures of a cell, from 0.
    pub id: usize,
    /// The name it was defined with or first given, which labels its frames.
    pub name: Option<String>,
    /// Spelled with `function`, so that its parameters are like `var`s and not like `let`s.
    pub is_function: bool,
    pub parameters: Vec<Name>,
    pub body: Expression,
    pub span: Span,
}

#[derive(Debug)]
pub struct Arm {
    pub condition: Expression,
    pub body: Expression,
}

/// `while` in both spellings, and `for (S; E; S)` after its first statement.
#[derive(Debug)]
pub struct Loop {
    pub condition: Option<Expression>,
    pub body: Expression,
    pub step: Option<Expression>,
    /// The names of `for (let …; …)`. Closures made in different turns do not share them.
    pub renewed: Vec<Name>,
}

/// `for variable := first to last do body`
#[derive(Debug)]
pub struct Count {
    pub variable: Name,
    pub first: Expression,
    pub last: Expression,
    pub body: Expression,
}

/// A whole cell.
#[derive(Debug)]
pub struct Cell {
    pub items: Vec<Expression>,
    /// The items of the rest of the cell, past a command. Those that are hoisted move to `items`.
    pub later: Vec<Expression>,
    /// A final `;` hides the value of the last item.
    pub ends_in_semicolon: bool,
    pub name_count: usize,
    pub procedure_count: usize,
}

impl Expression {
    pub fn new(form: Form, span: Span) -> Expression {
        Expression {
            effects: form.effects(),
            height: form.height(),
            form,
            span,
            parenthesised: false,
        }
    }

    /// Whether it can be assigned to and pointed at.
    pub fn is_place(&self) -> bool {
        matches!(
            self.form,
            Form::Name(_)
                | Form::Field(..)
                | Form::Element(..)
                | Form::Prefix(Prefix::Dereference, _)
        )
    }

    /// Whether it is a `function` definition, which takes effect when its scope is entered.
    pub fn is_hoisted(&self) -> bool {
        matches!(self.form, Form::DefineProcedures(Keyword::Function, _))
    }

    pub fn defined(&self) -> Vec<Defined<'_>> {
        match &self.form {
            Form::Define(definition) => {
                let Definition { keyword, name, value } = &**definition;
                let procedure = match value {
                    Some(Expression { form: Form::Procedure(procedure), .. }) => Some(&**procedure),
                    _ => None,
                };
                vec![Defined { name, keyword: *keyword, procedure, starts_unset: value.is_none() }]
            }
            &Form::DefineProcedures(keyword, ref procedures) => procedures
                .iter()
                .map(|(name, it)| Defined {
                    name,
                    keyword,
                    procedure: Some(it),
                    starts_unset: false,
                })
                .collect(),
            _ => Vec::new(),
        }
    }

    pub fn is_definition(&self) -> bool {
        matches!(self.form, Form::Define(_) | Form::DefineProcedures(..))
    }
}

impl Effects {
    pub fn of<'a>(parts: impl IntoIterator<Item = &'a Expression>) -> Effects {
        parts.into_iter().map(|part| part.effects).max().unwrap_or_default()
    }
}

impl Form {
    /// The expressions that run as part of this one, in the order they are written. The bodies of
    /// procedures are not among them.
    pub fn parts(&self) -> Vec<&Expression> {
        match self {
            Form::Literal(_) | Form::Name(_) | Form::Break | Form::Continue => Vec::new(),
            Form::Procedure(_) | Form::DefineProcedures(..) => Vec::new(),
            Form::Record(fields) => fields.iter().map(|(_, value)| value).collect(),
            Form::Array(items) | Form::Sequence(items) => items.iter().collect(),
            Form::Field(only, _) | Form::Prefix(_, only) | Form::Discard(only) => vec![only],
            Form::Element(array, index) => vec![array, index],
            Form::Chain(first, links) => {
                once(&**first).chain(links.iter().map(|link| &link.operand)).collect()
            }
            Form::Call(callee, arguments) | Form::CallByReference(callee, arguments) => {
                once(&**callee).chain(arguments).collect()
            }
            Form::Assign(assignment) => vec![&assignment.place, &assignment.value],
            Form::Define(definition) => definition.value.iter().collect(),
            Form::If(arms, otherwise) => {
                let arms = arms.iter().flat_map(|arm| [&arm.condition, &arm.body]);
                arms.chain(otherwise.as_deref()).collect()
            }
            Form::Loop(it) => it.condition.iter().chain(&it.step).chain([&it.body]).collect(),
            Form::Count(count) => vec![&count.first, &count.last, &count.body],
            Form::Return(value) => value.as_deref().into_iter().collect(),
        }
    }

    fn height(&self) -> usize {
        let inside = match self {
            Form::Procedure(procedure) => vec![&procedure.body],
            Form::DefineProcedures(_, procedures) => {
                procedures.iter().map(|(_, it)| &it.body).collect()
            }
            _ => self.parts(),
        };
        1 + inside.iter().map(|part| part.height).max().unwrap_or(0)
    }

    fn effects(&self) -> Effects {
        let own = match self {
            Form::Assign(_) | Form::Count(_) | Form::Prefix(Prefix::Read, _) => Effects::Assigns,
            Form::Call(..) | Form::CallByReference(..) => Effects::Calls,
            _ => Effects::None,
        };
        own.max(Effects::of(self.parts()))
    }
}
