// What stands in for MLIR's headers where they are not at hand: predicates, traits, interfaces, dialects and ops.
// The names, parameters and fields are those that other files use. A field that only generates C++ is there to be set.

def ins; def outs; def region; def successor;
class Deprecated<string reason>;
class CppDeprecated<string reason>;
class StrFunc<string r> { string result = r; }
class CArg<string ty, string value = ""> { string type = ty; string defaultValue = value; }
class firstCharToUpper<string str> {
  string ret = !if(!empty(str), "", !toupper(!substr(str, 0, 1)) # !substr(str, 1));
}
class snakeCaseToCamelCase<string str> {
  defvar gap = !find(str, "_");
  string ret = !if(!lt(gap, 0), firstCharToUpper<str>.ret,
                   firstCharToUpper<!substr(str, 0, gap)>.ret # snakeCaseToCamelCase<!substr(str, !add(gap, 1))>.ret);
}

// Predicates and constraints.

class Pred;
class CPred<code pred> : Pred { code predExpr = !strconcat("(", pred, ")"); }
class PredCombinerKind;
foreach kind = ["And", "Or", "Not", "SubstLeaves", "Concat"] in def PredCombiner # kind : PredCombinerKind;
class CombinedPred<PredCombinerKind k, list<Pred> c> : Pred { list<Pred> children = c; PredCombinerKind kind = k; }
class And<list<Pred> children> : CombinedPred<PredCombinerAnd, children>;
class Or<list<Pred> children> : CombinedPred<PredCombinerOr, children>;
class Neg<Pred child> : CombinedPred<PredCombinerNot, [child]>;
class SubstLeaves<string pat, string repl, Pred child> : CombinedPred<PredCombinerSubstLeaves, [child]> {
  string replacement = repl; string pattern = pat;
}
class Concat<string pre, Pred child, string suf> : CombinedPred<PredCombinerConcat, [child]> {
  string suffix = suf; string prefix = pre;
}
def TruePred : CPred<"true">;
def False : CPred<"false">;
// Whether the subject is of a C++ class, and whether `pred` holds of something else than the subject.
class _Is<string cppClass> : CPred<"isa<" # cppClass # ">($_self)">;
class _On<string subject, Pred pred> : SubstLeaves<"$_self", subject, pred>;
class _Among<string subject, list<int> numbers> : CPred<"is_contained({" # !interleave(numbers, ",") # "}, " # subject # ")">;
class _Each<string items, Pred pred> : Concat<"all_of(" # items # ", [](auto it) { return ", _On<"it", pred>, "; })">;

class Constraint<Pred pred, string desc = ""> { string summary = desc; Pred predicate = pred; }
class AttrTypeConstraint<Pred pred, string summary = "", string cppFunctionNameParam = ""> : Constraint<pred, summary> {
  string cppFunctionName;
}
class TypeConstraint<Pred predicate, string summary = "", string cppTypeParam = "::mlir::Type",
                     string cppFunctionNameParam = ""> : AttrTypeConstraint<predicate, summary> {
  string cppType = cppTypeParam;
  string cppClassName = cppTypeParam;
}
class AttrConstraint<Pred predicate, string summary = "", string cppFunctionNameParam = "">
    : AttrTypeConstraint<predicate, summary>;
class PropConstraint<Pred predicate, string summary = "", string interfaceTypeParam = ""> : Constraint<predicate, summary> {
  code interfaceType = interfaceTypeParam;
}
class RegionConstraint<Pred predicate, string summary = ""> : Constraint<predicate, summary>;
class SuccessorConstraint<Pred predicate, string summary = ""> : Constraint<predicate, summary>;

class _Documented { string description = ""; }
class _WithCpp { code extraClassDeclaration = ""; code extraClassDefinition = ""; }

class Dialect : _Documented, _WithCpp {
  string name; string summary; string cppNamespace = name;
  list<string> dependentDialects = []; dag discardableAttrs = (ins);
  bit hasCanonicalizer = 0; bit hasConstantMaterializer = 0; bit hasNonDefaultDestructor = 0;
  bit hasOperationAttrVerify = 0; bit hasOperationInterfaceFallback = 0; bit hasRegionArgAttrVerify = 0;
  bit hasRegionResultAttrVerify = 0; bit isExtensible = 0; bit useDefaultAttributePrinterParser = 0;
  bit useDefaultTypePrinterParser = 0; bit usePropertiesForAttributes = 1;
  // Earlier releases had these.
  int emitAccessorPrefix = 0; int useFoldAPI = 0;
}
defvar kEmitAccessorPrefix_Raw = 0; defvar kEmitAccessorPrefix_Prefixed = 1; defvar kEmitAccessorPrefix_Both = 2;
defvar kEmitRawAttributesFolder = 0; defvar kEmitFoldAdaptorFolder = 1;

class Type<Pred condition, string descr = "", string cppType = "::mlir::Type">
    : TypeConstraint<condition, descr, cppType>, _Documented { string builderCall = ""; }
class Attr<Pred condition, string summary = ""> : AttrConstraint<condition, summary>, _Documented {
  Attr baseAttr; Type valueType; string defaultValue; bit isOptional = 0;
  string cppNamespace = ""; string storageType = "::mlir::Attribute"; string returnType = storageType;
  string constBuilderCall = ""; string convertFromStorage = "";
}

// Traits.

class Trait;
class StructuralOpTrait;
class TraitList<list<Trait> props> : Trait { list<Trait> traits = props; }
class NativeTrait<string name, string entityType, code extraClassDeclaration = "", code extraClassDefinition = ""> : Trait {
  string trait = name; string cppNamespace = "";
  code extraConcreteClassDeclaration; code extraConcreteClassDefinition;
}
class ParamNativeTrait<string prop, string params, string entityType>
    : NativeTrait<!strconcat(prop, "<", params, ">"), entityType>;
class GenInternalTrait<string prop, string entityType> : Trait { string trait = prop; }
class PredTrait<string descr, Pred pred> : Trait { Pred predicate = pred; string summary = descr; }
class _Needs<list<Trait> others> { list<Trait> dependentTraits = others; }
class NativeOpTrait<string name, list<Trait> traits = [], code extraOpDeclaration = "", code extraOpDefinition = "">
    : NativeTrait<name, "Op">, _Needs<traits>;
class ParamNativeOpTrait<string prop, string params, list<Trait> traits = []>
    : ParamNativeTrait<prop, params, "Op">, _Needs<traits>;
class GenInternalOpTrait<string prop, list<Trait> traits = []> : GenInternalTrait<prop, "Op">, _Needs<traits>;
class PredOpTrait<string descr, Pred pred, list<Trait> traits = []> : PredTrait<descr, pred>, _Needs<traits>;

foreach name = ["Commutative", "Idempotent", "Involution", "IsolatedFromAbove", "Terminator"] in
  def name : NativeOpTrait<"Is" # name>;
foreach name = [
  "AffineScope", "AlwaysSpeculatableImplTrait", "AttrSizedOperandSegments", "AttrSizedResultSegments",
  "AutomaticAllocationScope", "ConstantLike", "DistinctObjectsTrait", "Elementwise", "FirstAttrDerivedResultType",
  "HasOnlyGraphRegion", "HasParallelRegion", "MemRefsNormalizable", "NoRegionArguments", "NoTerminator",
  "RecursivelySpeculatableImplTrait", "ResultsAreFloatLike", "ResultsBroadcastableShape", "ReturnLike",
  "SameOperandsAndResultElementType", "SameOperandsAndResultRank", "SameOperandsAndResultShape",
  "SameOperandsAndResultType", "SameOperandsElementType", "SameOperandsShape", "SameTypeOperands",
  "SameVariadicOperandSize", "SameVariadicResultSize", "Scalarizable", "SingleBlock", "SymbolTable", "Tensorizable",
  "Vectorizable"] in def name : NativeOpTrait<name>;
def ElementwiseMappable : TraitList<[Elementwise]>;
class SingleBlockImplicitTerminator<string op>
    : TraitList<[SingleBlock, ParamNativeOpTrait<"SingleBlockImplicitTerminator", op>]>;
class HasParent<string op> : ParamNativeOpTrait<"HasParent", op>;
class ParentOneOf<list<string> ops> : HasParent<!interleave(ops, ",")>;
def GraphRegionNoTerminator : TraitList<[SingleBlock, HasOnlyGraphRegion, NoTerminator]>;

// Interfaces.

class InterfaceMethod<string desc, string retTy, string methodName, dag args = (ins), code methodBody = "",
                      code defaultImplementation = ""> { string name = methodName; string description = desc; }
class StaticInterfaceMethod<string desc, string retTy, string methodName, dag args = (ins), code methodBody = "",
                            code defaultImplementation = ""> : InterfaceMethod<desc, retTy, methodName>;
class Interface<string name, list<Interface> baseInterfacesArg = []> : _Documented, _WithCpp {
  string cppInterfaceName = name; string cppNamespace = ""; list<Interface> baseInterfaces = baseInterfacesArg;
  list<InterfaceMethod> methods = []; code extraSharedClassDeclaration = ""; code extraClassOf = "";
}
class InterfaceTrait<string name> : NativeTrait<name, ""> { code extraTraitClassDeclaration = ""; }
class OpInterfaceTrait<string name, code verifyBody = "", list<Trait> traits = []> : InterfaceTrait<name>, _Needs<traits> {
  code verify = verifyBody; bit verifyWithRegions = 0;
}
class OpInterface<string name, list<Interface> baseInterfaces = []> : Interface<name, baseInterfaces>, OpInterfaceTrait<name>;
class DialectInterface<string name, list<Interface> baseInterfaces = []> : Interface<name, baseInterfaces>;
class TypeInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, InterfaceTrait<name>, Type<_Is<name>, "a `" # name # "`", name>;
class AttrInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, InterfaceTrait<name>, Attr<_Is<name>, "a `" # name # "`">;
class DeclareInterfaceMethods<list<string> overridenMethods = []>;
class DeclareOpInterfaceMethods<OpInterface interface, list<string> overridenMethods = []>
    : OpInterface<interface.cppInterfaceName, interface.baseInterfaces>;
class DeclareTypeInterfaceMethods<TypeInterface interface, list<string> overridenMethods = []>
    : TypeInterface<interface.cppInterfaceName, interface.baseInterfaces>;
class DeclareAttrInterfaceMethods<AttrInterface interface, list<string> overridenMethods = []>
    : AttrInterface<interface.cppInterfaceName, interface.baseInterfaces>;
class HasPromiseOrImplementsTypeInterface<TypeInterface interface> : And<[interface.predicate]>;
class PromisedTypeInterface<TypeInterface interface> : TypeConstraint<interface.predicate, interface.summary>;
class PromisedAttrInterface<AttrInterface interface> : AttrConstraint<interface.predicate, interface.summary>;

foreach name = [
  "AggregatedOpInterface", "AlignmentAttrOpInterface", "ArgAndResultAttrsOpInterface", "ArithFastMathInterface",
  "ArithIntegerOverflowFlagsInterface", "BranchOpInterface", "BufferizableOpInterface", "BytecodeOpInterface",
  "CallOpInterface", "CallableOpInterface", "CastOpInterface", "ConditionallySpeculatable", "DataLayoutOpInterface",
  "DerivedAttributeOpInterface", "DestinationStyleOpInterface", "DestructurableAccessorOpInterface",
  "DestructurableAllocationOpInterface", "IndexingMapOpInterface", "InferIntRangeInterface",
  "InferShapedTypeOpInterface", "InferTypeOpInterface", "LoopLikeOpInterface", "OffsetSizeAndStrideOpInterface",
  "OpAsmOpInterface", "ParallelCombiningOpInterface", "PartialReductionOpInterface", "PromotableAllocationOpInterface",
  "PromotableMemOpInterface", "PromotableOpInterface", "RegionBranchOpInterface", "RegionBranchTerminatorOpInterface",
  "RegionKindInterface", "ReifyRankedShapedTypeOpInterface", "RuntimeVerifiableOpInterface",
  "SafeMemorySlotAccessOpInterface", "SelectLikeOpInterface", "ShapedDimOpInterface", "SubsetOpInterface",
  "InParallelOpInterface", "InferStridedMetadataOpInterface", "MemorySpaceCastConsumerOpInterface",
  "MemorySpaceCastOpInterface", "SubsetExtractionOpInterface", "SubsetInsertionOpInterface",
  "SymbolUserOpInterface", "TilingInterface", "ValueBoundsOpInterface", "VectorTransferOpInterface",
  "VectorUnrollOpInterface", "ViewLikeOpInterface", "WeightedBranchOpInterface", "WeightedRegionBranchOpInterface"] in
  def name : OpInterface<name>;
def Symbol : OpInterface<"SymbolOpInterface">;
def FunctionOpInterface : OpInterface<"FunctionOpInterface", [Symbol]>;
class InferTypeOpAdaptorBase<code additionalDecls = ""> : TraitList<[InferTypeOpInterface]>;
class InferTensorTypeBase<list<string> overridenMethods = []> : InferTypeOpAdaptorBase;
class InferTensorTypeAdaptorBase<list<string> overridenMethods = []> : InferTypeOpAdaptorBase;
class InferShapedTypeOpAdaptorBase<list<string> overridenMethods = []> : TraitList<[InferShapedTypeOpInterface]>;
foreach name = ["InferTypeOpAdaptor", "InferTypeOpAdaptorWithIsCompatible", "InferTensorType", "InferTensorTypeAdaptor",
                "InferTensorTypeWithReify", "InferTensorTypeAdaptorWithReify"] in
  def name : TraitList<[InferTypeOpInterface]>;
foreach name = ["InferShapedTypeOpAdaptor", "InferShapedTypeOpAdaptorWithReify"] in
  def name : TraitList<[InferShapedTypeOpInterface]>;
foreach name = ["DataLayoutTypeInterface", "DestructurableTypeInterface", "MemRefElementTypeInterface",
                "OpAsmTypeInterface", "PtrLikeTypeInterface", "VectorElementTypeInterface"] in
  def name : TypeInterface<name>;
def ShapedTypeInterface : TypeInterface<"ShapedType">;
def FloatTypeInterface : TypeInterface<"FloatType">;
foreach name = ["BlobAttrInterface", "DLTIQueryInterface", "DataLayoutEntryInterface", "DataLayoutSpecInterface",
                "TargetDeviceSpecInterface", "TargetSystemSpecInterface",
                "MemRefLayoutAttrInterface", "OpAsmAttrInterface", "SymbolUserAttrInterface", "VerifiableTensorEncoding"] in
  def name : AttrInterface<name>;
def TypedAttrInterface : AttrInterface<"TypedAttr">;
def ElementsAttrInterface : AttrInterface<"ElementsAttr">;

// Ops.

class Region<Pred condition, string descr = ""> : RegionConstraint<condition, descr>;
def AnyRegion : Region<TruePred, "a region">;
class _CountedRegion<string test, string words, int count>
    : Region<CPred<"$_self.size() " # test # " " # count>, "a region of " # words # count # " blocks">;
class SizedRegion<int numBlocks> : _CountedRegion<"==", "", numBlocks> { int blocks = numBlocks; }
class MinSizedRegion<int numBlocks> : _CountedRegion<">=", "at least ", numBlocks>;
class MaxSizedRegion<int numBlocks> : _CountedRegion<"<=", "at most ", numBlocks>;
class VariadicRegion<Region region> : Region<region.predicate, region.summary>;
class Successor<Pred condition, string descr = ""> : SuccessorConstraint<condition, descr>;
def AnySuccessor : Successor<TruePred, "a block">;
class VariadicSuccessor<Successor successor> : Successor<successor.predicate, successor.summary>;

class OpBuilder<dag p, code b = ""> { code body = b; dag dagParams = p; }
class DeprecatedOpBuilder<string reason, dag p, code b = ""> : OpBuilder<p, b>;
class OpVariableDecorator;
class OpVariable<Constraint varConstraint, string desc = "", list<OpVariableDecorator> varDecorators = []> {
  list<OpVariableDecorator> decorators = varDecorators; Constraint constraint = varConstraint; string summary = desc;
}
class Arg<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;
class Res<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;
class Arguments<dag args> { dag arguments = args; }
class Results<dag rets> { dag results = rets; }
class OpDocGroup : _Documented { string summary; }
class _WithSyntax { string assemblyFormat; bit hasCustomAssemblyFormat = 0; bit skipDefaultBuilders = 0; }

class Op<Dialect dialect, string mnemonic, list<Trait> props = []> : _Documented, _WithCpp, _WithSyntax {
  string opName = mnemonic; Dialect opDialect = dialect; list<Trait> traits = props; string summary = "";
  dag arguments = (ins); dag results = (outs); dag regions = (region); dag successors = (successor);
  string cppNamespace = dialect.cppNamespace; list<OpBuilder> builders = []; OpDocGroup opDocGroup;
  bit hasCanonicalizeMethod = 0; bit hasCanonicalizer = 0; bit hasFolder = 0; bit hasRegionVerifier = 0;
  bit hasVerifier = 0; bit useCustomPropertiesEncoding = 0;
}

// Rules on an op's types.

class Rank<string name> : StrFunc<"$" # name # ".getType().getRank()">;
class Shape<string name> : StrFunc<"$" # name # ".getType().getShape()">;
class ElementCount<string name> : StrFunc<"$" # name # ".getType().getNumElements()">;
class ElementType<string name> : StrFunc<!strconcat("getElementTypeOrSelf($", name, ")")>;
class AnyPred<list<string> values> : Or<!foreach(one, values, CPred<one>)>;
class AllMatchPred<list<string> values> : CPred<"all_equal({" # !interleave(values, ", ") # "})">;
class AllMatch<list<string> values, string summary> : PredOpTrait<summary, AllMatchPred<values>>;
class _ForNames<list<string> names, string text> { list<string> all = !foreach(one, names, !subst("_self", one, text)); }
class AllMatchSameOperatorPred<list<string> names, string operator> : AllMatchPred<_ForNames<names, operator>.all>;
class AnyMatchOperatorPred<list<string> names, string operator> : AnyPred<_ForNames<names, operator>.all>;
class AllMatchSameOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"`" # !interleave(names, "`, `") # "` have one " # summary, AllMatchSameOperatorPred<names, operator>> {
  list<string> values = names;
}
class AnyMatchOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"one of `" # !interleave(names, "`, `") # "` has " # summary, AnyMatchOperatorPred<names, operator>>;
class AllTypesMatch<list<string> names> : AllMatchSameOperatorTrait<names, "$_self.getType()", "type">;
class AllRanksMatch<list<string> names> : AllMatchSameOperatorTrait<names, Rank<"_self">.result, "rank">;
class AllShapesMatch<list<string> names> : AllMatchSameOperatorTrait<names, Shape<"_self">.result, "shape">;
class AllElementTypesMatch<list<string> names> : AllMatchSameOperatorTrait<names, ElementType<"_self">.result, "element type">;
class AllElementCountsMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, ElementCount<"_self">.result, "number of elements">;
class AllTypeIDsMatch<list<string> names> : AllMatchSameOperatorTrait<names, "$_self.getType().getTypeID()", "kind of type">;
class ShapedTypeMatchesElementCountAndTypes<string shapedArg, string elementsArg>
    : PredOpTrait<"`" # elementsArg # "` has a value for each element of `" # shapedArg # "`", And<[
        CPred<"$" # elementsArg # ".size() == " # ElementCount<shapedArg>.result>,
        _Each<"$" # elementsArg, CPred<"$_self.getType() == " # ElementType<shapedArg>.result>>]>>;
class TypesMatchWith<string summary, string lhsArg, string rhsArg, string transform, string comparator = "equal">
    : PredOpTrait<summary, _On<"$" # lhsArg # ".getType()", CPred<comparator # "(" # transform # ", $" # rhsArg # ".getType())">>> {
  string transformer = transform; string lhs = lhsArg; string rhs = rhsArg;
}
class OptionalTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform, string comparator = "equal">
    : TypesMatchWith<summary, lhsArg, rhsArg, transform, comparator>;
class RangedTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform>
    : TypesMatchWith<summary, lhsArg, rhsArg, transform>;
class TypeIsPred<string name, Type type> : _On<!strconcat("$", name, ".getType()"), type.predicate>;
class ElementTypeIsPred<string name, Type type> : _On<ElementType<name>.result, type.predicate>;
class TypeIs<string name, Type type> : PredOpTrait<"`" # name # "` is " # type.summary, TypeIsPred<name, type>>;
class ElementTypeIs<string name, Type type>
    : PredOpTrait<"each element of `" # name # "` is " # type.summary, ElementTypeIsPred<name, type>>;
class _TypesAre<list<string> names, list<Type> types> : And<!foreach(at, !range(names), TypeIsPred<names[at], types[at]>)>;
class InputMatchesTypes<list<string> inputArgs, list<Type> allowedTypes>
    : PredOpTrait<"its operands have the types that it lists", _TypesAre<inputArgs, allowedTypes>>;
class InputAddressIsCombinationOf<list<string> inputArgs, list<list<Type>> allowedCombinations, string description = "">
    : PredOpTrait<"its operands have types that go together",
                  Or<!foreach(types, allowedCombinations, _TypesAre<inputArgs, types>)>>;
class TCOpResIsShapedTypePred<int i, int j>
    : CPred<"isa<ShapedType>($_op.getResult(" # i # ").getType()) && isa<ShapedType>($_op.getOperand(" # j # ").getType())">;
