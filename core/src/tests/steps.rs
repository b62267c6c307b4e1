//! What holds between the steps of a pass, where the program need not verify.

use std::fs;

use super::{pass, program};
use crate::passes::{OptionValue, Options};
use crate::rewrite::{History, Rewriter};

#[test]
fn no_step_of_add_out_parameter_leaves_a_use_of_an_erased_value() {
    let pass = pass("add-out-parameter");
    let mut steps = 0;
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/add-out-parameter/inputs")).unwrap() {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        for option in ["compat", "drop-results"] {
            let (mut ir, mut history, mut options) =
                (program(&text), History::default(), Options::defaults(pass.options));
            options.set(option, OptionValue::Flag(true));
            ir.start_recording();
            let root = ir.root();
            // The steps before a refusal count too.
            _ = (pass.run)(&mut Rewriter::new(&mut ir, &mut history), root, &options);
            for step in &history.steps {
                ir.seek(step.to);
                ir.assert_intact();
            }
            steps += history.steps.len();
        }
    }
    assert!(steps > 500, "only {steps} steps were looked at");
}
