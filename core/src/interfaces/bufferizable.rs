//! `BufferizableOpInterface`: what an op on tensors will do to their buffers, and how it becomes ops on those.
//!
//! The methods with which an op rewrites itself name ops, so they are in `dialects/bufferization/buffers.rs`.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::ir::{Attr, Ir, MemRefType, Message, Op, OpDef, Result, Symbols, Type, TypeKind, Use, Value};
use crate::rewrite::Rewriter;

/// Replaces an op with ops on buffers, or changes it into one. The cursor stands before it.
pub type BufferizeFn = fn(&mut Rewriter, &mut BufferizationState, Op);

/// The record of an op that `one-shot-bufferize` can bufferize.
#[derive(Clone, Copy)]
pub struct Bufferizable {
    /// The title of its step.
    pub title: &'static str,
    /// One sentence on what it becomes.
    pub explanation: &'static str,
    /// `None` for an op that is rewritten together with the op around it, as a terminator is.
    pub rewrite: Option<BufferizeFn>,
    /// What the op does with the tensor operand at a position.
    pub access: fn(&Ir, &BufferizationState, Op, usize) -> TensorAccess,
    /// What is special about a result or a block argument.
    pub origin: fn(&Ir, &BufferizationState, Value) -> TensorOrigin,
    /// The type of the buffer of a result or a block argument.
    pub buffer_type: fn(&Ir, &BufferizationState, Value) -> Type,
    /// Refuses an op of this name that cannot be bufferized after all. `rewrite` cannot fail.
    pub check: fn(&Ir, Op) -> Result,
    /// Whether the op is done with each element of the first operand when it writes that element of the second.
    pub is_elementwise: fn(&Ir, Op, [usize; 2]) -> bool,
    /// Whether the op may run its regions more than once.
    pub repeats: fn(&Ir, Op) -> bool,
    /// The tensors that a loop hands from one round to the next.
    pub lanes: fn(&Ir, Op) -> Vec<Lane>,
    /// A value for each dynamic size of a result, made from the operands: MLIR's `reifyResultShapes`.
    pub result_sizes: Option<fn(&mut Rewriter, Value) -> Vec<Value>>,
    pub subset: Option<SubsetInsertion>,
}

impl Bufferizable {
    /// An op that reads its tensor operands, and whose tensor results get new buffers.
    pub const fn new(title: &'static str, explanation: &'static str, rewrite: BufferizeFn) -> Bufferizable {
        Bufferizable { title, explanation, rewrite: Some(rewrite), ..Bufferizable::WITH_PARENT }
    }

    /// An op that reads its tensor operands, and that the op around it rewrites.
    pub const WITH_PARENT: Bufferizable = Bufferizable {
        title: "",
        explanation: "",
        rewrite: None,
        access: |_, _, _, _| TensorAccess::read(),
        origin: |_, _, _| TensorOrigin::default(),
        buffer_type: |ir, _, tensor| ir.identity_buffer_type(ir.type_of(tensor), None),
        check: |_, _| Ok(()),
        is_elementwise: |_, _, _| false,
        repeats: |ir, op| !ir.runs_one_region_once(op),
        lanes: |_, _| Vec::new(),
        result_sizes: None,
        subset: None,
    };
}

/// What an op does with the buffer of one operand, if that is used in place. The default is nothing.
#[derive(Clone, Default)]
pub struct TensorAccess {
    /// Whether the old elements matter. They do to an op that writes only some of them.
    pub reads: bool,
    pub writes: bool,
    /// The values that will lie in the same buffer.
    pub aliases: SmallVec<[(Value, BufferRelation); 1]>,
    /// The block argument that takes over the buffer. The op reads if that is read.
    pub carried: Option<Value>,
    /// Whether the op works in the buffer while it runs other ops, so that nothing else may write it meanwhile.
    pub is_exclusive: bool,
    /// Whether no copy may stand in for the operand.
    pub must_be_in_place: bool,
}

impl TensorAccess {
    pub fn read() -> TensorAccess {
        TensorAccess { reads: true, ..TensorAccess::default() }
    }

    /// The operand is a destination, and `result` is its buffer afterwards.
    pub fn update(result: Value, reads: bool) -> TensorAccess {
        TensorAccess { reads, writes: true, ..TensorAccess::alias(result, BufferRelation::Equivalent) }
    }

    /// The op touches no element, and only passes the buffer on to `value`.
    pub fn alias(value: Value, relation: BufferRelation) -> TensorAccess {
        TensorAccess { aliases: smallvec![(value, relation)], ..TensorAccess::default() }
    }
}

/// How the buffer of a value relates to that of the operand which it aliases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BufferRelation {
    /// It is all of that buffer.
    Equivalent,
    /// It is all of that buffer, or of another operand's.
    OneOf,
    /// It is all of that buffer, if each round of the loop hands on the buffer that it got.
    Carried,
    /// It may be any part of that buffer.
    Unknown,
}

#[derive(Clone, Default)]
pub struct TensorOrigin {
    pub contents: TensorContents,
    /// Why the buffer may not be written, as the end of a sentence: "it is a constant".
    pub read_only: Option<&'static str>,
    /// Other values of the same op that may lie in the same buffer, whatever is decided.
    pub shares_with: SmallVec<[Value; 1]>,
}

