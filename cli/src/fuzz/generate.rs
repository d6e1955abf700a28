//! Generates a module from a seed: its functions, their control flow and their use of memory.
//!
//! Every loop is counted and every access is in bounds, so that nearly all inputs are defined.

use std::collections::BTreeSet;

use fastrand::Rng;
use fourge_isel::ir::Scalar;

use super::types::{Type, pick};

/// The size of each piece of memory; no access is longer than half of it.
const MEMORY_SIZE: u32 = 256;
/// The deepest nesting of branches and loops.
const MOST_DEPTH: u32 = 3;

/// A function that later ones can call.
struct Signature {
    name: String,
    result: Type,
    /// Each with its attribute.
    parameters: Vec<(Type, &'static str)>,
}

pub(super) struct Generator {
    pub random: Rng,
    text: String,
    declarations: BTreeSet<String>,
    functions: Vec<Signature>,
    /// The types that this module mostly has, so that values get used again.
    pub palette: Vec<Type>,
    /// The values that the current point may use.
    pub values: Vec<(Type, String)>,
    /// The counters of the loops around the current point; each is below 8.
    counters: Vec<(Type, String)>,
    block: String,
    names: usize,
}

/// The text of a module.
pub fn module(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let palette = (0..random.usize(1..6)).map(|_| Type::random(&mut random)).collect();
    let text = format!("@memory = global [{MEMORY_SIZE} x i8] zeroinitializer, align 16\n");
    let (declarations, functions, values, counters, block) = Default::default();
    let mut generator = Generator { random, text, declarations, functions, palette, values, counters, block, names: 0 };
    for number in 0..generator.random.u32(1..4) {
        generator.function(format!("@f{number}"));
    }
    generator.declarations.into_iter().fold(generator.text, |text, declaration| text + &declaration)
}

impl Generator {
    pub fn ty(&mut self) -> Type {
        if self.random.u8(..10) == 0 { Type::random(&mut self.random) } else { pick(&mut self.random, &self.palette) }
    }

    fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("%{stem}{}", self.names)
    }

    fn line(&mut self, text: String) {
        self.text += &format!("  {text}\n");
    }

    /// Appends an instruction, and returns its name.
    pub fn instruction(&mut self, text: String) -> String {
        let name = self.name("v");
        self.line(format!("{name} = {text}"));
        name
    }

    /// Appends a call of an intrinsic.
    pub fn intrinsic(&mut self, name: String, result: String, arguments: &[(Type, String)]) -> String {
        let list = |show: fn(&(Type, String)) -> String| arguments.iter().map(show).collect::<Vec<_>>().join(", ");
        self.declarations
            .insert(format!("declare {result} @llvm.{name}({})\n", list(|argument| argument.0.to_string())));
        self.instruction(format!("call {result} @llvm.{name}({})", list(|(ty, value)| format!("{ty} {value}"))))
    }

    fn start_block(&mut self, label: &str) {
        self.text += &format!("{}:\n", &label[1..]);
        self.block = label.into();
    }

    fn function(&mut self, name: String) {
        let count = pick(&mut self.random, &[1, 2, 2, 3, 3, 4, 6, 11]);
        let mut parameter = || match self.ty() {
            ty @ Type { lane: Scalar::Int(1 | 8 | 16 | 32), lanes: 1 } => {
                (ty, pick(&mut self.random, &["", "signext ", "zeroext "]))
            }
            ty => (ty, ""),
        };
        let signature = Signature { name, parameters: (0..count).map(|_| parameter()).collect(), result: self.ty() };
        self.values =
            signature.parameters.iter().zip(0..).map(|(&(ty, _), index)| (ty, format!("%a{index}"))).collect();
        let parameters: String = signature
            .parameters
            .iter()
            .zip(0..)
            .map(|((ty, attribute), index)| format!(", {ty} {attribute}%a{index}"))
            .collect();
        self.text += &format!("\ndefine {} {}(ptr %p{parameters}) nounwind {{\n", signature.result, signature.name);
        self.start_block("%entry");
        self.line(format!("%local = alloca [{MEMORY_SIZE} x i8], align 16"));
        self.declarations.insert("declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)\n".into());
        self.line(format!(
            "call void @llvm.memcpy.p0.p0.i32(ptr align 16 %local, ptr align 16 %p, i32 {MEMORY_SIZE}, i1 false)"
        ));
        let length = pick(&mut self.random, &[3, 6, 12, 25, 60]);
        self.statements(length, 0);
        // Keeps many values alive to the end.
        for _ in 0..length / 3 {
            let (ty, value) = self.values[self.random.usize(..self.values.len())].clone();
            self.store(ty, value);
        }
        let result = self.expression(signature.result);
        self.line(format!("ret {} {result}", signature.result));
        self.text += "}\n";
        self.functions.push(signature);
    }

