//! Call frame information: collects `.cfi_*` steps and writes them as `.eh_frame` (DWARF 5, section 6.4, with the
//! augmentations of the Linux Standard Base).

use gimli::constants as dwarf;

use super::layout::push_leb128;
use super::text::Item;
use super::{Builder, Expr, Section, locate};
use crate::{Diagnostic, Result, Symbol};

/// One step in the description of a function's frame. Registers are DWARF numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cfi {
    /// A function starts; the frame address is the stack pointer.
    Start,
    /// The function ends.
    End,
    /// The frame address is a register plus an offset.
    Frame(u16, i64),
    /// The frame address is the same offset from another register.
    FrameRegister(u16),
    /// The frame address is another offset from the same register.
    FrameOffset(i64),
    /// The frame address's offset changes by this much.
    AdjustFrameOffset(i64),
    /// A register is saved at an offset from the frame address.
    Saved(u16, i64),
    /// A register is saved at an offset from the register that the frame address is reckoned from.
    SavedRelative(u16, i64),
    /// The first register is saved in the second.
    InRegister(u16, u16),
    /// A register is as it was at the start.
    Restored(u16),
    /// A register still has the caller's value.
    Unchanged(u16),
    /// A register's value is lost.
    Undefined(u16),
    /// Pushes the state.
    Remember,
    /// Pops the state.
    Recall,
    /// Raw instruction bytes.
    Escape(Vec<u8>),
    /// The function's personality routine, with its pointer encoding.
    Personality(u8, Symbol),
    /// The function's exception table, with its pointer encoding.
    Lsda(u8, Symbol),
    /// The register that holds the return address.
    ReturnColumn(u16),
    /// The function is a signal trampoline.
    SignalFrame,
}

impl Cfi {
    /// The directive, less `.cfi_`.
    pub(super) fn spell(&self, name: impl Fn(Symbol) -> String) -> String {
        match self {
            Self::Start => "startproc".into(),
            Self::End => "endproc".into(),
            Self::Frame(register, offset) => format!("def_cfa {register}, {offset}"),
            Self::FrameRegister(register) => format!("def_cfa_register {register}"),
            Self::FrameOffset(offset) => format!("def_cfa_offset {offset}"),
            Self::AdjustFrameOffset(change) => format!("adjust_cfa_offset {change}"),
            Self::Saved(register, offset) => format!("offset {register}, {offset}"),
            Self::SavedRelative(register, offset) => format!("rel_offset {register}, {offset}"),
            Self::InRegister(register, holder) => format!("register {register}, {holder}"),
            Self::Restored(register) => format!("restore {register}"),
            Self::Unchanged(register) => format!("same_value {register}"),
            Self::Undefined(register) => format!("undefined {register}"),
            Self::Remember => "remember_state".into(),
            Self::Recall => "restore_state".into(),
            Self::Escape(bytes) => format!("escape {}", bytes.iter().map(u8::to_string).collect::<Vec<_>>().join(", ")),
            Self::Personality(encoding, symbol) => format!("personality {encoding}, {}", name(*symbol)),
            Self::Lsda(encoding, symbol) => format!("lsda {encoding}, {}", name(*symbol)),
            Self::ReturnColumn(register) => format!("return_column {register}"),
            Self::SignalFrame => "signal_frame".into(),
        }
    }
}

/// Every step of every function, each with its position and source offset.
#[derive(Default)]
pub(super) struct Frames {
    steps: Vec<(Symbol, Cfi, u32)>,
    open: bool,
}

/// What the functions that share a common information entry agree on.
#[derive(Clone, Copy, PartialEq)]
struct Common {
    personality: Option<(u8, Symbol)>,
    lsda_encoding: Option<u8>,
    return_column: u16,
    signal_frame: bool,
}

/// What saved registers' offsets are multiples of.
const DATA_ALIGNMENT: i64 = -4;
/// A signed 32-bit distance from the pointer itself.
const RELATIVE_POINTER: u8 = dwarf::DW_EH_PE_pcrel.0 | dwarf::DW_EH_PE_sdata4.0;

impl Builder {
    /// Adds a step of frame description at the current position.
    pub fn cfi(&mut self, step: Cfi) -> Result<()> {
        match (self.frames.open, &step) {
            (true, Cfi::Start) => return Err(Diagnostic::new("the previous function has no `.cfi_endproc`")),
            (false, Cfi::Start) | (true, _) => self.frames.open = step != Cfi::End,
            (false, _) => return Err(Diagnostic::new("this must come between `.cfi_startproc` and `.cfi_endproc`")),
        }
        if !self.print(Item::Cfi(&step)) {
            let position = self.here();
            self.frames.steps.push((position, step, self.origin));
        }
        Ok(())
    }

