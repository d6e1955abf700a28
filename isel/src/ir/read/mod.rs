//! The reader for textual IR as LLVM 14 to 23 print it, with typed or opaque pointers.
//!
//! One [`Parser`] reads types, attributes and constants both at the top level, where a name may be used before it is
//! defined, and in function bodies, where the module is complete and shared. Its [`Scope`] is the difference.

mod attributes;
mod constants;
mod cursor;
mod floats;
mod instructions;
mod locals;
mod top_level;
mod types;

pub(super) use cursor::Cursor;

use super::{Flags, GlobalId, Graph, MAX_NESTING, Module, Name, Node, Op, Result, Run, Type, Value, error_at};
use fourge_asm::Diagnostic;

/// How names of globals and of types are resolved.
trait Scope<'a> {
    fn module(&self) -> &Module<'a>;
    fn global(&mut self, name: Name<'a>, offset: u32) -> Result<GlobalId>;
    fn named_type(&mut self, name: Name<'a>, offset: u32) -> Result<Type>;
    /// Sees to it that an aggregate is not nested too deeply through named structures.
    fn check_depth(&mut self, ty: Type, offset: u32) -> Result<()>;
}

struct Parser<'a, S> {
    cursor: Cursor<'a>,
    scope: S,
    graph: Graph<'a>,
    /// The operands of the nodes that are being read, innermost last.
    stack: Vec<Value>,
    nesting: u32,
}

impl<'a, S: Scope<'a>> Parser<'a, S> {
    fn new(cursor: Cursor<'a>, scope: S) -> Self {
        Parser { cursor, scope, graph: Graph::default(), stack: Vec::with_capacity(16), nesting: 0 }
    }

    /// Runs a reader that may recurse.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting == MAX_NESTING {
            return Err(too_deep(self.cursor.offset()));
        }
        self.nesting += 1;
        let result = read(self);
        self.nesting -= 1;
        result
    }

    /// Reads items with commas between them, up to and including `close`.
    #[inline]
    fn list(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        while !self.cursor.eat(close) {
            item(self)?;
            if !self.cursor.eat(b',') {
                return self.cursor.expect(close);
            }
        }
        Ok(())
    }

    /// Makes a node whose operands are those on the stack from `base` up.
    #[inline(always)]
    fn node(&mut self, op: Op, ty: Type, flags: Flags, offset: u32, base: usize) -> Node {
        let start = self.graph.operands.len();
        self.stack[base..].iter().for_each(|&operand| self.graph.operands.push(operand));
        self.stack.truncate(base);
        Node { op, ty, flags, offset, location: None, operands: Run::new(start, self.graph.operands.len()) }
    }

    fn show(&self, ty: Type) -> String {
        self.scope.module().types.show(ty)
    }
}

fn too_deep(offset: u32) -> Diagnostic {
    error_at(offset, "this is nested too deeply, or contains itself")
        .help(format!("types and constants may nest at most {MAX_NESTING} deep"))
}

/// The error for a name that nothing defines, suggesting the nearest of the `known` ones.
#[cold]
fn undefined<'n>(sigil: &str, name: &[u8], offset: u32, known: impl Iterator<Item = &'n [u8]>) -> Diagnostic {
    let name = String::from_utf8_lossy(name);
    let mut known: Vec<&str> = known.filter_map(|name| str::from_utf8(name).ok()).collect();
    known.sort_unstable();
    error_at(offset, format!("`{sigil}{name}` is not defined")).suggest(&name, known)
}
