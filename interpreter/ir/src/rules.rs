//! The rules that a program can be run under, their names, and which of them cannot hold together.

use std::fmt;
use std::str::FromStr;

use stackbook_source::{Language, quoted};

use crate::{Layout, Op, Program};

/// The name of the slot that counts the tail calls which have taken over a frame.
pub const REUSES: &str = "times reused";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    pub calls: CallRules,
    pub collector: Collector,
}

/// The rules that Mini's code is compiled for. A caller and its callee must agree on them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CallRules {
    pub scope: Scoping,
    pub passing: PassBy,
    pub closures: Closures,
    pub reuses_frames: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Scoping {
    #[default]
    Static,
    Dynamic,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PassBy {
    #[default]
    Value,
    Reference,
    ValueResult,
    Name,
    Need,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Closures {
    #[default]
    Heap,
    StaticLink,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Collector {
    #[default]
    MarkSweep,
    Copying,
    Counting,
}

/// A rule as users name it.
pub struct Rule {
    pub name: &'static str,
    /// The default comes first.
    values: &'static [Alternative],
}

struct Alternative {
    name: &'static str,
    meaning: &'static str,
    set: fn(&mut Rules),
}

/// One value of one rule, such as `passing=name`.
#[derive(Clone, Copy)]
pub struct Choice {
    rule: &'static Rule,
    value: &'static Alternative,
}

impl Rule {
    pub const ALL: &'static [Rule] = &[
        Rule {
            name: "scope",
            values: &[
                Alternative {
                    name: "static",
                    meaning: "A name means the binding around the place where it is written",
                    set: |rules| rules.calls.scope = Scoping::Static,
                },
                Alternative {
                    name: "dynamic",
                    meaning: "A name means its newest binding among the calls under way",
                    set: |rules| rules.calls.scope = Scoping::Dynamic,
                },
            ],
        },
        Rule {
            name: "passing",
            values: &[
                Alternative {
                    name: "value",
                    meaning: "A parameter is a copy of its argument",
                    set: |rules| rules.calls.passing = PassBy::Value,
                },
                Alternative {
                    name: "reference",
                    meaning: "A parameter is the place that its argument names",
                    set: |rules| rules.calls.passing = PassBy::Reference,
                },
                Alternative {
                    name: "value-result",
                    meaning: "A parameter is a copy, which is copied back at the return",
                    set: |rules| rules.calls.passing = PassBy::ValueResult,
                },
                Alternative {
                    name: "name",
                    meaning: "An argument is evaluated each time that its parameter is used",
                    set: |rules| rules.calls.passing = PassBy::Name,
                },
                Alternative {
                    name: "need",
                    meaning: "An argument is evaluated at its first use, and then remembered",
                    set: |rules| rules.calls.passing = PassBy::Need,
                },
            ],
        },
        Rule {
            name: "closures",
            values: &[
                Alternative {
                    name: "heap",
                    meaning: "Captured variables live on the heap, and outlast their frames",
                    set: |rules| rules.calls.closures = Closures::Heap,
                },
                Alternative {
                    name: "static-link",
                    meaning: "Captured variables stay in their frames, which static links lead to",
                    set: |rules| rules.calls.closures = Closures::StaticLink,
                },
            ],
        },
        Rule {
            name: "tailcalls",
            values: &[
                Alternative {
                    name: "off",
                    meaning: "Every call gets a new frame",
                    set: |rules| rules.calls.reuses_frames = false,
                },
                Alternative {
                    name: "on",
                    meaning: "A call whose result is returned at once reuses its caller's frame",
                    set: |rules| rules.calls.reuses_frames = true,
                },
            ],
        },
        Rule {
            name: "collector",
            values: &[
                Alternative {
                    name: "mark-sweep",
                    meaning: "What can be reached is marked, and the rest is freed where it lies",
                    set: |rules| rules.collector = Collector::MarkSweep,
                },
                Alternative {
                    name: "copying",
                    meaning: "What can be reached moves to another space, and the rest is left behind",
                    set: |rules| rules.collector = Collector::Copying,
                },
                Alternative {
                    name: "counting",
                    meaning: "A block is freed when its last pointer goes, so a cycle never is",
                    set: |rules| rules.collector = Collector::Counting,
                },
            ],
        },
    ];

    pub fn choices(&'static self) -> impl Iterator<Item = Choice> {
        self.values.iter().map(move |value| Choice { rule: self, value })
    }
}

impl Choice {
    pub fn all() -> impl Iterator<Item = Choice> {
        Rule::ALL.iter().flat_map(Rule::choices)
    }

    /// Several, between commas or spaces. The error is a sentence for the user.
    pub fn list(text: &str) -> Result<Vec<Choice>, String> {
        text.split([',', ' ']).filter(|word| !word.is_empty()).map(str::parse).collect()
    }

    pub fn rule(self) -> &'static str {
        self.rule.name
    }

    pub fn value(self) -> &'static str {
        self.value.name
    }

    pub fn meaning(self) -> &'static str {
        self.value.meaning
    }
}

