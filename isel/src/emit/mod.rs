//! Hands finished machine code to the assembler.
//!
//! [`Finished::new`] does what needs no builder, so that it can run in parallel. Its instructions name symbols by the
//! function's own numbers: first the blocks, then the labels, then the function's symbols.

mod assembly;
mod explain;
mod unwind;

use fourge_asm::object::{Cfi, Location};
use fourge_asm::{Builder, Diagnostic, Expr, Modifier, Reference, Result, Section, Symbol};
use smallvec::SmallVec;

use crate::cfg::Block;
use crate::entity::Entity;
use crate::frame::Frame;
use crate::lir::{PoolEntry, SymbolTarget};
use crate::mir::{Exit, Function, Inst, Kind, Operand, Traits};
use crate::target::Target;

/// One step of writing a function.
enum Item {
    /// An instruction that is not the last of its bundle.
    Joined(fourge_asm::Inst),
    /// The last instruction of a bundle, and the bundle's flags.
    Last(fourge_asm::Inst, u8),
    Label(u32),
    /// The definition of one of the module's symbols.
    Global(u32),
    Align(u8),
    HasFrame(bool),
    Assembly(Box<Inst>),
    /// The origin and the rule of what follows.
    Origin(u32, u16),
}

/// What writing a function needs from the module around it.
pub trait Surroundings {
    /// The builder's symbol for one of the module's.
    fn symbol(&mut self, builder: &mut Builder, number: u32) -> Symbol;
    /// The place in the user's source of the IR at this offset, if it is known and differs from the last one given.
    fn location(&mut self, builder: &mut Builder, origin: u32) -> Result<Option<Location>>;
}

/// A function that is ready to be written.
pub struct Finished {
    items: Vec<Item>,
    /// Without its instructions.
    function: Function,
    is_laid_out: Vec<bool>,
    description: Vec<Cfi>,
    call_sites: Vec<unwind::CallSite>,
}

impl Finished {
    /// Takes a function that has been through `Backend::finish`. Origins are kept only if `keeps_origins`.
    pub fn new(mut function: Function, target: &Target, frame: &Frame, keeps_origins: bool) -> Self {
        let (mut is_named, mut count) = (vec![false; function.blocks.len()], 0);
        for data in function.order.iter().map(|&block| &function.blocks[block]) {
            count += data.insts.len() + 1;
            for inst in &data.insts {
                for operand in &inst.operands {
                    if let Operand::Block(block) = operand {
                        is_named[block.index()] = true;
                    }
                }
            }
            if matches!(data.exit, Exit::Indirect | Exit::Invoke(_)) {
                data.edges.iter().for_each(|edge| is_named[edge.target.index()] = true);
            }
        }
        let (mut items, mut call_sites) = (Vec::with_capacity(count), Vec::new());
        // Each invoke has a label at either end.
        let mut next_site_label = function.blocks.len() as u32 + function.label_count;
        function.label_count +=
            2 * function.blocks.iter().filter(|data| matches!(data.exit, Exit::Invoke(_))).count() as u32;
        let (mut has_frame, mut origin) = (false, (0, Inst::NO_RULE));
        for position in 0..function.order.len() {
            let block = function.order[position];
            let insts = std::mem::take(&mut function.blocks[block].insts);
            let data = &function.blocks[block];
            if data.align > 0 {
                items.push(Item::Align(data.align));
            }
            if let Some(number) = data.label {
                items.push(Item::Global(number));
            }
            if is_named[block.index()] {
                items.push(Item::Label(block.0));
            }
            if std::mem::replace(&mut has_frame, data.has_frame) != data.has_frame {
                items.push(Item::HasFrame(has_frame));
            }
            let (mut bundle_start, mut last_call) = (items.len(), items.len());
            for inst in &insts {
                if let Kind::HasFrame(state) = inst.kind {
                    has_frame = state;
                }
                if keeps_origins && std::mem::replace(&mut origin, (inst.origin, inst.rule)) != origin {
                    items.push(Item::Origin(inst.origin, inst.rule));
                }
                add_item(&mut items, &function, target, inst);
                if inst.traits.contains(Traits::CALL) {
                    last_call = bundle_start;
                }
                if !inst.traits.contains(Traits::JOINS_NEXT) {
                    bundle_start = items.len();
                }
            }
            if let Exit::Invoke(action) = data.exit {
                items.insert(last_call, Item::Label(next_site_label));
                items.push(Item::Label(next_site_label + 1));
                call_sites.push(unwind::CallSite { start: next_site_label, landing_pad: data.edges[1].target, action });
                next_site_label += 2;
            }
        }
        let description = if function.needs_unwind_table { unwind::describe(frame, target) } else { Vec::new() };
        let mut is_laid_out = vec![false; function.blocks.len()];
        function.order.iter().for_each(|block| is_laid_out[block.index()] = true);
        Self { items, function, is_laid_out, description, call_sites }
    }

