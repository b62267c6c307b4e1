//! What a conversion's patterns call to get and give values of converted types.
//!
//! The program is valid after every step, because an `unrealized_conversion_cast` stands wherever a converted op meets
//! one that is not. Each stands right after the values that it casts, and goes as soon as both sides are converted.

use std::any::Any;
use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::smallvec;

use super::types::{TypeConverter, Types, Values};
use crate::ir::{Block, Ir, Op, OpSpec, Region, Type, Value};
use crate::rewrite::{Attempt, Cursor, Rewriter};

const UNREALIZED_CAST: &str = "builtin.unrealized_conversion_cast";

/// The casts of one run of the conversion driver.
pub(in crate::rewrite) struct Materializations {
    converter: TypeConverter,
    /// The source materializations: casts that give converted values their old type back.
    sources: FxHashSet<Op>,
    /// The target materializations: for a value that is not converted yet, the cast to its new types.
    targets: FxHashMap<Value, Op>,
    /// The ops that the step under way may have left without a use.
    spent: Vec<Op>,
    /// What the converter has said so far, where it did not decline.
    types: RefCell<FxHashMap<Type, Types>>,
    /// What the patterns keep from one op to the next.
    state: Option<Box<dyn Any>>,
}

impl Materializations {
    pub(super) fn new(converter: &TypeConverter) -> Materializations {
        let (sources, targets, spent, types, state) = Default::default();
        Materializations { converter: converter.clone(), sources, targets, spent, types, state }
    }
}