class TCOpIsBroadcastableToRes<int opId, int resId> : CPred<"getBroadcastedType($_op)">;
class _Element<string kind, int position> : StrFunc<"getElementTypeOrSelf($_op.get" # kind # "(" # position # "))">;
class TCopVTEtIs<int idx, Type type> : _On<_Element<"Operand", idx>.result, type.predicate>;
class TCopVTEtAreSameAt<list<int> indices> : AllMatchPred<!foreach(one, indices, _Element<"Operand", one>.result)>;
class TCopVTEtIsSameAs<int i, int j> : TCopVTEtAreSameAt<[i, j]>;
class TCresVTEtIsSameAsOpBase<int i, int j> : AllMatchPred<[_Element<"Result", i>.result, _Element<"Operand", j>.result]>;
class TCresVTEtIsSameAsOp<int i, int j> : TCresVTEtIsSameAsOpBase<i, j>;
class TCresIsSameAsOpBase<int i, int j>
    : AllMatchPred<["$_op.getResult(" # i # ").getType()", "$_op.getOperand(" # j # ").getType()"]>;

// Side effects.

class Resource<string resourceName> { string name = resourceName; }
class IntrinsicResource<string resourceName> : Resource<resourceName>;
foreach name = ["DefaultResource", "AutomaticAllocationScopeResource"] in def name : IntrinsicResource<name>;
class EffectRange<bits<1> val>;
def FullEffect : EffectRange<1>;
def PartialEffect : EffectRange<0>;
class EffectOpInterfaceBase<string name, string baseEffect> : OpInterface<name>;
def MemoryEffectsOpInterface : EffectOpInterfaceBase<"MemoryEffectOpInterface", "">;
class SideEffect<EffectOpInterfaceBase interface, string effectName, Resource resourceReference, int effectStage = 0,
                 EffectRange range = PartialEffect> : OpVariableDecorator {
  string resource = resourceReference.name; string effect = effectName;
}
class SideEffectsTraitBase<EffectOpInterfaceBase parentInterface, list<SideEffect> staticEffects>
    : OpInterfaceTrait<parentInterface.cppInterfaceName> { list<SideEffect> effects = staticEffects; }
class MemoryEffect<string effectName, Resource resource, int stage = 0, EffectRange range = PartialEffect>
    : SideEffect<MemoryEffectsOpInterface, effectName, resource>;
class MemoryEffects<list<MemoryEffect> effects = []> : SideEffectsTraitBase<MemoryEffectsOpInterface, effects>;
class MemAlloc<Resource resource, int stage = 0, EffectRange range = PartialEffect> : MemoryEffect<"Allocate", resource>;
class MemFree<Resource resource, int stage = 0, EffectRange range = PartialEffect> : MemoryEffect<"Free", resource>;
class MemRead<Resource resource, int stage = 0, EffectRange range = PartialEffect> : MemoryEffect<"Read", resource>;
class MemWrite<Resource resource, int stage = 0, EffectRange range = PartialEffect> : MemoryEffect<"Write", resource>;
class MemAllocAt<int stage, EffectRange range = PartialEffect> : MemAlloc<DefaultResource>;
class MemFreeAt<int stage, EffectRange range = PartialEffect> : MemFree<DefaultResource>;
class MemReadAt<int stage, EffectRange range = PartialEffect> : MemRead<DefaultResource>;
class MemWriteAt<int stage, EffectRange range = PartialEffect> : MemWrite<DefaultResource>;
def MemAlloc : MemAllocAt<0>; def MemFree : MemFreeAt<0>; def MemRead : MemReadAt<0>; def MemWrite : MemWriteAt<0>;
def NoMemoryEffect : MemoryEffects;
def RecursiveMemoryEffects : NativeOpTrait<"HasRecursiveMemoryEffects">;
def AlwaysSpeculatable : TraitList<[AlwaysSpeculatableImplTrait]>;
def RecursivelySpeculatable : TraitList<[RecursivelySpeculatableImplTrait]>;
foreach name = ["Pure", "NoSideEffect"] in def name : TraitList<[NoMemoryEffect, AlwaysSpeculatable]>;

// Rewrite rules and passes, which are read and left out.

foreach name = ["addBenefit", "either", "location", "replaceWithValue", "returnType", "variadic"] in def name;
class Pattern<dag source, list<dag> results, list<dag> preds = [], list<dag> supplemental_results = [],
              dag benefitAdded = (addBenefit 0)>;
class Pat<dag pattern, dag result, list<dag> preds = [], list<dag> supplemental_results = [],
          dag benefitAdded = (addBenefit 0)> : Pattern<pattern, [result]>;
class NativeCodeCall<string expr, int returns = 1>;
class NativeCodeCallVoid<string expr> : NativeCodeCall<expr>;
def ConstantLikeMatcher : NativeCodeCall<"">;
def HasNoUseOf : Constraint<CPred<"$_self.use_empty()">>;
class Option<string varName, string arg, string valueType, string default, string desc, string additionalFlags = "">;
class ListOption<string varName, string arg, string valueType, string desc, string additionalFlags = "">
    : Option<varName, arg, valueType, "", desc>;
class Statistic<string varName, string statName, string desc>;
class PassBase<string passArg, string base> : _Documented {
  string summary; code constructor; list<string> dependentDialects; list<Option> options; list<Statistic> statistics;
}
class Pass<string passArg, string operation = ""> : PassBase<passArg, operation>;
class InterfacePass<string passArg, string interface> : PassBase<passArg, interface>;
