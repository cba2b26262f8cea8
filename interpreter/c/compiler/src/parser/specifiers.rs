//! The first half of a declaration: storage class, qualifiers and base type.

use stackbook_preprocessor::{IntegerLiteral, TokenKind};
use stackbook_source::{Diagnostic, Span, syntax_error};

use super::{Parser, missing_semicolon};
use crate::Result;
use crate::syntax::{
    Attribute, Attributes, BaseType, Declarator, Enum, Expression, ExpressionKind, Members, Name,
    Record, Specifiers, Storage, TypeOrExpression,
};
use crate::types::{Integer, Precision, Rank};

/// What `aligned` asks for if it does not say.
const STRICTEST_ALIGNMENT: u64 = 16;

/// The types that gcc spells as plain names.
fn built_in_type(name: &str) -> Option<BaseType> {
    Some(match name {
        "__builtin_va_list" => BaseType::VariadicList,
        "__auto_type" => BaseType::Inferred,
        "_Float32" => BaseType::Float(Precision::Float),
        "_Float64" | "_Float32x" => BaseType::Float(Precision::Double),
        "_Float64x" | "__float80" => BaseType::Float(Precision::LongDouble),
        "__int128_t" => BaseType::Integer(Integer { rank: Rank::Int128, signed: true }),
        "__uint128_t" => BaseType::Integer(Integer { rank: Rank::Int128, signed: false }),
        _ => return None,
    })
}

/// Whether it is one of gcc's types that this machine lacks.
fn is_foreign_type(name: &str) -> bool {
    matches!(name, "_Float16" | "__bf16" | "_Float128" | "__float128" | "_BitInt")
        || matches!(name, "_Decimal32" | "_Decimal64" | "_Decimal128")
}

enum Word {
    Storage(Storage),
    Qualifier,
    /// A word that changes nothing on this machine.
    Hint,
    Alignment,
    Complex,
    Basic,
    Compound,
}

fn classify(word: &str) -> Option<Word> {
    Some(match word {
        "typedef" => Word::Storage(Storage::Typedef),
        "extern" => Word::Storage(Storage::Extern),
        "static" => Word::Storage(Storage::Static),
        "auto" => Word::Storage(Storage::Auto),
        "register" => Word::Storage(Storage::Register),
        "const" | "volatile" | "restrict" | "_Atomic" => Word::Qualifier,
        "inline" | "_Noreturn" | "_Thread_local" => Word::Hint,
        "void" | "_Bool" | "char" | "short" | "int" | "long" | "float" | "double" | "signed"
        | "unsigned" | "__int128" => Word::Basic,
        "struct" | "union" | "enum" | "typeof" | "__typeof_unqual__" => Word::Compound,
        "_Complex" => Word::Complex,
        "_Alignas" => Word::Alignment,
        _ => return None,
    })
}

