// RUN: backview %s --split-input-file

llvm.mlir.global internal thread_local unnamed_addr constant @greeting("hi\00") {dso_local}
llvm.mlir.global private @table(dense<[1, 2]> : tensor<2xi32>) {alignment = 16 : i64} : !llvm.array<2 x i32>
llvm.mlir.global hidden @computed() : i32 {
  %0 = llvm.mlir.constant(1 : i32) : i32
  llvm.return %0 : i32
}
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func internal hidden local_unnamed_addr fastcc @calls(%f: !llvm.ptr {llvm.noalias}, %a: i32) -> (i32 {llvm.noundef})
    vscale_range(1, 2) attributes {no_inline} {
  %text = llvm.mlir.addressof @greeting : !llvm.ptr
  %0 = llvm.call @printf(%text, %a) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
  llvm.call fastcc tail %f(%a) ["tag"(%a : i32)] : !llvm.ptr, (i32 {llvm.noundef}) -> ()
  %same = llvm.icmp "eq" %f, %text : !llvm.ptr
  llvm.intr.assume %same ["align"(%f, %a : !llvm.ptr, i32)] : i1
  llvm.return %0 : i32
}

// -----

// Types that are not defined here are kept as written, inside others too.
llvm.func @types(!llvm.ptr<3>, !llvm.array<2 x array<3 x vector<4xf32>>>, vector<2x!llvm.ptr>,
                 !llvm.struct<"node", packed (i32, struct<"later", opaque>, ptr)>, !llvm.struct<()>,
                 !llvm.struct<(x86_amx, target<"spirv.Event">)>)

// -----

llvm.func @integers(%a: i32, %v: vector<2xi8>) {
  %0 = llvm.add %a, %a overflow<nsw, nuw> : i32
  %1 = llvm.sub %a, %a : i32
  %2 = llvm.mul %v, %v overflow<nsw> : vector<2xi8>
  %3 = llvm.shl %a, %a : i32
  %4 = llvm.udiv exact %a, %a : i32
  %5 = llvm.sdiv %a, %a : i32
  %6 = llvm.lshr %a, %a : i32
  %7 = llvm.ashr exact %a, %a : i32
  %8 = llvm.urem %a, %a : i32
  %9 = llvm.srem %a, %a : i32
  %10 = llvm.and %a, %a : i32
  %11 = llvm.or disjoint %a, %a : i32
  %12 = llvm.xor %a, %a : i32
  %13 = llvm.icmp "ule" %v, %v : vector<2xi8>
  %14 = llvm.select %13, %v, %v : vector<2xi1>, vector<2xi8>
  %15 = llvm.freeze %a : i32
  %16 = llvm.sext %a : i32 to i64
  %17 = llvm.zext nneg %a : i32 to i64
  %18 = llvm.trunc %a overflow<nuw> : i32 to i8
  %19 = llvm.sitofp %a : i32 to f32
  %20 = llvm.uitofp nneg %a : i32 to f64
  %21 = llvm.bitcast %v : vector<2xi8> to i16
  %22 = llvm.intr.smax(%a, %a) : (i32, i32) -> i32
  %23 = llvm.intr.umax(%a, %a) : (i32, i32) -> i32
  %24 = llvm.intr.smin(%a, %a) : (i32, i32) -> i32
  %25 = llvm.intr.umin(%a, %a) : (i32, i32) -> i32
  %26 = llvm.intr.ctpop(%a) : (i32) -> i32
  %27 = "llvm.intr.abs"(%a) <{is_int_min_poison = true}> : (i32) -> i32
  %28 = "llvm.intr.ctlz"(%a) <{is_zero_poison = false}> : (i32) -> i32
  %29 = "llvm.intr.cttz"(%a) <{is_zero_poison = false}> : (i32) -> i32
  %30 = "llvm.intr.uadd.with.overflow"(%a, %a) : (i32, i32) -> !llvm.struct<(i32, i1)>
  llvm.return
}

// -----

