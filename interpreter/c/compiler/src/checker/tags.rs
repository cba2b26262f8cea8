//! Structs, unions and enums: their tags and their definitions.

use std::sync::Arc;

use stackbook_source::{Diagnostic, ErrorKind, Span, limit_exceeded, name_error, type_error};

use super::Checker;
use super::names::{Binding, Symbol};
use super::unsupported::unsupported;
use crate::Result;
use crate::environment::Key;
use crate::limits::MAX_TYPE_PARTS;
use crate::syntax::{self, Name};
use crate::types::{Definition, Integer, Kind, Rank, Type};

impl Checker<'_, '_> {
    pub(super) fn record_type(&mut self, record: &syntax::Record) -> Result<Type> {
        let keyword = if record.union { "union" } else { "struct" };
        let Some(members) = record.members.as_ref().filter(|_| !self.has_newer(&record.tag)) else {
            return self.mention(keyword, &record.tag);
        };
        let (ty, key) = self.begin_definition(keyword, &record.tag)?;
        let laid_out =
            self.lay_out(&ty, record, members).inspect_err(|it| self.withhold(&ty, it))?;
        self.statements(&record.assertions)?;

        if laid_out.depth > MAX_TYPE_PARTS {
            let message =
                format!("This {keyword} is nested more than {MAX_TYPE_PARTS} levels deep.");
            return Err(limit_exceeded(message, record.span));
        }
        self.end_definition(&ty, key, Definition::Record(Arc::new(laid_out)), record.span)?;
        self.require_within_limits(&ty, record.span)?;
        Ok(ty)
    }

    pub(super) fn enum_type(&mut self, syntax: &syntax::Enum) -> Result<Type> {
        // `enum tag : type;` settles the size before there are any constants.
        let constants = syntax.constants.as_deref().or(syntax.underlying.as_ref().map(|_| &[][..]));
        let Some(constants) = constants.filter(|_| !self.has_newer(&syntax.tag)) else {
            let ty = self.mention("enum", &syntax.tag)?;
            let lacking = ty.tag().and_then(|tag| self.unsupported_tags.get(&tag.id));
            return lacking.cloned().map_or(Ok(ty), Err);
        };
        let (mut ty, key) = self.begin_definition("enum", &syntax.tag)?;
        let mut values: Vec<(Arc<str>, i64)> = Vec::new();
        let fixed = syntax.underlying.as_ref().map(|it| self.base_type(it)).transpose()?;
        // A value past every signed type is stored as a negative one.
        let (mut last, mut own, mut least, mut most) = (-1, Type::INT, 0, 0);
        for (name, value) in constants {
            (last, own) = match value {
                Some(value) => self.enum_value(value).inspect_err(|it| self.withhold(&ty, it))?,
                None => (last + 1, own),
            };
            let value = last as i64;
            (least, most) = (least.min(last), most.max(last));
            if least < 0 && most > i64::MAX.into() {
                let error = unsupported("an enum of more than 64 bits", name.span);
                self.withhold(&ty, &error);
                return Err(error);
            }
            if let Some(ty) = fixed.as_ref().filter(|it| it.is_integer() && !it.is_wide()) {
                own = ty.clone();
            } else if i32::try_from(last).is_ok() {
                own = Type::INT;
            } else if self.exact(self.wrap(value, &own), &own) != last {
                own = Type::integer(Rank::LongLong, last <= i64::MAX.into());
            }
            self.bind(name, Symbol::Constant(value, own.clone()))?;
            values.push((name.text.clone(), value));
        }
        let integer = self.underlying_type(syntax, fixed, &values, most > i64::MAX.into())?;
        if let Kind::Enum(_, underlying) = &mut ty.kind {
            *underlying = integer;
        }
        // If one constant is no `int`, all of them take the enum's type.
        let are_ints = i32::try_from(least).and(i32::try_from(most)).is_ok();
        for ((name, _), &(_, value)) in constants.iter().zip(&values).filter(|_| !are_ints) {
            let symbol = Symbol::Constant(value, Type::basic(Kind::Integer(integer)));
            let binding = Binding { symbol, span: name.span };
            if !self.at_file_scope() {
                self.blocks.names.declare(&name.text, binding);
            } else if !self.in_library && !self.is_superseded(Key::of_name(&name.text)) {
                self.linker.bind(&name.text, binding);
            }
        }
        if let Some(key) = &key {
            self.bind_tag(key, ty.clone(), self.at_file_scope());
        }
        if syntax.constants.is_some() {
            self.end_definition(&ty, key, Definition::Enum(values.into()), syntax.span)?;
        }
        Ok(ty)
    }

