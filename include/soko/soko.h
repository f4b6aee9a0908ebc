/* The C interface of soko. docs/reference/library.md has examples.
 *
 * Boards are XSB rows with a line feed between them, moves are LURD, and all text is UTF-8. A
 * function that can fail returns an error code; it then sets its output to null and leaves a
 * message in the context. No exception gets out. Text belongs to the handle that gave it, and each
 * ..._free() accepts null. A handle may be used by one thread at a time.
 *
 * No structure has a public size, and the numbers of enumerators never change. */
#ifndef SOKO_SOKO_H
#define SOKO_SOKO_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using) */

/* Of the library that is running, as in "1.2.3". */
const char* soko_version(void);

typedef enum soko_error {
  SOKO_OK = 0,
  SOKO_ERROR_ARGUMENT = 1, /* A null pointer, a number out of range, or an impossible request. */
  SOKO_ERROR_FORMAT = 2,   /* Text that is no board, or no list of moves. */
  SOKO_ERROR_MEMORY = 3,
  SOKO_ERROR_INTERNAL = 4
} soko_error;

/* ---- A context holds the limits for the calls that are made with it. */

typedef struct soko_context soko_context;

/* Null if there is no memory. */
soko_context* soko_context_new(void);
void soko_context_free(soko_context* context);
/* Why the last call failed, with the place in the input; empty if it did not. */
const char* soko_context_message(const soko_context* context);
/* What the last call met in its board or its moves that did not stop it, such as a gap in the wall.
 * They count from 0, and past the last this gives null. */
const char* soko_context_warning(const soko_context* context, size_t index);

/* For soko_read(): a legend, as in "player=&,box=B"; the key of a JSON record's board or list of
 * levels, with dots for nested keys; and the encoding where it cannot be told, as in "Shift_JIS".
 * Null or "" brings back the default. */
soko_error soko_set_symbols(soko_context* context, const char* symbols);
soko_error soko_set_board_key(soko_context* context, const char* key);
soko_error soko_set_encoding(soko_context* context, const char* name);
/* The notation of the moves that are passed in, as in "words" or "jumanji". The default is "lurd",
 * and results are always that. */
soko_error soko_set_moves_format(soko_context* context, const char* name);

/* Any option of the searches, by the name that the reference gives it, as in "seed" and "7". Null
 * means 0 or none. An option that holds moves, such as "moves" for soko_solve() or "plan" for
 * soko_hint(), is used up by the next question about a board. The others last. */
soko_error soko_set_option(soko_context* context, const char* name, const char* value);

/* Wall time for each call. 0 means no limit, and the default is 60. */
soko_error soko_set_time_limit(soko_context* context, double seconds);
/* For each call, and the same on every machine: a unit is roughly a microsecond. 0, the default,
 * means no limit. */
soko_error soko_set_work_limit(soko_context* context, uint64_t units);
/* 0, the default, means half of what the machine or its container allows. */
soko_error soko_set_memory_limit(soko_context* context, uint64_t bytes);
/* 0 means all cores, and the default is 1. */
soko_error soko_set_threads(soko_context* context, int threads);

/* For solving and optimizing. Another seed gives another search; the default is 0. */
soko_error soko_set_seed(soko_context* context, uint64_t seed);
/* For solving: a folder in which each unfinished level's search is kept, and from which it goes
 * on. Null or "", the default, means none. A file that is damaged, of another level or cannot be
 * written gives the reason "bad_checkpoint". See docs/guide/long-runs.md. */
soko_error soko_set_checkpoint(soko_context* context, const char* folder);
/* For solving: a folder in which each proven optimum and each unsolvable level gets a certificate.
 * Null or "", the default, means none. See docs/reference/certificates.md. */
soko_error soko_set_certificate(soko_context* context, const char* folder);

/* How far a search has come. It is valid only inside the callback. */
typedef struct soko_progress soko_progress;
double soko_progress_seconds(const soko_progress* progress);
/* 0 if this kind of search does not count them. */
uint64_t soko_progress_positions(const soko_progress* progress);
uint64_t soko_progress_work(const soko_progress* progress);
/* Of all the searches that share the memory limit. */
uint64_t soko_progress_memory_bytes(const soko_progress* progress);
/* For an optimal search, in the objective's first part; -1 while there is none. */
int64_t soko_progress_lower_bound(const soko_progress* progress);
int64_t soko_progress_best_length(const soko_progress* progress);
/* The position with the most boxes on goals so far, which may well be lost. Null if this kind of
 * search has none. */
const char* soko_progress_best_position(const soko_progress* progress);
/* In a batch, how many boards were added before this one; else 0. */
uint64_t soko_progress_index(const soko_progress* progress);

