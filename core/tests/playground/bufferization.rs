//! What the page shows of `one-shot-bufferize`.

use backview::playground::page::Line;
use backview::playground::{Fragment, Selection, Side, ViewSettings};

use crate::{all_rows, run, sides};

const PIPELINE: &str = "one-shot-bufferize{bufferize-function-boundaries}";
const CONFLICT: &str = "\
func.func @f(%x: f32, %i: index) -> (tensor<4xf32>, f32) {
  %old = tensor.splat %x : tensor<4xf32>
  %new = tensor.insert %x into %old[%i] : tensor<4xf32>
  %read = tensor.extract %old[%i] : tensor<4xf32>
  return %new, %read : tensor<4xf32>, f32
}
";

fn spell(line: &Line) -> String {
    line.tokens.iter().map(|token| &token.text[..]).collect()
}

#[test]
fn the_panes_label_the_three_ops_of_a_conflict() {
    let panes = all_rows(&mut run(CONFLICT, PIPELINE), Selection::Step(1), ViewSettings::default());
    let first_word = |line: &Line| spell(line).split_whitespace().next().unwrap().to_owned();
    let labelled =
        sides(&panes)[1].clone().into_iter().filter_map(|line| Some((first_word(line), line.label.clone()?)));
    let labelled: Vec<String> = labelled.map(|(value, label)| format!("{value} {label}")).collect();
    assert_eq!(labelled, ["%old definition", "%old_copy copy", "%new write", "%read read"]);
}

#[test]
fn the_history_of_a_copy_leads_to_its_cause() {
    let mut session = run(CONFLICT, PIPELINE);
    let panes = all_rows(&mut session, Selection::Pipeline, ViewSettings::default());
    let copy = sides(&panes)[1].iter().find(|line| spell(line).contains("memref.copy")).unwrap().op.unwrap();
    let birth = session.history(copy).unwrap().events[0].step;
    let reason = Fragment::join(&session.step(birth).unwrap().reason);
    assert!(reason.contains("the `tensor.extract` that gives `%read` still needs `%old`"), "{reason}");
}

#[test]
fn an_error_in_a_later_function_leaves_the_whole_program_as_it_was() {
    let refused = "func.func @g(%t: tensor<4xf32>) {\n  \"other.op\"(%t) : (tensor<4xf32>) -> ()\n  return\n}\n";
    let mut session = run(&format!("{CONFLICT}{refused}"), PIPELINE);
    assert!(!session.succeeded());
    let [before, after] =
        [Side::Before, Side::After].map(|side| session.text(Selection::Pipeline, side, ViewSettings::default()));
    assert_eq!(before, after);
}
