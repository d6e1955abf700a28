//! MIPS's calling conventions: o32 and n64, with hard or soft float.
//!
//! Both lay the arguments out as the words of one structure, whose first four or eight go in registers. Front ends
//! have already cut structures into words, marking them `inreg`.

use fourge_asm::mips::{TABLE, class, feature, reg};
use fourge_asm::{Endian, FloatAbi, Machine, Reg};

use crate::abi::{Abi, Constraint, Form, Item, Kind, Place, Placement, Used};
use crate::lir::{Builder, Node, Op, Type, Value};

/// The bytes that an o32 caller always provides, as a home for the register arguments.
const HOME_AREA: u32 = 16;

/// MIPS's conventions. `Used::integers` counts words, and on o32 `Used::floats` the arguments in float registers.
pub struct Conventions;

fn word(machine: &Machine) -> Type {
    if machine.is_64_bit() { Type::I64 } else { Type::I32 }
}

fn register_count(machine: &Machine) -> u32 {
    if machine.is_64_bit() { 8 } else { 4 }
}

/// The type of the float registers that may hold an item.
fn float_type(machine: &Machine, item: &Item) -> Option<Type> {
    let is_held = item.kind == Kind::Float && item.size >= 4 && machine.float_abi != FloatAbi::Soft;
    (is_held && (item.size <= 8 || machine.is_64_bit())).then_some(if item.size == 4 { Type::F32 } else { Type::F64 })
}

/// The float register with this number, or the pair that starts there.
fn float_register(machine: &Machine, number: u32, ty: Type) -> Place {
    let is_pair = ty == Type::F64 && !machine.has(feature::FP64);
    Place::Register(if is_pair { reg::D0.offset(number as u16 / 2) } else { reg::F0.offset(number as u16) }, ty)
}

/// A piece of a structure is where a load of the whole word would have put it.
fn form(machine: &Machine, item: &Item) -> Form {
    if item.in_register && item.kind == Kind::Integer && machine.endian == Endian::Big {
        Form::Upper
    } else {
        Form::Direct
    }
}

fn o32_argument(machine: &Machine, used: &mut Used, item: &Item) -> Placement {
    // Only floats that no other kind of argument precedes go in float registers.
    let float = float_type(machine, item).filter(|_| !item.in_variadic && used.floats < 2);
    let first = used.integers.next_multiple_of(match (item.kind, item.align) {
        // The ABI has no `fp128`. llc aligns one only if it is all on the stack.
        (Kind::Float, 16) if used.integers < 4 => 1,
        (Kind::Float, 16) => 4,
        (_, 8..) if item.size > 4 => 2,
        _ => 1,
    });
    used.integers = first + item.size.div_ceil(4);
    used.stack = used.stack.max(4 * used.integers);
    if let Some(ty) = float {
        used.floats += 1;
        return Placement::at(float_register(machine, 10 + 2 * used.floats, ty));
    }
    used.floats = 2;
    let registers = (first..used.integers.min(4)).map(|index| Place::Register(reg::A0.offset(index as u16), Type::I32));
    let rest = first.max(4)..used.integers;
    let stack = (!rest.is_empty()).then(|| Place::Stack { offset: 4 * rest.start, size: 4 * rest.len() as u32 });
    Placement { form: form(machine, item), places: registers.chain(stack).collect() }
}

fn n64_argument(machine: &Machine, used: &mut Used, item: &Item) -> Placement {
    let float = float_type(machine, item).filter(|_| item.is_named);
    let first = used.integers.next_multiple_of(if item.align >= 16 && (item.kind == Kind::Block || !item.is_named) {
        2
    } else {
        1
    });
    used.integers = first + item.size.div_ceil(8);
    used.stack = 8 * used.integers.saturating_sub(8);
    let registers = (first..used.integers.min(8)).map(|index| match float {
        Some(ty) => float_register(machine, 12 + index, ty),
        None => Place::Register(reg::A0.offset(index as u16), Type::I64),
    });
    let rest = first.max(8)..used.integers;
    let size = if float == Some(Type::F32) { 4 } else { 8 * rest.len() as u32 };
    let stack = (!rest.is_empty()).then(|| Place::Stack { offset: 8 * (rest.start - 8), size });
    Placement { form: form(machine, item), places: registers.chain(stack).collect() }
}

impl Abi for Conventions {
    fn stack_alignment(&self, machine: &Machine) -> u32 {
        2 * word(machine).bytes()
    }

    fn reserved(&self, machine: &Machine) -> Used {
        Used { stack: if machine.is_64_bit() { 0 } else { HOME_AREA }, ..Used::default() }
    }

