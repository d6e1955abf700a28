//! Which machine code is for: the architecture, CPU, features and ABI.
//!
//! A [`Machine`] starts from a target name, a triple or an ELF file and is refined by CPU, features and ABI, in that
//! order. Each architecture describes its choices in a [`Family`].

use std::ops::{BitOr, BitOrAssign};

use crate::{Diagnostic, Result};

/// The instruction set families. Each registry in the workspace is one `match` on this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Architecture {
    /// RV32 and RV64.
    Riscv,
    /// MIPS I to Release 6.
    Mips,
    /// Qualcomm Hexagon.
    Hexagon,
    /// The Cell's Synergistic Processor Unit.
    Spu,
}

impl Architecture {
    /// Every architecture, the default one first.
    pub const ALL: [Self; 4] = [Self::Riscv, Self::Mips, Self::Hexagon, Self::Spu];

    /// The targets, CPUs, features and ABIs of this architecture.
    pub fn family(self) -> &'static Family {
        match self {
            Self::Riscv => &crate::riscv::machine::FAMILY,
            Self::Mips => &crate::mips::machine::FAMILY,
            Self::Hexagon => &crate::hexagon::machine::FAMILY,
            Self::Spu => &crate::spu::machine::FAMILY,
        }
    }
}

/// The order of bytes in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Endian {
    /// Least significant byte first.
    Little,
    /// Most significant byte first.
    Big,
}

impl Endian {
    /// Reads an unsigned integer of up to eight bytes.
    #[inline]
    pub fn read(self, bytes: &[u8]) -> u64 {
        let append = |value: u64, &byte: &u8| value << 8 | u64::from(byte);
        match self {
            Self::Little if let Ok(word) = bytes.try_into() => u32::from_le_bytes(word).into(),
            Self::Big if let Ok(word) = bytes.try_into() => u32::from_be_bytes(word).into(),
            Self::Little => bytes.iter().rev().fold(0, append),
            Self::Big => bytes.iter().fold(0, append),
        }
    }

    /// Appends the low `size` bytes of `value`.
    #[inline]
    pub fn append(self, bytes: &mut Vec<u8>, value: u64, size: usize) {
        let start = bytes.len();
        bytes.extend_from_slice(&[0; 8]);
        bytes.truncate(start + size);
        self.write(&mut bytes[start..], value);
    }

    /// Fills up to eight bytes with the low bytes of `value`.
    #[inline]
    pub fn write(self, bytes: &mut [u8], value: u64) {
        let ordered = match self {
            Self::Little => value.to_le_bytes(),
            Self::Big => value.unbounded_shl(64 - 8 * bytes.len() as u32).to_be_bytes(),
        };
        // A copy of a known length is no call.
        match bytes.len() {
            2 => bytes.copy_from_slice(&ordered[..2]),
            4 => bytes.copy_from_slice(&ordered[..4]),
            length => bytes.copy_from_slice(&ordered[..length]),
        }
    }
}

/// The widest floating-point type that calls pass in floating-point registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FloatAbi {
    /// None: floats travel as integers do.
    Soft,
    /// `float`.
    Single,
    /// `float` and `double`.
    Double,
}

/// A set of one architecture's features. The constants are in that architecture's `feature` module.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Features(pub u64);

impl Features {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// The union of several sets, for use in constants.
    pub const fn of(sets: &[Self]) -> Self {
        match sets {
            [] => Self::NONE,
            [first, rest @ ..] => Self(first.0 | Self::of(rest).0),
        }
    }

    /// Whether all of `other` is here.
    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Whether any of `other` is here.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// This set less `other`.
    #[must_use]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for Features {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Features {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// A feature that users can switch.
#[derive(Debug)]
pub struct Feature {
    /// LLVM's name.
    pub name: &'static str,
    /// The feature's own bit.
    pub bit: Features,
    /// The features that come with it, and without which it goes.
    pub implies: Features,
    /// What it gives, in a few words.
    pub description: &'static str,
}

/// Declares an architecture's features: a constant for each, and the list `ALL`.
macro_rules! features {
    ($($constant:ident $name:literal [$($implied:ident)*] $description:literal;)*) => {
        use $crate::machine::{Feature, Features};

        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($constant),* }

        $(#[doc = $description] pub const $constant: Features = Features(1 << Bit::$constant as u32);)*

        /// Every feature, each after those that it implies.
        pub static ALL: &[Feature] = &[$(
            Feature { name: $name, bit: $constant, implies: Features::of(&[$($implied),*]), description: $description }
        ),*];
    };
}
pub(crate) use features;

/// A processor that `--cpu` can name.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Cpu {
    /// LLVM's name.
    pub name: &'static str,
    /// Its features, less those that they imply.
    pub features: Features,
}

