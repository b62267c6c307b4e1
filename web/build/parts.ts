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

  // Dialects beyond the core ones, each with its passes and its semantics.
  { name: "c", modules: ["dialects::emitc", passes("to_emitc|form_expressions")] },
  { name: "transform", modules: ["(dialects|passes)::transform"] },
  {
    name: "vectors",
    modules: ["dialects::(vector|index)", passes("lower_vector|vector_to_scf"), "to_llvm::(index|vector(?!::prepare))"],
    doors: ["prepare_for_llvm"],
  },
  { name: "llvm", modules: ["dialects::llvm", passes("to_llvm|math_to_libm")] },
  { name: "bufferization", modules: ["bufferize", "bufferizable", passes("one_shot_bufferize")] },
  { name: "deallocation", modules: ["dialects::bufferization", passes("deallocation")], doors: [passes("deallocation::deallocate")] },
  { name: "tensors", modules: ["dialects::(tensor|linalg)", passes("\\w*linalg\\w*")] },

  // What the page asks for once the first step shows.
  {
    name: "check",
    modules: ["\\w*semantics\\w*", "dialects::runner", "backview::exec::(?!scalar)\\w+"],
    doors: [questions("Notes|Check|CheckSteps|Fits|Signatures|Execute")],
  },
  { name: "inspect", doors: [questions("(?!(Run|Restore|Timeline|Panes|Step|PlaceNotes|Offers)\\b)\\w+"), "Headings::matches"] },

  // The rest of the core dialects, and their passes.
  { name: "as-written", doors: ["^backview::syntax::(parse|print)::as_written", "verify::as_written::Survey"] },
  { name: "out-parameters", modules: [passes("add_out_parameter")] },
  { name: "buffers", modules: [passes("buffer_\\w+|drop_equivalent\\w+|promote_buffers_to_stack")] },
  { name: "memrefs", modules: [passes("memref_\\w+|fold_memref_alias_ops|expand_strided_metadata")] },
  {
    name: "core",
    modules: [
      "dialects::(affine|cf|math|ub|scf::(forall|parallel)|memref::(dma|atomics|prefetch)|builtin::upgrades)",
      passes("(?!out_params)\\w+"),
      "simplify|\\w*patterns|folds|ranges|views::(constants|reshapes)",
    ],
    doors: ["^backview::syntax::(parse|print)::(affine|elements|resources)", "^(rustc_apfloat|num_bigint)", "dec2flt|flt2dec"],
  },
];
