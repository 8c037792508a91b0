/* What a ball will hit next. It is found by running ahead, so it allows for third parties. */
#ifndef CAROM_VIEW_FORECAST_H
#define CAROM_VIEW_FORECAST_H

#include "timeline/search.h"

typedef struct {
    Search *search; /* or NULL */
} Forecast;

void forecast_clear(Forecast *forecast);

/* Starts over if what it knows does not hold for this ball at the timeline's present moment. */
void forecast_update(Forecast *forecast, const Timeline *timeline, BallId ball);

bool forecast_has_work(const Forecast *forecast);
void forecast_work(Forecast *forecast, Budget *budget);

/* NULL if there is none in sight, or none yet. */
const Collision *forecast_collision(const Forecast *forecast);

#endif