/* Called about twenty times a second, on the calling thread. Anything but 0 cancels the call. */
typedef int (*soko_progress_callback)(void* user_data, const soko_progress* progress);
soko_error soko_set_progress_callback(soko_context* context, soko_progress_callback callback,
                                      void* user_data);
/* While this is not 0, searches end at once, for the reason "cancelled". Any thread may set it at
 * any time. */
void soko_set_cancelled(soko_context* context, int cancelled);

/* ---- A result is the answer to any of the questions further down. */

typedef struct soko_result soko_result;

typedef enum soko_status {
  SOKO_SOLVED = 0,     /* The solution was replayed. */
  SOKO_UNSOLVABLE = 1, /* Proven. */
  SOKO_UNKNOWN = 2,    /* Neither was shown. */
  SOKO_INVALID = 3,    /* Not a playable level. */
  SOKO_UNFINISHED = 4, /* These two come only from soko_verify(). */
  SOKO_ILLEGAL = 5
} soko_status;

/* The words of SOKO_TEXT_REASON, by status. A later release may add more.
 *   SOKO_UNSOLVABLE  unreachable_box, unreachable_goal, dead_square, frozen, too_few_goals,
 *                    closed_corral, searched_all; from soko_walk() and soko_carry(), no_way
 *   SOKO_UNKNOWN     time_limit, work_limit, memory_limit, cancelled, bad_checkpoint; from a
 *                    generator, also not_found, and unsolvable for a level to be made harder
 *   SOKO_SOLVED      none, or the limit that ended the search for a better solution
 *   SOKO_INVALID     no_player, many_players, no_box, unequal_boxes_and_goals, bad_moves, bad_plan;
 *                    or, for given moves that are illegal or no solution, one of the next two lines
 *   SOKO_ILLEGAL     walk_into_wall, push_into_wall, push_into_box
 *   SOKO_UNFINISHED  boxes_off_goals */
typedef enum soko_text {
  SOKO_TEXT_SOLUTION = 0,
  SOKO_TEXT_REASON = 1,    /* A fixed word for programs, such as "time_limit". */
  SOKO_TEXT_MESSAGE = 2,   /* The same for people. */
  SOKO_TEXT_HINT = 3,      /* The moves up to and with the next push. */
  SOKO_TEXT_BOARD = 4,     /* A generated level, or the position after the verified moves. */
  SOKO_TEXT_PLAN = 5,      /* For the next hint: a solution of the level, through this game. */
  SOKO_TEXT_BOX_MOVES = 6, /* The moves that take a hint's box to its stop. */
  SOKO_TEXT_OPTIMAL_SOLUTIONS = 7, /* Of an analysis: in decimal digits, of any length. */
  SOKO_TEXT_CERTIFICATE = 8        /* Its path. If a proof has none, the message says why. */
} soko_text;

typedef enum soko_number {
  SOKO_NUMBER_MOVES = 0,
  SOKO_NUMBER_PUSHES = 1,
  SOKO_NUMBER_IS_OPTIMAL = 2,    /* 1 if proven, else 0. */
  SOKO_NUMBER_LOWER_BOUND = 3,   /* Of the objective's first part. */
  SOKO_NUMBER_FIRST_ILLEGAL = 4, /* Counted from 1. */
  SOKO_NUMBER_UNDO = 5,          /* The moves to take back from a lost position. */
  SOKO_NUMBER_WORK = 6,          /* What a search spent, in the units of the work limit. */
  SOKO_NUMBER_UNDO_AT_LEAST = 7, /* Taking back fewer moves is proven not to help. */
  SOKO_NUMBER_BOX_LINES = 8,     /* Of verified moves, or of an optimized solution. */
  /* Of an analysis: how many there are, and then 1 for yes and 0 for no. */
  SOKO_NUMBER_IDLE_BOXES = 9,
  SOKO_NUMBER_SPARE_SQUARES = 10,
  SOKO_NUMBER_DIFFERENT_SOLUTIONS = 11,
  SOKO_NUMBER_HAS_MORE_DIFFERENT_SOLUTIONS = 12,
  SOKO_NUMBER_HAS_SHORT_CUT = 13,
  SOKO_NUMBER_IS_DIFFICULTY_IN_RANGE = 14
} soko_number;

/* A hint in steps. */
typedef enum soko_square {
  SOKO_SQUARE_BOX = 0,  /* The box to move. */
  SOKO_SQUARE_STOP = 1, /* Where the plan leaves it before it turns to another. */
  SOKO_SQUARE_GOAL = 2  /* Where it ends. */
} soko_square;

/* What soko_optimize() saves first. They can be joined with |. */
typedef enum soko_metric {
  SOKO_METRIC_MOVES = 1,
  SOKO_METRIC_PUSHES = 2,
  SOKO_METRIC_BOX_LINES = 4
} soko_metric;

