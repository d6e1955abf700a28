//! Constants as bytes and relocations.

use fourge_asm::object::Expr;
use fourge_asm::{Builder, Endian, Result};

use super::Writer;
use crate::ir::{Binary, Cast, Op, Type, Value, error_at};

impl Writer<'_> {
    pub(super) fn is_zero(&self, value: Value) -> bool {
        let (constants, node) = (&self.module.constants, self.module.constants.node(value));
        match node.op {
            Op::Undef | Op::Poison => true,
            Op::Members => constants.operands(node).iter().all(|&member| self.is_zero(member)),
            Op::Bytes(bytes) => constants.bytes[bytes.range()].iter().all(|&byte| byte == 0),
            _ => constants.bits(value) == Some(0),
        }
    }

    pub(super) fn has_address(&self, value: Value) -> bool {
        let node = self.module.constants.node(value);
        matches!(node.op, Op::Global(_) | Op::BlockAddress(_))
            || self.module.constants.operands(node).iter().any(|&operand| self.has_address(operand))
    }

    /// Writes a constant, with the padding that its type has in an array.
    pub(super) fn constant(&mut self, builder: &mut Builder, value: Value) -> Result<()> {
        let written = self.unpadded(builder, value)?;
        pad(builder, written, self.module.layout_of(self.module.constants.type_of(value)).size)
    }

    /// Writes a constant up to its last byte that may not be zero, and returns how many bytes that is.
    fn unpadded(&mut self, builder: &mut Builder, value: Value) -> Result<u64> {
        let module = self.module;
        let (constants, node) = (&module.constants, module.constants.node(value));
        let (members, size) = (constants.operands(node), module.bits_of(node.ty).div_ceil(8));
        match (node.op, node.ty) {
            (Op::Zero | Op::Undef | Op::Poison, _) => return Ok(0),
            (Op::Bytes(bytes), _) => {
                builder.bytes(&constants.bytes[bytes.range()]);
                return Ok(bytes.range().len() as u64);
            }
            (Op::Members, Type::Aggregate(_)) => {
                let mut written = 0;
                for (index, &member) in (0..).zip(members) {
                    let (_, offset) = module.member_at(node.ty, index);
                    pad(builder, written, offset)?;
                    written = offset.saturating_add(self.unpadded(builder, member)?);
                }
                return Ok(written);
            }
            (Op::Members | Op::Splat, Type::Vector(lane, count)) => {
                let (lanes, bits) =
                    (members.iter().copied().cycle().take(count.into()), lane.bits(module.layout.pointer_bits));
                if bits % 8 != 0 {
                    self.packed_lanes(builder, lanes.collect(), bits)?;
                } else {
                    for lane in lanes {
                        let written = self.unpadded(builder, lane)?;
                        pad(builder, written, (bits / 8).into())?;
                    }
                }
            }
            (Op::Bits(bits), _) => integer(builder, &[bits], size),
            (Op::WideBits(words), _) => integer(builder, &constants.words[words.range()], size),
            _ => match self.expression(builder, value)? {
                Expr { symbol: None, minus: None, addend, .. } => integer(builder, &[addend as u64], size),
                address if size.is_power_of_two() && size <= module.layout.pointer_bits / 8 => {
                    builder.value(address, size as u8)
                }
                _ => return Err(error_at(node.offset, "an address of this width cannot be relocated")),
            },
        }
        Ok(size.into())
    }

    /// Writes a vector whose lanes are not whole bytes.
    fn packed_lanes(&self, builder: &mut Builder, mut lanes: Vec<Value>, width: u32) -> Result<()> {
        let constants = &self.module.constants;
        if builder.machine().endian == Endian::Big {
            lanes.reverse();
        }
        let total = lanes.len() * width as usize;
        let mut packed = vec![0; total.div_ceil(64)];
        for (start, lane) in (0..total).step_by(width as usize).zip(lanes) {
            let node = constants.node(lane);
            let words = match &node.op {
                Op::Bits(bits) => std::slice::from_ref(bits),
                Op::WideBits(words) => &constants.words[words.range()],
                Op::Zero | Op::Undef | Op::Poison => continue,
                _ => return Err(error_at(node.offset, "a lane of this width must be a number")),
            };
            for bit in 0..width as usize {
                packed[(start + bit) / 64] |= (words[bit / 64] >> (bit % 64) & 1) << ((start + bit) % 64);
            }
        }
        integer(builder, &packed, total.div_ceil(8) as u32);
        Ok(())
    }

    /// A scalar constant as a number, an address or a distance.
    pub(super) fn expression(&mut self, builder: &mut Builder, value: Value) -> Result<Expr> {
        let module = self.module;
        let (constants, node) = (&module.constants, module.constants.node(value));
        let (operands, bits) = (constants.operands(node), module.bits_of(node.ty));
        let refuse = || error_at(node.offset, "this constant expression is not supported in an initializer");
        if !matches!(node.ty, Type::Scalar(_)) || bits > 64 {
            return Err(refuse());
        }
        let signed = |value: Value, number: i64| {
            let unused = 64 - module.bits_of(constants.type_of(value)).min(64);
            number << unused >> unused
        };
        let result = match node.op {
            Op::Bits(bits) => (bits as i64).into(),
            Op::Zero | Op::Undef | Op::Poison => 0.into(),
            Op::Global(id) => self.symbol(builder, id.0).into(),
            Op::BlockAddress(index) => {
                let number = module.block_symbol(&constants.block_addresses[index as usize]).ok_or_else(refuse)?;
                self.symbol(builder, number).into()
            }
            Op::GetElementPtr(element) => {
                let mut address = self.expression(builder, operands[0])?;
                let mut inner = element;
                for (place, &operand) in operands[1..].iter().enumerate() {
                    let index =
                        signed(operand, self.expression(builder, operand)?.constant().ok_or_else(refuse)?) as u64;
                    let offset;
                    (inner, offset) = match place {
                        0 => (element, module.layout_of(element).size.wrapping_mul(index)),
                        _ if module.types.is_struct(inner) => {
                            module.member_at(inner, constants.bits(operand).ok_or_else(refuse)?)
                        }
                        _ => module.member_at(inner, index),
                    };
                    address.addend = signed(value, address.addend.wrapping_add(offset as i64));
                }
                address
            }
            Op::Cast(Cast::SExt) => {
                signed(operands[0], self.expression(builder, operands[0])?.constant().ok_or_else(refuse)?).into()
            }
            Op::Cast(
                Cast::Trunc
                | Cast::ZExt
                | Cast::Bitcast
                | Cast::PtrToInt
                | Cast::PtrToAddr
                | Cast::IntToPtr
                | Cast::AddrSpaceCast,
            ) => self.expression(builder, operands[0])?,
            Op::Binary(binary) => {
                let (left, right) = (self.expression(builder, operands[0])?, self.expression(builder, operands[1])?);
                combine(binary, left, right).ok_or_else(refuse)?
            }
            _ => return Err(refuse()),
        };
        Ok(match result.constant() {
            Some(number) => (number & (u64::MAX >> (64 - bits)) as i64).into(),
            None => Expr { addend: signed(value, result.addend), ..result },
        })
    }
}

