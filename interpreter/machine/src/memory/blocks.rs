//! The table of everything that a pointer can belong to.
//!
//! An entry outlives its memory: it stays, dead, for as long as any pointer names it. So an
//! address can be reused at once without hiding a use after free, and a report can still say where
//! the block was allocated and freed. The collector recycles entries that nothing names.

use std::collections::BTreeMap;

use stackbook_ir::{BlockId, TypeId, Value};

use super::{Journaled, Loss};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BlockKind {
    #[default]
    Unused,
    /// `number` is the [`stackbook_ir::StaticId`].
    Static,
    /// A read-only static.
    Literal,
    /// `number` is the [`stackbook_ir::LocalId`] in the function that holds `born`.
    Local,
    /// The bounds of an array member. `number` is the [`BlockId`] of the whole object.
    View,
    /// For this and the kinds below, `number` is the label: 1 for H1. `ty` is the element type.
    Malloc,
    /// C's `FILE`, which `fclose` ends.
    Stream,
    /// What the library keeps until the program ends, such as the result of `get_string`.
    Kept,
    /// What `sbrk` or `mmap` gave. It holds objects of any types, so it takes none.
    Pages,
    Cell,
    Record,
    Array,
    /// Holds the pointers that the function at `born` captured.
    Closure,
    /// The bytes of strings. It has no label and is not drawn.
    Text,
}

impl BlockKind {
    pub fn is_on_heap(self) -> bool {
        self.is_given_back_by_hand() || self.is_collected()
    }

    pub(crate) fn is_given_back_by_hand(self) -> bool {
        self == BlockKind::Malloc || self.is_for_library()
    }

    /// `free` does not take it, and losing it is no leak of memory.
    pub(crate) fn is_for_library(self) -> bool {
        matches!(self, BlockKind::Stream | BlockKind::Kept | BlockKind::Pages)
    }

