//! Counts executed instructions by function and by call stack. The counts are exact, not samples.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::{ControlFlow, Range};

use rustc_hash::FxHashMap;

use crate::core::Core;
use crate::process::{Hooks, Progress, Stride};
use crate::uop::Flow;

/// The depth beyond which calls are counted as if their caller had jumped.
const DEEPEST: usize = 256;

/// One function as reached by one chain of calls.
struct Node {
    parent: Option<usize>,
    name: String,
    span: Range<u64>,
    instructions: u64,
}

/// [`Hooks`] that count instructions.
#[derive(Default)]
pub struct Profile {
    nodes: Vec<Node>,
    /// Nodes by parent and by an address in their function.
    children: FxHashMap<(Option<usize>, u64), usize>,
    /// The calling node of each call in progress.
    callers: Vec<usize>,
    current: Option<usize>,
    counted: u64,
}

impl Profile {
    fn node(&mut self, core: &Core, pc: u64) -> usize {
        let parent = self.callers[..self.callers.len().min(DEEPEST)].last().copied();
        if let Some(&node) = self.children.get(&(parent, pc)) {
            return node;
        }
        let function = core.function_at(pc);
        let span = function.map_or(0..0, |function| function.span.clone());
        let node = *self.children.entry((parent, span.start)).or_insert_with(|| {
            let name = function.map_or("?".into(), |function| function.name.clone());
            self.nodes.push(Node { parent, name, span, instructions: 0 });
            self.nodes.len() - 1
        });
        self.children.insert((parent, pc), node);
        node
    }

    fn totals(&self, name: impl Fn(&Node) -> String) -> BTreeMap<String, u64> {
        let mut totals = BTreeMap::new();
        for node in self.nodes.iter().filter(|node| node.instructions > 0) {
            *totals.entry(name(node)).or_default() += node.instructions;
        }
        totals
    }

    /// A table of the instructions that each function ran itself, the most first.
    pub fn table(&self) -> String {
        let mut rows: Vec<_> = self.totals(|node| node.name.clone()).into_iter().collect();
        rows.sort_by_key(|row| std::cmp::Reverse(row.1));
        let total: u64 = rows.iter().map(|row| row.1).sum();
        let mut text = format!("{:>14} {:>7}  function", "instructions", "share");
        for (name, count) in rows {
            let _ = write!(text, "\n{count:>14} {:>6.2}%  {name}", count as f64 * 100.0 / total as f64);
        }
        text
    }

    /// A line for each call stack, as `main;parse;next 1234`, which flame graph tools read.
    pub fn folded_stacks(&self) -> String {
        let stack = |node: &Node| {
            let chain = std::iter::successors(Some(node), |node| Some(&self.nodes[node.parent?]));
            let mut names: Vec<_> = chain.map(|node| node.name.replace([';', ' '], "_")).collect();
            names.reverse();
            names.join(";")
        };
        self.totals(stack).iter().map(|(stack, count)| format!("{stack} {count}\n")).collect()
    }
}

impl Hooks for Profile {
    fn stride(&self) -> Option<Stride> {
        Some(Stride::Run)
    }

    fn after(&mut self, core: &mut Core, progress: Progress<'_>) -> ControlFlow<()> {
        let current = self.current.filter(|&node| self.nodes[node].span.contains(&progress.from));
        let node = current.unwrap_or_else(|| self.node(core, progress.from));
        self.nodes[node].instructions += core.counts.instructions.saturating_sub(self.counted);
        self.counted = core.counts.instructions;
        self.current = match progress.flow {
            Flow::Plain => Some(node),
            Flow::Call => {
                // A program that calls without ever returning must not fill the host's memory.
                if self.callers.len() < 1 << 20 {
                    self.callers.push(node);
                }
                None
            }
            Flow::Return => self.callers.pop(),
        };
        ControlFlow::Continue(())
    }
}
