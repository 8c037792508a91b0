/* A shell in a tmux server of the test's own, at 80x24. */
#ifndef CAROM_TESTS_PANE_H
#define CAROM_TESTS_PANE_H

/* For cmocka's setup and teardown. */
int pane_open(void **state);
int pane_close(void **state);

/* Types a command at the shell's prompt. */
void pane_run(const char *command);

/* Keys as tmux names them, separated by spaces. */
void pane_press(const char *keys);

void pane_resize(int columns, int rows);

/* The screen, which lasts until the next call of anything here or of shell(). */
const char *pane_text(void);

/* Waits for the screen to show that text, or fails the test. */
const char *pane_await(const char *text);

/* Waits for the prompt, and checks that the shell has its modes back and received nothing stray. */
void pane_expect_clean_shell(void);

#endif
