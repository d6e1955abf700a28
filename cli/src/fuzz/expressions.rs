//! Generates the instructions that compute a value of a given type, guarded so that they give no poison.

use fourge_isel::ir::Scalar;

use super::generate::Generator;
use super::types::{Type, pick};

const INTEGER_PREDICATES: [&str; 10] = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];
const FLOAT_PREDICATES: [&str; 14] =
    ["oeq", "one", "olt", "ole", "ogt", "oge", "ord", "ueq", "une", "ult", "ule", "ugt", "uge", "uno"];

impl Generator {
    /// A value of this type that is at hand, most often a recent one.
    pub(super) fn operand(&mut self, ty: Type) -> String {
        let fitting: Vec<&String> =
            self.values.iter().rev().filter(|value| value.0 == ty).map(|value| &value.1).collect();
        match (self.random.u8(..10), fitting.len()) {
            (0, _) => ty.constant(&mut self.random),
            (_, 0) | (1, _) => self.load(ty),
            (2..7, _) => fitting[0].clone(),
            (_, count) => fitting[self.random.usize(..count)].clone(),
        }
    }

    fn operand_or_constant(&mut self, ty: Type) -> String {
        match self.random.u8(..6) {
            0..2 => ty.constant(&mut self.random),
            2 => self.expression(ty),
            _ => {
                let fitting: Vec<String> =
                    self.values.iter().filter(|value| value.0 == ty).map(|value| value.1.clone()).collect();
                self.random.choice(fitting).unwrap_or_else(|| self.load(ty))
            }
        }
    }

    /// A new value of this type.
    pub(super) fn expression(&mut self, ty: Type) -> String {
        match self.random.u8(..16) {
            0 | 1 => self.select(ty),
            2..5 => self.conversion(ty),
            5..8 if ty.lanes > 1 => self.vector(ty),
            5 => self.lane(ty),
            6..14 if ty.width() == 1 => self.comparison(ty),
            _ if ty.lane.is_float() => self.float(ty),
            8..10 => self.integer_intrinsic(ty),
            _ => self.integer(ty),
        }
    }

    fn call_on(&mut self, name: &str, ty: Type, count: usize) -> String {
        let arguments: Vec<(Type, String)> = (0..count)
            .map(|index| (ty, if index == 0 { self.operand(ty) } else { self.operand_or_constant(ty) }))
            .collect();
        self.intrinsic(format!("{name}.{}", ty.suffix()), ty.to_string(), &arguments)
    }

    fn select(&mut self, ty: Type) -> String {
        let condition_type = if self.random.bool() { Type::int(1) } else { ty.with_lane(Scalar::Int(1)) };
        let condition =
            if self.random.u8(..4) == 0 { self.operand(condition_type) } else { self.comparison(condition_type) };
        let [yes, no] = [(); 2]
            .map(|()| if self.random.u8(..6) == 0 { "zeroinitializer".into() } else { self.operand_or_constant(ty) });
        self.instruction(format!("select {condition_type} {condition}, {ty} {yes}, {ty} {no}"))
    }

    fn comparison(&mut self, result: Type) -> String {
        let ty = self.lanes_like(result);
        let (left, right) = (
            self.operand(ty),
            if self.random.u8(..5) == 0 { "zeroinitializer".into() } else { self.operand_or_constant(ty) },
        );
        let (name, predicates) =
            if ty.lane.is_int() { ("icmp", &INTEGER_PREDICATES[..]) } else { ("fcmp", &FLOAT_PREDICATES[..]) };
        let predicate = pick(&mut self.random, predicates);
        self.instruction(format!("{name} {predicate} {ty} {left}, {right}"))
    }

    /// Some type with as many lanes, which is not too large for memory.
    fn lanes_like(&mut self, other: Type) -> Type {
        Some(other.with_lane(self.ty().lane)).filter(|ty| ty.bits() <= 512).unwrap_or(other)
    }

