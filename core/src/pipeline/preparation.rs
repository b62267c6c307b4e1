//! What `--run-reproducer` and `--no-implicit-module` do to a program before its passes run.

use super::Pipeline;
use super::resolve::PassCall;
use crate::ir::{Ir, Op, Resource, Result, Trait, counted, error, msg};
use crate::verify::verify;

/// The passes that a crash reproducer names. Its resource is removed, as mlir-opt does.
pub(super) fn take_reproducer(ir: &mut Ir) -> Result<Pipeline> {
    let entries = ir.take_external_resources("mlir_reproducer").map_or(Vec::new(), |group| group.entries);
    let place = ir.loc(ir.root());
    let Some((_, Resource::String(text))) = entries.iter().rfind(|entry| ir.text(entry.0) == "pipeline") else {
        return Err(error!("there is no `mlir_reproducer` with a `pipeline` among the file's resources").at(place));
    };
    Pipeline::parse(&String::from_utf8_lossy(text)).map_err(|fault| {
        error!("in the reproducer's pipeline: {}", fault.message)
            .at(place)
            .help(fault.help.map(|help| msg!("{}", help)))
    })
}

/// Makes the one op of a file the root, in the place of the module that was wrapped around it.
pub(super) fn unwrap_root(ir: &mut Ir, pipeline: &Pipeline) -> Result {
    let ops: Vec<Op> = ir.children(ir.root()).collect();
    let [op] = ops[..] else {
        let several =
            error!("without an implicit module a file must hold one op, and this has {}", counted(ops.len(), "op"));
        return Err(several.at(ir.loc(ops.get(1).copied().unwrap_or(ir.root()))));
    };
    ir.detach_op(op);
    ir.set_root(op);
    let cannot_run = |call: &&PassCall| {
        !ir.might_have_trait(op, Trait::IsolatedFromAbove) || call.path().is_empty() && call.targets(ir).is_empty()
    };
    match pipeline.calls.iter().find(cannot_run) {
        Some(call) => Err(error!("`{}` cannot run on {}", call.pass.name, op).at(ir.loc(op))),
        None => verify(ir).into_iter().next().map_or(Ok(()), Err),
    }
}
