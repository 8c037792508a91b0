/* The mends that add new code at a site. Each function adds splices to `mend`, or none if the code
 * there does not have a form that it can change. */
#ifndef CAROM_JUDGE_MEND_RESPONSES_H
#define CAROM_JUDGE_MEND_RESPONSES_H

#include "judge/mend/mend.h"
#include "judge/mend/site.h"

/* Defined in guard.c. Skips the bounce of a ball that is leaving another ball or an obstacle. */
void guard_add(Mend *mend, const Site *site);

/* Defined in wall_guard.c. Lets each wall in the site's function turn only a ball that moves into
 * that wall. It also knows a paddle that pygame's colliderect() tests. */
void wall_guard_add(Mend *mend, const Site *site);

/* Defined in wall_guard.c. Puts a ball back at the wall that turns it. */
void wall_guard_add_clamp(Mend *mend, const Site *site);

/* Defined in rewrite.c. Replaces the kicks in `block` by a right bounce, and removes the statements
 * that only served them. `block` is the site's block or its limit. In the limit, tests that leave
 * early are removed too, apart from those for a touch. */
void rewrite_add(Mend *mend, const Site *site, const Clause *block, bool removes_exits);

#endif
