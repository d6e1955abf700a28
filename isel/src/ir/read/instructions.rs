//! Reads instructions. This checks that each operand has the type written before it; the verifier checks the rest.

use super::attributes::flags;
use super::locals::{Local, Locals};
use super::{Cursor, Parser, Scope};
use crate::ir::{
    Access, AttributeGroup, Binary, Call, Callee, Cast, Flags, FloatPredicate, IntPredicate, Intrinsic, Node, Op,
    Ordering, Result, Run, Scalar, Type, Update, Value, error_at,
};

/// The instructions to suggest in place of a misspelled one.
const OPCODES: &str = "add sub mul udiv sdiv urem srem and or xor shl lshr ashr fadd fsub fmul fdiv frem fneg trunc \
    zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint inttoptr bitcast icmp fcmp select phi freeze alloca \
    load store getelementptr atomicrmw cmpxchg fence va_arg call invoke landingpad extractelement insertelement \
    shufflevector extractvalue insertvalue ret br switch indirectbr resume unreachable";

/// Words that begin an instruction and may be followed by anything, so that they could be taken for attributes.
fn begins_statement(mut cursor: Cursor) -> bool {
    let word = cursor.word();
    matches!(word, b"br" | b"ret" | b"store" | b"call" | b"tail" | b"musttail" | b"notail" | b"to" | b"unreachable")
        || matches!(word, b"switch" | b"invoke" | b"callbr" | b"fence" | b"resume" | b"indirectbr")
        || cursor.peek() == b':'
        || OPCODES.split(' ').any(|opcode| opcode.as_bytes() == word)
}

impl<'a> Parser<'a, Locals<'_, 'a>> {
    /// Reads an instruction, and adds it to the graph.
    #[inline(always)]
    pub(super) fn instruction(&mut self) -> Result<()> {
        let offset = self.cursor.offset();
        let name = if self.cursor.peek() == b'%' { Some(Local::read(&mut self.cursor)?) } else { None };
        if name.is_some() {
            self.cursor.expect(b'=')?;
        }
        let mut flags = Flags::empty();
        let (op, ty) = self.operation(&mut flags)?;
        let mut node = self.node(op, ty, flags, offset, 0);
        self.place_forward_uses(offset, node.operands);
        while self.cursor.eat(b',') {
            self.trailer(&mut node)?;
        }
        if ty != Type::Void {
            self.scope.define(name, Value::instruction(self.graph.instructions.len()), offset)?;
        } else if name.is_some() {
            return Err(error_at(offset, "this instruction has no result to name"));
        }
        self.graph.instructions.push(node);
        Ok(())
    }

    /// Reads an alignment or a metadata attachment.
    fn trailer(&mut self, node: &mut Node) -> Result<()> {
        if self.cursor.eat(b'!') {
            match (self.cursor.word(), self.cursor.metadata_id(), &mut node.op) {
                (_, None, _) => self.cursor.skip_metadata()?,
                (b"dbg", id, _) => node.location = id,
                (b"prof", id, Op::Branch(weights)) => *weights = id,
                _ => {}
            }
            return Ok(());
        }
        match &mut node.op {
            Op::Load(Access { align, .. })
            | Op::Store(Access { align, .. })
            | Op::AtomicRmw(_, Access { align, .. })
            | Op::CmpXchg(Access { align, .. })
            | Op::Alloca(_, align)
                if self.cursor.eat_word("align") =>
            {
                *align = self.cursor.alignment()?;
                Ok(())
            }
            _ if self.address_space()? => Ok(()),
            _ => Err(self.cursor.expected("the end of the instruction")),
        }
    }

    #[inline]
    fn typed_operand(&mut self) -> Result<Type> {
        let ty = self.ty()?;
        self.operand(ty)?;
        Ok(ty)
    }

    #[inline]
    fn next_typed_operand(&mut self) -> Result<Type> {
        self.cursor.expect(b',')?;
        self.typed_operand()
    }

    /// Reads `type left, right`.
    fn operand_pair(&mut self) -> Result<Type> {
        let ty = self.typed_operand()?;
        self.cursor.expect(b',')?;
        self.operand(ty)?;
        Ok(ty)
    }

    fn block_operand(&mut self) -> Result<()> {
        self.cursor.expect_word("label")?;
        self.operand(Type::Label)
    }

