//! Everything in a module's object but instructions: symbols, sections, variables, aliases, constructors and
//! module-level assembly.

mod initializer;

use fourge_asm::object::{Attributes, Binding, Section, SymbolKind, Visibility};
use fourge_asm::{Builder, Diagnostic, Result, Source, Symbol};

use crate::abi::Abi;
use crate::ir::{self, Definition, Global, GlobalId, Linkage, Module, Op, Type, Value, error_at};
use crate::runtime::NO_VARIADIC_FLOATS;

/// The priority of a constructor that asks for none.
const DEFAULT_PRIORITY: u64 = 65535;

/// The alignment that a global is known to have.
pub fn alignment(module: &Module, global: &Global, abi: &dyn Abi) -> u32 {
    let Definition::Variable { ty, .. } = global.definition else { return 1 };
    let layout = module.layout_of(ty);
    // LLVM's passes assume that a large definition with no stated alignment has 16.
    let preferred = layout.align.max(if layout.size > 16 && global.is_defined() { 16 } else { 1 });
    let required = if global.align == 0 { preferred } else { global.align };
    if is_placed_freely(global) { required.max(abi.variable_alignment()) } else { required }
}

/// The size of a variable that starts at the ABI's alignment for variables and is padded to it, or else 0.
pub fn own_size(module: &Module, global: &Global) -> u32 {
    match global.definition {
        Definition::Variable { ty, .. } if is_placed_freely(global) => {
            module.layout_of(ty).size.try_into().unwrap_or(0)
        }
        _ => 0,
    }
}

/// Whether this module alone decides what lies around a variable. Literals are too many to give room to.
fn is_placed_freely(global: &Global) -> bool {
    let is_literal =
        matches!(global.definition, Definition::Variable { constant: true, .. }) && global.linkage == Linkage::Private;
    let is_ours = global.is_defined() && (global.linkage.is_local() || global.linkage == Linkage::External);
    is_ours && global.section.is_none() && !is_literal
}

/// Whether each thread has its own copy of a global.
pub fn is_thread_local(global: &Global, abi: &dyn Abi) -> bool {
    global.thread_model.is_some() && abi.has_threads()
}

/// Writes the parts of one module to one object builder.
pub struct Writer<'a> {
    module: &'a Module<'a>,
    abi: &'a dyn Abi,
    /// The builder's symbol for each of the module's that has been mentioned.
    symbols: Vec<Option<Symbol>>,
}

impl<'a> Writer<'a> {
    /// A writer that has written nothing.
    pub fn new(module: &'a Module<'a>, abi: &'a dyn Abi) -> Self {
        Self { module, abi, symbols: vec![None; module.symbol_count()] }
    }

    /// The builder's symbol for one of the module's: a global, or a block whose address is taken.
    #[inline]
    pub fn symbol(&mut self, builder: &mut Builder, number: u32) -> Symbol {
        *self.symbols[number as usize].get_or_insert_with(|| match self.module.globals.get(number as usize) {
            Some(global) => declare(builder, global, self.abi),
            None => builder.label(),
        })
    }

    /// Assembles the module's own assembly, which comes before everything else.
    pub fn assembly(&self, builder: &mut Builder) -> Result<()> {
        let Some(&(_, offset)) = self.module.assembly.first() else { return Ok(()) };
        let lines: Vec<&[u8]> = self.module.assembly.iter().map(|line| &*line.0).collect();
        let assembled = builder.assemble(&Source::new("module asm", lines.join(&b'\n')));
        assembled.map_err(|error| error_at(offset, format!("in `module asm`: {}", error.message())))
    }

    /// Starts a function in its section, aligned to at least `align` bytes.
    pub fn begin_function(&mut self, builder: &mut Builder, id: GlobalId, align: u32) -> Result<Symbol> {
        let global = self.module.global(id);
        self.enter_section(builder, global, ".text", Section::ALLOC | Section::EXECUTE);
        self.begin(builder, id, align.max(global.align))
    }