    fn statements(&mut self, count: u32, depth: u32) {
        for _ in 0..count {
            let ty = self.ty();
            match self.random.u8(..30) {
                0 if depth < MOST_DEPTH => self.branch(depth + 1),
                1 if depth < MOST_DEPTH => self.repeat(depth + 1),
                2 if self.counters.len() < 2 && !self.functions.is_empty() => self.call(),
                3..6 => {
                    let value = self.operand(ty);
                    self.store(ty, value);
                }
                _ => {
                    let value = self.expression(ty);
                    self.values.push((ty, value));
                }
            }
        }
    }

    /// An address with room for `ty`, and its alignment.
    fn address(&mut self, ty: Type) -> String {
        let natural = ty.bits().div_ceil(8).next_power_of_two().min(16);
        let align = if self.random.u8(..5) == 0 { 1 << self.random.u32(..=natural.ilog2()) } else { natural };
        let mut address = pick(&mut self.random, &["%p", "%p", "%p", "%local", "@memory"]).to_owned();
        if !self.counters.is_empty() && self.random.bool() {
            let (counter_type, counter) = self.counters[self.random.usize(..self.counters.len())].clone();
            address = self
                .instruction(format!("getelementptr inbounds [{align} x i8], ptr {address}, {counter_type} {counter}"));
        }
        let offset = self.random.u32(..16 / align + 1) * align;
        format!(
            "ptr {}, align {align}",
            self.instruction(format!("getelementptr inbounds i8, ptr {address}, i32 {offset}"))
        )
    }

    pub fn load(&mut self, ty: Type) -> String {
        // The padding bits of other types are undefined.
        let stored = if ty.width().is_multiple_of(8) {
            ty
        } else {
            ty.with_lane(Scalar::Int(ty.width().next_multiple_of(8) as u16))
        };
        let address = self.address(stored);
        let value = self.instruction(format!("load {stored}, {address}"));
        if stored == ty { value } else { self.instruction(format!("trunc {stored} {value} to {ty}")) }
    }

    fn store(&mut self, mut ty: Type, mut value: String) {
        if !ty.width().is_multiple_of(8) {
            let (wider, extension) = (
                ty.with_lane(Scalar::Int(ty.width().next_multiple_of(8) as u16)),
                pick(&mut self.random, &["zext", "sext"]),
            );
            (ty, value) = (wider, self.instruction(format!("{extension} {ty} {value} to {wider}")));
        }
        let address = self.address(ty);
        self.line(format!("store {ty} {value}, {address}"));
    }

    fn call(&mut self) {
        let callee = self.random.usize(..self.functions.len());
        let arguments: String = self.functions[callee]
            .parameters
            .clone()
            .into_iter()
            .map(|(ty, attribute)| format!(", {ty} {attribute}{}", self.operand(ty)))
            .collect();
        let Signature { name, result, .. } = &self.functions[callee];
        let (result, call) = (*result, format!("call {result} {name}(ptr %p{arguments})"));
        let value = self.instruction(call);
        self.values.push((result, value));
    }

