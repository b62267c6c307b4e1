// The tensor programs that the benchmarks bufferize.

export const BUFFERIZE = "--one-shot-bufferize=bufferize-function-boundaries";

const range = (count) => Array.from({ length: Math.round(count) }, (_, index) => index);
const SAME = "affine_map<(i, j) -> (i, j)>";
const ARITHMETIC = ["addf", "subf", "mulf", "divf", "maximumf"];

/** Eight elementwise ops and a product, which give `%p<n>`. Some write where a later one reads. */
function stage(n, input, type) {
  const values = [input, "%b"];
  const any = (choices, salt) => choices[(Math.imul(n * 16 + salt + 1, 0x9e3779b1) >>> 16) % choices.length];
  const lines = range(8).map((k) => {
    const [last, other, dest] = [values.at(-1), any(values, k), any([...values, `%e${n}`], k + 8)];
    values.push(`%t${n}_${k}`);
    return `  %t${n}_${k} = linalg.generic {indexing_maps = [${SAME}, ${SAME}, ${SAME}], iterator_types = ["parallel", "parallel"]}
      ins(${last}, ${other} : ${type}, ${type}) outs(${dest} : ${type}) {
  ^bb0(%x: f32, %y: f32, %old: f32):
    %z = arith.${any(ARITHMETIC, k)} %x, %y : f32
    linalg.yield %z : f32
  } -> ${type}`;
  });
  return `  %e${n} = tensor.empty() : ${type}
${lines.join("\n")}
  %p${n} = linalg.matmul ins(%t${n}_7, ${input} : ${type}, ${type}) outs(%t${n}_6 : ${type}) -> ${type}`;
}

function kernel(name, stages, type) {
  const body = stages.map((n, position) => stage(n, position ? `%p${n - 1}` : "%a", type));
  return `func.func @${name}(%a: ${type}, %b: ${type}) -> ${type} {
${body.join("\n")}
  return %p${stages.at(-1)} : ${type}
}
`;
}

export function tensorKernels(count) {
  const type = (n) => `tensor<${4 << n % 3}x${4 << n % 3}xf32>`;
  return range(count)
    .map((n) => kernel(`kernel${n}`, [n], type(n)))
    .join("");
}

/** Every link reads and updates a tile of one buffer, so all tensors end up in one alias set. */
function tileChain(ops) {
  const [whole, tile] = ["tensor<64xf32>", "tensor<4xf32>"];
  const link = (n) => `  %s${n} = tensor.extract_slice %t${n}[%i] [4] [1] : ${whole} to ${tile}
  %x${n} = tensor.extract %s${n}[%i] : ${tile}
  %u${n} = tensor.insert %x${n} into %s${n}[%j] : ${tile}
  %t${n + 1} = tensor.insert_slice %u${n} into %t${n}[%i] [4] [1] : ${tile} into ${whole}`;
  const links = range(ops / 4).map(link);
  return `func.func @tiles(%t0: ${whole}, %i: index, %j: index) -> ${whole} {
${links.join("\n")}
  return %t${links.length} : ${whole}
}
`;
}

/** Each is one function of about `ops` ops. */
export const TENSOR_FUNCTIONS = {
  "one long function": (ops) => kernel("kernel", range(ops / 30), "tensor<8x8xf32>"),
  "a chain of tiles in one buffer": tileChain,
};
