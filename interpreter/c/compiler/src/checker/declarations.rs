//! Declarations of variables, prototypes and `typedef`s.

use std::collections::HashMap;
use std::sync::Arc;

use stackbook_ir::Mode;
use stackbook_source::{Diagnostic, ErrorKind, Span, syntax_error, type_error};

use super::Checker;
use super::attributes::attributes_of;
use super::constants::{Folding, initial_number};
use super::names::{Binding, Symbol};
use super::unsupported::unsupported;
use crate::Result;
use crate::environment::{Global, Key, Role};
use crate::syntax::{BaseType, Declaration, Declared, Specifiers, Storage};
use crate::tree::{GlobalIndex, Initializer, Statement, StatementKind};
use crate::types::Type;

impl Checker<'_, '_> {
    pub(super) fn declaration(
        &mut self,
        declaration: &Declaration,
        span: Span,
        out: &mut Vec<Statement>,
    ) -> Result<()> {
        let Declaration { specifiers, declared } = declaration;
        self.suspect_declaration(declaration, span);
        match (&specifiers.base, &declared[..]) {
            (BaseType::Record(record), []) if record.members.is_none() => {
                return self.declare_tag(record);
            }
            (BaseType::Inferred, [one])
                if !self.at_file_scope() && specifiers.storage.is_none() =>
            {
                out.push(Statement { kind: self.inferred_variable(specifiers, one)?, span });
                return Ok(());
            }
            _ => {}
        }
        self.name_tag_owner(declaration);
        let base = match (&specifiers.base, &declared[..]) {
            (BaseType::Inferred, [one]) => self.inferred_type(specifiers, one)?,
            _ => self.base_type(specifiers)?,
        };
        out.append(&mut self.context.lengths);
        let least_align = self.least_align(&specifiers.attributes)?;
        for one in declared {
            if self.is_superseded(Key::of_name(&one.name.text)) {
                continue;
            }
            let may_vary = specifiers.storage != Some(Storage::Static)
                && one.initializer.as_ref().is_none_or(|it| it.is_empty());
            let folding = if may_vary { Folding::Nothing } else { Folding::ConstVariables };
            let ty = self.folding(folding, |checker| {
                checker.derive(base.clone(), &one.declarator.derivations, one.declarator.span)
            });
            // What is only declared takes no room, so its size matters only if it is used.
            let ty = ty.map_err(|error| match (error.kind, specifiers.storage) {
                (ErrorKind::LimitExceeded, Some(Storage::Extern)) if self.is_file() => {
                    Diagnostic { kind: ErrorKind::Unsupported, ..error }
                }
                _ => error,
            })?;
            let ty = self.attributed(ty, &one.declarator.attributes)?;
            let mut ty = ty.aligned(least_align.max(self.least_align(&one.declarator.attributes)?));
            let is_aligned = [&specifiers.attributes, &one.declarator.attributes]
                .iter()
                .any(|it| !it.alignments.is_empty());
            ty.is_alignment_exact |=
                is_aligned && specifiers.storage == Some(Storage::Typedef) && ty.is_scalar();
            out.append(&mut self.context.lengths);
            let own_span = one
                .initializer
                .as_ref()
                .map_or(one.declarator.span, |value| one.declarator.span.to(value.span()));
            let span = if declared.len() == 1 { span } else { own_span };
            out.extend(
                self.declare(specifiers, one, ty, span)?.map(|kind| Statement { kind, span }),
            );
            self.obey_attributes(specifiers, one, out)?;
        }
        Ok(())
    }

    fn obey_attributes(
        &mut self,
        specifiers: &Specifiers,
        one: &Declared,
        out: &mut Vec<Statement>,
    ) -> Result<()> {
        let is_local = matches!(
            self.blocks.names.find(&one.name.text),
            Some(Binding { symbol: Symbol::Local(_), .. })
        );
        match attributes_of(specifiers, &one.declarator).find(|it| it.name == "cleanup") {
            Some(cleanup) if is_local => out.push(self.cleanup(cleanup, &one.name)?),
            _ => self.note_traits(&one.name, specifiers, &one.declarator)?,
        }
        Ok(())
    }

