// Constraints on types. A summary completes "must be ...".

class BuildableType<code builder> { code builderCall = builder; }
class SameBuildabilityAs<Type type, code builder> : BuildableType<!if(!empty(type.builderCall), "", builder)>;
class TypeAlias<Type t, string summary = t.summary> : Type<t.predicate, summary, t.cppType>, BuildableType<t.builderCall>;
class DialectType<Dialect d, Pred condition, string descr = "", string cppType = "::mlir::Type">
    : Type<condition, descr, cppType> { Dialect dialect = d; }
class _Group<Type each> : TypeConstraint<each.predicate, each.summary, each.cppType> { Type baseType = each; }
class Optional<Type type> : _Group<type>;
class Variadic<Type type> : _Group<type> { int minSize = 0; }
class VariadicOfVariadic<Type type, string variadicSegmentAttrName> : Variadic<type>;

class _Words<list<Constraint> parts, string joint, string given = ""> {
  string text = !if(!empty(given), !interleave(!foreach(part, parts, part.summary), joint), given);
  list<Pred> preds = !foreach(part, parts, part.predicate);
}
class AnyTypeOf<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type">
    : Type<Or<_Words<allowedTypeList, "">.preds>, _Words<allowedTypeList, " or ", summary>.text, cppType> {
  list<Type> allowedTypes = allowedTypeList;
}
class AllOfType<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type">
    : Type<And<_Words<allowedTypeList, "">.preds>, _Words<allowedTypeList, " and ", summary>.text, cppType> {
  list<Type> allowedTypes = allowedTypeList;
}
class ConfinedType<Type type, list<Pred> predicates, string summary = "", string cppType = type.cppType>
    : Type<And<[type.predicate] # predicates>, summary, cppType> { Type baseType = type; }
class _OfClass<string name, string words> : Type<_Is<name>, words, "::mlir::" # name>;
class _OnlyOne<string name, string words> : _OfClass<name, words>, BuildableType<name # "::get($_ctxt)">;

def AnyType : Type<TruePred, "any type">;
def NoneType : _OnlyOne<"NoneType", "none">;
def Index : _OnlyOne<"IndexType", "index">;
def AnyInteger : _OfClass<"IntegerType", "an integer">;
def AnyFloat : _OfClass<"FloatType", "a float">;
def AnyComplex : _OfClass<"ComplexType", "a complex number">;
def AnyTuple : _OfClass<"TupleType", "a tuple">;
def FunctionType : _OfClass<"FunctionType", "a function">;
foreach sign = ["Signless", "Signed", "Unsigned"] in
  def Any # sign # Integer : Type<CPred<"$_self.is" # sign # "Integer()">,
      !if(!eq(sign, "Unsigned"), "an ", "a ") # !tolower(sign) # " integer", "::mlir::IntegerType">;
def AnySignlessIntegerOrIndex : AnyTypeOf<[AnySignlessInteger, Index]>;

class _Integer<string sign, string prefix, int width, string arguments>
    : Type<CPred<"$_self.is" # sign # "Integer(" # width # ")">, prefix # width, "::mlir::IntegerType">,
      BuildableType<"$_builder.getIntegerType(" # width # arguments # ")"> { int bitwidth = width; }
class I<int width> : _Integer<"Signless", "i", width, "">;
class SI<int width> : _Integer<"Signed", "si", width, ", true">;
class UI<int width> : _Integer<"Unsigned", "ui", width, ", false">;
class AnyI<int width> : _Integer<"", "an integer of width ", width, "">, BuildableType<"">;
class F<int width> : _OnlyOne<"Float" # width # "Type", "f" # width> { int bitwidth = width; }
foreach width = [1, 8, 16, 32, 64, 128] in {
  def I # width : I<width>; def SI # width : SI<width>; def UI # width : UI<width>; def AnyI # width : AnyI<width>;
}
foreach width = [16, 32, 64, 80, 128] in def F # width : F<width>;
def BF16 : _OnlyOne<"BFloat16Type", "bf16">;
def TF32 : _OnlyOne<"FloatTF32Type", "tf32">;
foreach format = ["4E2M1FN", "6E2M3FN", "6E3M2FN", "8E3M4", "8E4M3", "8E4M3B11FNUZ", "8E4M3FN", "8E4M3FNUZ", "8E5M2",
                  "8E5M2FNUZ", "8E8M0FNU"] in def F # format : _OnlyOne<"Float" # format # "Type", "f" # format>;
