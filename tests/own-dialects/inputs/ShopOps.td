include "ShopBase.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Shop_Op<string name, list<Trait> traits = []> : Op<Shop_Dialect, name, traits>;

multiclass Shop_Arithmetic<string name, list<Trait> more> {
  def Op : Shop_Op<name, [Pure, SameOperandsAndResultType] # more> {
    let summary = "Works out a " # name;
    let arguments = (ins SignlessIntegerLike:$lhs, SignlessIntegerLike:$rhs);
    let results = (outs SignlessIntegerLike:$result);
    let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
  }
}
defm Shop_Total : Shop_Arithmetic<"total", [Commutative]>;
defm Shop_Change : Shop_Arithmetic<"change", []>;

def Shop_QueueOp : Shop_Op<"queue"> {
  let results = (outs Shop_Ticket:$ticket, Index:$place);
  let assemblyFormat = "attr-dict";
}

def Shop_HoldsItem : TypesMatchWith<"the item is the shelf's", "shelf", "item", "::llvm::cast<ShelfType>($_self).getItem()">;

def Shop_PutOp : Shop_Op<"put", [Shop_HoldsItem, AttrSizedOperandSegments]> {
  let arguments = (ins AnyType:$item, Arg<Shop_Shelf, "", [MemWrite]>:$shelf, Variadic<Index>:$at, Optional<I1>:$condition,
    DefaultValuedAttr<Shop_Size, "::mlir::shop::Size::Small">:$size,
    DefaultValuedAttr<Shop_CareAttr, "Care::None">:$care,
    DefaultValuedOptionalAttr<ConfinedAttr<I16Attr, [IntPositive]>, "1">:$count,
    OptionalAttr<Shop_LabelAttr>:$label, UnitAttr:$urgent);
  let assemblyFormat = [{
    $item `on` $shelf `[` $at `]` (`if` $condition^)?
    oilist(`size` $size | `care` $care | `count` $count | `urgent` $urgent) attr-dict `:` type($shelf)
  }];
}

def Shop_LookOp : Shop_Op<"look", [Shop_HoldsItem]> {
  let arguments = (ins Arg<Shop_Shelf, "", [MemRead]>:$shelf);
  let results = (outs AnyType:$item);
  let assemblyFormat = "$shelf attr-dict `:` qualified(type($shelf))";
}

def Shop_WeighOp : Shop_Op<"weigh", [Pure, AllShapesMatch<["goods", "weights"]>]> {
  let arguments = (ins TensorRankOf<[F32, I32], [1, 2]>:$goods, DefaultValuedAttr<I64ArrayAttr, "{1, 2}">:$scales,
                       DefaultValuedAttr<F32Attr, "0.5f">:$tare, DefaultValuedStrAttr<StrAttr, "kg">:$unit);
  let results = (outs F32Tensor:$weights);
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
}

def Shop_DayOp : Shop_Op<"day", [RecursiveMemoryEffects, LoopLikeOpInterface, SingleBlockImplicitTerminator<"CloseOp">]> {
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$body attr-dict";
}
def Shop_CloseOp : Shop_Op<"close", [Pure, Terminator, ParentOneOf<["DayOp", "SaleOp"]>]> { let assemblyFormat = "attr-dict"; }

def Shop_LeaveOp : Shop_Op<"leave", [Terminator]> {
  let successors = (successor AnySuccessor:$door);
  let assemblyFormat = "$door attr-dict";
}

// C++ has a say in each of these.
def Shop_SaleOp : Shop_Op<"sale", [Pure]> {
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}
def Shop_CountOp : Shop_Op<"count", [RecursiveMemoryEffects, DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let arguments = (ins Type<Neg<CPred<"isStolen($_self)">>, "honest goods">:$goods, Shop_Vault:$vault);
  let results = (outs I32:$count);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
  let hasVerifier = 1;
}
def Shop_ShareOp : Shop_Op<"share", [NoMemoryEffect, DeclareOpInterfaceMethods<ConditionallySpeculatable>]> {
  let arguments = (ins I32:$whole);
  let results = (outs I32:$part);
  let assemblyFormat = "$whole attr-dict";
}
def Shop_RingOp : Shop_Op<"ring", [MemoryEffects<[MemWrite]>]> {
  let arguments = (ins I32:$amount);
  let assemblyFormat = "$amount attr-dict";
}
