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
  /** Whether a worker fetches it only when it needs it, even after the first step shows. */
  isOnDemand?: boolean;
}

const questions = (names: string): string => `worker::reply::backview_web::question::(${names})`;

const passes = (names: string): string => `passes::(${names})`;

export const RULES: PartRule[] = [
  // What only some documents or some buttons need.
  { name: "tablegen", isOnDemand: true, modules: ["backview::(ods|pdll|tablegen)", passes("apply_patterns")], doors: ["^backview::(ods::load_dialects|pdll::load_patterns)", "Files::load_with"] },
  { name: "bytecode", isOnDemand: true, doors: [questions("Bytecode|ReadBytecode")] },
  { name: "solver", isOnDemand: true, modules: ["backview::prove"], doors: [questions("Prove|ProveSteps"), "^backview::prove"] },
  { name: "reports", isOnDemand: true, doors: [questions("Shrink|Exports"), "question::_::Case", "Verdict::DeserializeSeed"] },
  {
    name: "logs",
    isOnDemand: true,
    modules: ["backview::(dump|validate)"],
    doors: ["worker::read_log", "Session::of_log", "^backview::dump::(log::Log::feed|replay|reader::\\w+::feed|matching)", "Pair::read"],
  },

  // Dialects share the formulas that are alike, under the name of any one of them.
  { name: "formulas", modules: ["Operands"] },

  // Dialects beyond the core ones, each with its passes and its semantics.
  { name: "c", modules: ["dialects::emitc", passes("to_emitc|form_expressions")] },
  { name: "transform", modules: ["(dialects|passes)::transform"] },
  { name: "vectors", modules: ["dialects::(vector|index)", passes("lower_vector|vector_to_scf"), "to_llvm::(vector|index)"] },
  { name: "llvm", modules: ["dialects::llvm", passes("to_llvm|math_to_libm")] },
  {
    name: "bufferization",
    modules: ["bufferize", "bufferizable", passes("one_shot_bufferize|deallocation|buffer_hoisting|drop_equivalent\\w+")],
    doors: [passes("deallocation::deallocate")],
  },
  { name: "tensors", modules: ["dialects::(tensor|linalg|bufferization)", passes("\\w*linalg\\w*")] },

  // What the page asks for once the first step shows.
  {
    name: "check",
    modules: ["\\w*semantics\\w*", "dialects::runner", "backview::exec::(?!scalar)\\w+"],
    doors: [questions("Notes|Check|CheckSteps|Fits|Signatures|Execute")],
  },
  { name: "inspect", doors: [questions("(?!(Run|Restore|Timeline|Panes|Step|PlaceNotes|Offers)\\b)\\w+"), "Headings::matches"] },

  // The core dialects and their passes.
  { name: "out-parameters", modules: [passes("add_out_parameter")] },
  { name: "buffers", modules: [passes("buffer_results_to_out_params|promote_buffers_to_stack|memref_\\w+|fold_memref_alias_ops|expand_strided_metadata")] },
  { name: "lowerings", modules: [passes("lower_affine|scf_to_cf|arith_expand|reconcile_unrealized_casts")] },
  { name: "rewrites", modules: [passes("(?!out_params)\\w+"), "simplify", "\\w*patterns", "folds", "ranges", "views::(constants|reshapes)"] },
  { name: "affine", modules: ["dialects::(affine|cf|math|ub)"], doors: ["^backview::syntax::(parse|print)::affine", "Printer::alias_definition"] },
  { name: "long-lists", doors: ["driftsort_main", "ipnsort"] },
  { name: "numbers", doors: ["^(rustc_apfloat|num_bigint)", "dec2flt", "flt2dec", "Literal::float", "Printer::float_of_type"] },
  { name: "as-written", doors: ["^backview::syntax::(parse|print)::as_written", "verify::as_written::Survey"] },
  {
    // What few programs, and few uses of the page, need of the code around them.
    name: "extras",
    doors: [
      "OpState::read_rare",
      "Parser::stripped_params",
      "dump::log::has_dumps",
      "Session::signatures",
      "command_line::read_command_line",
      "compare_locally",
      "str::to_lowercase",
      "PipelinePass::DeserializeSeed",
      "out_params::(temporaries::Temporaries::add|sharing::Sharing::(new|roots_of|use_after))",
      "Planner::check_room",
      "frees::frees_of_pipeline",
      "Buffers::accesses",
    ],
    modules: ["func::(verify_constant|call_directly|parse_indirect_call)", "Session::matches"],
  },
  {
    // Rare syntax, and errors.
    name: "rarities",
    modules: ["scf::(forall|parallel)", "builtin::upgrades", "memref::(dma|atomics|prefetch)"],
    doors: [
      "^backview::syntax::(parse|print)::(elements|resources|opaque|hints|recovery)",
      "Parser::(generic_op|dialect_attr|location_attr|location_or_alias|params|distinct_attr|expected_message|resolve_unusual)",
      "IntegerSet",
      "Printer::parametric",
      "constraints::describe",
      "Document::describe",
      "slice_error_fail",
      "Error::invalid_(type|value)",
    ],
  },
];
