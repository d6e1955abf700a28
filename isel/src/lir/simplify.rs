//! Algebra on one node, needing no knowledge of its users.
//!
//! The canonical forms that rules may rely on: a constant operand is on the right of a commutative operation or a
//! scalar comparison; no constant is subtracted; a constant shift count is above zero and below the width; the sum of
//! an address and a constant is an address with an offset; a condition is negated by its own comparison.

use super::{Builder, Nature, Node, Op, Type, Value, fold};

impl Builder<'_> {
    /// A simpler value equal to `node`, if there is one. Either way, puts the operands of `node` in canonical order.
    pub fn simplified(&mut self, node: &mut Node) -> Option<Value> {
        if node.op.nature() == Nature::Commutative && self.rank(node.args[0]) > self.rank(node.args[1]) {
            node.args.swap(0, 1);
        }
        match node.op {
            Op::Eq | Op::Ne | Op::SLt | Op::SGe | Op::ULt | Op::UGe => self.simplify_comparison(node),
            Op::Select => self.simplify_select(node),
            Op::Pair => self.simplify_pair(node),
            op if (Op::Add..=Op::UMax).contains(&op) => self.simplify_binary(node),
            op if op.arity() == 1 && node.is_pure() => self.simplify_unary(node),
            _ => None,
        }
    }

    /// Of two commuting operands, the one of higher rank goes on the right.
    fn rank(&self, value: Value) -> u8 {
        match self.function[value].op {
            Op::Const | Op::WideConst => 2,
            Op::Symbol | Op::Slot => 1,
            _ => 0,
        }
    }

    /// The left operand and the constant, if `value` is `op` of the two.
    fn with_constant(&self, value: Value, op: Op) -> Option<(Value, i64)> {
        let node = &self.function[value];
        if node.op == op { Some((node.args[0], self.function.as_constant(node.args[1])?)) } else { None }
    }

    fn operand_of(&self, value: Value, op: Op) -> Option<Value> {
        (self.function[value].op == op).then(|| self.function[value].args[0])
    }

    /// The condition, if `value` is its extension to 0 or 1.
    fn extended_condition(&self, value: Value) -> Option<Value> {
        self.operand_of(value, Op::ZExt).filter(|&operand| self.ty(operand) == Type::Bool)
    }

    fn negated_operand(&self, value: Value) -> Option<Value> {
        let node = &self.function[value];
        (node.op == Op::Sub && self.function.as_constant(node.args[0]) == Some(0)).then_some(node.args[1])
    }

    fn simplify_binary(&mut self, node: &Node) -> Option<Value> {
        let (op, ty, [left, right, _]) = (node.op, node.ty, node.args);
        let constants = (self.function.as_constant(left), self.function.as_constant(right));
        if let (Some(left), Some(right)) = constants
            && ty != Type::I128
            && let Some(result) = fold::binary(op, ty, left, right)
        {
            return Some(self.constant(ty, result));
        }
        match (op, constants) {
            (_, (_, Some(constant))) => self.simplify_with_constant(node, constant),
            (Op::Shl | Op::LShr | Op::AShr | Op::RotL | Op::RotR, (Some(0), _)) => Some(left),
            (Op::Sub | Op::Xor, _) if left == right => Some(self.constant(ty, 0)),
            (Op::And | Op::Or | Op::SMin | Op::SMax | Op::UMin | Op::UMax, _) if left == right => Some(left),
            _ if !ty.is_word() => None,
            (Op::Add, _) => match (self.negated_operand(left), self.negated_operand(right)) {
                (_, Some(subtrahend)) => Some(self.sub(left, subtrahend)),
                (Some(subtrahend), _) => Some(self.sub(right, subtrahend)),
                _ => None,
            },
            (Op::Sub, _) => self.negated_operand(right).map(|addend| self.add(left, addend)),
            _ => None,
        }
    }

    fn simplify_with_constant(&mut self, node: &Node, constant: i64) -> Option<Value> {
        let (op, ty, [left, right, _]) = (node.op, node.ty, node.args);
        let is_ones = constant == ty.normalize(-1);
        match op {
            Op::Add | Op::Sub | Op::Or | Op::Xor | Op::Shl | Op::LShr | Op::AShr | Op::RotL | Op::RotR
                if constant == 0 =>
            {
                return Some(left);
            }
            Op::And | Op::Mul | Op::MulHighS | Op::MulHighU if constant == 0 => return Some(right),
            Op::And if is_ones => return Some(left),
            Op::Or if is_ones => return Some(right),
            Op::Mul if constant == 1 => return Some(left),
            Op::Shl | Op::LShr | Op::AShr if constant as u64 >= ty.lane_bits().into() => {
                return Some(self.constant(ty, 0));
            }
            Op::RotL | Op::RotR if constant as u64 >= ty.lane_bits().into() => {
                return Some(self.binary(op, left, constant & i64::from(ty.lane_bits() - 1)));
            }
            Op::Xor if ty == Type::Bool => return self.negation(left),
            _ if !ty.is_word() => return None,
            _ => {}
        }
        if matches!(op, Op::Add | Op::Mul | Op::And | Op::Or | Op::Xor)
            && let Some((inner, first)) = self.with_constant(left, op)
        {
            return Some(self.binary(op, inner, fold::binary(op, ty, first, constant)?));
        }
        let (unsigned, possible) = (constant as u64 & ty.mask(), self.function.bits[left].possible);
        match op {
            Op::Add => self.offset_address(left, constant),
            Op::Sub => Some(self.add(left, constant.wrapping_neg())),
            Op::Mul if is_ones => Some(self.negate(left)),
            Op::Mul if unsigned.is_power_of_two() => Some(self.shl(left, i64::from(unsigned.trailing_zeros()))),
            Op::And if possible & !unsigned == 0 => Some(left),
            Op::And if possible & unsigned == 0 => Some(self.constant(ty, 0)),
            Op::Shl | Op::LShr | Op::AShr => self.simplify_shift(op, left, constant),
            Op::SDiv | Op::UDiv | Op::SRem | Op::URem => self.divide_by_constant(node, constant),
            _ => None,
        }
    }

    /// The opposite of a condition, where that takes no extra operation.
    fn negation(&mut self, condition: Value) -> Option<Value> {
        let node = self.function[condition];
        match node.op.negated() {
            Some(op) if self.ty(node.args[0]).is_word() => Some(self.node(Node { op, ..node })),
            _ => self.with_constant(condition, Op::Xor).map(|(original, _)| original),
        }
    }

    fn offset_address(&mut self, address: Value, more: i64) -> Option<Value> {
        /// Relocations of any target can add this much.
        const REACH: u64 = 1 << 24;
        let node = self.function[address];
        let offset = i64::from(node.offset()).wrapping_add(more);
        (matches!(node.op, Op::Symbol | Op::ThreadLocal | Op::Slot) && offset.unsigned_abs() < REACH)
            .then(|| self.function.floating(node.at(node.slot().0, offset as i32)))
    }

    fn simplify_shift(&mut self, op: Op, value: Value, amount: i64) -> Option<Value> {
        let (ty, bits) = (self.ty(value), self.function.bits[value]);
        let width = i64::from(ty.bits());
        if let Some((inner, first)) = self.with_constant(value, op) {
            let total = if op == Op::AShr { (first + amount).min(width - 1) } else { first + amount };
            return Some(self.binary(op, inner, total));
        }
        if let Node { op: Op::Or, args: [first, second, _], .. } = self.function[value] {
            let survives = |side: Value| op == Op::Shl || self.function.bits[side].possible >> amount != 0;
            if let Some((kept, _)) = [(first, second), (second, first)].into_iter().find(|&(_, other)| !survives(other))
            {
                return Some(self.binary(op, kept, amount));
            }
        }
        let survivors = if op == Op::Shl { ty.mask() >> amount } else { ty.mask() << amount & ty.mask() };
        if let Some((inner, _)) =
            self.with_constant(value, Op::And).filter(|&(_, mask)| survivors & !(mask as u64) == 0)
        {
            return Some(self.binary(op, inner, amount));
        }
        let shifted_back = self.with_constant(value, Op::Shl).filter(|&(_, first)| first == amount);
        let undone = shifted_back.map(|(inner, _)| (inner, self.function.bits[inner]));
        match (op, undone) {
            (Op::LShr, _) if bits.possible >> amount == 0 => Some(self.constant(ty, 0)),
            (Op::Shl, _) if bits.possible << amount & ty.mask() == 0 => Some(self.constant(ty, 0)),
            (Op::AShr, _) if i64::from(bits.sign_copies) == width => Some(value),
            (Op::AShr, Some((inner, bits))) if i64::from(bits.sign_copies) > amount => Some(inner),
            (Op::LShr, Some((inner, bits))) if bits.possible >> (width - amount) == 0 => Some(inner),
            (Op::AShr, _) if bits.is_non_negative(ty) => Some(self.lshr(value, amount)),
            (Op::LShr, _) if amount == width - 1 => {
                self.with_constant(value, Op::AShr).map(|(inner, _)| self.lshr(inner, amount))
            }
            _ => None,
        }
    }

    fn simplify_comparison(&mut self, node: &Node) -> Option<Value> {
        let (op, [left, right, _]) = (node.op, node.args);
        let ty = self.ty(left);
        if !ty.is_word() {
            return None;
        }
        match (self.function.as_constant(left), self.function.as_constant(right)) {
            (Some(left), Some(right)) => Some(self.truth(fold::compare(op, left, right))),
            _ if left == right => Some(self.truth(fold::compare(op, 0, 0))),
            (None, Some(constant)) => self.compare_with_constant(op, left, constant),
            (Some(constant), None) => {
                // c < x is x >= c + 1.
                let largest = if matches!(op, Op::SLt | Op::SGe) { (ty.mask() >> 1) as i64 } else { -1 };
                Some(match constant == largest {
                    true => self.truth(matches!(op, Op::SGe | Op::UGe)),
                    false => self.comparison(op.negated()?, right, constant.wrapping_add(1)),
                })
            }
            (None, None) => None,
        }
    }

    fn truth(&mut self, is_true: bool) -> Value {
        self.constant(Type::Bool, is_true.into())
    }

    fn comparison(&mut self, op: Op, left: Value, constant: i64) -> Value {
        let right = self.constant(self.ty(left), constant);
        self.op(op, Type::Bool, &[left, right])
    }

    fn compare_with_constant(&mut self, op: Op, left: Value, constant: i64) -> Option<Value> {
        let (ty, bits) = (self.ty(left), self.function.bits[left]);
        let unsigned = constant as u64 & ty.mask();
        let smallest = ty.normalize(1 << (ty.bits() - 1));
        let is_less = matches!(op, Op::SLt | Op::ULt);
        match op {
            Op::Eq | Op::Ne if unsigned & !bits.possible != 0 => Some(self.truth(op == Op::Ne)),
            Op::Eq | Op::Ne => self.simplify_equality(op, left, constant),
            Op::ULt | Op::UGe if constant == 0 => Some(self.truth(!is_less)),
            Op::ULt | Op::UGe if unsigned > bits.possible => Some(self.truth(is_less)),
            Op::ULt | Op::UGe if constant == 1 => Some(self.comparison(if is_less { Op::Eq } else { Op::Ne }, left, 0)),
            Op::ULt | Op::UGe if constant == smallest => {
                Some(self.comparison(if is_less { Op::SGe } else { Op::SLt }, left, 0))
            }
            Op::SLt | Op::SGe if constant == smallest || constant <= 0 && bits.is_non_negative(ty) => {
                Some(self.truth(!is_less))
            }
            _ => None,
        }
    }

    fn simplify_equality(&mut self, op: Op, left: Value, constant: i64) -> Option<Value> {
        if let Some(condition) = self.extended_condition(left) {
            return Some(if (op == Op::Eq) == (constant == 1) { condition } else { self.not(condition) });
        }
        let possible = self.function.bits[left].possible;
        if constant != 0 && possible.is_power_of_two() {
            return Some(self.comparison(op.negated()?, left, 0));
        }
        let node = self.function[left];
        match node.op {
            Op::Xor | Op::Sub if constant == 0 => Some(self.op(op, Type::Bool, &node.args[..2])),
            Op::ZExt | Op::SExt if self.ty(node.args[0]) == Type::I32 && (0..=i32::MAX.into()).contains(&constant) => {
                Some(self.comparison(op, node.args[0], constant))
            }
            _ => None,
        }
    }

    fn simplify_select(&mut self, node: &Node) -> Option<Value> {
        let (ty, [condition, yes, no]) = (node.ty, node.args);
        if let Some(constant) = self.function.as_constant(condition) {
            return Some(if constant != 0 { yes } else { no });
        }
        if yes == no || self.function[no].op == Op::Undef {
            return Some(yes);
        }
        if self.function[yes].op == Op::Undef {
            return Some(no);
        }
        if let Some((opposite, _)) = self.with_constant(condition, Op::Xor) {
            return Some(self.select(opposite, no, yes));
        }
        if ty == Type::Bool {
            return Some(self.select_conditions(condition, yes, no));
        }
        if !ty.is_word() {
            return None;
        }
        if let Some(op) = self.extreme_chosen(condition, yes, no).filter(|&op| self.target.supports(op, ty)) {
            return Some(self.binary(op, yes, no));
        }
        let (condition, extension) = match (self.function.as_constant(yes)?, self.function.as_constant(no)?) {
            (1, 0) => (condition, Op::ZExt),
            (-1, 0) => (condition, Op::SExt),
            (0, 1) => (self.not(condition), Op::ZExt),
            (0, -1) => (self.not(condition), Op::SExt),
            _ => return None,
        };
        Some(self.op(extension, ty, &[condition]))
    }

    /// The minimum or maximum that a select is, if its condition compares its two values.
    fn extreme_chosen(&self, condition: Value, yes: Value, no: Value) -> Option<Op> {
        let Node { op, args: [left, right, _], .. } = self.function[condition];
        let (smaller, larger) = match op {
            Op::SLt | Op::SGe => (Op::SMin, Op::SMax),
            Op::ULt | Op::UGe => (Op::UMin, Op::UMax),
            _ => return None,
        };
        // `x > c` has become `x >= c + 1`, and either answer is right where x is c.
        let is_right = |value: Value| {
            let constants = self.function.as_constant(value).zip(self.function.as_constant(right));
            value == right || constants.is_some_and(|(own, limit)| own.checked_add(1) == Some(limit) && limit != 0)
        };
        let takes_left =
            if left == yes && is_right(no) { true } else { (left == no && is_right(yes)).then_some(false)? };
        Some(if takes_left == matches!(op, Op::SLt | Op::ULt) { smaller } else { larger })
    }

    fn select_conditions(&mut self, condition: Value, yes: Value, no: Value) -> Value {
        match (self.function.as_constant(yes), self.function.as_constant(no)) {
            (Some(1), _) => self.or(condition, no),
            (_, Some(0)) => self.and(condition, yes),
            (_, Some(_)) => {
                let opposite = self.not(condition);
                self.or(opposite, yes)
            }
            _ => {
                let opposite = self.not(condition);
                let (yes, no) = (self.and(condition, yes), self.and(opposite, no));
                self.or(yes, no)
            }
        }
    }

    fn simplify_pair(&mut self, node: &Node) -> Option<Value> {
        let [low, high, _] = node.args;
        if let (Some(low), Some(high)) = (self.function.wide_constant(low), self.function.wide_constant(high)) {
            return Some(self.function.wide(node.ty, low | high << (node.ty.bits() / 2)));
        }
        let whole = self.operand_of(low, Op::Low)?;
        (self.operand_of(high, Op::High) == Some(whole) && self.ty(whole) == node.ty).then_some(whole)
    }

    fn simplify_unary(&mut self, node: &Node) -> Option<Value> {
        let (op, ty, operand) = (node.op, node.ty, node.args[0]);
        let inner = self.function[operand];
        let source = inner.args[0];
        match (op, inner.op) {
            (Op::Alias, _) => Some(operand),
            (Op::Bitcast, _) if inner.ty == ty => Some(operand),
            (Op::Bitcast, Op::Const | Op::WideConst) => {
                let bits = self.function.wide_constant(operand)?;
                Some(self.function.wide(ty, bits))
            }
            (Op::Bitcast | Op::Trunc | Op::Low | Op::High | Op::Splat, Op::Undef) => Some(self.undef(ty)),
            (_, Op::Const) if !inner.ty.is_vector() && inner.ty != Type::I128 => {
                fold::unary(op, inner.ty, ty, inner.imm).map(|result| self.constant(ty, result))
            }
            (Op::Bitcast, Op::Bitcast) | (Op::Trunc | Op::Low, Op::ZExt | Op::SExt | Op::Pair)
                if self.ty(source) == ty =>
            {
                Some(source)
            }
            (Op::High, Op::Pair) if self.ty(source) == ty => Some(inner.args[1]),
            (Op::FNeg, Op::FNeg) | (Op::ByteSwap, Op::ByteSwap) => Some(source),
            _ if !ty.is_word() || !inner.ty.is_word() => None,
            (Op::Trunc, Op::ZExt | Op::SExt) | (Op::ZExt | Op::SExt, Op::ZExt) | (Op::SExt, Op::SExt) => {
                Some(self.op(inner.op, ty, &[source]))
            }
            (Op::ZExt, Op::Trunc) if self.ty(source) == ty && self.function.bits[source].possible >> 32 == 0 => {
                Some(source)
            }
            (Op::SExt, Op::Trunc) if self.ty(source) == ty && self.function.bits[source].sign_copies > 32 => {
                Some(source)
            }
            _ => None,
        }
    }
}
