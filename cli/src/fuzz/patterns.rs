//! Writes IR that a selection rule's pattern should match.

use fastrand::Rng;
use fourge_asm::Machine;
use fourge_isel::ir::Scalar;
use fourge_isel::lir::{self, Nature, Op};
use fourge_isel::select::pattern::{Pattern, Shape};

use super::types::{Type, pick};

/// The rounds that every rule takes part in: one for each constant around the limits of an operand kind.
pub const BOUNDARY_ROUNDS: usize = 6;

/// What the cases of a module share.
pub const PRELUDE: &str = "@cell = global i64 0, align 16\n@table = global [64 x i64] zeroinitializer, align 16\n";

const BOOL: Type = Type::int(1);

fn ir_type(ty: lir::Type) -> Type {
    let lane = match ty.lane() {
        lir::Type::F32 => Scalar::Float,
        lir::Type::F64 => Scalar::Double,
        _ => Scalar::Int(ty.lane_bits() as u16),
    };
    Type { lane, lanes: ty.lanes() }
}

/// One function in the making.
pub struct Case<'a> {
    random: &'a mut Rng,
    machine: &'a Machine,
    /// Which of the values at and just outside an operand kind's limits its constants get; past those, any.
    turn: usize,
    parameters: Vec<Type>,
    body: String,
    pub declarations: Vec<String>,
    /// What each of the pattern's names stands for.
    bound: Vec<(String, String)>,
    /// In an address, the value for the first variable that is not scaled.
    base: Option<String>,
}

impl<'a> Case<'a> {
    pub fn new(random: &'a mut Rng, machine: &'a Machine, turn: usize) -> Self {
        Self {
            random,
            machine,
            turn,
            parameters: Vec::new(),
            body: String::new(),
            declarations: Vec::new(),
            bound: Vec::new(),
            base: None,
        }
    }

    /// The function, unless the pattern has something that IR cannot ask for directly. It may not be valid.
    pub fn function(&mut self, name: &str, pattern: &Pattern) -> Option<String> {
        let ty = self.choose_type(&[pattern]);
        let (ty, result) = match (pattern.op(), pattern.operands()) {
            (Op::Branch, [condition]) => {
                let condition = self.value(condition, BOOL)?;
                self.body += &format!(
                    "  br i1 {condition}, label %taken, label %other\ntaken:\n  store volatile i8 1, ptr %p\n  br label %other\nother:\n"
                );
                (BOOL, "true".into())
            }
            (op, [stored, address]) if op.nature() == Nature::Effect && op.name().starts_with("store") => {
                (BOOL, self.store(op, stored, address)?)
            }
            _ => (ty, self.value(pattern, ty)?),
        };
        let parameters: String = self
            .parameters
            .iter()
            .zip(0..)
            .map(|(ty, index)| format!(", {ty} {}%a{index}", if *ty == Type::int(32) { "signext " } else { "" }))
            .collect();
        Some(format!("define {ty} @{name}(ptr %p{parameters}) nounwind {{\n{}  ret {ty} {result}\n}}\n", self.body))
    }

    fn add(&mut self, text: String) -> String {
        let name = format!("%v{}", self.body.len());
        self.body += &format!("  {name} = {text}\n");
        name
    }

    fn call(&mut self, name: &str, ty: Type, values: &[String], flag: bool) -> String {
        let types = vec![ty.to_string(); values.len()].join(", ") + if flag { ", i1" } else { "" };
        let arguments = values.iter().map(|value| format!("{ty} {value}")).collect::<Vec<_>>().join(", ")
            + if flag { ", i1 false" } else { "" };
        self.declarations.push(format!("declare {ty} @llvm.{name}.{}({types})\n", ty.suffix()));
        self.add(format!("call {ty} @llvm.{name}.{}({arguments})", ty.suffix()))
    }

