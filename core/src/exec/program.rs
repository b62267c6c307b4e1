//! A module as the interpreter sees it: signatures, globals, and flat code.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::action::Description;
use super::fitting::Fitting;
use super::forecast::{Forecast, least_fuel};
use super::landmarks::Mentions;
use super::{Caps, Compiler, Constant, Datum, Given, Machine, Ran, Routine, Semantics, Shape, Sort, Symbolic};
use crate::ir::{Attr, Ir, Op, Symbols, Trait, Type, Value};

/// Where a value is kept in its function's frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Slot(pub(super) u32);

/// A place in a function's code, which may be named before it is reached.
#[derive(Clone, Copy)]
pub struct Label(pub(super) u32);

pub(super) type Closure<T> = Box<dyn Fn(&mut Machine) -> Ran<T>>;

pub(super) enum Instruction {
    Do(Closure<()>),
    /// Computes a float. A [`Variant`](super::Variant) of the run takes the loose form.
    Loose {
        exact: Closure<()>,
        loose: Closure<()>,
    },
    Jump(Label),
    JumpIf(Closure<bool>, Label),
    Call {
        callee: Slot,
        arguments: Box<[Slot]>,
        results: Box<[Slot]>,
    },
    Return(Box<[Slot]>),
}

/// One function's body.
#[derive(Default)]
pub struct Code {
    /// Each with the op that it is part of.
    pub(super) instructions: Vec<(Instruction, Op)>,
    pub(super) labels: Vec<usize>,
    /// What each slot starts with: constants cost no instruction. The arguments come first.
    pub(super) frame: Vec<Datum>,
    pub(super) slots: FxHashMap<Value, Slot>,
    pub(super) mentions: Mentions,
    pub(super) forecast: Forecast,
    /// `None` unless the function has tensors.
    pub(super) fitting: Option<Box<Fitting>>,
    /// `None` unless it was compiled for a proof.
    pub(super) description: Option<Box<Description>>,
}

#[derive(Clone)]
pub struct Signature {
    pub op: Op,
    /// Its name after those of the modules around it: `inner::f`. No two functions have the same.
    pub path: String,
    pub is_private: bool,
    pub has_body: bool,
    pub inputs: Vec<(Type, Sort)>,
    pub results: Vec<(Type, Sort)>,
    /// One for each argument.
    pub promises: Vec<Promises>,
    /// For each result, the argument that the first return gives for it, and whether every return does.
    pub handed_back: Vec<Option<(usize, bool)>>,
    /// What a call does, if it declares a function of a [`Library`](super::Library).
    pub routine: Option<Rc<Routine>>,
    /// The results that are tensors, each with the argument that it is a later version of, if one can be seen.
    pub tensor_results: Vec<(usize, Option<usize>)>,
    /// The tensor arguments whose buffers the function may not write, once it has been bufferized.
    pub unwritable: Vec<usize>,
}

/// What the attributes of an argument say about its buffer.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Promises {
    pub is_unaliased: bool,
    /// A pass made it for a result, so callers pass memory of its own.
    pub is_out_parameter: bool,
    pub is_read_only: bool,
    /// In bytes, or zero.
    pub alignment: u64,
}

impl Promises {
    fn of(ir: &Ir, function: Op, position: usize) -> Promises {
        let all = ir.prop(function, "arg_attrs").and_then(|all| ir.as_array(all));
        let attr = |name: &str| ir.lookup(*all?.get(position)?, name);
        let has_any = |names: &[&str]| names.iter().any(|name| attr(name).is_some());
        let access = attr("bufferization.access").and_then(|access| ir.as_str(access));
        Promises {
            alignment: attr("llvm.align").and_then(|it| ir.as_int(it)).map_or(0, i64::unsigned_abs),
            is_unaliased: has_any(&["llvm.noalias"]),
            is_out_parameter: has_any(&["bufferize.result", "hacc.output_idx"]),
            is_read_only: has_any(&["llvm.readonly", "llvm.readnone"]) || matches!(access, Some("read" | "none")),
        }
    }
}

/// How the other ops of a module use one function.
#[derive(Default)]
pub(super) struct Uses {
    pub mentions: u32,
    pub calls: u32,
    /// For each argument, the constant that every call passes.
    pub constants: Vec<Option<Constant>>,
}

/// The signatures of a module's functions, in the order of the text.
#[derive(Default)]
pub struct Outline {
    pub functions: Vec<Signature>,
    by_path: FxHashMap<String, usize>,
}

pub struct Global {
    pub path: String,
    pub shape: Rc<Shape>,
    pub start: Start,
    pub is_constant: bool,
}

