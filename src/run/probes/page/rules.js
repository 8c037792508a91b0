// The thresholds and the name patterns that both probes use.
//
// python/rules.py has the same names with the same values, and a test compares the two files.
// All lengths are in pixels.
'use strict';

// ---- Shapes ----

// A position in a variable matches a shape that is drawn less than this far away, along x and y.
// Programs cut a position to whole pixels, and they cut half of an odd width again.
const MATCH_DISTANCE = 1.6;
// A shape can be a ball only if its long side is at most this many times its short side.
const MAX_ASPECT_RATIO = 1.35;
// A square can be a ball only if half of its side is less than this share of the window's side.
const MAX_SQUARE_SHARE = 0.2;
// A regular polygon with at least this many corners counts as a circle.
const MIN_CIRCLE_CORNERS = 10;

// ---- Balls ----

// The radius of a ball that is not drawn as a shape and has no field for its size.
const DEFAULT_RADIUS = 5;
// When balls are matched by distance, a ball moves less than this in one frame.
const MAX_STEP = 60;
// A ball has bounced if its step changes by more than this share of the step's length.
const MIN_BOUNCE_CHANGE = 0.3;
// A ball has bounced off a circle if the change of its step points away from that circle.
// This is the least cosine of the angle between the two directions.
const MIN_BOUNCE_COSINE = 0.8;
// The trace has at most this many of a ball's own fields.
const MAX_PRINTED_FIELDS = 24;
// Two fields are a copy of a ball's position if they are within its radius plus this distance.
const MAX_COPY_OFFSET = 8;

// ---- Time ----

// The longest pause, in frames, between two searches that find nothing new.
const MAX_SEARCH_PAUSE = 256;
// The probe gives up after this many frames with no ball and no input.
const MAX_FRAMES_WITHOUT_BALL = 600;
// A waiting program gets its first input after a countdown of three seconds, and then a few more.
const FIRST_TRY_FRAME = 200;
const FRAMES_BETWEEN_TRIES = 15;
const MAX_TRIES = 8;
// The length of a drag that the probe tries.
const DRAG_LENGTH = 100;

// ---- Obstacles ----

const MAX_OBSTACLES = 5000;
// A shape that reaches at most this far from its centre is a dot, and is no obstacle.
const MAX_DOT_RADIUS = 1;
// A rectangle that comes this near to all four edges of the window is the background.
const BACKGROUND_MARGIN = 2;
// A moving line that is shorter than this is a spark or an arrowhead, and is no paddle.
const MIN_MOVING_LENGTH = 30;
// A circle at the mouse is a cursor up to this radius. A larger circle is a mallet.
const MAX_CURSOR_RADIUS = 12;
// A shape on a ball is a part of the ball, such as a highlight, up to this many times its radius.
const MAX_BALL_PART_RATIO = 2;
// A shape with a ball's centre in it is a container from this many times the ball's radius.
const MIN_CONTAINER_RATIO = 3;
// A shape that covers more than this share of the window is a container, even with no ball in it.
const MIN_CONTAINER_SHARE = 0.5;

// ---- Names of variables ----

const BALL_NAME = /ball|puck|marble|bola|pelota|boule|kugel/i;
// A name with one of these words does not name balls, even if it also has the word "ball".
const SCENERY_NAME = /peg|\bpins?\b|obstacle|static|pocket|hole|bumper|icon|lives/i;
const SAVED_POSITION_NAME = /trace|hist|path|start|init|spawn/i;
// The shapes of a variable with such a name are no obstacles.
const NOT_SOLID_NAME = /pocket|hole|goal|stars?\b|trail|shadow/i;
// These things are taken for the balls only if the program has nothing better.
const EFFECT_NAME = /spark|trail|confetti|stars?\b|smoke|explo|ripple/i;
const PLAYER_NAME = /paddle|mallet|cursor|mouse/i;

// ---- Names of fields ----

// The members of a list with such a field fade away, so they are probably sparks.
const FADING_FIELD = /life|ttl|alpha|fade|twinkle/i;
// Such a field probably holds an earlier or a later position, and not the present one.
const OTHER_TIME_FIELD = /prev|old|last|next|start|init|orig|target|base|min|max/i;
// These fields are the last to be left out of the trace.
const MOTION_FIELD = /vel|speed|spd|angle|dir|acc|mass|^m$|^v|(^|[._]|ball)[vd]_?[xy]/i;
// Such a field gives the radius if its value, or half of its value, fits the drawn shape.
const SIZE_FIELD = /rad|diam|size|width|(^|[._])[rdw]\d*$/i;
// With no drawn shape to compare with, only such a field gives the radius.
const SURE_SIZE_FIELD = /(^|[._])(r|rad|size)$|radius$|diam(eter)?$/i;
// If such a field is true, the program says that the member is a peg.
const FIXED_FIELD = /(^|\.)_?(is_?)?(static|fixed|pinned|immovable|body_type)$/i;
// These names have their own meaning in a trace, so a ball's fields cannot use them.
const RESERVED_FIELD = /^(id|x|y|r|radius|diameter|colou?r|frame|tick|t|time|name)$/i;

// A recording has at most this many events of one frame. Of those, carom gets only the events that
// are this near to a change of a recorded ball.
const MAX_EVENTS = 2000000;
const EVENTS_AROUND_CHANGE = 4000;
// A recording has the parts of an object only if there are at most this many, as in a vector.
const MAX_RECORDED_PARTS = 4;
