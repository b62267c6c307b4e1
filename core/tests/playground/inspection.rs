//! An op's history, "why not?", and the control-flow graph.

use backview::playground::Side;
use backview::playground::page::Change;

use super::*;

fn op_with(session: &mut Session, text: &str) -> u32 {
    let panes = all_rows(session, Selection::Pipeline, ViewSettings::default());
    let has_text = |line: &&Line| line.tokens.iter().map(|it| it.text.as_str()).collect::<String>().contains(text);
    sides(&panes).into_iter().flatten().find(has_text).expect(text).op.unwrap()
}

#[test]
fn history_follows_an_op_from_the_source_to_its_end() {
    let mut session = run(TWO_FUNCTIONS, "cse,canonicalize,convert-scf-to-cf");
    let mut history = |text| {
        let op = op_with(&mut session, text);
        let history = session.history(op).unwrap();
        (history.origin.unwrap().line, history.events.into_iter().map(|event| event.what).collect::<Vec<_>>())
    };
    assert_eq!(history("%y ="), (13, vec!["replaced by `%x`".to_owned()]));
    assert_eq!(history("%z ="), (14, vec!["now uses `%x`".to_owned()]));
    assert_eq!(history("%seven ="), (5, vec!["moved".to_owned()]));
    assert_eq!(history("arith.cmpi"), (4, vec!["created".to_owned()]));
    assert_eq!(history("return %z"), (15, vec![]));
    assert_eq!(session.history(u32::MAX), None);
}

