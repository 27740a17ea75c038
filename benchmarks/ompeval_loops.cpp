// OMPEval at its best: loops of a fixed shape, with no checks and nothing between the hands.
#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "omp/HandEvaluator.h"

namespace {

const int SEATS = 6;

template <int COUNT>
inline omp::Hand with_cards(omp::Hand hand, const uint8_t* cards)
{
    for (int place = 0; place < COUNT; ++place)
        hand += omp::Hand(cards[place]);
    return hand;
}

}  // namespace

extern "C" void rank_sevens(size_t rows, const uint8_t* __restrict cards, uint16_t* __restrict out)
{
    static const omp::HandEvaluator evaluator;
    const omp::Hand empty = omp::Hand::empty();
    for (size_t row = 0; row < rows; ++row)
        out[row] = evaluator.evaluate(with_cards<7>(empty, cards + 7 * row));
}

// Each seat's share of the pot at tables of six. A board is added up once for all its seats.
extern "C" void share_pots(size_t deals, const uint8_t* __restrict seats,
                           const uint8_t* __restrict boards, double* __restrict out)
{
    static const omp::HandEvaluator evaluator;
    const omp::Hand empty = omp::Hand::empty();
    for (size_t deal = 0; deal < deals; ++deal, seats += 2 * SEATS, out += SEATS) {
        const omp::Hand board = with_cards<5>(empty, boards + 5 * deal);
        unsigned strengths[SEATS], best = 0, sharers = 0;
        for (int seat = 0; seat < SEATS; ++seat) {
            strengths[seat] = evaluator.evaluate(with_cards<2>(board, seats + 2 * seat));
            best = std::max(best, strengths[seat]);
        }
        for (unsigned strength : strengths)
            sharers += strength == best;
        const double shares[] = {0.0, 1.0 / sharers};  // Picked by index: a branch would be missed.
        for (int seat = 0; seat < SEATS; ++seat)
            out[seat] = shares[strengths[seat] == best];
    }
}
