//! "Why not?": what the rewrites of a pass say to an op, at any point of a recording.

use serde::{Deserialize, Serialize};

use crate::document::Place;
use crate::pipeline::Recording;
use crate::rewrite::{Driver, Greedy, PatternSet, TriedRewrite};
use crate::syntax::Printer;
use crate::verify::verify;

/// A fold or a pattern, tried on one op.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    /// The pass that tries it.
    pub pass: String,
    /// The title that its step would have.
    pub pattern: String,
    /// Why it declines, with IR between backticks. `None` if it applies.
    pub refusal: Option<String>,
    /// For a pattern in a file: the part that does not match, or all of it if it applies.
    pub place: Option<Place>,
}

const CANONICALIZE: &str = "canonicalize";

/// What the pass with the index `pass` tries on an op as it stands at `point`, and then what `canonicalize` would.
pub fn why_not(recording: &mut Recording, op: u32, pass: usize, point: usize) -> Vec<Attempt> {
    let Some(op) = recording.op(op).filter(|&op| recording.seek(point).is_live(op)) else { return Vec::new() };
    let Recording { ir, passes, drivers, document, .. } = recording;
    let name = passes.get(pass).map_or(CANONICALIZE, |pass| &pass.name);
    let mut answers = Vec::new();
    if verify(ir).is_empty() {
        let own = drivers.get(pass).and_then(|all| all.iter().rfind(|it| it.0 <= point).or(all.first()));
        answers.extend(own.map(|(_, driver)| (name, driver.trials(ir, op))));
        if own.is_none() || name != CANONICALIZE {
            answers.push((CANONICALIZE, Greedy::new(PatternSet::default().with_canonicalizations()).trials(ir, op)));
        }
    } else {
        let refusal = Some("the pass is in the middle of a change here, and the program is not valid".into());
        answers.push((name, vec![TriedRewrite::new("Any rewrite", refusal)]));
    }
    let attempt = |pass: &str, TriedRewrite { title, refusal, place }| Attempt {
        pass: pass.to_owned(),
        pattern: title.into_owned(),
        refusal: refusal.map(|reason| Printer::new(ir).plain_text(&reason)),
        place: place.and_then(|span| document.files.place(span)),
    };
    answers.into_iter().flat_map(|(pass, trials)| trials.into_iter().map(move |trial| attempt(pass, trial))).collect()
}
