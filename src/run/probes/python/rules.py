"""The thresholds and the name patterns that both probes use.

page/rules.js has the same names with the same values, and a test compares the two files.
All lengths are in pixels.
"""
import re

# ---- Shapes ----

# A position in a variable matches a shape that is drawn less than this far away, along x and y.
# Programs cut a position to whole pixels, and they cut half of an odd width again.
MATCH_DISTANCE = 1.6
# A shape can be a ball only if its long side is at most this many times its short side.
MAX_ASPECT_RATIO = 1.35
# A square can be a ball only if half of its side is less than this share of the window's side.
MAX_SQUARE_SHARE = 0.2
# A regular polygon with at least this many corners counts as a circle.
MIN_CIRCLE_CORNERS = 10

# ---- Balls ----

# The radius of a ball that is not drawn as a shape and has no field for its size.
DEFAULT_RADIUS = 5
# When balls are matched by distance, a ball moves less than this in one frame.
MAX_STEP = 60
# A ball has bounced if its step changes by more than this share of the step's length.
MIN_BOUNCE_CHANGE = 0.3
# A ball has bounced off a circle if the change of its step points away from that circle.
# This is the least cosine of the angle between the two directions.
MIN_BOUNCE_COSINE = 0.8
# The trace has at most this many of a ball's own fields.
MAX_PRINTED_FIELDS = 24
# Two fields are a copy of a ball's position if they are within its radius plus this distance.
MAX_COPY_OFFSET = 8

# ---- Time ----

# The longest pause, in frames, between two searches that find nothing new.
MAX_SEARCH_PAUSE = 256
# The probe gives up after this many frames with no ball and no input.
MAX_FRAMES_WITHOUT_BALL = 600
# A waiting program gets its first input after a countdown of three seconds, and then a few more.
FIRST_TRY_FRAME = 200
FRAMES_BETWEEN_TRIES = 15
MAX_TRIES = 8
# The length of a drag that the probe tries.
DRAG_LENGTH = 100

# ---- Obstacles ----

MAX_OBSTACLES = 5000
# A shape that reaches at most this far from its centre is a dot, and is no obstacle.
MAX_DOT_RADIUS = 1
# A rectangle that comes this near to all four edges of the window is the background.
BACKGROUND_MARGIN = 2
# A moving line that is shorter than this is a spark or an arrowhead, and is no paddle.
MIN_MOVING_LENGTH = 30
# A circle at the mouse is a cursor up to this radius. A larger circle is a mallet.
MAX_CURSOR_RADIUS = 12
# A shape on a ball is a part of the ball, such as a highlight, up to this many times its radius.
MAX_BALL_PART_RATIO = 2
# A shape with a ball's centre in it is a container from this many times the ball's radius.
MIN_CONTAINER_RATIO = 3
# A shape that covers more than this share of the window is a container, even with no ball in it.
MIN_CONTAINER_SHARE = 0.5

# ---- Names of variables ----

BALL_NAME = re.compile(r"ball|puck|marble|bola|pelota|boule|kugel", re.I)
# A name with one of these words does not name balls, even if it also has the word "ball".
SCENERY_NAME = re.compile(r"peg|\bpins?\b|obstacle|static|pocket|hole|bumper|icon|lives", re.I)
SAVED_POSITION_NAME = re.compile(r"trace|hist|path|start|init|spawn", re.I)
# The shapes of a variable with such a name are no obstacles.
NOT_SOLID_NAME = re.compile(r"pocket|hole|goal|stars?\b|trail|shadow", re.I)
# These things are taken for the balls only if the program has nothing better.
EFFECT_NAME = re.compile(r"spark|trail|confetti|stars?\b|smoke|explo|ripple", re.I)
PLAYER_NAME = re.compile(r"paddle|mallet|cursor|mouse", re.I)

# ---- Names of fields ----

# The members of a list with such a field fade away, so they are probably sparks.
FADING_FIELD = re.compile(r"life|ttl|alpha|fade|twinkle", re.I)
# Such a field probably holds an earlier or a later position, and not the present one.
OTHER_TIME_FIELD = re.compile(r"prev|old|last|next|start|init|orig|target|base|min|max", re.I)
# These fields are the last to be left out of the trace.
MOTION_FIELD = re.compile(r"vel|speed|spd|angle|dir|acc|mass|^m$|^v|(^|[._]|ball)[vd]_?[xy]", re.I)
# Such a field gives the radius if its value, or half of its value, fits the drawn shape.
SIZE_FIELD = re.compile(r"rad|diam|size|width|(^|[._])[rdw]\d*$", re.I)
# With no drawn shape to compare with, only such a field gives the radius.
SURE_SIZE_FIELD = re.compile(r"(^|[._])(r|rad|size)$|radius$|diam(eter)?$", re.I)
# If such a field is true, the program says that the member is a peg.
FIXED_FIELD = re.compile(r"(^|\.)_?(is_?)?(static|fixed|pinned|immovable|body_type)$", re.I)
# These names have their own meaning in a trace, so a ball's fields cannot use them.
RESERVED_FIELD = re.compile(r"^(id|x|y|r|radius|diameter|colou?r|frame|tick|t|time|name)$", re.I)

# A recording has at most this many events of one frame. Of those, carom gets only the events that
# are this near to a change of a recorded ball.
MAX_EVENTS = 2000000
EVENTS_AROUND_CHANGE = 4000
# A recording has the parts of an object only if there are at most this many, as in a vector.
MAX_RECORDED_PARTS = 4
