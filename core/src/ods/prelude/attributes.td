// Constraints on attributes, properties, and the types, attributes and enums that a dialect defines.

class DialectAttr<Dialect d, Pred condition, string summary = ""> : Attr<condition, summary> {
  Dialect dialect = d; let cppNamespace = d.cppNamespace;
}
class _Stored<string name, string words, list<Pred> more = []> : Attr<And<[_Is<name>] # more>, words> {
  let storageType = "::mlir::" # name;
}
// The same attribute, with something added.
class _Wrapped<Attr inner> : Attr<inner.predicate, inner.summary> {
  let baseAttr = inner; let storageType = inner.storageType; let valueType = inner.valueType;
}
class OptionalAttr<Attr attr> : _Wrapped<attr> { let isOptional = 1; }
class DefaultValuedAttr<Attr attr, string val> : _Wrapped<attr> { let defaultValue = val; }
class DefaultValuedOptionalAttr<Attr attr, string val> : DefaultValuedAttr<attr, val> { let isOptional = 1; }
class DefaultValuedStrAttr<Attr attr, string val> : DefaultValuedAttr<attr, !strconcat("\"", val, "\"")>;
class DefaultValuedOptionalStrAttr<Attr attr, string val> : DefaultValuedStrAttr<attr, val> { let isOptional = 1; }
class ConfinedAttr<Attr attr, list<AttrConstraint> constraints> : _Wrapped<attr> {
  defvar all = _Words<[attr] # constraints, ", ">;
  let predicate = And<all.preds>; let summary = all.text;
  let isOptional = attr.isOptional; let defaultValue = attr.defaultValue;
}
class AnyAttrOf<list<Attr> allowedAttrs, string summary = "", string cppType = "", string fromStorage = "">
    : Attr<Or<_Words<allowedAttrs, "">.preds>, _Words<allowedAttrs, " or ", summary>.text>;
class AllAttrOf<list<AttrConstraint> constraints>
    : AttrConstraint<And<_Words<constraints, "">.preds>, _Words<constraints, " and ">.text>;
class DerivedAttr<code ret, code b, code convert = ""> : Attr<TruePred> { code body = b; }
class DerivedTypeAttr<code body> : DerivedAttr<"", body>;
class ConstantAttr<Attr attribute, string val> : AttrConstraint<CPred<"$_self.getValue() == " # val>, val>;
class ConstantStrAttr<Attr attribute, string val> : ConstantAttr<attribute, !strconcat("\"", val, "\"")>;

def AnyAttr : Attr<TruePred, "any attribute">;
def UnitAttr : _Stored<"UnitAttr", "`unit`"> { let isOptional = 1; }
def BoolAttr : _Stored<"BoolAttr", "`true` or `false`"> { let valueType = I1; }
def APIntAttr : _Stored<"IntegerAttr", "an integer">;
def LocationAttr : _Stored<"LocationAttr", "a location">;
def AffineMapAttr : _Stored<"AffineMapAttr", "an affine map">;
def IntegerSetAttr : _Stored<"IntegerSetAttr", "an integer set">;
def SymbolRefAttr : _Stored<"SymbolRefAttr", "a reference to a symbol"> { let valueType = NoneType; }
def FlatSymbolRefAttr : _Stored<"FlatSymbolRefAttr", "a plain symbol reference such as `@f`">;
class ConstF32Attr<string val> : AttrConstraint<CPred<"$_self.getValue() == " # val>, val>;
def ConstUnitAttr : AttrConstraint<UnitAttr.predicate, "`unit`">;
def IsNullAttr : AttrConstraint<CPred<"!$_self">, "absent">;
def ConstBoolAttrFalse : ConstantAttr<BoolAttr, "false">;
def ConstBoolAttrTrue : ConstantAttr<BoolAttr, "true">;

