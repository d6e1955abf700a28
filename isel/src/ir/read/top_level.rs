//! Reads everything outside function bodies.

use super::{Cursor, Parser, Scope, too_deep, undefined};
use crate::ir::{
    AttributeGroup, DataLayout, Definition, Function, Global, GlobalId, Linkage, Module, Name, Result, ThreadModel,
    Type, Visibility, error_at, verify,
};
use rustc_hash::FxHashMap;

/// The longest text, which keeps every count of nodes within the bits of a value.
const MAX_TEXT_BYTES: usize = 1 << 30;

/// The module under construction, with what can only be checked at its end.
#[derive(Default)]
struct TopLevel<'a> {
    module: Module<'a>,
    /// Named types that are used but not yet defined, and where.
    pending_types: FxHashMap<Name<'a>, u32>,
    unchecked_types: Vec<(Type, u32)>,
    group_uses: Vec<(GlobalId, u64)>,
}

fn pending_global(name: Name<'_>, offset: u32) -> Global<'_> {
    Global {
        name,
        offset,
        definition: Definition::Pending,
        linkage: Linkage::External,
        visibility: Visibility::Default,
        dso_local: false,
        thread_model: None,
        section: None,
        comdat: None,
        align: 0,
    }
}

impl<'a> Scope<'a> for TopLevel<'a> {
    fn module(&self) -> &Module<'a> {
        &self.module
    }

    fn global(&mut self, name: Name<'a>, offset: u32) -> Result<GlobalId> {
        let Module { globals, global_names, .. } = &mut self.module;
        Ok(*global_names.entry(name).or_insert_with_key(|name| {
            globals.push(pending_global(name.clone(), offset));
            GlobalId(globals.len() as u32 - 1)
        }))
    }

    fn named_type(&mut self, name: Name<'a>, offset: u32) -> Result<Type> {
        let Module { types, type_names, .. } = &mut self.module;
        Ok(*type_names.entry(name).or_insert_with_key(|name| {
            self.pending_types.insert(name.clone(), offset);
            Type::Aggregate(types.named(&String::from_utf8_lossy(name)))
        }))
    }

    fn check_depth(&mut self, ty: Type, offset: u32) -> Result<()> {
        self.unchecked_types.push((ty, offset));
        Ok(())
    }
}

impl<'a> TopLevel<'a> {
    fn finish(self) -> Result<Module<'a>> {
        let mut module = self.module;
        if let Some((name, &offset)) = self.pending_types.iter().min_by_key(|entry| entry.1) {
            let known = module.type_names.keys().filter(|name| !self.pending_types.contains_key(*name));
            return Err(undefined("%", name, offset, known.map(|name| &**name)));
        }
        if let Some(global) = module.globals.iter().find(|global| matches!(global.definition, Definition::Pending)) {
            let known = module.order.iter().map(|&id| &*module.global(id).name);
            return Err(undefined("@", &global.name, global.offset, known));
        }
        if let Some(&(_, offset)) = self.unchecked_types.iter().find(|entry| module.types.depth(entry.0, 0).is_none()) {
            return Err(too_deep(offset));
        }
        for (id, group) in self.group_uses {
            if let Definition::Function(function) = &mut module.globals[id.0 as usize].definition
                && let Some(group) = module.attribute_groups.get(&group)
            {
                function.attributes.merge(group);
            }
        }
        module.block_addresses = taken_blocks(&module);
        verify::constants(&module, &module.constants)?;
        Ok(module)
    }
}

/// The blocks whose addresses are taken. Searching the text finds those in bodies that have not been read.
fn taken_blocks<'a>(module: &Module<'a>) -> Vec<(GlobalId, Name<'a>)> {
    const KEYWORD: &str = "blockaddress";
    let taken = memchr::memmem::find_iter(module.text, KEYWORD).filter_map(|start| {
        let line = memchr::memrchr(b'\n', &module.text[start.saturating_sub(200)..start])
            .map_or(start, |at| start.saturating_sub(200) + at);
        let (function, label) = Cursor::new(module.text, (start + KEYWORD.len()) as u32).block_address().ok()?;
        let is_comment = module.text[line..start].trim_ascii_start().starts_with(b";");
        let id = module.find(&function).filter(|&id| !is_comment && module.global(id).function().is_some())?;
        module.global(id).is_defined().then_some((id, label))
    });
    let mut taken: Vec<_> = taken.collect();
    taken.sort_unstable();
    taken.dedup();
    taken
}

