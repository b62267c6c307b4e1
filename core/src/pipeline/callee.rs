//! The passes that a pipeline may name: those that are built in, and those that its caller brings.

use crate::ir::{Op, Result, ensure};
use crate::pass;
use crate::passes::{self, Options, PASSES, PassOption};
use crate::rewrite::Rewriter;

#[derive(Clone)]
pub(super) struct Callee {
    pub name: &'static str,
    pub summary: &'static str,
    pub anchor: Option<&'static str>,
    pub options: &'static [PassOption],
    body: Body,
}

#[derive(Clone)]
enum Body {
    BuiltIn(&'static passes::Pass),
    Outside(pass::Pass),
}

impl Callee {
    pub fn all(outside: &[pass::Pass]) -> Result<Vec<Callee>> {
        let mut all: Vec<Callee> = PASSES.iter().copied().map(Callee::built_in).collect();
        for pass in outside {
            let (name, summary) = (pass.name, pass.summary);
            ensure!(
                name.split('-').all(is_word),
                "`{}` is not lower-case words joined by hyphens, as a pass's name is",
                name
            );
            ensure!(all.iter().all(|other| other.name != name), "two passes are called `{}`", name);
            all.push(Callee { name, summary, anchor: None, options: &[], body: Body::Outside(pass.clone()) });
        }
        Ok(all)
    }

    fn built_in(pass: &'static passes::Pass) -> Callee {
        let &passes::Pass { name, summary, anchor, options, .. } = pass;
        Callee { name, summary, anchor, options, body: Body::BuiltIn(pass) }
    }

    pub fn is_outside(&self) -> bool {
        matches!(self.body, Body::Outside(_))
    }

    pub fn run<'a>(&self, mut rewriter: Rewriter<'a>, target: Op, options: &Options) -> (Rewriter<'a>, Result) {
        match &self.body {
            Body::BuiltIn(pass) => {
                let outcome = (pass.run)(&mut rewriter, target, options);
                (rewriter, outcome)
            }
            Body::Outside(pass) => pass.run(rewriter, target),
        }
    }
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}
