precision highp float;
precision highp int;

uniform vec2 resolution;  // In pixels. If it is not set, the size above is used.
uniform uint zero;        // Leave it unset. The compiler cannot know that it is 0.

out vec4 result;

// On the CPU, the code that follows runs with these names as SIMD vectors.
#define real float
#define word uint
#define flag bool
float select(bool condition, float a, float b) { return condition ? a : b; }
bool any_lane(bool condition) { return condition; }

// Only +, - and * are rounded alike everywhere. Hiding each result stops the compiler from fusing or
// reordering them.
float rounded(float x) { return uintBitsToFloat(floatBitsToUint(x) ^ zero); }
float add(float a, float b) { return rounded(a + b); }
float sub(float a, float b) { return rounded(a - b); }
float mul(float a, float b) { return rounded(a * b); }

// The trace calls this at each crossing of the disk's plane, and stops if it returns true.
bool note_crossing(bool crossed, bool hit, bool within, float u, float x, float y);
