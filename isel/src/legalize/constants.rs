//! Constants as operands, and the symbols of globals.

use fourge_asm::Result;

use super::{Datum, Lowering, Parts};
use crate::ir::{self, GlobalId, Linkage, Type, Visibility};
use crate::lir::{SymbolData, SymbolTarget, Value};

impl<'a> Lowering<'a> {
    pub(super) fn constant_datum(&mut self, node: &'a ir::Node) -> Result<Datum> {
        let (graph, ty) = (&self.body.graph, self.checked(node.ty)?);
        Ok(match node.op {
            ir::Op::Bits(bits) => self.scalar_constant(ty, &[bits]),
            ir::Op::WideBits(words) => self.scalar_constant(ty, &graph.words[words.range()]),
            ir::Op::Global(id) => {
                let address = self.global_address(id);
                Datum::single(ty, address)
            }
            ir::Op::Zero => self.zero(ty),
            ir::Op::Undef | ir::Op::Poison => self.undefined(ty),
            ir::Op::Bytes(bytes) => {
                let part = |&byte: &u8| self.scalar_constant(Type::int(8), &[byte.into()]).first();
                Datum { ty, parts: graph.bytes[bytes.range()].iter().map(part).collect() }
            }
            ir::Op::Splat => {
                let [lane] = self.operands(node)?;
                self.vector_of(ty, &vec![lane; self.module.types.member_count(ty) as usize])
            }
            ir::Op::Members => {
                let members = graph.operands(node).iter().map(|&member| self.operand(member));
                let members = members.collect::<Result<Vec<_>>>()?;
                match ty {
                    Type::Vector(..) => self.vector_of(ty, &members),
                    _ => Datum { ty, parts: members.into_iter().flat_map(|member| member.parts).collect() },
                }
            }
            ir::Op::BlockAddress(index) => {
                let number = self.module.block_symbol(&graph.block_addresses[index as usize]);
                let number = number.ok_or_else(|| self.error("`blockaddress` needs a function of this module"))?;
                let data = SymbolData { is_local: true, ..SymbolData::new(SymbolTarget::Global(number)) };
                let symbol = self.function.symbol(data);
                Datum::single(ty, self.symbol_address(symbol))
            }
            _ => self.evaluate(node)?,
        })
    }

    /// The scalar whose bits are in `words`, least significant first, and zero beyond them.
    pub(super) fn scalar_constant(&mut self, ty: Type, words: &[u64]) -> Datum {
        let scalar = ty.lane().expect("a scalar");
        let (part, count) = self.shapes.scalar(scalar);
        let mut parts = Parts::new();
        for start in (0..count as u32).map(|index| index * part.bits()) {
            let bits = words.get(start as usize / 64).map_or(0, |word| word >> (start % 64));
            // Extending the sign into the junk bits makes small negative numbers small immediates.
            let unused = 64 - (scalar.bits(0) - start).min(64);
            parts.push(self.constant(part, (bits as i64) << unused >> unused));
        }
        Datum { ty, parts }
    }

    /// An integer of this width.
    pub(super) fn number(&mut self, bits: u32, value: i64) -> Datum {
        let mut words: smallvec::SmallVec<u64, 2> =
            std::iter::repeat_n((value >> 63) as u64, bits.div_ceil(64) as usize).collect();
        words[0] = value as u64;
        self.scalar_constant(Type::int(bits), &words)
    }

    /// The integer of this width in which the bits `set` are ones.
    pub(super) fn ones(&mut self, bits: u32, set: std::ops::Range<u32>) -> Datum {
        let below =
            |end: u32, start: u32| u64::MAX.checked_shl(end.saturating_sub(start)).map_or(u64::MAX, |rest| !rest);
        let word = |start: u32| below(set.end, start) & !below(set.start, start);
        let words: smallvec::SmallVec<u64, 2> = (0..bits).step_by(64).map(word).collect();
        self.scalar_constant(Type::int(bits), &words)
    }

    /// The value of an integer that is constant and below 2^64.
    pub(super) fn known(&self, datum: &Datum) -> Option<u64> {
        let mut value = 0u128;
        for (index, &part) in datum.parts.iter().enumerate() {
            let ty = self.ty(part);
            let start = index as u32 * ty.bits();
            let unused = 64 - (datum.width() - start).min(ty.bits());
            let limb = (self.function.as_constant(part)? as u64) << unused >> unused;
            value |= u128::from(limb) << start.min(64);
        }
        value.try_into().ok()
    }

    pub(super) fn global_address(&mut self, id: GlobalId) -> Value {
        let global = self.module.global(id);
        let (module, abi, target) = (self.module, self.abi, SymbolTarget::Global(id.0));
        let symbol = self.function.symbol_with(target, || {
            let is_weak = global.linkage == Linkage::ExternWeak;
            let is_bound = global.linkage.is_local() || global.dso_local || global.visibility != Visibility::Default;
            let (align, own_size) =
                (crate::data::alignment(module, global, abi), crate::data::own_size(module, global));
            SymbolData { target, is_local: is_bound && !is_weak, is_weak, align, own_size }
        });
        if crate::data::is_thread_local(global, self.abi) {
            self.thread_local_address(symbol)
        } else {
            self.symbol_address(symbol)
        }
    }
}
