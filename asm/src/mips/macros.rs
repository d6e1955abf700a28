//! Expands the assembler's macros, and supplies delay slots and hazard `nop`s under `.set reorder`.

use super::dialect::Mips;
use super::{Hazards, TABLE, class, constant, feature, flag, kind, modifier, op, reg};
use crate::object::{Binding, Expr};
use crate::parse::Parser;
use crate::relocation::Range;
use crate::{Diagnostic, Effects, Endian, Inst, Machine, Modifier, Opcode, Reg, Result, Value, inst};

/// The code of the trap for a division by zero.
const DIVISION_BY_ZERO: i32 = 7;

/// Adds the instructions of one statement.
pub struct Expander<'e, 'a, 's> {
    dialect: &'e mut Mips,
    parser: &'e mut Parser<'a, 's>,
    machine: Machine,
}

impl<'e, 'a, 's> Expander<'e, 'a, 's> {
    pub fn new(dialect: &'e mut Mips, parser: &'e mut Parser<'a, 's>) -> Self {
        Self { machine: *parser.builder.machine(), dialect, parser }
    }

    #[inline]
    pub fn statement(&mut self, inst: &Inst) -> Result<()> {
        let row = TABLE.row(inst.opcode);
        let has = |flag| row.flags & flag != 0;
        let is_unattended = !self.dialect.modes.reorder && !Hazards::exist(&self.machine);
        match inst.opcode {
            op::JAL if self.machine.pic && inst.is_symbolic(0) => self.call(inst),
            op::J if self.machine.pic && inst.is_symbolic(0) => self.emit(inst!(op::B, inst.integer_or_reference(0))),
            _ if is_unattended && (row.size > 0 || row.flags == 0) => self.parser.builder.instruction(inst),
            _ if row.size > 0 => self.emit(*inst),
            _ if has(flag::LOAD_CONSTANT) => {
                self.load_constant(inst.reg(0), self.operand(inst, 1)?, inst.opcode == op::M_DLI)
            }
            _ if has(flag::LOAD_ADDRESS) => self.load_address(inst.reg(0), self.operand(inst, 1)?, inst.reg(2)),
            _ if has(flag::ACCESS_MEMORY) => {
                self.access(row.mnemonic(), inst.reg(0), self.operand(inst, 1)?, inst.reg(2))
            }
            _ if has(flag::WITH_CONSTANT) => {
                self.with_constant(row.mnemonic(), inst.reg(0), inst.reg(1), self.operand(inst, 2)?)
            }
            _ if has(flag::SET_ON_CONDITION) => self.set_on_condition(&row.mnemonic()[1..], inst),
            _ if has(flag::BRANCH_ON_CONDITION) => self.branch_on_condition(&row.mnemonic()[1..], inst),
            _ if has(flag::MULTIPLY_DIVIDE) => self.multiply_divide(row.mnemonic(), inst),
            _ if has(flag::ROTATE) => self.rotate(row.mnemonic(), inst),
            _ if has(flag::ABSOLUTE) => self.absolute(inst.reg(0), inst.reg(1)),
            _ => self.emit(*inst),
        }
    }

    /// Adds an instruction, with whatever the current mode puts round it.
    pub fn emit(&mut self, inst: Inst) -> Result<()> {
        self.settle(Some(&inst))?;
        self.emit_bare(&[inst])?;
        if self.dialect.modes.reorder && TABLE.row(inst.opcode).has(Effects::DELAY_SLOT) {
            self.emit_bare(&[inst!(op::NOP)])?;
        }
        Ok(())
    }

    fn emit_bare(&mut self, insts: &[Inst]) -> Result<()> {
        if Hazards::exist(&self.machine) {
            insts.iter().for_each(|inst| self.dialect.hazards.push(inst));
        }
        insts.iter().try_for_each(|inst| self.parser.builder.instruction(inst))
    }

    /// Adds the `nop`s that must come before `next`, or before anything.
    pub fn settle(&mut self, next: Option<&Inst>) -> Result<()> {
        while self.dialect.modes.reorder && self.dialect.hazards.need_nop(&self.machine, next) {
            self.parser.builder.instruction(&inst!(op::NOP))?;
            self.dialect.hazards.push(&inst!(op::NOP));
        }
        Ok(())
    }

