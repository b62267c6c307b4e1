//! `convert-func-to-llvm`: functions, each together with its returns and the calls of it.

use std::ops::Range;

use super::descriptors::MemRef;
use super::symbols::{RuntimeFunction, symbol_named_by};
use super::types::fits_bare_pointer;
use super::{
    DialectPatterns, INDEX_BITWIDTH, Lowering, OptionKind, Pass, PassOption, Row, lower, no_preparation, wrappers,
};
use crate::dialects::builtin::MODULE;
use crate::dialects::func;
use crate::dialects::function_like::{ARG_ATTRS, RESULT_ATTRS};
use crate::dialects::llvm::{self, Field, member_type, pointer_type, struct_type};
use crate::ir::{Attr, AttrKind, Block, FunctionType, Ir, Op, OpSpec, Opaque, Type, Value, msg};
use crate::rewrite::{Attempt, Cursor, SignatureChange, require, walk_by_dominance};

pub static PASS: Pass = Pass {
    name: "convert-func-to-llvm",
    summary: "Turns functions, calls and returns into LLVM's. A memref is passed as the fields of its descriptor.",
    anchor: Some(MODULE),
    options: &[
        INDEX_BITWIDTH,
        PassOption {
            name: BARE_POINTERS,
            summary: "Pass a memref as one pointer. Its type must tell its sizes, strides and offset.",
            kind: OptionKind::Flag(false),
        },
    ],
    run: |rewriter, scope, options| lower(rewriter, scope, options, &[&PATTERNS]),
};

const BARE_POINTERS: &str = "use-bare-ptr-memref-call-conv";

pub(super) const PATTERNS: DialectPatterns =
    DialectPatterns { dialect: "func", prepare: no_preparation, rows: &[ROWS] };

const ROWS: &[Row] = &[
    Row {
        ops: &[func::FUNC],
        title: "Lower a function",
        explanation: "Its signature gets llvm types, and with it every return and every call.",
        convert: function,
    },
    Row {
        ops: &[func::CALL, func::CONSTANT, func::RETURN],
        title: "Lower a function",
        explanation: "It is lowered together with the function that it names or leaves.",
        convert: |_, _| Err("it is lowered together with its function, and that function cannot be lowered".into()),
    },
    Row {
        ops: &[func::CALL_INDIRECT],
        title: "Lower an indirect call",
        explanation: "A function as a value is a pointer now, and `llvm.call` can go through one.",
        convert: |this, op| {
            let signature =
                this.as_function(this.type_of(this.operand(op, 0))).cloned().ok_or("it calls no function")?;
            let convention = Convention::of(this, op, &signature, this.flag(BARE_POINTERS))?;
            convention.call(this, op);
            Ok(())
        },
    },
];

/// How the arguments and results of a function are passed in the llvm dialect.
pub(super) struct Convention {
    pub old: FunctionType,
    is_bare: bool,
    pub inputs: Vec<Type>,
    /// For each old argument, the new ones that carry it.
    pub ranges: Vec<Range<usize>>,
    /// Several results are packed into one struct.
    pub result: Option<Type>,
    /// `malloc` and `free`, for a function that returns an unranked memref.
    heap: Option<[RuntimeFunction; 2]>,
}

impl Convention {
    fn of(this: &mut Lowering, op: Op, old: &FunctionType, is_bare: bool) -> Attempt<Convention> {
        let passed = |this: &Lowering, ty: Type| {
            let converted = this.convert_type(ty)?[0];
            if !is_bare || !this.is_memref(ty) {
                return Ok(converted);
            }
            require!(fits_bare_pointer(this, ty), "a bare pointer cannot carry the sizes and strides of {}", ty);
            Ok(this.pointer_into(ty))
        };
        let (mut inputs, mut ranges) = (Vec::new(), Vec::new());
        for &ty in &old.inputs {
            let (whole, first) = (passed(this, ty)?, inputs.len());
            if this.is_memref(ty) && !is_bare {
                let fields = Field::all(this.rank(ty)).into_iter();
                inputs.extend(fields.filter_map(|field| member_type(this, whole, &field.position())));
            } else {
                inputs.push(whole);
            }
            ranges.push(first..inputs.len());
        }
        let result = match old.results.iter().map(|&ty| passed(this, ty)).collect::<Attempt<Vec<Type>>>()?[..] {
            [] => None,
            [only] => Some(only),
            ref several => Some(struct_type(this, several)),
        };
        let mut heap = None;
        if old.results.iter().any(|&ty| is_unranked(this, ty)) {
            let (index, pointer) = (this.index_type(), pointer_type(this, 0));
            let malloc = this.runtime_function(op, "malloc", &[index], Some(pointer))?;
            heap = Some([malloc, this.runtime_function(op, "free", &[pointer], None)?]);
        }
        Ok(Convention { old: old.clone(), is_bare, inputs, ranges, result, heap })
    }

