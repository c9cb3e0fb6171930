/* The usual contest solution for the fewest plays in Dou Dizhu: a search over chains, with a table
 * for what is left. As in the contest (NOIP 2015), a plane takes no wings and no card is wild.
 * Run: cc -O3 -march=native chains.c -o chains && ./chains HANDS
 * Deals hands of 17, and prints their mean plays, then the seconds of CPU time. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { CARDS = 17, RANKS = 13, ROW = 12 };

static int held[RANKS], jokers, best;
static int8_t known[CARDS + 1][CARDS / 2 + 1][CARDS / 3 + 1][CARDS / 4 + 1];

static inline int smaller(int a, int b) { return a < b ? a : b; }

/* The plays for so many ranks held once, twice, three and four times. */
static int loose(int ones, int twos, int threes, int fours) {
    if (ones < 0 || twos < 0) return 99;
    if (!threes && !fours) return ones + twos;
    int8_t *entry = &known[ones][twos][threes][fours];
    if (*entry) return *entry;
    int plays = 99;
    if (threes) {
        plays = 1 + smaller(loose(ones, twos, threes - 1, fours),
                            smaller(loose(ones - 1, twos, threes - 1, fours),
                                    loose(ones, twos - 1, threes - 1, fours)));
        plays = smaller(plays, loose(ones + 1, twos + 1, threes - 1, fours));
    }
    if (fours) {
        plays = smaller(plays, 1 + smaller(loose(ones, twos, threes, fours - 1),
                                           smaller(loose(ones - 2, twos, threes, fours - 1),
                                                   loose(ones, twos - 2, threes, fours - 1))));
        plays = smaller(plays, loose(ones + 1, twos, threes + 1, fours - 1));
        plays = smaller(plays, loose(ones, twos + 2, threes, fours - 1));
    }
    if (twos) plays = smaller(plays, loose(ones + 2, twos - 1, threes, fours));
    return *entry = plays;
}

static void search(int made) {
    static const int shortest[] = {0, 5, 3, 2};
    int ranks[5] = {0};
    for (int rank = 0; rank < RANKS; rank++) ranks[held[rank]]++;
    best = smaller(best, made + loose(ranks[1] + jokers, ranks[2], ranks[3], ranks[4]));
    if (jokers == 2) best = smaller(best, made + 1 + loose(ranks[1], ranks[2], ranks[3], ranks[4]));
    if (made + 1 >= best) return;
    for (int copies = 1; copies <= 3; copies++)
        for (int low = 0; low + shortest[copies] <= ROW; low++) {
            int end = low;
            while (end < ROW && held[end] >= copies) {
                held[end++] -= copies;
                if (end - low >= shortest[copies]) search(made + 1);
            }
            while (end > low) held[--end] += copies;
        }
}

int main(int count, char **arguments) {
    long hands = count > 1 ? atol(arguments[1]) : 1000000, total = 0;
    uint64_t state = 1;
    int deck[54];
    for (int card = 0; card < 54; card++) deck[card] = card / 4;
    clock_t began = clock();
    for (long hand = 0; hand < hands; hand++) {
        for (int rank = 0; rank < RANKS; rank++) held[rank] = 0;
        jokers = 0;
        for (int card = 0; card < CARDS; card++) {
            state = state * 6364136223846793005u + 1442695040888963407u;
            int place = card + (int)((state >> 32) * (54 - card) >> 32), rank = deck[place];
            deck[place] = deck[card], deck[card] = rank;
            if (rank == RANKS) jokers++;
            else held[rank]++;
        }
        best = CARDS;
        search(0);
        total += best;
    }
    printf("%f %f\n", (double)total / hands, (double)(clock() - began) / CLOCKS_PER_SEC);
}