    /// Adds one step of a macro, whose hazards are the assembler's to mind in any mode.
    fn step(&mut self, inst: Inst) -> Result<()> {
        if !self.dialect.modes.reorder && self.dialect.hazards.need_nop(&self.machine, Some(&inst)) {
            self.emit_bare(&[inst!(op::NOP)])?;
        }
        self.emit(inst)
    }

    fn operand(&self, inst: &Inst, index: usize) -> Result<Expr> {
        self.parser.operand_expression(inst, index)
    }

    pub fn part(&mut self, value: Expr, modifier: Modifier) -> Value {
        self.parser.builder.reference(value.with(modifier)).into()
    }

    fn temporary(&self) -> Result<Reg> {
        let missing = || {
            Diagnostic::new("this macro needs `$at`, which `.set noat` has reserved").help("write `.set at` before it")
        };
        self.dialect.modes.temporary.ok_or_else(missing)
    }

    /// The machine's instruction with this mnemonic.
    fn real(&self, mnemonic: &str) -> Result<Opcode> {
        let rows = TABLE.opcodes_named(mnemonic.as_bytes()).filter(|&opcode| TABLE.row(opcode).size > 0);
        let first = rows.clone().next().expect("macros are made of real instructions");
        rows.clone()
            .find(|&opcode| TABLE.row(opcode).is_available(&self.machine))
            .ok_or_else(|| self.machine.isa().unavailable(&self.machine, TABLE.row(first)))
    }

    fn for_pointers(&self, narrow: Opcode, wide: Opcode) -> Opcode {
        if self.machine.is_64_bit() { wide } else { narrow }
    }

    pub fn add_pointers(&mut self, rd: Reg, rs: Reg, rt: Reg) -> Result<()> {
        if rt == reg::ZERO && rd == rs {
            Ok(())
        } else {
            self.step(inst!(self.for_pointers(op::ADDU, op::DADDU), rd, rs, rt))
        }
    }

    /// A constant for an operation on words is sign-extended, however it was written.
    fn narrowed(&self, value: i64, wide: bool) -> Result<i64> {
        if wide { Ok(value) } else { Range::Either(32, 0).check(value).map(|()| (value as i32).into()) }
    }

    fn load_constant(&mut self, rd: Reg, value: Expr, wide: bool) -> Result<()> {
        let Some(value) = value.constant() else {
            let (high, low) = (self.part(value, modifier::HI), self.part(value, modifier::LO));
            self.emit(inst!(op::LUI, rd, high))?;
            return self.emit(inst!(op::ADDIU, rd, rd, low));
        };
        // gcc writes `li` for 64-bit constants too.
        let wide = wide || (self.machine.is_64_bit() && !Range::Either(32, 0).contains(value));
        constant::load(&self.machine, rd, self.narrowed(value, wide)?).try_for_each(|step| self.emit(step))
    }

    /// `li.s` and `li.d`.
    pub fn load_float(&mut self) -> Result<()> {
        let parser = &mut *self.parser;
        let is_double = parser.cursor.word().eq_ignore_ascii_case(b"li.d");
        let fd = parser.register(&class::FPR).ok_or_else(|| parser.cursor.expected("a floating-point register"))?;
        parser.cursor.expect(b',')?;
        let bits = if is_double {
            parser.float_literal::<f64>()?.to_bits()
        } else {
            parser.float_literal::<f32>()?.to_bits().into()
        };
        parser.cursor.end()?;
        let moves: &[_] = match is_double {
            false => &[(op::MTC1, fd, bits as i32 as i64)],
            true if self.machine.is_64_bit() => &[(op::DMTC1, fd, bits as i64)],
            true if self.machine.has(feature::MIPS32R2) => {
                &[(op::MTC1, fd, bits as i32 as i64), (op::MTHC1, fd, bits as i64 >> 32)]
            }
            true => &[(op::MTC1, fd, bits as i32 as i64), (op::MTC1, fd.offset(1), bits as i64 >> 32)],
        };
        moves.iter().try_for_each(|&(opcode, fd, value)| {
            let source = self.in_register(value.into(), true)?;
            self.emit(inst!(opcode, source, fd))
        })
    }