    fn conversion(&mut self, to: Type) -> String {
        let same_size = [
            self.ty(),
            Type::int(to.bits() as u16),
            Type { lane: Scalar::Int(8), lanes: to.bits() / 8 },
            Type { lane: Scalar::Int(1), lanes: to.bits().min(16) },
        ];
        let cast =
            same_size.into_iter().find(|from| from.bits() == to.bits() && *from != to && self.random.u8(..4) == 0);
        let from = cast.unwrap_or_else(|| self.lanes_like(to));
        let (value, is_signed) = (self.operand(from), self.random.bool());
        let either = |signed, unsigned| if is_signed { signed } else { unsigned };
        let name = match (from.lane.is_int(), to.lane.is_int(), from.width() < to.width()) {
            _ if cast.is_some() || from == to => "bitcast",
            (true, true, true) => either("sext", "zext"),
            (true, true, false) => "trunc",
            (false, false, widens) => {
                if widens {
                    "fpext"
                } else {
                    "fptrunc"
                }
            }
            (true, false, _) if from.width() <= 128 => either("sitofp", "uitofp"),
            (false, true, _) if to.width() <= 128 => {
                return self.intrinsic(
                    format!("{}.sat.{}.{}", either("fptosi", "fptoui"), to.suffix(), from.suffix()),
                    to.to_string(),
                    &[(from, value)],
                );
            }
            _ => return self.load(to),
        };
        self.instruction(format!("{name} {from} {value} to {to}"))
    }

    /// An index below `count`, as an operand.
    fn index(&mut self, count: u32) -> String {
        if self.random.u8(..4) > 0 {
            return format!("i32 {}", self.random.u32(..count));
        }
        let any = self.operand(Type::int(32));
        format!("i32 {}", self.instruction(format!("urem i32 {any}, {count}")))
    }

    /// A scalar from the lanes of a vector.
    fn lane(&mut self, ty: Type) -> String {
        let Some(vector) = self.palette.iter().copied().find(|other| other.lane == ty.lane && other.lanes > 1) else {
            return self.load(ty);
        };
        let value = self.operand(vector);
        if ty.lane.is_int() && self.random.u8(..3) == 0 {
            let name = pick(&mut self.random, &["add", "mul", "and", "or", "xor", "smax", "umin"]);
            return self.intrinsic(
                format!("vector.reduce.{name}.{}", vector.suffix()),
                ty.to_string(),
                &[(vector, value)],
            );
        }
        let index = self.index(vector.lanes);
        self.instruction(format!("extractelement {vector} {value}, {index}"))
    }

    fn vector(&mut self, ty: Type) -> String {
        if self.random.u8(..3) == 0 {
            let (vector, lane, index) = (self.operand(ty), self.operand(Type { lanes: 1, ..ty }), self.index(ty.lanes));
            return self.instruction(format!("insertelement {ty} {vector}, {} {lane}, {index}", ty.lane));
        }
        let from = if self.random.u8(..4) == 0 { Type { lanes: pick(&mut self.random, &[2, 4, 8]), ..ty } } else { ty };
        let (left, right) = (self.operand(from), self.operand_or_constant(from));
        let (start, step, is_regular) = (self.random.u32(..2 * from.lanes), self.random.u32(..3), self.random.bool());
        let lane = |at: u32| {
            format!(
                "i32 {}",
                if is_regular { (start + at * step) % (2 * from.lanes) } else { self.random.u32(..2 * from.lanes) }
            )
        };
        let mask = (0..ty.lanes).map(lane).collect::<Vec<_>>().join(", ");
        self.instruction(format!("shufflevector {from} {left}, {from} {right}, <{} x i32> <{mask}>", ty.lanes))
    }