impl Rewriter<'_> {
    /// What `ty` becomes. Without a type converter, every type stays.
    pub fn convert_type(&self, ty: Type) -> Attempt<Types> {
        let Some(casts) = self.casts() else { return Ok(smallvec![ty]) };
        if let Some(known) = casts.types.borrow().get(&ty) {
            return Ok(Types::from_slice(known));
        }
        (casts.converter.convert)(self, ty).inspect(|types| _ = casts.types.borrow_mut().insert(ty, types.clone()))
    }

    /// What the patterns keep during one run of the driver, with the program to read beside it. "Why not?" starts
    /// afresh, so it never sees what was true at another point of the history.
    pub fn conversion_state<T: Any + Default>(&mut self) -> (&mut T, &Ir) {
        let casts = self.materializations.as_mut().expect("only a conversion with a type converter keeps a state");
        let state = casts.state.get_or_insert_with(|| Box::new(T::default()));
        (state.downcast_mut().expect("the patterns of a run agree on their state"), self.ir)
    }

    /// The cast that gives converted users `value`, while its definition is not converted.
    pub fn target_materialization(&self, value: Value) -> Option<Op> {
        self.casts()?.targets.get(&value).copied()
    }

    /// What a list of types becomes, such as one side of a signature.
    pub fn convert_types(&self, types: &[Type]) -> Attempt<Vec<Type>> {
        let mut converted = Vec::new();
        for &ty in types {
            converted.extend(self.convert_type(ty)?);
        }
        Ok(converted)
    }

    /// Declines an op that takes or gives a type without a counterpart.
    pub(super) fn check_types(&self, op: Op) -> Attempt {
        let mut values = self.operands(op).iter().chain(self.results(op));
        values.try_for_each(|&value| self.convert_type(self.type_of(value)).map(drop))
    }

    /// The values that a pattern has replaced `value` with, whatever their types, if `value` only stands in for them.
    pub fn replacement(&mut self, value: Value) -> Option<Values> {
        let cast = self.defining_op(value).filter(|cast| self.casts().is_some_and(|it| it.sources.contains(cast)))?;
        self.spend(cast);
        Some(Values::from_slice(self.operands(cast)))
    }

    /// `value` in its converted types. The driver has checked that an op's operands have such.
    pub fn converted(&mut self, value: Value) -> Values {
        let ty = self.type_of(value);
        let wanted = self.convert_type(ty).unwrap_or_else(|_| smallvec![ty]);
        if let Some(known) = self.replacement(value) {
            return self.adapt(known, &wanted, self.defining_op(value));
        }
        if wanted[..] == [ty] {
            return smallvec![value];
        }
        if wanted.is_empty() {
            return Values::new();
        }
        let known = self.casts().and_then(|casts| casts.targets.get(&value).copied());
        let cast = known.unwrap_or_else(|| self.cast_after(&[value], &wanted));
        self.casts_mut().targets.insert(value, cast);
        self.results(cast).into()
    }

    /// All the operands of `op` in their converted types, as one list.
    pub fn converted_operands(&mut self, op: Op) -> Vec<Value> {
        self.operands(op).to_vec().into_iter().flat_map(|operand| self.converted(operand)).collect()
    }

    /// `values`, which have converted types, take the place of the results of `op`, which is erased. Each result takes
    /// as many of them as its type converts to.
    pub fn replace_converted(&mut self, op: Op, values: &[Value]) {
        let mut rest = values;
        for old in self.results(op).to_vec() {
            let count = self.convert_type(self.type_of(old)).map_or(1, |types| types.len());
            self.substitute(old, rest.split_off(..count).expect("a pattern gives values for each result"));
        }
        if let Some(successor) = values.first().and_then(|&value| self.defining_op(value)) {
            self.note_successor(op, successor);
        }
        self.erase_converted(op);
    }

    /// Erases an op whose results have no uses left, and at the end of the step the casts that only it used.
    pub fn erase_converted(&mut self, op: Op) {
        for operand in self.operands(op).to_vec() {
            self.replacement(operand);
        }
        self.erase_op(op);
    }

    /// `new` takes the uses of `old`: directly where the user is converted, and otherwise through a cast.
    pub fn substitute(&mut self, old: Value, new: &[Value]) {
        let (ty, is_awaited) = (self.type_of(old), self.casts().is_some_and(|it| it.targets.contains_key(&old)));
        new.first().into_iter().for_each(|&first| self.inherit_name(old, first));
        let is_needed = self.is_used(old) || is_awaited;
        match *new {
            [only] if self.type_of(only) == ty || !is_needed => self.replace_all_uses(old, only),
            _ if !is_needed => {}
            _ => self.stand_in_for(old, ty, new),
        }
    }

    /// Converts the types of the arguments of each block of `region`. Those of the entry block take the types in
    /// `entry`, if there are any. The pattern sees to the ops that pass them.
    pub fn convert_region_types(&mut self, region: Region, entry: Option<&[Types]>) -> Attempt {
        let convert = |block| match entry.filter(|_| self.is_entry_block(block)) {
            Some(types) => Ok(types.to_vec()),
            None => self.args(block).iter().map(|&arg| self.convert_type(self.type_of(arg))).collect::<Attempt<_>>(),
        };
        let plan = self.blocks(region).map(|block| Ok((block, convert(block)?)));
        for (block, types) in plan.collect::<Attempt<Vec<(Block, Vec<Types>)>>>()? {
            self.convert_block_signature(block, &types);
        }
        Ok(())
    }

    /// Gives each argument of `block` the types that stand at its position in `types`.
    pub fn convert_block_signature(&mut self, block: Block, types: &[Types]) {
        let (mut args, saved) = (Vec::new(), self.cursor);
        self.cursor = Cursor::start_of(self, block);
        for (arg, types) in self.args(block).to_vec().into_iter().zip(types) {
            let (old_type, loc, first) = (self.type_of(arg), self.value_loc(arg), args.len());
            match types[..] {
                [same] if same == old_type => args.push(arg),
                [only] => self.convert_argument_type(*args.push_mut(arg), only),
                _ => {
                    args.extend(types.iter().map(|&ty| self.add_arg(block, ty, loc)));
                    self.substitute(arg, &args[first..]);
                }
            }
        }
        self.cursor = saved;
        if args != self.args(block) {
            self.set_args(block, &args);
        }
    }

    /// Gives a block's argument another type. It keeps its identity, so that a diff shows one value whose type has changed.
    pub fn convert_argument_type(&mut self, arg: Value, ty: Type) {
        let old_type = self.type_of(arg);
        self.set_type(arg, ty);
        self.stand_in_for(arg, old_type, &[arg]);
    }

    /// Makes `branch` pass converted values, for successors whose signatures are converted.
    pub fn convert_successor_operands(&mut self, branch: Op) {
        self.at(Cursor::Before(branch), |rewriter| {
            for successor in 0..rewriter.successors(branch).len() {
                let old = rewriter.successor_operands(branch, successor).unwrap_or_default().to_vec();
                let new: Vec<Value> = old.iter().flat_map(|&value| rewriter.converted(value)).collect();
                if new != old {
                    rewriter.set_successor_operands(branch, successor, &new);
                }
            }
        });
    }

    /// Says that a cast or a constant may have lost its last use, so that the step erases it if it has.
    pub fn spend(&mut self, op: Op) {
        self.materializations.iter_mut().for_each(|casts| casts.spent.push(op));
    }

    pub(in crate::rewrite) fn erase_spent_ops(&mut self) {
        for op in self.materializations.as_mut().map(|casts| std::mem::take(&mut casts.spent)).unwrap_or_default() {
            if !self.is_erased(op) && !self.has_used_result(op) {
                self.erase_op(op);
            }
        }
    }

    /// Gives the uses of `old`, which expect the type `ty`, to a cast of `new`.
    fn stand_in_for(&mut self, old: Value, ty: Type, new: &[Value]) {
        let cast = self.cast_after(new, &[ty]);
        self.casts_mut().sources.insert(cast);
        self.spend(cast);
        self.replace_uses_if(old, self.result(cast), |ir, slot| ir.user(slot) != cast);
        // A user that was converted first, such as a call, no longer needs its own cast.
        if let Some(target) = self.casts_mut().targets.remove(&old) {
            let (wanted, cursor) = (self.types_of(self.results(target)), self.cursor);
            let values = self.move_cursor(Cursor::Before(target)).adapt(new.into(), &wanted, Some(cast));
            self.cursor = if cursor == Cursor::Before(target) { Cursor::after(self, target) } else { cursor };
            self.replace_op(target, &values);
        }
    }

    /// Brings the replacement of a value to the `wanted` types. `source` is the cast that stands in for that value.
    fn adapt(&mut self, known: Values, wanted: &[Type], source: Option<Op>) -> Values {
        if self.types_of(&known) == wanted {
            return known;
        }
        let materialize = self.casts_mut().converter.materialize.clone();
        if let Some(values) = materialize.and_then(|materialize| materialize(self, &known, wanted)) {
            return values;
        }
        let cast = self.cast_after(&known, wanted);
        let values: Values = self.results(cast).into();
        source.into_iter().for_each(|source| self.set_operands(source, &values));
        values
    }

    /// Makes a cast at the first place where all of `values` can be used, or at the cursor if that is not plain.
    fn cast_after(&mut self, values: &[Value], types: &[Type]) -> Op {
        let are_siblings = |pair: &[Value]| {
            self.defining_op(pair[0]) == self.defining_op(pair[1])
                && self.defining_block(pair[0]) == self.defining_block(pair[1])
        };
        let cursor = match values.first() {
            Some(&first) if values.windows(2).all(are_siblings) => Cursor::after_definition(self, first),
            _ => self.cursor,
        };
        self.at(cursor, |rewriter| rewriter.insert(OpSpec::new(UNREALIZED_CAST).operands(values).results(types)))
    }

    fn casts(&self) -> Option<&Materializations> {
        self.materializations.as_deref()
    }

    fn casts_mut(&mut self) -> &mut Materializations {
        self.materializations.as_mut().expect("only a conversion with a type converter changes types")
    }
}
