/* Calls a solver on each of some 82-byte lines, so that no Python runs between the calls. */

#include <stddef.h>
#include <stdint.h>

typedef size_t Solver(const char *puzzle, size_t limit, uint32_t config, char *solution,
                      size_t *guesses);

void solve_each(Solver *solve, const char *lines, size_t count, size_t limit, uint8_t *found) {
    char solution[82];
    size_t guesses;
    for (size_t i = 0; i < count; i++) {
        found[i] = (uint8_t)solve(lines + 82 * i, limit, 0, solution, &guesses);
    }
}
