//! Which symbols an op mentions.

use rustc_hash::FxHashSet;

use crate::ir::{AttrKind, Ir, Op, Part, Symbols, Trait};

impl Ir {
    /// The symbols that `op` and its contents refer to, once for each mention; for `@a::@b`, both.
    /// The contents of a symbol table are a world of their own, and are left out.
    pub fn mentioned_symbols(&self, op: Op, symbols: &Symbols) -> Vec<Op> {
        let (mut found, mut pending) = (Vec::new(), vec![op]);
        while let Some(user) = pending.pop() {
            self.add_mentions(user, symbols, &mut found);
            if !self.has_trait(user, Trait::SymbolTable) {
                pending.extend(self.children(user));
            }
        }
        found
    }

    fn add_mentions(&self, user: Op, symbols: &Symbols, found: &mut Vec<Op>) {
        let (mut pending, mut seen) = (vec![self.props(user), self.attrs(user)], FxHashSet::default());
        while let Some(attr) = pending.pop() {
            if let AttrKind::SymbolRef(path) = self.attr_kind(attr) {
                let around = self.parent_op(user).zip(path.first());
                let mut table = around.and_then(|(parent, &name)| match symbols.lookup(self, parent, name) {
                    Some(_) => Some(parent),
                    None => symbols.table_for(self, parent, name),
                });
                found.extend(path.iter().map_while(|&name| {
                    table = symbols.lookup(self, table?, name);
                    table
                }));
            }
            for part in self.parts(Part::Attr(attr)) {
                if let Part::Attr(inner) = part
                    && seen.insert(inner)
                {
                    pending.push(inner);
                }
            }
        }
    }
}
