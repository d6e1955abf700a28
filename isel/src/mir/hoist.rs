//! Moves pure instructions out of loops, and merges equal ones, while the code is in SSA form.
//!
//! Doing this after selection also catches the constants and partial addresses that rules make.

use std::collections::hash_map::Entry;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{BlockData, Edge, Function, Inst, Kind, Operand, Register, Traits, VReg};
use crate::cfg::{Block, Cfg, Dominators, Loop, Loops, Structure};
use crate::entity::Table;
use crate::target::Target;

/// An instruction leaves at most this many loops.
const MOST_LEVELS: usize = 4;

/// Hoists and merges. Afterwards `Function::order` is up to date.
pub fn merge_and_hoist(function: &mut Function, target: &Target, mut structure: Structure) {
    if add_preheaders(function, &structure.cfg, &structure.loops) {
        structure = Structure::of(Cfg::new(function));
    }
    let Structure { cfg, dominators, loops } = structure;
    let preheaders = loops
        .loops
        .keys()
        .map(|each| loops.entering_block(&cfg, each).filter(|&block| function.blocks[block].edges.len() == 1));
    let mut pass = Pass {
        target,
        preheaders: preheaders.collect(),
        dominators: &dominators,
        loops: &loops,
        homes: Table::filled(function.classes.len(), Block::ENTRY),
        renames: function.classes.keys().collect(),
        known: FxHashMap::with_capacity_and_hasher(function.classes.len() / 2, FxBuildHasher),
        calls_seen: 0,
    };
    for block in dominators.preorder(&cfg) {
        pass.visit(function, block);
    }
    function.order = cfg.order;
}

/// Gives each loop a block of its own through which all edges enter it, and says whether any lacked one.
fn add_preheaders(function: &mut Function, cfg: &Cfg, loops: &Loops) -> bool {
    let count = function.blocks.len();
    for (current, data) in loops.loops.entries() {
        let header = &function.blocks[data.header];
        let has_one = loops.entering_block(cfg, current).is_some_and(|block| function.blocks[block].edges.len() == 1);
        if has_one || header.label.is_some() || header.is_landing_pad {
            continue;
        }
        let params: Vec<VReg> =
            header.params.iter().map(|&param| function.classes.add(function.classes[param])).collect();
        let onward =
            Edge { target: data.header, probability: 1.0, args: params.iter().map(|&param| param.into()).collect() };
        let preheader =
            function.blocks.add(BlockData { params, edges: [onward].into_iter().collect(), ..BlockData::default() });
        let mut frequency = 0.0;
        for &from in cfg.predecessors[data.header].iter().filter(|&&from| !loops.contains(current, from)) {
            let from = &mut function.blocks[from];
            for edge in from.edges.iter_mut().filter(|edge| edge.target == data.header) {
                edge.target = preheader;
                frequency += from.frequency * edge.probability;
            }
        }
        function.blocks[preheader].frequency = frequency;
    }
    function.blocks.len() != count
}

/// An instruction without its result: its kind, the tags of its inputs, and their words.
#[derive(PartialEq, Eq, Hash)]
struct Key(Kind, u64, (u64, u64, u64, u64));

impl Key {
    #[inline]
    fn of(inst: &Inst) -> Option<Self> {
        let (inputs, mut tags) = (&inst.operands[1..], 0);
        let mut word = |index: usize| {
            let (tag, word) = inputs.get(index).map_or((0, 0), Operand::packed);
            tags = tags << 16 | u64::from(tag);
            word
        };
        let words = (word(0), word(1), word(2), word(3));
        (inputs.len() <= 4).then_some(Self(inst.kind, tags, words))
    }
}

struct Pass<'a> {
    target: &'a Target,
    dominators: &'a Dominators,
    loops: &'a Loops,
    preheaders: Table<Loop, Option<Block>>,
    homes: Table<VReg, Block>,
    renames: Table<VReg, VReg>,
    /// Each result, with the number of calls seen before it.
    known: FxHashMap<Key, (VReg, u32)>,
    calls_seen: u32,
}

impl Pass<'_> {
    fn rename(&self, register: &mut Register) {
        if register.is_virtual() {
            register.virt = self.renames[register.virt];
        }
    }

    fn visit(&mut self, function: &mut Function, block: Block) {
        function.blocks[block].params.iter().for_each(|&param| self.homes[param] = block);
        let mut insts = std::mem::take(&mut function.blocks[block].insts);
        insts.retain_mut(|inst| {
            for register in inst.registers_mut().filter(|register| register.is_virtual()) {
                match register.role.writes() {
                    true => self.homes[register.virt] = block,
                    false => register.virt = self.renames[register.virt],
                }
            }
            self.calls_seen += u32::from(inst.traits.contains(Traits::CALL));
            let is_movable = inst.is_pure(self.target)
                && inst.kind != Kind::Undef
                && !self.target.backend.is_scarce(self.target.registers.class(function.classes[inst.register(0).virt]));
            if !is_movable {
                return true;
            }
            let home = self.best_home(function, block, inst);
            self.homes[inst.register(0).virt] = home;
            if self.merge(function, inst, block, home) {
                return false;
            }
            if home != block {
                let end = function.blocks[home].body_len();
                function.blocks[home].insts.insert(end, inst.clone());
            }
            home == block
        });
        function.blocks[block].insts = insts;
        for edge in &mut function.blocks[block].edges {
            edge.args.iter_mut().for_each(|arg| self.rename(arg));
        }
    }

    /// The least frequent of `block` and the preheaders that the instruction's inputs reach.
    fn best_home(&self, function: &Function, block: Block, inst: &Inst) -> Block {
        let (mut home, mut current) = (block, self.loops.of[block]);
        if inst.traits.contains(Traits::READS_TABLE) && !inst.is_repeatable(self.target) {
            return block;
        }
        for _ in 0..MOST_LEVELS {
            if current == Loop::NONE
                || inst.virtual_registers().skip(1).any(|input| self.loops.contains(current, self.homes[input.virt]))
            {
                break;
            }
            let is_rarer =
                |&preheader: &Block| 1.2 * function.blocks[preheader].frequency < function.blocks[home].frequency;
            home = self.preheaders[current].filter(is_rarer).unwrap_or(home);
            current = self.loops.loops[current].parent;
        }
        home
    }

    /// Uses an earlier equal instruction's result if there is one worth keeping, and says whether there was.
    fn merge(&mut self, function: &Function, inst: &Inst, block: Block, home: Block) -> bool {
        let result = inst.register(0).virt;
        let Some(key) = Key::of(inst) else { return false };
        let mut entry = match self.known.entry(key) {
            Entry::Occupied(entry) => entry,
            Entry::Vacant(entry) => {
                entry.insert((result, self.calls_seen));
                return false;
            }
        };
        let (earlier, calls_before) = *entry.get();
        // Keeping a constant across a call takes a saved register, which costs more than making it again.
        let is_worth_keeping = home != block || calls_before == self.calls_seen || !inst.is_repeatable(self.target);
        let merges = is_worth_keeping
            && self.dominators.dominates(self.homes[earlier], home)
            && function.classes[earlier] == function.classes[result];
        if merges {
            self.renames[result] = earlier;
        } else {
            entry.insert((result, self.calls_seen));
        }
        merges
    }
}
