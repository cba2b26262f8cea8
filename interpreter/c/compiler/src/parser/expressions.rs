//! Expressions, from the loosest operator to the tightest.

use stackbook_ir::Binary;
use stackbook_preprocessor::TokenKind;
use stackbook_source::{Span, limit_exceeded, syntax_error};

use super::Parser;
use super::specifiers::number;
use crate::Result;
use crate::limits::MAX_OPERATORS;
use crate::operators::Infix;
use crate::syntax::{
    BaseType, Designator, Expression, ExpressionKind, Name, Prefix, TypeName, TypeOrExpression,
};

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Result<Expression> {
        self.counting_operators(|parser| {
            let mut left = parser.assignment()?;
            while parser.at(",") {
                parser.operator()?;
                let start = left.span;
                let kind = ExpressionKind::Comma(left, parser.assignment()?);
                left = parser.finish(kind, start);
            }
            Ok(left)
        })
    }

    pub(super) fn assignment(&mut self) -> Result<Expression> {
        self.counting_operators(|parser| {
            let target = parser.conditional()?;
            let operator = match parser.symbol(0).strip_suffix('=').map(|s| (s, Infix::spelled(s)))
            {
                Some(("", _)) => None,
                Some((_, Some((Infix::Arithmetic(operator), _)))) => Some(operator),
                _ => return Ok(target),
            };
            parser.advance();
            let start = target.span;
            let kind = ExpressionKind::Assign(operator, target, parser.nested(Self::assignment)?);
            Ok(parser.finish(kind, start))
        })
    }

    pub(super) fn constant_expression(&mut self) -> Result<Expression> {
        self.counting_operators(Self::conditional)
    }

    fn conditional(&mut self) -> Result<Expression> {
        let condition = self.infix(0)?;
        if !self.accept("?") {
            return Ok(condition);
        }
        let start = condition.span;
        let when_true = self.nested(|parser| parser.expression_before(":"))?;
        self.expect(":")?;
        let when_false = self.nested(Self::conditional)?;
        Ok(self.finish(ExpressionKind::Conditional(condition, when_true, when_false), start))
    }

    /// Precedence climbing: takes the operators that bind more tightly than `above`.
    fn infix(&mut self, above: u8) -> Result<Expression> {
        let mut left = self.prefix()?;
        while let Some((operator, precedence)) = Infix::spelled(self.symbol(0))
            && precedence > above
        {
            self.operator()?;
            let start = left.span;
            let kind = ExpressionKind::Infix(operator, left, self.infix(precedence)?);
            left = self.finish(kind, start);
        }
        Ok(left)
    }

    fn prefix(&mut self) -> Result<Expression> {
        self.nested(|parser| {
            let start = parser.span();
            let kind = match parser.symbol(0) {
                "+" => parser.prefixed(Prefix::Plus)?,
                "-" => parser.prefixed(Prefix::Minus)?,
                "~" => parser.prefixed(Prefix::Complement)?,
                "!" => parser.prefixed(Prefix::Not)?,
                "*" => parser.prefixed(Prefix::Dereference)?,
                "&" => parser.prefixed(Prefix::AddressOf)?,
                "&&" if parser.identifier(1).is_some() => {
                    parser.advance();
                    ExpressionKind::LabelAddress(parser.name("a label")?)
                }
                symbol @ ("++" | "--") => {
                    parser.advance();
                    step(symbol, parser.prefix()?, false)
                }
                symbol @ ("__real__" | "__imag__") => {
                    parser.advance();
                    ExpressionKind::Part((symbol == "__imag__").into(), parser.prefix()?)
                }
                "sizeof" => ExpressionKind::SizeOf(parser.measured()?),
                "_Alignof" => ExpressionKind::AlignOf(parser.measured()?),
                "(" if parser.starts_type(1) => {
                    let name = parser.type_in_parentheses()?;
                    if parser.at("{") {
                        return parser.compound_literal(name, start);
                    }
                    ExpressionKind::Cast(Box::new(name), parser.prefix()?)
                }
                _ => {
                    let primary = parser.primary()?;
                    return parser.postfix(primary);
                }
            };
            Ok(parser.finish(kind, start))
        })
    }

    fn prefixed(&mut self, operator: Prefix) -> Result<ExpressionKind> {
        self.advance();
        Ok(ExpressionKind::Prefix(operator, self.prefix()?))
    }

    /// The operand of `sizeof`, `_Alignof` or `typeof`, whose keyword is the current token.
    pub(super) fn measured(&mut self) -> Result<Box<TypeOrExpression>> {
        self.advance();
        let start = self.span();
        if !(self.at("(") && self.starts_type(1)) {
            let operand = self.counting_operators(Self::prefix)?;
            return Ok(Box::new(TypeOrExpression::Expression(operand)));
        }
        let name = self.type_in_parentheses()?;
        Ok(Box::new(if self.at("{") {
            TypeOrExpression::Expression(self.compound_literal(name, start)?)
        } else {
            TypeOrExpression::Type(name)
        }))
    }

    fn type_in_parentheses(&mut self) -> Result<TypeName> {
        let opening = self.advance();
        // As in C23, gcc lets a compound literal be `static`.
        let storage = self.at("static").then(|| self.advance());
        let mut name = self.type_name()?;
        self.close(")", opening)?;
        if let Some(span) = storage {
            if !self.at("{") {
                return Err(syntax_error("A storage class is not allowed here.", span));
            }
            name.specifiers.base =
                BaseType::Unsupported(Name { text: "(static type){...}".into(), span });
        }
        Ok(name)
    }

    fn compound_literal(&mut self, name: TypeName, start: Span) -> Result<Expression> {
        let kind = ExpressionKind::CompoundLiteral(Box::new(name), self.initializer()?);
        let literal = self.finish(kind, start);
        self.counting_operators(|parser| parser.postfix(literal))
    }

    fn postfix(&mut self, mut operand: Expression) -> Result<Expression> {
        while let symbol @ ("[" | "(" | "." | "->" | "++" | "--") = self.symbol(0) {
            let start = operand.span;
            let operator = self.operator()?;
            let kind = match symbol {
                "[" => {
                    let index = self.expression()?;
                    self.close("]", operator)?;
                    ExpressionKind::Index(operand, index)
                }
                "(" => ExpressionKind::Call(operand, self.arguments(operator)?),
                "." | "->" => {
                    let member = self.name("the name of a member")?;
                    ExpressionKind::Member {
                        object: operand,
                        arrow: symbol == "->",
                        operator,
                        member,
                    }
                }
                _ => step(symbol, operand, true),
            };
            operand = self.finish(kind, start);
        }
        Ok(operand)
    }

    pub(super) fn arguments(&mut self, opening: Span) -> Result<Vec<Expression>> {
        let mut arguments = Vec::new();
        if !self.at(")") {
            arguments.push(self.assignment()?);
            while self.accept(",") {
                arguments.push(self.assignment()?);
            }
        }
        if !self.accept(")") {
            return Err(self.expected("`,` or `)`").label(opening, "the arguments start here"));
        }
        Ok(arguments)
    }

    fn primary(&mut self) -> Result<Expression> {
        let start = self.span();
        let kind = match self.peek(0) {
            TokenKind::Integer(literal) => ExpressionKind::Integer(*literal),
            TokenKind::Float(literal) => ExpressionKind::Float(*literal),
            TokenKind::Imaginary(size) => {
                let kind = Box::new(match **size {
                    TokenKind::Integer(literal) => ExpressionKind::Integer(literal),
                    TokenKind::Float(literal) => ExpressionKind::Float(literal),
                    _ => return Err(self.expected("a value")),
                });
                ExpressionKind::Complex(number(0, start), Expression { kind, span: start })
            }
            TokenKind::ForeignNumber => ExpressionKind::Unsupported("numbers of this type"),
            TokenKind::Character(value, encoding) => ExpressionKind::Character(*value, *encoding),
            TokenKind::String(literal) => ExpressionKind::String(literal.clone()),
            TokenKind::Keyword("_Generic") => return self.special_form(Self::generic),
            TokenKind::Identifier(name) => return self.identifier_expression(name),
            TokenKind::Punctuator("(") => {
                self.advance();
                let kind = if self.at("{") {
                    ExpressionKind::Statements(self.scoped(Self::block_items)?)
                } else {
                    *self.expression()?.kind
                };
                self.close(")", start)?;
                return Ok(self.finish(kind, start));
            }
            _ => return Err(self.expected("a value")),
        };
        self.advance();
        Ok(self.finish(kind, start))
    }

    fn identifier_expression(&mut self, name: &str) -> Result<Expression> {
        match name {
            "__builtin_offsetof" => self.special_form(|parser| {
                let record = parser.type_name()?;
                parser.expect(",")?;
                let mut path = vec![Designator::Member(parser.name("the name of a member")?)];
                path.extend(parser.designators()?);
                while parser.at("->") {
                    path.push(Designator::Index(number(0, parser.operator()?)));
                    path.push(Designator::Member(parser.name("the name of a member")?));
                    path.extend(parser.designators()?);
                }
                Ok(ExpressionKind::OffsetOf(Box::new(record), path))
            }),
            "__builtin_types_compatible_p" => self.special_form(|parser| {
                let first = parser.type_name()?;
                parser.expect(",")?;
                Ok(ExpressionKind::SameTypes(Box::new([first, parser.type_name()?])))
            }),
            "__builtin_constant_p" => {
                self.special_form(|parser| parser.assignment().map(ExpressionKind::IsConstant))
            }
            "__builtin_choose_expr" => self.special_form(|parser| {
                let (condition, yes) = (parser.first_argument()?, parser.first_argument()?);
                Ok(ExpressionKind::Choose(condition, yes, parser.assignment()?))
            }),
            "__builtin_va_start" => self.special_form(|parser| {
                Ok(ExpressionKind::VariadicStart(parser.first_argument()?, parser.assignment()?))
            }),
            "__builtin_va_arg" => self.special_form(|parser| {
                let list = parser.first_argument()?;
                Ok(ExpressionKind::VariadicNext(list, Box::new(parser.type_name()?)))
            }),
            "__builtin_va_copy" => self.special_form(|parser| {
                Ok(ExpressionKind::VariadicCopy(parser.first_argument()?, parser.assignment()?))
            }),
            "__builtin_va_end" => {
                self.special_form(|parser| parser.assignment().map(ExpressionKind::VariadicEnd))
            }
            "__builtin_complex" => self.special_form(|parser| {
                Ok(ExpressionKind::Complex(parser.first_argument()?, parser.assignment()?))
            }),
            _ if self.at_assembly() => self.assembly(),
            _ => {
                let name = self.name("a name")?;
                Ok(Expression { span: name.span, kind: Box::new(ExpressionKind::Name(name)) })
            }
        }
    }

    /// Something that looks like a call, but whose arguments are not all expressions.
    fn special_form(
        &mut self,
        inside: fn(&mut Self) -> Result<ExpressionKind>,
    ) -> Result<Expression> {
        let start = self.advance();
        self.expect("(")?;
        let kind = inside(self)?;
        self.close(")", start)?;
        Ok(self.finish(kind, start))
    }

    fn first_argument(&mut self) -> Result<Expression> {
        let argument = self.assignment()?;
        self.expect(",")?;
        Ok(argument)
    }

    fn generic(&mut self) -> Result<ExpressionKind> {
        let controlling = self.assignment()?;
        let mut choices = Vec::new();
        while self.accept(",") {
            let name = (!self.accept("default")).then(|| self.type_name()).transpose()?;
            self.expect(":")?;
            choices.push((name, self.assignment()?));
        }
        Ok(ExpressionKind::Generic(controlling, choices))
    }

    pub(super) fn finish(&self, kind: ExpressionKind, start: Span) -> Expression {
        Expression { kind: Box::new(kind), span: self.span_from(start) }
    }

    fn counting_operators<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.operators.is_some() {
            return parse(self);
        }
        self.operators = Some(0);
        let parsed = parse(self);
        self.operators = None;
        parsed
    }

    /// Takes an operator that the parser loops over, but that still makes the tree deeper.
    fn operator(&mut self) -> Result<Span> {
        let count = self.operators.get_or_insert(0);
        *count += 1;
        if *count > MAX_OPERATORS {
            let message = format!("This expression has more than {MAX_OPERATORS} operators.");
            return Err(
                limit_exceeded(message, self.span()).help("Split it into several statements.")
            );
        }
        Ok(self.advance())
    }
}

fn step(symbol: &str, operand: Expression, postfix: bool) -> ExpressionKind {
    let operator = if symbol == "++" { Binary::Add } else { Binary::Subtract };
    ExpressionKind::Step { operator, operand, postfix }
}