    #[inline(always)]
    fn operation(&mut self, qualifiers: &mut Flags) -> Result<(Op, Type)> {
        let start = self.cursor;
        if self.cursor.eat_word("br") {
            return Ok((self.branch()?, Type::Void));
        }
        let mut word = self.cursor.word();
        if let b"tail" | b"musttail" | b"notail" = word {
            qualifiers.set(Flags::TAIL, word != b"notail");
            qualifiers.set(Flags::MUST_TAIL, word == b"musttail");
            self.cursor.expect_word("call")?;
            word = b"call";
        }
        if word == b"unreachable" {
            return Ok((Op::Unreachable, Type::Void));
        }
        *qualifiers |= flags(&mut self.cursor);
        Ok(match word {
            b"load" => {
                let ty = self.data_type()?;
                self.next_typed_operand()?;
                (Op::Load(self.access(qualifiers)?), ty)
            }
            b"store" => {
                self.typed_operand()?;
                self.next_typed_operand()?;
                (Op::Store(self.access(qualifiers)?), Type::Void)
            }
            b"getelementptr" => {
                let element = self.data_type()?;
                let mut ty = self.next_typed_operand()?;
                while self.cursor.eat_list_comma() {
                    if let index @ Type::Vector(..) = self.typed_operand()? {
                        ty = index.with_lane(Scalar::Ptr);
                    }
                }
                (Op::GetElementPtr(element), ty)
            }
            b"icmp" => {
                let predicate = self.cursor.keyword(IntPredicate::from_word, "an integer predicate")?;
                (Op::ICmp(predicate), self.operand_pair()?.with_lane(Scalar::Int(1)))
            }
            b"fcmp" => {
                let predicate = self.cursor.keyword(FloatPredicate::from_word, "a float predicate")?;
                (Op::FCmp(predicate), self.operand_pair()?.with_lane(Scalar::Int(1)))
            }
            b"call" | b"invoke" | b"callbr" => self.call(word, start.offset(), qualifiers)?,
            b"phi" => (Op::Phi, self.phi()?),
            b"select" => {
                self.typed_operand()?;
                self.next_typed_operand()?;
                (Op::Select, self.next_typed_operand()?)
            }
            b"ret" => {
                let ty = self.ty()?;
                if ty != Type::Void {
                    self.operand(ty)?;
                }
                (Op::Ret, Type::Void)
            }
            b"alloca" => {
                let element = self.data_type()?;
                let mut after = self.cursor;
                if after.eat(b',') && after.peek() == b'i' {
                    self.next_typed_operand()?;
                }
                (Op::Alloca(element, 0), Type::PTR)
            }
            _ if let Some(binary) = Binary::from_word(word) => (Op::Binary(binary), self.operand_pair()?),
            _ if let Some(cast) = Cast::from_word(word) => {
                self.typed_operand()?;
                self.cursor.expect_word("to")?;
                (Op::Cast(cast), self.ty()?)
            }
            _ => self.rare_operation(word, start, qualifiers)?,
        })
    }

