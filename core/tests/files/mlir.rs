//! Holds a test against MLIR itself.

use std::path::Path;
use std::process::Command;

use libtest_mimic::Failed;

use crate::run_line::RunLine;
use crate::same_text;
use crate::support::{MLIR_OPT, Output, output_of};

const ALLOW_UNKNOWN: &str = "--allow-unregistered-dialect";
const MLIR_PDLL: &str = "mlir-pdll-22";
const MLIR_TRANSLATE: &str = "mlir-translate-22";
const TRANSLATION_FLAGS: [&str; 3] = ["--mlir-to-cpp", "--declare-variables-at-top", "--file-id"];
const SEPARATOR: &str = "// -----\n";

/// Flags after which the output is not IR.
const NOT_IR: [&str; 9] =
    ["what-is-left", "print-steps", "link", "run", "execute", "check", "prove", "read-dump", "export"];
/// Passes and flags that MLIR does not have. It must still accept what they print.
const OURS_ALONE: [&str; 6] =
    ["=complete", "complete-to-llvm", "add-out-parameter", "memref-copy-to-loops", "keep-names", "reduce"];

pub fn compare(path: &Path) -> Result<(), Failed> {
    for run in RunLine::read_all(path)? {
        // The messages are our own, so all that can be compared is which parts are refused.
        let run = run.without_flag("verify-diagnostics");
        if run.has_flag("mlir-to-cpp") {
            translates_the_same(&run)?;
        } else if let Some(file) = run.flags.iter().find_map(|flag| flag.strip_prefix("--patterns=")) {
            rewrites_the_same(&run, file)?;
        } else if NOT_IR.iter().any(|flag| run.has_flag(flag)) {
            // MLIR reads the two programs of a pair as two parts.
            accepts(&std::fs::read_to_string(path)?.replace("// ===== after =====\n", SEPARATOR))?;
        } else if OURS_ALONE.iter().any(|name| run.flags.iter().any(|flag| flag.contains(name))) {
            accepts(&run.backview(&[]).stdout)?;
        } else {
            for flags in [&[ALLOW_UNKNOWN][..], &[ALLOW_UNKNOWN, "--mlir-print-op-generic"]] {
                prints_the_same(&run, &run.tool(MLIR_OPT, flags), &run.backview(flags))?;
            }
        }
    }
    Ok(())
}

/// MLIR runs the passes with one tool, and prints C with another.
fn translates_the_same(run: &RunLine) -> Result<(), Failed> {
    let is_for_c = |flag: &String| TRANSLATION_FLAGS.iter().any(|name| flag.starts_with(name));
    let (for_c, passes): (Vec<String>, Vec<String>) = run.flags.iter().cloned().partition(is_for_c);
    let lowered = RunLine { flags: passes, ..run.clone() }.tool(MLIR_OPT, &[]);
    let theirs = output_of(Command::new(MLIR_TRANSLATE).args(for_c), &lowered.stdout);
    same_text(MLIR_TRANSLATE, &(lowered.stderr + &theirs.stderr + &theirs.stdout), &run.backview(&[]).stdout)
}

/// MLIR compiles the patterns with one tool. Its test pass applies a module of them to a module beside it.
fn rewrites_the_same(run: &RunLine, file: &str) -> Result<(), Failed> {
    let file = run.path.with_file_name(file);
    let compiled =
        output_of(Command::new(MLIR_PDLL).args(["-x", "mlir", "-I"]).args([file.parent().unwrap(), &file]), "");
    if compiled.status != 0 {
        return Err(format!("{MLIR_PDLL} refuses the patterns:\n{}", compiled.stderr).into());
    }
    let patterns = output_of(Command::new(MLIR_OPT).arg(ALLOW_UNKNOWN), &compiled.stdout).stdout;
    let (patterns, source) = (patterns.replacen("module", "module @patterns", 1), std::fs::read_to_string(&run.path)?);
    let both = format!("{patterns}\nmodule @ir {{\n{source}}}\n");
    let theirs = output_of(Command::new(MLIR_OPT).args([ALLOW_UNKNOWN, "--test-pdl-bytecode-pass"]), &both);
    let Some((_, rewritten)) = theirs.stdout.split_once("  module @ir {\n") else {
        return Err(format!("{MLIR_OPT} cannot apply the patterns:\n{}", theirs.stderr).into());
    };
    let lines = rewritten.lines().take_while(|line| *line != "}").map(|line| line.strip_prefix("  ").unwrap_or(line));
    same_text(MLIR_PDLL, &format!("module {{\n{}\n\n", lines.collect::<Vec<_>>().join("\n")), &run.backview(&[]).stdout)
}

fn accepts(text: &str) -> Result<(), Failed> {
    let output = output_of(Command::new(MLIR_OPT).args([ALLOW_UNKNOWN, "--split-input-file"]), text);
    if output.status == 0 { Ok(()) } else { Err(format!("{MLIR_OPT} refuses this:\n{}", output.stderr).into()) }
}

fn prints_the_same(run: &RunLine, theirs: &Output, ours: &Output) -> Result<(), Failed> {
    let [their_parts, our_parts] = [theirs, ours].map(|output| output.stdout.split(SEPARATOR).collect::<Vec<_>>());
    if !matches!(theirs.status, 0 | 1) || their_parts.len() != our_parts.len() {
        let says = &theirs.stderr[theirs.stderr.ceil_char_boundary(theirs.stderr.len().saturating_sub(6000))..];
        return Err(format!("{MLIR_OPT} crashed or refused the flags:\n{says}").into());
    }
    let source = std::fs::read_to_string(&run.path)?;
    let cuts = source.lines().zip(1..).filter(|(line, _)| line.contains(SEPARATOR.trim_end())).map(|(_, line)| line);
    let parts = their_parts.into_iter().zip(our_parts).zip([1].into_iter().chain(cuts));
    let differences = parts.filter_map(|((theirs, ours), line)| {
        let difference = match (theirs.is_empty(), ours.is_empty()) {
            (true, false) => format!("{MLIR_OPT} refuses it, and backview does not"),
            (false, true) => format!("backview refuses it, and {MLIR_OPT} does not"),
            _ => same_text(MLIR_OPT, theirs, ours).err()?.message()?.to_owned(),
        };
        Some(format!("The part at line {line}:\n{difference}\n"))
    });
    let differences: String = differences.collect();
    if differences.is_empty() { Ok(()) } else { Err(differences.into()) }
}