    /// The fields of its descriptor that carry an argument of type `ty`, which are none unless it is a memref.
    fn fields(&self, ir: &Ir, ty: Type) -> Vec<Field> {
        match ir.is_memref(ty) {
            true if self.is_bare => vec![Field::Aligned],
            true => Field::all(ir.rank(ty)),
            false => Vec::new(),
        }
    }

    /// Replaces a call.
    fn call(&self, this: &mut Lowering, op: Op) {
        this.turn_to(op);
        let (lowered, callee) = (this.lowered_operands(op), symbol_named_by(this, op));
        let (pointer, arguments) = lowered.split_at(usize::from(callee.is_none()));
        let mut operands = pointer.to_vec();
        for (&descriptor, &ty) in arguments.iter().zip(&self.old.inputs) {
            match this.is_memref(ty) {
                true if self.is_bare => operands.push(this.field(descriptor, Field::Aligned)),
                true => operands.extend(this.unpack(MemRef { ty, descriptor })),
                false => operands.push(descriptor),
            }
        }
        let mut spec = this.spec_like(op, llvm::CALL).operands(&operands).results(self.result.as_slice());
        let keeps_positions = self.inputs.len() == self.old.inputs.len() && self.old.results.len() <= 1;
        spec.props.retain(|prop| keeps_positions || ![ARG_ATTRS, RESULT_ATTRS].contains(&prop.0));
        let definition = callee.and_then(|it| this.as_flat_symbol(it).map(str::to_owned));
        let definition = definition.and_then(|name| this.lookup_symbol(this.symbol_table_of(op), &name));
        let stated = definition.and_then(|function| this.type_prop(function, "function_type"));
        let variadic = stated.filter(|&ty| llvm::as_signature(this, ty).is_some_and(|(_, is_variadic)| is_variadic));
        let call = this.insert(spec.prop("var_callee_type", variadic.map(|ty| this.type_attr(ty))));
        let mut results = match (self.old.results.len(), this.results(call).first().copied()) {
            (count @ 2.., Some(packed)) => {
                (0..count as i64).map(|index| this.extract_value(packed, &[index])).collect()
            }
            (_, result) => Vec::from_iter(result),
        };
        for (result, &ty) in results.iter_mut().zip(&self.old.results) {
            if self.is_bare && this.is_memref(ty) {
                *result = this.static_descriptor(ty, *result, *result);
            } else if is_unranked(this, ty) {
                *result = self.move_ranked_descriptor(this, *result, false);
            }
        }
        this.replace_converted(op, &results);
        this.note_successor(op, call);
    }

    /// Replaces a return.
    fn leave(&self, this: &mut Lowering, op: Op) -> Attempt {
        this.turn_to(op);
        let mut values = this.lowered_operands(op);
        for (value, &ty) in values.iter_mut().zip(&self.old.results) {
            if self.is_bare && this.is_memref(ty) {
                // MLIR returns the allocated pointer, at which the elements of an aligned buffer or a global are not.
                *value = this.field(*value, Field::Aligned);
            } else if is_unranked(this, ty) {
                *value = self.move_ranked_descriptor(this, *value, true);
            }
        }
        if let Some(packed) = self.result.filter(|_| values.len() > 1) {
            values = [this.pack(packed, &values)][..].into();
        }
        this.finish_with(op, OpSpec::new(llvm::RETURN).operands(&values).attrs(this.attrs(op)))
    }