llvm.func @floats(%x: f32, %n: i32) {
  %0 = llvm.fadd %x, %x {fastmathFlags = #llvm.fastmath<nnan, reassoc>} : f32
  %1 = llvm.fsub %x, %x : f32
  %2 = llvm.fmul %x, %x : f32
  %3 = llvm.fdiv %x, %x : f32
  %4 = llvm.frem %x, %x : f32
  %5 = llvm.fneg %x : f32
  %6 = llvm.fcmp "_true" %x, %x {fastmathFlags = #llvm.fastmath<fast>} : f32
  %7 = llvm.fptosi %x : f32 to i32
  %8 = llvm.fptoui %x : f32 to i32
  %9 = llvm.fpext %x : f32 to f64
  %10 = llvm.fptrunc %x : f32 to f16
  %11 = llvm.intr.experimental.constrained.fptrunc %9 upward ignore : f64 to f32
  %12 = llvm.intr.powi(%x, %n) : (f32, i32) -> f32
  %13 = "llvm.intr.is.fpclass"(%x) <{bit = 3 : i32}> : (f32) -> i1
  %14 = llvm.intr.sincos(%x) : (f32) -> !llvm.struct<(f32, f32)>
  %fabs = llvm.intr.fabs(%x) : (f32) -> f32
  %acos = llvm.intr.acos(%x) : (f32) -> f32
  %asin = llvm.intr.asin(%x) : (f32) -> f32
  %atan = llvm.intr.atan(%x) : (f32) -> f32
  %ceil = llvm.intr.ceil(%x) : (f32) -> f32
  %cos = llvm.intr.cos(%x) : (f32) -> f32
  %cosh = llvm.intr.cosh(%x) : (f32) -> f32
  %exp = llvm.intr.exp(%x) : (f32) -> f32
  %exp2 = llvm.intr.exp2(%x) : (f32) -> f32
  %floor = llvm.intr.floor(%x) : (f32) -> f32
  %log = llvm.intr.log(%x) : (f32) -> f32
  %log10 = llvm.intr.log10(%x) : (f32) -> f32
  %log2 = llvm.intr.log2(%x) : (f32) -> f32
  %round = llvm.intr.round(%x) : (f32) -> f32
  %roundeven = llvm.intr.roundeven(%x) : (f32) -> f32
  %sin = llvm.intr.sin(%x) : (f32) -> f32
  %sinh = llvm.intr.sinh(%x) : (f32) -> f32
  %sqrt = llvm.intr.sqrt(%x) : (f32) -> f32
  %tan = llvm.intr.tan(%x) : (f32) -> f32
  %tanh = llvm.intr.tanh(%x) : (f32) -> f32
  %trunc = llvm.intr.trunc(%x) : (f32) -> f32
  %atan2 = llvm.intr.atan2(%x, %x) : (f32, f32) -> f32
  %copysign = llvm.intr.copysign(%x, %x) : (f32, f32) -> f32
  %pow = llvm.intr.pow(%x, %x) : (f32, f32) -> f32
  %maximum = llvm.intr.maximum(%x, %x) : (f32, f32) -> f32
  %minimum = llvm.intr.minimum(%x, %x) : (f32, f32) -> f32
  %maxnum = llvm.intr.maxnum(%x, %x) : (f32, f32) -> f32
  %minnum = llvm.intr.minnum(%x, %x) : (f32, f32) -> f32
  %fma = llvm.intr.fma(%x, %x, %x) : (f32, f32, f32) -> f32
  %fmuladd = llvm.intr.fmuladd(%x, %x, %x) : (f32, f32, f32) -> f32
  llvm.return
}

// -----

llvm.func @memory(%p: !llvm.ptr, %a: i32, %byte: i8) {
  %0 = llvm.alloca inalloca %a x f32 {alignment = 4 : i64} : (i32) -> !llvm.ptr
  %1 = llvm.getelementptr inbounds|nuw %p[%a, 1, %a] : (!llvm.ptr, i32, i32) -> !llvm.ptr, !llvm.struct<(i8, array<2 x f32>)>
  %2 = llvm.load volatile %p atomic syncscope("one") acquire invariant {alignment = 4 : i64} : !llvm.ptr -> i32
  %3 = llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> !llvm.ptr
  llvm.store volatile %a, %p {nontemporal} : i32, !llvm.ptr
  %4 = llvm.cmpxchg weak %p, %a, %a acq_rel monotonic : !llvm.ptr, i32
  %5 = llvm.atomicrmw _and %p, %a acq_rel : !llvm.ptr, i32
  %6 = llvm.ptrtoint %p : !llvm.ptr to i64
  %7 = llvm.inttoptr %6 : i64 to !llvm.ptr
  %8 = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<1>
  "llvm.intr.memcpy"(%p, %0, %a) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  "llvm.intr.memmove"(%p, %0, %a) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  "llvm.intr.memset"(%p, %byte, %a) <{isVolatile = true}> : (!llvm.ptr, i8, i32) -> ()
  "llvm.intr.prefetch"(%p) <{cache = 1 : i32, hint = 2 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()
  %9 = llvm.intr.stacksave : !llvm.ptr
  llvm.intr.stackrestore %9 : !llvm.ptr
  llvm.return
}

// -----

llvm.func @aggregates(%x: f32, %i: i32) {
  %0 = llvm.mlir.poison : !llvm.struct<(i8, array<2 x f32>)>
  %1 = llvm.insertvalue %x, %0[1, 0] : !llvm.struct<(i8, array<2 x f32>)>
  %2 = llvm.extractvalue %1[1] {note} : !llvm.struct<(i8, array<2 x f32>)>
  %3 = llvm.mlir.undef : vector<2xf32>
  %4 = llvm.insertelement %x, %3[%i : i32] : vector<2xf32>
  %5 = llvm.extractelement %4[%i : i32] : vector<2xf32>
  %6 = llvm.shufflevector %3, %4 [0, -1, 3] : vector<2xf32>
  %7 = llvm.mlir.zero : !llvm.ptr
  llvm.return
}

// -----

llvm.func @branches(%c: i1, %a: i32) {
  llvm.cond_br %c weights([1, 2]), ^choose(%a : i32), ^end
^choose(%b: i32):
  llvm.switch %b : i32, ^end [4: ^choose(%a : i32), -1: ^never]
^never:
  llvm.intr.trap
  llvm.unreachable
^end:
  llvm.br ^last
^last:
  llvm.return
}
