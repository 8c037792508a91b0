/* The inspector's picture of one collision. */
#ifndef CAROM_VIEW_CLOSEUP_H
#define CAROM_VIEW_CLOSEUP_H

#include "report/walk.h"
#include "view/plot.h"

void closeup_draw(const Walk *walk, Pose pose, const Role roles[2], Plot plot);

#endif
