//! Unwind tables. `.eh_frame` refers to every function, so it is split into entries that live and die with theirs.

use std::ops::Range;

use super::{Object, Piece, Record, State};
use crate::elf::Home;
use crate::read::{ElfFile, damaged};
use crate::{Endian, Result};

pub(super) const FRAMES: &[u8] = b".eh_frame";

/// One object's `.eh_frame`.
pub(super) struct Frames {
    pub section: usize,
    records: Vec<Record>,
    entries: Vec<Entry>,
    /// The section that each function's entry describes, and the entry; sorted.
    by_section: Vec<(u32, usize)>,
    /// After [`Object::keep_live_frames`]: each function entry's offset, and the record of its function's address.
    pub functions: Vec<(u64, Record)>,
}

struct Entry {
    bytes: Range<usize>,
    records: Range<usize>,
    /// For a function's entry, its common information entry.
    common: Option<usize>,
}

impl Frames {
    pub fn read(file: &ElfFile<'_>, pieces: &[Piece<'_>]) -> Result<Option<Self>> {
        let Some(section) = pieces.iter().position(|piece| piece.name == FRAMES && piece.state != State::Dropped)
        else {
            return Ok(None);
        };
        let (bytes, records) = (file.sections[section].bytes, file.records(section)?);
        let (mut entries, mut by_section, mut start) = (Vec::<Entry>::new(), Vec::new(), 0);
        let broken = || damaged("its unwind table is cut short");
        let word =
            |at: usize| bytes.get(at..at + 4).map(|word| file.machine.endian.read(word) as usize).ok_or_else(broken);
        // A length of zero ends the table.
        while start < bytes.len() && word(start)? != 0 {
            let end = Some(start + 4 + word(start)?)
                .filter(|&end| end >= start + 8 && end <= bytes.len())
                .ok_or_else(broken)?;
            let first_record = |offset: usize| records.partition_point(|record| record.offset < offset as u64);
            let mut entry = Entry { bytes: start..end, records: first_record(start)..first_record(end), common: None };
            if let distance @ 1.. = word(start + 4)? {
                let common =
                    entries.binary_search_by_key(&(start + 4).wrapping_sub(distance), |entry| entry.bytes.start);
                entry.common = Some(common.map_err(|_| broken())?);
                if let Some(record) = records[entry.records.clone()].first()
                    && let Home::Section(function) = file.symbols[record.symbol as usize].home
                {
                    by_section.push((function, entries.len()));
                }
            }
            entries.push(entry);
            start = end;
        }
        by_section.sort_unstable();
        Ok(Some(Self { section, records, entries, by_section, functions: Vec::new() }))
    }

    /// The symbols that unwinding through a section's functions needs: personality routines and exception tables.
    pub fn symbols_needed_by(&self, section: u32) -> impl Iterator<Item = u32> {
        let from = self.by_section.partition_point(|&(other, _)| other < section);
        let entries = self.by_section[from..].iter().take_while(move |&&(other, _)| other == section);
        let with_common = entries.flat_map(|&(_, entry)| [Some(entry), self.entries[entry].common]).flatten();
        with_common.flat_map(|entry| &self.records[self.entries[entry].records.clone()]).map(|record| record.symbol)
    }
}

impl Object<'_> {
    /// Rewrites `.eh_frame` to hold only the entries of live functions.
    pub(super) fn keep_live_frames(&mut self) {
        let Some(frames) = &mut self.frames else { return };
        let mut kept = vec![false; frames.entries.len()];
        for &(_, entry) in
            frames.by_section.iter().filter(|(section, _)| self.sections[*section as usize].state == State::Live)
        {
            [Some(entry), frames.entries[entry].common].into_iter().flatten().for_each(|entry| kept[entry] = true);
        }
        let piece = &mut self.sections[frames.section];
        let (mut bytes, mut starts) = (Vec::new(), vec![0; kept.len()]);
        for (index, entry) in frames.entries.iter().enumerate().filter(|&(index, _)| kept[index]) {
            let (start, first_record) = (bytes.len(), piece.records.len());
            starts[index] = start;
            bytes.extend_from_slice(&piece.bytes[entry.bytes.clone()]);
            let moved =
                |record: &Record| Record { offset: record.offset - (entry.bytes.start - start) as u64, ..*record };
            piece.records.extend(frames.records[entry.records.clone()].iter().map(moved));
            if let Some(common) = entry.common {
                self.file.machine.endian.write(&mut bytes[start + 4..start + 8], (start + 4 - starts[common]) as u64);
                frames.functions.extend(piece.records.get(first_record).map(|&record| (start as u64, record)));
            }
        }
        // Padding between two objects' entries would read as the end of the table.
        (piece.state, piece.alignment, piece.size, piece.bytes) = (State::Live, 4, bytes.len() as u64, bytes.into());
    }
}

/// The size of the sorted index of `count` functions.
pub(super) fn index_size(count: usize) -> u64 {
    12 + 8 * count as u64
}

/// `.eh_frame_hdr`, given its own address, that of `.eh_frame`, and the address of each function and of its entry.
pub(super) fn index(endian: Endian, address: u64, frames: u64, mut functions: Vec<(u64, u64)>) -> Vec<u8> {
    use gimli::{DW_EH_PE_datarel, DW_EH_PE_pcrel, DW_EH_PE_sdata4, DW_EH_PE_udata4};

    functions.sort_unstable();
    let mut bytes =
        vec![1, DW_EH_PE_pcrel.0 | DW_EH_PE_sdata4.0, DW_EH_PE_udata4.0, DW_EH_PE_datarel.0 | DW_EH_PE_sdata4.0];
    let table =
        functions.iter().flat_map(|&(function, entry)| [function, entry]).map(|target| target.wrapping_sub(address));
    for word in [frames.wrapping_sub(address + 4), functions.len() as u64].into_iter().chain(table) {
        endian.append(&mut bytes, word, 4);
    }
    bytes
}
