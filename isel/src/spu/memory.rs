//! Loads and stores of any size on a machine that only moves aligned quadwords.
//!
//! A scalar is loaded with its quadword and rotated to the preferred slot, and stored by inserting it into its
//! quadword. The rotation is constant, or nothing, where the address is known modulo 16, and the insertion is left out
//! where the scalar has its quadword to itself.

use fourge_asm::spu::{kind, op};
use fourge_asm::{Modifier, Opcode};

use super::Pseudo;
use super::shuffles::rotate_bytes;
use crate::lir::{Node, Op, Slot, Type, Value};
use crate::mir::{Operand, Register};
use crate::select::Selector;

/// One of the forms of address.
#[derive(Clone, Copy)]
enum Form {
    Displaced(i64, Operand),
    Indexed(Register, Register),
    Absolute(Operand),
}

/// An address modulo 16: a constant, plus a register unless it is known.
#[derive(Clone, Copy)]
struct Phase(i64, Option<Register>);

/// Whether any symbol plus this offset is still an address, as relocations demand. The stack lies above all symbols.
pub(super) fn is_within_store(offset: i32) -> bool {
    (0..4096).contains(&offset)
}

/// The address modulo 16, where that is known.
fn residue(cx: &Selector, address: Value) -> Option<i64> {
    let (base, offset) = cx.function.split_offset(address);
    let node = &cx.function[base];
    let own = match node.op {
        Op::Const => node.imm,
        Op::Slot => node.offset().into(),
        Op::Symbol if cx.function.symbols[node.symbol()].align >= 16 => node.offset().into(),
        _ if cx.bits(base).possible & 15 == 0 => 0,
        _ => return None,
    };
    Some((own + offset) & 15)
}

/// The form and the phase of the address of an access.
fn locate(cx: &mut Selector, access: Value) -> (Form, Phase) {
    let access = cx.function[access];
    let address = access.args[access.address_index().expect("a load or store")];
    let known = if access.align_log2 >= 4 { Some(0) } else { residue(cx, address) };
    let (node, (base, offset)) = (cx.function[address], cx.function.split_offset(address));
    let form = match node.op {
        Op::Slot => Form::Displaced(i64::from(node.offset()) & !15, Operand::Slot(node.slot())),
        Op::Symbol if let Some(known) = known.filter(|_| is_within_store(node.offset())) => {
            Form::Absolute(Operand::Symbol(node.symbol(), node.offset() - known as i32, Modifier::NONE))
        }
        Op::Const => Form::Absolute(Operand::Imm(node.imm & 0x3fff0)),
        Op::Add
            if offset != 0
                && kind::D_FORM_OFFSET.fits(offset & !15)
                && (offset % 16 == 0 || residue(cx, base) == Some(0)) =>
        {
            let base = cx.register(base);
            return (
                Form::Displaced(offset & !15, base.into()),
                known.map_or(Phase(0, Some(base)), |known| Phase(known, None)),
            );
        }
        Op::Add if known.is_some() || residue(cx, node.args[1]) == Some(0) => {
            let [index, base] = [0, 1].map(|place| cx.register(node.args[place]));
            return (Form::Indexed(index, base), known.map_or(Phase(0, Some(index)), |known| Phase(known, None)));
        }
        _ => {
            let whole = cx.register(address);
            return (Form::Displaced(0, whole.into()), known.map_or(Phase(0, Some(whole)), |known| Phase(known, None)));
        }
    };
    (form, Phase(known.expect("these forms have a known residue"), None))
}

fn load_quadword(cx: &mut Selector, form: Form) -> Register {
    match form {
        Form::Displaced(offset, base) => cx.emit(op::LQD, (offset, base)),
        Form::Indexed(index, base) => cx.emit(op::LQX, (index, base)),
        Form::Absolute(address) => cx.emit(op::LQA, address),
    }
}

fn store_quadword(cx: &mut Selector, value: Register, form: Form) {
    match form {
        Form::Displaced(offset, base) => cx.emit(op::STQD, (value, offset, base)),
        Form::Indexed(index, base) => cx.emit(op::STQX, (value, index, base)),
        Form::Absolute(address) => cx.emit(op::STQA, (value, address)),
    };
}

/// Loads a value to the start of a register.
pub(super) fn load(cx: &mut Selector, root: Value) -> Register {
    let (form, Phase(known, varying)) = locate(cx, root);
    let quadword = load_quadword(cx, form);
    match varying {
        Some(address) => cx.emit(op::ROTQBY, (quadword, address)),
        None => rotate_bytes(cx, quadword, known),
    }
}

