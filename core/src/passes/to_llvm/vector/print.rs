//! Prints, as calls into the runner's library.

use crate::dialects::llvm::pointer_type;
use crate::dialects::vector::Punctuation;
use crate::ir::{AttrKind, FloatKind, Op, Signedness, Type, TypeKind};
use crate::passes::to_llvm::{Lowering, Row};
use crate::rewrite::{Attempt, decline};

pub(super) const ROWS: &[Row] = &[Row {
    ops: &["vector.print"],
    title: "Lower a print",
    explanation: "The runner's library has a function for each kind of number, and one for each punctuation mark.",
    convert: print,
}];

/// The function that prints a `ty`, the type that it takes, and the cast to that.
fn printer(this: &Lowering, ty: Type) -> Attempt<(&'static str, Type, &'static str)> {
    Ok(match *this.type_kind(ty) {
        TypeKind::Float(FloatKind::F32) => ("printF32", ty, ""),
        TypeKind::Float(FloatKind::F64) => ("printF64", ty, ""),
        TypeKind::Float(FloatKind::F16) => ("printF16", this.int_type(16), "llvm.bitcast"),
        TypeKind::Float(FloatKind::BF16) => ("printBF16", this.int_type(16), "llvm.bitcast"),
        TypeKind::Index | TypeKind::Int(1..=64, Signedness::Unsigned) => ("printU64", Type::I64, "llvm.zext"),
        TypeKind::Int(1, _) => ("printI64", Type::I64, "llvm.zext"),
        TypeKind::Int(2..=64, _) => ("printI64", Type::I64, "llvm.sext"),
        TypeKind::Vector(_) => decline!("`convert-vector-to-scf` must first make loops that print its elements"),
        _ => decline!("the runner's library cannot print {}", ty),
    })
}

fn print(this: &mut Lowering, op: Op) -> Attempt {
    let number = match this.operands(op).first().copied() {
        Some(source) => {
            let (name, ty, cast) = printer(this, this.type_of(source))?;
            Some((source, this.runtime_function(op, name, &[ty], None)?, ty, cast))
        }
        None => None,
    };
    let text = match this.prop(op, "stringLiteral").map(|literal| this.attr_kind(literal)) {
        Some(AttrKind::String(bytes, _)) => Some(bytes.clone()),
        _ => None,
    };
    let ending = match Punctuation::of(this, op) {
        _ if text.is_some() => Some("printString"),
        Punctuation::None => None,
        Punctuation::Newline => Some("printNewline"),
        Punctuation::Comma => Some("printComma"),
        Punctuation::Open => Some("printOpen"),
        Punctuation::Close => Some("printClose"),
    };
    let input = text.is_some().then(|| pointer_type(this, 0));
    let ending = ending.map(|name| this.runtime_function(op, name, input.as_slice(), None)).transpose()?;
    if let Some((source, function, ty, cast)) = number {
        let source = this.lowered(source);
        let argument = if this.type_of(source) == ty { source } else { this.build(cast, &[source], ty) };
        this.call_runtime(&function, &[argument]);
    }
    if let Some(function) = ending {
        let argument = text.map(|text| this.string_constant(op, "vector_print_str", &text));
        this.call_runtime(&function, argument.as_slice());
    }
    this.replace_converted(op, &[]);
    Ok(())
}
