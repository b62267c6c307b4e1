//! The passes that each convert one dialect, by its share of the patterns of `convert-to-emitc`.

use super::types::Mode;
use super::{conversion, target};
use crate::ir::{Attr, Ir, Op, OpSpec, Result, dialect_of, msg};
use crate::passes::{OptionKind, Options, Pass, PassOption};
use crate::rewrite::{Cursor, Legality, Rewriter};

/// As in MLIR, the passes for arith and scf convert `index`, the one for memref converts buffers, and the one for func
/// converts no type.
const NO_TYPES: Mode = Mode { is_complete: false, converts_index: false, converts_buffers: false };
const INDEX: Mode = Mode { converts_index: true, ..NO_TYPES };
const BUFFERS: Mode = Mode { converts_buffers: true, ..NO_TYPES };

pub static ARITH: Pass = Pass {
    name: "convert-arith-to-emitc",
    summary: "Turns arith into the constants and operators of EmitC.",
    anchor: None,
    options: &[],
    run: |rewriter, scope, _| convert(rewriter, scope, "arith", INDEX, Legality::Unknown),
};

pub static SCF: Pass = Pass {
    name: "convert-scf-to-emitc",
    summary: "Turns scf's loops and choices into the statements of EmitC.",
    anchor: None,
    options: &[],
    run: |rewriter, scope, _| convert(rewriter, scope, "scf", INDEX, Legality::Legal),
};

pub static FUNC: Pass = Pass {
    name: "convert-func-to-emitc",
    summary: "Turns functions, calls and returns into those of EmitC, and keeps their types.",
    anchor: Some("builtin.module"),
    options: &[],
    run: |rewriter, scope, _| convert(rewriter, scope, "func", NO_TYPES, Legality::Unknown),
};

pub static MEMREF: Pass = Pass {
    name: "convert-memref-to-emitc",
    summary: "Turns memref into the arrays of EmitC, and includes the headers for what it calls.",
    anchor: Some("builtin.module"),
    options: &[PassOption {
        name: "lower-to-cpp",
        summary: "Include the headers of C++, such as `<cstdlib>`.",
        kind: OptionKind::Flag(false),
    }],
    run: convert_memref,
};

/// Functions of the library, with their header in C and in C++.
const HEADERS: [(&[&str], [&str; 2]); 2] = [
    (&["malloc", "aligned_alloc"], ["stdlib.h", "cstdlib"]),
    (&["memcpy", "memmove", "memset"], ["string.h", "cstring"]),
];

/// `others` is the legality of the other dialects, whose ops are folded unless they are legal.
fn convert(rewriter: &mut Rewriter, scope: Op, dialect: &'static str, mode: Mode, others: Legality) -> Result {
    let target = target(move |name| if dialect_of(name) == dialect { Legality::Illegal } else { others });
    conversion(rewriter, scope, mode, target, Some(dialect)).run(rewriter, scope)
}

fn convert_memref(rewriter: &mut Rewriter, module: Op, options: &Options) -> Result {
    convert(rewriter, module, "memref", BUFFERS, Legality::Unknown)?;
    let Some(first) = rewriter.children(module).next() else { return Ok(()) };
    let included = rewriter.children(module).filter(|&op| rewriter.is(op, "emitc.include"));
    let mut included: Vec<String> = included.filter_map(|op| Some(rewriter.str_prop(op, "include")?.into())).collect();
    for call in rewriter.walk(module) {
        let header = headers_for(rewriter, call).map(|headers| headers[usize::from(options.flag("lower-to-cpp"))]);
        let Some(header) = header.filter(|header| included.iter().all(|it| it != header)) else { continue };
        included.push(header.into());
        rewriter.focus(call);
        let spec = OpSpec::new("emitc.include").prop("include", rewriter.string_attr(header));
        rewriter.move_cursor(Cursor::Before(first)).insert(spec.prop("is_standard_include", Attr::UNIT));
        rewriter
            .valid_step("Include a header", |_| msg!("`<{}>` declares a function that the module calls.", header))?;
    }
    Ok(())
}

fn headers_for(ir: &Ir, op: Op) -> Option<[&'static str; 2]> {
    let callee = ir.str_prop(op, "callee").filter(|_| ir.is(op, "emitc.call_opaque"))?;
    HEADERS.iter().find(|row| row.0.contains(&callee)).map(|row| row.1)
}