#[test]
fn why_not_tells_which_rewrites_apply_and_leaves_no_trace() {
    let source = "func.func @f(%a: i32, %c: i1) -> i32 {
        %true = arith.constant true
        %sure = scf.if %true -> i32 { \"other.work\"() : () -> () scf.yield %a : i32 } else { scf.yield %a : i32 }
        scf.if %c { \"other.work\"() : () -> () }
        return %sure : i32 }";
    let mut session = run(source, "canonicalize");
    let texts = |session: &mut Session| {
        [Side::Before, Side::After].map(|side| session.text(Selection::Pipeline, side, Default::default()))
    };
    let untried = texts(&mut session);
    let (sure, unsure) = (op_with(&mut session, "scf.if %true"), op_with(&mut session, "scf.if %c"));
    assert!(session.why_not(sure, Selection::Pipeline, Side::Before).iter().any(|it| it.refusal.is_none()));
    let attempts = session.why_not(unsure, Selection::Pipeline, Side::After);
    assert!(attempts.len() > 1 && attempts.iter().all(|it| it.refusal.is_some()), "{attempts:?}");
    assert_eq!(session.why_not(sure, Selection::Pipeline, Side::After), []);
    assert_eq!(texts(&mut session), untried);
}

#[test]
fn the_graph_has_blocks_and_the_operands_of_edges() {
    let mut session = run(TWO_FUNCTIONS, "cse,convert-scf-to-cf");
    assert_eq!(session.control_flow(Selection::Step(1)), None);
    let flow = session.control_flow(Selection::Pass(1)).unwrap();
    assert_eq!((flow.function.as_str(), flow.before.len()), ("first", 1));
    let blocks: Vec<_> =
        flow.after.iter().map(|it| (it.change.unwrap(), it.edges.iter().map(|edge| edge.to).collect())).collect();
    assert_eq!(
        blocks,
        [(Change::Changed, vec![1]), (Change::Added, vec![2, 3]), (Change::Added, vec![1]), (Change::Added, vec![])]
    );
    assert_eq!(flow.after[0].edges[0].operands, ["%zero", "%a"]);
    assert!(flow.after[1].label.ends_with("(%i, %so_far)"), "{}", flow.after[1].label);
}

/// What the selected pass says to the op on the line with `text`, as "title: reason" or the title alone.
fn answers_of(source: &str, pipeline: &str, text: &str) -> Vec<String> {
    let mut session = run(source, pipeline);
    let op = op_with(&mut session, text);
    let attempts = session.why_not(op, Selection::Pass(0), Side::Before).into_iter().filter(|it| it.pass == pipeline);
    attempts.map(|it| it.refusal.map_or(it.pattern.clone(), |refusal| format!("{}: {refusal}", it.pattern))).collect()
}

#[test]
fn why_not_asks_the_selected_pass() {
    let source = "func.func @f(%a: index, %b: index, %c: i1, %m: memref<4xf32>) -> (index, index) {
        %sum = arith.addi %a, %b : index
        %again = arith.addi %b, %a : index
        affine.for %i = 0 to 4 { scf.if %c { \"other.work\"() : () -> () } }
        %x = memref.load %m[%a] : memref<4xf32>
        \"other.use\"(%x) : (f32) -> ()
        return %sum, %again : index, index }";
    for (pipeline, text, wanted) in [
        ("canonicalize", "%sum =", "Drop a neutral operand: it needs 0 on the right. Here `%a` is an argument"),
        ("cse", "%sum =", "Reuse an earlier op: no `arith.addi` with the same operands and attributes dominates it"),
        ("lower-affine", "%sum =", "Any pattern: the op is legal already"),
        ("convert-scf-to-cf", "scf.if", "Lower a conditional: it becomes several blocks, and the `affine.for` around"),
        ("convert-linalg-to-loops", "%sum =", "Spell out the loops: it is not a structured op"),
        ("convert-to-emitc", "scf.if", "Convert a choice"),
        ("convert-to-emitc", "func.func", "Convert a function: MLIR stops short of it"),
        ("convert-scf-to-emitc", "%sum =", "Any pattern: the op is legal already"),
        ("fold-memref-alias-ops", "%x =", "Access through a subview: its memref is not a subview"),
    ] {
        let answers = answers_of(source, pipeline, text);
        assert!(answers.iter().any(|answer| answer.starts_with(wanted)), "{pipeline}: {answers:#?}");
    }
    assert!(answers_of(source, "lower-affine", "affine.for").contains(&"Lower a loop".to_owned()));
    assert!(answers_of(source, "cse", "%again =").contains(&"Reuse an earlier op".to_owned()));
}

#[test]
fn why_not_says_why_an_op_is_not_hoisted_inlined_or_promoted() {
    let source = "func.func private @again() { call @again() : () -> () return }
      func.func private @plain() { return }
      func.func @f(%n: index, %m: memref<4xindex>) {
        %small = memref.alloc() : memref<4xf32>
        %large = memref.alloc() : memref<4000xf32>
        call @again() {outer} : () -> ()
        call @plain() : () -> ()
        scf.for %i = %n to %n step %n {
          %fixed = arith.addi %n, %n : index
          %varies = arith.addi %i, %n : index
          %quotient = arith.divui %n, %n : index
          %loaded = memref.load %m[%n] : memref<4xindex>
          %each = memref.alloc() : memref<4xf32>
        }
        return }";
    let (licm, promote) = ("loop-invariant-code-motion", "promote-buffers-to-stack");
    for (pipeline, text, wanted) in [
        (licm, "%fixed =", "Hoist out of a loop"),
        (licm, "%varies =", "Hoist out of a loop: it uses `%i`, which is defined in the `scf.for`"),
        (licm, "%loaded =", "Hoist out of a loop: it may have side effects, or read memory"),
        (licm, "%small =", "Hoist out of a loop: it is not directly in a loop"),
        (
            licm,
            "%quotient =",
            "Hoist out of a loop: it may be undefined or never end, so it must not run where the loop does not",
        ),
        ("inline", "call @plain", "Inline a call"),
        ("inline", "{outer}", "Inline a call: it calls itself"),
        ("inline", "%small =", "Inline a call: it is not a call"),
        (promote, "%small =", "Move a buffer to the stack"),
        (promote, "%large =", "Move a buffer to the stack: it is larger than `max-alloc-size-in-bytes=1024`"),
        (
            promote,
            "%each =",
            "Move a buffer to the stack: it may be made again and again, and the stack would grow until the `func.func` ends",
        ),
    ] {
        assert_eq!(answers_of(source, pipeline, text), [wanted], "{pipeline} on {text}");
    }
}
