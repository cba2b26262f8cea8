//! What holds across all the steps of a run, so that each thing is drawn the same way at each.

use std::collections::{BTreeMap, BTreeSet};

use stackbook_snapshot::{Address, Aim, Owner, Slot, Snapshot, View};

use super::blocks;
use super::forms::Forms;
use super::rows::Place;
use crate::Locations;

/// With more pointers than this, there is no room for their numbers in blocks, or for their colour.
const CROWD: usize = 48;

#[derive(Debug, Default)]
pub struct Across {
    /// Where pointers lead: owner, address, size, and whether it is past the end.
    aims: BTreeSet<(Owner, Address, u64, bool)>,
    /// The slots that hold a pointer at some step, each with the places in its own table that it
    /// ever leads to.
    holders: BTreeMap<(Owner, Option<Address>), BTreeSet<Address>>,
    pub forms: Forms,
    /// Nothing refers to a block by its label, so none shows one.
    pub hides_labels: bool,
    /// Some block is new, garbage or the like, and says so.
    pub has_statuses: bool,
    pub is_crowded: bool,
    pub is_pickable: bool,
    pub locations: Locations,
    /// Plain text has no arrows, so it spells out what they would show.
    pub is_text: bool,
}

impl Across {
    pub fn steps(snapshots: &[&Snapshot]) -> Across {
        let mut across = Across::default();
        for snapshot in snapshots {
            let pointers: Vec<_> = snapshot.leaves().filter_map(Slot::pointer).collect();
            across.is_crowded |= pointers.len() > CROWD * snapshot.style.limits.scale();
            across.has_statuses |=
                snapshot.heap.iter().any(|it| !blocks::status(it).0.text.is_empty());
            across.is_pickable |= snapshot.style.is_pickable;
            let into_slots = pointers
                .iter()
                .filter(|to| !(to.aim == Aim::Whole && matches!(to.owner, Owner::Block(_))));
            across.aims.extend(
                into_slots.map(|to| (to.owner, to.address, to.size, to.aim == Aim::PastEnd)),
            );
            for (owner, slots) in snapshot.tables() {
                for slot in slots.iter().flat_map(Slot::leaves) {
                    let Some(to) = slot.pointer() else { continue };
                    let aims = across.holders.entry((owner, slot.address)).or_default();
                    aims.extend((to.owner == owner).then_some(to.address));
                }
            }
            match snapshot.style.view {
                View::Environment => across.locations.add(snapshot),
                View::Simple | View::Machine => across.forms.add(snapshot),
            }
        }
        if let [only] = snapshots {
            across.forms.find_turned(only);
        }
        across
    }

    /// Whether a pointer leads to this slot or into it, rather than to something around it.
    pub fn leads_into(&self, owner: Owner, slot: &Slot) -> bool {
        let Some(start) = slot.address else { return false };
        let within = (owner, start, 0, false)..(owner, start + slot.size, 0, false);
        self.aims.range(within).any(|&(.., size, past_end)| !past_end && size <= slot.size)
    }

    pub fn ever_points(&self, owner: Owner, slot: &Slot) -> bool {
        self.holders.contains_key(&(owner, slot.address))
    }

    pub fn ever_points_into(&self, owner: Owner, slot: &Slot, place: Place) -> bool {
        let aims = self.holders.get(&(owner, slot.address));
        aims.is_some_and(|aims| aims.iter().any(|&address| place.holds(address)))
    }

    pub fn leads_past(&self, owner: Owner, end: Address) -> bool {
        self.aims.range((owner, end, 0, false)..=(owner, end, u64::MAX, true)).any(|aim| aim.3)
    }
}
