//! Statements, and what may stand at the top level of a cell or a file.

use stackbook_preprocessor::{Mode, TokenKind};
use stackbook_source::{Diagnostic, Span, syntax_error};

use super::Parser;
use crate::Result;
use crate::syntax::{Expression, For, Statement, StatementKind, Unit};

impl Parser<'_> {
    pub(super) fn top_level(&mut self, unit: &mut Unit) -> Result<()> {
        let start = self.span();
        self.statement_start = self.position;
        if self.mode == Mode::File && self.at_assembly() {
            // Outside a function it never runs.
            self.assembly()?;
        } else if self.at_declaration() || self.at_untyped_declaration() {
            unit.statements.push(self.declaration(true)?);
        } else if self.at("}") {
            return Err(syntax_error("This `}` closes nothing.", start));
        } else if self.mode == Mode::File && !matches!(self.symbol(0), ";" | "_Static_assert") {
            return Err(syntax_error("In a C file, a statement must be inside a function.", start)
                .help("Move it into `main`, or check that no `}` above closes a function early."));
        } else if self.at_expression_statement() {
            let expression = self.expression()?;
            if self.at_end() {
                unit.value = Some(expression);
            } else {
                let kind = self.finish_expression_statement(expression)?;
                unit.statements.push(Statement { kind, span: self.span_from(start) });
            }
        } else {
            unit.statements.push(self.block_item()?);
        }
        Ok(())
    }

    /// The items between braces. The caller opens the scope, which parameters may share.
    pub(super) fn block_items(&mut self) -> Result<Vec<Statement>> {
        let opening = self.span();
        self.expect("{")?;
        let mut items = Vec::new();
        while !self.accept("}") {
            if self.at_end() {
                return Err(self.never_closed(opening));
            }
            items.push(self.block_item()?);
        }
        Ok(items)
    }

    fn never_closed(&self, opening: Span) -> Diagnostic {
        let Some(name) = self.nested_function.as_ref().filter(|it| it.span.start > opening.start)
        else {
            return syntax_error("This `{` is never closed with a `}`.", opening);
        };
        syntax_error(format!("A `}}` is missing above the function `{}`.", name.text), name.span)
            .label(opening, "this is still open")
            .help("Check that the function above ends with its `}`.")
    }

    fn block_item(&mut self) -> Result<Statement> {
        self.statement_start = self.position;
        if let Some(label) = self.label()? {
            Ok(label)
        } else if self.identifier(0) == Some("__label__") {
            self.local_labels()
        } else if self.at_declaration() {
            self.declaration(false)
        } else {
            self.unlabelled_statement()
        }
    }

    fn local_labels(&mut self) -> Result<Statement> {
        let start = self.advance();
        let mut names = vec![self.name("a label")?];
        while self.accept(",") {
            names.push(self.name("a label")?);
        }
        self.semicolon("declaration")?;
        Ok(Statement { kind: StatementKind::LocalLabels(names), span: self.span_from(start) })
    }

    /// The body of an `if` or a loop: one statement, perhaps with labels before it.
    fn body(&mut self) -> Result<Statement> {
        let start = self.span();
        let mut items = Vec::new();
        while let Some(label) = self.label()? {
            items.push(label);
        }
        if self.at_declaration() {
            return Err(syntax_error("A declaration cannot stand here by itself.", self.span())
                .help("Put it in braces, together with the statements that use it."));
        }
        let statement = self.unlabelled_statement()?;
        if items.is_empty() {
            return Ok(statement);
        }
        items.push(statement);
        Ok(Statement { kind: StatementKind::Block(items), span: self.span_from(start) })
    }

    pub(super) fn at_named_label(&self) -> bool {
        self.identifier(0).is_some() && self.symbol(1) == ":"
    }

    fn label(&mut self) -> Result<Option<Statement>> {
        let start = self.span();
        let kind = if self.at_named_label() {
            StatementKind::Label(self.name("a label")?)
        } else if self.accept("case") {
            let low = self.constant_expression()?;
            let high = self.accept("...").then(|| self.constant_expression()).transpose()?;
            StatementKind::Case(low, high)
        } else if self.accept("default") {
            StatementKind::Default
        } else {
            return Ok(None);
        };
        self.expect(":")?;
        Ok(Some(Statement { kind, span: self.span_from(start) }))
    }

    fn at_expression_statement(&self) -> bool {
        match self.peek(0) {
            TokenKind::Keyword(word) => {
                matches!(*word, "sizeof" | "_Alignof" | "_Generic" | "__real__" | "__imag__")
            }
            TokenKind::Punctuator(symbol) => !matches!(*symbol, ";" | "{" | "..."),
            _ => !self.at_named_label(),
        }
    }

    pub(super) fn unlabelled_statement(&mut self) -> Result<Statement> {
        let start = self.span();
        let kind = self.nested(|parser| {
            if parser.at_expression_statement() {
                let expression = parser.expression()?;
                parser.finish_expression_statement(expression)
            } else if parser.at("{") {
                parser.scoped(Self::block_items).map(StatementKind::Block)
            } else {
                parser.keyword_statement(start)
            }
        })?;
        Ok(Statement { kind, span: self.span_from(start) })
    }

    fn finish_expression_statement(&mut self, expression: Expression) -> Result<StatementKind> {
        self.semicolon("statement")?;
        Ok(StatementKind::Expression(expression))
    }

    fn keyword_statement(&mut self, start: Span) -> Result<StatementKind> {
        let keyword = self.symbol(0);
        if keyword == "else" {
            return Err(syntax_error("This `else` has no `if`.", start).help(
                "Look for a `;` right after `if (...)`, or for several statements that need \
                 braces around them.",
            ));
        }
        self.advance();
        let kind = match keyword {
            ";" => return Ok(StatementKind::Empty),
            "..." if self.mode == Mode::Notebook => {
                self.accept(";");
                return Ok(StatementKind::Empty);
            }
            "if" => return self.if_chain(),
            "for" => return self.scoped(Self::for_loop),
            "while" => return Ok(StatementKind::While(self.condition()?, Box::new(self.body()?))),
            "switch" => {
                return Ok(StatementKind::Switch(self.condition()?, Box::new(self.body()?)));
            }
            "do" => {
                let body = self.body()?;
                self.expect("while")?;
                StatementKind::DoWhile(Box::new(body), self.condition()?)
            }
            "goto" if self.accept("*") => StatementKind::GotoAddress(self.expression()?),
            "goto" => StatementKind::Goto(self.name("a label")?),
            "break" => StatementKind::Break,
            "continue" => StatementKind::Continue,
            "return" if self.at("}") => StatementKind::Return(None),
            "return" => StatementKind::Return(self.expression_before(";")?),
            "_Static_assert" => self.static_assertion()?,
            other => {
                return Err(syntax_error(format!("`{other}` cannot start a statement."), start));
            }
        };
        self.semicolon("statement")?;
        Ok(kind)
    }

    pub(super) fn condition(&mut self) -> Result<Expression> {
        let opening = self.span();
        self.expect("(")?;
        let condition = self.expression()?;
        self.close(")", opening)?;
        Ok(condition)
    }

    fn if_chain(&mut self) -> Result<StatementKind> {
        let mut branches = Vec::new();
        loop {
            branches.push((self.condition()?, self.body()?));
            if !self.accept("else") {
                return Ok(StatementKind::If(branches, None));
            }
            if !self.accept("if") {
                return Ok(StatementKind::If(branches, Some(Box::new(self.body()?))));
            }
        }
    }

    fn for_loop(&mut self) -> Result<StatementKind> {
        let opening = self.span();
        self.expect("(")?;
        let start = if self.at_declaration() {
            self.declaration(false)?
        } else if self.at("_Static_assert") {
            self.unlabelled_statement()?
        } else {
            let span = self.span();
            let expression = self.expression_before(";")?;
            self.expect(";")?;
            let kind = expression.map_or(StatementKind::Empty, StatementKind::Expression);
            Statement { kind, span: self.span_from(span) }
        };
        let condition = self.expression_before(";")?;
        self.expect(";")?;
        let step = self.expression_before(")")?;
        self.close(")", opening)?;
        Ok(StatementKind::For(Box::new(For { start, condition, step, body: self.body()? })))
    }

    pub(super) fn expression_before(&mut self, end: &str) -> Result<Option<Expression>> {
        (!self.at(end)).then(|| self.expression()).transpose()
    }

    fn static_assertion(&mut self) -> Result<StatementKind> {
        self.expect("(")?;
        let condition = self.constant_expression()?;
        let mut reason = None;
        if self.accept(",") {
            let TokenKind::String(text) = self.peek(0) else {
                return Err(self.expected("a string"));
            };
            reason = Some(text.clone());
            self.advance();
        }
        self.expect(")")?;
        Ok(StatementKind::StaticAssert(condition, reason))
    }
}
