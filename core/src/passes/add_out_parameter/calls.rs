//! Who calls whom, directly or through a function value.

use rustc_hash::FxHashMap;

use super::signature::{Fate, choose_fates};
use crate::dialects::func;
use crate::ir::{Attr, AttrKind, Diagnostic, Ir, Message, Op, Result, Symbols, Value, error, msg};

pub(super) struct CallGraph {
    pub(super) functions: Vec<Function>,
    /// For each call and function value that can be followed, its position in `functions`.
    targets: FxHashMap<Op, usize>,
    pub(super) drops_results: bool,
    pub(super) symbols: Symbols,
}

pub(super) struct Function {
    pub(super) op: Op,
    pub(super) fates: Vec<Fate>,
    /// The calls in its body whose callee is known.
    pub(super) calls: Vec<Op>,
    /// The `func.constant`s in its body.
    pub(super) constants: Vec<Op>,
    pub(super) callers: Vec<usize>,
}

impl CallGraph {
    /// Refuses if a function whose type is to change is used in a way that cannot be updated.
    pub(super) fn new(ir: &Ir, ops: &[Op], drops_results: bool) -> Result<CallGraph> {
        let function = |&op| Function {
            op,
            fates: choose_fates(ir, op),
            calls: Vec::new(),
            constants: Vec::new(),
            callers: Vec::new(),
        };
        let functions = ops.iter().map(function).collect();
        let mut graph =
            CallGraph { functions, targets: FxHashMap::default(), drops_results, symbols: Symbols::default() };
        let numbers: FxHashMap<Op, usize> = ops.iter().copied().zip(0..).collect();
        let mut references = FxHashMap::default();
        for user in ir.find_all_that(ir.root(), |op| !ir.has_only_defaults(op)) {
            for attrs in [ir.props(user), ir.attrs(user)].into_iter().filter(|&attrs| attrs != Attr::EMPTY_DICT) {
                for &reference in references.entry(attrs).or_insert_with(|| symbol_references(ir, attrs)).iter() {
                    if let Some(&callee) = graph.symbols.resolve(ir, user, reference).and_then(|op| numbers.get(&op)) {
                        let caller = ir.ancestors(user).find_map(|op| numbers.get(&op).copied());
                        graph.add_use(ir, caller, user, callee)?;
                    }
                }
            }
        }
        Ok(graph)
    }

    /// The function that a call or a `func.constant` refers to, and its position.
    pub(super) fn target(&self, op: Op) -> Option<(usize, &Function)> {
        self.targets.get(&op).map(|&number| (number, &self.functions[number]))
    }

    /// Whether `value` is the result of a call that is to get an out-parameter for it.
    pub(super) fn is_converted_result(&self, ir: &Ir, value: Value) -> bool {
        let callee = ir.defining_op(value).filter(|&op| !ir.is(op, func::CONSTANT)).and_then(|op| self.target(op));
        callee.is_some_and(|(_, callee)| callee.fates[ir.value_position(value)] == Fate::Converted)
    }

    pub(super) fn changes_type(&self, function: &Function) -> bool {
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
pub(super) fn refusal(ir: &Ir, function: Op, user: Op, cause: Message) -> Diagnostic {
    let name = ir.symbol_name(function).unwrap_or_default();
    let refused = error!("cannot give `@{}` out-parameters: {}", name, cause).at(ir.loc(user));
    refused.note(ir.loc(function), msg!("`@{}` is defined here", name))
}

/// The operands of a call that go to the callee.
pub(super) fn arguments(ir: &Ir, call: Op) -> &[Value] {
    &ir.operands(call)[usize::from(ir.is(call, func::CALL_INDIRECT))..]
}

fn symbol_references(ir: &Ir, attr: Attr) -> Vec<Attr> {
    match ir.attr_kind(attr) {
        AttrKind::SymbolRef(_) => vec![attr],
        AttrKind::Array(elements) => elements.iter().flat_map(|&element| symbol_references(ir, element)).collect(),
        AttrKind::Dict(entries) => entries.iter().flat_map(|entry| symbol_references(ir, entry.value)).collect(),
        _ => Vec::new(),
    }
}
