//! Writes bytecode in one walk. Each string, name, attribute and type gets its number when it is first needed.

mod buffer;
mod entries;
mod ops;
mod resources;

use rustc_hash::FxHashMap;

use super::MAGIC;
use super::codes::{section, version};
use crate::ir::{Ir, Name, Result, ensure, limits};
use crate::syntax::{Source, require_known_syntax};
use buffer::Buffer;

/// The bytecode of a verified program. An op that had no location written gets its place in `source`.
pub fn write(ir: &Ir, source: &Source) -> Result<Vec<u8>> {
    require_known_syntax(ir, "bytecode")?;
    let mut writer = Writer {
        ir,
        source,
        strings: Numbering::default(),
        dialects: Numbering::default(),
        entries: entries::Entries::default(),
        ops: ops::OpState::new(ir),
    };
    // Attributes and types all go under the first dialect, which matters only for those that it encodes.
    writer.dialects.number(ir.name("builtin"));
    let mut ops = Buffer::default();
    writer.op(ops.flagged(1, false), ir.root());
    let (resource_sizes, resources, alignment) = writer.resources()?;
    let dialects = writer.dialect_table();

    let mut file = Buffer::default();
    file.bytes(MAGIC).number(version::LATEST).bytes(b"Backview\0").section(section::DIALECTS, &dialects);
    writer.entries.write(&mut file);
    file.section(section::OPS, &ops).section(section::RESOURCE_SIZES, &resource_sizes);
    file.aligned_section(section::RESOURCES, &resources, alignment).section(section::STRINGS, &writer.string_table());
    file.section(section::PROPERTIES, &writer.ops.property_table());
    ensure!(
        file.0.len() <= limits::OUTPUT,
        "the bytecode takes more than {} MiB, which is the limit",
        limits::OUTPUT >> 20
    );
    Ok(file.0)
}

struct Writer<'a> {
    ir: &'a Ir,
    source: &'a Source,
    strings: Numbering<&'a [u8]>,
    dialects: Numbering<Name>,
    entries: entries::Entries,
    ops: ops::OpState,
}

/// Gives each key the next number when it first comes.
struct Numbering<K> {
    numbers: FxHashMap<K, usize>,
    keys: Vec<K>,
}

impl<K> Default for Numbering<K> {
    fn default() -> Self {
        Numbering { numbers: FxHashMap::default(), keys: Vec::new() }
    }
}

impl<K: Copy + Eq + std::hash::Hash> Numbering<K> {
    fn number(&mut self, key: K) -> usize {
        *self.numbers.entry(key).or_insert_with(|| {
            self.keys.push(key);
            self.keys.len() - 1
        })
    }
}

impl Writer<'_> {
    fn dialect_table(&mut self) -> Buffer {
        let (ir, mut names) = (self.ir, Buffer::default());
        for &(name, is_registered) in &self.ops.names {
            let name = ir.text(name);
            let (dialect, short) = name.split_once('.').filter(|parts| !parts.1.is_empty()).unwrap_or((name, ""));
            let (dialect, short) = (self.dialects.number(ir.name(dialect)), self.strings.number(short.as_bytes()));
            names.count(dialect).count(1).flagged(short, is_registered);
        }
        let mut table = Buffer::default();
        table.count(self.dialects.keys.len());
        for &dialect in &self.dialects.keys {
            table.flagged(self.strings.number(ir.text(dialect).as_bytes()), false);
        }
        table.count(self.ops.names.len()).bytes(&names.0);
        table
    }

    fn string_table(&self) -> Buffer {
        let mut table = Buffer::default();
        table.count(self.strings.keys.len());
        self.strings.keys.iter().rev().for_each(|string| _ = table.count(string.len() + 1));
        self.strings.keys.iter().for_each(|string| _ = table.bytes(string).byte(0));
        table
    }
}
