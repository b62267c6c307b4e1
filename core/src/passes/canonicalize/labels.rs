//! The names that MLIR knows its canonicalization patterns by, which are those of their C++ classes.

/// The ops, the title of our pattern, and the classes that it stands for.
#[rustfmt::skip]
const CLASSES: &[(&str, &str, &str)] = &[
    ("affine.apply affine.load affine.store affine.min affine.max affine.prefetch affine.vector_load affine.vector_store",
        "Simplify the map", "SimplifyAffineOp"),
    ("affine.min affine.max", "Apply the only result", "CanonicalizeSingleResultAffineMinMaxOp"),
    ("affine.min affine.max", "Drop repeated results", "DeduplicateAffineMinMaxExpressions"),
    ("affine.min affine.max", "Merge with an inner choice", "MergeAffineMinMaxOp"),
    ("affine.min affine.max", "Sort the results", "CanonicalizeAffineMinMaxOpExprAndTermOrder"),
    ("affine.delinearize_index", "Cancel a joining", "CancelDelinearizeOfLinearizeDisjointExactTail"),
    ("affine.delinearize_index", "Drop sizes of one", "DropUnitExtentBasis"),
    ("affine.delinearize_index", "Split the last coordinate alone", "SplitDelinearizeSpanningLastLinearizeArg"),
    ("affine.linearize_index", "Cancel a splitting", "CancelLinearizeOfDelinearizePortion"),
    ("affine.linearize_index", "Drop a leading zero", "DropLinearizeLeadingZero"),
    ("affine.linearize_index", "Drop sizes of one", "DropLinearizeUnitComponentsIfDisjointOrZero"),
    ("affine.if", "Drop an empty else", "SimplifyDeadElse"),
    ("affine.if", "Take the known branch", "AlwaysTrueOrFalseIf"),
    ("arith.addi", "Combine two constants", "AddIAddConstant AddISubConstantLHS AddISubConstantRHS"),
    ("arith.addi", "Subtract instead", "AddIMulNegativeOneLhs AddIMulNegativeOneRhs"),
    ("arith.subi", "Combine two constants",
        "SubILHSAddConstant SubILHSSubConstantLHS SubILHSSubConstantRHS SubIRHSAddConstant SubIRHSSubConstantLHS SubIRHSSubConstantRHS"),
    ("arith.subi", "Negate instead", "SubISubILHSRHSLHS"),
    ("arith.muli", "Combine two factors", "MulIMulIConstant"),
    ("arith.andi", "Widen the result instead", "AndOfExtSI AndOfExtUI"),
    ("arith.ori", "Widen the result instead", "OrOfExtSI OrOfExtUI"),
    ("arith.xori", "Widen the result instead", "XOrIOfExtSI XOrIOfExtUI"),
    ("arith.xori", "Negate the predicate", "XOrINotCmpI"),
    ("arith.addui_extended", "Drop the unused carry", "AddUIExtendedToAddI"),
    ("arith.mulsi_extended", "Drop the unused half", "MulSIExtendedToMulI"),
    ("arith.mulsi_extended", "Extend the sign instead", "MulSIExtendedRHSOne"),
    ("arith.mului_extended", "Drop the unused half", "MulUIExtendedToMulI"),
    ("arith.mulf", "Cancel two negations", "MulFOfNegF"),
    ("arith.divf", "Cancel two negations", "DivFOfNegF"),
    ("arith.extsi", "Skip a conversion", "ExtSIOfExtUI"),
    ("arith.index_cast", "Cancel a round trip", "IndexCastOfIndexCast"),
    ("arith.index_cast", "Skip a conversion", "IndexCastOfExtSI"),
    ("arith.index_castui", "Cancel a round trip", "IndexCastUIOfIndexCastUI"),
    ("arith.index_castui", "Skip a conversion", "IndexCastUIOfExtUI"),
    ("arith.trunci", "Widen less", "TruncIExtSIToExtSI TruncIExtUIToExtUI"),
    ("arith.trunci", "Shift in zeros", "TruncIShrSIToTrunciShrUI"),
    ("arith.bitcast", "Skip a conversion", "BitcastOfBitcast"),
    ("arith.truncf", "Convert straight to the narrow float", "TruncFSIToFPToSIToFP TruncFUIToFPToUIToFP"),
    ("arith.cmpi", "Compare before widening", "CmpIExtSI CmpIExtUI"),
    ("arith.cmpf", "Compare as integers", "CmpFIntToFPConst"),
    ("arith.select", "Skip an inner choice", "RedundantSelectFalse RedundantSelectTrue"),
    ("arith.select", "Swap the choices", "SelectNotCond"),
    ("arith.select", "Compute from the condition", "SelectI1ToNot SelectToExtUI"),
    ("cf.cond_br", "Skip a forwarding block", "SimplifyPassThroughCondBranch"),
    ("cf.cond_br", "Take a constant branch", "SimplifyConstCondBranchPred"),
    ("cf.cond_br", "Unite two ways", "SimplifyCondBranchIdenticalSuccessors"),
    ("cf.cond_br", "Take a decided branch", "SimplifyCondBranchFromCondBranchOnSameCondition"),
    ("cf.cond_br", "Use a branch's outcome", "CondBranchTruthPropagation"),
    ("cf.cond_br", "Avoid an unreachable block", "DropUnreachableCondBranch"),
    ("memref.copy", "Erase an empty copy", "FoldEmptyCopy"),
    ("memref.copy", "Erase a copy onto itself", "FoldSelfCopy"),
    ("memref.alloc memref.alloca", "Make sizes static", "SimplifyAllocConst"),
    ("memref.alloc memref.alloca memref.realloc", "Erase an unread buffer", "SimplifyDeadAlloc"),
    ("memref.alloca_scope", "Inline an allocation scope", "AllocaScopeInliner"),
    ("memref.alloca_scope", "Hoist stack buffers", "AllocaScopeHoister"),
    ("memref.reinterpret_cast", "Skip taking a memref apart", "ReinterpretCastOpExtractStridedMetadataFolder"),
    ("memref.reinterpret_cast", "Make a slice static", "ReinterpretCastOpConstantFolder"),
    ("memref.view", "Make sizes static", "ViewOpShapeFolder"),
    ("memref.view", "View the bytes before their cast", "ViewOpMemrefCastFolder"),
    ("memref.dim", "Load a size from the shape", "DimOfMemRefReshape"),
    ("memref.collapse_shape", "Compose two collapses", "ComposeReassociativeReshapeOps"),
    ("memref.collapse_shape", "Compose two reshapes", "ComposeCollapseOfExpandOp"),
    ("memref.collapse_shape", "Reshape before casting", "CollapseShapeOpMemRefCastFolder"),
    ("memref.expand_shape", "Compose two expansions", "ComposeReassociativeReshapeOps"),
    ("memref.expand_shape", "Compose two reshapes", "ComposeExpandOfCollapseOp"),
    ("memref.expand_shape", "Reshape before casting", "ExpandShapeOpMemRefCastFolder"),
    ("memref.subview tensor.extract_slice", "Make a slice static", "OpWithOffsetSizesAndStridesConstantArgumentFolder"),
    ("memref.subview", "Slice before casting", "SubViewOpMemRefCastFolder"),
    ("memref.subview", "Drop a subview of everything", "TrivialSubViewOpFolder"),
    ("scf.if", "Merge neighbouring conditionals", "CombineIfs"),
    ("scf.if", "Merge nested conditionals", "CombineNestedIfs"),
    ("scf.if", "Use a condition's outcome", "ConditionPropagation"),
    ("scf.if", "Select instead of branching", "ConvertTrivialIfToSelect"),
    ("scf.if", "Drop an empty `else`", "RemoveEmptyElseBranch"),
    ("scf.if", "Take a constant branch", "RemoveStaticCondition"),
    ("scf.if", "Yield the condition", "ReplaceIfYieldWithConditionOrValue"),
    ("scf.if scf.index_switch scf.execute_region scf.for scf.while", "Bypass the regions", "MakeRegionBranchOpSuccessorInputsDead"),
    ("scf.if scf.index_switch scf.execute_region scf.for scf.while", "Use one of two twins", "RemoveDuplicateSuccessorInputUses"),
    ("scf.if scf.index_switch scf.execute_region scf.for scf.while", "Stop passing unused values", "RemoveDeadRegionBranchOpSuccessorInputs"),
    ("scf.index_switch", "Take a constant case", "FoldConstantCase"),
    ("scf.execute_region", "Unwrap a region", "SingleBlockExecuteInliner"),
    ("scf.execute_region", "Unwrap a region's blocks", "MultiBlockExecuteInliner"),
    ("scf.for", "Remove a loop that never runs", "SimplifyTrivialLoops"),
    ("scf.for", "Unwrap a loop that runs once", "SimplifyTrivialLoops"),
    ("scf.for", "Remove an empty loop", "SimplifyTrivialLoops"),
    ("scf.for", "Carry a tensor uncast", "ForOpTensorCastFolder"),
    ("scf.forall", "Carry a tensor uncast", "FoldTensorCastOfOutputIntoForallOp"),
    ("scf.forall", "Make bounds static", "ForallOpControlOperandsFolder"),
    ("scf.forall", "Drop idle outputs", "ForallOpIterArgsFolder"),
    ("scf.forall", "Remove a loop that never runs", "ForallOpSingleOrZeroIterationDimsFolder"),
    ("scf.forall", "Drop dimensions of one point", "ForallOpSingleOrZeroIterationDimsFolder"),
    ("scf.forall", "Fix a variable of one value", "ForallOpReplaceConstantInductionVar"),
    ("scf.parallel", "Remove a loop that never runs", "ParallelOpSingleOrZeroIterationDimsFolder"),
    ("scf.parallel", "Drop dimensions of one point", "ParallelOpSingleOrZeroIterationDimsFolder"),
    ("scf.parallel", "Merge nested parallel loops", "MergeNestedParallelLoops"),
    ("scf.while", "Use the loop's condition", "WhileConditionTruth"),
    ("scf.while", "Use the loop's comparison", "WhileCmpCond"),
    ("scf.while", "Forward arguments in order", "WhileOpAlignBeforeArgs"),
    ("scf.while", "Move a conditional into the body", "WhileMoveIfDown"),
    ("tensor.dim", "Measure the shared output", "DimOfForallOp"),
    ("tensor.insert_slice tensor.parallel_insert_slice", "Make a slice static", "InsertSliceOpConstantArgumentFolder"),
];

