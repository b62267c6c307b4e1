// RUN: backview %s --canonicalize

func.func @index_of_one_round(%out: memref<1x4xindex>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%out : memref<1x4xindex>) {
  ^bb0(%old: index):
    %zero = linalg.index 0 : index
    %stays = linalg.index 1 : index
    %sum = arith.addi %stays, %zero : index
    linalg.yield %sum : index
  }
  return
}

func.func @cast_operand(%m: memref<4xf32>, %x: f32) {
  %any = memref.cast %m : memref<4xf32> to memref<?xf32>
  linalg.fill ins(%x : f32) outs(%any : memref<?xf32>)
  return
}