    /// Makes each use of a type that this machine cannot define the same fault.
    fn withhold(&mut self, ty: &Type, error: &Diagnostic) {
        let tag = ty.tag().filter(|_| error.kind == ErrorKind::Unsupported);
        self.unsupported_tags.extend(tag.map(|tag| (tag.id, error.clone())));
    }

    fn has_newer(&self, tag: &Option<Name>) -> bool {
        tag.as_ref().is_some_and(|tag| self.is_superseded(Key::of_tag(&tag.text)))
    }

    /// `struct name;` by itself, which hides any outer type with that tag.
    pub(super) fn declare_tag(&mut self, record: &syntax::Record) -> Result<()> {
        let keyword = if record.union { "union" } else { "struct" };
        if let Some(name) = &record.tag
            && !self.at_file_scope()
            && self.blocks.tags.find_innermost(&name.text).is_none()
        {
            let ty = self.new_tagged(keyword, Some(name));
            self.bind_tag(&name.text, ty, false);
        }
        self.mention(keyword, &record.tag).map(drop)
    }

    pub(super) fn visible_tag(&self, name: &Arc<str>) -> Option<&Type> {
        self.blocks.tags.find(name).or_else(|| {
            let used = || self.linker.used(Key::of_tag(name)).name;
            self.file_tag(&if self.in_library { name.clone() } else { used() })
        })
    }

    pub(super) fn undefined_tag(&self, ty: &Type, span: Span) -> Diagnostic {
        let key =
            ty.tag().and_then(|tag| tag.name.as_ref()).map(|it| self.linker.used(Key::of_tag(it)));
        if let Some(error) = key.and_then(|key| self.linker.breakage(&key, span)) {
            return error;
        }
        if let Some(error) = ty.tag().and_then(|tag| self.unsupported_tags.get(&tag.id)) {
            return error.clone();
        }
        let tagged = Type::basic(ty.kind.clone());
        let message =
            format!("`{tagged}` is not defined yet, so its size and members are unknown.");
        let error = type_error(message, span).help(
            "Define it above this line. A struct can hold a pointer to itself, but not itself.",
        );
        self.perhaps_foreign(&tagged.to_string(), error)
    }

    /// What a tag is kept under, if it is `lasting` or if it is a block's.
    fn tag_key(&self, name: &Name, lasting: bool) -> Arc<str> {
        match lasting && !self.in_library {
            true => self.linker.stored(Key::of_tag(&name.text)).name,
            false => name.text.clone(),
        }
    }

    fn file_tag(&self, name: &str) -> Option<&Type> {
        if self.in_library {
            self.linker.environment.library_tags.get(name)
        } else {
            self.linker.environment.tags.get(name)
        }
    }

    /// A tag with no body refers to the visible type, or else declares an incomplete one.
    fn mention(&mut self, keyword: &'static str, name: &Option<Name>) -> Result<Type> {
        let Some(name) = name else { return Ok(self.new_tagged(keyword, None)) };
        if let Some(ty) = self.visible_tag(&name.text).cloned() {
            self.require_portable_from(self.blocks.tags.depth_of(&name.text), &ty, name.span)?;
            self.require_keyword(&ty, keyword, name)?;
            return Ok(ty);
        }
        if let Some(ty) = self.library_tag(keyword, &name.text)? {
            return Ok(ty);
        }
        let upcoming = self.linker.upcoming_tags.get(&self.tag_key(name, true)).copied();
        let ty = self.new_tagged(
            upcoming.filter(|_| self.linker.is_recompiling()).unwrap_or(keyword),
            Some(name),
        );
        self.require_keyword(&ty, keyword, name)?;
        self.suspect_new_tag(keyword, name);
        // A prototype may mention a struct that a later line or cell defines.
        let lasting = self.at_file_scope() || !self.context.is_function();
        self.bind_tag(&self.tag_key(name, lasting), ty.clone(), lasting);
        Ok(ty)
    }