    /// A type with no tag is recognised in a later cell by the name that it was declared for.
    fn name_tag_owner(&mut self, declaration: &Declaration) {
        if !self.at_file_scope() || self.in_library {
            return;
        }
        let (tag, constant) = match &declaration.specifiers.base {
            BaseType::Record(record) => (record.tag.as_ref(), None),
            BaseType::Enum(it) => {
                (None, it.constants.iter().flatten().next().map(|(name, _)| name))
            }
            _ => (None, None),
        };
        let names = declaration.declared.iter().map(|one| &one.name).chain(constant);
        let mut keys = (tag.map(|tag| Key::of_tag(&tag.text)).into_iter())
            .chain(names.map(|name| Key::of_name(&name.text)));
        let owner = keys.find(|key| !self.linker.is_superseded(key.clone()));
        self.tag_owner = (owner.map_or(Arc::from(""), |key| self.linker.stored(key).name), 0);
    }

    fn declare(
        &mut self,
        specifiers: &Specifiers,
        one: &Declared,
        ty: Type,
        span: Span,
    ) -> Result<Option<StatementKind>> {
        let (name, storage) = (&one.name, specifiers.storage);
        let automatic = !self.at_file_scope()
            && matches!(storage, None | Some(Storage::Auto | Storage::Register | Storage::Typedef));
        let register = attributes_of(specifiers, &one.declarator).find(|it| it.name == "asm");
        if let Some(register) = register.filter(|_| storage == Some(Storage::Register))
            && (!automatic || register.word().is_some_and(|it| it.text.ends_with('p')))
        {
            return Err(unsupported(
                "a variable that stands for one of the processor's registers",
                span,
            ));
        }
        if automatic && storage == Some(Storage::Auto) && ty.is_function() {
            // The definition below takes this meaning away.
            return Err(unsupported(
                "calling a function inside a block above its definition",
                span,
            ));
        }
        let is_own_pointer =
            !self.at_file_scope() && storage == Some(Storage::Static) && ty.is_pointer();
        if ty.is_variably_modified() && !automatic && !is_own_pointer {
            return Err(type_error(
                format!("The length of `{}` must be a constant.", name.text),
                one.declarator.span,
            )
            .help(
                "It is in static data. Use `#define`, or `malloc`, or declare it inside a block.",
            ));
        }
        if matches!(specifiers.base, BaseType::Implicit) && !ty.is_function() {
            self.warn(type_error(
                format!("`{}` is declared with no type, so it is an `int`.", name.text),
                name.span,
            ));
        }
        let only_declares = ty.is_function()
            || storage == Some(Storage::Typedef)
            || (storage == Some(Storage::Extern) && !self.at_file_scope());
        if let Some(value) = one.initializer.as_ref().filter(|_| only_declares) {
            return Err(type_error(
                format!("`{}` cannot be given a value here.", name.text),
                value.span(),
            ));
        }
        match storage {
            Some(Storage::Typedef) => {
                self.bind(name, Symbol::Type(Type { alias: Some(name.text.clone()), ..ty }))?;
            }
            Some(Storage::Static) if ty.is_function() && !self.at_file_scope() => {
                return Err(syntax_error(
                    "A function declared in a block cannot be `static`.",
                    name.span,
                ));
            }
            Some(Storage::Auto | Storage::Register)
                if ty.is_function() || (self.at_file_scope() && self.is_file()) =>
            {
                return Err(syntax_error(
                    "Only a local variable can be `auto` or `register`.",
                    name.span,
                ));
            }
            _ if only_declares => _ = self.declare_linked(name, ty, storage)?,
            _ if self.at_file_scope() => return self.top_level_variable(one, ty, storage),
            Some(Storage::Static) => self.static_local(one, ty, span)?,
            _ => return self.local_variable(one, ty, specifiers).map(Some),
        }
        Ok(None)
    }

