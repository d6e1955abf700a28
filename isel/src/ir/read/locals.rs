//! Reads a function body's blocks, and resolves its local names.

use rustc_hash::FxHashMap;

use super::cursor::decimal;
use super::{Cursor, Parser, Scope, too_deep, undefined};
use crate::cfg::Cfg;
use crate::ir::{
    Block, Body, Flags, Function, GlobalId, Module, Name, Node, Op, Result, Run, Type, Value, error_at, verify,
};

/// The names of one body.
pub(super) struct Locals<'m, 'a> {
    module: &'m Module<'a>,
    /// The values whose names are small numbers.
    numbered: Vec<Value>,
    /// The most entries that `numbered` may have: its size must stay in proportion to the text.
    numbered_limit: u64,
    named: FxHashMap<Name<'a>, Value>,
    /// The number that the next value without a name gets.
    next_number: u64,
    forward_uses: Vec<ForwardUse>,
}

/// An operand whose definition comes later in the text.
struct ForwardUse {
    slot: u32,
    offset: u32,
    ty: Type,
}

impl<'a> Scope<'a> for Locals<'_, 'a> {
    fn module(&self) -> &Module<'a> {
        self.module
    }

    fn global(&mut self, name: Name<'a>, offset: u32) -> Result<GlobalId> {
        let known = self.module.globals.iter().map(|global| &*global.name);
        self.module.find(&name).ok_or_else(|| undefined("@", &name, offset, known))
    }

    fn named_type(&mut self, name: Name<'a>, offset: u32) -> Result<Type> {
        let names = &self.module.type_names;
        names.get(&name).copied().ok_or_else(|| undefined("%", &name, offset, names.keys().map(|name| &**name)))
    }

    fn check_depth(&mut self, ty: Type, offset: u32) -> Result<()> {
        self.module.types.depth(ty, 0).map(drop).ok_or_else(|| too_deep(offset))
    }
}

impl<'a> Locals<'_, 'a> {
    #[inline]
    fn find(&self, name: &[u8]) -> Option<Value> {
        match decimal(name) {
            Some(number) if number < self.numbered_limit => {
                self.numbered.get(number as usize).copied().filter(|&value| value != Value::PENDING)
            }
            _ => self.named.get(name).copied(),
        }
    }

    fn next_name(&self) -> Name<'a> {
        self.next_number.to_string().into_bytes().into()
    }

    /// Gives `value` its name, or else the next number.
    pub(super) fn define(&mut self, name: Option<Name<'a>>, value: Value, offset: u32) -> Result<()> {
        let number = name.as_deref().map_or(Some(self.next_number), decimal);
        let is_new = match number {
            Some(number) if number < self.numbered_limit => {
                if self.numbered.len() <= number as usize {
                    self.numbered.resize(number as usize + 64, Value::PENDING);
                }
                std::mem::replace(&mut self.numbered[number as usize], value) == Value::PENDING
            }
            _ => self.named.insert(name.clone().unwrap_or_else(|| self.next_name()), value).is_none(),
        };
        if !is_new {
            let name = name.unwrap_or_else(|| self.next_name());
            return Err(error_at(offset, format!("`%{}` is defined twice", String::from_utf8_lossy(&name))));
        }
        self.next_number = number.map_or(self.next_number, |number| number.saturating_add(1));
        Ok(())
    }
}

