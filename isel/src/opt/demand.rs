//! Works out backwards which bits of each value matter, and drops the masks and extensions that only set others.
//!
//! This changes the bits that do not matter, so `Function::bits` is stale afterwards.

use super::dead::{arguments_by_param, effects};
use crate::cfg::Block;
use crate::entity::Table;
use crate::lir::{Builder, Function, Node, Op, Type, Value, from_lowest, up_to};

const ALL: u64 = u64::MAX;

/// Removes the operations whose work no user sees.
pub(super) fn narrow_to_demand(builder: &mut Builder, order: &[Block]) {
    let demand = demanded_bits(builder.function, order);
    for &block in order {
        for index in 0..builder.function.blocks[block].nodes.len() {
            let value = builder.function.blocks[block].nodes[index];
            if builder.function[value].ty.is_word() && demand[value] != 0 {
                narrow(builder, value, &demand);
            }
        }
    }
}

fn demanded_bits(function: &mut Function, order: &[Block]) -> Table<Value, u64> {
    let arguments = arguments_by_param(function, order);
    let mut demand = Table::<Value, u64>::filled(function.nodes.len(), 0);
    let mut work = effects(function, order);
    while let Some(value) = work.pop() {
        function.resolve_operands(value);
        let node = &function[value];
        let inputs = if node.op == Op::Param { arguments.get(value) } else { function.operands(value) };
        for (index, &input) in inputs.iter().enumerate() {
            let input = function.resolve(input);
            // Resolving may have made a constant, which the table does not reach.
            if function[input].floats() {
                continue;
            }
            let ty = function[input].ty;
            let wanted =
                if ty.is_word() { operand_demand(function, node, index, demand[value]) & ty.mask() } else { ALL };
            if wanted & !demand[input] != 0 {
                demand[input] |= wanted;
                work.push(input);
            }
        }
    }
    demand
}

/// The bits of an operand that decide the `demand`ed bits of `node`.
fn operand_demand(function: &Function, node: &Node, index: usize, demand: u64) -> u64 {
    let constant = || function.as_constant(node.args[1]).map(|constant| constant as u64);
    let amount = || constant().map(|amount| amount & u64::from(node.ty.lane_bits() - 1));
    match (node.op, index) {
        (Op::Store8, 0) => 0xff,
        (Op::Store16, 0) => 0xffff,
        _ if !node.ty.is_word() => ALL,
        (Op::And, 0) => demand & constant().unwrap_or(ALL),
        (Op::Param | Op::And | Op::Or | Op::Xor | Op::Select | Op::Trunc | Op::Low | Op::ZExt, _) => demand,
        (Op::Mul, 0) => up_to(demand) >> constant().map_or(0, |factor| factor.trailing_zeros() % 64),
        (Op::Add | Op::Sub | Op::Mul, _) => up_to(demand),
        (Op::Shl, 0) => amount().map_or(up_to(demand), |amount| demand >> amount),
        (Op::LShr, 0) => amount().map_or(from_lowest(demand), |amount| demand << amount),
        (Op::AShr, 0) => amount().map_or(from_lowest(demand), |amount| {
            let sees_sign = demand & !(node.ty.mask() >> amount) != 0;
            demand << amount | u64::from(sees_sign) << (node.ty.bits() - 1)
        }),
        (Op::SExt, _) => demand | u64::from(demand >> 32 != 0) << 31,
        _ => ALL,
    }
}

fn narrow(builder: &mut Builder, value: Value, demands: &Table<Value, u64>) {
    let function = &mut *builder.function;
    let (node, demand) = (function[value], demands[value]);
    let operand = node.args[0];
    match node.op {
        Op::And | Op::Or | Op::Xor => {
            let changed = function.as_constant(node.args[1]).map(|bits| if node.op == Op::And { !bits } else { bits });
            if changed.is_some_and(|changed| changed as u64 & demand == 0) {
                function.replace(value, operand);
            } else if let Some(constant) = function.as_constant(node.args[1]) {
                // Copies of the highest bit that matters may bring the constant within reach of an immediate.
                let shorter = constant << demand.leading_zeros() >> demand.leading_zeros();
                if shorter.unsigned_abs() < constant.unsigned_abs() >> 4 {
                    function[value].args[1] = function.constant(node.ty, shorter);
                }
            }
        }
        Op::AShr | Op::LShr if function[operand].op == Op::Shl && function[operand].args[1] == node.args[1] => {
            let Some(amount) = function.as_constant(node.args[1]) else { return };
            let (source, kept) = (function[operand].args[0], node.ty.mask() >> amount);
            if demand & !kept == 0 {
                return function.replace(value, source);
            }
            match function[source].op {
                _ if node.op == Op::LShr || demands[source] & !kept != 0 => {}
                Op::LoadU8 if kept == 0xff => function[source].op = Op::LoadS8,
                Op::LoadU16 if kept == 0xffff => function[source].op = Op::LoadS16,
                _ => {}
            }
        }
        Op::ZExt | Op::SExt if demand >> 32 == 0 && function[operand].ty == Type::I32 => {
            let inner = function[operand];
            if inner.op == Op::Trunc && function[inner.args[0]].ty == node.ty {
                function.replace(value, inner.args[0]);
            } else if builder.target.machine.is_64_bit() {
                // The register already holds the sign extension.
                function[value].op = Op::SExt;
            }
        }
        _ => {}
    }
}
