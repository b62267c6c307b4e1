//! Where each tensor is used for the last time. Its slot is emptied there, so that an update whose old value is dead
//! finds the memory unshared and works in place.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Action, Compiler, Datum, Machine, Slot};
use crate::ir::{Block, Ir, Op, Value};

/// For each op, the tensors that nothing uses after it, each with whether the op's regions use it.
#[derive(Default)]
pub(super) struct LastUses(FxHashMap<Op, SmallVec<[(Value, bool); 2]>>);

impl LastUses {
    /// `None` if `function` has no tensor.
    pub fn of(ir: &Ir, function: Op) -> Option<LastUses> {
        let values = [function].into_iter().chain(ir.descendants(function)).flat_map(|op| ir.values_defined_by(op));
        let mut found: Option<LastUses> = None;
        for tensor in values.filter(|&value| ir.is_tensor(ir.type_of(value))) {
            found.get_or_insert_default().add(ir, tensor);
        }
        found
    }

    /// A tensor that another block of its region uses has no last use, since a branch may lead back there.
    fn add(&mut self, ir: &Ir, tensor: Value) -> Option<()> {
        let (home, mut last) = (ir.defining_block(tensor)?, FxHashMap::<Block, Op>::default());
        for mut user in ir.users(tensor) {
            loop {
                let block = ir.parent_block(user)?;
                let latest = last.entry(block).or_insert(user);
                if *latest != user && ir.is_before(*latest, user) {
                    *latest = user;
                }
                if block == home {
                    break;
                }
                user = ir.block_owner(block)?;
            }
        }
        let mut pending = vec![*last.get(&home)?];
        while let Some(op) = pending.pop() {
            let mut blocks = ir.regions(op).iter().flat_map(|&region| ir.blocks(region));
            self.0.entry(op).or_default().push((tensor, blocks.any(|block| last.contains_key(&block))));
            if ir.runs_one_region_once(op) {
                pending.extend(ir.regions(op).iter().filter_map(|&region| last.get(&ir.only_block(region)?)));
            }
        }
        Some(())
    }
}

impl Compiler<'_> {
    fn dying(&self) -> &[(Value, bool)] {
        self.last_uses.0.get(&self.op).map_or(&[], |tensors| tensors)
    }

    /// Whether the current op's operand `value` is needed for nothing else, by this op or a later one.
    pub(super) fn may_take(&self, value: Value) -> bool {
        self.dying().contains(&(value, false))
            && self.ir.operands(self.op).iter().filter(|&&operand| operand == value).count() == 1
    }

    /// The slots of the current op's operands that neither its regions nor later ops use.
    pub(super) fn spent_operands(&mut self) -> Vec<Slot> {
        let spent: Vec<Value> = self.dying().iter().filter(|it| !it.1).map(|it| it.0).collect();
        self.slots(&spent)
    }

    /// Empties the slots of the tensors that are dead after the current op.
    pub(super) fn release_dead(&mut self) {
        let dead: Vec<Value> = self.dying().iter().map(|it| it.0).collect();
        let slots = self.slots(&dead);
        self.release(slots);
    }

    /// Like [`assign`](Self::assign), as the last thing that the current op does with its operands.
    pub fn pass_operands(&mut self, targets: &[Slot], sources: &[Slot]) {
        self.assign(targets, sources);
        let mut spent = self.spent_operands();
        spent.retain(|slot| !targets.contains(slot));
        self.release(spent);
    }

    /// Empties the slots of the tensors among `values`, which will be set again before they are read.
    pub fn release_tensors(&mut self, values: &[Value]) {
        let tensors: Vec<Value> = values.iter().copied().filter(|&it| self.ir.is_tensor(self.ir.type_of(it))).collect();
        let slots = self.slots(&tensors);
        self.release(slots);
    }

    fn release(&mut self, slots: Vec<Slot>) {
        if !slots.is_empty() {
            self.emit(move |machine| {
                slots.iter().for_each(|&slot| machine.release(slot));
                Ok(())
            });
            self.describe(|| Action::Nothing);
        }
    }

    /// Has the call that comes next empty the slots of its spent operands, once it has read them.
    pub(super) fn release_in_call(&mut self) {
        let spent = self.spent_operands();
        if !spent.is_empty() {
            self.emit(move |machine| {
                machine.spent.clone_from(&spent);
                Ok(())
            });
            self.describe(|| Action::Nothing);
        }
    }
}

impl Machine {
    /// Poison stays, since the slot of `ub.poison` is set only once.
    pub(super) fn release(&mut self, slot: Slot) {
        if matches!(self.get(slot), Datum::View(_)) {
            self.set(slot, Datum::UNWRITTEN);
        }
    }
}
