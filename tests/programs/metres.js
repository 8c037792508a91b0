const context = document.querySelector('canvas').getContext('2d');
const { gravity } = await (await fetch('data:application/json,{"gravity": -10}')).json();
const stone = { at: [1, 2], v: [3, 8], radius: 0.25 };
let before = performance.now();

function frame() {
  const dt = (performance.now() - before) / 1000;
  before = performance.now();
  stone.at[0] += stone.v[0] * dt;
  stone.at[1] += stone.v[1] * dt + gravity * dt * dt / 2;
  stone.v[1] += gravity * dt;
  context.clearRect(0, 0, 500, 400);
  context.beginPath();
  context.arc(50 * stone.at[0], 400 - 50 * stone.at[1], 50 * stone.radius, 0, 2 * Math.PI);
  context.fill();
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
