// Computes a·b + c with a single rounding, on any CPU. The results are those of std::fma, which is many
// times slower than this code on an x86 CPU without the instruction.
#pragma once

namespace geodesic::internal {

double fused_multiply_add(double a, double b, double c);
float fused_multiply_add(float a, float b, float c);

/// These never use the instruction, except through std::fma for operands near overflow or underflow.
double emulated_multiply_add(double a, double b, double c);
float emulated_multiply_add(float a, float b, float c);

}  // namespace geodesic::internal
