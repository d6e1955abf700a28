//! Hexagon's calling convention, from its ABI.
//!
//! Words go in r0 to r5 and doublewords in even pairs of those; the rest, and all structures, go on the stack. On
//! Linux further arguments are passed like named ones, and elsewhere all on the stack.

use fourge_asm::hexagon::{TABLE, class, op, reg};
use fourge_asm::{Machine, Reg};
use smallvec::SmallVec;

use crate::abi::{Abi, Constraint, Form, Item, Kind, Place, Placement, Used};
use crate::lir::{Builder, Flags, Node, Op, Predicate, Slot, Type, Value};

/// How many registers hold arguments.
const REGISTERS: u32 = 6;
/// How many hold results.
const RESULTS: u32 = 2;

/// Hexagon's conventions.
pub struct Conventions;

/// The next register, or the next pair if `size` is eight.
fn register(used: &mut Used, size: u32) -> Option<Place> {
    let first = used.integers.next_multiple_of(size / 4);
    used.integers = (first + size / 4).min(REGISTERS);
    (first < REGISTERS).then(|| match size {
        8 => Place::Register(reg::D0.offset(first as u16 / 2), Type::I64),
        _ => Place::Register(reg::R0.offset(first as u16), Type::I32),
    })
}

/// The sizes of the words or doublewords that hold an item.
fn pieces(item: &Item) -> impl Iterator<Item = u32> {
    std::iter::repeat_n(if item.size > 4 { 8 } else { 4 }, item.size.div_ceil(8) as usize)
}

/// Where a variadic function stores a register, from the stack pointer on entry.
fn saved_at(register: u32) -> i32 {
    -4 * (REGISTERS - register) as i32
}

impl Abi for Conventions {
    fn argument(&self, machine: &Machine, used: &mut Used, item: &Item) -> Placement {
        if item.kind == Kind::Block {
            // llc gives a named structure whole doublewords; `va_arg` looks for one by its own alignment.
            let unit = if item.is_named { 8 } else { 4 };
            return Placement::at(used.take_stack(item.size.next_multiple_of(unit), item.align.max(unit)));
        }
        let takes_registers = item.is_named || machine.linux;
        let place = |size| {
            takes_registers.then(|| register(used, size)).flatten().unwrap_or_else(|| used.take_stack(size, size))
        };
        Placement { form: Form::Direct, places: pieces(item).map(place).collect() }
    }

    fn result(&self, _: &Machine, used: &mut Used, item: &Item) -> Option<Placement> {
        let places = pieces(item).map(|size| register(used, size).filter(|_| item.kind != Kind::Block));
        let places = places.collect::<Option<_>>()?;
        (used.integers <= RESULTS).then_some(Placement { form: Form::Direct, places })
    }

    fn stack_alignment(&self, _: &Machine) -> u32 {
        8
    }

    fn static_chain(&self) -> Reg {
        reg::R14
    }

    fn exception_registers(&self) -> [Reg; 2] {
        [reg::R0, reg::R1]
    }

    fn unnamed_registers(&self, machine: &Machine, named: Used) -> Vec<(Reg, Type, i32)> {
        let unnamed = named.integers..if machine.linux { REGISTERS } else { 0 };
        unnamed.map(|index| (reg::R0.offset(index as u16), Type::I32, saved_at(index))).collect()
    }

    fn list_length(&self, machine: &Machine) -> u32 {
        if machine.linux { 3 } else { 1 }
    }

    /// On Linux: the next stored register, the end of those, and the next argument on the stack.
    fn start_list(&self, builder: &mut Builder, named: Used) -> SmallVec<Value, 3> {
        let [next, end, on_stack] = [saved_at(named.integers), 0, named.stack as i32]
            .map(|offset| builder.slot_address(Slot::INCOMING, offset));
        if builder.target.machine.linux { SmallVec::from([next, end, on_stack]) } else { SmallVec::from([on_stack]) }
    }

    fn next_argument(&self, builder: &mut Builder, list: Value, size: u32, _: u32) -> Value {
        let (size, align) = (i64::from(size.next_multiple_of(4)), if size > 4 { 8 } else { 4 });
        let field = |builder: &mut Builder, offset: i64| {
            let place = builder.add(list, offset);
            (place, builder.load(Op::Load, Type::I32, place, 4, Flags::empty()))
        };
        let step = |builder: &mut Builder, offset| {
            let (place, pointer) = field(builder, offset);
            let raised = builder.add(pointer, align - 1);
            let address = builder.and(raised, -align);
            (place, pointer, address, builder.add(address, size))
        };
        let (_, _, mut address, mut next) = step(builder, 0);
        if builder.target.machine.linux {
            let ((_, end), (place, unchanged, on_stack, after)) = (field(builder, 4), step(builder, 8));
            let is_on_stack = builder.compare(Predicate::UGt, next, end);
            let stack_next = builder.select(is_on_stack, after, unchanged);
            builder.store(Op::Store, stack_next, place, 4, Flags::empty());
            (address, next) =
                (builder.select(is_on_stack, on_stack, address), builder.select(is_on_stack, after, next));
        }
        builder.store(Op::Store, next, list, 4, Flags::empty());
        address
    }

    fn constraint(&self, _: &Machine, code: &str, ty: Type) -> Option<Constraint> {
        (code == "r").then(|| Constraint::Class(if ty.bits() == 64 { &class::PAIR } else { &class::GPR }))
    }

    fn register(&self, _: &Machine, name: &str) -> Option<Reg> {
        TABLE.registers_named(name.as_bytes()).next()
    }

    /// Shifts bytes by a constant as one integer, and clears the bits that crossed between lanes.
    fn expand(&self, builder: &mut Builder, node: &Node) -> Option<Value> {
        let is_byte_shift = matches!(node.op, Op::Shl | Op::LShr) && node.ty.lane() == Type::I8;
        let count = is_byte_shift.then(|| builder.function.as_constant(node.args[1]))??.clamp(0, 8);
        let bits = builder.op(Op::Bitcast, Type::integer(node.ty.bits())?, &node.args[..1]);
        let shifted = builder.binary(node.op, bits, count);
        let lanes = builder.op(Op::Bitcast, node.ty, &[shifted]);
        Some(builder.and(lanes, if node.op == Op::Shl { 0xff << count } else { 0xff >> count }))
    }

    fn intrinsic(&self, builder: &mut Builder, name: &str, inputs: &[Value], result: Type) -> Result<Value, String> {
        match (name, inputs) {
            ("hexagon.Y2.dcfetch" | "hexagon.prefetch", &[address]) => {
                let offset = builder.constant(Type::I32, 0);
                Ok(builder.machine(Op::MachineEffect, op::DCFETCH, Type::Void, &[address, offset]))
            }
            _ => super::intrinsics::emit(builder, name, inputs, result),
        }
    }
}
