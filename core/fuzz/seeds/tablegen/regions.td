include "mlir/Interfaces/SideEffectInterfaces.td"
def D : Dialect { let name = "d"; }
def D_EndOp : Op<D, "end", [Pure, Terminator, ReturnLike, HasParent<"LoopOp">]> { let assemblyFormat = "attr-dict"; }
def D_LoopOp : Op<D, "loop", [RecursiveMemoryEffects, LoopLikeOpInterface, SingleBlockImplicitTerminator<"EndOp">]> {
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$body attr-dict";
}
def D_GoOp : Op<D, "go", [Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let successors = (successor VariadicSuccessor<AnySuccessor>:$to);
}
def D_ConstOp : Op<D, "const", [Pure, ConstantLike, AllTypesMatch<["value", "r"]>]> {
  let arguments = (ins AnyAttr:$value);
  let results = (outs AnyType:$r);
  let assemblyFormat = "$value attr-dict";
}
def D_NotOp : Op<D, "not", [Pure, Involution, SameOperandsAndResultType, PredOpTrait<"p", CPred<"$x.getType().isInteger(32)">>]> {
  let arguments = (ins AnyTypeOf<[I32, TensorOf<[F32]>]>:$x);
  let results = (outs AnyType);
}
def D_SayOp : Op<D, "say", [MemoryEffects<[MemWrite]>]> {
  let arguments = (ins I32:$x, I64Prop:$times);
  let hasCustomAssemblyFormat = 1;
}
// -----
func.func @f(%a: i32) {
  d.loop {
    %c = d.const 1 : i32
    %0 = "d.not"(%a) : (i32) -> i32
    %1 = "d.not"(%0) : (i32) -> i32
    %2 = arith.addi %1, %c : i32
    "d.say"(%2) <{times = 1}> : (i32) -> ()
    d.say %c twice
  }
  "d.go"(%a)[^a, ^b] : (i32) -> ()
^a(%x: i32):
  return
^b:
  return
}
