//! A test for LLVM's lit and FileCheck, which holds the pipeline to what it does today.

use rustc_hash::{FxHashMap, FxHashSet};

use super::command::{check_flags, on_one_line};
use super::split_file::Bundle;
use crate::check::{Arguments, Verdict, check_recording, prove_recording};
use crate::document::{File, ViewSettings};
use crate::ir::{Ir, Value};
use crate::pipeline::{Outcome, Recording, Request};
use crate::syntax::{Listing, Role, print_listing};
use crate::validate::{Suspect, join_pair};

/// What lit looks for in every line of a test, up to `END.`.
const LIT_KEYWORDS: [&str; 7] = ["RUN:", "XFAIL:", "REQUIRES:", "UNSUPPORTED:", "DEFINE:", "ALLOW_RETRIES:", "END."];

/// The source between a RUN line and CHECK lines, for the final IR or else for the errors. If there are
/// `arguments`, a second RUN line expects today's verdict on them.
pub fn lit_test(
    request: &Request,
    files: &[File],
    outcome: &Outcome,
    recording: Option<&mut Recording>,
    arguments: &Arguments,
) -> String {
    let bundle = Bundle::of(files);
    let source = bundle.text(&without_directives(&request.source));
    let mut prefixes = std::iter::once("CHECK".to_owned()).chain((1..).map(|number| format!("CHECK{number}")));
    let (command, mut recording) = (bundle.command(request, ""), recording.filter(|recording| recording.succeeded()));
    let check = recording.as_mut().filter(|_| !arguments.is_empty()).map_or_else(String::new, |recording| {
        let tested = check_recording(recording, arguments).verdict;
        let verdict = tested.unless_refuted(|effort| prove_recording(recording, effort));
        let not = if matches!(verdict, Verdict::Same { .. }) { "" } else { "not " };
        format!("// RUN: {not}{}\n", bundle.command(request, &check_flags(arguments)))
    });
    let prefix = prefixes
        .find(|prefix| [&source, &command, &check].iter().all(|text| !text.contains(prefix)))
        .unwrap_or_default();

    let (command, checks) = match recording {
        Some(recording) => (command, checks_of_result(recording, &prefix)),
        None => {
            let checks = outcome
                .errors()
                .map(|error| format!("// {prefix}: error: {}\n", literal(&on_one_line(&error.message))));
            (format!("not {command} 2>&1"), checks.collect())
        }
    };
    let choice = if prefix == "CHECK" { String::new() } else { format!(" --check-prefix={prefix}") };
    let is_risky = LIT_KEYWORDS.iter().any(|keyword| source.contains(keyword) || checks.contains(keyword));
    let end = if is_risky { "// END.\n" } else { "" };
    format!(
        "{}// RUN: {command} | FileCheck %s{choice}\n{check}{end}\n{}\n\n{checks}",
        bundle.preparation(),
        source.trim_start_matches('\u{feff}').trim()
    )
}

/// A test of two programs in one text, which expects today's verdict on them.
pub fn lit_test_of_pair(request: &Request, files: &[File], verdict: &Verdict, arguments: &Arguments) -> String {
    let not = if matches!(verdict, Verdict::Same { .. }) { "" } else { "not " };
    let bundle = Bundle::of(files);
    let command = not.to_owned() + &bundle.command(request, &check_flags(arguments));
    bundle.preparation().to_owned() + &test_of(&[command], &bundle.text(&request.source))
}

/// A test of the pass that a log shows to be at fault, which fails until that pass is mended.
pub fn lit_test_of_log(suspect: Option<Suspect>, arguments: &Arguments) -> String {
    let Some(Suspect { pass, before, after }) = suspect else {
        return "// The log shows no pass that fails or changes behaviour, so there is nothing to test.\n".to_owned();
    };
    let check = check_flags(arguments).replace('%', "%%");
    // The name comes from the log, and must not become more than one plain flag.
    let is_flag =
        |name: &String| name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-');
    match pass.filter(is_flag) {
        Some(pass) => test_of(&[format!("mlir-opt %s --{pass} -o %t"), format!("backview %s %t{check}")], &before),
        None => test_of(&[format!("backview %s{check}")], &join_pair(&before, &after)),
    }
}