/// Where the elements of a result come from.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum TensorContents {
    /// From the op, unless it only passes on the buffer of an operand.
    #[default]
    Implied,
    /// From an operand that it aliases, or else from the op.
    MaybeNew,
    Undefined,
}

/// One tensor that a region of a loop ends with.
#[derive(Clone, Copy)]
pub struct Lane {
    /// Which of the loop's carried values it is.
    pub position: usize,
    pub yielded: Use,
    /// The argument by which that region received the value at this position.
    pub argument: Option<Value>,
}

/// `SubsetInsertionOpInterface`: the op puts its first operand into a part of its second, which its others select.
#[derive(Clone, Copy)]
pub struct SubsetInsertion {
    /// Whether a value is known to be that very part.
    pub is_same_subset: fn(&Ir, Op, Value) -> bool,
    /// Makes that part as a tensor at the cursor, if it can.
    pub extract: fn(&mut Rewriter, Op) -> Option<Value>,
}

/// Which layout a buffer gets where no op settles it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum LayoutMap {
    /// Fully dynamic, but a result gets the layout that the function's body gives it.
    #[default]
    Infer,
    FullyDynamic,
    Identity,
}

/// What one run of the pass has settled so far.
#[derive(Default)]
pub struct BufferizationState {
    pub function_layout: LayoutMap,
    /// For the results of ops that are not bufferized.
    pub unknown_layout: LayoutMap,
    /// That of each allocation; 0 for none.
    pub alignment: i64,
    /// The buffer type of each tensor in the function at hand.
    pub types: FxHashMap<Value, Type>,
    /// For each `alloc_tensor` that the pass has made as a copy, why. It is empty unless steps are recorded.
    pub causes: FxHashMap<Value, Message>,
    pub functions: FxHashMap<Op, FunctionInfo>,
    /// Whether some function may return a buffer that cannot be written.
    pub has_read_only_tensors: bool,
    pub symbols: Symbols,
    /// For each module, the globals in it.
    pub globals: FxHashMap<Op, Globals>,
}

#[derive(Default)]
pub struct FunctionInfo {
    /// The calls of the function.
    pub calls: Vec<Op>,
    /// Whether something relies on its result types before its body is bufferized, as a recursive call does.
    pub keeps_result_types: bool,
    /// `None` until the body has been analysed, and for good if it is missing or leads to a recursion.
    pub summary: Option<FunctionSummary>,
}

/// What a function does to buffers, as far as its callers must know.
#[derive(Clone, Default)]
pub struct FunctionSummary {
    pub arguments: Vec<ArgumentSummary>,
    pub results: Vec<ResultSummary>,
}

#[derive(Clone, Default)]
pub struct ArgumentSummary {
    pub reads: bool,
    pub writes: bool,
    /// The results that may lie in its buffer.
    pub results: Vec<usize>,
}

#[derive(Clone, Default)]
pub struct ResultSummary {
    /// The argument whose buffer it always is.
    pub equivalent: Option<usize>,
    /// Earlier results that may lie in the same buffer.
    pub shares_with: Vec<usize>,
    pub is_read_only: bool,
}

#[derive(Default)]
pub struct Globals {
    /// The name of a constant global that has these elements.
    pub by_contents: FxHashMap<Attr, Attr>,
    /// Each symbol's name, and the suffix to try next for a global that wants it.
    pub taken: FxHashMap<String, u32>,
}

impl OpDef {
    pub fn bufferizable(&mut self, interface: Bufferizable) -> &mut Self {
        self.with(interface)
    }
}

impl Ir {
    pub fn bufferizable(&self, op: Op) -> Option<&Bufferizable> {
        self.record::<Bufferizable>(op)
    }

    pub fn is_tensor_value(&self, value: Value) -> bool {
        // The predefined types, which are the commonest, need no look-up.
        self.type_of(value) > Type::NONE && self.is_tensor(self.type_of(value))
    }

    /// Whether an operand or a result of `op` is a tensor.
    pub fn has_tensor_semantics(&self, op: Op) -> bool {
        self.operands(op).iter().chain(self.results(op)).any(|&value| self.is_tensor_value(value))
    }

    /// The op that has `value` as a result, or as an argument of one of its blocks.
    pub fn owner_of(&self, value: Value) -> Op {
        let owner = self.defining_op(value).or_else(|| self.block_owner(self.defining_block(value)?));
        owner.expect("a value in the program belongs to an op")
    }

    /// The memref with the shape and the elements of `shaped`, and the identity layout.
    pub fn identity_buffer_type(&self, shaped: Type, space: Option<Attr>) -> Type {
        self.buffer_type_with(shaped, None, space)
    }

    /// The same with any layout, which an unranked type goes without.
    pub fn buffer_type_with(&self, shaped: Type, layout: Option<Attr>, space: Option<Attr>) -> Type {
        let element = self.element_or_self(shaped);
        self.make_type(match self.shape(shaped) {
            Some(shape) => TypeKind::MemRef(MemRefType { shape: shape.to_vec(), element, layout, space }),
            None => TypeKind::UnrankedMemRef { element, space },
        })
    }
}
