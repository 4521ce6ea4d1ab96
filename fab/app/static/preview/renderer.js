// Draws a scene with WebGL: flat parts with scorched edges, their paint, and a shadow on the table.

import { bounds, solid } from "./solids.js";

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec3 corner;
uniform mat4 toEye;
uniform vec3 scale;
uniform float lift;
out vec3 seen;
void main() {
  seen = (toEye * vec4(corner.xy, corner.z + lift, 1)).xyz;
  gl_Position = vec4(seen * scale, 1);
}`;

// A face's normal comes from how its position changes across the screen.
const FRAGMENT_SHADER = `#version 300 es
precision highp float;
in vec3 seen;
uniform vec4 colour;
uniform bool lit;
out vec4 pixel;
void main() {
  vec3 normal = normalize(cross(dFdx(seen), dFdy(seen)));
  float light = lit ? min(1.0, 0.74 + 0.33 * max(0.0, dot(normal, vec3(-0.2, 0.45, 0.87)))) : 1.0;
  pixel = vec4(colour.rgb * light * colour.a, colour.a);
}`;

const CUT_EDGE_SHADE = 0.68;
const EDGE = [0.2, 0.13, 0.07, 0.45];
const SHADOW = [0.29, 0.21, 0.08];
const SHADOW_STRENGTH = 0.13;
// How far a shadow falls in x and y, for each unit of height.
const SHADOW_SLANT = [0.1, 0.22];
const MARGIN = 1.08;
// So that the thinnest part still has a direction to its thickness.
const THINNEST = 1e-3;

const mix = (from, to, share) => from + share * (to - from);

function channels(hex, shade = 1) {
  const value = parseInt(hex.slice(1), 16);
  return [...[16, 8, 0].map((shift) => (shade * ((value >> shift) & 255)) / 255), 1];
}

export class Renderer {
  /** Null where the browser has no WebGL. */
  static on(canvas) {
    const gl = canvas.getContext("webgl2");
    return gl && new Renderer(gl);
  }

  constructor(gl) {
    this.gl = gl;
    this.shapes = [];
    const program = gl.createProgram();
    for (const [kind, source] of [[gl.VERTEX_SHADER, VERTEX_SHADER], [gl.FRAGMENT_SHADER, FRAGMENT_SHADER]]) {
      const shader = gl.createShader(kind);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.enableVertexAttribArray(0);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.depthFunc(gl.LEQUAL);
    gl.polygonOffset(1, 4);
    const names = ["toEye", "scale", "lift", "colour", "lit"];
    this.uniforms = Object.fromEntries(names.map((name) => [name, gl.getUniformLocation(program, name)]));
  }

  /** Returns the object's size in x, y and z. */
  load({ shapes, parts }) {
    const { gl } = this;
    const stored = (numbers, size) => {
      const buffer = gl.createBuffer();
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.bufferData(gl.ARRAY_BUFFER, numbers, gl.STATIC_DRAW);
      return { buffer, size, count: numbers.length / size };
    };
    for (const { buffer } of this.shapes.flatMap(Object.values)) gl.deleteBuffer(buffer);
    const solids = shapes.map(solid);
    this.shapes = solids.map(({ face, walls, edges }) =>
      ({ face: stored(face, 2), walls: stored(walls, 3), edges: stored(edges, 3) }));
    this.parts = parts;
    this.bounds = [0, 1].map((apart) => bounds(parts, solids, apart));
    return this.bounds[0].size;
  }

  /**
   * `turn` and `tilt` are in degrees, and `apart` runs from 0 to 1. The first `spinning` parts are
   * turned anticlockwise by `spun` degrees.
   */
  draw({ turn, tilt, zoom, apart, spinning, spun }) {
    const { gl } = this;
    const [together, exploded] = this.bounds;
    const middle = together.middle.map((start, axis) => -mix(start, exploded.middle[axis], apart));
    const view = new DOMMatrix().rotate(tilt - 90, 0, 0).rotate(0, 0, -turn).translate(...middle);
    const places = this.#places(apart, spinning, spun);
    this.#frame(tilt, zoom, apart);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    if (tilt > 0) this.#shadow(view, places, SHADOW_STRENGTH * Math.max(0, 1 - 5 * apart));
    const seen = places.map((place) => view.multiply(place));
    this.#bodies(seen);
    this.#paintAndEdges(seen);
  }

  #places(apart, spinning, spun) {
    const [, , axle, hub] = this.parts[0].place;
    const spin = new DOMMatrix().translate(...hub).rotateAxisAngle(...axle, spun).translate(...hub.map((n) => -n));
    return this.parts.map(({ place: [x, y, normal, origin], thickness, move }, index) => {
      const through = normal.map((n) => n * Math.max(thickness, THINNEST));
      const place = new DOMMatrix([...x, 0, ...y, 0, ...through, 0, ...origin, 1]);
      const start = index < spinning ? spin : new DOMMatrix();
      return start.translate(...move.map((n) => apart * n)).multiply(place);
    });
  }

  /** Fit the canvas so that turning the object never changes its size. */
  #frame(tilt, zoom, apart) {
    const { gl } = this;
    const [across, up, radius] = ["across", "up", "radius"].map((name) =>
      MARGIN * mix(this.bounds[0][name], this.bounds[1][name], apart));
    const angle = (Math.abs(tilt) * Math.PI) / 180;
    const tall = Math.min(radius, up * Math.cos(angle) + across * Math.sin(angle));
    const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
    const pixels = zoom * Math.min(width / across, height / tall);
    gl.viewport(0, 0, width, height);
    gl.uniform3f(this.uniforms.scale, pixels / width, pixels / height, -0.5 / radius);
  }

  /** Each part flattened onto the table. With no blending, overlaps are no darker. */
  #shadow(view, places, strength) {
    const { gl } = this;
    const { floor } = this.bounds[0];
    const flatten = new DOMMatrix([1, 0, 0, 0, 0, 1, 0, 0, ...SHADOW_SLANT, 0, 0, 0, 0, 0, 1]);
    const toTable = view.translate(0, 0, floor).multiply(flatten).translate(0, 0, -floor);
    gl.disable(gl.DEPTH_TEST);
    gl.disable(gl.BLEND);
    gl.uniform1i(this.uniforms.lit, false);
    this.parts.forEach(({ shape }, index) => {
      this.#place(toTable.multiply(places[index]));
      this.#fill(this.shapes[shape].face, [...SHADOW, strength]);
      this.#fill(this.shapes[shape].walls, [...SHADOW, strength]);
    });
  }

  /** Set back a little, so that paint and edges lie in front of the faces that they are on. */
  #bodies(seen) {
    const { gl } = this;
    for (const feature of [gl.DEPTH_TEST, gl.BLEND, gl.POLYGON_OFFSET_FILL]) gl.enable(feature);
    gl.uniform1i(this.uniforms.lit, true);
    this.parts.forEach(({ shape, colour }, index) => {
      this.#place(seen[index]);
      const { face, walls } = this.shapes[shape];
      this.#fill(face, channels(colour), facesEye(seen[index]) ? 1 : 0);
      this.#fill(walls, channels(colour, face.count ? CUT_EDGE_SHADE : 1));
    });
  }

  #paintAndEdges(seen) {
    const { gl } = this;
    gl.disable(gl.POLYGON_OFFSET_FILL);
    gl.depthMask(false);
    this.parts.forEach(({ paint }, index) => {
      if (!facesEye(seen[index])) return;
      this.#place(seen[index]);
      for (const [shape, colour] of paint) this.#fill(this.shapes[shape].face, channels(colour), 1);
    });
    gl.uniform1i(this.uniforms.lit, false);
    this.parts.forEach(({ shape }, index) => {
      this.#place(seen[index]);
      this.#fill(this.shapes[shape].edges, EDGE, 0, gl.LINES);
    });
  }

  #place(matrix) {
    this.gl.uniformMatrix4fv(this.uniforms.toEye, false, matrix.toFloat32Array());
  }

  #fill({ buffer, size, count }, colour, lift = 0, kind = this.gl.TRIANGLES) {
    const { gl } = this;
    if (!count) return;
    gl.uniform4fv(this.uniforms.colour, colour);
    gl.uniform1f(this.uniforms.lift, lift);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.vertexAttribPointer(0, size, gl.FLOAT, false, 0, 0);
    gl.drawArrays(kind, 0, count);
  }
}

const facesEye = (toEye) => toEye.m33 > 0;