    /// The register that holds a constant: `$zero`, or the temporary after loading it.
    fn in_register(&mut self, value: Expr, wide: bool) -> Result<Reg> {
        if value.constant() == Some(0) {
            return Ok(reg::ZERO);
        }
        let temporary = self.temporary()?;
        self.load_constant(temporary, value, wide).map(|()| temporary)
    }

    /// A macro's operand that is a register or a constant, in a register.
    fn source(&mut self, inst: &Inst, index: usize) -> Result<Reg> {
        match TABLE.row(inst.opcode).operands[index].kind.class {
            Some(_) => Ok(inst.reg(index)),
            None => self.in_register(self.operand(inst, index)?, self.machine.is_64_bit()),
        }
    }

    /// Loads all of an address but the offset that an instruction can add, which it returns.
    fn load_upper(&mut self, rd: Reg, address: Expr) -> Result<Value> {
        if let Some(value) = address.constant() {
            let value = self.narrowed(value, self.machine.is_64_bit())?;
            self.load_constant(rd, value.wrapping_sub((value as i16).into()).into(), self.machine.is_64_bit())?;
            return Ok(i32::from(value as i16).into());
        }
        let builder = &self.parser.builder;
        let is_local = address
            .symbol
            .is_some_and(|symbol| builder.attributes(symbol).binding == Binding::Local && builder.is_defined(symbol));
        let (entry, offset) = match (self.machine.is_64_bit(), is_local) {
            _ if !self.machine.pic => return self.load_absolute_upper(rd, address),
            (true, _) => (self.part(address, modifier::GOT_PAGE), self.part(address, modifier::GOT_OFST)),
            (false, true) => (self.part(address, modifier::GOT), self.part(address, modifier::LO)),
            // The symbol may yet turn out local, and this entry holds the whole address of either kind.
            (false, false) => {
                let offset = i16::try_from(address.addend).map_err(|_| kind::SIMM16.out_of_range(address.addend))?;
                (self.part(Expr { addend: 0, ..address }, modifier::GOT_DISP), i32::from(offset).into())
            }
        };
        self.emit(inst!(self.for_pointers(op::LW, op::LD), rd, entry, reg::GP)).map(|()| offset)
    }

    fn load_absolute_upper(&mut self, rd: Reg, address: Expr) -> Result<Value> {
        let is_wide = self.machine.is_64_bit() && !self.machine.has(feature::SYM32);
        let first = self.part(address, if is_wide { modifier::HIGHEST } else { modifier::HI });
        self.emit(inst!(op::LUI, rd, first))?;
        for modifier in [modifier::HIGHER, modifier::HI].into_iter().filter(|_| is_wide) {
            let part = self.part(address, modifier);
            self.emit(inst!(op::DADDIU, rd, rd, part))?;
            self.emit(inst!(op::DSLL, rd, rd, 16))?;
        }
        Ok(self.part(address, modifier::LO))
    }

    fn load_address(&mut self, rd: Reg, address: Expr, base: Reg) -> Result<()> {
        let add_immediate = self.for_pointers(op::ADDIU, op::DADDIU);
        if let Some(offset) = address.constant().filter(|&offset| kind::SIMM16.fits(offset)) {
            return self.emit(inst!(add_immediate, rd, base, offset as i32));
        }
        let sum = if rd == base && base != reg::ZERO { self.temporary()? } else { rd };
        let offset = self.load_upper(sum, address)?;
        if offset != Value::Imm(0) {
            self.step(inst!(add_immediate, sum, sum, offset))?;
        }
        self.add_pointers(rd, sum, base)
    }