impl Rules {
    #[must_use]
    pub fn with(mut self, choices: impl IntoIterator<Item = Choice>) -> Rules {
        choices.into_iter().for_each(|choice| (choice.value.set)(&mut self));
        self
    }

    pub fn has(self, choice: Choice) -> bool {
        self.with([choice]) == self
    }

    /// What these rules have that the others do not.
    pub fn beyond(self, others: Rules) -> Vec<Choice> {
        Choice::all().filter(|&choice| self.has(choice) && !others.has(choice)).collect()
    }

    /// The error says why these rules have no meaning together, or in this layout.
    pub fn check(self, layout: &Layout) -> Result<(), String> {
        let CallRules { scope, passing, closures, reuses_frames } = self.calls;
        let dynamic = (scope == Scoping::Dynamic, "scope=dynamic");
        let linked = (closures == Closures::StaticLink, "closures=static-link");
        let copied_back = (passing == PassBy::ValueResult, "passing=value-result");
        let reused = (reuses_frames, "tailcalls=on");
        let fixed = (!layout.has_stack(), "layout=fixed");
        let conflicts = [
            (dynamic, linked, "dynamic scope looks in the callers' frames, so nothing is captured"),
            (dynamic, reused, "a callee may need the variables in the frame that it would replace"),
            (copied_back, reused, "the copy back follows every call, so none is a tail call"),
            (dynamic, fixed, "with no stack, there is no chain of callers to search"),
            (linked, fixed, "with one frame for each function, a link has nothing to choose"),
            (reused, fixed, "with one frame for each function, there is none to save"),
        ];
        match conflicts.iter().find(|(one, other, _)| one.0 && other.0) {
            Some(((_, one), (_, other), why)) => {
                Err(format!("`{one}` and `{other}` have no meaning together: {why}."))
            }
            None => Ok(()),
        }
    }
}

impl CallRules {
    /// The name of the slot that leads to the frame which made a procedure or a thunk.
    pub fn link_name(self) -> &'static str {
        if self.scope == Scoping::Dynamic { "thunk link" } else { "static link" }
    }

    /// Whether frames reach one another by links, and not through the heap.
    pub fn has_links(self) -> bool {
        self.scope == Scoping::Dynamic || self.closures == Closures::StaticLink
    }
}

impl Program {
    /// Whether an instruction only serves the rules, so that it computes nothing that the source
    /// spells out. Its span is empty, or it calls a native whose name has a space.
    pub fn is_unseen(&self, pc: u32) -> bool {
        let (function, span) = (self.function_at(pc), self.origin(pc).span);
        match *self.op(pc) {
            _ if function.language != Language::Mini => false,
            Op::Native { native, .. } => self.native(native).name.contains(' '),
            _ => span.start == span.end,
        }
    }
}

impl PassBy {
    /// Whether an argument waits to be evaluated until its parameter is used.
    pub fn is_lazy(self) -> bool {
        matches!(self, PassBy::Name | PassBy::Need)
    }
}

/// The error is a sentence for the user.
impl FromStr for Choice {
    type Err = String;

    fn from_str(text: &str) -> Result<Choice, String> {
        let (name, value) = text.split_once('=').unwrap_or((text, ""));
        let listed =
            |names: Vec<&str>| names.into_iter().map(quoted).collect::<Vec<_>>().join(", ");
        let rule = Rule::ALL.iter().find(|rule| rule.name == name).ok_or_else(|| {
            let rules = listed(Rule::ALL.iter().map(|rule| rule.name).collect());
            format!("There is no rule {}. The rules are {rules}.", quoted(name))
        })?;
        rule.choices().find(|choice| choice.value() == value).ok_or_else(|| {
            let values = listed(rule.choices().map(Choice::value).collect());
            format!("`{name}=` takes one of {values}.")
        })
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}={}", self.rule(), self.value())
    }
}

impl fmt::Debug for Choice {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl PartialEq for Choice {
    fn eq(&self, other: &Choice) -> bool {
        (self.rule(), self.value()) == (other.rule(), other.value())
    }
}