    /// What an unranked memref points to is on the callee's stack. So a return moves it to the heap, and the caller
    /// moves it to its own stack.
    fn move_ranked_descriptor(&self, this: &mut Lowering, unranked: Value, is_return: bool) -> Value {
        let [malloc, free] = self.heap.as_ref().expect("the convention has found the functions that it needs");
        let bytes = this.ranked_descriptor_size(unranked);
        let copy = if is_return {
            let call = this.call_runtime(malloc, &[bytes]);
            this.result(call)
        } else {
            this.alloca(bytes, Type::I8)
        };
        let original = this.field(unranked, Field::Ranked);
        this.memcpy(copy, original, bytes);
        if !is_return {
            this.call_runtime(free, &[original]);
        }
        let moved = this.poison(this.type_of(unranked));
        let rank = this.field(unranked, Field::Rank);
        let moved = this.with_field(moved, Field::Rank, rank);
        this.with_field(moved, Field::Ranked, copy)
    }

    /// Gives the entry block its new arguments, and builds the descriptors from them again.
    fn enter(&self, this: &mut Lowering, function: Op, entry: Block) {
        let old = this.args(entry).to_vec();
        let mut carriers: Vec<Vec<Value>> = Vec::new();
        for (&arg, range) in old.iter().zip(&self.ranges) {
            let (ty, loc) = (this.type_of(arg), this.value_loc(arg));
            if !this.is_memref(ty) {
                carriers.push(vec![arg]);
                continue;
            }
            let fields = self.fields(this, ty);
            let piece = |(field, &ty): (Field, &Type)| {
                let piece = this.add_arg(entry, ty, loc);
                let stem = this.value_name(arg);
                this.name_value(piece, |ir| format!("{}_{}", stem.map_or("arg", |it| ir.text(it)), field.name()));
                piece
            };
            carriers.push(fields.into_iter().zip(&self.inputs[range.clone()]).map(piece).collect());
        }
        for position in order_of_first_uses(this, function, &old) {
            let (arg, pieces) = (old[position], &carriers[position]);
            let (ty, new_type) = (this.type_of(arg), self.inputs[self.ranges[position].start]);
            this.cursor = Cursor::start_of(this, entry);
            if !this.is_memref(ty) {
                if ty != new_type {
                    this.convert_argument_type(arg, new_type);
                }
            } else if this.is_used(arg) {
                let descriptor = match self.is_bare {
                    true => this.static_descriptor(ty, pieces[0], pieces[0]),
                    false => this.pack_descriptor(ty, pieces),
                };
                this.substitute(arg, &[descriptor]);
            }
        }
        this.set_args(entry, &carriers.concat());
    }
}

fn is_unranked(this: &Lowering, ty: Type) -> bool {
    this.is_memref(ty) && this.rank(ty).is_none()
}

/// The positions of `args`: first the memrefs that this pass lowers a user of, in the order of those users, and then
/// the others. MLIR builds the descriptors in this order, each at the start of the function.
fn order_of_first_uses(this: &Lowering, function: Op, args: &[Value]) -> Vec<usize> {
    let (mut order, mut is_listed) = (Vec::new(), vec![false; args.len()]);
    let memref_position =
        |value| this.argument_position(function, value).filter(|_| this.is_memref(this.type_of(value)));
    let is_wanted =
        |&arg: &Value| this.target_materialization(arg).is_some() || this.users(arg).any(|it| this.lowers(it));
    if args.iter().filter(|&&arg| memref_position(arg).is_some()).any(is_wanted) {
        for op in walk_by_dominance(this, function) {
            for &operand in this.operands(op) {
                // A call that has gone along with its callee already uses the argument through a cast.
                let cast = this.defining_op(operand).and_then(|cast| Some((cast, *this.operands(cast).first()?)));
                let through = cast.filter(|&(cast, input)| this.target_materialization(input) == Some(cast));
                let used = through.map(|(_, input)| input).or_else(|| this.lowers(op).then_some(operand));
                let first = used.and_then(memref_position).filter(|&it| !std::mem::replace(&mut is_listed[it], true));
                order.extend(first);
            }
        }
    }
    order.extend((0..args.len()).filter(|&position| !is_listed[position]));
    order
}

/// What `llvm.readnone` becomes.
const NO_EFFECTS: &str = "memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, \
                          targetMem0 = none, targetMem1 = none>";

