//! Describes frames and landing pads for the unwinder. The exception table is in the format that GCC's and LLVM's
//! personality routines read.

use fourge_asm::object::Cfi;
use fourge_asm::{Builder, Expr, Result, Section, Symbol};

use super::{Finished, Names, Surroundings};
use crate::cfg::Block;
use crate::frame::Frame;
use crate::target::Target;

const OMITTED: u8 = 0xff;
const UNSIGNED_4: u8 = 0x03;
const RELATIVE_4: u8 = 0x1b;
/// The distance to a pointer to the thing, which needs no relocation at load time in read-only memory.
const INDIRECT_RELATIVE_4: u8 = 0x9b;

/// An invoke.
pub(super) struct CallSite {
    /// The label before it; the next one is after it.
    pub start: u32,
    pub landing_pad: Block,
    pub action: u32,
}

/// The steps that describe the complete frame.
pub(super) fn describe(frame: &Frame, target: &Target) -> Vec<Cfi> {
    let dwarf = |reg| target.table.register(reg).dwarf;
    let (base, offset) = frame.address(target, frame.size);
    let mut steps: Vec<Cfi> = dwarf(base)
        .map(|base| if frame.has_frame_pointer { Cfi::Frame(base, offset) } else { Cfi::FrameOffset(offset) })
        .into_iter()
        .collect();
    for save in &frame.saves {
        let units = target.table.register(save.reg).units;
        for (&unit, index) in units.iter().zip(0..) {
            let index =
                if target.machine.endian == fourge_asm::Endian::Big { units.len() as i64 - 1 - index } else { index };
            let offset = save.offset - frame.size + index * i64::from(save.size) / units.len() as i64;
            steps.extend(dwarf(unit).map(|number| Cfi::Saved(number, offset)));
        }
    }
    steps
}

/// Says that the frame now exists, or is gone.
pub(super) fn write_state(builder: &mut Builder, target: &Target, description: &[Cfi], has_frame: bool) -> Result<()> {
    let stack_pointer = target.table.register(target.registers.plan.stack_pointer).dwarf.unwrap_or_default();
    description.iter().try_for_each(|step| {
        builder.cfi(match step {
            _ if has_frame => step.clone(),
            Cfi::Saved(number, _) => Cfi::Restored(*number),
            Cfi::FrameOffset(_) => Cfi::FrameOffset(0),
            _ => Cfi::Frame(stack_pointer, 0),
        })
    })
}

/// A pointer to `symbol` in writable memory.
fn pointer_to(builder: &mut Builder, symbol: Symbol) -> Result<Symbol> {
    let name = format!("DW.ref.{}", builder.name(symbol).trim_matches('"'));
    let pointer = builder.symbol(name.as_bytes());
    if builder.is_defined(pointer) {
        return Ok(pointer);
    }
    let (previous, size) = (builder.current_section(), builder.machine().pointer_size());
    let section = builder.section(Section::named(".data"));
    builder.switch_to(section);
    builder.align(size as u64)?;
    builder.define(pointer)?;
    builder.value(symbol.into(), size as u8);
    builder.switch_to(previous);
    Ok(pointer)
}

fn signed_leb128(bytes: &mut Vec<u8>, mut value: i64) {
    while !(-64..64).contains(&value) {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    bytes.push(value as u8 & 0x7f);
}

impl Finished {
    /// Names the personality routine and the exception table in the frame's description.
    pub(super) fn name_handlers(
        &self,
        builder: &mut Builder,
        names: &Names,
        module: &mut impl Surroundings,
    ) -> Result<()> {
        let Some(unwinding) = &self.function.unwinding else { return Ok(()) };
        let personality = module.symbol(builder, unwinding.personality);
        let pointer = pointer_to(builder, personality)?;
        builder.cfi(Cfi::Personality(INDIRECT_RELATIVE_4, pointer))?;
        builder.cfi(Cfi::Lsda(RELATIVE_4, names.exception_table()))
    }

    pub(super) fn write_exception_table(
        &self,
        builder: &mut Builder,
        names: &Names,
        module: &mut impl Surroundings,
    ) -> Result<()> {
        let Some(unwinding) = &self.function.unwinding else { return Ok(()) };
        // A filter is named by its offset in bytes, and its entries may take more than one each.
        let filter_offset = |position: usize| {
            unwinding.filters[..position].iter().map(|&ty| i64::from(ty.max(1).ilog2() / 7 + 1)).sum::<i64>()
        };
        let (mut actions, mut action_offsets) = (Vec::new(), vec![0]);
        for selectors in &unwinding.actions {
            action_offsets.push(if selectors.is_empty() { 0 } else { actions.len() as i64 + 1 });
            for (index, &selector) in selectors.iter().enumerate() {
                signed_leb128(
                    &mut actions,
                    if selector < 0 { -1 - filter_offset(!selector as usize) } else { selector.into() },
                );
                actions.push(u8::from(index + 1 < selectors.len()));
            }
        }
        names.switch_beside_code(builder, ".gcc_except_table");
        builder.align(4)?;
        builder.define(names.exception_table())?;
        let [after_header, sites, after_sites, after_types] = [(); 4].map(|()| builder.label());
        builder.bytes(&[OMITTED, INDIRECT_RELATIVE_4]);
        builder.leb128(Expr::difference(after_types, after_header), false);
        builder.define(after_header)?;
        builder.bytes(&[UNSIGNED_4]);
        builder.leb128(Expr::difference(after_sites, sites), false);
        builder.define(sites)?;
        self.write_call_sites(builder, names, &action_offsets);
        builder.define(after_sites)?;
        builder.bytes(&actions);
        for ty in unwinding.types.iter().rev() {
            let symbol = ty.map(|number| module.symbol(builder, number));
            let pointer = symbol.map(|symbol| pointer_to(builder, symbol)).transpose()?;
            let here = builder.here();
            builder.value(pointer.map_or(0.into(), |pointer| Expr::difference(pointer, here)), 4);
        }
        builder.define(after_types)?;
        unwinding.filters.iter().for_each(|&ty| builder.leb128(i64::from(ty).into(), false));
        Ok(())
    }

    /// Covers all the code, since an exception at an address that is left out ends the program.
    fn write_call_sites(&self, builder: &mut Builder, names: &Names, action_offsets: &[i64]) {
        let mut write = |start: Symbol, end: Symbol, landing_pad: Symbol, action: i64| {
            for (to, from) in [(start, names.start), (end, start), (landing_pad, names.start)] {
                builder.value(Expr::difference(to, from), 4);
            }
            builder.leb128(action.into(), false);
        };
        let mut covered = names.start;
        for site in &self.call_sites {
            let start = names.labels.offset(site.start as usize);
            write(covered, start, names.start, 0);
            covered = start.offset(1);
            write(start, covered, names.block(site.landing_pad), action_offsets[site.action as usize]);
        }
        write(covered, names.end(), names.start, 0);
    }
}
