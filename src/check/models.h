/* Sound models of a hit other than carom's, which has hard, smooth discs. */
#ifndef CAROM_CHECK_MODELS_H
#define CAROM_CHECK_MODELS_H

#include "check/cause.h"

/* Whether one hit could come from such a model. These serve as Fault.admits. A rough
 * model's kicks may be off the line of centres, and its factor is the speed below which a hit is
 * slow. */
bool model_is_rough(Observation *observation, int variant);
bool model_is_soft(Observation *observation, int variant);
bool model_has_some_e(Observation *observation, int variant);

/* Whether nearly all of these hits, which are wrong by carom's model, follow one other. */
bool model_find(const Observation *const *hits, size_t count, Cause *model);

#endif