void soko_result_free(soko_result* result);
soko_status soko_result_status(const soko_result* result);
/* All its fields as one JSON object, as the command line writes them; and one of them by its key: a
 * text as it is, and anything else as JSON. Places count from 1 here. Null for a field that is not
 * set. */
const char* soko_result_json(const soko_result* result);
const char* soko_result_field(const soko_result* result, const char* key);
/* Null, or -1, for what this result does not have, or this release does not know. */
const char* soko_result_text(const soko_result* result, soko_text which);
int64_t soko_result_number(const soko_result* result, soko_number which);
/* The squares that the message speaks of, counted from 0. Returns 0 past the last one. */
int soko_result_place(const soko_result* result, size_t index, int* row, int* column);
/* Returns 0 unless the result is a hint with a push. */
int soko_result_square(const soko_result* result, soko_square which, int* row, int* column);
/* Of soko_optimize(): the best for one of its metrics, or null. It is a part of `result`. */
const soko_result* soko_result_for(const soko_result* result, soko_metric metric);
/* Of an analysis, or of a level that was generated for its difficulty; else -1. */
double soko_result_difficulty(const soko_result* result);
/* Of an analysis. They return 0, or null, past the last one. */
int soko_result_idle_box(const soko_result* result, size_t index, int* row, int* column);
int soko_result_spare_square(const soko_result* result, size_t index, int* row, int* column);
const char* soko_result_different_solution(const soko_result* result, size_t index);

/* ---- Reading a file's bytes, in any format that soko knows. */

typedef struct soko_collection soko_collection;

soko_error soko_read(soko_context* context, const char* bytes, size_t size,
                     soko_collection** collection);
void soko_collection_free(soko_collection* collection);
size_t soko_collection_size(const soko_collection* collection);
/* Levels count from 0, and past the last these give null. A level that cannot be played has a null
 * board, and a fault that says why and where; any other has a null fault. */
const char* soko_collection_board(const soko_collection* collection, size_t level);
const char* soko_collection_title(const soko_collection* collection, size_t level);
const char* soko_collection_fault(const soko_collection* collection, size_t level);
/* The stored solution with the fewest moves that replays, and the last saved game; or null. The
 * solutions are replayed at the first call, which also gives null if memory runs out. */
const char* soko_collection_solution(const soko_collection* collection, size_t level);
const char* soko_collection_saved_game(const soko_collection* collection, size_t level);
/* A level's warnings, as the command line gives them. Null past the last. */
const char* soko_collection_warning(const soko_collection* collection, size_t level, size_t index);

/* ---- Questions about a board. */

typedef enum soko_objective {
  SOKO_ANY_SOLUTION = 0,
  SOKO_FEWEST_MOVES = 1,
  SOKO_FEWEST_PUSHES = 2,
  SOKO_FEWEST_MOVES_THEN_PUSHES = 3,
  SOKO_FEWEST_PUSHES_THEN_MOVES = 4
} soko_objective;

/* With the option "moves": among the solutions that begin with them. Its proofs are then about that
 * game. */
soko_error soko_solve(soko_context* context, const char* board, soko_objective objective,
                      soko_result** result);
/* Shortens a solution until a limit, for each of the metrics. The result is the best for the lowest
 * of them, and never worse than what was given. */
soko_error soko_optimize(soko_context* context, const char* board, const char* solution,
                         unsigned metrics, soko_result** result);
/* The counts are of the moves that could be made. */
soko_error soko_verify(soko_context* context, const char* board, const char* moves,
                       soko_result** result);
/* The status is that of the position after the moves. With the option "plan", which is the last
 * SOKO_TEXT_PLAN or any solution in LURD, it needs no search while the player follows that. */
soko_error soko_hint(soko_context* context, const char* board, const char* moves,
                     soko_result** result);
/* Is it lost? Quick enough for every move of a game. SOKO_UNSOLVABLE is a proof, and its places
 * are the boxes or goals to blame; SOKO_UNKNOWN proves nothing. */
soko_error soko_find_deadlock(soko_context* context, const char* board, soko_result** result);

/* The places are the floor from which a box can reach no goal. The status is SOKO_UNKNOWN, unless
 * the board cannot be played. */
soko_error soko_dead_squares(soko_context* context, const char* board, soko_result** result);

/* For a tap: a shortest walk to the square that pushes no box. For a drag: the moves that take that
 * box to the square and push no other, with the fewest pushes and then moves. Squares count from 0.
 * The status is SOKO_SOLVED, with the moves as the solution, or SOKO_UNSOLVABLE if there is no way.
 */
