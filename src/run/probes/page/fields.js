// Reaches the fields of a ball.
//
// A field is one number in an object. Its name is the path to it, such as "pos.x".
// A group's members() goes from the page's variables to each member, and readFields() goes from a
// member to its numbers. Both take each step with followPath(). writeField() changes a number.
'use strict';

/**
 * @typedef {object} Group Says where the page keeps some members, which may be balls.
 * @property {string} name
 * @property {'list' | 'joined' | 'object' | 'scope' | 'drawing'} kind What the members are:
 *   - list: the objects in one list.
 *   - joined: member number i is a copy of item i of several lists, as in xs[i] and ys[i].
 *   - object: one object.
 *   - scope: one scope, whose loose variables are the fields.
 *   - drawing: the drawn circles that match no variable.
 * @property {() => any[]} members Returns the members that the group has now.
 * @property {() => any} [holder] For a joined group: returns the object that holds the lists.
 * @property {string[][]} paths For each field, the keys that lead from a member to its number.
 * @property {string[]} fieldNames The same paths as names.
 * @property {string} className The classes of the members.
 * @property {object[]} identities One object for each member of the latest frame. It stays the
 *   same from frame to frame, even if the page replaces the member.
 */

/** @typedef {number[]} Fields The numbers of one member, in the order of `fieldNames`. */

const MAX_FIELD_DEPTH = 3;
const MAX_FIELDS = 150;
const MAX_KEYS = 300; // Only so many keys of one object are read.
const MAX_VECTOR_LENGTH = 4;

/** Returns undefined if `read` throws. A getter may throw, and so may a variable before its `let`.
 * @param {() => any} read */
function attempt(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Returns the part of a value at the end of a path, or undefined.
 * @param {any} value @param {string[]} path */
function followPath(value, path) {
  try {
    for (const key of path) value = value?.[key];
    return value;
  } catch {
    return undefined;
  }
}

/** Whether a value holds the page's data, and is not a part of the browser. @param {any} value */
function isData(value) {
  if (typeof value !== 'object' || value === null) return false;
  if (attempt(() => Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype)) {
    return true; // Most values are like this, and the tests below are slow.
  }
  if (followPath(value, ['window']) === value) return false; // Reading an iframe may throw.
  return /Object|Array|Map|Set/.test(attempt(() => Object.prototype.toString.call(value)) ?? '');
}

/** Returns an object's own keys, and the getters of its class. @param {object} object */
function keysOf(object) {
  const keys = Object.keys(object);
  let type = Object.getPrototypeOf(object);
  for (; type && Object.getPrototypeOf(type); type = Object.getPrototypeOf(type)) {
    const properties = Object.entries(Object.getOwnPropertyDescriptors(type));
    keys.push(...properties.filter(([, property]) => property.get).map(([key]) => key));
  }
  return keys.slice(0, MAX_KEYS);
}

/** Returns the items of any kind of list, or null. @param {any} value @returns {any[] | null} */
function itemsOf(value) {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return /** @type {any[]} */ (value);
  return value instanceof Set || value instanceof Map ? [...value.values()] : null;
}

/**
 * Returns the paths to all numbers in a member, with the shortest paths first. It does not enter
 * other objects of the member's class, or p5.js. It also does not enter an object that the member
 * shares with `otherMember`, such as the whole game.
 * @param {any} member @param {any} [otherMember]
 */
function findFieldPaths(member, otherMember) {
  const paths = [];
  const seen = new Set([member]);
  const queue = [{ object: member, path: /** @type {string[]} */ ([]) }];
  for (const { object, path } of queue) {
    for (const key of itemsOf(object) ? Object.keys(object) : keysOf(object)) {
      const [value, longer] = [followPath(object, [key]), [...path, key]];
      if (typeof value === 'number' && paths.push(longer) >= MAX_FIELDS) return paths;
      if (!isData(value) || seen.has(value) || longer.length >= MAX_FIELD_DEPTH) continue;
      const items = itemsOf(value);
      const isSeparateThing = value.constructor !== Object &&
        [member.constructor, followPath(window, ['p5'])].includes(value.constructor);
      if (items ? items.length > MAX_VECTOR_LENGTH || isData(items[0]) : isSeparateThing) continue;
      seen.add(value);
      if (value !== followPath(otherMember, longer)) queue.push({ object: value, path: longer });
    }
  }
  return paths;
}

/** Returns the members that a group has now. @param {Group} group @returns {object[]} */
function readMembers(group) {
  return attempt(group.members) ?? [];
}

/** @param {Group} group @param {object} member @returns {Fields} */
function readFields(group, member) {
  return group.paths.map(path => followPath(member, path));
}

/** Returns an object of the page, and the path from there to one field of a member.
 * @param {Group} group @param {object[]} members The result of readMembers().
 * @param {number} index The member's index. @param {number} field @returns {[any, string[]]} */
function placeOf(group, members, index, field) {
  const [first, ...rest] = group.paths[field];
  return group.holder ? [attempt(group.holder), [first, String(index), ...rest]]
    : [members[index], [first, ...rest]];
}

/** Sets one field of a member. A field that cannot be written keeps its value, which carom then
 * sees in the trace.
 * @param {Group} group @param {object[]} members The result of readMembers().
 * @param {number} index The member's index. @param {number} field @param {number} value */
function writeField(group, members, index, field, value) {
  const [start, path] = placeOf(group, members, index, field);
  attempt(() => Reflect.set(followPath(start, path.slice(0, -1)), path[path.length - 1], value));
}

/** Whether the page says that a member, or its physics body, cannot move. @param {any} member */
function isFixedMember(member) {
  const isTrue = (/** @type {unknown} */ value) => value === true || value === 1;
  return [member, followPath(member, ['body']) ?? {}].some(object =>
    Object.keys(object).some(name => FIXED_FIELD.test(name) && isTrue(followPath(object, [name]))));
}
