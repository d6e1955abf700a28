//! The SPU's calling convention, from the SPU Application Binary Interface Specification.
//!
//! Every scalar takes one register or one quadword of the stack, and anything larger takes its memory image in as
//! many as it needs. A `va_list` is one pointer, since the IR comes from a front end for such a machine.

use fourge_asm::spu::{TABLE, class, reg};
use fourge_asm::{Machine, Reg};
use smallvec::SmallVec;

use crate::abi::{Abi, Constraint, Form, Item, Kind, Place, Placement, Used};
use crate::lir::{Builder, Flags, Node, Op, Predicate, Slot, Type, Value};

/// How many registers hold arguments or results.
const REGISTERS: u32 = 72;
/// The back chain and the callee's copy of the link register, which lie between the stored register arguments and
/// those on the stack.
pub(super) const LINKAGE_SIZE: u32 = 32;
/// An address has only 18 bits, so from this bit up a `va_list` holds one more than the number of stored registers
/// that remain, or 0 once it has moved on to the stack.
const REMAINING_SHIFT: i64 = 24;

/// The SPU's conventions.
pub struct Conventions;

/// The type in which each of an item's quadwords is held.
fn register_type(item: &Item) -> Type {
    match (item.kind, item.size) {
        (Kind::Vector | Kind::Block, _) => Type::V16I8,
        (Kind::Float, 4) => Type::F32,
        (Kind::Float, 8) => Type::F64,
        (_, ..=4) => Type::I32,
        (_, ..=8) => Type::I64,
        _ => Type::I128,
    }
}

fn in_registers(used: &mut Used, item: &Item) -> Option<Placement> {
    let first = used.integers;
    used.integers = (first + item.size.div_ceil(16)).min(REGISTERS + 1);
    let places = (first..used.integers).map(|index| Place::Register(reg::R3.offset(index as u16), register_type(item)));
    (used.integers <= REGISTERS).then(|| Placement { form: Form::Direct, places: places.collect() })
}

impl Abi for Conventions {
    fn reserved(&self, _: &Machine) -> Used {
        Used { stack: LINKAGE_SIZE, ..Used::default() }
    }

    fn argument(&self, _: &Machine, used: &mut Used, item: &Item) -> Placement {
        // The front end's `va_arg` reads a structure through a pointer, but a `long double` as itself.
        let (item, form) = match item.kind == Kind::Block && !item.is_named && !item.is_boxed_float {
            true => (&Item { kind: Kind::Integer, size: 4, ..*item }, Form::Indirect),
            false => (item, Form::Direct),
        };
        let placement = in_registers(used, item).unwrap_or_else(|| {
            let place = used.take_stack(item.size.next_multiple_of(register_type(item).bytes()), 16);
            used.stack = used.stack.next_multiple_of(16);
            Placement::at(place)
        });
        placement.in_form(form)
    }

    fn result(&self, _: &Machine, used: &mut Used, item: &Item) -> Option<Placement> {
        in_registers(used, item)
    }

    fn variable_alignment(&self) -> u32 {
        16
    }

    fn has_threads(&self) -> bool {
        false
    }

    fn static_chain(&self) -> Reg {
        reg::R2
    }

    fn exception_registers(&self) -> [Reg; 2] {
        [reg::R3, reg::R4]
    }

    fn unnamed_registers(&self, _: &Machine, named: Used) -> Vec<(Reg, Type, i32)> {
        let stored = |index: u32| (reg::R3.offset(index as u16), Type::V16I8, 16 * (index as i32 - REGISTERS as i32));
        (named.integers..REGISTERS).map(stored).collect()
    }

    fn start_list(&self, builder: &mut Builder, named: Used) -> SmallVec<Value, 3> {
        let Some(remaining @ 1..) = REGISTERS.checked_sub(named.integers) else {
            return SmallVec::from([builder.slot_address(Slot::INCOMING, named.stack as i32)]);
        };
        let first = builder.slot_address(Slot::INCOMING, -16 * remaining as i32);
        SmallVec::from([builder.or(first, i64::from(remaining + 1) << REMAINING_SHIFT)])
    }

    fn next_argument(&self, builder: &mut Builder, list: Value, size: u32, _: u32) -> Value {
        let quadwords = i64::from(size.div_ceil(16));
        let state = builder.load(Op::Load, Type::I32, list, 4, Flags::empty());
        let (count, here) =
            (builder.lshr(state, REMAINING_SHIFT), builder.zero_extend_low(state, REMAINING_SHIFT as u32));
        let is_stored = builder.compare(Predicate::UGt, count, quadwords);
        let is_on_stack = builder.compare(Predicate::Eq, count, 0);
        let (stays, unused) = (builder.or(is_stored, is_on_stack), builder.shl(count, 4));
        let gap = builder.add(unused, i64::from(LINKAGE_SIZE) - 16);
        let beyond = builder.add(here, gap);
        let address = builder.select(stays, here, beyond);
        let counted = builder.sub(state, quadwords << REMAINING_SHIFT);
        let current = builder.select(is_stored, counted, address);
        let next = builder.add(current, 16 * quadwords);
        builder.store(Op::Store, next, list, 4, Flags::empty());
        address
    }

    fn constraint(&self, _: &Machine, code: &str, _: Type) -> Option<Constraint> {
        Some(match code {
            "r" => Constraint::Class(&class::GPR),
            "I" => Constraint::Range(-64, 63),
            "J" => Constraint::Range(0, 127),
            "K" => Constraint::Range(-512, 511),
            _ => return None,
        })
    }

    fn register(&self, _: &Machine, name: &str) -> Option<Reg> {
        TABLE.registers_named(format!("${}", name.trim_start_matches(['$', 'r'])).as_bytes()).next()
    }

    fn expand(&self, builder: &mut Builder, node: &Node) -> Option<Value> {
        super::floats::expand(builder, node)
    }

    fn intrinsic(&self, builder: &mut Builder, name: &str, inputs: &[Value], result: Type) -> Result<Value, String> {
        super::intrinsics::lower(builder, name, inputs, result)
    }
}