    /// A two-way branch or a switch, whose arms meet again.
    fn branch(&mut self, depth: u32) {
        let count = pick(&mut self.random, &[2, 2, 2, 3, 5]);
        let (arms, join): (Vec<String>, _) = ((0..count).map(|_| self.name("arm")).collect(), self.name("join"));
        if count == 2 {
            let condition = self.expression(Type::int(1));
            self.line(format!("br i1 {condition}, label {}, label {}", arms[0], arms[1]));
        } else {
            let ty = Type::int(pick(&mut self.random, &[8, 32, 32, 64]));
            let (value, spread) = (self.operand(ty), pick(&mut self.random, &[4, 12, 100]));
            let cases: BTreeSet<i32> = (0..self.random.u8(1..14)).map(|_| self.random.i32(-2..spread)).collect();
            let cases: String =
                cases.iter().map(|case| format!(" {ty} {case}, label {}", arms[self.random.usize(..count)])).collect();
            self.line(format!("switch {ty} {value}, label {} [{cases} ]", arms[0]));
        }
        let (scope, mut phis) =
            (self.values.len(), (0..self.random.u8(1..4)).map(|_| (self.ty(), Vec::new())).collect::<Vec<_>>());
        for arm in &arms {
            self.start_block(arm);
            let length = self.random.u32(..4);
            self.statements(length, depth);
            let values: Vec<String> = phis.iter().map(|&(ty, _)| self.operand(ty)).collect();
            phis.iter_mut()
                .zip(values)
                .for_each(|((_, incoming), value)| incoming.push(format!("[{value}, {}]", self.block)));
            self.line(format!("br label {join}"));
            self.values.truncate(scope);
        }
        self.start_block(&join);
        for (ty, incoming) in phis {
            let phi = self.instruction(format!("phi {ty} {}", incoming.join(", ")));
            self.values.push((ty, phi));
        }
    }

    /// A loop that goes round from one to eight times, carrying some values.
    fn repeat(&mut self, depth: u32) {
        let counter_type = Type::int(pick(&mut self.random, &[8, 32, 32, 64]));
        let seed = self.operand(counter_type);
        let last = self.instruction(format!("and {counter_type} {seed}, 7"));
        let limit = self.instruction(format!("add {counter_type} {last}, 1"));
        let [header, exit, counter] = ["loop", "exit", "i"].map(|stem| self.name(stem));
        let types: Vec<Type> = (0..self.random.u8(1..5)).map(|_| self.ty()).collect();
        let carried: Vec<(Type, String, String)> =
            types.into_iter().map(|ty| (ty, self.operand(ty), self.name("carried"))).collect();
        let before = self.block.clone();
        self.line(format!("br label {header}"));
        self.start_block(&header);
        let phis_at = self.text.len();

        self.values
            .extend(carried.iter().map(|(ty, _, name)| (*ty, name.clone())).chain([(counter_type, counter.clone())]));
        self.counters.push((counter_type, counter.clone()));
        let length = self.random.u32(1..8);
        self.statements(length, depth);
        self.counters.pop();
        let nexts: Vec<String> = carried.iter().map(|&(ty, ..)| self.operand(ty)).collect();
        let (next, predicate) = (
            self.instruction(format!("add {counter_type} {counter}, 1")),
            pick(&mut self.random, &["ne", "ne", "ult", "slt"]),
        );
        let goes_on = self.instruction(format!("icmp {predicate} {counter_type} {next}, {limit}"));
        self.line(format!("br i1 {goes_on}, label {header}, label {exit}"));
        let all = carried.into_iter().zip(nexts).chain([((counter_type, "0".into(), counter), next)]);
        let phis: String = all
            .map(|((ty, first, name), next)| {
                format!("  {name} = phi {ty} [{first}, {before}], [{next}, {}]\n", self.block)
            })
            .collect();
        self.text.insert_str(phis_at, &phis);
        self.start_block(&exit);
    }
}