    fn top_level_variable(
        &mut self,
        one: &Declared,
        ty: Type,
        storage: Option<Storage>,
    ) -> Result<Option<StatementKind>> {
        let index = self.declare_linked(&one.name, ty, storage)?;
        if one.initializer.is_none()
            && (storage == Some(Storage::Extern) || self.linker.has_definition_here(&one.name))
        {
            return Ok(None);
        }
        self.linker.globals[index].defined = true;
        self.linker.globals[index].known = None;
        if one.initializer.is_some() {
            self.give_definition(&one.name)?;
        }
        let mut value = self.static_value(index, one, self.is_file())?;
        if self.linker.is_recompiling() {
            self.require_complete(&self.linker.globals[index].ty, one.name.span)?;
        }
        if matches!(self.setting.mode, Mode::Definitions)
            && !self.linker.is_recompiling()
            && self.first_variable_part(&value).is_some()
        {
            value = Initializer::default();
        }
        Ok(Some(StatementKind::Initialize(index, value)))
    }

    fn static_local(&mut self, one: &Declared, ty: Type, span: Span) -> Result<()> {
        let role = if self.in_library { Role::Hidden } else { Role::Within(self.context.function) };
        let index = self.linker.add_global(Global::new(
            Some(one.name.text.clone()),
            ty,
            one.name.span,
            role,
        ));
        self.bind(&one.name, Symbol::Global(index))?;
        let value = self.static_value(index, one, true)?;
        self.require_complete(&self.linker.globals[index].ty, one.name.span)?;
        // In a file it may be worked out from the constants above it.
        let is_in_order = self.is_file() && !self.in_library;
        let statements =
            if is_in_order { &mut self.top_level.statements } else { &mut self.preamble };
        statements.push(Statement { kind: StatementKind::Initialize(index, value), span });
        Ok(())
    }

    fn static_value(
        &mut self,
        index: GlobalIndex,
        one: &Declared,
        must_be_constant: bool,
    ) -> Result<Initializer> {
        let Some(syntax) = &one.initializer else {
            self.linker.globals[index].initial = Some(self.digest(&Initializer::default()));
            return Ok(Initializer::default());
        };
        let ty = self.linker.globals[index].ty.clone();
        let was_static = std::mem::replace(&mut self.context.in_static_value, true);
        let checked =
            self.folding(Folding::ConstVariables, |checker| checker.initializer(&ty, syntax));
        self.context.in_static_value = was_static;
        let (ty, value) = checked?;
        if must_be_constant && let Some(span) = self.first_variable_part(&value) {
            let message = format!("The initial value of `{}` must be a constant.", one.name.text);
            return Err(type_error(message, span).help(
                "It is stored before the program starts. Assign to it in a function instead.",
            ));
        }
        let number = initial_number(&ty, &value);
        let is_constant = self.first_variable_part(&value).is_none();
        if !is_constant {
            self.untouched = HashMap::new();
        }
        self.linker.globals[index].initial =
            (is_constant && !self.is_file()).then(|| self.digest(&value));
        self.linker.globals[index].first_value = number;
        self.untouched.extend(number.map(|number| (index, number)));
        self.linker.globals[index].known = number.filter(|_| ty.constant);
        self.linker.globals[index].extent = self.extent(&ty, &value, one.name.span)?;
        self.linker.globals[index].ty = ty;
        Ok(value)
    }

    fn local_variable(
        &mut self,
        one: &Declared,
        ty: Type,
        specifiers: &Specifiers,
    ) -> Result<StatementKind> {
        let name = &one.name;
        let local = self.add_local(Some(name), ty.clone(), name.span);
        self.context.body.locals[local].is_register = specifiers.storage == Some(Storage::Register);

        self.bind(name, Symbol::Local(local))?;
        if ty.is_variable_array() && one.initializer.as_ref().is_none_or(|it| it.is_empty()) {
            let size = self.size_of(&ty, name.span)?;
            return Ok(StatementKind::DeclareArray(local, size, one.initializer.is_some()));
        }
        let Some(syntax) = &one.initializer else {
            self.require_complete(&ty, name.span)?;
            return Ok(StatementKind::Declare(local, None));
        };
        let (ty, value) = self.initializer(&ty, syntax)?;
        self.context.body.locals[local].known = initial_number(&ty, &value).filter(|_| ty.constant);
        self.context.body.locals[local].ty = ty;
        Ok(StatementKind::Declare(local, Some(value)))
    }
}
