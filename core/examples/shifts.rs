//! Two passes that are defined outside the library, and get steps, diffs and the check from it.
//! One is right. The other looks as right, and the check finds the input and the step that show otherwise.
//!
//! Run it with `cargo run -p backview --example shifts`.

use backview::pass::{Editor, Pass, Result};
use backview::playground::{Arguments, Fragment, Request, Session, Verdict, ViewSettings};

const PROGRAM: &str = "\
func.func @scale(%x: i32, %y: i32) -> i32 {
  %eight = arith.constant 8 : i32
  %four = arith.constant 4 : i32
  %product = arith.muli %x, %eight : i32
  %quotient = arith.divsi %y, %four : i32
  %sum = arith.addi %product, %quotient : i32
  return %sum : i32
}
";

fn main() {
    for pipeline in ["shift-products,cse", "shift-products,shift-quotients"] {
        println!("== {pipeline}\n\n{}", report(pipeline));
    }
}

fn passes() -> [Pass; 2] {
    [
        Pass::new("shift-products", "Multiplies by a power of two with a shift.", |editor| {
            use_shifts(editor, "arith.muli", "arith.shli")
        }),
        // Wrong: a division rounds towards zero, and a shift rounds down.
        Pass::new("shift-quotients", "Divides by a power of two with a shift.", |editor| {
            use_shifts(editor, "arith.divsi", "arith.shrsi")
        }),
    ]
}

/// Turns each op called `slow` whose right operand is a power of two into a `shift`.
fn use_shifts(editor: &mut Editor, slow: &str, shift: &str) -> Result {
    for op in editor.walk(editor.scope()) {
        if editor.name(op) == slow
            && let [number, factor] = editor.operands(op)[..]
            && let Some(power) = editor.constant_int(factor).filter(|&it| it > 1 && it.count_ones() == 1)
        {
            let (bits, ty) = (power.ilog2(), editor.type_of(number));
            let text = format!("%bits = arith.constant {bits} : {ty}\n{shift} %0, %bits : {ty}");
            editor.rewrite(op, &text, &[number])?;
            editor.step("Use a shift", "{} is 2 to the power of {}.", &[factor.into(), bits.to_string().into()])?;
        }
    }
    Ok(())
}

/// Each step with its reason and its diff, and then what the check says.
fn report(pipeline: &str) -> String {
    let mut session = Session::run_with(&Request { source: PROGRAM.into(), pipeline: pipeline.into() }, &passes());
    let mut lines: Vec<String> = session.outcome().diagnostics.iter().map(|said| said.message.clone()).collect();
    let steps: Vec<_> = (1..).map_while(|number| session.step(number)).collect();
    for step in steps {
        lines.push(format!("Step {}, {}: {}", step.number, step.title, Fragment::join(&step.reason)));
        lines.push(session.diff(step.number, ViewSettings::default()));
    }
    lines.push(match session.check(&Arguments::default()) {
        Verdict::Same { inputs } => format!("The same on {inputs} inputs."),
        Verdict::Unknown { reason } => format!("The check cannot tell: {reason}."),
        Verdict::Different(found) => {
            let step = found.step.map_or(String::new(), |number| format!(" since step {number}"));
            let input = found.arguments.join(", ");
            format!("Different{step}: for {input}, {} was {} and is {}.", found.what, found.before, found.after)
        }
    });
    lines.join("\n") + "\n"
}

#[cfg(test)]
mod tests {
    use super::report;

    #[test]
    fn the_right_pass_gets_a_step_a_diff_and_a_good_verdict() {
        let report = report("shift-products,cse");
        assert!(report.starts_with("Step 1, Use a shift: `%eight` is 2 to the power of 3.\n"), "{report}");
        let has = |sign, text| report.lines().any(|line| line.starts_with(sign) && line.ends_with(text));
        assert!(has('-', "%product = arith.muli %x, %eight : i32"), "{report}");
        assert!(has('+', "%bits = arith.constant 3 : i32"), "{report}");
        assert!(has('+', "%product = arith.shli %x, %bits : i32"), "{report}");
        assert!(has('-', "%eight = arith.constant 8 : i32"), "the built-in pass ran too: {report}");
        assert!(report.lines().last().unwrap().starts_with("The same on "), "{report}");
    }

    #[test]
    fn the_wrong_pass_is_blamed_at_its_step() {
        let report = report("shift-products,shift-quotients");
        assert!(report.contains("Step 2, Use a shift: `%four` is 2 to the power of 2.\n"), "{report}");
        assert!(report.lines().last().unwrap().starts_with("Different since step 2: "), "{report}");
    }
}
