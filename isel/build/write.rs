//! Writes a target's rules as Rust: a function for each operation that tries its rules in order, the test for whether
//! an operation has a rule, and the table.

use std::collections::BTreeMap;

use crate::op::Op;
use crate::parse::{Expression, Rule};
use crate::pattern::{Pattern, Shape};
use crate::types::Type;

/// The text of a module that sees the names of the module around it.
pub fn module(rules: &[Rule]) -> String {
    let mut by_op = BTreeMap::<Op, Vec<(usize, &Rule)>>::new();
    for (number, rule) in rules.iter().enumerate() {
        by_op.entry(rule.pattern.op()).or_default().push((number, rule));
    }
    let (mut matchers, mut dispatch, mut support) = (String::new(), String::new(), String::new());
    for (op, rules) in &by_op {
        let attempts: String = rules.iter().map(|&(number, rule)| attempts(number, rule)).collect();
        matchers += &format!(
            "fn match_{}(cx: &mut Selector, root: Value, node: Node) -> Option<Selected> {{\n    \
             let machine = &cx.target.machine;\n{attempts}    None\n}}\n\n",
            op.name()
        );
        dispatch += &format!("        Op::{op:?} => match_{}(cx, root, node),\n", op.name());
        let general = rules.iter().filter(|(_, rule)| rule.is_unconditional() && rule.pattern.is_general());
        let cases: String = general.map(|(_, rule)| format!("\n            || {}", supported(rule))).collect();
        support += &format!("        Op::{op:?} => false{cases},\n");
    }
    let table: String = rules
        .iter()
        .map(|rule| format!("    Rule {{ name: {:?}, place: {:?}, text: {:?} }},\n", rule.name, rule.place, rule.text))
        .collect();
    format!(
        "#[allow(unused, unreachable_patterns, irrefutable_let_patterns, clippy::all)]\nmod generated {{\n\
         use super::*;\nuse crate::lir::{{Node, Op, Type, Value}};\nuse crate::select::{{Rule, Rules, Selected, Selector, TAKEN}};\n\n\
         pub static RULES: Rules = Rules {{ select, has_rule, table: &[\n{table}] }};\n\n\
         fn select(cx: &mut Selector, root: Value, node: Node) -> Option<Selected> {{\n    match node.op {{\n{dispatch}        _ => None,\n    }}\n}}\n\n\
         fn has_rule(machine: &fourge_asm::Machine, op: Op, result: Type, operand: Type) -> bool {{\n    match op {{\n{support}        _ => false,\n    }}\n}}\n\n\
         {matchers}}}\npub use generated::RULES;\n"
    )
}

fn has_type(subject: &str, types: &[Type]) -> Option<String> {
    let names: Vec<String> = types.iter().map(|ty| format!("Type::{ty:?}")).collect();
    (!types.is_empty()).then(|| format!("matches!({subject}, {})", names.join(" | ")))
}

fn machine_tests(rule: &Rule) -> impl Iterator<Item = String> {
    rule.conditions.iter().map(|condition| format!("({condition})"))
}

fn all(tests: Vec<String>, separator: &str) -> String {
    if tests.is_empty() { "true".into() } else { tests.join(separator) }
}

fn supported(rule: &Rule) -> String {
    let operand = rule.pattern.operands().first().and_then(|first| has_type("operand", &first.types));
    all(has_type("result", &rule.pattern.types).into_iter().chain(operand).chain(machine_tests(rule)).collect(), " && ")
}

/// An `if` for each variant of the rule's pattern.
fn attempts(number: usize, rule: &Rule) -> String {
    let attempt = |pattern: Pattern| {
        let mut matcher = Matcher { tests: Vec::new(), bound: Vec::new() };
        matcher.root(&pattern);
        let mut tests = matcher.tests;
        tests.extend(machine_tests(rule));
        tests.extend(
            rule.guard.iter().map(|guard| if guard.contains("let ") { guard.clone() } else { format!("({guard})") }),
        );
        let mut statements = Vec::new();
        let mut value = String::new();
        for step in &rule.steps {
            value = evaluate(step, &mut statements);
        }
        if let [Expression::Call { may_decline: true, .. }] = rule.steps[..] {
            tests.extend(
                statements
                    .drain(..)
                    .map(|statement| statement.replacen(&format!("let {value} "), &format!("let Some({value}) "), 1)),
            );
        }
        let body: String = statements.iter().map(|statement| format!("        {statement};\n")).collect();
        format!(
            "    if {} {{\n{body}        return Some(cx.selected({number}, {value}));\n    }}\n",
            all(tests, "\n        && ")
        )
    };
    format!(
        "    // {}: {}\n{}",
        rule.place,
        rule.name,
        rule.pattern.variants().into_iter().map(attempt).collect::<String>()
    )
}

struct Matcher {
    tests: Vec<String>,
    bound: Vec<String>,
}

impl Matcher {
    fn root(&mut self, pattern: &Pattern) {
        if pattern.operands().is_empty() && !matches!(pattern.shape, Shape::Operation { .. }) {
            return self.value(pattern, "root");
        }
        self.tests.extend(has_type("node.ty", &pattern.types));
        for (index, operand) in pattern.operands().iter().enumerate() {
            let is_list = pattern.op().arity() == crate::op::LIST;
            self.value(
                operand,
                &if is_list { format!("cx.function.operands(root)[{index}]") } else { format!("node.args[{index}]") },
            );
        }
    }

    fn bind(&mut self, name: &Option<String>, value: &str) {
        let Some(name) = name else { return };
        self.tests.push(if self.bound.contains(name) {
            format!("{name} == {value}")
        } else {
            format!("let {name} = {value}")
        });
        self.bound.push(name.clone());
    }

    fn value(&mut self, pattern: &Pattern, value: &str) {
        self.tests.extend(has_type(&format!("cx.function[{value}].ty"), &pattern.types));
        let local = format!("found{}", self.tests.len());
        match &pattern.shape {
            Shape::Any => self.bind(&pattern.name, value),
            Shape::Literal(literal) => self.tests.push(format!("cx.constant({value}) == Some({literal})")),
            Shape::Constant(kind) => {
                self.tests.push(format!("let Some({local}) = cx.constant({value})"));
                self.tests.extend(kind.iter().map(|kind| format!("kind::{kind}.fits({local})")));
                self.bind(&pattern.name, &local);
            }
            Shape::Operation { op, is_shared, operands } => {
                self.tests.push(format!(
                    "let Some({local}) = cx.{}({value}, Op::{op:?})",
                    if *is_shared { "shared" } else { "sole" }
                ));
                self.bind(&pattern.name, value);
                for (index, operand) in operands.iter().enumerate() {
                    self.value(operand, &format!("{local}.args[{index}]"));
                }
            }
        }
    }
}

/// Adds the statements that compute `expression`, and returns the name of its value.
fn evaluate(expression: &Expression, statements: &mut Vec<String>) -> String {
    let mut list = |arguments: &[Expression]| {
        arguments.iter().map(|argument| evaluate(argument, statements) + ", ").collect::<String>()
    };
    let rust = match expression {
        Expression::Rust(rust) if !rust.contains("cx") => return rust.clone(),
        Expression::Rust(rust) => rust.clone(),
        Expression::Instruction(opcode, arguments) => format!("cx.emit(op::{opcode}, ({}))", list(arguments)),
        Expression::Call { function, arguments, .. } => format!("{function}(cx, {})", list(arguments)),
    };
    let name = format!("made{}", statements.len());
    statements.push(format!("let {name} = {rust}"));
    name
}
