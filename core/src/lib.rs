//! An MLIR core that records every rewrite inside a pass, says why it happened, and runs the program to see whether it
//! still computes the same. It is the engine of the Backview page, and of the `backview` command, which stands in for
//! `mlir-opt`.
//!
//! ```
//! use backview::playground::{Arguments, Request, Selection, Session, Side, Verdict, ViewSettings};
//!
//! let source = "
//!     func.func @f(%x: i32) -> i32 {
//!       %zero = arith.constant 0 : i32
//!       %sum = arith.addi %x, %zero : i32
//!       return %sum : i32
//!     }";
//! let mut session = Session::run(&Request { source: source.into(), pipeline: "canonicalize".into() });
//! assert!(session.succeeded());
//!
//! let view = ViewSettings::default();
//! for number in 1..=session.outcome().step_count {
//!     println!("{}\n{}", session.step(number).unwrap().title, session.diff(number, view));
//! }
//! assert!(session.text(Selection::Pipeline, Side::After, view).contains("return %x"));
//! assert!(matches!(session.check(&Arguments::default()), Verdict::Same { .. }));
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Keep every step, and ask for diffs and the check | [`playground::Session`] |
//! | Turn text into text, as fast as it goes | [`playground::Batch`] |
//! | Write a pass of your own | [`pass`] |
//! | Define a dialect of your own | [`dialect`] |
//! | Load dialects from ODS and patterns from PDLL | [`playground::Files`] |
//!
//! The default feature, `cli`, builds the command. A library user turns it off.
//!
//! # What is promised
//!
//! The items of [`playground`], [`pass`] and [`dialect`] that are documented here follow semantic versioning. A type that is
//! marked `#[non_exhaustive]` may gain fields or variants in any release; the others only in a breaking one. What is hidden
//! from this documentation serves Backview's own page and command, and may change in any release. A link that either
//! of them has made opens in every later one.
//!
//! Any release may add ops, passes and rewrites, and so change which steps a pass takes. The wording of titles, reasons
//! and diagnostics, the numbers that stand for ops and values, and the serialized form of anything but a link are not
//! promised.

#![warn(missing_docs)]

mod analysis;
mod bytecode;
mod check;
pub mod dialect;
mod dialects;
mod diff;
mod document;
mod dump;
mod editor;
mod emit;
mod exec;
mod export;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod inspect;
mod interfaces;
mod ir;
mod link;
mod ods;
pub mod pass;
mod passes;
mod pdll;
mod pipeline;
pub mod playground;
mod prove;
mod reduce;
mod rewrite;
mod syntax;
mod tablegen;
#[cfg(test)]
mod tests;
mod validate;
mod verify;