fn combine(binary: Binary, left: Expr, right: Expr) -> Option<Expr> {
    let only = |first: Option<_>, second: Option<_>| (first.is_none() || second.is_none()).then_some(first.or(second));
    let sum = |symbol, minus, addend| {
        let (symbol, minus) = (only(left.symbol, symbol)?, only(left.minus, minus)?);
        let sum = Expr { symbol, minus, addend: left.addend.wrapping_add(addend), ..left };
        Some(if symbol == minus { sum.addend.into() } else { sum })
    };
    let number = match (binary, left.constant().zip(right.constant())) {
        (Binary::Add, _) => return sum(right.symbol, right.minus, right.addend),
        (Binary::Sub, _) => return sum(right.minus, right.symbol, right.addend.wrapping_neg()),
        (Binary::Mul, Some((left, right))) => left.wrapping_mul(right),
        (Binary::And, Some((left, right))) => left & right,
        (Binary::Or, Some((left, right))) => left | right,
        (Binary::Xor, Some((left, right))) => left ^ right,
        (Binary::Shl, Some((left, right))) => left.wrapping_shl(right as u32),
        (Binary::LShr, Some((left, right))) => (left as u64).wrapping_shr(right as u32) as i64,
        _ => return None,
    };
    Some(number.into())
}

fn pad(builder: &mut Builder, from: u64, to: u64) -> Result<()> {
    if to > from { builder.zeros(to - from) } else { Ok(()) }
}

/// Writes the low `size` bytes of an integer whose words come least significant first.
fn integer(builder: &mut Builder, words: &[u64], size: u32) {
    if let (&[word], 1 | 2 | 4 | 8) = (words, size) {
        return builder.integer(word, size as u8);
    }
    let mut bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).take(size as usize).collect();
    if builder.machine().endian == Endian::Big {
        bytes.reverse();
    }
    builder.bytes(&bytes);
}
