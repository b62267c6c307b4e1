//! Ops that are defined outside the crate take part in the passes by their interfaces.

use backview::dialect::{Arity, AttrConstraint, Dialect, DialectRegistry, Trait, TypeConstraint};
use backview::playground::{Request, Selection, Session, Side, ViewSettings};

fn after(source: &str, pipeline: &str) -> Result<String, String> {
    let mut dialect = Dialect::new("own");
    dialect
        .op("own.repeat", "A loop.")
        .operand("inits", Arity::Many, TypeConstraint::Any)
        .result("results", Arity::Many, TypeConstraint::Any)
        .region("body", Arity::One)
        .recursive_memory_effects()
        .iterates("inits");
    dialect
        .op("own.once", "A scope.")
        .result("results", Arity::Many, TypeConstraint::Any)
        .region("body", Arity::One)
        .recursive_memory_effects()
        .branches_to_one_region();
    dialect
        .op("own.yield", "Ends a region.")
        .operand("values", Arity::Many, TypeConstraint::Any)
        .traits(&[Trait::Terminator, Trait::ReturnLike])
        .pure();
    dialect
        .op("own.call", "A call.")
        .property("callee", AttrConstraint::Any)
        .operand("arguments", Arity::Many, TypeConstraint::Any)
        .result("results", Arity::Many, TypeConstraint::Any)
        .calls();
    let dialects = DialectRegistry::default().with(dialect).unwrap();
    let mut session = Session::run_in(&Request { source: source.into(), pipeline: pipeline.into() }, &dialects, &[]);
    match session.succeeded() {
        true => Ok(session.text(Selection::Pipeline, Side::After, ViewSettings::default())),
        false => Err(session.outcome().diagnostics[0].message.clone()),
    }
}

#[test]
fn buffers_are_followed_through_region_branches() {
    let source = r#"func.func @f() -> memref<2xf32> {
      %stays = memref.alloc() : memref<1xf32>
      %leaves = memref.alloc() : memref<2xf32>
      %carried:2 = "own.repeat"(%stays, %leaves) ({
      ^body(%a: memref<1xf32>, %b: memref<2xf32>):
        "own.yield"(%a, %b) : (memref<1xf32>, memref<2xf32>) -> ()
      }) : (memref<1xf32>, memref<2xf32>) -> (memref<1xf32>, memref<2xf32>)
      %given = "own.once"() ({
        %inner = memref.alloc() : memref<3xf32>
        "own.yield"(%inner) : (memref<3xf32>) -> ()
      }) : () -> memref<3xf32>
      return %carried#1 : memref<2xf32> }"#;
    let text = after(source, "promote-buffers-to-stack").unwrap();
    for wanted in ["alloca() : memref<1xf32>", "alloc() : memref<2xf32>", "alloca() : memref<3xf32>"] {
        assert!(text.contains(wanted), "no `{wanted}` in\n{text}");
    }
}

#[test]
fn a_call_is_inlined_and_is_held_to_its_callee() {
    let source = r#"func.func private @square(%x: i32) -> i32 { %y = arith.muli %x, %x : i32 return %y : i32 }
      func.func @f(%a: i32) -> i32 {
        %b = "own.call"(%a) <{callee = @square}> : (i32) -> i32
        return %b : i32 }"#;
    let text = after(source, "inline").unwrap();
    assert!(text.contains("arith.muli %a, %a") && !text.contains("@square"), "{text}");
    for (right, wrong) in [("(%a) <{callee = @square}> : (i32)", "() <{callee = @square}> : ()"), ("= @square", "= 1")]
    {
        assert!(after(&source.replace(right, wrong), "inline").unwrap_err().contains("own.call"), "{wrong}");
    }
}

#[test]
fn an_interface_needs_the_parts_that_it_names() {
    let mut dialect = Dialect::new("own");
    dialect.op("own.repeat", "A loop.").region("body", Arity::One).iterates("inits");
    let fault = DialectRegistry::default().with(dialect).err().unwrap();
    assert_eq!(fault.message, "a loop needs a list of operands `inits` to carry");
}