    /// A load or store at any address, or one that takes two instructions.
    pub fn access(&mut self, mnemonic: &str, rt: Reg, address: Expr, base: Reg) -> Result<()> {
        let (is_big, second) = (self.machine.endian == Endian::Big, rt.offset(1));
        let (top, bottom) = if is_big { (0, 1) } else { (1, 0) };
        let in_order = |first, last, size: i32| vec![(first, rt, top * (size - 1)), (last, rt, bottom * (size - 1))];
        let mut parts = match mnemonic {
            "ld" | "sd" if !self.machine.is_64_bit() => {
                [(rt, 0), (second, 4)].map(|(reg, at)| (if mnemonic == "ld" { "lw" } else { "sw" }, reg, at)).to_vec()
            }
            "ldc1" | "l.d" if !self.machine.has(feature::MIPS2) => {
                vec![("lwc1", rt, 4 * bottom), ("lwc1", second, 4 * top)]
            }
            "sdc1" | "s.d" if !self.machine.has(feature::MIPS2) => {
                vec![("swc1", rt, 4 * bottom), ("swc1", second, 4 * top)]
            }
            "l.s" => vec![("lwc1", rt, 0)],
            "s.s" => vec![("swc1", rt, 0)],
            "l.d" => vec![("ldc1", rt, 0)],
            "s.d" => vec![("sdc1", rt, 0)],
            "ulw" => in_order("lwl", "lwr", 4),
            "usw" => in_order("swl", "swr", 4),
            "uld" => in_order("ldl", "ldr", 8),
            "usd" => in_order("sdl", "sdr", 8),
            "ulh" | "ulhu" | "ush" => return self.access_halfword(mnemonic, rt, address, base, [top, bottom]),
            _ => vec![(mnemonic, rt, 0)],
        };
        let first = TABLE.row(self.real(parts[0].0)?);
        let overwrites_base = first.has(Effects::LOAD) && rt == base && parts.len() == 2;
        let fits =
            |offset: i64| parts.iter().all(|part| first.operands[1].kind.fits(offset.saturating_add(part.2.into())));
        let (base, offset) = match address.constant().filter(|&offset| fits(offset)) {
            Some(offset) if !overwrites_base || parts[1].1 != rt => (base, Value::Imm(offset as i32)),
            _ if parts.len() == 1 && first.operands[1].kind.bits == 16 => {
                let is_free =
                    first.operands[0].access == crate::Access::Write && class::GPR_NONZERO.contains(rt) && rt != base;
                let upper = if is_free { rt } else { self.temporary()? };
                let offset = self.load_upper(upper, address)?;
                self.add_pointers(upper, upper, base)?;
                (upper, offset)
            }
            _ => {
                let temporary = self.temporary()?;
                self.load_address(temporary, address, base)?;
                (temporary, Value::Imm(0))
            }
        };
        if overwrites_base {
            parts.reverse();
        }
        parts.iter().try_for_each(|&(mnemonic, reg, at)| {
            let offset = if let Value::Imm(offset) = offset { Value::Imm(offset + at) } else { offset };
            self.step(inst!(self.real(mnemonic)?, reg, offset, base))
        })
    }

    fn access_halfword(
        &mut self,
        mnemonic: &str,
        rt: Reg,
        address: Expr,
        base: Reg,
        [top, bottom]: [i32; 2],
    ) -> Result<()> {
        let temporary = self.temporary()?;
        self.load_address(temporary, address, base)?;
        let (load_top, or) = (if mnemonic == "ulh" { op::LB } else { op::LBU }, inst!(op::OR, rt, rt, temporary));
        let (load_bottom, shift_up) = (inst!(op::LBU, temporary, bottom, temporary), inst!(op::SLL, rt, rt, 8));
        // A store shifts the register, and then puts it together again.
        let steps: &[Inst] = match mnemonic {
            "ush" => &[
                inst!(op::SB, rt, bottom, temporary),
                inst!(op::SRL, rt, rt, 8),
                inst!(op::SB, rt, top, temporary),
                load_bottom,
                shift_up,
                or,
            ],
            _ => &[inst!(load_top, rt, top, temporary), load_bottom, shift_up, or],
        };
        steps.iter().try_for_each(|&step| self.step(step))
    }