fn test_of(commands: &[String], source: &str) -> String {
    let source = without_directives(source);
    let end = if LIT_KEYWORDS.iter().any(|keyword| source.contains(keyword)) { "// END.\n" } else { "" };
    commands.iter().map(|command| format!("// RUN: {command}\n")).collect::<String>() + end + "\n" + &source
}

fn without_directives(source: &str) -> String {
    source.split_inclusive('\n').filter(|line| !is_directive(line)).collect()
}

fn checks_of_result(recording: &mut Recording, prefix: &str) -> String {
    let (end, view) = (recording.steps.len(), ViewSettings { mlir_names: true, ..ViewSettings::default() });
    recording.seek(end);
    let ir = &recording.ir;
    let patterns = patterns(ir, &print_listing(ir, ir.root(), recording.print_options(view)));
    let mut suffix = "";
    let checks = patterns.lines().filter_map(|line| {
        let suffix = std::mem::replace(&mut suffix, if line.is_empty() { "" } else { "-NEXT" });
        (!line.is_empty()).then(|| format!("// {:1$} {line}\n", format!("{prefix}{suffix}:"), prefix.len() + 6))
    });
    checks.collect()
}

/// A line of the test that the source was taken from.
fn is_directive(line: &str) -> bool {
    let word = line.trim_start().strip_prefix("//").and_then(|comment| comment.trim_start().split_once(':'));
    word.is_some_and(|(word, _)| word == "RUN" || word.starts_with("CHECK") && !word.contains(' '))
}

/// The text with a variable for each value, so that the test survives renumbering.
fn patterns(ir: &Ir, listing: &Listing) -> String {
    let (mut text, mut copied) = (String::new(), 0);
    let (mut variables, mut taken) = (FxHashMap::<(Value, &str), String>::default(), FxHashSet::default());
    for (range, role) in &listing.spans {
        let (Role::Definition(value) | Role::Use(value)) = *role else { continue };
        let spelling = listing.text[range.clone()].split('#').next().unwrap_or_default();
        text += &literal(&listing.text[copied..range.start]);
        copied = range.start + spelling.len();
        // Results that share a spelling share a variable.
        let key = (ir.defining_op(value).map_or(value, |op| ir.result(op)), spelling);
        if let Some(variable) = variables.get(&key) {
            text += &format!("%[[{variable}]]");
            continue;
        }
        let mut variable = variable_name(ir.value_name(value).map_or("", |name| ir.text(name)));
        while !taken.insert(variable.clone()) {
            variable += &format!("_{}", taken.len());
        }
        text += &format!("%[[{variable}:[^ ,:)]+]]");
        variables.insert(key, variable);
    }
    text + &literal(&listing.text[copied..])
}

fn variable_name(name: &str) -> String {
    let name = name.replace(|character: char| !character.is_ascii_alphanumeric(), "_").to_uppercase();
    if name.starts_with(|first: char| first.is_ascii_alphabetic()) { name } else { format!("V{name}") }
}

/// To FileCheck, `[[` starts a variable and `{{` a regular expression.
fn literal(text: &str) -> String {
    let is_opener = |byte: &u8| b"[{".contains(byte);
    let (mut escaped, mut rest) = (String::new(), text);
    while let Some(start) = rest.as_bytes().windows(2).position(|pair| pair.iter().all(is_opener)) {
        let end = start + rest[start..].bytes().take_while(is_opener).count();
        escaped.extend([&rest[..start], "{{", &rest[start..end].replace('[', "\\[").replace('{', "[{]"), "}}"]);
        rest = &rest[end..];
    }
    escaped + rest
}
