// RUN: backview %s
// RUN: backview %s --mlir-print-op-generic

// Every row of the table of named ops. The generic form shows the maps and the body that each implies.

func.func @elementwise(%f: memref<?xf32>, %i: memref<?xi32>, %b: memref<?xi1>, %x: f32) {
  linalg.copy ins(%f : memref<?xf32>) outs(%f : memref<?xf32>)
  linalg.fill ins(%x : f32) outs(%f : memref<?xf32>)
  linalg.exp ins(%f : memref<?xf32>) outs(%f : memref<?xf32>)
  linalg.log ins(%f : memref<?xf32>) outs(%f : memref<?xf32>)
  linalg.abs ins(%f : memref<?xf32>) outs(%f : memref<?xf32>)
  linalg.ceil ins(%f : memref<?xf32>) outs(%f : memref<?xf32>)
  linalg.floor ins(%f : memref<?xf32>) outs(%f : memref<?xf32>)
  linalg.negf ins(%f : memref<?xf32>) outs(%f : memref<?xf32>)
  linalg.reciprocal ins(%f : memref<?xf32>) outs(%f : memref<?xf32>)
  linalg.round ins(%f : memref<?xf32>) outs(%f : memref<?xf32>)
  linalg.sqrt ins(%f : memref<?xf32>) outs(%f : memref<?xf32>)
  linalg.rsqrt ins(%f : memref<?xf32>) outs(%f : memref<?xf32>)
  linalg.square ins(%f : memref<?xf32>) outs(%f : memref<?xf32>)
  linalg.tanh ins(%f : memref<?xf32>) outs(%f : memref<?xf32>)
  linalg.erf ins(%f : memref<?xf32>) outs(%f : memref<?xf32>)
  linalg.add ins(%f, %f : memref<?xf32>, memref<?xf32>) outs(%f : memref<?xf32>)
  linalg.add ins(%i, %i : memref<?xi32>, memref<?xi32>) outs(%i : memref<?xi32>)
  linalg.sub ins(%f, %f : memref<?xf32>, memref<?xf32>) outs(%f : memref<?xf32>)
  linalg.sub ins(%i, %i : memref<?xi32>, memref<?xi32>) outs(%i : memref<?xi32>)
  linalg.mul ins(%f, %f : memref<?xf32>, memref<?xf32>) outs(%f : memref<?xf32>)
  linalg.mul ins(%i, %i : memref<?xi32>, memref<?xi32>) outs(%i : memref<?xi32>)
  linalg.div ins(%f, %f : memref<?xf32>, memref<?xf32>) outs(%f : memref<?xf32>)
  linalg.div ins(%i, %i : memref<?xi32>, memref<?xi32>) outs(%i : memref<?xi32>)
  linalg.div_unsigned ins(%i, %i : memref<?xi32>, memref<?xi32>) outs(%i : memref<?xi32>)
  linalg.max ins(%f, %f : memref<?xf32>, memref<?xf32>) outs(%f : memref<?xf32>)
  linalg.max ins(%i, %i : memref<?xi32>, memref<?xi32>) outs(%i : memref<?xi32>)
  linalg.min ins(%f, %f : memref<?xf32>, memref<?xf32>) outs(%f : memref<?xf32>)
  linalg.min ins(%i, %i : memref<?xi32>, memref<?xi32>) outs(%i : memref<?xi32>)
  linalg.powf ins(%f, %f : memref<?xf32>, memref<?xf32>) outs(%f : memref<?xf32>)
  linalg.select ins(%b, %f, %f : memref<?xi1>, memref<?xf32>, memref<?xf32>) outs(%f : memref<?xf32>)
  return
}

