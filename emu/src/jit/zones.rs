//! Chooses which guest registers live in host registers, loop by loop.
//!
//! Between regions a fixed map holds, the *pins*. Each loop starts from the map of what surrounds it, and exchanges a
//! register for a busier one wherever the accesses saved outweigh the loads and stores at its entries, exits and calls.
//! The blocks that share a map are a *zone*. Frequencies are estimated from the shape of the control flow.

use super::assembler::Host;
use super::liveness::Liveness;
use super::region::{BlockId, Region};
use super::slots::{Roles, SlotSet};
use crate::uop::{Flow, Op, Slot};

/// The host registers that can be homes. The rest are scratch registers and a cache for the slots that have none.
const INTEGER_HOMES: [u8; 10] = [3, 7, 8, 9, 10, 11, 12, 13, 14, 15];
const VECTOR_HOMES: [u8; 10] = [16, 17, 18, 19, 20, 21, 22, 23, 24, 25];
/// How many times a loop is taken to go round.
const ITERATIONS: f32 = 4.0;
/// How much of what an inner loop does counts for the map around it, since the loop can have a map of its own.
const INNER_SHARE: f32 = 0.5;

pub type ZoneId = usize;
pub const PINS: ZoneId = 0;

/// A map from host registers to the slots that live in them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Homes {
    /// [`Slot::NONE`] where a register is no home.
    pub slots: [Slot; Host::COUNT],
    /// The registers that may be newer than their slots in memory.
    pub dirty: u32,
}

impl Homes {
    /// The map between regions.
    pub fn pins(busiest: &[Slot], roles: &Roles) -> Self {
        let mut pins = Self { slots: [Slot::NONE; Host::COUNT], dirty: 0 };
        for (hosts, floating) in [(INTEGER_HOMES, false), (VECTOR_HOMES, true)] {
            for (host, &slot) in
                hosts.into_iter().zip(busiest.iter().filter(|&&slot| roles.floating.has(slot) == floating))
            {
                pins.slots[usize::from(host)] = slot;
                pins.dirty |= 1 << host;
            }
        }
        pins
    }

    /// Each home with its slot.
    pub fn iter(self) -> impl Iterator<Item = (Host, Slot)> {
        (0..).map(Host).zip(self.slots).filter(|home| home.1 != Slot::NONE)
    }

    pub fn is_dirty(&self, host: Host) -> bool {
        self.dirty & host.bit() != 0
    }
}

/// What a loop, or a whole region, does, weighted by frequency.
struct Usage {
    accesses: [f32; 256],
    written: SlotSet,
    /// How often its map must be put in place of another: at its entry and after each call.
    arrivals: f32,
}

/// The zone of each block. New maps are added to `maps`, whose first is the pins.
pub fn assign(region: &Region, liveness: &Liveness, roles: &Roles, maps: &mut Vec<Homes>) -> Vec<ZoneId> {
    let mut loops = find_loops(region);
    // A loop that is mostly left through a table of jumps, as an interpreter's is, goes round in other regions.
    loops.retain(|blocks| {
        !blocks.iter().flat_map(|&id| region.blocks[id].successors()).any(|next| dispatches(region, next))
    });
    let mut depths = vec![0; region.blocks.len()];
    loops.iter().flatten().for_each(|&id| depths[id] += 1);
    let weights = estimate_weights(region, &loops, &depths);
    let mut zones = vec![PINS; region.blocks.len()];
    let whole = (&region.order, 1.0, 0);
    let inner = loops.iter().map(|blocks| (blocks, weights[blocks[0]] / ITERATIONS, depths[blocks[0]]));
    for (blocks, entries, depth) in [whole].into_iter().chain(inner) {
        let mut usage = Usage { accesses: [0.0; 256], written: SlotSet::default(), arrivals: entries };
        for &id in blocks {
            let weight = weights[id] * INNER_SHARE.powi(depths[id] - depth);
            // A constant goes to memory as cheaply as to a register.
            for uop in region.uops[region.blocks[id].uops.clone()].iter().filter(|uop| uop.reads().next().is_some()) {
                uop.reads().chain([uop.to]).for_each(|slot| usage.accesses[slot.index()] += weight);
            }
            usage.written = usage.written | liveness.writes[id];
            usage.arrivals += if region.ending(id) == Op::Jump(Flow::Call) { weights[id] } else { 0.0 };
        }
        let mut zone = zones[blocks[0]];
        let map = improve(maps[zone], &usage, roles);
        if map != maps[zone] {
            zone = maps.len();
            maps.push(map);
        }
        blocks.iter().for_each(|&id| zones[id] = zone);
    }
    zones
}

