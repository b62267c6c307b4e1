//! The function that compares the buffers of a long `bufferization.dealloc`, so that the code grows with their number and
//! not with its square.

use rustc_hash::FxHashMap;

use super::lowering::{Conditions, address_of};
use crate::dialects::bufferization::Dealloc;
use crate::dialects::{func, memref, scf};
use crate::ir::{Attr, AttrKind, DYNAMIC, Ir, Op, Result, Trait, Type, Value, msg};
use crate::rewrite::{Attempt, Cursor, Rewriter, require};

/// An entry is to be freed if its condition holds, and neither a retained buffer nor an earlier entry has its address.
const HELPER: &str = "
func.func private @dealloc_helper(%listed: memref<?xindex>, %retained: memref<?xindex>, %conditions: memref<?xi1>,
                                  %to_free: memref<?xi1>, %owned: memref<?xi1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %true = arith.constant true
  %false = arith.constant false
  %listed_count = memref.dim %listed, %c0 : memref<?xindex>
  %retained_count = memref.dim %retained, %c0 : memref<?xindex>
  scf.for %r = %c0 to %retained_count step %c1 {
    memref.store %false, %owned[%r] : memref<?xi1>
  }
  scf.for %i = %c0 to %listed_count step %c1 {
    %address = memref.load %listed[%i] : memref<?xindex>
    %condition = memref.load %conditions[%i] : memref<?xi1>
    %unretained = scf.for %r = %c0 to %retained_count step %c1 iter_args(%so_far = %true) -> (i1) {
      %other = memref.load %retained[%r] : memref<?xindex>
      %same = arith.cmpi eq, %other, %address : index
      scf.if %same {
        %was_owned = memref.load %owned[%r] : memref<?xi1>
        %is_owned = arith.ori %was_owned, %condition : i1
        memref.store %is_owned, %owned[%r] : memref<?xi1>
      }
      %differs = arith.cmpi ne, %other, %address : index
      %still = arith.andi %so_far, %differs : i1
      scf.yield %still : i1
    }
    %first = scf.for %j = %c0 to %i step %c1 iter_args(%so_far = %unretained) -> (i1) {
      %other = memref.load %listed[%j] : memref<?xindex>
      %differs = arith.cmpi ne, %other, %address : index
      %still = arith.andi %so_far, %differs : i1
      scf.yield %still : i1
    }
    %due = arith.andi %first, %condition : i1
    memref.store %due, %to_free[%i] : memref<?xi1>
  }
  func.return
}";

/// The reference to the helper of each symbol table that has got one.
#[derive(Default)]
pub struct Helpers(FxHashMap<Op, Attr>);

fn is_long(ir: &Ir, op: Op) -> bool {
    ir.is(op, "bufferization.dealloc") && ir.group(op, "memrefs").len() > 1
}

impl Helpers {
    /// Adds one to each symbol table that needs it. A pass that is nested under a function has no table to add to.
    pub fn insert(rw: &mut Rewriter, scope: Op) -> Result<Helpers> {
        let mut helpers = Helpers::default();
        for op in rw.find_all_that(scope, |op| is_long(rw, op)) {
            let is_open = |table: &Op| rw.contains(scope, *table) && !helpers.0.contains_key(table);
            let Some(table) = rw.enclosing(op, Trait::SymbolTable).filter(is_open) else { continue };
            let Some(body) = rw.body(table) else { continue };
            rw.focus(op);
            let (name, function) =
                (rw.unused_symbol(table, "dealloc_helper"), rw.parse_ops(HELPER, &[], rw.loc(scope))?[0]);
            rw.set_prop(function, "sym_name", rw.string_attr(&name));
            // MLIR's builders spell out the default, which shows in generic form.
            for access in rw.find_all_that(function, |it| rw.is(it, "memref.load") || rw.is(it, "memref.store")) {
                rw.set_prop(access, "nontemporal", Attr::FALSE);
            }
            rw.move_op(function, Cursor::EndOf(body));
            helpers.0.insert(table, rw.make_attr(AttrKind::SymbolRef(vec![rw.name(&name)])));
            rw.valid_step("Add a function that compares addresses", |_| {
                msg!("This {} lists buffers that may be one allocation, which must be freed only once.", op)
            })?;
        }
        Ok(helpers)
    }
}

pub fn call(rw: &mut Rewriter, op: Op, helpers: &Helpers, conditions: Conditions) -> Attempt {
    require!(is_long(rw, op), "it lists no more than one buffer");
    let helper = rw.enclosing(op, Trait::SymbolTable).and_then(|table| helpers.0.get(&table));
    let helper = *helper.ok_or("the pass runs on one function, and cannot add another")?;
    let Dealloc { entries, retained } = Dealloc::of(rw, op);

    let [listed, flags, kept] =
        [(entries.len(), Type::INDEX), (entries.len(), Type::I1), (retained.len(), Type::INDEX)]
            .map(|(length, element)| new_list(rw, length, element));
    for (position, &(buffer, condition)) in entries.iter().enumerate() {
        let mut address = address_of(rw, buffer);
        // The helper leaves an allocation to its first entry, so one that is not owned must not stand in the way.
        let may_hide_owner =
            rw.constant(condition) != Some(Attr::TRUE) && entries[position..].iter().any(|it| it.1 != condition);
        if conditions == Conditions::Any && may_hide_owner {
            let nowhere = rw.index(0);
            address = rw.choose(condition, address, nowhere);
        }
        put(rw, address, listed, position);
    }
    entries.iter().enumerate().for_each(|(position, &(_, condition))| put(rw, condition, flags, position));
    for (position, &buffer) in retained.iter().enumerate() {
        let address = address_of(rw, buffer);
        put(rw, address, kept, position);
    }
    let inputs = [listed, flags, kept].map(|list| of_any_length(rw, list));
    let [to_free, owned] = [entries.len(), retained.len()].map(|length| new_list(rw, length, Type::I1));
    let outputs = [to_free, owned].map(|list| of_any_length(rw, list));
    rw.insert(func::call(helper, &[inputs[0], inputs[2], inputs[1], outputs[0], outputs[1]], &[]));

    for (position, &(buffer, _)) in entries.iter().enumerate() {
        let is_due = get(rw, to_free, position);
        scf::insert_if(rw, is_due, memref::dealloc(buffer));
    }
    let results: Vec<Value> = (0..retained.len()).map(|position| get(rw, owned, position)).collect();
    for list in [listed, kept, flags, to_free, owned] {
        rw.insert(memref::dealloc(list));
    }
    rw.replace_op(op, &results);
    Ok(())
}

fn new_list(rw: &mut Rewriter, length: usize, element: Type) -> Value {
    rw.insert_value(memref::alloc(rw.memref_type(vec![length as i64], element), &[]))
}

fn of_any_length(rw: &mut Rewriter, list: Value) -> Value {
    rw.insert_value(memref::cast(list, rw.memref_like(rw.type_of(list), vec![DYNAMIC], None)))
}

fn put(rw: &mut Rewriter, value: Value, list: Value, position: usize) {
    let index = rw.index(position as i64);
    rw.insert(memref::store(value, list, &[index]));
}

fn get(rw: &mut Rewriter, list: Value, position: usize) -> Value {
    let index = rw.index(position as i64);
    rw.insert_value(memref::load(rw, list, &[index]))
}
