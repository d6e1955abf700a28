//! What the arguments say about block parameters: some always get the same value, and others have known bits.
//!
//! Both are solved optimistically, so that parameters which only feed one another do not hide the answer.

use super::dead::arguments_by_param;
use crate::cfg::Block;
use crate::entity::Lists;
use crate::lir::{Bits, Function, Op, Value};

/// Chains of parameters against the block order that are longer than this are given up.
const MOST_SWEEPS: usize = 8;

/// Replaces redundant parameters, and works out the known bits of the others afresh.
pub(super) fn refine_params(function: &mut Function, order: &[Block]) {
    let arguments = arguments_by_param(function, order);
    let mut params: Vec<Value> = order.iter().flat_map(|&block| &function.blocks[block].params).copied().collect();
    for _ in 0..MOST_SWEEPS {
        let count = params.len();
        params.retain(|&param| {
            function[param].op == Op::Param && !replace_if_redundant(function, param, arguments.get(param))
        });
        if params.len() == count {
            break;
        }
    }
    params.retain(|&param| function[param].ty.is_word());
    forget(function, &params);
    for &block in order {
        for index in 0..function.blocks[block].nodes.len() {
            let value = function.blocks[block].nodes[index];
            if function[value].ty.is_word() {
                function.resolve_operands(value);
                function.refresh_bits(value);
            }
        }
    }
    if !solve_bits(function, &params, &arguments) {
        forget(function, &params);
    }
}

fn forget(function: &mut Function, params: &[Value]) {
    for &param in params {
        function.bits[param] = Bits::unknown(function[param].ty);
    }
}

fn replace_if_redundant(function: &mut Function, param: Value, arguments: &[Value]) -> bool {
    let mut others = arguments.iter().map(|&argument| function.resolve(argument)).filter(|&argument| argument != param);
    let only = others.next().filter(|&first| others.all(|other| other == first));
    only.inspect(|&only| function.replace(param, only)).is_some()
}

/// Whether a solution was reached.
fn solve_bits(function: &mut Function, params: &[Value], arguments: &Lists<Value, Value>) -> bool {
    for &param in params {
        function.bits[param] = Bits::extended(function[param].ty, 0, false);
    }
    (0..MOST_SWEEPS).any(|_| {
        let mut is_stable = true;
        for &param in params {
            let old = function.bits[param];
            let new = arguments
                .get(param)
                .iter()
                .fold(old, |bits, &argument| bits.either(function.bits[function.resolve(argument)]));
            function.bits[param] = new;
            is_stable &= new == old;
        }
        is_stable
    })
}