    /// Writes the code at the builder's position. `name` is the function's symbol, already defined there.
    pub fn write_code(
        &self,
        builder: &mut Builder,
        target: &Target,
        name: Symbol,
        module: &mut impl Surroundings,
    ) -> Result<Names> {
        let function = &self.function;
        let label_count = function.blocks.len() + function.label_count as usize;
        let (labels, pool) = (builder.labels(label_count + 2), builder.labels(function.pool.len()));
        let symbols = function.symbols.iter().map(|symbol| match symbol.target {
            SymbolTarget::Global(number) => module.symbol(builder, number),
            SymbolTarget::Runtime(name) => builder.symbol(name.as_bytes()),
            SymbolTarget::Pool(number) => pool.offset(number as usize),
        });
        let names = Names {
            start: name,
            labels,
            label_count,
            pool,
            symbols: symbols.collect(),
            code: builder.current_section(),
        };
        let is_described = function.needs_unwind_table || function.unwinding.is_some();
        if is_described {
            builder.cfi(Cfi::Start)?;
            self.name_handlers(builder, &names, module)?;
        }
        let mut bundle = SmallVec::<fourge_asm::Inst, 4>::new();
        for item in &self.items {
            match item {
                Item::Last(inst, flags) if bundle.is_empty() => {
                    let mut inst = *inst;
                    inst.map_symbols(|own| names.get(own));
                    builder.bundle(std::slice::from_ref(&inst), *flags)?;
                }
                Item::Joined(inst) | Item::Last(inst, _) => {
                    bundle.push(*inst);
                    bundle.last_mut().expect("just pushed").map_symbols(|own| names.get(own));
                    if let Item::Last(_, flags) = item {
                        builder.bundle(&bundle, *flags)?;
                        bundle.clear();
                    }
                }
                Item::Label(number) => builder.define(labels.offset(*number as usize))?,
                Item::Global(number) => {
                    let symbol = module.symbol(builder, *number);
                    builder.define(symbol)?;
                }
                Item::Align(bytes) => builder.align((*bytes).into())?,
                Item::HasFrame(has_frame) => unwind::write_state(builder, target, &self.description, *has_frame)?,
                Item::Assembly(inst) => assembly::write(builder, target, function, inst, &names)?,
                Item::Origin(origin, _) => {
                    module.location(builder, *origin)?.map_or(Ok(()), |location| builder.location(location))?;
                }
            }
        }
        if is_described {
            builder.cfi(Cfi::End)?;
        }
        if function.unwinding.is_some() {
            builder.define(names.end())?;
        }
        Ok(names)
    }

    /// Writes the constants and tables that the code refers to, in sections that go wherever the code goes.
    pub fn write_data(&self, builder: &mut Builder, names: &Names, module: &mut impl Surroundings) -> Result<()> {
        if !self.function.pool.is_empty() {
            names.switch_beside_code(builder, ".rodata");
        }
        for (number, entry) in self.function.pool.iter().enumerate() {
            let symbol = names.pool.offset(number);
            builder.align(if let PoolEntry::Bytes(bytes) = entry { bytes.len() as u64 } else { 4 })?;
            builder.define(symbol)?;
            match entry {
                PoolEntry::Bytes(bytes) => builder.bytes(bytes),
                PoolEntry::JumpTable { block, .. } if !self.is_laid_out[block.index()] => {}
                PoolEntry::JumpTable { block, entries, is_relative } => {
                    for &entry in entries {
                        let destination = names.block(self.function.blocks[*block].edges[entry as usize].target);
                        builder.value(Expr { minus: is_relative.then_some(symbol), ..destination.into() }, 4);
                    }
                }
            }
        }
        self.write_exception_table(builder, names, module)
    }
}