    /// Arithmetic or logic with a constant of any size.
    fn with_constant(&mut self, mnemonic: &str, rd: Reg, rs: Reg, mut value: Expr) -> Result<()> {
        let plain = mnemonic.replace('i', "");
        let wide = self.machine.is_64_bit() && !plain.starts_with("add") && !plain.starts_with("sub");
        let (stem, unsigned) = plain.strip_suffix('u').map_or((&*plain, ""), |stem| (stem, "u"));
        let immediate_form = self.real(&format!("{}i{unsigned}", stem.replace("sub", "add").replace("nor", "or")));
        if let Some(constant) = value.constant() {
            value = self.narrowed(constant, wide)?.into();
        }
        let immediate = match (value.constant(), stem.ends_with("sub")) {
            (Some(constant), negate) => {
                let constant = if negate { constant.wrapping_neg() } else { constant };
                immediate_form
                    .as_ref()
                    .is_ok_and(|&form| TABLE.row(form).operands[2].kind.fits(constant))
                    .then_some(Value::Imm(constant as i32))
            }
            // A constant that is defined later must fit the one instruction that was asked for.
            (None, _) => (plain != mnemonic).then(|| self.part(value, Modifier::NONE)),
        };
        match immediate.filter(|_| stem != "nor") {
            Some(immediate) => self.emit(inst!(immediate_form?, rd, rs, immediate)),
            None => {
                let rt = if rd == rs || rd == reg::ZERO { self.temporary()? } else { rd };
                self.load_constant(rt, value, wide)?;
                self.emit(inst!(self.real(&plain)?, rd, rs, rt))
            }
        }
    }

    /// Sets `rd` to whether an ordering such as `geu` holds or, if this returns true, to whether it does not.
    fn order(&mut self, condition: &str, rd: Reg, inst: &Inst, first: usize) -> Result<bool> {
        let (rs, less) = (inst.reg(first), if condition.ends_with('u') { "sltu" } else { "slt" });
        let is_constant = TABLE.row(inst.opcode).operands[first + 1].kind.class.is_none();
        match &condition[..2] {
            "lt" | "ge" if is_constant => self.with_constant(less, rd, rs, self.operand(inst, first + 1)?)?,
            ordering => {
                let rt = self.source(inst, first + 1)?;
                self.emit(if matches!(ordering, "lt" | "ge") {
                    inst!(self.real(less)?, rd, rs, rt)
                } else {
                    inst!(self.real(less)?, rd, rt, rs)
                })?;
            }
        }
        Ok(&condition[1..2] == "e")
    }

    fn set_on_condition(&mut self, condition: &str, inst: &Inst) -> Result<()> {
        let rd = inst.reg(0);
        if !matches!(condition, "eq" | "ne") {
            return if self.order(condition, rd, inst, 1)? { self.emit(inst!(op::XORI, rd, rd, 1)) } else { Ok(()) };
        }
        let rt = self.source(inst, 2)?;
        self.emit(inst!(op::XOR, rd, inst.reg(1), rt))?;
        self.emit(if condition == "eq" { inst!(op::SLTIU, rd, rd, 1) } else { inst!(op::SLTU, rd, reg::ZERO, rd) })
    }

    fn branch_on_condition(&mut self, condition: &str, inst: &Inst) -> Result<()> {
        let (condition, likely) = condition.strip_suffix('l').map_or((condition, ""), |condition| (condition, "l"));
        let (rs, target) = (inst.reg(0), inst.integer_or_reference(2));
        if matches!(condition, "eq" | "ne") {
            let rt = self.source(inst, 1)?;
            return self.emit(inst!(self.real(&format!("b{condition}{likely}"))?, rs, rt, target));
        }
        if condition.len() == 2 && inst.values[1] == 0 && !inst.is_symbolic(1) {
            return self.emit(inst!(self.real(&format!("b{condition}z{likely}"))?, rs, target));
        }
        let outcome = self.temporary()?;
        let test = if self.order(condition, outcome, inst, 0)? { "eq" } else { "ne" };
        self.emit(inst!(self.real(&format!("b{test}{likely}"))?, outcome, reg::ZERO, target))
    }

