#include "interleaved.h"

#if HAS_AVX2_ENGINE
/* How many turns before its nodes are read a board takes its step, and has them fetched. */
enum { STEP_LEAD = 5, FETCH_LEAD = 3 };

/* Takes the next board from the queue, if there is one. */
AVX2 INLINE void take_up_board(Queue *queue, BoardInHand *board, bool small) {
    board->paths = board->ends = 0, board->was_checked = false;
    board->score = queue->count ? queue->scores++ : NULL;
    if (!board->score) return;
    fill_tables(&board->tables, queue->frame, queue->boards, small);
    board->paths = start_paths(queue->frame, &board->tables, board->stack + LANES, STACK_ROOM, small);
    queue->boards += queue->frame->cells, queue->count--;
}

/* When it has no paths left, or too many. Gives 1 if no board takes its place. */
AVX2 __attribute__((noinline)) static unsigned finish_board(Queue *queue, BoardInHand *board) {
    if (board->score)
        *board->score =
            board->paths ? TOO_BIG : add_up_avx2(queue->tally, queue->points, board->word_ends, board->ends);
    queue->frame->cells <= SMALL ? take_up_board(queue, board, true) : take_up_board(queue, board, false);
    return !board->score;
}

AVX2 INLINE void drop_steps(BoardInHand *board) {
    store_paths(board->steps, LANES, dead_ends(), false);
    store(board->slots, all(NO_NODE));
    board->paths = board->ends = 0, board->score = NULL;
}

AVX2 INLINE void step_from_top(const Frame *frame, BoardInHand *board, bool small) {
    Paths paths = load_paths(board->stack + board->paths, STACK_ROOM, small);
    size_t below = board->paths > LANES ? board->paths - LANES : 0;
    take_step(frame, &board->tables, &paths, board->steps, LANES, board->slots, small);
    board->paths = below + keep(board->stack + LANES + below, STACK_ROOM, paths, small);
}

/* Gives the number of paths that the board has left. */
AVX2 INLINE size_t finish_steps(BoardInHand *board, Nodes node, bool small) {
    size_t paths = board->paths, ends = board->ends;
    Paths step = load_paths(board->steps, LANES, small);
    board->ends = ends + note_words(board->word_ends + ends, step, node);
    Paths longer = paths_after(&board->tables, step, node, small);
    return board->paths = paths + keep(board->stack + LANES + paths, STACK_ROOM, longer, small);
}

/* Gives each board its turns until the next check, or gives false when all are done. */
AVX2 INLINE bool take_turns(Queue *queue, BoardInHand *in_hand, Clock *clock, bool small) {
    const Frame *frame = queue->frame;
    const Node *nodes = frame->nodes;
    for (int turn = 0; turn < TURNS_BETWEEN_CHECKS; turn++) {
        unsigned idle = 0;
#pragma GCC unroll 8
        for (int i = 0; i < IN_HAND; i++) {
            Nodes node = load_nodes(nodes, in_hand[i].slots); /* first, so that other work covers the wait */
            for (int lane = 0; lane < LANES; lane++)
                __builtin_prefetch(nodes + in_hand[(i + FETCH_LEAD) % IN_HAND].slots[lane]);
            step_from_top(frame, in_hand + (i + STEP_LEAD) % IN_HAND, small);
            size_t paths = finish_steps(in_hand + i, node, small);
            if (__builtin_expect(!paths || paths > MOST_STACKED, 0)) idle += finish_board(queue, in_hand + i);
        }
        clock->steps += IN_HAND * LANES;
        if (idle == IN_HAND) return false;
    }
    return true;
}

AVX2 void interleaved_avx2(Queue queue, Interleaved *workspace, Clock *clock) {
    BoardInHand *in_hand = workspace->in_hand;
    for (BoardInHand *board = in_hand; board < in_hand + IN_HAND; board++) {
        board->tables = (Tables){0};
        store_paths(board->stack, STACK_ROOM, dead_ends(), false);
        drop_steps(board);
    }
    while (queue.frame->cells <= SMALL ? take_turns(&queue, in_hand, clock, true)
                                       : take_turns(&queue, in_hand, clock, false))
        for (BoardInHand *board = in_hand; board < in_hand + IN_HAND; board++) {
            if (board->score && board->was_checked) *board->score = TOO_BIG, drop_steps(board);
            board->was_checked = true;
        }
}
#endif
