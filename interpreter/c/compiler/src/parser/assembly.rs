//! gcc's `asm`. Only one that does nothing can run, such as a barrier to the optimiser.

use stackbook_preprocessor::TokenKind;

use super::Parser;
use super::specifiers::number;
use crate::Result;
use crate::syntax::{Attribute, Attributes, Expression, ExpressionKind, Statement, StatementKind};

/// The instructions that change nothing for a program with one thread.
const IDLE: [&str; 7] = ["", "nop", "rep", "pause", "mfence", "lfence", "sfence"];

impl Parser<'_> {
    /// `asm` is no keyword of C, so it may also be a name.
    pub(super) fn at_assembly(&self) -> bool {
        match self.identifier(0) {
            Some("__asm__" | "__asm") => true,
            Some("asm") => {
                matches!(self.symbol(1), "volatile" | "inline" | "goto")
                    || (self.symbol(1) == "(" && matches!(self.peek(2), TokenKind::String(_)))
            }
            _ => false,
        }
    }

    /// `asm("name")` after a declarator.
    pub(super) fn assembly_name(&mut self, attributes: &mut Attributes) -> Result<()> {
        if self.at_assembly() {
            let span = self.advance();
            let operand = Some(self.nested(Self::condition)?);
            attributes.others.push(Attribute { name: "asm", span, operand });
        }
        Ok(())
    }

    pub(super) fn assembly(&mut self) -> Result<Expression> {
        let start = self.advance();
        while self.accept("volatile") || self.accept("inline") || self.accept("goto") {}
        let opening = self.span();
        self.expect("(")?;
        let code = self.string().ok_or_else(|| self.expected("a string"))?;
        let is_idle = |line: &str| IDLE.contains(&line.split('#').next().unwrap_or(line).trim());
        let (mut can_run, mut operands) = (code.split([';', '\n']).all(is_idle), Vec::new());
        while self.accept(":") || self.accept(",") {
            self.designators()?;
            let Some(constraint) = self.string() else {
                self.optional_name();
                continue;
            };
            // What is left in a register that the code should have set is not known.
            can_run &= !constraint.starts_with('=') || constraint == "=m";
            if self.at("(") {
                let operand = self.condition()?;
                operands.extend((!constraint.ends_with('m')).then_some(operand));
            }
        }
        self.close(")", opening)?;
        if !can_run {
            return Ok(self.finish(ExpressionKind::Unsupported("assembly code"), start));
        }
        let evaluate =
            |it: Expression| Statement { span: it.span, kind: StatementKind::Expression(it) };
        let statements = operands.into_iter().chain([number(0, start)]).map(evaluate);
        Ok(self.finish(ExpressionKind::Statements(statements.collect()), start))
    }

    fn string(&mut self) -> Option<String> {
        let TokenKind::String(text) = self.peek(0) else { return None };
        self.advance();
        Some(String::from_utf8_lossy(&text.bytes).into_owned())
    }
}
