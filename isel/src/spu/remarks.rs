//! What `explain` says of each instruction: its pipe, and how long it waits for its operands.

use fourge_asm::spu::TABLE;
use fourge_asm::spu::pipeline::timing;
use fourge_asm::{Access, Inst, Machine};

/// The remarks for a block that starts `words` words into its function, with all registers ready and no branch taken.
pub(super) fn of_block(machine: &Machine, insts: &[Inst], words: usize) -> Vec<String> {
    let mut ready_at = [0u32; 128];
    let (mut next_cycle, mut can_pair) = (0, false);
    let remark = |(inst, word): (&Inst, usize)| {
        let timing = timing(inst.opcode, machine);
        let operands =
            TABLE.row(inst.opcode).operands.iter().enumerate().filter(|(_, operand)| operand.kind.class.is_some());
        let registers = operands.map(|(index, operand)| (inst.reg(index).index(), operand.access));
        let ready =
            registers.clone().filter(|&(_, access)| access != Access::Write).map(|(reg, _)| ready_at[reg]).max();
        let cycle = ready.unwrap_or(0).max(next_cycle - u32::from(can_pair && timing.is_odd));
        let pipe = if timing.is_odd { "odd" } else { "even" };
        let remark = match cycle.checked_sub(next_cycle) {
            None => format!("{pipe}, dual issue"),
            Some(0) => pipe.into(),
            Some(stall) => format!("{pipe}, stalls {stall}"),
        };
        registers
            .filter(|&(_, access)| access != Access::Read)
            .for_each(|(reg, _)| ready_at[reg] = cycle + u32::from(timing.latency));
        (next_cycle, can_pair) =
            (cycle + 1 + u32::from(timing.stall), word % 2 == 0 && !timing.is_odd && timing.stall == 0);
        remark
    };
    insts.iter().zip(words..).map(remark).collect()
}