/// What a global holds at first.
pub enum Start {
    Unwritten,
    /// It is defined elsewhere, so its contents are one more input.
    Generated,
    /// It has no initial value and is private. A check makes its contents up, and compiled code finds it unwritten.
    Declared,
    Given(Constant),
}

pub struct Program {
    pub outline: Outline,
    /// For each function; `None` for a declaration.
    pub(super) code: Vec<Option<Code>>,
    pub least_fuel: Vec<u64>,
    pub globals: FxHashMap<String, Rc<Global>>,
    /// The paths of those that code outside the module can write.
    pub public_globals: Rc<FxHashSet<String>>,
    /// The functions that another one mentions.
    pub callees: FxHashSet<usize>,
    uses: FxHashMap<usize, Uses>,
    /// The caps of its runs, if it is the first program of a check.
    pub caps: Caps,
    /// In a described program, the name of an op that holds code but is no function.
    pub stranger: Option<String>,
}

impl Program {
    pub fn compile(ir: &Ir) -> Program {
        Program::new(ir, false)
    }

    /// Compiles it, and also keeps what each instruction does as an [`Action`](super::Action), for the prover.
    pub fn describe(ir: &Ir) -> Program {
        let is_stranger = |op| ir.has_regions(op) && !matches!(ir.record::<Semantics>(op), Some(Semantics::Function));
        let stranger = members_of_modules(ir, &is_stranger).first().map(|&op| ir.op_name(op).to_owned());
        Program { stranger, ..Program::new(ir, true) }
    }

    fn new(ir: &Ir, describes: bool) -> Program {
        let outline = Outline::of(ir);
        let mut symbolic = Symbolic::new(ir, &outline, ir.walk(ir.root()));
        let compile = |function: &Signature| {
            function.has_body.then(|| Compiler::function(ir, &mut symbolic, function.op, describes))
        };
        let code: Vec<Option<Code>> = outline.functions.iter().map(compile).collect();
        let writable = symbolic.globals.iter().filter(|&(&op, global)| !global.is_constant && !is_private(ir, op));
        let public_globals = Rc::new(writable.map(|(_, global)| global.path.clone()).collect());
        let globals = symbolic.globals.into_values().map(|global| (global.path.clone(), global)).collect();
        let (callees, uses, caps) = (symbolic.callees, symbolic.uses, Caps::default());
        Program {
            outline,
            least_fuel: least_fuel(&code),
            code,
            globals,
            public_globals,
            callees,
            uses,
            caps,
            stranger: None,
        }
    }

    /// The constants that every call of `function` passes, if there are any and it is only ever called by name.
    pub fn constant_arguments(&self, function: usize) -> Option<&Given> {
        let uses = self.uses.get(&function).filter(|uses| uses.mentions == uses.calls)?;
        uses.constants.iter().any(Option::is_some).then_some(&uses.constants[..])
    }
}

impl Symbolic {
    /// Knows the globals, but no function to call. Its cost does not grow with the bodies of the functions.
    pub(super) fn of_globals(ir: &Ir) -> Symbolic {
        let is_global = |op| matches!(ir.record::<Semantics>(op), Some(Semantics::Global(_)));
        Symbolic::new(ir, &Outline::default(), members_of_modules(ir, &is_global))
    }

    fn new(ir: &Ir, outline: &Outline, ops: Vec<Op>) -> Symbolic {
        let global = |(path, op, semantics): (String, Op, &Semantics)| match semantics {
            Semantics::Global(describe) => Some((op, Rc::new(describe(ir, op, path)?))),
            _ => None,
        };
        Symbolic {
            symbols: Symbols::default(),
            functions: outline.functions.iter().enumerate().map(|(number, function)| (function.op, number)).collect(),
            globals: definitions(ir, ops).filter_map(global).collect(),
            callees: FxHashSet::default(),
            uses: FxHashMap::default(),
        }
    }
}

impl Outline {
    pub fn of(ir: &Ir) -> Outline {
        Outline::among(ir, ir.walk(ir.root()))
    }

    /// Only the functions called `name`, without a walk through the bodies of the others.
    pub fn of_namesakes(ir: &Ir, name: &str) -> Outline {
        Outline::among(ir, members_of_modules(ir, &|op| ir.symbol_name(op) == Some(name)))
    }

    fn among(ir: &Ir, ops: Vec<Op>) -> Outline {
        let functions = definitions(ir, ops).filter(|definition| matches!(definition.2, Semantics::Function));
        let functions: Vec<Signature> = functions.filter_map(|(path, op, _)| Signature::of(ir, op, path)).collect();
        let by_path = functions.iter().enumerate().map(|(number, function)| (function.path.clone(), number)).collect();
        Outline { functions, by_path }
    }