    pub(super) fn write_frames(&mut self) -> Result<()> {
        let Frames { steps, open } = std::mem::take(&mut self.frames);
        let Some(&(_, _, last_origin)) = steps.last() else { return Ok(()) };
        if open {
            return Err(locate(Diagnostic::new("the last function has no `.cfi_endproc`"), last_origin));
        }
        self.current = self.section(Section::named(".eh_frame"));
        self.align(self.machine.pointer_size() as u64)?;
        let mut written: Vec<(Common, Symbol)> = Vec::new();
        for function in steps.split_inclusive(|(_, step, _)| *step == Cfi::End) {
            self.origin = function[0].2;
            self.write_function(function, &mut written).map_err(|error| locate(error, function[0].2))?;
        }
        Ok(())
    }

    fn dwarf_number(&self, register: crate::Reg) -> u16 {
        self.machine.table().register(register).dwarf.expect("the registers of a frame have DWARF numbers")
    }

    fn write_function(&mut self, steps: &[(Symbol, Cfi, u32)], written: &mut Vec<(Common, Symbol)>) -> Result<()> {
        let return_column = self.dwarf_number(self.isa.conventions().return_address);
        let (mut common, mut lsda) =
            (Common { personality: None, lsda_encoding: None, return_column, signal_frame: false }, None);
        for (_, step, _) in steps {
            match *step {
                Cfi::Personality(encoding, routine) => common.personality = Some((encoding, routine)),
                Cfi::Lsda(encoding, table) => (common.lsda_encoding, lsda) = (Some(encoding), Some((encoding, table))),
                Cfi::ReturnColumn(register) => common.return_column = register,
                Cfi::SignalFrame => common.signal_frame = true,
                _ => {}
            }
        }
        // Few entries differ, so a short search finds nearly every match.
        let common_entry = match written.iter().rev().take(16).find(|(other, _)| *other == common) {
            Some(&(_, entry)) => entry,
            None => {
                written.push((common, self.here()));
                self.write_entry(|builder| builder.write_common(common))?;
                written[written.len() - 1].1
            }
        };
        let (start, end, program) = (steps[0].0, steps[steps.len() - 1].0, self.frame_program(steps)?);
        self.write_entry(|builder| {
            let here = builder.here();
            builder.value(Expr::difference(here, common_entry), 4);
            builder.write_pointer(RELATIVE_POINTER, start)?;
            builder.value(Expr::difference(end, start), 4);
            builder.bytes(&[lsda.map_or(Ok(0), |(encoding, _)| builder.pointer_size(encoding))?]);
            lsda.map_or(Ok(()), |(encoding, table)| builder.write_pointer(encoding, table))?;
            builder.bytes(&program);
            Ok(())
        })
    }

    /// Writes a length, and a body that is padded so that the next entry is aligned.
    fn write_entry(&mut self, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let (start, end) = (self.label(), self.label());
        self.value(Expr::difference(end, start), 4);
        self.define(start)?;
        body(self)?;
        self.align(self.machine.pointer_size() as u64)?;
        self.define(end)
    }

    fn write_common(&mut self, common: Common) -> Result<()> {
        let letter = |present: bool, letter: &'static str| if present { letter } else { "" };
        let (personality, lsda) =
            (letter(common.personality.is_some(), "P"), letter(common.lsda_encoding.is_some(), "L"));
        self.bytes(format!("\0\0\0\0\x01z{personality}{lsda}R{}\0\x01", letter(common.signal_frame, "S")).as_bytes());
        self.leb128(DATA_ALIGNMENT.into(), true);
        let personality_size =
            common.personality.map_or(Ok(0), |(encoding, _)| self.pointer_size(encoding).map(|size| size + 1))?;
        self.bytes(&[common.return_column as u8, personality_size + lsda.len() as u8 + 1]);
        if let Some((encoding, routine)) = common.personality {
            self.bytes(&[encoding]);
            self.write_pointer(encoding, routine)?;
        }
        self.bytes(common.lsda_encoding.as_slice());
        let stack_pointer = self.dwarf_number(self.isa.conventions().stack_pointer);
        self.bytes(&[RELATIVE_POINTER, dwarf::DW_CFA_def_cfa.0, stack_pointer as u8, 0]);
        Ok(())
    }

