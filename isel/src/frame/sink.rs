//! Moves the copies of arguments into callee-saved registers past a function's early exits, which then need no frame.

use fourge_asm::Reg;

use crate::cfg::{Block, Cfg};
use crate::mir::{Exit, Function, Inst, Role, Traits, live_ins};
use crate::target::Target;

/// How many branches a copy may pass.
const MOST_BRANCHES: usize = 4;

/// Sinks the copies from the entry for as long as they are all that needs the frame, and go the same way.
pub(super) fn sink_saved_copies(
    function: &mut Function,
    target: &Target,
    cfg: &Cfg,
    needs_frame: impl Fn(&Inst) -> bool,
) {
    let (mut block, mut live) = (Block::ENTRY, None);
    for _ in 0..MOST_BRANCHES {
        let data = &function.blocks[block];
        if data.exit != Exit::Branch {
            return;
        }
        let Some((kept, copies)) =
            without_copies(&data.insts, target).filter(|(kept, _)| !kept.iter().any(&needs_frame))
        else {
            return;
        };
        let live = live.get_or_insert_with(|| live_ins(function, &target.registers));
        let is_wanted =
            |next: &Block| copies.iter().any(|copy| live[*next].overlaps(target.registers.units(copy.register(0).reg)));
        let successors = || data.edges.iter().map(|edge| edge.target);
        let mut wanting = successors().filter(is_wanted);
        let busier =
            || successors().max_by_key(|&next| function.blocks[next].insts.len() + function.blocks[next].edges.len());
        let (Some(next), None) = (wanting.next().or_else(busier), wanting.next()) else { return };
        if cfg.predecessors[next].len() != 1 {
            return;
        }
        function.blocks[block].insts = kept;
        function.blocks[next].insts.splice(0..0, copies);
        block = next;
    }
}

/// The instructions without their copies into callee-saved registers, reading the sources instead, and those copies.
fn without_copies(insts: &[Inst], target: &Target) -> Option<(Vec<Inst>, Vec<Inst>)> {
    let registers = &target.registers;
    let (mut kept, mut copies) = (Vec::new(), Vec::<Inst>::new());
    let is_saved = |reg: Reg| !registers.units(reg).is_empty() && !registers.is_caller_saved(reg);
    for inst in insts {
        if inst.traits.contains(Traits::CALL) {
            return None;
        }
        let mut inst = inst.clone();
        for (to, from) in copies.iter().filter_map(Inst::as_copy) {
            for register in inst.registers_mut() {
                if register.reg == to.reg && register.role == Role::Use {
                    register.reg = from.reg;
                } else if registers.overlap(register.reg, to.reg)
                    || register.role.writes() && registers.overlap(register.reg, from.reg)
                {
                    return None;
                }
            }
        }
        let is_alike =
            |to: Reg, from: Reg| registers.plan.classes.iter().all(|class| class.contains(to) == class.contains(from));
        match inst.as_copy() {
            Some((to, from))
                if is_saved(to.reg) && registers.is_caller_saved(from.reg) && is_alike(to.reg, from.reg) =>
            {
                copies.push(inst)
            }
            _ => kept.push(inst),
        }
    }
    Some((kept, copies))
}
