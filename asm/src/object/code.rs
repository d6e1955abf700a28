//! Adds instructions to a section: as fixed bytes, or as a variable if they may need a longer encoding.

use super::Builder;
use super::section::{Pending, Position, Shape, append};
use super::symbol::Definition;
use super::text::Item;
use crate::isa::Patch;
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
        self.bundle(std::slice::from_ref(inst), 0)
    }

    /// Adds instructions that the target encodes as one, with the target's flags for the whole.
    #[inline]
    pub fn bundle(&mut self, insts: &[Inst], flags: u8) -> Result<()> {
        let packed = if let ([inst], 0) = (insts, flags) { inst.packed() } else { None };
        let key = packed.map(|packed| [packed, self.machine_number.into()]);
        match key.and_then(|key| self.encodings.get(&key)) {
            Some(encoding) if self.contents().alignment >= encoding.alignment.into() => {
                let bytes = &mut self.contents_mut().bytes;
                let end = bytes.len() + usize::from(encoding.length);
                bytes.extend_from_slice(&encoding.bytes);
                bytes.truncate(end);
                Ok(())
            }
            _ => self.encode(insts, flags, key),
        }
    }

    /// Adds a bundle whose encoding is not remembered, and remembers it under `key` if it is simple.
    fn encode(&mut self, insts: &[Inst], flags: u8, key: Option<[u64; 2]>) -> Result<()> {
        if self.print(Item::Bundle(insts, flags)) {
            return Ok(());
        }
        self.encoded.bytes.clear();
        self.encoded.fixups.clear();
        self.isa.encode(&self.machine, insts, flags, 0, &mut self.encoded)?;
        let (contents, encoded) = (&mut self.sections[self.current.index()], &self.encoded);
        let alignment = self.isa.code_alignment(&self.machine);
        contents.alignment = contents.alignment.max(alignment);
        if let (Some(key), length @ 1..=4, []) = (key, encoded.bytes.len(), &encoded.fixups[..]) {
            let bytes = std::array::from_fn(|index| encoded.bytes.get(index).copied().unwrap_or(0));
            self.encodings.insert(key, Encoding { bytes, length: length as u8, alignment: alignment as u8 });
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
