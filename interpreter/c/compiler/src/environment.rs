//! What one cell leaves for the next. Its tables are persistent, so a clone is cheap.

use std::sync::Arc;

use stackbook_floats::Real;
use stackbook_ir::{FunctionId, Native, StaticId, TypeId};
use stackbook_source::{Diagnostic, Span};

use crate::Map;
use crate::linker::{Alias, Keys};
use crate::tree::GlobalIndex;
use crate::types::{Type, Types};

#[derive(Clone, Default)]
pub struct Environment {
    pub names: Map<Arc<str>, Lasting>,
    /// Struct, union and enum tags. A type with no tag is kept under a key made from its use.
    pub tags: Map<Arc<str>, Type>,
    /// The names that cells mean a loaded file's private things by.
    pub aliases: Map<Key, Alias>,
    /// The names whose definitions no longer compile, each with the reason.
    pub broken: Map<Key, Arc<Diagnostic>>,
    /// The `static` locals of each function.
    pub locals: Map<Arc<str>, Arc<[Global]>>,
    /// The parts of the library that programs have used so far.
    pub library: Map<Arc<str>, Lasting>,
    pub library_tags: Map<Arc<str>, Type>,
    /// For each function name, the static that callers go through. It outlasts every definition.
    pub links: Map<Arc<str>, StaticId>,
    /// For each link, the function whose address stands for its name.
    pub addresses: Map<u32, FunctionId>,
    /// Functions that let a pointer call a native.
    pub wrappers: Map<&'static str, FunctionId>,
    pub types: Types,
    /// The machine's description of each type, and the way back.
    pub described: Map<Type, TypeId>,
    pub described_from: Map<u32, Type>,
    /// By tag, the descriptions of structs that have not been defined yet.
    pub opaque: Map<u32, rpds::ListSync<(Type, TypeId)>>,
}

/// A top-level name, in one of C's namespaces.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub space: Space,
    pub name: Arc<str>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Space {
    /// Code that uses a macro depends on this space too, since one may take the other's place.
    Name,
    Tag,
    Macro,
}

#[derive(Clone)]
pub enum Lasting {
    Global(Global),
    Constant(i64, Type),
    Type(Type),
}

/// A function, or a variable in static data.
#[derive(Clone)]
pub struct Global {
    pub name: Option<Arc<str>>,
    /// What a top-level one is stored as. See [`crate::linker::Scope`].
    pub key: Option<Arc<str>>,
    pub is_static: bool,
    /// Each file that includes it has its own definition.
    pub is_inline: bool,
    pub ty: Type,
    pub span: Span,
    pub role: Role,
    /// False while only a prototype or an `extern` declaration has been seen.
    pub defined: bool,
    /// The value of a `const` number that was initialised with a constant.
    pub known: Option<Number>,
    /// The same, whether it is `const` or not.
    pub first_value: Option<Number>,
    /// In a notebook, a digest of its initial value, if that is constant.
    pub initial: Option<u64>,
    /// The definition in another file that this is a declaration of.
    pub same_as: Option<GlobalIndex>,
    /// Its size, if its initial value makes it larger than its type.
    pub extent: Option<u64>,
    pub traits: Traits,
    /// Given when the unit that declares it is turned into instructions.
    pub storage: Option<Storage>,
}

/// What the declarations of a global have said of it, mostly by attributes.
#[derive(Clone, Default)]
pub struct Traits {
    /// Whether gcc would check the arguments of a call.
    pub has_prototype: bool,
    /// The global that it is another name for, unless it has a definition of its own.
    pub alias: Option<Arc<crate::syntax::Name>>,
    /// The priority with which it runs before `main`, and after it.
    pub constructor: Option<u16>,
    pub destructor: Option<u16>,
    /// It gives way to another file's definition, and with none at all its address is `NULL`.
    pub is_weak: bool,
    pub is_deprecated: bool,
    pub must_be_used: bool,
    pub never_returns: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    TopLevel,
    /// A `static` local of this function of the unit, or of its top level.
    Within(Option<usize>),
    Library,
    /// Has no name in the program: a compound literal, or the arguments of `main`.
    Hidden,
}

#[derive(Clone, Copy)]
pub enum Number {
    Integer(i64),
    Float(Real),
}

#[derive(Clone, Copy)]
pub enum Storage {
    Static(StaticId),
    Code(FunctionId),
    /// A function that a later cell may replace.
    Link(StaticId),
    Native(Native),
}

impl Global {
    pub fn new(name: Option<Arc<str>>, ty: Type, span: Span, role: Role) -> Global {
        Global {
            name,
            key: None,
            is_static: false,
            is_inline: false,
            ty,
            span,
            role,
            defined: true,
            known: None,
            first_value: None,
            initial: None,
            same_as: None,
            extent: None,
            traits: Traits::default(),
            storage: None,
        }
    }

    /// The name that all the declarations of it have in common, in whichever file.
    pub fn link_name(&self) -> Option<&Arc<str>> {
        if self.is_static { self.key.as_ref() } else { self.name.as_ref() }
    }

    /// The file of a program that declares it.
    pub fn unit(&self) -> Option<&str> {
        Some(self.key.as_ref()?.split_once(" in ")?.1)
    }

    pub fn fits_storage_of(&self, old: &Global) -> bool {
        self.ty.is_unchanged_from(&old.ty) && self.extent == old.extent
    }
}

impl Key {
    pub fn of_name(name: &Arc<str>) -> Key {
        Key { space: Space::Name, name: name.clone() }
    }

    pub fn of_tag(name: &Arc<str>) -> Key {
        Key { space: Space::Tag, name: name.clone() }
    }

    pub fn of_macro(name: &Arc<str>) -> Key {
        Key { space: Space::Macro, name: name.clone() }
    }

    pub fn written(&self) -> &str {
        written(&self.name)
    }
}

/// A stored name without the file that it is private to.
pub fn written(name: &str) -> &str {
    name.split(' ').next().unwrap_or_default()
}

impl Environment {
    pub fn has(&self, key: &Key) -> bool {
        match key.space {
            Space::Name => self.names.contains_key(&key.name),
            Space::Tag => self.tags.contains_key(&key.name),
            Space::Macro => false,
        }
    }

    pub fn global(&self, name: &str) -> Option<&Global> {
        if let Lasting::Global(global) = self.names.get(name)? { Some(global) } else { None }
    }

    pub fn is_function(&self, key: &Key) -> bool {
        key.space == Space::Name && self.global(&key.name).is_some_and(|it| it.ty.is_function())
    }

    /// A name as a sentence gives it: `total`, `struct node`.
    pub fn spelling(&self, key: &Key) -> String {
        let ty = self.tags.get(&key.name).filter(|_| key.space == Space::Tag);
        ty.map_or(key.written().into(), Type::to_string)
    }

    /// With no meaning for what is `gone`, nor for the `outdated` tags, which so become new types.
    pub fn without(&self, outdated: &Keys, gone: &Keys) -> Environment {
        let mut environment = self.clone();
        for key in outdated.iter().filter(|key| key.space == Space::Tag).chain(gone) {
            match key.space {
                Space::Tag => environment.tags.remove_mut(&key.name),
                _ => environment.names.remove_mut(&key.name),
            };
        }
        gone.iter().for_each(|key| _ = environment.broken.remove_mut(key));
        environment
    }
}
