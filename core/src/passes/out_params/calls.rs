//! Who calls whom, directly or through a function value.

use rustc_hash::FxHashMap;

use crate::analysis::strongly_connected_components;
use crate::dialects::func;
use crate::ir::{Attr, AttrKind, Diagnostic, Ir, Memo, Message, Op, Result, Symbols, Trait, Value, error, msg};

/// What becomes of one result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    /// It gets an out-parameter.
    Converted,
    /// It is the argument at this position.
    HandedBack(usize),
    /// It is the argument at this position under another shape, and is dropped.
    InputView(usize),
    /// It stays a result, and no more.
    Kept,
}

pub struct CallGraph {
    /// The functions of the module, and then any other op that holds calls of them.
    pub functions: Vec<Function>,
    /// For each call and function value that can be followed, its position in `functions`.
    targets: FxHashMap<Op, usize>,
    pub drops_results: bool,
    pub symbols: Symbols,
}

pub struct Function {
    pub op: Op,
    pub fates: Vec<Fate>,
    /// The calls in its body whose callee is known.
    pub calls: Vec<Op>,
    /// The `func.constant`s in its body.
    pub constants: Vec<Op>,
    pub callers: Vec<usize>,
}

impl Function {
    fn new(op: Op, fates: Vec<Fate>) -> Function {
        Function { op, fates, calls: Vec::new(), constants: Vec::new(), callers: Vec::new() }
    }
}

impl CallGraph {
    /// The graph of the functions in `module`. Refuses if one whose type is to change is used in a way that cannot be updated.
    pub fn new(ir: &Ir, module: Op, fates: &dyn Fn(Op) -> Result<Vec<Fate>>, drops_results: bool) -> Result<CallGraph> {
        let (mut functions, mut references, mut known) = (Vec::new(), Vec::new(), Memo::default());
        // One walk finds both, since fetching the ops of a large program is most of the work.
        ir.for_each_op(ir.root(), |op| {
            if ir.has_only_defaults(op) {
                return;
            }
            if ir.has_regions(op) && ir.is(op, func::FUNC) && ir.contains(module, op) {
                functions.push(fates(op).map(|fates| Function::new(op, fates)));
            }
            for attrs in [ir.props(op), ir.attrs(op)] {
                if known.get(attrs).is_none() {
                    known.insert(attrs, symbol_references(ir, attrs));
                }
                references.extend(known.get(attrs).into_iter().flatten().map(|&reference| (op, reference)));
            }
        });
        let functions = functions.into_iter().collect::<Result<Vec<Function>>>()?;
        let numbers: FxHashMap<Op, usize> = functions.iter().map(|function| function.op).zip(0..).collect();
        let mut callers = numbers.clone();
        let mut graph =
            CallGraph { functions, targets: FxHashMap::default(), drops_results, symbols: Symbols::default() };
        for (user, reference) in references {
            if let Some(&callee) = graph.symbols.resolve(ir, user, reference).and_then(|op| numbers.get(&op)) {
                let host = ir.ancestors(user).skip(1).find(|&op| ir.has_trait(op, Trait::IsolatedFromAbove));
                let caller = host.map(|host| {
                    *callers.entry(host).or_insert_with(|| {
                        graph.functions.push(Function::new(host, Vec::new()));
                        graph.functions.len() - 1
                    })
                });
                graph.add_use(ir, caller, user, callee)?;
            }
        }
        Ok(graph)
    }

    /// The function that a call or a `func.constant` refers to, and its position.
    pub fn target(&self, op: Op) -> Option<(usize, &Function)> {
        self.targets.get(&op).map(|&number| (number, &self.functions[number]))
    }

    /// Whether `value` is the result of a call that is to get an out-parameter for it.
    pub fn is_converted_result(&self, ir: &Ir, value: Value) -> bool {
        let callee = ir.defining_op(value).filter(|&op| !ir.is(op, func::CONSTANT)).and_then(|op| self.target(op));
        callee.is_some_and(|(_, callee)| callee.fates[ir.value_position(value)] == Fate::Converted)
    }

    /// The positions of all functions, each as far as can be before those that call it.
    pub fn callees_first(&self) -> impl Iterator<Item = usize> + use<> {
        let all: Vec<usize> = (0..self.functions.len()).collect();
        strongly_connected_components(&all, |number| &self.functions[number].callers).into_iter().flatten().rev()
    }

    /// The error for a callee that cannot be converted, because of what is around `call`.
    pub fn refuse_call(&self, ir: &Ir, call: Op, cause: Message) -> Diagnostic {
        refusal(ir, self.target(call).map_or(call, |(_, callee)| callee.op), call, cause)
    }

    pub fn changes_type(&self, function: &Function) -> bool {
        function.fates.iter().any(|&fate| fate == Fate::Converted || self.drops_results && fate != Fate::Kept)
    }

    fn add_use(&mut self, ir: &Ir, caller: Option<usize>, user: Op, callee: usize) -> Result {
        let is_plain = |prop| {
            ir.prop(user, prop).and_then(|it| ir.as_flat_symbol(it)) == ir.symbol_name(self.functions[callee].op)
        };
        match caller {
            Some(caller) if ir.is(user, func::CALL) && is_plain("callee") => self.add_call(caller, user, callee),
            Some(caller) if ir.is(user, func::CONSTANT) && is_plain("value") => {
                self.targets.insert(user, callee);
                self.functions[caller].constants.push(user);
                for slot in ir.uses(ir.result(user)) {
                    match ir.user(slot) {
                        call if ir.is(call, func::CALL_INDIRECT) && ir.use_position(slot) == 0 => {
                            self.add_call(caller, call, callee)
                        }
                        other => self.check_unchanged(
                            ir,
                            callee,
                            other,
                            msg!("its address goes to {}, where it cannot be followed", other),
                        )?,
                    }
                }
            }
            _ => {
                self.check_unchanged(ir, callee, user, msg!("{} refers to it in a way that cannot be followed", user))?
            }
        }
        Ok(())
    }

    fn add_call(&mut self, caller: usize, call: Op, callee: usize) {
        self.targets.insert(call, callee);
        self.functions[caller].calls.push(call);
        self.functions[callee].callers.push(caller);
    }

    fn check_unchanged(&self, ir: &Ir, callee: usize, user: Op, cause: Message) -> Result {
        let callee = &self.functions[callee];
        if self.changes_type(callee) { Err(refusal(ir, callee.op, user, cause)) } else { Ok(()) }
    }
}

/// The error for a function that cannot be converted, because of what `user` does.
pub fn refusal(ir: &Ir, function: Op, user: Op, cause: Message) -> Diagnostic {
    let name = ir.symbol_name(function).unwrap_or_default();
    let refused = error!("cannot give `@{}` out-parameters: {}", name, cause).at(ir.loc(user));
    if user == function { refused } else { refused.note(ir.loc(function), msg!("`@{}` is defined here", name)) }
}

fn symbol_references(ir: &Ir, attr: Attr) -> Vec<Attr> {
    match ir.attr_kind(attr) {
        AttrKind::SymbolRef(_) => vec![attr],
        AttrKind::AsWritten(written) => written.symbols.clone(),
        AttrKind::Array(elements) => elements.iter().flat_map(|&element| symbol_references(ir, element)).collect(),
        AttrKind::Dict(entries) => entries.iter().flat_map(|entry| symbol_references(ir, entry.value)).collect(),
        _ => Vec::new(),
    }
}
