//! The playground's API and the command line, used as the page and a user would.

mod behaviour;
mod bufferization;
mod bytecode;
mod c_source;
mod command_line;
mod cycles;
mod docs;
mod dumps;
mod editor;
mod exports;
mod faults;
mod hard_inputs;
mod inspection;
mod lifetimes;
mod limits;
mod links;
mod llvm;
mod log_blame;
mod long_runs;
mod markdown;
mod op_list;
mod out_parameter;
mod output_file;
mod outside_dialects;
mod outside_interfaces;
mod outside_passes;
mod own_files;
mod pairs;
mod panes;
mod pipelines;
#[path = "../support/programs.rs"]
mod programs;
mod rewriting;
mod shrinking;
#[path = "../support/mod.rs"]
mod support;
mod timeline;
mod untidy;

use std::process::Command;

use backview::playground::page::{Line, Panes, PanesQuery, Row};
use backview::playground::{Request, Selection, Session, ViewSettings};
use support::{MLIR_OPT, Output, is_installed, output_of};

/// Has work for `cse` and `canonicalize` in both functions.
const TWO_FUNCTIONS: &str = "\
func.func @first(%a: i32, %n: index) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %sum = scf.for %i = %zero to %n step %one iter_args(%so_far = %a) -> i32 {
    %seven = arith.constant 7 : i32
    %next = arith.muli %so_far, %seven : i32
    scf.yield %next : i32
  }
  return %sum : i32
}
func.func @second(%a: i32, %b: i32) -> i32 {
  %x = arith.muli %a, %b : i32
  %y = arith.muli %a, %b : i32
  %z = arith.addi %x, %y : i32
  return %z : i32
}
";

const BACKVIEW: &str = env!("CARGO_BIN_EXE_backview");

fn request(source: &str, pipeline: &str) -> Request {
    Request { source: source.into(), pipeline: pipeline.into() }
}

fn run(source: &str, pipeline: &str) -> Session {
    let session = Session::run(&request(source, pipeline));
    assert!(session.outcome().ran, "{:?}", session.outcome().diagnostics);
    session
}

fn all_rows(session: &mut Session, selection: Selection, view: ViewSettings) -> Panes {
    session.panes(&PanesQuery { selection, view: view.with_all_lines(true), ..PanesQuery::default() })
}

/// The lines of the left pane and of the right.
fn sides(panes: &Panes) -> [Vec<&Line>; 2] {
    [0, 1].map(|side| {
        let lines = panes.rows.iter().filter_map(|row| match row {
            Row::Lines { before, after } => [before, after][side].as_ref(),
            Row::Fold(_) => None,
        });
        lines.collect()
    })
}

/// Each touched line as `Change: text`, with changed tokens in angle quotes. The left pane's come first.
fn touched(panes: &Panes) -> Vec<String> {
    let spell = |line: &Line| {
        let tokens = line.tokens.iter().map(|it| if it.changed { format!("«{}»", it.text) } else { it.text.clone() });
        Some(format!("{:?}: {}", line.change?, tokens.collect::<String>().trim()))
    };
    sides(panes).into_iter().flatten().filter_map(spell).collect()
}

fn backview(flags: &[&str], input: &str) -> Output {
    output_of(Command::new(BACKVIEW).args(flags).env_remove("BACKVIEW_URL"), input)
}

/// Runs `script` with the binary as `$0`.
#[cfg(target_os = "linux")]
fn shell(script: &str, input: &str) -> Output {
    output_of(Command::new("sh").args(["-c", script, BACKVIEW]), input)
}
