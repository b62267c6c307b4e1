//! The generic form of llvm ops in earlier releases of MLIR.

use super::flags::IN_BOUNDS;
use crate::ir::{Attr, OpSpec, Result, SEGMENT_SIZES, Type};
use crate::syntax::{FormerOp, Parser};

pub(super) fn upgrade<'a>(parser: &mut Parser<'a>, former: &FormerOp, spec: &mut OpSpec<'a>) -> Result<bool> {
    let ir = &*parser.ir;
    let (name, flags) = match former.op {
        // A call had no operand bundles, and so needed no sizes.
        super::CALL => {
            let lacks_sizes = spec.group_sizes.is_empty() && spec.get_prop(SEGMENT_SIZES).is_none();
            spec.group_sizes.extend(lacks_sizes.then_some(spec.operands.len() as u32));
            return Ok(lacks_sizes);
        }
        // `inbounds` was the only flag, and a property of its own.
        "llvm.getelementptr" => {
            let attrs = spec.attrs.unwrap_or(Attr::EMPTY_DICT);
            spec.attrs = Some(ir.with_entry(attrs, "inbounds", None));
            ("noWrapFlags", ir.lookup(attrs, "inbounds").map(|_| IN_BOUNDS))
        }
        // The flags were an attribute such as `#llvm.overflow<nsw>`.
        _ => ("overflowFlags", spec.get_prop("overflowFlags").and_then(|flags| ir.as_enum(flags))),
    };
    if let Some(flags) = flags {
        spec.props.retain(|prop| prop.0 != name);
        spec.props.push((name, ir.int_attr(Type::I32, i64::from(flags))));
    }
    Ok(flags.is_some())
}