    fn float(&mut self, ty: Type) -> String {
        let (name, count) = pick(
            &mut self.random,
            &[
                ("fabs", 1),
                ("sqrt", 1),
                ("copysign", 2),
                ("minnum", 2),
                ("maximum", 2),
                ("fma", 3),
                ("floor", 1),
                ("trunc", 1),
            ],
        );
        match self.random.u8(..10) {
            0 => {
                let value = self.operand(ty);
                self.instruction(format!("fneg {ty} {value}"))
            }
            1..4 if matches!(ty.lane, Scalar::Float | Scalar::Double) => self.call_on(name, ty, count),
            _ => {
                let (op, left, right) = (
                    pick(&mut self.random, &["fadd", "fsub", "fmul", "fdiv"]),
                    self.operand(ty),
                    self.operand_or_constant(ty),
                );
                self.instruction(format!("{op} {ty} {left}, {right}"))
            }
        }
    }

    fn integer(&mut self, ty: Type) -> String {
        let ops = [
            "add", "add", "sub", "mul", "and", "and", "or", "xor", "shl", "shl", "lshr", "lshr", "ashr", "udiv",
            "sdiv", "urem", "srem",
        ];
        let op = pick(&mut self.random, if ty.width() < 3 { &ops[..8] } else { &ops });
        let (left, mut right) = (self.operand(ty), self.operand_or_constant(ty));
        if op.contains("sh") {
            right = match self.random.u8(..3) {
                0 => self.instruction(format!("urem {ty} {right}, {}", ty.splat(ty.width().into()))),
                _ => ty.splat(self.random.u32(..ty.width()).into()),
            };
        } else if op.contains("div") || op.contains("rem") {
            let (truth, above) =
                (ty.with_lane(Scalar::Int(1)), self.instruction(format!("add {ty} {right}, {}", ty.splat(1))));
            let is_unsafe = self.instruction(format!("icmp ult {ty} {above}, {}", ty.splat(2)));
            right = self.instruction(format!("select {truth} {is_unsafe}, {ty} {}, {ty} {right}", ty.splat(3)));
        }
        let (left, right) = if op == "sub" && self.random.bool() { (right, left) } else { (left, right) };
        self.instruction(format!("{op} {ty} {left}, {right}"))
    }

    fn integer_intrinsic(&mut self, ty: Type) -> String {
        let truth = Type::int(1);
        match self.random.u8(..6) {
            0 => {
                let (name, value) = (pick(&mut self.random, &["abs", "ctlz", "cttz"]), self.operand(ty));
                self.intrinsic(
                    format!("{name}.{}", ty.suffix()),
                    ty.to_string(),
                    &[(ty, value), (truth, "false".into())],
                )
            }
            1 => {
                let name = pick(&mut self.random, &["sadd", "uadd", "ssub", "usub", "smul", "umul"]);
                let (flags, operands) =
                    (ty.with_lane(truth.lane), [(ty, self.operand(ty)), (ty, self.operand_or_constant(ty))]);
                let pair_type = format!("{{{ty}, {flags}}}");
                let pair =
                    self.intrinsic(format!("{name}.with.overflow.{}", ty.suffix()), pair_type.clone(), &operands);
                let [result, overflows] =
                    [0, 1].map(|index| self.instruction(format!("extractvalue {pair_type} {pair}, {index}")));
                self.instruction(format!("select {flags} {overflows}, {ty} {}, {ty} {result}", operands[0].1))
            }
            2 => {
                let (name, value, count) =
                    (pick(&mut self.random, &["fshl", "fshr"]), self.operand(ty), self.operand_or_constant(ty));
                let other = if self.random.bool() { value.clone() } else { self.operand_or_constant(ty) };
                self.intrinsic(
                    format!("{name}.{}", ty.suffix()),
                    ty.to_string(),
                    &[(ty, value), (ty, other), (ty, count)],
                )
            }
            3 => {
                let name = pick(
                    &mut self.random,
                    &["ctpop", "bitreverse", if ty.width().is_multiple_of(16) { "bswap" } else { "ctpop" }],
                );
                self.call_on(name, ty, 1)
            }
            _ => {
                let name = pick(
                    &mut self.random,
                    &["smin", "smax", "umin", "umax", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat"],
                );
                self.call_on(name, ty, 2)
            }
        }
    }
}