class TypedAttrBase<Type attrValType, string attrKind, Pred condition, string descr> : Attr<condition, descr> {
  let valueType = attrValType; let storageType = "::mlir::" # attrKind;
}
class _Number<string name, Type type, string words = "">
    : TypedAttrBase<type, name, And<[_Is<name>, _On<"$_self.getType()", type.predicate>]>,
                    !if(!empty(words), "a number of type " # type.summary, words)>;
class SignlessIntegerAttrBase<I attrValType, string descr> : _Number<"IntegerAttr", attrValType, descr>;
class SignedIntegerAttrBase<SI attrValType, string descr> : _Number<"IntegerAttr", attrValType, descr>;
class UnsignedIntegerAttrBase<UI attrValType, string descr> : _Number<"IntegerAttr", attrValType, descr>;
class AnyIntegerAttrBase<AnyI attrValType, string descr> : _Number<"IntegerAttr", attrValType, descr>;
class FloatAttrBase<F attrValType, string descr> : _Number<"FloatAttr", attrValType, descr>;
class TypedSignlessIntegerAttrBase<I attrValType, string retType, string descr> : SignlessIntegerAttrBase<attrValType, descr>;
class TypedSignedIntegerAttrBase<SI attrValType, string retType, string descr> : SignedIntegerAttrBase<attrValType, descr>;
class TypedUnsignedIntegerAttrBase<UI attrValType, string retType, string descr> : UnsignedIntegerAttrBase<attrValType, descr>;
foreach width = [1, 8, 16, 32, 64] in {
  def I # width # Attr : SignlessIntegerAttrBase<I<width>, "">;
  def SI # width # Attr : SignedIntegerAttrBase<SI<width>, "">;
  def UI # width # Attr : UnsignedIntegerAttrBase<UI<width>, "">;
  def AnyI # width # Attr : AnyIntegerAttrBase<AnyI<width>, "">;
}
def IndexAttr : _Number<"IntegerAttr", Index>;
foreach type = [F32, F64] in def type # Attr : FloatAttrBase<type, "">;

class StringBasedAttr<Pred condition, string descr> : TypedAttrBase<NoneType, "StringAttr", condition, descr>;
def StrAttrPred : _Is<"StringAttr">;
foreach name = ["StrAttr", "SymbolNameAttr"] in def name : StringBasedAttr<StrAttrPred, "a string">;
class TypedStrAttr<Type ty> : _Number<"StringAttr", ty, "a string of type " # ty.summary>;
class TypeAttrBase<string retType, string summary, Pred typePred = TruePred>
    : _Stored<"TypeAttr", summary, [_On<"$_self.getValue()", And<[_Is<retType>, typePred]>>]>;
def TypeAttr : TypeAttrBase<"Type", "a type">;
class TypeAttrOf<Type ty> : TypeAttrBase<"Type", "a type that is " # ty.summary, ty.predicate>;
class DictionaryAttrBase<Pred condition, string summary> : TypedAttrBase<NoneType, "DictionaryAttr", condition, summary>;
def DictionaryAttr : _Stored<"DictionaryAttr", "a dictionary">;

class ArrayAttrBase<Pred condition, string summary> : TypedAttrBase<NoneType, "ArrayAttr", condition, summary>;
def ArrayAttr : ArrayAttrBase<_Is<"ArrayAttr">, "an array">;
class TypedArrayAttrBase<Attr element, string summary>
    : ArrayAttrBase<And<[ArrayAttr.predicate, _Each<"$_self", element.predicate>]>, summary> { Attr elementAttr = element; }
class _ArrayOf<Attr element> : TypedArrayAttrBase<element, "an array whose elements are each " # element.summary>;
foreach name = ["AffineMap", "Bool", "F32", "F64", "FlatSymbolRef", "I32", "I64", "Location", "Str", "SymbolRef", "Type"] in
  def name # ArrayAttr : _ArrayOf<!cast<Attr>(name # "Attr")>;
def DictArrayAttr : _ArrayOf<DictionaryAttr>;
def IndexListArrayAttr : _ArrayOf<I64ArrayAttr>;
def I64SmallVectorArrayAttr : _ArrayOf<I64Attr>;
class DenseArrayAttrBase<string denseAttrName, string cppType, string summaryName>
    : _Stored<denseAttrName, "an `array<" # summaryName # ">`">;
foreach name = ["Bool", "I8", "I16", "I32", "I64", "F32", "F64"] in
  def Dense # name # ArrayAttr : DenseArrayAttrBase<"Dense" # name # "ArrayAttr", "", !subst("bool", "i1", !tolower(name))>;

class ElementsAttrBase<Pred condition, string summary> : Attr<condition, summary>;
class _Elements<Type type> : _Stored<"DenseElementsAttr", "a `dense` attribute of " # type.summary,
                                     [_On<"$_self.getType().getElementType()", type.predicate>]>;
def ElementsAttr : _Stored<"ElementsAttr", "an attribute with elements, such as `dense<...>`">;
def StringElementsAttr : _Stored<"DenseStringElementsAttr", "a `dense` attribute of strings">;
def AnyIntElementsAttr : _Elements<AnyTypeOf<[AnyInteger, Index]>>;
foreach type = [I32, I64, AnyI32, AnyI64, Index, F64] in def type # ElementsAttr : _Elements<type>;
class IntElementsAttrBase<Pred condition, string summary> : _Stored<"DenseIntElementsAttr", summary, [condition]>;
class IntElementsAttrOf<int width> : _Elements<AnyI<width>>;
class SignlessIntElementsAttr<int width> : _Elements<I<width>>;
class FloatElementsAttr<int width> : _Elements<F<width>>;
class _RankedElements<Type type, list<int> dims> : ConfinedAttr<_Elements<type>, [AttrConstraint<
    CPred<"$_self.getType().getShape() == {" # !interleave(dims, ",") # "}">, "of shape " # !interleave(dims, "x")>]>;
class RankedSignlessIntElementsAttr<int width, list<int> dims> : _RankedElements<I<width>, dims>;
class RankedFloatElementsAttr<int width, list<int> dims> : _RankedElements<F<width>, dims>;
class RankedI32ElementsAttr<list<int> dims> : _RankedElements<I32, dims>;
class RankedI64ElementsAttr<list<int> dims> : _RankedElements<I64, dims>;
class RankedF32ElementsAttr<list<int> dims> : _RankedElements<F32, dims>;
class RankedF64ElementsAttr<list<int> dims> : _RankedElements<F64, dims>;
foreach name = ["AffineMap", "Array", "Dictionary", "Float", "Integer", "String", "SymbolRef", "Type", "Unit"] in
  def Builtin_ # name # Attr : _Stored<name # "Attr", "a `" # name # "Attr`">;

class _Bound<string subject, string test, int bound, string words> : AttrConstraint<CPred<subject # test # bound>, words>;
class IntMinValue<int n> : _Bound<"$_self.getInt()", ">=", n, "at least " # n>;
class IntMaxValue<int n> : _Bound<"$_self.getInt()", "<=", n, "at most " # n>;
class IntNEQValue<int n> : _Bound<"$_self.getInt()", "!=", n, "other than " # n>;
class IntIsOneOf<list<int> values> : AttrConstraint<_Among<"$_self.getInt()", values>, !interleave(values, " or ")>;
def IntNonNegative : IntMinValue<0>;
def IntPositive : IntMinValue<1>;
foreach name = ["IntPowerOf2", "IntPositivePowerOf2"] in
  def name : AttrConstraint<CPred<"$_self.getValue().isPowerOf2()">, "a power of two">;
class IntValidAlignment<Attr attr> : ConfinedAttr<attr, [IntPowerOf2]>;
class ArrayCount<int n> : _Bound<"$_self.size()", "==", n, "of " # n # " elements">;
class ArrayMinCount<int n> : _Bound<"$_self.size()", ">=", n, "of at least " # n # " elements">;
class ArrayMaxCount<int n> : _Bound<"$_self.size()", "<=", n, "of at most " # n # " elements">;
class DenseArrayCount<int n> : ArrayCount<n>;
class DenseArrayMinCt<int n> : ArrayMinCount<n>;
class DenseArrayMaxCt<int n> : ArrayMaxCount<n>;
class DenseArrayNonNegative<DenseArrayAttrBase arrayType> : AttrConstraint<_Each<"$_self", CPred<"$_self >= 0">>, "none negative">;
class DenseArrayStrictlyPositive<DenseArrayAttrBase arrayType> : AttrConstraint<_Each<"$_self", CPred<"$_self > 0">>, "all positive">;
class DenseArraySorted<DenseArrayAttrBase arrayType> : AttrConstraint<CPred<"is_sorted($_self)">, "sorted">;
class DenseArrayStrictlySorted<DenseArrayAttrBase arrayType>
    : AttrConstraint<CPred<"is_sorted($_self) && (hasNoRepeats($_self))">, "strictly sorted">;
class _Nth<int index, AttrConstraint each> : AttrConstraint<
    And<[ArrayMinCount<!add(index, 1)>.predicate, _On<"$_self[" # index # "]", each.predicate>]>,
    "with element " # index # " " # each.summary>;
class IntArrayNthElemEq<int index, int value> : _Nth<index, IntIsOneOf<[value]>>;
class IntArrayNthElemMinValue<int index, int min> : _Nth<index, IntMinValue<min>>;
class IntArrayNthElemMaxValue<int index, int max> : _Nth<index, IntMaxValue<max>>;
class IntArrayNthElemInRange<int index, int min, int max> : _Nth<index, AllAttrOf<[IntMinValue<min>, IntMaxValue<max>]>>;

// Properties.

class Property<string storageTypeParam = "", string desc = "", string interfaceTypeParam = storageTypeParam>
    : PropConstraint<TruePred, desc, interfaceTypeParam>, _Documented {
  string storageType = storageTypeParam; string defaultValue; Property baseProperty;
  code assignToStorage; code convertFromAttribute; code convertFromStorage; code convertToAttribute; code hashProperty;
  code optionalParser; code parser; code printer; code readFromMlirBytecode; code writeToMlirBytecode;
  string storageTypeValueOverride;
}
class IntProp<string storageTypeParam, string desc = ""> : Property<storageTypeParam, desc>;
foreach ending = ["Prop", "Property"] in {
  def I32 # ending : IntProp<"int32_t">;
  def I64 # ending : IntProp<"int64_t">;
  def Bool # ending : IntProp<"bool">;
  def String # ending : Property<"std::string">;
  def Unit # ending : Property<"bool", "unit property">;
}
class _WrappedProp<Property inner, string storage = inner.storageType> : Property<storage, inner.summary> {
  let baseProperty = inner;
}
class DefaultValuedProp<Property p, string default = "", string storageDefault = ""> : _WrappedProp<p> {
  let defaultValue = default;
}
class OptionalProp<Property p, bit canDelegateParsing = 1> : _WrappedProp<p, "std::optional<" # p.storageType # ">">;
class ConfinedProp<Property p, Pred pred, string newSummary = ""> : _WrappedProp<p> { let predicate = pred; }
class ArrayProp<Property elem = Property<>, string newSummary = ""> : Property<"SmallVector<" # elem.storageType # ">">;
class IntArrayProp<Property elem, string newSummary = ""> : ArrayProp<elem>;
class ConstantProp<Property prop, string val> : ConfinedProp<prop, CPred<"$_self == " # val>>;
// Earlier releases had these names.
class IntProperty<string storageTypeParam, string desc = ""> : IntProp<storageTypeParam, desc>;
class DefaultValuedProperty<Property p, string default = "", string storageDefault = ""> : DefaultValuedProp<p, default>;
class OptionalProperty<Property p, bit canDelegateParsing = 1> : OptionalProp<p>;
class ArrayProperty<Property elem = Property<>, string newSummary = ""> : ArrayProp<elem>;
class IntArrayProperty<Property elem, string newSummary = ""> : ArrayProp<elem>;

// The types and attributes of a dialect.

class NativeAttrTrait<string name, code extraAttrDeclaration = "", code extraAttrDefinition = ""> : NativeTrait<name, "Attribute">;
class NativeTypeTrait<string name, code extraTypeDeclaration = "", code extraTypeDefinition = ""> : NativeTrait<name, "Type">;
class ParamNativeAttrTrait<string prop, string params> : ParamNativeTrait<prop, params, "Attribute">;
class ParamNativeTypeTrait<string prop, string params> : ParamNativeTrait<prop, params, "Type">;
class PredAttrTrait<string descr, Pred pred> : PredTrait<descr, pred>;
class PredTypeTrait<string descr, Pred pred> : PredTrait<descr, pred>;
def MutableType : NativeTypeTrait<"IsMutable">;
def ValueSemantics : NativeTypeTrait<"ValueSemantics">;
class AttrOrTypeBuilder<dag parameters, code bodyCode = "", string returnTypeStr = "">;
class AttrOrTypeBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilder<parameters>;
class AttrBuilder<dag parameters, code bodyCode = "", string returnType = ""> : AttrOrTypeBuilder<parameters>;
class TypeBuilder<dag parameters, code bodyCode = "", string returnType = ""> : AttrOrTypeBuilder<parameters>;
class AttrBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = ""> : AttrBuilder<parameters>;
class TypeBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = ""> : TypeBuilder<parameters>;

class AttrOrTypeDef<string valueType, string name, list<Trait> defTraits, string baseCppClass>
    : _Documented, _WithCpp, _WithSyntax {
  string mnemonic; dag parameters = (ins); list<Trait> traits = defTraits; string cppClassName = name # valueType;
  list<AttrOrTypeBuilder> builders = []; string cppBaseClassName; string storageClass; string storageNamespace;
  bit genAccessors = 1; bit genMnemonicAlias = 0; bit genStorageClass = 1; bit genVerifyDecl = 0;
  bit hasStorageCustomConstructor = 0;
}
class AttrDef<Dialect dialect, string name, list<Trait> traits = [], string baseCppClass = "">
    : DialectAttr<dialect, TruePred>, AttrOrTypeDef<"Attr", name, traits, baseCppClass> {
  string attrName; string cppType = !interleave([dialect.cppNamespace, cppClassName], "::");
  let storageType = cppType; let predicate = _Is<cppType>;
}
class LocationAttrDef<Dialect dialect, string name, list<Trait> traits = []> : AttrDef<dialect, name, traits>;
class TypeDef<Dialect dialect, string name, list<Trait> traits = [], string baseCppClass = "">
    : DialectType<dialect, TruePred>, AttrOrTypeDef<"Type", name, traits, baseCppClass> {
  string typeName;
  let cppType = !interleave([dialect.cppNamespace, cppClassName], "::"); let predicate = _Is<cppType>;
  let builderCall = !if(!empty(parameters), cppType # "::get($_ctxt)", "");
}

class AttrOrTypeParameter<string type, string desc, string accessorType = ""> {
  string cppType = type; string summary = desc; string defaultValue = ""; string parser; string printer;
  code allocator; code comparator; string convertFromStorage; string syntax;
  string cppAccessorType = type; string cppStorageType = type;
}
class AttrParameter<string type, string desc, string accessorType = ""> : AttrOrTypeParameter<type, desc>;
class TypeParameter<string type, string desc, string accessorType = ""> : AttrOrTypeParameter<type, desc>;
class SelfAllocationParameter<string type, string desc> : AttrOrTypeParameter<type, desc>;
class ResourceHandleParameter<string handleType, string desc = ""> : AttrOrTypeParameter<handleType, desc>;
class DefaultValuedParameter<string type, string value, string desc = ""> : AttrOrTypeParameter<type, desc> {
  let defaultValue = value;
}
class OptionalParameter<string type, string desc = ""> : DefaultValuedParameter<type, type # "()", desc>;
class StringRefParameter<string desc = "", string value = ""> : DefaultValuedParameter<"StringRef", value, desc>;
class APIntParameter<string desc> : AttrOrTypeParameter<"APInt", desc>;
class APFloatParameter<string desc> : AttrOrTypeParameter<"APFloat", desc>;
class ArrayRefParameter<string arrayOf, string desc = ""> : AttrOrTypeParameter<!strconcat("ArrayRef<", arrayOf, ">"), desc>;
class OptionalArrayRefParameter<string arrayOf, string desc = ""> : ArrayRefParameter<arrayOf, desc>;
class ArrayRefOfSelfAllocationParameter<string arrayOf, string desc> : ArrayRefParameter<arrayOf, desc>;
class AttributeSelfTypeParameter<string desc, string derivedType = "Type", string typeBuilder = "">
    : AttrOrTypeParameter<derivedType, desc>;
class ArrayOfAttr<Dialect dialect, string name, string attrMnemonic, string eltName, list<Trait> traits = []>
    : AttrDef<dialect, name, traits> {
  let mnemonic = attrMnemonic; let parameters = (ins ArrayRefParameter<eltName>:$value);
  let assemblyFormat = "`[` $value `]`";
}

// Enums.

class EnumCase<string sym, int intVal, string strVal, int widthVal> {
  int value = intVal; int width = widthVal; string str = strVal; string symbol = sym;
}
class _Bit<string sym, int pos, string str> : EnumCase<sym, !shl(1, pos), str, 0>;
class _Bits<string sym, list<EnumCase> cases, string str>
    : EnumCase<sym, !foldl(0, cases, all, one, !or(all, one.value)), str, 0>;
class I32EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 32>;
class I64EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 64>;
class I32EnumAttrCase<string sym, int val, string str = sym> : I32EnumCase<sym, val, str>;
class I64EnumAttrCase<string sym, int val, string str = sym> : I64EnumCase<sym, val, str>;
class BitEnumCaseGroup<string sym, list<EnumCase> cases, string str = sym> : _Bits<sym, cases, str>;
class IntEnumAttrCaseBase<I intType, string sym, string strVal, int intVal> : EnumCase<sym, intVal, strVal, intType.bitwidth>;
class BitEnumCaseNone<string sym, string str, int width> : EnumCase<sym, 0, str, width>;
class BitEnumCaseBit<string sym, int pos, string str, int width> : _Bit<sym, pos, str>;
class BitEnumAttrCaseBit<I intType, string sym, int pos, string str = sym> : _Bit<sym, pos, str>;
class BitEnumAttrCaseGroup<I intType, string sym, list<EnumCase> cases, string str = sym> : _Bits<sym, cases, str>;
deftype BitEnumAttrCaseBase = EnumCase;
deftype BitEnumCaseBase = EnumCase;

class EnumInfo<string name, string summaryValue, list<EnumCase> cases, int width> : _Documented {
  string className = name; string summary = summaryValue; list<EnumCase> enumerants = cases; int bitwidth = width;
  string cppNamespace = ""; string cppType = !interleave([cppNamespace, className], "::");
  string maxEnumValFnName; string stringToSymbolFnName; string symbolToStringFnName; string symbolToStringFnRetType;
  string underlyingToSymbolFnName; string underlyingType;
}
class BitEnumBase<list<EnumCase> cases> { string separator = "|"; bit printBitEnumPrimaryGroups = 0; bit printBitEnumQuoted = 0; }
class IntEnum<string name, string summary, list<EnumCase> cases, int width> : EnumInfo<name, summary, cases, width>;
class BitEnum<string name, string summary, list<EnumCase> cases, int width>
    : EnumInfo<name, summary, cases, width>, BitEnumBase<cases>;
class EnumAttrInfo<string name, list<EnumCase> cases, SignlessIntegerAttrBase baseClass>
    : EnumInfo<name, baseClass.summary, cases, !cast<I>(baseClass.valueType).bitwidth>,
      SignlessIntegerAttrBase<baseClass.valueType, baseClass.summary> {
  bit genSpecializedAttr = 1; string specializedAttrClassName; string parameterParser; string parameterPrinter;
}
class IntEnumAttr<I intType, string name, string summary, list<EnumCase> cases>
    : EnumAttrInfo<name, cases, SignlessIntegerAttrBase<intType, summary>>;
class BitEnumAttr<I intType, string name, string summary, list<EnumCase> cases>
    : IntEnumAttr<intType, name, summary, cases>, BitEnumBase<cases>;
class I32Enum<string name, string summary, list<EnumCase> cases> : IntEnum<name, summary, cases, 32>;
class I64Enum<string name, string summary, list<EnumCase> cases> : IntEnum<name, summary, cases, 64>;
class I32EnumAttr<string name, string summary, list<EnumCase> cases> : IntEnumAttr<I32, name, summary, cases>;
class I64EnumAttr<string name, string summary, list<EnumCase> cases> : IntEnumAttr<I64, name, summary, cases>;
class DefaultValuedEnumAttr<EnumAttrInfo attr, EnumCase case> : DefaultValuedAttr<attr, case.symbol>;
class EnumParameter<EnumInfo enumInfo> : AttrParameter<enumInfo.cppType, enumInfo.summary>;
class EnumProp<EnumInfo enumInfo> : Property<enumInfo.cppType, enumInfo.summary> { EnumInfo enum = enumInfo; }
class EnumPropWithAttrForm<EnumInfo enumInfo, Attr attributeForm> : EnumProp<enumInfo> { bit storeInCustomAttribute = 0; }
class NamedEnumProp<EnumInfo enumInfo, string name> : EnumProp<enumInfo> { string mnemonic = name; }
class ConstantEnumCase<Attr attribute, string case> : ConstantAttr<attribute, case>;
class EnumAttr<Dialect dialect, EnumInfo enumInfo, string name = "", list<Trait> traits = []>
    : AttrDef<dialect, enumInfo.className, traits> {
  EnumInfo enum = enumInfo; let mnemonic = name; let summary = enumInfo.summary;
  let assemblyFormat = "$value"; let parameters = (ins EnumParameter<enumInfo>:$value);
}

// The flags of `arith`, which other dialects borrow.

def Arith_Dialect : Dialect { let name = "arith"; }
class _ArithFlags<string name, string word, list<string> symbols>
    : EnumAttr<Arith_Dialect, BitEnum<name, "", !foreach(one, symbols, EnumCase<one, 0, one, 32>), 32>, word>;
def Arith_FastMathAttr : _ArithFlags<"FastMathFlags", "fastmath", ["none", "fast"]>;
def Arith_IntegerOverflowAttr : _ArithFlags<"IntegerOverflowFlags", "overflow", ["none", "nsw", "nuw"]>;