    /// A type that these patterns, which share one, allow.
    fn choose_type(&mut self, patterns: &[&Pattern]) -> Type {
        fn stated(pattern: &Pattern) -> Option<&[lir::Type]> {
            let keeps_type =
                matches!(pattern.shape, Shape::Operation { op, .. } if (Op::Add..=Op::BitReverse).contains(&op));
            (!pattern.types.is_empty())
                .then_some(&pattern.types[..])
                .or_else(|| pattern.operands().iter().filter(|_| keeps_type).find_map(stated))
        }
        let compares = |pattern: &Pattern| {
            pattern.op().is_comparison() || pattern.operands().iter().any(|operand| operand.op().is_comparison())
        };
        let compares_scalars = |pattern: &Pattern| {
            let types = pattern.operands().iter().find_map(stated).filter(|_| pattern.op().is_comparison());
            types.is_some_and(|types| !types.iter().any(|ty| ty.is_vector()))
        };
        match patterns.iter().find_map(|pattern| stated(pattern)) {
            Some(types) => ir_type(pick(self.random, types)),
            None if compares_scalars(patterns[0]) || compares(patterns[0]) && self.random.bool() => BOOL,
            None if self.random.bool() => Type::int(pick(self.random, &[32, 64])),
            None => ir_type(pick(self.random, &lir::Type::ALL[lir::Type::I32 as usize..])),
        }
    }

    fn pointer_type(&self) -> Type {
        Type::int(self.machine.pointer_bits.into())
    }

    fn value(&mut self, pattern: &Pattern, ty: Type) -> Option<String> {
        if let Some((_, value)) = self.bound.iter().find(|(name, _)| Some(name) == pattern.name.as_ref()) {
            return Some(value.clone());
        }
        let value = match &pattern.shape {
            Shape::Any => match self.base.take() {
                Some(base) => return Some(base),
                None => self.variable(ty),
            },
            Shape::Literal(literal) => ty.splat((*literal).into()),
            Shape::Constant(kind) => self.constant(kind.as_deref(), ty),
            Shape::Operation { op, operands, .. } => self.operation(*op, operands, ty)?,
        };
        self.bound.extend(pattern.name.clone().map(|name| (name, value.clone())));
        Some(value)
    }

    /// Mostly a parameter, and at times one about whose bits something is known, since guards ask that.
    fn variable(&mut self, ty: Type) -> String {
        // A truth parameter is a test of its low bit, and so can be negated for nothing.
        if ty == BOOL && self.random.bool() {
            let [left, right] = [(); 2].map(|()| self.variable(ir_type(lir::Type::F32)));
            let (less, other) = (self.add(format!("fcmp olt float {left}, {right}")), self.variable(BOOL));
            return self.add(format!("xor i1 {less}, {other}"));
        }
        let name = format!("%a{}", self.parameters.len());
        self.parameters.push(ty);
        let half = ty.with_lane(Scalar::Int(ty.width() as u16 / 2));
        match self.random.u8(..10) {
            _ if self.turn < BOUNDARY_ROUNDS || !ty.lane.is_int() || ty.width() == 1 => name,
            0 => ty.constant(self.random),
            1 => self.add(format!("shl {ty} {name}, {}", ty.splat(1 + self.turn as i128 % 3))),
            2 => self.add(format!("and {ty} {name}, {}", ty.splat(1))),
            choice @ (3 | 4) => {
                let narrow = self.add(format!("trunc {ty} {name} to {half}"));
                self.add(format!("{} {half} {narrow} to {ty}", if choice == 3 { "sext" } else { "zext" }))
            }
            _ => name,
        }
    }

    fn constant(&mut self, kind: Option<&str>, ty: Type) -> String {
        let kinds = self.machine.table().rows.iter().flat_map(|row| row.operands).map(|operand| operand.kind);
        let Some(kind) = kind.and_then(|name| kinds.into_iter().find(|kind| kind.name.eq_ignore_ascii_case(name)))
        else {
            return if self.random.u8(..3) == 0 && ty.lane.is_int() {
                ty.splat(self.random.i128(1..ty.width().max(2).into()))
            } else {
                ty.constant(self.random)
            };
        };
        let step = 1 << kind.shift;
        let limits: [_; BOUNDARY_ROUNDS] =
            [kind.max, kind.min, kind.max + step, kind.min - step, kind.max - step, kind.min + step];
        ty.splat(limits.get(self.turn).copied().unwrap_or_else(|| self.random.i64(kind.min..=kind.max) & -step).into())
    }

