//! Modules: their globals, attributes and flags.

use std::borrow::Cow;
use std::num::NonZeroU32;
use std::ops::Range;

use bitflags::bitflags;
use rustc_hash::FxHashMap;

use super::body::keywords;
use super::{DataLayout, Graph, Type, Types, Value};

/// How much of a call is searched for floats before it is assumed to have some.
const LONGEST_CALL: usize = 2048;

/// A name or string with its escapes undone. It need not be UTF-8.
pub type Name<'a> = Cow<'a, [u8]>;

/// A function, variable or alias: an index into [`Module::globals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GlobalId(pub u32);

/// A numbered metadata node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MetadataId(pub(super) NonZeroU32);

keywords! {
    /// How a global is linked.
    Linkage {
        External = "external", Private = "private", Internal = "internal", Common = "common", Weak = "weak",
        WeakOdr = "weak_odr", LinkOnce = "linkonce", LinkOnceOdr = "linkonce_odr", ExternWeak = "extern_weak",
        Appending = "appending", AvailableExternally = "available_externally",
    }
}

impl Linkage {
    /// Whether only this module sees the global.
    pub fn is_local(self) -> bool {
        matches!(self, Linkage::Private | Linkage::Internal)
    }

    /// Whether the linker may choose another definition, or none.
    pub fn is_weak(self) -> bool {
        use Linkage::*;
        matches!(self, Weak | WeakOdr | LinkOnce | LinkOnceOdr | ExternWeak)
    }
}

keywords! {
    /// Whether other shared objects see and may replace a global.
    Visibility { Default = "default", Hidden = "hidden", Protected = "protected" }
}

keywords! {
    /// The most general way in which a thread-local variable must be reached.
    ThreadModel {
        GeneralDynamic = "generaldynamic", LocalDynamic = "localdynamic",
        InitialExec = "initialexec", LocalExec = "localexec",
    }
}

bitflags! {
    /// The function attributes that affect code.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Attributes: u8 {
        /// `nounwind`
        const NO_UNWIND = 1;
        /// `uwtable`
        const UNWIND_TABLE = 1 << 1;
        /// `returns_twice`
        const RETURNS_TWICE = 1 << 2;
        /// `"disable-tail-calls"="true"`
        const NO_TAIL_CALLS = 1 << 3;
        /// `"use-soft-float"="true"`
        const SOFT_FLOAT = 1 << 4;
        /// `"interrupt"`
        const INTERRUPT = 1 << 5;
    }
}

/// Function attributes, with the strings that describe the machine.
#[derive(Clone, Copy, Debug, Default)]
pub struct AttributeGroup<'a> {
    /// The attributes that have no value.
    pub flags: Attributes,
    /// `"target-cpu"`.
    pub cpu: Option<&'a str>,
    /// `"target-features"`.
    pub features: Option<&'a str>,
}

impl AttributeGroup<'_> {
    pub(super) fn merge(&mut self, other: &Self) {
        self.flags |= other.flags;
        self.cpu = self.cpu.or(other.cpu);
        self.features = self.features.or(other.features);
    }
}

/// What an attribute says about how a parameter, argument or result is passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    /// Nothing.
    Plain,
    /// `signext`.
    SignExtended,
    /// `zeroext`.
    ZeroExtended,
    /// `byval`: a copy of the pointee is passed.
    ByValue(Type),
    /// `sret`: the pointee is the result.
    Result(Type),
    /// `elementtype`: the pointee is an operand of inline assembly.
    Element(Type),
    /// `nest`: the static chain.
    Nest,
}

/// The type and attributes of a parameter, argument or result.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// The type.
    pub ty: Type,
    /// How it is passed.
    pub passing: Passing,
    /// The pointee's alignment in bytes, or 0 if none is given.
    pub align: u32,
    /// `inreg`.
    pub in_register: bool,
}

impl Parameter {
    /// A parameter with no attributes.
    pub const fn plain(ty: Type) -> Parameter {
        Parameter { ty, passing: Passing::Plain, align: 0, in_register: false }
    }
}

/// A declared or defined function.
#[derive(Clone, Debug)]
pub struct Function<'a> {
    /// The result.
    pub result: Parameter,
    /// The named parameters.
    pub parameters: Vec<Parameter>,
    /// Whether further arguments may follow.
    pub variadic: bool,
    /// The function attributes.
    pub attributes: AttributeGroup<'a>,
    /// The personality routine, in [`Module::constants`].
    pub personality: Option<Value>,
    /// The `!dbg` node.
    pub location: Option<MetadataId>,
    /// The text between the braces, if it is defined.
    pub body: Option<Range<u32>>,
    /// Where each parameter's name is, or 0 for one that has none.
    pub(super) parameter_names: Vec<u32>,
}

/// What kind of thing a global is. Values are in [`Module::constants`].
#[derive(Debug)]
pub enum Definition<'a> {
    /// A function.
    Function(Function<'a>),
    /// A variable.
    Variable {
        /// The type of its content.
        ty: Type,
        /// Its content, if it is defined here.
        initializer: Option<Value>,
        /// Whether it is never written.
        constant: bool,
    },
    /// Another name for an address.
    Alias(Value),
    /// A name that has been used but not yet declared. None remains once a module has been read.
    Pending,
}

