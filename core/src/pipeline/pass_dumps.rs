//! `--mlir-print-ir-before-all` and `-after-all`, in the form and the order that mlir-opt gives on one thread.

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

/// Dumps that are held back, because MLIR takes one function through all nested passes before it starts the next.
#[derive(Default)]
pub(super) struct PassDumps {
    /// The dumps so far, each with the top-level op that it shows all or part of.
    held: Vec<(Op, String)>,
}

impl PassDumps {
    /// Dumps what `call` is about to run on or, given its `ending`, what it left.
    pub fn add(&mut self, ir: &Ir, call: &PassCall, ending: Option<Ending>, options: PrintOptions) {
        let (flag, when) = (call.pass.name, if ending.is_some() { "After" } else { "Before" });
        let generic = options.generic || ending == Some(Ending::Broken);
        for target in call.targets(ir) {
            let failed = ending == Some(Ending::Broken) || ending == Some(Ending::Refused(target));
            let class = class_of(flag) + if failed { " Failed" } else { "" };
            let local_scope = options.local_scope || target != ir.root();
            let text = print(ir, target, PrintOptions { generic, local_scope, ..options });
            let outermost = ir.ancestors(target).take_while(|&op| op != ir.root()).last().unwrap_or(target);
            self.held.push((outermost, format!("// -----// IR Dump {when} {class} ({flag}) //----- //\n{text}\n\n")));
            if ending == Some(Ending::Refused(target)) {
                break;
            }
        }
    }

    pub fn flush(&mut self, ir: &Ir, listener: &mut dyn Listener) {
        if self.held.len() > 1 {
            let positions: FxHashMap<Op, usize> = ir.children(ir.root()).zip(0..).collect();
            self.held.sort_by_key(|(op, _)| positions.get(op));
        }
        self.held.drain(..).for_each(|(_, text)| listener.dump(&text));
    }
}

fn class_of(flag: &str) -> String {
    let capitalized = flag.split('-').map(|word| word[..1].to_uppercase() + &word[1..]);
    let known = CLASSES.iter().find(|entry| entry.0 == flag);
    known.map_or_else(|| capitalized.collect::<String>() + "Pass", |entry| entry.1.to_owned())
}
