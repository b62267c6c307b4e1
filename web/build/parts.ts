// The parts of the engine, along the lines of core/src.
//
// A part begins at its `doors`, and at each function in its `modules` that is reached through a pointer, such as a
// dialect's definition, a pass, a fold or an op's semantics. It has all that those call and read. What no row cuts off is in
// the first part. So the rows only decide what is downloaded when, and the engine works whatever they say.

export interface PartRule {
  name: string;
  /** Regular expressions for a stretch of a function's path, or of its generic arguments. The first row that matches counts. */
  modules?: string[];
  /** The same, for functions that are cut off even where they are called directly. */
  doors?: string[];
}

const questions = (names: string): string => `worker::reply::backview_web::question::(${names})`;

export const RULES: PartRule[] = [
  { name: "solver", modules: ["backview::prove"], doors: [questions("Prove|ProveSteps"), "^backview::prove"] },
  { name: "reports", doors: [questions("Shrink|Exports"), "question::_::Case", "Verdict::DeserializeSeed"] },
  { name: "logs", modules: ["backview::(dump|validate)"], doors: ["worker::read_log", "Session::of_log", "^backview::dump::(log::Log::feed|replay|reader::\\w+::feed|matching)", "Pair::read"] },
  { name: "c", modules: ["dialects::emitc", "passes::(to_emitc|form_expressions)"], doors: [questions("CSource")] },
  { name: "transform", modules: ["(dialects|passes)::transform"] },
  { name: "tensors", modules: ["dialects::(tensor|linalg|bufferization)", "passes::linalg_to_loops"] },
  { name: "check", modules: ["\\w*semantics\\w*", "backview::exec::(?!scalar)\\w+"], doors: [questions("Notes|Check|CheckSteps|Fits|Signatures|BufferMap")] },
  { name: "inspect", doors: [questions("(?!Run|Restore|Timeline|Panes|Step|PlaceNotes|Offers)\\w+"), "Headings::matches"] },
  { name: "out-parameters", modules: ["passes::add_out_parameter"] },
  { name: "passes", modules: ["passes::(?!canonicalize|cse|out_params)\\w+"] },
  { name: "rewrites", modules: ["passes::(canonicalize|cse)", "simplify", "\\w*patterns", "folds", "ranges", "Operands", "views::constants"] },
  { name: "affine", modules: ["dialects::(affine|cf|math|ub)"] },
  { name: "numbers", doors: ["^(rustc_apfloat|num_bigint)", "dec2flt", "flt2dec", "Literal::float", "Printer::float_of_type"] },
  {
    name: "rarities",
    modules: ["scf::forall", "memref::(dma|atomics|prefetch)"],
    doors: [
      "^backview::syntax::(parse|print)::(affine|elements|resources|opaque|hints|recovery)",
      "Parser::(generic_op|dialect_attr|location_attr|location_or_alias|params|distinct_attr|expected_message|resolve_unusual)",
      "IntegerSet",
      "Printer::(alias_definition|parametric)",
      "constraints::describe",
      "Document::describe",
      "driftsort_main",
      "ipnsort",
      "slice_error_fail",
      "Error::invalid_(type|value)",
    ],
  },
];