/// Loads a byte or a halfword to the top of a word, and shifts it down.
pub(super) fn load_narrow(cx: &mut Selector, root: Value, is_signed: bool) -> Register {
    let bits = 8 * i64::from(cx.function.access_size(&cx.function[root]));
    let raised = load(cx, root);
    cx.emit(if is_signed { op::ROTMAI } else { op::ROTMI }, (raised, bits - 32))
}

/// The control for `shufb` that inserts a scalar of `size` bytes at `offset` from `base`.
pub(super) fn insertion_control(cx: &mut Selector, size: u32, offset: i64, base: Option<Register>) -> Register {
    match base {
        Some(base) => cx.emit(insertion_opcode(size), (offset, base)),
        None => cx.pseudo(Pseudo::INSERTION, Type::V16I8, &[Operand::Imm(size.into()), Operand::Imm(offset)]),
    }
}

pub(super) fn insertion_opcode(size: u32) -> Opcode {
    [op::CBD, op::CHD, op::CWD, op::CDD][size.ilog2() as usize]
}

/// Whether `size` bytes at an address begin a quadword whose other bytes are padding.
fn is_alone(cx: &Selector, address: Node, size: u32) -> bool {
    let end = match address.op {
        Op::Slot if ![Slot::INCOMING, Slot::OUTGOING].contains(&address.slot()) => {
            cx.function.slots[address.slot()].size
        }
        Op::Symbol => cx.function.symbols[address.symbol()].own_size.into(),
        _ => return false,
    };
    address.offset() % 16 == 0 && (1..=size.into()).contains(&(end as i64 - i64::from(address.offset())))
}

pub(super) fn store(cx: &mut Selector, root: Value, value: Value) {
    let (size, address) = (cx.function.access_size(&cx.function[root]), cx.function[cx.function[root].args[1]]);
    let ((form, Phase(known, varying)), value) = (locate(cx, root), cx.register(value));
    let quadword = if size == 16 || is_alone(cx, address, size) {
        rotate_bytes(cx, value, (4 - i64::from(size)).max(0))
    } else {
        let (old, control) = (load_quadword(cx, form), insertion_control(cx, size, known, varying));
        cx.emit(op::SHUFB, (value, old, control))
    };
    store_quadword(cx, quadword, form);
}

/// Joins the end of one quadword to the start of the next.
pub(super) fn load_unaligned(cx: &mut Selector, root: Value, address: Value) -> Register {
    let known = residue(cx, address);
    if known.is_some_and(|known| known + i64::from(cx.ty(root).bytes()) <= 16) {
        return load(cx, root);
    }
    let address = cx.register(address);
    let [first, second] = [0, 16].map(|offset| load_quadword(cx, Form::Displaced(offset, address.into())));
    let (head, tail) = if let Some(known) = known {
        (cx.emit(op::SHLQBYI, (first, known)), cx.emit(op::ROTQMBYI, (second, known - 16)))
    } else {
        let (skipped, entering) = (cx.emit(op::ANDI, (address, 15)), cx.emit(op::ORI, (address, -16)));
        (cx.emit(op::SHLQBY, (first, skipped)), cx.emit(op::ROTQMBY, (second, entering)))
    };
    cx.emit(op::OR, (head, tail))
}

/// Merges a value into the quadwords of its first and its last byte, which may be the same one.
pub(super) fn store_unaligned(cx: &mut Selector, value: Value, address: Value) {
    let size = i64::from(cx.ty(value).bytes());
    let (address, own) = (cx.register(address), cx.emit(op::FSMBI, 0xffff << (16 - size) & 0xffff));
    let skipped = cx.emit(op::ANDI, (address, 15));
    let (backwards, forwards) = (cx.emit(op::SFI, (skipped, 0)), cx.emit(op::SFI, (skipped, 16)));
    let (rotated, last) = (cx.emit(op::ROTQBY, (value, forwards)), cx.emit(op::AI, (address, size - 1)));
    for (place, mask) in
        [(address, cx.emit(op::ROTQMBY, (own, backwards))), (last, cx.emit(op::SHLQBY, (own, forwards)))]
    {
        let form = Form::Displaced(0, place.into());
        let old = load_quadword(cx, form);
        let merged = cx.emit(op::SELB, (old, rotated, mask));
        store_quadword(cx, merged, form);
    }
}
