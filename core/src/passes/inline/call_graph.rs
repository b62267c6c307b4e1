//! Which function calls which, and how often each is referred to.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::strongly_connected_components;
use crate::interfaces::Callee;
use crate::ir::{Ir, Op, Symbols, Trait};

pub(super) struct CallGraph {
    pub symbols: Symbols,
    /// The functions that have a body, in the order of the text.
    functions: Vec<Op>,
    /// As they were before anything was inlined.
    callees: FxHashMap<Op, Vec<Op>>,
    edges: FxHashSet<(Op, Op)>,
    /// For each function that may go once it is unused, how often it is referred to.
    mentions: FxHashMap<Op, isize>,
    /// What each function has added to `mentions`.
    shares: FxHashMap<Op, Vec<(Op, isize)>>,
}

impl CallGraph {
    pub fn new(ir: &Ir, scope: Op) -> CallGraph {
        let functions = ir.find_all_that(scope, |op| is_inlinable_function(ir, op));
        let sees_all = ir.parent_op(scope).is_none();
        let may_go = |&&it: &&Op| ir.visibility(it) == "private" || sees_all && ir.visibility(it) == "nested";
        let mut graph = CallGraph {
            symbols: Symbols::default(),
            mentions: functions.iter().filter(may_go).map(|&function| (function, 0)).collect(),
            functions: functions.clone(),
            callees: FxHashMap::default(),
            edges: FxHashSet::default(),
            shares: FxHashMap::default(),
        };
        for function in functions {
            let callees: Vec<Op> = graph.calls_in(ir, function).into_iter().map(|(_, callee)| callee).collect();
            graph.edges.extend(callees.iter().map(|&callee| (function, callee)));
            graph.callees.insert(function, callees);
            graph.recount(ir, function);
        }
        let tables = ir.walk(scope).into_iter().filter(|&op| ir.has_trait(op, Trait::SymbolTable));
        for other in tables.flat_map(|table| ir.children(table)).filter(|op| !graph.callees.contains_key(op)) {
            ir.mentioned_symbols(other, &graph.symbols).iter().for_each(|kept| _ = graph.mentions.remove(kept));
        }
        graph
    }

    /// Each call in `op` of a function that has a body, with that function. Nested modules are left out.
    pub fn calls_in(&self, ir: &Ir, op: Op) -> Vec<(Op, Op)> {
        let table = ir.enclosing(op, Trait::SymbolTable);
        let is_direct =
            |op| matches!(ir.callee(op), Some(Callee::Symbol(_))) && ir.enclosing(op, Trait::SymbolTable) == table;
        let calls = ir.find_all_that(op, is_direct).into_iter();
        let resolved = calls.filter_map(|call| Some((call, ir.resolve_callable(call, &self.symbols)?)));
        resolved.filter(|&(_, callee)| is_inlinable_function(ir, callee)).collect()
    }

    pub fn has_function(&self, op: Op) -> bool {
        self.callees.contains_key(&op)
    }

    pub fn calls(&self, caller: Op, callee: Op) -> bool {
        self.edges.contains(&(caller, callee))
    }

    /// `None` for a function that has to stay in any case.
    pub fn mentions(&self, function: Op) -> Option<isize> {
        self.mentions.get(&function).copied()
    }

    /// Counts anew what `function` refers to.
    pub fn recount(&mut self, ir: &Ir, function: Op) {
        self.forget(function);
        self.count(ir, function, function, 1);
    }

    /// Takes back all that `function` has counted.
    pub fn forget(&mut self, function: Op) {
        for (symbol, amount) in self.shares.remove(&function).unwrap_or_default() {
            self.mentions.entry(symbol).and_modify(|count| *count -= amount);
        }
    }

    /// Counts the references of `op`, which comes into `function` or, with an amount of -1, leaves it.
    pub fn count(&mut self, ir: &Ir, function: Op, op: Op, amount: isize) {
        for symbol in ir.mentioned_symbols(op, &self.symbols) {
            self.mentions.entry(symbol).and_modify(|count| *count += amount);
            self.shares.entry(function).or_default().push((symbol, amount));
        }
    }

    /// The sets of functions that call each other, callees before their callers.
    pub fn components(&self) -> Vec<Vec<Op>> {
        strongly_connected_components(&self.functions, |caller| self.callees.get(&caller).map_or(&[], Vec::as_slice))
    }
}

/// Whether `op` is a function with a body, in a dialect that allows inlining.
fn is_inlinable_function(ir: &Ir, op: Op) -> bool {
    ir.is_callable(op) && ir.body(op).is_some() && ir.inliner_interface(op).is_some()
}
