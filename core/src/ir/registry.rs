//! The dialects that a program may use.

use std::any::Any;

use rustc_hash::FxHashMap;

use super::{EnumDef, OpDef};

/// A namespace of ops, with the attributes and types that they use.
#[derive(Default)]
pub struct Dialect {
    pub name: &'static str,
    pub ops: Vec<OpDef>,
    pub enums: Vec<&'static EnumDef>,
    /// Only some of its ops are defined. The others, and its types and attributes, are kept as an unknown dialect's are.
    pub is_partial: bool,
    records: Vec<Box<dyn Any + Send + Sync>>,
}

impl Dialect {
    /// Starts the definition of an op, given its full name.
    pub fn op(&mut self, name: &'static str, summary: &'static str) -> &mut OpDef {
        let def = self.ops.push_mut(OpDef::default());
        (def.name, def.summary) = (name, summary);
        def
    }

    /// An op defined earlier, to say more about it.
    pub fn extend(&mut self, name: &str) -> &mut OpDef {
        self.ops.iter_mut().find(|def| def.name == name).unwrap_or_else(|| panic!("`{name}` is not defined yet"))
    }

    /// Adds a record that a later layer declares for whole dialects. There may be several of one type.
    pub fn add(&mut self, record: impl Any + Send + Sync) {
        self.records.push(Box::new(record));
    }

    pub fn records<R: Any>(&self) -> impl Iterator<Item = &R> {
        self.records.iter().filter_map(|record| record.downcast_ref())
    }
}

/// A dialect's name, and the function that defines it.
pub type DialectEntry = (&'static str, fn(&mut Dialect));

pub struct Registry {
    dialects: Vec<Dialect>,
    /// Each op's dialect, and its position there.
    index: FxHashMap<&'static str, (usize, usize)>,
    pub(super) unknown: OpDef,
}

impl Registry {
    pub fn new(entries: &[DialectEntry]) -> Registry {
        let mut registry = Registry { dialects: Vec::new(), index: FxHashMap::default(), unknown: OpDef::default() };
        for (number, &(name, define)) in entries.iter().enumerate() {
            let dialect = registry.dialects.push_mut(Dialect { name, ..Dialect::default() });
            define(dialect);
            registry.index.extend(dialect.ops.iter().enumerate().map(|(position, op)| (op.name, (number, position))));
        }
        registry
    }

    pub fn dialects(&self) -> &[Dialect] {
        &self.dialects
    }

    pub fn dialect(&self, name: &str) -> Option<&Dialect> {
        self.dialects.iter().find(|dialect| dialect.name == name)
    }

    /// The dialect, if a name that it does not define is a mistake.
    pub fn complete_dialect(&self, name: &str) -> Option<&Dialect> {
        self.dialect(name).filter(|dialect| !dialect.is_partial)
    }

    pub fn ops(&self) -> impl Iterator<Item = &OpDef> {
        self.dialects.iter().flat_map(|dialect| &dialect.ops)
    }

    pub fn op(&self, name: &str) -> Option<&OpDef> {
        self.index.get(name).map(|&(dialect, position)| &self.dialects[dialect].ops[position])
    }

    pub fn op_or_unknown(&self, name: &str) -> &OpDef {
        self.op(name).unwrap_or(&self.unknown)
    }
}

/// The `arith` of `arith.addi`.
pub fn dialect_of(name: &str) -> &str {
    name.split_once('.').map_or(name, |(dialect, _)| dialect)
}