impl<'a> Module<'a> {
    /// Reads and verifies all of a module but its function bodies.
    pub fn read(text: &'a [u8]) -> Result<Module<'a>> {
        if text.starts_with(b"BC\xc0\xde") || text.starts_with(b"\xde\xc0\x17\x0b") {
            let help = "turn it into text with llvm-dis, or give clang `-S -emit-llvm`";
            return Err(error_at(0, "this is LLVM bitcode, not textual IR").help(help));
        }
        if text.len() > MAX_TEXT_BYTES {
            return Err(error_at(0, "this module is past the limit of 1 GiB of text"));
        }
        let scope = TopLevel { module: Module { text, ..Module::default() }, ..TopLevel::default() };
        let mut parser = Parser::new(Cursor::new(text, 0), scope);
        while !parser.cursor.at_end() {
            parser.entity()?;
        }
        parser.scope.module.constants = parser.graph;
        parser.scope.finish()
    }
}

impl<'a> Parser<'a, TopLevel<'a>> {
    fn entity(&mut self) -> Result<()> {
        let start = self.cursor;
        match start.peek() {
            b'!' => return self.metadata_definition(),
            b'@' => return self.variable_or_alias(),
            b'%' => return self.type_definition(),
            b'$' => {
                self.cursor.name_after(b'$')?;
                self.cursor.expect(b'=')?;
                self.cursor.expect_word("comdat")?;
                self.cursor.word();
                return Ok(());
            }
            b'^' => {
                // A summary entry, for link-time optimization.
                self.cursor.name_after(b'^')?;
                self.cursor.expect(b'=')?;
                self.cursor.word();
                self.cursor.expect(b':')?;
                self.cursor.word();
                return self.skip_arguments();
            }
            _ => {}
        }
        match self.cursor.word() {
            b"define" => self.function(true)?,
            b"declare" => self.function(false)?,
            b"attributes" => self.attribute_group()?,
            b"target" => self.target()?,
            b"source_filename" => {
                self.cursor.expect(b'=')?;
                self.scope.module.source_name = Some(self.cursor.string()?);
            }
            b"module" => {
                self.cursor.expect_word("asm")?;
                self.scope.module.assembly.push((self.cursor.string()?, start.offset()));
            }
            _ => return Err(start.expected("LLVM IR, such as `define`, `declare` or `@name =`")),
        }
        Ok(())
    }

    fn target(&mut self) -> Result<()> {
        let is_triple = self.cursor.eat_word("triple");
        if !is_triple {
            self.cursor.expect_word("datalayout")?;
        }
        self.cursor.expect(b'=')?;
        let offset = self.cursor.offset();
        let text = self.cursor.text_string()?;
        let module = &mut self.scope.module;
        if is_triple && !text.is_empty() {
            module.triple = Some((text, offset));
        } else if !text.is_empty() {
            let malformed = |item| error_at(offset, format!("`{item}` is not valid in a data layout"));
            module.layout = DataLayout::parse(text).map_err(malformed)?;
            module.layout_offset = Some(offset);
        }
        Ok(())
    }

    fn metadata_definition(&mut self) -> Result<()> {
        let id = self.cursor.metadata_id();
        let is_flags = id.is_none() && *self.cursor.name_after(b'!')? == *b"llvm.module.flags";
        self.cursor.expect(b'=')?;
        if let Some(id) = id {
            self.scope.module.metadata.insert(id, self.cursor.offset());
        } else if is_flags {
            self.scope.module.flags_offset = Some(self.cursor.offset());
        }
        if self.cursor.skip_whole_line() { Ok(()) } else { self.cursor.skip_metadata() }
    }

