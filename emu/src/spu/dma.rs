//! The memory flow controller: transfers between the local store and main memory, which complete at once.

use super::ADDRESS_MASK;
use crate::memory::Memory;
use crate::options::Buffer;

/// The size of main memory, unless the user's file is larger: the PS3's.
pub const MAIN_MEMORY: u64 = 256 << 20;
const LARGEST_TRANSFER: u32 = 16 << 10;
const LOCK_LINE: u32 = 128;

/// What has been written to the channels that describe a command.
#[derive(Clone, Copy, Default)]
pub struct Command {
    pub local: u32,
    pub main_high: u32,
    /// The low half of the main address, or the local address of a list.
    pub main_low: u32,
    /// The size of the transfer, or of the list.
    pub size: u32,
    pub tag: u32,
}

#[derive(Clone)]
pub struct Controller {
    main: Buffer,
    limit: u64,
    /// The rest of each list that waits to be acknowledged, and whether it writes to main memory.
    stalled: Vec<(Command, bool)>,
    /// The tags whose stall has not been read yet.
    pub new_stalls: u32,
    /// The outcome of the last atomic command, until it is read.
    pub atomic_status: Option<u32>,
    reservation: Option<u64>,
}

impl Controller {
    pub fn new(main: Buffer, limit: u64) -> Self {
        let limit = limit.min(MAIN_MEMORY).max(main.0.borrow().len() as u64);
        Self { main, limit, stalled: Vec::new(), new_stalls: 0, atomic_status: None, reservation: None }
    }

    /// The tags that have a transfer in progress.
    pub fn busy_tags(&self) -> u32 {
        self.stalled.iter().fold(0, |tags, (list, _)| tags | 1 << (list.tag % 32))
    }

    /// Carries out a command, or says what is wrong with it.
    pub fn execute(&mut self, memory: &mut Memory, opcode: u8, command: Command) -> Result<(), String> {
        let line = Command {
            local: command.local & !(LOCK_LINE - 1),
            main_low: command.main_low & !(LOCK_LINE - 1),
            size: LOCK_LINE,
            ..command
        };
        let address = u64::from(line.main_high) << 32 | u64::from(line.main_low);
        // The two low bits ask for a barrier or a fence, which changes nothing when every transfer is immediate.
        match opcode & !3 {
            0x20 | 0x30 | 0x40 => self.transfer(memory, command, opcode < 0x40),
            0x24 | 0x34 | 0x44 => self.follow_list(memory, command, opcode < 0x40),
            0xc0 | 0xc8 | 0xcc => Ok(()),
            // getllar
            0xd0 => {
                (self.reservation, self.atomic_status) = (Some(address), Some(4));
                self.transfer(memory, line, false)
            }
            // putllc
            0xb4 => {
                let succeeds = self.reservation.take() == Some(address);
                self.atomic_status = Some((!succeeds).into());
                if succeeds { self.transfer(memory, line, true) } else { Ok(()) }
            }
            // putlluc and putqlluc
            0xb0 | 0xb8 => {
                self.atomic_status = if opcode & !3 == 0xb0 { Some(2) } else { self.atomic_status };
                self.transfer(memory, line, true)
            }
            _ => Err(format!("the DMA command {opcode:#x} is not supported")),
        }
    }

    /// Goes on with the lists that stalled with this tag.
    pub fn acknowledge(&mut self, memory: &mut Memory, tag: u32) -> Result<(), String> {
        let resumed: Vec<_> = self.stalled.extract_if(.., |(list, _)| list.tag % 32 == tag % 32).collect();
        resumed.into_iter().try_for_each(|(list, puts)| self.follow_list(memory, list, puts))
    }

    fn follow_list(&mut self, memory: &mut Memory, mut list: Command, puts: bool) -> Result<(), String> {
        if list.size > LARGEST_TRANSFER || !(list.size | list.main_low).is_multiple_of(8) || self.stalled.len() >= 16 {
            return Err(format!(
                "a DMA list of {} bytes at {:#x} is too long or not aligned to 8",
                list.size, list.main_low
            ));
        }
        while list.size > 0 {
            let element = memory.read(u64::from(list.main_low) & ADDRESS_MASK, 8).unwrap_or(0);
            let (main_low, size) = (element as u32, (element >> 32) as u32 & 0x7fff);
            // Each element starts at a new quadword of the local store, at the offset that its main address has.
            self.transfer(memory, Command { local: list.local & !15 | main_low & 15, main_low, size, ..list }, puts)?;
            list.local = list.local.wrapping_add(size.next_multiple_of(16));
            (list.main_low, list.size) = (list.main_low.wrapping_add(8), list.size - 8);
            if element >> 63 != 0 {
                self.new_stalls |= 1 << (list.tag % 32);
                self.stalled.push((list, puts));
                break;
            }
        }
        Ok(())
    }

    fn transfer(&mut self, memory: &mut Memory, command: Command, puts: bool) -> Result<(), String> {
        let Command { local, main_high, main_low, size, .. } = command;
        let (start, unit) =
            (u64::from(main_high) << 32 | u64::from(main_low), if size == 0 { 1 } else { size.min(16) });
        if size > LARGEST_TRANSFER || !unit.is_power_of_two() || !size.is_multiple_of(unit) {
            return Err(format!(
                "a DMA transfer of {size} bytes: the size must be 1, 2, 4, 8 or a multiple of 16 up to 16384"
            ));
        } else if !main_low.is_multiple_of(unit) || (main_low ^ local) & 15 != 0 && size > 0 {
            return Err(format!(
                "a DMA transfer between {local:#x} and {start:#x}: both must be aligned to {unit} and agree modulo 16"
            ));
        } else if start.saturating_add(size.into()) > self.limit {
            return Err(format!("a DMA transfer at {start:#x} goes past the end of main memory, at {:#x}", self.limit));
        }
        let (mut main, start) = (self.main.0.borrow_mut(), start as usize);
        if puts && main.len() < start + size as usize {
            main.resize(start + size as usize, 0);
        }
        for offset in (0..size).step_by(unit as usize) {
            let at = start + offset as usize;
            let local = memory.bytes_mut(u64::from(local.wrapping_add(offset)) & ADDRESS_MASK, unit.into());
            let local = local.ok_or("the local store is not writable")?;
            if puts {
                main[at..][..local.len()].copy_from_slice(local);
            } else {
                local.iter_mut().zip(at..).for_each(|(byte, at)| *byte = main.get(at).copied().unwrap_or(0));
            }
        }
        Ok(())
    }
}