/// The builder's symbols for one function's own.
pub struct Names {
    start: Symbol,
    /// The blocks, the labels, the end of the code and the exception table.
    labels: Symbol,
    label_count: usize,
    pool: Symbol,
    symbols: Vec<Symbol>,
    code: fourge_asm::object::SectionId,
}

impl Names {
    #[inline]
    fn get(&self, own: Symbol) -> Symbol {
        own.index().checked_sub(self.label_count).map_or(self.labels.offset(own.index()), |index| self.symbols[index])
    }

    fn block(&self, block: Block) -> Symbol {
        self.labels.offset(block.index())
    }

    fn end(&self) -> Symbol {
        self.labels.offset(self.label_count)
    }

    fn exception_table(&self) -> Symbol {
        self.labels.offset(self.label_count + 1)
    }

    /// Switches to the section `name`, or for code in a section of its own, to a companion of that.
    fn switch_beside_code(&self, builder: &mut Builder, name: &str) {
        let code = builder.describe_section(self.code);
        let suffix = code.name.strip_prefix(b".text").unwrap_or_default();
        let section = Section {
            group: code.group,
            kind: Section::CONTENTS,
            flags: Section::ALLOC,
            ..Section::named([name.as_bytes(), suffix].concat())
        };
        let section = builder.section(section);
        builder.switch_to(section);
    }
}

/// An operand that is not a register, in the function's own numbering of symbols.
fn value(function: &Function, operand: Operand) -> fourge_asm::Value {
    let reference = |index, addend, modifier| Reference { symbol: Symbol::from_index(index), addend, modifier }.into();
    match operand {
        Operand::Reg(register) => register.reg.into(),
        Operand::Imm(value) => (value as i32).into(),
        Operand::Block(block) => reference(block.index(), 0, Modifier::NONE),
        Operand::Label(number, modifier) => reference(function.blocks.len() + number as usize, 0, modifier),
        Operand::Symbol(symbol, addend, modifier) => {
            reference(function.blocks.len() + function.label_count as usize + symbol.index(), addend, modifier)
        }
        Operand::Slot(_) => unreachable!("the frame has replaced the slots"),
    }
}

#[inline(always)]
fn add_item(items: &mut Vec<Item>, function: &Function, target: &Target, inst: &Inst) {
    let item = items.push_mut(match inst.kind {
        Kind::Row(opcode) => {
            let mut made = fourge_asm::Inst::new(opcode, &[]);
            made.flags = inst.flags;
            match inst.traits.contains(Traits::JOINS_NEXT) {
                true => Item::Joined(made),
                false => Item::Last(made, inst.bundle_flags),
            }
        }
        Kind::Label(number) => Item::Label(function.blocks.len() as u32 + number),
        Kind::HasFrame(has_frame) => Item::HasFrame(has_frame),
        Kind::Asm(_) => Item::Assembly(Box::new(inst.clone())),
        other => unreachable!("{other:?} is gone once the target has finished"),
    });
    if let Item::Joined(made) | Item::Last(made, _) = item {
        for (index, &operand) in inst.operands[..target.table.row(made.opcode).operands.len()].iter().enumerate() {
            match operand {
                Operand::Reg(register) => made.values[index] = register.reg.0.into(),
                Operand::Imm(value) => made.values[index] = value as i32,
                _ => made.set(index, value(function, operand)),
            }
        }
    }
}

fn error_at(inst: &Inst, message: String) -> Diagnostic {
    crate::ir::error_at(inst.origin, message)
}
