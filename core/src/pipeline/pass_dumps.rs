//! `--mlir-print-ir-before-all` and the flags like it, in the form and the order that mlir-opt gives on one thread.

use rustc_hash::FxHashMap;

use super::Listener;
use super::resolve::PassCall;
use super::run::Ending;
use crate::ir::{Ir, Op};
use crate::syntax::{PrintOptions, print};

/// MLIR's headers name a pass's class. These are the ones that do not follow from the flag.
const CLASSES: &[(&str, &str)] = &[
    ("cse", "CSE"),
    ("canonicalize", "Canonicalizer"),
    ("symbol-dce", "SymbolDCE"),
    ("inline", "Inliner"),
    ("loop-invariant-code-motion", "LoopInvariantCodeMotion"),
    ("convert-scf-to-cf", "SCFToControlFlowPass"),
    ("fold-memref-alias-ops", "FoldMemRefAliasOpsPass"),
    ("arith-expand", "ArithExpandOpsPass"),
    ("convert-arith-to-emitc", "ConvertArithToEmitC"),
    ("convert-scf-to-emitc", "SCFToEmitC"),
    ("convert-memref-to-emitc", "ConvertMemRefToEmitC"),
    ("convert-func-to-emitc", "ConvertFuncToEmitC"),
    ("convert-to-emitc", "ConvertToEmitC"),
    ("convert-math-to-emitc", "ConvertMathToEmitC"),
    ("transform-interpreter", "InterpreterPass"),
];

/// Which dumps to make, as the fields of a batch say.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    pub before_all: bool,
    pub after_all: bool,
    pub before: &'a [String],
    pub after: &'a [String],
    pub only_changes: bool,
    pub only_failures: bool,
    pub module_scope: bool,
}

impl Wanted<'_> {
    pub fn is_after(&self, pass: &str) -> bool {
        self.after_all || self.only_failures && self.after.is_empty() || self.after.iter().any(|name| name == pass)
    }
}

/// Dumps that are held back, because MLIR takes one function through all nested passes before it starts the next.
pub(super) struct PassDumps<'a> {
    wanted: Wanted<'a>,
    options: PrintOptions<'a>,
    /// The dumps so far, each with the top-level op that it shows all or part of.
    held: Vec<(Op, String)>,
    /// The text of each op that the running pass is on, where a dump is wanted only after a change.
    unchanged: FxHashMap<Op, String>,
}

impl<'a> PassDumps<'a> {
    pub fn new(wanted: Wanted<'a>, options: PrintOptions<'a>) -> Self {
        PassDumps { wanted, options, held: Vec::new(), unchanged: FxHashMap::default() }
    }

    /// Dumps the `targets` that `call` is about to run on, if that is wanted.
    pub fn before(&mut self, ir: &Ir, call: &PassCall, targets: &[Op]) {
        if self.wanted.only_changes && self.wanted.is_after(call.pass.name) {
            self.unchanged = targets.iter().map(|&target| (target, self.text(ir, target, false))).collect();
        }
        if self.wanted.before_all || self.wanted.before.iter().any(|name| name == call.pass.name) {
            targets.iter().for_each(|&target| self.add(ir, call, target, "Before", None));
        }
    }

    /// The same for what it has left.
    pub fn after(&mut self, ir: &Ir, call: &PassCall, targets: &[Op], ending: Ending) {
        let wanted = self.wanted;
        for &target in targets.iter().filter(|_| wanted.is_after(call.pass.name)) {
            let is_last = matches!(ending, Ending::Refused(op) if op == target || op == ir.root());
            let failure = Some(ending).filter(|_| is_last || ending == Ending::Broken);
            let is_unchanged = || self.unchanged.get(&target).is_some_and(|text| *text == self.text(ir, target, false));
            if failure.is_some() || !self.wanted.only_failures && !is_unchanged() {
                self.add(ir, call, target, "After", failure);
            }
            if is_last {
                break;
            }
        }
    }

    fn add(&mut self, ir: &Ir, call: &PassCall, target: Op, when: &str, failure: Option<Ending>) {
        let (flag, is_whole) = (call.pass.name, self.wanted.module_scope);
        let class = class_of(flag) + if failure.is_some() { " Failed" } else { "" };
        let symbol = ir.symbol_name(target).map_or(String::new(), |name| format!(": @{name}"));
        let scope = if is_whole { format!(" ('{}' operation{symbol})", ir.op_name(target)) } else { String::new() };
        let text = self.text(ir, if is_whole { ir.root() } else { target }, failure == Some(Ending::Broken));
        let outermost = ir.ancestors(target).take_while(|&op| op != ir.root()).last().unwrap_or(target);
        self.held
            .push((outermost, format!("// -----// IR Dump {when} {class} ({flag}){scope} //----- //\n{text}\n\n")));
    }

    fn text(&self, ir: &Ir, op: Op, is_broken: bool) -> String {
        let local_scope = self.options.local_scope || op != ir.root();
        print(ir, op, PrintOptions { generic: self.options.generic || is_broken, local_scope, ..self.options })
    }

    pub fn flush(&mut self, ir: &Ir, listener: &mut dyn Listener) {
        if self.held.len() > 1 {
            let positions: FxHashMap<Op, usize> = ir.children(ir.root()).zip(0..).collect();
            self.held.sort_by_key(|(op, _)| positions.get(op));
        }
        self.held.drain(..).for_each(|(_, text)| listener.dump(&text));
    }
}

pub(super) fn class_of(flag: &str) -> String {
    let capitalized = flag.split('-').map(|word| word[..1].to_uppercase() + &word[1..]);
    let known = CLASSES.iter().find(|entry| entry.0 == flag);
    known.map_or_else(|| capitalized.collect::<String>() + "Pass", |entry| entry.1.to_owned())
}
