//! Declarations, declarators, function definitions and initialisers.

use std::collections::HashMap;

use stackbook_preprocessor::{Mode, TokenKind};
use stackbook_source::{Allowance, Span, syntax_error};

use super::Parser;
use super::specifiers::number;
use crate::Result;
use crate::syntax::{
    Attributes, BaseType, Declaration, Declarator, Declared, Derivation, Designator, Expression,
    ExpressionKind, Function, Initializer, Name, Parameters, Specifiers, Statement, StatementKind,
    Storage, TypeName,
};

#[derive(Clone, Copy, PartialEq)]
enum Naming {
    Required,
    Optional,
    Forbidden,
}

impl Parser<'_> {
    pub(super) fn at_declaration(&self) -> bool {
        let misspelt_type =
            self.identifier(0).is_some_and(|name| self.type_names.find(name).is_none())
                && self.identifier(1).is_some()
                && !self.at_assembly();
        (self.starts_type(0) || misspelt_type) && !self.at_named_label()
    }

    /// Whether a top-level item such as `main() {` starts here.
    pub(super) fn at_untyped_declaration(&self) -> bool {
        let Some(name) = self.identifier(0).filter(|_| !self.at_assembly()) else { return false };
        if self.symbol(1) != "(" {
            let is_new = self.type_names.find(name).is_none();
            let declares = self.symbol(1) == "*"
                || (is_new && matches!(self.symbol(1), "=" | "," | ";" | "["));
            return self.mode == Mode::File && declares;
        }
        let mut ahead = 2;
        while self.identifier(ahead).is_some() || self.symbol(ahead) == "," {
            ahead += 1;
        }
        let only_names = self.symbol(ahead) == ")";
        self.starts_type(2)
            || (only_names && (self.mode == Mode::File || self.symbol(ahead + 1) == "{"))
    }

    pub(super) fn declaration(&mut self, top_level: bool) -> Result<Statement> {
        let start = self.span();
        let specifiers = self.specifiers()?;
        let mut declared = Vec::new();
        while !(declared.is_empty() && self.at(";")) {
            if declared.is_empty() && self.at_end() {
                break;
            }
            let (name, mut declarator) = self.named_declarator()?;
            self.type_names.declare(&name.text, specifiers.storage == Some(Storage::Typedef));
            if let Some(Derivation::Function(parameters)) = declarator.derivations.last_mut()
                && declared.is_empty()
            {
                if parameters.is_old_style {
                    self.old_style_parameter_types(parameters)?;
                }
                if self.at("{") {
                    if !top_level {
                        self.nested_function.get_or_insert(name.clone());
                    }
                    return self.nested(|parser| parser.function(specifiers, name, declarator));
                }
            }
            let initializer = self.accept("=").then(|| self.initializer()).transpose()?;
            declared.push(Declared { name, declarator, initializer });
            if !self.accept(",") {
                break;
            }
        }
        self.semicolon("declaration")?;
        let kind = StatementKind::Declaration(Box::new(Declaration { specifiers, declared }));
        Ok(Statement { kind, span: self.span_from(start) })
    }

    fn function(
        &mut self,
        specifiers: Specifiers,
        name: Name,
        declarator: Declarator,
    ) -> Result<Statement> {
        let body = self.scoped(|parser| {
            if let Some(Derivation::Function(parameters)) = declarator.derivations.last() {
                for name in parameters.list.iter().flat_map(|one| &one.declarator.name) {
                    parser.type_names.declare(&name.text, false);
                }
            }
            parser.block_items()
        })?;
        let span = self.span_from(specifiers.span);
        let closing_brace = self.previous_span();
        let function = Function { specifiers, name, declarator, body, closing_brace };
        Ok(Statement { kind: StatementKind::Function(Box::new(function)), span })
    }

    /// The declarations between `f(a, b)` and its body.
    fn old_style_parameter_types(&mut self, parameters: &mut Parameters) -> Result<()> {
        let names = parameters.list.iter().flat_map(|one| &one.declarator.name);
        let positions: HashMap<_, _> = names.map(|name| name.text.clone()).zip(0..).collect();
        while self.starts_type(0) {
            // Each parameter needs its own copy of the specifiers, so they are parsed once for each.
            let specifiers_start = self.position;
            let mut specifiers = self.type_specifiers("a type")?;
            let length = self.position - specifiers_start;
            loop {
                let (name, declarator) = self.named_declarator()?;
                let Some(&position) = positions.get(&name.text) else {
                    let message = format!("`{}` is not a parameter of this function.", name.text);
                    return Err(syntax_error(message, name.span));
                };
                parameters.list[position] = TypeName { specifiers, declarator };
                if !self.accept(",") {
                    break;
                }
                self.reread += length;
                Allowance::admit_tokens(self.tokens.len() + self.reread, name.span)?;
                let resume = std::mem::replace(&mut self.position, specifiers_start);
                specifiers = self.type_specifiers("a type")?;
                self.position = resume;
            }
            self.semicolon("declaration")?;
        }
        Ok(())
    }

    pub(super) fn type_name(&mut self) -> Result<TypeName> {
        let specifiers = self.type_specifiers("a type")?;
        Ok(TypeName { specifiers, declarator: self.declarator(Naming::Forbidden)? })
    }

    pub(super) fn named_declarator(&mut self) -> Result<(Name, Declarator)> {
        let declarator = self.declarator(Naming::Required)?;
        let name = declarator.name.clone().ok_or_else(|| self.expected("a name"))?;
        Ok((name, declarator))
    }

    fn declarator(&mut self, naming: Naming) -> Result<Declarator> {
        let (start, first) = (self.span(), self.position);
        let (mut derivations, mut attributes) = (Vec::new(), Attributes::default());
        self.attributes(&mut attributes)?;
        while self.accept("*") {
            self.attributes(&mut attributes)?;
            let (constant, volatile) = self.qualifiers();
            derivations.push(Derivation::Pointer { constant, volatile });
            self.attributes(&mut attributes)?;
        }
        let (name, inner) = if self.at_inner_declarator(naming) {
            let opening = self.advance();
            let inner = self.nested(|parser| parser.declarator(naming))?;
            self.close(")", opening)?;
            (inner.name, inner.derivations)
        } else {
            (self.declared_name(naming)?, Vec::new())
        };
        let mut suffixes = Vec::new();
        while let symbol @ ("[" | "(") = self.symbol(0) {
            let opening = self.advance();
            suffixes.push(self.nested(|parser| match symbol {
                "[" => parser.array_suffix(opening),
                _ => parser.scoped(|parser| parser.parameters(opening)),
            })?);
        }
        derivations.extend(suffixes.into_iter().rev().chain(inner));
        let span =
            if self.position == first { self.previous_span() } else { self.span_from(start) };
        self.assembly_name(&mut attributes)?;
        self.attributes(&mut attributes)?;
        Ok(Declarator { name, derivations, attributes, span })
    }

    /// Tells the `(` of `int (*p)` from that of the parameter list in `int (int)`.
    fn at_inner_declarator(&self, naming: Naming) -> bool {
        self.at("(")
            && (naming == Naming::Required || !(self.symbol(1) == ")" || self.starts_type(1)))
    }

    fn declared_name(&mut self, naming: Naming) -> Result<Option<Name>> {
        match (naming, self.peek(0)) {
            (Naming::Forbidden, _) => Ok(None),
            (Naming::Optional, _) => Ok(self.optional_name()),
            (Naming::Required, TokenKind::Keyword(word)) => {
                Err(self.expected("a name").help(format!("`{word}` is a keyword of C.")))
            }
            (Naming::Required, _) => self.name("a name").map(Some),
        }
    }

    fn array_suffix(&mut self, opening: Span) -> Result<Derivation> {
        self.qualifiers();
        self.accept("static");
        self.qualifiers();
        let length = if self.at("*") && self.symbol(1) == "]" {
            // In a prototype `[*]` stands for any length that is not a constant, such as `(1, 1)`.
            let span = self.advance();
            let kind = Box::new(ExpressionKind::Comma(number(1, span), number(1, span)));
            Some(Expression { kind, span })
        } else {
            (!self.at("]")).then(|| self.assignment()).transpose()?
        };
        self.close("]", opening)?;
        Ok(Derivation::Array(length))
    }

    fn parameters(&mut self, opening: Span) -> Result<Derivation> {
        let mut parameters = Parameters {
            list: Vec::new(),
            variadic: false,
            prototyped: false,
            is_old_style: false,
        };
        if self.accept(")") {
            return Ok(Derivation::Function(parameters));
        }
        parameters.prototyped = true;
        if self.at("void") && self.symbol(1) == ")" {
            self.advance();
        } else if self.accept("...") {
            parameters.variadic = true;
        } else {
            parameters.is_old_style = self.at_bare_name();
            loop {
                let mut specifiers = if parameters.is_old_style && self.at_bare_name() {
                    self.specifiers()?
                } else {
                    self.type_specifiers("the type of a parameter")?
                };
                let declarator = self.declarator(Naming::Optional)?;
                if let Some(name) = &declarator.name {
                    self.type_names.declare(&name.text, false);
                }
                let is_early = declarator.name.as_ref().is_some_and(|it| self.is_named_again(it));
                if is_early {
                    let (text, span) = ("f(int n; int a[n], int n)".into(), self.advance());
                    specifiers.base = BaseType::Unsupported(Name { text, span });
                }
                parameters.list.push(TypeName { specifiers, declarator });
                if !is_early && !self.accept(",") {
                    break;
                }
                if self.accept("...") {
                    parameters.variadic = true;
                    break;
                }
            }
        }
        self.close(")", opening)?;
        Ok(Derivation::Function(parameters))
    }

    /// Tells gcc's early declaration of a parameter from a `;` in place of a `,` or a `)`.
    fn is_named_again(&self, name: &Name) -> bool {
        let mut rest = (1..64).take_while(|&it| !matches!(self.symbol(it), "(" | ")" | ";"));
        self.at(";") && rest.any(|it| self.identifier(it).is_some_and(|it| *it == *name.text))
    }

    fn at_bare_name(&self) -> bool {
        self.identifier(0).is_some() && !self.starts_type(0) && matches!(self.symbol(1), "," | ")")
    }

    pub(super) fn initializer(&mut self) -> Result<Initializer> {
        let opening = self.span();
        if !self.accept("{") {
            return self.assignment().map(Initializer::Expression);
        }
        let mut items = Vec::new();
        while !self.at("}") {
            let mut designators = self.designators()?;
            // gcc still reads its old forms, `member: value` and `[index] value`.
            match designators[..] {
                [] if self.at_named_label() => {
                    designators.push(Designator::Member(self.name("the name of a member")?));
                    self.advance();
                }
                [] => {}
                [Designator::Index(_) | Designator::Range(..)] => _ = self.accept("="),
                _ => self.expect("=")?,
            }
            items.push((designators, self.nested(Self::initializer)?));
            if !self.accept(",") {
                break;
            }
        }
        if !self.accept("}") {
            return Err(self.expected("`,` or `}`").label(opening, "the list starts here"));
        }
        Ok(Initializer::List(items, self.span_from(opening)))
    }

    pub(super) fn designators(&mut self) -> Result<Vec<Designator>> {
        let mut designators = Vec::new();
        loop {
            let opening = self.span();
            if self.accept(".") {
                designators.push(Designator::Member(self.name("the name of a member")?));
            } else if self.accept("[") {
                let first = self.constant_expression()?;
                designators.push(match self.accept("...") {
                    true => Designator::Range(first, self.constant_expression()?),
                    false => Designator::Index(first),
                });
                self.close("]", opening)?;
            } else {
                return Ok(designators);
            }
        }
    }
}