    fn attribute_group(&mut self) -> Result<()> {
        self.cursor.expect(b'#')?;
        let number = self.cursor.number()?;
        self.cursor.expect(b'=')?;
        self.cursor.expect(b'{')?;
        let mut group = AttributeGroup::default();
        while !self.cursor.eat(b'}') {
            self.function_attribute(&mut group)?;
        }
        self.scope.module.attribute_groups.insert(number, group);
        Ok(())
    }

    fn type_definition(&mut self) -> Result<()> {
        let start = self.cursor;
        let name = self.cursor.name_after(b'%')?;
        self.cursor.expect(b'=')?;
        self.cursor.expect_word("type")?;
        let opaque = self.cursor.eat_word("opaque");
        let members = if opaque { None } else { self.struct_members()? };
        let redefined = || start.error(format!("`%{}` is already defined or used", String::from_utf8_lossy(&name)));
        if members.is_none() && !opaque {
            // Another name for a type that is not a structure.
            let ty = self.data_type()?;
            return self.scope.module.type_names.insert(name.clone(), ty).map_or(Ok(()), |_| Err(redefined()));
        }
        let ty = self.scope.named_type(name.clone(), start.offset())?;
        let (Type::Aggregate(id), Some(_)) = (ty, self.scope.pending_types.remove(&name)) else {
            return Err(redefined());
        };
        if let Some(members) = members {
            self.scope.module.types.get(id).members.get_or_init(|| members);
        }
        self.scope.check_depth(ty, start.offset())
    }

    /// Reads the keywords that come first in a global's definition. Returns whether they say that it is external.
    fn linkage(&mut self, global: &mut Global<'a>) -> Result<bool> {
        let linkage = self.cursor.eat_keyword(Linkage::from_word);
        global.linkage = linkage.unwrap_or(Linkage::External);
        loop {
            if let Some(visibility) = self.cursor.eat_keyword(Visibility::from_word) {
                global.visibility = visibility;
                continue;
            }
            let start = self.cursor;
            match self.cursor.word() {
                b"dso_local" => global.dso_local = true,
                b"unnamed_addr"
                | b"dso_preemptable"
                | b"dllimport"
                | b"dllexport"
                | b"local_unnamed_addr"
                | b"externally_initialized" => {}
                b"thread_local" if self.cursor.eat(b'(') => {
                    global.thread_model = Some(self.cursor.keyword(ThreadModel::from_word, "a thread-local model")?);
                    self.cursor.expect(b')')?;
                }
                b"thread_local" => global.thread_model = Some(ThreadModel::GeneralDynamic),
                _ => {
                    self.cursor = start;
                    self.address_space()?;
                    return Ok(matches!(linkage, Some(Linkage::External | Linkage::ExternWeak)));
                }
            }
        }
    }

    /// Takes one of the clauses that say where a function or variable goes.
    fn placement(&mut self, global: &mut Global<'a>) -> Result<bool> {
        let start = self.cursor;
        match self.cursor.word() {
            b"align" => global.align = self.cursor.alignment()?,
            b"section" => global.section = Some(self.cursor.string()?),
            b"partition" | b"code_model" => drop(self.cursor.string()?),
            b"comdat" if self.cursor.eat(b'(') => {
                global.comdat = Some(self.cursor.name_after(b'$')?);
                self.cursor.expect(b')')?;
            }
            b"comdat" => global.comdat = Some(global.name.clone()),
            b"unnamed_addr" => {}
            _ => {
                self.cursor = start;
                return self.address_space();
            }
        }
        Ok(true)
    }

    fn define(&mut self, global: Global<'a>) -> Result<GlobalId> {
        let id = self.scope.global(global.name.clone(), global.offset)?;
        let slot = &mut self.scope.module.globals[id.0 as usize];
        if !matches!(slot.definition, Definition::Pending) {
            return Err(error_at(global.offset, format!("`@{}` is defined twice", global.display_name())));
        }
        *slot = global;
        self.scope.module.order.push(id);
        Ok(id)
    }

