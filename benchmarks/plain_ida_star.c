/* The yardstick for the fifteen-puzzle: IDA* with the Manhattan distance, as in Korf (1985).
 *
 * The arguments are the 16 cells; the goal has the blank first. Prints the length and the nodes generated.
 * The distance is kept up move by move, neighbours come from a table, and no move is undone by the next.
 */
#include <stdio.h>
#include <stdlib.h>

static int board[16], distance[16][16], beside[16][5];
static long long generated;

static int search(int blank, int previous, int h, int allowed) {
    if (h == 0) return 1;
    for (const int *next = beside[blank]; *next >= 0; next++) {
        int cell = *next;
        if (cell == previous) continue;
        int tile = board[cell], after = h - distance[tile][cell] + distance[tile][blank];
        generated++;
        if (after >= allowed) continue;
        board[blank] = tile;
        if (search(cell, blank, after, allowed - 1)) return 1;
        board[cell] = tile;
    }
    return 0;
}

int main(int count, char **cells) {
    if (count != 17) return 2;
    int blank = 0, h = 0;
    for (int cell = 0; cell < 16; cell++) {
        int *next = beside[cell];
        if (cell >= 4) *next++ = cell - 4;
        if (cell % 4 > 0) *next++ = cell - 1;
        if (cell % 4 < 3) *next++ = cell + 1;
        if (cell < 12) *next++ = cell + 4;
        *next = -1;
        for (int tile = 1; tile < 16; tile++) distance[tile][cell] = abs(tile / 4 - cell / 4) + abs(tile % 4 - cell % 4);
        board[cell] = atoi(cells[cell + 1]);
        if (board[cell] == 0) blank = cell;
        h += distance[board[cell]][cell];
    }
    int bound = h;
    while (!search(blank, -1, h, bound)) bound += 2;
    printf("%d %lld\n", bound, generated);
    return 0;
}