impl<'a> Module<'a> {
    /// Reads and verifies the body of a function that has one.
    pub fn body(&self, function: &Function<'a>) -> Result<Body<'a>> {
        let extent = function.body.clone().expect("only a defined function has a body");
        let scope = Locals {
            module: self,
            numbered: Vec::new(),
            numbered_limit: extent.len() as u64,
            named: FxHashMap::default(),
            next_number: 0,
            forward_uses: Vec::new(),
        };
        let mut parser = Parser::new(Cursor::new(&self.text[..=extent.end as usize], extent.start), scope);
        // Printed instructions are some 50 bytes long, with two operands.
        parser.graph.instructions.reserve(extent.len() / 40);
        parser.graph.constants.reserve(extent.len() / 60);
        parser.graph.operands.reserve(extent.len() / 16);
        for (parameter, &offset) in function.parameters.iter().zip(&function.parameter_names) {
            let name = (offset != 0).then(|| Cursor::new(self.text, offset).name_after(b'%')).transpose()?;
            let offset = if offset == 0 { extent.start } else { offset };
            parser.scope.define(name, Value::instruction(parser.graph.instructions.len()), offset)?;
            let node = parser.node(Op::Parameter, parameter.ty, Flags::empty(), offset, 0);
            parser.graph.instructions.push(node);
        }
        let mut blocks = Vec::new();
        while blocks.is_empty() || parser.cursor.peek() != b'}' {
            blocks.push(parser.block(blocks.len())?);
        }
        parser.resolve_forward_uses()?;
        let mut body = Body { graph: parser.graph, blocks, order: Vec::new() };
        sort_cases(&mut body);
        let cfg = Cfg::new(&body);
        verify::body(self, function, &body, &cfg)?;
        body.order = cfg.order.iter().map(|block| block.0).collect();
        Ok(body)
    }
}

/// Puts each switch's cases in order, so that their blocks are visited much as they will be once it is a search tree.
fn sort_cases(body: &mut Body) {
    for block in 0..body.blocks.len() as u32 {
        let &Node { op: Op::Switch, operands, .. } = body.terminator(block) else { continue };
        let range = operands.range().start + 2..operands.range().end;
        let mut cases = body.graph.operands[range.clone()].as_chunks::<2>().0.to_vec();
        cases.sort_by_cached_key(|&[value, _]| value.is_constant().then(|| body.graph.bits(value)));
        body.graph.operands[range].copy_from_slice(cases.as_flattened());
    }
}

impl<'a> Parser<'a, Locals<'_, 'a>> {
    fn block(&mut self, index: usize) -> Result<Block<'a>> {
        let offset = self.cursor.offset();
        let name = self.label().unwrap_or_else(|| self.scope.next_name());
        self.scope.define(Some(name.clone()), Value::block(index), offset)?;
        let start = self.graph.instructions.len();
        loop {
            if self.cursor.eat(b'#') {
                // A debug record.
                self.cursor.word();
                if !self.cursor.skip_whole_line() {
                    self.skip_arguments()?;
                }
                continue;
            }
            let node = self.instruction()?;
            self.graph.instructions.push(node);
            if self.graph.is_terminator(&node) {
                return Ok(Block { name, instructions: Run::new(start, self.graph.instructions.len()) });
            }
        }
    }

    fn label(&mut self) -> Option<Name<'a>> {
        let mut after = self.cursor;
        let name = (!matches!(after.peek(), b'%' | b'#')).then(|| after.name().ok())??;
        after.eat(b':').then(|| self.cursor = after)?;
        Some(name)
    }

    /// Reads an operand of type `ty` onto the stack.
    #[inline]
    pub(super) fn operand(&mut self, ty: Type) -> Result<()> {
        let offset = self.cursor.offset();
        let value = if !self.cursor.eat(b'%') {
            self.constant(ty)?
        } else if let Some(value) = self.scope.find(&self.cursor.name()?) {
            self.check_use(value, ty, offset)?
        } else {
            // Until the instruction is complete, the slot counts from the bottom of the stack.
            self.scope.forward_uses.push(ForwardUse { slot: self.stack.len() as u32, offset, ty });
            if ty == Type::Label { Value::block(0) } else { Value::instruction(0) }
        };
        self.stack.push(value);
        Ok(())
    }

    /// Notes where the operands of the instruction at `offset` have been put.
    pub(super) fn place_forward_uses(&mut self, offset: u32, operands: Run) {
        self.move_forward_uses(offset, |slot| slot + operands.start);
    }

    fn move_forward_uses(&mut self, offset: u32, moved: impl Fn(u32) -> u32) {
        for pending in self.scope.forward_uses.iter_mut().rev().take_while(|pending| pending.offset > offset) {
            pending.slot = moved(pending.slot);
        }
    }

    /// Drops a constant operand of the instruction at `offset`.
    pub(super) fn remove_operand(&mut self, removed: usize, offset: u32) {
        self.stack.remove(removed);
        self.move_forward_uses(offset, |slot| slot - u32::from(slot as usize > removed));
    }

    /// Moves the first operand, a callee, behind the arguments of the call at `offset`.
    pub(super) fn move_callee_last(&mut self, offset: u32) {
        self.stack.rotate_left(1);
        let last = self.stack.len() as u32 - 1;
        self.move_forward_uses(offset, |slot| slot.checked_sub(1).unwrap_or(last));
    }

    #[inline]
    fn check_use(&self, value: Value, ty: Type, offset: u32) -> Result<Value> {
        let actual = self.graph.type_of(value);
        if actual == ty {
            return Ok(value);
        }
        let name = Cursor::new(self.scope.module.text, offset).name_after(b'%')?;
        let (name, actual, ty) = (String::from_utf8_lossy(&name), self.show(actual), self.show(ty));
        Err(error_at(offset, format!("`%{name}` has type {actual}, but is used as {ty}")))
    }

    fn resolve_forward_uses(&mut self) -> Result<()> {
        for ForwardUse { slot, offset, ty } in std::mem::take(&mut self.scope.forward_uses) {
            let name = Cursor::new(self.scope.module.text, offset).name_after(b'%')?;
            let known = self.scope.named.keys().map(|name| &**name);
            let value = self.scope.find(&name).ok_or_else(|| undefined("%", &name, offset, known))?;
            self.graph.operands[slot as usize] = self.check_use(value, ty, offset)?;
        }
        Ok(())
    }
}
