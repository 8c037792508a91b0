#include "cli/cli.h"

#include <locale.h>
#include <signal.h>

int main(int argc, char *argv[])
{
    setlocale(LC_CTYPE, "");  /* and no other category, so that numbers keep their decimal point */
    signal(SIGPIPE, SIG_IGN); /* a failed write must be seen, to restore the terminal and say so */
    signal(SIGXFSZ, SIG_IGN);
    return (int)cli_run(argc, argv);
}
