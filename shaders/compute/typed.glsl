// One thread takes one sample of a typed formula as far as its budget allows. gpu/typed.rs puts this together.

// Steps between two looks for a cycle, and the growth of the count after which the orbit's place is noted again.
const double RUN = 8.0, GROWTH = 1.25;
// A whole escape time that fits one word.
const double MOST_WHOLE = 4e9;

#define SAVE(slot, variable) states[index].variables[slot] = variable;
#define RESTORE(slot, variable) variable = states[index].variables[slot];

void main() {
    uint index = THREAD;
    if (index >= parameters.threads) return;
    if (parameters.is_chosen == 1u) index = chosen[index];
    uint result = index * parameters.result_words;
    // Never so. A binding that no line reads would be dropped from the kernel's layout.
    if (ONE == 0.0) results[result] = stages[0].terms;
    if (parameters.is_starting == 0u && results[result + FRACTION_WORD] != PENDING) return;

    // What does not change along an orbit is computed again, and not saved.
    Complex position = plus(position_of(index), numbers[MINUS_MIDDLE]);
    typed_begin(position.re, position.im);
    double count = 0.0, due = 0.0, limit = double(parameters.limit.y) * 4294967296.0 + double(parameters.limit.x);
    if (parameters.is_starting == 0u) {
        count = states[index].count;
        due = states[index].due;
        TYPED_STATES(RESTORE)
    }

    uint outcome = PENDING;
    for (uint work = 0u; work < parameters.budget && outcome == PENDING; work += lookup[STEP_WORK]) {
        count += 1.0;
        if (!typed_advance()) {
            outcome = ENDED;
        } else if (count >= limit) {
            outcome = UNFINISHED;
        } else if (floor(count / RUN) * RUN == count) {
            if (due > 0.0 && typed_repeats(numbers[TOLERANCE].re, numbers[TOLERANCE].im)) outcome = INSIDE;
            if (count >= due) {
                typed_remember();
                due = count * GROWTH;
            }
        }
    }

    if (outcome == ENDED) {
        typed_finish();
        double time = count + typed_remainder, whole = clamp(floor(time), 0.0, MOST_WHOLE);
        outcome = floatBitsToUint(float(time - whole));
        results[result] = uint(whole);
        if (parameters.is_long == 1u) results[result + parameters.result_words - 1u] = 0u;
        WRITE_CHANNELS
    } else if (outcome == PENDING) {
        states[index].count = count;
        states[index].due = due;
        TYPED_STATES(SAVE)
    } else {
        results[result] = floatBitsToUint(float(count));
    }
    results[result + FRACTION_WORD] = outcome;
}