impl Parser<'_> {
    pub(super) fn starts_type(&self, ahead: usize) -> bool {
        match self.identifier(ahead) {
            Some(name) => {
                // `(name *)` can only be a cast. The checker explains if it is to no known type.
                let is_cast = (self.symbol(ahead + 1), self.symbol(ahead + 2)) == ("*", ")")
                    && self.type_names.find(name).is_none();
                built_in_type(name).is_some()
                    || self.is_type_name(name)
                    || is_cast
                    || is_foreign_type(name)
            }
            None => {
                classify(self.symbol(ahead)).is_some()
                    || matches!(self.peek(ahead), TokenKind::Attribute(_))
            }
        }
    }

    /// Takes any qualifiers, and tells whether `const` and `volatile` were among them.
    pub(super) fn qualifiers(&mut self) -> (bool, bool) {
        let (mut constant, mut volatile) = (false, false);
        while let Some(Word::Qualifier) = classify(self.symbol(0)) {
            constant |= self.at("const");
            volatile |= self.at("volatile");
            self.advance();
        }
        (constant, volatile)
    }

    pub(super) fn specifiers(&mut self) -> Result<Specifiers> {
        let start = self.span();
        let (mut storage, mut constant, mut volatile, mut base) = (None, false, false, None);
        let (mut basic_words, mut attributes) = (Vec::new(), Attributes::default());
        let mut is_complex = false;
        loop {
            self.attributes(&mut attributes)?;
            let has_type = base.is_some() || !basic_words.is_empty();
            match classify(self.symbol(0)) {
                Some(Word::Qualifier)
                    if !has_type && self.at("_Atomic") && self.symbol(1) == "(" =>
                {
                    base = Some(BaseType::TypeOf(self.nested(Self::measured)?));
                }
                Some(Word::Qualifier) => {
                    constant |= self.at("const");
                    volatile |= self.at("volatile");
                    self.advance();
                }
                Some(Word::Hint) if self.at("_Noreturn") => {
                    let span = self.advance();
                    attributes.others.push(Attribute { name: "noreturn", span, operand: None });
                }
                Some(Word::Hint) => _ = self.advance(),
                Some(Word::Complex) => is_complex = self.accept("_Complex"),
                Some(Word::Alignment) => attributes.alignments.push(self.nested(Self::alignment)?),
                Some(Word::Storage(class)) => {
                    if storage.replace(class).is_some() {
                        let message = "A declaration can have only one storage class.";
                        return Err(syntax_error(message, self.span()));
                    }
                    self.advance();
                }
                Some(Word::Basic) if base.is_none() => {
                    basic_words.push(self.symbol(0));
                    self.advance();
                }
                Some(Word::Compound) if !has_type => {
                    base = Some(self.nested(Self::compound_type)?);
                }
                Some(_) => return Err(self.second_type(base.as_ref())),
                None if self.identifier(0).is_some_and(is_foreign_type) => {
                    base = Some(BaseType::Unsupported(self.foreign_type()?));
                }
                None if !has_type && self.at_type_name() => {
                    let name = self.name("a type")?;
                    base = Some(built_in_type(&name.text).unwrap_or(BaseType::Named(name)));
                }
                // Turbo C's `char far *screen`.
                None if has_type
                    && matches!(self.identifier(0), Some("far" | "near" | "huge"))
                    && self.symbol(1) == "*" =>
                {
                    _ = self.advance()
                }
                None => break,
            }
        }
        let span = if self.span() == start { start } else { self.span_from(start) };
        let base = match base.map_or_else(|| basic_type(basic_words, span), Ok)? {
            BaseType::Implicit if is_complex => BaseType::Float(Precision::Double),
            other => other,
        };
        let base = if is_complex { BaseType::Complex(Box::new(base)) } else { base };
        Ok(Specifiers { storage, constant, volatile, attributes, base, span })
    }

    pub(super) fn attributes(&mut self, attributes: &mut Attributes) -> Result<()> {
        while let TokenKind::Attribute(name) = self.peek(0) {
            if *name == "packed" {
                attributes.packed = Some(self.advance());
            } else if *name != "aligned" {
                let span = self.advance();
                let operands =
                    self.accept("(").then(|| self.nested(|parser| parser.arguments(span)));
                let operand = operands.transpose()?.into_iter().flatten().next();
                attributes.others.push(Attribute { name, span, operand });
            } else if self.symbol(1) == "(" {
                attributes.alignments.push(self.nested(Self::alignment)?);
            } else {
                let span = self.advance();
                attributes.alignments.push(number(STRICTEST_ALIGNMENT, span));
            }
        }
        Ok(())
    }

    fn foreign_type(&mut self) -> Result<Name> {
        let name = self.name("a type")?;
        if &*name.text == "_BitInt" {
            self.nested(Self::condition)?;
        }
        Ok(name)
    }

    fn alignment(&mut self) -> Result<Expression> {
        let start = self.advance();
        self.expect("(")?;
        let kind = if self.starts_type(0) {
            ExpressionKind::AlignOf(Box::new(TypeOrExpression::Type(self.type_name()?)))
        } else {
            *self.constant_expression()?.kind
        };
        self.close(")", start)?;
        Ok(self.finish(kind, start))
    }

    /// A name before another name or a `*` was meant as a type. The checker explains if it is not.
    fn at_type_name(&self) -> bool {
        self.identifier(0).is_some()
            && (self.starts_type(0) || self.identifier(1).is_some() || self.symbol(1) == "*")
    }

    fn second_type(&self, first: Option<&BaseType>) -> Diagnostic {
        match first {
            Some(BaseType::Record(_) | BaseType::Enum(_)) => {
                missing_semicolon("type's definition", self.previous_span())
            }
            _ => syntax_error("A declaration can have only one type.", self.span()),
        }
    }

    fn compound_type(&mut self) -> Result<BaseType> {
        match self.symbol(0) {
            "struct" | "union" => self.record(),
            "enum" => self.enumeration(),
            "typeof" => self.measured().map(BaseType::TypeOf),
            _ => self.measured().map(BaseType::UnqualifiedTypeOf),
        }
    }

    /// In C++, a tag that is being declared is a type by itself too.
    fn tag(&mut self) -> Option<Name> {
        let tag = self.optional_name()?;
        let is_declared = self.at("{") || self.at(";");
        if self.is_cpp && is_declared && self.type_names.find(&tag.text).is_none() {
            self.type_names.declare(&tag.text, true);
        }
        Some(tag)
    }

    fn record(&mut self) -> Result<BaseType> {
        let union = self.at("union");
        let (start, mut attributes) = (self.advance(), Attributes::default());
        self.attributes(&mut attributes)?;
        let tag = self.tag();
        let span = self.span_from(start);
        let (mut members, mut assertions, mut packing) = (None, Vec::new(), None);
        if self.accept("{") {
            let members = members.insert(Vec::new());
            while !self.at("}") {
                if self.at("_Static_assert") {
                    assertions.push(self.unlabelled_statement()?);
                } else if !self.accept(";") {
                    members.push(self.members()?);
                }
            }
            packing = self.token(0).packing;
            self.advance();
            self.attributes(&mut attributes)?;
        } else if tag.is_none() {
            return Err(self.expected("a name or `{`"));
        }
        Ok(BaseType::Record(Box::new(Record {
            union,
            tag,
            members,
            assertions,
            packing,
            attributes,
            span,
        })))
    }

    fn members(&mut self) -> Result<Members> {
        let specifiers = self.type_specifiers("a member, such as `int count;`")?;
        let mut declared = Vec::new();
        while !(declared.is_empty() && self.at(";")) {
            let mut declarator = if self.at(":") {
                let (derivations, attributes) = Default::default();
                Declarator { name: None, derivations, attributes, span: self.span() }
            } else {
                self.named_declarator()?.1
            };
            let width = self.accept(":").then(|| self.constant_expression()).transpose()?;
            self.attributes(&mut declarator.attributes)?;
            declared.push((declarator, width));
            if !self.accept(",") {
                break;
            }
        }
        if self.at("=") {
            return Err(syntax_error("A member cannot be given a value here.", self.span())
                .help("Give the values when you declare a variable of this type."));
        }
        let unterminated = self.at("}").then(|| self.previous_span());
        if unterminated.is_none() {
            self.semicolon("member")?;
        }
        Ok(Members { specifiers, declared, unterminated })
    }

    /// Specifiers where a type must be written and a storage class must not.
    pub(super) fn type_specifiers(&mut self, what: &str) -> Result<Specifiers> {
        let specifiers = self.specifiers()?;
        let is_bare = !specifiers.constant && specifiers.storage.is_none();
        if matches!(specifiers.base, BaseType::Implicit) && is_bare {
            return Err(self.expected(what));
        }
        if specifiers.storage.is_some_and(|storage| storage != Storage::Register) {
            return Err(syntax_error("A storage class is not allowed here.", specifiers.span));
        }
        Ok(specifiers)
    }

    fn enumeration(&mut self) -> Result<BaseType> {
        let (start, mut attributes) = (self.advance(), Attributes::default());
        self.attributes(&mut attributes)?;
        let tag = self.tag();
        let span = self.span_from(start);
        let has_type = self.at(":") && self.starts_type(1) && self.accept(":");
        let underlying = has_type.then(|| self.type_specifiers("a type")).transpose()?;
        let opening = self.span();
        let mut constants = None;
        if self.accept("{") {
            let constants = constants.insert(Vec::new());
            loop {
                let name = self.name("the name of a constant")?;
                self.attributes(&mut Attributes::default())?;
                let value = self.accept("=").then(|| self.constant_expression()).transpose()?;
                self.type_names.declare(&name.text, false);
                constants.push((name, value));
                if !self.accept(",") || self.at("}") {
                    break;
                }
            }
            self.close("}", opening)?;
            self.attributes(&mut attributes)?;
        } else if tag.is_none() {
            return Err(self.expected("a name or `{`"));
        }
        Ok(BaseType::Enum(Box::new(Enum { tag, constants, underlying, attributes, span })))
    }
}

