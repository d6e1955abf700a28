//! Turns x86-64 instructions into bytes through `iced-x86`, and keeps the labels of relative jumps itself.

use iced_x86::{Code, Encoder, Instruction, OpKind, Register};

use crate::uop::Condition;

/// A host register: the sixteen general ones in encoding order, then the sixteen vector ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Host(pub u8);

impl Host {
    pub const COUNT: usize = 32;
    /// Scratch, as are the last two vector registers.
    pub const RAX: Self = Self(0);
    pub const RCX: Self = Self(1);
    pub const RDX: Self = Self(2);
    pub const RSP: Self = Self(4);
    /// Points into the frame.
    pub const RBP: Self = Self(5);
    pub const RSI: Self = Self(6);
    pub const RDI: Self = Self(7);
    pub const XMM14: Self = Self(30);
    pub const XMM15: Self = Self(31);

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn bit(self) -> u32 {
        1 << self.0
    }

    pub fn is_vector(self) -> bool {
        self.0 >= 16
    }

    /// A general register as an operand of this many bytes.
    #[inline]
    pub fn sized(self, bytes: u8) -> Register {
        let number = u32::from(self.0);
        match bytes {
            // `ah` to `bh` come between `bl` and `spl`.
            1 => Register::AL + if number < 4 { number } else { number + 4 },
            2 => Register::AX + number,
            4 => Register::EAX + number,
            _ => Register::RAX + number,
        }
    }

    /// The register as an operand: a vector register whole, and of a general one 64 bits or 32.
    #[inline]
    pub fn arg(self, wide: bool) -> Arg {
        Arg::Register(if self.is_vector() {
            Register::XMM0 + u32::from(self.0 - 16)
        } else {
            self.sized(4 << u8::from(wide))
        })
    }

    /// The whole register as an operand.
    #[inline]
    pub fn whole(self) -> Arg {
        self.arg(true)
    }
}

/// A memory operand.
#[derive(Clone, Copy)]
pub struct Address {
    pub base: Option<Host>,
    /// With the logarithm of its scale.
    pub index: Option<(Host, u8)>,
    pub offset: i32,
    /// Whether the sum has 64 bits, or wraps at 32.
    pub wide: bool,
    /// Whether the base of the `gs` segment is added.
    pub in_segment: bool,
}

impl Address {
    pub fn new(base: Host, offset: i32) -> Self {
        Self { base: Some(base), index: None, offset, wide: true, in_segment: false }
    }

    pub fn plus(self, more: i32) -> Self {
        Self { offset: self.offset + more, ..self }
    }

    pub fn indexed(base: Host, index: Host, scale: u8, offset: i32) -> Self {
        Self { index: Some((index, scale)), ..Self::new(base, offset) }
    }
}

/// An instruction's operand.
#[derive(Clone, Copy)]
pub enum Arg {
    Register(Register),
    Memory(Address),
    Immediate(OpKind, i64),
}

impl Arg {
    pub fn byte(value: u8) -> Self {
        Self::Immediate(OpKind::Immediate8, value.into())
    }

    /// Four bytes, extended with their sign if `wide`.
    pub fn word(value: i32, wide: bool) -> Self {
        Self::Immediate(if wide { OpKind::Immediate32to64 } else { OpKind::Immediate32 }, value.into())
    }
}

impl From<Address> for Arg {
    fn from(address: Address) -> Self {
        Self::Memory(address)
    }
}

/// An instruction in its 32-bit and its 64-bit form, or for singles and for doubles.
#[derive(Clone, Copy)]
pub struct Sized(pub Code, pub Code);

impl Sized {
    #[inline]
    pub fn of(self, wide: bool) -> Code {
        if wide { self.1 } else { self.0 }
    }
}

/// The forms of one of the classic two-operand instructions.
pub struct Arithmetic {
    pub from_memory: Sized,
    short: Sized,
    long: Sized,
}