    /// An address of the pattern's shape that comes to a place in the buffer, whatever its other parts are.
    fn address(&mut self, pattern: &Pattern) -> Option<String> {
        let ty = self.pointer_type();
        if pattern.shape == Shape::Any {
            let (base, offset) = (pick(self.random, &["%p", "%p", "@table"]), pick(self.random, &[0, 16, 64, 256]));
            return Some(self.add(format!("getelementptr i8, ptr {base}, i32 {offset}")));
        }
        self.base = Some("0".into());
        let (offset, buffer) = (self.value(pattern, ty)?, self.add(format!("ptrtoint ptr %p to {ty}")));
        let base = self.add(format!("sub {ty} {buffer}, {offset}"));
        self.body += &format!("  store volatile {ty} {base}, ptr @cell\n");
        self.base = Some(self.add(format!("load volatile {ty}, ptr @cell")));
        let address = self.value(pattern, ty)?;
        Some(self.add(format!("inttoptr {ty} {address} to ptr")))
    }

    fn store(&mut self, op: Op, stored: &Pattern, address: &Pattern) -> Option<String> {
        let (mut ty, address) = (self.choose_type(&[stored]), self.address(address)?);
        let mut value = self.value(stored, ty)?;
        if let Op::Store8 | Op::Store16 = op {
            let narrow = Type::int(if op == Op::Store8 { 8 } else { 16 });
            (value, ty) = (self.add(format!("trunc {ty} {value} to {narrow}")), narrow);
        }
        self.body += &format!(
            "  store {ty} {value}, ptr {address}{}\n",
            if op == Op::StoreUnaligned { ", align 1" } else { "" }
        );
        Some("true".into())
    }

    fn load(&mut self, op: Op, address: &Pattern, ty: Type) -> Option<String> {
        let address = self.address(address)?;
        let (narrow, extension) = match op {
            Op::LoadU8 => (8, "zext"),
            Op::LoadS8 => (8, "sext"),
            Op::LoadU16 => (16, "zext"),
            Op::LoadS16 => (16, "sext"),
            _ => {
                return Some(self.add(format!(
                    "load {ty}, ptr {address}{}",
                    if op == Op::LoadUnaligned { ", align 1" } else { "" }
                )));
            }
        };
        let loaded = self.add(format!("load i{narrow}, ptr {address}"));
        Some(self.add(format!("{extension} i{narrow} {loaded} to {ty}")))
    }

    fn comparison(&mut self, op: Op, operands: &[Pattern], result: Type) -> Option<String> {
        let float = if result.width() == 64 { Scalar::Double } else { Scalar::Float };
        let is_float = op >= Op::FEq;
        let ty = if result.lanes == 1 {
            self.choose_type(&[&operands[0], &operands[1]])
        } else if is_float {
            result.with_lane(float)
        } else {
            result
        };
        let predicate = match op {
            Op::FEq | Op::FLt | Op::FLe => format!("fcmp o{}", &op.name()[1..]),
            _ if is_float => format!("fcmp {}", &op.name()[1..]),
            _ => format!("icmp {}", op.name()),
        };
        let (left, right) = (self.value(&operands[0], ty)?, self.value(&operands[1], ty)?);
        let truth = self.add(format!("{predicate} {ty} {left}, {right}"));
        Some(if result.lanes == 1 {
            truth
        } else {
            self.add(format!("sext {} {truth} to {result}", ty.with_lane(BOOL.lane)))
        })
    }

