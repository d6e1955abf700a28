//! Hexagon's own statements: packets in braces, constant pools, `.falign` and `.attribute`.

use std::ops::Range;

use smallvec::SmallVec;

use super::packet::{self, MAX_INSTRUCTIONS, suffix};
use super::parse::{Scanner, register};
use super::{class, expand, op, reg};
use crate::object::{Builder, Expr, Section};
use crate::parse::{Cursor, Dialect, Parser};
use crate::{Diagnostic, Inst, Result, inst};

/// The packet that is being read. Each statement adds an instruction to it.
#[derive(Default)]
pub struct Hexagon {
    scanner: Scanner,
    is_open: bool,
    /// Whether an instruction of the packet was wrong, so that the rest is not worth judging.
    has_failed: bool,
    insts: SmallVec<Inst, MAX_INSTRUCTIONS>,
    /// The text that each instruction is in, by address, and where.
    places: SmallVec<(usize, Range<usize>), MAX_INSTRUCTIONS>,
}

impl Dialect for Hexagon {
    fn statement(&mut self, parser: &mut Parser<'_, '_>) -> Result<()> {
        if parser.cursor.eat(b'{') {
            let was_open = std::mem::replace(&mut self.is_open, true);
            self.clear();
            return if was_open { Err(Diagnostic::new("the packet before this one has no `}`")) } else { Ok(()) };
        }
        if parser.cursor.eat(b'}') {
            if !std::mem::take(&mut self.is_open) {
                return Err(Diagnostic::new("this `}` closes no packet"));
            }
            let flags = suffixes(&mut parser.cursor)?;
            return self.close(flags, parser);
        }
        if !self.is_open {
            self.clear();
        }
        let start = parser.cursor.at;
        match self.scanner.instruction(parser).and_then(|inst| expand(&inst)) {
            // One past the limit is enough to break it.
            Ok(_) if self.insts.len() > MAX_INSTRUCTIONS => {}
            Ok(inst) => {
                self.insts.push(inst);
                self.places.push((parser.cursor.text.as_ptr().addr(), start..parser.cursor.at));
            }
            Err(error) => {
                // The rest of the statement is passed over, with any closing brace in it.
                let mut rest = parser.cursor;
                self.is_open &= !rest.take_while(|byte| !matches!(byte, b'\n' | b';')).contains(&b'}');
                self.has_failed = true;
                return Err(error);
            }
        }
        if self.is_open { Ok(()) } else { self.close(0, parser) }
    }

    fn directive(&mut self, name: &str, parser: &mut Parser<'_, '_>) -> Result<bool> {
        // `.falign` is advice about fetching, and the header's flags already name the CPU.
        let is_ignored = matches!(name, "falign" | "attribute");
        if is_ignored {
            parser.cursor.skip_statement();
        }
        Ok(is_ignored)
    }

    /// Control registers have names that symbols have too, so they count only when a register is moved to them.
    fn claims(&self, mut cursor: Cursor<'_>) -> bool {
        let Some(written) = register(&mut cursor) else {
            // No expression applies a function, so this is an instruction with a wrong destination.
            cursor.word();
            return cursor.eat(b'=') && !cursor.word().is_empty() && cursor.peek() == b'(';
        };
        if cursor.peek() == b'.' && !cursor.eat_text(".h") && !cursor.eat_text(".l") {
            return false;
        }
        let is_ordinary = [&class::GPR, &class::PAIR, &class::PREDICATE].iter().any(|class| class.contains(written));
        cursor.eat(b'=') && (is_ordinary || register(&mut cursor).is_some()) || class::PAIR.contains(written)
    }

    fn finish(&mut self, _: &mut Parser<'_, '_>) -> Result<()> {
        if self.is_open { Err(Diagnostic::new("the last packet has no `}`")) } else { Ok(()) }
    }
}

impl Hexagon {
    fn clear(&mut self) {
        self.insts.clear();
        self.places.clear();
        self.has_failed = false;
    }

    fn close(&mut self, flags: u8, parser: &mut Parser<'_, '_>) -> Result<()> {
        if self.has_failed {
            return Ok(());
        }
        parser.builder.bundle(&self.insts, flags).map_err(|error| {
            let machine = parser.builder.machine();
            let violation = packet::check(&self.insts, flags, machine).err();
            let blamed = violation.and_then(|violation| violation.culprits.checked_ilog2()).map_or(0, |at| at as usize);

            match self.places.get(blamed) {
                Some((text, span)) if *text == parser.cursor.text.as_ptr().addr() => error.at(span.clone()),
                _ => error,
            }
        })
    }
}

fn suffixes(cursor: &mut Cursor<'_>) -> Result<u8> {
    let mut flags = 0;
    while cursor.eat(b':') {
        let found = suffix::SPELLINGS.iter().find(|(spelling, _)| cursor.eat_text(&spelling[1..]));
        flags |= found.ok_or_else(|| cursor.expected("endloop0, endloop1, endloop01 or mem_noshuf"))?.1;
    }
    Ok(flags)
}

/// Puts the value of a `CONST32` or `CONST64` among the small data, and gives the instruction that loads it.
pub fn pool_load(inst: &Inst, value: Expr, builder: &mut Builder) -> Result<Inst> {
    let (load, size) = if inst.opcode == op::CONST64 { (op::LOAD_D_GP, 8) } else { (op::LOAD_W_GP, 4) };
    let (code, pool) = (builder.current_section(), builder.section(Section::named(".sdata")));
    builder.switch_to(pool);
    let placed = builder.align(size.into()).map(|()| builder.here());
    builder.value(value, size);
    builder.switch_to(code);
    Ok(inst!(load, inst.reg(0), reg::GP, placed?))
}
