//! One function for each kind of text that Backview reads. Any bytes must get an answer; a panic is a find.

use backview::playground::link::{Link, State, Target};
use backview::playground::page::{
    Offers, checked_passes, hover, is_dump_log, is_pair, offers, pipeline_passes, pipeline_text,
};
use backview::playground::{
    Arguments, LogReader, Outcome, PassRun, Pipeline, Request, Selection, Session, Side, Verdict, ViewSettings,
    read_text,
};

use super::tour::tour;

/// For a program without a RUN line.
const DEFAULT_PIPELINE: &str = "inline,canonicalize,cse,add-out-parameter,convert-linalg-to-loops,lower-affine";

/// Has something for most passes to do.
const PROGRAM: &str = "
func.func private @twice(%a: f32) -> f32 {
  %b = arith.addf %a, %a : f32
  return %b : f32
}
func.func @kernel(%a: memref<2x2xf32>) -> memref<4xf32> {
  %flat = memref.collapse_shape %a [[0, 1]] : memref<2x2xf32> into memref<4xf32>
  %out = memref.alloc() : memref<4xf32>
  affine.for %i = 0 to 4 {
    %x = affine.load %flat[%i] : memref<4xf32>
    %y = func.call @twice(%x) : (f32) -> f32
    affine.store %y, %out[3 - %i] : memref<4xf32>
  }
  return %out : memref<4xf32>
}";

/// A program, run through the passes of its RUN line.
pub fn text(data: &[u8]) {
    let Ok(source) = read_text(data) else { return };
    hover(source.clone(), source.rfind('%').unwrap_or(0) as u32);
    if is_pair(&source) {
        let mut session = Session::run(&Request { source, pipeline: String::new() });
        session.check(&Arguments::default());
        return tour(&mut session);
    }
    let Offers { parts, pipelines } = offers(&source);
    assert!(
        parts.iter().all(|part| source.contains(part.source.trim_end())) && parts.is_sorted_by_key(|part| part.line)
    );
    let offered = pipelines.into_iter().find(|pipeline| Pipeline::parse(pipeline).is_ok());
    let request = Request { source, pipeline: offered.unwrap_or_else(|| DEFAULT_PIPELINE.into()) };
    let mut session = Session::run(&request);
    tour(&mut session);
    // A message may quote the input, and the fuzzer learns to write what is looked for.
    let blames =
        |pass: &PassRun, message: &str| message.starts_with(&format!("`{}` left the program invalid", pass.name));
    let Outcome { diagnostics, passes, .. } = session.outcome();
    let broken = diagnostics.iter().find(|said| passes.iter().any(|pass| blames(pass, &said.message)));
    assert!(broken.is_none(), "{broken:?}");
    if session.outcome().ran {
        assert_reads_back(&mut session);
        assert_behaves_alike(&mut session, &request.pipeline);
    }
}

pub fn assert_reads_back(session: &mut Session) {
    let custom = ViewSettings::default().with_mlir_names(true);
    let side = if session.succeeded() { Side::After } else { Side::Before };
    for view in [ViewSettings::default(), custom.with_generic(true).with_locations(true)] {
        let source = session.text(Selection::Pipeline, side, view);
        let again = Session::run(&Request { source, pipeline: String::new() });
        assert!(again.succeeded(), "what was printed does not read back: {:?}", again.outcome().diagnostics);
    }
}

fn assert_behaves_alike(session: &mut Session, pipeline: &str) {
    // These two copy faults of their originals on purpose.
    let may_differ = pipeline.contains("compat") || pipeline.contains("buffer-results-to-out-params");
    if let Verdict::Different(difference) = session.check(&Arguments::default()) {
        assert!(may_differ, "the passes changed what the program does: {difference:?}");
    }
}

/// A pipeline, run on one program.
pub fn pipeline(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    offers(&format!("// RUN: mlir-opt %s {text}"));
    checked_passes(&text);
    if let Some(passes) = pipeline_passes(&text) {
        pipeline_passes(&pipeline_text(&passes));
    }
    let request = Request { source: PROGRAM.into(), pipeline: text.into() };
    assert!(!request.command("input.mlir").contains(char::is_control));
    match Pipeline::parse(&request.pipeline) {
        Ok(pipeline) if !pipeline.is_empty() => {
            let anchored = pipeline.anchored();
            assert_eq!(Pipeline::parse(&anchored).map(|again| again.anchored()), Ok(anchored));
            Session::run(&request).lit_test();
        }
        _ => {}
    }
}

/// A link's fragment. No mutation gets past its checksum, so the bytes are also tried as the JSON inside.
pub fn link(data: &[u8]) {
    let packed = serde_json::from_slice::<State>(data).map(|state| Link { target: Target::State(state), embed: false });
    let Some(link) = packed.ok().or_else(|| Link::parse(&String::from_utf8_lossy(data)).ok()?) else { return };
    assert_eq!(Link::parse(&link.fragment()), Ok(Some(link.clone())));
    if let Target::State(state) = link.target {
        let selection = state.selection().unwrap_or(Selection::Pipeline);
        let mut session = Session::run(&Request { source: state.source, pipeline: state.pipeline });
        session.text(selection, Side::After, state.view);
        for note in &state.lesson.notes {
            session.find_step(&note.title, note.occurrence);
        }
    }
}

/// A log of IR dumps, which must read alike however it is cut into chunks.
pub fn dump(data: &[u8]) {
    is_dump_log(&String::from_utf8_lossy(data));
    let [mut whole, cut] = [usize::MAX, 7].map(|size| {
        let mut reader = LogReader::default();
        data.chunks(size).for_each(|chunk| reader.feed(chunk));
        reader.finish()
    });
    assert_eq!(whole.outcome(), cut.outcome());
    tour(&mut whole);
    let verdict = whole.check(&Arguments::default());
    whole.markdown("", Some(&verdict));
    whole.lit_test();
    (0..8).for_each(|op| _ = whole.history_in_log(op, Selection::Pipeline));
}
