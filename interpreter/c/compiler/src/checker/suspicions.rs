//! Warnings for code that is valid, but almost never does what its author meant.

use stackbook_ir::Binary;
use stackbook_source::{Diagnostic, ErrorKind, Span, counted, syntax_error, type_error};

use super::Checker;
use super::formats::literal_text;
use super::names::Symbol;
use crate::syntax::{self, BaseType, ExpressionKind, StatementKind, Storage, TypeOrExpression};
use crate::tree::{self, Expression, Kind, Operation};
use crate::types::{BitField, Type};

impl Checker<'_, '_> {
    /// `if (n = 0)`, and `if (n == 0);` where no `else` follows.
    pub(super) fn suspect_branch(
        &mut self,
        condition: &syntax::Expression,
        body: &syntax::Statement,
        is_alone: bool,
    ) {
        if let ExpressionKind::Assign(None, _, value) = &*condition.kind
            && matches!(*value.kind, ExpressionKind::Integer(_) | ExpressionKind::Character(..))
            && !self.sources.text(condition.span).starts_with('(')
        {
            let warning =
                syntax_error("This `=` assigns, so the condition never varies.", condition.span);
            self.warn(warning.help("To compare, write `==`."));
        }
        // A macro that stands for nothing leaves such a `;` too, but not right after the `)`.
        if is_alone
            && matches!(body.kind, StatementKind::Empty)
            && condition.span.end + 1 == body.span.start
            && self.sources.text(body.span) == ";"
        {
            let warning = syntax_error("This `;` is all that the `if` controls.", body.span);
            self.warn(warning.help("Remove it, or the code after it always runs."));
        }
    }

    /// Code above a `switch`'s first label, and a case that a narrow value cannot have.
    pub(super) fn suspect_switch(
        &mut self,
        ty: &Type,
        body: &[tree::Statement],
        mut cases: impl Iterator<Item = (i64, Span)>,
    ) {
        if let Some(first) = first_action(body).filter(|it| {
            !matches!(it.kind, tree::StatementKind::Label(_) | tree::StatementKind::Loop(_))
        }) {
            let message = "This never runs, because the `switch` jumps straight to a `case`.";
            self.warn(syntax_error(message, first.span));
        }
        let scalar = self.types().scalar(ty);
        if let Some((value, span)) = cases.find(|&(it, _)| scalar.extend(it as u64) != it) {
            self.warn(type_error(format!("A value of type `{ty}` is never {value}."), span));
        }
    }

    /// Warns of a fault to come. A cell's own statements are about to run, and will say it themselves.
    pub(super) fn foretell(&mut self, fault: Diagnostic) {
        if self.context.is_function() && !self.context.is_unevaluated {
            self.warn(fault);
        }
    }

    /// `n / 0`.
    pub(super) fn suspect_divisor(
        &mut self,
        operator: Binary,
        ty: &Type,
        divisor: &Expression,
        span: Span,
    ) {
        let divides = matches!(operator, Binary::Divide | Binary::Remainder) && ty.is_integer();
        if divides && divisor.as_integer() == Some(0) {
            self.foretell(
                Diagnostic::new(ErrorKind::DivideByZero, "This divides by zero.").at(span),
            );
        }
    }

    /// A call whose function asks that its result be looked at.
    pub(super) fn suspect_dropped_result(&mut self, value: &Expression) {
        if let Kind::Call(callee, _) = &*value.kind
            && callee
                .addressed_global()
                .is_some_and(|it| self.linker.globals[it].traits.must_be_used)
        {
            let message = format!("The result of {} is meant to be used.", self.quote(callee.span));
            self.warn(type_error(message, value.span));
        }
    }

    /// `void f(struct node *list);`, with no `struct node` above it.
    pub(super) fn suspect_new_tag(&mut self, keyword: &str, name: &syntax::Name) {
        if self.in_parameters && self.is_file() {
            let message = format!(
                "`{keyword} {}` is first named in a parameter list, so gcc knows it only there.",
                name.text
            );
            self.warn(type_error(message, name.span).help("Declare it above this line."));
        }
    }

    /// `char c = 300`.
    pub(super) fn suspect_narrowing(&mut self, value: &Expression, ty: &Type) {
        self.suspect_unfit_real(value, ty);
        if ty.is_integer() && !ty.is_bool() {
            self.suspect_lost_bits(value, self.types().width(ty), || format!("`{ty}`"));
        }
    }

    pub(super) fn suspect_bit_field(&mut self, value: &Expression, bits: Option<BitField>) {
        if let Some(BitField { width, .. }) = bits {
            self.suspect_lost_bits(value, width, || counted(width.into(), "bit"));
        }
    }

    /// As with gcc, a constant may lose its sign, as in `unsigned char all = -1`, but no more.
    fn suspect_lost_bits(&mut self, value: &Expression, width: u32, room: impl FnOnce() -> String) {
        let Some(number) = value.as_integer().filter(|_| width < 64) else { return };
        let number = self.exact(number, &value.ty);
        if number >> (width - 1) != -1 && number >> width != 0 {
            let message =
                format!("{number} does not fit in {}, so its upper bits are lost.", room());
            self.warn(Diagnostic::new(ErrorKind::Overflow, message).at(value.span));
        }
    }