macro_rules! arithmetic {
    ($($name:ident $a:ident $b:ident $c:ident $d:ident $e:ident $f:ident;)*) => {$(
        pub const $name: Arithmetic = Arithmetic {
            from_memory: Sized(Code::$a, Code::$b),
            short: Sized(Code::$c, Code::$d),
            long: Sized(Code::$e, Code::$f),
        };
    )*};
}
arithmetic! {
    ADD Add_r32_rm32 Add_r64_rm64 Add_rm32_imm8 Add_rm64_imm8 Add_rm32_imm32 Add_rm64_imm32;
    SUB Sub_r32_rm32 Sub_r64_rm64 Sub_rm32_imm8 Sub_rm64_imm8 Sub_rm32_imm32 Sub_rm64_imm32;
    AND And_r32_rm32 And_r64_rm64 And_rm32_imm8 And_rm64_imm8 And_rm32_imm32 And_rm64_imm32;
    OR  Or_r32_rm32  Or_r64_rm64  Or_rm32_imm8  Or_rm64_imm8  Or_rm32_imm32  Or_rm64_imm32;
    XOR Xor_r32_rm32 Xor_r64_rm64 Xor_rm32_imm8 Xor_rm64_imm8 Xor_rm32_imm32 Xor_rm64_imm32;
    CMP Cmp_r32_rm32 Cmp_r64_rm64 Cmp_rm32_imm8 Cmp_rm64_imm8 Cmp_rm32_imm32 Cmp_rm64_imm32;
}

pub const LOAD: Sized = Sized(Code::Mov_r32_rm32, Code::Mov_r64_rm64);
pub const STORE: Sized = Sized(Code::Mov_rm32_r32, Code::Mov_rm64_r64);
pub const LEA: Sized = Sized(Code::Lea_r32_m, Code::Lea_r64_m);
pub const TEST: Sized = Sized(Code::Test_rm32_r32, Code::Test_rm64_r64);

/// A condition on the flags, by its number in encodings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Flags(u8);

impl Flags {
    pub const BELOW: Self = Self(2);
    pub const EQUAL: Self = Self(4);
    pub const ABOVE: Self = Self(7);
    pub const SIGN: Self = Self(8);
    pub const UNORDERED: Self = Self(10);

    /// What holds after `cmp`, or for the conditions on bits after `test`.
    pub fn of(condition: Condition) -> Self {
        match condition {
            Condition::Below => Self::BELOW,
            Condition::Equal | Condition::NoBits => Self::EQUAL,
            Condition::Above => Self::ABOVE,
            Condition::Less => Self(12),
            Condition::Greater => Self(15),
            _ => !Self::of(condition.negated()),
        }
    }

    pub fn set(self) -> Code {
        Self::nth_after(Code::Seto_rm8, self.0)
    }

    pub fn conditional_move(self) -> Code {
        // Each condition has a 16-bit, a 32-bit and a 64-bit form.
        Self::nth_after(Code::Cmovo_r64_rm64, 3 * self.0)
    }

    fn nth_after(first: Code, count: u8) -> Code {
        Code::try_from(first as usize + usize::from(count)).expect("the codes are listed in encoding order")
    }
}

impl std::ops::Not for Flags {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A place in the code that may not be known yet.
#[derive(Clone, Copy)]
pub struct Label(usize);

/// A kind of relative transfer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Transfer {
    Jump,
    Call,
    When(Flags),
}

/// Positions are offsets into the executable memory.
pub struct Assembler {
    encoder: Encoder,
    position: u32,
    labels: Vec<Option<u32>>,
    /// The end of each displacement that is still to be filled in.
    fixups: Vec<(u32, Label)>,
}

impl Assembler {
    pub fn new() -> Self {
        Self { encoder: Encoder::new(64), position: 0, labels: Vec::new(), fixups: Vec::new() }
    }

    pub fn position(&self) -> u32 {
        self.position
    }

    /// Goes on at another position, which must be done with nothing pending.
    pub fn restart(&mut self, position: u32) {
        self.position = position;
    }

    /// Hands over the code since the last time, with its position.
    pub fn finish(&mut self, write: impl FnOnce(u32, &[u8])) {
        let mut bytes = self.encoder.take_buffer();
        let start = self.position - bytes.len() as u32;
        for (end, label) in self.fixups.drain(..) {
            let target = self.labels[label.0].expect("every label that is used is placed");
            bytes[(end - 4 - start) as usize..][..4].copy_from_slice(&target.wrapping_sub(end).to_le_bytes());
        }
        write(start, &bytes);
        bytes.clear();
        self.encoder.set_buffer(bytes);
        self.labels.clear();
    }

