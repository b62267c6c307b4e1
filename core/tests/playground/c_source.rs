//! The C that the page shows and offers for download.

use backview::playground::page::{CSource, Role};

use super::*;

const SUM_OF_PRODUCT: &str = "\
func.func @f(%a: f32, %b: f32) -> f32 {
  %product = arith.mulf %a, %b : f32
  %sum = arith.addf %product, %b : f32
  return %sum : f32
}";

fn whole(source: &CSource) -> String {
    source.pieces.iter().map(|piece| piece.text.as_str()).collect()
}

#[test]
fn each_operator_leads_back_to_the_op_that_it_came_from() {
    let mut session = run(SUM_OF_PRODUCT, "convert-to-emitc,form-expressions");
    let (source, panes) =
        (session.c_source().unwrap(), all_rows(&mut session, Selection::Pipeline, ViewSettings::default()));
    assert!(!source.is_cpp && whole(&source).contains("return v1 * v2 + v2;"), "{}", whole(&source));
    for (symbol, names) in [('*', ["arith.mulf", "mul"]), ('+', ["arith.addf", "add"])] {
        let piece = source.pieces.iter().find(|piece| piece.text.contains(symbol)).unwrap();
        for (lines, name) in sides(&panes).into_iter().zip(names) {
            let lit: Vec<_> = lines.iter().filter(|line| line.op.is_some_and(|op| piece.ops.contains(&op))).collect();
            assert!(lit.len() == 1 && lit[0].tokens.iter().any(|token| token.text == name), "{symbol}: {lit:?}");
        }
    }
}

#[test]
fn an_op_in_the_way_is_named_with_its_place() {
    let error = run(SUM_OF_PRODUCT, "").c_source().unwrap_err();
    assert_eq!((error.message.as_str(), error.place.unwrap().line), ("`arith.mulf` cannot be written as C", 2));
}

#[test]
fn the_download_compiles_as_it_is() {
    let pair = "func.func @pair(%a: i8, %b: i1) -> (i8, i1) {\n  return %a, %b : i8, i1\n}";
    let files = [include_str!("../../../tests/c/standalone.mlir"), include_str!("../../../tests/c/branches.mlir")];
    for (program, is_cpp) in [(files[0], false), (files[1], false), (pair, true)] {
        let source = run(program, "").c_source().unwrap();
        assert_eq!(source.is_cpp, is_cpp);
        let (compiler, language) = if is_cpp { ("c++", "c++") } else { ("cc", "c") };
        if is_installed(compiler) {
            let flags = ["-fsyntax-only", "-Werror", "-x", language, "-"];
            let compiled = output_of(Command::new(compiler).args(flags), &whole(&source));
            assert_eq!(compiled.status, 0, "{}", compiled.stderr);
        }
    }
}

#[test]
fn a_view_that_a_pass_made_leads_back_to_the_view_that_it_undoes() {
    let preset = backview::playground::page::vocabulary().presets.into_iter().find(|it| it.name == "to C").unwrap();
    let mut session = run(include_str!("../../../static/examples/collapse-of-temp.mlir"), &preset.pipeline);
    let (source, panes) =
        (session.c_source().unwrap(), all_rows(&mut session, Selection::Pipeline, ViewSettings::default()));
    let source_ops = |text: &str| {
        let piece = source.pieces.iter().find(|piece| piece.text.contains(text)).expect(text);
        let lit = sides(&panes)[0].clone().into_iter().filter(|line| line.op.is_some_and(|op| piece.ops.contains(&op)));
        let tokens = lit.flat_map(|line| &line.tokens).filter(|token| token.role == Role::Op);
        tokens.map(|token| token.text.clone()).collect::<Vec<_>>()
    };
    assert_eq!(source_ops("&"), ["memref.collapse_shape"]);
    assert_eq!(source_ops("for ("), ["scf.for"]);
}