/// The op and the title of each pattern that `label` stands for. It may have its namespaces and its template arguments, as
/// `(anonymous namespace)::SimplifyDeadAlloc<mlir::memref::AllocOp>` does. A first argument that is an op narrows it to that.
pub(super) fn patterns_called(label: &str) -> Vec<(&'static str, &'static str)> {
    let (path, arguments) = label.split_once('<').unwrap_or((label, ""));
    let class = path.rsplit("::").next().unwrap_or(path);
    let rows = CLASSES.iter().filter(|row| row.2.split(' ').any(|other| other == class));
    let all = rows.flat_map(|row| row.0.split(' ').map(|op| (op, row.1)));
    let argument = arguments.split([',', '>']).next().and_then(|first| first.strip_prefix("mlir::")?.strip_suffix("Op"));
    // `mlir::affine::AffineMinOp` is `affine.min`.
    let argument = argument.map(|it| it.replace("::Affine", "::").replace("::", ".").to_ascii_lowercase());
    all.filter(|(op, _)| argument.as_ref().is_none_or(|wanted| op.replace('_', "") == *wanted)).collect()
}

#[cfg(test)]
#[test]
fn each_row_of_the_catalogue_of_labels_names_a_pattern_of_its_ops() {
    let has = |op, title| crate::dialects::registry().op_or_unknown(op).rewrites().any(|rewrite| rewrite.0 == title);
    let pairs = CLASSES.iter().flat_map(|row| row.0.split(' ').map(|op| (op, row.1)));
    assert_eq!(pairs.filter(|&(op, title)| !has(op, title)).collect::<Vec<_>>(), []);
}