/// A name that `--target` takes.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Target {
    /// The short name.
    pub name: &'static str,
    /// The triple that clang knows it by.
    pub triple: &'static str,
    /// The byte order.
    pub endian: Endian,
    /// 32 or 64.
    pub pointer_bits: u8,
    /// The default CPU.
    pub cpu: &'static str,
}

/// A calling convention that an ABI name selects.
#[derive(Debug)]
pub struct Abi {
    /// LLVM's name.
    pub name: &'static str,
    /// The pointer width that it is for.
    pub pointer_bits: u8,
    /// How it passes floats, or `None` if the features decide.
    pub float: Option<FloatAbi>,
}

/// The choices that one architecture offers.
pub struct Family {
    /// The name in prose.
    pub name: &'static str,
    /// `e_machine` in ELF headers.
    pub elf_machine: u16,
    /// The target names.
    pub targets: &'static [Target],
    /// The CPUs.
    pub cpus: &'static [Cpu],
    /// The features, each after those that it implies.
    pub features: &'static [Feature],
    /// The ABIs.
    pub abis: &'static [Abi],
    /// Brings what depends on the features, such as the float ABI, in line with them.
    pub settle: fn(&mut Machine),
    /// Refines the default machine by an ELF file's `e_flags` and its processor-specific sections.
    pub read_elf: fn(Machine, &ElfFacts<'_>) -> Result<Machine>,
}

/// What an ELF file says about its machine beyond the class, byte order and `e_machine`.
pub struct ElfFacts<'a> {
    /// `e_flags`.
    pub flags: u32,
    /// The type and contents of each section of a processor-specific type.
    pub sections: Vec<(u32, &'a [u8])>,
}

impl<'a> ElfFacts<'a> {
    /// The contents of the first section with this `sh_type`.
    pub fn section(&self, section_type: u32) -> Option<&'a [u8]> {
        self.sections.iter().find(|(found, _)| *found == section_type).map(|(_, contents)| *contents)
    }
}

/// Everything that decides which code is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Machine {
    /// The instruction set family.
    pub architecture: Architecture,
    /// The byte order.
    pub endian: Endian,
    /// 32 or 64.
    pub pointer_bits: u8,
    /// The processor.
    pub cpu: &'static Cpu,
    /// The features in force, implied ones included.
    pub features: Features,
    /// How calls pass floats.
    pub float_abi: FloatAbi,
    /// Whether code must be position-independent.
    pub pic: bool,
    /// Whether the system is Linux rather than bare ELF.
    pub linux: bool,
}

impl Default for Machine {
    fn default() -> Self {
        Self::all().next().expect("there is a target")
    }
}

impl Machine {
    /// The default machine of every target name.
    pub fn all() -> impl Iterator<Item = Self> {
        let targets = |architecture: Architecture| {
            architecture.family().targets.iter().map(move |target| Self::of_target(architecture, target))
        };
        Architecture::ALL.into_iter().flat_map(targets)
    }

    fn of_target(architecture: Architecture, target: &Target) -> Self {
        let cpu = architecture.family().cpus.iter().find(|cpu| cpu.name == target.cpu).expect("a listed default CPU");
        let machine = Self {
            architecture,
            endian: target.endian,
            pointer_bits: target.pointer_bits,
            cpu,
            features: Features::NONE,
            float_abi: FloatAbi::Double,
            pic: false,
            linux: target.triple.contains("linux"),
        };
        machine.enable(cpu.features)
    }

    /// The default machine for a target name or a triple.
    pub fn from_target(name: &str) -> Result<Self> {
        let (first, rest) = name.split_once('-').unwrap_or((name, ""));
        // Triples spell some CPUs in their first part: `riscv64gc`, `mipsisa32r6el`.
        let (first, cpu) = match first.strip_prefix("mipsisa") {
            Some("32r6") => ("mips", Some("mips32r6")),
            Some("32r6el") => ("mipsel", Some("mips32r6")),
            Some("64r6") => ("mips64", Some("mips64r6")),
            Some("64r6el") => ("mips64el", Some("mips64r6")),
            _ if first.starts_with("riscv") => (first.trim_end_matches(char::is_alphabetic), None),
            _ => (first, None),
        };
        let Some(mut machine) = Self::all().find(|machine| machine.name() == first) else {
            return Err(unknown("target", name, Self::all().map(|machine| machine.name())));
        };
        machine.linux &= rest.is_empty() || rest.contains("linux");
        cpu.map_or(Ok(machine), |cpu| machine.with_cpu(cpu))
    }

