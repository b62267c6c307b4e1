//! Passes of your own, which get steps, diffs and the check like those that are built in.
//!
//! A [`Pass`] is a name and a function. The function looks at the program and changes it through an [`Editor`].
//! [`Session::run_with`](crate::playground::Session::run_with) and
//! [`Pipeline::parse_with`](crate::playground::Pipeline::parse_with) let a pipeline name it. Nothing is registered.
//!
//! ```
//! use backview::pass::Pass;
//! use backview::playground::{Request, Session};
//!
//! let sweep = Pass::new("sweep", "Erases pure ops whose results nothing uses.", |editor| {
//!     for op in editor.walk(editor.scope()).into_iter().rev() {
//!         if let [result] = editor.results(op)[..]
//!             && editor.is_pure(op)
//!             && editor.users(result).is_empty()
//!         {
//!             editor.erase(op)?;
//!             editor.step("Erase an unused op", "Nothing uses {}.", &[result.into()])?;
//!         }
//!     }
//!     Ok(())
//! });
//!
//! let source = "func.func @f(%a: i32) { %twice = arith.addi %a, %a : i32 return }";
//! let request = Request { source: source.into(), pipeline: "sweep,cse".into() };
//! let session = Session::run_with(&request, &[sweep]);
//! assert!(session.succeeded());
//! assert_eq!(session.step(1).unwrap().title, "Erase an unused op");
//! ```

mod editor;
mod edits;
mod error;
mod ids;

pub use editor::Editor;
pub use error::{Error, Result};
pub use ids::{Mention, Op, Value};

use std::sync::Arc;

use crate::ir;
use crate::rewrite::Rewriter;

type Body = dyn Fn(&mut Editor<'_>) -> Result + Send + Sync;

/// A pass that is defined outside this crate.
#[derive(Clone)]
pub struct Pass {
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
    body: Arc<Body>,
}

impl Pass {
    /// `name` is what a pipeline calls it: lower-case words joined by hyphens. `summary` is one sentence.
    ///
    /// `run` is called once for each op that the pipeline nests the pass under. An error ends the pipeline.
    /// Such a pass has no options in a pipeline; a closure can capture its settings.
    pub fn new(
        name: &'static str,
        summary: &'static str,
        run: impl Fn(&mut Editor<'_>) -> Result + Send + Sync + 'static,
    ) -> Pass {
        Pass { name, summary, body: Arc::new(run) }
    }

    /// The editor holds the rewriter while the pass runs, so that its type has only one lifetime.
    pub(crate) fn run<'p>(&self, rewriter: Rewriter<'p>, scope: ir::Op) -> (Rewriter<'p>, ir::Result) {
        let mut editor = Editor::new(rewriter, scope);
        let outcome = (self.body)(&mut editor).map_err(Error::into_diagnostic);
        (editor.rewriter, outcome)
    }
}