    /// `(int)1e30`, which is worked out here and so never meets the machine's check.
    pub(super) fn suspect_unfit_real(&mut self, value: &Expression, ty: &Type) {
        let Kind::Float(real) = *value.kind else { return };
        let (width, signed) = (self.types().width(ty), self.types().scalar(ty).is_signed());
        let is_folded = ty.is_integer() && !ty.is_bool() && !ty.is_wide();
        if is_folded && real.to_long_double().to_integer(width, signed).is_none() {
            let message = format!("{} does not fit in `{ty}`.", self.quote(value.span));
            let warning = Diagnostic::new(ErrorKind::Overflow, message).at(value.span);
            self.warn(warning.help("Such a conversion is undefined in C."));
        }
    }

    /// `return &local`.
    pub(super) fn suspect_result(&mut self, value: &Expression, result: &Type) {
        let mut inner = value;
        while let Kind::Convert(next) | Kind::Operate(Operation::Offset(_), next, _) = &*inner.kind
        {
            inner = next;
        }
        let Kind::Address(addressed) = &*inner.kind else { return };
        let mut object = addressed;
        while let Kind::Member(whole, _) | Kind::Element(whole, _) | Kind::Literal(whole, _) =
            &*object.kind
        {
            object = whole;
        }
        if matches!(*object.kind, Kind::Local(_)) && result.is_pointer() {
            let message = "This returns the address of a variable that ends with the call.";
            self.warn(Diagnostic::new(ErrorKind::DanglingPointer, message).at(value.span));
        }
    }

    /// A declaration with a word that does nothing.
    pub(super) fn suspect_declaration(&mut self, declaration: &syntax::Declaration, span: Span) {
        let syntax::Declaration { specifiers, declared } = declaration;
        let declares_type = match &specifiers.base {
            BaseType::Record(record) => record.tag.is_some(),
            other => matches!(other, BaseType::Enum(_)),
        };
        if declared.is_empty() && (!declares_type || specifiers.storage.is_some()) {
            let warning = syntax_error("This declaration has no name to declare.", span);
            self.warn(warning.help("A name goes before the `;`."));
        }
        let is_extern = specifiers.storage == Some(Storage::Extern) && !specifiers.constant;
        let is_inline =
            self.sources.text(specifiers.span).split_whitespace().any(|it| it == "inline");
        for one in declared {
            if is_inline && one.declarator.derivations.is_empty() {
                self.warn(type_error("`inline` is for functions.", one.name.span));
            }
            if is_extern && one.initializer.is_some() {
                let message =
                    format!("`{}` is given a value, so `extern` does nothing.", one.name.text);
                self.warn(type_error(message, one.name.span));
            }
            if let Some(span) = specifiers.attributes.packed.or(one.declarator.attributes.packed) {
                let warning = type_error("`packed` does nothing here.", span);
                self.warn(warning.help("It goes right after `struct`, or right after the `}`."));
            }
        }
    }

    /// `name == "quit"`.
    pub(super) fn suspect_comparison(&mut self, left: &Expression, right: &Expression, span: Span) {
        let is_terminator =
            |it: &Expression| it.is_null() && self.sources.text(it.span).starts_with('\'');
        if (left.ty.is_pointer() && is_terminator(right))
            || (right.ty.is_pointer() && is_terminator(left))
        {
            let warning =
                type_error("This compares a pointer with `'\\0'`, which then means `NULL`.", span);
            self.warn(warning.help("To compare what a pointer points at, put `*` before it."));
        }
        let is_literal = |it: &Expression| literal_text(it).is_some();
        let is_pointer = |it: &Expression| it.ty.is_pointer() && !it.is_null();
        if (is_literal(left) || is_literal(right)) && is_pointer(left) && is_pointer(right) {
            let warning = type_error("This compares two addresses, not the text at them.", span);
            self.warn(warning.help("To compare strings, use `strcmp`."));
        }
    }

    /// `sizeof a`, where `a` is a parameter that was written as an array.
    pub(super) fn suspect_size(&mut self, operand: &TypeOrExpression, span: Span) {
        if let TypeOrExpression::Expression(operand) = operand
            && let ExpressionKind::Name(name) = &*operand.kind
            && let Some(Symbol::Local(index)) =
                self.blocks.names.find(&name.text).map(|it| &it.symbol)
            && self.context.array_parameters.contains(index)
        {
            let message =
                format!("`{}` is a parameter, so this is the size of a pointer.", name.text);
            let advice = "An array is passed as its address. Pass its length as well.";
            self.warn(type_error(message, span).help(advice));
        }
    }
}

/// The first statement that is not a block, nor a declaration with no value.
fn first_action(statements: &[tree::Statement]) -> Option<&tree::Statement> {
    statements.iter().find_map(|it| match &it.kind {
        tree::StatementKind::Block(inner) => first_action(inner),
        tree::StatementKind::Declare(_, None) => None,
        _ => Some(it),
    })
}
