#ifndef CAROM_CLI_CLI_H
#define CAROM_CLI_CLI_H

#include "app/app.h"

/* The Makefile reads this line. */
#define CAROM_VERSION "1.0.0"

/* Reads the command line and does what it asks. */
Status cli_run(int argc, char *argv[]);

#endif
