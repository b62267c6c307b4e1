// Stretches of code that give each pass work. Each turns `%in` into `%out`, which have its `type`, so copies form a chain.
// A `$` in a name becomes the number of the copy. `%x`, `%i` and `%c` are a float, an index and a condition.

const BUFFER = "memref<8xf32>";
const TENSOR = "tensor<8xf32>";
const SAME = "affine_map<(i) -> (i)>";

export const STRETCHES = {
  scalars: {
    type: "i32",
    text: `%zero$ = arith.constant 0 : i32
      %a$ = arith.addi %in, %zero$ : i32
      %b$ = arith.muli %a$, %in : i32
      %again$ = arith.muli %a$, %in : i32
      %twice$ = arith.addi %b$, %b$ : i32
      %out = arith.ceildivsi %twice$, %again$ : i32`,
  },
  math: {
    type: "f32",
    text: `%a$ = math.exp %in : f32
      %b$ = ub.poison : f32
      %n$ = index.add %i, %i
      %out = arith.select %c, %a$, %b$ : f32`,
  },
  calls: {
    type: "f32",
    text: "%out = func.call @helper$(%in) : (f32) -> f32",
    outside: `func.func private @helper$(%x: f32) -> f32 {
      %y = arith.negf %x : f32
      return %y : f32
    }
    func.func private @unused$()`,
  },
  loops: {
    type: BUFFER,
    text: `%out = memref.alloc() : ${BUFFER}
      affine.for %j = 0 to 8 {
        %cell = memref.alloc() : memref<f32>
        %scale = arith.mulf %x, %x : f32
        %old = affine.load %in[7 - %j] : ${BUFFER}
        %new = arith.mulf %old, %scale : f32
        affine.store %new, %cell[] : memref<f32>
        affine.store %new, %out[%j] : ${BUFFER}
      }`,
  },
  branches: {
    type: BUFFER,
    text: `%first$ = memref.load %in[%i] : ${BUFFER}
      %less$ = arith.cmpf olt, %first$, %x : f32
      %out = scf.if %less$ -> ${BUFFER} {
        %new = memref.alloc() : ${BUFFER}
        memref.copy %in, %new : ${BUFFER} to ${BUFFER}
        scf.yield %new : ${BUFFER}
      } else {
        %cell = memref.alloc() : memref<f32>
        memref.store %x, %cell[] : memref<f32>
        %copy = bufferization.clone %in : ${BUFFER} to ${BUFFER}
        scf.yield %copy : ${BUFFER}
      }`,
  },
  views: {
    type: BUFFER,
    text: `%out = memref.realloc %in : ${BUFFER} to ${BUFFER}
      %half$ = memref.subview %out[4] [4] [1] : ${BUFFER} to memref<4xf32, strided<[1], offset: 4>>
      %y$ = memref.load %half$[%i] : memref<4xf32, strided<[1], offset: 4>>
      %shape$ = memref.alloca() : memref<1xindex>
      %same$ = memref.reshape %out(%shape$) : (${BUFFER}, memref<1xindex>) -> ${BUFFER}
      memref.store %y$, %same$[%i] : ${BUFFER}`,
  },
  tensors: {
    type: TENSOR,
    text: `%empty$ = tensor.empty() : ${TENSOR}
      %sum$ = linalg.add ins(%in, %in : ${TENSOR}, ${TENSOR}) outs(%empty$ : ${TENSOR}) -> ${TENSOR}
      %negated$ = linalg.generic {indexing_maps = [${SAME}, ${SAME}], iterator_types = ["parallel"]}
          ins(%sum$ : ${TENSOR}) outs(%empty$ : ${TENSOR}) {
      ^bb0(%a: f32, %b: f32):
        %y = arith.negf %a : f32
        linalg.yield %y : f32
      } -> ${TENSOR}
      %product$ = arith.mulf %negated$, %negated$ : ${TENSOR}
      %small$ = tensor.empty() : tensor<4xf32>
      %tile$ = linalg.fill ins(%x : f32) outs(%small$ : tensor<4xf32>) -> tensor<4xf32>
      %out = tensor.insert_slice %tile$ into %product$[%i] [4] [1] : tensor<4xf32> into ${TENSOR}`,
  },
  updates: { type: TENSOR, text: `%out = tensor.insert %x into %in[%i] : ${TENSOR}` },
  vectors: {
    type: "f32",
    text: `%grid$ = memref.alloc() : memref<2x4xf32>
      %rows$ = vector.transfer_read %grid$[%i, %i], %in : memref<2x4xf32>, vector<2x4xf32>
      %sum$ = vector.multi_reduction <add>, %rows$, %in [0, 1] : vector<2x4xf32> to f32
      %mask$ = vector.create_mask %i : vector<4xi1>
      %row$ = vector.mask %mask$ {
        vector.transfer_read %grid$[%i, %i], %sum$ : memref<2x4xf32>, vector<4xf32>
      } : vector<4xi1> -> vector<4xf32>
      %out = vector.reduction <add>, %row$ : vector<4xf32> into f32`,
  },
};

/** The copies of a stretch from `first` on, as one function. */
function chain({ type, text, outside = "" }, first, count, visibility) {
  const numbers = Array.from({ length: count }, (_, index) => first + index);
  const copy = (text) => (n) => text.replace(/%in\b/g, `%v${n}`).replace(/%out\b/g, `%v${n + 1}`).replaceAll("$", n);
  return `${numbers.map(copy(outside)).join("\n")}
func.func ${visibility} @f${first}(%v${first}: ${type}, %x: f32, %i: index, %c: i1) -> ${type} {
${numbers.map(copy(text)).join("\n")}
  return %v${first + count} : ${type}
}
`;
}

/** The two ways in which a module of `count` copies grows. */
export const SHAPES = {
  "many functions": (stretch, count, visibility) => Array.from({ length: count }, (_, n) => chain(stretch, n, 1, visibility)).join(""),
  "one long function": (stretch, count, visibility) => chain(stretch, 0, count, visibility),
};
