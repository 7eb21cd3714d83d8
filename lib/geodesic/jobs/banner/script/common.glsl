#version 300 es
// Every shader of the banner begins with this file.
precision highp float;
precision highp int;
precision highp sampler2D;

// The sRGB codes of the greys that have the luminances of the ground and the ink.
uniform vec2 greys;

// The green channel of the coverage holds it this many times larger, which keeps faint edges from rounding away.
const float FAINT_GAIN = 16.0;

// These two are the transfer functions of sRGB (IEC 61966-2-1).
float to_linear(float code) { return code <= 0.04045 ? code / 12.92 : pow((code + 0.055) / 1.055, 2.4); }
float to_code(float light) { return light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1.0 / 2.4) - 0.055; }
