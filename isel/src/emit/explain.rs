//! Lists a finished function with the origin of each instruction.

use fourge_asm::{Printer, Symbol};

use super::{Finished, Item};
use crate::ExplainedLine;
use crate::ir::Module;
use crate::lir::SymbolTarget;
use crate::mir::Inst;
use crate::target::Target;

impl Finished {
    /// The lines of a function whose origins were kept. `line_of` gives the line of an origin.
    pub(crate) fn explain(
        &self,
        module: &Module,
        target: &Target,
        line_of: impl Fn(u32) -> Option<usize>,
    ) -> Vec<ExplainedLine> {
        let label_count = self.function.blocks.len() + self.function.label_count as usize;
        let global = |number: u32| {
            module
                .globals
                .get(number as usize)
                .map_or(format!(".Laddress{number}"), |global| global.display_name().into())
        };
        let name = |symbol: Symbol, out: &mut String| match symbol
            .index()
            .checked_sub(label_count)
            .map(|index| self.function.symbols.as_slice()[index].target)
        {
            None => *out += &format!(".L{}", symbol.index()),
            Some(SymbolTarget::Global(number)) => *out += &global(number),
            Some(SymbolTarget::Runtime(name)) => *out += name,
            Some(SymbolTarget::Pool(number)) => *out += &format!(".Lconstant{number}"),
        };
        let (mut lines, mut origin, mut before) = (Vec::new(), (0, Inst::NO_RULE), 0);
        for block in self.items.chunk_by(|_, next| !matches!(next, Item::Label(_) | Item::Global(_))) {
            let insts: Vec<fourge_asm::Inst> = block
                .iter()
                .filter_map(|item| if let Item::Joined(inst) | Item::Last(inst, _) = item { Some(*inst) } else { None })
                .collect();
            let mut remarks = target.backend.remarks(&target.machine, &insts, before).into_iter();
            before += insts.len();
            let mut bundle = Vec::new();
            for item in block {
                let line =
                    |text: String, instructions| ExplainedLine { text, instructions, ..ExplainedLine::default() };
                match item {
                    Item::Origin(offset, rule) => origin = (*offset, *rule),
                    Item::Label(number) => lines.push(line(format!(".L{number}:"), 0)),
                    Item::Global(number) => lines.push(line(format!("{}:", global(*number)), 0)),
                    Item::Assembly(inst) => lines
                        .push(ExplainedLine { ir_line: line_of(inst.origin), ..line("  (inline assembly)".into(), 0) }),
                    Item::Joined(inst) | Item::Last(inst, _) => {
                        bundle.push(*inst);
                        let rule = target.backend.rules().table.get(usize::from(origin.1)).map_or("", |rule| rule.name);
                        lines.push(ExplainedLine {
                            ir_line: line_of(origin.0),
                            rule,
                            remark: remarks.next().unwrap_or_default(),
                            ..line(String::new(), 1)
                        });
                    }
                    Item::Align(_) | Item::HasFrame(_) => {}
                }
                if let Item::Last(_, flags) = item {
                    let mut text = String::new();
                    target.machine.isa().print(&mut Printer::new(&target.machine, &mut text, &name), &bundle, *flags);
                    let first = lines.len() - bundle.len();
                    let parts = text.splitn(std::mem::take(&mut bundle).len(), ';');
                    lines[first..].iter_mut().zip(parts).zip(0..).for_each(|((line, part), index)| {
                        line.text = format!("{}{part}", if index == 0 { "  " } else { "   " })
                    });
                }
            }
        }
        lines
    }
}