soko_error soko_walk(soko_context* context, const char* board, int row, int column,
                     soko_result** result);
soko_error soko_carry(soko_context* context, const char* board, int from_row, int from_column,
                      int to_row, int to_column, soko_result** result);

/* The answers of docs/guide/authors.md, beside the solution with the fewest pushes. The result
 * lacks those that a limit left open. `intended` is the designer's solution, or null. Unless
 * `only_difficulty` is 0, the proofs are left out. */
soko_error soko_analyze(soko_context* context, const char* board, const char* intended,
                        int only_difficulty, soko_result** result);

/* ---- The same searches, a little in each frame of a game. */

typedef struct soko_search soko_search;

/* These only read their input. A search takes the limits that the context has now, and must be
 * freed before it. Its time limit counts from its first slice, with the pauses between frames. */
soko_error soko_start_solving(soko_context* context, const char* board, const char* moves,
                              soko_objective objective, soko_search** search);
soko_error soko_start_optimizing(soko_context* context, const char* board, const char* solution,
                                 unsigned metrics, soko_search** search);
soko_error soko_start_hinting(soko_context* context, const char* board, const char* moves,
                              const char* plan, soko_search** search);
soko_error soko_start_analyzing(soko_context* context, const char* board, const char* intended,
                                int only_difficulty, soko_search** search);
/* Cancels what is under way, and waits for that. */
void soko_search_free(soko_search* search);
/* Searches for so long, and returns on time: the work is done on one other thread, which finishes
 * its slice and then rests until the next call. The result is null until the search has ended. */
soko_error soko_search_advance(soko_search* search, double seconds, soko_result** result);
/* The same for one slice, of a few milliseconds, on the calling thread. */
soko_error soko_search_step(soko_search* search, soko_result** result);
/* The next slices wind it up. An optimization then gives its best solution so far. */
void soko_search_cancel(soko_search* search);
/* Valid until the next call with this search. Null if there is no memory. */
const soko_progress* soko_search_progress(soko_search* search);

/* ---- Solving many boards, on shared threads and memory. docs/guide/long-runs.md says how. */

typedef struct soko_batch soko_batch;

/* At most `jobs` boards are under way at once; 0 means one a thread. The batch takes the settings
 * that the context has now, with time and work for each board, and must be freed before it. */
soko_error soko_batch_new(soko_context* context, soko_objective objective, int jobs,
                          soko_batch** batch);
/* Cancels what is under way, and waits for that. */
void soko_batch_free(soko_batch* batch);
/* Never waits: the batch has threads of its own. A board that gives an error is not added. */
soko_error soko_batch_add(soko_batch* batch, const char* board);
/* Whether more boards are needed to keep the threads busy. To bound memory, add only while it is.
 */
int soko_batch_has_room(const soko_batch* batch);
/* Waits for the result of the oldest board; null if all have been taken. Meanwhile the context's
 * callback is called for each search under way. Cancelling is for good: each board that is not
 * finished, or is added later, then gives the reason "cancelled". */
soko_error soko_batch_next(soko_batch* batch, soko_result** result);

/* ---- New levels. */

typedef struct soko_generator soko_generator;

/* For the generators that are made from now on. 0, the default, leaves that end open. */
soko_error soko_set_difficulty_range(soko_context* context, double least, double most);
/* Unless it is 0, they keep levels whose SOKO_NUMBER_IS_OPTIMAL is 0. */
soko_error soko_set_keep_unproven(soko_context* context, int keep);

/* The size includes the walls. `measure` is SOKO_FEWEST_MOVES or SOKO_FEWEST_PUSHES, and each
 * level's proven length in it lies from `least` to `most`; 0 leaves that end open. The generator
 * takes the limits that the context has now, for each level, and must be freed before it.
 * It takes the context's other options too, such as "symmetry", "outline" with the rows, or "ramp"
 * with "count". A size or a number of boxes of 0 leaves it to those. */
soko_error soko_generator_new(soko_context* context, int width, int height, int boxes,
                              soko_objective measure, int64_t least, int64_t most, uint64_t seed,
                              soko_generator** generator);
/* Makes harder variations of a board, each with at most so many walls and pieces changed. */
soko_error soko_generator_new_harder(soko_context* context, const char* board, int changes,
                                     uint64_t seed, soko_generator** generator);
void soko_generator_free(soko_generator* generator);
/* Keeps this board out, however it is turned or mirrored. */
soko_error soko_generator_exclude(soko_generator* generator, const char* board);
/* SOKO_SOLVED with a board and its solution, or SOKO_UNKNOWN if no new level was found. */
soko_error soko_generator_next(soko_generator* generator, soko_result** result);

/* NOLINTEND(modernize-use-using) */

#ifdef __cplusplus
}
#endif

#endif
