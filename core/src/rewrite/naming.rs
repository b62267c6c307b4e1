//! Names what a step made, once and for all, so that the panes call it the same at every later step.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Rewriter;
use super::steps::OpenStep;
use crate::ir::{Block, Entity, Ir, Name, Op, Region, Touched, Trait, Value};
use crate::syntax::suggested_name;

/// The names that each isolated op has ever had inside it.
#[derive(Default)]
pub(super) struct Namer(FxHashMap<Op, Scope>);

#[derive(Default)]
struct Scope {
    values: Names,
    blocks: Names,
}

#[derive(Default)]
struct Names {
    taken: FxHashSet<Name>,
    /// For each stem, the number to try next.
    counters: FxHashMap<String, u32>,
}

impl Namer {
    pub(super) fn name_what_is_new(&mut self, ir: &mut Ir, step: &mut OpenStep) {
        step.heirs.sort_unstable();
        // The result before this one, with the name that it proposed and the one that it got.
        let mut previous: Option<(Option<Op>, Option<Name>, Name)> = None;
        let now = ir.mark();
        let Touched { placed, mut blocks, .. } = ir.touched(step.from, now);
        // A body that the text only implies has no names, until its ops are moved to where they show.
        let is_revealed = |value: &Value| value.index() < step.first_value && ir.value_name(*value).is_none();
        let mut revealed: Vec<Value> =
            placed.iter().flat_map(|&op| ir.results(op)).copied().filter(is_revealed).collect();
        revealed.sort_unstable();
        revealed.dedup();
        for value in revealed.into_iter().chain((step.first_value..ir.value_count()).map(Value::from_index)) {
            let Some(scope) = ir.defining_block(value).and_then(|block| self.scope(ir, block, step)) else { continue };
            if step.heirs.binary_search(&value).is_ok() {
                continue;
            }
            let (op, own) = (ir.defining_op(value), ir.value_name(value));
            let namer = op.or_else(|| ir.block_owner(ir.defining_block(value)?));
            let stem = own.map(|name| ir.text(name).into()).or_else(|| suggested_name(ir, namer?, value));
            let name = match previous {
                // Results that were one group stay one: `%r:2`.
                Some((sibling, proposed, name))
                    if op.is_some() && sibling == op && (stem.is_none() || own.is_some() && own == proposed) =>
                {
                    name
                }
                _ => scope.values.claim(ir, stem.as_deref().unwrap_or(if op.is_some() { "" } else { "arg" })),
            };
            previous = Some((op, own, name));
            ir.set_value_name(value, name);
        }
        // An entry block needs no name until it is moved behind another.
        blocks.retain(|&block| block.index() < step.first_block && ir.block_name(block).is_none());
        blocks.sort_unstable();
        blocks.dedup();
        for block in blocks.into_iter().chain((step.first_block..ir.block_count()).map(Block::from_index)) {
            if let Some(scope) = self.scope(ir, block, step).filter(|_| !ir.is_entry_block(block)) {
                let name = scope.blocks.claim(ir, ir.block_name(block).map_or("bb", |name| ir.text(name)));
                ir.set_block_name(block, name);
            }
        }
    }

    fn scope(&mut self, ir: &Ir, block: Block, step: &OpenStep) -> Option<&mut Scope> {
        let owner = ir.ancestors(ir.block_owner(block)?).find(|&op| ir.has_trait(op, Trait::IsolatedFromAbove))?;
        Some(self.0.entry(owner).or_insert_with(|| Scope::before(ir, owner, step)))
    }
}

impl Rewriter<'_> {
    /// Renames what in `region` would clash once it stands in the place of `op`, so that all that is there keeps its name.
    pub fn rename_for_move(&mut self, region: Region, op: Op) {
        let ir = &mut *self.ir;
        let destination = ir.parent_block(op).filter(|_| ir.is_recording());
        let Some(scope) = destination.and_then(|block| self.history.namer.scope(ir, block, &self.open_step)) else {
            return;
        };
        // Values that shared a name share the new one. A value that replaces a result of the same name keeps it.
        let given = ir.only_block(region).and_then(|block| ir.last_op(block)).map_or(&[][..], |end| ir.operands(end));
        let shared = |(&new, &old): (&Value, &Value)| ir.value_name(new).filter(|&it| ir.value_name(old) == Some(it));
        let mut chosen: FxHashMap<Name, Name> =
            given.iter().zip(ir.results(op)).filter_map(shared).map(|name| (name, name)).collect();
        let mut values = Vec::new();
        for block in ir.blocks(region).collect::<Vec<_>>() {
            if !ir.is_entry_block(block) {
                values.extend_from_slice(ir.args(block));
                if let Some(own) = ir.block_name(block) {
                    let name = scope.blocks.keep_or_claim(ir, own);
                    ir.rename_block(block, name);
                }
            }
            for inner in ir.ops(block).flat_map(|op| ir.walk(op)) {
                let blocks = ir.regions(inner).iter().flat_map(|&region| ir.blocks(region));
                values.extend(blocks.flat_map(|block| ir.args(block)).chain(ir.results(inner)));
            }
        }
        for value in values {
            let Some(own) = ir.value_name(value) else { continue };
            let name = *chosen.entry(own).or_insert_with(|| scope.values.keep_or_claim(ir, own));
            if name != own {
                ir.rename_value(value, name);
            }
        }
    }
}

impl Scope {
    fn before(ir: &Ir, owner: Op, step: &OpenStep) -> Scope {
        let mut scope = Scope::default();
        let is_settled = |value: &&Value| value.index() < step.first_value || step.heirs.binary_search(value).is_ok();
        // The name of a value that this step erased stays taken, because the before pane still shows it.
        let mut values: Vec<Value> = step.replaced_values().collect();
        for block in ir.walk(owner).into_iter().flat_map(|op| ir.regions(op)).flat_map(|&region| ir.blocks(region)) {
            scope.blocks.taken.extend(ir.block_name(block).filter(|_| block.index() < step.first_block));
            values.extend(ir.ops(block).flat_map(|op| ir.results(op)).chain(ir.args(block)));
        }
        scope.values.taken.extend(values.iter().filter(is_settled).filter_map(|&value| ir.value_name(value)));
        scope
    }
}

impl Names {
    fn keep_or_claim(&mut self, ir: &Ir, name: Name) -> Name {
        if self.taken.insert(name) { name } else { self.claim(ir, ir.text(name)) }
    }

    /// `stem` if it is free, and else that with a number. `arg`, `bb` and the empty stem always get one.
    fn claim(&mut self, ir: &Ir, stem: &str) -> Name {
        let stem = if stem.starts_with(|first: char| first.is_ascii_digit()) { "" } else { stem };
        let is_numbered = matches!(stem, "" | "arg" | "bb");
        if !is_numbered && self.taken.insert(ir.name(stem)) {
            return ir.name(stem);
        }
        let counter = self.counters.entry(stem.to_owned()).or_insert(u32::from(stem == "bb"));
        loop {
            let name = ir.name(&format!("{stem}{}{counter}", if is_numbered { "" } else { "_" }));
            *counter += 1;
            if self.taken.insert(name) {
                return name;
            }
        }
    }
}
