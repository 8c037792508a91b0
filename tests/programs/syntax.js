// Prints the results of many forms of syntax. Instrumenting must not change them.
/* eslint semi: off */
'use strict'
const calls = []
const noted = value => (calls.push(value), value)
class Counter {
  static step = 2
  #count = noted(1)
  get doubled() { return this.#count * Counter.step }
  add({by = 1}, ...more) { this.#count += by + more.length; return this }
}
function* squares(limit) {
  for (let n = 1; n < limit; n++) yield n ** 2
}
const table = {k: [1, 2, 3], noted, ['a' + 1]: null, half(n) { return n / 2 / 1 }}
table[noted('k')][noted(1)] += noted(10)
let x = 1, y = 2
;[x, y] = [y, x]
x++
--y
outer: for (const square of squares(5)) {
  do {
    if (square === 4) continue outer
    else if (/[/)]+/.test(`${square > 8 ? `)` : '('}`)) break outer
  } while (noted(false))
  switch (square) { case 1: x *= 3; break; default: x = 0 }
}
function early() {
  return
}
const missing = table.a1?.deep.deeper ?? typeof nothing
console.log(JSON.stringify([calls, table, x, y, early(), missing, table.half(9),
  new Counter().add({}, 1, 2).doubled, delete table.k, 'k' in table]))