func.func @indexed(%m0: memref<i32>, %m1: memref<?xi32>, %m2: memref<?x?xi32>, %m3: memref<?x?x?xi32>,
                   %m4: memref<?x?x?x?xi32>, %m5: memref<?x?x?x?x?xi32>, %m6: memref<?x?x?x?x?x?xi32>, %x: i32, %d: f64) {
  linalg.fill_rng_2d ins(%d, %d, %x : f64, f64, i32) outs(%m2 : memref<?x?xi32>)
  linalg.dot ins(%m1, %m1 : memref<?xi32>, memref<?xi32>) outs(%m0 : memref<i32>)
  linalg.matvec ins(%m2, %m1 : memref<?x?xi32>, memref<?xi32>) outs(%m1 : memref<?xi32>)
  linalg.vecmat ins(%m1, %m2 : memref<?xi32>, memref<?x?xi32>) outs(%m1 : memref<?xi32>)
  linalg.batch_matvec ins(%m3, %m2 : memref<?x?x?xi32>, memref<?x?xi32>) outs(%m2 : memref<?x?xi32>)
  linalg.batch_vecmat ins(%m2, %m3 : memref<?x?xi32>, memref<?x?x?xi32>) outs(%m2 : memref<?x?xi32>)
  linalg.mmt4d ins(%m4, %m4 : memref<?x?x?x?xi32>, memref<?x?x?x?xi32>) outs(%m4 : memref<?x?x?x?xi32>)
  linalg.batch_mmt4d ins(%m5, %m5 : memref<?x?x?x?x?xi32>, memref<?x?x?x?x?xi32>) outs(%m5 : memref<?x?x?x?x?xi32>)
  linalg.quantized_matmul ins(%m2, %m2, %x, %x : memref<?x?xi32>, memref<?x?xi32>, i32, i32) outs(%m2 : memref<?x?xi32>)
  linalg.quantized_batch_matmul ins(%m3, %m3, %x, %x : memref<?x?x?xi32>, memref<?x?x?xi32>, i32, i32) outs(%m3 : memref<?x?x?xi32>)
  linalg.conv_1d ins(%m1, %m1 : memref<?xi32>, memref<?xi32>) outs(%m1 : memref<?xi32>)
  linalg.conv_2d ins(%m2, %m2 : memref<?x?xi32>, memref<?x?xi32>) outs(%m2 : memref<?x?xi32>)
  linalg.conv_3d ins(%m3, %m3 : memref<?x?x?xi32>, memref<?x?x?xi32>) outs(%m3 : memref<?x?x?xi32>)
  linalg.conv_1d_nwc_wcf {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%m3, %m3 : memref<?x?x?xi32>, memref<?x?x?xi32>) outs(%m3 : memref<?x?x?xi32>)
  linalg.conv_1d_ncw_fcw {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%m3, %m3 : memref<?x?x?xi32>, memref<?x?x?xi32>) outs(%m3 : memref<?x?x?xi32>)
  linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%m4, %m4 : memref<?x?x?x?xi32>, memref<?x?x?x?xi32>) outs(%m4 : memref<?x?x?x?xi32>)
  linalg.conv_2d_nhwc_fhwc {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%m4, %m4 : memref<?x?x?x?xi32>, memref<?x?x?x?xi32>) outs(%m4 : memref<?x?x?x?xi32>)
  linalg.conv_2d_nchw_fchw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%m4, %m4 : memref<?x?x?x?xi32>, memref<?x?x?x?xi32>) outs(%m4 : memref<?x?x?x?xi32>)
  linalg.conv_2d_ngchw_fgchw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%m5, %m5 : memref<?x?x?x?x?xi32>, memref<?x?x?x?x?xi32>) outs(%m5 : memref<?x?x?x?x?xi32>)
  linalg.conv_2d_ngchw_gfchw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%m5, %m5 : memref<?x?x?x?x?xi32>, memref<?x?x?x?x?xi32>) outs(%m5 : memref<?x?x?x?x?xi32>)
  linalg.conv_2d_nhwgc_gfhwc {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%m5, %m5 : memref<?x?x?x?x?xi32>, memref<?x?x?x?x?xi32>) outs(%m5 : memref<?x?x?x?x?xi32>)
  linalg.conv_3d_ndhwc_dhwcf {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>}
      ins(%m5, %m5 : memref<?x?x?x?x?xi32>, memref<?x?x?x?x?xi32>) outs(%m5 : memref<?x?x?x?x?xi32>)
  linalg.conv_3d_ncdhw_fcdhw {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>}
      ins(%m5, %m5 : memref<?x?x?x?x?xi32>, memref<?x?x?x?x?xi32>) outs(%m5 : memref<?x?x?x?x?xi32>)
  linalg.depthwise_conv_1d_nwc_wc {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%m3, %m2 : memref<?x?x?xi32>, memref<?x?xi32>) outs(%m3 : memref<?x?x?xi32>)
  linalg.depthwise_conv_1d_ncw_cw {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%m3, %m2 : memref<?x?x?xi32>, memref<?x?xi32>) outs(%m3 : memref<?x?x?xi32>)
  linalg.depthwise_conv_1d_nwc_wcm {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%m3, %m3 : memref<?x?x?xi32>, memref<?x?x?xi32>) outs(%m4 : memref<?x?x?x?xi32>)
  linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%m4, %m3 : memref<?x?x?x?xi32>, memref<?x?x?xi32>) outs(%m4 : memref<?x?x?x?xi32>)
  linalg.depthwise_conv_2d_nchw_chw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%m4, %m3 : memref<?x?x?x?xi32>, memref<?x?x?xi32>) outs(%m4 : memref<?x?x?x?xi32>)
  linalg.depthwise_conv_2d_nhwc_hwcm {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%m4, %m4 : memref<?x?x?x?xi32>, memref<?x?x?x?xi32>) outs(%m5 : memref<?x?x?x?x?xi32>)
  linalg.depthwise_conv_3d_ndhwc_dhwc {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>}
      ins(%m5, %m4 : memref<?x?x?x?x?xi32>, memref<?x?x?x?xi32>) outs(%m5 : memref<?x?x?x?x?xi32>)
  linalg.depthwise_conv_3d_ncdhw_cdhw {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>}
      ins(%m5, %m4 : memref<?x?x?x?x?xi32>, memref<?x?x?x?xi32>) outs(%m5 : memref<?x?x?x?x?xi32>)
  linalg.depthwise_conv_3d_ndhwc_dhwcm {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>}
      ins(%m5, %m5 : memref<?x?x?x?x?xi32>, memref<?x?x?x?x?xi32>) outs(%m6 : memref<?x?x?x?x?x?xi32>)
  linalg.conv_2d_nhwc_hwcf_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%m4, %m4, %x, %x : memref<?x?x?x?xi32>, memref<?x?x?x?xi32>, i32, i32) outs(%m4 : memref<?x?x?x?xi32>)
  linalg.conv_2d_nhwc_fhwc_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%m4, %m4, %x, %x : memref<?x?x?x?xi32>, memref<?x?x?x?xi32>, i32, i32) outs(%m4 : memref<?x?x?x?xi32>)
  linalg.conv_2d_nchw_fchw_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%m4, %m4, %x, %x : memref<?x?x?x?xi32>, memref<?x?x?x?xi32>, i32, i32) outs(%m4 : memref<?x?x?x?xi32>)
  linalg.conv_2d_ngchw_gfchw_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%m5, %m5, %x, %x : memref<?x?x?x?x?xi32>, memref<?x?x?x?x?xi32>, i32, i32) outs(%m5 : memref<?x?x?x?x?xi32>)
  linalg.conv_2d_nhwgc_gfhwc_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%m5, %m5, %x, %x : memref<?x?x?x?x?xi32>, memref<?x?x?x?x?xi32>, i32, i32) outs(%m5 : memref<?x?x?x?x?xi32>)
  linalg.conv_3d_ndhwc_dhwcf_q {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>}
      ins(%m5, %m5, %x, %x : memref<?x?x?x?x?xi32>, memref<?x?x?x?x?xi32>, i32, i32) outs(%m5 : memref<?x?x?x?x?xi32>)
  linalg.depthwise_conv_2d_nhwc_hwc_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%m4, %m3, %x, %x : memref<?x?x?x?xi32>, memref<?x?x?xi32>, i32, i32) outs(%m4 : memref<?x?x?x?xi32>)
  linalg.depthwise_conv_2d_nhwc_hwcm_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%m4, %m4, %x, %x : memref<?x?x?x?xi32>, memref<?x?x?x?xi32>, i32, i32) outs(%m5 : memref<?x?x?x?x?xi32>)
  linalg.pooling_nwc_sum {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%m3, %m1 : memref<?x?x?xi32>, memref<?xi32>) outs(%m3 : memref<?x?x?xi32>)
  linalg.pooling_ncw_sum {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%m3, %m1 : memref<?x?x?xi32>, memref<?xi32>) outs(%m3 : memref<?x?x?xi32>)
  linalg.pooling_nhwc_sum {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%m4, %m2 : memref<?x?x?x?xi32>, memref<?x?xi32>) outs(%m4 : memref<?x?x?x?xi32>)
  linalg.pooling_nchw_sum {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%m4, %m2 : memref<?x?x?x?xi32>, memref<?x?xi32>) outs(%m4 : memref<?x?x?x?xi32>)
  linalg.pooling_ndhwc_sum {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>}
      ins(%m5, %m3 : memref<?x?x?x?x?xi32>, memref<?x?x?xi32>) outs(%m5 : memref<?x?x?x?x?xi32>)
  linalg.pooling_nwc_max {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%m3, %m1 : memref<?x?x?xi32>, memref<?xi32>) outs(%m3 : memref<?x?x?xi32>)
  linalg.pooling_ncw_max {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%m3, %m1 : memref<?x?x?xi32>, memref<?xi32>) outs(%m3 : memref<?x?x?xi32>)
  linalg.pooling_nhwc_max {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%m4, %m2 : memref<?x?x?x?xi32>, memref<?x?xi32>) outs(%m4 : memref<?x?x?x?xi32>)
  linalg.pooling_nchw_max {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%m4, %m2 : memref<?x?x?x?xi32>, memref<?x?xi32>) outs(%m4 : memref<?x?x?x?xi32>)
  linalg.pooling_ndhwc_max {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>}
      ins(%m5, %m3 : memref<?x?x?x?x?xi32>, memref<?x?x?xi32>) outs(%m5 : memref<?x?x?x?x?xi32>)
  linalg.pooling_nwc_min {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%m3, %m1 : memref<?x?x?xi32>, memref<?xi32>) outs(%m3 : memref<?x?x?xi32>)
  linalg.pooling_nhwc_min {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%m4, %m2 : memref<?x?x?x?xi32>, memref<?x?xi32>) outs(%m4 : memref<?x?x?x?xi32>)
  linalg.pooling_ndhwc_min {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>}
      ins(%m5, %m3 : memref<?x?x?x?x?xi32>, memref<?x?x?xi32>) outs(%m5 : memref<?x?x?x?x?xi32>)
  linalg.pooling_nwc_max_unsigned {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%m3, %m1 : memref<?x?x?xi32>, memref<?xi32>) outs(%m3 : memref<?x?x?xi32>)
  linalg.pooling_nhwc_max_unsigned {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%m4, %m2 : memref<?x?x?x?xi32>, memref<?x?xi32>) outs(%m4 : memref<?x?x?x?xi32>)
  linalg.pooling_nwc_min_unsigned {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%m3, %m1 : memref<?x?x?xi32>, memref<?xi32>) outs(%m3 : memref<?x?x?xi32>)
  linalg.pooling_nhwc_min_unsigned {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%m4, %m2 : memref<?x?x?x?xi32>, memref<?x?xi32>) outs(%m4 : memref<?x?x?x?xi32>)
  return
}

func.func private @names_of_functions() attributes {all = [#linalg.unary_fn<exp>, #linalg.unary_fn<erf>, #linalg.binary_fn<add>, #linalg.binary_fn<powf>, #linalg.ternary_fn<select>]}
