//! Metadata that affects code: module flags, branch weights and source lines. Nodes are read only when asked for, and
//! one that is malformed counts as absent.

use super::read::Cursor;
use super::{MAX_NESTING, MetadataId, Module, Name};

/// A place in the program that a module was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceLine {
    /// The `DIFile` node; see [`Module::source_file`].
    pub file: MetadataId,
    /// The line, from 1; 0 if unknown.
    pub line: u32,
    /// The column, from 1; 0 if unknown.
    pub column: u32,
}

impl<'a> Module<'a> {
    fn metadata(&self, id: MetadataId) -> Option<Cursor<'a>> {
        Some(Cursor::new(self.text, *self.metadata.get(&id)?))
    }

    /// The value of a field of a node such as `!DILocation(line: 3, ...)`.
    fn field(&self, id: MetadataId, name: &str) -> Option<Cursor<'a>> {
        let mut cursor = self.metadata(id)?;
        cursor.eat_word("distinct");
        cursor.expect(b'!').ok()?;
        cursor.word();
        cursor.expect(b'(').ok()?;
        loop {
            if cursor.eat_word(name) && cursor.eat(b':') {
                return Some(cursor);
            }
            cursor.skip_item().ok()?;
            cursor.expect(b',').ok()?;
        }
    }

    /// The text of the value of a module flag: `2` in `i32 2`, `lp64d` in `!"lp64d"`.
    pub fn flag(&self, name: &str) -> Option<&'a str> {
        let mut list = Cursor::new(self.text, self.flags_offset?);
        list.open_tuple()?;
        loop {
            let mut flag = self.metadata(list.metadata_id()?)?;
            flag.open_tuple()?;
            flag.skip_item().ok()?;
            if flag.eat(b',') && flag.eat(b'!') && flag.text_string().ok()? == name && flag.eat(b',') {
                if flag.eat(b'!') {
                    return flag.text_string().ok();
                }
                flag.word();
                return str::from_utf8(flag.word()).ok();
            }
            list.eat(b',');
        }
    }

    /// The weights of a branch's true and false edges, from its `!prof` node.
    pub fn branch_weights(&self, id: MetadataId) -> Option<[u64; 2]> {
        let mut cursor = self.metadata(id)?;
        cursor.open_tuple()?;
        while cursor.eat(b'!') {
            cursor.text_string().ok()?;
            cursor.eat(b',');
        }
        let mut weight = || {
            cursor.word();
            let weight = cursor.number().ok();
            cursor.eat(b',');
            weight
        };
        Some([weight()?, weight()?])
    }

    /// The place that a `!dbg` node of an instruction or a function names.
    pub fn source_line(&self, id: MetadataId) -> Option<SourceLine> {
        let number = |name| self.field(id, name).and_then(|mut field| field.number().ok()).unwrap_or(0) as u32;
        let scopes = std::iter::successors(Some(id), |&scope| self.field(scope, "scope")?.metadata_id());
        let file = scopes.take(MAX_NESTING as usize).find_map(|scope| self.field(scope, "file")?.metadata_id())?;
        Some(SourceLine { file, line: number("line"), column: number("column") })
    }

    /// The directory and the name in a `DIFile` node.
    pub fn source_file(&self, file: MetadataId) -> [Name<'a>; 2] {
        ["directory", "filename"]
            .map(|name| self.field(file, name).and_then(|mut at| at.string().ok()).unwrap_or_default())
    }
}