    fn conversion(&mut self, op: Op, operands: &[Pattern], ty: Type) -> Option<String> {
        let from = self.choose_type(&[&operands[0]]);
        let value = self.value(&operands[0], from)?;
        let (whole, lane) = (
            Type::int(from.bits().max(ty.bits()) as u16),
            Type { lanes: 1, ..if op == Op::Extract { from } else { ty } },
        );
        let name = match op {
            Op::FExtend => "fpext",
            Op::FRound => "fptrunc",
            Op::FToS => "fptosi",
            Op::FToU => "fptoui",
            Op::SToF => "sitofp",
            Op::UToF => "uitofp",
            Op::Low | Op::High => {
                let bits = self.add(format!("bitcast {from} {value} to {whole}"));
                let half = self.add(format!("lshr {whole} {bits}, {}", if op == Op::High { ty.bits() } else { 0 }));
                return Some(self.add(format!("trunc {whole} {half} to {ty}")));
            }
            Op::Splat => {
                let value =
                    self.add(format!("{} {from} {value} to {lane}", if from == lane { "bitcast" } else { "trunc" }));
                let first = self.add(format!("insertelement {ty} poison, {lane} {value}, i32 0"));
                return Some(
                    self.add(format!("shufflevector {ty} {first}, {ty} poison, <{} x i32> zeroinitializer", ty.lanes)),
                );
            }
            Op::Extract => {
                let index = self.value(&operands[1], Type::int(32))?;
                let extracted = self.add(format!("extractelement {from} {value}, i32 {index}"));
                return Some(
                    self.add(format!("{} {lane} {extracted} to {ty}", if lane == ty { "bitcast" } else { "zext" })),
                );
            }
            _ => op.name(),
        };
        Some(self.add(format!("{name} {from} {value} to {ty}")))
    }

    fn operation(&mut self, op: Op, operands: &[Pattern], ty: Type) -> Option<String> {
        match op {
            Op::Symbol => return Some(format!("ptrtoint (ptr @table to {ty})")),
            Op::Select => {
                let (condition, yes, no) =
                    (self.value(&operands[0], BOOL)?, self.value(&operands[1], ty)?, self.value(&operands[2], ty)?);
                return Some(self.add(format!("select i1 {condition}, {ty} {yes}, {ty} {no}")));
            }
            _ if op.nature() == Nature::Load => return self.load(op, &operands[0], ty),
            _ if op.is_comparison() => return self.comparison(op, operands, ty),
            _ if (Op::ZExt..=Op::Extract).contains(&op) && op != Op::Pair => return self.conversion(op, operands, ty),
            _ if !(Op::Add..=Op::FMax).contains(&op) => return None,
            _ => {}
        }
        // A scaled variable in an address is not its base.
        let base = self.base.take_if(|_| op != Op::Add);
        let mut values = operands.iter().map(|operand| self.value(operand, ty)).collect::<Option<Vec<_>>>()?;
        self.base = self.base.take().or(base);
        Some(match op {
            Op::RotL | Op::RotR => {
                values.insert(0, values[0].clone());
                self.call(if op == Op::RotL { "fshl" } else { "fshr" }, ty, &values, false)
            }
            Op::MulHighS | Op::MulHighU => {
                let (wide, extension) = (
                    ty.with_lane(Scalar::Int(2 * ty.width() as u16)),
                    if op == Op::MulHighS { "sext" } else { "zext" },
                );
                let [left, right] =
                    [0, 1].map(|index| self.add(format!("{extension} {ty} {} to {wide}", values[index])));
                let product = self.add(format!("mul {wide} {left}, {right}"));
                let high = self.add(format!("lshr {wide} {product}, {}", wide.splat(ty.width().into())));
                self.add(format!("trunc {wide} {high} to {ty}"))
            }
            Op::Abs => self.call("abs", ty, &values, true),
            Op::Clz | Op::Ctz => self.call(if op == Op::Clz { "ctlz" } else { "cttz" }, ty, &values, true),
            Op::Popcount => self.call("ctpop", ty, &values, false),
            Op::FMin | Op::FMax => self.call(&format!("{}num", &op.name()[1..]), ty, &values, false),
            Op::FSqrt | Op::FCopySign => self.call(&op.name()[1..], ty, &values, false),
            Op::SMin | Op::SMax | Op::UMin | Op::UMax | Op::ByteSwap | Op::BitReverse | Op::Fma | Op::FAbs => {
                self.call(op.name(), ty, &values, false)
            }
            _ => self.add(format!("{} {ty} {}", op.name(), values.join(", "))),
        })
    }
}