class SignlessIntOfWidths<list<int> widths> : AnyTypeOf<!foreach(width, widths, I<width>)>;
class SignedIntOfWidths<list<int> widths> : AnyTypeOf<!foreach(width, widths, SI<width>)>;
class UnsignedIntOfWidths<list<int> widths> : AnyTypeOf<!foreach(width, widths, UI<width>)>;
class AnyIntOfWidths<list<int> widths> : AnyTypeOf<!foreach(width, widths, AnyI<width>)>;
class FloatOfWidths<list<int> widths> : AnyTypeOf<!foreach(width, widths, F<width>)>;
class OpaqueType<string dialect, string name, string summary>
    : Type<CPred<"isOpaqueTypeWithName($_self, \"" # dialect # "\", \"" # name # "\")">, summary>;

// Containers.

foreach name = ["BaseMemRef", "MemRef", "RankedTensor", "Shaped", "Tensor", "Tuple", "UnrankedMemRef", "UnrankedTensor"] in
  def Is # name # TypePred : _Is<name # "Type">;
def HasRankPred : CPred<"$_self.hasRank()">;
def HasStaticShapePred : CPred<"$_self.hasStaticShape()">;
def HasStridesPred : CPred<"$_self.isStrided()">;
def HasValueSemanticsPred : _Is<"TensorType, VectorType">;
def IsTensorOrMemRefTypePred : _Is<"TensorType, MemRefType">;
class HasAnyRankOfPred<list<int> ranks> : And<[HasRankPred, _Among<"$_self.getRank()", ranks>]>;
class HasRankGreaterOrEqualPred<int rank> : And<[HasRankPred, CPred<"$_self.getRank() >= " # rank>]>;
def IsVectorOfAnyRankTypePred : _Is<"VectorType">;
def IsFixedVectorOfAnyRankTypePred : _Is<"FixedVectorType">;
def IsVectorTypeWithAnyDimScalablePred : _Is<"ScalableVectorType">;
def IsVectorOfNonZeroRankTypePred : And<[IsVectorOfAnyRankTypePred, HasRankGreaterOrEqualPred<1>]>;
def IsFixedVectorOfNonZeroRankTypePred : And<[IsFixedVectorOfAnyRankTypePred, HasRankGreaterOrEqualPred<1>]>;

class ContainerType<Type etype, Pred containerPred, code elementTypeCall, string descr, string cppType = "::mlir::Type">
    : Type<And<[containerPred, _On<elementTypeCall, etype.predicate>]>,
           !if(!eq(etype.summary, "any type"), descr, descr # " of " # etype.summary), cppType>;
class ShapedContainerType<list<Type> allowedTypes, Pred containerPred, string descr, string cppType = "::mlir::Type">
    : ContainerType<AnyTypeOf<allowedTypes>, containerPred, "$_self.getElementType()", descr, cppType>;
class Complex<Type elType> : ShapedContainerType<[elType], AnyComplex.predicate, "a complex number", AnyComplex.cppType>,
    SameBuildabilityAs<elType, "ComplexType::get(" # elType.builderCall # ")"> { Type elementType = elType; }
class TupleOf<list<Type> allowedTypes>
    : ConfinedType<AnyTuple, [_Each<"$_self.getTypes()", AnyTypeOf<allowedTypes>.predicate>],
                   "a tuple of " # AnyTypeOf<allowedTypes>.summary>;
class MixedContainerType<Type etype, Pred containerPred, code elementTypesCall, string descr>
    : Type<And<[containerPred, _Each<elementTypesCall, etype.predicate>]>, descr # " of " # etype.summary>;
class NestedTupleOf<list<Type> allowedTypes> : TupleOf<allowedTypes # [AnyTuple]>;
class _Shaped<string name, list<Type> elements, list<Pred> more, string words>
    : ShapedContainerType<elements, And<[_Is<name>] # more>, words, "::mlir::" # name>;
class _Ranks<list<int> ranks> : StrFunc<" of rank " # !interleave(ranks, " or ")>;

class TensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "a tensor">
    : _Shaped<"TensorType", allowedTypes, preds, summary>;
class RankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "a ranked tensor">
    : _Shaped<"RankedTensorType", allowedTypes, preds, summary>;
class UnrankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "an unranked tensor">
    : _Shaped<"UnrankedTensorType", allowedTypes, preds, summary>;
class TensorRankOf<list<Type> allowedTypes, list<int> ranks>
    : RankedTensorOf<allowedTypes, [HasAnyRankOfPred<ranks>], "a tensor" # _Ranks<ranks>.result>;
class 0DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [0]>;
class 1DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [1]>;
class 2DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [2]>;
class 3DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [3]>;
class 4DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [4]>;
class Non0RankedTensorOf<list<Type> allowedTypes>
    : RankedTensorOf<allowedTypes, [HasRankGreaterOrEqualPred<1>], "a tensor of rank 1 or more">;
class StaticShapeTensorOf<list<Type> allowedTypes>
    : RankedTensorOf<allowedTypes, [HasStaticShapePred], "a statically shaped tensor">;

class _MemRef<list<Type> elements, list<Pred> more, string words> : _Shaped<"MemRefType", elements, more, words>;
class MemRefOf<list<Type> allowedTypes> : _MemRef<allowedTypes, [], "a memref">;
class UnrankedMemRefOf<list<Type> allowedTypes> : _Shaped<"UnrankedMemRefType", allowedTypes, [], "an unranked memref">;
class RankedOrUnrankedMemRefOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "a memref">
    : _Shaped<"BaseMemRefType", allowedTypes, preds, summary>;
class MemRefRankOf<list<Type> allowedTypes, list<int> ranks>
    : _MemRef<allowedTypes, [HasAnyRankOfPred<ranks>], "a memref" # _Ranks<ranks>.result>;
class Non0RankedMemRefOf<list<Type> allowedTypes>
    : _MemRef<allowedTypes, [HasRankGreaterOrEqualPred<1>], "a memref of rank 1 or more">;
class StaticShapeMemRefOf<list<Type> allowedTypes> : _MemRef<allowedTypes, [HasStaticShapePred], "a statically shaped memref">;
class StridedMemRefOf<list<Type> allowedTypes> : _MemRef<allowedTypes, [HasStridesPred], "a strided memref">;
class StridedMemRefRankOf<list<Type> allowedTypes, list<int> ranks> : MemRefRankOf<allowedTypes, ranks>;
class AnyStridedMemRefOfRank<int rank>
    : _MemRef<[AnyType], [HasStridesPred, HasAnyRankOfPred<[rank]>], "a strided memref" # _Ranks<[rank]>.result>;
class TensorOrMemRef<list<Type> allowedTypes> : ShapedContainerType<allowedTypes, IsTensorOrMemRefTypePred, "a tensor or memref">;

class _Vector<list<Type> elements, list<Pred> more, string words> : _Shaped<"VectorType", elements, more, words>;
class _Lengths<list<int> lengths> : _Among<"$_self.getNumElements()", lengths> {
  string words = " of length " # !interleave(lengths, " or ");
}
class VectorOfAnyRankOf<list<Type> allowedTypes> : _Vector<allowedTypes, [], "a vector">;
class VectorOfNonZeroRankOf<list<Type> allowedTypes>
    : _Vector<allowedTypes, [HasRankGreaterOrEqualPred<1>], "a vector of rank 1 or more">;
class VectorOf<list<Type> allowedTypes> : VectorOfNonZeroRankOf<allowedTypes>;
class FixedVectorOfAnyRank<list<Type> allowedTypes> : _Vector<allowedTypes, [IsFixedVectorOfAnyRankTypePred], "a fixed vector">;
class FixedVectorOfNonZeroRankOf<list<Type> allowedTypes>
    : _Vector<allowedTypes, [IsFixedVectorOfNonZeroRankTypePred], "a fixed vector of rank 1 or more">;
class FixedVectorOf<list<Type> allowedTypes> : FixedVectorOfNonZeroRankOf<allowedTypes>;
class ScalableVectorOfAnyRank<list<Type> allowedTypes>
    : _Vector<allowedTypes, [IsVectorTypeWithAnyDimScalablePred], "a scalable vector">;
class ScalableVectorOf<list<Type> allowedTypes> : ScalableVectorOfAnyRank<allowedTypes>;
class VectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : _Vector<allowedTypes, [HasAnyRankOfPred<allowedRanks>], "a vector" # _Ranks<allowedRanks>.result>;
class VectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _Vector<allowedTypes, [_Lengths<allowedLengths>], "a vector" # _Lengths<allowedLengths>.words>;
class VectorOfRank<list<int> allowedRanks> : VectorOfRankAndType<allowedRanks, [AnyType]>;
class VectorOfLength<list<int> allowedLengths> : VectorOfLengthAndType<allowedLengths, [AnyType]>;
class _Fixed<Type vector> : ConfinedType<vector, [IsFixedVectorOfAnyRankTypePred], vector.summary # ", not scalable">;
class _Scalable<Type vector> : ConfinedType<vector, [IsVectorTypeWithAnyDimScalablePred], vector.summary # ", scalable">;
class FixedVectorOfRank<list<int> allowedRanks> : _Fixed<VectorOfRank<allowedRanks>>;
class FixedVectorOfLength<list<int> allowedLengths> : _Fixed<VectorOfLength<allowedLengths>>;
class FixedVectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : _Fixed<VectorOfRankAndType<allowedRanks, allowedTypes>>;
class FixedVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _Fixed<VectorOfLengthAndType<allowedLengths, allowedTypes>>;
class ScalableVectorOfRank<list<int> allowedRanks> : _Scalable<VectorOfRank<allowedRanks>>;
class ScalableVectorOfLength<list<int> allowedLengths> : _Scalable<VectorOfLength<allowedLengths>>;
class ScalableVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _Scalable<VectorOfLengthAndType<allowedLengths, allowedTypes>>;
class ScalableVectorOfRankAndLengthAndType<list<int> allowedRanks, list<int> allowedLengths, list<Type> allowedTypes>
    : AllOfType<[ScalableVectorOfRank<allowedRanks>, VectorOfLengthAndType<allowedLengths, allowedTypes>]>;
class IsVectorOfRankPred<list<int> allowedRanks> : And<[VectorOfRank<allowedRanks>.predicate]>;
class IsFixedVectorOfRankPred<list<int> allowedRanks> : And<[FixedVectorOfRank<allowedRanks>.predicate]>;
class IsScalableVectorOfRankPred<list<int> allowedRanks> : And<[ScalableVectorOfRank<allowedRanks>.predicate]>;
class IsVectorOfLengthPred<list<int> allowedLengths> : And<[VectorOfLength<allowedLengths>.predicate]>;
class IsFixedVectorOfLengthPred<list<int> allowedLengths> : And<[FixedVectorOfLength<allowedLengths>.predicate]>;
class IsScalableVectorOfLengthPred<list<int> allowedLengths> : And<[ScalableVectorOfLength<allowedLengths>.predicate]>;
class _VectorTest<string test> : And<[IsVectorOfNonZeroRankTypePred, CPred<"$_self." # test>]>;
class IsVectorOfMinLengthPred<int minLength> : _VectorTest<"getNumElements() >= " # minLength>;
class IsVectorOfMaxLengthPred<int maxLength> : _VectorTest<"getNumElements() <= " # maxLength>;
class IsVectorOfShape<list<int> shape> : CPred<"$_self.getShape() == {" # !interleave(shape, ",") # "}">;
def IsVectorTypeWithAllDimsScalablePred : _VectorTest<"allDimsScalable()">;
def IsVectorTypeWithOnlyTrailingDimScalablePred
    : _VectorTest<"getScalableDims().back() && !is_contained($_self.getScalableDims().drop_back(), true)">;
class VectorOfMinLength<int minLength>
    : Type<IsVectorOfMinLengthPred<minLength>, "a vector of at least " # minLength # " elements">;
class VectorOfMaxLength<int maxLength>
    : Type<IsVectorOfMaxLengthPred<maxLength>, "a vector of at most " # maxLength # " elements">;
class VectorOfMinMaxLengthAndType<int minLength, int maxLength, list<Type> allowedTypes>
    : AllOfType<[VectorOfAnyRankOf<allowedTypes>, VectorOfMinLength<minLength>, VectorOfMaxLength<maxLength>]>;
class FixedVectorOfShapeAndType<list<int> shape, Type elType>
    : _Vector<[elType], [IsFixedVectorOfAnyRankTypePred, IsVectorOfShape<shape>], "a " # !interleave(shape, "x") # " vector">,
      SameBuildabilityAs<elType, "VectorType::get({" # !interleave(shape, ",") # "}, " # elType.builderCall # ")">;
class VectorWithTrailingDimScalableOf<list<Type> allowedTypes>
    : _Vector<allowedTypes, [IsVectorTypeWithOnlyTrailingDimScalablePred], "a vector that is scalable in its last size">;
class IsNthDimSizeIsOneOfPred<int n, list<int> allowedSizes>
    : And<[HasRankGreaterOrEqualPred<!if(!lt(n, 0), !sub(0, n), !add(n, 1))>,
           _Among<"$_self.getDimSize(" # !if(!lt(n, 0), "$_self.getRank() ", "") # n # ")", allowedSizes>]>;
class ShapedTypeWithNthDimOfSize<int n, list<int> allowedSizes>
    : Type<IsNthDimSizeIsOneOfPred<n, allowedSizes>, "of size " # !interleave(allowedSizes, " or ") # " in dimension " # n>;
class VectorWithTrailingDimScalableOfSizeAndType<list<int> allowedTrailingSizes, list<Type> allowedTypes>
    : AllOfType<[VectorWithTrailingDimScalableOf<allowedTypes>, ShapedTypeWithNthDimOfSize<-1, allowedTrailingSizes>]>;

foreach element = [I1, I8, I16, I32, I64, Index, BF16, F16, F32, F64] in {
  def element # Tensor : TensorOf<[element]>;
  def element # MemRef : MemRefOf<[element]>;
}
defvar _any = [AnyType];
def AnyShaped : _Shaped<"ShapedType", _any, [], "a vector, tensor or memref">;
def AnyTensor : TensorOf<_any>;
def AnyRankedTensor : RankedTensorOf<_any>;
def AnyUnrankedTensor : UnrankedTensorOf<_any>;
def AnyNon0RankedTensor : Non0RankedTensorOf<_any>;
def AnyStaticShapeTensor : StaticShapeTensorOf<_any>;
def AnyNon0RankedOrUnrankedTensor : AnyTypeOf<[AnyNon0RankedTensor, AnyUnrankedTensor]>;
def AnyMemRef : MemRefOf<_any>;
def AnyUnrankedMemRef : UnrankedMemRefOf<_any>;
def AnyRankedOrUnrankedMemRef : RankedOrUnrankedMemRefOf<_any>;
def AnyNon0RankedMemRef : Non0RankedMemRefOf<_any>;
def AnyStaticShapeMemRef : StaticShapeMemRefOf<_any>;
def AnyStridedMemRef : StridedMemRefOf<_any>;
def AnyNon0RankedOrUnrankedMemRef : AnyTypeOf<[AnyNon0RankedMemRef, AnyUnrankedMemRef]>;
def AnyVectorOfAnyRank : VectorOfAnyRankOf<_any>;
foreach name = ["AnyVectorOfNonZeroRank", "AnyVector"] in def name : VectorOfNonZeroRankOf<_any>;
def AnyFixedVectorOfAnyRank : FixedVectorOfAnyRank<_any>;
foreach name = ["AnyFixedVectorOfNonZeroRank", "AnyFixedVector"] in def name : FixedVectorOfNonZeroRankOf<_any>;
foreach name = ["AnyScalableVectorOfAnyRank", "AnyScalableVector"] in def name : ScalableVectorOfAnyRank<_any>;

class ValueSemanticsContainerOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, HasValueSemanticsPred, "a vector or tensor">;
class TypeOrValueSemanticsContainer<Type allowedType, string name>
    : AnyTypeOf<[allowedType, ValueSemanticsContainerOf<[allowedType]>], name>;
class TypeOrContainer<Type allowedType, string name> : TypeOrValueSemanticsContainer<allowedType, name>;
class _Like<list<Type> scalars>
    : TypeOrContainer<AnyTypeOf<scalars>, AnyTypeOf<scalars>.summary # ", or a vector or tensor of such">;
def BoolLike : _Like<[I1]>;
def FloatLike : _Like<[AnyFloat]>;
def SignlessIntegerLike : _Like<[AnySignlessInteger]>;
def SignlessIntegerOrIndexLike : _Like<[AnySignlessIntegerOrIndex]>;
def SignlessIntegerOrFloatLike : _Like<[AnySignlessInteger, AnyFloat]>;
def SignlessIntegerOrIndexOrFloatLike : _Like<[AnySignlessIntegerOrIndex, AnyFloat]>;
foreach name = ["Complex", "Function", "Index", "Integer", "MemRef", "None", "RankedTensor", "Tuple", "UnrankedMemRef",
                "UnrankedTensor", "Vector"] in def Builtin_ # name : _OfClass<name # "Type", "a `" # name # "Type`">;
foreach name = ["BFloat16", "Float16", "Float32", "Float64", "Float80", "Float128", "FloatTF32"] in
  def Builtin_ # name : _OnlyOne<name # "Type", "a `" # name # "Type`">;
