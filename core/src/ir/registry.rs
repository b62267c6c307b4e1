//! The dialects that a program may use.

use std::any::Any;
use std::sync::{Arc, LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use super::{EnumDef, OpDef, Shared};

/// A namespace of ops, with the attributes and types that they use.
pub struct Dialect {
    pub name: String,
    pub enums: Vec<Shared<EnumDef>>,
    /// Only some of its ops, types and attributes are defined. The others are kept as an unknown dialect's are.
    pub is_partial: bool,
    ops: Vec<Arc<OpDef>>,
    /// The position of each op in `ops`.
    positions: FxHashMap<String, usize>,
    records: Vec<Box<dyn Any + Send + Sync>>,
}

impl Dialect {
    pub fn new(name: &str) -> Dialect {
        let (name, positions) = (name.into(), FxHashMap::default());
        Dialect { name, enums: Vec::new(), is_partial: false, ops: Vec::new(), positions, records: Vec::new() }
    }

    /// Starts the definition of an op, given its full name.
    pub fn op(&mut self, name: &str, summary: &str) -> &mut OpDef {
        self.positions.insert(name.into(), self.ops.len());
        self.ops.push(Arc::new(OpDef::new(name, summary)));
        self.extend(name)
    }

    /// An op defined earlier, to say more about it.
    pub fn extend(&mut self, name: &str) -> &mut OpDef {
        let position = self.positions.get(name).unwrap_or_else(|| panic!("`{name}` is not defined yet"));
        unshared(&mut self.ops[*position])
    }

    /// The ops, in the order of their definition.
    pub fn ops(&self) -> impl Iterator<Item = &OpDef> {
        self.ops.iter().map(Arc::as_ref)
    }

    /// The same, to say more about them.
    pub fn ops_mut(&mut self) -> impl Iterator<Item = &mut OpDef> {
        self.ops.iter_mut().map(unshared)
    }

    /// Adds a record that a later layer declares for whole dialects. There may be several of one type.
    pub fn add<R: Any + Send + Sync>(&mut self, record: R) -> &mut R {
        self.records.push_mut(Box::new(record)).downcast_mut().expect("the record has just been added")
    }

    pub fn records<R: Any>(&self) -> impl Iterator<Item = &R> {
        self.records.iter().filter_map(|record| record.downcast_ref())
    }
}

fn unshared(def: &mut Arc<OpDef>) -> &mut OpDef {
    Arc::get_mut(def).expect("a dialect's ops are shared only once it is in a registry")
}

/// A dialect's name, and the function that defines it.
pub type DialectEntry = (&'static str, fn(&mut Dialect));

/// A set of dialects. A clone is cheap, and shares the definitions, which last as long as any registry or program
/// that has them.
#[derive(Clone)]
pub struct Registry(Arc<[Arc<LazyDialect>]>);

/// A dialect that is defined when it is first asked for.
struct LazyDialect {
    name: String,
    define: fn(&mut Dialect),
    dialect: OnceLock<Dialect>,
}

impl LazyDialect {
    fn get(&self) -> &Dialect {
        self.dialect.get_or_init(|| {
            let mut dialect = Dialect::new(&self.name);
            (self.define)(&mut dialect);
            dialect
        })
    }
}

impl Registry {
    pub fn new(entries: &[DialectEntry]) -> Registry {
        let lazy = |&(name, define): &DialectEntry| LazyDialect { name: name.into(), define, dialect: OnceLock::new() };
        Registry(entries.iter().map(lazy).map(Arc::new).collect())
    }

    /// These dialects and one more, whose definitions are not checked. `with_dialect` checks them, and calls this.
    pub fn with_unchecked_dialect(&self, dialect: Dialect) -> Registry {
        let added = LazyDialect { name: dialect.name.clone(), define: |_| {}, dialect: dialect.into() };
        Registry(self.0.iter().cloned().chain([Arc::new(added)]).collect())
    }

    pub fn dialect_names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|lazy| &lazy.name[..])
    }

    /// All dialects. Each is defined when the iterator reaches it, so this is not for a common path.
    pub fn dialects(&self) -> impl Iterator<Item = &Dialect> {
        self.0.iter().map(|lazy| lazy.get())
    }

    pub fn dialect(&self, name: &str) -> Option<&Dialect> {
        self.0.iter().find(|lazy| lazy.name == name).map(|lazy| lazy.get())
    }

    /// The dialect, if a name that it does not define is a mistake.
    pub fn complete_dialect(&self, name: &str) -> Option<&Dialect> {
        self.dialect(name).filter(|dialect| !dialect.is_partial)
    }

    /// The ops of all [`dialects`](Self::dialects).
    pub fn ops(&self) -> impl Iterator<Item = &OpDef> {
        self.dialects().flat_map(Dialect::ops)
    }

    pub fn op(&self, name: &str) -> Option<&OpDef> {
        Some(self.op_or_unknown(name)).filter(|def| def.is_registered())
    }

    /// The op's definition or, for an unregistered op, an empty one.
    pub fn op_or_unknown(&self, name: &str) -> &OpDef {
        self.shared_op(name)
    }

    pub(super) fn shared_op(&self, name: &str) -> &Arc<OpDef> {
        static UNREGISTERED: LazyLock<Arc<OpDef>> = LazyLock::new(Arc::default);
        let known = self.dialect(dialect_of(name)).and_then(|it| Some(&it.ops[*it.positions.get(name)?]));
        known.unwrap_or_else(|| &UNREGISTERED)
    }

    /// The names of the dialects that have been asked for so far.
    #[cfg(test)]
    pub fn defined_names(&self) -> Vec<&str> {
        self.0.iter().filter(|lazy| lazy.dialect.get().is_some()).map(|lazy| &lazy.name[..]).collect()
    }
}

/// The `arith` of `arith.addi`.
pub fn dialect_of(name: &str) -> &str {
    name.split_once('.').map_or(name, |(dialect, _)| dialect)
}
