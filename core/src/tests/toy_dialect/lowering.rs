//! The lowering of the toy dialect to scf: a range becomes its two bounds.

use smallvec::smallvec;

use crate::dialects::scf;
use crate::ir::{Ir, Op, Symbols, Type};
use crate::pass::{Editor, Pass};
use crate::rewrite::{
    Attempt, Conversion, ConversionTarget, Cursor, Legality, Order, Pattern, PatternSet, Rewriter, TypeConverter,
    require,
};

const PATTERNS: &[(&[&str], Pattern)] = &[
    (&["func.func"], Pattern::new("Split the arguments", "A range arrives as two bounds.", split_arguments)),
    (&["toy.between"], Pattern::new("Split a range", "Its users take the bounds themselves.", split_range)),
    (&["toy.each"], Pattern::new("Lower a loop", "`scf.for` counts from one bound to the other.", lower_loop)),
];

pub fn passes() -> [Pass; 2] {
    let lower_without = |disabled: &'static [&str]| {
        move |editor: &mut Editor| {
            let scope = editor.rewriter.root();
            conversion(disabled)
                .run(&mut editor.rewriter, scope)
                .map_err(|fault| editor.error(editor.scope(), fault.message.template))
        }
    };
    [
        Pass::new("lower-toy", "Lowers the toy dialect to scf.", lower_without(&[])),
        Pass::new("lower-toy-plainly", "Lowers it without shortcuts.", lower_without(&["shortcut"])),
    ]
}

fn conversion(disabled: &[&str]) -> Conversion {
    let mut shortcut = Pattern::new("Skip an empty range", "The results are the initial values.", skip_empty_loop);
    (shortcut.benefit, shortcut.labels) = (2, vec!["shortcut".into()]);
    let patterns = PatternSet::of(PATTERNS).with(&["toy.each"], shortcut).without(disabled.iter().copied());
    let target = ConversionTarget::default().illegal(&["toy"]).dynamic(&["func.func"], |ir, function| {
        let takes_a_range = ir.signature(function).inputs.iter().any(|&ty| is_range(ir, ty));
        if takes_a_range { Legality::Illegal } else { Legality::Legal }
    });
    let types =
        TypeConverter::new(|ir, ty| Ok(if is_range(ir, ty) { smallvec![Type::INDEX; 2] } else { smallvec![ty] }));
    Conversion { types: Some(types), order: Order::AsWritten, ..Conversion::new(target, patterns) }
}

fn is_range(ir: &Ir, ty: Type) -> bool {
    ir.as_dialect_type(ty).is_some()
}

/// The calls change in the same step, since the program is not valid until they match.
fn split_arguments(rewriter: &mut Rewriter, function: Op) -> Attempt {
    let signature = rewriter.signature(function);
    let (inputs, results) = (rewriter.convert_types(&signature.inputs)?, signature.results.to_vec());
    rewriter.convert_region_types(rewriter.regions(function)[0], None)?;
    rewriter.set_prop(function, "function_type", Some(rewriter.type_attr(rewriter.function_type(inputs, results))));
    let (symbols, ops) = (Symbols::default(), rewriter.walk(rewriter.root()));
    let is_call = |&op: &Op| rewriter.resolve_callable(op, &symbols) == Some(function);
    for call in ops.into_iter().filter(is_call).collect::<Vec<_>>() {
        let arguments = rewriter.move_cursor(Cursor::Before(call)).converted_operands(call);
        rewriter.set_operands(call, &arguments);
    }
    Ok(())
}

fn split_range(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let bounds = rewriter.converted_operands(op);
    rewriter.replace_converted(op, &bounds);
    Ok(())
}

fn lower_loop(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let (operands, step) = (rewriter.converted_operands(op), rewriter.index(1));
    let body = rewriter.take_region(rewriter.regions(op)[0]);
    let next = rewriter.region_exits(body).next().expect("the body has a terminator");
    let lowered = rewriter.insert(scf::for_op(rewriter, [operands[0], operands[1], step], &operands[2..], body));
    let results = rewriter.results(lowered).to_vec();
    rewriter.replace_converted(op, &results);
    let yielded = rewriter.operands(next).to_vec();
    rewriter.move_cursor(Cursor::Before(next)).replace_with(next, scf::yield_op(&yielded));
    Ok(())
}

fn skip_empty_loop(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let range = rewriter.get(op, "range");
    // The range is an op of the dialect, or the cast that stands in for one.
    let bounds = rewriter.defining_op(range).map(|source| rewriter.operands(source));
    require!(matches!(bounds, Some([lower, upper]) if lower == upper), "{} is not known to be empty", range);
    let inits = rewriter.group(op, "inits").to_vec();
    rewriter.replace_converted(op, &inits);
    Ok(())
}
