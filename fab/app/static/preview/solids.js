// From a scene's flat shapes to the numbers that are drawn: walls, edges and bounds.

const CREASE = Math.cos((35 * Math.PI) / 180);

function floats(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Float32Array(bytes.buffer);
}

/** A shape's numbers. `face` has x and y; `walls`, `edges` and `corners` have x, y and z. */
export function solid(shape) {
  if (!shape.mesh) return extruded(shape);
  const walls = floats(shape.mesh);
  return { face: new Float32Array(), walls, edges: floats(shape.creases), corners: walls };
}

/** A flat shape, made one unit thick. */
function extruded({ triangles, rings }) {
  const outlines = rings.map(floats);
  const [walls, edges, corners] = [[], [], []];
  for (const ring of outlines) {
    const corner = (at) => [ring.at(at % ring.length), ring.at((at + 1) % ring.length)];
    for (let at = 0; at < ring.length; at += 2) {
      const [[px, py], [x, y], [nx, ny]] = [corner(at - 2), corner(at), corner(at + 2)];
      walls.push(x, y, 0, nx, ny, 0, nx, ny, 1, x, y, 0, nx, ny, 1, x, y, 1);
      if (ring === outlines[0]) corners.push(x, y, 0, x, y, 1);
      edges.push(x, y, 0, nx, ny, 0, x, y, 1, nx, ny, 1);
      const straightness = (x - px) * (nx - x) + (y - py) * (ny - y);
      if (straightness < CREASE * Math.hypot(x - px, y - py) * Math.hypot(nx - x, ny - y)) {
        edges.push(x, y, 0, x, y, 1);
      }
    }
  }
  return {
    corners,
    face: floats(triangles),
    walls: new Float32Array(walls),
    edges: new Float32Array(edges),
  };
}

/**
 * Where the parts are when exploded by `apart`, from 0 to 1: their middle and lowest z, the upright
 * cylinder (`across`, `up`) and the ball (`radius`) that hold them, and their `size` in x, y and z.
 */
export function bounds(parts, shapes, apart) {
  const points = [];
  for (const { shape, place: [x, y, normal, origin], move, thickness } of parts) {
    const { corners } = shapes[shape];
    for (let at = 0; at < corners.length; at += 3) {
      const [along, up, through] = [corners[at], corners[at + 1], corners[at + 2] * thickness];
      points.push(origin.map((start, axis) =>
        start + apart * move[axis] + along * x[axis] + up * y[axis] + through * normal[axis]));
    }
  }
  const most = (measure) => points.reduce((best, point) => Math.max(best, measure(point)), -Infinity);
  const [low, high] = [-1, 1].map((way) => [0, 1, 2].map((axis) => way * most((point) => way * point[axis])));
  const middle = low.map((least, axis) => (least + high[axis]) / 2);
  return {
    middle,
    floor: low[2],
    size: high.map((greatest, axis) => greatest - low[axis]),
    up: high[2] - middle[2],
    across: most(([x, y]) => Math.hypot(x - middle[0], y - middle[1])),
    radius: most(([x, y, z]) => Math.hypot(x - middle[0], y - middle[1], z - middle[2])),
  };
}
