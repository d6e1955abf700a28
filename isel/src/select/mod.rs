//! Instruction selection: covers the low-level IR with the target's rules, and gives machine code in SSA form.
//!
//! Nodes are visited from the last to the first, so that a node which its users have folded is never selected. Until
//! the end, operands name the nodes whose results they want; then each is replaced by the register that its rule gave.

mod arguments;
pub mod pattern;
mod probability;
mod selector;
mod special;

pub use arguments::{Argument, Arguments, Outcome};
use fourge_asm::{Diagnostic, Machine, Result};
pub use selector::Selector;

use crate::Options;
use crate::cfg::{Block, Cfg, Loops};
use crate::lir::{self, Node, Op, Type, Value};
use crate::mir::{self, Edge, Exit, Operand, Register, Traits};
use crate::target::Target;

/// In a rule's result, where a branch goes if it is taken.
pub const TAKEN: Operand = Operand::Block(Block::NONE);

/// A target's rules, as the generator writes them.
pub struct Rules {
    /// Applies the first rule that matches.
    pub select: fn(&mut Selector, Value, Node) -> Option<Selected>,
    /// See [`lir::Capabilities::has_rule`].
    pub has_rule: fn(&Machine, Op, Type, Type) -> bool,
    /// The rules by number.
    pub table: &'static [Rule],
}

/// One rule as it was written.
pub struct Rule {
    pub name: &'static str,
    /// File and line.
    pub place: &'static str,
    pub text: &'static str,
}

impl Rule {
    /// Its left side.
    pub fn pattern(&self) -> pattern::Pattern {
        pattern::Parser { rest: self.text }.pattern().expect("the generator has accepted the rule")
    }
}

/// Something that stands in for [`Rules::select`], to watch the rules or to try others.
pub type Selection = dyn Fn(&mut Selector, Value, Node) -> Option<Selected> + Send + Sync;

/// A rule that has been applied.
pub struct Selected {
    /// Its number.
    pub rule: u16,
    result: Register,
}

/// Selects instructions for `function`, which must have been through [`crate::opt::finish`]. Its loops, if
/// they are known, improve the estimates of frequency.
pub fn select(
    mut function: lir::Function,
    cfg: &Cfg,
    loops: Option<&Loops>,
    target: &Target,
    options: &Options,
) -> Result<mir::Function> {
    let probabilities = probability::Estimator::new(&function, cfg, loops);
    let mut selector = Selector::new(&mut function, target, &cfg.order);
    selector.selection = options.selection;
    selector.output.is_unoptimized = !options.optimizes;
    for &block in cfg.order.iter().rev() {
        selector.select_block(block, &probabilities)?;
    }
    let mut output = selector.finish(&cfg.order);
    mir::estimate_frequencies(&mut output, cfg);
    if output.needs_frame_pointer {
        output.reserved.insert(target.registers.units(target.registers.plan.frame_pointer));
    }
    Ok(mir::Function {
        order: cfg.order.clone(),
        slots: function.slots,
        symbols: function.symbols,
        pool: function.pool,
        asms: function.asms,
        unwinding: function.unwinding,
        needs_unwind_table: function.needs_unwind_table,
        ..output
    })
}

impl Selector<'_> {
    fn select_block(&mut self, block: Block, probabilities: &probability::Estimator) -> Result<()> {
        let terminator = self.function.blocks[block].terminator();
        self.begin(block, terminator);
        for index in 0..self.function.blocks[block].edges.len() {
            let edge = &mut self.function.blocks[block].edges[index];
            let (target, args) = (edge.target, std::mem::take(&mut edge.args));
            let args = args.iter().map(|&arg| self.register(arg)).collect();
            self.output.blocks[block].edges.push(Edge { target, probability: 1.0, args });
        }
        if self.output.blocks[block].edges.len() > 1 {
            probabilities.estimate(self.function, block, &mut self.output.blocks[block].edges);
        }
        let exit = match self.function[terminator].op {
            Op::Branch => Exit::Branch,
            Op::Invoke => Exit::Invoke(self.function.calls[self.function[terminator].imm as usize].action),
            Op::IndirectJump => Exit::Indirect,
            Op::Return | Op::TailCall => Exit::Leave,
            Op::Unreachable => Exit::Unreachable,
            _ => Exit::Jump,
        };
        let mut start = 0;
        for index in (0..self.function.blocks[block].nodes.len()).rev() {
            let value = self.function.blocks[block].nodes[index];
            if self.is_wanted(value) {
                self.begin(block, value);
                self.select_node(value);
                self.pending[start..].reverse();
                start = self.pending.len();
            }
        }
        if let Some((node, origin)) = self.unselectable {
            let message = format!(
                "`{}` of type {} is not supported on {}",
                node.op.name(),
                node.ty.name(),
                self.target.machine.name()
            );
            return Err(Diagnostic::new(message).at(origin as usize..origin as usize + 1));
        }
        let data = &mut self.output.blocks[block];
        (data.exit, data.is_landing_pad) = (exit, self.function.blocks[block].is_landing_pad);
        data.insts.extend(self.pending.drain(..).rev());
        let end = data.body_len();
        data.insts[end..].iter_mut().for_each(|last| last.traits |= Traits::TERMINATOR | Traits::EFFECT);
        Ok(())
    }
}
