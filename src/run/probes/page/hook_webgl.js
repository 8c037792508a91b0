// Gives a page a WebGL context that draws nothing.
//
// The probe cannot see shapes in WebGL, so a real context would only be slow. This one accepts
// every call, and shows when a frame ends. unseen.js finds the balls.
'use strict';

const GL = WebGL2RenderingContext;
const GL_DRAW_METHOD = /^(clear|draw(Arrays|Elements|RangeElements)(Instanced)?)$/;

/** @type {WeakMap<object, object>} The context of each canvas. */
const webGLContexts = new WeakMap();

/** @param {HTMLCanvasElement} canvas @param {number} name */
function webGLParameter(canvas, name) {
  if (name === GL.VERSION) return 'WebGL 2.0';
  if (name === GL.SHADING_LANGUAGE_VERSION) return 'WebGL GLSL ES 3.00';
  if (name === GL.VENDOR || name === GL.RENDERER) return 'carom';
  if (name === GL.VIEWPORT || name === GL.SCISSOR_BOX) return [0, 0, canvas.width, canvas.height];
  if (name === GL.MAX_VIEWPORT_DIMS) return [4096, 4096];
  if (name === GL.ALIASED_POINT_SIZE_RANGE) return [1, 1024];
  const isLarge = /** @type {number[]} */ ([GL.MAX_TEXTURE_SIZE, GL.MAX_CUBE_MAP_TEXTURE_SIZE,
    GL.MAX_RENDERBUFFER_SIZE, GL.MAX_VERTEX_UNIFORM_VECTORS]).includes(name);
  return isLarge ? 4096 : 16;
}

/** Returns the methods whose answers a page may test.
 * @param {HTMLCanvasElement} canvas @param {object} options */
function webGLAnswers(canvas, options) {
  const isStatus = (/** @type {unknown} */ _, /** @type {number} */ name) =>
    name === GL.COMPILE_STATUS || name === GL.LINK_STATUS || name === GL.VALIDATE_STATUS || 0;
  const extension = new Proxy({}, { get: (_, key) => (/^[a-z]/.test(String(key)) ? () => 1 : 0) });
  return {
    getShaderParameter: isStatus,
    getProgramParameter: isStatus,
    getParameter: (/** @type {number} */ name) => webGLParameter(canvas, name),
    getContextAttributes: () => ({ alpha: true, depth: true, stencil: true, ...options }),
    getShaderPrecisionFormat: () => ({ rangeMin: 127, rangeMax: 127, precision: 23 }),
    getExtension: (/** @type {string} */ name) => (/parallel|debug/.test(name) ? null : extension),
    getSupportedExtensions: () => [],
    getShaderInfoLog: () => '',
    getProgramInfoLog: () => '',
    getUniformLocation: () => ({}),
    checkFramebufferStatus: () => GL.FRAMEBUFFER_COMPLETE,
  };
}

/** @param {HTMLCanvasElement} canvas @param {string} kind @param {object} options */
function makeWebGLContext(canvas, kind, options) {
  const { prototype } = kind === 'webgl2' ? GL : WebGLRenderingContext;
  const draw = () => {
    pictureToDrawOn(canvas);
    captureTimerScopes();
  };
  /** @type {Record<string, unknown>} */
  const answers = { canvas, ...webGLAnswers(canvas, options) };
  const context = Object.create(prototype);
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (typeof value === 'number' || name === 'constructor') continue;
    const plain = name.startsWith('create') ? () => ({}) : () => 0;
    const method = GL_DRAW_METHOD.test(name) ? draw : plain;
    Object.defineProperty(context, name,
      { value: answers[name] ?? (value && method), writable: true, configurable: true });
  }
  return Object.defineProperties(context, {
    drawingBufferWidth: { get: () => canvas.width },
    drawingBufferHeight: { get: () => canvas.height },
  });
}

/** Whether a library only asks if there is WebGL. If there is none, libraries such as Phaser draw
 * on a 2D canvas, which the probe can watch. three.js cannot do that.
 * @param {HTMLCanvasElement} canvas @param {object} options */
function isWebGLTest(canvas, options) {
  const hasOwnSize = canvas.width > 1 && canvas.width !== 300;
  return !canvas.isConnected && !hasOwnSize && !('antialias' in options || '__THREE__' in window);
}

function hookWebGL() {
  const prototype = /** @type {any} */ (HTMLCanvasElement.prototype);
  const getContext = prototype.getContext;
  prototype.getContext = function (/** @type {string} */ kind, /** @type {object} */ options) {
    if (!/webg/.test(kind)) {
      // The first pause then comes at a drawn shape.
      if (session.frameCount === 0 && this.isConnected) scopes.timerPausesLeft = 0;
      return getContext.call(this, kind, options);
    }
    if (webGLContexts.has(this)) return webGLContexts.get(this);
    if (kind === 'webgpu' || isWebGLTest(this, Object(options))) {
      pageActivity.lacksWebGL = true;
      return null;
    }
    pageActivity.usesWebGL = true;
    return webGLContexts.set(this, makeWebGLContext(this, kind, options)).get(this);
  };
}