    /// Ends a function. The labels of its blocks that were never reached get an address here.
    pub fn end_function(&mut self, builder: &mut Builder, id: GlobalId) -> Result<()> {
        for (number, _) in self.module.block_symbols_of(id) {
            let label = self.symbol(builder, number);
            if !builder.is_defined(label) {
                builder.define(label)?;
            }
        }
        let symbol = self.symbol(builder, id.0);
        builder.end_symbol(symbol);
        Ok(())
    }

    /// Defines the variables and aliases among `globals`, and adds the empty sections that inform the linker.
    pub fn variables(&mut self, builder: &mut Builder, globals: &[GlobalId]) -> Result<()> {
        for &id in globals.iter().filter(|&&id| self.module.global(id).is_defined()) {
            let global = self.module.global(id);
            builder.set_origin(global.offset as usize);
            match global.definition {
                Definition::Variable { initializer: Some(list), .. } if global.name.starts_with(b"llvm.") => {
                    self.special_list(builder, global, list)
                }
                Definition::Variable { ty, initializer: Some(value), constant } => {
                    self.variable(builder, id, ty, value, constant)
                }
                Definition::Alias(target) => self.alias(builder, id, target),
                _ => Ok(()),
            }
            .map_err(|error| located(error, global))?;
        }
        let (has_plain_stack, has_no_floats) = (builder.machine().linux, !self.module.may_pass_variadic_floats());
        for (holds, name, flags) in
            [(has_plain_stack, ".note.GNU-stack", 0), (has_no_floats, NO_VARIADIC_FLOATS, Section::EXCLUDE)]
        {
            if holds {
                let marker = builder.section(Section { flags, ..Section::named(name) });
                builder.switch_to(marker);
            }
        }
        Ok(())
    }

    fn begin(&mut self, builder: &mut Builder, id: GlobalId, align: u32) -> Result<Symbol> {
        let symbol = self.symbol(builder, id.0);
        let begun = builder.align(align.max(1).into()).and_then(|()| builder.define(symbol));
        begun.map(|()| symbol).map_err(|error| located(error, self.module.global(id)))
    }

    /// Switches to the section that a global asks for, which has `flags` unless its name implies others, or else
    /// to the `usual` one.
    fn enter_section(&mut self, builder: &mut Builder, global: &Global, usual: &str, flags: u64) {
        let mut section = match (&global.section, &global.comdat) {
            (Some(name), _) => Section::named(&**name),
            (None, Some(_)) => Section::named([usual.as_bytes(), b".", &symbol_name(global)].concat()),
            (None, None) => Section::named(usual),
        };
        if section.flags == 0 && section.kind == Section::CONTENTS {
            section.flags = flags;
        }
        section.group = global.comdat.as_ref().map(|name| match self.module.find(name) {
            Some(key) if self.module.global(key).linkage != Linkage::Private => self.symbol(builder, key.0),
            _ => builder.symbol(name),
        });
        let section = builder.section(section);
        builder.switch_to(section);
    }

    fn variable(
        &mut self,
        builder: &mut Builder,
        id: GlobalId,
        ty: Type,
        value: Value,
        is_constant: bool,
    ) -> Result<()> {
        let global = self.module.global(id);
        let (size, align) = (self.module.layout_of(ty).size, alignment(self.module, global, self.abi));
        if size > i64::MAX as u64 {
            return Err(Diagnostic::new("this variable is past the limit of any section"));
        }
        if global.linkage == Linkage::Common {
            let symbol = self.symbol(builder, id.0);
            return builder.common(symbol, size.max(1), align.into());
        }
        let is_zero = self.is_zero(value);
        let (usual, flags) = match (is_thread_local(global, self.abi), is_constant) {
            (true, _) => (if is_zero { ".tbss" } else { ".tdata" }, Section::WRITE | Section::THREAD_LOCAL),
            (_, true) if builder.machine().pic && self.has_address(value) => (".data.rel.ro", Section::WRITE),
            (_, true) => (".rodata", 0),
            _ => (if is_zero { ".bss" } else { ".data" }, Section::WRITE),
        };
        self.enter_section(builder, global, usual, Section::ALLOC | flags);
        let symbol = self.begin(builder, id, align)?;
        if is_zero {
            builder.zeros(size)?
        } else {
            self.constant(builder, value)?
        }
        builder.set_size(symbol, (size as i64).into());
        if is_placed_freely(global) {
            builder.zeros(size.next_multiple_of(self.abi.variable_alignment().into()) - size)?;
        }
        Ok(())
    }