    #[inline(never)]
    fn rare_operation(&mut self, word: &[u8], start: Cursor<'a>, qualifiers: &mut Flags) -> Result<(Op, Type)> {
        Ok(match word {
            b"fneg" => (Op::FNeg, self.typed_operand()?),
            b"freeze" => (Op::Freeze, self.typed_operand()?),
            b"switch" => {
                self.typed_operand()?;
                self.cursor.expect(b',')?;
                self.block_operand()?;
                self.cursor.expect(b'[')?;
                while !self.cursor.eat(b']') {
                    self.typed_operand()?;
                    self.cursor.expect(b',')?;
                    self.block_operand()?;
                }
                (Op::Switch, Type::Void)
            }
            b"indirectbr" => {
                self.typed_operand()?;
                self.cursor.expect(b',')?;
                self.cursor.expect(b'[')?;
                self.list(b']', Self::block_operand)?;
                (Op::IndirectBr, Type::Void)
            }
            b"resume" => self.typed_operand().map(|_| (Op::Resume, Type::Void))?,
            b"extractelement" => {
                let vector = self.typed_operand()?;
                self.next_typed_operand()?;
                (Op::ExtractElement, vector.lane().map_or(vector, Type::Scalar))
            }
            b"insertelement" => {
                let vector = self.typed_operand()?;
                self.next_typed_operand()?;
                self.next_typed_operand()?;
                (Op::InsertElement, vector)
            }
            b"shufflevector" => {
                let vector = self.typed_operand()?;
                self.next_typed_operand()?;
                let mask = self.next_typed_operand()?;
                (Op::ShuffleVector, vector.lane().map_or(vector, |lane| mask.with_lane(lane)))
            }
            b"extractvalue" => {
                let aggregate = self.typed_operand()?;
                let (indices, member) = self.member_indices(aggregate)?;
                (Op::ExtractValue(indices), member)
            }
            b"insertvalue" => {
                let aggregate = self.typed_operand()?;
                let inserted = self.next_typed_operand()?;
                let (indices, member) = self.member_indices(aggregate)?;
                if inserted != member {
                    return Err(start.error(format!("the member has type {}", self.show(member))));
                }
                (Op::InsertValue(indices), aggregate)
            }
            b"fence" => (Op::Fence(self.ordering(qualifiers)?), Type::Void),
            b"atomicrmw" => {
                let update = self.cursor.keyword(Update::from_word, "an atomic operation")?;
                self.typed_operand()?;
                let ty = self.next_typed_operand()?;
                (Op::AtomicRmw(update, Access { align: 0, ordering: Some(self.ordering(qualifiers)?) }), ty)
            }
            b"cmpxchg" => {
                self.typed_operand()?;
                self.next_typed_operand()?;
                let ty = self.next_typed_operand()?;
                let ordering = match (self.ordering(qualifiers)?, self.ordering(qualifiers)?) {
                    (Ordering::Release, Ordering::Acquire) => Ordering::AcquireRelease,
                    (Ordering::Monotonic, failure) | (_, failure @ Ordering::Sequential) => failure,
                    (success, _) => success,
                };
                let result = self.scope.module().types.structure(&[ty, Type::BOOL]);
                (Op::CmpXchg(Access { align: 0, ordering: Some(ordering) }), result)
            }
            b"va_arg" => {
                self.typed_operand()?;
                self.cursor.expect(b',')?;
                (Op::VaArg, self.data_type()?)
            }
            b"landingpad" => {
                let ty = self.data_type()?;
                qualifiers.set(Flags::CLEANUP, self.cursor.eat_word("cleanup"));
                while self.cursor.eat_word("catch") || self.cursor.eat_word("filter") {
                    let clause = self.typed_constant()?;
                    self.stack.push(clause);
                }
                (Op::LandingPad, ty)
            }
            b"catchswitch" | b"catchpad" | b"catchret" | b"cleanuppad" | b"cleanupret" => {
                return Err(start
                    .error(format!("`{}` is for Windows exceptions, which are not supported", word.escape_ascii())));
            }
            _ if self.cursor.peek() == b':' || start.peek() == b'}' => {
                return Err(start.error("the block before this has no terminator").help("end it with `ret` or `br`"));
            }
            [] => return Err(start.expected("an instruction")),
            _ => {
                let name = String::from_utf8_lossy(word);
                return Err(start.error(format!("`{name}` is not an instruction")).suggest(&name, OPCODES.split(' ')));
            }
        })
    }

    fn branch(&mut self) -> Result<Op> {
        if self.cursor.eat_word("label") {
            return self.operand(Type::Label).map(|()| Op::Jump);
        }
        self.typed_operand()?;
        for _ in 0..2 {
            self.cursor.expect(b',')?;
            self.block_operand()?;
        }
        Ok(Op::Branch(None))
    }

    fn phi(&mut self) -> Result<Type> {
        let ty = self.data_type()?;
        let mut more = self.cursor.peek() == b'[';
        while more {
            self.cursor.expect(b'[')?;
            self.operand(ty)?;
            self.cursor.expect(b',')?;
            self.operand(Type::Label)?;
            self.cursor.expect(b']')?;
            more = self.cursor.eat_list_comma();
        }
        Ok(ty)
    }

    fn member_indices(&mut self, mut ty: Type) -> Result<(Run, Type)> {
        let start = self.graph.words.len();
        while self.cursor.eat_list_comma() {
            let at_index = self.cursor;
            let index = self.cursor.number()?;
            let types = &self.scope.module().types;
            let exists = matches!(ty, Type::Aggregate(_)) && index < types.member_count(ty);
            let member = types.member(ty, index).filter(|_| exists);
            ty = member.ok_or_else(|| at_index.error(format!("{} has no member {index}", self.show(ty))))?;
            self.graph.words.push(index);
        }
        Ok((Run::new(start, self.graph.words.len()), ty))
    }

    fn sync_scope(&mut self, qualifiers: &mut Flags) -> Result<()> {
        if self.cursor.eat_word("syncscope") {
            self.cursor.expect(b'(')?;
            qualifiers.set(Flags::SINGLE_THREAD, self.cursor.text_string()? == "singlethread");
            self.cursor.expect(b')')?;
        }
        Ok(())
    }

    fn ordering(&mut self, qualifiers: &mut Flags) -> Result<Ordering> {
        self.sync_scope(qualifiers)?;
        self.cursor.keyword(Ordering::from_word, "a memory ordering")
    }

    #[inline]
    fn access(&mut self, qualifiers: &mut Flags) -> Result<Access> {
        if self.cursor.peek() == b',' {
            return Ok(Access { align: 0, ordering: None });
        }
        self.sync_scope(qualifiers)?;
        Ok(Access { align: 0, ordering: self.cursor.eat_keyword(Ordering::from_word) })
    }