    #[inline]
    pub fn emit<const N: usize>(&mut self, code: Code, args: [Arg; N]) {
        self.emit_all(code, &args);
    }

    fn emit_all(&mut self, code: Code, args: &[Arg]) {
        let mut instruction = Instruction::new();
        instruction.set_code(code);
        for (operand, &arg) in (0..).zip(args) {
            match arg {
                Arg::Register(register) => instruction.set_op_register(operand, register),
                Arg::Immediate(kind, value) => {
                    instruction.set_op_kind(operand, kind);
                    instruction.set_immediate_i64(operand, value);
                }
                Arg::Memory(Address { base, index, offset, wide, in_segment }) => {
                    let size = if wide { 8 } else { 4 };
                    instruction.set_op_kind(operand, OpKind::Memory);
                    instruction.set_memory_base(base.map_or(Register::None, |base| base.sized(size)));
                    if let Some((index, scale)) = index {
                        instruction.set_memory_index(index.sized(size));
                        instruction.set_memory_index_scale(1 << scale);
                    }
                    // The encoder lengthens a displacement that does not fit the size asked for.
                    instruction.set_memory_displ_size(if base.is_some() { (offset != 0).into() } else { size.into() });
                    instruction.set_memory_displacement64(if wide { offset as u64 } else { (offset as u32).into() });
                    instruction.set_segment_prefix(if in_segment { Register::GS } else { Register::None });
                }
            }
        }
        let size =
            self.encoder.encode(&instruction, 0).unwrap_or_else(|error| panic!("cannot encode {code:?}: {error}"));
        self.position += size as u32;
    }

    /// An instruction of the classic kind with a constant.
    pub fn arithmetic(&mut self, forms: &Arithmetic, wide: bool, target: Arg, value: i32) {
        if i8::try_from(value).is_ok() {
            let kind = if wide { OpKind::Immediate8to64 } else { OpKind::Immediate8to32 };
            self.emit(forms.short.of(wide), [target, Arg::Immediate(kind, value.into())]);
        } else {
            self.emit(forms.long.of(wide), [target, Arg::word(value, wide)]);
        }
    }

    /// Puts a constant in a general register, leaving the flags alone.
    pub fn constant(&mut self, target: Host, value: u64) {
        match (u32::try_from(value), i32::try_from(value as i64)) {
            (Ok(value), _) => self.emit(Code::Mov_r32_imm32, [target.arg(false), Arg::word(value as i32, false)]),
            (_, Ok(value)) => self.emit(Code::Mov_rm64_imm32, [target.whole(), Arg::word(value, true)]),
            _ => self.emit(Code::Mov_r64_imm64, [target.whole(), Arg::Immediate(OpKind::Immediate64, value as i64)]),
        }
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(None);
        Label(self.labels.len() - 1)
    }

    /// A label for a position that is known.
    pub fn label_at(&mut self, position: u32) -> Label {
        self.labels.push(Some(position));
        Label(self.labels.len() - 1)
    }

    pub fn place(&mut self, label: Label) {
        self.labels[label.0] = Some(self.position);
    }

    /// A transfer whose last four bytes are its displacement, unless the label is a short way back.
    pub fn transfer(&mut self, kind: Transfer, label: Label) {
        let short =
            self.labels[label.0].and_then(|target| i8::try_from(target.wrapping_sub(self.position + 2) as i32).ok());
        match (kind, short) {
            (Transfer::Jump, Some(distance)) => return self.bytes(&[0xeb, distance as u8]),
            (Transfer::When(flags), Some(distance)) => return self.bytes(&[0x70 | flags.0, distance as u8]),
            (Transfer::Jump, _) => self.bytes(&[0xe9, 0, 0, 0, 0]),
            (Transfer::Call, _) => self.bytes(&[0xe8, 0, 0, 0, 0]),
            (Transfer::When(flags), _) => self.bytes(&[0x0f, 0x80 | flags.0, 0, 0, 0, 0]),
        }
        self.fixups.push((self.position, label));
    }

    /// A transfer to a position that is known.
    pub fn transfer_to(&mut self, kind: Transfer, position: u32) {
        let label = self.label_at(position);
        self.transfer(kind, label);
    }

    fn bytes(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.encoder.write_u8(byte));
        self.position += bytes.len() as u32;
    }
}