    pub fn find(&self, path: &str) -> Option<usize> {
        self.by_path.get(path).copied()
    }
}

impl Signature {
    fn of(ir: &Ir, op: Op, path: String) -> Option<Signature> {
        let ty = ir.function_type_of(op)?;
        let sorted = |types: &[Type]| types.iter().map(|&ty| (ty, Sort::of(ir, ty))).collect();
        let ends = ir.regions(op).iter().flat_map(|&region| ir.blocks(region)).filter_map(|block| ir.last_op(block));
        let is_return = |&end: &Op| ir.successors(end).is_empty() && ir.operands(end).len() == ty.results.len();
        let returns: Vec<Op> = ends.filter(is_return).collect();
        let handed_back = |result: usize| {
            let value = ir.operand(*returns.first()?, result);
            Some((ir.argument_position(op, value)?, returns.iter().all(|&end| ir.operand(end, result) == value)))
        };
        let updated =
            |result: usize| ir.argument_position(op, first_version(ir, ir.operand(*returns.first()?, result)));
        let tensors = |types: &'_ [Type]| (0..types.len()).filter(|&at| ir.is_tensor(types[at])).collect::<Vec<_>>();
        let is_unwritable = |&position: &usize| {
            let attrs = ir.prop(op, "arg_attrs").and_then(|all| ir.as_array(all)?.get(position));
            attrs.and_then(|&attrs| ir.lookup(attrs, "bufferization.writable")) == Some(Attr::FALSE)
        };
        let signature = Signature {
            tensor_results: tensors(&ty.results).into_iter().map(|result| (result, updated(result))).collect(),
            unwritable: tensors(&ty.inputs).into_iter().filter(is_unwritable).collect(),
            op,
            path,
            is_private: is_private(ir, op),
            has_body: ir.body(op).is_some(),
            inputs: sorted(&ty.inputs),
            results: sorted(&ty.results),
            promises: (0..ty.inputs.len()).map(|position| Promises::of(ir, op, position)).collect(),
            handed_back: (0..ty.results.len()).map(handed_back).collect(),
            routine: None,
        };
        Some(Signature { routine: signature.find_routine(ir).map(Rc::new), ..signature })
    }
}

/// The tensor that `value` comes from through destinations, casts, loops and branches, and so may share a buffer with.
fn first_version(ir: &Ir, mut value: Value) -> Value {
    let earlier = |value: Value| {
        let (op, position) = (ir.defining_op(value)?, ir.value_position(value));
        if ir.is_cast_like(op) {
            return ir.operands(op).first().copied();
        }
        let inits = ir.dps_init_range(op);
        if !inits.is_empty() {
            return ir.operands(op)[inits].get(position).copied();
        }
        let sender = if ir.runs_one_region_once(op) { ir.region_exits(*ir.regions(op).first()?).next()? } else { op };
        ir.region_successor_operands(sender).get(position).copied()
    };
    // In a graph region, values may go round in a circle.
    for _ in 0..ir.op_count() {
        let Some(next) = earlier(value) else { break };
        value = next;
    }
    value
}

fn is_private(ir: &Ir, symbol: Op) -> bool {
    ir.ancestors(symbol).any(|around| around != ir.root() && ir.visibility(around) != "public")
}

/// The wanted ops that have nothing but modules around them, in the order of the text.
fn members_of_modules(ir: &Ir, is_wanted: &dyn Fn(Op) -> bool) -> Vec<Op> {
    let (mut members, mut pending) = (Vec::new(), vec![ir.root()]);
    while let Some(op) = pending.pop() {
        if ir.has_trait(op, Trait::SymbolTable) {
            let first = pending.len();
            pending.extend(ir.children(op));
            pending[first..].reverse();
        } else if is_wanted(op) {
            members.push(op);
        }
    }
    members
}

/// The functions and globals among `ops`, with their paths. Modules without a name can make paths clash; later ones
/// get a number.
fn definitions(ir: &Ir, ops: Vec<Op>) -> impl Iterator<Item = (String, Op, &Semantics)> {
    let mut seen: FxHashMap<String, u32> = FxHashMap::default();
    ops.into_iter().filter_map(move |op| {
        let semantics = ir.record::<Semantics>(op).filter(|semantics| !matches!(semantics, Semantics::Op(_)))?;
        let mut names: Vec<&str> =
            ir.ancestors(op).filter(|&it| it != ir.root()).flat_map(|it| ir.symbol_name(it)).collect();
        names.reverse();
        let path = names.join("::");
        let count = seen.entry(path.clone()).and_modify(|count| *count += 1).or_insert(1);
        Some((if *count == 1 { path } else { format!("{path}#{count}") }, op, semantics))
    })
}
