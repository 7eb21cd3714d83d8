// The plumbing of WebGL2.

export class GlProgram {
  /** @type {Map<string, WebGLUniformLocation | null>} */
  locations = new Map();

  /**
   * Throws if the program cannot be built, unless the context is lost.
   * @param {WebGL2RenderingContext} gl @param {Record<string, string>} shaders @param {string} name
   * @param {string[]} captured The outputs of the vertex shader that transform feedback records.
   */
  constructor(gl, shaders, name, captured) {
    this.gl = gl;
    this.program = gl.createProgram();
    for (const [type, stage] of /** @type {const} */ ([
      [gl.VERTEX_SHADER, "vert"],
      [gl.FRAGMENT_SHADER, "frag"],
    ])) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(type));
      gl.shaderSource(shader, shaders["common.glsl"] + shaders[`${name}.${stage}.glsl`]);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
    }
    gl.transformFeedbackVaryings(this.program, captured, gl.INTERLEAVED_ATTRIBS);
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error(`The shaders "${name}" cannot be built: ${gl.getProgramInfoLog(this.program)}`);
    }
  }

  /** @param {string} name */
  location(name) {
    if (!this.locations.has(name)) this.locations.set(name, this.gl.getUniformLocation(this.program, name));
    return this.locations.get(name) ?? null;
  }

  /** @param {Record<string, number[]>} floats Each has 1, 2 or 4 numbers. @param {Record<string, number>} integers */
  use(floats, integers) {
    const { gl } = this;
    gl.useProgram(this.program);
    for (const [name, values] of Object.entries(floats)) {
      if (values.length === 1) gl.uniform1fv(this.location(name), values);
      else if (values.length === 2) gl.uniform2fv(this.location(name), values);
      else gl.uniform4fv(this.location(name), values);
    }
    for (const [name, value] of Object.entries(integers)) gl.uniform1i(this.location(name), value);
  }
}

/**
 * Makes a texture for texelFetch, and leaves it bound to a unit.
 * @param {WebGL2RenderingContext} gl @param {number} unit @param {number} format @param {number} width
 * @param {number} height
 */
export function makeTexture(gl, unit, format, width, height) {
  const texture = gl.createTexture();
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  return texture;
}
