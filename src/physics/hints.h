/* Hints to the compiler, for the engines' inner loops. They change the speed but no result. */
#ifndef CAROM_PHYSICS_HINTS_H
#define CAROM_PHYSICS_HINTS_H

/* Starts a function that must be compiled into its callers. A function that only prefetches needs
 * this, because GCC would otherwise find that it has no effect, and delete the calls. */
#define ALWAYS_INLINE __attribute__((always_inline)) static inline

/* Starts a function that is kept out of its callers, so that their common case stays short. */
#define NEVER_INLINE __attribute__((noinline)) static

/* Tells the compiler that a condition is almost always false. */
#define RARELY(condition) __builtin_expect((condition), 0)

#endif
