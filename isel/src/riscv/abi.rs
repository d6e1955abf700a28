//! RISC-V's calling conventions, from the psABI: ilp32, ilp32f, ilp32d, lp64, lp64f and lp64d.
//!
//! Front ends have already turned small structures into scalars, so only the rules for scalars are here.

use fourge_asm::riscv::{TABLE, class, feature, reg};
use fourge_asm::{FloatAbi, Machine, Reg};

use crate::abi::{Abi, Constraint, Form, Item, Kind, Place, Placement, Used};
use crate::lir::Type;

/// How many registers of each kind hold arguments.
const ARGUMENTS: u32 = 8;
/// How many registers, of both kinds together, hold results.
const RESULTS: u32 = 2;

/// RISC-V's conventions.
pub struct Conventions;

fn word(machine: &Machine) -> Type {
    if machine.is_64_bit() { Type::I64 } else { Type::I32 }
}

/// The next of the first `limit` float registers, if the item may go there.
fn float_register(machine: &Machine, used: &mut Used, item: &Item, limit: u32) -> Option<Placement> {
    let (ty, needed) = if item.size == 8 { (Type::F64, FloatAbi::Double) } else { (Type::F32, FloatAbi::Single) };
    if item.kind != Kind::Float || item.size > 8 || !item.is_named || machine.float_abi < needed || used.floats == limit
    {
        return None;
    }
    used.floats += 1;
    let placement = Placement::at(Place::Register(reg::FA0.offset(used.floats as u16 - 1), ty));
    Some(if item.size == 2 { placement.in_form(Form::Boxed) } else { placement })
}

fn integer_register(machine: &Machine, used: &mut Used, limit: u32) -> Option<Place> {
    (used.integers < limit).then(|| {
        used.integers += 1;
        Place::Register(reg::A0.offset(used.integers as u16 - 1), word(machine))
    })
}

impl Abi for Conventions {
    fn argument(&self, machine: &Machine, used: &mut Used, item: &Item) -> Placement {
        if let Some(placement) = float_register(machine, used, item, ARGUMENTS) {
            return placement;
        }
        let width = word(machine).bytes();
        let is_indirect = item.kind == Kind::Block || item.size > 2 * width;
        let words = if is_indirect { 1 } else { item.size.div_ceil(width) };
        let first_align = if words == 2 { item.align.clamp(width, 2 * width) } else { width };
        if !item.is_named && first_align > width {
            used.integers = used.integers.next_multiple_of(2);
        }
        let places = (0..words).map(|index| {
            let align = if index == 0 { first_align } else { width };
            integer_register(machine, used, ARGUMENTS).unwrap_or_else(|| used.take_stack(width, align))
        });
        Placement { form: if is_indirect { Form::Indirect } else { Form::Direct }, places: places.collect() }
    }

    fn result(&self, machine: &Machine, used: &mut Used, item: &Item) -> Option<Placement> {
        if item.kind == Kind::Block {
            return None;
        }
        let placement = float_register(machine, used, item, RESULTS).or_else(|| {
            let words = 0..item.size.div_ceil(word(machine).bytes());
            let places = words.map(|_| integer_register(machine, used, RESULTS)).collect::<Option<_>>()?;
            Some(Placement { form: Form::Direct, places })
        });
        placement.filter(|_| used.integers + used.floats <= RESULTS)
    }

    fn passes_lanes(&self) -> bool {
        true
    }

    fn has_quad_long_double(&self, _: &Machine) -> bool {
        true
    }

    fn static_chain(&self) -> Reg {
        reg::T2
    }

    fn exception_registers(&self) -> [Reg; 2] {
        [reg::A0, reg::A1]
    }

    fn unnamed_registers(&self, machine: &Machine, named: Used) -> Vec<(Reg, Type, i32)> {
        let word = word(machine);
        let below = |index: u32| -(((ARGUMENTS - index) * word.bytes()) as i32);
        (named.integers..ARGUMENTS).map(|index| (reg::A0.offset(index as u16), word, below(index))).collect()
    }

    fn constraint(&self, machine: &Machine, code: &str, ty: Type) -> Option<Constraint> {
        Some(match code {
            "r" if !ty.is_float() => Constraint::Class(&class::GPR),
            "cr" if !ty.is_float() => Constraint::Class(&class::GPR_SHORT),
            "f" if ty.is_float() && machine.has(feature::F) => Constraint::Class(&class::FPR),
            "cf" if ty.is_float() && machine.has(feature::F) => Constraint::Class(&class::FPR_SHORT),
            "I" => Constraint::Range(-2048, 2047),
            "J" => Constraint::Range(0, 0),
            "K" => Constraint::Range(0, 31),
            "A" => Constraint::Memory,
            _ => return None,
        })
    }

    fn register(&self, _: &Machine, name: &str) -> Option<Reg> {
        TABLE.registers_named(name.as_bytes()).next()
    }
}