    fn call(&mut self, kind: &[u8], offset: u32, qualifiers: &mut Flags) -> Result<(Op, Type)> {
        let mut result = self.parameter_attributes(Type::Void)?;
        let signature = self.signature()?;
        result.ty = signature.result;
        let callee = self.callee(qualifiers)?;
        let first = self.graph.arguments.len();
        self.cursor.expect(b'(')?;
        let may_forward = qualifiers.contains(Flags::MUST_TAIL);
        self.list(b')', |this| if may_forward && this.cursor.eat_word("...") { Ok(()) } else { this.argument() })?;
        if let Callee::Value = callee {
            self.move_callee_last(offset);
        }
        let attributes = self.call_attributes()?.flags;
        if self.cursor.peek() == b'[' {
            // Operand bundles only inform the optimizer.
            self.cursor.skip_brackets()?;
        }
        if kind != b"call" {
            self.cursor.expect_word("to")?;
            self.block_operand()?;
            if kind == b"invoke" {
                self.cursor.expect_word("unwind")?;
                self.block_operand()?;
            } else {
                self.cursor.expect(b'[')?;
                self.list(b']', Self::block_operand)?;
            }
        } else if let Callee::OtherIntrinsic(name) = &callee
            && let Some(intrinsic) = Intrinsic::from_name(&name[b"llvm.".len()..])
        {
            self.adapt_arguments(intrinsic, first, offset);
            return Ok((Op::Intrinsic(intrinsic, Run::new(first, self.graph.arguments.len())), result.ty));
        }
        let arguments = Run::new(first, self.graph.arguments.len());
        let named = signature.named.map(|named| named.min(arguments.range().len() as u32));
        self.graph.calls.push(Call { callee, arguments, result, named, attributes, unwinds: kind == b"invoke" });
        Ok((Op::Call(self.graph.calls.len() as u32 - 1), result.ty))
    }

    /// Before LLVM 22, a masked access has its alignment as the argument after the address, not as an attribute.
    fn adapt_arguments(&mut self, intrinsic: Intrinsic, first: usize, offset: u32) {
        let slot = match intrinsic {
            Intrinsic::MaskedLoad | Intrinsic::MaskedGather => 1,
            Intrinsic::MaskedStore | Intrinsic::MaskedScatter => 2,
            _ => return,
        };
        if self.stack.len() == 4
            && self.stack[slot].is_constant()
            && let Some(align) = self.graph.bits(self.stack[slot]).filter(|align| align.is_power_of_two())
        {
            self.graph.arguments.remove(first + slot);
            self.graph.arguments[first + slot - 1].align = align.min(1 << 30) as u32;
            self.remove_operand(slot, offset);
        }
    }

    fn callee(&mut self, qualifiers: &mut Flags) -> Result<Callee<'a>> {
        let mut after = self.cursor;
        if after.eat(b'@') && (after.starts_with(b"llvm.") || after.peek() == b'"') {
            // An intrinsic needs no declaration.
            let name = after.name()?;
            if name.starts_with(b"llvm.") {
                self.cursor = after;
                return Ok(Callee::OtherIntrinsic(name));
            }
        } else if self.cursor.eat_word("asm") {
            qualifiers.set(Flags::SIDE_EFFECT, self.cursor.eat_word("sideeffect"));
            while !self.cursor.word().is_empty() {}
            let text = self.cursor.string()?;
            self.cursor.expect(b',')?;
            return Ok(Callee::Assembly { text, constraints: self.cursor.string()? });
        }
        self.operand(Type::PTR)?;
        Ok(Callee::Value)
    }

    fn argument(&mut self) -> Result<()> {
        let ty = self.ty()?;
        if ty == Type::Metadata {
            let value = self.add_constant(Op::Metadata, ty, self.cursor.offset(), self.stack.len());
            self.stack.push(value);
            self.graph.arguments.push(crate::ir::Parameter::plain(ty));
            return self.cursor.skip_item();
        }
        let argument = self.parameter_attributes(ty)?;
        self.graph.arguments.push(argument);
        self.operand(ty)
    }

    fn call_attributes(&mut self) -> Result<AttributeGroup<'a>> {
        let mut group = AttributeGroup::default();
        loop {
            if let Some(number) = self.cursor.reference(b'#') {
                self.scope
                    .module()
                    .attribute_groups
                    .get(&number.into())
                    .into_iter()
                    .for_each(|other| group.merge(other));
            } else if self.cursor.peek().is_ascii_lowercase() && !begins_statement(self.cursor) {
                self.function_attribute(&mut group)?;
            } else {
                return Ok(group);
            }
        }
    }
}
