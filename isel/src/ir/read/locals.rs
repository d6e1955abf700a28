//! Reads a function body's blocks, and resolves its local names.

use fourge_asm::Diagnostic;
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
    numbered_limit: u32,
    named: FxHashMap<Local<'a>, Value>,
    /// The number that the next value without a name gets.
    next_number: u32,
    forward_uses: Vec<ForwardUse>,
}

/// An operand whose definition comes later in the text.
struct ForwardUse {
    slot: u32,
    offset: u32,
    /// Its name, if that is a number.
    number: Option<u32>,
    ty: Type,
}

/// The name of a value or a block.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Local<'a> {
    Number(u32),
    Text(Name<'a>),
}

impl<'a> Local<'a> {
    fn new(name: Name<'a>) -> Self {
        decimal(&name).and_then(|number| number.try_into().ok()).map_or(Self::Text(name), Self::Number)
    }

    /// Takes a name that begins with `%`.
    #[inline(always)]
    pub(super) fn read(cursor: &mut Cursor<'a>) -> Result<Self> {
        match cursor.eat_numbered(b'%') {
            Some(number) => Ok(Self::Number(number)),
            None => Self::read_any(cursor),
        }
    }

    #[inline(never)]
    fn read_any(cursor: &mut Cursor<'a>) -> Result<Self> {
        cursor.name_after(b'%').map(Self::new)
    }

    fn spelling(&self) -> Name<'a> {
        match self {
            Self::Number(number) => number.to_string().into_bytes().into(),
            Self::Text(text) => text.clone(),
        }
    }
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
    #[inline(always)]
    fn find(&self, name: &Local<'a>) -> Option<Value> {
        match *name {
            Local::Number(number) if number < self.numbered_limit => {
                self.numbered.get(number as usize).copied().filter(|&value| value != Value::PENDING)
            }
            _ => self.named.get(name).copied(),
        }
    }

    /// Gives `value` its name, or else the next number.
    #[inline(always)]
    pub(super) fn define(&mut self, name: Option<Local<'a>>, value: Value, offset: u32) -> Result<()> {
        let name = name.unwrap_or(Local::Number(self.next_number));
        if let Local::Number(number) = name {
            self.next_number = number.saturating_add(1);
        }
        let is_new = match name {
            Local::Number(number) if number < self.numbered_limit => {
                if self.numbered.len() <= number as usize {
                    self.numbered.resize(2 * number as usize + 1, Value::PENDING);
                }
                std::mem::replace(&mut self.numbered[number as usize], value) == Value::PENDING
            }
            _ => self.named.insert(name.clone(), value).is_none(),
        };
        if is_new { Ok(()) } else { Err(defined_twice(&name, offset)) }
    }
}

#[cold]
fn defined_twice(name: &Local, offset: u32) -> Diagnostic {
    error_at(offset, format!("`%{}` is defined twice", String::from_utf8_lossy(&name.spelling())))
}

impl<'a> Module<'a> {
    /// Reads and verifies the body of a function that has one.
    pub fn body(&self, function: &Function<'a>) -> Result<Body<'a>> {
        let extent = function.body.clone().expect("only a defined function has a body");
        let scope = Locals {
            module: self,
            numbered: vec![Value::PENDING; extent.len() / 32],
            numbered_limit: extent.len() as u32,
            named: FxHashMap::default(),
            next_number: 0,
            forward_uses: Vec::with_capacity(extent.len() / 128),
        };
        let mut parser = Parser::new(Cursor::new(&self.text[..=extent.end as usize], extent.start), scope);
        // Printed instructions are some 50 bytes long, with two operands.
        parser.graph.instructions.reserve(extent.len() / 40);
        parser.graph.constants.reserve(extent.len() / 60);
        parser.graph.operands.reserve(extent.len() / 16);
        parser.graph.calls.reserve(extent.len() / 256);
        parser.graph.arguments.reserve(extent.len() / 128);
        for (parameter, &offset) in function.parameters.iter().zip(&function.parameter_names) {
            let name = (offset != 0).then(|| Local::read(&mut Cursor::new(self.text, offset))).transpose()?;
            let offset = if offset == 0 { extent.start } else { offset };
            parser.scope.define(name, Value::instruction(parser.graph.instructions.len()), offset)?;
            let node = parser.node(Op::Parameter, parameter.ty, Flags::empty(), offset, 0);
            parser.graph.instructions.push(node);
        }
        let mut blocks = Vec::with_capacity(extent.len() / 192);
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
        let name = self.label().unwrap_or_else(|| Local::Number(self.scope.next_number).spelling());
        self.scope.define(Some(Local::new(name.clone())), Value::block(index), offset)?;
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
            self.instruction()?;
            if self.graph.instructions.last().is_some_and(|node| self.graph.is_terminator(node)) {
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
    pub(super) fn operand(&mut self, ty: Type) -> Result<()> {
        let value = if self.cursor.peek() == b'%' { self.local(ty)? } else { self.constant(ty)? };
        self.stack.push(value);
        Ok(())
    }

    #[inline(always)]
    fn local(&mut self, ty: Type) -> Result<Value> {
        let (offset, name) = (self.cursor.offset(), Local::read(&mut self.cursor)?);
        if let Some(value) = self.scope.find(&name) {
            return self.check_use(value, ty, offset);
        }
        // Until the instruction is complete, the slot counts from the bottom of the stack.
        let number = if let Local::Number(number) = name { Some(number) } else { None };
        self.scope.forward_uses.push(ForwardUse { slot: self.stack.len() as u32, offset, number, ty });
        Ok(if ty == Type::Label { Value::block(0) } else { Value::instruction(0) })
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

    #[inline(always)]
    fn check_use(&self, value: Value, ty: Type, offset: u32) -> Result<Value> {
        if self.graph.type_of(value) == ty { Ok(value) } else { Err(self.misused(value, ty, offset)) }
    }

    #[cold]
    fn misused(&self, value: Value, ty: Type, offset: u32) -> Diagnostic {
        let name = Cursor::new(self.scope.module.text, offset).name_after(b'%').unwrap_or_default();
        let (name, actual, ty) = (String::from_utf8_lossy(&name), self.show(self.graph.type_of(value)), self.show(ty));
        error_at(offset, format!("`%{name}` has type {actual}, but is used as {ty}"))
    }

    fn resolve_forward_uses(&mut self) -> Result<()> {
        for ForwardUse { slot, offset, number, ty } in std::mem::take(&mut self.scope.forward_uses) {
            let name = match number {
                Some(number) => Local::Number(number),
                None => Local::read(&mut Cursor::new(self.scope.module.text, offset))?,
            };
            let known = self.scope.named.keys().filter_map(|name| match name {
                Local::Text(text) => Some(&**text),
                Local::Number(_) => None,
            });
            let value = self.scope.find(&name).ok_or_else(|| undefined("%", &name.spelling(), offset, known))?;
            self.graph.operands[slot as usize] = self.check_use(value, ty, offset)?;
        }
        Ok(())
    }
}