/// An `llvm.func` without a name, a type or a body, with the attributes of `function` that it and its wrapper keep.
pub(super) fn function_like(this: &Lowering, function: Op) -> OpSpec<'static> {
    let mut spec = this.spec_like(function, llvm::FUNC);
    spec.props.retain(|prop| !["sym_name", "function_type", "no_inline", ARG_ATTRS, RESULT_ATTRS].contains(&prop.0));
    let kept = spec.attrs.unwrap_or(Attr::EMPTY_DICT);
    let read = ["llvm.linkage", "llvm.readnone", "func.varargs"];
    spec.attrs(read.into_iter().fold(kept, |attrs, name| this.with_entry(attrs, name, None)))
}

fn function(this: &mut Lowering, op: Op) -> Attempt {
    let is_bare = this.flag(BARE_POINTERS) || this.attr(op, "llvm.bareptr").is_some();
    let convention = Convention::of(this, op, &this.signature(op).clone(), is_bare)?;
    let is_variadic = this.attr(op, "func.varargs") == Some(Attr::TRUE);
    let has_wrapper = !is_bare && this.attr(op, wrappers::REQUEST).is_some();
    if has_wrapper {
        wrappers::check(this, op, is_variadic)?;
    }
    let linkage = this.attr(op, "llvm.linkage");
    require!(linkage.is_none_or(|it| this.as_enum(it).is_some()), "its `llvm.linkage` is no `#llvm.linkage<...>`");
    let (users, returns, has_body) = (this.users_of_symbol(op), this.returns(op), this.body(op).is_some());
    if let Some(entry) = this.body(op) {
        convention.enter(this, op, entry);
    }

    let mut arg_attrs = vec![Attr::EMPTY_DICT; convention.inputs.len()];
    for (position, range) in convention.ranges.iter().enumerate().filter(|(_, range)| range.len() == 1) {
        arg_attrs[range.start] = this.signature_attrs(op, ARG_ATTRS, position);
    }
    let no_effects = this.attr(op, "llvm.readnone").map(|_| {
        let opaque = Opaque { dialect: this.name("llvm"), text: NO_EFFECTS.into(), embedded: Vec::new() };
        this.make_attr(AttrKind::Opaque(opaque, Type::NONE))
    });
    let ty = llvm::function_type(this, &convention.inputs, convention.result, is_variadic);
    let mut spec = function_like(this, op);
    let linkage = if has_wrapper && !has_body { Some(this.linkage("private")) } else { linkage };
    spec.props.retain(|prop| {
        !(prop.0 == "linkage" && linkage.is_some() || prop.0 == "memory_effects" && no_effects.is_some())
    });
    let body = this.regions(op)[0];
    let spec = spec
        .prop("sym_name", this.prop(op, "sym_name"))
        .prop("function_type", this.type_attr(ty))
        .prop("linkage", linkage)
        .prop("memory_effects", no_effects)
        .prop(ARG_ATTRS, this.signature_attrs_prop(arg_attrs))
        .prop(RESULT_ATTRS, this.prop(op, RESULT_ATTRS).filter(|_| convention.old.results.len() == 1))
        .region(this.take_region(body));
    this.cursor = Cursor::Before(op);
    let new = this.insert(spec);
    this.note_symbol(new);
    if has_wrapper {
        wrappers::add(this, op, new, &convention);
    }
    this.note_successor(op, new);
    this.erase_op(op);
    let fields = convention.old.inputs.iter().map(|&ty| convention.fields(this, ty)).collect();
    this.declare_signature(new, |_| SignatureChange::lowering(fields, convention.old.results.len()));
    explain(this, &convention);

    returns.into_iter().try_for_each(|op| convention.leave(this, op))?;
    for user in users {
        if this.is(user, func::CALL) {
            convention.call(this, user);
        } else if let Some(name) = symbol_named_by(this, user) {
            this.turn_to(user);
            let address = this.address_of(name, pointer_type(this, 0));
            this.finish(user, address)?;
        }
    }
    Ok(())
}

fn explain(this: &mut Lowering, convention: &Convention) {
    if convention.old.inputs.iter().any(|&ty| this.is_memref(ty)) {
        this.explain(|_| match convention.is_bare {
            true => msg!("A memref is passed as a pointer to its elements, since its type tells the rest."),
            false => {
                msg!("A memref is passed as the fields of its descriptor, which the function puts together again.")
            }
        });
    }
    if convention.old.results.len() > 1 {
        this.explain(|_| msg!("An `llvm.func` has one result, so the results are packed into a struct."));
    }
}
