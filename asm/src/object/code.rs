//! Adds instructions to a section: as fixed bytes, or as a variable if they may need a longer encoding.

use super::Builder;
use super::section::{Pending, Position, Shape, append};
use super::symbol::Definition;
use super::text::Item;
use crate::isa::{Encoded, Patch};
use crate::relocation::{Quantity, Relocation};
use crate::{Inst, Result};

/// What an instruction without symbols comes to.
#[derive(Clone, Copy, Default)]
pub(super) struct Encoding {
    bytes: [u8; 4],
    length: u8,
    /// What it needs of its section.
    alignment: u8,
}

impl Builder {
    /// Adds an instruction, alias or pseudo-instruction.
    #[inline]
    pub fn instruction(&mut self, inst: &Inst) -> Result<()> {
        let key = inst.packed().map(|packed| [packed, self.machine_number.into()]);
        match key.and_then(|key| self.encodings.get(&key)) {
            Some(encoding) if self.contents().alignment >= encoding.alignment.into() => {
                let bytes = &mut self.contents_mut().bytes;
                let end = bytes.len() + usize::from(encoding.length);
                bytes.extend_from_slice(&encoding.bytes);
                bytes.truncate(end);
                Ok(())
            }
            _ => self.new_instruction(inst, key),
        }
    }

    fn new_instruction(&mut self, inst: &Inst, key: Option<[u64; 2]>) -> Result<()> {
        self.bundle(std::slice::from_ref(inst), 0)?;
        if let (Some(key), Encoded { bytes, fixups }) = (key, &self.encoded)
            && fixups.is_empty()
            && (1..=4).contains(&bytes.len())
        {
            let (length, alignment) = (bytes.len() as u8, self.isa.code_alignment(&self.machine) as u8);
            let bytes = std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0));
            self.encodings.insert(key, Encoding { bytes, length, alignment });
        }
        Ok(())
    }

    /// Adds instructions that the target encodes as one, with the target's flags for the whole.
    pub fn bundle(&mut self, insts: &[Inst], flags: u8) -> Result<()> {
        if self.print(Item::Bundle(insts, flags)) {
            return Ok(());
        }
        self.encoded.bytes.clear();
        self.encoded.fixups.clear();
        self.isa.encode(&self.machine, insts, flags, 0, &mut self.encoded)?;
        let (contents, encoded) = (&mut self.sections[self.current.index()], &self.encoded);
        if contents.alignment < 4 {
            contents.alignment = contents.alignment.max(self.isa.code_alignment(&self.machine));
        }
        if encoded.fixups.iter().any(|fixup| fixup.relax.is_some()) {
            let insts = append(&mut contents.pool.insts, insts);
            let bytes = append(&mut contents.pool.bytes, &encoded.bytes);
            let fixups = append(&mut contents.pool.fixups, &encoded.fixups);
            self.push_variable(Shape::Code { insts, flags, relaxed: 0, bytes, fixups });
            return Ok(());
        }
        let start = contents.end();
        contents.bytes.extend_from_slice(&encoded.bytes);
        for index in 0..encoded.fixups.len() {
            let mut fixup = self.encoded.fixups[index];
            if let Patch::Relocation(Relocation { quantity: Quantity::Paired, .. }) = fixup.patch
                && fixup.target.symbol.is_none()
            {
                let label = self.label();
                self.set_definition(label, Definition::Label(self.current, start))?;
                fixup.target.symbol = Some(label);
            }
            let position = Position { fixed: start.fixed + u64::from(fixup.offset), ..start };
            let pending = Pending { position, patch: fixup.patch, target: fixup.target, origin: self.origin };
            self.contents_mut().pending.push(pending);
        }
        Ok(())
    }
}
