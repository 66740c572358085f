/* Calls a solver on each of some lines of one length, so that no Python runs between the calls. */

#include <stddef.h>
#include <stdint.h>

typedef size_t Solver(const char *puzzle, size_t limit, uint32_t config, char *solution,
                      size_t *guesses);

void solve_each(Solver *solve, const char *lines, size_t count, size_t length, size_t limit,
                uint64_t *found) {
    char solution[82];
    size_t guesses;
    for (size_t i = 0; i < count; i++) {
        found[i] = solve(lines + length * i, limit, 0, solution, &guesses);
    }
}
