//! The top-level names, which last from cell to cell.

use std::collections::HashSet;
use std::ops::Bound;
use std::sync::Arc;

use rpds::RedBlackTreeMapSync;
use stackbook_ir::{Initial, Program, Static, StaticId, StaticRole, TypeId};
use stackbook_source::Language;

use crate::foreign_names::advice_for;
use crate::syntax::{Keyword, Procedure, Word};

/// Clones share all that they have in common, since every cell keeps one for undo.
#[derive(Clone, Default)]
pub struct Globals {
    names: RedBlackTreeMapSync<Arc<str>, Global>,
    /// While an earlier cell is compiled again, how each name was defined at that time.
    then: Option<RedBlackTreeMapSync<Arc<str>, Global>>,
}

#[derive(Clone, PartialEq)]
pub struct Global {
    /// The name's one location, which every definition of it stores into.
    pub location: StaticId,
    /// How it was last defined. `None` if a procedure mentions it and nothing defines it yet.
    pub keyword: Option<Keyword>,
    /// `f(x, y)`, if it was last defined as a procedure.
    pub heading: Option<Arc<str>>,
    /// Some code assigns to it or takes its address.
    pub may_change: bool,
}

impl Globals {
    /// The same locations, with only the definitions that an earlier time had.
    pub fn meaning_as_in(&self, earlier: &Globals) -> Globals {
        Globals { names: self.names.clone(), then: Some(earlier.names.clone()) }
    }

    pub fn meaning_as_now(self) -> Globals {
        Globals { then: None, ..self }
    }

    /// The constants that some code may write to.
    pub fn constants_at_risk(&self) -> HashSet<StaticId> {
        let is_at_risk = |it: &&Global| it.keyword == Some(Keyword::Const) && it.may_change;
        self.names.values().filter(is_at_risk).map(|it| it.location).collect()
    }

    pub fn get(&self, name: &str) -> Option<&Global> {
        self.names.get(name)
    }

    pub fn keyword(&self, name: &str) -> Option<Keyword> {
        self.then.as_ref().unwrap_or(&self.names).get(name)?.keyword
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.keyword(name).is_some()
    }

    /// Unlike [`Self::is_defined`], even while an earlier cell is compiled again.
    pub fn is_defined_now(&self, name: &str) -> bool {
        self.get(name).is_some_and(|global| global.keyword.is_some())
    }

    /// The defined names that start with `prefix`, in order.
    pub fn defined_from<'a>(
        &'a self,
        prefix: &'a str,
    ) -> impl Iterator<Item = (&'a str, &'a Global)> {
        self.names
            .range::<str, _>((Bound::Included(prefix), Bound::Unbounded))
            .take_while(move |(name, _)| name.starts_with(prefix))
            .filter(|(_, global)| global.keyword.is_some())
            .map(|(name, global)| (&**name, global))
    }

    /// The location of a name, which is set aside when the name is first mentioned.
    pub fn locate(&mut self, word: &Word, program: &mut Program) -> StaticId {
        if let Some(global) = self.get(&word.text) {
            return global.location;
        }
        let (name, role) = (Some(program.intern(&word.text)), StaticRole::Global(Language::Mini));
        let size = program.ty(TypeId::DYNAMIC).size;
        let variable =
            Static::new(name, TypeId::DYNAMIC, size, word.span, role, Initial::Undefined);
        let location = program
            .add_static(Static { advice: advice_for(&word.text).map(Arc::from), ..variable });
        let global = Global { location, keyword: None, heading: None, may_change: false };
        self.names.insert_mut(word.text.as_str().into(), global);
        location
    }

    /// Records the definition of a name that has a location.
    pub fn define(&mut self, name: &str, keyword: Keyword, procedure: Option<&Procedure>) {
        if let (Some(then), Some(global)) = (&mut self.then, self.names.get(name)) {
            return then
                .insert_mut(name.into(), Global { keyword: Some(keyword), ..global.clone() });
        }
        let heading = procedure.map(|procedure| {
            let parameters: Vec<_> = procedure.parameters.iter().map(|it| &*it.word.text).collect();
            format!("{name}({})", parameters.join(", ")).into()
        });
        self.update(name, |global| Global { keyword: Some(keyword), heading, ..global });
    }

    pub fn note_change(&mut self, name: &str) {
        self.update(name, |global| Global { may_change: true, ..global });
    }

    fn update(&mut self, name: &str, change: impl FnOnce(Global) -> Global) {
        let Some(old) = self.get(name) else { return };
        let new = change(old.clone());
        if new != *old {
            self.names.insert_mut(name.into(), new);
        }
    }
}
