//! Any bytes must be read as bytecode or be refused, and a program that is read must survive being written.

use backview::playground::page::bytecode_to_text;
use backview::playground::{Batch, BatchOutput, Diagnostic, Listener, ViewSettings};

#[derive(Default)]
struct Heard(Vec<String>);

impl Listener for Heard {
    fn diagnostic(&mut self, diagnostic: &Diagnostic, _: &str) {
        self.0.push(diagnostic.message.clone());
    }

    fn dump(&mut self, _: &str) {}
}

fn run(file: &[u8], emit_bytecode: bool) -> Result<BatchOutput, Vec<String>> {
    let (mut batch, mut heard) = (Batch::default(), Heard::default());
    (batch.emit_bytecode, batch.view) = (emit_bytecode, ViewSettings::default().with_mlir_names(true));
    Some(batch.run_bytecode(file, &mut heard)).filter(|output| output.succeeded).ok_or(heard.0)
}

pub fn bytecode(data: &[u8]) {
    if bytecode_to_text(data, &Default::default()).is_err() {
        return;
    }
    let Ok(first) = run(data, true) else { return };
    // The first writing may move properties among the attributes, and reorder resources. After that nothing changes.
    match run(&first.bytecode, true) {
        Ok(second) => assert_eq!(
            run(&first.bytecode, false).ok().map(|it| it.text),
            run(&second.bytecode, false).ok().map(|it| it.text)
        ),
        Err(errors) => assert!(errors.iter().any(|error| error.contains("the limit")), "{errors:?}"),
    }
}
