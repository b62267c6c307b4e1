//! The IR: ops, blocks, regions and values as rows of flat tables, and every way to change them.
//!
//! Ids are never reused, and erasing only unlinks, so an id means the same thing at every point of
//! the history. Every table logs its own edits (see [`journal`]), which is why no pass can forget to.

mod affine;
mod as_written;
mod attrs;
mod blocks;
mod build;
mod chain;
mod clone;
mod constraints;
mod def;
mod dense;
mod diagnostic;
mod entity;
mod enums;
mod float;
mod groups;
mod int;
#[cfg(test)]
mod integrity;
mod intern;
mod journal;
mod layout;
mod likeness;
pub mod limits;
mod locations;
mod message;
mod names;
mod ops;
mod order;
mod parts;
mod records;
mod registry;
mod resources;
mod shared;
mod side_tables;
mod strides;
mod symbols;
mod types;
mod uses;
mod walk;

pub use affine::*;
pub use as_written::*;
pub use attrs::*;
pub use build::*;
pub use clone::*;
pub use constraints::*;
pub use def::*;
pub use dense::*;
pub use diagnostic::*;
pub use entity::*;
pub use enums::*;
pub use float::*;
pub use groups::*;
pub use int::*;
pub use journal::*;
pub use likeness::*;
pub use locations::*;
pub use message::*;
pub use parts::*;
pub use registry::*;
pub use resources::*;
pub use shared::*;
pub use side_tables::*;
pub use strides::*;
pub use symbols::*;
pub use types::*;
pub use uses::*;

use std::cell::Cell;

use chain::Chains;
use intern::Interner;

/// One program, with the types and attributes that it uses and, while recording, its history.
pub struct Ir {
    registry: Registry,
    root: Option<Op>,
    /// Whether the root is a module that the input does not have, and that was wrapped around its ops.
    pub has_implicit_root: bool,

    ops: Table<Op, ops::OpRow>,
    /// Whether each op has regions, which never changes. It is kept apart from the rows so that a walk need not fetch them.
    op_has_regions: Vec<bool>,
    /// How often a block, or an op with regions, has been placed.
    nestings: usize,
    op_places: Table<Op, layout::Placement>,
    op_lists: Chains<Block, Op>,
    order: order::Order,
    /// Where symbols were last seen. It is outside the journal, and may be stale.
    symbol_hints: Symbols,

    blocks: Table<Block, blocks::BlockRow>,
    block_lists: Chains<Region, Block>,
    region_owners: Table<Region, Option<Op>>,

    values: Table<Value, uses::ValueRow>,
    operands: uses::References<Use, Value>,
    successors: uses::References<Edge, Block>,

    value_pool: Pool<Value>,
    region_pool: Pool<Region>,
    /// Spellings are outside the journal: a value is called the same at every step, unless it is renamed.
    value_names: SideTable<Value, Option<Name>>,
    block_names: SideTable<Block, Option<Name>>,

    names: names::Identifiers,
    operation_names: Vec<ops::OperationNameRow>,
    operation_names_by_text: SideTable<Name, Option<OperationName>>,
    types: Interner<Type, TypeKind>,
    attrs: Interner<Attr, AttrKind>,
    affine_exprs: Interner<AffineExpr, affine::AffineNode>,
    resources: Vec<ResourceGroup>,
    folded_bytes: Cell<usize>,
}

impl Ir {
    /// An empty program that knows the dialects of `registry`.
    pub fn new(registry: &Registry) -> Self {
        Ir {
            registry: registry.clone(),
            root: None,
            has_implicit_root: false,
            ops: Table::default(),
            op_has_regions: Vec::new(),
            nestings: 0,
            op_places: Table::default(),
            op_lists: Chains::default(),
            order: order::Order::default(),
            symbol_hints: Symbols::default(),
            blocks: Table::default(),
            block_lists: Chains::default(),
            region_owners: Table::default(),
            values: Table::default(),
            operands: uses::References::default(),
            successors: uses::References::default(),
            value_pool: Pool::default(),
            region_pool: Pool::default(),
            value_names: SideTable::default(),
            block_names: SideTable::default(),
            names: names::Identifiers::default(),
            operation_names: Vec::new(),
            operation_names_by_text: SideTable::default(),
            types: Interner::seeded(types::predefined()),
            attrs: Interner::seeded(attrs::predefined()),
            affine_exprs: Interner::default(),
            resources: Vec::new(),
            folded_bytes: Cell::new(0),
        }
    }

    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// The outermost op: the module that the parser read, or wrapped around what it read.
    pub fn root(&self) -> Op {
        self.root.expect("a program has a root once it is parsed")
    }

    pub fn set_root(&mut self, op: Op) {
        self.root = Some(op);
    }
}
