//! Shrinks a failing request, by trying smaller ones and keeping each that fails in the same way.

use std::ops::Range;

use super::case::Case;
use super::failure::{Failure, Tool};
use super::site::Site;
use super::{control, ops, signatures, text};
use crate::check::Arguments;
use crate::document::Files;
use crate::ir::Ir;
use crate::pipeline::{Pipeline, Request, pipeline_passes, pipeline_text};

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
    best: Case,
    failure: Failure,
    tool: Option<Box<Tool>>,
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
        Shrinker::with_arguments(request, &Arguments::default())
    }

    /// The same, where the check tries `arguments` first.
    pub fn with_arguments(request: &Request, arguments: &Arguments) -> Result<Shrinker, String> {
        Shrinker::with_files(request, arguments, &Files::default())
    }

    /// The same, with dialects and patterns beside the program. Their files are not shrunk.
    pub fn with_files(request: &Request, arguments: &Arguments, files: &Files) -> Result<Shrinker, String> {
        if let Some(error) = files.diagnostics().last().filter(|_| files.has_errors()) {
            return Err(format!("a file beside the program is wrong: {}", error.message));
        }
        Pipeline::parse(&request.pipeline).map_err(|error| format!("the pipeline is wrong: {}", error.message))?;
        Shrinker::start(request, arguments, files, None)
    }

    /// The same, where `tool` stands in for a pipeline: given a program, it gives another or says how it failed. The
    /// result fails in the tool with the same words but for their numbers, or differs in the same function.
    pub fn with_tool(
        source: &str,
        arguments: &Arguments,
        tool: impl Fn(&str) -> Result<String, String> + Send + Sync + 'static,
    ) -> Result<Shrinker, String> {
        Shrinker::start(
            &Request { source: source.to_owned(), pipeline: String::new() },
            arguments,
            &Files::default(),
            Some(Box::new(tool)),
        )
    }

    fn start(
        request: &Request,
        arguments: &Arguments,
        files: &Files,
        tool: Option<Box<Tool>>,
    ) -> Result<Shrinker, String> {
        let mut case = Case { request: request.clone(), arguments: arguments.clone(), files: files.clone() };
        let failure = Failure::of(&case, tool.as_deref())?;
        let suspect = if let Failure::Different { function, .. } = &failure { Some(function.clone()) } else { None };
        case.arguments = match case.load().filter(|_| suspect.is_some()) {
            Some(ir) => arguments.named_in(&ir),
            // An error comes before anything runs.
            None => Arguments::default(),
        };
        // Candidates are printed, so they are only comparable in size with a start that is printed too.
        let mut starts = suspect.map(Some).into_iter().chain([None]).filter_map(|suspect| {
            case.edited(case.load()?, |ir| suspect.into_iter().for_each(|function| ops::keep_only(ir, &function)))
        });
        let best = starts.find(|start| failure.is_shown_by(start, tool.as_deref())).unwrap_or_else(|| case.clone());
        Ok(Shrinker { best, failure, tool, tries: 0, current: 0, batch: ALL_SITES, has_gained: false })
    }

    /// The smallest request so far. Given its [`arguments`](Self::arguments), it always fails as the first did.
    pub fn best(&self) -> &Request {
        &self.best.request
    }

    /// The user's arguments as they fit [`best`](Self::best), whose function may have lost some.
    pub fn arguments(&self) -> &Arguments {
        &self.best.arguments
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
    fn is_better(&mut self, candidate: &Case) -> bool {
        if candidate.size() >= self.best.size() {
            return false;
        }
        self.tries += 1;
        self.failure.is_shown_by(candidate, self.tool.as_deref())
    }
}

impl Move {
    /// How many sites there are, and the case with the move made at those in `batch`, if that is valid.
    fn apply(&self, case: &Case, batch: &Range<usize>) -> (usize, Option<Case>) {
        let Request { source, pipeline } = &case.request;
        match (self, case.load()) {
            (Move::Passes, _) => {
                let mut passes = pipeline_passes(pipeline).unwrap_or_default();
                let count = passes.len();
                passes.drain(batch.start.min(count)..batch.end.min(count));
                let request = Request { source: source.clone(), pipeline: pipeline_text(&passes) };
                (count, Some(case.with_request(request)))
            }
            (Move::Program(sites, edit), Some(ir)) => {
                let sites = sites(&ir);
                let edit_all = |ir: &mut Ir| {
                    for &site in within(&sites, batch) {
                        if ir.is_live(site.0) {
                            edit(ir, site);
                        }
                    }
                };
                (sites.len(), case.edited(ir, edit_all))
            }
            (Move::Sizes, Some(_)) => {
                let sites = text::smaller_sizes(source);
                let resized = case.with_source(text::resize(source, within(&sites, batch)));
                (sites.len(), resized.load().and_then(|ir| resized.edited(ir, |_| ())))
            }
            (Move::Lines, None) => {
                let sites = text::stretches(source);
                (sites.len(), Some(case.with_source(text::without_lines(source, within(&sites, batch)))))
            }
            _ => (0, None),
        }
    }
}

fn within<'a, T>(sites: &'a [T], batch: &Range<usize>) -> &'a [T] {
    &sites[batch.start.min(sites.len())..batch.end.min(sites.len())]
}