    fn require_keyword(&mut self, ty: &Type, keyword: &str, name: &Name) -> Result<()> {
        if ty.tag().is_some_and(|tag| tag.keyword == keyword) {
            return Ok(());
        }
        let key = self.tag_key(name, true);
        let is_earlier = !self.linker.tables.defined_tags.contains(&key);
        if self.at_file_scope() && is_earlier && !self.linker.is_recompiling() {
            self.linker.tables.changed_tags.insert_mut(key);
        }
        Err(type_error(
            format!("`{}` is the tag of `{ty}`, not of a {keyword}.", name.text),
            name.span,
        ))
    }

    /// The type that a body is about to define, and the key that it is known by.
    fn begin_definition(
        &mut self,
        keyword: &'static str,
        name: &Option<Name>,
    ) -> Result<(Type, Option<Arc<str>>)> {
        name.iter().for_each(|name| self.suspect_new_tag(keyword, name));
        let lasting = self.at_file_scope();
        let key = match name {
            Some(name) => self.tag_key(name, lasting),
            None if lasting && !self.in_library => {
                self.tag_owner.1 += 1;
                format!("{keyword} {} {}", self.tag_owner.1, self.tag_owner.0).into()
            }
            None => return Ok((self.new_tagged(keyword, None), None)),
        };
        if lasting && !self.in_library && name.is_some() {
            // What is declared along with it follows a later definition.
            self.linker.depend_on([Key::of_tag(&key)]);
        }
        let earlier =
            if lasting { self.file_tag(&key) } else { self.blocks.tags.find_innermost(&key) };
        let ty = match (earlier.cloned(), name) {
            (Some(ty), Some(name)) => self.require_keyword(&ty, keyword, name).map(|()| ty)?,
            (Some(ty), None) if !self.linker.tables.defined_tags.contains(&key) => ty,
            (Some(_), None) => return Ok((self.new_tagged(keyword, None), None)),
            (None, _) => self.new_tagged(keyword, name.as_ref()),
        };
        self.bind_tag(&key, ty.clone(), lasting);
        Ok((ty, Some(key)))
    }

    fn end_definition(
        &mut self,
        ty: &Type,
        key: Option<Arc<str>>,
        definition: Definition,
        span: Span,
    ) -> Result<()> {
        let Some(tag) = ty.tag() else { return Ok(()) };
        let key = key.filter(|_| self.at_file_scope() && !self.in_library);
        let first_in_cell = key.filter(|key| !self.linker.tables.defined_tags.contains(key));
        if let Some(key) = &first_in_cell {
            self.linker.tables.defined_tags.insert_mut(key.clone());
        }
        match (self.types().definition(tag), first_in_cell) {
            (Some(_), None) => return Err(name_error(format!("`{ty}` is defined twice."), span)),
            (Some(old), Some(key)) if !definition.is_unchanged_from(old) => {
                self.linker.tables.changed_tags.insert_mut(key);
            }
            _ => {}
        }
        self.linker.environment.types.define(tag, definition);
        self.top_level.completed_tags.push(tag.id);
        Ok(())
    }

    fn new_tagged(&mut self, keyword: &'static str, name: Option<&Name>) -> Type {
        let tag =
            self.linker.environment.types.new_tag(keyword, name.map(|name| name.text.clone()));
        Type::basic(if keyword == "enum" {
            Kind::Enum(tag, Integer::INT)
        } else {
            Kind::Record(tag)
        })
    }

    fn bind_tag(&mut self, key: &Arc<str>, ty: Type, lasting: bool) {
        match (lasting, self.in_library) {
            (false, _) => self.blocks.tags.declare(key, ty),
            (true, false) => self.linker.environment.tags.insert_mut(key.clone(), ty),
            (true, true) => self.linker.environment.library_tags.insert_mut(key.clone(), ty),
        }
    }
}
