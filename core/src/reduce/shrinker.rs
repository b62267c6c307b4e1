//! Shrinks a failing request, by trying smaller ones and keeping each that fails in the same way.

use std::ops::Range;

use super::failure::Failure;
use super::site::Site;
use super::{control, ops, signatures, text};
use crate::document::{Document, Input, ViewSettings};
use crate::ir::{Ir, Trait};
use crate::pipeline::{Pipeline, Request, pipeline_passes, pipeline_text};
use crate::syntax::{print, suggested_name};
use crate::verify::verify;

/// One way to make a request smaller, which applies at a list of sites. An edit may leave the program invalid.
enum Move {
    Passes,
    Program(fn(&Ir) -> Vec<Site>, fn(&mut Ir, Site)),
    Sizes,
    /// For a text that is not a valid program.
    Lines,
}

/// The coarse ones come first, so that the fine ones have little left to do.
const MOVES: [Move; 12] = [
    Move::Lines,
    Move::Program(ops::symbols, ops::remove),
    Move::Passes,
    Move::Program(control::branches, control::take_branch),
    Move::Program(control::blocks_to_merge, control::merge_block),
    Move::Program(ops::all_but_terminators, ops::remove),
    Move::Program(control::regions, control::unwrap_region),
    Move::Program(signatures::results, signatures::remove_result),
    Move::Program(signatures::unused_arguments, signatures::remove_argument),
    Move::Program(control::unused_block_arguments, control::remove_block_argument),
    Move::Program(ops::attributes, ops::remove_attribute),
    Move::Sizes,
];

/// A search that goes one try at a time, so that its caller can show progress and stop at any moment.
pub struct Shrinker {
    best: Request,
    failure: Failure,
    tries: u32,
    /// The index of the current move.
    current: usize,
    /// The sites to try next. At first they are all tried at once, then by halves, and so on down to one.
    batch: Range<usize>,
    /// Whether anything was gained since the first move.
    has_gained: bool,
}

const ALL_SITES: Range<usize> = 0..usize::MAX;

impl Shrinker {
    /// Starts from `request`, or says why there is nothing to shrink.
    pub fn new(request: &Request) -> Result<Shrinker, String> {
        Pipeline::parse(&request.pipeline).map_err(|error| format!("the pipeline is wrong: {}", error.message))?;
        let failure = Failure::of(request)?;
        let suspect = if let Failure::Different { function, .. } = &failure { Some(function.clone()) } else { None };
        // Candidates are printed, so they are only comparable in size with a start that is printed too.
        let mut starts = suspect.map(Some).into_iter().chain([None]).filter_map(|suspect| {
            let mut ir = load(&request.source)?;
            suspect.into_iter().for_each(|function| ops::keep_only(&mut ir, &function));
            verify(&ir).is_empty().then(|| Request { source: text_of(ir), ..request.clone() })
        });
        let best = starts.find(|start| failure.is_shown_by(start)).unwrap_or_else(|| request.clone());
        Ok(Shrinker { best, failure, tries: 0, current: 0, batch: ALL_SITES, has_gained: false })
    }

    /// The smallest request so far. It always fails as the first did.
    pub fn best(&self) -> &Request {
        &self.best
    }

    /// How many candidates have been run.
    pub fn tries(&self) -> u32 {
        self.tries
    }

    /// Tries one candidate at most. Returns `false` once no move gains anything more.
    pub fn advance(&mut self) -> bool {
        let Some(current) = MOVES.get(self.current) else { return false };
        let (site_count, candidate) = current.apply(&self.best, &self.batch);
        let width = self.batch.len().min(site_count);
        if self.batch.start >= site_count {
            match width {
                0 | 1 => self.next_move(),
                _ => self.batch = 0..width.div_ceil(2),
            }
        } else if let Some(smaller) = candidate.filter(|candidate| self.is_better(candidate)) {
            // The sites that follow move up into the batch.
            (self.best, self.has_gained) = (smaller, true);
        } else {
            self.batch = self.batch.start + width..self.batch.start + 2 * width;
        }
        true
    }

    fn next_move(&mut self) {
        (self.current, self.batch) = (self.current + 1, ALL_SITES);
        if self.current == MOVES.len() && std::mem::take(&mut self.has_gained) {
            self.current = 0;
        }
    }

    /// Each gain is a step down in a strict order, which is why the search ends.
    fn is_better(&mut self, candidate: &Request) -> bool {
        if size(candidate) >= size(&self.best) {
            return false;
        }
        self.tries += 1;
        self.failure.is_shown_by(candidate)
    }
}

fn size(Request { source, pipeline }: &Request) -> (usize, usize, usize, &str) {
    (pipeline_passes(pipeline).map_or(0, |passes| passes.len()), source.lines().count(), source.len(), source)
}

impl Move {
    /// How many sites there are, and the request with the move made at those in `batch`, if that is valid.
    fn apply(&self, request: &Request, batch: &Range<usize>) -> (usize, Option<Request>) {
        let with_source = |source| Request { source, pipeline: request.pipeline.clone() };
        match (self, load(&request.source)) {
            (Move::Passes, _) => {
                let mut passes = pipeline_passes(&request.pipeline).unwrap_or_default();
                let count = passes.len();
                passes.drain(batch.start.min(count)..batch.end.min(count));
                (count, Some(Request { pipeline: pipeline_text(&passes), ..request.clone() }))
            }
            (Move::Program(sites, edit), Some(mut ir)) => {
                let sites = sites(&ir);
                for &site in within(&sites, batch) {
                    if ir.is_live(site.0) {
                        edit(&mut ir, site);
                    }
                }
                (sites.len(), verify(&ir).is_empty().then(|| with_source(text_of(ir))))
            }
            (Move::Sizes, Some(_)) => {
                let sites = text::smaller_sizes(&request.source);
                let resized = text::resize(&request.source, within(&sites, batch));
                (sites.len(), load(&resized).map(|ir| with_source(text_of(ir))))
            }
            (Move::Lines, None) => {
                let sites = text::stretches(&request.source);
                (sites.len(), Some(with_source(text::without_lines(&request.source, within(&sites, batch)))))
            }
            _ => (0, None),
        }
    }
}

fn within<'a, T>(sites: &'a [T], batch: &Range<usize>) -> &'a [T] {
    &sites[batch.start.min(sites.len())..batch.end.min(sites.len())]
}

fn load(source: &str) -> Option<Ir> {
    Document::new(Input::Source, "", source.to_owned()).load().ok()
}

fn text_of(mut ir: Ir) -> String {
    // Once its size has shrunk, `%c64` would be a lie.
    for op in ir.walk(ir.root()) {
        if let (true, &[result]) = (ir.has_trait(op, Trait::ConstantLike), ir.results(op))
            && ir.value_name(result).is_some_and(|name| ir.text(name).contains(|c: char| c.is_ascii_digit()))
            && let Some(name) = suggested_name(&ir, op, result)
        {
            ir.set_value_name(result, ir.name(&name));
        }
    }
    let document = Document::new(Input::Source, "", String::new());
    print(&ir, ir.root(), document.print_options(ViewSettings::default()))
}