    /// Changes the CPU, and the features to that CPU's.
    pub fn with_cpu(self, name: &str) -> Result<Self> {
        let name = if name == "generic" { self.target().cpu } else { name };
        let cpus = self.family().cpus;
        let Some(cpu) = cpus.iter().find(|cpu| cpu.name == name) else {
            return Err(unknown(&format!("{} CPU", self.family().name), name, cpus.iter().map(|cpu| cpu.name)));
        };
        Ok(Self { cpu, features: Features::NONE, float_abi: FloatAbi::Double, ..self }.enable(cpu.features))
    }

    /// Applies a list such as `+zba,-c`, from left to right.
    pub fn with_features(self, list: &str) -> Result<Self> {
        list.split(',').map(str::trim).filter(|item| !item.is_empty()).try_fold(self, |machine, item| {
            machine.with_feature(item).ok_or_else(|| {
                let names = self.family().features.iter().map(|feature| feature.name);
                unknown(&format!("{} feature", self.family().name), item.trim_start_matches(['+', '-']), names)
            })
        })
    }

    /// Like [`Self::with_features`], but passes over unknown names, of which compilers write many.
    #[must_use]
    pub fn with_known_features(self, list: &str) -> Self {
        list.split(',').fold(self, |machine, item| machine.with_feature(item).unwrap_or(machine))
    }

    fn with_feature(self, item: &str) -> Option<Self> {
        let name = item.trim_start_matches(['+', '-']);
        let feature = self.family().features.iter().find(|feature| feature.name.eq_ignore_ascii_case(name))?;
        Some(if item.starts_with('-') { self.disable(feature.bit) } else { self.enable(feature.bit) })
    }

    /// Turns on features and all that they imply.
    #[must_use]
    pub fn enable(mut self, features: Features) -> Self {
        self.features |= features;
        for feature in self.family().features.iter().rev() {
            if self.has(feature.bit) {
                self.features |= feature.implies;
            }
        }
        (self.family().settle)(&mut self);
        self
    }

    /// Turns off features and all that imply them.
    #[must_use]
    pub fn disable(mut self, features: Features) -> Self {
        self.features = self.features.without(features);
        for feature in self.family().features {
            if !self.has(feature.implies) {
                self.features = self.features.without(feature.bit);
            }
        }
        (self.family().settle)(&mut self);
        self
    }

    /// The least machine that runs the code of both.
    #[must_use]
    pub fn joined(&self, other: &Self) -> Self {
        let later = if other.features.0.count_ones() > self.features.0.count_ones() { other } else { self };
        Self { features: self.features | other.features, pic: self.pic && other.pic, ..*later }
    }

    /// Changes the calling convention.
    pub fn with_abi(self, name: &str) -> Result<Self> {
        let abis = || self.family().abis.iter().filter(|abi| abi.pointer_bits == self.pointer_bits);
        let Some(abi) = abis().find(|abi| abi.name == name) else {
            return Err(unknown(&format!("{} ABI", self.name()), name, abis().map(|abi| abi.name)));
        };
        let wanted = Self { float_abi: abi.float.unwrap_or(self.float_abi), ..self };
        if wanted.enable(Features::NONE) != wanted {
            return Err(Diagnostic::new(format!("the ABI {name} needs floating-point registers that are turned off")));
        }
        Ok(wanted)
    }

    /// Whether all of these features are on.
    #[inline]
    pub fn has(&self, features: Features) -> bool {
        self.features.contains(features)
    }

    /// Whether pointers have 64 bits.
    #[inline]
    pub fn is_64_bit(&self) -> bool {
        self.pointer_bits == 64
    }

    /// The size of a pointer in bytes.
    #[inline]
    pub fn pointer_size(&self) -> usize {
        usize::from(self.pointer_bits / 8)
    }

    /// The choices that this machine's architecture offers.
    pub fn family(&self) -> &'static Family {
        self.architecture.family()
    }

    /// The target with this machine's byte order and pointer width.
    pub fn target(&self) -> &'static Target {
        let suits = |target: &&Target| (target.endian, target.pointer_bits) == (self.endian, self.pointer_bits);
        self.family().targets.iter().find(suits).expect("a machine starts from a target")
    }

    /// The short target name, such as `mips64el`.
    pub fn name(&self) -> &'static str {
        self.target().name
    }

    /// The name of the calling convention, such as `lp64d`.
    pub fn abi_name(&self) -> &'static str {
        let suits =
            |abi: &&Abi| abi.pointer_bits == self.pointer_bits && abi.float.is_none_or(|float| float == self.float_abi);
        self.family().abis.iter().find(suits).expect("every pointer width and float ABI has a name").name
    }
}

fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Diagnostic {
    let known: Vec<_> = known.collect();
    Diagnostic::new(format!("unknown {what} `{name}`"))
        .help(format!("the choices are {}", known.join(", ")))
        .suggest(name, known)
}
