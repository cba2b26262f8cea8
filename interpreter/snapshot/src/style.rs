//! How the user wants memory drawn.

use crate::caps;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub view: View,
    /// The newest frame is on top.
    pub is_flipped: bool,
    pub limits: Limits,
    /// In HTML, each value says where it lies, so that a page can ask about it.
    pub is_pickable: bool,
    /// Every block shows its label, whether or not the picture mentions one.
    pub keeps_labels: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    /// Every slot, with its address.
    #[default]
    Machine,
    /// Only names, values and arrows.
    Simple,
    /// Two tables: from names to locations, and from locations to values.
    Environment,
}

/// How many of each thing a picture shows before it folds the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub frames: usize,
    pub blocks: usize,
    pub elements: usize,
}

impl View {
    pub const ALL: [View; 3] = [View::Machine, View::Simple, View::Environment];

    pub fn name(self) -> &'static str {
        match self {
            View::Machine => "machine",
            View::Simple => "simple",
            View::Environment => "environment",
        }
    }
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { frames: caps::FRAMES, blocks: caps::BLOCKS, elements: caps::ELEMENTS }
    }
}

impl Limits {
    /// How many times the usual slots, arrows and bytes a picture may have, so that these limits
    /// can be reached.
    pub fn scale(self) -> usize {
        let usual = Limits::default();
        let pairs = [
            (self.frames, usual.frames),
            (self.blocks, usual.blocks),
            (self.elements, usual.elements),
        ];
        1 + pairs.iter().map(|&(limit, usual)| limit.div_ceil(usual).max(1) - 1).sum::<usize>()
    }
}