/// A function, variable or alias.
#[derive(Debug)]
pub struct Global<'a> {
    /// Its name, without the `@`.
    pub name: Name<'a>,
    /// Where its name is in the text.
    pub offset: u32,
    /// What it is.
    pub definition: Definition<'a>,
    /// Its linkage.
    pub linkage: Linkage,
    /// Its visibility.
    pub visibility: Visibility,
    /// `dso_local`.
    pub dso_local: bool,
    /// Its model, if it is thread-local.
    pub thread_model: Option<ThreadModel>,
    /// The section that it asks for.
    pub section: Option<Name<'a>>,
    /// The name of its comdat.
    pub comdat: Option<Name<'a>>,
    /// Its alignment in bytes, or 0 if none is given.
    pub align: u32,
}

impl<'a> Global<'a> {
    /// The name, for messages.
    pub fn display_name(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.name)
    }

    /// The function, if this is one.
    pub fn function(&self) -> Option<&Function<'a>> {
        match &self.definition {
            Definition::Function(function) => Some(function),
            _ => None,
        }
    }

    /// Whether the module's object file defines it.
    pub fn is_defined(&self) -> bool {
        self.linkage != Linkage::AvailableExternally
            && match &self.definition {
                Definition::Function(function) => function.body.is_some(),
                Definition::Variable { initializer, .. } => initializer.is_some(),
                Definition::Alias(_) | Definition::Pending => true,
            }
    }
}

/// A module, borrowing from its text.
#[derive(Default)]
pub struct Module<'a> {
    /// The whole text.
    pub text: &'a [u8],
    /// `source_filename`.
    pub source_name: Option<Name<'a>>,
    /// `target triple`, and where it is.
    pub triple: Option<(&'a str, u32)>,
    /// The data layout. Sizes are cached, so it must not change once one has been asked for.
    pub layout: DataLayout,
    /// Where `target datalayout` is, if the module has one.
    pub layout_offset: Option<u32>,
    /// Each line of `module asm`, and where it is.
    pub assembly: Vec<(Name<'a>, u32)>,
    /// Whether the IR was made for another architecture than the one chosen for it.
    pub is_foreign: bool,
    /// The aggregate types.
    pub types: Types,
    /// The globals, in the order in which they are first named.
    pub globals: Vec<Global<'a>>,
    /// The globals, in the order in which they are declared or defined.
    pub order: Vec<GlobalId>,
    /// Initializers and other constants outside function bodies.
    pub constants: Graph<'a>,
    /// The function and the label of every `blockaddress` in the text, sorted.
    pub(super) block_addresses: Vec<(GlobalId, Name<'a>)>,
    pub(super) global_names: FxHashMap<Name<'a>, GlobalId>,
    pub(super) type_names: FxHashMap<Name<'a>, Type>,
    pub(super) attribute_groups: FxHashMap<u64, AttributeGroup<'a>>,
    /// Where the content of each metadata node is.
    pub(super) metadata: FxHashMap<MetadataId, u32>,
    /// Where the content of `!llvm.module.flags` is.
    pub(super) flags_offset: Option<u32>,
}

impl<'a> Module<'a> {
    /// A global.
    pub fn global(&self, id: GlobalId) -> &Global<'a> {
        &self.globals[id.0 as usize]
    }

    /// The global of this name.
    pub fn find(&self, name: &[u8]) -> Option<GlobalId> {
        self.global_names.get(name).copied()
    }

    /// Whether some call may pass a float to a variadic function. It is judged from the text, without reading bodies.
    pub fn may_pass_variadic_floats(&self) -> bool {
        memchr::memmem::find_iter(self.text, "...").any(|start| {
            // The rest of the statement: up to a line's end outside the parentheses that follow the function's type.
            let mut depth = 1isize;
            let ends = |&byte: &u8| {
                depth += isize::from(byte == b'(') - isize::from(byte == b')');
                byte == b'\n' && depth <= 0
            };
            let rest = &self.text[start..self.text.len().min(start + LONGEST_CALL)];
            let Some(length) = rest.iter().position(ends) else { return rest.len() == LONGEST_CALL };
            ["double", "fp128"].iter().any(|name| memchr::memmem::find(&rest[..length], name.as_bytes()).is_some())
        })
    }

    /// The number of symbols: one for each global, then one for each block whose address is taken.
    pub fn symbol_count(&self) -> usize {
        self.globals.len() + self.block_addresses.len()
    }

    /// The symbol for a function and a label, unless the module does not define that function.
    pub fn block_symbol(&self, address: &(GlobalId, Name<'a>)) -> Option<u32> {
        self.block_addresses.binary_search(address).ok().map(|index| (self.globals.len() + index) as u32)
    }

    /// The symbol and the label of each block of a function whose address is taken.
    pub fn block_symbols_of(&self, function: GlobalId) -> impl Iterator<Item = (u32, &[u8])> {
        let start = self.block_addresses.partition_point(|address| address.0 < function);
        let own = self.block_addresses[start..].iter().take_while(move |address| address.0 == function);
        ((self.globals.len() + start) as u32..).zip(own.map(|address| &*address.1))
    }

    /// The functions that the module's object file defines, in the order of the text.
    pub fn defined_functions(&self) -> impl Iterator<Item = (GlobalId, &Function<'a>)> {
        let defined = self.order.iter().filter(|&&id| self.global(id).is_defined());
        defined.filter_map(|&id| Some((id, self.global(id).function()?)))
    }
}
