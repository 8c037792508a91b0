#include "view/forecast.h"

void forecast_clear(Forecast *forecast)
{
    search_destroy(forecast->search);
    forecast->search = NULL;
}

static bool still_holds(const Search *search, Moment now, BallId ball)
{
    if (search->query.filter.ball != ball || now.collisions + 1 < search->query.first)
        return false;
    if (search->count > 0)
        return now.collisions < search->found[0].n;
    return search->state != SEARCH_GAVE_UP || now.t <= search->run.now.t;
}

void forecast_update(Forecast *forecast, const Timeline *timeline, BallId ball)
{
    const Run *run = timeline_run(timeline);
    if (forecast->search && still_holds(forecast->search, run->now, ball))
        return;
    forecast_clear(forecast);
    if (ball != NO_BALL)
        forecast->search = search_start(timeline, (Query){
                                                      .filter = {.kinds = KINDS_ALL, .ball = ball},
                                                      .first = run->now.collisions + 1,
                                                      .last = UINT64_MAX,
                                                      .wanted = 1,
                                                      .patience = run_patience(run) / 20,
                                                  });
}

bool forecast_has_work(const Forecast *forecast)
{
    return forecast->search && forecast->search->state == SEARCH_GOING;
}

void forecast_work(Forecast *forecast, Budget *budget)
{
    if (forecast_has_work(forecast))
        search_continue(forecast->search, budget);
}

const Collision *forecast_collision(const Forecast *forecast)
{
    return forecast->search && forecast->search->count > 0 ? forecast->search->found : NULL;
}
