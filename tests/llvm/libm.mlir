// RUN: backview %s --convert-math-to-libm --llvm-request-c-wrappers

func.func @library(%f: f32, %h: f16, %v: vector<2xf64>) -> (f32, f16, vector<2xf64>, f32, f32, f32) {
 %a = math.erf %f : f32
 %b = math.sin %h : f16
 %c = math.atan2 %v, %v : vector<2xf64>
 %d = math.powf %f, %f : f32
 %e = math.absf %f : f32
 %g = math.roundeven %f : f32
 return %a, %b, %c, %d, %e, %g : f32, f16, vector<2xf64>, f32, f32, f32
}