    fn variable_or_alias(&mut self) -> Result<()> {
        let offset = self.cursor.offset();
        let mut global = pending_global(self.cursor.name_after(b'@')?, offset);
        self.cursor.expect(b'=')?;
        let external = self.linkage(&mut global)?;
        let start = self.cursor;
        global.definition = match self.cursor.word() {
            kind @ (b"global" | b"constant") => {
                let ty = self.data_type()?;
                let initializer = if external { None } else { Some(self.constant(ty)?) };
                Definition::Variable { ty, initializer, constant: kind == b"constant" }
            }
            b"alias" => {
                self.ty()?;
                self.cursor.expect(b',')?;
                // LLVM leaves out the type before a constant expression.
                if !super::constants::is_constant_word(self.cursor.peek_word()) {
                    self.ty()?;
                }
                Definition::Alias(self.constant(Type::PTR)?)
            }
            b"ifunc" => return Err(start.error("`ifunc` is not supported")),
            _ => return Err(start.expected("`global`, `constant` or `alias`")),
        };
        while self.cursor.eat(b',') {
            if self.cursor.eat(b'!') {
                self.cursor.word();
                self.cursor.skip_metadata()?;
            } else if !self.placement(&mut global)? {
                self.cursor.name()?;
            }
        }
        while self.cursor.eat(b'#') {
            self.cursor.number()?;
        }
        self.define(global).map(drop)
    }

    fn function(&mut self, defined: bool) -> Result<()> {
        while self.cursor.eat(b'!') {
            self.cursor.word();
            self.cursor.skip_metadata()?;
        }
        let mut global = pending_global(Name::default(), 0);
        self.linkage(&mut global)?;
        let mut result = self.parameter_attributes(Type::Void)?;
        result.ty = self.ty()?;
        global.offset = self.cursor.offset();
        global.name = self.cursor.name_after(b'@')?;
        let id = self.scope.global(global.name.clone(), global.offset)?;
        let mut function = Function {
            result,
            parameters: Vec::new(),
            variadic: false,
            attributes: AttributeGroup::default(),
            personality: None,
            location: None,
            body: None,
            parameter_names: Vec::new(),
        };
        self.cursor.expect(b'(')?;
        self.list(b')', |parser| parser.parameter(&mut function))?;
        while self.function_clause(id, &mut global, &mut function, defined)? {}
        if defined {
            if self.cursor.peek() != b'{' {
                return Err(self.cursor.expected("`{`"));
            }
            function.body = Some(self.cursor.offset() + 1..self.cursor.skip_body()?);
        }
        global.definition = Definition::Function(function);
        self.define(global).map(drop)
    }

    fn parameter(&mut self, function: &mut Function<'a>) -> Result<()> {
        function.variadic = self.cursor.eat_word("...");
        if !function.variadic {
            let ty = self.ty()?;
            function.parameters.push(self.parameter_attributes(ty)?);
            let named = self.cursor.peek() == b'%';
            function.parameter_names.push(if named { self.cursor.offset() } else { 0 });
            if named {
                self.cursor.name_after(b'%')?;
            }
        }
        Ok(())
    }

    /// Takes one of the things that follow a function's parameters.
    fn function_clause(
        &mut self,
        id: GlobalId,
        global: &mut Global<'a>,
        function: &mut Function<'a>,
        defined: bool,
    ) -> Result<bool> {
        match self.cursor.peek_word() {
            [] if self.cursor.eat(b'#') => self.scope.group_uses.push((id, self.cursor.number()?)),
            [] if defined && self.cursor.eat(b'!') => {
                if self.cursor.eat_word("dbg") {
                    function.location = self.cursor.metadata_id();
                } else {
                    self.cursor.word();
                    self.cursor.skip_metadata()?;
                }
            }
            [] if self.cursor.peek() != b'"' => return Ok(false),
            b"define" | b"declare" | b"attributes" | b"target" | b"module" | b"source_filename" | [b'$', ..] => {
                return Ok(false);
            }
            word @ (b"gc" | b"prefix" | b"prologue") => {
                return Err(self.cursor.error(format!("`{}` is not supported", word.escape_ascii())));
            }
            _ if self.cursor.eat_word("personality") => function.personality = Some(self.typed_constant()?),
            _ if self.placement(global)? => {}
            _ => self.function_attribute(&mut function.attributes)?,
        }
        Ok(true)
    }
}
