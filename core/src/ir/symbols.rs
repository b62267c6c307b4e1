//! Ops that are found by name.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::{Attr, AttrKind, Ir, Name, Op, Trait};

impl Ir {
    /// An unknown op may hold its name as a property or as an attribute.
    pub fn symbol_name(&self, op: Op) -> Option<&str> {
        self.as_str(self.prop(op, "sym_name").or_else(|| self.attr(op, "sym_name"))?)
    }

    /// What a plain `reference` means where `user` stands, for a fold or a pattern, which cannot keep [`Symbols`].
    pub fn find_symbol(&self, user: Op, reference: Attr) -> Option<Op> {
        let AttrKind::SymbolRef(path) = self.attr_kind(reference) else { return None };
        let &[name] = &path[..] else { return None };
        let table = self.symbol_hints.table_for(self, user, name)?;
        let is_current = |&op: &Op| self.parent_op(op) == Some(table) && self.symbol_name(op) == Some(self.text(name));
        self.symbol_hints.lookup(self, table, name).filter(is_current).or_else(|| {
            self.symbol_hints.0.borrow_mut().remove(&table);
            self.symbol_hints.lookup(self, table, name)
        })
    }

    /// `wanted`, or that with a number after it, so that no symbol of `table` has the name.
    pub fn unused_symbol(&self, table: Op, wanted: &str) -> String {
        let taken = index(self, table);
        let mut names = std::iter::once(wanted.to_owned()).chain((0..).map(|number| format!("{wanted}_{number}")));
        names.find(|name| !taken.contains_key(&self.name(name))).expect("a table has only so many symbols")
    }

    /// `public`, `private` or `nested`.
    pub fn visibility(&self, op: Op) -> &str {
        let given = self.prop(op, "sym_visibility").or_else(|| self.attr(op, "sym_visibility"));
        given.and_then(|attr| self.as_str(attr)).unwrap_or("public")
    }
}

/// Resolves references. Each table is indexed when first searched, so make a new one after adding or renaming symbols.
#[derive(Default)]
pub struct Symbols(RefCell<FxHashMap<Op, FxHashMap<Name, Op>>>);

impl Symbols {
    /// What `reference`, such as `@outer::@f`, means where `user` stands.
    pub fn resolve(&self, ir: &Ir, user: Op, reference: Attr) -> Option<Op> {
        let AttrKind::SymbolRef(path) = ir.attr_kind(reference) else { return None };
        path.iter().try_fold(self.table_for(ir, user, *path.first()?)?, |table, &name| self.lookup(ir, table, name))
    }

    /// The op in which `user` looks for `name`: the nearest symbol table, or an unknown op that holds such a symbol.
    pub fn table_for(&self, ir: &Ir, user: Op, name: Name) -> Option<Op> {
        let holds_it = |op| op != user && !ir.def(op).is_registered() && self.lookup(ir, op, name).is_some();
        ir.ancestors(user).find(|&op| ir.has_trait(op, Trait::SymbolTable) || holds_it(op))
    }

    /// The first op directly in `table` that is called `name`.
    pub fn lookup(&self, ir: &Ir, table: Op, name: Name) -> Option<Op> {
        if !ir.might_have_trait(table, Trait::SymbolTable) {
            return None;
        }
        self.0.borrow_mut().entry(table).or_insert_with(|| index(ir, table)).get(&name).copied()
    }
}

fn index(ir: &Ir, table: Op) -> FxHashMap<Name, Op> {
    let mut symbols = FxHashMap::default();
    for op in ir.children(table) {
        if let Some(name) = ir.symbol_name(op) {
            symbols.entry(ir.name(name)).or_insert(op);
        }
    }
    // The first symbol in the text of an op may be a mere reference, so it gives way to a definition. Among
    // the ops of a body, as in `tt.call @f`, it is always one.
    let is_named = ir.as_written(table).is_some_and(|written| written.leading_symbol.is_some());
    let is_table = ir.has_trait(table, Trait::SymbolTable) || is_named && !ir.op_name(table).ends_with("func");
    for op in ir.children(table).filter(|&op| is_table || ir.has_regions(op)) {
        if let Some(name) = ir.as_written(op).and_then(|written| written.leading_symbol) {
            symbols.entry(name).or_insert(op);
        }
    }
    symbols
}