    fn alias(&mut self, builder: &mut Builder, id: GlobalId, target: Value) -> Result<()> {
        let (symbol, target) = (self.symbol(builder, id.0), self.expression(builder, target)?);
        if let Some(original) = target.symbol {
            let kind = builder.attributes(original).kind;
            builder.set_attributes(symbol, Attributes { kind, ..builder.attributes(symbol) });
        }
        builder.equate(symbol, target)
    }

    /// `llvm.global_ctors` and `llvm.global_dtors`. The other `llvm.*` variables only inform the optimizer.
    fn special_list(&mut self, builder: &mut Builder, global: &Global, list: Value) -> Result<()> {
        let family = match &*global.name {
            b"llvm.global_ctors" => ".init_array",
            b"llvm.global_dtors" => ".fini_array",
            _ => return Ok(()),
        };
        let constants = &self.module.constants;
        for &entry in constants.operands(constants.node(list)) {
            let &[priority, function, ..] = constants.operands(constants.node(entry)) else { continue };
            if constants.node(function).op == Op::Zero {
                continue;
            }
            let section = builder.section(Section::named(match constants.bits(priority) {
                Some(priority) if priority != DEFAULT_PRIORITY => format!("{family}.{priority:05}"),
                _ => family.to_owned(),
            }));
            builder.switch_to(section);
            builder.align(builder.machine().pointer_size() as u64)?;
            self.constant(builder, function)?;
        }
        Ok(())
    }
}

fn located(error: Diagnostic, global: &Global) -> Diagnostic {
    error.at(global.offset as usize..global.offset as usize + 1 + global.name.len())
}

fn symbol_name(global: &Global) -> Vec<u8> {
    // A first byte of 1 asks for the rest to be used as it is.
    if let Some(exact) = global.name.strip_prefix(b"\x01") {
        return exact.to_vec();
    }
    let prefix: &[u8] = match global.linkage {
        Linkage::Private => b".L",
        _ if global.name.iter().all(u8::is_ascii_digit) => b"__unnamed_",
        _ => b"",
    };
    [prefix, &global.name].concat()
}

fn declare(builder: &mut Builder, global: &Global, abi: &dyn Abi) -> Symbol {
    let symbol = builder.symbol(&symbol_name(global));
    let binding = match global.linkage {
        linkage if linkage.is_local() => Binding::Local,
        linkage if linkage.is_weak() => Binding::Weak,
        _ => Binding::Global,
    };
    let visibility = match global.visibility {
        ir::Visibility::Default => Visibility::Default,
        ir::Visibility::Hidden => Visibility::Hidden,
        ir::Visibility::Protected => Visibility::Protected,
    };
    let kind = match global.definition {
        _ if is_thread_local(global, abi) => SymbolKind::ThreadLocal,
        Definition::Function(_) if global.is_defined() => SymbolKind::Function,
        Definition::Variable { .. } if global.is_defined() => SymbolKind::Object,
        _ => SymbolKind::default(),
    };
    // What the module's assembly has defined keeps the attributes that it was given there.
    if !builder.is_defined(symbol) {
        builder.set_attributes(symbol, Attributes { binding, visibility, kind });
    }
    symbol
}