    fn pointer_size(&self, encoding: u8) -> Result<u8> {
        match encoding & 0x67 {
            0 => Ok(self.machine.pointer_size() as u8),
            format @ 2..=4 => Ok(1 << (format - 1)),
            _ => Err(Diagnostic::new(format!("the pointer encoding {encoding:#x} is not supported"))),
        }
    }

    fn write_pointer(&mut self, encoding: u8, symbol: Symbol) -> Result<()> {
        let minus = (encoding & dwarf::DW_EH_PE_pcrel.0 != 0).then(|| self.here());
        self.value(Expr { minus, ..symbol.into() }, self.pointer_size(encoding)?);
        Ok(())
    }

    fn frame_program(&self, steps: &[(Symbol, Cfi, u32)]) -> Result<Vec<u8>> {
        let (mut out, mut reached, mut frame_offset, mut remembered) = (Vec::new(), steps[0].0, 0i64, Vec::new());
        let put = |out: &mut Vec<u8>, opcode: dwarf::DwCfa, numbers: &[i64]| {
            out.push(opcode.0);
            numbers.iter().for_each(|&number| push_leb128(number, false, 1, out));
        };
        for (position, step, _) in &steps[..steps.len() - 1] {
            match self.evaluate(Expr::difference(*position, std::mem::replace(&mut reached, *position)))? {
                0 => {}
                advance @ 1..64 => out.push(dwarf::DW_CFA_advance_loc.0 | advance as u8),
                advance => {
                    let (opcode, size) =
                        if advance < 256 { (dwarf::DW_CFA_advance_loc1, 1) } else { (dwarf::DW_CFA_advance_loc4, 4) };
                    out.push(opcode.0);
                    self.machine.endian.append(&mut out, advance as u64, size);
                }
            }
            match *step {
                Cfi::Frame(register, offset) => {
                    frame_offset = offset;
                    put(&mut out, dwarf::DW_CFA_def_cfa, &[register.into(), offset]);
                }
                Cfi::FrameOffset(offset) | Cfi::AdjustFrameOffset(offset) => {
                    frame_offset =
                        offset.wrapping_add(if matches!(step, Cfi::FrameOffset(_)) { 0 } else { frame_offset });
                    put(&mut out, dwarf::DW_CFA_def_cfa_offset, &[frame_offset]);
                }
                Cfi::Saved(register, offset) | Cfi::SavedRelative(register, offset) => {
                    let offset = offset.wrapping_sub(if matches!(step, Cfi::Saved(..)) { 0 } else { frame_offset });
                    if offset % DATA_ALIGNMENT != 0 {
                        return Err(Diagnostic::new(format!(
                            "a register is saved at {offset}, which is not a multiple of 4"
                        )));
                    }
                    if register < 64 && offset <= 0 {
                        put(
                            &mut out,
                            dwarf::DwCfa(dwarf::DW_CFA_offset.0 | register as u8),
                            &[offset / DATA_ALIGNMENT],
                        );
                    } else {
                        put(&mut out, dwarf::DW_CFA_offset_extended_sf, &[register.into()]);
                        push_leb128(offset / DATA_ALIGNMENT, true, 1, &mut out);
                    }
                }
                Cfi::FrameRegister(register) => put(&mut out, dwarf::DW_CFA_def_cfa_register, &[register.into()]),
                Cfi::InRegister(register, holder) => {
                    put(&mut out, dwarf::DW_CFA_register, &[register.into(), holder.into()])
                }
                Cfi::Restored(register @ ..64) => out.push(dwarf::DW_CFA_restore.0 | register as u8),
                Cfi::Restored(register) => put(&mut out, dwarf::DW_CFA_restore_extended, &[register.into()]),
                Cfi::Unchanged(register) => put(&mut out, dwarf::DW_CFA_same_value, &[register.into()]),
                Cfi::Undefined(register) => put(&mut out, dwarf::DW_CFA_undefined, &[register.into()]),
                Cfi::Remember => {
                    remembered.push(frame_offset);
                    out.push(dwarf::DW_CFA_remember_state.0);
                }
                Cfi::Recall => {
                    frame_offset = remembered
                        .pop()
                        .ok_or_else(|| Diagnostic::new("a state is restored that was not remembered"))?;
                    out.push(dwarf::DW_CFA_restore_state.0);
                }
                Cfi::Escape(ref bytes) => out.extend(bytes),
                Cfi::Start
                | Cfi::End
                | Cfi::Personality(..)
                | Cfi::Lsda(..)
                | Cfi::ReturnColumn(_)
                | Cfi::SignalFrame => {}
            }
        }
        Ok(out)
    }
}
