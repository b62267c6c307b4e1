// What the buffer map and the panes show on the way from tensors to llvm.

import { expect, test } from "./support/fixtures.js";

const CONFLICT = `func.func @f(%x: f32, %i: index) -> (f32, tensor<4xf32>) {
  %empty = tensor.empty() : tensor<4xf32>
  %filled = linalg.fill ins(%x : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %new = tensor.insert %x into %filled[%i] : tensor<4xf32>
  %old = tensor.extract %filled[%i] : tensor<4xf32>
  return %old, %new : f32, tensor<4xf32>
}
`;

const BUFFERIZE = "one-shot-bufferize{bufferize-function-boundaries}";

test("a copy shows its conflict and its buffers, one of which leaks until a pass frees it", async ({ backview, page }) => {
  await backview.run(CONFLICT, BUFFERIZE);
  await backview.choose("Copy before writing");
  for (const [label, op] of Object.entries({ definition: "linalg.fill", write: "tensor.insert", read: "tensor.extract" })) {
    await expect(backview.after.locator(`[data-label=${label}]`)).toContainText(op);
  }
  await expect(backview.bufferMap.locator(".tensors")).toHaveText([/%empty.*overwrites %empty%filled/, /^copy of %filled%new/]);

  await backview.button("Whole pipeline").click();
  await expect(backview.bufferMap.locator(".lifetime")).toHaveClass([/leaked/, "lifetime"]);
  await backview.write(`${BUFFERIZE},buffer-deallocation-pipeline`, backview.pipeline);
  await expect(backview.bufferMap.locator(".lifetime")).toHaveClass(["lifetime", "lifetime"]);
  await backview.bufferMap.locator(".lifetime").first().hover();
  await expect(backview.after.locator(".lit-op")).toHaveText([/memref\.dealloc/]);

  await backview.write(`${BUFFERIZE},convert-linalg-to-loops,finalize-memref-to-llvm`, backview.pipeline);
  await backview.button("Buffers").click();
  const size = backview.bufferMap.locator(".descriptor .field", { hasText: "size 0" }).first();
  await expect(size.locator("code")).toHaveText("4");
  await size.hover();
  await expect(page.locator(".after .lit-op")).toHaveAttribute("title", /size 0/);
});