/// Whether a block ends with a computed jump that is no call or return.
fn dispatches(region: &Region, id: BlockId) -> bool {
    let last = &region.uops[region.blocks[id].uops.end - 1];
    last.op == Op::Jump(Flow::Plain) && last.operands[0].slot().is_some() && !region.blocks[id].is_rare
}

fn improve(mut map: Homes, usage: &Usage, roles: &Roles) -> Homes {
    let accesses = |slot: Slot| if slot == Slot::NONE { 0.0 } else { usage.accesses[slot.index()] };
    let mut candidates: Vec<_> = roles.registers.iter().filter(|&slot| accesses(slot) > usage.arrivals).collect();
    candidates.retain(|slot| !map.slots.contains(slot));
    candidates.sort_by(|&a, &b| accesses(b).total_cmp(&accesses(a)));
    for slot in candidates {
        let hosts = if roles.floating.has(slot) { VECTOR_HOMES } else { INTEGER_HOMES };
        // Giving up a home costs its slot's accesses, and a store and a load at each arrival.
        let loss = |host: &u8| match map.slots[usize::from(*host)] {
            Slot::NONE => 0.0,
            owner => accesses(owner) + 2.0 * usage.arrivals,
        };
        let host = hosts.into_iter().min_by(|a, b| loss(a).total_cmp(&loss(b))).expect("there are homes");
        if accesses(slot) > loss(&host) + usage.arrivals * if usage.written.has(slot) { 2.0 } else { 1.0 } {
            map.slots[usize::from(host)] = slot;
            map.dirty &= !(1 << host);
        }
    }
    map.dirty |= map.iter().filter(|home| usage.written.has(home.1)).map(|home| home.0.bit()).sum::<u32>();
    map
}

/// The blocks of each loop with its header first, outer loops before inner ones.
fn find_loops(region: &Region) -> Vec<Vec<BlockId>> {
    let mut rank = vec![0; region.blocks.len()];
    region.order.iter().enumerate().for_each(|(position, &id)| rank[id] = position);
    let (mut loops, mut last_header) = (Vec::new(), vec![None; region.blocks.len()]);
    for &header in &region.order {
        if region.predecessors(header).all(|from| rank[from] < rank[header]) {
            continue;
        }
        let (mut blocks, mut done) = (vec![header], 0);
        last_header[header] = Some(header);
        while let Some(&id) = blocks.get(done) {
            let is_new =
                |&from: &BlockId| rank[from] > rank[header] && last_header[from].replace(header) != Some(header);
            blocks.extend(region.predecessors(id).filter(is_new));
            done += 1;
        }
        loops.push(blocks);
    }
    loops
}

/// How often each block runs for each entry to the region.
fn estimate_weights(region: &Region, loops: &[Vec<BlockId>], depths: &[i32]) -> Vec<f32> {
    let mut factors = vec![1.0; region.blocks.len()];
    loops.iter().for_each(|blocks| factors[blocks[0]] = ITERATIONS);
    let (mut weights, mut is_done) = (vec![0.0; region.blocks.len()], vec![false; region.blocks.len()]);
    weights[0] = 1.0;
    for &id in &region.order {
        is_done[id] = true;
        weights[id] *= factors[id];
        let likelihood = |next: BlockId| match region.ending(next) {
            _ if region.blocks[next].is_rare => 0.001,
            _ if depths[next] < depths[id] => 1.0 / (ITERATIONS - 1.0),
            Op::Jump(Flow::Call) => 0.5,
            _ => 1.0,
        };
        let total: f32 = region.blocks[id].successors().map(likelihood).sum();
        for next in region.blocks[id].successors().filter(|&next| !is_done[next]) {
            weights[next] += weights[id] * likelihood(next) / total;
        }
    }
    weights
}