    fn argument(&self, machine: &Machine, used: &mut Used, item: &Item) -> Placement {
        if machine.is_64_bit() { n64_argument(machine, used, item) } else { o32_argument(machine, used, item) }
    }

    fn result(&self, machine: &Machine, used: &mut Used, item: &Item) -> Option<Placement> {
        let take = |count: &mut u32, limit: u32| (*count < limit).then(|| std::mem::replace(count, *count + 1));
        let is_quad = item.kind == Kind::Float && item.size == 16;
        let places = match float_type(machine, item) {
            _ if item.kind == Kind::Block => return None,
            // A `long double` that is the only member of a structure comes back in neighbouring registers.
            Some(ty) => (0..item.size.div_ceil(8))
                .map(|_| {
                    Some(float_register(
                        machine,
                        take(&mut used.floats, 2)? * if is_quad && item.in_register { 1 } else { 2 },
                        ty,
                    ))
                })
                .collect::<Option<_>>()?,
            None => {
                let order: &[Reg] = match machine.is_64_bit() {
                    true if is_quad => &[reg::V0, reg::A0],
                    true if item.size > 4 || item.in_register || item.kind == Kind::Vector => &[reg::V0, reg::V1],
                    _ => &[reg::V0, reg::V1, reg::A0, reg::A1],
                };
                let words = 0..item.size.div_ceil(word(machine).bytes());
                words
                    .map(|_| {
                        Some(Place::Register(
                            order[take(&mut used.integers, order.len() as u32)? as usize],
                            word(machine),
                        ))
                    })
                    .collect::<Option<_>>()?
            }
        };
        Some(Placement { form: if machine.is_64_bit() { form(machine, item) } else { Form::Direct }, places })
    }

    fn returns_result_address(&self) -> bool {
        true
    }

    fn has_quad_long_double(&self, machine: &Machine) -> bool {
        machine.is_64_bit()
    }

    fn static_chain(&self) -> Reg {
        reg::T7
    }

    fn exception_registers(&self) -> [Reg; 2] {
        [reg::A0, reg::A1]
    }

    fn unnamed_registers(&self, machine: &Machine, named: Used) -> Vec<(Reg, Type, i32)> {
        let (word, count) = (word(machine), register_count(machine));
        let start = if machine.is_64_bit() { -64 } else { 0 };
        (named.integers..count)
            .map(|index| (reg::A0.offset(index as u16), word, start + (index * word.bytes()) as i32))
            .collect()
    }

    fn constraint(&self, machine: &Machine, code: &str, ty: Type) -> Option<Constraint> {
        Some(match code {
            "r" | "d" | "y" if !ty.is_float() => Constraint::Class(&class::GPR),
            "f" if ty.is_float() && !machine.has(feature::SOFT_FLOAT) => {
                Constraint::Class(if ty == Type::F64 { &class::FPR_DOUBLE } else { &class::FPR })
            }
            "c" => Constraint::Fixed(reg::T9),
            "l" => Constraint::Fixed(reg::LO),
            "I" => Constraint::Range(-32768, 32767),
            "J" => Constraint::Range(0, 0),
            "K" => Constraint::Range(0, 65535),
            "N" => Constraint::Range(-65535, -1),
            "O" => Constraint::Range(-16384, 16383),
            "P" => Constraint::Range(1, 65535),
            "R" | "ZC" => Constraint::Memory,
            _ => return None,
        })
    }

    fn register(&self, machine: &Machine, name: &str) -> Option<Reg> {
        let name = format!("${}", name.trim_start_matches('$'));
        TABLE.registers_named(name.as_bytes()).find(|&reg| machine.isa().names_register(machine, name.as_bytes(), reg))
    }

    /// An unsigned word becomes a double as the low bits of 2^52, less 2^52.
    fn expand(&self, builder: &mut Builder, node: &Node) -> Option<Value> {
        const TWO_TO_THE_52: i64 = 0x4330_0000 << 32;
        let is_wanted = node.op == Op::UToF && builder.ty(node.args[0]) == Type::I32;
        (is_wanted && builder.target.converts(Op::Pair, Type::F64, Type::I32)).then(|| {
            let (high, bias) =
                (builder.constant(Type::I32, TWO_TO_THE_52 >> 32), builder.constant(Type::F64, TWO_TO_THE_52));
            let biased = builder.op(Op::Pair, Type::F64, &[node.args[0], high]);
            let exact = builder.op(Op::FSub, Type::F64, &[biased, bias]);
            if node.ty == Type::F32 { builder.op(Op::FRound, Type::F32, &[exact]) } else { exact }
        })
    }
}