    fn multiply_divide(&mut self, mnemonic: &str, inst: &Inst) -> Result<()> {
        let (rd, rs, rt) = (inst.reg(0), inst.reg(1), self.source(inst, 2)?);
        if mnemonic == "mul" && self.machine.has(feature::MIPS32) {
            return self.emit(inst!(op::MUL, rd, rs, rt));
        }
        self.emit(inst!(self.real(&mnemonic.replace("mul", "mult").replace("rem", "div"))?, rs, rt))?;
        if !mnemonic.ends_with("mul") {
            match self.machine.has(feature::MIPS2) {
                true => self.emit(inst!(op::TEQ, rt, reg::ZERO, DIVISION_BY_ZERO))?,
                false => self.emit_bare(&[
                    inst!(op::BNE, rt, reg::ZERO, 8),
                    inst!(op::NOP),
                    inst!(op::BREAK, DIVISION_BY_ZERO, 0),
                ])?,
            }
        }
        self.emit(inst!(if mnemonic.contains("rem") { op::MFHI } else { op::MFLO }, rd))
    }

    fn rotate(&mut self, mnemonic: &str, inst: &Inst) -> Result<()> {
        let (rd, rs, is_left) = (inst.reg(0), inst.reg(1), mnemonic.ends_with('l'));
        let ([left, right, rotate], [left_by, right_by], width) = match mnemonic.starts_with('d') {
            true => ([op::DSLL_ANY, op::DSRL_ANY, op::DROTR_ANY], [op::DSLLV, op::DSRLV], 64),
            false => ([op::SLL, op::SRL, op::ROTR], [op::SLLV, op::SRLV], 32),
        };
        if TABLE.row(inst.opcode).operands[2].kind.class.is_some() {
            let (count, other) = (inst.reg(2), self.temporary()?);
            let (forwards, backwards) = if is_left { (left_by, right_by) } else { (right_by, left_by) };
            let steps = [
                inst!(op::NEGU, other, count),
                inst!(backwards, other, rs, other),
                inst!(forwards, rd, rs, count),
                inst!(op::OR, rd, rd, other),
            ];
            return steps.into_iter().try_for_each(|step| self.emit(step));
        }
        let count = self.parser.builder.evaluate(self.operand(inst, 2)?)? as i32;
        let count = if is_left { count.wrapping_neg() } else { count } & (width - 1);
        if TABLE.row(rotate).is_available(&self.machine) {
            return self.emit(inst!(rotate, rd, rs, count));
        }
        let other = self.temporary()?;
        [inst!(left, other, rs, -count & (width - 1)), inst!(right, rd, rs, count), inst!(op::OR, rd, rd, other)]
            .into_iter()
            .try_for_each(|step| self.emit(step))
    }

    fn absolute(&mut self, rd: Reg, rs: Reg) -> Result<()> {
        let branch = inst!(op::BGEZ, rs, 8);
        self.settle(Some(&branch))?;
        self.emit_bare(&[branch, inst!(op::MOVE, rd, rs), inst!(op::NEG, rd, rs)])
    }

    /// `jal` in position-independent code, which goes through `$25` and may have to restore the global pointer.
    fn call(&mut self, inst: &Inst) -> Result<()> {
        let callee = self.operand(inst, 0)?;
        if callee.symbol.is_some_and(|symbol| {
            self.parser.builder.attributes(symbol).binding == Binding::Local && self.parser.builder.is_defined(symbol)
        }) {
            self.load_address(reg::T9, callee, reg::ZERO)?;
        } else {
            let entry = self.part(callee, modifier::CALL16);
            self.emit(inst!(self.for_pointers(op::LW, op::LD), reg::T9, entry, reg::GP))?;
        }
        self.step(inst!(op::JALR, reg::RA, reg::T9))?;
        let Some(offset) = self.dialect.restore_offset else { return Ok(()) };
        if !self.dialect.modes.reorder {
            self.emit_bare(&[inst!(op::NOP)])?;
        }
        self.access("lw", reg::GP, offset.into(), reg::SP)
    }
}