pub(super) fn number(value: u64, span: Span) -> Expression {
    let literal = IntegerLiteral { value, decimal: true, unsigned: false, longs: 0 };
    Expression { kind: Box::new(ExpressionKind::Integer(literal)), span }
}

/// The type that words such as `unsigned long int` spell, in any order.
fn basic_type(mut words: Vec<&str>, span: Span) -> Result<BaseType> {
    words.sort_unstable();
    let (words, sign) = match words.iter().position(|word| word.ends_with("signed")) {
        Some(at) => ([&words[..at], &words[at + 1..]].concat(), Some(words[at] == "signed")),
        None => (words, None),
    };
    let rank = match (&words[..], sign) {
        ([], None) => return Ok(BaseType::Implicit),
        (["void"], None) => return Ok(BaseType::Void),
        (["float"], None) => return Ok(BaseType::Float(Precision::Float)),
        (["double"] | ["float", "long"], None) => return Ok(BaseType::Float(Precision::Double)),
        (["double", "long"], None) => return Ok(BaseType::Float(Precision::LongDouble)),
        (["_Bool"], None) => return Ok(BaseType::Integer(Integer::BOOL)),
        (["char"], None) => Rank::PlainChar,
        (["char"], _) => Rank::Char,
        (["short"] | ["int", "short"], _) => Rank::Short,
        ([] | ["int"], _) => Rank::Int,
        (["long"] | ["int", "long"], _) => Rank::Long,
        (["long", "long"] | ["int", "long", "long"], _) => Rank::LongLong,
        (["__int128"], _) => Rank::Int128,
        _ => return Err(syntax_error("These words do not make a type together.", span)),
    };
    Ok(BaseType::Integer(Integer { rank, signed: sign.unwrap_or(true) }))
}
