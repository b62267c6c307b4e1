//! What values, blocks and symbols are called in C.

use rustc_hash::{FxHashMap, FxHashSet};

use super::library;
use crate::ir::{Block, Ir, Op, Trait, Type, Value};

pub(super) struct Names<'a> {
    values: FxHashMap<Value, String>,
    labels: FxHashMap<Block, usize>,
    /// How many values the current function has named.
    count: usize,
    pub(super) loop_depth: usize,
    /// The symbols that C would not accept as they are.
    renamed: FxHashMap<&'a str, String>,
    /// Those of them that another file defines, such as the C library, and that keep their names for the linker.
    linked_elsewhere: FxHashSet<&'a str>,
    /// No variable may hide one of these.
    symbols: FxHashSet<String>,
}

impl<'a> Names<'a> {
    pub(super) fn new(ir: &'a Ir, renames_symbols: bool) -> Names<'a> {
        let ops = ir.walk(ir.root()).into_iter().filter(|&op| ir.has_trait(op, Trait::Symbol));
        let named: Vec<(Op, &str)> = ops.filter_map(|op| Some((op, ir.symbol_name(op)?))).collect();
        let mut symbols: FxHashSet<String> = named.iter().map(|(_, name)| (*name).to_owned()).collect();
        let defined: FxHashSet<&str> = named.iter().filter(|it| !is_declaration(ir, it.0)).map(|it| it.1).collect();
        let (mut renamed, mut linked_elsewhere) = (FxHashMap::default(), FxHashSet::default());
        let is_kept = |op, name| if renames_symbols { is_usable(ir, op, name) } else { is_only_a_name(name) };
        for &(op, name) in named.iter().filter(|&&(op, name)| !is_kept(op, name)) {
            renamed.entry(name).or_insert_with(|| {
                let mut new = identifier(name);
                // More underscores after a single one would make such a name too.
                if library::is_for_the_compiler(&format!("{new}_")) {
                    new.insert(0, 'u');
                }
                while !is_usable(ir, op, &new) || !symbols.insert(new.clone()) {
                    new.push('_');
                }
                new
            });
            if renames_symbols && !defined.contains(name) && identifier(name) == name && library::is_taken(name) {
                linked_elsewhere.insert(name);
            }
        }
        let (values, labels) = Default::default();
        Names { values, labels, count: 0, loop_depth: 0, renamed, linked_elsewhere, symbols }
    }

    /// Numbering starts afresh in each function.
    pub(super) fn enter_function(&mut self, blocks: impl Iterator<Item = Block>, args: &[Value]) {
        self.count = 0;
        self.labels.extend(blocks.zip(1..));
        args.iter().for_each(|arg| _ = self.values.remove(arg));
    }

    pub(super) fn value(&mut self, value: Value) -> String {
        match self.values.get(&value) {
            Some(name) => name.clone(),
            None => self.name_with('v', value),
        }
    }

    /// The variables of nested loops start with `i`, `j`, `k` and so on.
    pub(super) fn loop_variable(&mut self, value: Value) -> String {
        self.name_with(('i'..='u').nth(self.loop_depth).unwrap_or('u'), value)
    }

    pub(super) fn temporary(&mut self) -> String {
        self.fresh('v')
    }

    pub(super) fn label(&self, block: Block) -> String {
        format!("label{}", self.labels.get(&block).unwrap_or(&0))
    }

    pub(super) fn symbol(&self, name: &str) -> String {
        self.renamed.get(name).map_or(name, String::as_str).to_owned()
    }

    pub(super) fn is_linked_elsewhere(&self, name: &str) -> bool {
        self.linked_elsewhere.contains(name)
    }

    fn name_with(&mut self, letter: char, value: Value) -> String {
        let name = self.fresh(letter);
        self.values.insert(value, name.clone());
        name
    }

    fn fresh(&mut self, letter: char) -> String {
        loop {
            self.count += 1;
            let name = format!("{letter}{}", self.count);
            if !self.symbols.contains(&name) {
                return name;
            }
        }
    }
}

/// `name`, with `_` for each character that C does not allow there.
fn identifier(name: &str) -> String {
    let prefix = if name.starts_with(|first: char| !first.is_ascii_digit()) { "" } else { "_" };
    prefix.chars().chain(name.chars().map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' })).collect()
}

/// MLIR prints every name as it is, and C++ has `a::b<c>` and `operator()`. But no name may bring code of its own.
fn is_only_a_name(name: &str) -> bool {
    let is_operator = name.strip_prefix("operator").is_some_and(|symbol| {
        symbol == "()" || symbol == "[]" || symbol == "/" || symbol.bytes().all(|byte| b"+-*%<>=!&|^~".contains(&byte))
    });
    is_operator || name.chars().all(|letter| letter.is_alphanumeric() || "_:.$-<>".contains(letter))
}

/// Whether `op` is a function or a global that another file defines.
fn is_declaration(ir: &Ir, op: Op) -> bool {
    match ir.function_type_of(op) {
        Some(_) => ir.body(op).is_none(),
        None => ir.prop(op, "extern_specifier").is_some() && ir.prop(op, "initial_value").is_none(),
    }
}

fn is_usable(ir: &Ir, op: Op, name: &str) -> bool {
    let is_proper_main = ir.function_type_of(op).is_some_and(|it| it.inputs.is_empty() && it.results == [Type::I32]);
    identifier(name) == name
        && !library::is_reserved(name)
        && !library::is_taken(name)
        && (name != "main" || is_proper_main)
}