    pub fn is_collected(self) -> bool {
        use BlockKind::*;
        matches!(self, Cell | Record | Array | Closure | Text)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Block {
    pub start: u32,
    pub size: u32,
    /// The bytes that may be accessed with no further thought: 0 for a dead block or a view. For
    /// text, the bytes that strings use so far. Compiled code reads it and the type as one word.
    pub(crate) open: u32,
    pub ty: TypeId,
    pub number: u32,
    /// The instructions that created it and, if it is dead, ended it.
    pub born: u32,
    pub died: u32,
    pub kind: BlockKind,
    pub live: bool,
    /// No pointer may write to it: a literal or a constant.
    pub(crate) read_only: bool,
    /// How it went out of reach, once that has been noticed. While it lives, `died` says in which
    /// cell.
    pub loss: Option<Loss>,
}

impl Block {
    /// How far aligning an address could take it from its block.
    pub(crate) const NEAR: u32 = 1 << 16;

    #[inline]
    pub(crate) fn new(
        kind: BlockKind,
        start: u32,
        size: u32,
        ty: TypeId,
        number: u32,
        born: u32,
    ) -> Block {
        let open = if kind == BlockKind::View { 0 } else { size };
        Block {
            start,
            open,
            size,
            ty,
            number,
            born,
            died: 0,
            kind,
            live: true,
            read_only: false,
            loss: None,
        }
    }

    /// Whether an address, whatever tag its upper half holds, is inside the block.
    pub(crate) fn holds(&self, address: Value) -> bool {
        (address.bits as u32).wrapping_sub(self.start) < self.size
    }

    pub(crate) fn is_near(&self, address: Value) -> bool {
        let inwards = (address.bits as u32).wrapping_sub(self.start);
        inwards.wrapping_add(Block::NEAR) < self.size + 2 * Block::NEAR
    }

    pub fn end(&self) -> u32 {
        self.start.wrapping_add(self.size)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Blocks {
    pub table: Journaled<Block>,
    pub recycled: Journaled<BlockId>,
    /// Live blocks by address. Built when a pointer first has to be rebuilt from an integer.
    pub by_address: Option<BTreeMap<u32, BlockId>>,
}

impl Blocks {
    #[inline]
    pub fn get(&self, id: BlockId) -> Option<&Block> {
        self.table.get(id.0 as usize).filter(|block| block.kind != BlockKind::Unused)
    }

    #[inline]
    pub fn at(&mut self, id: BlockId) -> &mut Block {
        self.table.at(id.0 as usize)
    }

    #[inline]
    pub fn owner(&self, id: BlockId) -> Option<(BlockId, &Block)> {
        let block = self.get(id)?;
        if block.kind != BlockKind::View {
            return Some((id, block));
        }
        Some((BlockId(block.number), self.get(BlockId(block.number))?))
    }

    pub fn iter(&self) -> impl Iterator<Item = (BlockId, &Block)> {
        (0..)
            .map(BlockId)
            .zip(self.table.iter())
            .filter(|(_, block)| block.kind != BlockKind::Unused)
    }

    /// How many bytes may be accessed from a pointer onwards.
    #[inline]
    pub fn room(&self, pointer: Value, access: Access) -> u32 {
        let Some(block) = self.table.get(pointer.table_index()) else { return 0 };
        let (open, read_only) = match block.kind {
            BlockKind::View => match self.table.get(block.number as usize) {
                Some(owner) if owner.live => (block.size, owner.read_only),
                _ => return 0,
            },
            _ => (block.open, block.read_only),
        };
        if access == Access::Write && read_only {
            return 0;
        }
        u64::from(open).saturating_sub(pointer.bits.wrapping_sub(block.start.into())) as u32
    }

    #[inline(always)]
    pub fn add(&mut self, block: Block) -> BlockId {
        let id = self.recycled.pop().unwrap_or_else(|| self.extend());
        *self.at(id) = block;
        if self.by_address.is_some() {
            self.index(id, true);
        }
        id
    }

    /// Sees to it that some entries are recycled, and gives how many, up to `most`.
    #[inline]
    pub fn ready_entries(&mut self, most: usize) -> usize {
        if self.recycled.is_empty() {
            let old = self.table.len();
            let new = (old as u32..).map(BlockId).filter(|id| id.is_usable()).take(most);
            new.for_each(|id| self.recycled.push(id));
            self.table.resize(self.recycled.last().map_or(old, |id| id.0 as usize + 1));
            self.recycled.range(0..most).reverse();
        }
        self.recycled.len().min(most)
    }

    #[inline(always)]
    pub fn kill(&mut self, id: BlockId, pc: u32) {
        if self.by_address.is_some() {
            self.index(id, false);
        }
        let block = self.at(id);
        (block.open, block.live, block.died) = (0, false, pc);
    }

    /// For an entry that is no live block.
    pub fn recycle(&mut self, id: BlockId) {
        *self.at(id) = Block::default();
        self.recycled.push(id);
    }

    /// Drops the unused entries at the end of the table, if they are most of a large one.
    pub fn trim(&mut self) {
        const SMALLEST_TRIMMED: usize = 1 << 16;
        if self.recycled.len() < SMALLEST_TRIMMED.max(self.table.len() / 8 * 7) {
            return;
        }
        let last = self.table.iter().rposition(|block| *block != Block::default());
        let len = last.map_or(0, |last| last + 1).max(SMALLEST_TRIMMED);
        if len <= self.table.len() / 2 {
            let kept: Vec<_> =
                self.recycled.iter().filter(|id| (id.0 as usize) < len).copied().collect();
            self.recycled.resize(0);
            kept.into_iter().for_each(|id| self.recycled.push(id));
            self.table.resize(len);
        }
    }

    pub fn resize(&mut self, id: BlockId, size: u32) {
        self.index(id, false);
        let block = self.at(id);
        (block.size, block.open) = (size, size);
        self.index(id, true);
    }

    #[inline(never)]
    fn extend(&mut self) -> BlockId {
        loop {
            let id = BlockId(self.table.len() as u32);
            self.table.push(Block::default());
            if id.is_usable() {
                return id;
            }
        }
    }

    #[cold]
    fn index(&mut self, id: BlockId, is_live: bool) {
        let block = self.table[id.0 as usize];
        match &mut self.by_address {
            Some(index) if block.open > 0 && is_live => index.insert(block.start, id),
            Some(index) if block.open > 0 => index.remove(&block.start),
            _ => None,
        };
    }

    /// The live block that holds an address, or ends just before it.
    pub fn find(&mut self, address: u64) -> Option<BlockId> {
        let address = u32::try_from(address).ok().filter(|&it| it >= stackbook_ir::STATIC_START)?;
        if self.by_address.is_none() {
            let live = self.iter().filter(|(_, block)| block.open > 0);
            self.by_address = Some(live.map(|(id, block)| (block.start, id)).collect());
        }
        let (_, &id) = self.by_address.as_ref()?.range(..=address).next_back()?;
        (address <= self.get(id)?.end()).then_some(id)
    }
}
