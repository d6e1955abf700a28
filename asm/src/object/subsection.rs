//! Subsections: runs of a section that are filled in any order, and then follow each other by their numbers.
//!
//! Until layout, each has contents and an identity of its own. Number 0 is the section itself.

use super::section::{Contents, Pending, Position, Shape, Variable};
use super::symbol::Definition;
use super::{Builder, SectionId};

impl Builder {
    /// A subsection of `section`, or of the section that it is itself a subsection of.
    pub(crate) fn subsection(&mut self, section: SectionId, number: u32) -> SectionId {
        let whole = self.sections[section.index()].part_of.unwrap_or(section);
        if number == 0 {
            return whole;
        }
        *self.subsections.entry((whole, number)).or_insert_with(|| {
            let header = self.sections[whole.index()].section.clone();
            self.sections.push(Contents { part_of: Some(whole), ..Contents::new(header) });
            SectionId(self.sections.len() as u32 - 1)
        })
    }

    /// Moves each subsection to the end of its section, and renumbers the sections that are left.
    pub(super) fn join_subsections(&mut self) {
        if self.subsections.is_empty() {
            return;
        }
        let mut kept = 0;
        let mut homes = Vec::with_capacity(self.sections.len());
        for contents in &self.sections {
            homes.push((SectionId(kept), Position::default()));
            kept += u32::from(contents.part_of.is_none());
        }
        for ((whole, _), part) in std::mem::take(&mut self.subsections) {
            let [to, from] = self.sections.get_disjoint_mut([whole.index(), part.index()]).expect("they differ");
            homes[part.index()] = (homes[whole.index()].0, to.end());
            to.append(from);
        }
        self.sections.retain(|contents| contents.part_of.is_none());
        self.sections_by_name.values_mut().for_each(|section| *section = homes[section.index()].0);
        self.current = homes[self.current.index()].0;
        for entry in &mut self.symbols {
            if let Definition::Label(section, position) = entry.definition {
                let (whole, start) = homes[section.index()];
                entry.definition = Definition::Label(whole, start + position);
            }
        }
    }
}

impl Contents {
    fn append(&mut self, part: &mut Self) {
        let (start, pool) = (self.end(), &mut self.pool);
        let move_on = |mut variable: Variable| {
            variable.fixed += start.fixed;
            if let Shape::Code { insts, bytes, fixups, .. } = &mut variable.shape {
                for (range, by) in [(insts, pool.insts.len()), (bytes, pool.bytes.len()), (fixups, pool.fixups.len())] {
                    *range = range.start + by as u32..range.end + by as u32;
                }
            }
            variable
        };
        self.variables.extend(part.variables.drain(..).map(move_on));
        pool.insts.append(&mut part.pool.insts);
        pool.bytes.append(&mut part.pool.bytes);
        pool.fixups.append(&mut part.pool.fixups);
        self.pending.extend(part.pending.drain(..).map(|old| Pending { position: start + old.position, ..old }));
        self.explicit.append(&mut part.explicit);
        self.bytes.append(&mut part.bytes);
        self.zeros += part.zeros;
        self.alignment = self.alignment.max(part.alignment);
    }
}
